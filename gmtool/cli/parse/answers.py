"""What the GM can type at the dice prompt, and what it does to the exchange."""

from collections.abc import Collection
from dataclasses import replace

from gmtool.app.campaign.naming import find_fighters, find_one
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.exchanges import TakenBack, play
from gmtool.core.combat.exchange import Exchange, Redirect
from gmtool.core.combat.rounds import Need, Resolution
from gmtool.core.combat.wounds import LEVEL_WORDS, is_down, parse_level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.dice.throws import Throw, parse_throw
from gmtool.core.errors import GmError
from gmtool.core.karma import force_blow
from gmtool.core.text.names import best_matches
from gmtool.core.text.numbers import parse_number

_KARMA: dict[str, KarmaDie] = {"succeed": "white", "fail": "black"}


def with_answer(
    campaign: Campaign, exchange: Exchange, ask: Collection[str], back: TakenBack | None, text: str
) -> Exchange:
    """Read `[DICE] [speed N] [[karma] succeed|fail [NAME] [WOUND]]`, or a new target."""
    so_far = play(campaign, exchange, back, ask)[1]
    need = so_far.need
    if need is None:
        return exchange
    words = text.split()
    cut = next((at for at, w in enumerate(words) if w.lower() in (*_KARMA, "karma")), len(words))
    words, karma = words[:cut], [word for word in words[cut:] if word.lower() != "karma"]
    if cut < len(text.split()) and (not karma or karma[0].lower() not in _KARMA):
        raise GmError("bad_value", "Karma needs succeed or fail.", "Type succeed, or fail.")
    if need.kind == "redirect" and not karma:
        return _redirected(campaign, exchange, need, so_far, " ".join(words))
    lowered = [word.lower() for word in words]
    has_speed = "speed" in lowered
    if has_speed:
        at = lowered.index("speed")
        exchange = _with_portion(exchange, need, "".join(words[at + 1 : at + 2]))
        words = words[:at] + words[at + 2 :]
    rolls_now = need.kind != "redirect" and bool(words or not (has_speed or karma))
    if rolls_now:
        throw = parse_throw(" ".join(words), exchange.method) if words else Throw()
        exchange = _with_throw(exchange, need, throw)
    if not karma:
        return exchange
    # With dice on the same line, the die is for that very defense.
    blow = len(so_far.blows) + 1 if rolls_now and need.kind == "defense" else None
    return _with_karma(campaign, exchange, play(campaign, exchange, back, ask)[1], karma, blow)


def _with_throw(exchange: Exchange, need: Need, throw: Throw) -> Exchange:
    orders = exchange.orders_for(need.key)
    if need.kind == "offense":
        return exchange.with_orders(need.key, replace(orders, dice=(*orders.dice, throw)))
    defense_dice = (*orders.defense_dice, throw)
    return exchange.with_orders(need.key, replace(orders, defense_dice=defense_dice))


def _with_portion(exchange: Exchange, need: Need, text: str) -> Exchange:
    if need.kind != "defense":
        raise GmError(
            "bad_value", "Speed is split only for a defense.", "Set it when one is asked."
        )
    orders = exchange.orders_for(need.key)
    portions = [*orders.speed, *[None] * (need.index + 1 - len(orders.speed))]
    portions[need.index] = parse_number(text, "A Speed portion")
    return exchange.with_orders(need.key, replace(orders, speed=tuple(portions)))


def _redirected(
    campaign: Campaign, exchange: Exchange, need: Need, so_far: Resolution, name: str
) -> Exchange:
    target = None
    if name and name.lower() != "skip":
        named = [key for key in find_fighters(campaign, name).keys if key in so_far.fighters]
        up = [key for key in named if not is_down(so_far.fighters[key].character.wounds)]
        target = next((key for key in up if key != need.key), None)
        if target is None:
            raise GmError(
                "against_rules", "The blow needs someone else who is standing.", "Enter skips it."
            )
    slot = need.blow.slot if need.blow else 0
    redirect = Redirect(need.key, need.index, slot, target)
    return replace(exchange, redirects=(*exchange.redirects, redirect))


def _with_karma(
    campaign: Campaign, exchange: Exchange, so_far: Resolution, words: list[str], blow: int | None
) -> Exchange:
    die, rest = _KARMA[words[0].lower()], words[1:]
    levels = LEVEL_WORDS.values()
    size = next((n for n in (2, 1) if len(rest) >= n and _is_level(rest[-n:], levels)), 0)
    name, level = " ".join(rest[: len(rest) - size]), " ".join(rest[len(rest) - size :])
    pc = find_one(campaign, name, fighters_first=True) if name else None
    try:
        forced = force_blow(so_far.blows, die, pc, blow, parse_level(level) if level else None)
    except GmError as error:
        if error.code == "nothing_to_do":
            error.hint = f"Karma follows a blow. For this defense, add its dice: 1/0 {words[0]}"
        raise
    return replace(exchange, forced=(*exchange.forced, forced))


def _is_level(words: list[str], levels: Collection[str]) -> bool:
    return len("".join(words)) > 3 and len(best_matches(" ".join(words), levels)) == 1
