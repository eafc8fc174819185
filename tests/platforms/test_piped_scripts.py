"""A script piped to `play` is read as a sheet is, whatever the system's own encoding."""

import json
import subprocess
import sys

import pytest

from tests.terminal import PATIENCE

pytestmark = pytest.mark.slow

SCRIPT = "\ncreate Renée\r\nimport -\r\nName: Zoë\r\nAim: Great\r\n"


@pytest.fixture
def play(empty, monkeypatch):
    # Windows gives a pipe this encoding. Here every system does.
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "gmtool", "-C", empty.root, "play", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        yield process


def names(gm):
    return [one["name"] for one in gm("list")["characters"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_names_keep_their_accents(empty, play, encoding):
    out, err = play.communicate(SCRIPT.encode(encoding), PATIENCE)
    assert (play.returncode, err) == (0, b""), out
    assert names(empty) == ["Renée", "Zoë"]


def test_a_letter_of_utf_16_can_hold_a_line_ends_byte(empty, play):
    play.communicate("create 上田\r\n".encode("utf-16"), PATIENCE)
    assert names(empty) == ["上田"]


def test_a_line_that_isnt_text_is_refused_and_the_rest_runs(empty, play):
    out, _ = play.communicate(b"create Ren\x8d\x81e\ncreate Al\n", PATIENCE)
    assert json.loads(out.splitlines()[0])["error"]["code"] == "bad_file"
    assert (play.returncode, names(empty)) == (1, ["Al"])


def test_a_program_gets_each_answer_before_it_sends_the_next_line(play):
    for count in (1, 2):
        play.stdin.write(b"karma white\n")
        play.stdin.flush()
        assert json.loads(play.stdout.readline())["data"]["white"] == count
