"""Asking for the players' dice. Each answer is saved at once, so nothing is lost."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gmtool.app.campaign.lasting import put_fighters
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import changed_since, fight_moved_on, is_past, moment
from gmtool.app.combat.exchanges import Exchanged, TakenBack, bowl_after, play, settle, take_back
from gmtool.core.combat.exchange import Blow, Exchange, Interruption, Redirect
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.rounds import Need, Resolution
from gmtool.core.combat.using import Happening, after_use, check_can_act
from gmtool.core.combat.wounds import Level, is_down
from gmtool.core.dice.methods import Throw
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.errors import Fix, GmError
from gmtool.core.karma import Bowl, force_blow
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import PausedRound


@value_class
class KarmaAnswer:
    die: KarmaDie
    pc: str | None = None
    wound: Level | None = None


@value_class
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
        fighters[key] = fighters[key].with_stance(began=wounds)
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


_CANCEL = "round --cancel drops it, and lists the dice typed so far."


@value_class
class Question:
    need: Need
    blows: tuple[Blow, ...]
    """Those resolved so far."""
    bowl: Bowl
    step: int
    """How many answers have been given. The next answer must quote it."""
    exchange: Exchange
    fighters: Mapping[str, Fighter]
    news: tuple[Happening, ...]
    standing: tuple[str, ...]
    """The names of those to whom a blow could be redirected."""


def start_asking(
    campaign: Campaign,
    exchange: Exchange,
    back: TakenBack | None,
    dry_run: bool,
) -> Exchanged | Question:
    fighters, resolution = play(campaign, exchange, back, asking=True)
    if resolution.need is None:
        return settle(campaign, fighters, resolution, back, dry_run)
    check_none_paused(campaign, back)
    amends = back.entry.id if back else 0
    paused = PausedRound((exchange,), moment(campaign, exchange.keys), amends, dry_run)
    return _advance(campaign, paused, back)


def check_none_paused(campaign: Campaign, back: TakenBack | None = None) -> None:
    """A waiting round is never dropped unasked, unless its moment has passed."""
    paused = campaign.files.paused_round()
    if paused is None:
        return
    if not back and is_past(campaign, paused):
        campaign.files.set_paused_round(None)
        campaign.note(f"Dropped an interrupted {paused.steps[0].kind} that play has moved past.")
        return
    kind = paused.steps[0].kind
    raise GmError(
        "against_rules", f"An interrupted {kind} is waiting.", f"{kind} alone resumes it. {_CANCEL}"
    )


def _reopen(campaign: Campaign) -> tuple[PausedRound, TakenBack | None]:
    paused = campaign.files.paused_round()
    if paused is None:
        raise GmError("nothing_to_do", "No round is waiting.", "It was finished or cancelled.")
    back = None
    if paused.amends:
        amended = next(
            (one for one in campaign.files.log() if one.get("id") == paused.amends), None
        )
        back = take_back(campaign, amended.entry(), "amend") if amended and amended.stands else None
    changed = changed_since(campaign, paused.start, paused.start.digests)
    if changed or fight_moved_on(campaign, paused.start) or bool(paused.amends) != bool(back):
        reason = listed(map(campaign.name, changed), most=4) if changed else "the fight"
        raise GmError(
            "too_late",
            f"The interrupted {paused.steps[0].kind} can't resume: {reason} changed since.",
            f"undo that change to resume. {_CANCEL}",
        )
    return paused, back


def _advance(
    campaign: Campaign, paused: PausedRound, back: TakenBack | None
) -> Exchanged | Question:
    exchange = paused.steps[-1]
    fighters, resolution = play(campaign, exchange, back, asking=True)
    bowl = bowl_after(campaign, exchange, back)
    campaign.files.set_paused_round(paused)
    if resolution.need is None:
        result = settle(campaign, fighters, resolution, back, paused.dry_run)
        campaign.files.set_paused_round(None)
        return result
    return _question(paused, resolution, resolution.need, bowl)


def _question(paused: PausedRound, resolution: Resolution, need: Need, bowl: Bowl) -> Question:
    others = [f for key, f in resolution.fighters.items() if key != need.key]
    up = tuple(f.name for f in others if not is_down(f.character.wounds))
    step = len(paused.steps) - 1
    return Question(
        need,
        resolution.blows,
        bowl,
        step,
        paused.steps[-1],
        resolution.fighters,
        resolution.news,
        up,
    )


def preview(campaign: Campaign) -> Question | None:
    """Put the fighters as the paused round has them so far. It is for looking, not for saving."""
    paused, back = _reopen(campaign)
    resolution = play(campaign, paused.steps[-1], back, asking=True)[1]
    put_fighters(campaign, resolution.fighters, stances=resolution.exchange.in_fight)
    bowl = bowl_after(campaign, resolution.exchange, back)
    return _question(paused, resolution, resolution.need, bowl) if resolution.need else None


def resume(campaign: Campaign) -> Exchanged | Question:
    return _advance(campaign, *_reopen(campaign))


def answer(campaign: Campaign, step: int, given: Answer) -> Exchanged | Question:
    """Take the answer to question `step`. A bad one raises, and changes nothing."""
    paused, back = _reopen(campaign)
    if step != len(paused.steps) - 1:
        campaign.note("Another terminal answered that one.")
    elif given.back and step:
        paused = replace(paused, steps=paused.steps[:-1])
    elif given.back:
        raise GmError("bad_value", "This is the first question.", "Ctrl-C leaves it waiting.")
    else:
        answered = with_answer(campaign, paused.steps[-1], back, given)
        paused = replace(paused, steps=(*paused.steps, answered))
    return _advance(campaign, paused, back)


def cancel(campaign: Campaign) -> list[str]:
    """Drop the waiting round. Returns the dice typed for it, so that they can be given again."""
    if not campaign.files.has_paused_round():
        raise GmError("nothing_to_do", "No round is waiting.", "undo takes back a finished one.")
    try:
        paused = campaign.files.paused_round()
    except GmError:
        paused = None
    campaign.files.set_paused_round(None)
    return [
        f"{campaign.name(key)}'s {what} {throw}"
        for key, orders in (paused.steps[-1].orders.items() if paused else ())
        for what, throws in (("attack", orders.dice), ("defense", orders.defense_dice))
        for throw in throws
        if str(throw)
    ]
