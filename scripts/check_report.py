"""Opens a report in headless Chromium at desktop and phone widths.

Usage: check_report.py PULUC, the path of the command. It fails on a console error, an outside request or sideways
scrolling.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from browser import AWKWARD_TITLE, chromium, open_offline

WIDTHS = (1280, 360)
SWEEP = "--track 7..9 --rule 8,8.1 --policies random,capture+score+not-exposed+flee+not-two-away+front"


def faults(browser: Browser, report: Path, width: int) -> list[str]:
    found: list[str] = []
    page = open_offline(browser, report, width, found)
    checks = {
        "the page scrolls sideways": "document.documentElement.scrollWidth <= innerWidth",
        "there are no charts": "document.images.length > 0",
        "a chart does not load": "[...document.images].every(image => image.naturalWidth > 0)",
        "a chart has no alt text": "[...document.images].every(image => image.alt.length > 40)",
    }
    found += [fault for fault, test in checks.items() if not page.evaluate(test)]
    if page.inner_text("h1") != AWKWARD_TITLE or page.title() != AWKWARD_TITLE:
        found.append("the title is not as typed")
    return [f"at {width} pixels, {fault}" for fault in found]


def main(puluc: str) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        flags = [*SWEEP.split(), "--games", "500", "--size", "800x600", "--quiet", "--title", AWKWARD_TITLE]
        subprocess.run([puluc, "run", *flags, "--out", folder], check=True, stdout=subprocess.DEVNULL)
        found = [fault for width in WIDTHS for fault in faults(browser, Path(folder, "report.html"), width)]
    if found:
        sys.exit("\n".join(found))
    print(f"The report is sound at widths {WIDTHS}.")


if __name__ == "__main__":
    main(sys.argv[1])
