"""The log: one JSON line an operation, kept for good and read from the end."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gmtool.store.disk.files import check_format, disk_error
from gmtool.store.history.entries import Entry
from gmtool.store.history.records import from_record, to_record
from gmtool.store.migrations import FORMAT

_CHUNK = 65_536


@dataclass(frozen=True)
class Logged:
    """A line of the log, with what later lines did to it. Only `entry` costs a validation."""

    record: dict[str, Any]
    undone: bool
    replaced: bool
    """Karma or --amend rewrote it."""

    @property
    def stands(self) -> bool:
        return not (self.undone or self.replaced)

    def get(self, field: str) -> Any:
        return self.record.get(field, getattr(Entry, field, None))

    def entry(self) -> Entry:
        return from_record(Entry, self.record, f"The log's entry {self.record['id']}")


def dump_entry(entry: Entry) -> str:
    return json.dumps({"format": FORMAT, **to_record(entry)}, separators=(",", ":")) + "\n"


def records_backward(path: Path, size: int) -> Iterator[dict[str, Any]]:
    """The log's first `size` bytes, newest line first. A damaged line is passed over."""
    for line in _lines_backward(path, size):
        try:
            record = json.loads(line)
        except ValueError:
            continue
        if isinstance(record, dict) and isinstance(record.get("id"), int):
            current = record.get("format") == FORMAT
            yield record if current else check_format(record, "The log", "log")


def _lines_backward(path: Path, size: int) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            position, partial = min(size, file.seek(0, 2)), b""
            while position:
                length = min(_CHUNK, position)
                position = file.seek(position - length)
                partial, *lines = (file.read(length) + partial).split(b"\n")
                yield from reversed(lines)
            yield partial
    except FileNotFoundError:
        return
    except OSError as error:
        raise disk_error(error, "read the log") from None


def read_log(path: Path, size: int) -> Iterator[Logged]:
    """Newest first, so the latest undo or redo of an entry is met before the entry itself."""
    undone: dict[int, bool] = {}
    replaced: set[int] = set()
    for record in records_backward(path, size):
        for number in record.get("undoes", ()):
            undone.setdefault(number, True)
        for number in record.get("redoes", ()):
            undone.setdefault(number, False)
        logged = Logged(record, undone.pop(record["id"], False), record["id"] in replaced)
        if not logged.undone and "replaces" in record:
            replaced.add(record["replaces"])
        yield logged
