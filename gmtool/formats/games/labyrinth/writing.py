"""A Labyrinth Lord character, in outline."""

from gmtool.core.games.labyrinth.abilities import ABILITIES, Adventurer, score_bonus
from gmtool.formats.games.writing import Escape, Outline, SheetWriter


def _outline(one: Adventurer, safe: Escape, whole: Escape) -> Outline:
    calling = {"Class": whole(one.character_class), "Level": str(one.level)}
    bleeds = [b.ability.upper() + (b.until and f", until {safe(b.until)}") for b in one.bleeds]
    scores = {key.upper(): (str(score), score_bonus(score)) for key, score in one.scores.items()}
    return Outline(calling | {"Background": safe(one.background)}, {"Bleeds": bleeds}, scores)


_COLUMNS = ("Class", "Level", "Background", *map(str.upper, ABILITIES), "Bleeds")
GAME = SheetWriter(_outline, "| Ability | Score |", _COLUMNS)
