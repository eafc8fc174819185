"""The news of all that happens in play beside the blows."""

from typing import Literal

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.triggers import Verb
from gmtool.core.combat.wounds import UNHURT, Boxes, Level
from gmtool.core.dice.rolls import Roller
from gmtool.core.value_class import value_class

NewsKind = Literal["used", "stopped", "unused", "mended", "ended", "fired", "wounded", "downside"]


@value_class
class Deed:
    """What one action of a trigger came to, and for whom."""

    verb: Verb
    who: Roller
    level: Level | None = None
    """The wound that was dealt, or her worst before a mending."""
    marked: Level | None = None
    """The box that a wound took. None if there was none left."""
    wounds: Boxes = UNHURT
    """Her marks after a wound or a mending."""
    effect: Effect | None = None
    """The one put on, or cleared."""
    amount: int = 0
    """The uses regained."""


@value_class
class Firing:
    """A trigger that went off. The log keeps it, so it holds nothing that a `say` said."""

    owner: Roller
    power: str
    deeds: tuple[Deed, ...] = ()
    gm_only: bool = False
    """It is one of the GM's own triggers, and hasn't been revealed."""
    revealed: bool = False
    """Whether the players had been told of the power."""


@value_class
class Happening:
    """One piece of news: what befell the fighter of that name."""

    kind: NewsKind
    name: str
    what: str = ""
    """The power or effect."""
    targets: tuple[str, ...] = ()
    wounds: Boxes = UNHURT
    place: int | None = 0
    """How many of the exchange's blows came before it. None is the round's close."""
    firing: Firing | None = None
    """For `fired`, and for `wounded`, where an effect stands in for the power."""
    text: str = ""
    """A `downside` as the player knows it."""
    gm_text: str = ""
    """For the GM alone: the secret side of a `downside`, or what a trigger says."""
    level: Level | None = None
    """Her worst wound before she `mended`."""


def firings(news: tuple[Happening, ...]) -> tuple[Firing, ...]:
    """The triggers that fired and the effects that wounded, as the log keeps them."""
    return tuple(item.firing for item in news if item.firing)
