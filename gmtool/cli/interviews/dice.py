"""Asking for the players' dice during an attack or a round."""

from typing import TYPE_CHECKING

from gmtool.app.campaign.reach import has_waiting_round
from gmtool.app.combat import asking
from gmtool.app.combat.asking import LateAnswerError, Question
from gmtool.app.combat.exchanges import Exchanged
from gmtool.cli.invocation import Invocation
from gmtool.core.errors import GmError
from gmtool.render.combat.questions import help_lines, question_lines
from gmtool.store.inbox import has_inbox

if TYPE_CHECKING:
    from gmtool.cli.interviews.dice_prompt import DicePrompt

# After these, no other answer could help.
_FINAL = ("too_late", "disk", "busy", "bad_file")


def is_waiting(call: Invocation) -> bool:
    with call.open() as campaign:
        return has_waiting_round(campaign)


def ask_until_settled(call: Invocation, result: Exchanged | Question) -> Exchanged:
    """Keep asking until the exchange is finished. The lock is never held while we wait."""
    if not isinstance(result, Question):
        return result
    prompt = _dice_prompt(call)
    call.explain_once("dice", help_lines(result))
    earlier = None
    while isinstance(result, Question):
        call.say(question_lines(result, earlier))
        earlier, result = result, _ask(call, prompt, result)
    return result


def _dice_prompt(call: Invocation) -> "DicePrompt":
    # These are slow to load, so they wait until there is something to ask.
    if has_inbox(call.context.location.root):
        from gmtool.cli.interviews.phones import PhoneDicePrompt

        return PhoneDicePrompt(call)
    from gmtool.cli.interviews.dice_prompt import DicePrompt

    return DicePrompt(call)


def _ask(call: Invocation, prompt: "DicePrompt", question: Question) -> Exchanged | Question:
    """Ask until an answer moves the round on, or calls for the question to be shown again."""
    while True:
        try:
            if result := prompt.ask(question):
                return result
        except (KeyboardInterrupt, EOFError):
            raise GmError(
                "cancelled",
                "Paused, with every answer kept.",
                "round resumes it, and round --cancel drops it.",
            ) from None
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
