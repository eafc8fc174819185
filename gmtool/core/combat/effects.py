"""Effects: named modifiers that last some rounds, or until cleared."""

from collections.abc import Iterable
from dataclasses import replace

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

    @property
    def in_combat(self) -> bool:
        """Whether it means anything only in a game with rounds and blows."""
        return self.rounds is not None or self.on in ("attack", "defense")


Effects = tuple[Effect, ...]


def effect_terms(effects: Iterable[Effect], *targets: str) -> list[Term]:
    """The terms of those that are on any of `targets`."""
    counting = (e for e in effects if e.on in targets and not e.waiting)
    return [Term("effect", e.name, e.modifier) for e in counting if e.modifier or not e.out]


def with_effects(effects: Effects, *new: Effect) -> Effects:
    """Each replaces any of the same name, from when it counts."""
    names = {fold(one.name): one for one in new}
    kept = (
        old
        for old in effects
        if fold(old.name) not in names or (names[fold(old.name)].waiting and not old.waiting)
    )
    return (*kept, *new)


def take_hold(effects: Effects) -> Effects:
    waiting = [replace(effect, waiting=False) for effect in effects if effect.waiting]
    return with_effects(effects, *waiting) if waiting else effects


def after_round(effects: Effects) -> Effects:
    """One that takes hold only now has all its rounds ahead of it."""
    left = (replace(e, rounds=e.rounds - 1) if e.rounds and not e.waiting else e for e in effects)
    return take_hold(tuple(effect for effect in left if effect.rounds != 0))


def after_fight(effects: Effects) -> Effects:
    return tuple(effect for effect in effects if effect.rounds is None and not effect.inflicted)
