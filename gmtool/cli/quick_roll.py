"""The quick path: a roll with no character, without loading Typer or pydantic.

It takes only lines that it is sure of. Anything else, and every error, goes the ordinary way.
"""

from collections.abc import Sequence

from gmtool.app.checks.rolling import roll_one_off
from gmtool.cli.invocation import GLOBAL_OPTIONS, Invocation
from gmtool.cli.parse.rolls import RollLine, one_off_request, split_sides
from gmtool.cli.parse.words import sort_words
from gmtool.core.errors import GmError
from gmtool.render.rolls import rolled_view

_OPTIONS = GLOBAL_OPTIONS | dict.fromkeys(("--dice", "--method", "--ladder", "--note"), True)


def quick_roll(line: Sequence[str]) -> int | None:
    """The exit code, or None if the line isn't one for this path."""
    if "roll" not in line:
        return None
    try:
        before = sort_words(line[: line.index("roll")], GLOBAL_OPTIONS)
        after = sort_words(line[line.index("roll") + 1 :], _OPTIONS)
        options = dict(before.options + after.options)
        doubtful = before.words or before.doubtful or after.doubtful or after.after_dice
        if doubtful or len(options) < len(before.options + after.options):
            return None
        call = Invocation()
        for option, value in options.items():
            if option in GLOBAL_OPTIONS:
                call.take(option, value)
        dice = options.get("--dice")
        typed = RollLine(
            after.words,
            dice=() if dice is None else (dice,),
            method=options.get("--method"),
            ladder=options.get("--ladder"),
            note=options.get("--note") or "",
        )
        if (sides := split_sides(typed)).may_need_characters:
            return None
        request = one_off_request(sides, typed, call.context.settings())
        view = rolled_view(roll_one_off(call.context, request))
    except (GmError, OSError):
        return None
    return call.attempt(lambda: call.show(view))
