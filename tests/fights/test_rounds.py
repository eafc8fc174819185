"""The rules of a round."""

import pytest


def speed_of(blow):
    return sum(t["value"] for t in blow["defense"]["terms"] if t["kind"] in ("speed", "carry"))


def outcomes(data):
    return [(blow["attacker"], blow["defender"], blow["outcome"]) for blow in data["blows"]]


def harmless(gm, line, attackers):
    dice = " ".join(f"--dice {name}=total:{-20 - at}" for at, name in enumerate(attackers.split()))
    return [speed_of(blow) for blow in gm(f"round {line} {dice}")["blows"]]


def test_r11_speed_goes_to_the_first_defense_by_default(fight):
    assert harmless(fight, "t1,t2=zip", "t1 t2") == [3, 0]
    assert fight.fighter("Zip")["carry"] == 0


def test_r11_speed_is_split_and_carried(fight):
    assert harmless(fight, "t1,t2=zip --speed zip=1 --speed zip=0", "t1 t2") == [1, 0]
    assert harmless(fight, "t1,t2=zip --speed zip=1", "t1 t2") == [3, 2]


def test_r11_an_older_carry_lapses_and_the_fights_end_clears_it(fight):
    for _ in range(3):
        fight("fight next")
    assert fight.fighter("Zip")["carry"] == 3
    fight("fight end")
    fight("fight start zip baron")
    assert harmless(fight, "baron=zip", "baron") == [3]


def test_r11_negative_speed_can_be_put_off(fight):
    fight("edit brick speed=poor")
    assert harmless(fight, "t1,t2=brick", "t1 t2") == [-2, 0]
    assert harmless(fight, "t1,t2=brick --speed brick=-1", "t1 t2") == [-1, 0]
    assert harmless(fight, "t1=brick", "t1") == [-2]
    assert fight.fighter("Brick")["carry"] == -1
    assert harmless(fight, "t1=brick --speed brick=-2", "t1") == [-3]


def test_r11_outside_a_fight_every_defense_gets_all_of_speed(gm):
    blows = [gm("attack baron zip --dice total:-9")["blows"][0] for _ in range(2)]
    assert [speed_of(blow) for blow in blows] == [3, 3]


LETHAL = (
    "round shade=t1 t1=shade zip=t1 --dice shade=total:20 --dice zip=total:9 --dice t1=total:{}"
)


def test_r13_the_fallen_lose_their_blow_and_are_not_struck(fight):
    assert outcomes(fight(LETHAL.format(19))) == [
        ("The Shade", "Thug 1", "hit"),
        ("Thug 1", "The Shade", "lost"),
        ("Zip", "Thug 1", "skipped"),
    ]


def test_r13_a_blow_can_be_redirected(fight):
    assert outcomes(fight(LETHAL.format(19) + " --redirect zip=t2"))[2] == ("Zip", "Thug 2", "hit")


@pytest.mark.parametrize(
    ("rule", "second", "defense"), [("at-once", 5, 0), ("at-once", 8, 2), ("round-end", 5, 2)]
)
def test_r13_when_a_new_penalty_counts(fight, rule, second, defense):
    fight(f"config wounds-apply {rule}")
    blows = fight(
        f"round shade,zip=baron baron=zip --dice shade=total:8 --dice zip=total:{second} "
        "--dice baron=-4/0 --defense-dice baron=-2/0 --defense-dice baron=0/0"
    )["blows"]
    assert (blows[0]["wound"], blows[1]["defense"]["total"]) == ("very_hurt", defense)
    assert blows[2]["offense"]["total"] == 0  # It stands as rolled, with no penalty.


def test_r13_round_end_holds_blow_by_blow_too(fight):
    fight("config wounds-apply round-end")
    fight("attack shade t1 --dice total:20")
    assert fight("attack t1 shade --dice 0/0")["blows"][0]["offense"]["total"] == 2
    fight("fight next")
    assert "Incapacitated" in fight.refused("attack t1 shade")["message"]


