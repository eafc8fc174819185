"""The wizard's screen for a character's powers, their parts and their secrets."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from gmtool.cli.games.wizard import GameWizard, game_wizard
from gmtool.cli.parse.effects import scope_typed
from gmtool.cli.parse.powers import (
    STOCK_EFFECTS,
    PowerOptions,
    borrowed,
    check_label,
    known_kinds,
    with_options,
)
from gmtool.cli.wizard.form import Action, Field, Page, Row, around, check_unique, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.effects import SCOPES, Effect
from gmtool.core.combat.power_notation import words_typed
from gmtool.core.combat.power_parts import PARTS, Part
from gmtool.core.combat.powers import Power, parse_period, revised
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import F, combat_rules, with_powers_renamed
from gmtool.core.text.names import best_matches, clean_name, is_none, pick, same_name
from gmtool.core.text.phrases import (
    MAX_POINTS,
    as_number,
    parse_number,
    plain_minus,
    quoted,
    signed,
)
from gmtool.core.value_class import value_class
from gmtool.render.sheets.power_words import bonus_words, power_words

_PAIR = re.compile(
    r"(.+?)(?:\s*=\s*|\s+is\s+|\s+|(?=[+-]))"
    r"([+-]?[0-9]+|(?:legendary|abysmal)[+-][0-9]+|(?:very[ -])?[a-z]+)\s*(?:,\s*|$)",
    re.IGNORECASE,
)
_TEXTS = (
    ("text", "  Text", "What the player knows of the power."),
    ("gm_text", "    GM only", "What only you know of the power, until you reveal it."),
    ("downside", "  Downside", "The downside that the player knows."),
    ("gm_downside", "    GM only", "The downside that only you know, until you reveal it."),
)
_PARTS = sorted(PARTS, key=lambda part: not part.about_the_attack)
"""In the screen's order, which puts the attack first."""
_FIRST_VALUES = {"switch": True, "count": "1", "uses": "1", "pool": "5"}
"""What a part of each kind starts as. Any other starts empty."""
_ADD = "add"
"""The name of the row that adds a part."""


def _listed_pairs(text: str, example: str, noun: str = "target") -> list[str]:
    """`defense +1, brawn superb` as the words of an option that replace all that it had."""
    words, rest = ["none"], "" if is_none(text) else plain_minus(text).strip()
    while rest:
        if not (match := _PAIR.match(rest)):
            message = f"{quoted(rest)} isn't a {noun} and a number."
            raise GmError("bad_value", message, f"Write it like this: {example}")
        words.append(f"{match[1]}={match[2]}")
        rest = rest[match.end() :]
    return words


@value_class
class _Draft:
    """One power on the worksheet, and the changes that the wizard can make to it."""

    sheet: Worksheet[Any]
    power: Power

    @property
    def hero(self) -> Combatant:
        hero: Combatant = self.sheet.character
        return hero

    @property
    def game(self) -> GameWizard[Any]:
        return game_wizard(self.hero.game)

    @property
    def targets(self) -> list[str]:
        """What a bonus can be to, besides one attack."""
        rated = combat_rules(self.hero).rated(self.hero).values()
        return list(dict.fromkeys([*SCOPES, *self.game.own_targets, *rated]))

    @property
    def _origin(self) -> Power | None:
        """The power as it was when the wizard opened."""
        start, renamed = self.sheet.start, self.sheet.renamed
        if not isinstance(start, Combatant):
            return None
        for power in start.powers:
            if renamed.get(power.name, power.name) == self.power.name:
                return power
        return None

    def put(self, new: Power) -> None:
        # Reckoned from where it began, so that trying a part switches nothing and forgets no use.
        origin = self._origin or Power(new.name)
        settled = replace(revised(origin, new.in_state(origin.state)), spent=new.spent)
        if not settled.uses:
            settled = replace(settled, per="session")
        self.sheet.put(combat_rules(self.hero).mended(self.hero.with_power(settled)))

    def revise(self, **parts: Any) -> None:
        self.put(replace(self.power, **parts))

    def _apply(self, options: PowerOptions, parts: Mapping[str, Any]) -> None:
        """Change it as the `power` command would."""
        new = with_options(self.hero, self.power, options, parts, lambda _: None)
        self.put(replace(new, spent=self.power.spent))

    def set_bonuses(self, words: list[str]) -> None:
        self._apply(PowerOptions(bonuses=words), {})

    def set_part(self, part: Part, typed: object) -> None:
        self._apply(PowerOptions(), {part.key: typed})

    def take_off(self, part: Part) -> None:
        self.set_part(part, _typed_for_none(part))
        self.opened.discard(part.key)

    def rename(self, text: str) -> None:
        hero, old, origin = self.hero, self.power.name, self._origin
        name = clean_name(text, "A power's name")
        check_unique(name, (power.name for power in hero.powers), old)
        if self.power.attack:
            check_label(hero, name)
            general = self.targets
            boosted = old not in general and any(old in power.bonuses for power in hero.powers)
            if boosted and same_name(name, [*general, *combat_rules(hero).rated(hero)]):
                message = f"A bonus to {old} would become a bonus to all {name}."
                raise GmError("bad_value", message, "Use another name.")
        self.sheet.put(with_powers_renamed(hero, {old: name}))
        if origin:
            self.sheet.renamed[origin.name] = name

    def switch_usual(self) -> None:
        if self.power.attack:
            name = self.power.name
            self.sheet.revise(usual="" if self.hero.usual == name else name)

    def remove(self) -> None:
        hero, origin = self.hero, self._origin
        rest = tuple(power for power in hero.powers if power != self.power)
        self.sheet.put(combat_rules(hero).mended(replace(hero, powers=rest)))
        if origin:
            self.sheet.renamed.pop(origin.name, None)
        self.opened.clear()

    @property
    def opened(self) -> set[str]:
        """The parts whose rows stay on the screen though they are empty."""
        return self.sheet.opened_parts.setdefault(self.power.name, set())


