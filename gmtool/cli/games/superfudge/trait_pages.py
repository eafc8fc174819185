"""The screens where a SuperFudge character spends points on attributes and disciplines."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from gmtool.cli.games.superfudge.sheet_words import with_disciplines, with_ratings
from gmtool.cli.wizard.form import Field, Page, Row, check_unique, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.superfudge.costs import (
    ATTRIBUTE_COSTS,
    DISCIPLINE_COSTS,
    attribute_cost,
    discipline_cost,
    off_the_tables,
    rarity_warnings,
)
from gmtool.core.games.superfudge.revising import mended, with_discipline_renamed
from gmtool.core.games.superfudge.traits import ATTRIBUTES, DISCIPLINE_LEVELS, Super
from gmtool.core.text.names import clean_name
from gmtool.core.text.numbers import MAX_POINTS, parse_number
from gmtool.core.text.phrases import counted, signed
from gmtool.render.games.superfudge.topics import LEVEL_BRINGS
from gmtool.render.grids import grid
from gmtool.render.terminal import QUIET

_USES = {
    "brawn": "raw power, and the usual melee attack",
    "toughness": "resisting wounds; half of it adds to every defense",
    "speed": "moving, dodging and surprise blows; it adds to defense",
    "brains": "memory and reasoning",
    "craft": "building things and taking them apart",
    "aim": "shooting, throwing and judging distance",
    "spirit": "courage, will and charisma",
}
_STOCK = (
    "Acrobat, Archer, Athlete, Boxer, Burglar, Detective, Doctor, Driver, Engineer, "
    "Hacker, Lawyer, Martial Artist, Mechanic, Pilot, Reporter, Scientist, Soldier, Spy"
)
_FIRST_LEVEL = "Professional"
_NAME_WIDTH = 26


def _suggestions(sheet: Worksheet[Super]) -> list[str]:
    """The campaign's own first, then the stock ones."""
    known = (name for one in sheet.others if isinstance(one, Super) for name in one.disciplines)
    return unused([*sorted(known), *_STOCK.split(", ")], sheet.character.disciplines)


def _rate(sheet: Worksheet[Super], rated: Super) -> None:
    """Take new ratings. A price comes back if its trait returns to the rating it was for."""
    hero = sheet.character
    sheet.remembered |= {pair: hero.prices.get(pair[0]) for pair in off_the_tables(hero).items()}
    prices = {pair[0]: sheet.remembered.get(pair) for pair in off_the_tables(rated).items()}
    sheet.put(replace(rated, prices={t: n for t, n in prices.items() if n is not None}))


def _price_fields(sheet: Worksheet[Super], trait: str) -> list[Field]:
    """A field for the GM's price, if no table has one (R7)."""
    hero = sheet.character
    if trait not in off_the_tables(hero):
        return []

    def set_price(text: str) -> None:
        if text.strip():
            sheet.revise(
                prices={
                    **hero.prices,
                    trait: parse_number(text, "A price", -MAX_POINTS, MAX_POINTS),
                }
            )
        else:
            sheet.revise(prices={t: n for t, n in hero.prices.items() if t != trait})

    told = f"No table prices {off_the_tables(hero)[trait]}. Type its whole price in points."
    return [Field(str(hero.prices.get(trait, "")), set_price, told, blank="price?", width=8)]


def attributes_page(sheet: Worksheet[Super]) -> Page:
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
        lambda text: _rate(sheet, with_ratings(sheet.character, {attribute: text})),
        f"{attribute.title()} is {_USES[attribute]}.",
        [rung_word(rung) for rung in range(min(reach), max(reach) + 1)],
        spread=not priced,
        width=17,
    )
    remark = f"{signed(rating):>2}  cost {attribute_cost(sheet.character, attribute):>3}"
    return Row(attribute.title(), [field, *priced], remark)


def disciplines_page(sheet: Worksheet[Super]) -> Page:
    suggestions = _suggestions(sheet)

    def add(text: str) -> None:
        word = text if "=" in text else f"{text}={_FIRST_LEVEL}"
        check_unique(word.rpartition("=")[0], sheet.character.disciplines)
        _rate(sheet, with_disciplines(sheet.character, [word]))

    told = "Any trade or field. Where it is relevant, it adds its coins to a roll."
    new = Field("", add, told, suggestions=suggestions, blank="add a discipline", width=_NAME_WIDTH)
    rows = [_discipline_row(sheet, name, suggestions) for name in sheet.character.disciplines]
    rows.append(Row("", [new]))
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
        check_unique(new := clean_name(text, "A discipline's name"), hero.disciplines, name)
        sheet.put(with_discipline_renamed(hero, name, new))

    def remove() -> None:
        kept = {other: level for other, level in hero.disciplines.items() if other != name}
        sheet.put(mended(replace(hero, disciplines=kept)))

    brings = (more.removeprefix("also ") for more in LEVEL_BRINGS[: coins + 1] if more)
    level = Field(
        DISCIPLINE_LEVELS[coins],
        lambda text: _rate(sheet, with_ratings(hero, {name: text})),
        f"{DISCIPLINE_LEVELS[coins]} brings {counted(coins, 'coin')}, {', '.join(brings)}.",
        DISCIPLINE_LEVELS,
        width=17,
    )
    used = name in (hero.defense.discipline, *(attack.discipline for attack in hero.attacks))
    told = "An attack or the defense uses it, and loses its coins if you remove it." if used else ""
    own = Field(name, rename, told, suggestions=suggestions, width=_NAME_WIDTH)
    remark = f"{counted(coins, 'coin'):<7}  cost {discipline_cost(hero, name):>2}"
    return Row("", [own, level, *_price_fields(sheet, name)], remark, remove=remove)
