"""Make docs/pictures/players-page.png. It needs the extra `test`, and Chromium on PATH.

Run it from the project's folder: python -m scripts.picture_players_page
"""

import sys
import tempfile
from pathlib import Path

from tests.browser import find_browser, launched
from tests.gm import PROJECT, Gm
from tests.players.served import Served

PICTURE = PROJECT / "docs" / "pictures" / "players-page.png"
SCENE = [
    "init --samples",
    *(f"edit {name} --inactive" for name in ("borin", "fenn", "mira")),
    "karma set 3 1",
    "roll shade brains policeman vs good --dice +0+-/1 --note 'Find the way in'",
    "fight start shade brick zip baron thug:4",
    "round shade=t1 brick=baron zip=t2 baron=brick t3,t4=zip --seed 12",
    "effect zip Dazzled -1 --rounds 2",
]


def main() -> None:
    program = find_browser() or sys.exit("No Chromium is on PATH.")
    with tempfile.TemporaryDirectory() as folder:
        gm = Gm(Path(folder))
        for line in SCENE:
            gm(line)
        with Served(gm.root) as served, launched(program) as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(served.url)
            page.wait_for_selector(".enemy")
            page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
