"""Running one line after another, at the table prompt or from a script."""

import codecs
import io
import re
import sys
from collections.abc import Iterator

from rich.text import Text

from gmtool.cli import dispatch
from gmtool.cli.dispatch import first_word_at, takes_value
from gmtool.cli.help import help_view
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.words import (
    is_option,
    split_before_text,
    split_line,
)
from gmtool.cli.registry import FREE_TEXT
from gmtool.cli.table_prompt.meaning import (
    LEAVING,
    check_first_word,
    meaning,
    rolls_for_namesake,
    without_gmtool,
)
from gmtool.core.dice.methods import Dice, draw
from gmtool.core.errors import GmError
from gmtool.core.text.decoding import decode
from gmtool.core.text.phrases import quoted
from gmtool.render import terminal
from gmtool.render.terminal import QUIET, View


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
        if words[0].lower() in LEAVING:
            self.over = True
            return 0
        # One seed for every line would roll the same dice all night.
        call = _LineInvocation(self, draw(self._dice.next_stream(), 2**48) if self._dice else None)
        return call.attempt(lambda: self._run(line, words, call))

    def _command_words(self, line: str, typed: list[str]) -> list[str]:
        at = first_word_at(typed)
        if at is None:
            return typed
        if rolls_for_namesake(typed[at:], self.folder):
            return [*typed[:at], "roll", *typed[at:]]
        name = typed[at].lower()
        if name in FREE_TEXT:
            dropped = len(split_line(line)) - len(typed)
            return split_before_text(line, dropped + at + 1, takes_value(name))[dropped:]
        command = meaning(typed[at:], self.folder)
        check_first_word(command)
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
