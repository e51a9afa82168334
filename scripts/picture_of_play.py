"""Takes the README's picture of results/play.html: the first chance to capture once a prisoner is on the road."""

from pathlib import Path

from browser import FIXED_SEED, chromium, open_offline

RESULTS = Path(__file__).resolve().parent.parent / "results"
WIDTH = 760
ABOVE_TOOLS = "Math.floor(document.querySelector('nav').getBoundingClientRect().top + scrollY)"


def main() -> None:
    with chromium() as browser:
        page = open_offline(browser, RESULTS / "play.html", WIDTH, [])
        page.add_init_script(FIXED_SEED)
        page.reload()
        page.check("#quick")
        page.check("#show-chance")
        page.press("#again", "Enter")
        while True:
            page.wait_for_selector("#choices button")
            has_prisoner = "holding" in (page.get_attribute("#board svg", "aria-label") or "")
            if has_prisoner and page.locator("#choices .captures").count() > 0:
                break
            page.press("#choices button >> nth=0", "Enter")
        page.mouse.move(0, 0)
        page.set_viewport_size({"width": WIDTH, "height": page.evaluate(ABOVE_TOOLS)})
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=RESULTS / "play.png", animations="disabled")


if __name__ == "__main__":
    main()
