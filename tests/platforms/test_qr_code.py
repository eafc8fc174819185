"""The QR code scans on any theme, or is left out."""

import io

import pyte
import pytest

from gmtool.render.players.invitation import invitation_view
from gmtool.render.terminal import drawn
from tests.platforms.camera import DARK, LIGHT, half_cells, scanned

LONGEST = f"http://192.168.100.200:65535/{'a2' * 13}/"


@pytest.fixture
def shown(monkeypatch):
    def show(columns, rows, *, plain, **environment):
        size = {"COLUMNS": str(columns), "LINES": str(rows)}
        usual = {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLORTERM": ""}
        for name, value in (usual | size | environment).items():
            monkeypatch.setenv(name, value)
        view = invitation_view([LONGEST, "http://127.0.0.1:65535/"], 65535, lan=True, plain=plain)
        text = drawn(io.StringIO(), view.lines)
        assert text.isascii() or not plain
        screen = pyte.Screen(columns, rows)
        pyte.Stream(screen).feed(text.replace("\n", "\r\n"))
        return screen

    return show


@pytest.mark.parametrize("theme", [LIGHT, DARK])
@pytest.mark.parametrize(("plain", "columns", "rows"), [(False, 80, 24), (True, 82, 42)])
def test_a_decoder_reads_the_address(shown, theme, plain, columns, rows):
    assert scanned(shown(columns, rows, plain=plain), theme) == [LONGEST]


def test_four_light_modules_surround_it_on_a_dark_terminal(shown):
    rows = [row[:41] for row in half_cells(shown(41, 22, plain=False), DARK)[:41]]
    for lines in (rows, list(zip(*rows, strict=True))):
        assert [at for at, line in enumerate(lines) if DARK in line] == list(range(4, 37))


@pytest.mark.parametrize(
    ("plain", "columns", "rows", "environment", "need"),
    [
        (False, 80, 24, {"NO_COLOR": "1"}, "a terminal with color"),
        (True, 100, 50, {"TERM": "dumb"}, "a terminal with color"),
        (True, 80, 50, {}, "82 columns and 42 rows"),
        (False, 80, 21, {}, "41 columns and 22 rows"),
    ],
)
def test_it_is_left_out_where_it_cant_scan(shown, plain, columns, rows, environment, need):
    screen = shown(columns, rows, plain=plain, **environment)
    said = [row.rstrip() for row in screen.display if row.strip()]
    assert said[0] == LONGEST and need in said[-1]
    assert screen.cursor.y == len(said)
