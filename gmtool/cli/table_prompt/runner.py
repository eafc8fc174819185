"""A sitting at the table prompt: running one line after another."""

import io
import sys
from collections.abc import Iterable

from rich.text import Text

from gmtool.cli import dispatch
from gmtool.cli.help import help_view
from gmtool.cli.invocation import Desk
from gmtool.cli.parse.lines import split_line
from gmtool.cli.parse.words import is_option
from gmtool.cli.table_prompt.meaning import LEAVING, as_command, without_gmtool
from gmtool.core.dice.methods import Dice, draw
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import quoted
from gmtool.render import terminal
from gmtool.render.terminal import QUIET, View


class _LineDesk(Desk):
    """The desk of one line. After `init`, the sitting moves to the new campaign."""

    def __init__(self, sitting: "Sitting", seed: int | None) -> None:
        super().__init__(sitting.campaign, seed, sitting.json)
        self._sitting = sitting
        self.command = ""

    def show(self, view: View) -> None:
        if self.command == "init" and "campaign" in view.data:
            self._sitting.campaign = view.data["campaign"]
            self.table.note("The lines that follow go to that campaign.")
        super().show(view)


class Sitting:
    def __init__(self, desk: Desk) -> None:
        self.campaign, self.json = desk.campaign, desk.json
        self.over = False
        self._dice = None if desk.seed is None else Dice(desk.seed)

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
        desk = _LineDesk(self, draw(self._dice.next_stream(), 2**48) if self._dice else None)
        codes: list[int] = []
        return desk.attempt(lambda: codes.append(self._run(words, desk))) or codes[0]

    def _run(self, typed: list[str], desk: _LineDesk) -> int:
        words = as_command(typed, self.campaign)
        at = dispatch.first_word_at(words)
        desk.command = "" if at is None else words[at].lower()
        if desk.command == "play" and not {"--help", "-h"} & set(words):
            raise GmError("usage", "This is the table prompt already.", "quit leaves it.")
        if desk.command == "help" and not any(map(is_option, words)):
            desk.show(help_view(dispatch.split_command(words)[0], brief=True))
            return 0
        return dispatch.run(words, desk)


def _input_lines() -> Iterable[str]:
    if not isinstance(sys.stdin, io.TextIOWrapper):
        return sys.stdin or ()
    # Read as bytes, so that `import -` finds the rest of the script where this left off.
    return (line.decode(sys.stdin.encoding, "replace") for line in sys.stdin.buffer)


def run_script(sitting: Sitting) -> int:
    """Run standard input to its end, whatever fails. Returns the worst exit code."""
    worst = 0
    for number, line in enumerate(_input_lines(), 1):
        line = line.removeprefix("\ufeff").strip()
        code = sitting.run(line)
        if code and not sitting.json:
            terminal.draw(sys.stderr, [Text(f"       In line {number}: {quoted(line)}", QUIET)])
        worst = max(worst, code)
        if sitting.over:
            break
    return worst
