"""A SuperFudge character, on paper."""

from gmtool.app.players.ready import Ready
from gmtool.core.games.superfudge.costs import creation_cost
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super
from gmtool.render.games.printed import PrintedSheet, Rating, Row, Section, quirk_sections


def _sections(hero: Super, _: Ready) -> list[Section]:
    disciplines = [Row(name, DISCIPLINE_LEVELS[n], n) for name, n in hero.disciplines.items()]
    return [
        Section("Disciplines", disciplines, style="traits", aside="each head adds 1"),
        *quirk_sections(hero),
        Section("Perks", list(map(Row, hero.perks))),
    ]


GAME = PrintedSheet(
    lambda hero: {"Cost": creation_cost(hero).total, "Fudge points": hero.fudge_points or ""},
    lambda hero: [Rating(a.title(), n) for a, n in hero.attributes.items()],
    _sections,
)
