"""Lines that open with a word that is both a command and a character, as Count Orlok is."""

from collections.abc import Sequence

from gmtool.app.campaign.read_only import peek
from gmtool.cli.dispatch import takes_value
from gmtool.cli.parse.rollers import character_request
from gmtool.cli.parse.rolls import VERSUS, RollLine, Sides
from gmtool.cli.parse.words import sort_words
from gmtool.core.errors import GmError

# Before these were commands, a line that opened with one rolled for whomever it named.
_LATER_COMMANDS = ("note", "count", "encounter", "use")


def rolls_for_namesake(words: Sequence[str], folder: str | None) -> bool:
    """Whether the line is a character's name and traits of hers, and so a roll."""
    if words[0].lower() not in _LATER_COMMANDS:
        return False
    try:
        plain = sort_words(words, takes_value("roll")).words
        cut = next((at for at, word in enumerate(plain) if word.lower() in VERSUS), len(plain))
        character_request(peek(folder), Sides(plain[:cut]), RollLine(force=True))
    except GmError:
        return False
    return True
