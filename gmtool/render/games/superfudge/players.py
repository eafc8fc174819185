"""SuperFudge PCs, as the players see them."""

from typing import Any

from gmtool.app.players.ready import Ready
from gmtool.core.combat.attacks import Attack
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super
from gmtool.core.text.phrases import present, signed
from gmtool.render.games.players import FighterDrawing
from gmtool.render.games.printed import plus_minus


def _armed(traits: str, discipline: str | None, gear: str, bonus: int) -> str:
    text = " + ".join(present(traits, discipline))
    return f"{text}, {gear} {plus_minus(bonus)}" if bonus else text


class SuperFudgeParty(FighterDrawing[Super]):
    points_title = "Fudge points"

    def data(self, hero: Super, ready: Ready) -> dict[str, Any]:
        armor = f"armor {signed(hero.defense.armor)}" if hero.defense.armor else ""
        return {
            "attributes": [
                self.rating(hero, ready, name.title(), n) for name, n in hero.attributes.items()
            ],
            "disciplines": [
                {"name": name, "level": DISCIPLINE_LEVELS[coins], "coins": coins}
                for name, coins in hero.disciplines.items()
            ],
            "defense": ", ".join(present(hero.defense.discipline, armor)),
            "perks": list(hero.perks),
            "fudge_points": hero.fudge_points,
        }

    def attack_words(self, hero: Super, attack: Attack) -> str:
        return _armed(attack.attribute.title(), attack.discipline, "weapon", attack.weapon)

    def defense_words(self, hero: Super) -> str:
        return _armed("Speed + ½ Toughness", hero.defense.discipline, "armor", hero.defense.armor)


GAME = SuperFudgeParty()
