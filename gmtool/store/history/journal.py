"""The one commit point, and the record of each operation that undo draws on.

A commit stages the new files and its record. Its line in the log is the moment that it happens.
Only renames follow, ending with the record's, and recovery makes those that a crash left unmade.

The files are the truth, and the log travels with them. The journal is believed only as far as
it ends where the log ends. The rest of it is set aside by the next commit.
"""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import field, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from gmtool.core.errors import GmError
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class
from gmtool.store.disk import (
    HISTORY_FOLDER,
    LOG_FILE,
    discard,
    patiently,
    rename,
    rescue_path,
    sync_folder,
    write_git_files,
    write_synced,
)
from gmtool.store.files import (
    REPAIRABLE,
    Change,
    Content,
    Link,
    disk_error,
    disk_fault,
    parse_document,
    read_file,
)
from gmtool.store.history.additions import Addition
from gmtool.store.history.entries import Entry
from gmtool.store.history.log import LineId, dump_entry, ends_mid_line, ids_backward
from gmtool.store.history.staging import Staging, Step, steps_of
from gmtool.store.migrations import FORMAT

T = TypeVar("T")

UNDO_DEPTH = 500
MISMATCH = "no longer matches the campaign, as after a restore or a merge"
_MAX_RECORD_BYTES = 2_000_000_000


@value_class
class Operation:
    """What one commit changes, and what can be undone and redone after it."""

    changes: Mapping[str, Change]
    undo: tuple[int, ...]
    redo: tuple[int, ...]
    additions: Mapping[str, Addition] = field(default_factory=dict)
    """Those of the changes that only add text. Their files' whole text isn't recorded."""


@value_class
class Marker:
    """An operation, what could be undone and redone after it, and where the log then ended."""

    number: int = 0
    undo: tuple[int, ...] = ()
    redo: tuple[int, ...] = ()
    log_size: int = 0
    time: str = ""

    def is_of(self, line: LineId) -> bool:
        """Two copies of a campaign may each use a number, so the time counts if it was kept."""
        return self.number == line.number and self.time in ("", line.time)


@value_class
class Record:
    """What the journal keeps of one operation."""

    summary: str
    log_line: str
    marker: Marker
    steps: tuple[Step, ...] = ()
    """For recovery after a crash. `changes` and `additions` are for undo."""
    changes: Mapping[str, Change] = field(default_factory=dict)
    additions: Mapping[str, Addition] = field(default_factory=dict)


def _dump(document: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT, **document}, separators=(",", ":")).encode()


def _dump_marker(marker: Marker) -> bytes:
    return _dump(vars(marker))


def _stored(content: Content) -> Any:
    if isinstance(content, Link):
        return {"link": content.target}
    # surrogateescape carries any bytes, so a UTF-16 sheet is restored exactly.
    return None if content is None else content.decode("utf-8", "surrogateescape")


def _dump_record(record: Record) -> bytes:
    document = {
        **vars(record),
        "marker": vars(record.marker),
        "steps": [vars(step) for step in record.steps],
        "changes": {path: list(map(_stored, change)) for path, change in record.changes.items()},
        "additions": {path: vars(addition) for path, addition in record.additions.items()},
    }
    return _dump({key: value for key, value in document.items() if value not in ([], {})})


def _marker_from(stored: dict[str, Any]) -> Marker:
    undo, redo = (tuple(map(int, stored[stack])) for stack in ("undo", "redo"))
    time = str(stored.get("time", ""))
    return Marker(int(stored["number"]), undo, redo, int(stored["log_size"]), time)


def _inside(path: str) -> str:
    """The path, if it stays inside the campaign."""
    if PurePosixPath(path).is_absolute() or ".." in Path(path).parts or Path(path).anchor:
        raise ValueError(path)
    return path


def _content_from(stored: Any) -> Content:
    if isinstance(stored, dict):
        return Link(str(stored["link"]))
    return None if stored is None else bytes(stored.encode("utf-8", "surrogateescape"))


