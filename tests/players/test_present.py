"""The players' view tells how things stand now, and what each PC is to roll."""

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.players.table import PublicTableReader
from tests.phones.paused import start_round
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
    usual = pc(empty, "Ox")["blows"][0]
    assert (usual["name"], usual["with"], usual["roll"]) == ("Brawn", "Brawn", "4dF +2")
    empty("power ox Ray --attack aim,+3")
    empty("edit ox --usual ray")
    empty("wound ox incapacitated")
    assert [(blow["name"], blow["roll"]) for blow in pc(empty, "Ox")["blows"]] == [
        ("Ray", "4dF +1"),
        ("Brawn", "4dF"),
        ("Defense", "−2, with no roll"),
    ]


@pytest.mark.parametrize(
    ("lines", "barred"),
    [
        ("fight next", [None, None]),
        ("use zip ray --off", [None, "off"]),
        ("attack zip:ray t1; fight next", [None, "no uses left"]),
        ("effect zip Wet", [None, "blocked while Wet"]),
        ("effect zip Held --out", ["Held", "Held"]),
        ("wound zip incapacitated", ["Incapacitated", "Incapacitated"]),
        ("power zip Fly --new --busy", ["busy with Fly", "busy with Fly"]),
    ],
)
def test_an_attack_is_barred_just_when_the_tool_would_refuse_it(fight, lines, barred):
    for line in ("power zip Ray --attack aim --uses 1/fight --unless Wet", *lines.split("; ")):
        fight(line)
    *attacks, defense = pc(fight, "Zip")["blows"]
    assert [attack["barred"] for attack in attacks] == barred and not defense["barred"]
    for attack in attacks:
        ran = fight.run(f"attack zip:{attack['name']} baron --dry-run")
        assert bool(ran.code) == bool(attack["barred"])


def test_her_defense_says_how_speed_has_changed_it(fight):
    def defense():
        row = pc(fight, "Zip")["blows"][-1]
        return row["roll"], row["remark"]

    assert defense() == ("4dF +3, 1 coin", None)
    fight("fight next")
    assert defense() == ("4dF +6, 1 coin", "Counts +3 Speed carried from last round")
    fight("attack t1 zip --dice total:-9")
    assert defense() == ("4dF, 1 coin", "Counts 0 of this round's Speed, not all of it")


def test_a_defense_against_spirit_is_awaited_as_that_roll(fight):
    fight("edit zip spirit=great")
    fight("power zip Frail --against HUSH=-2")
    fight("power baron Dread --attack brains --vs spirit --kind HUSH")
    start_round(fight, "baron:dread=zip", dice=["baron=total:3"])
    awaited = table(fight)["awaited"]
    assert (awaited["what"], awaited["dice"]) == ("Waiting for Zip's defense with Spirit", "4dF +2")


@pytest.mark.slow
def test_a_trait_that_she_lacks_is_not_named(empty):
    for line in ("create Sigrun --game fudge", "create Ogre --npc --game fudge --skill Glare=good"):
        empty(line)
    empty("power ogre Dread --attack glare --vs HUSH --new")
    with Terminal(empty.root, "attack ogre:dread sigrun --ask --dice 0") as terminal:
        terminal.prompt("dice>")
        seen = table(empty)
        assert seen["awaited"]["dice"] == "4dF −2" and "hush" not in str(seen).lower()


def test_3d6_is_read_from_its_table(gm):
    assert pc(gm, "Zip")["dice_table"] == []
    gm("config method 3d6")
    zip_ = pc(gm, "Zip")
    assert zip_["blows"][0]["roll"] == "3d6 table +3, 1 coin"
    assert " ".join(f"{band['sum']}:{band['gives']}" for band in zip_["dice_table"]) == (
        "3–4:−4 5:−3 6–7:−2 8–9:−1 10–11:0 12–13:+1 14–15:+2 16:+3 17–18:+4"
    )


def test_an_adventurer_with_no_hit_points_is_down_unless_they_are_secret(gm):
    for change, down in (("1/8", False), ("-1", True), ("-2", True), ("--secret", False)):
        gm(f"count borin hp {change}")
        assert pc(gm, "Borin")["down"] == down == ("Down" in gm.text("status --players"))


def test_a_bleed_and_a_pcs_use_of_a_power_leave_a_line(fight):
    for name in ("zip", "baron"):
        fight(f"power {name} {name}ward --gives defense=+1")
    fight("fight hide t1")
    for line in ("bleed borin str", "use zip zipward brick", "use baron baronward t2"):
        fight(line)
    fight("use zip zipward t1")
    use, bleed = (roll["what"] for roll in table(fight)["latest"]["rolls"])
    assert use == "Zip uses zipward on Brick" and bleed.startswith("Borin bleeds")
    assert table(fight)["rolls"] == []


def test_two_like_hits_by_one_attacker_are_counted(fight):
    fight("power baron Flurry --extra-attacks 1")
    for _ in range(2):
        fight("attack baron brick --dice total:1 --defense-dice total:0")
    lines = [(line["what"], line["result"]) for line in table(fight)["condensed"]]
    assert lines == [("Baron → Brick ×2", "Hit: Scratch")]


def test_an_empty_table_says_so(empty):
    assert "No one is here yet" in empty.text("status --players")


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
