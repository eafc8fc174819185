"""Labyrinth Lord, shown: the GM's sheet and `rules`, and the players' view and paper."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.sheets import Ready
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.labyrinth.rules import (
    ABILITY_WORDS,
    Adventurer,
    current_rung,
    rungs_bled,
    score_bonus,
)
from gmtool.core.settings import Budget
from gmtool.core.text.phrases import present, signed
from gmtool.render.games.players import (
    PartyDrawing,
    PrintedSheet,
    Rating,
    Row,
    Section,
    plus_minus,
    roll_words,
)
from gmtool.render.games.sheet import (
    AT_A_GLANCE,
    SheetDrawing,
    Topic,
    runs_of,
    sheet_row,
    sheet_title,
)
from gmtool.render.grids import Cell, grid
from gmtool.render.terminal import STRONG, WARN, Flow
from gmtool.render.tracks import short_name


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


DRAWING = LabyrinthLordDrawing()


def _ll() -> Topic:
    bands = runs_of(range(3, 19), score_bonus)
    return [
        [["Score", *bands.values()], ["Bonus", *map(signed, bands)]],
        "For a task that Labyrinth Lord has no rule for, roll dice + the ability's bonus. "
        "Experience (class or background) is +1, and a class task gets +1 more for every three "
        "levels. The lowest roll fumbles. On a grand scale, lower the ability (--scale).",
        "A player can bleed an ability one rung to succeed at a reasonable task with no roll.",
    ]


TOPICS = {AT_A_GLANCE: _ll, "ll": _ll}


_HOW_TO_BLEED = (
    "To succeed at a reasonable task without rolling, lower an ability one rung and tick a box "
    "beside it."
)


def _ratings(one: Adventurer) -> list[Rating]:
    return [
        Rating(word, score_bonus(one.scores[key]), one.scores[key], rungs_bled(one, key))
        for word, key in ABILITY_WORDS.items()
    ]


def _sections(one: Adventurer, ready: Ready) -> list[Section]:
    familiar = f"Background: {one.background}" if one.background else "Other familiar tasks"
    checks = [
        Row("Any task", f"{ready.settings.method} + the ability’s bonus"),
        Row(f"{one.character_class or 'Class'} tasks", bonus=plus_minus(one.class_bonus)),
        Row(familiar, bonus="+1"),
    ]
    bleeds = [
        Row(b.ability.upper(), f"until {b.until or 'the game session ends'}") for b in one.bleeds
    ]
    return [Section("Checks", checks), Section("Bleeding", bleeds, _HOW_TO_BLEED, "traits")]


PRINTED = PrintedSheet(
    lambda one: {"Class": one.character_class, "Level": one.level},
    _ratings,
    _sections,
    colors=("#24563f", "#edf4ef"),
    ratings_title="Abilities",
    tally="Bled",
    unmarked=lambda one: replace(one, bleeds=()),
)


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


PARTY = LabyrinthLordParty()
