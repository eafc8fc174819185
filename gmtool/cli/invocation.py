"""One run of a command: its global options, its output, and the one handler of errors."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.campaign.context import Context
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import parse_number
from gmtool.render.terminal import BAD, QUIET, WARN, View, draw, labeled, printable, write
from gmtool.store.files import disk_fault

if TYPE_CHECKING:
    from gmtool.app.campaign.opened import Campaign

_FIXES = {
    "act_anyway": "Add --force to roll anyway.",
    "any_coins": "--coins N sets any number of coins.",
    "attack_anyway": "Add --force{} to allow it.",
    "close_round": "Add --extra{} for a second attack, or close the round with fight next.",
    "dice_method": "The 3d6 table is --method 3d6.",
    "extra_attack": "Add --extra{} for a second attack. One attack on several targets is NAME=A,B.",
    "grant_success": "Or grant the success with roll --auto.",
    "more_points": "Wait for more, name another price with --cost N, or grant some with edit "
    "--points N.",
    "name_cost": "Name it with --cost N.",
    "name_price": 'Name its price with --price "{}=N", or add --force.',
    "new_discipline": "Add one with --discipline NAME=LEVEL.",
    "add_trait": "Mend the spelling, or first add it with: edit NAME --skill SKILL=poor --new",
    "new_trait": "Mend the spelling, or add --new if that is what you mean.",
    "not_notation": "Real dice go in --dice, and a label in --note.",
    "other_blow": "The die can change --blow {}.",
    "other_spender": "Name someone else with --by, or leave it out.",
    "over_budget": "Trim something, or add --force.",
    "power_attack": 'Make it with attack NAME TARGET --with "{}".',
    "power_target": 'Name whom it is for, after the power. On a round line: "NAME:{}=TARGET"',
    "rest_anyway": "Get medical care first (heal NAME --result good), or add --force.",
    "several_targets": "Make it a shot with --difficulty NAME=RUNG, or allow it with --extra NAME.",
    "sample": "Or sample it with roll --times.",
}
"""The command line's words for each `Fix` that the rules can suggest."""
_IN_THE_WIZARD = {
    "new_discipline": "Add one on the Disciplines screen.",
    **dict.fromkeys(
        ("new_trait", "add_trait"), "Mend the spelling, or first add it on the Skills screen."
    ),
}


GLOBAL_OPTIONS = {"--json": False, "--seed": True, "--campaign": True, "-C": True}
"""Each option, and whether it takes a value."""

_T = TypeVar("_T")
_SAVED = "The change was saved, so don't repeat it. log shows it, and undo takes it back."
_MAX_SEED = 10**18 - 1


def full_hint(error: GmError, *, wizard: bool = False) -> str:
    """The error's hint, followed by its fix in the words of the command line or the wizard."""
    fixes = _FIXES | _IN_THE_WIZARD if wizard else _FIXES
    fix = fixes[error.fix.way].format(error.fix.detail) if error.fix else ""
    return f"{error.hint} {fix}".strip()


