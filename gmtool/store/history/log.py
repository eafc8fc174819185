"""The log: one JSON line an operation, kept for good and read from the end.

People merge and edit its lines, so each is judged alone, and none is ever cut.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import field, fields, replace
from pathlib import Path
from typing import Any, get_args

from gmtool.core.errors import GmError
from gmtool.core.value_class import value_class
from gmtool.store.disk import patiently
from gmtool.store.files import CONFLICT_MARKER, check_format, disk_error
from gmtool.store.history.entries import Entry, Heading
from gmtool.store.migrations import FORMAT, migrated
from gmtool.store.validation import from_record, to_record

_CHUNK = 65_536
_MAX_ID = 10**12
_BOM_BYTES = b"\xef\xbb\xbf\xff\xfe"

_HEADING_TYPES: dict[str, Any] = {part.name: part.type for part in fields(Heading)}
_HEADING_TYPES.update(kind=str, action=str)  # Any word will do: see `Heading`.
_LIST_ITEM_TYPES = {
    name: get_args(kind)[0] for name, kind in _HEADING_TYPES.items() if get_args(kind)
}


@value_class
class Logged(Heading):
    """A line of the log, with what later lines did to it. Only `entry` costs a validation."""

    _record: dict[str, Any] = field(default_factory=dict)
    undone: bool = False
    replaced: bool = False
    """Karma or --amend rewrote it."""

    @property
    def stands(self) -> bool:
        return not (self.undone or self.replaced)

    def whole_entry(self, label: str) -> Entry:
        """Raises an error that begins with `label` if its rolls or blows are damaged."""
        return from_record(Entry, self._record, label)

    def entry(self) -> Entry:
        """If its rolls or blows are damaged, what is left is of the kind `damaged`."""
        try:
            return self.whole_entry("The log")
        except GmError:
            heading = {name: getattr(self, name) for name in _HEADING_TYPES}
            return replace(Entry(**heading), kind="damaged", action="")


@value_class
class LineId:
    """What tells a line from the others, even when the rest of it is damaged."""

    number: int
    time: str


def dump_entry(entry: Entry) -> str:
    return json.dumps({"format": FORMAT, **to_record(entry)}, separators=(",", ":")) + "\n"


def is_blank(line: bytes) -> bool:
    return not line.strip(b" \t\r\n\0" + _BOM_BYTES)


def _damaged(label: str, cause: str) -> GmError:
    return GmError("bad_file", f"{label}: {cause}.", "It is passed over.")


def _numbered(line: bytes, label: str) -> dict[str, Any]:
    """The line's JSON object, which has at least a sound id."""
    # gmtool writes only ASCII here, so dropping the zero bytes reads a log saved as UTF-16.
    text = line.replace(b"\0", b"").lstrip(_BOM_BYTES).decode(errors="replace")
    try:
        record: dict[str, Any] = json.loads(text)
    except (RecursionError, ValueError):
        cause = "a merge left a conflict marker" if CONFLICT_MARKER.match(text) else "broken JSON"
        raise _damaged(label, cause) from None
    number = record.get("id") if isinstance(record, dict) else None
    if type(number) is not int or not 0 < number < _MAX_ID:
        raise _damaged(label, "it has no id")
    return record


def parse_line(line: bytes, label: str) -> Logged:
    """Only the heading is checked. That is done by hand, as pydantic is slow over a long log."""
    record = _numbered(line, label)
    version = record.get("format")
    if type(version) is int and 1 <= version <= FORMAT:
        # Most of a long log is in older formats, so those too must skip the forgiving check.
        record = migrated(record, "log", version)
    else:
        record = check_format(record, label, "log")
    heading = {}
    for name, value_type in _HEADING_TYPES.items():
        if name not in record:
            continue
        value = record[name]
        if type(value) is value_type:
            heading[name] = value
        elif _is_list_of(value, _LIST_ITEM_TYPES.get(name)):
            heading[name] = tuple(value)
        else:
            raise _damaged(label, f"{name} holds the wrong kind of value")
    for name in ("kind", "summary"):
        if name not in heading:
            raise _damaged(label, f"it has no {name}")
    return Logged(**heading, _record=record)


def _is_list_of(value: object, item_type: type | None) -> bool:
    if item_type is None or type(value) is not list:
        return False
    return all(type(item) is item_type for item in value)


def ids_backward(path: Path) -> Iterator[LineId]:
    """Of every line that has an id, newest first, whatever else may be wrong with the line."""
    for line in _lines_backward(path):
        with suppress(GmError):
            record = _numbered(line, "")
            time = record.get("time")
            yield LineId(record["id"], time if isinstance(time, str) else "")


def _lines_backward(path: Path) -> Iterator[bytes]:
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


def _readable_lines(path: Path) -> Iterator[Logged]:
    for line in _lines_backward(path):
        try:
            yield parse_line(line, "The log")
        except GmError as error:
            if error.code != "bad_file":
                raise


def _may_rewrite(later: Heading, earlier: Heading) -> bool:
    """After a merge, an entry that isn't the one rewritten may have its id."""
    if later.action != earlier.action:
        return False
    return earlier.action != "roll" or not set(later.who).isdisjoint(earlier.who)


def read_log(path: Path) -> Iterator[Logged]:
    """Newest first, so whatever undoes or rewrites an entry is met before the entry itself.

    An id means the nearest earlier entry that has it. A damaged line is passed over.
    """
    # What is known of entries not yet reached. The newest word on each counts.
    undone_by_id: dict[int, bool] = {}
    withdrawn_by_reference: dict[str, bool] = {}
    rewriters: dict[int, tuple[Logged, bool]] = {}
    for logged in _readable_lines(path):
        for number in logged.undoes:
            undone_by_id.setdefault(number, True)
        for number in logged.redoes:
            undone_by_id.setdefault(number, False)
        if logged.withdraws:
            withdrawn_by_reference.setdefault(logged.withdraws, True)
        if logged.restores:
            withdrawn_by_reference.setdefault(logged.restores, False)

        withdrawn = logged.action == "roll" and withdrawn_by_reference.pop(logged.reference, False)
        replaced = logged.id in rewriters and _may_rewrite(rewriters[logged.id][0], logged)
        if replaced:
            # A withdrawn roll takes its earlier versions with it.
            _, rewriter_withdrawn = rewriters.pop(logged.id)
            withdrawn = withdrawn or rewriter_withdrawn
        undone = undone_by_id.pop(logged.id, False) or withdrawn
        if logged.replaces and (withdrawn or not undone):
            rewriters.setdefault(logged.replaces, (logged, withdrawn))
        if undone or replaced:
            yield replace(logged, undone=undone, replaced=replaced)
        else:
            yield logged
