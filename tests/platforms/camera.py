"""A phone's camera, pointed at an emulated terminal."""

import pytest

LIGHT, DARK = 255, 0
_SHADES = {"ffffff": LIGHT, "brightwhite": LIGHT, "000000": DARK, "black": DARK}
_PIXELS = 4


def half_cells(screen, theme):
    """The shade of the top and the bottom of each cell. `theme` is the terminal's background."""
    rows = []
    for y in range(screen.lines):
        top, bottom = [], []
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = _SHADES.get(cell.fg, LIGHT - theme), _SHADES.get(cell.bg, theme)
            top.append(paper if cell.data in " ▄" else ink)
            bottom.append(paper if cell.data in " ▀" else ink)
        rows += [top, bottom]
    return rows


def scanned(screen, theme=DARK):
    """What ZXing reads there. Like most phones, it isn't allowed to try the negative."""
    zxing = pytest.importorskip("zxingcpp")
    rows = half_cells(screen, theme)
    lines = (bytes(shade for shade in row for _ in range(_PIXELS)) * _PIXELS for row in rows)
    shape = (len(rows) * _PIXELS, screen.columns * _PIXELS)
    picture = memoryview(bytearray().join(lines)).cast("B", shape)
    return [code.text for code in zxing.read_barcodes(picture, zxing.QRCode, try_invert=False)]
