"""The wizard's screen for a character's powers, their parts and their secrets."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from gmtool.cli.games.wizard import game_wizard
from gmtool.cli.parse.powers import (
    STOCK_EFFECTS,
    borrowed,
)
from gmtool.cli.wizard.form import Action, Field, Page, Row, around, check_unique, unused
from gmtool.cli.wizard.power_draft import PowerDraft, force_fields, named_effect
from gmtool.cli.wizard.recipes import RECIPES
from gmtool.cli.wizard.triggers import add_trigger, trigger_rows
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import NO_EFFECT, with_parts
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.power_notation import LEVELS_TYPED, words_typed
from gmtool.core.combat.power_parts import PARTS, Part
from gmtool.core.combat.powers import Power, parse_period
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import F, combat_rules
from gmtool.core.text.names import best_matches, clean_name, is_none, pick, same_name
from gmtool.core.text.phrases import (
    MAX_POINTS,
    parse_number,
    plain_minus,
    quoted,
    signed,
)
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
    """`defense +1, brawn superb` as the words of an option."""
    words, rest = [], "" if is_none(text) else plain_minus(text).strip()
    while rest:
        if not (match := _PAIR.match(rest)):
            message = f"{quoted(rest)} isn't a {noun} and a number."
            raise GmError("bad_value", message, f"Write it like this: {example}")
        words.append(f"{match[1]}={match[2]}")
        rest = rest[match.end() :]
    return words


def _switch(draft: PowerDraft, part: Part) -> list[Field]:
    def accept(text: str) -> None:
        draft.set_part(part, pick(text, ("Yes", "No"), "yes or no", "bad_value") == "Yes")

    value = "Yes" if part.value(draft.power) else "No"
    return [Field(value, accept, part.about, ("Yes", "No"), spread=True)]


def _count(draft: PowerDraft, part: Part) -> list[Field]:
    def accept(text: str) -> None:
        count = 0 if is_none(text) else parse_number(text, part.label, 0, part.most)
        draft.revise(**{part.key: count})

    count = part.value(draft.power)
    return [Field(str(count), accept, part.about, around(count, 0, part.most, str), width=8)]


def _uses(draft: PowerDraft, part: Part) -> list[Field]:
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


def _pairs(draft: PowerDraft, part: Part, examples: Sequence[str], noun: str) -> list[Field]:
    numbers = part.value(draft.power)
    # The same option takes immunities, which have a row of their own and must stay.
    kept = [f"{kind}=immune" for kind in draft.power.immune if part.kind == "numbers_by_kind"]
    field = Field(
        ", ".join(f"{name} {signed(number)}" for name, number in numbers.items()),
        lambda text: draft.set_part(part, ["none", *kept, *_listed_pairs(text, examples[0], noun)]),
        f"{part.about} Put commas between several.",
        suggestions=examples,
        blank=f"such as {examples[0]}",
    )
    return [field]


def _numbers_by_kind(draft: PowerDraft, part: Part) -> list[Field]:
    examples = [f"{kind} {number}" for kind in draft.kinds for number in ("+2", "-2")]
    return _pairs(draft, part, examples, "kind")


def _numbers_by_scope(draft: PowerDraft, part: Part) -> list[Field]:
    targets = unused(["defense", *draft.targets])
    return _pairs(draft, part, [f"{target} +1" for target in targets], "target")


def _words(draft: PowerDraft, part: Part, value: str, suggestions: Sequence[str]) -> Field:
    blank = f"such as {suggestions[0]}" if suggestions else ""
    return Field(
        value, partial(draft.set_part, part), part.about, suggestions=suggestions, blank=blank
    )


def _names(
    draft: PowerDraft, part: Part, names: Sequence[str], offered: Sequence[str]
) -> list[Field]:
    def accept(text: str) -> None:
        draft.set_part(part, ["none", *filter(str.strip, text.split(","))])

    field = _words(draft, part, ", ".join(names), offered)
    return [replace(field, accept=accept, help=f"{part.about} Put commas between several.")]


def _attack(draft: PowerDraft, part: Part) -> list[Field]:
    hero, attack = draft.hero, draft.power.attack
    rolled = draft.game.attack_typed(attack) if attack else ""
    rated = combat_rules(hero).rated(hero).values()
    # What is learned is likelier to be rolled than an attribute.
    innate = combat_rules(hero).attributes(hero).values()
    starts = unused(name.title() for name in sorted(rated, key=lambda name: name in innate))
    return [replace(_words(draft, part, rolled, starts), help=draft.game.attack_help)]


def _attribute(draft: PowerDraft, part: Part) -> list[Field]:
    rated = combat_rules(draft.hero).rated(draft.hero).values()
    value = part.value(draft.power).title()
    return [_words(draft, part, value, unused(name.title() for name in rated))]


def _effect(draft: PowerDraft, part: Part) -> list[Field]:
    effect: Effect | None = part.value(draft.power)

    def put(new: Effect) -> None:
        assert draft.power.attack
        draft.revise(attack=with_parts(draft.power.attack, **{part.key: new}))

    def set_name(text: str) -> None:
        put(NO_EFFECT if is_none(text) else named_effect(draft, text, effect))

    name = replace(_words(draft, part, "", list(STOCK_EFFECTS)), accept=set_name, width=18)
    if not effect:
        return [name]
    return [replace(name, value=effect.name), *force_fields(draft, effect, put)]


def _part_fields(draft: PowerDraft, part: Part) -> list[Field]:
    match part.kind:
        case "switch":
            return _switch(draft, part)
        case "immunities":
            return _names(draft, part, part.value(draft.power), [*draft.kinds, "all"])
        case "blockers":
            offered = ["Wet", *STOCK_EFFECTS, *list(LEVELS_TYPED.values())[:3]]
            return _names(draft, part, words_typed(part, draft.power), offered)
        case "triggers":
            return []  # Each has rows of its own.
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
            return [_words(draft, part, part.value(draft.power), draft.kinds)]
        case "effect":
            return _effect(draft, part)


def powers_page(sheet: Worksheet[F], priced: bool = True) -> Page:
    """Where nothing is `priced`, no power's price is asked."""
    drafts = (PowerDraft(sheet, power) for power in sheet.character.powers)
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

    classics = {f"Classic: {recipe.name}": recipe for recipe in RECIPES}

    def add(text: str) -> None:
        classic = classics.get(same_name(text, classics) or "")
        model = _power_to_copy(text, models)
        if classic:
            model = classic.made_for(hero, partial(game_wizard(hero.game).nearest_trait, hero))
        name = model.name if model else clean_name(text, "A power's name")
        check_unique(name, names)
        sheet.put(hero.with_power(borrowed(hero, model, name) if model else Power(name)))
        if classic and classic.on is not None:
            PowerDraft(sheet, sheet.character.powers[-1]).switch(classic.on)

    offered = [
        f"{owner}: {name}"
        for owner, theirs in models.items()
        for name in theirs
        if not same_name(name, names)
    ]
    downsides = {
        words: f"Downside: {recipe.downside}."
        for words, recipe in classics.items()
        if not same_name(recipe.name, names)
    }
    about = "Anything past human limits. Name it, or take a suggestion to start from a classic"
    about += " or copy someone else's." if offered else "."
    field = Field("", add, about, suggestions=[*downsides, *offered], about=downsides)
    return Row("Power", [replace(field, blank="add a power")], "", [""])