def _record_from(stored: dict[str, Any]) -> Record:
    return Record(
        str(stored["summary"]),
        str(stored["log_line"]),
        _marker_from(stored["marker"]),
        tuple(Step(**step | {"path": _inside(step["path"])}) for step in stored.get("steps", ())),
        {
            _inside(path): (_content_from(before), _content_from(after))
            for path, (before, after) in stored.get("changes", {}).items()
        },
        {
            _inside(path): Addition(**addition)
            for path, addition in stored.get("additions", {}).items()
        },
    )


def _read(path: Path, build: Callable[[dict[str, Any]], T]) -> T | None:
    """None if the file is gone or damaged."""
    label = f"The journal's {path.name}"
    try:
        data = read_file(path, label, _MAX_RECORD_BYTES)
        return None if data is None else build(parse_document(data, label, "journal"))
    except GmError as error:
        if error.code not in REPAIRABLE:
            raise
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        pass
    return None


class Journal:
    """Use it only while holding the campaign's lock. `tell` takes notes for the GM."""

    def __init__(self, root: Path, tell: Callable[[str], None]) -> None:
        self.root = root
        self._tell = tell
        self._log = root / LOG_FILE
        self._folder = root / HISTORY_FOLDER / "journal"
        self._marker_path = root / HISTORY_FOLDER / "marker.json"
        self._pending = root / HISTORY_FOLDER / "record.tmp"
        self._unfinished = False

    def _record_path(self, number: int) -> Path:
        return self._folder / f"{number:08d}.json"

    def record(self, number: int) -> Record | None:
        return _read(self._record_path(number), _record_from)

    def _log_size(self) -> int:
        return self._log.stat().st_size if self._log.exists() else 0

    @cached_property
    def _recorded(self) -> set[int]:
        try:
            names = os.listdir(self._folder)  # noqa: PTH208 (a Path for each is slow)
        except OSError:
            return set()
        stems = (name.removesuffix(".json") for name in names if name.endswith(".json"))
        return {int(stem) for stem in stems if stem.isdecimal()}

    @cached_property
    def marker(self) -> Marker:
        """That of the log's last entry, or an empty one if this journal doesn't know the entry."""
        last = next(ids_backward(self._log), None)
        if last is None:
            return Marker()
        marker = _read(self._marker_path, _marker_from)
        if marker is None or not marker.is_of(last):
            record = self.record(last.number)
            if record is None or not record.marker.is_of(last):
                return Marker()
            marker = record.marker
        undo, redo = (self._within_reach(stack) for stack in (marker.undo, marker.redo))
        return Marker(marker.number, undo, redo, marker.log_size, marker.time)

    def _within_reach(self, stack: tuple[int, ...]) -> tuple[int, ...]:
        """The top of an undo or redo stack, down to the first operation with no record."""
        return tuple(takewhile(self._recorded.__contains__, reversed(stack)))[::-1]

    @property
    def strays(self) -> list[int]:
        """The records of operations that the log doesn't lead up to."""
        return [number for number in self._recorded if number > self.marker.number]

    def tell_of_newer_files(self) -> None:
        """A backup that is copied over the folder leaves every file that it didn't yet have."""
        records = filter(None, map(self.record, self.strays))
        made = {step.path for record in records for step in record.steps if not step.before}
        paths = sorted(path for path in made if not path.startswith(HISTORY_FOLDER))
        if newer := [path for path in paths if (self.root / path).exists()]:
            self._tell(
                f"If you have copied a backup over this folder, it may have had no "
                f"{listed(newer, 'or')}. Delete whatever is newer than you want."
            )

    @cached_property
    def next_number(self) -> int:
        """Above every number in use. The whole log is read only if something else changed it."""
        numbers = [self.marker.number, *self._recorded]
        if self.marker.log_size != self._log_size():
            numbers += (line.number for line in ids_backward(self._log))
        return max(numbers) + 1

    def recover(self) -> None:
        """Finish a commit that is in the log, if all its files are just as it left them."""
        record = _read(self._pending, _record_from)
        if record is None:
            return
        last = next(ids_backward(self._log), None)
        if last is None or not record.marker.is_of(last):
            return
        try:
            self._unfinished = not Staging(self.root, record.steps).finish()
            if not self._unfinished:
                self._file_record(record.marker)
        except OSError as error:
            raise disk_error(error, "finish an interrupted change") from None
        except GmError as error:
            if error.code == "disk":
                raise
            self._unfinished = True
        if self._unfinished:
            self._tell(
                f"An interrupted change is left unfinished, as its files have changed since: "
                f"{record.summary}"
            )
        else:
            self._tell(f"Finished an interrupted change: {record.summary}")
            self._tidy_up(record.marker)

    def _set_aside(self) -> None:
        paths = [self._record_path(number) for number in self.strays]
        if self._unfinished:
            paths.append(self._pending)
        if not paths:
            return
        self.tell_of_newer_files()
        place = rescue_path(self.root, self.next_number, "journal")
        (self.root / place).mkdir(parents=True)
        for path in paths:
            rename(path, self.root / place / path.name)
        self._recorded.difference_update(self.strays)
        self._unfinished = False
        self._tell(f"Some undo history {MISMATCH}. It is set aside in {place}.")

    def commit(self, entry: Entry, operation: Operation) -> None:
        changes, additions = operation.changes, operation.additions
        steps, log_start = steps_of(changes), None
        staging = Staging(self.root, steps)
        whole = {path: change for path, change in changes.items() if path not in additions}
        try:
            self._set_aside()
        except OSError as error:
            raise disk_error(error, "set aside the old undo history") from None
        try:
            write_git_files(self.root)
            line, size = dump_entry(entry), self._log_size()
            data = (f"\n{line}" if ends_mid_line(self._log) else line).encode()
            undo = operation.undo[-UNDO_DEPTH:]
            marker = Marker(entry.id, undo, operation.redo, size + len(data), entry.time)
            record = Record(entry.summary, line, marker, steps)
            if entry.id in undo:
                record = replace(record, changes=whole, additions=additions)
            discard(self._pending)
            staging.stage(changes)
            write_synced(self._pending, _dump_record(record))
            sync_folder(self._pending.parent)
            log_start = size
            write_synced(self._log, data, append=True)
            staging.apply()
            self._file_record(marker)
        except BaseException as error:
            self._take_back(staging, changes, log_start, error)
            if isinstance(error, OSError):
                raise disk_error(error, "save the change") from None
            raise
        self._tidy_up(marker)

    def _take_back(
        self,
        staging: Staging,
        changes: Mapping[str, Change],
        log_start: int | None,
        cause: BaseException,
    ) -> None:
        """Leave nothing of a commit that failed, so that it doesn't land later by surprise."""
        try:
            if log_start is not None and self._log_size() > log_start:
                staging.take_back(changes)
                patiently(lambda: os.truncate(self._log, log_start))
        except (OSError, GmError):
            if not isinstance(cause, OSError):
                return
            reason, _ = disk_fault(cause)
            raise GmError(
                "disk",
                f"Can't finish saving the change: {reason}.",
                "It is recorded, so don't repeat it. Mend that, and the next command finishes it.",
            ) from None
        discard(self._pending)
        with suppress(OSError):
            staging.clear()

    def _file_record(self, marker: Marker) -> None:
        self._folder.mkdir(exist_ok=True)
        rename(self._pending, self._record_path(marker.number))
        sync_folder(self._folder)

    def _tidy_up(self, marker: Marker) -> None:
        """Save the marker, drop the records that are out of reach, and forget what was cached."""
        # The marker only saves reading the record, so it may be torn, stale or in use.
        with suppress(OSError):
            self._marker_path.write_bytes(_dump_marker(marker))
        wanted = {marker.number, *marker.undo, *marker.redo}
        for number in self._recorded - wanted:
            if number < marker.number:
                discard(self._record_path(number))
        for known in ("marker", "next_number", "_recorded"):
            vars(self).pop(known, None)