def test_r14_ties_are_simultaneous(fight):
    assert [outcome for *_, outcome in outcomes(fight(LETHAL.format(20)))] == [
        "hit",
        "hit",
        "skipped",
    ]


def test_r14_a_tie_goes_in_declared_order(fight):
    blows = fight("round t2,t1=zip --dice t1=total:0 --dice t2=total:0")["blows"]
    assert [(blow["attacker"], speed_of(blow)) for blow in blows] == [("Thug 2", 3), ("Thug 1", 0)]


def test_r15_tactics_last_one_round_and_touch_every_defense(fight):
    fight("tactics zip=+2")
    blows = fight("round t1,t2=zip zip=t3 --dice t1=total:-9 --dice t2=total:-9")["blows"]
    rolls = [blows[0]["offense"], blows[1]["defense"], blows[2]["defense"]]
    values = [t["value"] for roll in rolls for t in roll["terms"] if t["kind"] == "tactics"]
    assert values == [2, -2, -2] and fight.fighter("Zip")["tactics"] == 0
    assert all(roll["terms"][1]["label"] == "Kickboxer 1c" for roll in rolls)


def test_r15_several_targets_share_one_offense(fight):
    blows = fight("round baron=party")["blows"]
    assert len(blows) == 3 and len({str(blow["offense"]["terms"]) for blow in blows}) == 1


def test_r15_a_second_attack_needs_extra(fight):
    line = "round zip=t1 zip=t2 --dice zip=total:1 --dice zip=total:2"
    assert "--extra" in fight.refused(line)["hint"]
    assert [b["defender"] for b in fight(f"{line} --extra zip")["blows"]] == ["Thug 2", "Thug 1"]


def test_attack_in_a_fight_is_a_blow_of_the_round(fight):
    fight("attack t1 zip --dice total:-9 --speed 1 --target-tactics +1")
    for line in ("attack t1 shade", "round t1=shade"):
        assert "twice" in fight.refused(line)["message"]
    (blow,) = fight("round t2=zip --defense-dice zip=0/0")["blows"]
    assert blow["defense"]["total"] == 1 and fight("status")["round"] == 2


def test_a_mob_attacks_together_and_is_struck_one_at_a_time(fight):
    data = fight(
        "round shade,zip,brick=thug --dice shade=total:20 --dice zip=total:19 --dice brick=total:19"
    )
    assert [blow["defender"] for blow in data["blows"]] == ["Thug 1", "Thug 2", "Thug 2"]
    blows = fight("attack thug baron")["blows"]
    assert sorted(blow["attacker"] for blow in blows) == ["Thug 3", "Thug 4", "Thug 5"]
    assert "Thug 1, Thug 2" in fight.refused("wound thug hurt")["message"]


def test_effects_are_their_own_term_and_count_down(fight):
    def effect_terms(roll):
        return [term["label"] for term in roll["terms"] if term["kind"] == "effect"]

    fight("effect shade Blinded -2 --on attack --rounds 2")
    fight("effect shade Cover +1 --on defense --rounds 9")
    fight("effect shade Cursed -1")
    assert effect_terms(fight("roll shade aim")["rolls"][0]) == ["Cursed"]
    for blinded in (["Blinded"], ["Blinded"], []):
        first, second = fight("round shade=baron t1=shade --dice t1=total:-20 --mod shade=-9")[
            "blows"
        ]
        assert effect_terms(first["offense"]) == [*blinded, "Cursed"]
        assert effect_terms(second["defense"]) == ["Cover", "Cursed"]
    fight("fight end")
    assert [effect["name"] for effect in fight("effect shade")["effects"]] == ["Cursed"]
    assert fight("effect shade curs --clear")["effects"] == []


