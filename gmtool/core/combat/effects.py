"""Effects: named modifiers that last some rounds, or until cleared."""

from collections.abc import Iterable
from dataclasses import replace

from gmtool.core.combat.wounds import Level
from gmtool.core.dice.rolls import Term
from gmtool.core.text.names import fold
from gmtool.core.value_class import value_class

SCOPES = ("all", "attack", "defense")
MAX_ROUNDS = 999


@value_class
class Effect:
    name: str
    modifier: int = 0
    on: str = "all"
    """One of `SCOPES`, or an attribute (R34)."""
    rounds: int | None = None
    out: bool = False
    """She is held, asleep or entranced (R33)."""
    giver: str = ""
    """The key of the one whose power, of the same name, keeps it up (R25)."""
    inflicted: bool = False
    """It came with a blow, and so ends with the fight at the latest (R32)."""
    waiting: bool = False
    """It counts from when the blow's wound would (R32)."""
    wound: Level | None = None
    """It marks this as each round closes (R52)."""
    powerless: bool = False
    """It blocks all her powers (R52)."""
    source: str = ""
    """Whose power or attack put it on, as `key:label`. Empty for the GM's, or a giver's (R53)."""
    stacks: bool = False
    """It adds to the others of its name (R53)."""
    suspended: bool = False
    """Its giver's power is blocked, so for now it counts for nothing (R54)."""

    @property
    def in_combat(self) -> bool:
        """Whether it means anything only in a game with rounds and blows."""
        in_rounds = self.rounds is not None or self.wound is not None
        return in_rounds or self.powerless or self.on in ("attack", "defense")


Effects = tuple[Effect, ...]


def effect_terms(effects: Iterable[Effect], *targets: str) -> list[Term]:
    """The terms of the effects that are on any of `targets`. Merely being out adds none."""
    return [
        Term("effect", effect.name, effect.modifier)
        for effect in effects
        if effect.on in targets and not effect.waiting and (effect.modifier or not effect.out)
    ]


def with_effects(effects: Effects, *new: Effect) -> Effects:
    """Each new effect replaces any of the same name, but only once it has stopped waiting."""
    names = {fold(effect.name): effect for effect in new}
    kept = (
        old
        for old in effects
        if fold(old.name) not in names or (names[fold(old.name)].waiting and not old.waiting)
    )
    return (*kept, *new)


def take_hold(effects: Effects) -> Effects:
    """The effects once those that were waiting have begun to count (R32)."""
    waiting = [replace(effect, waiting=False) for effect in effects if effect.waiting]
    return with_effects(effects, *waiting) if waiting else effects


def after_round(effects: Effects) -> Effects:
    """The effects a round later. One that takes hold only now has all its rounds ahead of it."""
    lasting = []
    for effect in effects:
        if effect.rounds and not effect.waiting:
            effect = replace(effect, rounds=effect.rounds - 1)
        if effect.rounds != 0:
            lasting.append(effect)
    return take_hold(tuple(lasting))


def after_fight(effects: Effects) -> Effects:
    return tuple(effect for effect in effects if effect.rounds is None and not effect.inflicted)
