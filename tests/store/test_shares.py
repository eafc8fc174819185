"""Network shares that have no locks or no sync, and the sync that macOS needs."""

import errno
import os
import sys
from unittest.mock import Mock

import pytest

from gmtool.store import campaign, disk

pytestmark = pytest.mark.posix


def failing(code):
    return Mock(side_effect=OSError(code, os.strerror(code)))


@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.ENOLCK, errno.ENOSYS])
def test_a_share_with_no_locks_is_played_on_by_one_at_a_time(gm, monkeypatch, code):
    monkeypatch.setattr("fcntl.flock", failing(code))
    monkeypatch.setattr(campaign, "LOCK_SECONDS", 0.05)
    assert not gm.run("karma white").err
    with campaign.open_files(gm.root):
        error = gm.refused("karma white")
    assert error["code"] == "busy" and "lock.held" in error["hint"]
    assert gm("karma white")["white"] == 2


@pytest.mark.slow
def test_a_killed_command_doesnt_keep_such_a_share_locked(gm, monkeypatch):
    monkeypatch.setattr("fcntl.flock", failing(errno.ENOLCK))
    monkeypatch.setattr(campaign, "LOCK_SECONDS", 5)
    if (child := os.fork()) == 0:
        with campaign.open_files(gm.root):
            os._exit(9)
    os.waitpid(child, 0)
    assert (gm.root / ".gmtool" / "lock.held").exists()
    assert gm("karma white")["white"] == 1


@pytest.fixture
def mac(monkeypatch):
    """Stand-ins for the two calls that sync a file on macOS."""
    calls = Mock()
    monkeypatch.setattr(disk, "sys", Mock(wraps=sys, platform="darwin"))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", calls.full)
    monkeypatch.setattr("os.fsync", calls.plain)
    return calls


def test_a_mac_empties_the_drives_own_cache(gm, mac):
    gm("karma white")
    assert {call.args[1] for call in mac.full.call_args_list} == {51}
    assert not mac.plain.called


@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.EINVAL, errno.ENOTTY])
def test_a_share_that_refuses_a_sync_gets_the_next_best(gm, mac, code):
    mac.full.side_effect = failing(code)
    gm("karma white")
    assert mac.plain.call_count == mac.full.call_count > 0
    mac.plain.side_effect = failing(code)
    assert gm("karma white")["white"] == 2


def test_a_sync_that_fails_saves_nothing(gm, mac):
    mac.full.side_effect = failing(errno.EIO)
    assert gm.refused("karma white")["code"] == "disk"
