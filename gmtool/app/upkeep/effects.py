"""`effect`: putting a named modifier on someone, and clearing it."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.effects import Effect, with_effects
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.core.games.rules import need_combatant
from gmtool.core.text.names import pick
from gmtool.core.text.phrases import listed, signed
from gmtool.store.history.entries import Entry


@frozen
class Affected:
    characters: tuple[Character, ...]


def _done(campaign: Campaign, keys: Sequence[str], summary: str) -> Affected:
    campaign.commit(Entry("effect", summary, tuple(keys)))
    return Affected(tuple(map(campaign.get, keys)))


def effects_named(characters: Sequence[Character], label: str) -> tuple[str, ...]:
    """The one of their effects that `label` means, or with none all of them."""
    names = listed((one.name for one in characters), most=6)
    found = sorted({effect.name for one in characters for effect in one.effects})
    if not found:
        raise GmError("nothing_to_do", f"There is no effect on {names}.", "See status.")
    return (pick(label, found, f"an effect on {names}"),) if label else tuple(found)


def clear_effects(campaign: Campaign, keys: Sequence[str], label: str = "") -> Affected:
    names = listed(map(campaign.name, keys), most=6)
    gone = effects_named(list(map(campaign.get, keys)), label)
    for key in keys:
        kept = tuple(effect for effect in campaign.get(key).effects if effect.name not in gone)
        campaign.put(key, replace(campaign.get(key), effects=kept))
    return _done(campaign, keys, f"Cleared {listed(gone)} from {names}")


def put_effect(campaign: Campaign, keys: Sequence[str], new: Effect) -> Affected:
    for key in keys:
        character = campaign.get(key)
        if new.in_combat:
            need_combatant(character, "attacks, defenses or rounds here")
        if new.rounds is not None and not campaign.seat(key):
            campaign.note(f"{character.name} isn't in a fight: the rounds count from the next.")
        campaign.put_edited(key, replace(character, effects=with_effects(character.effects, new)))
    if not (new.modifier or new.out):
        campaign.note(f"{new.name} has no modifier, so it is only a reminder.")
    names = listed(map(campaign.name, keys), most=6)
    amount = f" {signed(new.modifier)}" if new.modifier else ""
    return _done(campaign, keys, f"{new.name}{amount} on {names}")
