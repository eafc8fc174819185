"""Changing several files together: each new text is staged beside the journal, then renamed.

A rename uses up its staged file. So a staged file that is still there proves that its change
was never made, which the target's text can't: someone may have put the old text back.
"""

from collections.abc import Mapping
from pathlib import Path

from gmtool.core.value_class import value_class
from gmtool.store.disk import (
    HISTORY_FOLDER,
    check_writable,
    discard,
    remove,
    rename,
    stage,
    staging_place,
    sync_folder,
    through_link,
)
from gmtool.store.files import Change, Content, Link, content_at, fingerprint, has_link


@value_class
class Step:
    """One file's part in a commit, with its fingerprints before and after."""

    path: str
    before: str
    after: str
    of_link: bool
    """It adds or removes a link. Any other write goes through one."""


def steps_of(changes: Mapping[str, Change]) -> tuple[Step, ...]:
    return tuple(
        Step(path, fingerprint(change[0]), fingerprint(change[1]), has_link(change))
        for path, change in changes.items()
    )


class Staging:
    """The steps of one commit, each under the name of its staged file."""

    def __init__(self, root: Path, steps: tuple[Step, ...]) -> None:
        self._root = root
        self._steps = {f"{index}.tmp": step for index, step in enumerate(steps)}

    def _target(self, step: Step) -> Path:
        path = self._root / step.path
        return through_link(path) if step.after and not step.of_link else path

    def _scratch(self, name: str, step: Step) -> Path:
        return staging_place(self._target(step), self._root / HISTORY_FOLDER / name)

    def _stage(self, name: str, step: Step, content: Content) -> None:
        """A removal is staged as an empty file, to leave the same proof as a write."""
        data = content if isinstance(content, bytes) else b""
        scratch = stage(self._target(step), data, self._root / HISTORY_FOLDER / name)
        if isinstance(content, Link):
            remove(scratch)
            scratch.symlink_to(content.target)

    def _put(self, name: str, step: Step, *, removal: bool) -> None:
        if removal:
            remove(self._target(step))
            discard(self._scratch(name, step))
        else:
            rename(self._scratch(name, step), self._target(step))

    def _on_disk(self, step: Step) -> str:
        return fingerprint(content_at(self._root, step.path, as_link=step.of_link))

    def _is_staged(self, name: str, step: Step) -> bool:
        scratch = self._scratch(name, step)
        if not step.after:
            return scratch.exists()
        return fingerprint(content_at(scratch.parent, scratch.name, as_link=True)) == step.after

    def stage(self, changes: Mapping[str, Change]) -> None:
        for name, step in self._steps.items():
            check_writable(self._target(step))
            self._stage(name, step, changes[step.path][1])

    def apply(self) -> None:
        for name, step in self._steps.items():
            self._put(name, step, removal=not step.after)
        self._sync()

    def finish(self) -> bool:
        """Apply the rest after a crash, but only if every file is as the crash left it."""
        rest = {
            name: step for name, step in self._steps.items() if self._on_disk(step) != step.after
        }
        for name, step in rest.items():
            if self._on_disk(step) != step.before or not self._is_staged(name, step):
                return False
        for name, step in rest.items():
            self._put(name, step, removal=not step.after)
        self._sync()
        return True

    def take_back(self, changes: Mapping[str, Change]) -> None:
        """Reverse what was applied. It is staged again first, in case of a crash meanwhile."""
        for name, step in reversed(self._steps.items()):
            if self._on_disk(step) != step.before:
                before, after = changes[step.path]
                self._stage(name, step, after)
                self._stage("back.tmp", step, before)
                self._put("back.tmp", step, removal=before is None)
        self._sync()

    def _sync(self) -> None:
        for folder in {self._target(step).parent for step in self._steps.values()}:
            sync_folder(folder)

    def clear(self) -> None:
        for name, step in self._steps.items():
            discard(self._scratch(name, step))
