"""A standard Fudge character, in outline."""

from collections.abc import Mapping

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.core.text.phrases import present
from gmtool.formats.games.writing import Escape, Outline, SheetWriter
from gmtool.formats.write.items import combatant_outline


def _outline(one: FudgeCharacter, safe: Escape, whole: Escape) -> Outline:
    def rated(traits: Mapping[str, int]) -> list[str]:
        return [f"{safe(name)}: {rung_word(n, one.ladder)}" for name, n in traits.items()]

    def armed(trait: str | None, label: str, factor: Factor | None) -> str:
        if factor is None:
            return safe(trait or "")
        amount = f"{factor.amount:+d}" if factor.amount or not factor.attribute else ""
        return ", ".join(present(safe(trait or ""), f"{label} {safe(factor.attribute)}{amount}"))

    def rolled(attack: Attack) -> str:
        return armed(attack.attribute, "ODF", attack.odf)

    defense = armed(one.defense.discipline, "DDF", one.defense.ddf)
    shared = combatant_outline(one, safe, whole, rolled, defense, one.ladder)
    fields = {
        "Ladder": "" if one.ladder == "standard" else one.ladder,
        "Scale": str(one.scale or ""),
        **shared.fields,
        "Experience": str(one.experience or ""),
    }
    lists = {"Attributes": rated(one.attributes), "Skills": rated(one.skills)}
    return Outline(fields, lists | shared.lists)


_COLUMNS = (
    *("Attributes", "Skills", "Ladder", "Scale", "Gifts", "Faults", "Powers", "Attacks"),
    *("Defense", "Track", "Wounds", "Experience", "Usual attack", "Side"),
)
GAME = SheetWriter(_outline, "", _COLUMNS)
