"""The states that the kernels walk a fighter through.

Each state asks the real rules for its numbers once, and then remembers them.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, cached_property
from operator import attrgetter
from typing import NamedTuple, TypeVar

from gmtool.core.combat.attacks import RIDERS, Attack, Orders
from gmtool.core.combat.closing import close_round
from gmtool.core.combat.effects import Effects, wounding
from gmtool.core.combat.exchange import defense_plan, offense_plan, struck
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.powers import Power, immunity
from gmtool.core.combat.wounds import UNHURT, WOUND_LEVELS, Boxes, is_down, mend, wound_penalty
from gmtool.core.odds.blows import after_hit
from gmtool.core.odds.habits import Habits, Lineup, after_using, with_effects_held
from gmtool.core.odds.rolls import Luck, bonus, luck_of

K = TypeVar("K")
V = TypeVar("V")

_NO_ORDERS = Orders()
IMMUNE = 1_000_000
"""Stands for the defense of someone immune, which no blow can beat."""


class Memo(dict[K, V]):
    """A dict that works out a missing value once. Unlike `cache`, a hit costs no function call."""

    def __init__(self, ask: Callable[[K], V]) -> None:
        self._ask = ask

    def __missing__(self, key: K) -> V:
        self[key] = answer = self._ask(key)
        return answer


@dataclass(frozen=True, eq=False)
class Move:
    """An attack, with what its power adds to a hit. Like ones are one object, to hash quickly."""

    attack: Attack
    rounds: int
    heals: int
    has_effect: bool
    source: str
    stacks: bool


@cache
def _move(attack: Attack, rounds: int, heals: int, source: str, stacks: bool) -> Move:
    return Move(attack, rounds, heals, attack.effect is not None, source, stacks)


@dataclass(frozen=True, eq=False)
class Offense:
    """One attack that she can make, and what goes into its roll but her wounds."""

    attack: Attack
    move: Move
    luck: Luck
    bonus: int
    after: "StanceState"
    """Her state once it is rolled."""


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
        self.attacks_left = fighter.attacks_left
        self.profile = machine.habits.profiles.of(fighter.character)
        self.offenses = Memo(self._offense)
        """By the attack's place in her profile."""
        self.loses = Memo(self._loses)
        """For each offense that she has rolled, whether she can no longer make its blow."""
        self.guards = Memo(self._guard)
        self.struck = Memo(self._struck)
        """For each move, the state after it hits her."""

    def _offense(self, choice: int) -> Offense:
        attack = self.profile.attacks[choice]
        plan = offense_plan(self.fighter, _NO_ORDERS, UNHURT, self._machine.method, attack)
        power = self.fighter.character.power_behind(attack) or Power("")
        # Only these parts bear on the target, so all plain blows share their states.
        riders = Attack(**{part: getattr(attack, part) for part in (*RIDERS, "shot")})
        # Copies can share a source: their effects are alike, so the latest is all that counts.
        source = f"{self._machine.number}/{attack.label}" if attack.effect else ""
        move = _move(riders, power.rounds, power.heals, source, power.stacks)
        after = self._machine.stance(self.fighter.after_attack(attack))
        return Offense(attack, move, luck_of(plan.method, plan.coins), bonus(plan), after)

    def _loses(self, offense: Offense) -> bool:
        character = self.fighter.character
        power = character.power_behind(offense.attack)
        return bool(self.out or character.busy_with or (power and character.blocker(power)))

    def _guard(self, move: Move) -> Guard:
        fighter, machine = self.fighter, self._machine
        if immunity(fighter.character.working_powers, move.attack):
            return Guard(luck_of(None, 0), IMMUNE, False, self)
        plan, portion = defense_plan(fighter, _NO_ORDERS, UNHURT, machine.method, move.attack)
        after = self if portion is None else machine.stance(fighter.after_defense(portion))
        return Guard(luck_of(plan.method, plan.coins), bonus(plan), plan.method is not None, after)

    def _struck(self, move: Move) -> "StanceState":
        after, _, _ = struck(self.fighter, move.attack, move.rounds, None, move.source, move.stacks)
        return self._machine.stance(after)

    @cached_property
    def readied(self) -> "StanceState":
        """The state once she has used the powers that she uses at the top of a round."""
        powers = self._machine.habits.powers_to_use(self.profile)
        return self._machine.stance(after_using(self.fighter, powers)) if powers else self

    @cached_property
    def held(self) -> "StanceState":
        """The state once the effects that were waiting count."""
        fighter = with_effects_held(self.fighter)
        return self if fighter is self.fighter else self._machine.stance(fighter)

    @cached_property
    def closed(self) -> "StanceState":
        """The state at the start of the next round."""
        return self._machine.stance(close_round(self.fighter).changed(wounds=UNHURT))

    @cached_property
    def regenerated(self) -> Memo[WoundState, WoundState]:
        """What closing this round makes of each set of wounds."""
        return self._machine.regeneration(self.fighter)

    def keeps(self, later: "StanceState") -> bool:
        """Whether her effects and powers are just the same by then."""
        now, then = self.fighter.character, later.fighter.character
        return (now.powers, _in_order(now.effects)) == (then.powers, _in_order(then.effects))

    @cached_property
    def timed(self) -> bool:
        """Whether closing the round changes any of her effects or powers."""
        return not self.keeps(self.closed)


def _in_order(effects: Effects) -> Effects:
    return tuple(sorted(effects, key=attrgetter("name")))


class _Machine:
    """The states found so far for one sheet, which copies share."""

    def __init__(self, habits: Habits, method: str, number: int) -> None:
        self.habits, self.method, self.number = habits, method, number
        self.wounds: Memo[Boxes, WoundState] = Memo(
            lambda wounds: WoundState(habits.model, wounds, self.wounds)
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
        """What a round's close makes of her wounds. Stances that do the same share this."""

        def closed(state: WoundState) -> WoundState:
            return self.wounds[close_round(fighter.changed(wounds=state.wounds)).character.wounds]

        held = with_effects_held(fighter).character
        key = (*(power.name for power in held.working_powers), *wounding(held.effects))
        return self._regeneration.setdefault(key, Memo(closed))


class Start(NamedTuple):
    """The states that a fighter starts in. `judged` has the wounds that count so far."""

    wounds: WoundState
    judged: WoundState
    stance: StanceState


def starting_states(lineup: Lineup) -> list[Start]:
    method, round_end = lineup.settings.method, lineup.settings.round_end
    machines = {
        habits: _Machine(habits, method, place) for place, habits in enumerate(lineup.habits)
    }
    starts = []
    for fighter, habits in zip(lineup.fighters, lineup.habits, strict=True):
        unhurt = fighter.changed(name="", wounds=UNHURT).with_stance(
            began=None, hidden=False, warned=()
        )
        machine = machines[habits]
        stance, states = machine.stance(unhurt), machine.wounds
        wounds, judged = states[fighter.character.wounds], states[fighter.judged_wounds(round_end)]
        starts.append(Start(wounds, judged, stance))
    return starts
