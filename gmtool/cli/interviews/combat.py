"""`attack` and `round` asking who strikes whom."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rich.text import Text

from gmtool.app.campaign.naming import Named
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.read_only import peek
from gmtool.app.combat.asking import check_none_paused
from gmtool.app.combat.attacks import strikes_between
from gmtool.app.combat.turns import Turn, turns_left
from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.offers import Offer, Source, behind, either, several, words_from
from gmtool.cli.interviews.question import ask
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.declarations import (
    attackers_named,
    declare_round,
    names_a_target,
    parse_strikes,
)
from gmtool.cli.parse.lines import split_line
from gmtool.cli.parse.names import fighters_named
from gmtool.cli.parse.orders import Options
from gmtool.core.combat.exchange import Strike
from gmtool.core.errors import GmError
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import listed
from gmtool.render.terminal import QUIET, STRONG

_SKIP = ("skip", "none", "pass", "-")
_KEYWORDS = ("skip", "each", "rest", "back")
_HELP = (
    "Enter takes the offer, and rest takes all that are left. skip: no attack.",
    "each splits a mob, or type t1,t2=brick. back takes back one answer.",
)


def _word(name: str) -> str:
    """A full name that is safe between commas and equals signs."""
    return fold(name) if set(name) & set(",=") else name


def _joined(names: Iterable[str]) -> str:
    return ", ".join(map(_word, names))


def _turn_of(campaign: Campaign, words: Sequence[str]) -> Turn:
    keys = attackers_named(campaign, words)
    lone = Turn(keys[0], campaign.fighter(keys[0]).name, None, {})
    return next((turn for turn in turns_left(campaign) if turn.key in keys), lone)


def attack_words(call: Invocation, words: Sequence[str]) -> list[str]:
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
    offer = _joined(_turn_of(campaign, words).targets.values())
    target = partial(named, missing="The blow needs a target.")
    return [*words, " ".join(ask(call, "Target", target, offer, names))]


@dataclass(frozen=True)
class _Answers:
    """The round as declared so far."""

    strikes: tuple[Strike, ...] = ()
    skipped: tuple[str, ...] = ()
    split: tuple[str | None, ...] = ()
    """The mobs whose copies are asked about one by one."""


def _together(turns: Sequence[Turn], answers: _Answers) -> list[Turn]:
    """The next turn, with those of her mob who are offered the same target."""
    first = turns[0]
    if first.mob is None or first.mob in answers.split:
        return [first]
    return [turn for turn in turns if (turn.mob, turn.targets) == (first.mob, first.targets)]


def _question(turns: Sequence[Turn]) -> str:
    if len(turns) == 1:
        return f"{turns[0].name} attacks"
    numbers = (turn.name.rpartition(" ")[2] for turn in turns)
    return f"{turns[0].mob} {listed(numbers, most=8)} attack"


def _round_words(call: Invocation) -> Source:
    fighters = several(CampaignWords(call.folder).fighters())

    def offers(typed: str) -> list[Offer]:
        attackers, equals, target = typed.rpartition("=")
        source = fighters if equals or not typed else either(fighters, words_from(_KEYWORDS))
        return behind(attackers + equals, source(target))

    return offers


class RoundInterview:
    """Asks attacker by attacker."""

    def __init__(self, call: Invocation, options: Options, dry_run: bool) -> None:
        self._call, self._options = call, options
        self._history = [_Answers()]
        with call.open() as campaign:
            self._round = campaign.need_fight().round
            if not dry_run:
                check_none_paused(campaign)

    def _left(self, answers: _Answers) -> list[Turn]:
        with self._call.open() as campaign:
            if campaign.need_fight().round != self._round:
                message = f"Round {self._round} was closed elsewhere while you were declaring it."
                raise GmError("too_late", message, "status shows the fight as it is now.")
            turns = turns_left(campaign, declare_round(campaign, answers.strikes, self._options))
        return [turn for turn in turns if turn.key not in answers.skipped]

    def _after(self, answers: _Answers, turns: Sequence[Turn], text: str) -> _Answers:
        if text.lower() in _SKIP:
            return replace(answers, skipped=(*answers.skipped, *(turn.key for turn in turns)))
        if text.lower() == "each":
            return replace(answers, split=(*answers.split, turns[0].mob))
        if text.lower() == "rest":
            while left := self._left(answers):
                turns = _together(left, answers)
                answers = self._after(answers, turns, _offer(turns))
            return answers
        with self._call.open() as campaign:
            if text == _offer(turns):
                strikes = [Strike(one.key, tuple((key,) for key in one.targets)) for one in turns]
            elif "=" in text:
                strikes = parse_strikes(campaign, split_line(text))
            else:
                targets = fighters_named(campaign, " ".join(split_line(text)))
                strikes = strikes_between(campaign, [Named((t.key,)) for t in turns], targets)
        return replace(answers, strikes=(*answers.strikes, *strikes))

    def _take(self, turns: Sequence[Turn], text: str) -> None:
        if text.lower() != "back":
            answers = self._after(self._history[-1], turns, text)
            self._left(answers)
            self._history.append(answers)
        elif len(self._history) > 1:
            self._history.pop()
        else:
            raise GmError("bad_value", "This is the first question.", "Ctrl-C cancels the round.")

    def strikes(self) -> tuple[Strike, ...]:
        if self._left(self._history[-1]):
            heading = Text(f"Round {self._round}: who attacks whom?", STRONG)
            self._call.say([heading, *(Text(line, QUIET) for line in _HELP)])
        while left := self._left(self._history[-1]):
            turns = _together(left, self._history[-1])
            take = partial(self._take, turns)
            ask(self._call, _question(turns), take, _offer(turns), _round_words(self._call))
        if not self._history[-1].strikes:
            raise GmError(
                "nothing_to_do", "No one is left to attack.", "fight next closes the round."
            )
        return self._history[-1].strikes


def _offer(turns: Sequence[Turn]) -> str:
    names = (
        f"@{name}" if name.lower() in (*_SKIP, *_KEYWORDS) else name
        for name in turns[0].targets.values()
    )
    return _joined(names) or "skip"
