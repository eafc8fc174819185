"""The players' view tells how things stand now, and what each PC is to roll."""

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.players.table import PublicTableReader
from tests.terminal import Terminal

HIT = "--dice total:9 --defense-dice total:8"


def table(gm):
    return gm("status --players")


def said(gm):
    return [(roll["what"], roll["result"]) for roll in table(gm)["rolls"]]


def pc(gm, name):
    return next(one for one in table(gm)["party"] if one["name"] == name)


def words(roll):
    """A roll that the GM made, as a player's sheet should have it."""
    bonus = sum(term["value"] for term in roll["terms"] if term["kind"] not in ("dice", "coins"))
    return f"4dF {bonus:+d}".replace("-", "−") if bonus else "4dF"


def test_each_roll_on_a_sheet_is_the_one_that_the_tool_makes(fight):
    for line in (
        *("power zip Focus --bonus aim=+1 --bonus attack=+2", "effect zip Dazzled -3 --on defense"),
        *("wound zip hurt", "fight next", "bleed borin str", "effect borin Blessed +2"),
    ):
        fight(line)
    zip_, borin = pc(fight, "Zip"), pc(fight, "Borin")
    for name, trait in [("zip", a) for a in zip_["attributes"]] + [
        ("borin", a) for a in borin["abilities"]
    ]:
        assert trait["roll"] == words(fight(["roll", name, trait["name"]])["rolls"][0])
    offense = fight("attack zip baron --dry-run")["blows"][0]["offense"]
    assert zip_["blows"][0]["roll"] == f"{words(offense)}, 1 coin"
    for thug in ("t1", "t2"):  # The first takes all of her Speed, and what she carried.
        promised = pc(fight, "Zip")["blows"][-1]["roll"]
        defense = fight(f"attack {thug} zip --dice total:-9")["blows"][0]["defense"]
        assert promised == f"{words(defense)}, 1 coin"


def test_her_usual_attack_is_first_even_if_none_is_stored(empty):
    empty("create Ox brawn=great")
    assert pc(empty, "Ox")["blows"][0] == {"name": "Brawn", "with": "Brawn", "roll": "4dF +2"}
    empty("power ox Ray --attack aim,+3")
    empty("edit ox --usual ray")
    empty("wound ox incapacitated")
    assert [(blow["name"], blow["roll"]) for blow in pc(empty, "Ox")["blows"]] == [
        ("Ray", "4dF +1"),
        ("Brawn", "4dF"),
        ("Defense", "−2, with no roll"),
    ]


def test_a_running_view_follows_the_campaigns_ladder(empty):
    empty("create Sigrun --game fudge")
    reader = PublicTableReader(Context(str(empty.root)))
    empty("config ladder very-good")
    assert reader.latest().party[0].ladder == "very-good"


def test_a_light_blow_isnt_told_as_the_wound_before_it(fight):
    fight("attack shade baron --dice total:9 --defense-dice total:4")
    fight(f"attack zip baron {HIT}")
    assert [result for _, result in said(fight)] == ["Hit: still Very Hurt", "Hit: Very Hurt"]
    assert "Zip hits Baron: still Very Hurt." in fight.text("log --markdown")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["round zip=lookout lookout=brick --dice zip=total:9 --dice lookout=total:0"], True),
        (["attack zip lookout --dice total:9", "attack lookout brick"], True),
        (["attack zip lookout --dice total:9", "fight next", "attack lookout brick"], False),
        (["attack zip lookout --dice total:9"], False),
    ],
)
def test_a_blow_at_someone_hidden_is_told_if_he_attacks_in_that_round(fight, lines, told):
    fight("fight add lookout --hidden")
    fight("effect lookout Armored +9 --on defense")
    for line in lines:
        fight(line)
    assert ("Zip attacks Lookout" in dict(said(fight))) == told
    assert ("Zip misses Lookout" in fight.text("log --markdown")) == told


def test_old_rolls_take_a_new_name_but_not_a_namesakes(fight):
    fight(f"attack zip baron {HIT}")
    for line in ("edit zip --rename Blur", "edit baron --rename Duke", "edit brick --rename Zip"):
        fight(line)
    assert said(fight) == [("Blur attacks Duke", "Hit: Scratched")]


@pytest.mark.slow
def test_blows_show_as_they_land_and_go_if_the_round_is_cancelled(fight):
    fight("fight add lookout --hidden")
    before = table(fight)
    line = (
        "round shade=baron t1=zip lookout=brick --ask"
        " --dice t1=total:6 --dice lookout=total:0 --defense-dice baron=total:6"
    )
    with Terminal(fight.root, line) as terminal:
        terminal.prompt("offense dice>")
        assert (table(fight)["awaited"]["roll"], said(fight)) == ("offense", [])
        terminal.type("total:9")
        terminal.prompt("Zip's defense dice>")
        seen = table(fight)
        assert said(fight) == [("The Shade attacks Baron", "Hit: Hurt")]
        assert (seen["round"], seen["enemies"][0]["condition"]) == (1, "Hurt")
        assert "Waiting for Zip's defense" in fight.text("status --players")
        terminal.type("total:3")
        terminal.prompt("Brick's defense dice>")
        assert pc(fight, "Zip")["condition"] == "Hurt"
        assert "Lookout" not in str(table(fight))
        terminal.keys("\x03")
        terminal.finish()
    fight("round --cancel")
    assert table(fight) == before


@pytest.mark.slow
def test_a_dry_run_shows_nothing(fight):
    before = table(fight)
    with Terminal(fight.root, "round shade=baron --ask --dry-run") as terminal:
        terminal.prompt("offense dice>")
        assert table(fight) == before


@pytest.mark.slow
def test_a_round_being_amended_isnt_told_twice(fight):
    fight("round t1=t2 --dice t1=total:1 --defense-dice t2=total:0")
    with Terminal(fight.root, "round --amend t1=t2 t3=zip --dice t3=total:0 --ask") as terminal:
        terminal.prompt("Zip's defense dice>")
        assert (table(fight)["round"], said(fight)) == (1, [("Thug 1 attacks Thug 2", "Hit: Hurt")])


@pytest.mark.slow
def test_fudges_one_roll_is_awaited_and_an_ambush_keeps_until_it_lands(empty):
    for line in (
        *("create Sigrun --game fudge", "create Ogre --npc --game fudge"),
        *("fight start sigrun", "fight add ogre --hidden"),
    ):
        empty(line)
    with Terminal(empty.root, "round ogre=sigrun --ask") as terminal:
        terminal.prompt("dice>")
        assert table(empty)["awaited"]["what"] == "Waiting for Sigrun's dice"
        assert "Ogre" not in str(table(empty))
