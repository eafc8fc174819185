"""Undo and redo: working out which text to put back. No command needs an inverse."""

from dataclasses import dataclass

from gmtool.core.errors import GmError
from gmtool.store.disk.files import read_file
from gmtool.store.history.journal import Change, Journal


@dataclass(frozen=True)
class Rewind:
    """Some operations to undo or redo, as one new operation."""

    numbers: tuple[int, ...]
    summaries: tuple[str, ...]
    changes: dict[str, Change]
    rescued: dict[str, str]
    """For each hand edit that is written over, where it is kept."""
    undo: tuple[int, ...]
    redo: tuple[int, ...]


def plan_rewind(journal: Journal, count: int, redo: bool, force: bool) -> Rewind:
    verb, marker = "redo" if redo else "undo", journal.marker
    source, other = (marker.redo, marker.undo) if redo else (marker.undo, marker.redo)
    if not source:
        hint = "Only an undo can be redone, until the next change." if redo else ""
        raise GmError(
            "nothing_to_do",
            f"There is nothing to {verb}.",
            hint or "Undo passes over rolls that changed nothing; log lists them.",
        )
    numbers = source[::-1][:count]
    changes: dict[str, Change] = {}
    rescued: dict[str, str] = {}
    summaries = []
    for number in numbers:
        record = journal.record(number)
        if record is None:
            raise GmError(
                "bad_file",
                f"The journal's record {number} is missing or damaged.",
                f"The campaign is unharmed, but {verb} can't pass that point.",
            )
        summaries.append(record.summary)
        for path, change in record.changes.items():
            expected, wanted = change if redo else change[::-1]
            on_disk, now = changes.get(path) or (read_file(journal.root / path, path),) * 2
            if now not in (expected, wanted):
                if not force:
                    raise _hand_edit(verb, path, record.summary)
                if now is not None:
                    rescued[path] = journal.rescue_path(f"{number}-{path.rpartition('/')[2]}")
                    changes[rescued[path]] = (None, now)
            changes[path] = (on_disk, wanted)
    source, other = source[: -len(numbers)], other + numbers
    stacks = (other, source) if redo else (source, other)
    return Rewind(numbers, tuple(summaries), changes, rescued, *stacks)


def _hand_edit(verb: str, path: str, summary: str) -> GmError:
    return GmError(
        "hand_edit",
        f'Can\'t {verb} "{summary}": {path} was edited by hand since.',
        f"{verb} --force goes ahead, and keeps a copy of the edited file.",
    )
