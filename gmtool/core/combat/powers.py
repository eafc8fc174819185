"""A power, its state in play, and what a fighter's powers add to her rolls."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Literal

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.triggers import Trigger, Verb
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import Term
from gmtool.core.text.names import fold, pick
from gmtool.core.value_class import replace, value_class

Period = Literal["session", "fight"]


@value_class
class Power:
    """Each field that says what it does has a row in `power_parts.PARTS`."""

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
    told: tuple[str, ...] | None = None
    """Which of its secrets the reveal covers: see `reveals`. None, until it is saved, is all."""
    ratings: Mapping[str, int] = field(default_factory=dict)
    """Attributes that it sets, in place of the bought rating (R26)."""
    form: bool = False
    extra_attacks: int = 0
    regen: int = 0
    heals: int = 0
    against: Mapping[str, int] = field(default_factory=dict)
    """By kind of attack, or `all` (R31)."""
    gives: Mapping[str, int] = field(default_factory=dict)
    attack: Attack | None = None
    """Its label is the power's name."""
    uses: int = 0
    """How many she has each `per`. 0 is no limit."""
    per: Period = "session"
    spent: int = 0
    rounds: int = 0
    rounds_left: int = 0
    when: tuple[Trigger, ...] = ()
    gm_when: tuple[Trigger, ...] = ()
    """The triggers that her player doesn't know of."""
    unless: tuple[str, ...] = ()
    """Each blocks it while she has it: a wound `Level` or worse, or else an effect's name (R54)."""
    only: tuple[str, ...] = ()
    """As `unless`, but each blocks it while she lacks it."""
    busy: bool = False
    """She makes no attack while it is on."""
    immune: tuple[str, ...] = ()
    """The kinds of attack, or `all`, that can't touch her (R55). None is also in `against`."""
    soak: int = 0
    pool: int = 0
    """What is left of `soak` while it is on (R56)."""
    area: bool = False
    """Its attack strikes every standing member of a mob."""
    stacks: bool = False
    """The effects that it puts on add up (R53)."""

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        return self.when + self.gm_when

    @property
    def verbs(self) -> set[Verb]:
        """All that its triggers do."""
        return {action.verb for trigger in self.triggers for action in trigger.actions}

    @property
    def has_consequences(self) -> bool:
        """Whether a blow by or at its owner can take more than the rolls and the wound."""
        reacts = self.when or self.gm_when or self.heals or self.downside or self.gm_downside
        return bool(reacts or self.gives or self.soak or self.immune)

    @property
    def has_gifts(self) -> bool:
        """Whether it keeps something up on those it is used on."""
        if self.gives or self.soak:
            return True
        lasting = ("each round", "ends")
        return any(trigger.reaches_others for trigger in self.triggers if trigger.event in lasting)

    @property
    def left(self) -> int | None:
        return max(self.uses - self.spent, 0) if self.uses else None

    @property
    def starts_off(self) -> bool:
        """Whether it waits to be used (R25)."""
        if self.form or self.soak:
            return True
        return not self.attack and bool(self.gives or self.rounds or self.uses)

    @property
    def rests_off(self) -> bool:
        """Whether its being on is something that began in play, and that she will want to end."""
        switched = any(trigger.switches_on or trigger.event == "ends" for trigger in self.triggers)
        return (self.starts_off and self.lasts) or self.busy or (switched and not self.attack)

    @property
    def timed(self) -> bool:
        """Whether `rounds` is how long it stays on, not how long its attack's effect is (R25)."""
        return bool(self.rounds) and (self.form or not self.attack)

    @property
    def changes_her(self) -> bool:
        """Whether being on does anything for its owner."""
        parts = self.bonuses, self.ratings, self.extra_attacks, self.regen, self.against
        return self.form or any(parts) or bool(self.immune)

    @property
    def lasts(self) -> bool:
        """Whether it matters that it is on."""
        waits = any(trigger.event != "used" for trigger in self.triggers)
        return self.changes_her or self.timed or waits or self.busy or bool(self.gives or self.soak)

    @property
    def state(self) -> "PowerState":
        return PowerState(self.on, self.spent, self.rounds_left, self.pool)

    def in_state(self, state: "PowerState") -> "Power":
        return replace(self, **vars(state))

    def switched(self, on: bool) -> "Power":
        rounds_left = self.rounds if on and self.timed else 0
        return replace(self, on=on, rounds_left=rounds_left, pool=self.soak if on else 0)

    def used_once(self) -> "Power":
        return replace(self, spent=min(self.spent + 1, self.uses))


