"""`attack` asking who strikes whom, and `round` asking each fighter what she does."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import field, replace
from functools import partial

from rich.text import Text

from gmtool.app.campaign.naming import find_fighters, standing_keys
from gmtool.app.campaign.opened import Campaign, peek
from gmtool.app.combat.asking import check_none_paused
from gmtool.app.combat.attacks import RoundRequest
from gmtool.app.combat.declaring import (
    Declared,
    Turn,
    difficulty_words,
    kept_difficulty,
    new_exchange,
    turns_left,
)
from gmtool.app.phones.plans import Planned, planned, reveal
from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.offers import Offer, Source, behind, either, several, words_from
from gmtool.cli.interviews.phones import PhonePrompt
from gmtool.cli.interviews.question import ask
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.declarations import (
    SKIP,
    TurnAnswer,
    attackers_named,
    names_a_target,
    parse_turn,
    split_off_rung,
)
from gmtool.cli.parse.names import split_name
from gmtool.cli.parse.words import split_line
from gmtool.core.combat.attacks import Orders
from gmtool.core.combat.exchange import Exchange
from gmtool.core.errors import GmError
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import listed, present
from gmtool.core.value_class import value_class
from gmtool.render.phone_prompts import plan_lines
from gmtool.render.terminal import QUIET, STRONG, WARN
from gmtool.store.inbox import has_inbox

_KEYWORDS = ("skip", "cover", "each", "rest", "back")
_HELP = (
    "Enter takes the offer. Or type [±TACTICS] [ATTACK or POWER] [TARGETS].",
    "rest takes all that are left. skip: no attack. back takes back one answer.",
    "cover NAME guards someone. each splits a mob, or type t1,t2=brick. ? is help.",
)
_TAKE_PLANS = "take all"
_PLANS_HELP = (
    "Enter takes them all. To change one, type NAME and an answer: zip -1 t2.",
    "NAME alone drops her plan, and asks about her. rest takes every offer too.",
)


def _word(name: str) -> str:
    """A full name that is safe between commas and equals signs."""
    return fold(name) if set(name) & set(",=") else name


def _joined(names: Iterable[str]) -> str:
    return ", ".join(map(_word, names))


def _turn_of(campaign: Campaign, words: Sequence[str]) -> Turn:
    keys = attackers_named(campaign, words)
    lone = Turn(keys[0], campaign.fighter(keys[0]).name)
    return next((turn for turn in turns_left(campaign) if turn.key in keys), lone)


def ask_attack_words(call: Invocation, words: Sequence[str]) -> list[str]:
    """`words`, with the attacker and the target asked for if they are missing."""
    names = several(CampaignWords(call.folder).combatants())

    def named(text: str, missing: str) -> list[str]:
        if not (typed := split_line(text.replace(", ", ","))):
            raise GmError("usage", missing, "Tab lists the names. Ctrl-C cancels.")
        _turn_of(peek(call.folder), typed)
        return typed

    if not words:
        turns = turns_left(peek(call.folder))
        first = next((_word(turn.name) for turn in turns if turn.targets), "")
        words = ask(
            call, "Attacker", partial(named, missing="Someone has to attack."), first, names
        )
    if names_a_target(campaign := peek(call.folder), words):
        return list(words)
    turn = _turn_of(campaign, words)
    offer = "foes" if turn.at_foes else _joined(turn.targets.values())
    if offer and ":" not in "".join(words):  # So it is her usual attack.
        kept = kept_difficulty(campaign, turn.key, None)
        offer = " ".join(present(offer, difficulty_words(campaign.combatant(turn.key), kept)))
    target = partial(named, missing="The blow needs a target.")
    whom, rung = split_off_rung(ask(call, "Target", target, offer, names))
    return [*words, " ".join(whom), *(("vs", rung) if rung else ())]


@value_class
class _Answers:
    """The round as declared so far."""

    declared: Declared = field(default_factory=Declared)
    orders: Mapping[str, Orders] = field(default_factory=dict)
    split: tuple[str | None, ...] = ()
    """The mobs whose copies are asked about one by one."""
    plans: Mapping[str, Planned] = field(default_factory=dict)
    """Those from the phones that are neither taken nor overridden yet, by key."""

    def after(self, turns: Sequence[Turn], answer: TurnAnswer) -> "_Answers":
        declared = self.declared + answer.declared
        if answer.tactics is None and not answer.wards:
            return replace(self, declared=declared)
        orders = dict(self.orders)
        for turn in turns:
            own = orders.get(turn.key, Orders())
            orders[turn.key] = replace(
                own,
                tactics=own.tactics if answer.tactics is None else answer.tactics,
                covers=own.covers + answer.wards,
            )
        return replace(self, declared=declared, orders=orders)

    def with_plans_taken(self) -> "_Answers":
        """A plan is all that she does, so she isn't asked about the attacks that it leaves out."""
        answers = replace(self, plans={})
        for key, plan in self.plans.items():
            answer = TurnAnswer(plan.declared + Declared(skips=(key,)), wards=plan.covers)
            answers = answers.after([Turn(key, plan.name)], answer)
        return answers

    def without_plans(self, keys: Collection[str]) -> "_Answers":
        kept = {key: plan for key, plan in self.plans.items() if key not in keys}
        return replace(self, plans=kept)

    def exchange(self, campaign: Campaign) -> Exchange:
        exchange = new_exchange(campaign, "round", self.declared, in_fight=True)
        return replace(exchange, orders=self.orders)


