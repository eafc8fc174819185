"""A test for each ruling outside a round. tests/fights has R11 and R13 to R15."""

import re

import pytest

from gmtool.core.games.superfudge.rules import half_toughness
from gmtool.render.rules import RULINGS
from tests.gm import PROJECT


def one(gm, line):
    return gm(f"roll {line}")["rolls"][0]


def blow(gm, line):
    return gm(f"attack {line}")["blows"][0]


def terms(roll):
    return {term["label"]: term["value"] for term in roll["terms"]}


def test_every_ruling_has_a_test():
    source = "".join(path.read_text() for path in (PROJECT / "tests").rglob("test_*.py"))
    assert {int(n) for n in re.findall(r"def test_r([0-9]+)_", source)} == set(RULINGS)


def test_r1_totals_are_never_clamped(gm):
    assert one(gm, "superb --dice 3")["rung"] == "Legendary+2"
    assert one(gm, "mediocre --dice -4")["rung"] == "Abysmal-1"


def test_r2_verdicts(gm):
    assert one(gm, "good --dice 4")["success"] is None
    assert [one(gm, f"good vs superb --dice {n}")["success"] for n in (1, 2)] == [False, True]

    def sides(line):
        return [(roll["success"], roll["margin"]) for roll in gm(f"roll {line}")["rolls"]]

    assert sides("shade speed vs baron brains --dice 0 --vs-dice 0") == [(True, 1), (False, -1)]
    assert sides("shade speed vs baron brains --dice 0 --vs-dice 1") == [(False, 0), (False, 0)]
    assert sides("mira cha class vs borin int --dice -4 --vs-dice 0") == [(False, 2), (True, -2)]


def test_r3_the_very_good_ladder(gm):
    gm("config ladder very-good")
    gm("edit borin str=18")
    assert one(gm, "borin str --dice 0")["rung"] == "Great"
    assert one(gm, "borin str vs superb --dice 0")["margin"] == -1
    assert one(gm, "very good --dice 0")["total"] == 2
    assert one(gm, "shade aim vs great --dice 0")["margin"] == 0
    assert one(gm, "shade aim --dice 0 --ladder very-good")["rung"] == "Great"
    assert "no 'terrible'" in gm.refused("roll terrible")["message"]


def test_r4_other_words_and_defaults(empty):
    made = empty("create Al quickness=great --discipline Cook=hobby")
    assert made["attributes"] == dict.fromkeys(made["attributes"], 0) | {"speed": 2}
    assert len(made["attributes"]) == 7 and made["disciplines"] == {"Cook": "Hobbyist"}


def test_r5_one_discipline_any_coins(gm):
    assert gm.refused("roll shade aim policeman boxer")["code"] == "against_rules"
    assert one(gm, "shade aim boxer --coins 7 --dice 0/7")["total"] == 9
    assert one(gm, "shade aim policeman --coins 0 --dice 0")["total"] == 2


def test_r6_a_budget_binds_only_a_new_pc(empty):
    empty("config budget 8/3/0")
    assert "15 of 8 on attributes" in empty.refused("create Al aim=superb")["message"]
    assert empty.refused("create Al --gift Rich")["code"] == "over_budget"
    assert empty("create Al aim=good --gift Rich --budget 4")["cost"] == 4
    assert empty("create Bo aim=superb --force")["notes"]
    assert empty("create Cy aim=superb --npc")["cost"] == 15
    assert empty("edit al brawn=superb")["cost"] == 19
    assert empty("power al Flight")["cost"] == 19
    assert empty("power al Flight --cost 3")["cost_parts"]["gifts"] == 4


def test_r7_raises_go_a_step_at_a_time(empty):
    empty("create Al craft=terrible")
    empty("edit al --points 99")
    assert [empty("advance al aim")["fudge_points"] for _ in range(3)][-1] == 99 - 22
    assert [empty("advance al craft")["fudge_points"] for _ in range(3)][-1] == 77 - 26
    assert empty("advance al Cook")["fudge_points"] == 49
    assert "--cost" in empty.refused("advance al aim")["hint"]
    assert empty("advance al aim --cost 20")["prices"] == {"aim": 35}
    assert empty.refused("advance al --perk Castle")["code"] == "against_rules"
    assert empty("advance al --perk Castle --cost 9")["perks"] == ["Castle"]
    empty("edit al --fault Vain")
    assert empty("advance al vain --cost 20")["faults"] == []


def test_r7_the_gm_prices_what_no_table_does(empty):
    assert "--price" in empty.refused("create Al --discipline Cook=super_master")["hint"]
    assert empty("create Al --discipline Cook=super-master --price cook=25")["cost"] == 25
    assert empty("create Bo --npc brawn=legendary")["notes"]
    assert empty("edit al cook=student")["cost"] == 3


