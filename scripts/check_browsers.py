"""Plays a game and opens a report in Firefox and in WebKit, the engine of Safari, and prints their versions.

Usage: xvfb-run python check_browsers.py PULUC. It needs `pip install selenium`, and on the PATH Firefox,
geckodriver and WebKitWebDriver (in Debian's webkit2gtk-driver).
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

SECONDS_FOR_A_GAME = 180
PRESS_AND_SAY_IF_OVER = """
const isOver = !document.querySelector("#review").hidden;
if (!isOver) document.querySelector("#choices button")?.click();
return isOver;
"""
CHARTS_ARE_SHOWN = "return document.images.length > 0 && [...document.images].every(image => image.naturalWidth > 0)"


def program(*names: str) -> str:
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(f"install {names[0]} first")


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("--headless")
    options.add_argument("--offline")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit() -> WebDriver:
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program("WebKitWebDriver")))


def check(browser: WebDriver, folder: Path) -> None:
    wait = WebDriverWait(browser, SECONDS_FOR_A_GAME, poll_frequency=0.1)
    browser.get((folder / "play.html").as_uri())
    wait.until(lambda page: page.find_elements(By.CSS_SELECTOR, "#choices button"))
    browser.execute_script("document.querySelector('#quick').click()")
    wait.until(lambda page: page.execute_script(PRESS_AND_SAY_IF_OVER), "the game does not end")
    verdict = browser.find_element(By.ID, "verdict").text
    browser.refresh()
    wait.until(lambda page: page.find_element(By.ID, "verdict").text == verdict, "a reload loses the game")
    browser.get((folder / "run" / "report.html").as_uri())
    wait.until(lambda page: page.execute_script(CHARTS_ARE_SHOWN), "the report's charts do not load")
    print(browser.capabilities["browserName"], browser.capabilities["browserVersion"], "-", verdict.split(",")[0])


def main(puluc: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for words, out in [("play --pieces 3", "play.html"), ("run --rule 8,8.1 --games 1k", "run")]:
            command = [puluc, *words.split(), "--quiet", "--out", str(folder / out)]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        for start in (firefox, webkit):
            with start() as browser:
                check(browser, folder)


if __name__ == "__main__":
    main(sys.argv[1])
