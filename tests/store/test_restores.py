"""Backups, git and stale history: the files are the truth."""

import shutil

import pytest

from tests.gm import Gm
from tests.store.folders import (
    copy_of,
    copy_over,
    everything,
    git,
    git_commit,
    log_entries,
    log_path,
    needs_git,
    summaries,
    to_crlf,
)

READINGS = ("list", "status", "status --players", "log", "log --markdown", "show zip", "check")


def read_everything(gm):
    before = everything(gm)
    for line in READINGS:
        assert not gm(line)["notes"] or line == "check", line
    assert everything(gm) == before


def test_a_backup_copied_over_the_folder_stays_restored(gm):
    gm("karma white")
    backup = copy_of(gm, "backup")
    gm("remove baron")
    gm("wound zip hurt")
    copy_over(backup, gm)
    read_everything(gm)
    assert gm.files() == backup.files()
    assert "set aside in .gmtool/rescued/" in gm("karma black")["notes"][0]
    kept = b"".join(path.read_bytes() for path in gm.root.glob(".gmtool/rescued/*/*"))
    assert b"Removed Baron" in kept and b"Zip takes Hurt" in kept
    assert len(gm("undo 9")["undone"]) == 2 and gm.sheet("baron").exists()
    assert not gm("karma white")["notes"]


@pytest.mark.parametrize("marker", ["stale", "gone", "empty", "wrong"])
def test_the_marker_is_never_believed_over_the_log(gm, marker):
    path = gm.root / ".gmtool/marker.json"
    texts = {"stale": path.read_bytes(), "empty": b"", "wrong": b'{"number": 1e999, "undo": 1}'}
    baron = gm.sheet("baron").read_bytes()
    gm("remove baron")
    gm("karma white")
    gm.sheet("baron").write_bytes(baron)
    path.unlink()
    if marker in texts:
        path.write_bytes(texts[marker])
    read_everything(gm)
    assert not gm("karma black")["notes"]
    assert [entry["id"] for entry in log_entries(gm)] == [1, 2, 3, 4]
    assert len(gm("undo 2")["undone"]) == 2 and gm.sheet("baron").read_bytes() == baron


def test_undo_says_why_it_has_nothing_after_a_restore(gm):
    log = log_path(gm).read_bytes()
    gm("karma white")
    log_path(gm).write_bytes(log)
    assert "no longer matches" in gm.refused("undo")["hint"]


def test_line_ends_alone_are_no_edit(fight):
    before = fight.files()
    fight("round shade=baron --dice shade=total:9")
    said = summaries(fight)
    for path in fight.root.rglob("*.json*"):
        to_crlf(path)
    read_everything(fight)
    assert not fight("undo")["notes"]
    assert fight.files()["characters/baron.json"] == before["characters/baron.json"]
    fight("redo")
    assert summaries(fight)[: len(said)] == said


@needs_git
@pytest.mark.slow
def test_git_takes_only_the_log_and_a_clone_plays_on(fight, tmp_path):
    (fight.root / ".gmtool/draft.json").write_text("{}")
    git_commit(fight)
    kept = git(fight, "ls-files", ".gmtool").split()
    assert kept == [".gmtool/.gitattributes", ".gmtool/.gitignore", ".gmtool/log.jsonl"]
    git(fight, "-c", "core.autocrlf=true", "clone", ".", tmp_path / "clone")
    clone = Gm(tmp_path / "clone")
    assert b"\r\n" in clone.sheet("zip").read_bytes()
    read_everything(clone)
    assert not clone("wound zip hurt")["notes"]
    assert clone("undo 9")["undone"] == ["Zip takes Hurt"]
    assert summaries(clone)[:-2] == summaries(fight)


@needs_git
@pytest.mark.slow
def test_git_restore_is_not_reversed(gm):
    git_commit(gm)
    gm("remove baron")
    git(gm, "restore", ".")
    read_everything(gm)
    assert not git(gm, "status", "--porcelain")
    gm("karma white")
    assert len(gm("undo 9")["undone"]) == 1 and gm.sheet("baron").exists()


@needs_git
@pytest.mark.slow
def test_a_merge_keeps_both_sides_and_each_mark_finds_its_own_entry(gm, tmp_path):
    git_commit(gm)
    git(gm, "clone", ".", tmp_path / "laptop")
    laptop = Gm(tmp_path / "laptop")
    for line in ("roll brick aim", "wound baron hurt", "wound brick 1", "undo"):
        laptop(line)
    for line in ("roll zip aim", "wound shade hurt"):
        gm(line)
    git_commit(laptop)
    git_commit(gm)
    git(gm, "pull", "--no-rebase", "--no-edit", laptop.root)
    read_everything(gm)
    assert "merge" in gm("check")["notes"][0]
    gm("roll zip aim +1 --amend")
    entries = gm("log")["entries"]
    assert [entry["id"] for entry in entries] == [1, 2, 3, 2, 3, 4, 5, 6]
    assert [at for at, entry in enumerate(entries) if entry["replaced"]] == [1]
    assert [at for at, entry in enumerate(entries) if entry["undone"]] == [5]


def test_an_older_campaign_gets_its_git_files_with_its_next_change(gm):
    shutil.rmtree(gm.root / ".gmtool")
    gm("karma white")
    ignore = gm.root / ".gmtool/.gitignore"
    assert "!log.jsonl" in ignore.read_text()
    ignore.write_text("lock\n")
    gm("karma white")
    assert ignore.read_text() == "lock\n"
