"""An answer at the dice prompt, and what it does to the exchange."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.exchanges import TakenBack, play
from gmtool.core.combat.exchange import Exchange, Interruption, Redirect
from gmtool.core.combat.referee import Need, Resolution
from gmtool.core.combat.using import after_use, check_can_act
from gmtool.core.combat.wounds import Level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.dice.throws import Throw
from gmtool.core.errors import Fix, GmError
from gmtool.core.frozen import frozen
from gmtool.core.karma import force_blow


@frozen
class KarmaAnswer:
    die: KarmaDie
    pc: str | None = None
    wound: Level | None = None


@frozen
class Answer:
    throw: Throw | None = None
    """An empty one has the tool roll."""
    portion: int | None = None
    targets: tuple[str, ...] | None = None
    """For a blow whose target is down: the first of these who stands. With none it is skipped."""
    karma: KarmaAnswer | None = None
    back: bool = False
    interruptions: tuple[Interruption, ...] = ()


def with_answer(
    campaign: Campaign,
    exchange: Exchange,
    back: TakenBack | None,
    answer: Answer,
) -> Exchange:
    so_far = play(campaign, exchange, back, asking=True)[1]
    if (need := so_far.need) is None:
        return exchange
    if answer.interruptions:
        return _interrupted(campaign, exchange, so_far, answer.interruptions)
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
        blows = play(campaign, exchange, back, asking=True)[1].blows
        forced = force_blow(blows, karma.die, karma.pc, blow, karma.wound)
    except GmError as error:
        if error.code == "nothing_to_do":
            error.hint = "Karma follows a blow. For this defense, add its dice: 1/0 succeed"
        elif answer.throw:
            error.hint += " The dice weren't taken either, so type them again."
        raise
    return replace(exchange, forced=(*exchange.forced, forced))


def _interrupted(
    campaign: Campaign, exchange: Exchange, so_far: Resolution, more: Sequence[Interruption]
) -> Exchange:
    """Each is refused now if it is unsound, since the round itself would only pass over it."""
    exchange = replace(exchange, interruptions=(*exchange.interruptions, *more))
    fighters = {key: campaign.fighter(key) for key in exchange.keys} | dict(so_far.fighters)
    # Within a tie, someone just felled can still act.
    for key, wounds in so_far.judged.items():
        fighters[key] = fighters[key].standing(began=wounds)
    for one in more:
        if one.use:
            fighters = after_use(one.use, fighters, round_end=True, fix=Fix("attack_anyway"))
        if one.covers:
            if one.attacker in one.keys:
                raise GmError(
                    "against_rules", "No one can take her own blow.", "Name another guard."
                )
            able = [key for key in one.keys if fighters[key].can_act(round_end=True)]
            check_can_act(fighters[(able or one.keys)[0]], "cover anyone", None, round_end=True)
    return exchange


def _with_throw(exchange: Exchange, need: Need, throw: Throw) -> Exchange:
    orders = exchange.orders_for(need.key)
    if need.kind != "defense":
        return exchange.with_orders(need.key, replace(orders, dice=(*orders.dice, throw)))
    defense_dice = (*orders.defense_dice, throw)
    return exchange.with_orders(need.key, replace(orders, defense_dice=defense_dice))


def _with_portion(exchange: Exchange, need: Need, portion: int) -> Exchange:
    if need.portions is None:
        message = "Speed is split only for a defense that uses it."
        raise GmError("bad_value", message, "Set it when one is asked.")
    orders = exchange.orders_for(need.key)
    portions = [*orders.speed, *[None] * (need.portions + 1 - len(orders.speed))]
    portions[need.portions] = portion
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
