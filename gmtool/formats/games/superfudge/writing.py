"""A SuperFudge character, in outline."""

from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.superfudge.traits import ATTRIBUTES, DISCIPLINE_LEVELS, Super
from gmtool.core.text.phrases import present
from gmtool.formats.games.writing import Escape, Outline, SheetWriter
from gmtool.formats.write.items import combatant_outline


def _armed(words: list[str], gear: str, bonus: int) -> str:
    return ", ".join(present(*words, f"{gear} {bonus:+d}" if bonus else ""))


def _outline(hero: Super, safe: Escape, whole: Escape) -> Outline:
    def rolled(attack: Attack) -> str:
        traits = [attack.attribute.title(), safe(attack.discipline or "")]
        return _armed(traits, "weapon", attack.weapon)

    defense = _armed([safe(hero.defense.discipline or "")], "armor", hero.defense.armor)
    shared = combatant_outline(hero, safe, whole, rolled, defense)
    fields = shared.fields | {"Fudge points": str(hero.fudge_points or "")}
    lists = {
        "Disciplines": [f"{safe(n)}: {DISCIPLINE_LEVELS[c]}" for n, c in hero.disciplines.items()],
        **shared.lists,
        "Perks": list(map(safe, hero.perks)),
        "Prices": [f"{safe(trait)}: {price}" for trait, price in hero.prices.items()],
    }
    ratings = {name.title(): (rung_word(n), n) for name, n in hero.attributes.items()}
    return Outline(fields, lists, ratings)


_COLUMNS = (
    *map(str.title, ATTRIBUTES),
    *("Disciplines", "Gifts", "Faults", "Powers", "Perks", "Attacks", "Defense", "Track"),
    *("Wounds", "Fudge points", "Prices", "Usual attack", "Side"),
)
GAME = SheetWriter(_outline, "| Attribute | Rating |", _COLUMNS)
