"""Labyrinth Lord PCs, as the players see them."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.ready import Ready
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.labyrinth.abilities import (
    ABILITY_WORDS,
    Adventurer,
    current_rung,
    rungs_bled,
)
from gmtool.render.campaign.status import short_name
from gmtool.render.games.players import PartyDrawing
from gmtool.render.games.printed import roll_words
from gmtool.render.terminal import STRONG, WARN, Flow


class LabyrinthLordParty(PartyDrawing[Adventurer]):
    def data(self, one: Adventurer, ready: Ready) -> dict[str, Any]:
        ladder = ready.settings.ladder
        return {
            "class": one.character_class,
            "level": one.level,
            "background": one.background,
            "class_bonus": one.class_bonus,
            "abilities": [
                {
                    "name": ability.upper(),
                    "score": one.scores[ability],
                    "value": current_rung(one, ability),
                    "rung": rung_word(current_rung(one, ability), ladder),
                    "bled": rungs_bled(one, ability),
                    "roll": roll_words(ready.check(one, word)),
                }
                for word, ability in ABILITY_WORDS.items()
            ],
            "bleeds": [
                f"{bleed.ability.upper()} bled" + (f" until {bleed.until}" if bleed.until else "")
                for bleed in one.bleeds
            ],
        }

    def lines(self, adventurers: Sequence[Adventurer], ladder: str) -> list[RenderableType]:
        lines: list[RenderableType] = []
        for one in adventurers:
            pieces = [Text(f"{one.character_class or 'level'} {one.level}")]
            for ability in one.scores:
                rung, bled = current_rung(one, ability), rungs_bled(one, ability)
                words = f"{ability.upper()} {'bled to ' if bled else ''}{rung_word(rung, ladder)}"
                pieces += [Text(words, WARN if bled else "")] if rung or bled else []
            lines.append(Flow(Text(f"{short_name(one.name)}  ", STRONG), pieces))
        return lines


GAME = LabyrinthLordParty()
