"""A file that is in use is waited for, and a disk error names its own cause."""

import errno
import os
import threading
from pathlib import Path

import pytest

from gmtool.store import disk
from gmtool.store.files import disk_error
from tests.store.folders import everything

BLOW = "round shade=baron --dice shade=total:9"
on_windows = pytest.mark.skipif(os.name != "nt", reason="only Windows guards an open file")


def hold(monkeypatch, name, code, times):
    """Refuse that many renames onto a file, as Windows does. Returns the refusals so far."""
    refusals, real = [], os.replace

    def replace(source, target):
        if Path(target).name == name and len(refusals) < times:
            refusals.append(PermissionError(errno.EACCES, "Access denied", str(target)))
            refusals[-1].winerror = code
            raise refusals[-1]
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(disk, "PAUSES", (0,) * 4)
    return refusals


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_that_is_briefly_in_use_is_waited_for(fight, monkeypatch, code):
    refusals = hold(monkeypatch, "fight.json", code, times=3)
    fight(BLOW)
    assert len(refusals) == 3 and fight("status")["round"] == 2


@pytest.mark.parametrize("name", ["fight.json", "baron.json", "00000003.json"])
def test_a_file_that_stays_in_use_is_named_and_the_blow_never_lands(fight, monkeypatch, name):
    before = everything(fight)
    with monkeypatch.context() as patch:
        hold(patch, name, 32, times=99)
        error = fight.refused(BLOW)
    assert f"{name} is open in another program" in error["message"]
    assert "Nothing was changed" in error["hint"] and "space" not in error["hint"]
    assert not fight("status")["notes"] and everything(fight) == before


@on_windows
@pytest.mark.slow
def test_windows_itself_is_waited_for_and_then_blamed(fight):
    with (fight.root / "fight.json").open("rb") as held:
        assert "fight.json is open in another program" in fight.refused(BLOW)["message"]
        threading.Timer(0.3, held.close).start()
        fight(BLOW)
    with (fight.root / ".gmtool/marker.json").open("rb"):
        fight("karma white")
    assert len(fight("undo 2")["undone"]) == 2


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        (errno.ENOSPC, "Free some space"),
        (errno.EACCES, "permissions"),
        (errno.EROFS, "can be written to"),
        (errno.ENOENT, "path"),
        (errno.EIO, "connected"),
    ],
)
def test_the_advice_fits_the_cause(code, advice):
    error = disk_error(OSError(code, os.strerror(code)), "save")
    assert os.strerror(code) in error.message and advice in error.hint
    assert ("space" in error.hint) == (code == errno.ENOSPC)
