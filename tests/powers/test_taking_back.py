"""Karma, amendments and undo take back all that an exchange did, to anyone."""

import pytest

from tests.powers.looking import effects, power


@pytest.fixture
def four(empty):
    for line in ("create Zip", "create Brick", "create Baron --npc", "create Volt --npc"):
        empty(line)
    empty("karma set 2 2")
    return empty


@pytest.mark.parametrize("fight", ["", "zip brick baron", "zip baron"])
def test_an_amendment_gives_a_third_party_her_gift_back(four, fight):
    four("power zip Dove --form --gives all=+1")
    four("power zip Wolf --form --attack brawn")
    four("use zip dove brick")
    if fight:
        four(f"fight start {fight}")
    four("attack zip:wolf baron")
    assert not effects(four, "brick")
    four("attack zip baron --amend")
    assert power(four, "zip", "Dove")["on"] and effects(four, "brick") == ["Dove"]


@pytest.mark.parametrize("verb", ["attack", "round"])
def test_karma_takes_back_what_a_pool_and_its_triggers_did(four, verb):
    four('power brick Bubble --soak 2 --when "ends: hurt, target Exposed=-1"')
    four("fight start zip brick baron")
    four("use brick bubble zip")
    before = four.files()
    four(f"{verb} baron=zip --dice baron=total:3 --defense-dice zip=total:0")
    assert four.boxes("brick") == "0/1/0/0/0" and effects(four, "zip") == ["Exposed"]
    four("karma succeed zip")
    for key in ("zip", "brick"):
        assert four.sheet(key).read_bytes() == before[f"characters/{key}.json"]
    four("undo 2")
    assert four.files() == before


def test_it_is_too_late_once_a_third_party_whom_it_touched_has_changed(four):
    four("power brick Bubble --soak 5")
    four("fight start zip brick baron")
    four("use brick bubble zip")
    four("round baron=zip --dice baron=total:3 --defense-dice zip=total:0")
    four("wound brick scratch")
    assert "Brick changed" in four.refused("round --amend")["message"]


def test_a_third_party_whom_it_did_not_touch_keeps_her_later_changes(four):
    four("power zip Cheer --gives all=+1")
    four("use zip cheer brick")
    four("attack zip baron")
    four("wound brick hurt")
    four("attack --amend --mod +1")
    assert four.boxes("brick") == "0/1/0/0/0"


def test_no_round_passes_for_someone_outside_the_fight(four):
    four("power zip Cheer --gives all=+1")
    four("use zip cheer brick")
    four("effect brick Ill=scratch")
    four("fight start zip baron")
    four("round zip=baron")
    four("fight next")
    assert four.boxes("brick") == "0/0/0/0/0"


def defenses(result):
    return {made["attacker"]: made["defense"]["total"] for made in result["blows"]}


def test_typed_defense_dice_stay_with_their_blow(four):
    four("fight start zip baron volt")
    dice = "--defense-dice zip=total:8 --defense-dice zip=total:9"
    first = four(f"round baron=zip volt=zip --dice baron=2 --dice volt=1 {dice}")
    amended = four("round --amend --dice volt=3")
    assert list(defenses(amended)) == ["Volt", "Baron"]
    assert defenses(amended) == defenses(first) == {"Baron": 8, "Volt": 9}
    assert defenses(four("round --amend volt=zip")) == {"Volt": 9}


def test_typed_defense_dice_meet_the_attacker_who_takes_anothers_place(four):
    four("fight start zip baron volt")
    four("round baron=zip --defense-dice zip=total:8")
    assert defenses(four("round --amend volt=zip")) == {"Volt": 8}


def test_taking_the_form_that_she_is_in_spends_nothing(four):
    four('power zip Wolf --form --uses 2/session --when "used: scratch"')
    four("fight start zip baron")
    four("use zip wolf")
    after = four.sheet("zip").read_bytes()
    assert "no use is spent" in four.text("use zip wolf")
    four("round zip:wolf")
    assert four.sheet("zip").read_bytes() == after
