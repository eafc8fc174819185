"""Running one line after another, at the table prompt or from a script, and what each means."""

import codecs
import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rich.text import Text

from gmtool.app.campaign.naming import find
from gmtool.app.campaign.opened import peek
from gmtool.cli import dispatch
from gmtool.cli.completion.completer import complete
from gmtool.cli.completion.offers import Offer, either, words_from
from gmtool.cli.dispatch import first_word_at, in_usual_order, takes_value
from gmtool.cli.help import help_view
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.rollers import character_request
from gmtool.cli.parse.rolls import VERSUS, RollLine, Sides, split_off_dice
from gmtool.cli.parse.words import (
    in_doubt,
    is_option,
    requoted,
    sort_words,
    split_before_text,
    split_line,
)
from gmtool.cli.registry import FREE_TEXT, OTHER_WORDS, first_words
from gmtool.cli.table_prompt.name_first import (
    as_hit_points,
    in_usual_words,
    names_a_lacked_skill,
    readings,
    with_dice_option,
)
from gmtool.cli.table_prompt.verbs import is_amount
from gmtool.core.dice.ladder import RUNG_WORDS
from gmtool.core.dice.methods import Dice, draw
from gmtool.core.dice.one_off import needs_no_character, reads_as_one_off
from gmtool.core.errors import GmError
from gmtool.core.text.decoding import decode
from gmtool.core.text.names import best_matches, nearest
from gmtool.core.text.phrases import listed, quoted
from gmtool.render import terminal
from gmtool.render.terminal import QUIET, View

_LEAVING = ("quit", "exit")
# Before these were commands, a line that opened with one rolled for whomever it named.
_LATER_COMMANDS = ("note", "count", "encounter", "use", "seats", "fudge")


def _piped_lines() -> Iterator[bytes]:
    """The lines of standard input. None is read ahead, so `import -` finds the rest of a script."""
    stream = sys.stdin
    if not isinstance(stream, io.TextIOWrapper):
        yield from (line.encode(errors="replace") for line in stream or ())
        return
    opening = b""
    while not opening.strip() and (line := stream.buffer.readline()):
        opening += line
    if 0 not in opening and not opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield from io.BytesIO(opening)
        yield from stream.buffer
        return
    # UTF-16 can't be cut into lines at a byte, so a UTF-8 copy of it all stands in for the input.
    copy = io.BytesIO(decode(opening + stream.buffer.read(), "The script").encode())
    sys.stdin = io.TextIOWrapper(copy, encoding="utf-8")
    try:
        yield from copy
    finally:
        sys.stdin = stream


def without_gmtool(words: Sequence[str]) -> list[str]:
    return list(words[1:] if words and words[0].lower() == "gmtool" else words)


def as_command(words: Sequence[str], folder: str | None) -> list[str]:
    """The line as `gmtool` would take it."""
    at = first_word_at(words)
    if at is not None and words[at] == "?":
        return [*words[:at], "help", *words[at + 1 :]]
    if at is not None and _is_roll(words[at:], folder):
        return [*words[:at], "roll", *words[at:]]
    return list(words)


def _is_roll(words: Sequence[str], folder: str | None) -> bool:
    """Whether the line is a roll with the word `roll` left out.

    A first word is taken as a command, or else as notation, a ladder word or a name, in that order.
    """
    first, commands = words[0].lower(), [*first_words(), "help", *_LEAVING]
    if first in commands or is_option(first):
        return False
    if reads_as_one_off(words) or first == "vs" or first.startswith("@"):
        return True
    names: list[str] = []
    try:
        campaign = peek(folder)
        names = campaign.files.keys
        find(campaign, words[0])
    except GmError as error:
        if error.code not in ("unknown_name", "no_campaign") and names:
            return True  # It is a name, and roll will say what is wrong with it.
    else:
        return True
    if first in (*OTHER_WORDS, "white", "black") or any(
        command.startswith(first) for command in commands
    ):
        return False
    # A typo goes to `roll` if the nearest word is a name or a rung, so that its error suggests it.
    close = best_matches(first, RUNG_WORDS) or nearest(first, [*commands, *names, *RUNG_WORDS])
    return bool(close) and close[0] not in commands


def offers(before: list[str], typed: str, folder: str | None) -> list[Offer]:
    """What Tab offers at the table prompt, where a roll needs no command."""
    before = without_gmtool(before)
    if before[1:]:
        with suppress(GmError):
            return complete(meaning(before, folder), typed, folder)
    if before:
        return complete(as_command(before, folder), typed, folder)
    return either(
        lambda typed: [offer for offer in complete([], typed, folder) if offer.word != "play"],
        words_from(_LEAVING[:1], "Leave the table prompt."),
        lambda typed: complete(["roll"], typed, folder) if typed[:1] not in ("", "-") else [],
    )(typed)


def _rolls_for_namesake(words: Sequence[str], folder: str | None) -> bool:
    """Whether a line that opens with a command's name is a roll for a character of that name."""
    return words[0].lower() in _LATER_COMMANDS and rolls_for_someone(words, folder)


def rolls_for_someone(words: Sequence[str], folder: str | None) -> bool:
    try:
        plain = sort_words(words, takes_value("roll")).words
        cut = next((at for at, word in enumerate(plain) if word.lower() in VERSUS), len(plain))
        first_side = split_off_dice(plain[:cut])[0]
        character_request(peek(folder), Sides(first_side), RollLine(force=True))
    except GmError:
        return False
    return True


