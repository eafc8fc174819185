"""What an amended attack or round keeps of the one that it replaces."""

from dataclasses import replace
from typing import Any

from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.orders import PARTS_OF_AN_ATTACK, Orders
from gmtool.core.dice.throws import Throw
from gmtool.core.text.phrases import listed

_UNSET = vars(Orders())
_FLAGS = {"attack": "--with", "covers": "--cover"}


def _choices(orders: Orders) -> dict[str, Any]:
    """The orders that were given, dice apart."""
    given = vars(orders).items()
    return {name: v for name, v in given if v != _UNSET[name] and not name.endswith("dice")}


def _merged(new: tuple[Throw, ...], old: tuple[Throw, ...]) -> tuple[Throw, ...]:
    both = (throw.over(earlier) for throw, earlier in zip(new, old, strict=False))
    return (*both, *new[len(old) :], *old[len(new) :])


def undeclared(earlier: Exchange) -> Exchange:
    """The earlier attackers and targets alone, ready to take a new line's options."""
    return replace(earlier, orders={})


def amended(
    campaign: Campaign, exchange: Exchange, earlier: Exchange, keep_choices: bool
) -> Exchange:
    """Dice and coins stay unless they are given anew, as do karma and the GM's interruptions.

    A whole new line replaces the earlier options, so the GM is told of any that it leaves out.
    """
    named, dropped = exchange.keys, []
    for key, old in earlier.orders.items():
        if key not in named and not keep_choices:
            continue
        new = exchange.orders_for(key)
        missing = {name: v for name, v in _choices(old).items() if name not in _choices(new)}
        if not any(strike.attacker == key for strike in exchange.strikes):
            missing = {name: v for name, v in missing.items() if name not in PARTS_OF_AN_ATTACK}
        elif new.inflicts or new.also:
            missing = {name: v for name, v in missing.items() if name not in ("inflicts", "also")}
        if keep_choices:
            new = replace(new, **missing)
        elif missing:
            flags = (_FLAGS.get(n) or f"--{n.replace('_', '-')}" for n in missing)
            dropped.append(f"{campaign.name(key)}'s {' '.join(flags)}")
        dice, defense = _merged(new.dice, old.dice), _merged(new.defense_dice, old.defense_dice)
        exchange = exchange.with_orders(key, replace(new, dice=dice, defense_dice=defense))
    if not keep_choices and any(redirect.target for redirect in earlier.redirects):
        dropped.append("a redirected blow")
    if dropped:
        campaign.note(
            f"This line leaves out {listed(dropped, most=4)}. To keep them, undo, then give "
            f"{exchange.kind} --amend just the options that change."
        )
    if keep_choices:
        exchange = replace(exchange, method=earlier.method, round_end=earlier.round_end)
        exchange = replace(exchange, redirects=earlier.redirects)
    return replace(
        exchange, seed=earlier.seed, forced=earlier.forced, interruptions=earlier.interruptions
    )
