"""`play` with piped input."""

import io
import json
import sys
from pathlib import Path

import pytest

from tests.gm import EVENING, Gm


@pytest.fixture
def piped(monkeypatch):
    def run(gm, script, options=""):
        data = script if isinstance(script, bytes) else script.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        return gm.run(f"play {options}")

    return run


def answers(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def test_the_evening_as_a_script(empty, piped):
    ran = piped(empty, "\n".join(EVENING))
    assert (ran.code, ran.err) == (0, "")
    assert [empty.boxes(name) for name in ("shade", "zip")] == ["0/1/1/0/0", "1/3/0/0/0"]


def test_it_goes_on_after_an_error_and_says_so(gm, piped):
    ran = piped(gm, "# setup\n\nshow nobody\ngmtool karma white saved the clerk's cat\n")
    assert ran.code == 1
    assert "In line 3: 'show nobody'" in ran.err
    assert "saved the clerk's cat" in ran.out and gm("karma")["white"] == 1


def test_quit_ends_it(gm, piped):
    assert piped(gm, "karma white\nQuit\nkarma white\n").code == 0
    assert gm("karma")["white"] == 1


def test_a_file_from_windows(gm, piped):
    assert piped(gm, b"\xef\xbb\xbfkarma white caf\xe9\r\nkarma white\r\n").code == 0
    assert gm("karma")["white"] == 2


def test_it_never_asks(fight, piped):
    fight("karma set 2 0")
    lines = ["attack", "round", "session end", "wound thug hurt", "advance", "play"]
    ran = piped(fight, "\n".join([*lines, "advance zip", "karma"]), "--json")
    assert [answer["ok"] for answer in answers(ran)] == [False] * len(lines) + [True, True]
    assert ran.code == 2 and ran.err == ""


def test_a_seed_repeats_the_script_but_not_each_line(gm, piped):
    first, again = (piped(gm, "d10000\n" * 5, "--json --seed 7") for _ in range(2))
    assert first.out == again.out
    assert len({answer["data"]["rolls"][0]["total"] for answer in answers(first)}) == 5


def test_a_lines_own_options_last_for_that_line(gm, piped):
    ran = piped(gm, "--json karma\nkarma\n")
    assert ran.out.startswith('{"ok": true') and "Bowl:" in ran.out


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("4dF+2 --dice 1", 3),
        ("-1 --dice 0", -1),
        ("great vs fair --dice 0", 2),
        ("very good --ladder very-good --dice 0", 2),
        ("shade aim vs good --dice 0", 2),
        ("The Shade aim --dice 0", 2),
        ("--seed 1 shade aim --dice 0", 2),
        ("d6 --dice 5", 5),
        ("@d6 aim --dice 0", 3),
        ("good --dice 0", 1),
        ("@status aim --dice 0", 3),
    ],
)
def test_a_line_that_is_just_a_roll(gm, piped, line, total):
    for name in ("d6", "Good", "Status"):
        gm(f"create {name} aim=superb")
    (answer,) = answers(piped(gm, line, "--json"))
    assert answer["data"]["rolls"][0]["total"] == total


def test_a_command_beats_a_name(gm, piped):
    gm("create Status")
    assert "fighters" in answers(piped(gm, "status", "--json"))[0]["data"]


@pytest.mark.parametrize(
    ("line", "nearest"),
    [("atack shade baron", "attack"), ("stat", "status"), ("shde aim", "The Shade")],
)
def test_a_slip_gets_the_nearest_word(gm, piped, line, nearest):
    assert f"Did you mean {nearest}" in piped(gm, line).err


def test_init_moves_to_the_new_campaign(gm, piped):
    ran = piped(gm, "init tuesdays\ncreate O'Brien\n")
    assert ran.code == 0
    assert [one["name"] for one in Gm(Path("tuesdays"))("list")["characters"]] == ["O'Brien"]
    assert not gm.sheet("obrien").exists()


@pytest.mark.parametrize("line", ["help", "?", "help attack", "help round", "help roll"])
def test_help_fits_the_screen(gm, piped, line):
    ran = piped(gm, line)
    assert ran.code == 0 and line.split()[-1].replace("?", "Tab") in ran.out
    assert len(ran.out.splitlines()) <= 22


def test_import_takes_the_rest_of_the_script(gm, piped):
    assert piped(gm, "import -\nName: Owl\nAim: Great\n").code == 0
    assert gm("show owl")["attributes"]["aim"] == 2
