"""Dice as old-school GMs say them: rolled, typed, counted, and through the Python API."""

from fractions import Fraction

import pytest

from gmtool import core
from gmtool.cli.table_prompt.meaning import as_command
from gmtool.core.dice.one_off import roll_amount


def one(gm, line):
    (roll,) = gm(f"roll {line}")["rolls"]
    return roll


@pytest.mark.parametrize(
    ("text", "typed", "total"),
    [
        ("(1d6+1)x10", "4", 50),
        ("( 1d6 + 1 ) × 10", "4", 50),
        ("100*2d4", "5", 500),
        ("10×1d6", "5", 50),
        ("1d6x1,000", "3", 3000),
        ("1d6/2", "5", 2),
        ("1d6/2", "1", 0),
        ("(1d6-4)/2", "1", -2),
        ("10-1d6/2", "5", 8),
        ("10-(1d6+1)", "5", 4),
        ("(10-1d6)x2", "3", 14),
        ("(2d6+d4-1)x10", "9", 80),
        ("(d6+d6-1)x10", "2,5", 60),
        ("1d20+-1", "12", 11),
        ("1d20--1", "12", 13),
        ("d4xd6", "3,5", 15),
        ("d6x10+d6", "3,4", 34),
        ("4d6d1", "3,5,1,6", 14),
        ("4d6dl", "3,5,1,6", 14),
        ("4d6-L", "3,5,1,6", 14),
        ("4d6-L+1", "14", 15),
        ("4d6dh", "3,5,1,6", 9),
        ("4d6-H", "3,5,1,6", 9),
        ("4d6dl2", "3,5,1,6", 11),
        ("2d20kh", "7,15", 15),
        ("2d20kl", "7,15", 7),
        ("4dFate+1", "++0-", 2),
        ("(4dF+1)x2", "++0-", 4),
        ("d00", "42", 42),
        ("d00", "00", 100),
        ("d%", "00", 100),
        ("d100+5", "00", 105),
        ("d%", "07", 7),
        ("2d%", "00,01", 101),
        ("4dF", "00", 0),
    ],
)
def test_real_dice_come_to_the_same_everywhere(gm, text, typed, total):
    roll = one(gm, f"'{text}' --dice {typed}")
    assert roll["total"] == sum(term["value"] for term in roll["terms"]) == total
    assert core.roll(text, core.Dice(1), typed=typed).total == total
    assert gm(f"odds '{text}' --dice {typed}")["mean"] == total
    assert as_command(text.split(), str(gm.root))[0] == "roll"


def test_the_arithmetic_is_shown(gm):
    assert "(1d6+1)x10 (4+1)x10 = +50" in gm.text("roll (1d6+1)x10 --dice 4")
    for roll in gm("roll 1+(1d6+1)x10 --times 20")["rolls"]:
        term = roll["terms"][0]
        assert term["working"] == f"({term['faces']}+1)x10"
        assert roll["total"] == 1 + (int(term["faces"]) + 1) * 10


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("4d6d1", "4d6kh3"),
        ("4dFate", "4dF"),
        ("100*2d4", "2d4x100"),
        ("d00", "d%"),
        ("6x3d6+1", "3d6+1 --times 6"),
        ("2 x (d6+1)x10 --times 2", "d6x10+10 --times 4"),
    ],
)
def test_another_spelling_rolls_the_same(gm, new, old):
    def results(line):
        return [(roll["total"], roll["rung"]) for roll in gm(f"roll {line} --seed 4")["rolls"]]

    assert results(new) == results(old)


@pytest.mark.parametrize(
    ("text", "succeeds", "sides"),
    [
        ("2in6", {1, 2}, 6),
        ("2-in-6", {1, 2}, 6),
        ("1 in 6", {1}, 6),
        ("d8 under 3", {1, 2, 3}, 8),
        ("d6<=2", {1, 2}, 6),
        ("d6 < 2", {1}, 6),
        ("d6>4", {5, 6}, 6),
        ("d6>=4", {4, 5, 6}, 6),
        ("d6-4<=-2", {1, 2}, 6),
    ],
)
def test_a_comparison_decides_success(gm, text, succeeds, sides):
    for face in range(1, sides + 1):
        assert one(gm, f"'{text}' --dice {face}")["success"] is (face in succeeds)
        assert core.roll(text, core.Dice(1), typed=str(face)).success is (face in succeeds)
    assert Fraction(gm(f"odds '{text}'")["chance"]) == Fraction(len(succeeds), sides)


