"""The log: one JSON line an operation, kept for good and read from the end."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.store.history.entries import Entry
from gmtool.store.history.log_lines import PLAIN_FIELDS, lines_backward, parse_line
from gmtool.store.history.records import from_record


@frozen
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
