"""Merging two revisions of one sheet."""

from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from typing import Any

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import move_to_track
from gmtool.core.games.characters import Character, Combatant, Quirk
from gmtool.core.games.rules import Rules, rules_of
from gmtool.core.text.names import fold


def merged(before: Character, mine: Character, theirs: Character) -> Character:
    """Two revisions of one sheet, joined. Where both changed the same thing, mine wins."""
    if theirs == before:
        return mine
    character: Character = _joined(before, mine, theirs)
    if isinstance(character, Combatant) and isinstance(theirs, Combatant):
        character = replace(character, wounds=move_to_track(character.track, theirs.wounds))
    rules: Rules[Character] = rules_of(character.game)
    return rules.mended(character)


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
