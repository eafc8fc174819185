"""The format of stored files, and the steps that bring an older one up to it.

A file is migrated as it is read, and rewritten only when it changes. So the journal's copies
still match it, and undo works across an upgrade.
"""

from collections.abc import Callable
from typing import Any, Literal

FORMAT = 2

FileKind = Literal["settings", "session", "sheet", "roster", "fight", "log", "paused", "journal"]
Fields = dict[str, Any]


def _facts_from_summary(entry: Fields) -> Fields:
    """Format 1 kept these two facts only in the summary's words."""
    kind, summary = entry.get("kind"), str(entry.get("summary"))
    if kind == "wound" and "wounds are set to" in summary:
        return entry | {"correction": True}
    if kind == "fight reveal":
        return entry | {"names": [summary.partition(": ")[2]]}
    return entry


MIGRATIONS: dict[int, dict[FileKind, Callable[[Fields], Fields]]] = {
    1: {"log": _facts_from_summary},
}
"""From each format to the next. A kind of file that only gained optional fields needs no step."""


def migrated(fields: Fields, kind: FileKind, version: int) -> Fields:
    for older in range(version, FORMAT):
        if step := MIGRATIONS[older].get(kind):
            fields = step(fields)
    return fields
