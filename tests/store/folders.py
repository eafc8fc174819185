"""What people, git and sync tools do to a campaign's folder."""

import json
import os
import shutil
import subprocess
from contextlib import suppress

import pytest

from tests.gm import Gm

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def git(gm, *words, check=True):
    settings = ("user.name=GM", "user.email=gm@example.com", "core.autocrlf=false")
    options = [part for setting in settings for part in ("-c", setting)]
    return subprocess.run(
        ["git", *options, *map(str, words)],
        cwd=gm.root,
        env={**os.environ, "GIT_CONFIG_NOSYSTEM": "1"},
        capture_output=True,
        text=True,
        check=check,
    ).stdout


def git_commit(gm):
    if not (gm.root / ".git").exists():
        git(gm, "init", "-b", "main")
    git(gm, "add", "-A")
    git(gm, "commit", "--allow-empty", "-m", "Play")


def copy_of(gm, name):
    return Gm(shutil.copytree(gm.root, gm.root.with_name(name), symlinks=True))


def copy_over(backup, gm):
    ignore = shutil.ignore_patterns(".git")
    shutil.copytree(backup.root, gm.root, dirs_exist_ok=True, ignore=ignore)


def everything(gm):
    """The bytes of every file but git's own and the lock."""
    named = {path.relative_to(gm.root).as_posix(): path for path in gm.root.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in named.items()
        if path.is_file() and not name.startswith(".git/") and name != ".gmtool/lock"
    }


def log_path(gm):
    return gm.root / ".gmtool" / "log.jsonl"


def log_entries(gm):
    """The log's intact lines, read without gmtool."""
    entries = []
    for line in log_path(gm).read_bytes().splitlines() if log_path(gm).exists() else ():
        try:
            entries.append(json.loads(line))
        except ValueError:
            continue
    return entries


def summaries(gm):
    return [entry["summary"] for entry in gm("log --last 9999")["entries"]]


def to_crlf(path):
    path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))


def link(path, target):
    with suppress(OSError, NotImplementedError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("this system or account can't make symbolic links")
