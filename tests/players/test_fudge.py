"""What the players see at a table that plays standard Fudge."""

import json
import re
import shutil

import pytest

from tests.gm import FIXTURES, Gm

WORKED_FIGHT = (FIXTURES / "fudge-fight.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture
def table(tmp_path):
    gm = Gm(tmp_path / "fudge")
    for line in ("init --game fudge", *WORKED_FIGHT[:3]):
        gm(line)
    return gm


def views(gm):
    lines = ("status --players", "log --markdown", "export sigrun --players --format html")
    return [*map(gm.text, lines), json.dumps(gm("status --players"))]


def test_the_worked_fight_as_the_players_see_it(table):
    for line in WORKED_FIGHT[3:]:
        table(line)
    seen = table("status --players")
    assert [(roll["what"], roll["result"]) for roll in seen["rolls"]][3:7] == [
        ("Sigrun attacks Ogre", "Hit: Very Hurt"),
        ("Ogre attacks Sigrun", "Hit: Very Hurt"),
        ("Sigrun attacks Ogre", "Graze: Scratched"),
        ("Ogre attacks Sigrun", "Miss"),
    ]
    assert [(row["name"], row["with"], row["roll"]) for row in seen["party"][0]["blows"]] == [
        ("Sword", "Sword, ODF +4", "4dF"),
        ("Defense", "Dodge, DDF +2", "4dF −2"),
    ]
    assert "- Sigrun grazes Ogre: Scratched." in table.text("log --markdown")
    assert re.search(r"Sigrun .* Very Hurt -2 +0\n", table.text("status --players"))


@pytest.mark.parametrize(("total", "page", "recap"), [(1, "Graze", "grazes"), (2, "Hit", "hits")])
def test_a_hit_may_do_no_harm(table, total, page, recap):
    table("fight start sigrun ogre")
    table(f"attack sigrun ogre --dice total:{total} --defense-dice total:0 --ddf 9")
    (blow,) = table("status --players")["rolls"]
    assert (blow["result"], blow["good"]) == (f"{page}: no harm", None)
    assert f"- Sigrun {recap} Ogre: no harm." in table.text("log --markdown")


def test_no_view_moves_with_an_npcs_traits_factors_or_damage(table, tmp_path):
    other = Gm(shutil.copytree(table.root, tmp_path / "other"))
    other("edit ogre health=great --skill Club=superb --attack Club,Strength+3")
    for gm in (table, other):
        gm("fight start sigrun ogre")
    damage = [
        gm(line)["blows"][0]["damage"]
        for gm in (table, other)
        for line in (
            "attack ogre sigrun --dice total:2 --defense-dice total:0",
            "attack sigrun ogre --dice total:3 --defense-dice total:0",
        )
    ]
    assert damage == [5, 4, 6, 3]
    assert views(table) == views(other)


def test_it_meets_no_other_games_words(table):
    for line in (*WORKED_FIGHT[3:], "power sigrun Rage --bonus sword=+1"):
        table(line)
    printed = table.text("export --all --format html")
    text = re.sub(r"<style>.*?</style>", "", "".join([*views(table), printed]), flags=re.S)
    text = text.replace('"karma": null', "")
    assert re.findall(r"(?i)karma|bowl|coin|discipline|superfudge|fudge.point|speed", text) == []


def test_the_sheet_has_her_own_traits_on_the_campaigns_ladder(table):
    table("config ladder very-good")
    table("edit sigrun luck=very-good")
    table("power sigrun Rage --bonus sword=+1")
    (pc,) = table("status --players")["party"]
    assert [(a["name"], a["rung"], a["roll"]) for a in pc["attributes"]][-1] == (
        ("Luck", "Very Good", "4dF +2")
    )
    assert [(s["name"], s["rung"], s["now"], s["roll"]) for s in pc["skills"]] == [
        ("Sword", "Very Good", "Great", "4dF +3"),
        ("Dodge", "Fair", "Fair", "4dF"),
    ]
    printed = table.text("export sigrun --format html")
    assert all(words in printed for words in ("Very Good", "Sword, ODF +4", "by damage"))


def test_her_counters_show(table):
    table("count sigrun arrows 7/12")
    assert table("status --players")["party"][0]["counters"][0]["value"] == 7
    assert "7/12" in table.text("status --players")
