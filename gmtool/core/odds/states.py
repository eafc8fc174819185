"""A fighter as two small state machines, which the duel and the simulation walk.

Each state asks the real rules for its numbers once, and then remembers them.
"""

from functools import cached_property

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.blows import defense_plan, offense_plan
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.fighters import Fighter, Stance, close_round
from gmtool.core.combat.orders import Orders
from gmtool.core.combat.wounds import (
    UNHURT,
    WOUND_LEVELS,
    Boxes,
    is_down,
    mark_wound,
    wound_penalty,
)
from gmtool.core.odds.rolls import bonus, luck


class WoundState:
    """One set of marked boxes on a track."""

    def __init__(self, track: Boxes, wounds: Boxes, known: dict[Boxes, "WoundState"]) -> None:
        self.track, self.wounds, self._known = track, wounds, known
        self.penalty = wound_penalty(wounds)
        self.down = is_down(wounds)
        known[wounds] = self

    def at(self, wounds: Boxes) -> "WoundState":
        """The state for other marks on the same track."""
        return self._known.get(wounds) or WoundState(self.track, wounds, self._known)

    @cached_property
    def after(self) -> tuple["WoundState", ...]:
        """The state after no wound, and then after each level from Scratch up."""
        marked = (mark_wound(self.track, self.wounds, level)[0] for level in WOUND_LEVELS)
        return (self, *map(self.at, marked))


_StanceKey = tuple[Stance, tuple[Effect, ...]]


class StanceState:
    """One stance, with the effects then in force. Its bonuses leave out the wound penalty."""

    def __init__(
        self, fighter: Fighter, method: str, known: dict[_StanceKey, "StanceState"]
    ) -> None:
        self._fighter, self._method, self._known = fighter, method, known
        usual = fighter.rules.find_attack(fighter.character, None)
        self.offense_plan = offense_plan(fighter, Orders(), UNHURT, method, usual)
        self.defense_plan, self._portion = defense_plan(fighter, Orders(), UNHURT, method, Attack())
        self.offense, self.defense = bonus(self.offense_plan), bonus(self.defense_plan)
        self.attacks = not fighter.stance.attacked
        self.timed = any(effect.rounds is not None for effect in fighter.character.effects)
        known[fighter.stance, fighter.character.effects] = self

    def _at(self, fighter: Fighter) -> "StanceState":
        known = self._known.get((fighter.stance, fighter.character.effects))
        return known or StanceState(fighter, self._method, self._known)

    @cached_property
    def defended(self) -> "StanceState":
        """Her stance after one more defense."""
        return self._at(self._fighter.after_defense(self._portion or 0))

    @cached_property
    def closed(self) -> "StanceState":
        """Her stance at the start of the next round."""
        return self._at(close_round(self._fighter))


class StartingStates:
    """Where a fighter starts in both machines, and what her dice and coins can add."""

    def __init__(self, fighter: Fighter, method: str, round_end: bool) -> None:
        hero = fighter.character
        self.wounds = WoundState(hero.track, hero.wounds, {})
        self.judged = self.wounds.at(fighter.judged_wounds(round_end))
        self.stance = StanceState(fighter, method, {})
        self.offense_luck = luck(self.stance.offense_plan)
        self.defense_luck = luck(self.stance.defense_plan)
