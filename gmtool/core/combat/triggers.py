"""A trigger: what a power does by itself when something happens (R49, R50)."""

from typing import Literal

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.wounds import Level
from gmtool.core.text.names import fold
from gmtool.core.value_class import value_class

MAX_TRIGGERS = 20
"""On one power, the secret ones included."""

Event = Literal["used", "hits", "misses", "is hit", "is wounded", "each round", "ends"]
Verb = Literal["wound", "mend", "effect", "clear", "on", "off", "regain", "say"]
Party = Literal["her", "target", "attacker"]


@value_class
class Action:
    """One thing that a trigger does. Each verb reads only the field that names it."""

    verb: Verb
    whom: Party = "her"
    """`target` and `attacker` both mean the event's other party."""
    level: Level | None = None
    """For `wound`."""
    amount: int = 0
    """The steps for `mend`, or the uses for `regain`."""
    effect: Effect | None = None
    """For `effect`. Its `rounds` are how long it lasts."""
    until_cleared: bool = False
    """An `effect` with no rounds outlasts the fight."""
    text: str = ""
    """The effect's name for `clear`, or the words for `say`."""


@value_class
class Trigger:
    event: Event
    actions: tuple[Action, ...] = ()
    kind: str = ""
    """For `is hit`: only a blow of this kind sets it off."""
    level: Level = "scratch"
    """For `is wounded`: only a box of this level or worse sets it off."""

    @property
    def cause(self) -> tuple[Event, str, Level]:
        """Two triggers with the same cause are for the same event."""
        return self.event, fold(self.kind), self.level

    @property
    def switches_on(self) -> bool:
        return any(action.verb == "on" for action in self.actions)

    @property
    def reaches_others(self) -> bool:
        return any(action.whom != "her" for action in self.actions)
