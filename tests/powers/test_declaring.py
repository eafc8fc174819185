"""Declaring a round: R36 to R39, amendments, and what is refused."""

import pytest

from tests.powers.looking import HIT, MISS, by, effects, pairs, power, terms

QUIET = "--mod party,mesmer,volt=-30"


def test_r36_powers_act_in_order_before_any_roll(brawl):
    result = brawl("round ursa=volt volt=ursa ursa:bear ursa:hawk aegis:bubble=ursa --dice ursa=0")
    assert by(result, "Ursa")["offense"]["total"] == -2
    assert terms(by(result, "Volt")["defense"])["Bubble"] == 2


def test_a_round_of_powers_alone_is_saved(brawl):
    assert brawl("round ursa:bear")["blows"] == [] and brawl("status")["round"] == 2
    assert power(brawl, "ursa", "Bear")["on"]


def test_r37_again_repeats_attacks_and_not_powers(brawl):
    first = (
        "aegis:bubble=ursa aegis=volt bolt=volt bolt=mesmer ursa=volt volt:arc=bolt mesmer=aegis"
    )
    brawl(f"round {first} --tactics bolt=+2 {QUIET}")
    result = brawl(f"round --again ursa:bear aegis=mesmer mesmer=skip {QUIET}")
    assert pairs(result) == [
        ("Aegis", "Mesmer"),
        ("Bolt", "Mesmer"),
        ("Bolt", "Volt"),
        ("Ursa", "Volt"),
        ("Volt", "Bolt"),
    ]
    assert "Bear" in terms(by(result, "Ursa")["offense"])
    assert "Arc" in terms(by(result, "Volt")["offense"])
    assert "tactics" not in terms(by(result, "Bolt")["offense"])
    assert [news["what"] for news in result["news"]] == ["Bear"]
    assert "Mesmer" not in dict(pairs(brawl(f"round --again {QUIET}")))


def test_r37_a_fallen_target_or_a_spent_attack_gets_the_offer(brawl):
    brawl("power ironclad missiles --left 1")
    brawl(f"round ironclad:missiles=volt volt=ironclad {QUIET}")
    brawl("wound volt incapacitated")
    result = brawl("round --again")
    assert pairs(result) == [("Ironclad", "Mesmer")] and "Missiles" in " ".join(result["notes"])
    assert "Missiles" not in terms(result["blows"][0]["offense"])


def test_r37_with_amend_the_rest_keep_everything(brawl):
    line = "round ursa:bear ursa=mesmer volt:arc=ursa iron:missiles=mesmer --tactics volt=+2"
    first = brawl(f"{line} --dice volt=4 --defense-dice ursa=0 --mod ursa,iron=-20")
    again = brawl("round --amend --again aegis:bubble=ursa")
    assert by(again, "Volt")["defense"]["total"] == by(first, "Volt")["defense"]["total"] + 2
    assert [b["offense"]["total"] for b in again["blows"]] == [
        b["offense"]["total"] for b in first["blows"]
    ]
    assert power(brawl, "iron", "Missiles")["left"] == 1 and power(brawl, "ursa", "Bear")["on"]
    brawl("round --amend --again iron=skip ursa:hawk")
    assert power(brawl, "iron", "Missiles")["left"] == 2 and not power(brawl, "ursa", "Bear")["on"]


def test_an_amendment_names_those_it_drops(brawl):
    brawl("round bolt=volt ursa=volt aegis=mesmer")
    said = " ".join(brawl("round --amend aegis=volt")["notes"])
    assert "Bolt and Ursa" in said and "--again" in said


def test_r38_a_guard_takes_the_blows_while_she_can(brawl):
    line = "round volt=clerk mesmer=clerk --cover aegis=clerk --defense-dice aegis=0"
    first, second = brawl(f"{line} --dice volt=total:20 --dice mesmer={HIT}")["blows"]
    assert (first["defender"], first["covered"]) == ("Aegis", "Clerk")
    assert (second["defender"], second["covered"]) == ("Clerk", None)


def test_r38_cover_lasts_one_round(brawl):
    brawl(f"round volt=clerk --cover aegis=clerk --dice volt={MISS}")
    assert pairs(brawl("round --again")) == [("Volt", "Clerk")]


def test_r39_sides(supers):
    supers("edit volt --side ally")
    supers("fight start party volt clerk")
    supers("fight add mesmer --side bystander")
    supers("fight side ursa foe")
    supers("fight next")
    sides = {one["name"]: one["side"] for one in supers("status")["fighters"]}
    assert [sides[name] for name in ("Bolt", "Volt", "Ursa", "Mesmer", "Clerk")] == [
        *("ally", "ally", "foe", "bystander", "bystander")
    ]
    assert pairs(supers("round bolt=clerk")) == [("Bolt", "Clerk")]
    supers("fight end")
    supers("fight start ursa mesmer")
    assert [one["side"] for one in supers("status")["fighters"]] == ["ally", "foe"]


