"""Renaming and dropping parts of a sheet, without leaving a reference to what is gone."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from gmtool.core.combat.attacks import Attack
from gmtool.core.games.superfudge.traits import ATTRIBUTES, GENERAL_BONUSES, Super
from gmtool.core.text.names import rekeyed


def _with_disciplines(hero: Super, now: Callable[[str | None], str | None]) -> Super:
    """Each attack and the defense, with `now` of the discipline that it had."""

    def moved(attack: Attack) -> Attack:
        return replace(attack, discipline=now(attack.discipline))

    return replace(
        hero,
        attacks=tuple(map(moved, hero.attacks)),
        defense=replace(hero.defense, discipline=now(hero.defense.discipline)),
        powers=tuple(replace(p, attack=p.attack and moved(p.attack)) for p in hero.powers),
    )


def with_discipline_renamed(hero: Super, old: str, new: str) -> Super:
    disciplines, prices = rekeyed(hero.disciplines, old, new), rekeyed(hero.prices, old, new)
    renamed = replace(hero, disciplines=disciplines, prices=prices)
    return _with_disciplines(renamed, lambda name: new if name == old else name)


def with_attack_replaced(hero: Super, old: Attack, new: Attack) -> Super:
    """The powers' bonuses to that attack follow it to its new label."""
    hero = replace(hero, attacks=tuple(new if attack == old else attack for attack in hero.attacks))
    if old.label in GENERAL_BONUSES:
        return hero
    powers = (replace(p, bonuses=rekeyed(p.bonuses, old.label, new.label)) for p in hero.powers)
    return replace(hero, powers=tuple(powers))


def mended(hero: Super) -> Super:
    """Clear whatever leans on a discipline or an attack that she no longer has."""

    def only(values: Mapping[str, int], *keys: str) -> dict[str, int]:
        return {key: value for key, value in values.items() if key in keys}

    labels = [attack.label for attack in hero.all_attacks]
    powers = (replace(p, bonuses=only(p.bonuses, *GENERAL_BONUSES, *labels)) for p in hero.powers)
    prices, usual = only(hero.prices, *ATTRIBUTES, *hero.disciplines), hero.usual
    whole = replace(
        hero, powers=tuple(powers), prices=prices, usual=usual if usual in labels else ""
    )
    return _with_disciplines(whole, lambda name: name if name in hero.disciplines else None)
