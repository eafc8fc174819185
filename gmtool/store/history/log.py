"""The log: one JSON line an operation, kept for good and read from the end.

People merge and edit its lines, so each is judged alone, and none is ever cut.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_args, get_origin

from gmtool.core.errors import GmError
from gmtool.core.value_class import value_class
from gmtool.store.disk import patiently
from gmtool.store.files import CONFLICT_MARKER, check_format, disk_error, plain_text
from gmtool.store.history.entries import Entry
from gmtool.store.migrations import FORMAT
from gmtool.store.validation import from_record, to_record

_CHUNK = 65_536
_MAX_ID = 10**12
_BOM_BYTES = b"\xef\xbb\xbf\xff\xfe"


def _type_test(kind: Any) -> Callable[[Any], bool] | None:
    if kind in (str, int, bool):
        return lambda value: type(value) is kind
    if get_origin(kind) is tuple and (item := get_args(kind)[0]) in (str, int):
        return lambda value: type(value) is list and all(type(one) is item for one in value)
    return None


PLAIN_FIELDS = {field.name: test for field in fields(Entry) if (test := _type_test(field.type))}
"""The fields that are read without building an Entry, each with a test of its type."""


def dump_entry(entry: Entry) -> str:
    return json.dumps({"format": FORMAT, **to_record(entry)}, separators=(",", ":")) + "\n"


def is_blank(line: bytes) -> bool:
    return not line.strip(b" \t\r\n\0" + _BOM_BYTES)


def _damaged(label: str, cause: str) -> GmError:
    return GmError("bad_file", f"{label}: {cause}.", "It is passed over.")


def _numbered(line: bytes, label: str) -> dict[str, Any]:
    # gmtool writes only ASCII here, so dropping the zero bytes reads a log saved as UTF-16.
    text = plain_text(line.replace(b"\0", b"").lstrip(_BOM_BYTES)) or ""
    try:
        record = json.loads(text)
    except (RecursionError, ValueError):
        cause = "a merge left a conflict marker" if CONFLICT_MARKER.match(text) else "broken JSON"
        raise _damaged(label, cause) from None
    number = record.get("id") if isinstance(record, dict) else None
    if type(number) is not int or not 0 < number < _MAX_ID:
        raise _damaged(label, "it has no id")
    return dict(record)


def parse_line(line: bytes, label: str) -> dict[str, Any]:
    """A line in today's format, whose plain fields are of the right types."""
    record = _numbered(line, label)
    if record.get("format") != FORMAT:
        record = check_format(record, label, "log")
    for name, value in record.items():
        if name in PLAIN_FIELDS and not PLAIN_FIELDS[name](value):
            raise _damaged(label, f"{name} holds the wrong kind of value")
    for name in ("kind", "summary"):
        if name not in record:
            raise _damaged(label, f"it has no {name}")
    return record


def numbered_backward(path: Path) -> Iterator[dict[str, Any]]:
    """Every line that has an id, newest first, whatever else may be wrong with it."""
    for line in lines_backward(path):
        with suppress(GmError):
            yield _numbered(line, "")


def lines_backward(path: Path) -> Iterator[bytes]:
    try:
        with patiently(lambda: path.open("rb")) as file:
            position, partial = file.seek(0, 2), b""
            while position:
                length = min(_CHUNK, position)
                position = file.seek(position - length)
                partial, *lines = (file.read(length).replace(b"\r", b"\n") + partial).split(b"\n")
                yield from filter(None, reversed(lines))
            yield partial
    except FileNotFoundError:
        return
    except OSError as error:
        raise disk_error(error, "read the log") from None


def ends_mid_line(path: Path) -> bool:
    if not path.exists() or not path.stat().st_size:
        return False
    with patiently(lambda: path.open("rb")) as file:
        file.seek(-1, 2)
        return file.read() != b"\n"


@value_class
class Logged:
    """A line of the log, with what later lines did to it. Only `entry` costs a validation."""

    record: dict[str, Any]
    undone: bool
    replaced: bool
    """Karma or --amend rewrote it."""

    @property
    def stands(self) -> bool:
        return not (self.undone or self.replaced)

    @property
    def reference(self) -> str:
        """It names this entry even in a merged log, where another may have its id."""
        return _reference(self.record)

    def get(self, field: str) -> Any:
        return self.record.get(field, getattr(Entry, field, None))

    def entry(self) -> Entry:
        """If its rolls or blows are damaged, what is left is of the kind `damaged`."""
        try:
            return from_record(Entry, self.record, "The log")
        except GmError:
            plain = {name: value for name, value in self.record.items() if name in PLAIN_FIELDS}
            return replace(from_record(Entry, plain, "The log"), kind="damaged", action="")


def _reference(record: dict[str, Any]) -> str:
    return f"{record['id']} {record.get('time', '')}"


def _records(path: Path) -> Iterator[dict[str, Any]]:
    for line in lines_backward(path):
        try:
            yield parse_line(line, "The log")
        except GmError as error:
            if error.code != "bad_file":
                raise


def _may_rewrite(later: Logged, record: dict[str, Any]) -> bool:
    """After a merge, an entry that isn't the one rewritten may have its id."""
    action = record.get("action", "")
    shared = not set(later.get("who")).isdisjoint(record.get("who", ()))
    return later.get("action") == action and (shared or action != "roll")


def read_log(path: Path) -> Iterator[Logged]:
    """Newest first, so whatever undoes or rewrites an entry is met before the entry itself.

    An id means the nearest earlier entry that has it. A damaged line is passed over.
    """
    undone: dict[int, bool] = {}
    withdrawn: dict[str, bool] = {}
    rewriters: dict[int, tuple[Logged, bool]] = {}
    for record in _records(path):
        for field, mark in (("undoes", True), ("redoes", False)):
            for number in record.get(field, ()):
                undone.setdefault(number, mark)
        for field, mark in (("withdraws", True), ("restores", False)):
            if field in record:
                withdrawn.setdefault(record[field], mark)
        number, replaced = record["id"], False
        gone = record.get("action") == "roll" and withdrawn.pop(_reference(record), False)
        if number in rewriters and _may_rewrite(rewriters[number][0], record):
            # A withdrawn roll takes its earlier versions with it.
            _, later_gone = rewriters.pop(number)
            replaced, gone = True, gone or later_gone
        logged = Logged(record, undone.pop(number, False) or gone, replaced)
        if "replaces" in record and (gone or not logged.undone):
            rewriters.setdefault(record["replaces"], (logged, gone))
        yield logged
