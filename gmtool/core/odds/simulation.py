"""A fast kernel that plays whole fights, and their tally. A test holds it to `rounds.resolve`."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from functools import lru_cache
from math import sqrt
from operator import itemgetter
from typing import Literal, NamedTuple

from gmtool.core.combat.wounds import wound_for_margin
from gmtool.core.odds.blows import HARMS
from gmtool.core.odds.habits import Lineup
from gmtool.core.odds.states import Move, Offense, StanceState, WoundState, starting_states
from gmtool.core.value_class import value_class

Result = Literal["win", "lose", "together", "stalemate", "unfinished"]
Random = Callable[[], float]
Sides = tuple[Sequence[int], Sequence[int]]
"""The places of some fighters of each side."""

MOST_ROUNDS = 200
_QUIET_ROUNDS = 3
"""After so many rounds in a row with no hit, look for a stalemate."""
_LEVELS = [HARMS.index(wound_for_margin(margin)) for margin in range(10)]
"""For each margin up to the worst wound's, its place in `WoundState.after`."""
_Z_95 = 1.96
_DRAWS: tuple[Result, ...] = ("together", "stalemate", "unfinished")


class Ending(NamedTuple):
    result: Result
    """For the first side."""
    rounds: int
    fallen: tuple[int, ...]
    """The places of the PCs who went down, even if they got up again."""


Play = Callable[[Random], Ending]
"""Plays one fight. A fighter's place is her index in the first side followed by the second."""


def result_for(*, first: bool, second: bool) -> Result:
    """The result of a fight that has stopped, given whether each side has anyone who can act."""
    if first:
        return "unfinished" if second else "win"
    return "lose" if second else "together"


class Swing(NamedTuple):
    """One blow as the kernel played it. The defense is None if the blow wasn't made."""

    round: int
    attacker: int
    nth: int
    attack: str
    defender: int
    offense_luck: int
    offense: int
    defense_luck: int | None
    """None too if she rolled nothing."""
    defense: int | None
    wounds: tuple[int, ...]


