"""`status --watch` in a real terminal."""

import subprocess
import sys

import pytest

from tests.terminal import Terminal

pytestmark = pytest.mark.slow


def test_the_players_terminal_follows_commands_and_undo(fight):
    with Terminal(fight.root, "status --players --watch") as terminal:
        terminal.see("Baron Unhurt")
        fight("attack shade baron --dice total:9 --defense-dice total:6")
        terminal.see("Hit: Hurt")
        assert "Baron Hurt" in terminal.text and "Tactics" not in terminal.text
        fight("undo")
        terminal.until(lambda: "Baron Unhurt" in terminal.text and "Hit" not in terminal.text)
        assert terminal.text.count("Round 1") == 1
        terminal.keys("\x03")
        assert terminal.finish() == 0
        assert not terminal.screen.cursor.hidden


def test_the_gms_terminal_outlasts_a_broken_file(fight):
    file = fight.root / "fight.json"
    sound = file.read_bytes()
    with Terminal(fight.root, "status --watch") as terminal:
        terminal.see("Round 1")
        file.write_text("{")
        terminal.see("Error: fight.json")
        file.write_bytes(sound)
        fight("fight next")
        terminal.see("Round 2")


def test_a_short_terminal_keeps_the_top(fight):
    with Terminal(fight.root, "status --watch", rows=6) as terminal:
        terminal.see("more below")
        assert terminal.text.startswith("Round 1")


def test_a_pipe_gets_each_new_view_as_plain_text(gm):
    line = [sys.executable, "-m", "gmtool", "-C", gm.root, "status", "--players", "--watch"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, encoding="utf-8") as watching:
        try:
            headings = (line for line in watching.stdout if "Bowl" in line)
            assert next(headings).startswith("Game session 1 · Bowl: 0 white")
            gm("roll shade aim --secret")
            gm("karma white")
            assert "1 white" in next(headings)
        finally:
            watching.kill()


def test_watch_and_json_dont_go_together(gm):
    assert gm.refused("status --watch")["code"] == "usage"
