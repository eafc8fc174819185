"""A duel's rounds, where blows resolve one by one.

Offense totals stand once rolled and each fighter defends once a round, so the round's two
blows are independent. Their order matters only when both would put the other down.
"""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from gmtool.core.combat.landing import Judge
from gmtool.core.frozen import frozen
from gmtool.core.odds.blows import HARMS, landing_chances
from gmtool.core.odds.distributions import certain
from gmtool.core.odds.duel import Chances, Duel, State
from gmtool.core.odds.states import Luck, Offense, StanceState, WoundState
from gmtool.core.settings import Settings


@frozen
class _Result:
    """What one blow can do to its target, as she is now."""

    standing: list[tuple[WoundState, float]]
    """Each state that leaves her up, the unchanged one included."""
    miss: float
    hit: float
    down: float
    down_by_total: dict[int, float]
    """The chance of each offense total coming up and putting her down."""


class _Blow(NamedTuple):
    """One fighter's blow at the other in some round, before their wound penalties."""

    offense: Offense
    defense_luck: Luck
    defense: int


_Round = tuple[_Blow, _Blow]


@cache
def _level_chances(defense: Luck, lead: int) -> list[float]:
    """For an offense total that is `lead` above the defense's bonus."""
    landings = landing_chances(Judge(), certain(lead), defense.distribution).items()
    return [float(sum(chance for one, chance in landings if one.wound == h)) for h in HARMS]


def _count(blow: _Blow, penalty: int, target: WoundState) -> _Result:
    """`penalty` is the attacker's."""
    standing: defaultdict[WoundState, float] = defaultdict(float)
    fells: defaultdict[int, float] = defaultdict(float)
    luck = blow.offense.luck.distribution
    for rolled, ways in luck.weights.items():
        total, share = rolled + blow.offense.bonus + penalty, ways / luck.out_of
        levels = _level_chances(blow.defense_luck, total - blow.defense - target.penalty)
        for wounds, chance in zip(target.after[blow.offense.move], levels, strict=True):
            if chance and wounds.down:
                fells[total] += share * chance
            elif chance:
                standing[wounds] += share * chance
    down = sum(fells.values())
    # Added up, not taken from 1, so that a very rare hit isn't rounded away.
    hit = down + sum(chance for wounds, chance in standing.items() if wounds is not target)
    return _Result(list(standing.items()), standing.get(target, 0), hit, down, dict(fells))


class TradedDuel(Duel[_Round]):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._count = cache(_count)

    def meet(
        self, first: StanceState, second: StanceState
    ) -> tuple[_Round, StanceState, StanceState]:
        (out,), (back,) = first.offenses, second.offenses
        own, other = first.attacked.guards[back.move], second.attacked.guards[out.move]
        blows = _Blow(out, other.luck, other.bonus), _Blow(back, own.luck, own.bonus)
        return blows, own.after.closed, other.after.closed

    def _results(self, now: _Round, state: State) -> tuple[_Result, _Result]:
        (out, back), (first, second) = now, state
        return self._count(out, first.penalty, second), self._count(back, second.penalty, first)

    def moves_on(self, now: _Round, state: State) -> float:
        out, back = self._results(now, state)
        return out.hit + out.miss * back.hit

    def fight_round(self, now: _Round, state: State, weight: float, after: Chances) -> None:
        out, back = self._results(now, state)
        for first, chance in back.standing:
            share = weight * chance
            self.win += share * out.down
            for second, other_chance in out.standing:
                after[first, second] += share * other_chance
        self.lose += weight * back.down * sum(chance for _, chance in out.standing)
        for total, chance in out.down_by_total.items():
            share = weight * chance
            for other_total, other_chance in back.down_by_total.items():
                if self.settings.round_end or total == other_total:
                    self.together += share * other_chance
                elif total > other_total:
                    self.win += share * other_chance
                else:
                    self.lose += share * other_chance
