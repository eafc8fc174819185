"""The rulings on powers, R25 to R35."""

import pytest

from gmtool.core.combat.wounds import TRACKS, mend
from tests.powers.looking import HIT, MISS, blow, by, effects, power, terms


@pytest.mark.parametrize(
    ("parts", "on"),
    [
        ("--form", False),
        ("--gives all=1", False),
        ("--rounds 2", False),
        ("--uses 1/fight", False),
        ("--regen 1", True),
        ("--heals 1", True),
        ("--attack aim --uses 1/fight --rounds 2", True),
    ],
)
def test_r25_what_starts_off(supers, parts, on):
    supers(f"power clerk Knack {parts}")
    assert power(supers, "clerk", "Knack")["on"] is on


def test_r25_a_use_starts_the_rounds_afresh_and_the_gift_ends_with_them(brawl):
    brawl("power aegis bubble --rounds 2 --uses 3/fight")
    for _ in range(2):
        brawl("use aegis bubble ursa")
        brawl("fight next")
        assert effects(brawl, "ursa") == ["Bubble"]
    assert terms(blow(brawl, "volt ursa --dry-run")["defense"])["Bubble"] == 2
    assert blow(brawl, "aegis volt --dry-run")["defense"]
    brawl("fight next")
    bubble = power(brawl, "aegis", "Bubble")
    assert (bubble["on"], bubble["left"], effects(brawl, "ursa")) == (False, 1, [])


@pytest.mark.parametrize(
    "ending",
    [
        "use aegis bubble --off",
        "power aegis bubble --off",
        "edit aegis --drop bubble",
        "remove aegis",
        "fight remove aegis",
        "fight end",
    ],
)
def test_r25_what_a_power_gave_ends_with_it(brawl, ending):
    brawl("use aegis bubble ursa,bolt")
    brawl(ending)
    assert effects(brawl, "ursa") == effects(brawl, "bolt") == []


def test_r25_a_gift_follows_its_renamed_giver(supers):
    supers("power aegis Bless --gives all=1 --gives brawn=2")
    supers("use aegis bless bolt")
    supers("edit aegis --rename Egis")
    assert supers("roll bolt brawn --dice 0")["rolls"][0]["total"] == 3
    supers("use egis bless --off")
    assert effects(supers, "bolt") == []


def test_r26_one_form_at_a_time_and_its_attack_is_usual(supers):
    supers("power ursa Rage --bonus brawn=1")
    supers("wound ursa hurt")
    supers("use ursa bear")
    offense = blow(supers, "ursa volt --dice 0 --dry-run")["offense"]
    assert offense["total"] == 3 + 1 + 1 - 1 and terms(offense)["Bear (Superb)"] == 3
    supers("use ursa hawk")
    assert not power(supers, "ursa", "Bear")["on"] and supers.boxes("ursa") == "0/1/0/0/0"
    assert blow(supers, "ursa volt --dice 0 --dry-run")["offense"]["total"] == -2 + 1 - 1
    assert supers("show ursa")["attributes"]["brawn"] == 0


def test_r26_another_powers_attack_is_usual_only_if_named(supers):
    assert "Missiles" not in terms(blow(supers, "ironclad volt --dry-run")["offense"])
    supers("edit ironclad --usual missiles")
    assert terms(blow(supers, "ironclad volt --dry-run")["offense"])["Missiles"] == 3


def test_r26_a_form_is_taken_if_need_be_and_its_uses_count_changes(brawl):
    brawl("power ursa bear --uses 1/session")
    for _ in range(2):
        assert "Bear" in terms(
            brawl(f"round ursa:bear=volt --dice ursa={-4}")["blows"][0]["offense"]
        )
        assert power(brawl, "ursa", "Bear")["left"] == 0


