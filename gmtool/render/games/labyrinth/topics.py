"""Labyrinth Lord's part of the GM screen."""

from gmtool.core.games.labyrinth.abilities import score_bonus
from gmtool.core.text.phrases import signed
from gmtool.render.games.topics import AT_A_GLANCE, Topic, runs_of


def _ll() -> Topic:
    bands = runs_of(range(3, 19), score_bonus)
    return [
        [["Score", *bands.values()], ["Bonus", *map(signed, bands)]],
        "For a task that Labyrinth Lord has no rule for, roll dice + the ability's bonus. "
        "Experience (class or background) is +1, and a class task gets +1 more for every three "
        "levels. The lowest roll fumbles. On a grand scale, lower the ability (--scale).",
        "A player can bleed an ability one rung to succeed at a reasonable task with no roll.",
    ]


GAME = {AT_A_GLANCE: _ll, "ll": _ll}
