"""What the GM can type at the dice prompt: an answer, an interruption, or a command on the side."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from gmtool.app.campaign.naming import (
    find,
    find_combatants,
    find_fighters,
    not_in_fight_error,
    standing_keys,
)
from gmtool.app.campaign.opened import Campaign, peek
from gmtool.app.combat import asking
from gmtool.app.combat.asking import Answer, KarmaAnswer, Question
from gmtool.app.combat.exchanges import Exchanged
from gmtool.app.sheets import roster
from gmtool.app.status import status
from gmtool.app.upkeep import effects_named
from gmtool.cli.dispatch import karma_in_doubt, takes_value
from gmtool.cli.help import usage
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import EffectOptions
from gmtool.cli.parse.effects import effect_request
from gmtool.cli.parse.karma import parse_spending
from gmtool.cli.parse.uses import UseOptions, parse_uses, users_and_rest
from gmtool.cli.parse.words import is_option, requoted, sort_words, split_line
from gmtool.cli.registry import first_words, option_names
from gmtool.cli.table_prompt.meaning import meaning, rolls_for_someone, without_gmtool
from gmtool.cli.table_prompt.runner import LineRunner
from gmtool.core.combat.exchange import Interruption
from gmtool.core.combat.rounds import Need
from gmtool.core.dice.methods import Throw, parse_throw
from gmtool.core.dice.one_off import needs_no_character
from gmtool.core.dice.rolls import KarmaDie, Term
from gmtool.core.errors import GmError, works
from gmtool.core.text.names import clean_name
from gmtool.core.text.phrases import parse_number
from gmtool.render.combat.questions import help_lines, prompt_text
from gmtool.render.sheets.sheets import show_view
from gmtool.render.status import status_view
from gmtool.render.terminal import write

T = TypeVar("T")

_KARMA: dict[str, KarmaDie] = {"succeed": "white", "fail": "black"}
_ON_THE_SIDE = ("rules", "note", "count", "seats", "roll", "odds", "list", "log", "help")
_WHILE_ASKING = ("show", "status", "use", "effect", "karma")
"""The other commands that work here, each on the round as it stands."""
_OWN_WORDS = (*_KARMA, "b", "back", "undo", "skip", "mod", "cover", "speed", "karma")


def _words_and_options(command: str, words: Sequence[str], kind: type[T]) -> tuple[list[str], T]:
    """The words and options, read as that command reads them. `kind` holds the options."""
    known = option_names(command)
    line = sort_words(words, {flag: bool(option.metavar) for flag, option in known.items()})
    if not line.words:
        raise GmError(
            "usage", f"{command} needs a NAME.", f"Write: {usage(command).partition(' ')[2]}"
        )
    options: dict[str, Any] = {}
    for flag, value in line.options:
        name, low, high = flag.lstrip("-"), known[flag].low, known[flag].high
        if low is not None and high is not None:
            options[name] = parse_number(value or "", flag, low, high)
        else:
            options[name] = True if value is None else value
    return line.words, kind(**options)


def _check_present(campaign: Campaign, question: Question, keys: Iterable[str]) -> None:
    for key in keys:
        campaign.fighter(key)
        if question.exchange.in_fight and not campaign.seat(key):
            raise not_in_fight_error(campaign, key, " once this round is over")


def _modifier(need: Need, words: Sequence[str]) -> Interruption:
    if need.kind == "redirect" or not words:
        raise GmError("usage", "mod changes the roll that is asked for.", "Try: mod +1 high ground")
    reason = clean_name(" ".join(words[1:]) or "modifier", "A reason")
    term = Term("modifier", reason, parse_number(words[0], "A modifier"))
    return Interruption(*need.place, (need.key,), modifier=term)


def _cover(campaign: Campaign, need: Need, words: Sequence[str]) -> Interruption:
    if need.kind == "redirect" or not words:
        raise GmError(
            "usage", "cover names who takes a blow that is being made.", "Try: cover brick"
        )
    guards = standing_keys(
        campaign, find_combatants(campaign, " ".join(words), fighters_first=True)
    )
    if need.kind == "defense" and guards == [need.key]:
        message = f"{need.fighter.name} can't cover herself."
        raise GmError("against_rules", message, "Name the guard: cover GUARD")
    if need.kind == "roll":
        if need.key in guards:
            raise GmError(
                "against_rules", f"{need.fighter.name} can't cover herself.", "Name her guard."
            )
        return Interruption(*need.place, tuple(guards), covers=True)
    attacker, nth, slot = need.place
    others = tuple(key for key in guards if key != need.key)
    return Interruption(attacker, nth, slot or 0, others or (need.key,), covers=True)


def _uses(campaign: Campaign, need: Need, typed: Sequence[str]) -> Iterator[Interruption]:
    words, options = _words_and_options("use", typed, UseOptions)
    users, rest = users_and_rest(campaign, words)
    if not rest:
        raise GmError("usage", "use needs the POWER here.", "show NAME lists hers.")
    for use in parse_uses(campaign, users, rest, options):
        yield Interruption(*need.place, use=use)


def _effect(campaign: Campaign, question: Question, typed: Sequence[str]) -> Interruption:
    request = effect_request(campaign, *_words_and_options("effect", typed, EffectOptions))
    here = Interruption(*question.need.place, tuple(request.keys), effect=request.effect)
    if request.effect:
        return here
    if request.clear is None:
        raise GmError("usage", "effect needs an EFFECT here.", "status lists those in force.")
    now = [question.fighters.get(key) or campaign.fighter(key) for key in request.keys]
    return replace(
        here, clears=effects_named([fighter.character for fighter in now], request.clear)
    )


def _parse_interruptions(
    campaign: Campaign, question: Question, words: Sequence[str]
) -> tuple[Interruption, ...]:
    match words[0].lower():
        case "mod":
            interruptions = [_modifier(question.need, words[1:])]
        case "cover":
            interruptions = [_cover(campaign, question.need, words[1:])]
        case "use":
            interruptions = list(_uses(campaign, question.need, words[1:]))
        case _:
            interruptions = [_effect(campaign, question, words[1:])]
    interrupted = replace(question.exchange, interruptions=tuple(interruptions))
    _check_present(campaign, question, interrupted.keys)
    return interrupted.interruptions


def parse_answer(campaign: Campaign, question: Question, text: str) -> Answer:
    """`[DICE] [speed N] [succeed|fail ...]`, a new target, or an interruption."""
    words = text.lower().split()
    if words in (["b"], ["back"], ["undo"]):
        return Answer(back=True)
    if words[:1] == ["back"]:
        return Answer(back_to=_one_fighter(campaign, " ".join(words[1:])))
    if words[:1] in (["mod"], ["cover"], ["use"], ["effect"]):
        return Answer(interruptions=_parse_interruptions(campaign, question, split_line(text)))
    cut = next((at for at, word in enumerate(words) if word in (*_KARMA, "karma")), len(words))
    karma = _karma(campaign, words[cut:]) if cut < len(words) else None
    words = words[:cut]
    if question.need.kind == "redirect":
        if karma:
            return Answer(karma=karma)
        if words in ([], ["skip"]):
            return Answer(targets=())
        return Answer(targets=find_fighters(campaign, text.strip()).keys)
    portion = None
    if "speed" in words:
        at = words.index("speed")
        portion = parse_number("".join(words[at + 1 : at + 2]), "A Speed portion")
        words = words[:at] + words[at + 2 :]
    if words:
        return Answer(parse_throw(" ".join(words), question.exchange.method), portion, karma=karma)
    if portion is None and karma is None:
        return Answer(Throw())  # Enter alone has the tool roll.
    return Answer(None, portion, karma=karma)


def _one_fighter(campaign: Campaign, name: str) -> str:
    key, *others = find_combatants(campaign, name, fighters_first=True).keys
    if others:
        raise GmError("usage", "back takes one name.", f"Try: back {campaign.name(key)}")
    return key


def _karma(campaign: Campaign, typed: list[str]) -> KarmaAnswer:
    verb, *rest = [word for word in typed if word != "karma"] or [""]
    if verb not in _KARMA:
        raise GmError("bad_value", "Karma needs succeed or fail.", "Type succeed, or fail.")
    line = sort_words(rest, takes_value(f"karma {verb}"))
    options = dict(line.options)
    by, wound, blow = map(options.get, ("--by", "--wound", "--blow"))
    said = parse_spending(campaign, _KARMA[verb], line.words, by, wound, fighters_first=True)
    number = None if blow is None else parse_number(blow, "--blow", 1, 99_999)
    return KarmaAnswer(_KARMA[verb], said.pc, said.wound, number, said.by)


def as_at_the_table(call: Invocation, question: Question, text: str) -> str:
    """The line with its command first, as the table prompt would read it. An answer is left be.

    Notation alone is no roll here, since it is likelier to be a slip in typing the dice.
    """
    words = without_gmtool(split_line(text))
    if not words or needs_no_character(words) or words[0].lower() in _OWN_WORDS:
        return text
    if question.need.kind == "redirect" and works(find_fighters, peek(call.folder), text.strip()):
        return text
    command = meaning(words, call.folder)
    first = command[0].lower()
    if first in ("white", "black"):
        raise karma_in_doubt(first, command[1:])
    is_implied_roll = first == "roll" and words[0].lower() != "roll"
    if is_implied_roll and not rolls_for_someone(words, call.folder):
        return text
    if first in first_words() and first not in (*_ON_THE_SIDE, *_WHILE_ASKING):
        message = f"{first} has to wait until this {question.exchange.kind} is over."
        raise GmError(
            "usage", message, "Give the dice, or Ctrl-C to pause. ? lists what works here."
        )
    return text if command == split_line(text) else " ".join(map(requoted, command))


def run_side_command(call: Invocation, text: str) -> bool:
    """Run the line if it is a command that leaves the round as it is. Returns whether it was."""
    first, *rest = split_line(text.lower()) or [""]
    looks = first in ("show", "status")
    adds_karma = first == "karma" and rest[:1] in (["white"], ["black"])
    # With an option such as --players, only the command itself knows what to show.
    if first in _ON_THE_SIDE or adds_karma or (looks and any(map(is_option, rest))):
        LineRunner(Invocation(call.folder)).run(text)
    elif looks:
        # The files hold the round's start, and the GM wants to see how things stand now.
        with Invocation(call.folder).open() as campaign:
            question = asking.preview(campaign)
            if first == "status":
                now = replace(status(campaign), waiting=False)
                view = status_view(replace(now, bowl=question.bowl) if question else now)
            elif rest:
                view = show_view(
                    roster.show(campaign, find(campaign, " ".join(rest))), players=False
                )
            else:
                raise GmError("usage", "show needs a NAME.", "Try: show shade")
        call.say(view.lines)
    else:
        return False
    return True


class DicePrompt:
    """The dice prompt at a table with no seats, where every answer is the GM's."""

    def __init__(self, call: Invocation) -> None:
        self.call = call

    def ask(self, question: Question) -> Exchanged | Question | None:
        """Ask once. None if the line leaves the question as it was."""
        try:
            write(sys.stdout, prompt_text(question))
            line = input()
        except (KeyboardInterrupt, EOFError):
            write(sys.stdout, "\n")
            raise
        return self.take_line(question, line)

    def take_line(self, question: Question, line: str) -> Exchanged | Question | None:
        if line.strip().lower() in ("?", "help"):
            self.call.say(help_lines(question))
            return None
        line = as_at_the_table(self.call, question, line)
        on_the_side = run_side_command(self.call, line)
        with self.call.open() as campaign:
            if on_the_side:
                return asking.resume(campaign)
            return self.take_answer(campaign, question, parse_answer(campaign, question, line))

    def take_answer(
        self, campaign: Campaign, question: Question, answer: Answer
    ) -> Exchanged | Question:
        return asking.take_answer(campaign, question.id, answer)
