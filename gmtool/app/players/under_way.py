"""An attack or round that is waiting on someone's dice, as far as it has come."""

from collections.abc import Mapping
from contextlib import suppress

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.asking import preview
from gmtool.core.combat.fight import Fight
from gmtool.core.combat.referee import Need
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.core.karma import Bowl
from gmtool.store.history.entries import Entry


@frozen
class Awaited:
    name: str
    roll: str
    """`offense` or `defense`, or `roll` for one that serves as both."""


@frozen
class UnderWay:
    entry: Entry
    """The blows so far, as the log would hold them."""
    characters: Mapping[str, Character]
    fight: Fight | None
    bowl: Bowl
    hidden: set[str]
    awaited: Awaited | None


def _hidden(fight: Fight | None) -> dict[str, str]:
    return {seat.key: seat.name for seat in fight.seats if seat.stance.hidden} if fight else {}


def _awaited(need: Need, hidden: Mapping[str, str]) -> Awaited | None:
    keys = {need.key, need.blow.attacker.key} if need.blow else {need.key}
    unseen = keys & set(hidden) or set(need.targets) & set(hidden.values())
    return None if unseen or need.kind == "redirect" else Awaited(need.fighter.name, need.kind)


def under_way(campaign: Campaign) -> UnderWay | None:
    """This changes the campaign in memory, so read the rest first."""
    with suppress(GmError):  # One that can't resume counts for nothing.
        paused, hidden = campaign.files.paused_round(), _hidden(campaign.files.fight)
        if paused is None or paused.dry_run or (question := preview(campaign)) is None:
            return None
        exchange, fight = question.exchange, campaign.fight
        number = fight.round if fight and exchange.in_fight else 0
        entry = Entry(exchange.kind, "", blows=question.blows, round=number, replaces=paused.amends)
        # The round may yet be cancelled, so no one leaves hiding before her blow is made.
        seen = {one.key for one in entry.rollers if not one.hidden}
        hidden = {key: name for key, name in (hidden | _hidden(fight)).items() if key not in seen}
        characters = {key: campaign.get(key) for key in question.fighters}
        awaited = _awaited(question.need, hidden)
        return UnderWay(entry, characters, fight, question.bowl, set(hidden), awaited)
    return None
