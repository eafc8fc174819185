"""Renaming and merging parts of a sheet, without leaving a reference to what is gone."""

from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from gmtool.core.combat.wounds import move_to_track
from gmtool.core.games.characters import ATTRIBUTES, Attack, Character, Power, Quirk, Super
from gmtool.core.games.superfudge.traits import GENERAL_BONUSES
from gmtool.core.text.names import fold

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


def merged(before: Character, mine: Character, theirs: Character) -> Character:
    """Two revisions of one sheet, joined. Where both changed the same thing, mine wins."""
    if theirs == before:
        return mine
    character: Character = _joined(before, mine, theirs)
    if isinstance(character, Super) and isinstance(theirs, Super):
        return mended(replace(character, wounds=move_to_track(character.track, theirs.wounds)))
    return character


def _joined(before: Any, mine: Any, theirs: Any) -> Any:
    if mine == before:
        return theirs
    if theirs == before or before is None or mine is None or theirs is None:
        return mine
    if is_dataclass(mine) and not isinstance(mine, type):
        return replace(mine, **_joined_parts(vars(before), vars(mine), vars(theirs)))
    if isinstance(mine, Mapping):
        return _joined_parts(before, mine, theirs)
    if isinstance(mine, tuple) and isinstance((*mine, *before)[0], Attack | Power | Quirk):
        return tuple(_joined_parts(*map(_by_name, (before, mine, theirs))).values())
    return mine


def _by_name(traits: tuple[Attack | Power | Quirk, ...]) -> dict[str, Any]:
    return {fold(t.label if isinstance(t, Attack) else t.name): t for t in traits}


def _joined_parts(
    before: Mapping[str, Any], mine: Mapping[str, Any], theirs: Mapping[str, Any]
) -> dict[str, Any]:
    # The order matters, since the first attack is the usual one.
    keys = [*theirs, *mine] if list(mine) == list(before) else [*mine, *theirs]
    parts = {key: _joined(before.get(key), mine.get(key), theirs.get(key)) for key in keys}
    present = {key for key, part in parts.items() if part is not None}
    present |= mine.keys() & theirs.keys()
    return {key: part for key, part in parts.items() if key in present}
