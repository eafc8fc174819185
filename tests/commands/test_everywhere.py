"""What holds for every command: finding the campaign, options, exit codes and plain terminals."""

import json
import os
import subprocess
import sys

import pytest

from gmtool import __version__
from gmtool.cli.help import examples
from gmtool.cli.registry import COMMANDS
from gmtool.render.rules import topics
from tests.gm import EVENING, Gm
from tests.terminal import Terminal


def gmtool(*words, **environment):
    command = [sys.executable, "-m", "gmtool", *map(str, words)]
    env = os.environ | environment
    return subprocess.run(command, capture_output=True, env=env, stdin=subprocess.DEVNULL)


def test_the_campaign_is_named_or_else_found(gm, empty, monkeypatch):
    def found(*words):
        return Gm()(["config", *words])["campaign"]

    monkeypatch.chdir(gm.root / "characters")
    assert found() == str(gm.root)
    monkeypatch.setenv("GMTOOL_CAMPAIGN", str(empty.root))
    assert found() == str(empty.root)
    assert found("--campaign", gm.root) == str(gm.root)
    assert Gm().refused("list -C nowhere")["code"] == "no_campaign"


def test_the_practice_campaign_says_what_it_is(tmp_path):
    first = " ".join(Gm().text("show shade").split())
    assert "practice campaign" in first and "gmtool init" in first
    assert "practice" not in Gm().text("show shade")
    assert "(practice campaign)" in Gm().text("wound shade hurt")
    assert "(practice campaign)" in Gm().text("undo")
    assert not list((tmp_path / "here").iterdir())


def test_init_never_replaces_a_campaign(empty):
    empty("config method 3d6")
    assert empty.refused("init")["code"] == "duplicate_name"
    assert "Thug" in empty("init --samples")["samples"]
    assert empty("config method")["value"] == "3d6"


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("atack shade baron", 2, "attack"),
        ("attack shade baron --defence-dice 1", 2, "--defense-dice"),
        ("roll good -x", 2, "'-x'"),
        ("karma whte", 2, "white"),
        ("session", 2, "session end"),
        ("attack", 2, "ATTACKER"),
        ("attack shade", 2, "TARGET"),
        ("wound", 2, "NAME"),
        ("create", 2, "NAME"),
        ("roll --dice", 2, "--dice"),
        ("roll --coins two", 2, "--coins"),
        ("roll --seed x", 2, "--seed"),
        ("undo 0", 2, "N can't be '0'"),
        ("karma set −1 2", 2, "from 0 to 999"),
        ("config metod 3d6", 2, "method"),
        ("karma succeed", 1, "no white die"),
        ("round shade=baron", 1, "fight start"),
        ("undo", 1, "nothing to undo"),
    ],
)
def test_errors_name_the_cause_and_the_fix(gm, line, code, said):
    error = gm.refused(line)
    assert error["exit"] == code and said in f"{error['message']} {error['hint']}"
    ran = gm.run(line)
    assert (ran.code, ran.out) == (code, "") and ran.err.startswith("Error: ")


def test_an_options_value_is_the_next_word_whatever_it_is(gm):
    assert gm.text("roll --note --json --dice ----").startswith("--json\n")


def test_json_goes_before_or_after(gm):
    for line in ("--json karma white", "karma --json white", "karma white --json"):
        assert json.loads(gm.text(line))["ok"]
    assert gm.text("--version") == f"gmtool {__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(gm, name):
    text = gm.text(f"{name} -h")
    assert examples(name) and "Examples" in text and text == gm.text(f"help {name}")
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("line", ["", "--help", *(f"help {name}" for name in COMMANDS)])
def test_short_help_fits_a_screen_with_the_prompt_after_it(empty, line):
    assert len(empty.text(line).splitlines()) <= 23


@pytest.mark.parametrize("name", COMMANDS)
def test_help_leaves_out_no_command_and_no_option(empty, name):
    assert name.split()[0] in empty.text("--help --all").split()
    short, own = empty.text(f"help {name}"), empty.text(f"{name} --help")
    whole = empty.text(f"{name} --help --all")
    for label in empty(f"help {name}")["options"]:
        assert label in whole
        assert label.split()[0] in short or f"  {label}  " not in own


def test_an_evening_fits_the_screen(empty):
    lines = [*EVENING, "show shade", "list", "status", "advance zip", "roll party aim", "rules"]
    lines += [f"rules {topic}" for topic in topics() if topic != "rulings"]
    for line in lines:
        rows = empty.text(line).splitlines()
        assert max(map(len, rows)) <= 80 and len(rows) <= 23, line


def test_a_blow_is_short_and_ends_with_the_track(gm):
    rows = gm.text("attack shade baron --dice 4/2 --defense-dice -1/2").splitlines()
    assert len(rows) <= 10 and "Hurt ■□□" in rows[-1]


@pytest.mark.parametrize("setting", [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "C"}])
def test_a_terminal_without_unicode(gm, setting):
    gm("wound baron hurt")
    done = gmtool("-C", gm.root, "attack", "shade", "baron", "--dice", "total:-9", **setting)
    assert done.stdout.isascii() and b"Hurt #.." in done.stdout and b"?" not in done.stdout


def test_a_name_that_the_terminal_cannot_show_is_no_crash(empty):
    done = gmtool("-C", empty.root, "create", "Señor Мария", PYTHONIOENCODING="ascii")
    assert done.returncode == 0 and b"Senor ?????" in done.stdout


@pytest.mark.parametrize(("environment", "colored"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_color_is_for_terminals_that_want_it(gm, environment, colored):
    with Terminal(gm.root, "roll good vs poor --dice 0", **environment) as terminal:
        assert terminal.finish() == 0 and "success by 3" in terminal.text
        colors = {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()}
    assert (colors != {"default"}) == colored
    assert "\x1b" not in gm.text("roll good vs poor")


@pytest.mark.slow
def test_a_blow_loads_no_library_that_it_has_no_use_for(gm):
    words = ["-C", str(gm.root), "attack", "shade", "baron"]
    command = [sys.executable, "-X", "importtime", "-m", "gmtool", *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pydantic" in loaded and not loaded & {"prompt_toolkit", "jinja2"}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("effect zip cover +2 sometimes", "sometimes"),
        ("effect zip cover +2 +1", "+1"),
        ("advance zip brawn superb", "next is Good"),
        ("advance zip paramedic master", "next is Expert"),
        ("advance zip climber student", "next is Hobbyist"),
        ("advance zip strength", "Brawn"),
        ("roll zip aim great", "vs great"),
        ("roll --dice '1 1 1'", "too many numbers"),
        ("attack baron shade brick", "commas"),
        ("heal zip --rest 2", "--weeks"),
        ("next", "fight next"),
        ("check zip aim vs good", "roll"),
        ("edit borin thief str=9", "class=thief"),
    ],
)
def test_a_wrong_guess_is_pointed_the_right_way(gm, line, said):
    gm("edit zip --points 99")
    error = gm.refused(line)
    assert said in f"{error['message']} {error['hint']}"