class Invocation:
    def __init__(
        self, folder: str | None = None, seed: int | None = None, as_json: bool = False
    ) -> None:
        self.folder, self.seed, self.json = folder, seed, as_json
        self.explained: set[str] = set()
        """The prompts whose help has been shown. The lines of one sitting share it."""

    def take(self, option: str, value: str | None) -> None:
        """Apply one of the global options."""
        if option == "--json":
            self.json = True
        elif option == "--seed":
            self.seed = parse_number(value or "", "--seed", -_MAX_SEED, _MAX_SEED)
        else:
            self.folder = value

    @cached_property
    def context(self) -> Context:
        return Context(self.folder, self.seed)

    def open(self) -> AbstractContextManager["Campaign"]:
        """The campaign, locked for the length of a block. Never prompt inside it."""
        # Imported here because it loads pydantic, which a one-off roll does without.
        from gmtool.app.campaign.opened import open_campaign

        return open_campaign(self.context)

    def games(self, *, idle_samples: bool = False) -> list[str]:
        """The games that help speaks of, the leading one first."""
        from gmtool.app.campaign.games import games_in_use

        return games_in_use(self.folder, idle_samples=idle_samples)

    def reworded(self, hint: str) -> str:
        """A hint in the words of the campaign's games."""
        from gmtool.cli.games.guide import reworded_hint

        return reworded_hint(hint, lambda: self.games(idle_samples=True))

    def hints(self, lines: Iterable[str]) -> Iterable[Text]:
        """A prompt's help, to be said."""
        return (Text(self.reworded(line), QUIET) for line in lines)

    @property
    def interactive(self) -> bool:
        """Prompts appear only on a terminal, and never with --json."""
        return not self.json and all(
            stream and stream.isatty() for stream in (sys.stdin, sys.stdout)
        )

    def say(self, lines: Iterable[RenderableType]) -> None:
        """Draw something on the way to the result, such as a question."""
        draw(sys.stdout, lines)

    def explain_once(self, prompt: str, lines: Iterable[RenderableType]) -> None:
        """Draw a prompt's help, the first time that it comes up in this sitting."""
        if prompt not in self.explained:
            self.explained.add(prompt)
            self.say(lines)

    def say_note(self, note: str) -> None:
        """Draw a note now, where the context's notes wait for the result."""
        self.say([labeled("Note:", note, style=WARN)])

    def _take_notes(self) -> list[str]:
        notes, self.context.notes = self.context.notes, []
        return notes

    def show(self, view: View) -> None:
        """Print a command's result. Call it once: --json promises one object."""
        try:
            self._print(view)
        except BrokenPipeError:
            raise
        except OSError as error:
            _give_up_on_output()
            cause, _ = disk_fault(error)
            raise GmError("disk", f"Can't print the result: {cause}.") from None

    def _print(self, view: View) -> None:
        if sys.stdout is None:
            raise OSError(errno.EBADF, "the output is closed")
        notes, practice = self._take_notes(), self.context.changed_practice
        if self.json:
            data = view.data | {"notes": notes, "practice": practice}
            write(sys.stdout, json.dumps({"ok": True, "data": data}) + "\n")
            return
        aside: list[RenderableType] = [labeled("Note:", note, style=WARN) for note in notes]
        if practice:
            aside.append(Text("(practice campaign)", QUIET))
        if view.document is None:
            draw(sys.stdout, [*view.lines, *aside])
        elif sys.stdout.isatty():
            write(sys.stdout, printable(view.document.replace("\r\n", "\n").lstrip("\ufeff")))
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(view.document.encode(errors="replace"))
            sys.stdout.flush()
        if view.document is not None and aside:
            draw(sys.stderr, aside)

    def do(self, view: Callable[[_T], View], work: Callable[["Campaign"], _T]) -> None:
        """Do some work in the locked campaign, and show its result."""
        with self.open() as campaign:
            result = work(campaign)
        self.show(view(result))

    def complain(self, error: GmError) -> None:
        """Print an error and its hint, as JSON if that was asked for."""
        saved = self.context.saved
        hint = _SAVED if saved else self.reworded(full_hint(error))
        if self.json and sys.stdout is not None:
            fault = {"code": error.code, "message": error.message, "hint": hint, "saved": saved}
            try:
                write(sys.stdout, json.dumps({"ok": False, "error": fault}) + "\n")
                return
            except BrokenPipeError:
                raise
            except OSError:
                _give_up_on_output()
        # The other notes describe a change that didn't happen.
        lines = [labeled("Note:", note, style=WARN) for note in self.context.lasting_notes]
        self.context.lasting_notes.clear()
        self._take_notes()
        if error.code == "cancelled":  # The GM's own choice, so it isn't called an error.
            draw(sys.stderr, [*lines, Text(f"{error.message} {hint}")])
            return
        lines.append(labeled("Error:", error.message, style=f"bold {BAD}"))
        draw(sys.stderr, [*lines, labeled("", hint, 6)] if hint else lines)

    def attempt(self, work: Callable[[], int | None]) -> int:
        """Run a command, and return its exit code. No error gets past as a traceback."""
        try:
            return work() or 0
        except BrokenPipeError:
            raise
        except (Exception, KeyboardInterrupt) as raised:
            if os.environ.get("GMTOOL_DEBUG") and not isinstance(raised, GmError):
                raise
            error = _as_gm_error(raised)
            self.complain(error)
            return error.exit_code


def _give_up_on_output() -> None:
    """Errors now go to standard error, and Python won't try the output again as it exits."""
    with suppress(AttributeError, OSError):
        sys.stdout.close()
    sys.stdout = None


def _as_gm_error(error: BaseException) -> GmError:
    if isinstance(error, GmError):
        return error
    if isinstance(error, KeyboardInterrupt | EOFError):
        return GmError("cancelled", "Cancelled.")
    if isinstance(error, OSError):
        cause, advice = disk_fault(error)
        where = f" ({error.filename})" if error.filename else ""
        return GmError("disk", f"{cause}{where}.", advice)
    return GmError(
        "internal",
        f"gmtool has a bug: {error!r}",
        "Nothing is half saved. Run it with GMTOOL_DEBUG=1 for details to report.",
    )
