"""An attack: what is rolled, and what comes with a hit."""

from dataclasses import replace
from typing import Any

from gmtool.core.combat.effects import Effect
from gmtool.core.frozen import frozen


@frozen
class Factor:
    """A damage factor: an attribute and her Scale with `amount`, or else `amount` alone (R43)."""

    attribute: str = ""
    amount: int = 0


@frozen
class Attack:
    label: str = "brawn"
    attribute: str = "brawn"
    """The trait that is rolled."""
    discipline: str | None = None
    weapon: int = 0
    vs: str = ""
    """The attribute that the target defends with, in place of her usual defense (R30)."""
    kind: str = ""
    nonlethal: bool = False
    inflicts: Effect | None = None
    """Put on in place of a wound, as `also` is beside one (R32). An attack has one or neither."""
    also: Effect | None = None
    odf: Factor | None = None
    difficulty: int | None = None
    """The GM's, for one shot that the target doesn't roll against (R44)."""

    @property
    def effect(self) -> Effect | None:
        return self.inflicts or self.also

    @property
    def rides(self) -> bool:
        return any(getattr(self, name) for name in RIDERS)


RIDERS = ("vs", "kind", "nonlethal", "inflicts", "also")
"""The parts that make an attack more than a plain blow."""
NO_EFFECT = Effect("")
"""Given as `inflicts` or `also`, it takes that part off."""


def with_parts(attack: Attack, **parts: Any) -> Attack:
    """The attack with each part that isn't None."""
    given = {name: value for name, value in parts.items() if value is not None}
    for part, other in (("inflicts", "also"), ("also", "inflicts")):
        if given.get(part) == NO_EFFECT:
            given[part] = None
        elif given.get(part):
            given[other] = None
    return replace(attack, **given)


def factor_text(factor: Factor) -> str:
    return f"{factor.attribute}{factor.amount:+d}" if factor.amount else factor.attribute or "0"
