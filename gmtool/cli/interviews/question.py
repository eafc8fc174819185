"""One question, with completion and an answer on offer, in the table prompt's line editor."""

import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_completions
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.utils import is_dumb_terminal

from gmtool.cli.completion.completer import safe_offers
from gmtool.cli.completion.offers import Offer, Source, nothing
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.words import requoted, split_at_cursor
from gmtool.core.errors import GmError
from gmtool.core.text.names import pick
from gmtool.render.terminal import ascii_only, printable

T = TypeVar("T")

# After these, no other answer could help.
_FINAL = ("too_late", "disk", "busy", "no_fight", "no_campaign", "cancelled")

Offering = Callable[[list[str], str], list[Offer]]
"""From the words before the cursor's, and that one so far, to what it could become."""


def shown(text: str) -> str:
    """Text as the terminal can safely show it."""
    return printable(text, ascii_only(sys.stdout))


class _Completer(Completer):
    def __init__(self, offering: Offering) -> None:
        self._offering = offering

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        before, typed, length = split_at_cursor(document.current_line_before_cursor)
        for offer in self._offering(before, typed):
            ends = not offer.unfinished and not document.text_after_cursor.startswith(" ")
            text = requoted(offer.text, closed=not offer.unfinished)
            if ends:
                text += " "
            yield Completion(text, -length, shown(offer.word), shown(offer.about))


def _bindings(completer: Completer) -> KeyBindings:
    bindings = KeyBindings()

    @bindings.add("tab", filter=~has_completions)
    def _(event: KeyPressEvent) -> None:
        # A lone offer is taken at once, so that keys typed ahead land after it.
        buffer = event.current_buffer
        completions = list(completer.get_completions(buffer.document, CompleteEvent(False, True)))
        if len(completions) == 1:
            buffer.apply_completion(completions[0])
        elif completions:
            buffer.start_completion(insert_common_part=True)

    return bindings


def line_editor(offering: Offering, **options: Any) -> PromptSession[str]:
    output = create_output()
    if isinstance(output, Vt100_Output):
        # Asking where the cursor is stalls each line on a terminal that doesn't answer.
        output.enable_cpr = False
    completer = _Completer(offering)
    return PromptSession(
        completer=completer,
        complete_style=CompleteStyle.MULTI_COLUMN,
        complete_while_typing=False,
        reserve_space_for_menu=7,
        key_bindings=_bindings(completer),
        # Left to itself, the library falls back to a plain prompt.
        output=None if is_dumb_terminal() else output,
        **options,
    )


def ask(
    call: Invocation,
    question: str,
    take: Callable[[str], T],
    offer: str = "",
    words: Source = nothing,
    read: Callable[[str], str] | None = None,
) -> T:
    """Ask until `take` accepts the answer. Enter alone answers `offer`.

    `read` gets each line, in place of a line editor that completes from `words`.
    """
    read = read or line_editor(lambda _, typed: safe_offers(words, typed)).prompt
    message = shown(f"{question} [{offer}]> " if offer else f"{question}> ")
    while True:
        try:
            answer = read(message)
        except (KeyboardInterrupt, EOFError):
            raise GmError("cancelled", "Cancelled, with nothing changed.") from None
        try:
            return take(answer.strip() or offer)
        except GmError as error:
            if error.code in _FINAL:
                raise
            call.complain(error)


def confirm(call: Invocation, question: str, offer: str) -> bool:
    return ask(call, question, _is_yes, offer)


def _is_yes(text: str) -> bool:
    return pick(text, ("yes", "no"), "yes or no", "bad_value") == "yes"
