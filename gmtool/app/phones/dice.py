"""Dice from the phones: keeping them as they arrive, and giving them to the round or the check."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign, open_campaign
from gmtool.app.checks.characters import Wanted
from gmtool.app.combat.asking import Answer, Question, resume, take_answer, throws_given
from gmtool.app.combat.exchanges import Exchanged
from gmtool.app.phones.bodies import DiceBody, PlanBody, read_body
from gmtool.app.phones.offers import lapse_offers, waiting_offers
from gmtool.app.phones.plans import plan_questions, take_plan
from gmtool.app.phones.questions import Asking, DiceQuestion, known_terms
from gmtool.app.phones.seats import Refusal, Seating, new_id, not_yours, question_is_over
from gmtool.core.dice.methods import METHODS, Dice, Throw, parse_throw
from gmtool.core.dice.rolls import Roll, make_roll
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import counted, signed
from gmtool.core.value_class import value_class
from gmtool.store.inbox import Check, DiceState, SentDice, on_duty, read_inbox


def answer_from_phone(campaign: Campaign, token: str, asked_id: str, sent: object) -> None:
    """Keep a plan or dice. Once this returns they are on the disk, and a refusal keeps nothing."""
    seating = Seating(campaign)
    own = seating.phone(token).keys
    if key := plan_questions(seating).get(asked_id):
        if key not in own:
            raise not_yours()
        take_plan(seating, key, read_body(PlanBody, sent))
        return
    asking = Asking(seating)
    question = next((question for question in asking.questions if question.id == asked_id), None)
    earlier = next((dice for dice in seating.inbox.dice if dice.id == asked_id), None)
    if question is None:
        raise _too_late(earlier if earlier and earlier.key in own else None)
    if question.key not in own:
        raise not_yours()
    dice = _sent_dice(question, read_body(DiceBody, sent))
    if earlier := asking.answer_to(question) or (earlier if question.kind == "check" else None):
        if earlier.state != "gm" and (earlier.throw, earlier.speed) == (dice.throw, dice.speed):
            return  # A double tap.
        raise _too_late(earlier)
    asking.drop_stale_dice()
    _record(seating, replace(dice, after=_last_entry(campaign)))
    seating.save()


def _last_entry(campaign: Campaign) -> int:
    return next((logged.id for logged in campaign.files.log()), 0)


def _too_late(earlier: SentDice | None) -> Refusal:
    if earlier and earlier.state in ("held", "used"):
        return Refusal("answered", "Your dice for that have arrived already, and the first stand.")
    if earlier and earlier.state == "gm":
        return Refusal("over", "The GM answered that first, so your dice weren't used.")
    return question_is_over()


def _record(seating: Seating, dice: SentDice) -> None:
    """Put it last in the inbox, in the place of any other word on that roll."""
    others = (sent for sent in seating.inbox.dice if sent.lasting_id != dice.lasting_id)
    seating.change(dice=(*others, dice))


def _sent_dice(question: DiceQuestion, body: DiceBody) -> SentDice:
    throw = Throw() if body.dice is None else _throw(question, str(body.dice))
    if body.speed is not None and question.speed and body.speed not in question.speed.portions:
        low, high = question.speed.portions[0], question.speed.portions[-1]
        raise Refusal("bad_answer", f"This defense can take from {low} to {high} of your Speed.")
    if body.speed and not question.speed:
        raise Refusal("bad_answer", "This roll takes no Speed.")
    speed = body.speed if question.speed else None
    return SentDice(
        question.id, question.lasting_id, question.key, question.kind, "held", throw, speed
    )


def _throw(question: DiceQuestion, text: str) -> Throw:
    method, reach = question.method, METHODS[question.method].reach
    span = "3 to 18" if method == "3d6" else f"-{reach} to +{reach}"
    impossible = Refusal("bad_answer", f"{method} can't show that. It runs from {span}.")
    try:
        throw = parse_throw(text, method)
    except GmError:
        raise impossible from None
    if throw.total is not None:
        bonus = sum(term.value for term in question.terms)
        low, high = bonus - reach, bonus + reach + question.coins
        if not low <= throw.total <= high:
            message = f"This roll can total from {signed(low)} to {signed(high)}."
            raise Refusal("bad_answer", message)
    elif throw.method != method:
        raise impossible
    elif (throw.heads or 0) > question.coins:
        coins = counted(question.coins, "coin")
        raise Refusal("bad_answer", f"This roll has {coins}, so it can't show that many heads.")
    return throw


@value_class
class Taken:
    """What came of the phones' dice."""

    result: Exchanged | Question
    words: tuple[str, ...]
    """A line for the GM about each."""