def _typed_for_none(part: Part) -> object:
    """What the part's option is given to take it off."""
    match part.kind:
        case "switch":
            return False
        case "numbers_by_kind" | "numbers_by_scope" | "immunities" | "blockers" | "triggers":
            return ["none"]
        case "count" | "pool" | "uses" | "attack" | "attribute" | "attack_kind" | "effect":
            return "none"


def _switch(draft: _Draft, part: Part) -> list[Field]:
    def accept(text: str) -> None:
        draft.set_part(part, pick(text, ("Yes", "No"), "yes or no", "bad_value") == "Yes")

    value = "Yes" if part.value(draft.power) else "No"
    return [Field(value, accept, part.about, ("Yes", "No"), spread=True)]


def _count(draft: _Draft, part: Part) -> list[Field]:
    def accept(text: str) -> None:
        count = 0 if is_none(text) else parse_number(text, part.label, 0, part.most)
        draft.revise(**{part.key: count})

    count = part.value(draft.power)
    return [Field(str(count), accept, part.about, around(count, 0, part.most, str), width=8)]


def _uses(draft: _Draft, part: Part) -> list[Field]:
    power, fields = draft.power, _count(draft, part)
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
    counts = around(power.left, 0, power.uses, lambda count: f"{count} left")
    left = Field(f"{power.left} left", set_left, "How many she has now.", counts, width=13)
    return [*fields, per, left]


def _pairs(draft: _Draft, part: Part, examples: Sequence[str], noun: str) -> list[Field]:
    field = Field(
        ", ".join(f"{name} {signed(number)}" for name, number in part.value(draft.power).items()),
        lambda text: draft.set_part(part, _listed_pairs(text, examples[0], noun)),
        f"{part.about} Put commas between several.",
        suggestions=examples,
        blank=f"such as {examples[0]}",
    )
    return [field]


def _kinds(draft: _Draft) -> list[str]:
    return known_kinds([draft.hero, *draft.sheet.others])


def _numbers_by_kind(draft: _Draft, part: Part) -> list[Field]:
    examples = [f"{kind} {number}" for kind in _kinds(draft) for number in ("+2", "-2")]
    return _pairs(draft, part, examples, "kind")


def _numbers_by_scope(draft: _Draft, part: Part) -> list[Field]:
    targets = unused(["defense", *draft.targets])
    return _pairs(draft, part, [f"{target} +1" for target in targets], "target")


def _words(draft: _Draft, part: Part, value: str, suggestions: Sequence[str]) -> Field:
    blank = f"such as {suggestions[0]}" if suggestions else ""
    return Field(
        value, partial(draft.set_part, part), part.about, suggestions=suggestions, blank=blank
    )


def _names(draft: _Draft, part: Part, names: Sequence[str], offered: Sequence[str]) -> list[Field]:
    def accept(text: str) -> None:
        draft.set_part(part, ["none", *filter(str.strip, text.split(","))])

    field = _words(draft, part, ", ".join(names), offered)
    return [replace(field, accept=accept, help=f"{part.about} Put commas between several.")]


def _attack(draft: _Draft, part: Part) -> list[Field]:
    hero, attack = draft.hero, draft.power.attack
    rolled = draft.game.attack_typed(attack) if attack else ""
    rated = combat_rules(hero).rated(hero).values()
    # What is learned is likelier to be rolled than an attribute.
    innate = combat_rules(hero).attributes(hero).values()
    starts = unused(name.title() for name in sorted(rated, key=lambda name: name in innate))
    return [replace(_words(draft, part, rolled, starts), help=draft.game.attack_help)]


