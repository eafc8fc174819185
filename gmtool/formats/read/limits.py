"""How much one file may hold. Each limit is checked as the file is read, so a refusal is quick."""

import re
from collections import Counter
from collections.abc import Iterable

from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_TEXT, MAX_TRAITS
from gmtool.formats.read.clues import LOOSE, POWER_PART, SECTION, Clue, at_line
from gmtool.formats.read.labels import PROSE, TRAITS, exact_key

MAX_BYTES = 2_000_000
MAX_CHARACTERS = 20_000
_MOST_LOOSE_LINES = 4000
_LONGEST_LINE = 8 * MAX_TEXT
"""The longest notes on one line, with every character escaped."""
_FIRST_WORD = re.compile(r"^[^\w\n]{0,8}([a-z]+)", re.I | re.M)
_HIDING_MARK = re.compile(r"(?:%%|>!)(?<![^ \n]..)\S")
_MOST_HIDING_MARKS = 5000
"""Each one starts a search for its partner."""
_SLACK = 1.25
"""Some of what is counted may turn out to be the next sheet's. The sheet has the exact check."""


def check_count(count: int) -> None:
    if count > MAX_CHARACTERS:
        message = f"this has over {MAX_CHARACTERS:,} characters in it."
        raise GmError("limit", message, "Split it up.")


def check_text(text: str) -> int:
    """Refuses what a glance shows to be past a limit. Returns the length of the longest line."""
    lengths = list(map(len, text.split("\n")))
    if (longest := max(lengths)) > _LONGEST_LINE:
        message = f"this line is over the limit of {_LONGEST_LINE:,} characters."
        raise at_line(lengths.index(longest) + 1, message, "Save it with its line breaks.")
    for word, count in Counter(_FIRST_WORD.findall(text)).items():
        if count > MAX_CHARACTERS and exact_key(word) in TRAITS | {"name"}:
            message = (
                f"{word} is given {count:,} times, and the limit is {MAX_CHARACTERS:,} sheets."
            )
            raise GmError("limit", message, "Split it up.")
    if len(_HIDING_MARK.findall(text)) > _MOST_HIDING_MARKS:
        message = f"this has over {_MOST_HIDING_MARKS:,} marks of hidden text, such as %%."
        raise GmError("limit", message, "Split it up.")
    return longest


def notes_too_long(line: int) -> GmError:
    return GmError(
        "limit",
        f"line {line}: this character's notes come to over {MAX_TEXT:,} characters.",
        "What has no place on a sheet goes in them. Cut the file down to the sheets.",
    )


def too_many(line: int, key: str) -> GmError:
    return at_line(line, f"a sheet holds at most {MAX_TRAITS} {key}.", "Cut some.")


class SheetSize:
    """What has been read since a sheet began. It refuses one that can no longer fit."""

    def __init__(self, *, has_notes: bool = True) -> None:
        """The lines between sheets go in no one's notes, so only their number counts."""
        self._has_notes = has_notes
        self._letters: Counter[str] = Counter()
        self._items: Counter[str] = Counter()

    def add(self, clues: Iterable[Clue]) -> None:
        for clue in clues:
            if clue.key == "powers":
                self._forget_last_power()
            if self._has_notes and (clue.key in PROSE or clue.key.endswith(("text", "downside"))):
                self._add_text(clue, clue.value)
                continue
            self._items[clue.key] += 1
            count = self._items[clue.key]
            if clue.key == LOOSE:
                self._add_text(clue, clue.source)
            if clue.key in (LOOSE, SECTION) or not self._has_notes:
                if count > _MOST_LOOSE_LINES:
                    message = f"over {_MOST_LOOSE_LINES:,} lines up to here have no place."
                    raise at_line(clue.line, message, "Cut the file down to the sheets.")
            elif count > MAX_TRAITS * _SLACK:
                raise too_many(clue.line, f"entries under {clue.key.removeprefix(POWER_PART)}")

    def _add_text(self, clue: Clue, text: str) -> None:
        self._letters[clue.key] += len(text) + 1
        if self._has_notes and self._letters[clue.key] > MAX_TEXT * _SLACK:
            raise notes_too_long(clue.line)

    def _forget_last_power(self) -> None:
        """Each power has limits of its own."""
        for counts in (self._letters, self._items):
            for key in [key for key in counts if key.startswith(POWER_PART)]:
                del counts[key]
