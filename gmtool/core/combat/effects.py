"""Effects: named modifiers that last some rounds, or until cleared."""

from dataclasses import dataclass, replace
from typing import Literal

from gmtool.core.dice.rolls import Term

Scope = Literal["all", "attack", "defense"]
SCOPES: tuple[Scope, ...] = ("all", "attack", "defense")
MAX_ROUNDS = 999


@dataclass(frozen=True)
class Effect:
    name: str
    modifier: int = 0
    on: Scope = "all"
    rounds: int | None = None


def effect_terms(effects: tuple[Effect, ...], roll: Scope = "all") -> list[Term]:
    """The terms for an attack, a defense, or (by default) any other roll."""
    return [Term("effect", e.name, e.modifier) for e in effects if e.on in ("all", roll)]


def after_round(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    left = (e if e.rounds is None else replace(e, rounds=e.rounds - 1) for e in effects)
    return tuple(effect for effect in left if effect.rounds != 0)


def after_fight(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return tuple(effect for effect in effects if effect.rounds is None)