def test_r27_uses_are_spent_forced_and_restored(brawl):
    brawl("power volt arc --uses 1/fight")
    for _ in range(2):
        brawl(f"round ironclad:missiles=mesmer --dice ironclad={MISS}")
    brawl(f"round volt:arc=bolt --dice volt={MISS}")
    assert "--force" in brawl.refused("round ironclad:missiles=mesmer")["hint"]
    brawl(f"round ironclad:missiles=mesmer --force ironclad --dice ironclad={MISS}")
    brawl("fight end")
    assert [power(brawl, *one)["left"] for one in (("volt", "Arc"), ("iron", "Missiles"))] == [1, 0]
    brawl("session end")
    assert power(brawl, "iron", "Missiles")["left"] == 2
    assert power(brawl, "iron", "Suit")["left"] is None


def test_r27_a_power_that_is_off_takes_force(supers):
    supers("use ironclad missiles --off")
    assert "off" in supers.refused("attack ironclad volt --with missiles")["message"]
    assert blow(supers, "ironclad volt --with missiles --force")


def test_r28_each_extra_attack_is_its_own_roll(brawl):
    assert brawl.refused("round bolt=volt bolt=volt bolt=volt")["code"] == "against_rules"
    totals = [blow(brawl, f"bolt mesmer --dice {n}")["offense"]["total"] for n in (-4, -3)]
    assert totals == [-1, 0] and "--extra" in brawl.refused("attack bolt mesmer")["hint"]


@pytest.mark.parametrize(
    ("track", "before", "steps", "after"),
    [
        ("pc", (1, 0, 1, 0, 0), 1, (1, 1, 0, 0, 0)),
        ("pc", (1, 1, 0, 0, 0), 1, (1, 0, 0, 0, 0)),
        ("pc", (1, 1, 0, 0, 0), 3, (0, 0, 0, 0, 0)),
        ("pc", (0, 0, 1, 1, 1), 1, (0, 1, 1, 1, 0)),
        ("pc", (0, 3, 1, 0, 0), 1, (0, 3, 0, 0, 0)),
        ("thug", (0, 0, 0, 1, 0), 1, (0, 1, 0, 0, 0)),
    ],
)
def test_r29_steps_of_mending(track, before, steps, after):
    assert mend(TRACKS[track], before, steps) == after


def test_r29_regeneration_acts_while_down_and_on_its_last_round(brawl):
    brawl("power ursa knit --rounds 1")
    brawl("use ursa knit")
    brawl("wound ursa incapacitated")
    for _ in range(2):
        brawl("fight next")
        assert brawl.boxes("ursa") == "0/0/1/0/0"


def test_r29_healing_others_or_herself_on_a_hit(supers):
    supers("power aegis Mend --heals 2")
    supers("power volt Drain --attack brawn --heals 1")
    for name in ("bolt", "volt"):
        supers(f"wound {name} very hurt")
    supers("use aegis mend bolt")
    assert supers.boxes("bolt") == "0/0/0/0/0"
    for dice, boxes in ((MISS, "0/0/1/0/0"), (HIT, "0/1/0/0/0")):
        supers(f"attack volt:drain bolt --dice {dice} --defense-dice 0")
        assert supers.boxes("volt") == boxes


def test_r30_a_defense_with_an_attribute(brawl):
    brawl("edit ironclad speed=great --discipline Monk=pro --defense Monk,+3")
    for line in ("wound iron hurt", "effect iron Lucky +1", "effect iron Low +5 --on defense"):
        brawl(line)
    line = "mesmer:trance ironclad --target-tactics +2 --dice -4 --defense-dice 4"
    defense = blow(brawl, line)["defense"]
    assert terms(defense) == {"Spirit Mediocre": -1, "tactics": -2, "Hurt": -1, "Lucky": 1}
    assert brawl.fighter("Ironclad")["fresh"] == 2
    named = blow(brawl, "volt ironclad --vs spirit --defense-discipline monk")["defense"]
    assert "Monk 2c" in terms(named)