@pytest.mark.parametrize(
    ("levels", "warnings"),
    [("expert pro", 0), ("expert expert", 1), ("master student", 1), ("master pro", 2)],
)
def test_r8_rare_disciplines_only_warn(empty, levels, warnings):
    options = "--discipline Cook={} --discipline Pilot={}".format(*levels.split())
    assert len(empty(f"create Al {options}")["notes"]) == warnings
    assert empty(f"create Bo --npc {options}")["notes"] == []


def test_r9_power_bonuses(gm):
    gm("power shade Focus --bonus aim=+1 --bonus attack=+2 --bonus pistol=+4")
    gm("edit shade --attack fists=brawn")
    assert terms(one(gm, "shade aim --dice 0"))["Focus"] == 1
    assert blow(gm, "shade baron --dice 0/0 --dry-run")["offense"]["total"] == 10
    assert blow(gm, "shade baron --with fists --dice 0 --dry-run")["offense"]["total"] == 2
    assert (gm("show shade")["attributes"]["aim"], gm("show shade")["cost"]) == (2, 21)
    gm("power shade focus --off")
    assert one(gm, "shade aim --dice 0")["total"] == 2
    assert one(gm, "shade aim vs terrible --dice ----")["success"]


def test_r9_bonuses_come_before_halving_and_splitting(gm):
    gm("power brick Hard --bonus toughness=+1 --bonus speed=+3")
    assert blow(gm, "baron brick --dice total:0 --defense-dice 0/0")["defense"]["total"] == 4
    gm("fight start baron brick")
    gm("round baron=brick --dice baron=total:-9 --speed brick=1")
    assert gm.fighter("Brick")["carry"] == 1


def test_r10_half_toughness_rounds_toward_superb():
    assert [half_toughness(n) for n in range(-3, 4)] == [-1, -1, 0, 0, 1, 1, 2]


def test_r12_the_penalty_is_on_every_roll(gm):
    gm("wound shade hurt")
    gm("wound baron very hurt")
    line = "shade baron --dice 0/0 --defense-dice 0/0 --dry-run"
    assert [blow(gm, line)[side]["total"] for side in ("offense", "defense")] == [2, 2]
    waived = blow(gm, f"{line} --no-penalty")
    assert [waived[side]["total"] for side in ("offense", "defense")] == [3, 4]
    assert [one(gm, f"shade aim --dice 0 {x}")["total"] for x in ("", "--no-penalty")] == [1, 2]


def test_r16_a_target_who_is_down_rolls_nothing(gm):
    gm("edit brick --defense Wrestler,+2")
    gm("wound brick incapacitated")
    defense = blow(gm, "baron brick --dice 0/0 --target-tactics -2")["defense"]
    assert terms(defense) == {"down": -2, "half Toughness": 1, "armor": 2, "Stone skin": 1}


def test_r17_any_track_with_a_box_that_fells(empty):
    assert "R17" in empty.refused("create Al --track 4/3/1/0/0")["message"]
    empty("create Al --track 1/0/0/1/0")
    assert empty("wound al near death")["marked"] == "incapacitated"
    again = empty("wound al 3")
    assert again["marked"] is None and "no box left" in again["notes"][0]
    assert empty.boxes("al") == "0/0/0/1/0"


@pytest.mark.parametrize(
    ("name", "before", "how", "after"),
    [
        ("zip", "2/2/1/0/0", "--result good", "0/1/0/0/0"),
        ("zip", "2/2/1/0/0", "--result fair", "2/2/1/0/0"),
        ("zip", "0/0/1/1/1", "--result great", "0/1/1/0/0"),
        ("zip", "0/0/0/0/1", "--result legendary", "0/1/0/0/0"),
        ("zip", "1/1/0/1/0", "--weeks 2", "0/1/0/0/0"),
        ("zip", "0/0/0/0/1", "--weeks 1 --force", "0/0/0/1/0"),
        ("thug", "0/1/0/1/0", "--result good", "0/1/0/0/0"),
        ("zip", "3/2/0/0/0", "scratches", "0/2/0/0/0"),
        ("zip", "3/2/0/0/0", "scratch", "2/2/0/0/0"),
        ("zip", "3/2/1/0/0", "very hurt", "3/2/0/0/0"),
        ("zip", "3/2/1/1/1", "all", "0/0/0/0/0"),
    ],
)
def test_r18_healing(gm, name, before, how, after):
    gm(f"wound {name} --set {before}")
    gm(f"heal {name} {how}")
    assert gm.boxes(name) == after


