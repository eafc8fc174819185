"""`effect`: putting a named modifier on someone, and clearing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import (
    comma_names,
    find,
    find_supers,
    in_the_fight,
    split_name,
    standing,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.parse.effects import parse_effect
from gmtool.core.combat.effects import Effect
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.superfudge.traits import need_super
from gmtool.core.text.names import fold, pick
from gmtool.core.text.numbers import as_number
from gmtool.core.text.phrases import listed, signed
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class Affected:
    characters: tuple[Character, ...]


def effect(
    context: Context,
    words: Sequence[str],
    on: str | None = None,
    rounds: int | None = None,
    clear: bool = False,
) -> Affected:
    """`NAME [EFFECT [MODIFIER]]`. A name alone shows the effects, or clears them all."""
    with context.open() as campaign:
        who, rest = split_name(campaign, words)
        names = comma_names(campaign, who)
        label = [word for word in rest if as_number(word) is None]
        if label == list(rest) and "clear" in (label[:1] + label[-1:]):
            clear, label = True, [word for word in label if word != "clear"]
        if clear or not (rest or on is not None or rounds is not None):
            keys = [key for name in names for key in find(campaign, name, fighters_first=True).keys]
            summary = _clear(campaign, keys, " ".join(label)) if clear else ""
        else:
            new = parse_effect(rest, on, rounds)
            finder = find if new.rounds is None and new.on == "all" else find_supers
            groups = [
                in_the_fight(campaign, finder(campaign, name, fighters_first=True))
                for name in names
            ]
            keys = [key for found in groups for key in standing(campaign, found)]
            summary = _put(campaign, keys, new)
        if summary:
            campaign.commit(Entry("effect", summary, tuple(keys)))
        return Affected(tuple(map(campaign.get, keys)))


def _clear(campaign: Campaign, keys: Sequence[str], label: str) -> str:
    names = listed(map(campaign.name, keys), most=6)
    present = sorted({effect.name for key in keys for effect in campaign.get(key).effects})
    if not present:
        raise GmError("nothing_to_do", f"There is no effect on {names}.", "See status.")
    gone = [pick(label, present, f"an effect on {names}")] if label else present
    for key in keys:
        kept = tuple(effect for effect in campaign.get(key).effects if effect.name not in gone)
        campaign.put(key, replace(campaign.get(key), effects=kept))
    return f"Cleared {listed(gone)} from {names}"


def _put(campaign: Campaign, keys: Sequence[str], new: Effect) -> str:
    for key in keys:
        character = campaign.get(key)
        if new.rounds is not None or new.on != "all":
            need_super(character, "attacks, defenses or rounds here")
        if new.rounds is not None and not campaign.seat(key):
            campaign.note(f"{character.name} isn't in a fight: the rounds count from the next.")
        others = tuple(e for e in character.effects if fold(e.name) != fold(new.name))
        campaign.put_edited(key, replace(character, effects=(*others, new)))
    if not new.modifier:
        campaign.note(f"{new.name} has no modifier, so it is only a reminder.")
    return f"{new.name} {signed(new.modifier)} on {listed(map(campaign.name, keys), most=6)}"
