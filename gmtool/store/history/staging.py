"""Changing several files together: whole texts are staged and renamed, and additions appended.

A rename uses up its staged file. So a staged file that is still there proves that its change
was never made, which the target's text can't: someone may have put the old text back.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from operator import eq
from pathlib import Path

from gmtool.core.text.decoding import decode, not_text
from gmtool.core.value_class import value_class
from gmtool.store.disk import (
    HISTORY_FOLDER,
    check_writable,
    discard,
    remove,
    rename,
    stage,
    staging_place,
    sync_folder,
    through_link,
)
from gmtool.store.files import Change, Content, Link, content_at, fingerprint, has_link

BOM = "\ufeff"
_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_LINE_END = r"(?:\r\n|\n|\r)"
_CONTEXT = 60


@value_class
class Addition:
    """Whole lines, and enough about their place to tell them from lines that read the same."""

    text: str
    follows: str = ""
    """The last few characters before them."""
    twins: int = 0
    """How often the file had these lines already."""
    made_file: bool = False
    ended_line: bool = False
    """The file's last line had no end, so it was given one."""


def _opened(data: bytes | None, path: str) -> tuple[str, str]:
    """The text with its BOM, and the encoding that gives the same bytes back."""
    data = data or b""
    text = decode(data, path)
    for encoding in _ENCODINGS:
        for whole in (text, BOM + text):
            with suppress(UnicodeEncodeError):
                if whole.encode(encoding) == data:
                    return whole, encoding
    raise not_text(path)


def _saved(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode(errors="replace")


def _places(whole: str, text: str) -> list[re.Match[str]]:
    lines = _LINE_END.join(map(re.escape, text.removesuffix("\n").split("\n")))
    return list(re.finditer(rf"(?<![^\r\n{BOM}])(?!(?<=\r)\n){lines}(?:{_LINE_END}|\Z)", whole))


def _context(whole: str, end: int) -> str:
    return " ".join(whole[max(end - 4 * _CONTEXT, 0) : end].split())[-_CONTEXT:]


def added(data: bytes | None, text: str, path: str) -> tuple[bytes, Addition]:
    """The file with `text` at its end, in the file's own encoding and line ends."""
    whole, encoding = _opened(data, path)
    text = _saved(re.sub(_LINE_END, "\n", text), "utf-8").decode().removesuffix("\n") + "\n"
    unended = bool(whole.removeprefix(BOM)) and whole[-1] not in "\r\n"
    addition = Addition(
        text, _context(whole, len(whole)), len(_places(whole, text)), data is None, unended
    )
    more = f"\n{text}" if unended else text
    if "\r\n" in whole:
        more = more.replace("\n", "\r\n")
    return _saved(whole + more, encoding), addition


def taken_out(data: bytes | None, addition: Addition, path: str) -> bytes | None:
    """The file without the addition. Raises LookupError if that is no longer there as it was."""
    whole, encoding = _opened(data, path)
    places = _places(whole, addition.text)
    contexts = [_context(whole, place.start()) for place in places]
    if addition.follows not in contexts and len(places) <= addition.twins:
        raise LookupError(path)

    def likeness(n: int) -> tuple[int, int]:
        alike = map(eq, reversed(contexts[n]), reversed(addition.follows))
        return sum(takewhile(bool, alike)), -abs(n - addition.twins)

    place = places[max(range(len(places)), key=likeness)]
    head, tail = whole[: place.start()], whole[place.end() :]
    if addition.ended_line and not tail:
        head = head.removesuffix("\n").removesuffix("\r")
    return None if addition.made_file and not head + tail else _saved(head + tail, encoding)


@value_class
class Step:
    """One file's part in a commit, with its fingerprints before and after."""

    path: str
    before: str
    after: str
    of_link: bool
    """It adds or removes a link. Any other write goes through one."""


def steps_of(changes: Mapping[str, Change]) -> tuple[Step, ...]:
    return tuple(
        Step(path, fingerprint(change[0]), fingerprint(change[1]), has_link(change))
        for path, change in changes.items()
    )


class Staging:
    def __init__(self, root: Path, steps: tuple[Step, ...]) -> None:
        self._root = root
        self._steps = {f"{index}.tmp": step for index, step in enumerate(steps)}

    def _target(self, step: Step) -> Path:
        path = self._root / step.path
        return through_link(path) if step.after and not step.of_link else path

    def _scratch(self, name: str, step: Step) -> Path:
        return staging_place(self._target(step), self._root / HISTORY_FOLDER / name)

    def _stage(self, name: str, step: Step, content: Content) -> None:
        """A removal is staged as an empty file, to leave the same proof as a write."""
        data = content if isinstance(content, bytes) else b""
        scratch = stage(self._target(step), data, self._root / HISTORY_FOLDER / name)
        if isinstance(content, Link):
            remove(scratch)
            scratch.symlink_to(content.target)

    def _put(self, name: str, step: Step, *, removal: bool) -> None:
        if removal:
            remove(self._target(step))
            discard(self._scratch(name, step))
        else:
            rename(self._scratch(name, step), self._target(step))

    def _found(self, step: Step) -> str:
        return fingerprint(content_at(self._root, step.path, as_link=step.of_link))

    def _is_staged(self, name: str, step: Step) -> bool:
        scratch = self._scratch(name, step)
        if not step.after:
            return scratch.exists()
        return fingerprint(content_at(scratch.parent, scratch.name, as_link=True)) == step.after

    def stage(self, changes: Mapping[str, Change]) -> None:
        for name, step in self._steps.items():
            check_writable(self._target(step))
            self._stage(name, step, changes[step.path][1])

    def apply(self) -> None:
        for name, step in self._steps.items():
            self._put(name, step, removal=not step.after)
        self._sync()

    def finish(self) -> bool:
        """Apply the rest after a crash, but only if every file is as the crash left it."""
        rest = {name: s for name, s in self._steps.items() if self._found(s) != s.after}
        if not all(self._found(s) == s.before and self._is_staged(n, s) for n, s in rest.items()):
            return False
        for name, step in rest.items():
            self._put(name, step, removal=not step.after)
        self._sync()
        return True

    def take_back(self, changes: Mapping[str, Change]) -> None:
        """Reverse what was applied. It is staged again first, in case of a crash meanwhile."""
        for name, step in reversed(self._steps.items()):
            if self._found(step) != step.before:
                before, after = changes[step.path]
                self._stage(name, step, after)
                self._stage("back.tmp", step, before)
                self._put("back.tmp", step, removal=before is None)
        self._sync()

    def _sync(self) -> None:
        for folder in {self._target(step).parent for step in self._steps.values()}:
            sync_folder(folder)

    def clear(self) -> None:
        for name, step in self._steps.items():
            discard(self._scratch(name, step))
