"""A whole Fudge fight, and what a table that plays only Fudge sees of it."""

import re

import pytest

from tests.fudge.conftest import WORKED_FIGHT
from tests.powers.looking import by, terms
from tests.terminal import Terminal

BLOWS = [
    # attacker, defender, offense, defense, damage, graze, wound
    ("Sigrun", "Knave", 3, 1, 5, False, "very_hurt"),
    ("Sigrun", "Ogre", 1, 0, 2, True, "scratch"),
    ("Ogre", "Sigrun", 0, 1, None, False, None),
    ("Sigrun", "Ogre", 3, -1, 5, False, "very_hurt"),
    ("Ogre", "Sigrun", 1, -1, 5, False, "very_hurt"),
    ("Sigrun", "Knave", 1, -1, 5, False, "very_hurt"),
    ("Ogre", "Sigrun", 0, 1, None, False, None),
    ("Knave", "Sigrun", -1, 1, None, False, None),
]


def test_the_worked_fight(gm):
    blows = [blow for line in WORKED_FIGHT[3:] for blow in gm(line).get("blows", ())]
    assert [
        (
            b["attacker"],
            b["defender"],
            b["offense"]["total"],
            b["defense"]["total"],
            b["damage"],
            b["graze"],
            b["wound"],
        )
        for b in blows
    ] == BLOWS
    assert all(b["margin"] == b["offense"]["total"] - b["defense"]["total"] for b in blows)
    assert [gm.boxes(name) for name in ("sigrun", "ogre", "knave")] == [
        *("0/0/1/0/0", "1/0/1/0/0", "0/0/1/1/0")
    ]


def test_no_other_games_words_are_met(gm):
    lines = [*WORKED_FIGHT[3:], "status", "show sigrun", "list", "roll sigrun sword", "log"]
    lines += ["tactics", "roll sigrun", "attack sigrun", "advance sigrun", "edit sigrun sord=good"]
    lines += ["heal sigrun", "wound sigrun", "fight end", "status", "session end sigrun=2", "rules"]
    for line in lines:
        ran = gm.run(line)
        found = re.findall(r"karma|bowl|coins?\b|discipline|brawn|portion", ran.out + ran.err, re.I)
        assert set(found) <= ({"karma", "discipline"} if line == "rules" else set()), line


def test_a_round_is_amended_on_its_own_dice_and_undone(fight):
    fight("round sigrun=ogre ogre=sigrun --dice sigrun=-1 --dice ogre=0")
    blow = fight("round --amend --mod sigrun=+2")["blows"][0]
    assert (blow["margin"], blow["wound"], fight.boxes("ogre")) == (3, "hurt", "0/1/0/0/0")
    fight("undo 2")
    assert fight.boxes("ogre") == "0/0/0/0/0"


def test_fighters_of_two_games_share_no_blow_and_no_fight(gm):
    gm("create Owl --game superfudge aim=great")
    for line in ("attack owl sigrun", "attack sigrun owl", "fight start owl sigrun"):
        assert "Fudge" in gm.refused(line)["message"]
    gm("fight start sigrun ogre")
    assert "Fudge" in gm.refused("fight add owl")["message"]


def test_karma_changes_no_fudge_roll(gm):
    gm("karma white 2")
    for line in (
        "roll sigrun sword vs superb --dice 0",
        "attack sigrun knave --dice -2 --defense-dice 0",
    ):
        gm(line)
        assert "Fudge" in gm.refused("karma succeed sigrun")["message"]


def test_a_bonus_goes_with_the_attack_that_is_dropped(gm):
    gm("edit sigrun --attack lunge=Sword,+1")
    gm("power sigrun Reach --bonus lunge=+1 --bonus defense=+1")
    assert gm("edit sigrun --drop lunge")["powers"][0]["bonuses"] == {"defense": 1}


def test_a_near_miss_in_a_blow_has_a_fix_that_works(gm):
    line = "attack sigrun knave --skill Swords"
    assert "edit NAME --skill SKILL=poor --new" in gm.refused(line)["hint"]
    gm("edit sigrun --skill Swords=poor --new")
    assert gm(f"{line} --dice 0")["blows"][0]["offense"]["total"] == -2


@pytest.mark.slow
def test_the_dialogue_takes_a_shot_and_asks_for_one_roll_each(fight):
    with Terminal(fight.root, "round --ask") as terminal:
        for prompt, reply in [
            ("Sigrun attacks [Ogre]>", "knave vs great"),
            ("Ogre attacks [Sigrun]>", "rest"),
            ("dice>", "2"),
        ]:
            terminal.prompt(prompt)
            terminal.type(reply)
        assert terminal.finish() == 0, terminal.text
    shot = by(fight("log --last 1")["entries"][0], "Sigrun")
    assert (shot["offense"]["total"], terms(shot["defense"])) == (3, {"difficulty Great": 2})


def test_what_would_go_unused_is_pointed_out(fight):
    def notes(line):
        return " ".join(fight(line)["notes"])

    assert "--defense-mod" in notes("round ogre=sigrun --mod sigrun=+2")
    assert "--attack Spear" in notes("fight add guard --new --skill Spear=good")
    fight("config attributes Body,Mind")
    assert "has no Strength" in notes("create Eir --skill Axe=good --attack Axe")
    assert all("Axe" in fight.refused(f"roll eir {typo}")["message"] for typo in ("axw", "aex"))
