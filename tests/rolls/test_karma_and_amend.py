"""Karma and --amend on checks and single blows."""

import pytest


def test_karma_reaches_the_named_pcs_last_roll(gm):
    gm("karma set 2 0")
    gm("roll shade aim vs superb --dice 0")
    gm("roll zip aim vs superb --dice 0")
    gm("roll baron aim vs superb --dice 0")
    assert gm("karma succeed")["rolls"][0]["name"] == "Zip"
    spent = gm("karma succeed shade")
    assert (spent["rolls"][0]["name"], spent["rolls"][0]["success"], spent["white"]) == (
        "The Shade",
        True,
        0,
    )


def test_karma_turns_both_sides_of_an_opposed_check(gm):
    gm("karma white")
    gm("roll baron speed vs shade speed --dice 4 --vs-dice 0")
    assert [roll["success"] for roll in gm("karma succeed")["rolls"]] == [False, True]


def test_only_another_player_spends_a_white_die(gm):
    gm("karma white")
    gm("edit shade --player North")
    gm("edit zip --player north")
    gm("edit brick --player South")
    gm("roll shade aim vs superb --dice 0")
    for by in ("shade", "zip", "north", "baron"):
        assert gm.refused(f"karma succeed shade --by {by}")["code"] == "against_rules"
    assert gm("karma succeed shade --by south")["white"] == 0


def test_undoing_karma_returns_the_die_and_reopens_the_roll(gm):
    gm("karma white")
    gm("attack baron zip --dice total:9 --defense-dice total:5")
    gm("karma succeed")
    gm("undo")
    assert (gm.boxes("zip"), gm("karma")["white"]) == ("0/1/0/0/0", 1)
    assert gm("karma succeed")["blows"][0]["wound"] is None


@pytest.mark.parametrize(
    "later", ["wound baron scratch", "edit shade aim=poor", "fight start zip", "session end"]
)
def test_it_is_too_late_once_play_has_built_on_it(gm, later):
    gm("karma set 1 1")
    gm("attack shade baron --dice total:0 --defense-dice 0")
    gm(later)
    gm("karma set 1 1")
    assert gm.refused("karma succeed shade")["code"] == "too_late"
    assert gm.refused("attack shade baron --amend")["code"] == "too_late"
    gm("undo 2")
    assert gm("karma succeed shade")["blows"][0]["wound"] == "hurt"


def test_changes_to_others_do_not_make_it_late(gm):
    gm("attack shade baron --dice total:0 --defense-dice 0")
    for line in ("wound zip hurt", "karma white", "roll baron aim", "create Al"):
        gm(line)
    assert gm("karma succeed shade")["blows"][0]["wound"] == "hurt"


def test_an_amended_roll_keeps_its_dice_and_coins(gm):
    first = gm("roll shade aim policeman vs good")["rolls"][0]
    second = gm("roll shade brains policeman -2 vs fair --amend")["rolls"][0]
    assert second["terms"][:2] == first["terms"][:2] and second["total"] == first["total"] - 3
    third = gm("roll shade aim policeman --dice 4 --amend")["rolls"][0]
    assert third["terms"][0]["value"] == 4 and third["terms"][1] == first["terms"][1]
    more = gm("roll shade aim --coins 5 --amend")["rolls"][0]["terms"][1]["faces"]
    assert more.startswith(first["terms"][1]["faces"]) and len(more.split()) == 5


def test_an_amended_roll_may_lose_coins(gm):
    gm("roll shade aim policeman --dice 1/2")
    assert gm("roll shade aim boxer --amend")["rolls"][0]["total"] == 4
    assert gm("roll shade aim --amend")["rolls"][0]["total"] == 3


def test_amending_keeps_karma_and_secrecy(gm):
    gm("karma white")
    gm("roll shade aim vs superb --dice 0 --secret")
    gm("karma succeed")
    amended = gm("roll shade craft vs superb --amend")
    assert amended["rolls"][0]["success"] and amended["secret"] and gm("karma")["white"] == 0