def test_rolling_under_says_so(gm):
    shown = gm.text("roll d20 under 13 --dice 9")
    assert "d20 vs 13 or less" in shown and "success by 4" in shown
    chart = gm.text("odds d20 under 13").splitlines()
    (needed,) = [line for line in chart if "needs" in line]
    assert "At most" in chart[1] and "13 " in needed and "65.00%" in needed
    assert gm("odds 3x1in6")["all"] == pytest.approx(1 / 216)


def test_repeats_take_a_list_of_real_dice(gm):
    assert [roll["total"] for roll in gm("roll 3x2d6+1 --dice 7,2,12")["rolls"]] == [8, 3, 13]
    rolled = core.roll("3x2d6+1", core.Dice(1), typed="7,2,12")
    assert [term.value for term in rolled.terms] == [8, 3, 13]
    with pytest.raises(core.GmError, match="one verdict"):
        core.roll("3x2in6", core.Dice(1))


@pytest.mark.parametrize(
    ("text", "meant"),
    [("2-8", "2d4"), ("3-18", "3d6"), ("2-7", "1d6+1"), ("1-6", "1d6"), ("d66", "d6x10+d6")],
)
def test_an_old_books_notation_gets_a_note(gm, text, meant):
    for command in ("roll", "odds", "roll shade aim vs"):
        assert any(note.endswith(f"roll {meant}.") for note in gm(f"{command} {text}")["notes"])


def test_those_keep_their_meanings_and_plain_sums_get_no_note(gm):
    assert (one(gm, "2-8 --dice 0")["total"], one(gm, "d66 --dice 9")["total"]) == (-6, 9)
    for line in ("+2-8", "8-2", "good +2-8", "d6+2-8", "shade aim 2 -8"):
        assert gm(f"roll {line}")["notes"] == []


@pytest.mark.parametrize(
    "line",
    [
        *("3d6!", "3d6e", "(1d6", "(1d6+1)x", "()", "d6)", "6x", "3d", "2in", "x3d6", "4dFatex"),
        *("d6/0", "d6/d4", "2x10", "d4+6x3d6", "d6d1", "4d6d", "1d6x1,00", "d20 under", "d6=2"),
        *("d6<2<3", "2in6+1", "2in6 vs 3", "d6 vs 2in6", "d6 vs 2x3d6"),
        *("shade aim 2in6", "shade aim 4dFate", "shade aim +1<3", "4dFate climb", "0x3d6"),
    ],
)
def test_what_looks_like_notation_gets_a_notation_error(gm, line):
    assert gm.refused(["roll", *line.split()])["code"] == "bad_notation"


@pytest.mark.parametrize(
    "line",
    [
        *("d6x10+d6 --dice 34", "4d6d1 --dice 3,5,1", "4d6d1 --dice 3,5,1,7", "2d6 --dice 3,x"),
        *("1d6/2 --dice 7", "2d% --dice 00", "d20 --dice 00", "200x3d6 --times 51"),
        "d6x1,000,000x1,000,000x1,000,000",
    ],
)
def test_impossible_dice_and_sizes_are_refused(gm, line):
    assert gm.refused(f"roll {line}")["hint"]


def test_a_difficulty_may_have_commas(gm):
    assert one(gm, "d6x1,000 vs 3,000 --dice 3")["margin"] == 0


@pytest.mark.parametrize("name", ["2in6", "4dFate", "6x3d6", "2x4", "(Rex)"])
def test_a_name_like_notation_is_reached_with_a_trait(gm, name):
    gm(["create", name, "aim=great"])
    assert one(gm, f"'{name}' +1 aim --dice 0")["total"] == 3
    assert gm(["roll", "good", "vs", name, "aim"])["rolls"][1]["name"] == name


def test_a_line_that_fits_both_goes_to_the_name_if_she_has_the_trait(gm):
    gm("create 4dFate --discipline Underworld=hobbyist")
    assert one(gm, "4dFate x 2")["name"] is None
    assert one(gm, "4dFate aim under 2")["name"] == "4dFate"


def test_an_amount_rolls_only_the_dice_named():
    dice = core.Dice(1)
    assert {roll_amount("-1d6", dice).total for _ in range(99)} == set(range(-6, 0))
    assert [(term.label, term.value) for term in roll_amount("-3", dice).terms] == [
        ("modifier", -3)
    ]
    assert roll_amount("-1d6/2", dice, "5").total == -2
    for text in ("", "good", "2in6"):
        with pytest.raises(core.GmError):
            roll_amount(text, dice)
