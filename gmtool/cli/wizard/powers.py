"""The wizard's screen for a character's powers, their parts and their secrets."""

import re
from collections.abc import Callable, Sequence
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
    described,
    known_kinds,
)
from gmtool.cli.wizard.form import Action, Field, Page, Row, around, check_unique, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import RIDERS
from gmtool.core.combat.effects import MAX_ROUNDS, SCOPES, Effect
from gmtool.core.combat.powers import MAX_REPEATS, MAX_USES, Power, parse_period, revised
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


def listed_pairs(text: str, example: str, noun: str = "target") -> list[str]:
    """`defense +1, brawn superb` as the words of an option that replace all that it had."""
    words, rest = ["none"], "" if is_none(text) else plain_minus(text).strip()
    while rest:
        if not (found := _PAIR.match(rest)):
            message = f"{quoted(rest)} isn't a {noun} and a number."
            raise GmError("bad_value", message, f"Write it like this: {example}")
        words.append(f"{found[1]}={found[2]}")
        rest = rest[found.end() :]
    return words


@value_class
class Draft:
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
        powers = start.powers if isinstance(start, Combatant) else ()
        return next((p for p in powers if renamed.get(p.name, p.name) == self.power.name), None)

    def put(self, new: Power) -> None:
        # Reckoned from where it began, so that trying a part switches nothing and forgets no use.
        origin = self._origin or Power(new.name)
        settled = replace(revised(origin, new.in_state(origin.state)), spent=new.spent)
        settled = settled if settled.uses else replace(settled, per="session")
        self.sheet.put(combat_rules(self.hero).mended(self.hero.with_power(settled)))

    def revise(self, **parts: Any) -> None:
        self.put(replace(self.power, **parts))

    def describe(self, **options: Any) -> None:
        """As `power` would, given these options."""
        new = described(self.hero, self.power, PowerOptions(**options), lambda _: None)
        self.put(replace(new, spent=self.power.spent))

    def rename(self, text: str) -> None:
        hero, old, origin = self.hero, self.power.name, self._origin
        name = clean_name(text, "A power's name")
        check_unique(name, (one.name for one in hero.powers), old)
        if self.power.attack:
            check_label(hero, name)
            general = self.targets
            boosted = old not in general and any(old in one.bonuses for one in hero.powers)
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
        rest = tuple(one for one in hero.powers if one != self.power)
        self.sheet.put(combat_rules(hero).mended(replace(hero, powers=rest)))
        if origin:
            self.sheet.renamed.pop(origin.name, None)
        self.opened.clear()

    @property
    def opened(self) -> set[str]:
        """The parts whose rows stay on the screen though they are empty."""
        return self.sheet.opened_parts.setdefault(self.power.name, set())


@value_class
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


_TEXTS = (
    ("text", "  Text", "What the player knows of the power."),
    ("gm_text", "    GM only", "What only you know of the power, until you reveal it."),
    ("downside", "  Downside", "The downside that the player knows."),
    ("gm_downside", "    GM only", "The downside that only you know, until you reveal it."),
)
_ADD = "add"


def powers_page(sheet: Worksheet[F], priced: bool = True) -> Page:
    """Where nothing is `priced`, no power's price is asked."""
    drafts = (Draft(sheet, power) for power in sheet.character.powers)
    rows = [row for draft in drafts for row in _power_rows(draft, priced)]
    return Page([*rows, _new_power_row(sheet)])


