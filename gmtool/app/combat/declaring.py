"""What fighters do in a round: their attacks, and the powers that they use first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gmtool.app.campaign.naming import PARTY, Named, leave_out, standing
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.exchange import Strike, Target
from gmtool.core.combat.using import Use
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import combat_rules


@frozen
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
