"""The exact odds of a duel: two fighters trade usual attacks until one is down.

Wounds only grow, so each pair of wound tracks is settled once. Powers that undo wounds, or that
make a round depend on more than wounds, leave the duel to the simulation.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Generic, TypeVar

from gmtool.core.combat.fighters import Fighter, fresh_round
from gmtool.core.frozen import frozen
from gmtool.core.odds.states import Move, StanceState, WoundState, starting_states
from gmtool.core.settings import Settings

_MOST_STATES = 250_000
_MOST_STEPS = 2_000_000
# Far below what a float can add to any chance that is reported.
_NEGLIGIBLE = 1e-24

State = tuple[WoundState, WoundState]
Chances = defaultdict[State, float]
R = TypeVar("R")


@frozen
class DuelOdds:
    """For the first fighter. Exact ones add up to 1; a simulated duel may also be cut short."""

    win: float
    lose: float
    together: float
    stalemate: float
    """Neither can hurt the other."""
    rounds: float | None
    """The mean length of the duels that end. None if none does."""


class Duel(ABC, Generic[R]):
    """Solves one duel. An `R` is all that bears on a round, except their wounds."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.win = self.lose = self.together = 0.0

    @abstractmethod
    def meet(self, first: StanceState, second: StanceState) -> tuple[R, StanceState, StanceState]:
        """The round between these two, and each of them at the start of the next."""

    @abstractmethod
    def moves_on(self, now: R, state: State) -> float:
        """The chance that the round marks a box."""

    @abstractmethod
    def fight_round(self, now: R, state: State, weight: float, after: Chances) -> None:
        """Share `weight` among the duel's endings and the states that it goes on in."""

    @property
    def _ended(self) -> float:
        return self.win + self.lose + self.together

    def _rounds(
        self, first: StanceState, second: StanceState
    ) -> dict[tuple[StanceState, StanceState], R] | None:
        """Each round, until they are alike for ever. None if they depend on the dice."""
        rounds: dict[tuple[StanceState, StanceState], R] = {}
        while (pair := (first, second)) not in rounds:
            if not all(map(_is_plain, pair)):
                return None
            rounds[pair], first, second = self.meet(*pair)
        return rounds if pair == next(reversed(rounds)) else None

    def odds(self, first: Fighter, second: Fighter) -> DuelOdds | None:
        """Both must be standing. Each starts a fresh round. None if it can't be solved exactly."""
        fighters = fresh_round(first), fresh_round(second)
        one, two = starting_states(fighters, self.settings)
        rounds = self._rounds(one.stance, two.stance)
        if rounds is None or _is_too_large(fighters, len(rounds)):
            return None
        *early, usual = rounds.values()
        chances: Chances = defaultdict(float, {(one.wounds, two.wounds): 1.0})
        length = 0.0

        # What is carried, or runs out, makes the first rounds differ, so they go one by one.
        for played, now in enumerate(early, 1):
            before, chances, ended = chances, defaultdict(float), self._ended
            for state, weight in before.items():
                if weight > _NEGLIGIBLE:
                    self.fight_round(now, state, weight, chances)
            length += played * (self._ended - ended)

        # From here every round is alike and wounds only grow, so one pass settles each state.
        firsts = _standing_states(one.wounds, {back.offenses[0].move for _, back in rounds})
        seconds = _standing_states(two.wounds, {out.offenses[0].move for out, _ in rounds})
        stalemate, ended = 0.0, self._ended
        for state in product(firsts, seconds):
            if not (weight := chances.get(state, 0)):
                continue
            if moves_on := self.moves_on(usual, state):
                # She stays in this state for 1 / moves_on rounds, on average.
                self.fight_round(usual, state, weight / moves_on, chances)
                length += weight / moves_on
            else:
                stalemate += weight
        length += len(early) * (self._ended - ended)

        whole, mean = self._ended + stalemate, length / self._ended if self._ended else None
        win, lose, together = (chance / whole for chance in (self.win, self.lose, self.together))
        return DuelOdds(win, lose, together, stalemate / whole, mean)


def _is_plain(stance: StanceState) -> bool:
    """Whether she makes one blow that can only wound, and nothing holds her or heals her."""
    one, move = stance.fighter.character, stance.offenses[0].move
    mends = move.heals or any(power.on and power.regen for power in one.powers)
    return len(stance.offenses) == 1 and not (move.has_effect or mends or stance.held.out)


def _standing_states(start: WoundState, moves: set[Move]) -> list[WoundState]:
    """Every state that she can stand in, each before all that it leads to."""
    found, waiting = {start.wounds: start}, [start]
    while waiting:
        state = waiting.pop()
        for wounds in (wounds for move in moves for wounds in state.after[move]):
            if not wounds.down and wounds.wounds not in found:
                found[wounds.wounds] = wounds
                waiting.append(wounds)
    return [found[wounds] for wounds in sorted(found)]


def _is_too_large(fighters: Sequence[Fighter], rounds: int) -> bool:
    heroes = [fighter.character for fighter in fighters]
    states = prod(h.track[level] - h.wounds[level] + 1 for h in heroes for level in range(3))
    return states > _MOST_STATES or states * (rounds - 1) > _MOST_STEPS
