"""A standard Fudge character, on paper."""

from gmtool.app.players.ready import Ready
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.fudge.traits import POOR, FudgeCharacter
from gmtool.render.games.printed import (
    PrintedSheet,
    Rating,
    Row,
    Section,
    quirk_sections,
    roll_words,
)


def _heading(one: FudgeCharacter) -> dict[str, object]:
    return {"Scale": one.scale, "Experience": one.experience or ""}


def _ratings(one: FudgeCharacter) -> list[Rating]:
    return [Rating(name, n) for name, n in one.attributes.items()]


def _sections(one: FudgeCharacter, ready: Ready) -> list[Section]:
    skills = [
        Row(name, rung_word(rating, one.ladder), bonus=roll_words(ready.check(one, name)))
        for name, rating in one.skills.items()
    ]
    aside = f"any other is {rung_word(POOR, one.ladder)}"
    return [Section("Skills", skills, style="traits", aside=aside), *quirk_sections(one)]


GAME = PrintedSheet(
    _heading, _ratings, _sections, colors=("#23497a", "#edf1f7"), wounds_by="damage"
)
