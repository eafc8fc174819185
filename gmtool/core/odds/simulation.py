"""A fast kernel that plays whole fights. A test holds it to `rounds.resolve`, blow for blow."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter
from typing import Literal, NamedTuple

from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import WOUND_LEVELS, wound_for_margin
from gmtool.core.odds.distributions import Distribution
from gmtool.core.odds.states import StanceState, StartingStates, WoundState

MOST_ROUNDS = 200

Result = Literal["win", "lose", "together", "stalemate", "unfinished"]

# For each margin up to the worst wound's, its place in `Harm.after`.
_LEVELS = [(None, *WOUND_LEVELS).index(wound_for_margin(margin)) for margin in range(10)]
_QUIET_ROUNDS = 3


class Ending(NamedTuple):
    result: Result
    """For the first side."""
    rounds: int
    fallen: tuple[int, ...]
    """The places of the PCs who are down."""


class Swing(NamedTuple):
    """One blow as the kernel played it. The defense is None if the blow wasn't made."""

    round: int
    attacker: int
    defender: int
    offense_luck: int
    offense: int
    defense_luck: int | None
    defense: int | None
    wounds: tuple[int, ...]


def result_for(first: Sequence[object], second: Sequence[object]) -> Result:
    """How a fight ends once a side has no one left."""
    return "win" if first else "lose" if second else "together"


def _sampler(luck: Distribution) -> tuple[int, list[float]]:
    """The lowest result, and the points from 0 to 1 at which each higher one starts."""
    low, high = min(luck.weights), max(luck.weights)
    below = accumulate(luck.weights[result] for result in range(low, high))
    return low, [ways / luck.out_of for ways in below]


@lru_cache(maxsize=1024)
def _weakest_defense(stance: StanceState, foes: int) -> int:
    """Her lowest defense bonus in any round from now on, against `foes` blows a round."""
    starts, lowest = [stance], stance.defense
    for start in starts:
        for _ in range(foes):
            lowest = min(lowest, start.defense)
            starts += {start.closed, start.defended.closed}.difference(starts)
            start = start.defended
    return lowest


class Battle:
    """Two sides. Each round, everyone standing attacks a standing foe picked at random.

    A fighter's place is her index in the first side followed by the second.
    """

    def __init__(
        self, first: Sequence[Fighter], second: Sequence[Fighter], method: str, round_end: bool
    ) -> None:
        fighters = [*first, *second]
        self._round_end = round_end
        self._sides = range(len(first)), range(len(first), len(fighters))
        self._pcs = [place for place, fighter in enumerate(fighters) if fighter.character.pc]
        self._starts = [StartingStates(fighter, method, round_end) for fighter in fighters]
        self._offenses = [_sampler(one.offense_luck) for one in self._starts]
        self._defenses = [_sampler(one.defense_luck) for one in self._starts]

    def play(self, random: Callable[[], float], record: list[Swing] | None = None) -> Ending:
        """Play one fight to its end. `record` collects its blows."""
        wounds_now = [one.wounds for one in self._starts]
        judged = [one.judged for one in self._starts]
        stances = [one.stance for one in self._starts]
        first: Sequence[int] = self._sides[0]
        second: Sequence[int] = self._sides[1]
        result: Result
        rounds = quiet = 0
        while True:
            first = [place for place in first if not judged[place].down]
            second = [place for place in second if not judged[place].down]
            if not first or not second:
                result = result_for(first, second)
                break
            if quiet == _QUIET_ROUNDS and self._harmless(first, second, wounds_now, stances):
                result = "stalemate"
                break
            if rounds == MOST_ROUNDS:
                result = "unfinished"
                break
            rounds += 1
            hit = self._round(rounds, first, second, wounds_now, judged, stances, random, record)
            quiet = 0 if hit else quiet % _QUIET_ROUNDS + 1
            judged = wounds_now.copy()
            stances = [stance.closed for stance in stances]
        return Ending(result, rounds, tuple(place for place in self._pcs if wounds_now[place].down))

    def _round(
        self,
        number: int,
        first: Sequence[int],
        second: Sequence[int],
        wounds_now: list[WoundState],
        judged: list[WoundState],
        stances: list[StanceState],
        random: Callable[[], float],
        record: list[Swing] | None,
    ) -> bool:
        """Play a round, changing `harms` and `footings`. Returns whether anyone was wounded."""
        offenses, defenses, at_once = self._offenses, self._defenses, not self._round_end
        strikes = []
        for side, foes in ((first, second), (second, first)):
            choices = len(foes)
            for place in side:
                stance = stances[place]
                if stance.attacks:
                    low, steps = offenses[place]
                    luck = low + bisect_right(steps, random())
                    total = luck + stance.offense + judged[place].penalty
                    strikes.append((total, place, foes[int(random() * choices)], luck))
        # The sort is stable, so a tie stays in the order declared (R14).
        strikes.sort(key=itemgetter(0), reverse=True)

        last_hit, hit = None, False
        for total, place, target, luck in strikes:
            if at_once and last_hit is not None and last_hit != total:
                judged, last_hit = wounds_now.copy(), None
            rolled = defense = None
            if not (judged[place].down or judged[target].down):
                stance = stances[target]
                low, steps = defenses[target]
                rolled = low + bisect_right(steps, random())
                defense = rolled + stance.defense + judged[target].penalty
                stances[target] = stance.defended
                if total > defense:
                    wounds_now[target] = wounds_now[target].after[_LEVELS[min(total - defense, 9)]]
                    last_hit, hit = total, True
            if record is not None:
                wounds = wounds_now[target].wounds
                record.append(Swing(number, place, target, luck, total, rolled, defense, wounds))
        return hit

    def _harmless(
        self,
        first: Sequence[int],
        second: Sequence[int],
        wounds_now: list[WoundState],
        stances: list[StanceState],
    ) -> bool:
        """Whether no roll can ever wound anyone again."""
        if any(stances[place].timed for place in (*first, *second)):
            return False
        for side, foes in ((first, second), (second, first)):
            best = max(
                self._offenses[place][0]
                + len(self._offenses[place][1])
                + stances[place].offense
                + wounds_now[place].penalty
                for place in side
            )
            for place in foes:
                weakest = _weakest_defense(stances[place], len(side)) + wounds_now[place].penalty
                if best > self._defenses[place][0] + weakest:
                    return False
        return True
