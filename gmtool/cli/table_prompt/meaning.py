"""What a line at the table prompt means: a command, or a roll with the `roll` left out."""

from collections.abc import Sequence

from gmtool.app.campaign.naming import find
from gmtool.app.campaign.read_only import peek
from gmtool.cli.completion.completer import complete
from gmtool.cli.completion.offers import Offer, either, words_from
from gmtool.cli.dispatch import first_word_at
from gmtool.cli.parse.words import is_option
from gmtool.cli.registry import OTHER_WORDS, first_words
from gmtool.core.dice.ladder import RUNG_WORDS
from gmtool.core.dice.one_off import reads_as_one_off
from gmtool.core.errors import GmError
from gmtool.core.text.names import best_matches, nearest

LEAVING = ("quit", "exit")


def without_gmtool(words: Sequence[str]) -> list[str]:
    return list(words[1:] if words and words[0].lower() == "gmtool" else words)


def as_command(words: Sequence[str], folder: str | None) -> list[str]:
    """The line as `gmtool` would take it."""
    at = first_word_at(words)
    if at is not None and words[at] == "?":
        return [*words[:at], "help", *words[at + 1 :]]
    if at is not None and _is_roll(words[at:], folder):
        return [*words[:at], "roll", *words[at:]]
    return list(words)


def _is_roll(words: Sequence[str], folder: str | None) -> bool:
    """A command beats notation, which beats a ladder word, which beats a name."""
    first, commands = words[0].lower(), [*first_words(), "help", *LEAVING]
    if first in commands or is_option(first):
        return False
    if reads_as_one_off(words) or first == "vs" or first.startswith("@"):
        return True
    names: list[str] = []
    try:
        campaign = peek(folder)
        names = campaign.files.keys
        find(campaign, words[0])
    except GmError as error:
        if error.code not in ("unknown_name", "no_campaign") and names:
            return True  # It is a name, and roll will say what is wrong with it.
    else:
        return True
    if first in OTHER_WORDS or any(command.startswith(first) for command in commands):
        return False
    # A slip goes to whichever can suggest the nearest word.
    close = best_matches(first, RUNG_WORDS) or nearest(first, [*commands, *names, *RUNG_WORDS])
    return bool(close) and close[0] not in commands


def offers(before: list[str], typed: str, folder: str | None) -> list[Offer]:
    before = without_gmtool(before)
    if before:
        return complete(as_command(before, folder), typed, folder)
    return either(
        lambda typed: [o for o in complete([], typed, folder) if o.word != "play"],
        words_from(LEAVING[:1], "Leave the table prompt."),
        lambda typed: complete(["roll"], typed, folder) if typed[:1] not in ("", "-") else [],
    )(typed)
