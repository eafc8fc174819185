"""Make the phones' pictures in docs/pictures. It needs the extra `test`, and Chromium on PATH.

Run it from the project's folder: python -m scripts.picture_phone
"""

import sys
import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Browser

from tests.browser import find_browser, launched
from tests.gm import PROJECT, Gm
from tests.phones.in_browser import BrowserPhone, phones_at, playing_with_phones

PICTURES = PROJECT / "docs" / "pictures"
SCREEN = {"width": 360, "height": 660}
GAP = 24
SCENE = [
    "init --samples",
    "karma white 2",
    "power zip Flurry --extra-attacks 1 --uses 2/fight",
    "fight start brick zip baron thug:4",
    "wound t1 hurt",
]
ROUND = (
    "round baron=brick t1,t2=zip --plans --dice baron=total:7 --dice t1=total:6 --dice t2=total:5"
)


def screenshot(phone: BrowserPhone) -> bytes:
    phone.page.evaluate("scrollTo(0, 0)")
    return phone.page.screenshot()


def play_scene(browser: Browser, root: Path) -> list[bytes]:
    """Screenshots of a plan, a defense, and a chance to spend a white die."""
    with playing_with_phones(root) as (terminal, url), phones_at(browser, url) as open_phone:
        brick, zip_ = open_phone(SCREEN), open_phone(SCREEN)
        brick.sit("Brick")
        brick.send_plan()
        zip_.sit("Zip")
        zip_.tap("Offense +1, defense −1")
        zip_.tap("Thug 1", "Target")
        plan = screenshot(zip_)
        zip_.send_plan()
        terminal.type(ROUND)
        for phone in (brick, zip_):
            phone.tap_dice("−1", "0")
            phone.tap("Send")
        brick.asked("Defend")
        brick.tap_dice("+3", "2")
        brick.tap("Send")
        zip_.asked("Defend")
        zip_.tap("+2", "Speed to use now")
        zip_.tap_dice("−1", "1")
        defense = screenshot(zip_)
        zip_.tap("Send")
        brick.see("Zip's defense")
        return [plan, defense, screenshot(brick)]


def save_side_by_side(browser: Browser, screenshots: list[bytes], name: str) -> None:
    images = "".join(
        f'<img src="data:image/png;base64,{b64encode(shot).decode()}" style="border-radius: 14px">'
        for shot in screenshots
    )
    page = browser.new_page()
    page.set_content(f'<div style="display: inline-flex; gap: {GAP}px">{images}</div>')
    page.locator("div").screenshot(path=PICTURES / name, omit_background=True)


def main() -> None:
    program = find_browser() or sys.exit("No Chromium is on PATH.")
    with tempfile.TemporaryDirectory() as folder, launched(program) as browser:
        gm = Gm(Path(folder))
        for line in SCENE:
            gm(line)
        plan, defense, white_die = play_scene(browser, gm.root)
        save_side_by_side(browser, [plan, defense, white_die], "phone.png")
        save_side_by_side(browser, [defense], "phone-defense.png")


if __name__ == "__main__":
    main()
