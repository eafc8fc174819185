"""Renaming parts of a sheet, with everything on it that goes by their names."""

from collections.abc import Mapping
from dataclasses import replace

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.combat.effects import SCOPES
from gmtool.core.errors import GmError
from gmtool.core.games.fudge.rules import FACTORS
from gmtool.core.games.fudge.traits import FudgeCharacter, trait_key
from gmtool.core.text.names import rekeyed, same_name


def with_trait_renamed(one: FudgeCharacter, old: str, new: str) -> FudgeCharacter:
    keys = trait_key(old), trait_key(new)

    def factor(was: Factor | None) -> Factor | None:
        return replace(was, attribute=new) if was and was.attribute == old else was

    def moved(attack: Attack) -> Attack:
        skill = new if attack.attribute == old else attack.attribute
        return replace(attack, attribute=skill, odf=factor(attack.odf))

    taken = same_name(new, (attack.label for attack in one.all_attacks))
    attacks = (
        replace(moved(a), label=new) if a.label == a.attribute == old and not taken else moved(a)
        for a in one.attacks
    )
    powers = (
        replace(
            power,
            attack=power.attack and moved(power.attack),
            bonuses=rekeyed(power.bonuses, *keys),
            ratings=rekeyed(power.ratings, *keys),
        )
        for power in one.powers
    )
    trait = new if one.defense.discipline == old else one.defense.discipline
    return replace(
        one,
        attributes=rekeyed(one.attributes, old, new),
        skills=rekeyed(one.skills, old, new),
        attacks=tuple(attacks),
        defense=replace(one.defense, discipline=trait, ddf=factor(one.defense.ddf)),
        powers=tuple(powers),
        effects=tuple(replace(e, on=keys[1]) if e.on == keys[0] else e for e in one.effects),
    )


def with_attack_replaced(one: FudgeCharacter, old: Attack, new: Attack | None) -> FudgeCharacter:
    """The powers' bonuses to that attack follow it to its new label, or go when it does."""
    attacks = (new if attack == old else attack for attack in one.attacks)
    one = replace(one, attacks=tuple(filter(None, attacks)))
    general = [*SCOPES, *FACTORS, *one.traits]
    if same_name(old.label, general) or not any(old.label in p.bonuses for p in one.powers):
        return one
    if new and same_name(new.label, general):
        message = f"A power's bonus to {old.label} would become a bonus to all {new.label}."
        raise GmError("bad_value", message, "Use another label.")

    def followed(bonuses: Mapping[str, int]) -> dict[str, int]:
        if new:
            return rekeyed(bonuses, old.label, new.label)
        return {target: n for target, n in bonuses.items() if target != old.label}

    return replace(one, powers=tuple(replace(p, bonuses=followed(p.bonuses)) for p in one.powers))
