"""The roll line: notation, words, real dice, groups, and the quick path."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stdout

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool import core
from gmtool.cli.quick_roll import quick_roll
from tests.gm import Gm


@pytest.mark.parametrize(
    ("line", "total", "rung"),
    [
        ("--dice ++0-", 1, "Good"),
        ("4dF+2 --dice 0000", 2, "Great"),
        ("4df + 2 --dice -1", 1, "Good"),
        ("'4df + 2' --dice −1", 1, "Good"),
        ("4DF−1 --dice 0", -1, "Mediocre"),
        ("4dF+2c --dice 1/2", 3, "Superb"),
        ("good -2 --dice 0", -1, "Mediocre"),
        ("good –2 +1 --dice 0", 0, "Fair"),
        ("gre --dice 0", 2, "Great"),
        ("-2 --dice 1", -1, "Mediocre"),
        ("dF --dice 1", 1, "Good"),
        ("6dFkl4 --dice -4", -4, "Abysmal"),
        ("d20 --dice 15", 15, None),
        ("d% --dice 100", 100, None),
        ("3d6 --dice 14", 14, None),
        ("3d8x10 --dice 12", 120, None),
        ("4d6kh3+1 --dice 18", 19, None),
        ("d6-d6 --dice d6-d6:5-2", 3, None),
        ("d20 -1d6 --dice -5", -5, None),
        ("--method 3d6 --dice 14", 2, "Great"),
        ("--method 3d6 --dice +3", 3, "Superb"),
        ("--method 3d6 --dice 3", -4, "Abysmal"),
        ("good --dice total:7", 7, "Legendary+3"),
        ("shade aim policeman -1 --dice 0/1", 2, "Great"),
        ("the shade AIM pol + 2 --dice 0/0", 4, "Legendary"),
        ("shade policeman aim --dice 0/2", 4, "Legendary"),
        ("shade boxer --dice 0/1", 1, "Good"),
        ("mira charisma magic user --dice 0", 5, "Legendary+1"),
    ],
)
def test_totals(gm, line, total, rung):
    (roll,) = gm(f"roll {line}")["rolls"]
    assert (roll["total"], roll["rung"]) == (total, rung)
    assert sum(term["value"] for term in roll["terms"]) == total


@pytest.mark.parametrize(
    "line",
    [
        "3d6!",
        "4dF+2 climb",
        "4dF 2",
        "4dF+",
        "d0",
        "0d6",
        "4d6kh5",
        "(d6+1x2",
        "d6+2x10",
        "1001d6",
        "600d6+600d6",
        "d99999999",
        "good d20",
        "good great",
        "d20 vs good",
        "good vs",
        "good vs fair vs poor",
        "--dice +++",
        "--dice 000",
        "--dice 5",
        "--dice 3d6:19",
        "--dice d4-d4:5-1",
        "--dice 1/1",
        "--dice total:7/1",
        "--dice 1 --dice 2",
        "d20 --dice 21",
        "d20 --dice ++0-",
        "--times 0",
        "1000d6 --times 9999",
        "--vs-dice 1",
        "--method d20",
        "--dise 2",
        "good --amend",
        "shade",
        "shade brwan",
        "shade aim vs baron",
        "shade aim +1d6",
        "shade aim --scale 1",
        "shade aim --auto --dice 1",
        "party aim --dice 1",
        "borin class",
    ],
)
def test_a_line_is_understood_whole_or_refused(gm, line):
    assert gm.refused(f"roll {line}")["hint"]


def test_keeping_dice(gm):
    for notation, keep in (("4d6kh3", slice(1, 4)), ("4d6kl1", slice(0, 1))):
        for roll in gm(f"roll {notation} --times 30")["rolls"]:
            faces = sorted(map(int, roll["terms"][0]["faces"].split()))
            assert roll["total"] == sum(faces[keep])


def test_a_note_never_changes_the_total(gm):
    assert gm("roll 4dF --dice 0 --note '+5 d20 vs good'")["rolls"][0]["total"] == 0
    assert "[red]up[/] :skull:" in gm.text("roll --note '[red]up[/] :skull:'")


def test_flipped_coins_are_shown(gm):
    coins = gm("roll shade aim policeman --dice 2")["rolls"][0]["terms"][1]
    assert len(coins["faces"].split()) == 2 and coins["faces"].count("H") == coins["value"]


def test_the_ladder_marks_the_result_and_the_difficulty(gm):
    *_, ladder, pointer = gm.text("roll good vs superb --dice +000").splitlines()
    assert "[Great]" in ladder and pointer.index("▲") == ladder.index("Superb")


def test_the_party_is_whoever_can(gm):
    gm("wound brick incapacitated")
    data = gm("roll party brains policeman vs fair --dice zip=2")
    assert [(roll["name"], len(roll["terms"])) for roll in data["rolls"]] == [
        ("The Shade", 3),
        ("Zip", 2),
    ]
    assert data["rolls"][1]["total"] == 2
    assert all(name in " ".join(data["notes"]) for name in ("Brick", "Borin", "Mira"))
    gm("edit mira --inactive")
    assert [roll["name"] for roll in gm("roll party wis")["rolls"]] == ["Borin", "Fenn Ashdown"]


def test_a_group_faces_one_opposing_roll(gm):
    rolls = gm("roll party brains vs baron brains")["rolls"]
    assert len(rolls) == 6 and len({str(roll["terms"]) for roll in rolls[1::2]}) == 1


def test_someone_down_needs_force(gm):
    gm("wound zip incapacitated")
    assert "--force" in gm.refused("roll zip spirit")["hint"]
    assert gm("roll zip spirit --force --dice 0")["rolls"][0]["total"] == -2


def test_auto_succeeds_with_no_dice(gm):
    roll = gm("roll shade brains driver vs legendary --auto")["rolls"][0]
    assert roll["success"] and "dice" not in [term["kind"] for term in roll["terms"]]


def test_notation_and_ladder_words_beat_names(gm):
    gm("create D6 aim=great")
    gm("create 'Good Guy' aim=poor")
    assert gm("roll d6")["rolls"][0]["name"] is None
    assert gm("roll good")["rolls"][0]["name"] is None
    assert gm("roll @d6 aim")["rolls"][0]["name"] == "D6"
    assert gm("roll @good aim")["rolls"][0]["name"] == "Good Guy"
    assert gm("roll 'Good Guy' aim")["rolls"][0]["name"] == "Good Guy"


def test_a_roll_with_no_character_writes_nothing(tmp_path):
    assert Gm()("roll good vs fair")["rolls"]
    assert [path.name for path in tmp_path.rglob("*")] == ["here"]


def test_a_seed_fixes_the_roll(gm):
    assert gm("--seed 5 roll 20d20") == gm("roll 20d20 --seed 5") != gm("roll 20d20 --seed 6")


PIECES = [
    *"0123456789dDfFcxkhl+-−%*!() /:",
    "good",
    "vs",
    " vs ",
    "shade ",
    "aim ",
    "4dF",
    "٣",
    *"<>=,L",
    "in",
    "d6",
    " under ",
]
TEXTS = st.one_of(st.text(max_size=20), st.lists(st.sampled_from(PIECES), max_size=9).map("".join))


@settings(max_examples=1500)
@given(TEXTS, st.none() | TEXTS)
@pytest.mark.slow
def test_any_text_gives_a_roll_or_our_error(text, typed):
    try:
        roll = core.roll(text, core.Dice(1), typed=typed)
    except core.GmError as error:
        assert error.message and error.hint
    else:
        assert roll.total == sum(term.value for term in roll.terms)


@settings(max_examples=300)
@given(st.lists(TEXTS, max_size=4))
@pytest.mark.slow
def test_any_words_give_a_roll_or_our_error(gm, words):
    answer = json.loads(gm.run(["--json", "roll", *words]).out)
    assert answer["ok"] or answer["error"]["code"] != "internal"


@pytest.mark.parametrize("rules", ["", "game ll", "ladder very-good", "method d6-d6"])
@pytest.mark.parametrize(
    "line",
    [
        "",
        "4dF+2",
        "great -1 vs superb",
        "3d8x10 --json",
        "fair --dice -4 --note hi",
        "2-8",
        "2x2in6",
    ],
)
def test_the_quick_path_prints_what_the_ordinary_one_does(gm, rules, line):
    gm(f"config {rules}")
    words = ["roll", *line.split(), "--seed", "3"]
    out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with redirect_stdout(out):
        assert quick_roll(["-C", str(gm.root), *words]) == 0
    assert out.buffer.getvalue().decode() == gm.text(words)


@pytest.mark.parametrize(
    "line",
    [
        "roll shade aim",
        "roll 3d6!",
        "roll -h",
        "log roll",
        "roll -C",
        "roll 4dFate x 2",
        "roll good --note --secret",
    ],
)
def test_the_quick_path_leaves_the_rest_alone(line, capsys):
    assert quick_roll(line.split()) is None and capsys.readouterr() == ("", "")


def test_the_quick_path_loads_neither_typer_nor_pydantic():
    command = [sys.executable, "-X", "importtime", "-m", "gmtool", "roll", "4dF+2"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "rich" in loaded and not loaded & {"typer", "pydantic", "filelock", "prompt_toolkit"}
    assert "gmtool.core.dice.formulas" not in loaded


def test_without_a_seed_each_run_rolls_anew():
    command = [sys.executable, "-m", "gmtool", "roll", "20d1000"]
    assert subprocess.check_output(command) != subprocess.check_output(command)


@pytest.mark.parametrize("typed", ["0 2", "0000 2", "0/HH", "+ - 0 0 / 2", "0 0 0 0/2"])
def test_spaces_in_typed_dice(gm, typed):
    terms = gm(["roll", "shade", "aim", "policeman", "--dice", typed])["rolls"][0]["terms"]
    assert [term["value"] for term in terms[:2]] == [0, 2]


@pytest.mark.parametrize(
    "words",
    [
        "shade aim policeman vs good 2/1",
        "shade aim policeman 2/1 vs good",
        "shade aim policeman vs good ++0+ TT",
        "shade aim policeman ++00 H T",
        "shade aim policeman plus 2 and 1 head",
        "shade aim policeman --dice '+2, 1 head'",
        "great ++00 HT",
    ],
)
def test_dice_are_taken_as_they_are_said(gm, words):
    assert gm(f"roll {words}")["rolls"][0]["total"] == 5


def test_said_dice_go_to_the_side_that_they_follow(gm):
    rolls = gm("roll shade speed ++0+ vs baron speed -+-0")["rolls"]
    assert [roll["terms"][0]["value"] for roll in rolls] == [3, -1]
    assert "--vs-dice ++0+" in gm.refused("roll shade speed vs baron speed ++0+")["hint"]
    assert gm("attack shade baron 2/1")["blows"][0]["offense"]["terms"][0]["value"] == 2
