"""`undo`, `redo` and `log`."""

from dataclasses import dataclass

from gmtool.app.campaign.context import Table
from gmtool.app.campaign.naming import find
from gmtool.app.campaign.opened import Cast
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import counted
from gmtool.store.documents.sheet_names import slug
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class Rewound:
    redo: bool
    summaries: tuple[str, ...]


@dataclass(frozen=True)
class LogLine:
    entry: Entry
    undone: bool
    replaced: bool


def rewind(table: Table, count: int, redo: bool, force: bool) -> Rewound:
    with table.open() as cast:
        plan = cast.campaign.rewind(count, redo, force)
        table.changed_practice = table.location.practice
        if len(plan.numbers) < count:
            steps = counted(len(plan.numbers), "step")
            table.note(f"Only {steps} could be {'redone' if redo else 'undone'}.")
        for path, copy in plan.rescued.items():
            table.note(f"The hand edit of {path} is kept in {copy}.")
        return Rewound(redo, plan.summaries)


def keys_named(cast: Cast, name: str) -> set[str]:
    """Every key that `name` has gone by in the log. She may have been renamed or removed."""
    unknown = None
    try:
        keys = set(find(cast, name).keys)
    except GmError as error:
        if error.code != "unknown_name":
            raise
        keys, unknown = {slug(name)}, error
    for logged in cast.campaign.log():
        if keys.intersection(logged.get("who")):
            keys |= {logged.get("renamed_from")} - {""}
            unknown = None
    if unknown:
        raise unknown
    return keys


def log(
    table: Table, name: str | None = None, last: int = 20, session: int | None = None
) -> list[LogLine]:
    """The last entries, oldest first. With `name`, those about her, under any earlier name too."""
    with table.open() as cast:
        keys: set[str] | None = None
        unknown = None
        try:
            keys = set(find(cast, name).keys) if name else None
        except GmError as error:
            if error.code != "unknown_name":
                raise
            keys, unknown = {slug(name or "")}, error  # She may have been removed.
        lines: list[LogLine] = []
        for logged in cast.campaign.log():
            if len(lines) == last:
                break
            if keys is None or keys.intersection(logged.get("who")):
                unknown = None
                if session in (None, logged.get("session")):
                    lines.append(LogLine(logged.entry(), logged.undone, logged.replaced))
                if keys is not None and logged.get("renamed_from"):
                    keys.add(logged.get("renamed_from"))
        if unknown:
            raise unknown
        return lines[::-1]
