"""Windows' classic console, and a pipe whose reader has gone."""

import json
import subprocess
import sys

import pytest

from tests.gm import PROJECT
from tests.terminal import PATIENCE

pytestmark = pytest.mark.slow


def on_the_classic_console(gm, *words):
    """The text that the command leaves on a console of its own, and the colors that it uses."""
    program = PROJECT / "tests" / "platforms" / "classic_console.py"
    done = subprocess.run(
        [sys.executable, program, "-C", gm.root, *words],
        input=b"",
        capture_output=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.windows
@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("roll good vs fair --dice 1", "= +2 Great, success by 2"),
        ("attack shade baron --seed 52", "■"),
        ("show nobody", "Error: "),
    ],
)
def test_the_classic_console_gets_color_and_no_escape_codes(gm, line, wanted):
    text, colors = on_the_classic_console(gm, *line.split())
    assert wanted in text and "\x1b" not in text
    assert len(colors) > 1


@pytest.mark.windows
def test_the_classic_console_obeys_no_color(gm, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    text, colors = on_the_classic_console(gm, "roll", "good", "vs", "fair", "--dice", "1")
    assert "success by 2" in text and "\x1b" not in text and len(colors) == 1


@pytest.mark.parametrize(
    ("line", "white"), [("roll 4dF", 0), ("karma white --json", 1), ("export shade", 0)]
)
def test_a_closed_pipe_is_met_with_silence(gm, line, white):
    command = [sys.executable, "-m", "gmtool", "-C", gm.root, *line.split()]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(PATIENCE)) == (b"", 0)
    assert gm("karma")["white"] == white