def _attribute(draft: _Draft, part: Part) -> list[Field]:
    rated = combat_rules(draft.hero).rated(draft.hero).values()
    value = part.value(draft.power).title()
    return [_words(draft, part, value, unused(name.title() for name in rated))]


def _force_word(effect: Effect) -> str:
    if effect.out:
        return "out"
    return signed(effect.modifier) if effect.modifier else "reminder"


def _effect(draft: _Draft, part: Part) -> list[Field]:
    effect: Effect | None = part.value(draft.power)

    def put(**changes: Any) -> None:
        assert effect and draft.power.attack
        parts: dict[str, Any] = {part.key: replace(effect, **changes)}
        draft.revise(attack=replace(draft.power.attack, **parts))

    def set_name(text: str) -> None:
        stock = same_name(text, STOCK_EFFECTS)
        if "=" in text or is_none(text):
            draft.set_part(part, text)
        elif effect:
            put(name=" ".join(text.split()))
        else:
            draft.set_part(part, f"{stock}={STOCK_EFFECTS[stock]}" if stock else text)

    def set_force(text: str) -> None:
        if as_number(text) is None:
            word = pick(text, ("reminder", "out"), "a number, out or reminder", "bad_value")
            put(modifier=0, on="all", out=word == "out")
        else:
            put(modifier=parse_number(text, "A modifier"), out=False)

    name = replace(_words(draft, part, "", list(STOCK_EFFECTS)), accept=set_name, width=18)
    if not effect:
        return [name]
    force = _force_word(effect)
    about = (
        "A number counts in the target's rolls. One who is out is held or asleep, and can't act."
    )
    forces = dict.fromkeys(["-3", "-2", "-1", "reminder", "out", force])
    fields = [replace(name, value=effect.name), Field(force, set_force, about, [*forces], width=12)]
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


def _part_fields(draft: _Draft, part: Part) -> list[Field]:
    match part.kind:
        case "switch":
            return _switch(draft, part)
        case "immunities":
            return _names(draft, part, part.value(draft.power), [*_kinds(draft), "all"])
        case "blockers" | "triggers":
            return _names(draft, part, words_typed(part, draft.power), [])
        case "count" | "pool":
            return _count(draft, part)
        case "uses":
            return _uses(draft, part)
        case "numbers_by_kind":
            return _numbers_by_kind(draft, part)
        case "numbers_by_scope":
            return _numbers_by_scope(draft, part)
        case "attack":
            return _attack(draft, part)
        case "attribute":
            return _attribute(draft, part)
        case "attack_kind":
            return [_words(draft, part, part.value(draft.power), _kinds(draft))]
        case "effect":
            return _effect(draft, part)


def powers_page(sheet: Worksheet[F], priced: bool = True) -> Page:
    """Where nothing is `priced`, no power's price is asked."""
    drafts = (_Draft(sheet, power) for power in sheet.character.powers)
    rows = [row for draft in drafts for row in _power_rows(draft, priced)]
    return Page([*rows, _new_power_row(sheet)])


def _power_to_copy(text: str, models: Mapping[str, Mapping[str, Power]]) -> Power | None:
    """The power that `OWNER: POWER` means. `models` holds the others' powers, by owner and name."""
    # A power's own name may hold a colon, so only one that follows someone's name counts.
    colons = [at for at, letter in enumerate(text) if letter == ":"]
    for owner, theirs in models.items():
        for colon in colons:
            meant = best_matches(text[colon + 1 :], theirs)
            if best_matches(text[:colon], models) == [owner] and len(meant) == 1:
                return theirs[meant[0]]
    return None


def _new_power_row(sheet: Worksheet[F]) -> Row:
    hero = sheet.character
    names = [power.name for power in hero.powers]
    models = {
        other.name: {power.name: power for power in other.powers}
        for other in sheet.others
        if isinstance(other, type(hero)) and other.powers
    }

    def add(text: str) -> None:
        model = _power_to_copy(text, models)
        name = model.name if model else clean_name(text, "A power's name")
        check_unique(name, names)
        sheet.put(hero.with_power(borrowed(hero, model, name) if model else Power(name)))

    offered = [
        f"{owner}: {name}"
        for owner, theirs in models.items()
        for name in theirs
        if not same_name(name, names)
    ]
    about = "Anything past human limits. Name it"
    about += ", or take a suggestion to copy someone else's." if offered else "."
    return Row("Power", [Field("", add, about, suggestions=offered, blank="add a power")], "", [""])


