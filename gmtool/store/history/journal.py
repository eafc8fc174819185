"""The one commit point: every operation is a record of each file's text before and after.

A commit first does all that can fail for lack of space: it stages the new files and appends
to the log. Renaming the record into the journal is the moment that the operation happens.
Only renames follow, ending with the marker, and recovery repeats them after a crash.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from gmtool.core.errors import GmError
from gmtool.store.disk.durable import check_writable, discard, stage, sync_folder, write_synced
from gmtool.store.disk.files import disk_error, parse_document, read_file
from gmtool.store.history.log import records_backward
from gmtool.store.migrations import FORMAT

HISTORY_FOLDER = ".gmtool"
UNDO_DEPTH = 500
_MAX_RECORD_BYTES = 2_000_000_000

Change = tuple[bytes | None, bytes | None]
"""A file before and after. None is no file."""


@dataclass(frozen=True)
class Marker:
    """The last finished operation, what can be undone and redone, and where the log ends."""

    number: int = 0
    undo: tuple[int, ...] = ()
    redo: tuple[int, ...] = ()
    log_size: int = 0


@dataclass(frozen=True)
class Record:
    summary: str
    changes: Mapping[str, Change]
    log_line: str
    marker: Marker


def _marker_from(stored: dict[str, Any]) -> Marker:
    undo, redo = (tuple(map(int, stored[stack])) for stack in ("undo", "redo"))
    return Marker(int(stored["number"]), undo, redo, int(stored["log_size"]))


def _dump(document: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT, **document}, separators=(",", ":")).encode()


def _dump_record(record: Record) -> bytes:
    # surrogateescape carries any bytes, so a UTF-16 sheet is restored exactly.
    files = {
        path: [None if data is None else data.decode("utf-8", "surrogateescape") for data in change]
        for path, change in record.changes.items()
    }
    return _dump({**vars(record), "changes": files, "marker": vars(record.marker)})


def _change_from(path: str, texts: list[str | None]) -> Change:
    if PurePosixPath(path).is_absolute() or ".." in Path(path).parts or Path(path).drive:
        raise ValueError(path)
    before, after = (None if t is None else t.encode("utf-8", "surrogateescape") for t in texts)
    return before, after


class Journal:
    """Use it only while holding the campaign's lock."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / HISTORY_FOLDER
        self.log_path = self.folder / "log.jsonl"
        self._marker_path = self.folder / "marker.json"
        self.marker = self._read_marker()

    def _record_path(self, number: int) -> Path:
        return self.folder / "journal" / f"{number:08d}.json"

    def _log_bytes(self) -> int:
        return self.log_path.stat().st_size if self.log_path.exists() else 0

    def _read_marker(self) -> Marker:
        try:
            data = read_file(self._marker_path, "The journal's marker")
            return _marker_from(parse_document(data or b"", "The journal's marker", "journal"))
        except GmError as error:
            if error.code != "bad_file":
                raise
        except (KeyError, TypeError, ValueError):
            pass
        return self._rebuilt_marker()

    def _rebuilt_marker(self) -> Marker:
        """With no marker, the newest record has a copy, and failing that the log has a count."""
        stems = [path.stem for path in (self.folder / "journal").glob("*.json")]
        newest = max((int(stem) for stem in stems if stem.isdecimal()), default=0)
        if newest == 1:
            return Marker()  # The first operation may be unfinished: let recovery repeat it.
        if newest and (record := self.record(newest)):
            return record.marker
        last = next(records_backward(self.log_path, self._log_bytes()), {"id": 0})
        return Marker(max(newest, last["id"]), log_size=self._log_bytes())

    def record(self, number: int) -> Record | None:
        """An operation's record, or None if it is gone or damaged."""
        label = f"The journal's record {number}"
        data = read_file(self._record_path(number), label, _MAX_RECORD_BYTES)
        if data is None:
            return None
        try:
            stored = parse_document(data, label, "journal")
            changes = {path: _change_from(path, t) for path, t in stored["changes"].items()}
            marker = _marker_from(stored["marker"])
            return Record(stored["summary"], changes, stored["log_line"], marker)
        except GmError as error:
            if error.code != "bad_file":
                raise
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
        return None

    def rescue_path(self, path: str) -> str:
        """Where a hand edit is kept when an operation has to write over it."""
        return f"{HISTORY_FOLDER}/rescued/{self.marker.number + 1}-{PurePosixPath(path).name}"

    def recover(self) -> list[str]:
        """Finish an interrupted operation, if there is one. Returns what to tell the GM."""
        record = self.record(self.marker.number + 1)
        if record is None:
            return []
        notes = [f"Finished an interrupted change: {record.summary}"]
        files = {path: after for path, (_, after) in record.changes.items()}
        for path, change in record.changes.items():
            now = read_file(self.root / path, path)
            if now is not None and now not in change:
                files[self.rescue_path(path)] = now
                notes.append(f"{path} was edited since. That edit is in {self.rescue_path(path)}.")
        try:
            # Reversed, so that a rescued copy is in place before its original is replaced.
            self._apply(self._stage(dict(reversed(files.items())), record), record.marker)
        except OSError as error:
            raise disk_error(error, "finish an interrupted change") from None
        return notes

    def commit(
        self,
        summary: str,
        changes: Mapping[str, Change],
        log_line: str,
        undo: tuple[int, ...],
        redo: tuple[int, ...],
    ) -> None:
        number = self.marker.number + 1
        path = self._record_path(number)
        staged: dict[Path, Path | None] = {}
        log_start = self.marker.log_size
        try:
            log_start = min(log_start, self._log_bytes())
            marker = Marker(number, undo[-UNDO_DEPTH:], redo, log_start + len(log_line))
            record = Record(summary, changes, log_line, marker)
            staged = self._stage({name: after for name, (_, after) in changes.items()}, record)
            stage(path, _dump_record(record), self.folder / "record.tmp").replace(path)
            sync_folder(path.parent)
            self._apply(staged, marker)
        except OSError as error:
            refusal = disk_error(error, "save the change")
            if path.exists() and not self._untouched(changes):
                refusal.hint = "It is recorded. Mend that, and the next command will finish it."
                raise refusal from None
            discard(path)
            self._tidy(staged, log_start)
            raise refusal from None

    def _untouched(self, changes: Mapping[str, Change]) -> bool:
        return all(read_file(self.root / p, p) == before for p, (before, _) in changes.items())

    def _tidy(self, staged: Mapping[Path, Path | None], log_size: int) -> None:
        for scratch in (*filter(None, staged.values()), *self.folder.glob("*.tmp")):
            discard(scratch)
        with suppress(OSError):
            os.truncate(self.log_path, log_size)

    def _stage(self, files: Mapping[str, bytes | None], record: Record) -> dict[Path, Path | None]:
        targets = {self.root / path: data for path, data in files.items()}
        targets[self._marker_path] = _dump(vars(record.marker))
        staged: dict[Path, Path | None] = {}
        for index, (target, data) in enumerate(targets.items()):
            check_writable(target)
            scratch = self.folder / f"{index}.tmp"
            staged[target] = None if data is None else stage(target, data, scratch)
        line = record.log_line.encode()
        write_synced(self.log_path, line, at=record.marker.log_size - len(line))
        return staged

    def _apply(self, staged: Mapping[Path, Path | None], marker: Marker) -> None:
        for target, scratch in staged.items():
            if target == self._marker_path:
                for folder in {path.parent for path in staged if path != target}:
                    sync_folder(folder)
            if scratch is None:
                target.unlink(missing_ok=True)
            else:
                scratch.replace(target)
        old, self.marker = self.marker, marker
        for number in {old.number, *old.undo, *old.redo} - {*marker.undo, *marker.redo}:
            discard(self._record_path(number))
