"""Saving an edited sheet when play went on meanwhile, and following its renamed powers."""

from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from typing import Any

from gmtool.app.campaign.lasting import follow_renamed_powers
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.powers import Power, revised
from gmtool.core.combat.wounds import move_to_track
from gmtool.core.games.characters import Character, Combatant, Quirk
from gmtool.core.games.rules import Rules, rules_of, with_powers_renamed
from gmtool.core.text.names import fold


def merged(
    before: Character, mine: Character, theirs: Character, renamed: Mapping[str, str]
) -> Character:
    """Two revisions of one sheet, joined. Where both changed the same thing, mine wins.

    `renamed` has my new name for each power that I renamed.
    """
    if theirs == before:
        return mine
    if isinstance(before, Combatant) and isinstance(theirs, Combatant):
        before, theirs = with_powers_renamed(before, renamed), with_powers_renamed(theirs, renamed)
    character: Character = _joined(before, mine, theirs)
    if isinstance(character, Combatant) and isinstance(theirs, Combatant):
        character = _as_played(character, theirs)
    rules: Rules[Character] = rules_of(character.game)
    return rules.mended(character)


def _as_played(joined: Combatant, theirs: Combatant) -> Combatant:
    """With the wounds that she has taken and the powers that she has on, as far as they fit."""
    shape = next((power.name for power in theirs.powers if power.form and power.on), None)
    hero = replace(joined, wounds=move_to_track(joined.track, theirs.wounds))
    # The form that she is in comes last, since each form that is on leaves the others.
    for power in sorted(joined.powers, key=lambda power: power.name == shape):
        if played := theirs.power(power.name):
            now = replace(power, on=played.on, rounds_left=played.rounds_left)
            hero = hero.with_power(revised(played, now))
    return hero


def _joined(before: Any, mine: Any, theirs: Any) -> Any:
    """A three-way merge of any part of a sheet. None stands for a part that isn't there."""
    if mine == before:
        return theirs
    if theirs == before or before is None or mine is None or theirs is None:
        return mine
    if isinstance(mine, Attack) and (mine.inflicts, mine.also) != (before.inflicts, before.also):
        # An attack has one effect, so mine stands whichever way theirs is put on.
        theirs = replace(theirs, inflicts=before.inflicts, also=before.also)
    if is_dataclass(mine) and not isinstance(mine, type):
        return replace(mine, **_joined_parts(vars(before), vars(mine), vars(theirs)))
    if isinstance(mine, Mapping):
        return _joined_parts(before, mine, theirs)
    if isinstance(mine, tuple) and isinstance((*mine, *before)[0], Attack | Power | Quirk):
        return tuple(_joined_parts(*map(_by_name, (before, mine, theirs))).values())
    return mine


def _by_name(traits: tuple[Attack | Power | Quirk, ...]) -> dict[str, Any]:
    return {
        fold(trait.label if isinstance(trait, Attack) else trait.name): trait for trait in traits
    }


def _joined_parts(
    before: Mapping[str, Any], mine: Mapping[str, Any], theirs: Mapping[str, Any]
) -> dict[str, Any]:
    # The order matters, since the first attack is the usual one.
    keys = [*theirs, *mine] if list(mine) == list(before) else [*mine, *theirs]
    parts = {key: _joined(before.get(key), mine.get(key), theirs.get(key)) for key in keys}
    present = {key for key, part in parts.items() if part is not None}
    present |= mine.keys() & theirs.keys()
    return {key: part for key, part in parts.items() if key in present}


def rename_in_copies(campaign: Campaign, mob: str, renamed: Mapping[str, str]) -> None:
    """So that each copy keeps the uses and the switch of a power that is renamed on her sheet."""
    if campaign.fight is None or not renamed:
        return
    for seat in campaign.fight.mobs().get(mob, []):
        campaign.put(seat.key, with_powers_renamed(campaign.combatant(seat.key), renamed))
        follow_renamed_powers(campaign, seat.key, renamed)
