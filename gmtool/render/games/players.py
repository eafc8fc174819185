"""What the players' view and the printed sheet need of any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.sheets import Ready, attacks_of
from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.methods import TABLE_3D6
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.games.characters import Combatant
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C, F, rules_of
from gmtool.core.text.names import capitalized
from gmtool.core.text.phrases import counted, present
from gmtool.core.value_class import value_class
from gmtool.render.games.sheet import runs_of
from gmtool.render.grids import Cell, grid
from gmtool.render.terminal import STRONG
from gmtool.render.tracks import (
    condition_text,
    level_widths,
    short_name,
    short_track,
    short_track_header,
)


@value_class
class Rating:
    """A trait that is marked on the printed ladder."""

    name: str
    value: int
    score: int | None = None
    ticks: int = 0
    """How many of its `tally` boxes are ticked."""


@value_class
class Row:
    name: str
    detail: str = ""
    coins: int | None = None
    bonus: str = ""
    barred: str = ""
    """Why an attack can't be made now. This and `remark` soon change, so paper has neither."""
    remark: str = ""


@value_class
class Section:
    title: str
    rows: Sequence[Row] = ()
    prose: str = ""
    style: str = ""
    """`traits` and `blows` have names in bold, and `secret` is marked as the GM's."""
    aside: str = ""


@value_class
class PrintedSheet(Generic[C]):
    """What a game puts on its characters' printed sheets."""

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
    unmarked: Callable[[C], C] = lambda character: character
    """Takes off the marks of play that only this game has."""


def printed_sheet(game: str) -> PrintedSheet[Any]:
    sheet: PrintedSheet[Any] = game_part(game, "gmtool.render.games.{}", "PRINTED")
    return sheet


def plus_minus(value: int) -> str:
    """A signed number as it is printed, with a true minus sign."""
    return f"{value:+d}".replace("-", "−") if value else "0"


def bonus_of(plan: RollPlan) -> int:
    return sum(term.value for term in plan.terms)


def dice_words(method: str) -> str:
    """What a bonus is added to. The sum of 3d6 doesn't count, but what the table gives for it."""
    return "3d6 table" if method == "3d6" else method


def dice_table(method: str) -> dict[str, str]:
    """What each run of sums gives, for a method whose dice are read from a table."""
    runs = runs_of(TABLE_3D6, TABLE_3D6.__getitem__) if method == "3d6" else {}
    return {sums.replace("-", "–"): plus_minus(result) for result, sums in runs.items()}


def roll_words(plan: RollPlan) -> str:
    """As a player makes it: `4dF +3, 2 coins`."""
    bonus = bonus_of(plan)
    if plan.method is None:
        return f"{plus_minus(bonus)}, with no roll"
    dice = dice_words(plan.method) + (f" {plus_minus(bonus)}" if bonus else "")
    return f"{dice}, {counted(plan.coins, 'coin')}" if plan.coins else dice


def _speed_remark(portion: int | None, carry: int) -> str:
    """Why her defense isn't the usual one (R11)."""
    parts = present(
        "" if portion is None else f"{plus_minus(portion)} of this round's Speed, not all of it",
        f"{plus_minus(carry)} Speed carried from last round" if carry else "",
    )
    return f"Counts {', and '.join(parts)}" if parts else ""


def quirk_sections(hero: Combatant) -> list[Section]:
    return [
        Section(
            title, [Row(quirk.name, "2 points" if quirk.points == 2 else "") for quirk in quirks]
        )
        for title, quirks in (("Gifts", hero.gifts), ("Faults", hero.faults))
    ]


class PartyDrawing(ABC, Generic[C]):
    """How a game shows its PCs to the players."""

    @abstractmethod
    def data(self, pc: C, ready: Ready, /) -> dict[str, Any]:
        """Her game's own traits, for the page."""

    @abstractmethod
    def lines(self, pcs: Sequence[C], ladder: str, /) -> list[RenderableType]:
        """All of this game's PCs, for a terminal."""


class FighterDrawing(PartyDrawing[F]):
    """For a game with blows and wound tracks."""

    points_title: str
    blows_aside = ""

    @abstractmethod
    def attack_words(self, hero: F, attack: Attack, /) -> str:
        """What she strikes with."""

    @abstractmethod
    def defense_words(self, hero: F, /) -> str: ...

    def blows(self, hero: F, ready: Ready) -> Section:
        """Her attacks and then her defense, for the page and for paper."""
        rows = [
            Row(
                capitalized(attack.label),
                self.attack_words(hero, attack),
                bonus=roll_words(ready.offense(hero, attack)),
                barred=ready.barred(hero, attack),
            )
            for attack in attacks_of(hero)
        ]
        roll, remark = roll_words(ready.defense(hero)), _speed_remark(*ready.unusual_speed(hero))
        rows.append(Row("Defense", self.defense_words(hero), bonus=roll, remark=remark))
        return Section("Attacks and defense", rows, self.blows_aside, "blows")

    def rating(self, hero: F, ready: Ready, name: str, bought: int) -> dict[str, Any]:
        rules = rules_of(hero.game)
        ladder = rules.own_ladder(hero)
        boost = sum(term.value for term in hero.boosts(rules.rated(hero)[name], bought, ladder))
        return {
            "name": name,
            "value": bought,
            "rung": rung_word(bought, ladder),
            "power": boost,
            "now": rung_word(bought + boost, ladder),
            "roll": roll_words(ready.check(hero, name)),
        }

    def lines(self, pcs: Sequence[F], ladder: str) -> list[RenderableType]:
        widths = level_widths([pc.track for pc in pcs])
        rows: list[list[Cell]] = [
            [
                Text(short_name(pc.name), STRONG),
                short_track(pc.track, pc.wounds, widths),
                condition_text(pc.wounds),
                str(rules_of(pc.game).points(pc)),
            ]
            for pc in pcs
        ]
        headers = ("", short_track_header(widths), "Wounds", self.points_title)
        return [grid(rows, headers, "nnnr", spare=(1, 3))]


def party_drawing(game: str) -> PartyDrawing[Any]:
    drawing: PartyDrawing[Any] = game_part(game, "gmtool.render.games.{}", "PARTY")
    return drawing


def fighter_drawing(hero: Combatant) -> FighterDrawing[Any]:
    drawing: FighterDrawing[Any] = game_part(hero.game, "gmtool.render.games.{}", "PARTY")
    return drawing
