"""What the players' view needs of any game. It is given only PCs' public sheets."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.ready import Ready, attacks_of
from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import Combatant
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C, F, rules_of
from gmtool.core.text.names import capitalized
from gmtool.render.campaign.status import short_name
from gmtool.render.combat.tracks import (
    condition_text,
    level_widths,
    short_track,
    short_track_header,
)
from gmtool.render.games.printed import Row, Section, roll_words
from gmtool.render.grids import Cell, grid
from gmtool.render.terminal import STRONG


class PartyDrawing(ABC, Generic[C]):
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
    def attack_words(self, one: F, attack: Attack, /) -> str:
        """What she strikes with."""

    @abstractmethod
    def defense_words(self, one: F, /) -> str: ...

    def blows(self, one: F, ready: Ready) -> Section:
        """Her attacks and then her defense, for the page and for paper."""
        rows = [
            Row(
                capitalized(attack.label),
                self.attack_words(one, attack),
                bonus=roll_words(ready.offense(one, attack)),
            )
            for attack in attacks_of(one)
        ]
        rows.append(Row("Defense", self.defense_words(one), bonus=roll_words(ready.defense(one))))
        return Section("Attacks and defense", rows, self.blows_aside, "blows")

    def rating(self, one: F, ready: Ready, name: str, bought: int) -> dict[str, Any]:
        rules = rules_of(one.game)
        ladder = rules.own_ladder(one)
        boost = sum(term.value for term in one.boosts(rules.rated(one)[name], bought, ladder))
        return {
            "name": name,
            "value": bought,
            "rung": rung_word(bought, ladder),
            "power": boost,
            "now": rung_word(bought + boost, ladder),
            "roll": roll_words(ready.check(one, name)),
        }

    def lines(self, pcs: Sequence[F], ladder: str) -> list[RenderableType]:
        widths = level_widths([one.track for one in pcs])
        rows: list[list[Cell]] = [
            [
                Text(short_name(one.name), STRONG),
                short_track(one.track, one.wounds, widths),
                condition_text(one.wounds),
                str(rules_of(one.game).points(one)),
            ]
            for one in pcs
        ]
        headers = ("", short_track_header(widths), "Wounds", self.points_title)
        return [grid(rows, headers, "nnnr", spare=(1, 3))]


def party_drawing(game: str) -> PartyDrawing[Any]:
    drawing: PartyDrawing[Any] = game_part(game, __name__)
    return drawing


def fighter_drawing(one: Combatant) -> FighterDrawing[Any]:
    drawing: FighterDrawing[Any] = game_part(one.game, __name__)
    return drawing
