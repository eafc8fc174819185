"""`undo`, `redo` and `log`."""

from gmtool.app.campaign.naming import find
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.withdrawing import (
    just_withdrew,
    note_rolls_since,
    restore_roll,
    withdraw_roll,
)
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.text.phrases import counted
from gmtool.store.documents.sheet_names import slug
from gmtool.store.history.entries import Entry


@frozen
class Rewound:
    redo: bool
    summaries: tuple[str, ...]


@frozen
class LogLine:
    entry: Entry
    undone: bool
    replaced: bool


def rewind(campaign: Campaign, count: int, *, redo: bool, force: bool) -> Rewound:
    files = campaign.files
    if redo and not files.journal.marker.redo and just_withdrew(campaign):
        return Rewound(redo, (restore_roll(campaign),))
    summaries: tuple[str, ...] = ()
    oldest = 0
    # One commit takes them all, unless a link is added or removed along the way.
    while not summaries or (len(summaries) < count and _steps_left(campaign, redo=redo)):
        plan = files.rewind(count - len(summaries), redo, force)
        campaign.context.mark_saved()
        summaries, oldest = summaries + plan.summaries, plan.numbers[-1]
        for path, copy in plan.rescued.items():
            campaign.note(f"The hand edit of {path} is kept in {copy}.")
        for path in plan.left:
            campaign.note(f"{path} is left as it is, since you have edited what was added.")
    if len(summaries) < count:
        steps = counted(len(summaries), "step")
        campaign.note(f"Only {steps} could be {'redone' if redo else 'undone'}.")
    if not redo:
        note_rolls_since(campaign, oldest)
    return Rewound(redo, summaries)


def _steps_left(campaign: Campaign, *, redo: bool) -> bool:
    marker = campaign.files.journal.marker
    return bool(marker.redo if redo else marker.undo)


def rewind_roll(campaign: Campaign, *, redo: bool) -> Rewound:
    return Rewound(redo, (restore_roll(campaign) if redo else withdraw_roll(campaign),))


def keys_named(campaign: Campaign, name: str) -> set[str]:
    """Every key that `name` has gone by in the log. She may have been renamed or removed."""
    unknown = None
    try:
        keys = set(find(campaign, name).keys)
    except GmError as error:
        if error.code != "unknown_name":
            raise
        keys, unknown = {slug(name)}, error
    for logged in campaign.files.log():
        if keys.intersection(logged.get("who")):
            keys |= {logged.get("renamed_from")} - {""}
            unknown = None
    if unknown:
        raise unknown
    return keys


def log(
    campaign: Campaign, name: str | None = None, last: int = 20, session: int | None = None
) -> list[LogLine]:
    """The last entries, oldest first. With `name`, those about her, under any earlier name too."""
    keys: set[str] | None = None
    unknown = None
    try:
        keys = set(find(campaign, name).keys) if name else None
    except GmError as error:
        if error.code != "unknown_name":
            raise
        keys, unknown = {slug(name or "")}, error  # She may have been removed.
    lines: list[LogLine] = []
    for logged in campaign.files.log():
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
