"""A question's prompt in a campaign with seats: it shows the offers, and hears the phones."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from rich.text import Text

from gmtool.app.campaign.opened import Campaign, peek
from gmtool.app.combat import asking
from gmtool.app.combat.asking import Answer, Question
from gmtool.app.combat.exchanges import Exchanged
from gmtool.app.phones.dice import has_arrived, take_phone_answers, take_typed_answer
from gmtool.app.phones.offers import decide
from gmtool.app.phones.overview import overview
from gmtool.cli.completion.completer import safe_offers
from gmtool.cli.completion.offers import Source, nothing
from gmtool.cli.interviews.dice_prompt import DicePrompt
from gmtool.cli.interviews.live_prompt import LivePrompt, Sight
from gmtool.cli.interviews.question import line_editor, shown
from gmtool.cli.invocation import Invocation
from gmtool.cli.table_prompt.meaning import without_gmtool
from gmtool.cli.table_prompt.runner import LineRunner
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import quoted
from gmtool.render.combat.questions import prompt_text
from gmtool.render.phone_prompts import offer_pieces, seat_pieces
from gmtool.render.terminal import QUIET
from gmtool.store.inbox import InboxWatch, is_served

_POLL_SECONDS = 0.02
_HELD = "A phone has answered, and waits for your line. Ctrl-U clears it."


class PhoneAnswered(Exception):
    """The question was answered on a phone before the GM typed anything."""


def with_phones(sight: Sight, campaign: Campaign) -> Sight:
    """Last week's seats stay out of the status bar until a server runs."""
    phones = overview(campaign)
    seats = seat_pieces(phones) if is_served(campaign.files.root) else []
    return replace(sight, phones=seats, offer=offer_pieces(phones))


class PhonePrompt:
    """The prompt for one question. `is_answered` says whether a phone has answered it."""

    def __init__(
        self,
        call: Invocation,
        is_answered: Callable[[], bool] = lambda: False,
        words: Source = nothing,
    ) -> None:
        self._call, self._is_answered = call, is_answered
        self._inbox = InboxWatch(call.context.location.root)
        self._sight, self._message = Sight(), ""
        editor = line_editor(lambda _, typed: safe_offers(words, typed))
        self._prompt = LivePrompt(editor, self._look, _POLL_SECONDS)

    def _look(self) -> Sight:
        if self._inbox.changed():
            self._sight = Sight()
            # Whatever she types next will report a campaign that won't read.
            with suppress(GmError, OSError):
                if self._is_answered():
                    self._sight = Sight([_HELD], answered=True)
                else:
                    self._sight = with_phones(Sight(), peek(self._call.folder))
        return self._sight

    def read_line(self, message: str) -> str:
        """Her next line, or PhoneAnswered."""
        self._inbox = InboxWatch(self._call.context.location.root)
        self._message = shown(message)
        line = self._prompt.read(self._message)
        if line is None:
            raise PhoneAnswered
        return line

    def read_answer(self, message: str) -> str:
        """As `read_line`, but a `seats` command is run and the question asked again."""
        while _is_seats_command(line := self.read_line(message)):
            LineRunner(Invocation(self._call.folder)).run(line)
        return line

    def set_aside_begun_line(self) -> None:
        """Call it after a phone's answer is taken, and before the next question is shown."""
        line = None
        with suppress(KeyboardInterrupt, EOFError):
            line = self._prompt.finish_begun_line(self._message)
        if line is not None:
            typed = quoted(line) if line else "your Enter"
            self._call.say_note(f"A phone answered first, so {typed} was set aside.")


def _is_seats_command(line: str) -> bool:
    words = without_gmtool(line.lower().split())
    return words[:1] == ["seats"] and words[1:2] in ([], ["allow"], ["deny"], ["free"])


class PhoneDicePrompt(DicePrompt):
    """The dice prompt at a table with seats, where the first answer stands, typed or sent."""

    def __init__(self, call: Invocation) -> None:
        super().__init__(call)
        self._prompts: dict[str, PhonePrompt] = {}
        """By question, so that a line which she has begun can never reach another."""

    def ask(self, question: Question) -> Exchanged | Question | None:
        if question.id not in self._prompts:
            prompt = PhonePrompt(self.call, lambda: has_arrived(peek(self.call.folder)))
            self._prompts = {question.id: prompt}
        try:
            line = self._prompts[question.id].read_line(prompt_text(question))
        except PhoneAnswered:
            return self._take_from_phones(self._prompts[question.id])
        notes = self.call.context.notes
        earlier = len(notes)
        result = self.take_line(question, line)
        # That her dice were set aside can't wait for the round's end.
        while isinstance(result, Question) and len(notes) > earlier:
            self.call.say_note(notes.pop(earlier))
        return result

    def _take_from_phones(self, prompt: PhonePrompt) -> Exchanged | Question | None:
        with self.call.open() as campaign:
            taken = take_phone_answers(campaign)
        if taken is None:
            return None
        prompt.set_aside_begun_line()
        self.call.say(Text(words, QUIET) for words in taken.words)
        return taken.result

    def take_line(self, question: Question, line: str) -> Exchanged | Question | None:
        words = without_gmtool(line.lower().split())
        if words not in (["seats", "allow"], ["seats", "deny"]):
            return super().take_line(question, line)
        with self.call.open() as campaign:
            decided = decide(campaign, allow=words[1] == "allow")
        self.call.say([Text(decided.words)])
        if decided.finished and isinstance(decided.rewritten, Exchanged):
            return decided.rewritten
        with self.call.open() as campaign:
            return asking.resume(campaign)

    def take_answer(
        self, campaign: Campaign, question: Question, answer: Answer
    ) -> Exchanged | Question:
        return take_typed_answer(campaign, question, answer)
