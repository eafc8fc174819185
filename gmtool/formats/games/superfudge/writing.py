"""A SuperFudge character, in outline."""

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.wounds import boxes_text, track_name
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.superfudge.traits import ATTRIBUTES, DISCIPLINE_LEVELS, Super
from gmtool.core.text.phrases import present
from gmtool.formats.games.writing import Escape, Outline, SheetWriter
from gmtool.formats.write.items import power_item, quirk_item


def _armed(words: list[str], gear: str, bonus: int) -> str:
    return ", ".join(present(*words, f"{gear} {bonus:+d}" if bonus else ""))


def _outline(hero: Super, safe: Escape, whole: Escape) -> Outline:
    def rolled(attack: Attack) -> str:
        traits = [attack.attribute.title(), safe(attack.discipline or "")]
        return _armed(traits, "weapon", attack.weapon)

    fields = {
        "Side": hero.side or "",
        "Usual attack": whole(hero.usual),
        "Defense": _armed([safe(hero.defense.discipline or "")], "armor", hero.defense.armor),
        "Track": track_name(hero.track),
        "Wounds": boxes_text(hero.wounds) if any(hero.wounds) else "",
        "Fudge points": str(hero.fudge_points or ""),
    }
    lists = {
        "Disciplines": [f"{safe(n)}: {DISCIPLINE_LEVELS[c]}" for n, c in hero.disciplines.items()],
        "Gifts": [quirk_item(gift, safe) for gift in hero.gifts],
        "Faults": [quirk_item(fault, safe) for fault in hero.faults],
        "Powers": [power_item(power, safe, rolled) for power in hero.powers],
        "Perks": list(map(safe, hero.perks)),
        "Attacks": [f"{safe(attack.label)}: {rolled(attack)}" for attack in hero.attacks],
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
