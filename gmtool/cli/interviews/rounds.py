"""`attack` asking who strikes whom, and `round` asking each fighter what she does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from functools import partial

from rich.text import Text

from gmtool.app.campaign.opened import Campaign, peek
from gmtool.app.combat.asking import check_none_paused
from gmtool.app.combat.attacks import RoundRequest
from gmtool.app.combat.declaring import Declared, Turn, new_exchange, turns_left
from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.offers import Offer, Source, behind, either, several, words_from
from gmtool.cli.interviews.question import ask
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.declarations import (
    SKIP,
    TurnAnswer,
    attackers_named,
    names_a_target,
    parse_turn,
)
from gmtool.cli.parse.words import split_line
from gmtool.core.combat.attacks import Orders
from gmtool.core.combat.exchange import Exchange
from gmtool.core.errors import GmError
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import listed, present
from gmtool.core.value_class import value_class
from gmtool.render.terminal import QUIET, STRONG

_KEYWORDS = ("skip", "cover", "each", "rest", "back")
_HELP = (
    "Enter takes the offer. Or type [±TACTICS] [ATTACK or POWER] [TARGETS].",
    "rest takes all that are left. skip: no attack. back takes back one answer.",
    "cover NAME guards someone. each splits a mob, or type t1,t2=brick. ? is help.",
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
    target = partial(named, missing="The blow needs a target.")
    return [*words, " ".join(ask(call, "Target", target, offer, names))]


@value_class
class _Answers:
    """The round as declared so far."""

    declared: Declared = field(default_factory=Declared)
    orders: Mapping[str, Orders] = field(default_factory=dict)
    split: tuple[str | None, ...] = ()
    """The mobs whose copies are asked about one by one."""

    def after(self, turns: Sequence[Turn], answer: TurnAnswer) -> "_Answers":
        declared = self.declared + answer.declared
        if answer.tactics is None and answer.difficulty is None and not answer.wards:
            return replace(self, declared=declared)
        orders = dict(self.orders)
        for turn in turns:
            own = orders.get(turn.key, Orders())
            orders[turn.key] = replace(
                own,
                tactics=own.tactics if answer.tactics is None else answer.tactics,
                difficulty=own.difficulty if answer.difficulty is None else answer.difficulty,
                covers=own.covers + answer.wards,
            )
        return replace(self, declared=declared, orders=orders)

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
    return " ".join(present(turn.attack, targets)) if turn.targets else "skip"


def _completions(call: Invocation, turn: Turn) -> Source:
    known = CampaignWords(call.folder)
    fighters = several(known.fighters())
    others = known.attacks(turn.name), known.powers(turn.name), words_from(_KEYWORDS)

    def offers(typed: str) -> list[Offer]:
        attackers, equals, target = typed.rpartition("=")
        source = fighters if equals or not typed else either(fighters, *others)
        return behind(attackers + equals, source(target))

    return offers


class RoundInterview:
    """Asks each fighter what she does, to fill in a request that has only the GM's options."""

    def __init__(self, call: Invocation, blank: RoundRequest) -> None:
        self._call, self._blank = call, blank
        self._history = [_Answers()]
        with call.open() as campaign:
            self._round = campaign.need_fight().round
            if not blank.mode.dry_run:
                check_none_paused(campaign)
            # A bad option is refused before any question.
            ordered = blank.give_orders(campaign, _Answers().exchange(campaign))
            self._tactics = {
                key: ordered.as_ordered(key, fighter).stance.tactics
                for key, fighter in campaign.fighters().items()
            }

    def _turns_left(self, answers: _Answers) -> list[Turn]:
        with self._call.open() as campaign:
            if campaign.need_fight().round != self._round:
                message = f"Round {self._round} was closed elsewhere while you were declaring it."
                raise GmError("too_late", message, "status shows the fight as it is now.")
            exchange = self._blank.give_standing_orders(campaign, answers.exchange(campaign))
            turns = turns_left(campaign, exchange)
        # The order of announcing. Tactics typed in an answer come too late to change it.
        turns.sort(key=lambda turn: -self._tactics.get(turn.key, 0))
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
            and self._tactics.get(turn.key) == self._tactics.get(first.key)
        ]

    def _after(self, answers: _Answers, turns: Sequence[Turn], text: str) -> _Answers:
        if text.lower() == "each":
            return replace(answers, split=(*answers.split, turns[0].mob))
        if text.lower() == "rest":
            while left := self._turns_left(answers):
                answers = self._after(answers, self._asked_together(left, answers), "")
            return answers
        words = [] if text == _offer(turns[0]) else split_line(text)
        with self._call.open() as campaign:
            return answers.after(turns, parse_turn(campaign, turns, words))

    def _take(self, turns: Sequence[Turn], text: str) -> None:
        if text == "?":
            self._call.say(Text(line, QUIET) for line in _HELP)
        elif text.lower() != "back":
            answers = self._after(self._history[-1], turns, text)
            self._turns_left(answers)  # Refuses an answer that the round would refuse.
            self._history.append(answers)
            if turns[0].key not in answers.declared.settled and text.lower() != "each":
                self._call.say([Text(f"  Noted: {text}", QUIET)])
        elif len(self._history) > 1:
            self._history.pop()
        else:
            raise GmError("bad_value", "This is the first question.", "Ctrl-C cancels the round.")

    def run(self) -> RoundRequest:
        if self._turns_left(self._history[-1]):
            self._call.say([Text(f"Round {self._round}: who attacks whom?", STRONG)])
            self._call.explain_once("round", (Text(line, QUIET) for line in _HELP))
        while left := self._turns_left(self._history[-1]):
            turns = self._asked_together(left, self._history[-1])
            take, words = partial(self._take, turns), _completions(self._call, turns[0])
            ask(self._call, _question(turns), take, _offer(turns[0]), words)
        answers = self._history[-1]
        if not (answers.declared.strikes or answers.declared.uses):
            raise GmError(
                "nothing_to_do", "No one is left to attack.", "fight next closes the round."
            )
        return replace(self._blank, declare=lambda _: answers.declared, orders=answers.orders)
