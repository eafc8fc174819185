"""SuperFudge PCs, as the players see them."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super, powered
from gmtool.render.campaign.status import short_name
from gmtool.render.combat.tracks import (
    condition_text,
    level_widths,
    short_track,
    short_track_header,
)
from gmtool.render.games.players import PartyDrawing
from gmtool.render.grids import Cell, grid
from gmtool.render.terminal import STRONG


class SuperFudgeParty(PartyDrawing[Super]):
    def data(self, hero: Super, ladder: str) -> dict[str, Any]:
        return {
            "attributes": [
                {"name": a.title(), "value": n, "rung": rung_word(n), "power": powered(hero, a) - n}
                for a, n in hero.attributes.items()
            ],
            "disciplines": [
                {"name": name, "level": DISCIPLINE_LEVELS[coins], "coins": coins}
                for name, coins in hero.disciplines.items()
            ],
            "perks": list(hero.perks),
            "fudge_points": hero.fudge_points,
        }

    def lines(self, heroes: Sequence[Super], ladder: str) -> list[RenderableType]:
        widths = level_widths([hero.track for hero in heroes])
        rows: list[list[Cell]] = [
            [
                Text(short_name(hero.name), STRONG),
                short_track(hero.track, hero.wounds, widths),
                condition_text(hero.wounds),
                str(hero.fudge_points),
            ]
            for hero in heroes
        ]
        headers = ("", short_track_header(widths), "Wounds", "Fudge points")
        return [grid(rows, headers, "nnnr", spare=(1, 3))]


GAME = SuperFudgeParty()
