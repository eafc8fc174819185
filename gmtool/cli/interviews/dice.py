"""Asking for the players' dice during an attack or a round."""

import sys

from gmtool.app.combat import asking
from gmtool.app.combat.asking import Question
from gmtool.app.combat.exchanges import Exchanged
from gmtool.cli.invocation import Desk
from gmtool.core.errors import GmError
from gmtool.render.combat.questions import help_lines, prompt_text, question_lines
from gmtool.render.terminal import write

# After these, no other answer could help.
_FINAL = ("too_late", "disk", "busy", "bad_file")


def answered(desk: Desk, result: Exchanged | Question) -> Exchanged:
    """Keep asking until the exchange is finished. The lock is never held while we wait."""
    earlier = None
    if isinstance(result, Question):
        desk.say(help_lines())
    while isinstance(result, Question):
        desk.say(question_lines(result, earlier))
        earlier, result = result, _ask(desk, result)
    return result


def _ask(desk: Desk, question: Question) -> Exchanged | Question:
    while True:
        try:
            write(sys.stdout, prompt_text(question))
            text = input()
        except (KeyboardInterrupt, EOFError):
            write(sys.stdout, "\n")
            raise GmError(
                "cancelled",
                "Paused, with every answer kept.",
                "round resumes it, and round --cancel drops it.",
            ) from None
        if text.strip().lower() in ("?", "help"):
            desk.say(help_lines())
            continue
        try:
            return asking.answer(desk.table, question.step, text)
        except GmError as error:
            if error.code in _FINAL or not asking.is_waiting(desk.table):
                raise
            desk.complain(error)


def resumed(desk: Desk) -> Exchanged:
    if not desk.interactive:
        raise GmError(
            "usage",
            "An interrupted round is waiting for dice, and there is no terminal to ask on.",
            "Run round in a terminal to resume it, or drop it with round --cancel.",
        )
    return answered(desk, asking.resume(desk.table))