@pytest.mark.parametrize(
    "line",
    [
        "round",
        "round shade",
        "round shade=lookout",
        "attack shade lookout",
        "round shade=shade",
        "attack t1 t1",
        "round shade=t1,t1",
        "round t5=shade",
        "round shade=borin",
        "round shade=t9",
        "round t1=zip --speed zip=4",
        "round t1=zip --speed zip=-1",
        "round t1=zip --speed zip=2 --speed zip=2",
        "round t1=brick --speed brick=1",
        "round t1=zip --dice 1",
        "round t1=zip --defense-dice shade=0/2",
        "round t1=zip --with t1=saber",
        "attack thug zip --dice 1",
        "attack baron shade,zip --defense-dice 1",
        "attack shade baron --ask",
        "tactics shade=3",
        "tactics shade=+0",
        "tactics lookout=1",
        "fight start zip",
        "fight add zip",
        "fight add borin",
        "fight add thug:192",
        "fight add thug:0",
        "fight add zip:2 --new",
        "fight remove lookout",
    ],
)
def test_bad_input_changes_nothing(fight, line):
    fight("wound t5 incapacitated")
    assert fight.refused(line)["hint"]


def test_force_lets_the_fallen_strike(fight):
    fight("wound t5 incapacitated")
    assert outcomes(fight("round t5=zip --force t5 --dice t5=total:20"))[0][2] == "hit"


def test_unused_dice_are_reported(fight):
    notes = fight("round shade=t1 --dice zip=2/1 --defense-dice brick=-1")["notes"]
    assert any("Zip 2/1" in note for note in notes) and any("Brick -1" in note for note in notes)


def test_an_amended_round_keeps_every_die(fight):
    start = fight.files()
    line = "round shade,zip=baron baron=brick thug=zip"
    first = fight(line)["blows"]
    after = fight.files()
    assert fight(f"{line} --amend")["blows"] == first and fight.files() == after
    totals = {
        b["attacker"]: b["offense"]["total"] for b in fight(f"{line} --amend --mod zip=3")["blows"]
    }
    assert totals == {
        b["attacker"]: b["offense"]["total"] + 3 * (b["attacker"] == "Zip") for b in first
    }
    fight("undo 3")
    assert fight.files() == start


def test_karma_picks_a_blow_and_spares_later_arrivals(fight):
    fight("karma set 2 0")
    fight("effect brick Dazed -1 --rounds 3")
    fight("round t1,t2=zip --dice t1=total:4 --dice t2=total:3" + " --defense-dice zip=total:0" * 2)
    fight("wound brick hurt")
    fight("fight add lookout")
    assert "--blow 1 or 2" in fight.refused("karma succeed --blow 3")["hint"]
    assert [blow["wound"] for blow in fight("karma succeed --blow 1")["blows"]] == [None, "hurt"]
    assert fight.boxes("brick") == fight.boxes("zip") == "0/1/0/0/0"
    assert fight.fighter("Brick")["effects"][0]["rounds"] == 2 == fight("status")["round"]
    assert fight.fighter("Lookout")["carry"] == 0
    fight("fight next")
    assert fight.refused("karma succeed")["code"] == "too_late"


def test_an_attack_takes_a_label_and_a_modifier_as_words(gm):
    for words in ("knife +2", "with knife +2"):
        blow = gm(f"attack lookout zip {words} --dice 0 --dry-run")["blows"][0]
        assert blow["offense"]["total"] == 3


def test_amending_with_no_names_changes_only_what_is_given(fight):
    fight("round t1=zip --dice t1=total:4 --defense-dice zip=0/0 --speed zip=0")
    assert fight("round --amend --defense-dice zip=1/1")["blows"][0]["margin"] == 2
    whole_line = fight("round t1=zip --amend")
    assert whole_line["blows"][0]["margin"] == -1 and "Zip's --speed" in whole_line["notes"][0]
    fight("attack baron brick --weapon 0 --dice 0/0")
    assert fight("attack --amend --mod +2")["blows"][0]["offense"]["total"] == 4
    assert fight("attack --amend --mod 0")["blows"][0]["offense"]["total"] == 2


def test_a_long_round_keeps_its_blows_on_the_screen(fight):
    fight("fight add thug:5")
    rows = fight.text("round thug=zip --mod thug=-20")
    assert len(rows.splitlines()) <= 22 and "Thug 1, 2, 3, 4, 5, 6, 7, 8, 9, 10" in rows
    assert fight.text("status").count("to act") == 14
