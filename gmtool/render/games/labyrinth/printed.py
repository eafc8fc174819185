"""A Labyrinth Lord character, on paper."""

from dataclasses import replace

from gmtool.app.players.ready import Ready
from gmtool.core.games.labyrinth.abilities import ABILITY_WORDS, Adventurer, rungs_bled, score_bonus
from gmtool.render.games.printed import PrintedSheet, Rating, Row, Section, plus_minus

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


GAME = PrintedSheet(
    lambda one: {"Class": one.character_class, "Level": one.level},
    _ratings,
    _sections,
    colors=("#24563f", "#edf4ef"),
    ratings_title="Abilities",
    tally="Bled",
    unmarked=lambda one: replace(one, bleeds=()),
)
