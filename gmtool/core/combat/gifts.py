"""What a power keeps up on those it is used on: a bonus, a pool's cover or a trigger's hold.

Each is an effect with the power's name and a `giver`, so it lasts just as long as the power does.
"""

from collections.abc import Mapping

from gmtool.core.combat.effects import Effect, Effects
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import Boxes
from gmtool.core.games.characters import Character, Combatant, remembered
from gmtool.core.value_class import replace


def gifts_of(power: Power, giver: str) -> list[Effect]:
    """The effects that the power keeps up on each of its targets."""
    if not power.has_gifts:
        return []
    gift = Effect(power.name, rounds=power.rounds or None, giver=giver, stacks=power.stacks)
    if not power.gives:
        return [replace(gift, stacks=False)]
    return [replace(gift, modifier=modifier, on=on) for on, modifier in power.gives.items()]


def giving(character: Character | None, wounds: Boxes | None = None) -> Mapping[str, bool]:
    """For each of her powers that is on and has gifts, whether it is blocked."""
    return _giving(character, wounds) if isinstance(character, Combatant) else {}


@remembered
def _giving(character: Combatant, wounds: Boxes | None) -> Mapping[str, bool]:
    return {
        power.name: bool(character.blocker(power, wounds))
        for power in character.powers
        if power.on and power.has_gifts
    }


def in_step(effects: Effects, giver: str, blocked: Mapping[str, bool]) -> Effects:
    """What a power gave ends with it (R25), and is suspended while it is blocked (R54).

    `blocked` is what `giving` says of the giver.
    """
    kept = []
    for effect in effects:
        if effect.giver != giver or blocked.get(effect.name) == effect.suspended:
            kept.append(effect)
        elif effect.name in blocked:
            kept.append(replace(effect, suspended=blocked[effect.name]))
    return tuple(kept)


def holders_of(fighters: Mapping[str, Fighter], giver: str, power: str = "") -> tuple[str, ...]:
    """Those whom this power, or any of the giver's, is being used on."""
    holders = {
        key: None
        for key, fighter in fighters.items()
        for effect in fighter.character.effects
        if effect.giver == giver and power in ("", effect.name)
    }
    return tuple(holders)


def gifts_in_step(fighters: Mapping[str, Fighter], giver: str, wounds: Boxes) -> dict[str, Fighter]:
    """Those whose effects from the giver no longer fit her powers' state, set right."""
    character = fighters[giver].character
    if not character.has_gifts:
        return {}
    changed = {}
    for key in holders_of(fighters, giver):
        effects = in_step(fighters[key].character.effects, giver, _giving(character, wounds))
        if effects != fighters[key].character.effects:
            changed[key] = fighters[key].changed(effects=effects)
    return changed
