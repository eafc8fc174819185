"""`import` with no shell to expand a pattern, and with each system's older encodings."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.terminal import PATIENCE

pytestmark = pytest.mark.slow


def names(gm):
    return [one["name"] for one in gm("list")["characters"]]


def program(gm, *words, script=""):
    command = [sys.executable, "-m", "gmtool", "-C", gm.root, "--json", *words]
    done = subprocess.run(command, input=script.encode(), capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)["data"]


@pytest.fixture
def sheets():
    folder = Path("My Sheets")
    folder.mkdir()
    for name in ("Owl", "Wren"):
        (folder / f"{name}.txt").write_text(f"Name: {name}\nAim: Great\n")
    return folder


@pytest.mark.parametrize("ending", ["*.txt", ""], ids=["pattern", "folder"])
def test_a_pattern_or_a_folder_gives_its_files(empty, sheets, ending):
    program(empty, "import", sheets / ending)
    assert names(empty) == ["Owl", "Wren"]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ('"My Sheets/*.txt"', ["Owl", "Wren"]),
        pytest.param(r"My\ Sheets/Owl.txt ", ["Owl"], marks=pytest.mark.posix),
        pytest.param(r"My\ Sheets/*.txt", ["Owl", "Wren"], marks=pytest.mark.posix),
        pytest.param(r'".\My Sheets\"', ["Owl", "Wren"], marks=pytest.mark.windows),
    ],
)
def test_paths_at_the_table_prompt(empty, sheets, typed, wanted):
    program(empty, "play", script=f"import {typed}\n")
    assert names(empty) == wanted


@pytest.mark.parametrize(
    ("encoding", "name"), [("mac-roman", "Renée"), ("cp1250", "Łukasz"), ("cp1251", "Иван")]
)
def test_an_older_encoding_is_a_guess_until_it_is_named(empty, encoding, name):
    Path("roster.csv").write_bytes(f"Name,Aim,Brawn\r\n{name},Great,Good\r\n".encode(encoding))
    said = " ".join(empty.text("import roster.csv --dry-run").split())
    assert "guess" in said and "--encoding" in said
    named = program(empty, "import", "roster.csv", "--encoding", encoding)
    assert "guess" not in str(named).replace("'name_guessed': False", "")
    assert names(empty) == [name]