def _next_dice(asking: Asking) -> SentDice | None:
    """The dice that have arrived for the paused round's own question."""
    if asking.paused is None:
        return None
    now = (question for question in asking.questions if question.id == asking.paused.id)
    return next(map(asking.answer_to, now), None)


def has_arrived(campaign: Campaign) -> bool:
    """Whether `take_phone_answers` would move the round now."""
    seating = Seating(campaign)
    if not any(sent.state == "held" for sent in seating.inbox.dice):
        return False
    asking = Asking(seating)
    return bool(_next_dice(asking)) and not waiting_offers(asking)


def take_phone_answers(campaign: Campaign) -> Taken | None:
    """Give the paused round the dice that are held, as far as they go. A waiting offer holds it."""
    taken = None
    seating = Seating(campaign)
    while any(sent.state == "held" for sent in seating.inbox.dice):
        asking = Asking(seating)
        asking.drop_stale_dice()
        dice = _next_dice(asking)
        if dice is None or asking.paused is None or waiting_offers(asking):
            break
        if (result := _use(seating, asking.paused, dice)) is None:
            break
        taken = Taken(result, (*(taken.words if taken else ()), _dice_words(asking.paused, dice)))
        if isinstance(result, Exchanged):
            break
    seating.save()
    return taken


def throw_words(throw: Throw | None) -> str:
    return str(throw or "") or "rolled by the tool"


def _dice_words(question: Question, dice: SentDice) -> str:
    speed = "" if dice.speed is None else f", speed {dice.speed}"
    kind = "dice" if dice.kind == "roll" else dice.kind
    return f"{question.need.fighter.name}'s {kind} from the phone: {throw_words(dice.throw)}{speed}"


def _use(seating: Seating, question: Question, dice: SentDice) -> Exchanged | Question | None:
    """The round is saved before the inbox, so a crash between them can't lose the dice.

    None if they no longer fit the roll, as when she has lost Speed since. She is then asked again.
    """
    try:
        result = take_answer(seating.campaign, question.id, Answer(dice.throw, dice.speed))
    except GmError as error:
        if error.code not in ("against_rules", "bad_dice", "bad_value"):
            raise
        _record(seating, replace(dice, state="dropped"))
        return None
    _record_roll(seating, replace(dice, state="used"), question, dice.throw, result)
    return result


def _record_roll(
    seating: Seating,
    dice: SentDice,
    question: Question,
    throw: Throw | None,
    result: Exchanged | Question,
) -> None:
    place = throws_given(question.exchange, dice.key, dice.kind)
    _record(seating, replace(dice, roll=_roll_made(question, throw, result), place=place))


def _roll_made(
    question: Question, throw: Throw | None, result: Exchanged | Question
) -> Roll | None:
    need = question.need
    if need.kind != "defense" and need.plan:
        stream = Dice(question.exchange.seed).stream(need.key, "offense", need.index)
        return make_roll(need.plan, throw, stream)[0]
    landed = (
        blow for blow in result.blows if (blow.attacker.key, blow.nth, blow.slot) == need.place
    )
    return next((blow.defense for blow in landed), None)


