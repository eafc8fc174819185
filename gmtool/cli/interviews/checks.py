"""`roll` asking for the players' dice."""

from collections.abc import Sequence
from functools import partial
from random import Random

from rich.text import Text

from gmtool.app.checks.asking import Wanted
from gmtool.cli.interviews.question import ask
from gmtool.cli.invocation import Invocation
from gmtool.core.dice.one_off import throws_for
from gmtool.core.dice.rolls import make_roll
from gmtool.core.dice.throws import Throw
from gmtool.core.errors import GmError
from gmtool.render.odds.chances import plan_pieces
from gmtool.render.terminal import QUIET, STRONG, Flow

_HELP = (
    "Type the dice (++0-, 2, 2/1, total:7), or press Enter and the tool rolls.",
    "rest rolls all that are left. back takes back one answer. Ctrl-C cancels.",
)


def _after(throws: Sequence[Throw], wanted: Sequence[Wanted], text: str) -> list[Throw]:
    """The answers so far, once `text` is taken."""
    if text.lower() in ("b", "back", "undo"):
        if not throws:
            raise GmError("bad_value", "This is the first question.", "Ctrl-C cancels the roll.")
        return list(throws[:-1])
    if text.lower() == "rest":
        return [*throws, *(Throw() for _ in wanted[len(throws) :])]
    plan = wanted[len(throws)].plan
    throw = throws_for(plan, text)[0] if text else Throw()
    make_roll(plan, throw, Random(0))  # Dice that can't be are refused while she can retype them.
    return [*throws, throw]


def ask_dice(call: Invocation, wanted: Sequence[Wanted]) -> list[tuple[Wanted, Throw]]:
    """Ask for each in turn. The campaign must be closed."""
    call.say(Text(line, QUIET) for line in _HELP)
    throws: list[Throw] = []
    while len(throws) < len(wanted):
        one = wanted[len(throws)]
        roller, again = one.plan.roller, f", roll {one.repeat + 1}" if one.repeat else ""
        head = Text.assemble((roller.name, STRONG), ": ") if roller else Text()
        call.say([Flow(head, plan_pieces(one.plan))])
        question = f"{roller.name}'s dice" if roller else "Dice"
        throws = ask(call, question + again, partial(_after, throws, wanted))
    return list(zip(wanted, throws, strict=True))
