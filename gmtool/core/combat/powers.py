"""Powers: data that the rules read."""

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import Literal

from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import Term
from gmtool.core.text.names import fold, pick
from gmtool.core.value_class import value_class

Period = Literal["session", "fight"]
MAX_USES = 999
MAX_REPEATS = 9
"""The most extra attacks, or steps of healing, that one power gives."""


@value_class
class Power:
    name: str
    text: str = ""
    gm_text: str = ""
    downside: str = ""
    gm_downside: str = ""
    bonuses: Mapping[str, int] = field(default_factory=dict)
    """Keyed by an attribute, `all`, `defense`, `attack`, or an attack's label."""
    cost: int = 0
    on: bool = True
    revealed: bool = False
    ratings: Mapping[str, int] = field(default_factory=dict)
    """Attributes that it sets, in place of the bought rating (R26)."""
    form: bool = False
    extra_attacks: int = 0
    regen: int = 0
    heals: int = 0
    against: Mapping[str, int] = field(default_factory=dict)
    """By kind of attack (R31)."""
    gives: Mapping[str, int] = field(default_factory=dict)
    attack: Attack | None = None
    """Its label is the power's name."""
    uses: int = 0
    """How many she has each `per`. 0 is no limit."""
    per: Period = "session"
    spent: int = 0
    rounds: int = 0
    rounds_left: int = 0

    @property
    def left(self) -> int | None:
        return max(self.uses - self.spent, 0) if self.uses else None

    @property
    def starts_off(self) -> bool:
        """Whether it waits to be used (R25)."""
        return self.form or (not self.attack and bool(self.gives or self.rounds or self.uses))

    @property
    def timed(self) -> bool:
        """Otherwise any rounds are those of its attack's effect (R25)."""
        return bool(self.rounds) and (self.form or not self.attack)

    @property
    def changes_her(self) -> bool:
        """Whether being on does anything for its owner."""
        parts = self.bonuses, self.ratings, self.extra_attacks, self.regen, self.against
        return self.form or any(parts)

    @property
    def lasts(self) -> bool:
        """Whether it matters that it is on."""
        return self.changes_her or self.timed or bool(self.gives)

    @property
    def state(self) -> "PowerState":
        return PowerState(self.on, self.spent, self.rounds_left)

    def in_state(self, state: "PowerState") -> "Power":
        return replace(self, **vars(state))

    def switched(self, on: bool) -> "Power":
        return replace(self, on=on, rounds_left=self.rounds if on and self.timed else 0)

    def used_once(self) -> "Power":
        return replace(self, spent=min(self.spent + 1, self.uses))


@value_class
class PowerState:
    """The part of a power that changes in play."""

    on: bool = True
    spent: int = 0
    rounds_left: int = 0


Powers = tuple[Power, ...]


def with_power(powers: Powers, new: Power) -> Powers:
    """In place of the one of that name, or else last. Taking a form leaves the last (R26)."""
    named = {power.name: power for power in powers} | {new.name: new}
    leaves = new.form and new.on
    return tuple(
        one.switched(on=False) if leaves and one.form and one is not new else one
        for one in named.values()
    )


def revised(old: Power, new: Power, on: bool | None = None) -> Power:
    """`new`, as a change to `old`'s description, with a state that fits what it has become."""
    if on is None and new.starts_off != old.starts_off:
        on = not new.starts_off
    if (on is not None and on != old.on) or (new.timed, new.rounds) != (old.timed, old.rounds):
        new = new.switched(old.on if on is None else on)
    attack = new.attack and replace(new.attack, label=new.name)
    return replace(new, attack=attack, spent=min(new.spent, new.uses))


def power_terms(powers: Iterable[Power], *targets: str) -> list[Term]:
    """One term for each bonus to one of `targets`, from the powers that are on (R9)."""
    on = [power for power in powers if power.on]
    return [Term("power", p.name, p.bonuses[t]) for t in targets for p in on if t in p.bonuses]


def rating_terms(powers: Iterable[Power], attribute: str, bought: int, ladder: str) -> list[Term]:
    """What a power that sets the attribute adds to the bought rating. A form's word stands."""
    setting = [power for power in powers if power.on and attribute in power.ratings]
    if not setting:
        return []
    power = max(setting, key=lambda one: (one.form, one.ratings[attribute]))
    rating = power.ratings[attribute]
    return [Term("power", f"{power.name} ({rung_word(rating, ladder)})", rating - bought)]


def against_terms(powers: Iterable[Power], kind: str) -> list[Term]:
    return [
        Term("power", f"{power.name} vs {own}", value)
        for power in powers
        for own, value in power.against.items()
        if power.on and fold(own) == fold(kind)
    ]


def powers_after_round(powers: Powers) -> Powers:
    return tuple(
        replace(one, rounds_left=one.rounds_left - 1, on=one.rounds_left > 1)
        if one.rounds_left
        else one
        for one in powers
    )


def powers_after_fight(powers: Powers) -> Powers:
    return tuple(one.switched(on=False) if one.timed else one for one in powers)


def with_uses_back(powers: Powers, *periods: Period) -> Powers:
    return tuple(replace(one, spent=0) if one.per in periods else one for one in powers)


def parse_period(text: str) -> Period:
    periods: tuple[Period, ...] = ("session", "fight")
    return pick(text, periods, "a session or a fight", "bad_value")
