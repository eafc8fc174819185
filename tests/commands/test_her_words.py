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
            "baron escapes": "fight remove baron",
            "shade aim policeman vs good, rolled +1 and 2 heads": (
                "roll shade aim policeman vs good --dice +1 and 2 heads"
            ),
            "attack zip t3 rolled 1/1": "attack zip t3 --dice 1/1",
            "zip heals brick with a great result": "heal brick with a great result",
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
            "petra uses slumber on b2": "attack petra:slumber b2",
            "petra casts slumber on b2": "attack petra:slumber b2",
            "petra casts poultice on corvin": "use petra poultice on corvin",
            "b1 runs away": "fight remove b1",
            "corvin fudge wound": "fudge corvin wound",
            "corvin raises shield": "advance corvin shield",
            "corvin attacks troll +1 for flanking": "attack corvin troll +1",
            "petra lore +1 for the book vs good": "roll petra lore +1 vs good",
            "petra effect Dazed -1": "effect petra Dazed -1",
            "roll petra lore rolled 2": "roll petra lore --dice 2",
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
            "party gains 120 xp each": "count party xp 120",
            "d20+2 vs 13 rolled 15": "roll d20+2 vs 13 --dice 15",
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
    elif "corvin" in line and words[0] in ("fudge", "advance", "use"):
        gm("wound corvin hurt")
        gm("edit corvin --points 9")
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
        "petra raises dead",
        "petra run",
        "petra cast bones",
        "petra troll lore",
        "petra arts and crafts",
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
            "shade spends a white die": "succeed shade, or succeed NAME by shade",
            "zip uses a white die": "succeed zip, or succeed NAME by zip",
            "create Owl acrobat=expert": "Try: --discipline acrobat=expert",
            "edit zip gift=Lucky": "Try: --gift Lucky",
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
            "ysolde spends a fudge point": "Try: count ysolde luck N",
            "corvin uses a fudge point to reroll": "fudge corvin +1",
            "corvin grapples the troll": "attack corvin troll, or roll corvin TRAIT vs troll TRAIT",
            "edit petra defense=dodge": "Try: --defense dodge",
            "petra effect Dazed -1 for two rounds": "--rounds 2",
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
            "hob d20+2 vs 13 rolled 15": "roll d20+2 vs 13 --note Hob --dice 15",
            "wandering monster 1in6": 'Try: roll 1in6 --note "wandering monster"',
            "goblins morale 2d6 vs 7": 'Try: roll 2d6 vs 7 --note "goblins morale"',
            "borin heals hob 1d6": "list the characters",
            "cuont g1 1d8": "Did you mean count?",
            "clear g1": "count COUNTER --clear",
            "party rests": "Try: count party hp +N",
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


@pytest.mark.parametrize(
    "copies", ["baron 3 thugs", "baron thug x3", "3 thug baron", "baron and 3 thugs"]
)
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


@pytest.mark.parametrize("line", ["roll ysolde bow", "attack ysolde troll"])
def test_a_number_after_the_difficulty_is_said_to_move_it(table, line):
    gm = table("fudge")
    warning = "-1 moved the difficulty. If it is a modifier to the roll, put it before vs."
    assert warning in gm(f"{line} vs great -1")["notes"]
    assert warning not in gm(f"{line} -1 vs great --amend").get("notes", [])


def test_one_dice_option_serves_several_fighters(table):
    line = "round corvin=b1 ysolde=b2 --seed 1 --dice corvin=1 {} ysolde=++0- {} b1=-2"
    gm = table("fudge")
    spelled_out = gm.text(line.format("--dice", "--dice"))
    gm("undo")
    assert gm.text(line.format("", "")) == spelled_out


def test_a_recap_points_to_the_game_session_that_just_ended(gm):
    gm("roll zip speed vs good")
    gm("session end")
    gm("roll zip aim vs good")
    assert gm("log --story")["notes"] == ["For the game session that just ended, add --session 1."]
    assert not gm("log --story --session 2").get("notes")


def test_an_effect_with_no_wound_is_not_explained_as_a_graze(table):
    shown = table("fudge").text("attack petra:slumber b2 --dice 0 --defense-dice 0")
    assert "Result  Asleep\n" in shown