def _question(turns: Sequence[Turn]) -> str:
    again = " again" if turns[0].nth else ""
    if len(turns) == 1:
        return f"{turns[0].name} attacks{again}"
    numbers = (turn.name.rpartition(" ")[2] for turn in turns)
    return f"{turns[0].mob} {listed(numbers, most=8)} attack{again}"


def _offer(turn: Turn) -> str:
    """The answer that Enter gives. An @ marks a name that would otherwise read as a keyword."""
    keywords = (*SKIP, *_KEYWORDS)
    names = (f"@{name}" if name.lower() in keywords else name for name in turn.targets.values())
    targets = "foes" if turn.at_foes else _joined(names)
    return " ".join(present(turn.attack, targets, turn.versus)) if turn.targets else "skip"


def _completions(call: Invocation, turn: Turn) -> Source:
    known = CampaignWords(call.folder)
    fighters = several(known.fighters())
    others = known.attacks(turn.name), known.powers(turn.name), words_from(_KEYWORDS)

    def offers(typed: str) -> list[Offer]:
        attackers, equals, target = typed.rpartition("=")
        source = fighters if equals or not typed else either(fighters, *others)
        return behind(attackers + equals, source(target))

    return offers


def _planned_turn(campaign: Campaign, plan: Planned) -> Turn:
    """Her plan as an offer, which fills in whatever the GM's override leaves out."""
    if not plan.declared.strikes:
        offers = (turn for turn in turns_left(campaign) if turn.key == plan.key)
        return next(offers, Turn(plan.key, plan.name))
    strike = plan.declared.strikes[0]
    targets = {key: campaign.name(key) for target in strike.targets for key in target}
    return Turn(
        plan.key, plan.name, targets=targets, attack=strike.attack, difficulty=strike.difficulty
    )


def _overridden(campaign: Campaign, answers: _Answers, words: Sequence[str]) -> _Answers:
    """`NAME [ANSWER]`, or the words of a `round` line. Tactics or a ward alone keep her plan."""
    if "=" in words[0]:
        answer = parse_turn(campaign, [], words)
        acting = answer.declared.settled | {use.user for use in answer.declared.uses}
        return answers.after([], answer).without_plans(acting)
    names, rest = split_name(campaign, words)
    for key in standing_keys(campaign, find_fighters(campaign, names)):
        if key not in answers.plans:
            message = f"{campaign.name(key)} has no plan here to change."
            raise GmError("bad_value", message, "Enter takes the plans, and asks about the others.")
        if not rest:
            answers = answers.without_plans([key])
            continue
        turns = [_planned_turn(campaign, answers.plans[key])]
        answer = parse_turn(campaign, turns, rest)
        if answer.wards or (answer.tactics is not None and len(rest) == 1):
            answers = answers.after(turns, replace(answer, declared=Declared()))
        else:
            answers = answers.after(turns, answer).without_plans([key])
    return answers


