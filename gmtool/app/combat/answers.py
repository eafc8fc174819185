"""An answer at the dice prompt, and what it does to the exchange."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.exchanges import TakenBack, play
from gmtool.core.combat.exchange import Exchange, Redirect
from gmtool.core.combat.rounds import Need, Resolution
from gmtool.core.combat.wounds import Level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.dice.throws import Throw
from gmtool.core.errors import GmError
from gmtool.core.karma import force_blow


@dataclass(frozen=True)
class KarmaAnswer:
    die: KarmaDie
    pc: str | None = None
    wound: Level | None = None


@dataclass(frozen=True)
class Answer:
    throw: Throw | None = None
    """An empty one has the tool roll."""
    portion: int | None = None
    targets: tuple[str, ...] | None = None
    """For a blow whose target is down: the first of these who stands. With none it is skipped."""
    karma: KarmaAnswer | None = None
    back: bool = False


def with_answer(
    campaign: Campaign,
    exchange: Exchange,
    ask: Collection[str],
    back: TakenBack | None,
    answer: Answer,
) -> Exchange:
    so_far = play(campaign, exchange, back, ask)[1]
    if (need := so_far.need) is None:
        return exchange
    if answer.targets is not None:
        return _redirected(exchange, need, so_far, answer.targets)
    if answer.portion is not None:
        exchange = _with_portion(exchange, need, answer.portion)
    if answer.throw is not None:
        exchange = _with_throw(exchange, need, answer.throw)
    if (karma := answer.karma) is None:
        return exchange
    # With dice in the same answer, the die is for that very defense.
    blow = len(so_far.blows) + 1 if answer.throw and need.kind == "defense" else None
    try:
        blows = play(campaign, exchange, back, ask)[1].blows
        forced = force_blow(blows, karma.die, karma.pc, blow, karma.wound)
    except GmError as error:
        if error.code == "nothing_to_do":
            error.hint = "Karma follows a blow. For this defense, add its dice: 1/0 succeed"
        raise
    return replace(exchange, forced=(*exchange.forced, forced))


def _with_throw(exchange: Exchange, need: Need, throw: Throw) -> Exchange:
    orders = exchange.orders_for(need.key)
    if need.kind == "offense":
        return exchange.with_orders(need.key, replace(orders, dice=(*orders.dice, throw)))
    defense_dice = (*orders.defense_dice, throw)
    return exchange.with_orders(need.key, replace(orders, defense_dice=defense_dice))


def _with_portion(exchange: Exchange, need: Need, portion: int) -> Exchange:
    if need.kind != "defense":
        raise GmError(
            "bad_value", "Speed is split only for a defense.", "Set it when one is asked."
        )
    orders = exchange.orders_for(need.key)
    portions = [*orders.speed, *[None] * (need.index + 1 - len(orders.speed))]
    portions[need.index] = portion
    return exchange.with_orders(need.key, replace(orders, speed=tuple(portions)))


def _redirected(
    exchange: Exchange, need: Need, so_far: Resolution, targets: Sequence[str]
) -> Exchange:
    up = [key for key, one in so_far.fighters.items() if not one.character.down and key != need.key]
    target = next((key for key in targets if key in up), None)
    if targets and target is None:
        message = "The blow needs someone else who is standing."
        raise GmError("against_rules", message, "Enter skips it.")
    redirect = Redirect(need.key, need.index, need.blow.slot if need.blow else 0, target)
    return replace(exchange, redirects=(*exchange.redirects, redirect))
