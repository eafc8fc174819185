"""Asking for the dice of a check, of the GM and of the players' phones."""

from collections.abc import Sequence
from random import Random

from rich.text import Text

from gmtool.app.checks.characters import Wanted
from gmtool.app.phones.dice import OpenChecks, asking_phones, throw_words
from gmtool.cli.interviews.phones import PhoneAnswered, PhonePrompt
from gmtool.cli.interviews.question import ask
from gmtool.cli.invocation import Invocation
from gmtool.core.dice.methods import Throw
from gmtool.core.dice.one_off import throws_for
from gmtool.core.dice.rolls import make_roll
from gmtool.core.errors import GmError
from gmtool.core.text.names import pick
from gmtool.render.odds.chances import plan_pieces
from gmtool.render.terminal import QUIET, STRONG, Flow
from gmtool.store.inbox import is_served

_HELP = (
    "Type the dice (++0-, 2, 2/1, total:7), or press Enter and the tool rolls.",
    "rest rolls all that are left. back [NAME] asks again. Ctrl-C cancels.",
)


class _CheckInterview:
    """Asks for each roll in turn. With `phones`, the first answer stands, typed or sent."""

    def __init__(
        self, call: Invocation, wanted: Sequence[Wanted], phones: OpenChecks | None = None
    ) -> None:
        self._call, self._wanted, self._phones = call, wanted, phones
        self._throws: dict[int, Throw] = {}
        """By their place in `wanted`, in the order in which they were taken."""

    def _unanswered(self) -> list[int]:
        return [index for index in range(len(self._wanted)) if index not in self._throws]

    def _name(self, index: int) -> str:
        """Whose dice, and which of her rolls."""
        roll = self._wanted[index]
        again = f", roll {roll.repeat + 1}" if roll.repeat else ""
        return (f"{roll.plan.roller.name}'s dice" if roll.plan.roller else "Dice") + again

    def _add(self, index: int, typed: Throw) -> None:
        throw = self._phones.answer(index, typed) if self._phones else typed
        if throw != typed:
            sent = f"{self._name(index)} came from the phone first, and stand"
            self._call.say_note(f"{sent}: {throw_words(throw)}.")
        self._throws[index] = throw

    def _latest_of(self, name: str) -> int:
        """Her latest roll that has its dice, which may still be waiting in the inbox."""
        rollers = [roll.plan.roller.name if roll.plan.roller else "" for roll in self._wanted]
        name = pick(name, dict.fromkeys(filter(None, rollers)), "roller")
        given = {*self._throws, *(self._phones.throws() if self._phones else ())}
        if hers := [index for index in given if rollers[index] == name]:
            return max(hers)
        message = f"{name} has given no dice at this prompt."
        raise GmError("nothing_to_do", message, "back alone takes back the last answer.")

    def _back(self, index: int) -> None:
        self._throws.pop(index, None)
        if self._phones:
            self._phones.reopen(index)

    def _take(self, text: str) -> None:
        if text == "?":
            self._call.say(self._call.hints(_HELP))
        elif text.lower() in ("b", "back", "undo"):
            if not self._throws:
                hint = "Ctrl-C cancels the roll."
                raise GmError("bad_value", "This is the first question.", hint)
            self._back(next(reversed(self._throws)))
        elif text.lower().startswith("back "):
            self._back(self._latest_of(text.split(maxsplit=1)[1]))
        elif text.lower() == "rest":
            for index in self._unanswered():
                self._add(index, Throw())
        else:
            index = self._unanswered()[0]
            plan = self._wanted[index].plan
            throw = throws_for(plan, text)[0] if text else Throw()
            # Dice that can't be are refused while she can retype them.
            make_roll(plan, throw, Random(0))
            self._add(index, throw)

    def _ask_beside(self, phones: OpenChecks, index: int) -> None:
        prompt = PhonePrompt(self._call, lambda: index in phones.throws())
        try:
            ask(self._call, self._name(index), self._take, read=prompt.read_answer)
        except PhoneAnswered:
            self._throws[index] = throw = phones.throws()[index]
            prompt.set_aside_begun_line()
            sent = f"{self._name(index)} from the phone: {throw_words(throw)}"
            self._call.say([Text(sent, QUIET)])

    def run(self) -> list[tuple[Wanted, Throw]]:
        self._call.explain_once("check", self._call.hints(_HELP))
        while unanswered := self._unanswered():
            index = unanswered[0]
            plan = self._wanted[index].plan
            head = Text.assemble((plan.roller.name, STRONG), ": ") if plan.roller else Text()
            self._call.say([Flow(head, plan_pieces(plan))])
            if self._phones:
                self._ask_beside(self._phones, index)
            else:
                ask(self._call, self._name(index), self._take)
        return [(roll, self._throws[index]) for index, roll in enumerate(self._wanted)]


def ask_dice(
    call: Invocation, wanted: Sequence[Wanted], *, phones: bool
) -> list[tuple[Wanted, Throw]]:
    """With `phones`, those who are seated are asked too. The campaign must be closed."""
    if not (phones and is_served(call.context.location.root)):
        return _CheckInterview(call, wanted).run()
    with asking_phones(call.context, wanted) as checks:
        return _CheckInterview(call, wanted, checks).run()
