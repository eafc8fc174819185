"""The wizard's screens for a SuperFudge character: priced traits, attacks and defense."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from gmtool.cli.games.superfudge.options import parse_attack, with_disciplines, with_ratings
from gmtool.cli.games.wizard import GameWizard
from gmtool.cli.wizard.form import NEW, Field, Page, Row, around, check_unique, unused
from gmtool.cli.wizard.pages import LABEL_WIDTH, attack_row, free_label, new_attack_row, quirks_page
from gmtool.cli.wizard.powers import powers_page
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError, works
from gmtool.core.games.superfudge.costs import (
    ATTRIBUTE_COSTS,
    DISCIPLINE_COSTS,
    attribute_cost,
    creation_cost,
    discipline_cost,
    off_the_tables,
    overspending,
    rarity_warnings,
    unpriced,
)
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES,
    DISCIPLINE_LEVELS,
    GENERAL_BONUSES,
    Super,
    find_discipline,
    mended,
    with_attack_replaced,
    with_discipline_renamed,
)
from gmtool.core.settings import BUDGET_PARTS
from gmtool.core.text.names import clean_name, fold, same_name
from gmtool.core.text.phrases import MAX_MODIFIER, MAX_POINTS, counted, parse_number, signed
from gmtool.render.games.superfudge import LEVEL_BRINGS
from gmtool.render.grids import grid
from gmtool.render.terminal import BAD, QUIET, STRONG, Flow

_USES = {
    "brawn": "raw power, and the usual melee attack",
    "toughness": "resisting wounds; half of it adds to every defense",
    "speed": "moving, dodging and surprise blows; it adds to defense",
    "brains": "memory and reasoning",
    "craft": "building things and taking them apart",
    "aim": "shooting, throwing and judging distance",
    "spirit": "courage, will and charisma",
}
_STOCK_DISCIPLINES = (
    "Acrobat, Archer, Athlete, Boxer, Burglar, Detective, Doctor, Driver, Engineer, "
    "Hacker, Lawyer, Martial Artist, Mechanic, Pilot, Reporter, Scientist, Soldier, Spy"
)
_FIRST_LEVEL = "Professional"
_NAME_WIDTH = 26

_NONE = "(none)"
_STOCK_ATTACKS = {
    "fists": "brawn",
    "kick": "brawn",
    "club": "brawn",
    "sword": "brawn",
    "knife": "speed",
    "pistol": "aim",
    "rifle": "aim",
    "bow": "aim",
    "blast": "aim",
}
"""Labels to suggest, each with the attribute that it starts on."""

_BUDGET_PAGES = ("Attributes", "Disciplines", "Gifts")
"""The screen for each part of a budget."""


def _discipline_suggestions(sheet: Worksheet[Super]) -> list[str]:
    """The campaign's own first, then the stock ones."""
    heroes = [other for other in sheet.others if isinstance(other, Super)]
    known = sorted(name for hero in heroes for name in hero.disciplines)
    return unused([*known, *_STOCK_DISCIPLINES.split(", ")], sheet.character.disciplines)


def _put_ratings(sheet: Worksheet[Super], rated: Super) -> None:
    """Take new ratings. A price comes back if its trait returns to the rating it was for."""
    hero = sheet.character
    for trait, rating in off_the_tables(hero).items():
        sheet.remembered[trait, rating] = hero.prices.get(trait)
    prices = {}
    for trait, rating in off_the_tables(rated).items():
        price = sheet.remembered.get((trait, rating))
        if price is not None:
            prices[trait] = price
    sheet.put(replace(rated, prices=prices))


def _price_fields(sheet: Worksheet[Super], trait: str) -> list[Field]:
    """A field for the GM's price, if no table has one (R7)."""
    hero = sheet.character
    if trait not in off_the_tables(hero):
        return []

    def set_price(text: str) -> None:
        prices = dict(hero.prices)
        if text.strip():
            prices[trait] = parse_number(text, "A price", -MAX_POINTS, MAX_POINTS)
        else:
            prices.pop(trait, None)
        sheet.revise(prices=prices)

    help_text = f"No table prices {off_the_tables(hero)[trait]}. Type its whole price in points."
    return [Field(str(hero.prices.get(trait, "")), set_price, help_text, blank="price?", width=8)]


def _attributes_page(sheet: Worksheet[Super]) -> Page:
    prices = "  ".join(f"{rung_word(rating)} {cost}" for rating, cost in ATTRIBUTE_COSTS.items())
    rows = [_attribute_row(sheet, attribute) for attribute in ATTRIBUTES]
    return Page(rows, [Text(f"  Prices: {prices}", QUIET)])


