"""Plays whole games on the page of `puluc play` in headless Chromium, by double taps.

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

from browser import AWKWARD_TITLE, FIXED_SEED, SCREEN_HEIGHT, chromium, open_offline

MAX_PAGE_BYTES = 1_500_000
MAX_CLICKS = 2000
WIDTHS = {"phone": 360, "desk": 1100}
GAMES = {"puluc": "--pieces 3 --rule 8,8.1", "buffa": "--game buffa --track 12 --pieces 2"}
LARGEST_BOARDS = {"long": "--track 25 --pieces 7", "book": "--game buffa"}
SOMETHING_TO_DO = "#choices button"
# The page's clock stands still, except between one tap and the next.
STILL_CLOCK = "window.clock = 0; performance.now = () => window.clock"
ACTIONS_SO_FAR = "JSON.parse(Object.values(localStorage)[0]).setup.actions"


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(fault)


def tap(page: Page, selector: str, times: int = 1) -> None:
    page.wait_for_selector(selector)
    page.evaluate("window.clock += 5000")
    page.click(selector, click_count=times)


def start(browser: Browser, file: Path, width: int, faults: list[str]) -> Page:
    page = open_offline(browser, file, width, faults)
    page.context.add_init_script(f"{FIXED_SEED}; {STILL_CLOCK}")
    page.reload()
    page.wait_for_selector(SOMETHING_TO_DO)
    page.check("#quick")
    tap(page, "#again")
    return page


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
        tap(self.page, "#ask-hint")
        require("The expert would play" in self.page.inner_text("#hint"), "there is no hint")
        self.look("hint")
        tap(self.page, "#choices .move >> nth=0")
        require(self.position() != before, "a move changes nothing")
        tap(self.page, "#undo")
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
            if "must pass" in news:
                self.look("pass")
            if self.page.is_visible("#review"):
                self.look("end")
                return
            if self.page.locator("#choices .move").count() > 1 and clicks > 6 and self.is_first("features"):
                self.try_hint_undo_and_reload()
            # Every third choice is made on the board.
            on_board = clicks % 3 == 0 and self.page.locator("#board .handle").count() > 0
            tap(self.page, "#board .handle >> nth=0" if on_board else f"{SOMETHING_TO_DO} >> nth=0", times=2)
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
    page = start(browser, file, WIDTHS[screen], faults)
    require(page.inner_text("h1") == AWKWARD_TITLE == page.title(), "the title is not as typed")
    if screen == "desk":
        page.check("#show-chance")
        page.select_option("#side", "1")
        page.select_option("#offer", index=page.locator("#offer option").count() - 1, force=True)
    player = Player(page, f"{file.stem}-{screen}", shots)
    player.play()
    require({"features", "capture"} <= player.seen, f"{player.name} met only {player.seen}")
    page.select_option("#opponent", "novice")
    require(page.is_visible("#review") and page.is_visible("#opponent-pending"), "a menu erases the finished game")
    check_saved_game(puluc, page, file.parent)
    require(not faults, f"{player.name}: {faults}")


def check_slips(browser: Browser, file: Path) -> None:
    page = start(browser, file, WIDTHS["phone"], [])
    page.select_option("#opponent", "person")
    stale = page.context.new_page()
    stale.goto(file.as_uri())
    stale.wait_for_selector(SOMETHING_TO_DO)
    tap(page, SOMETHING_TO_DO, times=2)
    require(page.evaluate(ACTIONS_SO_FAR) == ["cast"], "a double tap on Throw makes a move")
    tap(page, SOMETHING_TO_DO)
    stale.wait_for_function("document.querySelector('#prompt').textContent.includes('Light')")
    stale.check("#show-chance")
    require(len(page.evaluate(ACTIONS_SO_FAR)) == 2, "a second tab overwrites the game")
    tap(page, "#again", times=2)
    require(len(page.evaluate(ACTIONS_SO_FAR)) == 2, "a double tap on New game erases the game")


def check_fit(browser: Browser, file: Path) -> None:
    page = start(browser, file, WIDTHS["phone"], [])
    for _ in range(30):
        tap(page, f"{SOMETHING_TO_DO} >> nth=-1")
        height = page.evaluate("document.querySelector('nav').getBoundingClientRect().bottom + scrollY")
        require(height <= SCREEN_HEIGHT, f"{file.stem}: the board and its buttons take {height} pixels")


def check_keyboard_and_real_throws_in_an_iframe(browser: Browser, file: Path) -> None:
    blog = file.with_name("blog.html")
    blog.write_text(f'<link rel="icon" href="data:,"><iframe src="{file.name}" sandbox="allow-scripts" height="900">')
    page = browser.new_context(offline=True).new_page()
    page.goto(blog.as_uri())
    frame = page.frames[1]
    frame.wait_for_selector(SOMETHING_TO_DO)
    require(frame.is_visible("#unkept"), "a sandboxed iframe does not say that it cannot keep the game")
    frame.select_option("#opponent", "person")
    frame.check("#real-throws")
    frame.focus("#choices button >> nth=2")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    frame.goto(frame.url)
    frame.wait_for_selector(SOMETHING_TO_DO)
    require("Dark throws 3: city to 3." in frame.inner_text("#news"), "the iframe has lost its game")


def check_reload_of_an_article(browser: Browser, file: Path) -> None:
    article = file.with_name("article.html")
    article.write_text(f'<link rel="icon" href="data:,"><iframe src="{file.name}" height="900"></iframe>')
    page = open_offline(browser, article, WIDTHS["desk"], [])
    page.frames[1].press(SOMETHING_TO_DO, "Enter")
    news = page.frames[1].inner_text("#news")
    page.reload()
    page.frames[1].wait_for_selector(SOMETHING_TO_DO)
    require("throws" in news and page.frames[1].inner_text("#news") == news, "reloading the article loses the game")
    require(not page.frames[1].is_visible("#unkept"), "an iframe that keeps the game says that it does not")


def write_page(puluc: str, flags: str, file: Path, title: str = AWKWARD_TITLE) -> Path:
    words = [puluc, "play", *shlex.split(flags), "--quiet", "--title", title, "--out", str(file)]
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
    require(file.stat().st_size <= MAX_PAGE_BYTES, "the page is too large")
    return file


def main(puluc: str, shots: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for game, flags in GAMES.items():
            file = write_page(puluc, flags, Path(folder, f"{game}.html"))
            for screen in WIDTHS:
                check_whole_game(puluc, browser, file, screen, shots)
        for board, flags in LARGEST_BOARDS.items():
            check_fit(browser, write_page(puluc, flags, Path(folder, f"{board}.html"), "A game"))
        for check in (check_slips, check_keyboard_and_real_throws_in_an_iframe, check_reload_of_an_article):
            check(browser, Path(folder, "puluc.html"))
    print(f"Whole games of {' and '.join(GAMES)} were played at widths {list(WIDTHS.values())}.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]) if len(sys.argv) > 2 else None)
