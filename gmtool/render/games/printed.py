"""What the printed sheet needs of any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from gmtool.app.players.ready import Ready
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C
from gmtool.core.text.phrases import counted


@frozen
class Rating:
    name: str
    value: int
    score: int | None = None
    ticks: int = 0
    """How many of its `tally` boxes are ticked."""


@frozen
class Row:
    name: str
    detail: str = ""
    coins: int | None = None
    bonus: str = ""


@frozen
class Section:
    title: str
    rows: Sequence[Row] = ()
    prose: str = ""
    style: str = ""
    """`traits` and `blows` have names in bold, and `secret` is marked as the GM's."""
    aside: str = ""


@frozen
class PrintedSheet(Generic[C]):
    heading: Callable[[C], Mapping[str, object]]
    """The blanks beside her name."""
    ratings: Callable[[C], list[Rating]]
    sections: Callable[[C, Ready], list[Section]]
    """Those between her attacks and her powers, effects and notes. An empty one is left out."""
    colors: tuple[str, str] = ("#a3242b", "#f9efee")
    ratings_title: str = "Attributes"
    tally: str = ""
    """The heading of some boxes to tick beside each rating."""
    wounds_by: str = "margin"
    unmarked: Callable[[C], C] = lambda one: one
    """Takes off the marks of play that only this game has."""


def printed_sheet(game: str) -> PrintedSheet[Any]:
    sheet: PrintedSheet[Any] = game_part(game, __name__)
    return sheet


def plus_minus(value: int) -> str:
    return f"{value:+d}".replace("-", "−") if value else "0"


def bonus_of(plan: RollPlan) -> int:
    return sum(term.value for term in plan.terms)


def roll_words(plan: RollPlan) -> str:
    """As a player makes it: `4dF +3, 2 coins`."""
    bonus = bonus_of(plan)
    if plan.method is None:
        return f"{plus_minus(bonus)}, with no roll"
    dice = f"{plan.method} {plus_minus(bonus)}" if bonus else plan.method
    return f"{dice}, {counted(plan.coins, 'coin')}" if plan.coins else dice


def quirk_sections(one: Combatant) -> list[Section]:
    return [
        Section(title, [Row(q.name, "2 points" if q.points == 2 else "") for q in quirks])
        for title, quirks in (("Gifts", one.gifts), ("Faults", one.faults))
    ]
