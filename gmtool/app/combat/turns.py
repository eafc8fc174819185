"""Who is yet to attack, and whom each would likely strike: the offers of a bare `round`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.exchanges import fighters_for
from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.fight import Fight, Seat
from gmtool.core.combat.fighters import Fighter


@dataclass(frozen=True)
class Turn:
    """One fighter's attack, not yet declared."""

    key: str
    name: str
    mob: str | None
    targets: Mapping[str, str]
    """Those on offer, key to name. A hidden fighter has none, since a blow would reveal her."""


def _offered(
    seat: Seat,
    fight: Fight,
    fighters: Mapping[str, Fighter],
    up: Mapping[str, Fighter],
    aims: Mapping[str, Sequence[str]],
) -> list[str]:
    """Those of her last targets who stand, or else the likeliest foe."""
    if kept := [key for key in seat.targets if key in up]:
        return kept
    fallen = [last for key in seat.targets if (last := fight.seat(key))]
    against_pcs = not up[seat.key].character.pc
    if fallen and fallen[0].key in fighters:
        against_pcs = fighters[fallen[0].key].character.pc
    mobs = {last.mob for last in fallen if last.mob}
    foes = [
        foe
        for foe in fight.seats
        if foe.key in up and foe.key != seat.key and not foe.stance.hidden
        if up[foe.key].character.pc == against_pcs
    ]
    # A mob turns on whoever strikes any of it, so that one question covers all its copies.
    ours = {one.key for one in fight.mobs().get(seat.mob or "", [seat])}
    foes.sort(key=lambda foe: (foe.mob not in mobs, ours.isdisjoint(aims[foe.key])))
    return [foe.key for foe in foes[:1]]


def turns_left(campaign: Campaign, exchange: Exchange | None = None) -> list[Turn]:
    """Who is left after the declarations so far, which are refused now if they would be later."""
    if campaign.fight is None:
        return []
    declared = {}
    if exchange:
        fighters_for(campaign, exchange)
        declared = {s.attacker: [target[0] for target in s.targets] for s in exchange.strikes}
    fight, fighters = campaign.fight, campaign.fighters()
    up = {key: fighter for key, fighter in fighters.items() if campaign.is_standing(key)}
    aims = {seat.key: declared.get(seat.key, seat.targets) for seat in fight.seats}
    turns = []
    for seat in fight.seats:
        if seat.key in up and seat.key not in declared and not seat.stance.attacked:
            targets = [] if seat.stance.hidden else _offered(seat, fight, fighters, up, aims)
            turns.append(
                Turn(seat.key, up[seat.key].name, seat.mob, {k: up[k].name for k in targets})
            )
    return turns
