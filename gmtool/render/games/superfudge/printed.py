"""A SuperFudge character, on paper."""

from gmtool.core.combat.attacks import Attack
from gmtool.core.games.superfudge.costs import creation_cost
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super, powered
from gmtool.core.text.phrases import present
from gmtool.render.games.printed import PrintedSheet, Rating, Row, Section, plus_minus


def _armed(traits: str, discipline: str | None, gear: str, bonus: int) -> str:
    text = " + ".join(present(traits, discipline))
    return f"{text}, {gear} {plus_minus(bonus)}" if bonus else text


def _attack(attack: Attack) -> Row:
    detail = _armed(attack.attribute.title(), attack.discipline, "weapon", attack.weapon)
    return Row("Attack" if attack.label == attack.attribute else attack.label, detail)


def _sections(hero: Super) -> list[Section]:
    disciplines = [Row(name, DISCIPLINE_LEVELS[n], n) for name, n in hero.disciplines.items()]
    defense = _armed("Speed + ½ Toughness", hero.defense.discipline, "armor", hero.defense.armor)
    usual = [Row("Usual attack", hero.usual)] if hero.usual else []
    blows = [*usual, *map(_attack, hero.attacks or [Attack()]), Row("Defense", defense)]
    return [
        Section("Disciplines", disciplines, style="traits"),
        Section("Attacks and defense", blows, style="traits"),
        *(
            Section(title, [Row(q.name, "2 points" if q.points == 2 else "") for q in quirks])
            for title, quirks in (("Gifts", hero.gifts), ("Faults", hero.faults))
        ),
        Section("Perks", list(map(Row, hero.perks))),
    ]


GAME = PrintedSheet(
    lambda hero: {"Cost": creation_cost(hero).total, "Fudge points": hero.fudge_points or ""},
    lambda hero: [
        Rating(a.title(), n, boost=powered(hero, a) - n) for a, n in hero.attributes.items()
    ],
    _sections,
)
