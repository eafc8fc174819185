"""Describing a power for a standard Fudge character."""

import json

import pytest


@pytest.fixture
def table(empty):
    empty("create Sigrun --skill Sword=great --skill Dodge=fair --attack blade=Sword,Strength+3")
    return empty


def fury(gm):
    return json.loads(gm.sheet("sigrun").read_text(encoding="utf-8"))["powers"][0]


def test_every_part_is_stored_and_shown(table):
    table(
        "power sigrun Fury --bonus sw=superb --bonus odf=1 --bonus dd=2 --bonus str=1 "
        "--bonus attacks=1 --bonus bl=1 --gives ddf=1 --gives Climbing=1 --against fire=-2 "
        "--attack Sword,Strength+1 --vs will --kind fire --also Numb=-1:agi --nonlethal --form "
        "--extra-attacks 1 --regen 1 --heals 1 --uses 2/fight --rounds 3"
    )
    assert fury(table)["gives"] == {"ddf": 1, "climbing": 1}
    shown = " ".join(table.run(["show", "sigrun"]).out.split())
    for words in (
        "Sword is Superb, odf +1, ddf +2, strength +1, attack +1, blade +1",
        "attacks with Sword, ODF Strength+1",
        "against the target's Willpower",
        "Numb -1",
        "weakness -2 against fire",
        "2 uses a fight",
    ):
        assert words in shown


@pytest.mark.parametrize(
    ("part", "meant"),
    [
        ("--bonus strenght=1", "Strength"),
        ("--bonus defence=1", "defense"),
        ("--bonus blaed=1", "blade"),
        ("--gives Agilty=1", "Agility"),
        ("--attack Swrod", "Sword"),
        ("--attack Sword --vs Dodje", "Dodge"),
    ],
)
def test_a_near_miss_is_a_typo_unless_new_insists(table, part, meant):
    ran = table.run(f"power sigrun Fury {part}".split())
    assert ran.code and f"close to {meant}" in ran.err
    table(f"power sigrun Fury {part} --new")
    assert part.split()[-1].removesuffix("=1").lower() in json.dumps(fury(table)).lower()


def test_a_bonus_that_was_insisted_on_can_be_taken_off(table):
    table("power sigrun Fury --bonus Swords=1 --gives Swords=1 --new")
    table("power sigrun Fury --bonus swords=0 --gives swords=0")
    assert "swords" not in json.dumps(fury(table))


def test_a_rating_is_worded_on_her_own_ladder(table):
    table("config ladder very-good")
    for line in ("power sigrun Fury --bonus dodge=very-good", "show sigrun", "use sigrun"):
        assert "Dodge is Very Good" in table.run(line.split()).out


def test_a_stored_power_is_not_misread_when_she_learns_a_skill_of_a_like_name(table):
    table("power sigrun Fury --attack Sword --vs Lore")
    table("edit sigrun --skill Loremaster=good")
    assert "against the target's Lore " in " ".join(table.run(["show", "sigrun"]).out.split())


def test_one_blow_can_be_against_a_trait_named_by_its_start(table):
    table("create Ogre --game fudge")
    assert "Willpower Fair" in table.run(["attack", "sigrun", "ogre", "--vs", "will"]).out
