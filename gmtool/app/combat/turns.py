"""Who is yet to attack, and how each likely would: what the GM is offered (R37, R39)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import field

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.exchanges import fighters_for
from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.exchange import Exchange, Strike, ready
from gmtool.core.combat.fight import LastAttack, Seat
from gmtool.core.combat.legality import ready_attack
from gmtool.core.combat.wounds import is_down
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Side

_OPPOSED: dict[Side, Side] = {"ally": "foe", "foe": "ally"}


@frozen
class Turn:
    """One attack, not yet declared."""

    key: str
    name: str
    mob: str | None = None
    targets: Mapping[str, str] = field(default_factory=dict)
    """Those on offer, key to name. A hidden fighter has none, since a blow would reveal her."""
    attack: str | None = None
    """The label on offer, unless it is her usual attack."""
    nth: int = 0

    @property
    def strike(self) -> Strike:
        return Strike(self.key, tuple((key,) for key in self.targets), self.attack)


class Offers:
    """The fight after the declarations so far, which are refused now if they would be later."""

    def __init__(self, campaign: Campaign, exchange: Exchange | None = None) -> None:
        self.fight, self.round_end = campaign.need_fight(), campaign.settings.round_end
        self.fighters = campaign.fighters()
        self.declared: defaultdict[str, list[Attack]] = defaultdict(list)
        self.aims = {seat.key: set(seat.targets) for seat in self.fight.seats}
        if exchange:
            self.fighters = ready(exchange, fighters_for(campaign, exchange))
            for one in exchange.strikes:
                key = one.attacker
                aims = self.aims[key] if self.declared[key] else set()
                self.aims[key] = aims | {target[0] for target in one.targets}
                self.declared[key].append(exchange.attack_of(one, self.fighters[key]))
        judged = (
            (key, one, one.judged_wounds(self.round_end)) for key, one in self.fighters.items()
        )
        self.up = {key: one for key, one, wounds in judged if not is_down(wounds)}

    def _likeliest(self, seat: Seat, last: Sequence[str]) -> list[str]:
        """Another of the side that she was fighting, or else of the side that hers opposes."""
        side = _OPPOSED.get(self.fighters[seat.key].side)
        fallen = [self.fighters[key].side for key in last if key in self.fighters]
        side = fallen[0] if fallen and fallen[0] in _OPPOSED else side
        mobs = {one.mob for one in map(self.fight.seat, last) if one and one.mob}
        foes = [
            foe
            for foe in self.fight.seats
            if foe.key in self.up and foe.key != seat.key and not foe.stance.hidden
            if self.up[foe.key].side == side
        ]
        # A mob turns on whoever strikes any of it, so that one question covers all its copies.
        ours = {one.key for one in self.fight.mobs().get(seat.mob or "", [seat])}

        def unlikeliness(foe: Seat) -> tuple[bool, ...]:
            out = self.up[foe.key].character.out
            return out, foe.mob not in mobs, ours.isdisjoint(self.aims[foe.key])

        return [foe.key for foe in sorted(foes, key=unlikeliness)[:1]]

    def turn(
        self, key: str, last: LastAttack | None, made: Sequence[Attack], repeating: bool = False
    ) -> Turn:
        """Her `last` attack, as near as she can make it after those `made`."""
        fighter, seat = self.fighters[key], self.fight.seat(key) or Seat(key, "")
        aimed = last.targets if last else ()
        kept = [k for k in aimed if k in self.up and (repeating or self.up[k].side != "bystander")]
        targets = (
            [] if seat.stance.hidden and not repeating else kept or self._likeliest(seat, aimed)
        )
        one, label = fighter.character, last.label if last else None
        if made and not last and made[-1] != fighter.rules.find_attack(one, None):
            label = made[-1].label
        attack = ready_attack(one, label, made)
        usual = label != attack.label and attack == fighter.rules.find_attack(one, None)
        names = {target: self.up[target].name for target in targets}
        return Turn(key, one.name, seat.mob, names, None if usual else attack.label, len(made))

    def turns_left(self) -> list[Turn]:
        """The next attack of each who has one. A bystander is offered none."""
        turns = []
        for seat in self.fight.seats:
            one, made = self.up.get(seat.key), self.declared[seat.key]
            if (
                one
                and one.attacks_left > len(made)
                and not one.character.out
                and one.side in _OPPOSED
            ):
                last = seat.attacks[min(len(made), len(seat.attacks) - 1)] if seat.attacks else None
                turns.append(self.turn(seat.key, last, made))
        return turns


def turns_left(campaign: Campaign, exchange: Exchange | None = None) -> list[Turn]:
    return Offers(campaign, exchange).turns_left() if campaign.fight else []
