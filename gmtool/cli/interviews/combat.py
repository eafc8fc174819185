"""`attack` and `round` asking who strikes whom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from rich.text import Text

from gmtool.app.combat import turns as line_up
from gmtool.app.combat.turns import Turn
from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.offers import Offer, Source, behind, either, several, words_from
from gmtool.cli.interviews.question import ask
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.declarations import CombatRequest
from gmtool.cli.parse.lines import split_line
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


def _joined(names: Sequence[str]) -> str:
    return ", ".join(map(_word, names))


def attack_words(call: Invocation, words: Sequence[str]) -> list[str]:
    """`words`, with the attacker and the target asked for if they are missing."""
    context, names = call.context, several(CampaignWords(call.folder).combatants())

    def attackers(text: str) -> tuple[Sequence[str], Turn | None]:
        if not (typed := split_line(text.replace(", ", ","))):
            raise GmError("usage", "Someone has to attack.", "Tab lists the names. Ctrl-C cancels.")
        return typed, line_up.turn_of(context, typed)

    def targets(text: str) -> str:
        name = " ".join(split_line(text))
        if not name:
            raise GmError("usage", "The blow needs a target.", "Tab lists them. Ctrl-C cancels.")
        line_up.turn_of(context, [name])
        return name

    if words:
        turn = line_up.turn_of(context, words)
    else:
        first = _word(line_up.next_to_attack(context) or "")
        words, turn = ask(call, "Attacker", attackers, first, names)
    if turn is None:
        return list(words)
    return [*words, ask(call, "Target", targets, _joined(turn.targets), names)]


@dataclass(frozen=True)
class _Answers:
    """The round as declared so far."""

    words: tuple[str, ...] = ()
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


def _declaration(turns: Sequence[Turn], targets: str) -> str:
    return f"{_joined([turn.name for turn in turns])}={targets}"


def _round_words(call: Invocation) -> Source:
    fighters = several(CampaignWords(call.folder).fighters())

    def offers(typed: str) -> list[Offer]:
        attackers, equals, target = typed.rpartition("=")
        source = fighters if equals or not typed else either(fighters, words_from(_KEYWORDS))
        return behind(attackers + equals, source(target))

    return offers


class _RoundInterview:
    def __init__(self, call: Invocation, request: CombatRequest) -> None:
        self._call, self._request = call, request
        self._history = [_Answers()]
        self._round = line_up.line_up(call.context, request).round

    def _left(self, answers: _Answers) -> list[Turn]:
        line_up.check_same_round(self._call.context, self._round)
        turns = line_up.line_up(
            self._call.context, replace(self._request, words=answers.words)
        ).turns
        return [turn for turn in turns if turn.name not in answers.skipped]

    def _after(self, answers: _Answers, turns: Sequence[Turn], text: str) -> _Answers:
        if text.lower() in _SKIP:
            return replace(answers, skipped=(*answers.skipped, *(turn.name for turn in turns)))
        if text.lower() == "each":
            return replace(answers, split=(*answers.split, turns[0].mob))
        if text.lower() == "rest":
            while left := self._left(answers):
                turns = _together(left, answers)
                answers = self._after(answers, turns, _offer(turns))
            return answers
        typed = split_line(text)
        words = typed if "=" in text else [_declaration(turns, " ".join(typed))]
        return replace(answers, words=(*answers.words, *words))

    def _take(self, turns: Sequence[Turn], text: str) -> None:
        if text.lower() != "back":
            answers = self._after(self._history[-1], turns, text)
            self._left(answers)
            self._history.append(answers)
        elif len(self._history) > 1:
            self._history.pop()
        else:
            raise GmError("bad_value", "This is the first question.", "Ctrl-C cancels the round.")

    def words(self) -> tuple[str, ...]:
        if self._left(self._history[-1]):
            heading = Text(f"Round {self._round}: who attacks whom?", STRONG)
            self._call.say([heading, *(Text(line, QUIET) for line in _HELP)])
        while left := self._left(self._history[-1]):
            turns = _together(left, self._history[-1])
            take = partial(self._take, turns)
            ask(self._call, _question(turns), take, _offer(turns), _round_words(self._call))
        if not self._history[-1].words:
            raise GmError(
                "nothing_to_do", "No one is left to attack.", "fight next closes the round."
            )
        return self._history[-1].words


def _offer(turns: Sequence[Turn]) -> str:
    names = (
        f"@{name}" if name.lower() in (*_SKIP, *_KEYWORDS) else name for name in turns[0].targets
    )
    return _joined(list(names)) or "skip"


def round_words(call: Invocation, request: CombatRequest) -> tuple[str, ...]:
    """The round's declarations, asked for attacker by attacker."""
    return _RoundInterview(call, request).words()
