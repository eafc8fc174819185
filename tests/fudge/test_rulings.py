"""Standard Fudge's rulings."""

import pytest

from tests.powers.looking import blow, by, effects, pairs


def check(gm, words):
    return gm(f"roll {words} --dice 0")["rolls"][0]


def level(gm, line, degree):
    """A blow at Knave, whose Dodge is Good, by someone whose skill is Great."""
    return blow(gm, f"{line} --dice {degree - 1} --defense-dice 0 --dry-run")


def edge(gm, line):
    """ODF - DDF."""
    one = blow(gm, f"{line} --dice total:9 --defense-dice total:0 --dry-run")
    return one["damage"] - one["margin"]


def test_r40_unstated_attributes_are_fair_and_lacking_skills_poor(gm):
    assert [check(gm, f"sigrun {t}")["total"] for t in ("agility", "strength", "sw")] == [0, 1, 2]
    assert check(gm, "sigrun climbing")["total"] == -2
    assert "so it is Poor" in "".join(
        vars(gm.run("roll sigrun climbing"))[k] for k in ("out", "err")
    )


def test_r40_a_sheet_may_have_other_attributes_and_so_may_a_campaign(gm):
    gm("edit sigrun Charm=great")
    gm("config attributes Body,Mind")
    gm("create Eir body=good")
    assert gm("show eir")["attributes"] == {"body": 1, "mind": 0}
    assert {"charm": 2, "strength": 1, "mind": 0}.items() <= gm("show sigrun")["attributes"].items()


def test_r40_a_near_miss_is_a_typo_unless_she_insists(gm):
    assert "Sword" in gm.refused("roll sigrun swrod")["message"]
    assert "Sword" in gm.refused("edit sigrun --skill Swrod=good")["message"]
    assert check(gm, "sigrun swrod --new")["total"] == -2
    gm("edit sigrun --skill Swords=good --new")
    assert gm("show sigrun")["skills"] == {"sword": 2, "dodge": 0, "swords": 1}


def test_r41_levels_are_shown_and_no_budget_binds(gm):
    assert "1 in attributes, 6 in skills" in gm.text("show sigrun")
    gm("create Titan strength=legendary health=legendary agility=poor --skill Club=legendary")
    assert "6 in attributes, 6 in skills" in gm.text("show titan")


def spent(gm, words):
    before = gm("show sigrun")["experience"]
    gm(f"advance sigrun {words}")
    return before - gm("show sigrun")["experience"]


def test_r42_the_cost_of_each_raise(gm):
    gm("session end sigrun=400")
    assert [spent(gm, "Riding") for _ in range(9)] == [1, 1, 2, 4, 8, 16, 30, 50, 50]
    assert [spent(gm, "agility") for _ in range(3)] == [6, 12, 24]
    assert [spent(gm, w) for w in ("--gift Lucky", "--power Flight", "sword --cost 3")] == [
        6,
        12,
        3,
    ]


def test_r42_costs_go_by_the_rungs_number(gm):
    gm("config ladder very-good")
    gm("session end sigrun=20")
    assert spent(gm, "sword") == 8


def test_r42_experience_does_not_count_against_the_bowl(gm):
    gm("create Owl --game superfudge aim=great")
    gm("karma white 2")
    gm("session end owl=2 sigrun=5")
    assert gm("show sigrun")["experience"] == 5


def test_r43_scale_adds_to_an_attribute_but_not_to_a_plain_number(gm):
    assert edge(gm, "ogre knave") == (1 + 2 + 2) - 1
    gm("edit ogre --attack gun=Guns,+4 --defense Dodge,+3")
    assert edge(gm, "ogre knave --with gun") == 4 - 1
    assert edge(gm, "sigrun ogre") == 4 - 3


def test_r43_with_nothing_stored_she_brawls(gm):
    gm("create Bear --npc strength=great --skill Brawling=good --scale 3")
    assert edge(gm, "bear knave") == (2 - 1 + 3) - 1
    assert edge(gm, "sigrun bear") == 4 - 3
    assert blow(gm, "sigrun bear --dice 0 --defense-dice 0")["defense"]["total"] == 1


def test_r43_factors_are_replaced_for_a_blow_and_ignore_wounds(gm):
    assert edge(gm, "sigrun ogre --odf 9 --ddf 2") == 7
    gm("wound sigrun very-hurt")
    gm("wound ogre hurt")
    assert edge(gm, "sigrun ogre") == 1


def test_r44_a_hit_needs_a_degree_of_one_and_a_total_of_poor(gm):
    assert [level(gm, "sigrun knave", n)["outcome"] for n in (0, 1)] == ["miss", "hit"]
    low = "sigrun knave --defense-dice total:-5 --dry-run --dice total:"
    assert [blow(gm, f"{low}{n}")["outcome"] for n in (-3, -2)] == ["miss", "hit"]