def _attribute_row(sheet: Worksheet[Super], attribute: str) -> Row:
    rating = sheet.character.attributes[attribute]
    first = sheet.start.attributes[attribute] if isinstance(sheet.start, Super) else 0
    reach = (*ATTRIBUTE_COSTS, rating, first)
    priced = _price_fields(sheet, attribute)
    field = Field(
        rung_word(rating),
        lambda text: _put_ratings(sheet, with_ratings(sheet.character, {attribute: text})),
        f"{attribute.title()} is {_USES[attribute]}.",
        [rung_word(rung) for rung in range(min(reach), max(reach) + 1)],
        spread=not priced,
        width=17,
    )
    remark = f"{signed(rating):>2}  cost {attribute_cost(sheet.character, attribute):>3}"
    return Row(attribute.title(), [field, *priced], remark)


def _disciplines_page(sheet: Worksheet[Super]) -> Page:
    suggestions = _discipline_suggestions(sheet)

    def add(text: str) -> str | None:
        name, _, level = text.strip().rpartition(" ")
        # Only after a known name is it a level, since Explosives Expert is a discipline.
        if same_name(name, suggestions) and same_name(level, DISCIPLINE_LEVELS):
            text = f"{name}={level}"
        word = text if "=" in text else f"{text}={_FIRST_LEVEL}"
        check_unique(word.rpartition("=")[0], sheet.character.disciplines)
        _put_ratings(sheet, with_disciplines(sheet.character, [word]))
        return NEW if "=" in text else None

    help_text = "Any trade or field. Where it is relevant, it adds its coins to a roll."
    new = Field(
        "", add, help_text, suggestions=suggestions, blank="add a discipline", width=_NAME_WIDTH
    )
    rows = [_discipline_row(sheet, name, suggestions) for name in sheet.character.disciplines]
    rows.append(Row("", [new], name=NEW))
    rows[0] = replace(rows[0], heading=("Discipline", "Level"))
    levels = [
        [f"  {level}", str(coins), str(DISCIPLINE_COSTS.get(coins, "yours")), LEVEL_BRINGS[coins]]
        for coins, level in enumerate(DISCIPLINE_LEVELS)
    ]
    table = grid(levels, ("  Level", "Coins", "Cost", "Brings"), "nrr")
    return Page(rows, [table], warnings=rarity_warnings(sheet.character))


def _discipline_row(sheet: Worksheet[Super], name: str, suggestions: Sequence[str]) -> Row:
    hero, coins = sheet.character, sheet.character.disciplines[name]

    def rename(text: str) -> None:
        new = clean_name(text, "A discipline's name")
        check_unique(new, hero.disciplines, name)
        sheet.put(with_discipline_renamed(hero, name, new))

    def remove() -> None:
        kept = {other: level for other, level in hero.disciplines.items() if other != name}
        sheet.put(mended(replace(hero, disciplines=kept)))

    brings = (more.removeprefix("also ") for more in LEVEL_BRINGS[: coins + 1] if more)
    level = Field(
        DISCIPLINE_LEVELS[coins],
        lambda text: _put_ratings(sheet, with_ratings(hero, {name: text})),
        f"{DISCIPLINE_LEVELS[coins]} brings {counted(coins, 'coin')}, {', '.join(brings)}.",
        DISCIPLINE_LEVELS,
        width=17,
    )
    used = name in (hero.defense.trait, *(attack.discipline for attack in hero.attacks))
    help_text = (
        "An attack or the defense uses it, and loses its coins if you remove it." if used else ""
    )
    name_field = Field(name, rename, help_text, suggestions=suggestions, width=_NAME_WIDTH)
    remark = f"{counted(coins, 'coin'):<7}  cost {discipline_cost(hero, name):>2}"
    return Row("", [name_field, level, *_price_fields(sheet, name)], remark, remove=remove)


def _combat_page(sheet: Worksheet[Super]) -> Page:
    hero = sheet.character

    def read(text: str) -> Attack:
        is_said = re.search(r"[+-] ?[0-9]+\s*$", text) and works(parse_attack, hero, text)
        if "=" in text or "," in text or is_said:
            return parse_attack(hero, text)
        if word := same_name(text, ATTRIBUTE_WORDS):
            return parse_attack(hero, word)
        return Attack(free_label(hero, text), _STOCK_ATTACKS.get(fold(text), "brawn"))

    new = new_attack_row(sheet, read, _STOCK_ATTACKS, "plain Brawn")
    rows = [*(_attack_row(sheet, attack) for attack in hero.attacks), new]
    rows[0] = replace(rows[0], heading=("Attack", "Attribute", "Discipline", "Weapon"))
    return Page([*rows, _defense_row(sheet)])


def _discipline_field(
    hero: Super, chosen: str | None, choose: Callable[[str | None], None], use: str
) -> Field:
    def accept(text: str) -> None:
        none = text == _NONE or (fold(text) == "none" and not same_name(text, hero.disciplines))
        choose(None if none else find_discipline(hero, text))

    help_text = f"The discipline whose coins add to {use}: {', '.join(hero.disciplines)}."
    if not hero.disciplines:
        help_text = f"A discipline would add its coins to {use}, but she has none."
    return Field(chosen or _NONE, accept, help_text, (_NONE, *hero.disciplines), width=20)


