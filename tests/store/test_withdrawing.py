"""`undo --roll` takes a check out of the players' views, and `redo --roll` puts it back."""

import pytest


def public(gm):
    return gm.text("status --players") + gm.text("log --markdown")


def undone(gm):
    return [entry["undone"] for entry in gm("log")["entries"] if entry["rolls"]]


def test_a_mistaken_roll_is_withdrawn_and_the_round_before_it_stands(fight):
    fight("round shade=baron")
    before, seen = fight.files(), public(fight)
    fight("roll zip brains vs good")
    assert "Brains" in public(fight)
    assert "Zip rolls Brains" in fight("undo --roll")["undone"][0]
    assert (public(fight), fight.files(), undone(fight)) == (seen, before, [True])
    assert not fight("undo")["notes"] and undone(fight) == [True]


def test_redo_after_a_wrong_undo_brings_back_the_change_and_not_the_roll(gm):
    for line in ("wound zip hurt", "roll zip brains", "undo", "undo --roll"):
        gm(line)
    assert gm("redo")["redone"] == ["Zip takes Hurt"]
    assert gm.refused("redo")["code"] == "nothing_to_do" and undone(gm) == [True]


def test_redo_straight_after_a_withdrawal_puts_the_roll_back(gm):
    for line in ("roll zip brains", "undo --roll", "redo"):
        gm(line)
    assert undone(gm) == [False] and "Brains" in public(gm)


def test_rolls_go_and_come_back_one_by_one(gm):
    for line in ("karma white", "roll zip brains", "roll brick aim"):
        gm(line)
    assert "2 rolls" in gm("undo")["notes"][0]
    for line, marks in (
        ("undo --roll", [False, True]),
        ("undo --roll", [True, True]),
        ("redo --roll", [False, True]),
        ("undo --roll", [True, True]),
        ("redo --roll", [False, True]),
        ("redo --roll", [False, False]),
    ):
        gm(line)
        assert undone(gm) == marks
    assert gm.refused("redo --roll")["code"] == "nothing_to_do"


@pytest.mark.parametrize("rewrite", ["roll zip brains +1 vs good --amend", "karma succeed"])
def test_no_version_of_a_rewritten_roll_comes_back(gm, rewrite):
    for line in ("karma white", "roll zip brains vs good --dice total:-4", rewrite):
        gm(line)
    assert bool(gm("undo --roll")["notes"]) == rewrite.startswith("karma")
    for line in ("log", "undo", "redo"):
        gm(line)
        assert undone(gm) == [True, True] and "Brains" not in public(gm)
    gm("redo --roll")
    assert public(gm).count("Brains") == 2


def test_a_withdrawn_roll_is_out_of_reach(gm):
    assert gm.refused("undo --roll")["code"] == "nothing_to_do"
    for line in ("roll zip brains", "undo --roll"):
        gm(line)
    assert gm.refused("roll zip brains +1 --amend")["code"] == "nothing_to_do"
    assert gm.refused("undo 2 --roll")["code"] == "usage"
