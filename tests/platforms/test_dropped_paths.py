"""Paths at the table prompt, as each system's terminal writes a file that is dropped on it."""

import pytest

from gmtool.cli.parse.words import split_at_cursor, split_line


@pytest.mark.posix
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (r"My\ Sheets/a.txt --npc", ["My Sheets/a.txt", "--npc"]),
        (r"/Users/gm/Owl\ \(old\).txt b\ c.txt ", ["/Users/gm/Owl (old).txt", "b c.txt"]),
        (r"Pat\'s\ D\&D/Renée\ \#2.txt", ["Pat's D&D/Renée #2.txt"]),
        (r"Pat’s\ sheet.txt", ["Pat’s sheet.txt"]),
        (r"--output=My\ Sheets/a.txt", ["--output=My Sheets/a.txt"]),
    ],
)
def test_a_macs_backslashes_are_escapes(typed, words):
    assert split_line(f"import {typed}") == ["import", *words]


@pytest.mark.posix
def test_an_escaped_path_is_one_word_to_complete():
    assert split_at_cursor(r"import My\ Sh") == (["import"], "My Sh", 6)


@pytest.mark.parametrize(
    "typed",
    [
        r"C:\ --npc",
        r"C:\games\ --npc",
        r"C:\(old)\*.txt",
        r"\\nas\games\ x",
        r".\sheets\ x",
        r"\o/",
    ],
)
def test_a_windows_path_keeps_its_backslashes_on_any_system(typed):
    assert split_line(f"import {typed}") == ["import", *typed.split()]


@pytest.mark.parametrize("typed", [r'"a\ b"', r"'a\ b'", r"“a\ b”"])
def test_quotes_keep_a_backslash(typed):
    assert split_line(typed) == [r"a\ b"]


@pytest.mark.windows
@pytest.mark.parametrize("typed", [r"sheets\ --npc", r"sheets\*.txt", r".\(old).txt"])
def test_windows_has_no_escapes(typed):
    assert split_line(f"import {typed}") == ["import", *typed.split()]
