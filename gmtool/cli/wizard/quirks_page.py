"""The screen for a character's gifts and faults, in any game that has them."""

from dataclasses import replace
from typing import Literal

from gmtool.cli.games.options import with_quirks
from gmtool.cli.wizard.form import Field, Page, Row, check_unique, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.games.characters import Combatant, Quirk
from gmtool.core.games.rules import F
from gmtool.core.text.numbers import parse_number

QuirkKind = Literal["gifts", "faults"]

_STOCK = {
    "gifts": "Ambidextrous, Attractive, Danger sense, Keen hearing, Light sleeper, "
    "Perfect memory, Wealthy, Well connected",
    "faults": "Absent-minded, Code of honor, Curious, Greedy, Hot-tempered, Nearsighted, "
    "Overconfident, Sworn enemy",
}


def _suggestions(sheet: Worksheet[F], kind: QuirkKind) -> list[str]:
    """The campaign's own first, then the stock ones."""

    def names(hero: Combatant) -> list[str]:
        return [quirk.name for quirk in getattr(hero, kind)]

    hero = sheet.character
    known = (name for one in sheet.others if isinstance(one, type(hero)) for name in names(one))
    return unused([*sorted(known), *_STOCK[kind].split(", ")], names(hero))


def quirks_page(sheet: Worksheet[F], priced: bool = True) -> Page:
    """Where nothing is `priced`, what each is worth isn't asked."""
    return Page([*_quirk_rows(sheet, "gifts", priced), *_quirk_rows(sheet, "faults", priced)])


def _quirk_rows(sheet: Worksheet[F], kind: QuirkKind, priced: bool) -> list[Row]:
    quirks: tuple[Quirk, ...] = getattr(sheet.character, kind)
    suggestions = _suggestions(sheet, kind)
    one, verb = ("gift", "costs") if kind == "gifts" else ("fault", "gives")
    told = f"A {one} is a quirk within human limits."
    told += f" It {verb} 1 point, or 2 if you say so." if priced else ""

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
        if not priced:
            return Row("", [name], remove=lambda: put(at))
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
