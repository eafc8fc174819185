"""`play` on a terminal."""

import json

import pytest
from filelock import FileLock

from tests.terminal import Terminal

pytestmark = pytest.mark.slow

UP, RIGHT, CTRL_C, CTRL_D = "\x1b[A", "\x1b[C", "\x03", "\x04"


def enter(terminal, line, wanted):
    terminal.prompt("gm>")
    terminal.type(line)
    terminal.see(wanted)
    terminal.prompt("gm>")


def test_rolls_errors_and_keys(gm):
    with Terminal(gm.root, "play") as terminal:
        enter(terminal, "shade aim vs good --dice 0", "+2 Great, success by 1")
        enter(terminal, "atack", "Did you mean attack?")
        terminal.keys("karma white")
        terminal.prompt("karma white")
        terminal.keys(CTRL_C)
        enter(terminal, "karma black kicked O'Brien", "Bowl 0 white, 1 black")
        terminal.keys("\x1b[200~karma black\nkarma black\x1b[201~\r")
        terminal.see("Bowl 0 white, 3 black")
        terminal.prompt("gm>")
        terminal.keys(CTRL_D)
        assert terminal.finish() == 0


def test_tab_completes_from_the_live_campaign(gm):
    with Terminal(gm.root, "play") as terminal:
        terminal.prompt("gm>")
        gm("create Quill --discipline 'Helicopter Pilot=pro'")
        terminal.keys("rol\tquil\tai\thel\tv\tsup\t")
        terminal.prompt("gm> roll quill aim helicopter-pilot vs superb")
        terminal.keys("\r")
        terminal.see("Quill: Aim, Helicopter Pilot vs Superb")
        terminal.prompt("gm>")
        terminal.keys("wound sha\t\t")
        terminal.see("near-death")
        terminal.keys("\t\t\r")
        terminal.see("The Shade takes Hurt")


def test_the_bar_follows_other_terminals_and_editors_without_the_lock(gm):
    with Terminal(gm.root, "play") as terminal:
        terminal.see("No fight · Bowl 0 white, 0 black · No one is hurt")
        for line in ("fight start zip thug:3", "fight next", "wound t1 hurt", "wound t3 hurt"):
            gm(line)
        terminal.see("Round 2 · Bowl 0 white, 0 black · Hurt: Thug 1/3")
        with FileLock(gm.root / ".gmtool" / "lock"):
            gm.sheet("zip").write_text(json.dumps({"name": "Zip", "wounds": {"near_death": 1}}))
            terminal.see("Down: Zip")
        (gm.root / "fight.json").write_text("{")
        terminal.see("fight.json, line 1: broken JSON")
        enter(terminal, "fight end --force", "No fight")


def test_history_lasts_and_suggests(gm):
    with Terminal(gm.root, "play") as terminal:
        enter(terminal, "karma white held the bridge", "Bowl 1 white")
        terminal.type("exit")
        assert terminal.finish() == 0
    with Terminal(gm.root, "play") as terminal:
        terminal.prompt("gm>")
        terminal.keys(UP)
        terminal.prompt("gm> exit")
        terminal.keys(CTRL_C)
        terminal.prompt("gm>")
        terminal.keys("karma w")
        terminal.see("karma white held the bridge")
        terminal.keys(RIGHT + "\r")
        terminal.see("Bowl 2 white")


def test_it_needs_no_history_file_and_no_unicode(gm, tmp_path):
    (tmp_path / "home").write_text("a file, where a folder should be")
    with Terminal(gm.root, "play", GMTOOL_ASCII="1") as terminal:
        enter(terminal, "karma white", "No fight | Bowl 1 white")
        terminal.keys(UP + "\r")
        terminal.see("Bowl 2 white")
        assert terminal.text.isascii()


def test_the_dice_prompt_pauses_and_resumes_inside_it(fight):
    with Terminal(fight.root, "play") as terminal:
        terminal.prompt("gm>")
        terminal.type("round zip=baron --ask")
        terminal.prompt("Zip's offense dice>")
        terminal.keys(CTRL_C)
        terminal.see("round resumes the paused one")
        terminal.prompt("gm>")
        terminal.type("round")
        terminal.prompt("Zip's offense dice>")
        terminal.type("total:-9")
        terminal.see("Round 2 · Bowl")
        assert "Zip → Baron  -9" in terminal.text


def test_a_dumb_terminal_gets_a_plain_prompt(gm):
    with Terminal(gm.root, "play", TERM="dumb") as terminal:
        terminal.prompt("gm>")
        terminal.type("attack shade")
        terminal.prompt("Target>")
        terminal.type("baron")
        terminal.see("The Shade attacks Baron")
        assert "No fight" not in terminal.text