def _modifier_field(value: int, choose: Callable[[int], None], help_text: str) -> Field:
    return Field(
        signed(value),
        lambda text: choose(parse_number(text, "A modifier")),
        help_text,
        around(value, -MAX_MODIFIER, MAX_MODIFIER),
        width=8,
    )


def _attack_row(sheet: Worksheet[Super], attack: Attack) -> Row:
    hero = sheet.character
    rest = tuple(other for other in hero.attacks if other != attack)

    def put(new: Attack) -> None:
        sheet.put(with_attack_replaced(hero, attack, new))

    def relabel(text: str) -> None:
        label = free_label(hero, text, attack)
        boosted = attack.label not in GENERAL_BONUSES and any(
            attack.label in power.bonuses for power in hero.powers
        )
        if boosted and same_name(label, (*GENERAL_BONUSES, *ATTRIBUTE_WORDS)):
            raise GmError(
                "bad_value",
                f"A power's bonus to {attack.label} would become a bonus to all {label}.",
                "Use another label.",
            )
        put(replace(attack, label=label))

    def set_attribute(text: str) -> None:
        typed = parse_attack(hero, text)
        discipline, weapon = typed.discipline or attack.discipline, typed.weapon or attack.weapon
        new = replace(attack, attribute=typed.attribute, discipline=discipline, weapon=weapon)
        # An attack with no label of its own goes by its attribute.
        follows = attack.label == attack.attribute
        if follows and not same_name(new.attribute, (other.label for other in hero.all_attacks)):
            new = replace(new, label=new.attribute)
        put(new)

    fields = [
        Field(attack.label, relabel, "attack --with LABEL picks it.", width=LABEL_WIDTH),
        Field(
            attack.attribute.title(),
            set_attribute,
            "Brawn for melee, Aim for projectiles, Speed for light weapons.",
            [attribute.title() for attribute in ATTRIBUTES],
            width=14,
        ),
        _discipline_field(
            hero, attack.discipline, lambda name: put(replace(attack, discipline=name)), "it"
        ),
        _modifier_field(
            attack.weapon,
            lambda weapon: put(replace(attack, weapon=weapon)),
            "What the weapon adds to the attack. The number is yours to choose.",
        ),
    ]
    return attack_row(sheet, attack, fields, lambda: sheet.put(mended(replace(hero, attacks=rest))))


def _defense_row(sheet: Worksheet[Super]) -> Row:
    defense = sheet.character.defense
    fields = [
        _discipline_field(
            sheet.character,
            defense.trait,
            lambda name: sheet.revise(defense=replace(defense, trait=name)),
            "every defense",
        ),
        _modifier_field(
            defense.armor,
            lambda armor: sheet.revise(defense=replace(defense, armor=armor)),
            "What armor adds to every defense. Speed and half Toughness count already.",
        ),
    ]
    return Row("", fields, heading=("Usual defense", "Armor"))


def _points_left(points: int) -> Text:
    return Text(str(points), STRONG) if points >= 0 else Text(f"{-points} over", f"bold {BAD}")


class SuperFudgeWizard(GameWizard[Super]):
    attack_help = "What she rolls, then any discipline and any bonus, as in: Aim, Archer, +1"

    def pages(self) -> Mapping[str, Callable[[Worksheet[Super]], Page]]:
        spending = zip(
            _BUDGET_PAGES, (_attributes_page, _disciplines_page, quirks_page), strict=True
        )
        # Combat comes before powers, whose bonuses can name an attack.
        return {**dict(spending), "Combat": _combat_page, "Powers": powers_page}

    def spending(self, sheet: Worksheet[Super]) -> list[RenderableType]:
        cost, budget = creation_cost(sheet.character), sheet.budget
        if len(budget) == 3:
            parts = zip(BUDGET_PARTS, budget, cost.parts, strict=True)
            left = [
                Text.assemble(f"{part} ", _points_left(most - spent)) for part, most, spent in parts
            ]
            return [Flow(Text("Points left: "), left)]
        if budget:
            left = [
                _points_left(budget[0] - cost.total),
                Text(f"{cost.total} of {budget[0]} spent", QUIET),
            ]
            return [Flow(Text("Points left: "), left)]
        spent = [
            Text(f"{part} {points}", QUIET)
            for part, points in zip(BUDGET_PARTS, cost.parts, strict=True)
        ]
        return [Flow(Text("Points spent: "), [Text(str(cost.total), STRONG), *spent])]

    def page_to_mend(self, sheet: Worksheet[Super]) -> str:
        hero, cost = sheet.character, creation_cost(sheet.character)
        if not (sheet.is_new and overspending(cost, sheet.budget)):
            return "Attributes" if set(unpriced(hero)) & set(ATTRIBUTES) else "Disciplines"
        parts = zip(_BUDGET_PAGES, cost.parts, sheet.budget, strict=False)
        return next((title for title, spent, allowed in parts if spent > allowed), _BUDGET_PAGES[0])


WIZARD = SuperFudgeWizard()