def test_r44_a_difficulty_is_met_and_the_fallen_are_attacked_at_poor(gm):
    shot = "sigrun knave --difficulty great --dry-run --dice"
    assert [blow(gm, f"{shot} {n}")["outcome"] for n in (-1, 0)] == ["miss", "hit"]
    gm("wound knave incapacitated")
    fallen = blow(gm, "sigrun knave --dice -4 --force")
    assert (fallen["defense"]["total"], fallen["outcome"]) == (-2, "hit")


@pytest.mark.parametrize(
    ("factors", "wound"), [(-1, None), (0, "scratch"), (4, "scratch"), (5, "hurt"), (12, "hurt")]
)
def test_r45_a_graze(gm, factors, wound):
    one = level(gm, f"sigrun knave --odf {factors} --ddf 0", 1)
    assert (one["outcome"], one["graze"], one["wound"]) == ("hit", True, wound)


def test_r45_damage_is_read_on_the_wound_table(gm):
    wounds = [level(gm, f"sigrun knave --odf {n} --ddf 0", 2)["wound"] for n in range(-2, 9, 2)]
    assert wounds == [None, "scratch", "hurt", "very_hurt", "incapacitated", "near_death"]
    gm("config graze off")
    one = level(gm, "sigrun knave", 1)
    assert (one["graze"], one["damage"], one["wound"]) == (False, 4, "hurt")


def test_r46_blows_land_together_from_the_highest_offense_down(fight):
    result = fight(
        "round ogre=sigrun sigrun=ogre --tactics ogre,sigrun=+2 --dice ogre=0 --dice sigrun=0"
        " --odf sigrun=12"
    )
    told = [(b["attacker"], b["margin"], b["wound"]) for b in result["blows"]]
    assert told == [("Sigrun", 6, "near_death"), ("Ogre", 2, "very_hurt")]


def test_r46_one_who_only_defends_rolls_her_defense_trait(fight):
    one = fight("round sigrun=knave --dice sigrun=0 --dice knave=-1")["blows"][0]
    assert (one["offense"]["total"], one["defense"]["total"]) == (2, 0)


def test_r46_a_shot_is_not_rolled_against_and_outnumbers_no_one(fight):
    result = fight(
        "round sigrun=ogre ogre,knave=sigrun --difficulty knave=good"
        " --dice sigrun=0 --dice ogre=0 --dice knave=1"
    )
    assert (by(result, "Knave")["defense"]["total"], by(result, "Knave")["outcome"]) == (1, "hit")
    assert (by(result, "Sigrun")["offense"]["total"], by(result, "Sigrun")["outcome"]) == (2, "hit")


@pytest.mark.parametrize(
    ("ogre", "knave", "outcome"),
    [(0, 0, "hit"), (1, 0, "miss"), (1, -1, "hit"), (2, -4, "miss")],
    ids=["beats-both", "tied-by-one", "tied-by-two", "beaten"],
)
def test_r47_the_outnumbered(fight, ogre, knave, outcome):
    dice = f"--dice sigrun=0 --dice ogre={ogre} --dice knave={knave}"
    hers = by(fight(f"round sigrun=knave ogre,knave=sigrun {dice}"), "Sigrun")
    assert (hers["offense"]["total"], hers["outcome"]) == (1, outcome)


def test_r47_she_has_one_target_for_each_attack(fight):
    assert fight.refused("round sigrun=ogre,knave")["code"] == "against_rules"


def test_r48_bonuses_reach_totals_traits_and_factors(gm):
    gm("power sigrun Fury --bonus attack=+1 --bonus odf=+2 --bonus strength=+1")
    gm("power knave Hide --bonus defense=+2 --bonus ddf=+1 --against fire=+3")
    gm("power sigrun Flame --attack Sword,+6 --kind fire")
    one = blow(gm, "sigrun knave --dice 0 --defense-dice 0 --dry-run")
    assert (one["offense"]["total"], one["defense"]["total"]) == (3, 3)
    assert edge(gm, "sigrun knave") == (4 + 2 + 1) - (1 + 1)
    assert edge(gm, "sigrun knave --with flame") == (6 + 2) - (1 + 1 + 3)


def test_r48_extra_attacks_share_her_one_roll(fight):
    fight("power sigrun Whirl --extra-attacks 1")
    result = fight("round sigrun=ogre sigrun=knave --dice sigrun=3")
    assert pairs(result) == [("Sigrun", "Knave"), ("Sigrun", "Ogre")]
    assert [one["offense"]["total"] for one in result["blows"]] == [5, 5]


def test_r48_against_a_trait_there_is_no_ddf_and_any_hit_inflicts(gm):
    gm("power sigrun Glare --attack Sword,-3 --vs Willpower --inflicts Shaken=-1")
    one = blow(gm, "sigrun ogre --with glare --dice 0 --defense-dice 0")
    assert (one["defense"]["total"], one["damage"], one["wound"]) == (0, -1, None)
    assert effects(gm, "ogre") == ["Shaken"]
