"""Which file is whose sheet, in a folder where people and sync tools copy and rename files."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from gmtool.core.errors import GmError
from gmtool.core.text.names import fold, name_words
from gmtool.store.disk.files import MAX_SHEET_BYTES, read_file
from gmtool.store.disk.text import plain_text
from gmtool.store.documents.sheet_names import SHEET_FOLDER, loosely, sheet_files

_SLUG = re.compile("[a-z0-9-]+")


def _words(key: str) -> tuple[str, ...]:
    return tuple(key.split("-")) if _SLUG.fullmatch(key) else name_words(key)


def _shortenings(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """What a file may have been called before it was `zip copy`, `Copy of zip` or `zip2`."""
    for cut in range(1, len(words)):
        yield words[:cut]
        yield words[cut:]
    if words and words[-1][-1:].isdigit():
        yield (*words[:-1], words[-1].rstrip("0123456789"))


class SheetFolder:
    """A second file for one character is a copy, which has no key.

    Only files with related names are opened to find that out, so that the cost stays flat.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = sheet_files(folder)
        self._names: dict[str, str] = {}
        self._new: dict[str, str] = {}
        originals = self._originals()
        self.copies = {self.path(copy): self.path(key) for copy, key in originals.items()}
        """The path of each copy, and that of the sheet in use."""
        self.keys = [key for key in self._files if key not in originals]
        self._hidden = set(originals)

    def _name(self, key: str) -> str:
        """The folded name on a sheet, without validating it. Empty if there is none to read."""
        if key not in self._names:
            try:
                data = read_file(self._folder / self._files[key], key, MAX_SHEET_BYTES)
                fields = json.loads(plain_text(data or b"") or "")
                name = next(value for field, value in fields.items() if fold(field) == "name")
                self._names[key] = fold(str(name))
            except (AttributeError, GmError, RecursionError, StopIteration, ValueError):
                self._names[key] = ""
        return self._names[key]

    def _originals(self) -> dict[str, str]:
        """For each copy's key, the key of its original."""
        by_words: dict[tuple[str, ...], str] = {}
        related: set[str] = set()
        for key in self._files:
            if (first := by_words.setdefault(_words(key), key)) != key:
                related |= {first, key}
        for words, key in by_words.items():
            for shorter in _shortenings(words):
                if shorter in by_words:
                    related |= {by_words[shorter], key}
        holders: dict[str, str] = {}
        originals = {}
        # The file that gmtool itself would have named comes first, then the shortest.
        for key in sorted(related, key=lambda k: (fold(k) != self._name(k), len(k), k.swapcase())):
            if self._name(key) and holders.setdefault(self._name(key), key) != key:
                originals[key] = holders[self._name(key)]
        return originals

    @cached_property
    def _by_fold(self) -> dict[str, str]:
        return {fold(key): key for key in self._files if key not in self._hidden}

    def original_of(self, key: str, name: str) -> str | None:
        """The sheet that a loaded one is a copy of, though their file names are unrelated."""
        if fold(key) == fold(name):
            return None
        holder = self._by_fold.get(fold(name))
        return holder if holder and self._name(holder) == fold(name) else None

    def file_name(self, key: str) -> str:
        return self._new.get(key) or self._files.get(key) or f"{key}.json"

    def path(self, key: str) -> str:
        return f"{SHEET_FOLDER}/{self.file_name(key)}"

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {loosely(name): name for name in self._files.values()}

    def free_key(self, stem: str) -> str:
        keys = chain([stem], (f"{stem}-{number}" for number in count(2)))
        return next(key for key in keys if loosely(f"{key}.json") not in self._spellings)

    def path_to_write(self, key: str) -> str:
        """A new sheet never takes the file of a copy, nor one that differs only in case."""
        if key not in self._new and (key not in self._files or key in self._hidden):
            self._new[key] = name = f"{self.free_key(key)}.json"
            self._spellings[loosely(name)] = name
        return self.path(key)

    def located(self, path: str) -> str:
        """Today's spelling of a path that was recorded before a file's name was respelled."""
        folder, _, name = path.partition("/")
        if folder != SHEET_FOLDER or name in self._files.values():
            return path
        return f"{folder}/{self._spellings.get(loosely(name), name)}"


def copy_fault(copy: str, original: str) -> GmError:
    return GmError(
        "duplicate_name",
        f"{copy} is a second sheet for the character in {original}, which is the one in use.",
        "Delete one, or change the name in it. gmtool check --repair sets the copy aside.",
    )
