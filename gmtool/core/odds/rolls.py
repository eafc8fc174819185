"""The exact odds of a roll, counted from the same plan that rolling samples."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from itertools import accumulate
from math import gcd, log2
from random import Random

from gmtool.core.dice.methods import METHODS, Throw
from gmtool.core.dice.notation import Node, Pool, Product, largest
from gmtool.core.dice.rolls import Roll, Roller, RollPlan, Term, make_roll
from gmtool.core.errors import Fix, GmError
from gmtool.core.odds.distributions import (
    Distribution,
    certain,
    coin_distribution,
    method_distribution,
    notation_distribution,
)
from gmtool.core.value_class import replace, value_class

_MOST_STEPS = 6_000_000
_MOST_TOTALS = 200_000
_MOST_BYTES = 40_000_000
# Python won't turn more than 4,300 digits into text, and a chance is a fraction as text.
_MOST_BITS = 14_000
_NO_ROLL = Roll(())


@value_class
class OpenRoll:
    """A roll not yet finished. Whatever was thrown already is among the plan's terms."""

    plan: RollPlan
    fumbled: bool = False


@value_class
class RollOdds:
    plan: RollPlan
    totals: Distribution
    """The totals without the fumbles, which reach no rung whatever they add up to."""
    mean: Fraction

    @property
    def fumble(self) -> Fraction:
        return 1 - self.totals.chance()


@value_class
class Contest:
    """An opposed check, for the first side (R2). Two fumbles are a tie."""

    margins: Distribution
    """For the rolls in which neither side fumbles."""
    win: Fraction
    lose: Fraction

    @property
    def tie(self) -> Fraction:
        return 1 - self.win - self.lose


def open_roll(plan: RollPlan, throw: Throw | None = None) -> OpenRoll:
    """What is left to chance once the player has thrown `throw`."""
    if throw is None:
        return OpenRoll(plan)
    # Rolling reads and checks the typed dice. Any coins that it flips here are left out.
    roll = make_roll(plan, throw, Random(0))[0]
    coins = plan.coins if throw.heads is None and throw.total is None else 0
    terms = tuple(term for term in roll.terms if not (coins and term.kind == "coins"))
    left = replace(plan, method=None, pools=(), coins=coins, terms=terms)
    return OpenRoll(left if coins else replace(left, coin_label=""), roll.fumble)


def luck(plan: RollPlan) -> Distribution:
    """What the dice and coins add."""
    return _dice(plan).plus(coin_distribution(plan.coins))


@dataclass(frozen=True, eq=False)
class Luck:
    """What some dice and coins add."""

    distribution: Distribution
    low: int
    high: int
    steps: list[float]
    """The points from 0 to 1 at which each result above the lowest starts."""


@cache
def luck_of(method: str | None, coins: int) -> Luck:
    ways = luck(RollPlan(method, coins=coins))
    low, high = min(ways.weights), max(ways.weights)
    below = accumulate(ways.weights[result] for result in range(low, high))
    return Luck(ways, low, high, [count / ways.out_of for count in below])


def quick_roll(random: Callable[[], float], plan: RollPlan, roller: Roller) -> Roll:
    """A roll whose dice and coins are one draw from their exact odds, with no faces to show."""
    ways = luck_of(plan.method, plan.coins)
    drawn = _luck_term(ways.low + bisect_right(ways.steps, random()))
    return replace(_NO_ROLL, terms=(drawn, *plan.terms), roller=roller)


@cache
def _luck_term(value: int) -> Term:
    return Term("dice", "luck", value)


def bonus(plan: RollPlan) -> int:
    """What everything but the dice and coins adds."""
    return sum(term.value for term in plan.terms)


def _dice(plan: RollPlan) -> Distribution:
    if plan.pools:
        return notation_distribution(list(plan.pools))
    return method_distribution(plan.method) if plan.method else certain(0)


def roll_odds(roll: OpenRoll) -> RollOdds:
    plan = roll.plan
    check_countable(plan)
    dice, rest = _dice(plan), coin_distribution(plan.coins).shifted(bonus(plan))
    mean = dice.mean + rest.mean
    if roll.fumbled:
        dice = Distribution({}, 1)
    elif plan.fumbles and plan.method and not plan.pools:
        dice = dice.without(-METHODS[plan.method].reach)
    return RollOdds(plan, dice.plus(rest), mean)


def contest(first: RollOdds, second: RollOdds) -> Contest:
    margins = first.totals.minus(second.totals)
    win = margins.chance(low=1) + (1 - first.fumble) * second.fumble
    lose = margins.chance(high=-1) + first.fumble * (1 - second.fumble)
    return Contest(margins, win, lose)


@value_class
class _Size:
    """An upper estimate of a distribution, and of the steps that it takes to count."""

    totals: int
    span: int
    spacing: int
    bits: float
    steps: float = 0

    def plus(self, other: "_Size") -> "_Size":
        pairs, span = self.totals * other.totals, self.span + other.span
        spacing = gcd(self.spacing, other.spacing) or 1
        steps = self.steps + other.steps + pairs * _product_cost(self.bits, other.bits)
        totals = min(pairs, span // spacing + 1)
        return _Size(totals, span, spacing, self.bits + other.bits, steps)


def _product_cost(bits: float, other_bits: float) -> float:
    """The steps that it takes to multiply two numbers of these sizes."""
    return 1 + (bits + other_bits) / 1000 + bits * other_bits / 100_000


def _pool_size(pool: Pool) -> _Size:
    gaps, keep = pool.high - pool.low, pool.keep
    bits = pool.count * log2(gaps + 1)
    steps = 4 * keep * gaps * _product_cost(bits, 0)
    if keep < pool.count:
        kept_bits = keep * log2(gaps + 1)
        steps = gaps * gaps * keep * (keep - 1) * _product_cost(bits - kept_bits, kept_bits)
        steps += 4 * keep * (gaps + 1) * _product_cost(bits / 2, bits / 2)
    spacing = abs(pool.factor)
    return _Size(keep * gaps + 1, keep * gaps * spacing, spacing, bits, steps)


def _size(node: Node) -> _Size:
    if isinstance(node, Product):
        left, right, span = _size(node.left), _size(node.right), 2 * largest(node)
        pairs = left.totals * right.totals
        steps = left.steps + right.steps + 2 * pairs * _product_cost(left.bits, right.bits)
        return _Size(min(pairs, span + 1), span, 1, left.bits + right.bits, steps)
    if isinstance(node, list):
        return reduce(_Size.plus, map(_size, node))
    return _Size(1, 0, 0, 0) if isinstance(node, int) else _pool_size(node)


def _plan_size(plan: RollPlan) -> _Size:
    coins = _Size(plan.coins + 1, plan.coins, 1, plan.coins)
    if plan.pools:
        return _size(list(plan.pools)).plus(coins)
    dice = _dice(plan)
    return _Size(len(dice.weights), len(dice.weights) - 1, 1, log2(dice.out_of)).plus(coins)


def check_countable(*plans: RollPlan) -> None:
    """Refuse a roll, or an opposed pair, that would take over a few seconds to count."""
    size = reduce(_Size.plus, map(_plan_size, plans))
    too_wide = size.totals > _MOST_TOTALS or size.totals * size.bits / 8 > _MOST_BYTES
    if too_wide or size.steps > _MOST_STEPS or size.bits > _MOST_BITS:
        raise GmError(
            "limit",
            "That roll is too large to count exactly.",
            "Use fewer or smaller dice.",
            fix=Fix("sample"),
        )
