"""`effect`: putting a named modifier on someone, and clearing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.effects import Effect
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.rules import need_combatant
from gmtool.core.text.names import fold, pick
from gmtool.core.text.phrases import listed, signed
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class Affected:
    characters: tuple[Character, ...]


def _done(campaign: Campaign, keys: Sequence[str], summary: str) -> Affected:
    campaign.commit(Entry("effect", summary, tuple(keys)))
    return Affected(tuple(map(campaign.get, keys)))


def clear_effects(campaign: Campaign, keys: Sequence[str], label: str = "") -> Affected:
    names = listed(map(campaign.name, keys), most=6)
    present = sorted({effect.name for key in keys for effect in campaign.get(key).effects})
    if not present:
        raise GmError("nothing_to_do", f"There is no effect on {names}.", "See status.")
    gone = [pick(label, present, f"an effect on {names}")] if label else present
    for key in keys:
        kept = tuple(effect for effect in campaign.get(key).effects if effect.name not in gone)
        campaign.put(key, replace(campaign.get(key), effects=kept))
    return _done(campaign, keys, f"Cleared {listed(gone)} from {names}")


def put_effect(campaign: Campaign, keys: Sequence[str], new: Effect) -> Affected:
    for key in keys:
        character = campaign.get(key)
        if new.rounds is not None or new.on != "all":
            need_combatant(character, "attacks, defenses or rounds here")
        if new.rounds is not None and not campaign.seat(key):
            campaign.note(f"{character.name} isn't in a fight: the rounds count from the next.")
        others = tuple(e for e in character.effects if fold(e.name) != fold(new.name))
        campaign.put_edited(key, replace(character, effects=(*others, new)))
    if not new.modifier:
        campaign.note(f"{new.name} has no modifier, so it is only a reminder.")
    names = listed(map(campaign.name, keys), most=6)
    return _done(campaign, keys, f"{new.name} {signed(new.modifier)} on {names}")
