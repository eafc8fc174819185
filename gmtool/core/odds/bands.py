"""Grouping a distribution's totals into few enough bands for a chart."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, count, pairwise
from math import gcd

from gmtool.core.frozen import frozen
from gmtool.core.odds.distributions import Distribution

# A tail that is rarer than one in this many may be folded into one band.
_TAILS = (1000, 200)


@frozen
class Band:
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
    for width in (spacing * step * 10**power for power in count() for step in (1, 2, 5)):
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