def test_r18_nothing_heals_unasked(gm):
    gm("wound zip --set 1/0/0/0/1")
    assert "--force" in gm.refused("heal zip --weeks 4")["hint"]
    gm("session end")
    assert gm.boxes("zip") == "1/0/0/0/1"


def test_r19_the_bowl_becomes_points(gm):
    gm("karma set 1 4")
    assert gm.refused("session end shade=1")["code"] == "against_rules"
    assert gm("session end")["points"] == 0 and gm("karma")["black"] == 0
    gm("karma set 3 0")
    for shares in ("", "shade=2", "shade=4", "baron=3", "borin=3", "shade=4 zip=-1"):
        gm.refused(f"session end {shares}")
    gm("session end party=1")
    assert [gm(f"show {n}")["fudge_points"] for n in ("shade", "brick", "zip")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("line", "karma", "wound"),
    [
        ("shade baron --dice total:0 --defense-dice total:3", "succeed", "hurt"),
        ("shade baron --dice total:0 --defense-dice total:3", "succeed --wound near", "near_death"),
        ("shade baron --dice total:9 --defense-dice total:3", "fail", None),
        ("baron shade --dice total:9 --defense-dice total:3", "succeed", None),
        ("baron shade --dice total:0 --defense-dice total:3", "fail", "hurt"),
    ],
)
def test_r20_karma_rewrites_the_wound_and_keeps_the_totals(gm, line, karma, wound):
    gm("karma set 2 2")
    rolled = blow(gm, line)
    forced = gm(f"karma {karma}")["blows"][0]
    assert (forced["wound"], forced["margin"]) == (wound, rolled["margin"])
    marked = [level for level, n in gm(["show", forced["defender"]])["wounds"].items() if n]
    assert marked == [wound] * bool(wound)
    for again in ("succeed", "fail"):
        assert gm.refused(f"karma {again}")["code"] == "nothing_to_do"


def test_r20_only_a_pc(gm):
    gm("karma white")
    gm("roll baron aim vs superb --dice 0")
    assert gm.refused("karma succeed")["code"] == "nothing_to_do"
    assert gm.refused("karma succeed baron")["code"] == "against_rules"


@pytest.mark.parametrize(("level", "bonus"), [(1, 1), (2, 1), (3, 2), (5, 2), (6, 3), (9, 4)])
def test_r21_class_tasks(gm, level, bonus):
    gm(f"edit borin --level {level}")
    for words in ("class", "fighter", "class background", "blacksmith fighter"):
        assert one(gm, f"borin dex {words} --dice 0")["total"] == bonus
    for words in ("background", "blacksmith", "experienced"):
        assert one(gm, f"borin dex {words} --dice 0")["total"] == 1


@pytest.mark.parametrize("lowest", ["----", "3d6:4", "d6-d6:1-6", "d4-d4:1-4"])
def test_r22_the_lowest_result_fumbles(gm, lowest):
    assert one(gm, f"borin str +9 vs fair --dice {lowest}")["success"] is False
    assert not one(gm, f"shade aim --dice {lowest}")["fumble"]
    assert not one(gm, f"good --dice {lowest}")["fumble"]
    gm("config game ll")
    assert one(gm, f"good --dice {lowest}")["fumble"]
    assert not one(gm, "borin str --dice d6-d6:1-5")["fumble"]
    assert not one(gm, "d20 --dice 1")["fumble"]


def test_r23_bleeds(gm):
    gm("bleed borin str --until 'the new moon'")
    for _ in range(4):
        shown = gm("bleed borin str")
    assert one(gm, "borin str --dice 0")["rung"] == "Abysmal"
    assert (shown["scores"]["str"], shown["bonuses"]["str"]) == (15, 1)
    assert "R23" in gm.refused("bleed borin str")["message"]
    gm("session end")
    assert one(gm, "borin str --dice 0")["rung"] == "Fair"
    gm("bleed borin str --restore")
    assert one(gm, "borin str --dice 0")["rung"] == "Good"


def test_r24_any_class_and_nothing_of_superfudge(gm):
    assert gm("create Tam --class 'Rat Catcher'")["class"] == "Rat Catcher"
    assert gm("edit tam --class 'magic user'")["class"] == "Magic-User"
    gm("karma white")
    for line in (
        "roll tam str --coins 1",
        "wound tam hurt",
        "attack tam shade",
        "attack shade tam",
        "karma succeed tam",
        "advance tam",
        "fight start tam",
        "edit tam --discipline Cook=pro",
        "bleed shade aim",
    ):
        assert gm.refused(line)["code"] == "wrong_game", line
