"""A round that is paused for the players' dice: its questions, and taking their answers.

Each answer is saved at once, so nothing is lost.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from itertools import pairwise, takewhile

from gmtool.app.campaign.lasting import put_fighters
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import changed_since, fight_moved_on, is_past, moment, new_series
from gmtool.app.combat.exchanges import Exchanged, TakenBack, bowl_after, play, settle, take_back
from gmtool.core.combat.exchange import Blow, Exchange, Interruption, Redirect
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.news import Happening
from gmtool.core.combat.rounds import Need, Resolution
from gmtool.core.combat.using import after_uses, check_can_act
from gmtool.core.combat.wounds import Level, is_down
from gmtool.core.dice.methods import Throw
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Character
from gmtool.core.karma import Bowl, check_spender, force_blow
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import PausedRound

_CANCEL = "round --cancel drops it, and lists the dice typed so far."


@value_class
class Question:
    id: str
    """What an answer must quote. See `question_id`."""
    need: Need
    blows: tuple[Blow, ...]
    """Those resolved so far."""
    bowl: Bowl
    exchange: Exchange
    fighters: Mapping[str, Fighter]
    news: tuple[Happening, ...]
    standing: tuple[str, ...]
    """The names of those to whom a blow could be redirected."""


@value_class
class OpenRoll:
    """A roll whose dice the players can throw now, though its question may be yet to come."""

    id: str
    """The id that its question has, or will have."""
    lasting_id: str
    """Likewise unique to the roll, but the same after `back` and `undo`."""
    need: Need


@value_class
class KarmaAnswer:
    die: KarmaDie
    pc: str | None = None
    wound: Level | None = None
    number: int | None = None
    """Which blow, if not the latest that the die could change."""
    by: Character | None = None
    """Whoever spends it."""


@value_class
class Answer:
    throw: Throw | None = None
    """An empty one has the tool roll."""
    portion: int | None = None
    targets: tuple[str, ...] | None = None
    """For a blow whose target is down: the first of these who stands. With none it is skipped."""
    karma: KarmaAnswer | None = None
    back: bool = False
    """Take back the previous answer."""
    back_to: str | None = None
    """Take back the latest dice of the fighter with this key."""
    interruptions: tuple[Interruption, ...] = ()


class LateAnswerError(GmError):
    """An answer to a question that is no longer open. It has changed nothing."""

    def __init__(self) -> None:
        super().__init__(
            "too_late",
            "That question is over, so the answer wasn't used.",
            "It was answered, taken back or cancelled elsewhere.",
        )


def question_id(paused: PausedRound, need: Need) -> str:
    """A short name for one question: whose roll, which one, against which blow, in which exchange.

    Answers to other questions don't change it, so several can be open at once. `back` and `undo`
    start a new series, and so retire every id. It is a hash, so it gives away no fighter's name.
    """
    return _id_in_series(paused.series, paused, need)


def _id_in_series(series: str, paused: PausedRound, need: Need) -> str:
    identity = (series, paused.steps[0].seed, need.key, need.kind, need.index, need.place)
    return blake2b(repr(identity).encode(), digest_size=6).hexdigest()


def start_asking(
    campaign: Campaign,
    exchange: Exchange,
    taken_back: TakenBack | None,
    dry_run: bool,
) -> Exchanged | Question:
    """Pause the exchange at its first question, or settle it if it has none."""
    fighters, resolution = play(campaign, exchange, taken_back, asking=True)
    if resolution.need is None:
        return settle(campaign, fighters, resolution, taken_back, dry_run)
    check_none_paused(campaign, taken_back)
    amends = taken_back.entry.id if taken_back else 0
    start = moment(campaign, exchange.keys)
    series = new_series()
    paused = PausedRound((exchange,), start, amends, dry_run, series, first_series=series)
    return _advance(campaign, paused, taken_back)


def check_none_paused(campaign: Campaign, taken_back: TakenBack | None = None) -> None:
    """Refuse to go on while a round is paused. One that play has left behind is dropped."""
    paused = campaign.files.paused_round()
    if paused is None:
        return
    if not taken_back and is_past(campaign, paused):
        campaign.files.set_paused_round(None)
        campaign.note(f"Dropped an interrupted {paused.steps[0].kind} that play has moved past.")
        return
    kind = paused.steps[0].kind
    raise GmError(
        "against_rules", f"An interrupted {kind} is waiting.", f"{kind} alone resumes it. {_CANCEL}"
    )


def preview(campaign: Campaign) -> Question | None:
    """Put the fighters as the paused round has them so far. It is for looking, not for saving."""
    paused, taken_back = _reopen(campaign)
    _, resolution = play(campaign, paused.steps[-1], taken_back, asking=True)
    put_fighters(campaign, resolution.fighters, stances=resolution.exchange.in_fight)
    bowl = bowl_after(campaign, resolution.exchange, taken_back)
    return _question(paused, resolution, resolution.need, bowl) if resolution.need else None


def open_rolls(campaign: Campaign) -> tuple[Question | None, list[OpenRoll]]:
    """The paused round's question, and the rolls that are open. It changes nothing.

    No offense depends on another's dice, so they are all open together (R15).
    """
    paused, taken_back = _reopen(campaign)
    exchange = paused.steps[-1]
    _, resolution = play(campaign, exchange, taken_back, asking=True)
    need, question = resolution.need, None
    if need:
        question = _question(paused, resolution, need, bowl_after(campaign, exchange, taken_back))
    needs = [need] if need and need.kind == "defense" else []
    while need and need.kind in ("offense", "roll"):
        needs.append(need)
        exchange = _with_throw(exchange, need, Throw())
        need = play(campaign, exchange, taken_back, asking=True)[1].need
    if taken_back:
        campaign.files.drop_changes()
    return question, [
        OpenRoll(question_id(paused, need), _id_in_series(paused.first_series, paused, need), need)
        for need in needs
    ]


def resume(campaign: Campaign) -> Exchanged | Question:
    return _advance(campaign, *_reopen(campaign))


def take_answer(campaign: Campaign, asked_id: str, answer: Answer) -> Exchanged | Question:
    """Take the answer to the question with that id. A bad or late one raises, and is not kept."""
    if not campaign.files.has_paused_round():
        raise LateAnswerError
    paused, taken_back = _reopen(campaign)
    exchange = paused.steps[-1]
    _, so_far = play(campaign, exchange, taken_back, asking=True)
    if so_far.need is None or question_id(paused, so_far.need) != asked_id:
        raise LateAnswerError
    if answer.back:
        return _advance(campaign, _without_last_answer(paused), taken_back)
    if answer.back_to:
        return _advance(campaign, _back_to(campaign, paused, answer.back_to), taken_back)
    if answer.interruptions:
        exchange = _with_interruptions(campaign, exchange, so_far, answer.interruptions)
    elif answer.targets is not None:
        exchange = _with_redirect(exchange, so_far.need, so_far, answer.targets)
    else:
        if answer.portion is not None:
            exchange = _with_portion(exchange, so_far.need, answer.portion)
        if answer.throw is not None:
            exchange = _with_throw(exchange, so_far.need, answer.throw)
        if answer.karma:
            exchange = _with_karma(
                campaign, exchange, taken_back, so_far, answer.karma, answer.throw
            )
    return _advance(campaign, replace(paused, steps=(*paused.steps, exchange)), taken_back)


def cancel(campaign: Campaign) -> list[str]:
    """Drop the waiting round. Returns the dice typed for it, so that they can be given again."""
    if not campaign.files.has_paused_round():
        raise GmError("nothing_to_do", "No round is waiting.", "undo takes back a finished one.")
    try:
        paused = campaign.files.paused_round()
    except GmError:
        paused = None  # A broken one is dropped all the same.
    campaign.files.set_paused_round(None)
    if paused is None:
        return []
    typed = []
    for key, orders in paused.steps[-1].orders.items():
        for roll, throws in (("attack", orders.dice), ("defense", orders.defense_dice)):
            typed += [f"{campaign.name(key)}'s {roll} {throw}" for throw in throws if str(throw)]
    return typed


def _reopen(campaign: Campaign) -> tuple[PausedRound, TakenBack | None]:
    """The paused round, with the exchange that it amends taken back, if it can still go on."""
    paused = campaign.files.paused_round()
    if paused is None:
        raise GmError("nothing_to_do", "No round is waiting.", "It was finished or cancelled.")
    taken_back = None
    if paused.amends:
        campaign.files.drop_changes()  # An earlier call may have taken it back already.
        amended = next(
            (logged for logged in campaign.files.log() if logged.id == paused.amends), None
        )
        taken_back = (
            take_back(campaign, amended.entry(), "amend") if amended and amended.stands else None
        )
    changed = changed_since(campaign, paused.start, paused.start.digests)
    if changed or fight_moved_on(campaign, paused.start) or bool(paused.amends) != bool(taken_back):
        reason = listed(map(campaign.name, changed), most=4) if changed else "the fight"
        raise GmError(
            "too_late",
            f"The interrupted {paused.steps[0].kind} can't resume: {reason} changed since.",
            f"undo that change to resume. {_CANCEL}",
        )
    return paused, taken_back


def _advance(
    campaign: Campaign, paused: PausedRound, taken_back: TakenBack | None
) -> Exchanged | Question:
    """Save the answers so far. Then ask the next question, or settle the exchange."""
    exchange = paused.steps[-1]
    fighters, resolution = play(campaign, exchange, taken_back, asking=True)
    bowl = bowl_after(campaign, exchange, taken_back)
    campaign.files.set_paused_round(paused)
    if resolution.need is None:
        result = settle(campaign, fighters, resolution, taken_back, paused.dry_run)
        campaign.files.set_paused_round(None)
        return result
    return _question(paused, resolution, resolution.need, bowl)


def _question(paused: PausedRound, resolution: Resolution, need: Need, bowl: Bowl) -> Question:
    apart = (need.key, *resolution.exchange.onlookers)
    others = [fighter for key, fighter in resolution.fighters.items() if key not in apart]
    return Question(
        question_id(paused, need),
        need,
        resolution.blows,
        bowl,
        paused.steps[-1],
        resolution.fighters,
        resolution.news,
        tuple(fighter.name for fighter in others if not is_down(fighter.character.wounds)),
    )


def _without_last_answer(paused: PausedRound) -> PausedRound:
    if len(paused.steps) == 1:
        raise GmError("bad_value", "This is the first question.", "Ctrl-C leaves it waiting.")
    return replace(paused, steps=paused.steps[:-1], series=new_series())


def throws_given(exchange: Exchange, key: str, kind: str) -> int:
    """How many of her rolls of that kind have their dice."""
    orders = exchange.orders_for(key)
    return len(orders.defense_dice if kind == "defense" else orders.dice)


def _back_to(campaign: Campaign, paused: PausedRound, key: str) -> PausedRound:
    """The round before her latest dice. The others' offenses stay, as none depends on hers."""
    steps = paused.steps
    hers = [
        (at, kind)
        for at, (before, after) in enumerate(pairwise(steps), 1)
        for kind in ("offense", "defense")
        if throws_given(after, key, kind) > throws_given(before, key, kind)
    ]
    if not hers:
        message = f"{campaign.name(key)} has given no dice at this prompt."
        raise GmError("nothing_to_do", message, "back alone takes back the last answer.")
    at, kind = hers[-1]
    kept = list(steps[:at])
    if kind == "offense":
        dice = steps[at - 1].orders_for(key).dice
        for step in takewhile(partial(_differ_only_in_offenses, steps[at]), steps[at + 1 :]):
            kept.append(step.with_orders(key, replace(step.orders_for(key), dice=dice)))
    return replace(paused, steps=tuple(kept), series=new_series())