class Battle:
    """Two sides, who fight by their habits.

    A game with rounds of its own replaces `play_round` and `can_harm`.
    """

    def __init__(self, lineup: Lineup) -> None:
        self.lineup, self.settings = lineup, lineup.settings
        self._users = [place for place, habits in enumerate(lineup.habits) if habits.uses_powers]
        self._starts = starting_states(lineup)

    def play(self, random: Random, record: list[Swing] | None = None) -> Ending:
        """Play one fight to its end. `record` collects its blows."""
        wounds = [start.wounds for start in self._starts]
        judged = [start.judged for start in self._starts]
        stances = [start.stance for start in self._starts]
        fallen = {place for place in self.lineup.pcs if wounds[place].down}
        rounds = quiet = 0
        first, second = able = self._able(judged, stances)
        while first and second and rounds < MOST_ROUNDS:
            if quiet == _QUIET_ROUNDS and self._is_stalemate(able, wounds, stances):
                return Ending("stalemate", rounds, tuple(sorted(fallen)))
            rounds += 1
            for place in self._users:
                if place in first or place in second:
                    stances[place] = stances[place].readied
            hit = self.play_round(rounds, able, wounds, judged, stances, random, record)
            quiet = 0 if hit else quiet % _QUIET_ROUNDS + 1
            if hit or rounds == 1:
                fallen.update([place for place in self.lineup.pcs if wounds[place].down])
                # A side that has no one left has lost, before anyone regenerates.
                first, second = self._able(wounds, [stance.held for stance in stances])
                if not (first and second):
                    break
            wounds = [
                stance.regenerated[marks] for stance, marks in zip(stances, wounds, strict=True)
            ]
            fallen.update([place for place in self.lineup.pcs if wounds[place].down])
            judged, stances = wounds.copy(), [stance.closed for stance in stances]
            first, second = able = self._able(wounds, stances)
        result = result_for(first=bool(first), second=bool(second))
        return Ending(result, rounds, tuple(sorted(fallen)))

    def _able(self, wounds: list[WoundState], stances: list[StanceState]) -> Sides:
        """Those of each side who can act."""
        first, second = self.lineup.sides
        return (
            [place for place in first if not (wounds[place].down or stances[place].out)],
            [place for place in second if not (wounds[place].down or stances[place].out)],
        )

    def play_round(
        self,
        number: int,
        able: Sides,
        wounds: list[WoundState],
        judged: list[WoundState],
        stances: list[StanceState],
        random: Random,
        record: list[Swing] | None,
    ) -> bool:
        """Play a round's blows, changing `wounds` and `stances` in place.

        Returns False if no blow changed anything, in which case the fight may be a stalemate.
        """
        strikes, aim = [], self.lineup.aim
        seen = [stance.profile for stance in stances]
        for side, foes in (able, able[::-1]):
            for place in side:
                stance = stances[place]
                for nth in range(stance.attacks_left):
                    dice = random()
                    choice, targets = aim(place, stance.profile, foes, seen, random())
                    offense = stance.offenses[choice]
                    offense_luck = offense.luck.low + bisect_right(offense.luck.steps, dice)
                    total = offense_luck + offense.bonus + judged[place].penalty
                    for target in targets:
                        strikes.append((total, place, nth, target, offense_luck, offense))
                    stances[place] = stance = offense.after
        # The sort is stable, so a tie stays in the order declared (R14).
        strikes.sort(key=itemgetter(0), reverse=True)

        at_once = not self.settings.round_end
        last_hit_total, hit = None, False
        affected: list[int] = []
        for total, place, nth, target, offense_luck, offense in strikes:
            if at_once and last_hit_total is not None and last_hit_total != total:
                # The tie that had a hit in it is over, so its wounds and effects now count.
                judged, last_hit_total = wounds.copy(), None
                if affected:
                    _take_hold(affected, stances)
            defense_luck = defense = None
            if not (judged[place].down or judged[target].down or stances[place].loses[offense]):
                move = offense.move
                luck, defense, rolled, stances[target] = stances[target].guards[move]
                if rolled:
                    defense_luck = luck.low + bisect_right(luck.steps, random())
                    defense += defense_luck + judged[target].penalty
                if total > defense:
                    last_hit_total, hit = total, True
                    land(move, _LEVELS[min(total - defense, 9)], place, target, wounds, stances)
                    if move.has_effect:
                        affected.append(target)
            if record is not None:
                marks = wounds[target].wounds
                record.append(
                    Swing(
                        number,
                        place,
                        nth,
                        offense.attack.label,
                        target,
                        offense_luck,
                        total,
                        defense_luck,
                        defense,
                        marks,
                    )
                )
        if at_once:
            _take_hold(affected, stances)
        return hit

    def _is_stalemate(
        self, able: Sides, wounds: list[WoundState], stances: list[StanceState]
    ) -> bool:
        """Whether nothing changes by itself, and no roll can change anything."""
        for stance, marks in zip(stances, wounds, strict=True):
            if stance.timed or stance.regenerated[marks] is not marks:
                return False
        for side, foes in (able, able[::-1]):
            if any(stances[place].readied is not stances[place] for place in side):
                return False
            offenses = {place: self.offenses_at(place, foes, stances) for place in side}
            for place, own in offenses.items():
                if not all(stances[place].keeps(offense.after) for offense in own):
                    return False
            if self.can_harm(offenses, foes, wounds, stances):
                return False
        return True

    def offenses_at(
        self, place: int, foes: Sequence[int], stances: list[StanceState]
    ) -> set[Offense]:
        """The attacks that she would make, one for each foe that she might pick."""
        stance, seen = stances[place], [stance.profile for stance in stances]
        picks = [(index + 0.5) / len(foes) for index in range(len(foes))]
        aims = (self.lineup.aim(place, stance.profile, foes, seen, pick) for pick in picks)
        return {stance.offenses[choice] for choice, _ in aims} if stance.attacks_left else set()

    def can_harm(
        self,
        offenses: Mapping[int, set[Offense]],
        foes: Sequence[int],
        wounds: list[WoundState],
        stances: list[StanceState],
    ) -> bool:
        """Whether any of one side's `offenses` could ever change anything. In doubt, it could."""
        best: dict[Move, int] = {}
        for place, own in offenses.items():
            for offense in own:
                total = offense.luck.high + offense.bonus + wounds[place].penalty
                best[offense.move] = max(total, best.get(offense.move, total))
        moves, blows = frozenset(best), sum(stances[place].attacks_left for place in offenses)
        for place in foes:
            weakest = _weakest_defenses(stances[place], moves, blows)
            if any(best[move] > weakest[move] + wounds[place].penalty for move in moves):
                return True
        return False


