"""Whole lines of an evening of each game, as a GM says them at the table prompt."""

import io
import json
import shutil
import sys

import pytest

from gmtool.cli.table_prompt.meaning import meaning
from gmtool.core.errors import GmError
from tests.gm import Gm

SETUPS = {
    "superfudge": ["init --samples", "fight start shade brick zip baron thug:3"],
    "fudge": [
        "init --game fudge --samples",
        "fight start party troll brigand:2",
        "count corvin luck 2",
        "count b1 hp 6",
    ],
    "ll": [
        "init --game ll",
        "create Hob --class thief dex=16 hp=7",
        "create Wenna --class cleric hp=6 gold=120",
        "count g1 5",
    ],
}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    root = tmp_path_factory.mktemp("games")
    for game, lines in SETUPS.items():
        for line in lines:
            Gm(root / game)(line)
    return root


@pytest.fixture
def table(originals, tmp_path):
    return lambda game: Gm(shutil.copytree(originals / game, tmp_path / game))


@pytest.fixture
def at_the_prompt(monkeypatch):
    def answer(gm, line):
        monkeypatch.setattr(sys, "stdin", io.StringIO(f"{line}\n"))
        return json.loads(gm.run("play --json").out)

    return answer


def by_game(**cases):
    return [(game, *case) for game, own in cases.items() for case in own.items()]


@pytest.mark.parametrize(
    ("game", "line", "command"),
    by_game(
        superfudge={
            "zip speed check": "roll zip speed",
            "zip speed check against good rolled 2": "roll zip speed vs good --dice 2",
            "brick vs baron brawn": "roll brick brawn vs baron brawn",
            "zip punches thug 2": "attack zip:speed thug 2",
            "shade shoots t1": "attack shade:pistol t1",
            "zip hits the baron": "attack zip baron",
            "shade shoots t1 with pistol": "attack shade t1 with pistol",
            "t3 flees": "fight remove t3",
            "ixion joins": "fight add ixion",
            "zip is hurt": "wound zip hurt",
            "zip gets 2 scratches": "wound zip 2 scratches",
            "zip gets a scratch": "wound zip a scratch",
            "party rests 2 weeks": "heal party 2 weeks",
            "round again": "round again",
            "fight over": "fight over",
        },
        fudge={
            "ysolde rolls stealth vs troll perception": "roll ysolde stealth vs troll perception",
            "petra lore check": "roll petra lore",
            "corvin climbing difficulty good": "roll corvin climbing vs good",
            "petra lore vs great rolled -1": "roll petra lore vs great --dice -1",
            "petra has 3 fudge points": "count petra fudge points 3",
            "petra fudge points 3": "count petra fudge points 3",
            "corvin luck -1": "count corvin luck -1",
            "troll attacks corvin": "attack troll corvin",
            "troll claws corvin": "attack troll:claws corvin",
            "corvin hits troll +1": "attack corvin troll +1",
            "ysolde shoots troll": "attack ysolde:bow troll",
            "ysolde shoots at b1 at good": "attack ysolde:bow b1 vs good",
            "ysolde attacks b2 with bow vs good --dice +2": (
                "attack ysolde b2 with bow vs good --dice +2"
            ),
            "corvin takes 5 damage": "wound corvin 5",
            "corvin takes a scratch": "wound corvin a scratch",
            "b2 very hurt": "wound b2 very hurt",
            "b1 takes 2 hp": "count b1 hp -2",
            "petra heals corvin good": "heal corvin good",
            "petra uses slumber b1": "attack petra:slumber b1",
            "corvin rests a week": "heal corvin a week",
            "troll status": "show troll",
        },
        ll={
            "hob str check": "roll hob str",
            "g1 takes 1d8": "count g1 -1d8",
            "hob takes 4 damage": "count hob hp -4",
            "hob gets 4 damage": "count hob hp -4",
            "hob gets -3 hp": "count hob hp -3",
            "hob loses -3 hp": "count hob hp -3",
            "hob has -3 hp": "count hob hp =-3",
            "damage hob 6": "count hob hp -6",
            "damage g1 2": "count g1 -2",
            "wound hob 6": "count hob hp -6",
            "heal hob 1d6+1": "count hob hp +1d6+1",
            "wenna heals hob 3": "count hob hp +3",
            "hob gains 200 xp": "count hob xp 200",
            "party xp +450": "count party xp 450",
            "give wenna 50 gp": "count wenna gold +50",
            "wenna spends 20 gold": "count wenna gold -20",
            "hob levels up": "advance hob level",
        },
    ),
)
def test_a_line_stands_for_a_command_that_works(table, game, line, command):
    gm = table(game)
    words = meaning(line.split(), str(gm.root))
    assert " ".join(words) == command
    if line == "round again":
        gm("round zip=baron")
    gm(words)