def _in_words(hero: Combatant, power: Power) -> str:
    rules = combat_rules(hero)
    words = [*bonus_words(power, rules.own_ladder(hero)), *power_words(power)]
    if power.attack and rules.find_attack(hero, None) == power.attack:
        words.append("her usual attack")
    return "; ".join(words)


def _can_have(power: Power, part: Part) -> bool:
    return power.attack is not None or not part.rides


def _power_rows(draft: _Draft, priced: bool) -> list[Row]:
    power = draft.power

    def text_row(key: str, label: str, about: str) -> Row:
        def accept(text: str) -> None:
            draft.revise(**{key: text})

        return Row(label, [Field(getattr(power, key), accept, about, blank="optional")])

    price = Field(
        str(power.cost),
        lambda text: draft.revise(cost=parse_number(text, "A price", -MAX_POINTS, MAX_POINTS)),
        "Yours to name. It counts with gifts and faults.",
        around(power.cost, -MAX_POINTS, MAX_POINTS, str),
        width=10,
    )
    shown = [
        part
        for part in _PARTS
        if part.value(power) or (part.key in draft.opened and _can_have(power, part))
    ]
    rows = [
        Row(
            "Power",
            [Field(power.name, draft.rename)],
            heading=[""],
            remove=draft.remove,
            summary=_in_words(draft.hero, power),
        ),
        *(text_row(*texts) for texts in _TEXTS),
        _bonuses_row(draft),
        *(_part_row(draft, part) for part in shown),
        _new_part_row(draft, [part for part in _PARTS if part not in shown]),
        *([Row("  Price", [price])] if priced else []),
    ]
    return [replace(row, group=power.name) for row in rows]


def _bonuses_row(draft: _Draft) -> Row:
    power, hero = draft.power, draft.hero
    rules, kind = combat_rules(hero), draft.game.rated_kind
    example = f"defense +1, {next(iter(rules.rated(hero).values()))} superb"
    ladder = rules.own_ladder(hero)
    has = [f"{name} {rung_word(rating, ladder)}" for name, rating in power.ratings.items()]
    has += [f"{target} {signed(bonus)}" for target, bonus in power.bonuses.items()]
    own = (*draft.game.own_targets, *(attack.label for attack in hero.all_attacks))
    labels = "".join(f", {target}" for target in own)
    field = Field(
        ", ".join(has),
        lambda text: draft.set_bonuses(_listed_pairs(text, example)),
        f"As in: {example}. A number adds to defense, attack, all{labels} or {kind}. "
        f"A ladder word sets {kind}.",
        blank="none",
    )
    return Row("  Bonuses", [field])


def _part_row(draft: _Draft, part: Part) -> Row:
    def accept_and_stay(accept: Callable[[str], str | None], text: str) -> None:
        """An answer of 0 or No mustn't take the row from under the cursor."""
        accept(text)
        draft.opened.add(part.key)

    fields = [
        replace(field, accept=partial(accept_and_stay, field.accept))
        for field in _part_fields(draft, part)
    ]
    actions = []
    if part.kind == "attack":
        words = "not usual" if draft.hero.usual == draft.power.name else "make usual"
        actions.append(Action("t", words, draft.switch_usual))
    return Row(
        f"{'    ' if part.rides else '  '}{part.label}",
        fields,
        remove=partial(draft.take_off, part),
        actions=actions,
        name=part.key,
    )


def _title(part: Part) -> str:
    return part.offered_as or part.label.lower()


def _part_named(text: str) -> Part:
    parts = {_title(part): part for part in _PARTS}
    if not best_matches(text, parts):
        # The words of the command line are understood too.
        parts |= {part.key: part for part in _PARTS if best_matches(text, [part.key])}
    return parts[pick(text, parts, "a part of a power", "bad_value")]


def _new_part_row(draft: _Draft, missing: list[Part]) -> Row:
    def add(text: str) -> str:
        """Returns the name of the row that the cursor goes to."""
        part = _part_named(text)
        if not _can_have(draft.power, part):
            message = f"That is part of an attack, and {draft.power.name} has none."
            raise GmError("bad_value", message, "Add the attack first.")
        if part.kind in _FIRST_VALUES and not part.value(draft.power):
            draft.set_part(part, _FIRST_VALUES[part.kind])
        draft.opened.add(part.key)
        return _ADD if part.kind == "switch" else part.key

    offered = {_title(part): part.about for part in missing if _can_have(draft.power, part)}
    about = "What gmtool plays for you. Tab says what each part does, and Enter adds it."
    field = Field("", add, about, suggestions=list(offered), about=offered, blank="add a part")
    return Row("  More", [field], name=_ADD)