def meaning(words: Sequence[str], folder: str | None) -> list[str]:
    """The command that a line stands for. Whatever rolls a trait of hers as typed is a roll."""
    first = words[0].lower()
    is_command = first in (*first_words(), "help", "?") and first not in ("wound", "heal")
    if is_command or is_option(first) or needs_no_character(words):
        return as_command(words, folder)
    try:
        campaign = peek(folder)
        campaign.fight  # noqa: B018 (reading it is the test)
    except GmError:
        return as_command(words, folder)
    if first in ("wound", "heal"):
        return as_hit_points(campaign, words) or list(words)
    said = with_dice_option(words)
    for wording in (said, usual := in_usual_words(campaign, said)):
        can_roll = rolls_for_someone(wording, folder)
        if can_roll and not names_a_lacked_skill(campaign, wording):
            return ["roll", *wording]
    lines = readings(campaign, usual, can_roll=can_roll)
    if not can_roll and (reordered := in_usual_order(words)) != list(words):
        lines.append(reordered)
    if len(lines) > 1:
        raise in_doubt("That line could mean more than one thing.", lines)
    if lines or can_roll:
        return lines[0] if lines else ["roll", *usual]
    return as_command(words, folder)


def _check_first_word(words: Sequence[str]) -> None:
    """Refuse a word that is no slip for a command. At the table it may be a name or a counter."""
    first, commands = words[0].lower(), [*first_words(), "help"]
    if is_option(first) or first in (*OTHER_WORDS, "white", "black"):
        return
    if in_usual_order(words)[0].lower() in commands or best_matches(first, commands):
        return
    if close := nearest(first, commands):
        hint = f"Did you mean {listed(close, 'or')}?"
    elif is_amount(words[1:]):
        hint = f"To start a counter: count {requoted(words[0])} N"
    else:
        hint = "help lists the commands, list the characters, and count the counters."
    raise GmError("usage", f"{quoted(words[0])} isn't a command, a name or a counter.", hint)


class _LineInvocation(Invocation):
    """After `init`, the lines that follow go to the new campaign."""

    def __init__(self, runner: "LineRunner", seed: int | None) -> None:
        super().__init__(runner.folder, seed, runner.json)
        self._runner, self.explained = runner, runner.explained
        self.command = ""

    def show(self, view: View) -> None:
        if self.command == "init" and "campaign" in view.data:
            self._runner.folder = view.data["campaign"]
            self.context.note("The lines that follow go to that campaign.")
        super().show(view)


class LineRunner:
    """Runs the lines of one sitting, and keeps what lasts from one to the next."""

    def __init__(self, call: Invocation) -> None:
        self.folder, self.json = call.folder, call.json
        self.over = False
        self.explained = call.explained
        self._dice = None if call.seed is None else Dice(call.seed)

    def run(self, line: str) -> int:
        """Run one line, and return its exit code."""
        line = re.sub(r"(?i)^(\s*note):\s", r"\1 ", line)
        typed = split_line(line)
        if not typed:
            return 0
        words = without_gmtool(typed) or ["help"]
        if words[0].lower() in _LEAVING:
            self.over = True
            return 0
        # One seed for every line would roll the same dice all night.
        call = _LineInvocation(self, draw(self._dice.next_stream(), 2**48) if self._dice else None)
        return call.attempt(lambda: self._run(line, words, call))

    def _command_words(self, line: str, typed: list[str]) -> list[str]:
        at = first_word_at(typed)
        if at is None:
            return typed
        if _rolls_for_namesake(typed[at:], self.folder):
            return [*typed[:at], "roll", *typed[at:]]
        name = typed[at].lower()
        if name in FREE_TEXT:
            dropped = len(split_line(line)) - len(typed)
            return split_before_text(line, dropped + at + 1, takes_value(name))[dropped:]
        command = meaning(typed[at:], self.folder)
        _check_first_word(command)
        return [*typed[:at], *command]

    def _run(self, line: str, typed: list[str], call: _LineInvocation) -> int:
        words = self._command_words(line, typed)
        at = first_word_at(words)
        call.command = "" if at is None else words[at].lower()
        if call.command == "play" and not {"--help", "-h"} & set(words):
            raise GmError("usage", "This is the table prompt already.", "quit leaves it.")
        if call.command == "help" and not any(map(is_option, words)):
            name = dispatch.split_command(words)[0]
            call.show(help_view(name, short=True, at_prompt=True, in_use=call.games()))
            return 0
        return dispatch.run(words, call)


def run_script(runner: LineRunner) -> int:
    """Run standard input to its end, whatever fails. Returns the worst exit code."""
    worst = 0
    for number, data in enumerate(_piped_lines(), 1):
        try:
            line = decode(data.removeprefix(codecs.BOM_UTF8), "This line").strip()
        except GmError as error:
            Invocation(as_json=runner.json).complain(error)
            line, code = data.decode(errors="replace").strip(), error.exit_code
        else:
            code = runner.run(line)
        if code and not runner.json:
            terminal.draw(sys.stderr, [Text(f"       In line {number}: {quoted(line)}", QUIET)])
        worst = max(worst, code)
        if runner.over:
            break
    return worst
