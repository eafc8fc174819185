"""Exact distributions: whole-number weights over totals, and their bands for a chart."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import accumulate, count, pairwise, product
from math import comb, gcd
from operator import floordiv, mul

from gmtool.core.dice.methods import METHODS
from gmtool.core.dice.notation import Node, Pool, Product
from gmtool.core.value_class import value_class

# A tail that is rarer than one in this many may be folded into one band.
_TAILS = (1000, 200)


@value_class
class Distribution:
    """The ways to get each total. They come to less than `out_of` once fumbles are taken out."""

    weights: Mapping[int, int]
    out_of: int

    def plus(self, other: "Distribution") -> "Distribution":
        sums: defaultdict[int, int] = defaultdict(int)
        for total, weight in self.weights.items():
            for added, ways in other.weights.items():
                sums[total + added] += weight * ways
        return Distribution(dict(sums), self.out_of * other.out_of)

    def combined(self, other: "Distribution", by: Callable[[int, int], int]) -> "Distribution":
        results: defaultdict[int, int] = defaultdict(int)
        for (total, weight), (operand, ways) in product(
            self.weights.items(), other.weights.items()
        ):
            results[by(total, operand)] += weight * ways
        return Distribution(dict(results), self.out_of * other.out_of)

    def minus(self, other: "Distribution") -> "Distribution":
        return self.plus(other.times(-1))

    def times(self, factor: int) -> "Distribution":
        return Distribution(
            {total * factor: ways for total, ways in self.weights.items()}, self.out_of
        )

    def shifted(self, amount: int) -> "Distribution":
        return Distribution(
            {total + amount: ways for total, ways in self.weights.items()}, self.out_of
        )

    def without(self, total: int) -> "Distribution":
        return Distribution(
            {other: ways for other, ways in self.weights.items() if other != total}, self.out_of
        )

    def chance(self, low: int | None = None, high: int | None = None) -> Fraction:
        """The chance of a total from `low` to `high`. An end that is None is open."""
        ways = sum(
            weight
            for total, weight in self.weights.items()
            if (low is None or total >= low) and (high is None or total <= high)
        )
        return Fraction(ways, self.out_of)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.weights.items()), self.out_of)


def certain(total: int) -> Distribution:
    return Distribution({total: 1}, 1)


@cache
def method_distribution(name: str) -> Distribution:
    method = METHODS[name]
    results = Counter(map(method.read, product(method.faces, repeat=method.count)))
    return Distribution(dict(results), results.total())


def coin_distribution(coins: int) -> Distribution:
    return Distribution(dict(enumerate(_sums(coins, 2))), 2**coins)


def notation_distribution(node: Node) -> Distribution:
    if isinstance(node, Product):
        left, right = notation_distribution(node.left), notation_distribution(node.right)
        return left.combined(right, floordiv if node.operator == "/" else mul).times(node.factor)
    if isinstance(node, list):
        return reduce(Distribution.plus, map(notation_distribution, node))
    return certain(node) if isinstance(node, int) else pool_distribution(node)


def pool_distribution(pool: Pool) -> Distribution:
    sides = pool.high - pool.low + 1
    if pool.keep == pool.count:
        ways = _sums(pool.count, sides)
    else:
        ways = _highest_sums(pool.count, sides, pool.keep)
    # Keeping the lowest is the mirror image of keeping the highest.
    ordered = ways if pool.keep_highest else reversed(ways)
    weights = {
        total * pool.factor: weight for total, weight in enumerate(ordered, pool.keep * pool.low)
    }
    return Distribution(weights, sides**pool.count)


def _sums(count: int, sides: int) -> list[int]:
    """The ways to get each sum of like dice, lowest first.

    They are the coefficients of ((1 - x^sides) / (1 - x))^count. Its derivative gives each
    from three earlier ones, so the work doesn't grow with the number of dice squared.
    """
    top = count * (sides - 1)
    ways = [1]
    for at in range(top):
        following = (at + count) * ways[at]
        earlier = at - sides
        if earlier >= -1:
            following += (earlier + 1 - count * sides) * ways[earlier + 1]
        if earlier >= 0:
            following += (top - earlier) * ways[earlier]
        ways.append(following // (at + 1))
    return ways


def _highest_sums(count: int, sides: int, keep: int) -> list[int]:
    """The ways to get each sum of the highest `keep` dice, lowest first.

    They are counted by the lowest face that is kept, and by how many dice beat it.
    """
    ways = [0] * (keep * (sides - 1) + 1)
    dropped = count - keep
    for face in range(sides):
        # The ways for the other dice to show `face` or less, with at most `dropped` less.
        rest = (face + 1) ** dropped
        all_dropped_less = face ** (dropped + 1)
        for above in range(keep - 1, -1, -1):
            rest = rest * (face + 1) - comb(count - above - 1, dropped) * all_dropped_less
            if above and face == sides - 1:
                continue
            weight = comb(count, above) * rest
            for at, sums in enumerate(_sums(above, sides - 1 - face), keep * face + above):
                ways[at] += weight * sums
    return ways


@value_class
class Band:
    """Neighboring totals that a chart shows as one row."""

    low: int
    high: int
    chance: Fraction
    at_least: Fraction
    """The chance of this band or a higher one."""
    at_most: Fraction


def bands(distribution: Distribution, most: int, starts: Sequence[int] = ()) -> list[Band]:
    """At most `most` bands, highest first. None straddles one of `starts`, such as a difficulty."""
    totals = sorted(distribution.weights)
    below = [0, *accumulate(distribution.weights[total] for total in totals)]
    if len(totals) <= most:
        cuts: Sequence[int] = range(len(totals) + 1)
    else:
        cuts = next(
            cuts for cuts in _groupings(totals, below, most, starts) if len(cuts) <= most + 1
        )
    return [
        Band(
            totals[first],
            totals[end - 1],
            Fraction(below[end] - below[first], distribution.out_of),
            Fraction(below[-1] - below[first], distribution.out_of),
            Fraction(below[end], distribution.out_of),
        )
        for first, end in reversed(list(pairwise(cuts)))
    ]


def _groupings(
    totals: list[int], below: list[int], most: int, starts: Sequence[int]
) -> Iterator[list[int]]:
    """Places to cut `totals`, for ever wider bands."""
    spacing = gcd(*(total - totals[0] for total in totals))
    bottom, top = min(starts, default=totals[0]), max(starts, default=totals[0])
    fixed = {0, len(totals), *(bisect_left(totals, start) for start in starts)}
    widths = (spacing * step * 10**power for power in count() for step in (1, 2, 5))
    for width in widths:
        for rarity in _TAILS:
            tail = below[-1] // rarity
            low = totals[bisect_right(below, tail) - 1]
            high = totals[bisect_left(below, below[-1] - tail) - 1]
            under = _edges(low, min(high, bottom), bottom, width)
            over = _edges(max(low, top), high, top, width)
            if len(under) + len(over) < most:
                yield sorted(fixed | {bisect_left(totals, edge) for edge in (*under, *over)})


def _edges(low: int, high: int, anchor: int, width: int) -> range:
    """The numbers above `low`, up to `high`, that are whole widths from `anchor`."""
    return range(low + 1 + (anchor - low - 1) % width, high + 1, width)