def test_a_word_that_names_a_fighter_whole_isnt_split(supers):
    supers("create 'Dr: Doom' --npc --attack ray=aim")
    supers("fight start bolt doom volt:2")
    result = supers("round volt:2=bolt 'Dr: Doom:ray=bolt' volt:1:arc=bolt --dry-run")
    assert [name for name, _ in pairs(result)] == ["Dr: Doom", "Volt 1", "Volt 2"]


def test_copies_have_their_own_uses_and_forms(supers):
    supers("power ursa bear --uses 2/fight")
    supers("fight start bolt ursa:2")
    supers("use u1 bear")
    supers("edit ursa aim=good")
    bears = [power(supers, name, "Bear") for name in ("u1", "u2")]
    assert [(bear["on"], bear["left"]) for bear in bears] == [(True, 1), (False, 2)]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("round ursa:baer", "Bear"),
        ("use ursa wolf", "Bear"),
        ("round aegis:bubble", "TARGET"),
        ("use aegis bubble", "TARGET"),
        ("round ironclad:missiles", "TARGET"),
        ("use ironclad missiles volt", "--with"),
        ("round bolt:blur=volt", "no one else"),
        ("attack aegis:bubble ursa", "use"),
        ("power aegis bubble --vs spirit", "--attack"),
        ("round bolt=volt --vs aegis=spirit", "no attack"),
        ("round volt=aegis --cover aegis=aegis", "herself"),
        ("round --again", "nothing to repeat"),
        ("power bolt Speed --new --attack speed", "stored attack"),
        ("edit ironclad --attack missiles=aim", "label"),
        ("power volt arc --also Dazed=lots", "Dazed=-1"),
        ("power volt arc --also A --inflicts B", "one"),
        ("power volt arc --uses 2/day", "session"),
        ("power volt arc --left 1", "--uses"),
        ("power volt arc --bonus defense=great", "number"),
        ("fight side ursa neither", "ally"),
    ],
)
def test_bad_input_is_refused_with_the_fix(brawl, line, said):
    error = brawl.refused(line)
    assert said in f"{error['message']} {error['hint']}"


def test_every_part_comes_off_again(supers):
    plain = supers("power clerk Knack --text Handy")["powers"]
    supers(
        "power clerk knack --form --bonus all=1 --bonus aim=great --extra-attacks 1 --regen 1 "
        "--heals 1 --against fire=2 --gives aim=1 --attack aim --vs spirit --kind ice --nonlethal "
        "--also Slow=-1:speed --uses 2/fight --left 1 --rounds 3"
    )
    riders = supers("power clerk knack --vs none --kind none --lethal --also none")["powers"][0]
    assert not riders.keys() & {"vs", "kind", "nonlethal", "also"}
    off = supers(
        "power clerk knack --no-form --bonus all=0 --bonus aim=none --extra-attacks 0 --regen none "
        "--heals 0 --against FIRE=0 --gives none --attack none --uses none --rounds 0"
    )
    assert off["powers"] == plain


def test_like_starts_from_anothers_power(supers):
    supers("attack ironclad:missiles volt")
    supers("power volt Rockets --like ironclad:missiles --kind sonic")
    copy = power(supers, "volt", "Rockets")
    assert (copy["attack"]["weapon"], copy["kind"], copy["left"]) == (3, "sonic", 2)


def test_a_bonus_to_attacks_points_to_extra_attacks(supers):
    assert "--extra-attacks" in supers("power bolt Fast --bonus attacks=2")["notes"][0]


def test_what_lingers_is_listed_when_a_fight_or_a_game_session_ends(brawl):
    assert "Held 0" not in brawl.text("effect volt Held")
    for line in ("fight end", "session end"):
        assert "Held on Volt" in " ".join(brawl(line)["notes"])
    assert effects(brawl, "volt") == ["Held"]


def test_likely_slips_in_a_power_are_pointed_out(empty):
    def notes(line):
        return " ".join(empty(f"power {line}")["notes"])

    empty("create Rust")
    assert "edit rust --usual corrode" in notes("rust Corrode --attack craft --kind water")
    assert notes("rust corrode --attack aim") == ""
    assert "If you meant Corrode" in notes("rust Corode")
    assert "Did you mean water?" in notes("rust Hide --against watr=-3")
    assert notes("rust Scales --against water=-3 --against cold=1") == ""
