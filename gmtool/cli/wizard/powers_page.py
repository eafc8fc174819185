"""The screen for a character's powers and their secrets, in any game that has them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gmtool.cli.parse.powers import borrowed
from gmtool.cli.wizard.form import Action, Field, Page, Row, around, check_unique
from gmtool.cli.wizard.power_draft import Draft, listed_pairs
from gmtool.cli.wizard.power_parts import PARTS, Part
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.powers import Power
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import F, combat_rules
from gmtool.core.text.names import best_matches, clean_name, pick, same_name
from gmtool.core.text.numbers import MAX_POINTS, parse_number
from gmtool.core.text.phrases import signed
from gmtool.render.sheets.power_words import bonus_words, power_words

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