@pytest.mark.parametrize(
    "line",
    [
        "petra heal",
        "petra heal +1",
        "petra heal animals",
        "petra use rope vs good",
        "petra attack vs good",
        "petra takes cover",
        "petra find traps +1",
        "petra sanity check",
        "petra gets a grip",
        "corvin luck",
        "corvin luck +1 vs good",
        "petra attacks troll --new",
    ],
)
def test_a_skill_that_she_lacks_is_still_rolled(originals, line):
    assert " ".join(meaning(line.split(), str(originals / "fudge"))) == f"roll {line}"


@pytest.mark.parametrize(
    ("game", "line", "would_do"),
    by_game(
        superfudge={
            "baron shoots zip": "attack baron:saber zip",
            "t2 is out": "wound t2 incapacitated, or fight remove t2",
            "shade gets 2 fudge points": "karma white 2, or edit shade --points 2",
            "white die for brick": "Try: succeed brick, or karma white brick",
            "heal zip": "heal zip scratches, or heal zip all, or heal zip --result good",
            "zip has 2 wounds": "count zip wounds 2",
            "zip gets +1 attack": "count zip attack 1",
            "who": "Try: list",
            "how is zip": "show NAME",
            "add thug": "fight add NAME",
            "give shade driver 2": "edit NAME",
            "initiative": "Try: tactics",
            "bowl": "Try: karma",
            "notes": "Try: note",
            "recap": "Try: log --markdown",
            "help recap": "Try: log --markdown",
        },
        fudge={
            "corvin spends a fudge point": "fudge corvin +1, or fudge corvin +4",
            "b1 takes 3": "count b1 hp -3, or wound b1 3",
            "b2 dies": "wound b2 incapacitated",
            "kill b2": "wound b2 incapacitated",
            "troll attacks corvn": "Corvin Tull",
            "petra heals corvin": "heal corvin --result good",
            "party xp +3": "Try: session end party=3",
            "give party 3 xp": "Try: session end party=3",
            "fight ysolde vs troll": "fight start ysolde vs troll",
            "wounds": "Try: status",
            "initiative": "Try: round",
        },
        ll={
            "create Tam thief 2": "class=thief",
            "roll initiative": "roll 2x1d6",
            "goblins 3 hp 1d8": "count goblins N",
            "borin str check": "list the characters",
            "hob": "For her sheet, use show.",
            "torches 6": "count torches N",
            "hob attacks g1": "d20+1 vs 13",
            "hob save vs poison": "d20+1 vs 13",
            "hob d20+2": "roll d20+2 --note Hob",
            "hob gains 1 level": "count hob level 1",
            "hob has 12 str": "count hob str 12",
            "hob finds 3 torches": "count hob torches 3",
            "g1 dies": "count g1 0",
            "damage": "count NAME hp -N",
            "rest": "count NAME hp +N",
            "initiative": "roll 2x1d6",
            "xp 450": "count NAME COUNTER +N",
        },
    ),
)
def test_a_refusal_gives_the_lines_that_would_do(table, at_the_prompt, game, line, would_do):
    gm = table(game)
    before = gm.files()
    assert would_do in at_the_prompt(gm, line)["error"]["hint"]
    assert gm.files() == before


def test_a_name_in_use_wins_over_a_verb(table):
    gm = table("ll")
    gm("create Give")
    assert meaning(["give", "str"], str(gm.root)) == ["roll", "give", "str"]
    with pytest.raises(GmError, match="own book"):
        meaning(["give", "attacks", "hob"], str(gm.root))


def test_a_colon_may_follow_note(gm, at_the_prompt):
    at_the_prompt(gm, "note: the troll's bell # twice")
    assert (gm.root / "notes.md").read_text().endswith("- the troll's bell # twice\n")


@pytest.mark.parametrize("copies", ["baron 3 thugs", "baron thug x3", "3 thug baron"])
def test_copies_are_counted_as_they_are_said(gm, copies):
    gm(f"start fight {copies} zip")
    names = {fighter["name"] for fighter in gm("status")["fighters"]}
    assert names == {"Baron", "Thug 1", "Thug 2", "Thug 3", "Zip"}


def test_a_number_between_two_names_is_not_guessed_at(gm):
    assert gm.refused("fight start thug 3 zip")["hint"] == "Try: thug:3 zip, or thug zip:3"


def test_weeks_of_rest_need_no_option(gm):
    gm("wound zip very hurt")
    gm("heal zip a week")
    assert gm.boxes("zip") == "0/1/0/0/0"


def test_a_class_and_a_level_are_typed_like_scores(table):
    gm = table("ll")
    assert "Dwarf 3 · smith" in gm.text("create Tam class=dwarf level=3 background=smith str=16")
    assert "ac -1" in gm.text("create Bran hp=18 ac=-1")
    assert "twice" in gm.refused("edit tam level=4 --level 5")["message"]


def test_an_attribute_called_scale_is_said_not_to_be_her_size(table):
    notes = table("fudge")("create Ogre scale=4")["notes"]
    assert notes == ["An attribute called Scale isn't her size. For that, undo and use --scale."]


def test_a_change_names_those_who_lack_the_counter(table):
    assert table("ll")("count party gold +50")["notes"] == ["Left out Hob: no gold."]
