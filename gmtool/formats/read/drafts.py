"""A character in the making: her clues, and the record of what found no place."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_PHRASE, MAX_TEXT
from gmtool.core.settings import parse_switch
from gmtool.core.text.names import clean_name, fold
from gmtool.core.text.phrases import quoted
from gmtool.formats.escapes import literal
from gmtool.formats.read.clues import LOOSE, SECTION, Clue, Remark, at_line
from gmtool.formats.read.labels import FREE_TEXT, LISTS
from gmtool.formats.read.secrecy import find_secret, is_flagged
from gmtool.formats.read.text.lists import POWER_PART
from gmtool.formats.read.values import is_blank, whole

T = TypeVar("T")

_ROLES = dict.fromkeys(("pc", "player", "playercharacter", "hero"), "pc") | dict.fromkeys(
    ("npc", "nonplayercharacter", "villain", "enemy", "monster", "henchman", "thug"), "npc"
)
_NEW_SHEET = "Keep one. If a new character starts between them, give her a Name: line."


def phrase(text: str, what: str = "this", most: int = MAX_PHRASE) -> str:
    return clean_name(literal(text), what, most)


def _role(text: str) -> str:
    if fold(text) not in _ROLES:
        raise GmError("bad_value", f"{quoted(text)} is neither PC nor NPC.")
    return _ROLES[fold(text)]


def _is_flagged(clue: Clue) -> bool:
    if clue.key == "powers":
        # `Darkness (secret: her father's)` has a public name, and `Darkness (secret)` has none.
        name = re.split(r":| [-–—] (?=.{15})", clue.value)[0]
        secret = find_secret(clue.value)
        return is_flagged(name) and not (
            secret and secret.start() < len(name) and not is_flagged(secret[0])
        )
    return clue.key in FREE_TEXT | LISTS and is_flagged(clue.value)


def _sorted_out(clues: Iterable[Clue]) -> Iterator[Clue]:
    """An item that is flagged as the GM's goes to her whole, and a power takes its parts along."""
    secret_power = False
    for clue in clues:
        secret = secret_power if clue.key.startswith(POWER_PART) else _is_flagged(clue)
        secret_power = secret if clue.key == "powers" else secret_power
        if secret:
            yield replace(clue, key="gm_notes", value=clue.source)
        elif clue.key == LOOSE and fold(clue.source) in ("npc", "villain"):
            yield replace(clue, key="role", value=clue.source)
        elif clue.key != SECTION:
            yield clue


class SheetDraft:
    """Each clue is taken at most once. Whatever is left at the end goes to the GM."""

    def __init__(self, clues: Sequence[Clue]) -> None:
        self.line = clues[0].line
        self.clues = list(_sorted_out(clues))
        self.warnings: list[Remark] = []
        self.converted = False
        self._places = {id(clue): at for at, clue in enumerate(self.clues)}
        self._left: dict[str, list[Clue]] = defaultdict(list)
        self._kept: list[tuple[int, Remark]] = []
        for clue in self.clues:
            self._left[clue.key].append(clue)

    def take(self, *keys: str) -> list[Clue]:
        """These keys' clues, in the order written."""
        clues = [clue for key in keys for clue in self._left.pop(key, ())]
        return sorted(clues, key=lambda clue: self._places[id(clue)])

    def keep(self, clue: Clue, cause: str = "", label: str = "") -> None:
        remark = Remark(clue.line, label + literal(clue.source), literal(cause))
        self._kept.append((self._places[id(clue)], remark))

    def warn(self, line: int, text: str) -> None:
        self.warnings.append(Remark(line, literal(text)))

    @contextmanager
    def or_kept(self, clue: Clue) -> Iterator[None]:
        """If the block can't read the clue, the clue goes to the GM, with the cause."""
        try:
            yield
        except GmError as error:
            self.keep(clue, error.message)

    def needed(self, clues: Iterable[Clue], what: str, read: Callable[[Clue], T]) -> T | None:
        """The one value that these clues give. A bad one, or two that differ, are refused."""
        first: tuple[Clue, T] | None = None
        for clue in clues:
            if is_blank(clue.value) and clue.key != "name":
                continue
            try:
                value = read(clue)
            except GmError as error:
                named = fold(what) in fold(error.message[: len(what) + 4])
                message = error.message if named else f"{what}: {error.message}"
                raise at_line(clue.line, message, error.hint) from None
            if first and first[1] != value:
                earlier = f"{quoted(first[0].value)} on line {first[0].line}"
                message = f"{what} is {quoted(clue.value)} here, and {earlier}."
                raise at_line(clue.line, message, _NEW_SHEET)
            first = first or (clue, value)
        return first[1] if first else None

    def each(self, key: str, read: Callable[[str], T]) -> tuple[T, ...]:
        """The values that can be read. Any other goes to the GM."""
        values = []
        for clue in self.take(key):
            with self.or_kept(clue):
                values.append(read(clue.value))
        return tuple(values)

    def optional(self, key: str, read: Callable[[str], T], otherwise: T) -> T:
        """The first value that can be read. Any other goes to the GM."""
        values: list[T] = []
        for clue in self.take(key):
            if is_blank(clue.value):
                continue
            with self.or_kept(clue):
                value = read(clue.value)
                if values and value != values[0]:
                    raise GmError("bad_value", "It is given twice, and the first stands.")
                values.append(value)
        return values[0] if values else otherwise

    def person(self, role: str) -> dict[str, Any]:
        """The fields that all games share, but for the notes."""
        name = self.needed(self.take("name"), "The name", lambda c: phrase(c.value, "The name", 60))
        if name is None:
            raise at_line(
                self.line, "this character has no name.", "Put a line such as Name: Odo above it."
            )
        return {
            "name": name,
            "role": self.optional("role", _role, role),
            "player": self.optional("player", phrase, ""),
            "active": self.optional("active", lambda text: parse_switch(whole(text)), True),
        }

    def _prose(self, lines: Iterable[str]) -> str:
        text = literal("\n".join(lines)).strip()
        if len(text) > MAX_TEXT:
            raise GmError(
                "limit",
                f"line {self.line}: this character's notes come to over {MAX_TEXT:,} characters.",
                "What has no place on a sheet goes in them. Cut the file down to the sheets.",
            )
        return text

    def finish(self) -> tuple[str, str, tuple[Remark, ...]]:
        """The notes, the GM's notes, and what in the second had no other place."""
        notes = [clue.value for clue in self.take("notes")]
        secrets = [clue.value for clue in self.take("gm_notes")]
        for clue in self.take(*self._left):
            self.keep(clue, label=f"{clue.key.title()}: " if clue.key in LISTS else "")
        unplaced = tuple(remark for _, remark in sorted(self._kept, key=lambda kept: kept[0]))
        secrets += [remark.text for remark in unplaced]
        return self._prose(notes), self._prose(secrets), unplaced