def _new_power_row(sheet: Worksheet[F]) -> Row:
    hero = sheet.character
    names = [power.name for power in hero.powers]
    models = {
        one.name: {power.name: power for power in one.powers}
        for one in sheet.others
        if isinstance(one, type(hero)) and one.powers
    }

    def add(text: str) -> None:
        # A power's own name may hold a colon, so only one that follows someone's name counts.
        for owner, theirs in models.items():
            for at in (at for at, letter in enumerate(text) if letter == ":"):
                found = best_matches(text[at + 1 :], theirs)
                if best_matches(text[:at], models) == [owner] and len(found) == 1:
                    check_unique(found[0], names)
                    sheet.put(hero.with_power(borrowed(hero, theirs[found[0]], found[0])))
                    return
        check_unique(name := clean_name(text, "A power's name"), names)
        sheet.put(hero.with_power(Power(name)))

    offered = [
        f"{owner}: {name}"
        for owner, theirs in models.items()
        for name in theirs
        if not same_name(name, names)
    ]
    told = "Anything past human limits. Name it"
    told += ", or take a suggestion to copy someone else's." if offered else "."
    return Row("Power", [Field("", add, told, suggestions=offered, blank="add a power")], "", [""])


def _in_words(hero: Combatant, power: Power) -> str:
    usual = power.attack and combat_rules(hero).find_attack(hero, None) == power.attack
    bonuses = bonus_words(power, combat_rules(hero).own_ladder(hero))
    words = [*bonuses, *power_words(power), *(["her usual attack"] if usual else [])]
    return "; ".join(words)


def _power_rows(draft: Draft, priced: bool) -> list[Row]:
    power = draft.power

    def text_row(part: str, label: str, told: str) -> Row:
        def accept(text: str) -> None:
            draft.revise(**{part: text})

        return Row(label, [Field(getattr(power, part), accept, told, blank="optional")])

    price = Field(
        str(power.cost),
        lambda text: draft.revise(cost=parse_number(text, "A price", -MAX_POINTS, MAX_POINTS)),
        "Yours to name. It counts with gifts and faults.",
        around(power.cost, -MAX_POINTS, MAX_POINTS, str),
        width=10,
    )
    shown = [
        part
        for part in PARTS
        if part.of(power) or (part.option in draft.opened and (power.attack or not part.rides))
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
        _new_part_row(draft, [part for part in PARTS if part not in shown]),
        *([Row("  Price", [price])] if priced else []),
    ]
    return [replace(row, group=power.name) for row in rows]


def _bonuses_row(draft: Draft) -> Row:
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
        lambda text: draft.describe(bonuses=listed_pairs(text, example)),
        f"As in: {example}. A number adds to defense, attack, all{labels} or {kind}. "
        f"A ladder word sets {kind}.",
        blank="none",
    )
    return Row("  Bonuses", [field])


def _part_row(draft: Draft, part: Part) -> Row:
    def staying(accept: Callable[[str], str | None], text: str) -> None:
        """An answer of 0 or No mustn't take the row from under the cursor."""
        accept(text)
        draft.opened.add(part.option)

    fields = [replace(one, accept=partial(staying, one.accept)) for one in part.fields(draft, part)]
    actions = []
    if part.option == "attack":
        words = "not usual" if draft.hero.usual == draft.power.name else "make usual"
        actions.append(Action("t", words, draft.switch_usual))
    return Row(
        f"{'    ' if part.rides else '  '}{part.label}",
        fields,
        remove=partial(part.take_off, draft),
        actions=actions,
        name=part.option,
    )


def _new_part_row(draft: Draft, missing: list[Part]) -> Row:
    def add(text: str) -> str:
        # The words of the command line are understood too.
        parts = {part.title: part for part in PARTS}
        if not best_matches(text, parts):
            parts |= {part.option: part for part in PARTS if best_matches(text, [part.option])}
        part = parts[pick(text, parts, "a part of a power", "bad_value")]
        if part.rides and not draft.power.attack:
            message = f"That is part of an attack, and {draft.power.name} has none."
            raise GmError("bad_value", message, "Add the attack first.")
        if part.first is not None and not part.of(draft.power):
            part.set(draft, part.first)
        draft.opened.add(part.option)
        return _ADD if part.first is True else part.option

    about = {part.title: part.about for part in missing if draft.power.attack or not part.rides}
    told = "What gmtool plays for you. Tab says what each part does, and Enter adds it."
    field = Field("", add, told, suggestions=list(about), about=about, blank="add a part")
    return Row("  More", [field], name=_ADD)
