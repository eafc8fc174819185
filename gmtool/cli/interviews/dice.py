"""Asking for the players' dice during an attack or a round."""

import sys

from gmtool.app.campaign.reach import has_waiting_round
from gmtool.app.combat import asking
from gmtool.app.combat.asking import LateAnswerError, Question
from gmtool.app.combat.exchanges import Exchanged
from gmtool.cli.invocation import Invocation
from gmtool.core.errors import GmError
from gmtool.render.combat.questions import help_lines, prompt_text, question_lines
from gmtool.render.terminal import write

# After these, no other answer could help.
_FINAL = ("too_late", "disk", "busy", "bad_file")


def is_waiting(call: Invocation) -> bool:
    with call.open() as campaign:
        return has_waiting_round(campaign)


def ask_until_settled(call: Invocation, result: Exchanged | Question) -> Exchanged:
    """Keep asking until the exchange is finished. The lock is never held while we wait."""
    earlier = None
    if isinstance(result, Question):
        call.explain_once("dice", help_lines(result))
    while isinstance(result, Question):
        call.say(question_lines(result, earlier))
        earlier, result = result, _ask(call, result)
    return result


def _ask(call: Invocation, question: Question) -> Exchanged | Question:
    """Ask until a line moves the round on, or calls for the question to be shown again."""
    # Slow to load, so it waits until there is something to ask.
    from gmtool.cli.interviews.dice_prompt import parse_answer, run_side_command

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
            call.say(help_lines(question))
            continue
        try:
            if run_side_command(call, text):
                with call.open() as campaign:
                    return asking.resume(campaign)
            with call.open() as campaign:
                answer = parse_answer(campaign, question, text)
                return asking.take_answer(campaign, question.id, answer)
        except LateAnswerError as error:
            if not is_waiting(call):
                raise
            call.complain(error)
            with call.open() as campaign:
                return asking.resume(campaign)
        except GmError as error:
            if error.code in _FINAL or not is_waiting(call):
                raise
            call.complain(error)


def resume_asking(call: Invocation) -> Exchanged:
    if not call.interactive:
        raise GmError(
            "usage",
            "An interrupted round is waiting for dice, and there is no terminal to ask on.",
            "Run round in a terminal to resume it, or drop it with round --cancel.",
        )
    with call.open() as campaign:
        result = asking.resume(campaign)
    return ask_until_settled(call, result)
