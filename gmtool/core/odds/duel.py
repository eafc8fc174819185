"""The exact odds of a duel: two fighters trade usual attacks until one is down.

Offense totals stand once rolled and each fighter defends once a round, so the round's two
blows are independent. Their order matters only when both would put the other down.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from gmtool.core.combat.fighters import Fighter, fresh_round
from gmtool.core.errors import GmError
from gmtool.core.odds.blows import wound_chances
from gmtool.core.odds.distributions import Distribution, certain
from gmtool.core.odds.states import StanceState, StartingStates, WoundState

_MOST_STATES = 250_000
_MOST_STEPS = 2_000_000
# Far below what a float can add to any chance that is reported.
_NEGLIGIBLE = 1e-24

_State = tuple[WoundState, WoundState]
_Chances = defaultdict[_State, float]


@dataclass(frozen=True)
class DuelOdds:
    """For the first fighter. The four chances add up to 1."""

    win: float
    lose: float
    together: float
    stalemate: float
    """Neither can hurt the other."""
    rounds: float | None
    """The mean length of the duels that end. None if none does."""


@dataclass(frozen=True)
class _Result:
    """What one blow can do to its target, as she is now."""

    standing: list[tuple[WoundState, float]]
    """Each state that leaves her up, the unchanged one included."""
    miss: float
    hit: float
    down: float
    down_by_total: dict[int, float]
    """The chance of each offense total coming up and putting her down."""


class _Blows:
    """One fighter's blows at the other, remembered for each set of bonuses."""

    def __init__(self, attacker: StartingStates, defender: StartingStates) -> None:
        self._offense, self._defense = attacker.offense_luck, defender.defense_luck
        self._levels: dict[int, list[float]] = {}
        self._results: dict[tuple[int, int, WoundState], _Result] = {}

    def _level_chances(self, lead: int) -> list[float]:
        """For an offense total that is `lead` above the defense's bonus."""
        if lead not in self._levels:
            margins: Distribution = certain(lead).minus(self._defense)
            self._levels[lead] = [float(chance) for chance in wound_chances(margins).values()]
        return self._levels[lead]

    def result(self, offense: int, defense: int, target: WoundState) -> _Result:
        key = (offense, defense, target)
        if key not in self._results:
            self._results[key] = self._count(offense, defense + target.penalty, target)
        return self._results[key]

    def _count(self, offense: int, defense: int, target: WoundState) -> _Result:
        standing: defaultdict[WoundState, float] = defaultdict(float)
        fells: defaultdict[int, float] = defaultdict(float)
        for rolled, ways in self._offense.weights.items():
            total, share = rolled + offense, ways / self._offense.out_of
            for wounds, chance in zip(
                target.after, self._level_chances(total - defense), strict=True
            ):
                if chance and wounds.down:
                    fells[total] += share * chance
                elif chance:
                    standing[wounds] += share * chance
        down = sum(fells.values())
        # Added up, not taken from 1, so that a very rare hit isn't rounded away.
        hit = down + sum(chance for wounds, chance in standing.items() if wounds is not target)
        return _Result(list(standing.items()), standing.get(target, 0), hit, down, dict(fells))


class _Duel:
    def __init__(self, first: StartingStates, second: StartingStates, round_end: bool) -> None:
        self._round_end = round_end
        self._out, self._back = _Blows(first, second), _Blows(second, first)
        self.stances = first.stance, second.stance
        self.win = self.lose = self.together = 0.0

    @property
    def ended(self) -> float:
        return self.win + self.lose + self.together

    def blows(self, state: _State) -> tuple[_Result, _Result]:
        (first, second), (own, other) = state, self.stances
        return (
            self._out.result(own.offense + first.penalty, other.defense, second),
            self._back.result(other.offense + second.penalty, own.defense, first),
        )

    def fight_round(self, out: _Result, back: _Result, weight: float, after: _Chances) -> None:
        """Share `weight` among the ways that a round can end."""
        for first, chance in back.standing:
            share = weight * chance
            self.win += share * out.down
            for second, other_chance in out.standing:
                after[first, second] += share * other_chance
        self.lose += weight * back.down * sum(chance for _, chance in out.standing)
        for total, chance in out.down_by_total.items():
            share = weight * chance
            for other_total, other_chance in back.down_by_total.items():
                if self._round_end or total == other_total:
                    self.together += share * other_chance
                elif total > other_total:
                    self.win += share * other_chance
                else:
                    self.lose += share * other_chance


def _following(stance: StanceState) -> StanceState:
    return stance.defended.closed


def _standing_states(start: WoundState) -> list[WoundState]:
    """Every state that she can stand in, each before all that it leads to."""
    found, waiting = {start.wounds: start}, [start]
    while waiting:
        for wounds in waiting.pop().after:
            if not wounds.down and wounds.wounds not in found:
                found[wounds.wounds] = wounds
                waiting.append(wounds)
    return [found[wounds] for wounds in sorted(found)]


def _check_size(fighters: Sequence[Fighter]) -> None:
    heroes = [fighter.character for fighter in fighters]
    states = prod(h.track[level] - h.wounds[level] + 1 for h in heroes for level in range(3))
    timed = max((effect.rounds or 0 for hero in heroes for effect in hero.effects), default=0)
    if states > _MOST_STATES or states * timed > _MOST_STEPS:
        raise GmError(
            "limit",
            "These wound tracks are too long to solve exactly.",
            "Simulate it with: odds fight NAME vs NAME",
        )


def duel_odds(first: Fighter, second: Fighter, method: str, round_end: bool) -> DuelOdds:
    """Both must be standing. Each starts a fresh round."""
    _check_size((first, second))
    one, two = (
        StartingStates(fresh_round(fighter), method, round_end) for fighter in (first, second)
    )
    duel = _Duel(one, two, round_end)
    chances: _Chances = defaultdict(float, {(one.wounds, two.wounds): 1.0})
    played, length = 0, 0.0

    # Carried Speed and timed effects make the first rounds differ, so they go one by one.
    while any(_following(stance) is not stance for stance in duel.stances) and chances:
        before, chances, ended = chances, defaultdict(float), duel.ended
        for state, weight in before.items():
            if weight > _NEGLIGIBLE:
                duel.fight_round(*duel.blows(state), weight, chances)
        played += 1
        length += played * (duel.ended - ended)
        duel.stances = _following(duel.stances[0]), _following(duel.stances[1])

    # From here every round is alike and wounds only grow, so one pass settles each state.
    stalemate, ended, seconds = 0.0, duel.ended, _standing_states(two.wounds)
    for state in ((own, other) for own in _standing_states(one.wounds) for other in seconds):
        if not (weight := chances.get(state, 0)):
            continue
        out, back = duel.blows(state)
        if moves_on := out.hit + out.miss * back.hit:
            # She stays in this state for 1 / moves_on rounds, on average.
            duel.fight_round(out, back, weight / moves_on, chances)
            length += weight / moves_on
        else:
            stalemate += weight
    length += played * (duel.ended - ended)

    whole = duel.ended + stalemate
    shares = (chance / whole for chance in (duel.win, duel.lose, duel.together, stalemate))
    win, lose, together, stalemate = shares
    return DuelOdds(win, lose, together, stalemate, length / duel.ended if duel.ended else None)
