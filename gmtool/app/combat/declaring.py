"""What fighters do in a round: as declared, as the GM is offered (R39), or as before (R37)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from math import inf
from operator import itemgetter

from gmtool.app.campaign.naming import PARTY, Named, leave_out, standing
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.exchanges import fighters_for
from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.exchange import Exchange, Strike, Target, ready
from gmtool.core.combat.fight import LastAttack, Seat
from gmtool.core.combat.legality import ready_attack
from gmtool.core.combat.using import Use
from gmtool.core.combat.wounds import is_down
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, Side
from gmtool.core.games.rules import combat_rules
from gmtool.core.value_class import value_class


@value_class
class Declared:
    strikes: tuple[Strike, ...] = ()
    uses: tuple[Use, ...] = ()
    skips: tuple[str, ...] = ()
    """Those who are to make no attack."""

    def __add__(self, more: "Declared") -> "Declared":
        return Declared(self.strikes + more.strikes, self.uses + more.uses, self.skips + more.skips)

    @property
    def settled(self) -> set[str]:
        """Those whose attacks it states, even as none."""
        return {*self.skips, *(strike.attacker for strike in self.strikes)}


def means_of(one: Combatant) -> list[str]:
    """The names of her attacks and powers."""
    attacks = one.attacks or (combat_rules(one).plain_attack,)
    return list(dict.fromkeys([*(a.label for a in attacks), *(power.name for power in one.powers)]))


def recipients(campaign: Campaign, targets: Iterable[Named]) -> tuple[str, ...]:
    """Whom a power is used on. The party's fallen count, since they may need it most."""
    keys = (standing(campaign, found) if found.is_mob else found.keys for found in targets)
    return tuple(dict.fromkeys(key for group in keys for key in group))


def _aimed(campaign: Campaign, attacker: str, targets: Sequence[Named]) -> tuple[Target, ...]:
    aimed: list[Target] = []
    for found in targets:
        if found.group == PARTY:
            aimed += [(key,) for key in standing(campaign, found) if key != attacker]
        else:
            aimed.append(found.keys)
    return tuple(aimed) or ((attacker,),)


def is_attack(one: Combatant, means: str) -> bool:
    """Whether naming it with no target would leave an attack half declared."""
    power = one.power(means)
    stored = any(attack.label == means for attack in one.attacks)
    return power is None or (not power.form and bool(power.attack or (stored and not power.lasts)))


def declare(campaign: Campaign, key: str, means: str | None, targets: Sequence[Named]) -> Declared:
    """One fighter's attack or power, by its name. With none named, it is her usual attack."""
    one = campaign.fighter(key).character
    power = one.power(means) if means else None
    stored = any(attack.label == means for attack in one.attacks)
    if means and not targets and is_attack(one, means):
        hint = f'Say whom it is aimed at, as in "{one.name}:{means}=TARGET".'
        raise GmError("usage", f"{one.name}'s {means} is an attack, and needs a target.", hint)
    if power and not (targets and (power.attack or power.form or stored)):
        return Declared(uses=(Use(key, power.name, recipients(campaign, targets)),))
    strike = Strike(key, _aimed(campaign, key, targets), means)
    if not (power and power.form):
        return Declared((strike,))
    shape = Use(key, power.name, to_attack=True)
    return Declared((strike if power.attack else replace(strike, attack=None),), (shape,))


def able(campaign: Campaign, found: Named) -> list[str]:
    """Those meant as attackers. A group leaves out whoever is down or out, while others can act."""
    keys = standing(campaign, found)
    free = [key for key in keys if not campaign.get(key).out]
    if free and found.group:
        leave_out(campaign, [key for key in keys if key not in free], "out")
    return free if free and found.group else keys


_OPPOSED: dict[Side, Side] = {"ally": "foe", "foe": "ally"}


@value_class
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


def with_last_round(campaign: Campaign, declared: Declared, exchange: Exchange) -> Declared:
    """Everyone else repeats her attacks as far as she can. `exchange` holds `declared`."""
    offers = Offers(campaign, exchange)
    last = {
        seat.key: [attack for attack in seat.attacks if attack.round == offers.fight.round - 1]
        for seat in offers.fight.seats
    }
    if not any(last.values()):
        message = "No one attacked last round, so there is nothing to repeat."
        raise GmError("nothing_to_do", message, "Declare this one: round shade=t1 thug=zip")
    placed = [(min((a.place for a in last[s.attacker]), default=inf), s) for s in declared.strikes]
    for key, attacks in last.items():
        if key in declared.settled or not attacks or key not in offers.fighters:
            continue
        fighter, made = offers.fighters[key], list[Attack]()
        if not fighter.can_act(exchange.round_end):
            if fighter.character.out:
                campaign.note(f"{fighter.name} is out, and makes no attack.")
            continue
        for attack in attacks[: max(fighter.attacks_left, 0)]:
            turn = offers.turn(key, attack, made, repeating=True)
            made.append(fighter.rules.find_attack(fighter.character, turn.attack))
            if attack.label not in (None, turn.attack):
                campaign.note(
                    f"{fighter.name} can't repeat {attack.label}, so it is {made[-1].label}."
                )
            placed += [(attack.place, turn.strike)] if turn.targets else []
    strikes = (strike for _, strike in sorted(placed, key=itemgetter(0)))
    return replace(declared, strikes=tuple(strikes))


def with_earlier(campaign: Campaign, declared: Declared, earlier: Exchange) -> Declared:
    """An amendment in which everyone else keeps everything. A changed attack keeps its place."""

    def is_form(use: Use) -> bool:
        return bool((power := campaign.combatant(use.user).power(use.power)) and power.form)

    def replaced(old: Use) -> bool:
        own = (new for new in declared.uses if new.user == old.user)
        return any(new.power == old.power or (is_form(new) and is_form(old)) for new in own)

    first = {one.attacker: at for at, one in reversed(list(enumerate(earlier.strikes)))}
    placed = [(first.get(one.attacker, inf), one) for one in declared.strikes]
    placed += [
        pair for pair in enumerate(earlier.strikes) if pair[1].attacker not in declared.settled
    ]
    strikes = tuple(strike for _, strike in sorted(placed, key=itemgetter(0)))
    kept = tuple(use for use in earlier.uses if not replaced(use))
    # Whoever now takes another shape can't keep the attack of the one that she had.
    left = {(use.user, use.power) for use in earlier.uses if replaced(use) and is_form(use)}
    left -= {(use.user, use.power) for use in declared.uses}
    strikes = tuple(
        replace(s, attack=None) if (s.attacker, s.attack) in left else s for s in strikes
    )
    return Declared(strikes, kept + declared.uses, declared.skips)


def dropped_attackers(declared: Declared, earlier: Exchange) -> list[str]:
    """Those whose attacks or powers an amendment without `--again` would lose."""
    named = {*declared.settled, *(use.user for use in declared.uses)}
    acted = [*(one.attacker for one in earlier.strikes), *(use.user for use in earlier.uses)]
    return [key for key in dict.fromkeys(acted) if key not in named]
