"""Prints cards to PDF in headless Chromium, and counts their sheets on A4 and on Letter.

Usage: check_card.py PULUC, the path of the command.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from browser import AWKWARD_TITLE, chromium, open_offline

# A weak opponent and few games make the coach quick, and change no layout.
QUICK_COACH = "--against careful --games 1 --quiet"
# The flags of each card, with the sheets that it should fill.
CARDS = {
    "": 1,
    "--preset sapper --pieces 2 --handicap 1": 1,
    "--pieces 2 --sticks 7 --counting alike --safe ends --again capture": 1,
    "--preset sapper --pieces 2 --max-move on --safe ends --again highest --in-play 1 --arrival exact": 2,
    "--preset sapper --pieces 3 --handicap 2 --safe ends --max-move on --in-play 2 --finish captive --sticks 8": 2,
    "--track 50 --pieces 1 --throw-with d12": 2,
    "--game buffa --words 1": 2,
    "--game buffa --track 48 --words 1": 3,
}


def faults(browser: Browser, card: Path, sheets: int) -> list[str]:
    found: list[str] = []
    page = open_offline(browser, card, 1280, found)
    if page.inner_text("h1 >> nth=0") != AWKWARD_TITLE:
        found.append("the title is not as typed")
    if not page.evaluate("[...document.images].every(image => image.naturalWidth > 0 && image.alt)"):
        found.append("a picture does not load, or has no alt text")
    for paper in ("A4", "Letter"):
        printed = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, landscape=True)))
        if printed != sheets:
            found.append(f"it fills {printed} sheets of {paper}, not {sheets}")
    return found


def main(puluc: str) -> None:
    found: list[str] = []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        card = Path(folder, "card.html")
        for flags, sheets in CARDS.items():
            words = [*shlex.split(f"card {flags} {QUICK_COACH}"), "--title", AWKWARD_TITLE, "--out", str(card)]
            subprocess.run([puluc, *words], check=True, stdout=subprocess.DEVNULL)
            found += [f"card {flags}: {fault}" for fault in faults(browser, card, sheets)]
    if found:
        sys.exit("\n".join(found))
    print(f"{len(CARDS)} cards fill the right number of sheets.")


if __name__ == "__main__":
    main(sys.argv[1])
