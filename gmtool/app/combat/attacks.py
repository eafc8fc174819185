"""`attack` and `round`: settle an exchange, amend the last one, or start asking for dice."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import has_waiting_round, last_action
from gmtool.app.combat.asking import Question, check_none_paused, start_asking
from gmtool.app.combat.declaring import Declared, new_exchange, with_earlier, with_last_round
from gmtool.app.combat.exchanges import Exchanged, TakenBack, play, settle, take_back
from gmtool.core.combat.attacks import PARTS_OF_AN_ATTACK, Orders
from gmtool.core.combat.exchange import ANY_ATTACK, Exchange, attack_id
from gmtool.core.dice.methods import Throw
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class

_UNSET = vars(Orders())
_FLAGS = {"attack": "--with", "covers": "--cover"}
"""The orders whose flag isn't their own name."""

GiveOrders = Callable[[Campaign, Exchange], Exchange]
"""Adds the GM's options to an exchange."""


@value_class
class Mode:
    """Who rolls the players' dice, and whether the result is saved."""

    ask: bool = False
    can_ask: bool = False
    """Whether the caller is able to put a question to the GM."""
    dry_run: bool = False
    on_phones: frozenset[str] = frozenset()
    """The keys of the PCs whose phones can be asked. An exchange with one in it asks unbidden."""


@value_class
class RoundRequest:
    """Where it names fighters it holds functions, which `play_round` calls when it is ready.

    An amendment first takes back the earlier round. Only then is it known whom `thug` means.
    """

    declare: Callable[[Campaign], Declared]
    give_orders: GiveOrders
    give_standing_orders: GiveOrders
    """Only those that bear on who may act."""
    mode: Mode
    amend: bool = False
    again: bool = False
    """Whoever isn't named does as before: in the round being amended, or else in the last."""
    orders: Mapping[str, Orders] = field(default_factory=dict)
    """Those chosen in the round's dialogue."""


def play_attack(campaign: Campaign, exchange: Exchange, mode: Mode) -> Exchanged | Question:
    return _settle_or_ask(campaign, exchange, None, mode)


def amend_attack(
    campaign: Campaign, exchange: Exchange, taken_back: TakenBack, mode: Mode, *, keep_choices: bool
) -> Exchanged | Question:
    """Play `exchange` in the place of an attack that `take_back_last` has reversed."""
    exchange = _amended(campaign, exchange, taken_back.exchange, keep_choices)
    return _settle_or_ask(campaign, exchange, taken_back, mode)


def play_round(campaign: Campaign, request: RoundRequest) -> Exchanged | Question:
    campaign.need_fight()
    if not request.mode.dry_run:
        check_none_paused(campaign)
    taken_back = take_back_last(campaign, "round") if request.amend else None
    declared = request.declare(campaign)
    if request.again and taken_back:
        declared = with_earlier(campaign, declared, taken_back.exchange)
    elif request.again:
        so_far = new_exchange(campaign, "round", declared, in_fight=True)
        so_far = request.give_standing_orders(campaign, so_far)
        declared = with_last_round(campaign, declared, so_far)
    exchange = new_exchange(campaign, "round", declared, in_fight=True)
    exchange = request.give_orders(campaign, replace(exchange, orders=request.orders))
    if taken_back:
        exchange = _amended(campaign, exchange, taken_back.exchange, keep_choices=request.again)
    return _settle_or_ask(campaign, exchange, taken_back, request.mode)


def dropped_by_amendment(campaign: Campaign, request: RoundRequest) -> list[str]:
    """The names of those who acted in the last round, and whom `request` leaves out.

    It takes that round back in memory, so save nothing afterward.
    """
    campaign.need_fight()
    earlier = take_back_last(campaign, "round").exchange
    declared = request.declare(campaign)
    named = declared.settled | {use.user for use in declared.uses}
    acted = [strike.attacker for strike in earlier.strikes] + [use.user for use in earlier.uses]
    return [campaign.name(key) for key in dict.fromkeys(acted) if key not in named]


def take_back_last(campaign: Campaign, kind: str, by: Sequence[str] | None = None) -> TakenBack:
    """Reverse the last attack or round in memory, so that its amendment can be declared."""
    return take_back(campaign, last_action(campaign, "amend", kind, by), "amend")


