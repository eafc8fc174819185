"""Killed processes, rival processes, and disks that won't take a write."""

import errno
import os
import subprocess
import sys
from itertools import count

import pytest

from tests.gm import PROJECT, Gm
from tests.store.folders import copy_of, copy_over, everything, log_entries

pytestmark = pytest.mark.slow

SAMPLES = len(list((PROJECT / "sample_characters").glob("*.json")))
STEPS = ("open", "fsync", "replace", "unlink")
# Three sheets and the fight change, and a rename also makes and deletes a file.
WRITES = [
    "round baron=shade,zip shade=baron --dice baron=total:5 --dice shade=total:9 --seed 1",
    "edit zip --rename Zap",
    "undo",
]
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def at_step(patch, step, act):
    """Do `act` in place of the nth call that touches the disk. Returns the calls so far."""
    calls = []

    def counting(real):
        def call(*arguments, **options):
            calls.append(real)
            if len(calls) == step:
                act()
            return real(*arguments, **options)

        return call

    for name in STEPS:
        patch.setattr(os, name, counting(getattr(os, name)))
    return calls


def killed_at(gm, line, step):
    """Run a line in a child that dies at that step. False if it finished first."""
    child = os.fork()
    if child == 0:
        at_step(pytest.MonkeyPatch(), step, lambda: os._exit(9))
        gm.run(line)
        os._exit(0)
    return os.waitpid(child, 0)[1] != 0


def state(gm):
    summaries = [entry["summary"] for entry in gm("log")["entries"]]
    return gm.files(), summaries


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("line", WRITES)
def test_a_killed_write_leaves_all_old_or_all_new(fight, line):
    finished = copy_of(fight, "finished")
    finished(line)
    outcomes, seen = [state(fight), state(finished)], set()
    for step in count(1):
        victim = copy_of(fight, f"step-{step}")
        if not killed_at(victim, line, step):
            break
        killed_at(victim, "list", 4 + step % 9)  # Recovery can be killed too.
        seen.add(outcomes.index(state(victim)))
        files = victim.files()
        victim("karma white")
        victim("undo")
        assert victim.files() == files
    assert seen == {0, 1} and step > 12


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_killed_init_can_be_run_again(tmp_path):
    for step in count(1, 3):
        gm = Gm(tmp_path / f"step-{step}")
        if not killed_at(gm, "init --samples", step):
            break
        gm.run("init --samples")
        assert len(gm("list")["characters"]) == SAMPLES


def crashes(gm, line):
    """A copy of the campaign for each step at which the line can be killed."""
    for step in count(1):
        victim = copy_of(gm, f"step-{step}")
        if not killed_at(victim, line, step):
            return
        yield victim


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("line", [WRITES[0], "remove baron"])
def test_a_backup_restored_after_a_crash_is_left_alone(fight, line):
    for victim in crashes(fight, line):
        copy_over(fight, victim)
        assert not victim("list")["notes"] and state(victim) == state(fight)


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("edit", ["put back", "rewritten"])
def test_a_sheet_changed_after_a_crash_is_left_alone(fight, edit):
    old, seen = fight.sheet("the-shade").read_bytes(), 0
    mine = old if edit == "put back" else old.replace(b"Policeman", b"Dancer")
    for victim in crashes(fight, WRITES[0]):
        if victim.sheet("the-shade").read_bytes() == old:
            continue
        victim.sheet("the-shade").write_bytes(mine)
        before, entries = everything(victim), log_entries(victim)
        seen += "left unfinished" in " ".join(victim("list")["notes"])
        assert everything(victim) == before
        victim("karma white")
        assert not victim("list")["notes"] and log_entries(victim)[:-1] == entries
        assert victim.sheet("the-shade").read_bytes() == mine
    assert seen


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_crash_while_a_failed_write_is_taken_back(fight, monkeypatch):
    finished = copy_of(fight, "finished")
    finished(WRITES[1])
    outcomes, real = [state(fight), state(finished)], os.replace

    def replace(source, target):
        if os.getpid() != tester and target.parent.name == "journal":
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        real(source, target)

    tester = os.getpid()
    monkeypatch.setattr(os, "replace", replace)
    seen = [outcomes.index(state(victim)) for victim in crashes(fight, WRITES[1])]
    assert 1 in seen and seen[-1] == 0


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
@pytest.mark.parametrize("line", WRITES)
def test_a_disk_error_at_any_step_is_clear_and_loses_nothing(fight, line, code):
    def fail():
        raise OSError(code, os.strerror(code))

    finished = copy_of(fight, "finished")
    finished(line)
    old, new = state(fight), state(finished)
    for step in count(1):
        victim = copy_of(fight, f"step-{step}")
        with pytest.MonkeyPatch.context() as patch:
            calls = at_step(patch, step, fail)
            ran = victim.run(line)
        if len(calls) < step:
            break
        said = " ".join(ran.err.split())
        assert ran.code == 0 or os.strerror(code) in said
        assert state(victim) == (old if "Nothing was changed" in said else new), (step, said)


def test_a_full_disk(gm):
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    before = state(gm)
    done = subprocess.run(
        [sys.executable, "-B", "-m", "gmtool", "-C", gm.root, "wound", "zip", "hurt"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "Nothing was changed" in done.stderr
    assert state(gm) == before


def test_a_read_only_campaign_can_still_be_read(gm, monkeypatch):
    def read_only(path, flags, *arguments, real=os.open, **options):
        if flags & (os.O_WRONLY | os.O_RDWR):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        return real(path, flags, *arguments, **options)

    monkeypatch.setattr(os, "open", read_only)
    assert gm("show zip")["name"] == "Zip"
    assert gm.refused("wound zip hurt")["code"] == "disk"


def test_eight_processes_at_once_lose_nothing(gm):
    script = (
        "import sys; from gmtool.cli.dispatch import run\n"
        "lines = [['karma', 'white']] * 10 + [['wound', 'zip', '1'], ['create', sys.argv[2]]]\n"
        "sys.exit(sum(run(['-C', sys.argv[1], *line]) for line in lines))"
    )
    before = gm.files()
    rivals = [
        subprocess.Popen(
            [sys.executable, "-c", script, gm.root, f"R{n}"], stdout=subprocess.DEVNULL
        )
        for n in range(8)
    ]
    assert [rival.wait() for rival in rivals] == [0] * 8
    assert (gm("karma")["white"], gm.boxes("zip")) == (80, "4/3/1/0/0")
    assert len(gm("list")["characters"]) == SAMPLES + 8
    assert len(gm("undo 999")["undone"]) == 96
    assert gm.files() == before
