"""A fighter with no one choosing for her: her habits, and the states that the kernels walk.

Each state asks the real rules for its numbers once, and then remembers them.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple, TypeVar

from gmtool.core.combat.attacks import RIDERS, Attack, Orders
from gmtool.core.combat.effects import Effects, take_hold
from gmtool.core.combat.exchange import defense_plan, offense_plan, struck
from gmtool.core.combat.fighters import Fighter, close_round
from gmtool.core.combat.legality import ready_attack
from gmtool.core.combat.powers import Power, powers_after_fight
from gmtool.core.combat.wounds import UNHURT, WOUND_LEVELS, Boxes, is_down, mend, wound_penalty
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.odds.blows import after_hit
from gmtool.core.odds.distributions import Distribution
from gmtool.core.odds.rolls import bonus, luck
from gmtool.core.settings import Settings

K = TypeVar("K")
V = TypeVar("V")

_NO_ORDERS = Orders()


def usual_attacks(fighter: Fighter) -> list[Attack]:
    """The attacks that she has left this round. When a power's uses run out, she takes another."""
    attacks: list[Attack] = []
    for _ in range(fighter.attacks_left):
        attacks.append(ready_attack(fighter.character, None, attacks))
    return attacks


def with_effects_held(fighter: Fighter) -> Fighter:
    """The fighter once the effects that were waiting have begun to count (R32)."""
    effects = take_hold(fighter.character.effects)
    return fighter if effects is fighter.character.effects else fighter.changed(effects=effects)


def regenerates(fighter: Fighter) -> bool:
    """Whether the round's close will mend her."""
    return close_round(fighter).character.wounds != fighter.character.wounds


def unused_powers(fighter: Fighter, everyone: Sequence[Fighter]) -> list[str]:
    """Her powers that the odds leave out: those that wait for a choice, or are only words."""
    character = fighter.character
    later = replace(character, powers=powers_after_fight(character.powers))
    attacks_made = {ready_attack(character, None).label, ready_attack(later, None).label}

    def plays_itself(power: Power) -> bool:
        if not power.on:
            return False
        if power.attack and power.name not in attacks_made:
            return False
        if power.heals and not power.attack:
            return False
        if power.gives:
            effects = (effect for other in everyone for effect in other.character.effects)
            return any(effect.giver and effect.name == power.name for effect in effects)
        return power.changes_her or power.name in attacks_made

    return [power.name for power in character.powers if not plays_itself(power)]


class Memo(dict[K, V]):
    """A dict that works out a missing value once. Unlike `cache`, a hit costs no function call."""

    def __init__(self, ask: Callable[[K], V]) -> None:
        self._ask = ask

    def __missing__(self, key: K) -> V:
        self[key] = answer = self._ask(key)
        return answer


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


@dataclass(frozen=True, eq=False)
class Move:
    """An attack, with what its power adds to a hit. Like ones are one object, to hash quickly."""

    attack: Attack
    rounds: int
    heals: int
    has_effect: bool


@cache
def _move(attack: Attack, rounds: int, heals: int) -> Move:
    return Move(attack, rounds, heals, has_effect=attack.effect is not None)


class Offense(NamedTuple):
    """Her `nth` attack of a round, and what goes into its roll but her wounds."""

    nth: int
    move: Move
    luck: Luck
    bonus: int


class Guard(NamedTuple):
    """A defense against one move."""

    luck: Luck
    bonus: int
    rolled: bool
    """False if she is helpless, and then her wound penalty doesn't count either."""
    after: "StanceState"


class WoundState:
    """One set of marked boxes on a fighter's track."""

    def __init__(self, fighter: Fighter, wounds: Boxes, known: Memo[Boxes, "WoundState"]) -> None:
        self.wounds, self._fighter, self._known = wounds, fighter, known
        self.penalty = wound_penalty(wounds)
        self.down = is_down(wounds)
        self.after = Memo(self._after)
        """For each move, the state after each of `HARMS`."""
        self.healed: Memo[int, WoundState] = Memo(
            lambda steps: known[mend(fighter.character.track, wounds, steps)]
        )

    def _after(self, move: Move) -> tuple["WoundState", ...]:
        target = self._fighter.changed(wounds=self.wounds)
        hit = (after_hit(target, move.attack, level)[0] for level in WOUND_LEVELS)
        return (self, *(self._known[fighter.character.wounds] for fighter in hit))


