"""Draw the README's pictures from real, seeded runs in a pseudo-terminal.

Run it from a checkout with the `test` extra installed: python scripts/make_pictures.py [FOLDER]
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

import pyte
from pyte.screens import Char

PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))

from tests.gm import Gm  # noqa: E402
from tests.terminal import Terminal  # noqa: E402

COLUMNS = 80
CELL, ROW, MARGIN = 9, 19, 16
FONT = "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace"
PAPER, INK, FAINT = "#171a21", "#d9dde5", "#8b93a3"
COLORS = {
    "black": PAPER,
    "red": "#f2777a",
    "green": "#8fd18a",
    "brown": "#eccb74",
    "blue": "#7aa9f2",
    "magenta": "#d099e6",
    "cyan": "#6fcfd6",
    "white": INK,
}
DOWN, LEFT, RIGHT, PAGE_DOWN = "\x1b[B", "\x1b[D", "\x1b[C", "\x1b[6~"


class DimScreen(pyte.Screen):
    """pyte has no dim, so it is kept as italics, which gmtool doesn't use."""

    def select_graphic_rendition(self, *codes: int, **options: bool) -> None:
        plain = next((at for at, code in enumerate(codes) if code in (38, 48)), len(codes))
        styles = (3 if code == 2 else code for code in codes[:plain])
        super().select_graphic_rendition(*styles, *codes[plain:], **options)


class Camera(Terminal):
    def __init__(self, root: Path, line: str, rows: int = 24) -> None:
        super().__init__(root, line, COLUMNS, rows, LANG="C.UTF-8")
        self.screen = DimScreen(COLUMNS, rows)
        self._stream = pyte.Stream(self.screen)
        self._stream.feed(f"\x1b[2m$\x1b[0m \x1b[1mgmtool {line}\x1b[0m\r\n")

    def settle(self) -> None:
        """Read until the screen has stopped changing."""
        for _ in range(10):
            self._read()


def _color(name: str, usual: str) -> str:
    return usual if name == "default" else COLORS.get(name.removeprefix("bright"), f"#{name}")


def _look(cell: Char) -> tuple[str, str, bool]:
    ink, paper = _color(cell.fg, FAINT if cell.italics else INK), _color(cell.bg, PAPER)
    return (paper, ink, cell.bold) if cell.reverse else (ink, paper, cell.bold)


def _row(cells: list[Char], top: int) -> Iterator[str]:
    for (ink, paper, bold), group in groupby(enumerate(cells), lambda pair: _look(pair[1])):
        run = [(MARGIN + at * CELL, cell.data) for at, cell in group]
        if paper != PAPER:
            size = f'width="{len(run) * CELL}" height="{ROW}"'
            yield f'<rect x="{run[0][0]}" y="{top}" {size} fill="{paper}"/>'
        while run and not run[-1][1].strip():
            run.pop()
        if run:
            # Each letter is placed by hand, so that the columns hold in any font.
            places = " ".join(str(x) for x, _ in run)
            text = escape("".join(letter for _, letter in run)).replace(" ", "\u00a0")
            weight = ' font-weight="bold"' * bold
            yield f'<text x="{places}" y="{top + 14}" fill="{ink}"{weight}>{text}</text>'


def picture(screen: pyte.Screen, title: str, first: int = 0) -> str:
    last = max(y for y, row in enumerate(screen.display) if row.strip())
    rows = [[screen.buffer[y][x] for x in range(COLUMNS)] for y in range(first, last + 1)]
    width, height = COLUMNS * CELL + 2 * MARGIN, len(rows) * ROW + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{FONT}" font-size="15">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        *(part for y, cells in enumerate(rows) for part in _row(cells, MARGIN + y * ROW)),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def attack(gm: Gm) -> str:
    with Camera(gm.root, "attack shade baron --tactics +1 --seed 9") as camera:
        if camera.finish():
            sys.exit(camera.text)
        return picture(camera.screen, "gmtool attack: both rolls itemized, and the wound marked")


def fight_round(gm: Gm) -> str:
    gm("karma set 2 1")
    gm("fight start party ixion thug:2")
    with Camera(gm.root, "play", rows=40) as camera:
        camera.prompt("gm>")
        first = camera.screen.cursor.y
        camera.type("round ixion:wheel ixion=zip shade=t1 brick=ixion zip=t2 thug=brick --seed 1")
        camera.see("Round 2 · Bowl")
        camera.settle()
        return picture(camera.screen, "A round in which a power fires, at the table prompt", first)


def wizard(gm: Gm) -> str:
    gm("config budget 12/10/0")
    with Camera(gm.root, "create", rows=18) as camera:
        camera.see("Name")
        camera.keys(f"Night Owl{PAGE_DOWN}")
        camera.see("Toughness")
        camera.keys(DOWN * 2 + RIGHT + DOWN * 2 + LEFT + DOWN + RIGHT * 2)
        camera.see("attributes 4")
        camera.settle()
        return picture(camera.screen, "The wizard's attributes, with prices and the points left")


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else PROJECT / "docs" / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("NO_COLOR", "GMTOOL_ASCII", "LC_ALL", "LINES", "COLORTERM"):
        os.environ.pop(name, None)
    for name, scene in (("attack", attack), ("round", fight_round), ("wizard", wizard)):
        with tempfile.TemporaryDirectory() as scratch:
            # The table prompt would otherwise read and add to the user's own history.
            os.environ.update(HOME=scratch, XDG_DATA_HOME=scratch)
            gm = Gm(Path(scratch) / "campaign")
            gm("init --samples")
            (folder / f"{name}.svg").write_bytes(scene(gm).encode())
        print(folder / f"{name}.svg")


if __name__ == "__main__":
    main()
