"""Plays whole games on the page of `puluc play` in headless Chromium, by clicking.

Usage: check_play.py PULUC [FOLDER]. A folder gets screenshots of the start, a capture, a pass and the end.
"""

import csv
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Browser, Page

from browser import AWKWARD_TITLE, FIXED_SEED, chromium, open_offline

MAX_PAGE_BYTES = 1_500_000
MAX_CLICKS = 2000
WIDTHS = {"phone": 360, "desk": 1100}
GAMES = {"puluc": "--pieces 3 --rule 8,8.1", "buffa": "--game buffa --track 16 --pieces 3"}
SOMETHING_TO_DO = "#choices button"


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(fault)


@dataclass
class Player:
    """Plays one game, and tries each feature once on the way."""

    page: Page
    name: str
    shots: Path | None
    seen: set[str] = field(default_factory=set)

    def is_first(self, event: str) -> bool:
        is_new = event not in self.seen
        self.seen.add(event)
        return is_new

    def look(self, event: str) -> None:
        if not self.is_first(event):
            return
        require(self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways")
        if self.shots:
            path = self.shots / f"{self.name}-{event}.png"
            self.page.screenshot(path=path, full_page=event in ("start", "end"), animations="disabled")

    def position(self) -> str:
        self.page.wait_for_selector(SOMETHING_TO_DO)
        return f"{self.page.get_attribute('#board svg', 'aria-label')} {self.page.inner_text('#news')}"

    def try_hint_undo_and_reload(self) -> None:
        before = self.position()
        self.page.click("#ask-hint")
        require("The expert would play" in self.page.inner_text("#hint"), "there is no hint")
        self.look("hint")
        self.page.click("#choices .move >> nth=0")
        require(self.position() != before, "a move changes nothing")
        self.page.click("#undo")
        require(self.position() == before, "undo does not bring the position back")
        self.page.reload()
        require(self.position() == before, "a reload loses the game")

    def play(self) -> None:
        self.page.wait_for_selector(SOMETHING_TO_DO)
        self.look("start")
        for clicks in range(MAX_CLICKS):
            self.page.wait_for_selector(SOMETHING_TO_DO)
            news = self.page.inner_text("#news").split("\n")[0]
            if "captures" in news or "hits" in news:
                self.look("capture")
            if "must pass:" in news:
                self.look("pass")
            if self.page.is_visible("#review"):
                self.look("end")
                return
            if self.page.locator("#choices .move").count() > 1 and clicks > 6 and self.is_first("features"):
                self.try_hint_undo_and_reload()
            # Every third choice is made on the board.
            on_board = clicks % 3 == 0 and self.page.locator("#board .handle").count() > 0
            self.page.click("#board .handle >> nth=0" if on_board else f"{SOMETHING_TO_DO} >> nth=0")
        sys.exit(f"{self.name}: the game does not end")


def check_saved_game(puluc: str, page: Page, folder: Path) -> None:
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(folder / "game.txt")
    words = [puluc, "review", str(folder / "game.txt"), "--format", "csv", "--quiet"]
    rows = list(csv.DictReader(subprocess.run(words, check=True, capture_output=True, text=True).stdout.splitlines()))
    winner = "Dark" if float(rows[-1]["first_win_chance"]) == 1 else "Light"
    require(f"{winner} won in {rows[-1]['turn']} turns" in page.inner_text("#verdict"), "the reviews disagree")


def check_whole_game(puluc: str, browser: Browser, file: Path, screen: str, shots: Path | None) -> None:
    faults: list[str] = []
    page = open_offline(browser, file, WIDTHS[screen], faults)
    page.add_init_script(FIXED_SEED)
    page.reload()
    page.wait_for_selector(SOMETHING_TO_DO)
    require(page.inner_text("h1") == AWKWARD_TITLE == page.title(), "the title is not as typed")
    page.check("#quick")
    page.click("#again")
    if screen == "desk":
        page.check("#show-chance")
        page.select_option("#side", "1")
        page.select_option("#offer", index=page.locator("#offer option").count() - 1, force=True)
    player = Player(page, f"{file.stem}-{screen}", shots)
    player.play()
    require({"features", "capture"} <= player.seen, f"{player.name} met only {player.seen}")
    check_saved_game(puluc, page, file.parent)
    require(not faults, f"{player.name}: {faults}")


def check_keyboard_and_real_throws_in_an_iframe(browser: Browser, file: Path) -> None:
    blog = file.with_name("blog.html")
    blog.write_text(f'<link rel="icon" href="data:,"><iframe src="{file.name}" sandbox="allow-scripts" height="900">')
    page = browser.new_context(offline=True).new_page()
    page.goto(blog.as_uri())
    frame = page.frames[1]
    frame.wait_for_selector(SOMETHING_TO_DO)
    frame.select_option("#opponent", "person")
    frame.check("#real-throws")
    frame.focus("#choices button >> nth=2")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    frame.goto(frame.url)
    frame.wait_for_selector(SOMETHING_TO_DO)
    require("Dark throws 3: city to 3." in frame.inner_text("#news"), "the iframe has lost its game")


def main(puluc: str, shots: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for game, flags in GAMES.items():
            file = Path(folder, f"{game}.html")
            words = [puluc, "play", *shlex.split(flags), "--quiet", "--title", AWKWARD_TITLE, "--out", str(file)]
            subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
            require(file.stat().st_size <= MAX_PAGE_BYTES, "the page is too large")
            for screen in WIDTHS:
                check_whole_game(puluc, browser, file, screen, shots)
        check_keyboard_and_real_throws_in_an_iframe(browser, Path(folder, "puluc.html"))
    print(f"Whole games of {' and '.join(GAMES)} were played at widths {list(WIDTHS.values())}.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]) if len(sys.argv) > 2 else None)