@value_class
class PowerState:
    """The part of a power that changes in play."""

    on: bool = True
    spent: int = 0
    rounds_left: int = 0
    pool: int = 0


Powers = tuple[Power, ...]


def with_power(powers: Powers, new: Power) -> Powers:
    """`new` replaces the power of its name, or else comes last. A form ends any other (R26)."""
    if new.form and new.on:
        powers = tuple(power.switched(on=False) if power.form else power for power in powers)
    by_name = {power.name: power for power in powers} | {new.name: new}
    return tuple(by_name.values())


def revised(old: Power, new: Power, on: bool | None = None) -> Power:
    """`new`, as a change to `old`'s description, with a state that fits what it has become."""
    if on is None:
        on = old.on if new.starts_off == old.starts_off else not new.starts_off
    if on != old.on or (new.timed, new.rounds) != (old.timed, old.rounds):
        new = new.switched(on)
    elif new.soak != old.soak:
        new = replace(new, pool=new.soak if on else 0)
    if new.attack:
        new = replace(new, attack=replace(new.attack, label=new.name))
    return replace(new, spent=min(new.spent, new.uses))


def power_terms(powers: Iterable[Power], *targets: str) -> list[Term]:
    """One term for each bonus to one of `targets`, from the powers that are on (R9)."""
    active = [power for power in powers if power.on]
    return [
        Term("power", power.name, power.bonuses[target])
        for target in targets
        for power in active
        if target in power.bonuses
    ]


def rating_terms(powers: Iterable[Power], attribute: str, bought: int, ladder: str) -> list[Term]:
    """What a power that sets the attribute adds to the bought rating.

    Where several set it, a form's rating counts, or else the highest.
    """
    setting = [power for power in powers if power.on and attribute in power.ratings]
    if not setting:
        return []
    winner = max(setting, key=lambda power: (power.form, power.ratings[attribute]))
    rating = winner.ratings[attribute]
    return [Term("power", f"{winner.name} ({rung_word(rating, ladder)})", rating - bought)]


def attack_kind(attack: Attack) -> str:
    """With none given it is physical, unless it is against an attribute (R55)."""
    return attack.kind or ("" if attack.vs else "physical")


def _kind_met(power: Power, attack: Attack) -> str:
    """Which of the power's kinds bears on the attack. A named kind beats `all`."""
    own_kinds = {fold(kind): kind for kind in (*power.against, *power.immune)}
    return own_kinds.get(fold(attack_kind(attack)), own_kinds.get("all", ""))


def against_terms(powers: Iterable[Power], attack: Attack) -> list[Term]:
    """One term for each resistance or weakness to this attack (R31, R55)."""
    terms = []
    for power in powers:
        if power.on and power.against and (kind := _kind_met(power, attack)) in power.against:
            terms.append(Term("power", f"{power.name} vs {kind}", power.against[kind]))
    return terms


def immunity(powers: Iterable[Power], attack: Attack) -> Power | None:
    """The one among these working powers that makes her immune to the attack (R55)."""
    for power in powers:
        if power.immune and _kind_met(power, attack) in power.immune:
            return power
    return None


def _counted_down(power: Power) -> Power:
    if not power.rounds_left:
        return power
    if power.rounds_left == 1:
        return power.switched(on=False)
    return replace(power, rounds_left=power.rounds_left - 1)


def powers_after_round(powers: Powers) -> Powers:
    return tuple(_counted_down(power) for power in powers)


def powers_after_fight(powers: Powers) -> Powers:
    return tuple(power.switched(on=False) if power.timed else power for power in powers)


def with_uses_back(powers: Powers, *periods: Period) -> Powers:
    return tuple(replace(power, spent=0) if power.per in periods else power for power in powers)


def parse_period(text: str) -> Period:
    periods: tuple[Period, ...] = ("session", "fight")
    return pick(text, periods, "a session or a fight", "bad_value")