def land(
    move: Move,
    harm: int,
    attacker: int,
    target: int,
    wounds: list[WoundState],
    stances: list[StanceState],
) -> None:
    """Mark a hit. `harm` is its place in `HARMS`."""
    wounds[target] = wounds[target].after[move][harm]
    if move.has_effect:
        stances[target] = stances[target].struck[move]
    if move.heals:
        wounds[attacker] = wounds[attacker].healed[move.heals]


def _take_hold(affected: list[int], stances: list[StanceState]) -> None:
    """The effects inflicted in a tie count once it is over (R32)."""
    while affected:
        place = affected.pop()
        stances[place] = stances[place].held


@lru_cache(maxsize=1024)
def _weakest_defenses(stance: StanceState, moves: frozenset[Move], blows: int) -> dict[Move, int]:
    """Her lowest total against each move in any round from now on, with `blows` a round."""
    starts, defending = [stance], set()
    for start in starts:  # It grows, until every later round starts in a state already seen.
        reached = {start}
        for _ in range(blows):
            defending |= reached
            reached |= {state.guards[move].after for state in reached for move in moves}
        starts += {state.closed for state in reached}.difference(starts)
    return {
        move: min(state.guards[move].luck.low + state.guards[move].bonus for state in defending)
        for move in moves
    }


@value_class
class Tally:
    """How many fights ended in each way."""

    endings: Counter[Ending] = field(default_factory=Counter)
    """One count is all that a fight changes, so Ctrl-C can't leave one half tallied."""

    @property
    def fights(self) -> int:
        return self.endings.total()

    def share(self, *results: Result) -> float:
        return (
            sum(count for ending, count in self.endings.items() if ending.result in results)
            / self.fights
        )

    @property
    def win(self) -> float:
        return self.share("win")

    @property
    def lose(self) -> float:
        return self.share("lose")

    @property
    def draw(self) -> float:
        return self.share(*_DRAWS)

    @property
    def margin_of_error(self) -> float:
        """From `win` to the far end of its 95% Wilson interval, which isn't 0 even at 100%."""
        win, spread = self.win, _Z_95**2 / self.fights
        center = (win + spread / 2) / (1 + spread)
        return abs(center - win) + sqrt(spread * (win * (1 - win) + spread / 4)) / (1 + spread)

    def down(self, place: int | None = None) -> float:
        """The share of fights in which the PC at `place` went down, or else any PC did."""
        if place is None:
            fell = sum(count for ending, count in self.endings.items() if ending.fallen)
        else:
            fell = sum(count for ending, count in self.endings.items() if place in ending.fallen)
        return fell / self.fights

    def _lengths(self) -> Counter[int]:
        lengths: Counter[int] = Counter()
        for ending, count in self.endings.items():
            if ending.result not in ("stalemate", "unfinished"):
                lengths[ending.rounds] += count
        return lengths

    def rounds(self, percentile: int = 50) -> int | None:
        """The length within which that share of the finished fights ended."""
        lengths, ended = self._lengths(), 0
        for rounds in sorted(lengths):
            ended += lengths[rounds]
            if ended * 100 >= percentile * lengths.total():
                return rounds
        return None

    @property
    def mean_rounds(self) -> float | None:
        lengths = self._lengths()
        if not lengths:
            return None
        return sum(rounds * count for rounds, count in lengths.items()) / lengths.total()
