"""Renaming parts of a sheet, without leaving a reference to what is gone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from gmtool.core.games.characters import Attack
from gmtool.core.games.superfudge.traits import ATTRIBUTES, GENERAL_BONUSES, Super

T = TypeVar("T")


def _rekeyed(values: Mapping[str, T], old: str, new: str) -> dict[str, T]:
    return {new if key == old else key: value for key, value in values.items()}


def with_discipline_renamed(hero: Super, old: str, new: str) -> Super:
    return replace(
        hero,
        disciplines=_rekeyed(hero.disciplines, old, new),
        prices=_rekeyed(hero.prices, old, new),
        attacks=tuple(
            replace(a, discipline=new) if a.discipline == old else a for a in hero.attacks
        ),
        defense=replace(hero.defense, discipline=new)
        if hero.defense.discipline == old
        else hero.defense,
    )


def with_attack_replaced(hero: Super, old: Attack, new: Attack) -> Super:
    """The powers' bonuses to that attack follow it to its new label."""
    hero = replace(hero, attacks=tuple(new if attack == old else attack for attack in hero.attacks))
    if old.label in GENERAL_BONUSES:
        return hero
    powers = (replace(p, bonuses=_rekeyed(p.bonuses, old.label, new.label)) for p in hero.powers)
    return replace(hero, powers=tuple(powers))


def mended(hero: Super) -> Super:
    """Clear whatever leans on a discipline or an attack that she no longer has."""

    def kept(discipline: str | None) -> str | None:
        return discipline if discipline in hero.disciplines else None

    def only(values: Mapping[str, int], *keys: str) -> dict[str, int]:
        return {key: value for key, value in values.items() if key in keys}

    targets = (*GENERAL_BONUSES, *(attack.label for attack in hero.attacks))
    return replace(
        hero,
        attacks=tuple(replace(a, discipline=kept(a.discipline)) for a in hero.attacks),
        defense=replace(hero.defense, discipline=kept(hero.defense.discipline)),
        powers=tuple(replace(p, bonuses=only(p.bonuses, *targets)) for p in hero.powers),
        prices=only(hero.prices, *ATTRIBUTES, *hero.disciplines),
    )
