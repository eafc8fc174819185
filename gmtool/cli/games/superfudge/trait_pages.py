"""The screens where a SuperFudge character spends points: attributes, disciplines, gifts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from rich.text import Text

from gmtool.cli.games.options import with_quirks
from gmtool.cli.games.superfudge.sheet_words import with_disciplines, with_ratings
from gmtool.cli.wizard.form import Field, Page, Row, check_unique, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import Quirk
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

QuirkKind = Literal["gifts", "faults"]

_USES = {
    "brawn": "raw power, and the usual melee attack",
    "toughness": "resisting wounds; half of it adds to every defense",
    "speed": "moving, dodging and surprise blows; it adds to defense",
    "brains": "memory and reasoning",
    "craft": "building things and taking them apart",
    "aim": "shooting, throwing and judging distance",
    "spirit": "courage, will and charisma",
}
_STOCK = {
    "disciplines": "Acrobat, Archer, Athlete, Boxer, Burglar, Detective, Doctor, Driver, Engineer, "
    "Hacker, Lawyer, Martial Artist, Mechanic, Pilot, Reporter, Scientist, Soldier, Spy",
    "gifts": "Ambidextrous, Attractive, Danger sense, Keen hearing, Light sleeper, "
    "Perfect memory, Wealthy, Well connected",
    "faults": "Absent-minded, Code of honor, Curious, Greedy, Hot-tempered, Nearsighted, "
    "Overconfident, Sworn enemy",
}
_FIRST_LEVEL = "Professional"
_NAME_WIDTH = 26


def _suggestions(sheet: Worksheet[Super], kind: str) -> list[str]:
    """The campaign's own first, then the stock ones."""

    def names(hero: Super) -> Iterator[str]:
        return (t.name if isinstance(t, Quirk) else t for t in getattr(hero, kind))

    known = (name for one in sheet.others if isinstance(one, Super) for name in names(one))
    return unused([*sorted(known), *_STOCK[kind].split(", ")], names(sheet.character))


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
    suggestions = _suggestions(sheet, "disciplines")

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


def quirks_page(sheet: Worksheet[Super]) -> Page:
    return Page([*_quirk_rows(sheet, "gifts"), *_quirk_rows(sheet, "faults")])


def _quirk_rows(sheet: Worksheet[Super], kind: QuirkKind) -> list[Row]:
    quirks: tuple[Quirk, ...] = getattr(sheet.character, kind)
    suggestions = _suggestions(sheet, kind)
    one, verb = ("gift", "costs") if kind == "gifts" else ("fault", "gives")
    told = f"A {one} is a quirk within human limits. It {verb} 1 point, or 2 if you say so."

    def put(at: int, *new: Quirk) -> None:
        for quirk in new:
            check_unique(quirk.name, (q.name for n, q in enumerate(quirks) if n != at))
        sheet.revise(**{kind: (*quirks[:at], *new, *quirks[at + 1 :])})

    def read(text: str) -> Quirk:
        return with_quirks((), [text])[0]

    def row(at: int, quirk: Quirk) -> Row:
        name = Field(
            quirk.name,
            lambda text: put(at, read(text if "=" in text else f"{text}={quirk.points}")),
            told,
            suggestions=suggestions,
            width=44,
        )
        worth = Field(
            str(quirk.points),
            lambda text: put(at, replace(quirk, points=_worth(text))),
            told,
            ("1", "2"),
            width=7,
        )
        return Row("", [name, worth], f"{verb} {quirk.points}", remove=lambda: put(at))

    new = Field(
        "",
        lambda text: put(len(quirks), read(text)),
        told,
        suggestions=suggestions,
        blank=f"add a {one}",
        width=44,
    )
    rows = [*(row(at, quirk) for at, quirk in enumerate(quirks)), Row("", [new])]
    return [replace(rows[0], heading=(kind.title(), "Worth")), *rows[1:]]


def _worth(text: str) -> int:
    return parse_number(text, "A gift or fault's worth", 1, 2)