def _differ_only_in_offenses(earlier: Exchange, later: Exchange) -> bool:
    """Whether nothing that was answered between them has to do with how the blows fell."""

    def of_the_blows(exchange: Exchange) -> object:
        orders = [replace(exchange.orders_for(key), dice=()) for key in later.orders]
        interruptions = [own for own in exchange.interruptions if own.slot is not None]
        return orders, interruptions, exchange.forced, exchange.redirects

    return of_the_blows(earlier) == of_the_blows(later)


def _with_karma(
    campaign: Campaign,
    exchange: Exchange,
    taken_back: TakenBack | None,
    so_far: Resolution,
    karma: KarmaAnswer,
    throw: Throw | None,
) -> Exchange:
    """Spend a die on the latest blow or, if it comes with a defense's `throw`, on that defense."""
    defending = so_far.need is not None and so_far.need.kind == "defense"
    number = len(so_far.blows) + 1 if throw and defending else karma.number
    try:
        _, resolution = play(campaign, exchange, taken_back, asking=True)
        forced = force_blow(resolution.blows, karma.die, karma.pc, number, karma.wound)
    except GmError as error:
        if error.code == "nothing_to_do":
            error.hint = "Karma follows a blow. For this defense, add its dice: 1/0 succeed"
        elif throw:
            error.hint += " The dice weren't taken either, so type them again."
        raise
    if karma.by:
        check_spender(karma.by, campaign.get(forced.key))
        forced = replace(forced, by=karma.by.name)
    return replace(exchange, forced=(*exchange.forced, forced))


