import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.cli.parse.words import split_at_cursor, split_line


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("show O'Brien", ["show", "O'Brien"]),
        ("attack O'Brien D'Arcy", ["attack", "O'Brien", "D'Arcy"]),
        ("white saved the clerk's cat", ["white", "saved", "the", "clerk's", "cat"]),
        ("white 'tis the clerk's", ["white", "'tis", "the", "clerk's"]),
        ("white the twins' dog", ["white", "the", "twins'", "dog"]),
        ("show 'The Shade'", ["show", "The Shade"]),
        ("show 'Pat O'Brien'", ["show", "Pat O'Brien"]),
        ('show "Pat O\'Brien"', ["show", "Pat O'Brien"]),
        ("show “The Shade”", ["show", "The Shade"]),
        ('show "The Shade', ["show", "The Shade"]),
        ('round "The Shade"="Thug 1",zip', ["round", "The Shade=Thug 1,zip"]),
        ('add "Big Thug":3', ["add", "Big Thug:3"]),
        ('--note="up the wall"', ["--note=up the wall"]),
        ('--notes ""', ["--notes", ""]),
        ("--notes 6'2\"", ["--notes", "6'2\""]),
        (r"import C:\new\thug.json", ["import", r"C:\new\thug.json"]),
        (r'init "C:\My Games\" --samples', ["init", "C:\\My Games\\", "--samples"]),
        (shlex.join(["show", "Pat O'Brien"]), ["show", "Pat O'Brien"]),
        ("  #setup", []),
        ("roll good # the wall", ["roll", "good"]),
        ("white saved hostage #2", ["white", "saved", "hostage", "#2"]),
        ('--note "a # b"', ["--note", "a # b"]),
    ],
)
def test_a_line_splits_into_words(line, words):
    assert split_line(line) == words


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", ([], "", 0)),
        ("attack ", (["attack"], "", 0)),
        ("attack sh", (["attack"], "sh", 2)),
        ('attack "The Sh', (["attack"], "The Sh", 7)),
        ('attack "The Shade" ', (["attack", "The Shade"], "", 0)),
    ],
)
def test_the_word_at_the_cursor(line, expected):
    assert split_at_cursor(line) == expected


@given(st.text(alphabet="ab '\"“”‘’=,#\\"))
def test_any_line_splits_and_loses_no_letter_outside_a_comment(line):
    letters = [c for word in split_line(line) for c in word if c in "ab"]
    assert "#" in line or letters == [c for c in line if c in "ab"]
    assert split_at_cursor(line)[2] <= len(line)