class RoundInterview:
    """Asks each fighter what she does, to fill in a request that has only the GM's options."""

    def __init__(self, call: Invocation, blank: RoundRequest) -> None:
        self._call, self._blank = call, blank
        with call.open() as campaign:
            self._round = campaign.need_fight().round
            self._has_seats = has_inbox(campaign.files.root)
            if not blank.mode.dry_run:
                check_none_paused(campaign)
            # A bad option is refused before any question, and before the plans are revealed.
            blank.give_orders(campaign, _Answers().exchange(campaign))
            plans = planned(campaign) if blank.mode.dry_run else reveal(campaign)
            start = _Answers(
                orders={key: Orders(tactics=plan.tactics) for key, plan in plans.items()}
            )
            ordered = blank.give_orders(campaign, start.exchange(campaign))
            self._tactics = {
                key: ordered.as_ordered(key, fighter).stance.tactics
                for key, fighter in campaign.fighters().items()
            }
        self._plans = [plans[key] for key in sorted(self._tactics, key=self._place) if key in plans]
        sound = {plan.key: plan for plan in self._plans if not plan.fault}
        self._history = [replace(start, plans=sound)]

    def _place(self, key: str) -> int:
        """Sorts by the order of announcing. Tactics typed in an answer come too late to count."""
        return -self._tactics.get(key, 0)

    def _turns_left(self, answers: _Answers) -> list[Turn]:
        with self._call.open() as campaign:
            if campaign.need_fight().round != self._round:
                message = f"Round {self._round} was closed elsewhere while you were declaring it."
                raise GmError("too_late", message, "status shows the fight as it is now.")
            exchange = self._blank.give_standing_orders(campaign, answers.exchange(campaign))
            turns = turns_left(campaign, exchange)
        turns.sort(key=lambda turn: self._place(turn.key))
        return [turn for turn in turns if turn.key not in answers.declared.skips]

    def _asked_together(self, turns: Sequence[Turn], answers: _Answers) -> list[Turn]:
        """The next turn, with those of her mob who announce with her and have the same offer."""
        first = turns[0]
        if first.mob is None or first.mob in answers.split:
            return [first]
        return [
            turn
            for turn in turns
            if replace(turn, key=first.key, name=first.name) == first
            and self._place(turn.key) == self._place(first.key)
        ]

    def _after(self, answers: _Answers, turns: Sequence[Turn], text: str) -> _Answers:
        """With no `turns`, the question was about the plans."""
        if text.lower() == "rest":
            answers = answers.with_plans_taken()
            while left := self._turns_left(answers):
                answers = self._after(answers, self._asked_together(left, answers), "")
            return answers
        if not turns:
            if text.lower() == _TAKE_PLANS or not (words := split_line(text)):
                return answers.with_plans_taken()
            with self._call.open() as campaign:
                return _overridden(campaign, answers, words)
        if text.lower() == "each":
            return replace(answers, split=(*answers.split, turns[0].mob))
        words = [] if text == _offer(turns[0]) else split_line(text)
        if words[1:] and words[0].lower() == "attacks":  # She repeats the question's last word.
            del words[0]
        with self._call.open() as campaign:
            return answers.after(turns, parse_turn(campaign, turns, words))

    def _take(self, turns: Sequence[Turn], text: str) -> None:
        if text == "?":
            self._call.say(self._call.hints(_HELP if turns else _PLANS_HELP))
        elif text.lower() != "back":
            answers = self._after(self._history[-1], turns, text)
            self._turns_left(answers)  # Refuses an answer that the round would refuse.
            self._history.append(answers)
            asked_again = turns[0].key not in answers.declared.settled if turns else answers.plans
            if asked_again and text.lower() != "each":
                self._call.say([Text(f"  Noted: {text}", QUIET)])
        elif len(self._history) > 1:
            self._history.pop()
        else:
            raise GmError("bad_value", "This is the first question.", "Ctrl-C cancels the round.")

    def _ask(self, question: str, turns: Sequence[Turn], offer: str, words: Source) -> None:
        read = PhonePrompt(self._call, words=words).read_answer if self._has_seats else None
        ask(self._call, question, partial(self._take, turns), offer, words, read)

    def _ask_next(self) -> bool:
        """Ask about the plans, or else about the next to announce. False if nothing is left."""
        answers = self._history[-1]
        if answers.plans:
            self._call.explain_once("plans", self._call.hints(_PLANS_HELP))
            whose = listed((plan.name for plan in answers.plans.values()), most=4)
            question = "Plans" if len(answers.plans) == len(self._plans) else f"Plans of {whose}"
            self._ask(
                question, [], _TAKE_PLANS, several(CampaignWords(self._call.folder).fighters())
            )
            return True
        if not (left := self._turns_left(answers)):
            return False
        self._call.explain_once("round", self._call.hints(_HELP))
        turns = self._asked_together(left, answers)
        if turns[0].fallback:
            who = turns[0].name if len(turns) == 1 else f"Each {turns[0].mob}"
            self._call.say([Text(f"{who} {turns[0].fallback}.", WARN)])
        self._ask(_question(turns), turns, _offer(turns[0]), _completions(self._call, turns[0]))
        return True

    def run(self) -> RoundRequest:
        if self._plans:
            self._call.say(plan_lines(self._round, self._plans))
        elif self._turns_left(self._history[-1]):
            self._call.say([Text(f"Round {self._round}: who attacks whom?", STRONG)])
        while self._ask_next():
            pass
        answers = self._history[-1]
        if not (answers.declared.strikes or answers.declared.uses):
            raise GmError(
                "nothing_to_do", "No one is left to attack.", "fight next closes the round."
            )
        strikes = sorted(answers.declared.strikes, key=lambda strike: self._place(strike.attacker))
        declared = replace(answers.declared, strikes=tuple(strikes))
        return replace(self._blank, declare=lambda _: declared, orders=answers.orders)
