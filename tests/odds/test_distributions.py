"""Exact counts, against the rules' weights, icepool, and rolling every possible way."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.core.dice.methods import METHODS, parse_throw
from gmtool.core.dice.notation import Pool, pools_in
from gmtool.core.dice.one_off import one_off_plan
from gmtool.core.dice.rolls import make_roll, opposed
from gmtool.core.errors import GmError
from gmtool.core.odds import distributions
from gmtool.core.odds.distributions import (
    Distribution,
    bands,
    method_distribution,
    pool_distribution,
)
from gmtool.core.odds.rolls import contest, open_roll, roll_odds

d, FUDGE, COIN = icepool.d, icepool.Die([-1, 0, 1]), icepool.Die([0, 1])


def plan_for(text, method="4dF", fumbles=False):
    return one_off_plan(text.split(), method, "standard", fumbles)


def chances(distribution):
    return {total: Fraction(w, distribution.out_of) for total, w in distribution.weights.items()}


class Loaded:
    """A stream whose dice show the given faces, each a face and its die's sides."""

    def __init__(self, faces):
        self._faces = iter(faces)

    def random(self):
        face, sides = next(self._faces)
        return (face + 0.5) / sides


def every_roll(plan, throw=None):
    dice = [pool.high - pool.low + 1 for pool in pools_in(*plan.pools) for _ in range(pool.count)]
    dice = dice or [len(METHODS[plan.method].faces)] * METHODS[plan.method].count
    dice = ([] if throw else dice) + [2] * plan.coins
    return [
        make_roll(plan, throw, Loaded(zip(faces, dice, strict=True)))[0]
        for faces in product(*map(range, dice))
    ]


@pytest.mark.parametrize(
    ("method", "weights"),
    [
        ("4dF", [1, 4, 10, 16, 19, 16, 10, 4, 1]),
        ("3d6", [4, 6, 25, 46, 54, 46, 25, 6, 4]),
        ("d6-d6", [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]),
        ("d4-d4", [1, 2, 3, 4, 3, 2, 1]),
    ],
)
def test_each_method_has_the_weights_in_the_rules(method, weights):
    expected = dict(enumerate(weights, -(len(weights) // 2)))
    assert method_distribution(method) == Distribution(expected, sum(weights))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4dF+2c+3", lambda: 4 @ FUDGE + 2 @ COIN + 3),
        ("4dF-3c", lambda: 4 @ FUDGE - 3 @ COIN),
        ("100d6", lambda: 100 @ d(6)),
        ("d%", lambda: d(100)),
        ("3d8x10-d6+4", lambda: (3 @ d(8)) * 10 - d(6) + 4),
        ("4d6kh3", lambda: d(6).highest(4, 3)),
        ("20d20kh10", lambda: d(20).highest(20, 10)),
        ("7d10kl2x3-5dFkh2", lambda: d(10).lowest(7, 2) * 3 - FUDGE.highest(5, 2)),
        ("(1d6+1)x10", lambda: (d(6) + 1) * 10),
        ("100*2d4", lambda: (2 @ d(4)) * 100),
        ("1d6x1,000+-1", lambda: d(6) * 1000 - 1),
        ("1d6/2", lambda: d(6) // 2),
        ("(4dF-d4)/3-d8/3x2", lambda: (4 @ FUDGE - d(4)) // 3 - d(8) // 3 * 2),
        ("(d4-2)*(2d6+2c)", lambda: (d(4) - 2) * (2 @ d(6) + 2 @ COIN)),
        ("4d6d1-5d4dh2", lambda: d(6).highest(4, 3) - d(4).lowest(5, 3)),
        ("4d6-L+2d20kh", lambda: d(6).highest(4, 3) + d(20).highest(2, 1)),
        ("d00+4dFate", lambda: d(100) + 4 @ FUDGE),
        ("100c+6dFkl4", lambda: FUDGE.lowest(6, 4) + 100 @ COIN),
    ],
)
def test_notation_agrees_with_icepool(text, die):
    die, odds = die(), roll_odds(open_roll(plan_for(text)))
    assert chances(odds.totals) == chances(Distribution(dict(die.items()), die.denominator()))
    assert odds.mean == die.mean()


def test_every_small_pool_agrees_with_reading_each_throw():
    for count, sides, highest in product(range(1, 6), range(1, 6), (True, False)):
        for keep in range(1, count + 1):
            pool = Pool("", count, 1, sides, keep, highest, -2)
            values = Counter(map(pool.value, product(range(1, sides + 1), repeat=count)))
            assert pool_distribution(pool) == Distribution(values, sides**count)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("good +2c -3", None),
        ("3d4kl2x5-2c+1c", None),
        ("great +3c", "-3"),
        ("great +1c", "----"),
        ("2d6x10+2c", "7"),
        ("3-(d4-3)/2*(3d3dl+1c)", None),
    ],
)
def test_the_odds_are_those_of_rolling_every_way(method, text, typed):
    plan = plan_for(text, method, fumbles=True)
    throw = typed and parse_throw(typed, plan.method)
    rolls, odds = every_roll(plan, throw), roll_odds(open_roll(plan, throw))
    sound = Counter(roll.total for roll in rolls if not roll.fumble)
    assert chances(odds.totals) == chances(Distribution(sound, len(rolls)))
    assert odds.fumble == Fraction(sum(roll.fumble for roll in rolls), len(rolls))
    assert odds.mean == Fraction(sum(roll.total for roll in rolls), len(rolls))


@pytest.mark.parametrize("fumbles", list(product((True, False), repeat=2)))
def test_an_opposed_check_is_judged_as_rolling_judges_it(fumbles):
    plans = plan_for("superb +1c", "d4-d4", fumbles[0]), plan_for("poor", "d6-d6", fumbles[1])
    pairs = [opposed(*pair) for pair in product(*map(every_roll, plans))]
    odds = contest(*(roll_odds(open_roll(plan)) for plan in plans))
    assert odds.win == Fraction(sum(first.success for first, _ in pairs), len(pairs))
    assert odds.lose == Fraction(sum(second.success for _, second in pairs), len(pairs))


@pytest.mark.parametrize(
    "text",
    [
        "1000d10000",
        "500d100kh250",
        "d10000+d10000",
        "d999x1000000+d999x1000+d999",
        "d9999*d9999",
        "1000d10000/2",
    ],
)
def test_a_huge_expression_is_refused_before_any_counting(text, monkeypatch):
    monkeypatch.delattr(distributions, "_sums")
    with pytest.raises(GmError, match="too large"):
        roll_odds(open_roll(plan_for(text)))


@given(
    st.dictionaries(
        st.integers(-40, 40) | st.integers(0, 10**13), st.integers(1, 10**6), min_size=1
    ),
    st.lists(st.integers(-50, 50), max_size=1) | st.just([0, 1]),
    st.integers(5, 16),
)
def test_bands_cover_every_total_once_and_never_straddle_a_difficulty(weights, starts, most):
    distribution = Distribution(weights, sum(weights.values()))
    found = bands(distribution, most, starts)
    assert len(found) <= most
    assert sum(band.chance for band in found) == 1
    assert all(higher.low > lower.high for higher, lower in pairwise(found))
    for band in found:
        assert band.chance == distribution.chance(band.low, band.high)
        assert band.at_least == distribution.chance(band.low)
        assert not any(band.low < start <= band.high for start in starts)
