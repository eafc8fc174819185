"""An error that comes after the commit says that the change was saved."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("output", [">/dev/full", ">&-", "--json >/dev/full", "--json >&-"])
def test_an_output_that_takes_nothing(gm, output):
    if "full" in output and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    for line, saved in (("karma white", True), ("karma", False)):
        command = ["sh", "-c", f'"$0" -m gmtool -C "$1" {line} {output}', sys.executable, gm.root]
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True)
        assert done.returncode == 1 and done.stderr.startswith("Error: Can't print the result")
        assert ("was saved" in done.stderr) == saved and "Exception" not in done.stderr
    assert gm("karma")["white"] == 1


@pytest.mark.parametrize("line", ["config method 3d6", "undo", "init other", "check --repair"])
def test_any_fault_after_the_commit(gm, monkeypatch, line):
    def broken(*result):
        raise RuntimeError

    gm("karma white")
    gm.sheet("zip").write_text("")
    for view in ("config_view", "rewound_view", "started_view", "checked_view"):
        monkeypatch.setattr(f"gmtool.cli.commands.campaign.{view}", broken)
    error = json.loads(gm.run(f"{line} --json").out)["error"]
    assert error["saved"] and "was saved" in error["hint"]
    assert not gm.refused("wound nobody hurt")["saved"]
