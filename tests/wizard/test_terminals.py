"""Leaving the wizard, and running it on terminals that are small, plain or gone."""

import os
import signal
from dataclasses import replace

import pytest

from gmtool.app.campaign.context import Context
from gmtool.cli.options import SheetOptions
from gmtool.cli.wizard.screen import has_cursor, screen_lines
from gmtool.cli.wizard.walk import PREVIEW as LAST_PAGE
from gmtool.cli.wizard.walk import Walk
from gmtool.cli.wizard.worksheet import new_worksheet, open_worksheet
from gmtool.core.games.characters import Quirk
from tests.gm import Gm
from tests.terminal import Terminal
from tests.wizard.keys import (
    CANCEL,
    DOWN,
    END,
    PAGE_DOWN,
    PREVIEW,
    RIGHT,
    answers,
    save,
    see_row,
    wizard,
)

pytestmark = pytest.mark.slow

PRACTICE = Gm("")
"""An empty -C names no campaign."""


@pytest.mark.parametrize(("line", "key"), [("create", CANCEL), ("edit zip", END)])
def test_cancelling_does_not_even_make_the_practice_campaign(tmp_path, line, key):
    with wizard(PRACTICE, line) as screen:
        screen.keys("Owl" + PAGE_DOWN * 2 + answers("Spy") + PREVIEW)
        screen.see("[Save] Go back")
        screen.keys(key)
        assert screen.finish() == 1
        assert "Cancelled. Nothing was saved." in screen.text
    assert [path.name for path in tmp_path.rglob("*")] == ["here"]


def test_the_practice_campaign_is_made_on_saving():
    with wizard(PRACTICE) as screen:
        screen.keys(answers("Zip"))
        screen.see("The name Zip is taken")
        screen.keys("per")
        save(screen)
        assert "(practice campaign)" in screen.text
    assert Gm()("show zipper")["name"] == "Zipper"


@pytest.mark.parametrize("hangup", [signal.SIG_DFL, signal.SIG_IGN])
def test_a_closed_terminal_ends_it_with_nothing_written(gm, hangup):
    before, usual = gm.files(), signal.signal(signal.SIGHUP, hangup)
    try:
        with wizard(gm) as screen:
            screen.keys("Owl" + PREVIEW)
            screen.see("[Save] Go back")
            # Putting something else in its place hangs up, and leaves pexpect a file to close.
            with open(os.devnull) as nothing:  # noqa: PTH123
                os.dup2(nothing.fileno(), screen.child.child_fd)
            assert screen.child.wait() != 0
    finally:
        signal.signal(signal.SIGHUP, usual)
    assert gm.files() == before


@pytest.mark.parametrize(
    ("line", "environment"), [("create --json", {}), ("create", {"TERM": "dumb"})]
)
def test_json_and_dumb_terminals_get_an_error(gm, line, environment):
    with Terminal(gm.root, line, **environment) as screen:
        assert screen.finish() == 2
        assert "NAME" in screen.text


def test_a_plain_terminal_gets_ascii_and_no_color(gm):
    with wizard(gm, "edit shade", NO_COLOR="1", LANG="C") as screen:
        for keys, wanted in ((PAGE_DOWN, "> Brawn"), (PREVIEW, "[Save] Go back")):
            screen.keys(keys)
            screen.see(wanted)
            assert screen.text.isascii()
            cells = [cell for row in screen.screen.buffer.values() for cell in row.values()]
            assert {cell.fg for cell in cells} == {"default"}


def test_a_resized_window_is_redrawn(gm):
    with wizard(gm, "edit shade") as screen:
        screen.keys(PAGE_DOWN + DOWN * 6)
        see_row(screen, "> Spirit", "[Fair]")
        screen.screen.resize(12, 44)
        screen.child.setwinsize(12, 44)
        screen.keys(RIGHT)
        see_row(screen, "> Spirit", "< Good >", "cost   3")
        screen.see("[Attributes] 2 of 8")
        screen.see("Ctrl-C cancel")


def test_long_lists_and_long_previews_scroll(gm):
    gm(["edit", "zip", "--gm-notes", "Last words", *(f"--discipline=Art {n}=0" for n in range(40))])
    with wizard(gm, "edit zip") as screen:
        screen.keys(PAGE_DOWN * 2)
        screen.see("more below")
        screen.keys(DOWN * 42)
        screen.see("> Art 39")
        screen.see("more above")
        screen.keys(PREVIEW)
        screen.see("[Save] Go back")
        assert "Last words" not in screen.text
        screen.keys(DOWN * 60)
        screen.see("Last words")


@pytest.mark.parametrize("size", [(80, 24), (60, 16), (40, 10), (24, 5), (3, 2), (1, 1)])
@pytest.mark.parametrize("name", ["undertow", "borin", None])
def test_every_field_fits_the_window_with_its_cursor_in_sight(gm, size, name):
    width, height = size
    table = Context(str(gm.root))
    if name:
        sheet = open_worksheet(table, [name], (1, 1, 1), False)
    else:
        sheet = new_worksheet(table, None, SheetOptions(), None, False)
        long = {"name": "影" * 60, "notes": "word " * 300 + "\nend", "gifts": (Quirk("宽" * 200),)}
        sheet.put(replace(sheet.character, **long))
    walk = Walk(sheet)
    while True:
        lines = screen_lines(walk, width, height)
        assert len(lines) <= height
        assert all(sum(segment.cell_length for segment in line) <= width for line in lines)
        if width >= 40:
            assert sum(has_cursor(segment) for line in lines for segment in line) == 1, walk.title
            assert "Ctrl-C" in "".join(segment.text for line in lines for segment in line)
        if walk.title == LAST_PAGE:
            break
        walk.enter()