def test_r31_a_weakness_counts_whatever_the_attack_is_against(supers):
    for more in ("", "--vs spirit"):
        defense = blow(supers, f"bolt ironclad --kind SHOCK --dry-run {more}")["defense"]
        assert terms(defense)["Suit vs shock"] == -3
    assert "Suit vs shock" not in terms(blow(supers, "bolt ironclad --kind fire")["defense"])


def test_r32_an_effect_in_place_of_a_wound_ends_with_the_fight(brawl):
    hit = blow(brawl, f"ursa volt --vs brawn --inflicts Held=out --dice {HIT}")
    assert (hit["outcome"], hit["wound"], hit["inflicted"]) == ("hit", None, "Held")
    blow(brawl, f"bolt volt --inflicts held=-1:aim --dice {HIT}")
    assert effects(brawl, "volt") == ["Held", "held"] and brawl.boxes("volt") == "0/0/0/0/0"
    brawl("fight end")
    assert effects(brawl, "volt") == []


@pytest.mark.parametrize(
    ("rule", "total", "outcome"),
    [("at-once", 8, "lost"), ("at-once", 9, "hit"), ("round-end", 8, "hit")],
)
def test_r32_it_counts_from_when_a_wound_would(brawl, rule, total, outcome):
    brawl(f"config wounds-apply {rule}")
    line = f"round mesmer:trance=aegis aegis=volt --dice mesmer={HIT} --dice aegis=total:{total}"
    assert by(brawl(line), "Aegis")["outcome"] == outcome and brawl.fighter("Aegis")["out"]


def test_r32_karma_forces_it(brawl):
    brawl("karma set 1 1")
    brawl(f"round mesmer:trance=aegis --dice mesmer={HIT} --defense-dice aegis=0")
    assert brawl("karma succeed")["blows"][0]["inflicted"] is None and not effects(brawl, "aegis")
    brawl(f"round mesmer:trance=aegis --dice mesmer={MISS}")
    forced = brawl("karma fail")["blows"][0]
    assert (forced["inflicted"], forced["wound"]) == ("Entranced", None)


def test_r33_someone_who_is_out(brawl):
    brawl("effect ironclad Asleep --out")
    assert "out" in brawl.refused("round ironclad=volt")["message"]
    assert blow(brawl, "volt ironclad --dry-run")["defense"]["total"] == -2 + 2
    assert blow(brawl, "mesmer:trance ironclad --dry-run")["defense"]["total"] == -1 - 2
    brawl("fight add goon:2 --new")
    brawl("effect goon1 Webbed=out")
    result = brawl("round bolt=goon goon=aegis --dry-run")
    assert {(b["attacker"], b["defender"]) for b in result["blows"]} == {
        ("Bolt", "Goon 2"),
        ("Goon 2", "Aegis"),
    }


def test_r34_an_effect_on_an_attribute(brawl):
    brawl("effect bolt Slowed -2 --on speed")
    brawl("effect bolt Soft -3 --on toughness")
    assert brawl("roll bolt speed --dice 0")["rolls"][0]["total"] == 1
    assert brawl("roll bolt aim --dice 0")["rolls"][0]["total"] == 0
    assert blow(brawl, "bolt volt --dice 0 --dry-run")["offense"]["total"] == 1
    assert blow(brawl, "volt bolt --defense-dice 0 --dry-run")["defense"]["total"] == 1 - 2


def test_r35_a_nonlethal_blow(supers):
    for marked in ("incapacitated", None):
        hit = blow(supers, "volt bolt --nonlethal --dice total:20")
        assert (hit["wound"], hit["marked"]) == ("incapacitated", marked)


def test_r32_an_effect_that_waits_for_the_rounds_end_loses_none_of_its_rounds(brawl):
    brawl("config wounds-apply round-end")
    brawl("power mesmer trance --rounds 1")
    brawl(f"round mesmer:trance=aegis --dice mesmer={HIT}")
    assert brawl.fighter("Aegis")["out"]
    brawl("fight next")
    assert not brawl.fighter("Aegis")["out"]
