"""The log's lines. People merge and edit them, so each is judged alone, and none is ever cut."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args, get_origin

from gmtool.core.errors import GmError
from gmtool.store.disk.durable import patiently
from gmtool.store.disk.files import check_format, disk_error
from gmtool.store.disk.text import CONFLICT_MARKER, plain_text
from gmtool.store.history.entries import Entry
from gmtool.store.history.records import to_record
from gmtool.store.migrations import FORMAT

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
