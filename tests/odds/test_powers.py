"""The odds commands with powers and sides, as a GM types them."""

import re
from fractions import Fraction

import pytest

from tests.gm import FIXTURES

QUICK = "--seed 1 --fights 100"


@pytest.fixture
def cast(empty):
    """The worked fight's characters, before it starts."""
    for line in (FIXTURES / "powers-fight.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(("create", "power")):
            empty(line)
    return empty


def words(text):
    return " ".join(text.split())


def test_an_attack_that_only_inflicts_has_that_chance_and_no_wound(cast):
    odds = cast("odds attack mesmer:trance ironclad")
    # Spirit +3 against Spirit -1 misses only on -4 or worse on 8dF, whatever his suit.
    chance = str(1 - Fraction(1 + 8 + 36 + 112 + 266, 3**8))
    assert odds["inflicted"] == {"name": "Entranced", "chance": chance} and odds["chance"] == chance
    assert (odds["wounds"]["none"], odds["down"]) == ("1", "0")
    assert "Inflicts Entranced (out): 93.55%" in cast.text("odds attack mesmer:trance ironclad")
    assert cast("odds attack mesmer ironclad")["inflicted"] is None


def test_a_powers_attack_is_the_same_as_its_parts_given_for_one_blow(cast):
    parts = "--attribute aim --weapon 1 --kind shock --also Dazed=-1"
    odds = cast("odds attack volt:arc ironclad")
    assert odds["blows"] == cast(f"odds attack volt ironclad {parts}")["blows"]
    assert Fraction(odds["wounds"]["none"]) == 1 - Fraction(odds["inflicted"]["chance"])
    assert "Suit vs shock -3" in words(cast.text("odds attack volt:arc ironclad"))


def test_a_form_is_taken_only_for_the_asking_and_is_nonlethal(cast):
    before = cast.files()
    odds = cast("odds attack ursa:bear clerk")
    assert cast.files() == before
    assert odds["wounds"]["near_death"] == "0" != odds["wounds"]["incapacitated"]
    cast("use ursa bear")
    assert cast("odds attack ursa clerk")["blows"] == odds["blows"]


def test_a_target_who_is_out_is_helpless_and_passed_over_in_a_mob(cast):
    cast("fight start bolt volt:2")
    cast("effect v1 Held --out")
    odds = cast("odds attack bolt v1 --dice total:0")
    assert (odds["wounds"]["scratch"], odds["tactics"][0]["counter"]) == ("1", None)
    assert cast("odds attack bolt volt")["defender"] == "Volt 2"


def test_a_used_up_attack_is_refused_and_is_no_counter_blow(cast):
    plain = cast("odds attack volt ironclad")["tactics"]
    cast("edit ironclad --usual missiles")
    assert cast("odds attack volt ironclad")["tactics"] != plain
    cast("power ironclad Missiles --left 0")
    assert cast("odds attack volt ironclad")["tactics"] == plain
    assert cast.refused("odds attack ironclad:missiles volt")["code"] == "against_rules"


def test_a_duel_is_exact_where_it_can_be_and_otherwise_says_so(cast):
    exact, played = cast("odds duel ironclad volt --usual"), cast("odds duel bolt volt --seed 1")
    assert exact["exact"] and not played["exact"] and exact.keys() == played.keys()
    fought = cast("odds fight bolt vs volt --seed 1")
    for key in ("win", "lose", "draw", "rounds", "fights", "margin_of_error"):
        assert played[key] == pytest.approx(fought[key])
    assert "Simulated" in cast.text("odds duel bolt volt")
    assert "Simulated" not in cast.text("odds duel ironclad volt --usual")


def test_a_usual_attack_counts_for_as_long_as_its_uses_last(cast):
    wins = [cast("odds duel ironclad volt --usual")["win"]]
    cast("edit ironclad --usual missiles")
    for left in (0, 1, 2):
        cast(f"power ironclad Missiles --left {left}")
        wins.append(cast("odds duel ironclad volt --usual")["win"])
    assert wins[0] == wins[1] < wins[2] < wins[3]


def test_the_powers_left_unused_are_named(cast):
    cast("power bolt Flight --text 'He flies.'")
    cast("power aegis Mend --heals 1")
    cast("fight start party volt:2")
    assert cast(f"odds fight {QUICK} --usual")["unused_powers"] == {
        "Aegis": ["Bubble", "Mend"],
        "Bolt": ["Flight"],
        "Ironclad": ["Missiles"],
        "Ursa": ["Bear", "Hawk"],
        "Volt": ["Arc"],
    }
    for line in ("use aegis bubble ursa", "use ursa bear", "edit ironclad --usual missiles"):
        cast(line)
    said = "Left unused: Aegis's Mend · Bolt's Flight · Ursa's Hawk · Volt's Arc Assumes:"
    assert said in words(cast.text(f"odds fight {QUICK} --usual"))
    assert cast("odds duel ironclad mesmer --usual")["unused_powers"] == {"Mesmer": ["Trance"]}
    assert "Left unused: Mesmer's Trance" in cast.text("odds duel ironclad mesmer --usual")


def test_the_running_fight_is_allies_against_foes(cast):
    cast("fight start party mesmer volt clerk")
    cast("fight side ursa foe")
    cast("fight side volt ally")
    odds = cast(f"odds fight {QUICK}")
    assert odds["sides"] == [["Aegis", "Bolt", "Ironclad", "Volt"], ["Ursa", "Mesmer"]]
    assert "Left out Clerk: bystanders sit out." in odds["notes"]


def test_a_bystander_fights_only_if_she_is_named(cast):
    cast("edit aegis --side bystander")
    odds = cast(f"odds fight party vs clerk {QUICK}")
    assert odds["sides"] == [["Bolt", "Ironclad", "Ursa"], ["Clerk"]]


def test_an_allied_mob_is_balanced_on_the_allies_side(cast):
    cast("create Cop --npc --track thug --side ally")
    counts = cast("odds fight aegis vs volt:3 --balance cop --fights 5")["balance"]["counts"]
    assert all(row["sides"][0].count("Cop") == row["count"] for row in counts)


def test_someone_down_who_regenerates_is_still_in_the_fight(cast):
    cast("fight start ursa aegis bolt volt")
    for name in ("ursa", "aegis"):
        cast(f"wound {name} incapacitated")
    assert cast(f"odds fight {QUICK}")["sides"][0] == ["Ursa", "Bolt"]
    cast("wound bolt incapacitated")
    assert "No ally is standing" in cast.refused("odds fight")["message"]


def test_a_side_that_is_all_out_has_lost(cast):
    cast("effect volt Held --out")
    for line in ("odds duel aegis volt", f"odds fight aegis vs volt {QUICK}"):
        odds = cast(line)
        assert (odds["win"], odds["rounds"]) == (1, 0)


@pytest.mark.slow
def test_long_fights_are_fewer_unless_their_number_is_given(cast):
    cast("create Wall --npc --defense +7")
    odds = cast("odds fight wall vs wall:1")
    assert odds["unfinished"] > 0.9 and 500 <= odds["fights"] < 600
    assert "fewer were played" in cast.text("odds fight wall vs wall:1")
    assert cast("odds fight wall vs wall:1 --fights 700")["fights"] == 700


@pytest.mark.parametrize(
    "line",
    [
        "attack volt:arc clerk",
        "attack mesmer:trance ironclad",
        "attack volt:arc ironclad,aegis,clerk",
        "attack ironclad,bolt volt,mesmer",
        "duel ironclad volt --seed 1",
        f"fight aegis vs clerk:2 --balance clerk {QUICK}",
    ],
)
def test_a_narrow_screen_keeps_names_and_numbers_whole(cast, monkeypatch, line):
    wide = cast.text(f"odds {line}")
    monkeypatch.setenv("COLUMNS", "40")
    narrow = cast.text(f"odds {line}")
    assert max(map(len, narrow.splitlines())) <= 40
    assert set(narrow.split()) <= set(wide.split())
    named = {word.title() for word in re.findall("[a-z]+", line)} & set(wide.split())
    assert named <= set(narrow.split()) and narrow.count("%") >= 3
