"""The journal's files: a record for each operation, and a marker that repeats the newest."""

import json
from collections.abc import Callable, Mapping
from dataclasses import field
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.store.disk.contents import Change, Content, Link
from gmtool.store.disk.files import REPAIRABLE, parse_document, read_file
from gmtool.store.history.additions import Addition
from gmtool.store.history.staging import Step
from gmtool.store.migrations import FORMAT

T = TypeVar("T")

_MAX_RECORD_BYTES = 2_000_000_000


@frozen
class Marker:
    """An operation, what could be undone and redone after it, and where the log then ended."""

    number: int = 0
    undo: tuple[int, ...] = ()
    redo: tuple[int, ...] = ()
    log_size: int = 0
    time: str = ""

    def is_of(self, entry: Mapping[str, Any]) -> bool:
        """Two copies of a campaign may each use a number, so the time counts if it was kept."""
        return self.number == entry.get("id") and self.time in ("", entry.get("time"))


@frozen
class Record:
    summary: str
    log_line: str
    marker: Marker
    steps: tuple[Step, ...] = ()
    """For recovery. The other two are for undo."""
    changes: Mapping[str, Change] = field(default_factory=dict)
    additions: Mapping[str, Addition] = field(default_factory=dict)


def _dump(document: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT, **document}, separators=(",", ":")).encode()


def dump_marker(marker: Marker) -> bytes:
    return _dump(vars(marker))


def _stored(content: Content) -> Any:
    if isinstance(content, Link):
        return {"link": content.target}
    # surrogateescape carries any bytes, so a UTF-16 sheet is restored exactly.
    return None if content is None else content.decode("utf-8", "surrogateescape")


def dump_record(record: Record) -> bytes:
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
        {_inside(path): Addition(**one) for path, one in stored.get("additions", {}).items()},
    )


def _read(path: Path, build: Callable[[dict[str, Any]], T]) -> T | None:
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


def read_marker(path: Path) -> Marker | None:
    """None if it is gone or damaged."""
    return _read(path, _marker_from)


def read_record(path: Path) -> Record | None:
    """None if it is gone or damaged."""
    return _read(path, _record_from)
