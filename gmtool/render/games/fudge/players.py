"""Standard Fudge PCs, as the players see them."""

from typing import Any

from gmtool.app.players.ready import Ready
from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.combat.orders import Orders
from gmtool.core.games.fudge.blows import defense_trait, factor_terms
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.render.games.players import FighterDrawing
from gmtool.render.games.printed import plus_minus


def _factor(one: FudgeCharacter, factor: Factor | None, which: str) -> str:
    total = sum(term.value for term in factor_terms(one, factor, which))
    return f"{which.upper()} {plus_minus(total)}"


class FudgeParty(FighterDrawing[FudgeCharacter]):
    points_title = "Experience"
    blows_aside = "In a round you roll once: if you attack, that roll is your defense too."

    def data(self, one: FudgeCharacter, ready: Ready) -> dict[str, Any]:
        return {
            "attributes": [self.rating(one, ready, *trait) for trait in one.attributes.items()],
            "skills": [self.rating(one, ready, *trait) for trait in one.skills.items()],
            "defense": self.defense_words(one),
            "scale": one.scale,
            "experience": one.experience,
        }

    def attack_words(self, one: FudgeCharacter, attack: Attack) -> str:
        if attack.inflicts:  # It does no damage.
            return attack.attribute
        return f"{attack.attribute}, {_factor(one, attack.odf, 'odf')}"

    def defense_words(self, one: FudgeCharacter) -> str:
        return f"{defense_trait(one, Orders())}, {_factor(one, one.defense.ddf, 'ddf')}"


GAME = FudgeParty()
