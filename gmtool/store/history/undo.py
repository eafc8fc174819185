"""Undo and redo: working out which text to put back. No command needs an inverse."""

from collections.abc import Callable

from gmtool.core.errors import GmError
from gmtool.core.value_class import value_class
from gmtool.store.disk import rescue_path
from gmtool.store.files import (
    Change,
    content_at,
    fingerprint,
    has_link,
    read_file,
    without_unchanged,
)
from gmtool.store.history.additions import Addition, with_addition, without_addition
from gmtool.store.history.journal import MISMATCH, Journal, Operation, Record


@value_class
class Rewind:
    """Some operations to undo or redo, as one new operation."""

    numbers: tuple[int, ...]
    summaries: tuple[str, ...]
    operation: Operation
    rescued: dict[str, str]
    """For each hand edit that is written over, where it is kept."""
    left: tuple[str, ...]
    """The files that keep an addition, because the GM has edited it since."""


class _Plan:
    """The changes that undo or redo some operations, gathered one operation at a time."""

    def __init__(self, journal: Journal, *, redo: bool, force: bool) -> None:
        self._journal, self._root = journal, journal.root
        self._redo, self._force = redo, force
        self.changes: dict[str, Change] = {}
        self.rescued: dict[str, str] = {}
        self.left: list[str] = []

    def can_join(self, changes: dict[str, Change]) -> bool:
        """One commit can't both write through a link and add or remove it."""
        shared = changes.keys() & self.changes.keys()
        return not any(has_link(changes[path]) or has_link(self.changes[path]) for path in shared)

    def restore(self, path: str, change: Change, number: int, record: Record) -> None:
        before, after = change
        expected, wanted = (before, after) if self._redo else (after, before)
        if path not in self.changes:
            content = content_at(self._root, path, as_link=has_link(change))
            self.changes[path] = (content, content)
        on_disk, now = self.changes[path]
        if fingerprint(now) not in (fingerprint(expected), fingerprint(wanted)):
            self._need_force(path, record, "keeps a copy of the edited file")
            if now is not None:
                name = f"{number}-{path.rpartition('/')[2]}"
                self.rescued[path] = rescue_path(self._root, self._journal.next_number, name)
                # First, so that the copy is in place before its original is replaced.
                self.changes = {self.rescued[path]: (None, now), **self.changes}
        self.changes[path] = (on_disk, wanted)

    def splice(self, path: str, addition: Addition, record: Record) -> None:
        """Put an addition back in its file, or take it out."""
        if path not in self.changes:
            content = read_file(self._root / path, path)
            self.changes[path] = (content, content)
        on_disk, now = self.changes[path]
        text = now if isinstance(now, bytes) else None
        if self._redo:
            self.changes[path] = (on_disk, with_addition(text, addition.text, path)[0])
            return
        try:
            self.changes[path] = (on_disk, without_addition(text, addition, path))
        except LookupError:
            self._need_force(path, record, "leaves that file as it is")
            self.left.append(path)

    def _need_force(self, path: str, record: Record, and_then: str) -> None:
        if not self._force:
            verb = "redo" if self._redo else "undo"
            raise GmError(
                "hand_edit",
                f'Can\'t {verb} "{record.summary}": {path} was edited by hand since.',
                f"{verb} --force goes ahead, and {and_then}.",
            )


def _nothing_to(verb: str, journal: Journal) -> GmError:
    if journal.strays:
        hint = f"The undo history {MISMATCH}. It starts again with the next change."
    elif verb == "redo":
        hint = "Only an undo can be redone, until the next change."
    else:
        hint = "Undo passes over rolls that changed nothing; undo --roll withdraws one."
    return GmError("nothing_to_do", f"There is nothing to {verb}.", hint)


def plan_rewind(
    journal: Journal, count: int, located: Callable[[str], str], *, redo: bool, force: bool
) -> Rewind:
    """`located` gives today's spelling of a recorded path."""
    verb = "redo" if redo else "undo"
    marker = journal.marker
    source, other = (marker.redo, marker.undo) if redo else (marker.undo, marker.redo)
    if not source:
        raise _nothing_to(verb, journal)
    plan = _Plan(journal, redo=redo, force=force)
    summaries: dict[int, str] = {}
    for number in source[::-1][:count]:
        record = journal.record(number)
        if record is None:
            raise GmError(
                "bad_file",
                f"The journal's record {number} is damaged.",
                f"The campaign is unharmed, but {verb} can't pass that point.",
            )
        changes = {located(path): change for path, change in record.changes.items()}
        if not plan.can_join(changes):
            break
        summaries[number] = record.summary
        for path, change in changes.items():
            plan.restore(path, change, number, record)
        for path, addition in record.additions.items():
            plan.splice(path, addition, record)
    numbers = tuple(summaries)
    source, other = source[: -len(numbers)], other + numbers
    undo_stack, redo_stack = (other, source) if redo else (source, other)
    operation = Operation(without_unchanged(plan.changes), undo_stack, redo_stack)
    return Rewind(numbers, tuple(summaries.values()), operation, plan.rescued, tuple(plan.left))