def take_typed_answer(
    campaign: Campaign, question: Question, answer: Answer
) -> Exchanged | Question:
    """Take the GM's answer. Of her dice and a phone's, the first stand and the other side is told.

    Anything else that she types, such as a modifier, goes before dice that are held.
    """
    seating = Seating(campaign)
    asking = Asking(seating)
    asking.drop_stale_dice()
    held = [sent for sent in seating.inbox.dice if sent.state == "held" and sent.kind != "check"]
    if hers := [sent for sent in held if sent.key == answer.back_to]:
        # Her latest dice haven't reached the round yet.
        _record(seating, replace(hers[-1], state="dropped"))
        seating.save()
        campaign.note(f"{campaign.name(hers[-1].key)}'s phone asks for those dice again.")
        return resume(campaign)
    asked = next((asked for asked in asking.questions if asked.id == question.id), None)
    dice = asking.answer_to(asked) if asked else None
    result = _use(seating, question, dice) if dice and answer.throw is not None else None
    if dice and result:
        campaign.note(f"{_dice_words(question, dice)}. That came first, so your line is set aside.")
    else:
        after = _last_entry(campaign)
        result = take_answer(campaign, question.id, answer)
        if asked and asked.key in seating.seated and answer.throw is not None:
            sent = SentDice(asked.id, asked.lasting_id, asked.key, asked.kind, "gm", after=after)
            _record_roll(seating, sent, question, answer.throw, result)
    if isinstance(result, Question):
        # What `back` has taken away mustn't come to life when the same roll is made again.
        asking = Asking(seating)
        asking.drop_stale_dice()
        lapse_offers(asking)
    seating.save()
    return result


class OpenChecks:
    """The checks of one `roll --ask`, by their place in `wanted`. Each method takes the lock."""

    def __init__(self, context: Context, wanted: Sequence[Wanted]) -> None:
        self._context, self._wanted = context, wanted
        self._checks: dict[int, Check] = {}

    @contextmanager
    def _seating(self) -> Iterator[Seating]:
        with open_campaign(self._context) as campaign:
            seating = Seating(campaign)
            yield seating
            seating.change(checks=tuple(self._checks.values()))
            seating.save()

    def _ask(self, seating: Seating, index: int) -> None:
        plan = self._wanted[index].plan
        if plan.roller and plan.roller.key in seating.seated and plan.method:
            key = plan.roller.key
            terms = known_terms(plan, seating.campaign.get(key))
            self._checks[index] = Check(
                new_id(), key, plan.title, plan.method, plan.coins, plan.coin_label, terms
            )

    def _settle(self, seating: Seating, index: int, state: DiceState) -> None:
        for sent in seating.inbox.dice:
            if sent.id == self._checks[index].id and (sent.state == "held" or state == "dropped"):
                _record(seating, replace(sent, state=state))

    def open(self) -> None:
        with self._seating() as seating:
            for index in range(len(self._wanted)):
                self._ask(seating, index)

    def close(self, state: DiceState) -> None:
        """End the questions. `state` is what becomes of the dice that have arrived."""
        if self._checks:
            with self._seating() as seating:
                for index in self._checks:
                    self._settle(seating, index, state)
                self._checks = {}

    def throws(self) -> dict[int, Throw]:
        """What the phones have sent. An empty throw has the tool roll. This takes no lock."""
        sent = {dice.id: dice.throw for dice in read_inbox(self._context.location.root).dice}
        return {
            index: throw
            for index, check in self._checks.items()
            if (throw := sent.get(check.id)) is not None
        }

    def answer(self, index: int, throw: Throw) -> Throw:
        """Give the GM's dice. Returns those that stand: a phone's, if they came first."""
        if index not in self._checks:
            return throw
        with self._seating() as seating:
            if (first := self.throws().get(index)) is not None:
                return first
            check = self._checks[index]
            after = _last_entry(seating.campaign)
            _record(seating, SentDice(check.id, check.id, check.key, "check", "gm", after=after))
        return throw

    def reopen(self, index: int) -> None:
        """Ask for that one anew. An answer to the earlier question is then late."""
        if index in self._checks:
            with self._seating() as seating:
                self._settle(seating, index, "dropped")
                del self._checks[index]
                self._ask(seating, index)


@contextmanager
def asking_phones(context: Context, wanted: Sequence[Wanted]) -> Iterator[OpenChecks]:
    """Ask the seated PCs for their checks' dice while the block runs. The campaign must be closed.

    If another terminal is asking them already, this one asks no phone.
    """
    checks = OpenChecks(context, wanted)
    with ExitStack() as stack:
        root = context.location.root
        if read_inbox(root).phones:
            is_free = stack.enter_context(on_duty(root, "asking"))
            if is_free:
                checks.open()
        try:
            yield checks
        except BaseException:
            checks.close("dropped")
            raise
        checks.close("used")