class StanceState:
    """One stance, with her effects and powers as they then are. Bonuses leave out her wounds."""

    def __init__(self, fighter: Fighter, machine: "_Machine") -> None:
        self.fighter, self._machine = fighter, machine
        self.out = fighter.character.out
        self.guards = Memo(self._guard)
        self.struck = Memo(self._struck)
        """For each move, the state after it hits her."""

    @cached_property
    def attacks(self) -> list[Attack]:
        return usual_attacks(self.fighter)

    @cached_property
    def offenses(self) -> list[Offense]:
        return [self._offense(nth, attack) for nth, attack in enumerate(self.attacks)]

    def _offense(self, nth: int, attack: Attack) -> Offense:
        plan = offense_plan(self.fighter, _NO_ORDERS, UNHURT, self._machine.method, attack)
        power = self.fighter.character.power_behind(attack) or Power("")
        # Only the riders bear on the target, so all plain blows share their states.
        riders = Attack(**{part: getattr(attack, part) for part in RIDERS})
        move = _move(riders, power.rounds, power.heals)
        return Offense(nth, move, luck_of(plan.method, plan.coins), bonus(plan))

    def _guard(self, move: Move) -> Guard:
        fighter, machine = self.fighter, self._machine
        plan, portion = defense_plan(fighter, _NO_ORDERS, UNHURT, machine.method, move.attack)
        after = self if portion is None else machine.stance(fighter.after_defense(portion))
        return Guard(luck_of(plan.method, plan.coins), bonus(plan), plan.method is not None, after)

    def _struck(self, move: Move) -> "StanceState":
        return self._machine.stance(struck(self.fighter, move.attack, move.rounds, None)[0])

    @cached_property
    def attacked(self) -> "StanceState":
        """The state once all her offenses are rolled."""
        return self._machine.stance(reduce(Fighter.after_attack, self.attacks, self.fighter))

    @cached_property
    def held(self) -> "StanceState":
        """The state once the effects that were waiting count."""
        fighter = with_effects_held(self.fighter)
        return self if fighter is self.fighter else self._machine.stance(fighter)

    @cached_property
    def closed(self) -> "StanceState":
        """The state at the start of the next round."""
        return self._machine.stance(close_round(self.fighter))

    @cached_property
    def regenerated(self) -> Memo[WoundState, WoundState]:
        """What closing this round makes of each set of wounds."""
        return self._machine.regeneration(self.fighter)

    def _keeps(self, later: "StanceState") -> bool:
        """Whether her effects and powers are just the same by then."""
        now, then = self.fighter.character, later.fighter.character
        return (now.powers, _in_order(now.effects)) == (then.powers, _in_order(then.effects))

    @cached_property
    def timed(self) -> bool:
        """Whether closing the round changes any of her effects or powers."""
        return not self._keeps(self.closed)

    @cached_property
    def spends_uses(self) -> bool:
        return not self._keeps(self.attacked)


def _in_order(effects: Effects) -> Effects:
    return tuple(sorted(effects, key=attrgetter("name")))


class _Machine:
    """The states found so far for one sheet, which copies share."""

    def __init__(self, model: Fighter, method: str) -> None:
        self.model, self.method = model, method
        self.wounds: Memo[Boxes, WoundState] = Memo(
            lambda wounds: WoundState(model, wounds, self.wounds)
        )
        self._stances: dict[Hashable, StanceState] = {}
        self._regeneration: dict[Hashable, Memo[WoundState, WoundState]] = {}

    def stance(self, fighter: Fighter) -> StanceState:
        character = fighter.character
        key = (
            fighter.stance,
            _in_order(character.effects),
            *(power.state for power in character.powers),
        )
        state = self._stances.get(key)
        if state is None:
            state = self._stances[key] = StanceState(fighter, self)
        return state

    def regeneration(self, fighter: Fighter) -> Memo[WoundState, WoundState]:
        """What a round's close makes of her wounds. Stances with the same powers on share this."""

        def closed(state: WoundState) -> WoundState:
            return self.wounds[close_round(fighter.changed(wounds=state.wounds)).character.wounds]

        key = tuple(power.on for power in fighter.character.powers)
        return self._regeneration.setdefault(key, Memo(closed))


class Start(NamedTuple):
    """The states that a fighter starts in. `judged` has the wounds that count so far."""

    wounds: WoundState
    judged: WoundState
    stance: StanceState


def starting_states(fighters: Sequence[Fighter], settings: Settings) -> list[Start]:
    method, round_end = settings.method, settings.round_end
    machines: list[_Machine] = []
    starts = []
    for fighter in fighters:
        unhurt = fighter.changed(name="", wounds=UNHURT).with_stance(began=None, hidden=False)
        model = Fighter(replace(unhurt.character, effects=()))
        machine = next((known for known in machines if known.model == model), None)
        if machine is None:
            machine = _Machine(model, method)
            machines.append(machine)
        stance, states = machine.stance(unhurt), machine.wounds
        wounds, judged = states[fighter.character.wounds], states[fighter.judged_wounds(round_end)]
        starts.append(Start(wounds, judged, stance if round_end else stance.held))
    return starts
