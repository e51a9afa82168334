"""Opens a report in headless Chromium at desktop and phone widths.

Usage: check_report.py PULUC, the path of the command. Needs `pip install playwright` and
`chromium` on the PATH. It fails on a console error, an outside request or sideways scrolling.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

TITLE = "Q'eqchi' <b>&</b> \"maíz\""
WIDTHS = (1280, 360)
SWEEP = "--track 7..9 --rule 8,8.1 --policies random,capture+score+not-exposed+flee+not-two-away+front"
QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def faults(browser: Browser, report: Path, width: int) -> list[str]:
    found: list[str] = []
    page = browser.new_context(viewport={"width": width, "height": 800}, offline=True).new_page()
    requests: list[str] = []
    page.on("console", lambda message: found.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: found.append(f"error: {error}"))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    found += [f"request: {url}" for url in requests if url != report.as_uri() and not url.startswith("data:")]
    checks = {
        "the page scrolls sideways": "document.documentElement.scrollWidth <= innerWidth",
        "there are no charts": "document.images.length > 0",
        "a chart does not load": "[...document.images].every(image => image.naturalWidth > 0)",
        "a chart has no alt text": "[...document.images].every(image => image.alt.length > 40)",
    }
    found += [fault for fault, test in checks.items() if not page.evaluate(test)]
    if page.inner_text("h1") != TITLE or page.title() != TITLE:
        found.append("the title is not as typed")
    return [f"at {width} pixels, {fault}" for fault in found]


def main(puluc: str) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("install chromium first")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        flags = [*SWEEP.split(), "--games", "500", "--size", "800x600", "--quiet", "--title", TITLE]
        subprocess.run([puluc, "run", *flags, "--out", folder], check=True, stdout=subprocess.DEVNULL)
        # Chromium's sandbox refuses to run as root.
        browser = playwright.chromium.launch(
            executable_path=chromium, args=QUIET_BROWSER, chromium_sandbox=os.geteuid() != 0
        )
        found = [fault for width in WIDTHS for fault in faults(browser, Path(folder, "report.html"), width)]
    if found:
        sys.exit("\n".join(found))
    print(f"The report is sound at widths {WIDTHS}.")


if __name__ == "__main__":
    main(sys.argv[1])
