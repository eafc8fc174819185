"""`attack` and `round`: settle an exchange, amend the last one, or start asking for dice."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import has_waiting_round, last_action
from gmtool.app.combat.asking import Question, start_asking
from gmtool.app.combat.declaring import Declared
from gmtool.app.combat.exchanges import Exchanged, TakenBack, play, settle, take_back
from gmtool.core.combat.attacks import PARTS_OF_AN_ATTACK, Orders
from gmtool.core.combat.exchange import Exchange
from gmtool.core.dice.methods import Throw
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class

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


@value_class
class CombatRequest:
    exchange: Exchange
    amends: TakenBack | None = None
    keeps_choices: bool = False
    """The amendment names only what changes."""
    ask: bool = False
    can_ask: bool = False
    """Whether the caller is able to put a question to the GM."""
    dry_run: bool = False


def new_exchange(
    campaign: Campaign, kind: Literal["attack", "round"], declared: Declared, in_fight: bool
) -> Exchange:
    settings = campaign.settings
    round_end = in_fight and settings.round_end
    seed = campaign.dice.seed
    exchange = Exchange(kind, declared.strikes, seed, {}, in_fight, settings.method, round_end)
    return replace(exchange, uses=declared.uses, graze=settings.graze)


def take_back_last(campaign: Campaign, kind: str, by: Sequence[str] | None = None) -> TakenBack:
    """Reverse the last attack or round in memory, so that its amendment can be declared."""
    return take_back(campaign, last_action(campaign, "amend", kind, by), "amend")


def strike(campaign: Campaign, request: CombatRequest) -> Exchanged | Question:
    exchange, back = request.exchange, request.amends
    if back:
        exchange = amended(campaign, exchange, back.exchange, keep_choices=request.keeps_choices)
    if request.ask or campaign.settings.players_roll:
        if request.can_ask:
            return start_asking(campaign, exchange, back, request.dry_run)
        need = play(campaign, exchange, back, asking=True)[1].need
        if need and need.kind != "redirect":
            option = "--defense-dice" if need.kind == "defense" else "--dice"
            if request.ask:
                raise GmError(
                    "usage",
                    f"--ask needs a terminal to ask for {need.fighter.name}'s {need.kind} dice.",
                    f"Give them with {option}, or leave out --ask and the tool rolls.",
                )
            campaign.note("There is no terminal to ask on, so the tool rolled for the players.")
    if not request.dry_run and has_waiting_round(campaign):
        campaign.note("An interrupted round is waiting. It can't resume if its fighters change.")
    return settle(campaign, *play(campaign, exchange, back), back, request.dry_run)
