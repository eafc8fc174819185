"""Every line of a round can be read to the table as it stands."""

import pytest


def said(gm, line):
    return " ".join(gm.text(line).split())


def by(margin):
    return f"--dice total:{margin} --defense-dice total:0"


def test_carried_speed_has_a_column_of_its_own(fight):
    lines = fight.text("round t1=zip --speed zip=1").splitlines()
    header = next(line for line in lines if "Wounds" in line)
    assert header.split()[-3:] == ["Speed", "Carried", "Turn"]
    zip_ = next(line for line in lines if line.startswith("Zip"))
    assert zip_.split()[-4:] == ["+3", "+2", "to", "act"]


def test_a_portion_of_speed_says_what_it_is(gm):
    gm("power zip Boots --bonus speed=1")
    assert "Speed on this blow (counting Boots) +1" in said(gm, "attack baron zip --speed 1")


@pytest.mark.parametrize(
    ("margins", "words"),
    [
        ([1], "Scratch, but the next box is Hurt"),
        ([1, 1], "Scratch, but the next box is Incapacitated"),
        ([9], "Near Death, capped at Incapacitated"),
    ],
)
def test_a_wound_that_takes_another_box_says_which_way_it_went(gm, margins, words):
    assert words in [said(gm, f"attack zip thug {by(margin)}") for margin in margins][-1]


def test_a_blow_that_is_not_made_names_who_is_down(fight):
    dice = "--dice zip=total:9 --dice t1=total:1 --dice brick=total:2 --defense-dice t1=total:0"
    shown = said(fight, f"round zip,brick=t1 t1=zip {dice}")
    assert "skipped: Thug 1 is down" in shown and "lost: Thug 1 is down" in shown


def test_mending_says_what_is_left(gm):
    gm("power zip Knit --heals 1")
    gm("wound zip very-hurt")
    assert "Zip mends from Very Hurt to Hurt" in said(gm, "use zip knit")
    gm("wound zip hurt")
    assert "Zip mends, and is down to 1 Hurt mark" in said(gm, "use zip knit")
    assert "Zip mends fully" in said(gm, "use zip knit")


def test_a_trigger_that_mends_says_what_improved(gm):
    gm(["power", "zip", "Knit", "--when", "used: mend"])
    gm("wound zip very-hurt")
    assert "Zip mends from Very Hurt to Hurt" in said(gm, "use zip knit")


@pytest.mark.parametrize(
    ("number", "why"),
    [(1, "no PC rolled in it"), (3, "Zip's attack failed already"), (5, "the last is blow 3")],
)
def test_karma_says_why_it_cannot_change_a_blow(fight, number, why):
    fight("karma set 0 2")
    attacks = "--dice baron=total:9 --dice brick=total:8 --dice zip=total:1"
    fight(f"round baron=t1 brick=t2 zip=t3 {attacks} --defense-dice thug=total:3")
    refusal = fight.refused(f"karma fail --blow {number}")["message"]
    assert refusal == f"A black die can't change blow {number}: {why} (R20)."


def test_effects_that_stack_are_counted(fight):
    fight('power zip Loan --stacks --when "used: Debt"')
    fight('power zip Strain --stacks --when "used: Sore=-1 for 2"')
    for line in ("use zip loan",) * 3 + ("use zip strain", "round t1=t2", "use zip strain"):
        fight(line)
    assert "Zip: Debt x3, Sore x2 (-2 in all, 1 to 2 rounds)" in said(fight, "status")
    assert "Debt x3" in said(fight, "show zip")
    assert "Sore x2 -2" in said(fight, "roll zip aim")


def test_one_effect_from_two_sources_is_said_once(fight):
    for name in ("t1", "t2"):
        fight(f"attack {name} zip --inflicts Held=out {by(3)}")
    assert said(fight, "status").count("Held") == 1


def test_a_fudge_blow_has_one_aside(empty):
    for line in ("create Ann --game fudge", "create Bea --game fudge", "power bea Ward --soak 1"):
        empty(line)
    empty("use bea ward")
    shown = said(empty, f"attack ann bea --odf 3 {by(3)}")
    assert "; Ward soaks 1, with none left)" in shown


def test_a_hold_names_its_power(fight):
    fight('power baron Strings --when "each round: target Scratch"')
    fight("use baron strings zip")
    assert "Zip: under Strings" in said(fight, "status")
