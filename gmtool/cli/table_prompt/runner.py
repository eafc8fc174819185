"""Running one line after another, at the table prompt or from a script."""

import codecs
import sys

from rich.text import Text

from gmtool.cli import dispatch
from gmtool.cli.help import help_view
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.lines import split_before_text, split_line
from gmtool.cli.parse.words import is_option
from gmtool.cli.registry import FREE_TEXT
from gmtool.cli.table_prompt.meaning import LEAVING, as_command, without_gmtool
from gmtool.cli.table_prompt.namesakes import rolls_for_namesake
from gmtool.cli.terminal.piped_input import piped_lines
from gmtool.core.dice.methods import Dice, draw
from gmtool.core.errors import GmError
from gmtool.core.text.decoding import decode
from gmtool.core.text.phrases import quoted
from gmtool.render import terminal
from gmtool.render.terminal import QUIET, View


class _LineInvocation(Invocation):
    """After `init`, the lines that follow go to the new campaign."""

    def __init__(self, runner: "LineRunner", seed: int | None) -> None:
        super().__init__(runner.folder, seed, runner.json)
        self._runner = runner
        self.command = ""

    def show(self, view: View) -> None:
        if self.command == "init" and "campaign" in view.data:
            self._runner.folder = view.data["campaign"]
            self.context.note("The lines that follow go to that campaign.")
        super().show(view)


class LineRunner:
    def __init__(self, call: Invocation) -> None:
        self.folder, self.json = call.folder, call.json
        self.over = False
        self._dice = None if call.seed is None else Dice(call.seed)

    def run(self, line: str) -> int:
        """Run one line, and return its exit code."""
        typed = split_line(line)
        if not typed:
            return 0
        words = without_gmtool(typed) or ["help"]
        if words[0].lower() in LEAVING:
            self.over = True
            return 0
        # One seed for every line would roll the same dice all night.
        call = _LineInvocation(self, draw(self._dice.next_stream(), 2**48) if self._dice else None)
        codes: list[int] = []
        return call.attempt(lambda: codes.append(self._run(line, words, call))) or codes[0]

    def _meant(self, line: str, typed: list[str]) -> list[str]:
        at = dispatch.first_word_at(typed)
        if at is not None and rolls_for_namesake(typed[at:], self.folder):
            return [*typed[:at], "roll", *typed[at:]]
        if at is not None and (name := typed[at].lower()) in FREE_TEXT:
            dropped = len(split_line(line)) - len(typed)
            return split_before_text(line, dropped + at + 1, dispatch.takes_value(name))[dropped:]
        return as_command(typed, self.folder)

    def _run(self, line: str, typed: list[str], call: _LineInvocation) -> int:
        words = self._meant(line, typed)
        at = dispatch.first_word_at(words)
        call.command = "" if at is None else words[at].lower()
        if call.command == "play" and not {"--help", "-h"} & set(words):
            raise GmError("usage", "This is the table prompt already.", "quit leaves it.")
        if call.command == "help" and not any(map(is_option, words)):
            call.show(help_view(dispatch.split_command(words)[0], short=True, at_prompt=True))
            return 0
        return dispatch.run(words, call)


def run_script(runner: LineRunner) -> int:
    """Run standard input to its end, whatever fails. Returns the worst exit code."""
    worst = 0
    for number, data in enumerate(piped_lines(), 1):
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
