"""Every table of both games."""

from collections import Counter
from itertools import product

import pytest

from gmtool import core
from gmtool.core.combat.fighters import parse_tactics
from gmtool.core.dice.methods import METHODS, Dice
from gmtool.core.games.labyrinth.rules import score_bonus
from gmtool.core.games.superfudge.costs import ATTRIBUTE_RAISES, DISCIPLINE_RAISES

WEIGHTS = {
    "4dF": [1, 4, 10, 16, 19, 16, 10, 4, 1],
    "3d6": [4, 6, 25, 46, 54, 46, 25, 6, 4],
    "d6-d6": [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1],
    "d4-d4": [1, 2, 3, 4, 3, 2, 1],
}


@pytest.mark.parametrize("name", WEIGHTS)
def test_method_weights(name):
    method = METHODS[name]
    ways = Counter(map(method.read, product(method.faces, repeat=method.count)))
    assert [ways[n] for n in range(-method.reach, method.reach + 1)] == WEIGHTS[name]


@pytest.mark.parametrize("name", WEIGHTS)
def test_the_tool_rolls_by_those_weights(gm, name):
    times, weights = 4000, WEIGHTS[name]
    seen = Counter(
        r["total"] for r in gm(f"roll --method {name} --times {times} --seed 1")["rolls"]
    )
    expected = {n - len(weights) // 2: times * w / sum(weights) for n, w in enumerate(weights)}
    chi_square = sum((seen[n] - count) ** 2 / count for n, count in expected.items())
    assert set(seen) == set(expected) and chi_square < 30  # p = 0.001 at 10 degrees of freedom


def test_coins_are_fair(gm):
    rolls = gm("roll 4dF+2c --dice 0 --dice 0 --times 2000 --seed 1")["rolls"]
    heads = Counter(roll["terms"][1]["value"] for roll in rolls)
    assert 430 < heads[0] < 570 and 920 < heads[1] < 1080 and 430 < heads[2] < 570


def test_the_3d6_table():
    results = [core.roll("", Dice(0), typed=f"3d6:{n}").total for n in range(3, 19)]
    assert results == [-4, -4, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 4, 4]


def test_the_ladders():
    assert ", ".join(core.rung_word(n) for n in range(-4, 5)) == (
        "Abysmal, Terrible, Poor, Mediocre, Fair, Good, Great, Superb, Legendary"
    )
    assert ", ".join(core.rung_word(n, "very-good") for n in range(-3, 6)) == (
        "Abysmal, Poor, Mediocre, Fair, Good, Very Good, Great, Superb, Legendary"
    )
    for ladder, value in product(("standard", "very-good"), range(-9, 10)):
        assert core.rung_value(core.rung_word(value, ladder), ladder) == value


def test_attribute_costs(empty):
    costs = [empty(f"create A{n + 3} --npc aim={n}")["cost"] for n in range(-3, 4)]
    assert costs == [-15, -8, -3, 0, 3, 8, 15]
    assert [ATTRIBUTE_RAISES[n] for n in range(-3, 4)] == [20, 15, 7, 4, 5, 7, 10]


def test_discipline_costs_and_coins(empty):
    levels = ["hobby", "student", "pro", "expert", "master"]
    assert [empty(f"create {n}x --discipline Cook={n}")["cost"] for n in levels] == [
        1,
        3,
        6,
        10,
        15,
    ]
    assert list(DISCIPLINE_RAISES.values()) == [2, 3, 4, 5, 6]
    for coins, name in enumerate(levels):
        assert empty(f"roll {name}x aim cook --dice 0/{coins}")["rolls"][0]["total"] == coins
        assert empty.refused(f"roll {name}x aim cook --dice 0/{coins + 1}")["code"] == "bad_dice"


def test_gifts_cost_and_faults_give(empty):
    assert empty("create A --gift Keen --gift Rich=2 --fault Vain")["cost"] == 2
    assert empty("create B --fault Hunted=2")["cost"] == -2


def test_margins():
    wounds = [core.wound_for_margin(margin) for margin in range(-1, 12)]
    doubled = [level for level in core.WOUND_LEVELS for _ in range(2)]
    assert wounds == [None, None, *doubled, "near_death"]


@pytest.mark.parametrize(
    ("wounds", "penalty"),
    [((4, 0, 0, 0, 0), 0), ((0, 3, 0, 0, 0), -1), ((0, 2, 1, 0, 0), -2), ((0, 0, 0, 1, 0), -2)],
)
def test_only_the_worst_box_gives_a_penalty(wounds, penalty):
    assert core.wound_penalty(wounds) == penalty


@pytest.mark.parametrize(
    ("track", "full"), [("pc", "4/3/1/1/1"), ("henchman", "2/1/1/1/0"), ("thug", "0/1/0/1/0")]
)
def test_scratches_overflow_until_the_track_is_full(empty, track, full):
    empty(f"create Al --track {track}")
    marked = [empty("wound al scratch")["marked"] for _ in range(sum(map(int, full.split("/"))))]
    assert marked == sorted(marked, key=core.WOUND_LEVELS.index) and empty.boxes("al") == full
    assert empty("wound al scratch")["marked"] is None


def test_tactics_on_dice():
    stream = Dice(0).stream()
    assert [parse_tactics(f"d6:{n}", stream) for n in range(1, 7)] == [-2, -1, 0, 0, 1, 2]
    faces = ["++", "0+", "+-", "00", "0-", "--"]
    assert [parse_tactics(pair, stream) for pair in faces] == [2, 1, 0, 0, -1, -2]
    assert {parse_tactics("random", stream) for _ in range(99)} == {-2, -1, 0, 1, 2}


def test_score_bonuses():
    bonuses = [score_bonus(score) for score in range(3, 19)]
    assert bonuses == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


def test_the_python_api_is_all_there():
    assert all(getattr(core, name) is not None for name in core.__all__)
    dice = Dice(7)
    totals = [core.roll("d1000", dice).total for _ in range(3)]
    assert len(set(totals)) == 3 and core.roll("d1000", Dice(7)).total == totals[0]
