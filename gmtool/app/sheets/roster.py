"""`show`, `list` and `check`: reading the sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import field

from gmtool.app.campaign.naming import Named
from gmtool.app.campaign.opened import Campaign
from gmtool.app.notebook.notes import about, readable_notes
from gmtool.core.combat.exchange import first_standing
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES
from gmtool.core.notebook.notes import Jotting
from gmtool.core.text.names import fold


@frozen
class Roster:
    characters: tuple[Character, ...]
    ladder: str
    notes: Mapping[str, Sequence[Jotting]] = field(default_factory=dict)
    """The GM's notes about each, by name."""


def show(campaign: Campaign, found: Named) -> Roster:
    keys = found.keys
    if found.is_mob:
        keys = (first_standing(keys, "", campaign.unfitness),)
    characters, notes = {key: campaign.get(key) for key in keys}, readable_notes(campaign)
    mobs = {seat.key: seat.mob or "" for seat in map(campaign.seat, keys) if seat}
    hers = {c.name: about(notes, c.name, k, mobs.get(k, "")) for k, c in characters.items()}
    return Roster(tuple(characters.values()), campaign.settings.ladder, hers)


def everyone(campaign: Campaign) -> Roster:
    characters = [character for _, character in campaign.sheets()]
    characters.sort(key=lambda one: (not one.pc, list(GAMES).index(one.game), fold(one.name)))
    return Roster(tuple(characters), campaign.settings.ladder)