def test_an_amended_attack_is_one_undo_step(gm):
    first = gm("attack shade baron --dice 4/2 --defense-dice -1/2")["blows"][0]
    after_first = gm.files()
    second = gm("attack shade baron --mod +2 --amend")["blows"][0]
    assert second["margin"] == first["margin"] + 2 and gm.boxes("baron") == "0/0/1/0/0"
    gm("undo")
    assert gm.files() == after_first


def test_an_attack_can_be_amended_to_another_target(gm):
    gm("attack shade baron --dice 4/2 --defense-dice -1/2")
    assert gm("attack shade thug --amend")["blows"][0]["offense"]["total"] == 9
    assert gm.boxes("baron") == "0/0/0/0/0" != gm.boxes("thug")


def test_amending_needs_the_same_kind_and_character(gm):
    gm("attack shade baron")
    for line in ("roll shade aim --amend", "attack zip baron --amend", "attack baron zip --amend"):
        assert gm.refused(line)["code"] == "nothing_to_do"
    gm("undo")
    assert gm.refused("attack shade baron --amend")["code"] == "nothing_to_do"


@pytest.mark.parametrize(
    ("options", "offense", "defense"),
    [
        ("", 3, 4),
        ("--tactics +2 --target-tactics -1", 5, 5),
        ("--surprise", 2, 4),
        ("--attribute craft --weapon 3 --mod -4", -2, 4),
        ("--defense-mod +2 --speed 1", 3, 5),
    ],
)
def test_attack_options(gm, options, offense, defense):
    before = gm.files()
    blow = gm(f"attack shade baron --dice 0/0 --defense-dice 0/0 --dry-run {options}")["blows"][0]
    assert (blow["offense"]["total"], blow["defense"]["total"]) == (offense, defense)
    assert gm.files() == before and not gm("log shade")["entries"]


def logged_rolls(gm):
    return gm("log")["entries"][-1]["rolls"]


def test_amending_one_of_a_group_leaves_the_others_for_karma(gm):
    gm("karma white")
    gm("attack baron brick --dice total:2 --defense-dice total:0")
    wounds = gm.boxes("brick")
    brick, shade, zip_ = gm("roll party brains vs fair --dice brick=-4,shade=0")["rolls"]
    (again,) = gm("roll shade brains +1 vs good --amend")["rolls"]
    assert again["total"] == shade["total"] + 1 and logged_rolls(gm) == [brick, again, zip_]
    shown = gm.text("karma succeed brick")
    assert [roll["karma"] for roll in logged_rolls(gm)] == ["white", None, None]
    assert gm.boxes("brick") == wounds and (shown.count("vs Fair"), shown.count("vs Good")) == (
        2,
        1,
    )
    assert gm("roll zip brains vs fair --amend")["rolls"] == [zip_]
    assert logged_rolls(gm)[0]["karma"] == "white"


def test_amending_one_of_an_opposed_group_keeps_the_opposing_roll(gm):
    before = gm("roll party speed vs baron speed")["rolls"]
    own, other = gm("roll shade speed +2 vs baron speed --amend")["rolls"]
    assert (own["total"], other["terms"]) == (before[2]["total"] + 2, before[1]["terms"])
    assert logged_rolls(gm) == [*before[:2], own, other, *before[4:]]
    assert "whole group" in gm("roll zip speed vs baron speed +1 --amend")["notes"][1]
    assert logged_rolls(gm)[:2] == before[:2]
    assert "--dice" in gm.refused("roll shade speed vs good --amend")["hint"]


def test_a_roll_amended_into_a_groups_still_faces_one_roll(gm):
    faced = gm("roll shade speed vs baron speed --vs-dice 4")["rolls"][1]["terms"]
    rolls = gm("roll party speed vs baron speed --amend")["rolls"]
    assert [roll["terms"] for roll in rolls[1::2]] == [faced] * 3


def test_a_change_to_one_of_a_group_makes_it_late_only_for_her(gm):
    gm("karma set 2 0")
    gm("roll party brains vs legendary --dice brick=0,shade=0,zip=0")
    gm("wound zip hurt")
    gm("roll shade brains +1 vs legendary --amend")
    assert gm("karma succeed brick")["rolls"][0]["success"]
    for line in ("karma succeed zip", "roll zip brains --amend", "roll party brains --amend"):
        assert gm.refused(line)["code"] == "too_late"
