"""One question, with completion and an answer on offer."""

from collections.abc import Callable
from typing import TypeVar

from gmtool.cli.completion.completer import safely
from gmtool.cli.completion.offers import Source, nothing
from gmtool.cli.invocation import Invocation
from gmtool.cli.terminal.line_editor import line_editor, shown
from gmtool.core.errors import GmError
from gmtool.core.text.names import pick

T = TypeVar("T")

# After these, no other answer could help.
FINAL = ("too_late", "disk", "busy", "no_fight", "no_campaign", "cancelled")


def ask(
    call: Invocation,
    question: str,
    take: Callable[[str], T],
    offer: str = "",
    words: Source = nothing,
) -> T:
    """Ask until `take` accepts the answer. Enter alone answers `offer`."""
    editor = line_editor(lambda _, typed: safely(words, typed))
    message = shown(f"{question} [{offer}]> " if offer else f"{question}> ")
    while True:
        try:
            answer = editor.prompt(message)
        except (KeyboardInterrupt, EOFError):
            raise GmError("cancelled", "Cancelled, with nothing changed.") from None
        try:
            return take(answer.strip() or offer)
        except GmError as error:
            if error.code in FINAL:
                raise
            call.complain(error)


def confirm(call: Invocation, question: str, offer: str) -> bool:
    return ask(call, question, _is_yes, offer)


def _is_yes(text: str) -> bool:
    return pick(text, ("yes", "no"), "yes or no", "bad_value") == "yes"
