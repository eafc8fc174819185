"""Where a line does something other than it seems to, the reply says so."""

import pytest


def said(gm, line):
    return " ".join(gm.text(line).split())


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("attack zip baron --dice +1 -1", "--defense-dice -1"),
        ("roll zip aim vs baron aim --dice +1 -1", "--vs-dice -1"),
        ("roll 4dF vs 4dF --dice +1 -1", "--vs-dice -1"),
    ],
)
def test_a_number_after_dice_stays_a_modifier_with_a_note(gm, line, flag):
    ran = gm.run(line)
    shown = " ".join((ran.out + ran.err).split())
    assert "modifier -1" in shown and f"undo, and write {flag}." in shown


@pytest.mark.parametrize(
    "line",
    [
        "attack zip baron -1 --dice +1",
        "attack zip baron --dice +1 --mod -1",
        "attack zip baron --dice +1 -1 --defense-dice 0",
        "attack zip baron --dice +1 +6",
        "roll zip aim --dice +1 -1",
    ],
)
def test_a_modifier_that_cannot_be_dice_gets_no_note(gm, line):
    ran = gm.run(line)
    assert ran.code == 0 and "was taken as" not in ran.out + ran.err


@pytest.mark.parametrize("second", ["0/1", "2"])
def test_a_second_throw_is_not_given_to_the_attacker(gm, second):
    hint = gm.refused(f"attack zip baron --dice 1/1 {second}")["hint"]
    assert hint.endswith(f"--defense-dice {second}")


@pytest.mark.parametrize(
    ("parts", "rest", "why"),
    [
        ("--text Guards", "shade", "it has no rules, so what it does is your call"),
        ("--uses 3", "", "it has no rules, so what it does is your call"),
        ("--heals 1", "shade", "there is no wound to mend"),
        ("--bonus aim=1", "", "it was on already"),
        ("--form --bonus aim=1 --on", "", "is in that form already"),
        ("--when 'used: clear Wet'", "", "its triggers find nothing to do"),
    ],
)
def test_a_use_that_does_nothing_says_why(gm, parts, rest, why):
    gm(f"power zip Knack {parts}")
    assert f", but {why}" in said(gm, f"use zip knack {rest}")
    assert gm(f"use zip knack {rest}")["news"][0]["idle"] == why


@pytest.mark.parametrize(
    ("parts", "rest"),
    [
        ("--heals 1", "brick"),
        ("--gives aim=1", "shade"),
        ("--form --bonus aim=1", ""),
        ("--bonus aim=1 --rounds 2", ""),
        ("--soak 3", ""),
        ("--when 'used: say Boo'", ""),
    ],
)
def test_a_use_that_works_has_no_but(gm, parts, rest):
    gm("wound brick hurt")
    gm(f"power zip Knack {parts}")
    assert ", but " not in said(gm, f"use zip knack {rest}")


@pytest.mark.parametrize(
    ("parts", "setup", "first"),
    [
        ("--uses 1", "status", "ember:blast=t1"),
        ("--uses 1", "edit ember --usual blast", "ember=t1"),
        ("--form --rounds 1", "use ember blast", "ember=t1"),
        ("--uses 1 --area", "status", "ember:blast=thug"),
    ],
)
def test_again_warns_when_an_attack_falls_back(fight, parts, setup, first):
    for line in ("create Ember", f"power ember Blast --attack aim {parts}", "fight add ember"):
        fight(line)
    fight(setup)
    fight(f"round {first} --mod ember=-30")
    again = fight("round --again")
    assert again["notes"] == ["Ember can't repeat Blast, and falls back on brawn."]
    assert [blow["defender"] for blow in again["blows"]] == ["Thug 1"]


def test_a_wound_by_hand_names_the_box_that_it_fills(gm):
    assert "Thug takes Scratch, filling the Hurt box" in said(gm, "wound thug scratch")


def test_hit_points_alone_make_an_adventurer(gm):
    assert "hp 8/8" in gm.text("create Tam hp=8")
    assert gm("show tam")["game"] == "ll"
    assert "isn't an attribute" in gm.refused("create Owl aim=great hp=8")["message"]
    gm("config game fudge")
    assert gm("create Ann hp=3")["game"] == "fudge"


@pytest.mark.parametrize(
    ("notation", "die", "outcome"),
    [("2in6", 4, "fails"), ("2 in 6", 1, "success"), ("d6 under 2", 4, "fails by 2")],
)
def test_a_chance_comes_up_or_does_not(gm, notation, die, outcome):
    assert said(gm, f"roll {notation} --dice {die}").endswith(f"= {die}, {outcome}")