def _settle_or_ask(
    campaign: Campaign, exchange: Exchange, taken_back: TakenBack | None, mode: Mode
) -> Exchanged | Question:
    if mode.ask or campaign.settings.players_roll or not mode.on_phones.isdisjoint(exchange.keys):
        if mode.can_ask:
            return start_asking(campaign, exchange, taken_back, mode.dry_run)
        need = play(campaign, exchange, taken_back, asking=True)[1].need
        if need and need.kind != "redirect":
            option = "--defense-dice" if need.kind == "defense" else "--dice"
            if mode.ask:
                raise GmError(
                    "usage",
                    f"--ask needs a terminal to ask for {need.fighter.name}'s {need.kind} dice.",
                    f"Give them with {option}, or leave out --ask and the tool rolls.",
                )
            campaign.note("There is no terminal to ask on, so the tool rolled for the players.")
    if not mode.dry_run and has_waiting_round(campaign):
        campaign.note("An interrupted round is waiting. It can't resume if its fighters change.")
    fighters, resolution = play(campaign, exchange, taken_back)
    return settle(campaign, fighters, resolution, taken_back, mode.dry_run)


def _amended(
    campaign: Campaign, exchange: Exchange, earlier: Exchange, keep_choices: bool
) -> Exchange:
    """Dice and coins stay unless they are given anew, as do karma and the GM's interruptions.

    With `keep_choices`, so do the earlier options. Without, the GM is told of any that go.
    """
    named, dropped = exchange.keys, []
    exchange = replace(exchange, faced=_still_faced(exchange, earlier))
    for key, old in earlier.orders.items():
        if key not in named and not keep_choices:
            continue
        new = exchange.orders_for(key)
        missing = _choices_left_out(exchange, key, old)
        if keep_choices:
            new = replace(new, **missing)
        elif missing:
            flags = (_FLAGS.get(name, f"--{name.replace('_', '-')}") for name in missing)
            dropped.append(f"{campaign.name(key)}'s {' '.join(flags)}")
        dice, defense = _merged(new.dice, old.dice), _merged(new.defense_dice, old.defense_dice)
        given = new.given_defense_dice or old.given_defense_dice
        new = replace(new, dice=dice, defense_dice=defense, given_defense_dice=given)
        exchange = exchange.with_orders(key, new)
    if not keep_choices:
        dropped += (f"{campaign.name(key)}'s difficulty" for key in _lost_shots(exchange, earlier))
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


def _lost_shots(exchange: Exchange, earlier: Exchange) -> list[str]:
    """Those whose attack had a difficulty apart from her orders, and now has none."""
    had = {strike.attacker for strike in earlier.strikes if strike.difficulty is not None}
    plain = (strike for strike in exchange.strikes if exchange.difficulty_of(strike) is None)
    return list(dict.fromkeys(strike.attacker for strike in plain if strike.attacker in had))


def _aims(exchange: Exchange) -> dict[str, set[str]]:
    """Whom each attack is aimed at, by its `attack_id`."""
    made: Counter[str] = Counter()
    aims = {}
    for strike in exchange.strikes:
        keys = {key for target in strike.targets for key in target}
        aims[attack_id(strike.attacker, made[strike.attacker])] = keys
        made[strike.attacker] += 1
    return aims


def _still_faced(exchange: Exchange, earlier: Exchange) -> dict[str, tuple[str, ...]]:
    """Typed defense dice stay with their attack. If it goes elsewhere, any may have them.

    Dice that are typed anew go to her defenses in order, as they always do.
    """
    now, then, named = _aims(exchange), _aims(earlier), exchange.keys

    def stands(attack: str, defender: str) -> bool:
        return attack in now and (defender in now[attack] or now[attack] == then.get(attack))

    return {
        key: tuple(
            attack if not attack or stands(attack, key) else ANY_ATTACK for attack in attacks
        )
        for key, attacks in earlier.faced.items()
        if key in named and not exchange.orders_for(key).defense_dice
    }


def _choices_left_out(exchange: Exchange, key: str, old: Orders) -> dict[str, Any]:
    """A fighter's `old` choices that `exchange` neither makes anew nor makes pointless."""
    new = exchange.orders_for(key)
    replaced = set(_choices(new))
    if not any(strike.attacker == key for strike in exchange.strikes):
        replaced.update(PARTS_OF_AN_ATTACK)
    elif new.inflicts or new.also:
        replaced.update(("inflicts", "also"))
    return {name: value for name, value in _choices(old).items() if name not in replaced}


def _choices(orders: Orders) -> dict[str, Any]:
    """The orders that were given, dice apart."""
    return {
        name: value
        for name, value in vars(orders).items()
        if value != _UNSET[name] and not name.endswith("dice")
    }


def _merged(new: tuple[Throw, ...], old: tuple[Throw, ...]) -> tuple[Throw, ...]:
    both = (throw.over(earlier) for throw, earlier in zip(new, old, strict=False))
    return (*both, *new[len(old) :], *old[len(new) :])
