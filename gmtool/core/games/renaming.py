"""Renaming powers, with everything on the sheet that goes by their names."""

from collections.abc import Mapping
from dataclasses import replace

from gmtool.core.combat.effects import SCOPES
from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import F, combat_rules


def general_targets(hero: Combatant) -> list[str]:
    """What a bonus can be to, besides one attack."""
    return list(dict.fromkeys([*SCOPES, *combat_rules(hero).attributes(hero).values()]))


def with_powers_renamed(hero: F, names: Mapping[str, str]) -> F:
    """Each old name becomes its new one at once, and any other power of that name gives way."""
    general = general_targets(hero)
    armed = [one.name for one in hero.powers if one.attack and one.name not in general]
    labels = {old: new for old, new in names.items() if old in armed}

    def renamed(power: Power) -> Power:
        name = names.get(power.name, power.name)
        bonuses = {labels.get(target, target): n for target, n in power.bonuses.items()}
        attack = power.attack and replace(power.attack, label=name)
        return replace(power, name=name, attack=attack, bonuses=bonuses)

    kept = (one for one in hero.powers if one.name in names or one.name not in names.values())
    return replace(hero, powers=tuple(map(renamed, kept)), usual=names.get(hero.usual, hero.usual))
