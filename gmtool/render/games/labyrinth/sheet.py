"""A Labyrinth Lord character, drawn."""

from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.budget import Budget
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.labyrinth.abilities import Adventurer, current_rung, rungs_bled, score_bonus
from gmtool.core.text.phrases import present, signed
from gmtool.render.games.sheet import SheetDrawing
from gmtool.render.grids import Cell, grid
from gmtool.render.sheets.parts import sheet_row, sheet_title
from gmtool.render.terminal import STRONG, WARN


def _calling(one: Adventurer) -> str:
    return f"{one.character_class or 'level'} {one.level}"


class LabyrinthLordDrawing(SheetDrawing[Adventurer]):
    def data(self, one: Adventurer) -> dict[str, Any]:
        return {
            "class": one.character_class,
            "class_bonus": one.class_bonus,
            "background": one.background,
            "bonuses": {ability: score_bonus(score) for ability, score in one.scores.items()},
            "bleeds": [vars(bleed) for bleed in one.bleeds],
        }

    def lines(self, one: Adventurer, ladder: str, budget: Budget) -> list[RenderableType]:
        rows: list[list[Cell]] = []
        for ability, score in one.scores.items():
            bonus, bled = score_bonus(score), ""
            if rungs_bled(one, ability):
                spans = (b.until or "the session ends" for b in one.bleeds if b.ability == ability)
                word = rung_word(current_rung(one, ability), ladder)
                bled = f"bled to {word}, until {' and '.join(dict.fromkeys(spans))}"
            word = rung_word(bonus, ladder)
            rows.append(
                [ability.upper(), str(score), signed(bonus), Text(word, STRONG), Text(bled, WARN)]
            )
        return [
            sheet_title(one, _calling(one), one.background),
            grid(rows, align="nrrn"),
            *sheet_row("Class", [f"{signed(one.class_bonus)} on class tasks"]),
        ]

    def known_as(self, one: Adventurer) -> list[str]:
        return present(_calling(one), one.background)

    def facts(self, one: Adventurer) -> dict[str, list[str]]:
        scores = [f"{ability.upper()} {score}" for ability, score in one.scores.items()]
        return {"Class": [_calling(one)], "Background": [one.background], "Scores": scores}

    def brief(self, one: Adventurer) -> list[str]:
        return [_calling(one), *self.marks(one)]

    def marks(self, one: Adventurer) -> list[str]:
        bled = {ability: rungs_bled(one, ability) for ability in one.scores}
        return [f"{a.upper()} bled{f' ×{n}' if n > 1 else ''}" for a, n in bled.items() if n]

    def after_a_raise(self, one: Adventurer) -> str:
        return f"The class bonus is {signed(one.class_bonus)}."


GAME = LabyrinthLordDrawing()
