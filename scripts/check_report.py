"""Opens a report and a review in headless Chromium, at desktop and phone widths.

Usage: check_report.py PULUC, the path of the command. It fails on a console error, an outside request, text that is too
small, sideways scrolling that is not announced, or a download that does not work.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page

from browser import AWKWARD_TITLE, chromium, open_offline

WIDTHS = (1280, 360)
SWEEP = "--track 7..9 --rule 8,8.1 --policies random,capture+score+not-exposed+flee+not-two-away+front"
GAME = "pieces = 3\n2\n1\n1 city\n3 city\n1 from 2\n2 from 3"
SIGNS_OF_FILES = {".png": rb"\x89PNG", ".svg": rb"<svg", ".csv": rb".+,.+\n.*\d"}

# Text in a picture is as large on the screen as the picture is drawn there.
SMALLEST_TEXT_OF_CHARTS = """Math.min(...[...document.images].map(image => {
    const [kind, data] = image.currentSrc.split(/,(.*)/s);
    const source = kind.endsWith("base64") ? atob(data) : decodeURIComponent(data);
    const scale = image.clientWidth / source.match(/viewBox=.0 0 ([\\d.]+)/)[1];
    return scale * Math.min(...[...source.matchAll(/font-size=.([\\d.]+)/g)].map(match => match[1]));
}))"""
CHECKS = {
    "the page scrolls sideways": "document.documentElement.scrollWidth <= innerWidth",
    "a part scrolls sideways and does not say so": """[...document.querySelectorAll("main *")].every(part =>
        part.scrollWidth <= part.clientWidth + 1 || getComputedStyle(part).overflowX !== "auto" || innerWidth > 700
        || part.closest("figure")?.querySelector(".sideways")?.checkVisibility())""",
    "there are no charts": "document.images.length > 0",
    "a chart does not load": "[...document.images].every(image => image.naturalWidth > 0)",
    "a chart has no alt text": "[...document.images].every(image => image.alt.length > 40)",
    "a chart has text under 11 pixels": f"{SMALLEST_TEXT_OF_CHARTS} >= 10.95",
    "there is text under 11 pixels": """[...document.querySelectorAll("main *")].every(part =>
        parseFloat(getComputedStyle(part).fontSize) >= 11)""",
    "a chart offers no download": "[...document.images].every(image => image.closest('figure').querySelector('a'))",
}


def faults_of_downloads(page: Page) -> list[str]:
    found: list[str] = []
    for link in page.locator("figure >> nth=0").locator("a[download]").all():
        with page.expect_download() as download:
            link.click()
        name = download.value.suggested_filename
        if not re.match(SIGNS_OF_FILES[Path(name).suffix], download.value.path().read_bytes()):
            found.append(f"the download {name} is not what its name says")
    return found


def faults(browser: Browser, file: Path, width: int) -> list[str]:
    found: list[str] = []
    page = open_offline(browser, file, width, found)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    found += [fault for fault, test in CHECKS.items() if not page.evaluate(test)]
    found += faults_of_downloads(page)
    if page.inner_text("h1") != AWKWARD_TITLE or page.title() != AWKWARD_TITLE:
        found.append("the title is not as typed")
    return [f"{file.name} at {width} pixels: {fault}" for fault in found]


def main(puluc: str) -> None:
    def command(*words: str | Path) -> None:
        subprocess.run([puluc, *words, "--quiet", "--title", AWKWARD_TITLE], check=True, stdout=subprocess.DEVNULL)

    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        command("run", *SWEEP.split(), "--games", "500", "--size", "800x600", "--out", folder / "run")
        (folder / "game.txt").write_text(GAME)
        command("review", folder / "game.txt", "--out", folder / "review.html")
        # The report is opened far from its other files, since readers get it by itself.
        files = [(folder / "run/report.html").rename(folder / "report.html"), folder / "review.html"]
        found = [fault for file in files for width in WIDTHS for fault in faults(browser, file, width)]
    if found:
        sys.exit("\n".join(found))
    print(f"The report and the review are sound at widths {WIDTHS}.")


if __name__ == "__main__":
    main(sys.argv[1])
