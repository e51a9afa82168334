"""Headless Chromium, for the checks of the pages that the command writes.

They need `pip install playwright`, and `chromium` on the PATH.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# That of a small phone.
SCREEN_HEIGHT = 640
# A title that would break a page which took it for markup.
AWKWARD_TITLE = "Q'eqchi' <b>&</b> \"maíz\" </script>"

# The page to play on draws its seed from here, so with this it plays the same games every time.
FIXED_SEED = "crypto.getRandomValues = numbers => numbers.fill(7)"


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("install chromium first")
    with sync_playwright() as playwright:
        # Chromium's sandbox refuses to run as root.
        yield playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER, chromium_sandbox=os.geteuid() != 0)


def open_offline(browser: Browser, file: Path, width: int, faults: list[str]) -> Page:
    """Opens a file. From then on, any console message, error or outside request is added to the faults."""
    page = browser.new_context(viewport={"width": width, "height": SCREEN_HEIGHT}, offline=True).new_page()

    def check_request(url: str) -> None:
        if url != file.as_uri() and not url.startswith(("data:", "blob:")):
            faults.append(f"request: {url}")

    page.on("console", lambda message: faults.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: faults.append(f"error: {error}"))
    page.on("request", lambda request: check_request(request.url))
    page.goto(file.as_uri())
    return page
