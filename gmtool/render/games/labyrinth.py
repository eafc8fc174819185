"""Labyrinth Lord, shown: the GM's sheet and `rules`, and the players' view and paper."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.sheets import Ready
from gmtool.core.counters import HIT_POINTS, counter_named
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
from gmtool.render.terminal import BAD, STRONG, WARN, Flow
from gmtool.render.tracks import short_name

_HOW_TO_BLEED = (
    "To succeed at a reasonable task without rolling, lower an ability one rung and tick a box "
    "beside it."
)


def _class_and_level(adventurer: Adventurer) -> str:
    return f"{adventurer.character_class or 'level'} {adventurer.level}"


class LabyrinthLordDrawing(SheetDrawing[Adventurer]):
    def data(self, adventurer: Adventurer) -> dict[str, Any]:
        return {
            "class": adventurer.character_class,
            "class_bonus": adventurer.class_bonus,
            "background": adventurer.background,
            "bonuses": {
                ability: score_bonus(score) for ability, score in adventurer.scores.items()
            },
            "bleeds": [vars(bleed) for bleed in adventurer.bleeds],
        }

    def lines(self, adventurer: Adventurer, ladder: str, budget: Budget) -> list[RenderableType]:
        rows: list[list[Cell]] = []
        for ability, score in adventurer.scores.items():
            bonus, bled = score_bonus(score), ""
            if rungs_bled(adventurer, ability):
                spans = (
                    bleed.until or "the session ends"
                    for bleed in adventurer.bleeds
                    if bleed.ability == ability
                )
                word = rung_word(current_rung(adventurer, ability), ladder)
                bled = f"bled to {word}, until {' and '.join(dict.fromkeys(spans))}"
            word = rung_word(bonus, ladder)
            rows.append(
                [ability.upper(), str(score), signed(bonus), Text(word, STRONG), Text(bled, WARN)]
            )
        return [
            sheet_title(adventurer, _class_and_level(adventurer), adventurer.background),
            grid(rows, align="nrrn"),
            *sheet_row("Class", [f"{signed(adventurer.class_bonus)} on class tasks"]),
        ]

    def known_as(self, adventurer: Adventurer) -> list[str]:
        return present(_class_and_level(adventurer), adventurer.background)

    def facts(self, adventurer: Adventurer) -> dict[str, list[str]]:
        scores = [f"{ability.upper()} {score}" for ability, score in adventurer.scores.items()]
        return {
            "Class": [_class_and_level(adventurer)],
            "Background": [adventurer.background],
            "Scores": scores,
        }

    def brief(self, adventurer: Adventurer) -> list[str]:
        return [_class_and_level(adventurer), *self.marks(adventurer)]

    def marks(self, adventurer: Adventurer) -> list[str]:
        marks = []
        for ability in adventurer.scores:
            if rungs := rungs_bled(adventurer, ability):
                marks.append(f"{ability.upper()} bled" + (f" ×{rungs}" if rungs > 1 else ""))
        return marks

    def after_a_raise(self, adventurer: Adventurer) -> str:
        return f"The class bonus is {signed(adventurer.class_bonus)}."


DRAWING = LabyrinthLordDrawing()


def _rulings_topic() -> Topic:
    bands = runs_of(range(3, 19), score_bonus)
    return [
        [["Score", *bands.values()], ["Bonus", *map(signed, bands)]],
        "For a task that Labyrinth Lord has no rule for, roll dice + the ability's bonus. "
        "Experience (class or background) is +1, and a class task gets +1 more for every three "
        "levels. The lowest roll fumbles. On a grand scale, lower the ability (--scale).",
        "A player can bleed an ability one rung to succeed at a reasonable task with no roll.",
    ]


TOPICS = {AT_A_GLANCE: _rulings_topic, "ll": _rulings_topic}
RULINGS = range(21, 25)


def _ratings(adventurer: Adventurer) -> list[Rating]:
    return [
        Rating(
            word,
            score_bonus(adventurer.scores[key]),
            adventurer.scores[key],
            rungs_bled(adventurer, key),
        )
        for word, key in ABILITY_WORDS.items()
    ]


def _sections(adventurer: Adventurer, ready: Ready) -> list[Section]:
    familiar = (
        f"Background: {adventurer.background}" if adventurer.background else "Other familiar tasks"
    )
    checks = [
        Row("Any task", f"{ready.settings.method} + the ability’s bonus"),
        Row(
            f"{adventurer.character_class or 'Class'} tasks",
            bonus=plus_minus(adventurer.class_bonus),
        ),
        Row(familiar, bonus="+1"),
    ]
    bleeds = [
        Row(bleed.ability.upper(), f"until {bleed.until or 'the game session ends'}")
        for bleed in adventurer.bleeds
    ]
    return [Section("Checks", checks), Section("Bleeding", bleeds, _HOW_TO_BLEED, "traits")]


PRINTED = PrintedSheet(
    lambda adventurer: {"Class": adventurer.character_class, "Level": adventurer.level},
    _ratings,
    _sections,
    colors=("#24563f", "#edf4ef"),
    ratings_title="Abilities",
    tally="Bled",
    unmarked=lambda adventurer: replace(adventurer, bleeds=()),
)


def _is_down(adventurer: Adventurer) -> bool:
    hit_points = counter_named(adventurer.counters, HIT_POINTS)
    return hit_points is not None and hit_points.value <= 0


class LabyrinthLordParty(PartyDrawing[Adventurer]):
    def data(self, adventurer: Adventurer, ready: Ready) -> dict[str, Any]:
        ladder = ready.settings.ladder
        return {
            "class": adventurer.character_class,
            "level": adventurer.level,
            "down": _is_down(adventurer),
            "background": adventurer.background,
            "class_bonus": adventurer.class_bonus,
            "abilities": [
                {
                    "name": ability.upper(),
                    "score": adventurer.scores[ability],
                    "value": current_rung(adventurer, ability),
                    "rung": rung_word(current_rung(adventurer, ability), ladder),
                    "bled": rungs_bled(adventurer, ability),
                    "roll": roll_words(ready.check(adventurer, word)),
                }
                for word, ability in ABILITY_WORDS.items()
            ],
            "bleeds": [
                f"{bleed.ability.upper()} bled" + (f" until {bleed.until}" if bleed.until else "")
                for bleed in adventurer.bleeds
            ],
        }

    def lines(self, adventurers: Sequence[Adventurer], ladder: str) -> list[RenderableType]:
        lines: list[RenderableType] = []
        for adventurer in adventurers:
            pieces = [Text(_class_and_level(adventurer))]
            if _is_down(adventurer):
                pieces.append(Text("Down", BAD))
            for ability in adventurer.scores:
                rung, bled = current_rung(adventurer, ability), rungs_bled(adventurer, ability)
                words = f"{ability.upper()} {'bled to ' if bled else ''}{rung_word(rung, ladder)}"
                if rung or bled:
                    pieces.append(Text(words, WARN if bled else ""))
            lines.append(Flow(Text(f"{short_name(adventurer.name)}  ", STRONG), pieces))
        return lines


PARTY = LabyrinthLordParty()
