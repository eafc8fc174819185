"""`--again`: the declarations that the GM leaves as they were (R37)."""

from dataclasses import replace
from math import inf
from operator import itemgetter

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.declaring import Declared
from gmtool.app.combat.turns import Offers
from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.using import Use
from gmtool.core.errors import GmError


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
