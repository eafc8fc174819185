"""The exact odds of a duel: two fighters trade attacks until one is down.

Wounds only grow, so each pair of wound tracks is settled once. Powers that undo wounds, or that
make a round depend on more than wounds, leave the duel to the simulation.

Offense totals stand once rolled and each fighter defends once a round, so the round's two
blows are independent. Their order matters only when both would put the other down.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod
from typing import Generic, NamedTuple, TypeVar

from gmtool.core.combat.attacks import Judge
from gmtool.core.combat.effects import wounding
from gmtool.core.combat.fighters import Fighter
from gmtool.core.odds.blows import HARMS, landing_chances
from gmtool.core.odds.distributions import certain
from gmtool.core.odds.habits import Lineup
from gmtool.core.odds.rolls import Luck
from gmtool.core.odds.states import Move, Offense, StanceState, WoundState, starting_states
from gmtool.core.value_class import value_class

_MOST_STATES = 250_000
_MOST_STEPS = 2_000_000
# Far below what a float can add to any chance that is reported.
_NEGLIGIBLE = 1e-24

State = tuple[WoundState, WoundState]
Chances = defaultdict[State, float]
R = TypeVar("R")


@value_class
class DuelOdds:
    """The first fighter's odds. Exact ones add up to 1; a simulated duel may be cut short."""

    win: float
    lose: float
    together: float
    stalemate: float
    """Neither can hurt the other."""
    rounds: float | None
    """The mean length of the duels that end. None if none does."""


class Duel(ABC, Generic[R]):
    """Solves one duel. An `R` is all that bears on a round, except their wounds."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup, self.settings = lineup, lineup.settings
        self._moves: tuple[set[Move], set[Move]] = set(), set()
        """Those that each of them makes in any round."""
        self.win = self.lose = self.together = 0.0

    @abstractmethod
    def meet(self, dealt: Offense, taken: Offense) -> tuple[R, StanceState, StanceState]:
        """The round in which they make these attacks, and each of them at the start of the next."""

    @abstractmethod
    def chance_of_wound(self, now: R, state: State) -> float:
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
        pair = first, second
        while pair not in rounds:
            readied = [stance.readied for stance in pair]
            if not all(map(_is_plain, readied)):
                return None
            offenses = self._offense(0, readied), self._offense(1, readied)
            if any(offense.move.has_effect or offense.move.heals for offense in offenses):
                return None
            rounds[pair], first, second = self.meet(*offenses)
            pair = first, second
        return rounds if pair == next(reversed(rounds)) else None

    def _offense(self, place: int, stances: Sequence[StanceState]) -> Offense:
        seen = [stance.profile for stance in stances]
        choice, _ = self.lineup.aim(place, seen[place], [1 - place], seen, pick=0)
        offense = stances[place].offenses[choice]
        self._moves[place].add(offense.move)
        return offense

    def odds(self) -> DuelOdds | None:
        """Both must be standing, at the top of a round. None if it can't be solved exactly."""
        ours, theirs = starting_states(self.lineup)
        rounds = self._rounds(ours.stance, theirs.stance)
        if rounds is None or _is_too_large(self.lineup.fighters, len(rounds)):
            return None
        *early, usual = rounds.values()
        chances: Chances = defaultdict(float, {(ours.wounds, theirs.wounds): 1.0})
        length = 0.0

        # What is carried, or runs out, makes the first rounds differ, so they go one by one.
        for played, now in enumerate(early, 1):
            before, chances, ended = chances, defaultdict(float), self._ended
            for state, weight in before.items():
                if weight > _NEGLIGIBLE:
                    self.fight_round(now, state, weight, chances)
            length += played * (self._ended - ended)

        # From here every round is alike and wounds only grow, so one pass settles each state.
        firsts = _standing_states(ours.wounds, self._moves[1])
        seconds = _standing_states(theirs.wounds, self._moves[0])
        stalemate, ended = 0.0, self._ended
        for state in product(firsts, seconds):
            weight = chances.get(state, 0)
            if not weight:
                continue
            if marking := self.chance_of_wound(usual, state):
                # The duel stays in this state for 1 / marking rounds, on average.
                self.fight_round(usual, state, weight / marking, chances)
                length += weight / marking
            else:
                stalemate += weight
        length += len(early) * (self._ended - ended)

        whole = self._ended + stalemate
        mean = length / self._ended if self._ended else None
        win, lose, together = (chance / whole for chance in (self.win, self.lose, self.together))
        return DuelOdds(win, lose, together, stalemate / whole, mean)


def _is_plain(stance: StanceState) -> bool:
    """Whether she makes one attack, and nothing holds her, mends her or wounds her by itself."""
    character = stance.held.fighter.character
    mends = any(power.on and power.regen for power in character.powers)
    return stance.attacks_left == 1 and not (mends or character.out or wounding(character.effects))


def _standing_states(start: WoundState, moves: set[Move]) -> list[WoundState]:
    """Every state that she can stand in, each before all that it leads to."""
    states, waiting = {start.wounds: start}, [start]
    while waiting:
        state = waiting.pop()
        for move in moves:
            for later in state.after[move]:
                if not later.down and later.wounds not in states:
                    states[later.wounds] = later
                    waiting.append(later)
    return [states[wounds] for wounds in sorted(states)]


def _is_too_large(fighters: Sequence[Fighter], rounds: int) -> bool:
    heroes = [fighter.character for fighter in fighters]
    states = prod(
        hero.track[level] - hero.wounds[level] + 1 for hero in heroes for level in range(3)
    )
    return states > _MOST_STATES or states * (rounds - 1) > _MOST_STEPS


@value_class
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
    """The chance of each of `HARMS`, for an offense total `lead` above the defense's bonus."""
    landings = landing_chances(Judge(), certain(lead), defense.distribution).items()
    return [
        float(sum(chance for landing, chance in landings if landing.wound == harm))
        for harm in HARMS
    ]


def _blow_result(blow: _Blow, penalty: int, target: WoundState) -> _Result:
    """What the blow can do to `target`. `penalty` is the attacker's wound penalty."""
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
    """A duel in which each blow has an offense roll and a defense roll of its own."""

    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup)
        self._result = cache(_blow_result)

    def meet(self, dealt: Offense, taken: Offense) -> tuple[_Round, StanceState, StanceState]:
        own, other = dealt.after.guards[taken.move], taken.after.guards[dealt.move]
        blows = _Blow(dealt, other.luck, other.bonus), _Blow(taken, own.luck, own.bonus)
        return blows, own.after.closed, other.after.closed

    def _results(self, now: _Round, state: State) -> tuple[_Result, _Result]:
        (dealt, taken), (first, second) = now, state
        return self._result(dealt, first.penalty, second), self._result(
            taken, second.penalty, first
        )

    def chance_of_wound(self, now: _Round, state: State) -> float:
        dealt, taken = self._results(now, state)
        return dealt.hit + dealt.miss * taken.hit

    def fight_round(self, now: _Round, state: State, weight: float, after: Chances) -> None:
        dealt, taken = self._results(now, state)
        for first, chance in taken.standing:
            share = weight * chance
            self.win += share * dealt.down
            for second, other_chance in dealt.standing:
                after[first, second] += share * other_chance
        self.lose += weight * taken.down * sum(chance for _, chance in dealt.standing)
        for total, chance in dealt.down_by_total.items():
            share = weight * chance
            for other_total, other_chance in taken.down_by_total.items():
                if self.settings.round_end or total == other_total:
                    self.together += share * other_chance
                elif total > other_total:
                    self.win += share * other_chance
                else:
                    self.lose += share * other_chance
