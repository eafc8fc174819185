"""The parts that a power can be given, and the row that asks for each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from gmtool.cli.parse.effects import scope_typed
from gmtool.cli.parse.powers import STOCK_EFFECTS, known_kinds
from gmtool.cli.wizard.form import Field, around, unused
from gmtool.cli.wizard.power_draft import Draft, listed_pairs
from gmtool.core.combat.attacks import RIDERS
from gmtool.core.combat.effects import MAX_ROUNDS, Effect
from gmtool.core.combat.powers import MAX_REPEATS, MAX_USES, Power, parse_period
from gmtool.core.frozen import frozen
from gmtool.core.games.rules import combat_rules
from gmtool.core.text.names import is_none, pick, same_name
from gmtool.core.text.numbers import as_number, parse_number
from gmtool.core.text.phrases import signed


@frozen
class Part:
    option: str
    """Its name in `PowerOptions`, which is also its name on the power or on the attack."""
    title: str
    label: str
    about: str
    fields: Callable[[Draft, "Part"], Sequence[Field]]
    first: str | bool | None = None
    """What it starts as, if anything is likely."""

    @property
    def rides(self) -> bool:
        return self.option in RIDERS

    def of(self, power: Power) -> Any:
        return getattr(power.attack if self.rides else power, self.option, None)

    def set(self, draft: Draft, value: object) -> None:
        draft.describe(**{self.option: value})

    def take_off(self, draft: Draft) -> None:
        value = self.of(draft.power)
        if isinstance(value, dict):
            self.set(draft, ["none"])
        else:
            self.set(draft, False if isinstance(value, bool) else "none")
        draft.opened.discard(self.option)


def _switch(draft: Draft, part: Part) -> list[Field]:
    def accept(text: str) -> None:
        part.set(draft, pick(text, ("Yes", "No"), "yes or no", "bad_value") == "Yes")

    value = "Yes" if part.of(draft.power) else "No"
    return [Field(value, accept, part.about, ("Yes", "No"), spread=True)]


def _count(draft: Draft, part: Part, most: int = MAX_REPEATS) -> list[Field]:
    def accept(text: str) -> None:
        count = 0 if is_none(text) else parse_number(text, part.label, 0, most)
        draft.revise(**{part.option: count})

    count = part.of(draft.power)
    return [Field(str(count), accept, part.about, around(count, 0, most, str), width=8)]


def _uses(draft: Draft, part: Part) -> list[Field]:
    power, fields = draft.power, _count(draft, part, MAX_USES)
    if power.left is None:
        return fields

    def set_left(text: str) -> None:
        left = parse_number(text.removesuffix("left"), "The uses left", 0, power.uses)
        draft.revise(spent=power.uses - left)

    per = Field(
        f"a {power.per}",
        lambda text: draft.revise(per=parse_period(text.removeprefix("a "))),
        "Uses come back when the game session ends, or when each fight does.",
        ("a session", "a fight"),
        width=14,
    )
    counts = around(power.left, 0, power.uses, lambda n: f"{n} left")
    left = Field(f"{power.left} left", set_left, "How many she has now.", counts, width=13)
    return [*fields, per, left]


def _pairs(draft: Draft, part: Part, examples: Sequence[str], noun: str) -> list[Field]:
    field = Field(
        ", ".join(f"{name} {signed(n)}" for name, n in part.of(draft.power).items()),
        lambda text: part.set(draft, listed_pairs(text, examples[0], noun)),
        f"{part.about} Put commas between several.",
        suggestions=examples,
        blank=f"such as {examples[0]}",
    )
    return [field]


def _kinds(draft: Draft) -> list[str]:
    return known_kinds([draft.hero, *draft.sheet.others])


def _against(draft: Draft, part: Part) -> list[Field]:
    return _pairs(
        draft, part, [f"{kind} {n}" for kind in _kinds(draft) for n in ("+2", "-2")], "kind"
    )


def _gives(draft: Draft, part: Part) -> list[Field]:
    targets = unused(["defense", *draft.targets])
    return _pairs(draft, part, [f"{target} +1" for target in targets], "target")


def _words(draft: Draft, part: Part, value: str, suggestions: Sequence[str]) -> Field:
    blank = f"such as {suggestions[0]}" if suggestions else ""
    return Field(value, partial(part.set, draft), part.about, suggestions=suggestions, blank=blank)


def _attack(draft: Draft, part: Part) -> list[Field]:
    hero, attack = draft.hero, draft.power.attack
    rolled = draft.game.attack_typed(attack) if attack else ""
    rated = combat_rules(hero).rated(hero).values()
    # What is learned is likelier to be rolled than an attribute.
    innate = combat_rules(hero).attributes(hero).values()
    starts = unused(name.title() for name in sorted(rated, key=lambda name: name in innate))
    return [replace(_words(draft, part, rolled, starts), help=draft.game.attack_help)]


def _vs(draft: Draft, part: Part) -> list[Field]:
    rated = combat_rules(draft.hero).rated(draft.hero).values()
    value = part.of(draft.power).title()
    return [_words(draft, part, value, unused(name.title() for name in rated))]


def _kind(draft: Draft, part: Part) -> list[Field]:
    return [_words(draft, part, part.of(draft.power), _kinds(draft))]


def _effect(draft: Draft, part: Part) -> list[Field]:
    effect: Effect | None = part.of(draft.power)

    def put(**changes: Any) -> None:
        assert effect and draft.power.attack
        parts: dict[str, Any] = {part.option: replace(effect, **changes)}
        draft.revise(attack=replace(draft.power.attack, **parts))

    def set_name(text: str) -> None:
        stock = same_name(text, STOCK_EFFECTS)
        if "=" in text or is_none(text):
            part.set(draft, text)
        elif effect:
            put(name=" ".join(text.split()))
        else:
            part.set(draft, f"{stock}={STOCK_EFFECTS[stock]}" if stock else text)

    def set_force(text: str) -> None:
        if as_number(text) is None:
            word = pick(text, ("reminder", "out"), "a number, out or reminder", "bad_value")
            put(modifier=0, on="all", out=word == "out")
        else:
            put(modifier=parse_number(text, "A modifier"), out=False)

    name = replace(_words(draft, part, "", list(STOCK_EFFECTS)), accept=set_name, width=18)
    if not effect:
        return [name]
    force = "out" if effect.out else signed(effect.modifier) if effect.modifier else "reminder"
    told = "A number counts in the target's rolls. One who is out is held or asleep, and can't act."
    forces = dict.fromkeys(["-3", "-2", "-1", "reminder", "out", force])
    fields = [replace(name, value=effect.name), Field(force, set_force, told, [*forces], width=12)]
    if not effect.modifier:
        return fields
    on = Field(
        f"on {effect.on}",
        lambda text: put(on=scope_typed(draft.hero, text.removeprefix("on "))),
        f"On all rolls, on attack or defense alone, or on {draft.game.rated_kind}.",
        [f"on {target}" for target in dict.fromkeys([*draft.targets, effect.on])],
        width=18,
    )
    return [*fields, on]


# fmt: off
PARTS = (
    Part("attack", "attack", "Attack", "She can attack with it.", _attack),
    Part("vs", "defended with", "Defended with",
         "The target defends with this trait, and armor is no help.", _vs),
    Part("kind", "kind", "Kind",
         "What the attack is made of, for resistances and weaknesses.", _kind),
    Part("nonlethal", "nonlethal", "Nonlethal",
         "The attack incapacitates at most.", _switch, first=True),
    Part("inflicts", "inflicts", "Inflicts",
         "A hit puts an effect on the target, and no wound.", _effect),
    Part("also", "also inflicts", "Also inflicts",
         "A hit puts an effect on the target, beside the wound.", _effect),
    Part("form", "form", "Form",
         "It is one of her shapes, and only one is on at a time.", _switch, first=True),
    Part("extra_attacks", "extra attacks", "Extra attacks",
         "More attacks in each round, while it is on.", _count, first="1"),
    Part("regen", "regeneration", "Regeneration",
         "Steps by which her worst wound mends as each round closes.", _count, first="1"),
    Part("heals", "healing", "Healing",
         "Steps of healing for those it is used on, or for her when its attack hits.",
         _count, first="1"),
    Part("against", "resistance or weakness", "Against",
         "Her defense against a kind of attack: plus resists it, and minus is a weakness.",
         _against),
    Part("gives", "gift to others", "Gives others",
         "A bonus or penalty for those it is used on: to defense, attack, all or a trait.",
         _gives),
    Part("uses", "limited uses", "Uses",
         "How often she can use it. 0 is no limit.", _uses, first="1"),
    Part("rounds", "rounds it lasts", "Rounds",
         "How long it stays on, or else how long its attack's effect lasts.",
         partial(_count, most=MAX_ROUNDS), first="1"),
)
# fmt: on