def _with_interruptions(
    campaign: Campaign,
    exchange: Exchange,
    so_far: Resolution,
    interruptions: Sequence[Interruption],
) -> Exchange:
    """Refuse an unsound interruption now, since the round itself would only pass over it."""
    exchange = replace(exchange, interruptions=(*exchange.interruptions, *interruptions))
    fighters = {key: campaign.fighter(key) for key in exchange.keys} | dict(so_far.fighters)
    # Within a tie, someone just felled can still act.
    for key, wounds in so_far.judged.items():
        fighters[key] = fighters[key].with_stance(began=wounds)
    for interruption in interruptions:
        if interruption.use:
            fix = Fix("attack_anyway")
            fighters = after_uses([interruption.use], fighters, round_end=True, fix=fix).fighters
        if interruption.covers:
            if interruption.attacker in interruption.keys:
                raise GmError(
                    "against_rules", "No one can take her own blow.", "Name another guard."
                )
            able = [key for key in interruption.keys if fighters[key].can_act(round_end=True)]
            check_can_act(
                fighters[(able or interruption.keys)[0]], "cover anyone", None, round_end=True
            )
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


def _with_redirect(
    exchange: Exchange, need: Need, so_far: Resolution, targets: Sequence[str]
) -> Exchange:
    standing = [
        key
        for key, fighter in so_far.fighters.items()
        if not fighter.character.down and key not in (need.key, *so_far.exchange.onlookers)
    ]
    target = next((key for key in targets if key in standing), None)
    if targets and target is None:
        message = "The blow needs someone else who is standing."
        raise GmError("against_rules", message, "Enter skips it.")
    redirect = Redirect(need.key, need.index, need.blow.slot if need.blow else 0, target)
    return replace(exchange, redirects=(*exchange.redirects, redirect))
