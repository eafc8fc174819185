"""Who is yet to attack, and whom each would likely strike: the offers of a bare `round`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import comma_names, find_supers, split_name
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.asking import check_none_paused
from gmtool.app.combat.exchanges import fighters_for
from gmtool.cli.parse.declarations import CombatRequest, declare_round
from gmtool.core.combat.fight import Fight, Seat
from gmtool.core.combat.fighters import Fighter
from gmtool.core.errors import GmError


@dataclass(frozen=True)
class Turn:
    """One fighter's attack, not yet declared."""

    name: str
    mob: str | None
    targets: tuple[str, ...]
    """The names on offer. None is offered to a hidden fighter, whom a blow would reveal."""


@dataclass(frozen=True)
class LineUp:
    round: int
    turns: tuple[Turn, ...]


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


def _line_up(campaign: Campaign, declared: Mapping[str, Sequence[str]]) -> LineUp:
    fight, fighters = campaign.need_fight(), campaign.fighters()
    up = {key: fighter for key, fighter in fighters.items() if campaign.is_standing(key)}
    aims = {seat.key: declared.get(seat.key, seat.targets) for seat in fight.seats}
    turns = []
    for seat in fight.seats:
        if seat.key in up and seat.key not in declared and not seat.stance.attacked:
            targets = [] if seat.stance.hidden else _offered(seat, fight, fighters, up, aims)
            turns.append(Turn(up[seat.key].name, seat.mob, tuple(up[k].name for k in targets)))
    return LineUp(fight.round, tuple(turns))


def line_up(context: Context, request: CombatRequest) -> LineUp:
    """Who is left after the declarations so far, which are refused now if they would be later."""
    with context.open() as campaign:
        campaign.need_fight()
        if not request.dry_run:
            check_none_paused(campaign)
        exchange = declare_round(campaign, request)
        fighters_for(campaign, exchange)
        declared = {s.attacker: [target[0] for target in s.targets] for s in exchange.strikes}
        return _line_up(campaign, declared)


def next_to_attack(context: Context) -> str | None:
    """In a fight, the first who hasn't attacked this round."""
    with context.open() as campaign:
        turns = _line_up(campaign, {}).turns if campaign.fight else ()
        return next((turn.name for turn in turns if turn.targets), None)


def turn_of(context: Context, words: Sequence[str]) -> Turn | None:
    """The turn of the attackers whom `words` name, or None if the words go on to a target."""
    with context.open() as campaign:
        who, rest = split_name(campaign, words)
        if [word for word in rest if word.lower() != "vs"] or "=" in who:
            return None
        groups = [
            find_supers(campaign, name, fighters_first=True) for name in comma_names(campaign, who)
        ]
        names = [campaign.fighter(key).name for found in groups for key in found.keys]
        turns = _line_up(campaign, {}).turns if campaign.fight else ()
        return next((turn for turn in turns if turn.name in names), Turn(names[0], None, ()))


def check_same_round(context: Context, number: int) -> None:
    with context.open() as campaign:
        if campaign.need_fight().round != number:
            raise GmError(
                "too_late",
                f"Round {number} was closed elsewhere while you were declaring it.",
                "status shows the fight as it is now.",
            )
