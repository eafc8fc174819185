"""Commands mixed at random with what people do to folders.

No file changes unless a command asked for it, and no intact entry of the log is lost.
"""

import random
import shutil
from contextlib import suppress

import pytest

from gmtool.store.files import plain_bytes
from tests.store.folders import (
    copy_of,
    copy_over,
    everything,
    git,
    git_commit,
    log_entries,
    log_path,
    needs_git,
    to_crlf,
)

pytestmark = pytest.mark.slow

READINGS = ["list", "status", "status --players", "log", "log zip", "log --markdown", "check"]
CHANGES = {
    "wound zip 1": {"characters/zip.json", "fight.json"},
    "heal zip all": {"characters/zip.json", "fight.json"},
    "attack shade baron": {"characters/the-shade.json", "characters/baron.json", "fight.json"},
    "remove brick": {"characters/brick.json"},
    "create Al": {"characters/al.json"},
    "edit al --rename Bo": {"characters/al.json", "characters/bo.json"},
    "remove bo": {"characters/bo.json", "characters/borin.json"},
    "karma white": {"session.json"},
    "config method 3d6": {"gmtool.json"},
    "fight start zip baron thug:2": {"fight.json"},
    "fight end": {"fight.json"},
    "roll zip aim": set(),
    "undo --roll": set(),
}


def texts(gm):
    files = everything(gm).items()
    return {name: plain_bytes(data) for name, data in files if not name.startswith(".gmtool")}


def differing(before, after):
    return {name for name in {*before, *after} if before.get(name) != after.get(name)}


class Evening:
    def __init__(self, gm, seed):
        self.gm, self.luck = gm, random.Random(seed)
        self.backups = [copy_of(gm, "backup-0")]
        self.steps = set()
        """Each file's text before and after each change that a command asked for."""

    def run(self, line):
        """Returns the files before and after."""
        entries, before = log_entries(self.gm), texts(self.gm)
        ran = self.gm.run(line)
        assert "has a bug" not in ran.err and "interrupted" not in ran.out + ran.err, line
        now = log_entries(self.gm)
        assert now[: len(entries)] == entries and len(now) <= len(entries) + 1, line
        assert all(new["id"] > old["id"] for new in now[len(entries) :] for old in entries)
        assert ran.code == 0 or texts(self.gm) == before, line
        return before, texts(self.gm)

    def read(self):
        before = everything(self.gm)
        self.run(self.luck.choice(READINGS))
        assert everything(self.gm) == before

    def change(self):
        line = self.luck.choice(list(CHANGES))
        before, after = self.run(line)
        assert differing(before, after) <= CHANGES[line], line
        self.steps |= {(n, before.get(n), after.get(n)) for n in differing(before, after)}
        if before != after and self.luck.random() < 0.3:
            assert self.run("undo")[1] == before and self.run("redo")[1] == after

    def rewind(self):
        verb = self.luck.choice(["undo", "redo"])
        before, after = self.run(verb)
        older, newer = (after, before) if verb == "undo" else (before, after)
        assert {(n, older.get(n), newer.get(n)) for n in differing(older, newer)} <= self.steps

    def repair(self):
        before, after = self.run("check --repair")
        kept = {plain_bytes(data) for data in everything(self.gm).values()}
        for name in differing(before, after):
            assert b"<<<<<<<" in before[name] and before[name] in kept
            self.steps.add((name, before[name], after.get(name)))
        assert len(self.gm("log --last 9999")["entries"]) == len(log_entries(self.gm))
        self.gm("check")

    def back_up(self):
        self.backups.append(copy_of(self.gm, f"backup-{len(self.backups)}"))

    def restore_over(self):
        copy_over(self.luck.choice(self.backups), self.gm)

    def restore_in_place(self):
        for path in self.gm.root.iterdir():
            if path.name != ".git":
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        self.restore_over()

    def _history_file(self, gm):
        files = sorted(path for path in (gm.root / ".gmtool").rglob("*") if path.is_file())
        vital = [path for path in files if "last-good" not in path.parts]
        return self.luck.choice(self.luck.choice([vital, vital, files]))

    def drop(self):
        with suppress(IndexError):
            self._history_file(self.gm).unlink()

    def stale(self):
        backup = self.luck.choice(self.backups)
        old = self._history_file(backup)
        target = self.gm.root / old.relative_to(backup.root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(old, target)

    def change_line_ends(self):
        for name in everything(self.gm):
            if self.luck.random() < 0.7:
                to_crlf(self.gm.root / name)

    def lengthen_a_line(self):
        if log_path(self.gm).exists():
            data = log_path(self.gm).read_bytes()
            log_path(self.gm).write_bytes(data.replace(b'"summary":"', b'"summary":"Then: ', 1))

    def git_restore(self):
        git(self.gm, "restore", ".")

    def git_switch(self):
        git_commit(self.gm)
        other = {"main": "side", "side": "main"}[git(self.gm, "branch", "--show-current").strip()]
        git(self.gm, "checkout", "--force", other)

    def git_merge(self):
        git_commit(self.gm)
        for branch in ("main", "side"):
            git(self.gm, "merge", "--no-edit", branch, check=False)
            git_commit(self.gm)  # With any conflict markers, as a hurried GM would.

    def play(self, meddlings):
        for _ in range(30):
            self.luck.choice([self.change, self.change, self.change, self.rewind])()
            if self.luck.random() < 0.5:
                self.luck.choice(meddlings)()
                self.read()
        self.repair()
        self.gm("karma black")

    @property
    def by_hand(self):
        copying = [self.back_up, self.back_up, self.restore_over, self.restore_in_place]
        return [*copying, self.drop, self.stale, self.change_line_ends, self.lengthen_a_line]


@pytest.mark.parametrize("seed", range(8))
def test_copies_and_stale_files(gm, seed):
    evening = Evening(gm, seed)
    evening.play(evening.by_hand)


@needs_git
@pytest.mark.parametrize("seed", range(100, 108))
def test_checkouts_and_merges_as_well(gm, seed):
    git_commit(gm)
    git(gm, "branch", "side")
    evening = Evening(gm, seed)
    with_git = [evening.git_restore, evening.git_switch, evening.git_switch, evening.git_merge]
    evening.play([*evening.by_hand, *with_git * 3, evening.repair])
