"""What a fighter does when no one chooses for her, and the powers that this leaves unused."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import take_hold
from gmtool.core.combat.fighters import Fighter, close_round
from gmtool.core.combat.legality import ready_attack
from gmtool.core.combat.powers import Power, powers_after_fight


def usual_attacks(fighter: Fighter) -> list[Attack]:
    """All that she has left this round. When one's uses run out, she falls back on another."""
    attacks: list[Attack] = []
    for _ in range(fighter.attacks_left):
        attacks.append(ready_attack(fighter.character, None, attacks))
    return attacks


def with_effects_held(fighter: Fighter) -> Fighter:
    """The fighter once the effects that were waiting have begun to count (R32)."""
    effects = take_hold(fighter.character.effects)
    return fighter if effects is fighter.character.effects else fighter.changed(effects=effects)


def regenerates(fighter: Fighter) -> bool:
    """Whether the round's close will mend her."""
    return close_round(fighter).character.wounds != fighter.character.wounds


def unused_powers(fighter: Fighter, everyone: Sequence[Fighter]) -> list[str]:
    """Those with any part that waits for a choice, and those that are only words."""
    one = fighter.character
    later = replace(one, powers=powers_after_fight(one.powers))
    made = {ready_attack(when, None).label for when in (one, later)}

    def plays_itself(power: Power) -> bool:
        if not power.on or (power.name not in made if power.attack else power.heals):
            return False
        if power.gives:
            effects = (effect for other in everyone for effect in other.character.effects)
            return any(effect.giver and effect.name == power.name for effect in effects)
        return power.changes_her or power.name in made

    return [power.name for power in one.powers if not plays_itself(power)]