def _in_words(hero: Combatant, power: Power) -> str:
    rules = combat_rules(hero)
    words = [*bonus_words(power, rules.own_ladder(hero)), *power_words(power)]
    if power.attack and rules.find_attack(hero, None) == power.attack:
        words.append("her usual attack")
    return "; ".join(words)


def _can_have(power: Power, part: Part) -> bool:
    return power.attack is not None or not part.rides


def _power_rows(draft: PowerDraft, priced: bool) -> list[Row]:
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
        *(row for part in shown for row in _part_rows(draft, part)),
        *_state_rows(draft),
        _new_part_row(
            draft, [part for part in _PARTS if part not in shown or part.kind == "triggers"]
        ),
        *([Row("  Price", [price])] if priced else []),
    ]
    return [replace(row, group=power.name) for row in rows]


def _bonuses_row(draft: PowerDraft) -> Row:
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
        lambda text: draft.set_bonuses(["none", *_listed_pairs(text, example)]),
        f"As in: {example}. A number adds to defense, attack, all{labels} or {kind}. "
        f"A ladder word sets {kind}.",
        blank="none",
    )
    return Row("  Bonuses", [field])


def _state_rows(draft: PowerDraft) -> list[Row]:
    """Whether it is on, for a power that has a catch and nothing else to make it start off."""
    power = draft.power
    if power.starts_off or not power.lasts or not (power.triggers or power.busy):
        return []
    field = Field(
        "On" if power.on else "Off",
        lambda text: draft.switch(pick(text, ("On", "Off"), "on or off", "bad_value") == "On"),
        "Off, it waits until she uses it or a trigger switches it on.",
        ("On", "Off"),
        spread=True,
    )
    return [Row("  Now", [field])]


def _part_rows(draft: PowerDraft, part: Part) -> Iterable[Row]:
    return trigger_rows(draft, part) if part.kind == "triggers" else [_part_row(draft, part)]


def _part_row(draft: PowerDraft, part: Part) -> Row:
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


def _new_part_row(draft: PowerDraft, missing: list[Part]) -> Row:
    def add(text: str) -> str:
        """Returns the name of the row that the cursor goes to."""
        part = _part_named(text)
        if not _can_have(draft.power, part):
            message = f"That is part of an attack, and {draft.power.name} has none."
            raise GmError("bad_value", message, "Add the attack first.")
        if part.kind == "triggers":
            return add_trigger(draft, part)
        if part.kind in _FIRST_VALUES and not part.value(draft.power):
            draft.set_part(part, _FIRST_VALUES[part.kind])
        draft.opened.add(part.key)
        return _ADD if part.kind == "switch" else part.key

    offered = {_title(part): part.about for part in missing if _can_have(draft.power, part)}
    about = "What gmtool plays for you. Tab says what each part does, and Enter adds it."
    field = Field("", add, about, suggestions=list(offered), about=offered, blank="add a part")
    return Row("  More", [field], name=_ADD)
