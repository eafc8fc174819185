"""The exact odds of a duel: two fighters trade usual attacks until one is down.

Offense totals stand once rolled and each fighter defends once a round, so the round's two
blows are independent. Their order matters only when both would put the other down.
Powers that break this, or that undo wounds, leave the duel to the simulation.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from gmtool.core.combat.fighters import Fighter, fresh_round
from gmtool.core.frozen import frozen
from gmtool.core.odds.blows import wound_chances
from gmtool.core.odds.distributions import certain
from gmtool.core.odds.states import Luck, Move, Offense, StanceState, WoundState, starting_states

_MOST_STATES = 250_000
_MOST_STEPS = 2_000_000
# Far below what a float can add to any chance that is reported.
_NEGLIGIBLE = 1e-24

_State = tuple[WoundState, WoundState]
_Chances = defaultdict[_State, float]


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
    margins = certain(lead).minus(defense.distribution)
    return [float(chance) for chance in wound_chances(margins).values()]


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


class _Duel:
    def __init__(self, round_end: bool) -> None:
        self._round_end = round_end
        self._count = cache(_count)
        self.win = self.lose = self.together = 0.0

    @property
    def ended(self) -> float:
        return self.win + self.lose + self.together

    def blows(self, now: _Round, state: _State) -> tuple[_Result, _Result]:
        (out, back), (first, second) = now, state
        return self._count(out, first.penalty, second), self._count(back, second.penalty, first)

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


def _is_plain(stance: StanceState) -> bool:
    """Whether she makes one blow that can only wound, and nothing holds her or heals her."""
    one, move = stance.fighter.character, stance.offenses[0].move
    mends = move.heals or any(power.on and power.regen for power in one.powers)
    return len(stance.offenses) == 1 and not (move.has_effect or mends or stance.held.out)


def _rounds(first: StanceState, second: StanceState) -> list[_Round] | None:
    """Each round's blows, until they are alike for ever. None if they depend on the dice."""
    rounds: dict[tuple[StanceState, StanceState], _Round] = {}
    while (first, second) not in rounds:
        if not (_is_plain(first) and _is_plain(second)):
            return None
        (out,), (back,) = first.offenses, second.offenses
        own, other = first.attacked.guards[back.move], second.attacked.guards[out.move]
        rounds[first, second] = (
            _Blow(out, other.luck, other.bonus),
            _Blow(back, own.luck, own.bonus),
        )
        first, second = own.after.closed, other.after.closed
    return list(rounds.values()) if (first, second) == next(reversed(rounds)) else None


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


def duel_odds(first: Fighter, second: Fighter, method: str, round_end: bool) -> DuelOdds | None:
    """Both must be standing. Each starts a fresh round. None if it can't be solved exactly."""
    fighters = fresh_round(first), fresh_round(second)
    one, two = starting_states(fighters, method, round_end=round_end)
    rounds = _rounds(one.stance, two.stance)
    if rounds is None or _is_too_large(fighters, len(rounds)):
        return None
    duel = _Duel(round_end)
    chances: _Chances = defaultdict(float, {(one.wounds, two.wounds): 1.0})
    length = 0.0

    # Carried Speed and things that run out make the first rounds differ, so they go one by one.
    for played, now in enumerate(rounds[:-1], 1):
        before, chances, ended = chances, defaultdict(float), duel.ended
        for state, weight in before.items():
            if weight > _NEGLIGIBLE:
                duel.fight_round(*duel.blows(now, state), weight, chances)
        length += played * (duel.ended - ended)

    # From here every round is alike and wounds only grow, so one pass settles each state.
    firsts = _standing_states(one.wounds, {back.offense.move for _, back in rounds})
    seconds = _standing_states(two.wounds, {out.offense.move for out, _ in rounds})
    stalemate, ended = 0.0, duel.ended
    for state in product(firsts, seconds):
        if not (weight := chances.get(state, 0)):
            continue
        out, back = duel.blows(rounds[-1], state)
        if moves_on := out.hit + out.miss * back.hit:
            # She stays in this state for 1 / moves_on rounds, on average.
            duel.fight_round(out, back, weight / moves_on, chances)
            length += weight / moves_on
        else:
            stalemate += weight
    length += (len(rounds) - 1) * (duel.ended - ended)

    whole = duel.ended + stalemate
    shares = (chance / whole for chance in (duel.win, duel.lose, duel.together, stalemate))
    win, lose, together, stalemate = shares
    return DuelOdds(win, lose, together, stalemate, length / duel.ended if duel.ended else None)
