"""A log that was edited or merged still reads, and loses nothing."""

import json

import pytest

from gmtool.store.history import log
from tests.store.folders import log_entries, log_path, summaries


def edit_line(gm, number, **fields):
    entries = log_entries(gm)
    entries[number - 1] |= fields
    log_path(gm).write_text("".join(json.dumps(entry) + "\n" for entry in entries))


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data.replace(b"Started the campaign", b"Started it" + b", at last" * 40),
        lambda data: data.replace(b"Started the campaign", "Début".encode("cp1252")),
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.replace(b"\n", b"\n\n"),
        lambda data: data.rstrip(),
        lambda data: data.decode().encode("utf-8-sig"),
        lambda data: data.decode().encode("utf-16"),
    ],
)
def test_no_entry_is_lost_however_the_log_was_saved(gm, edit):
    gm("wound zip hurt")
    edited = edit(log_path(gm).read_bytes())
    log_path(gm).write_bytes(edited)
    assert not gm("karma black")["notes"]
    assert log_path(gm).read_bytes().startswith(edited)
    assert summaries(gm)[1:] == ["Zip takes Hurt", "1 black die into the bowl"]
    gm("check")
    assert len(gm("undo 2")["undone"]) == 2


@pytest.mark.parametrize(
    "fields",
    [
        {"session": ""},
        {"session": None},
        {"id": "3"},
        {"id": 10**400},
        {"who": "zip"},
        {"who": [["zip"]]},
        {"kind": 7},
        {"secret": "no"},
        {"undoes": 2},
        {"replaces": [2]},
        {"format": "two"},
        {"rolls": [{"terms": 1}]},
        {"replay": []},
    ],
    ids=lambda fields: str(fields)[:30],
)
def test_a_wrong_field_stops_nothing_and_check_names_its_line(gm, fields):
    for line in ("roll zip aim --note first", "roll zip aim --note second", "karma white"):
        gm(line)
    edit_line(gm, 3, **fields)
    for line in ("log", "log zip --verbose", "log --markdown", "status --players", "karma black"):
        gm(line)
    recap = gm.text("log --markdown")
    assert "First" in recap and "Second" not in recap
    assert "log.jsonl, line 3" in gm.refused("check")["message"]


def test_repair_sets_damaged_lines_aside_and_keeps_the_rest(gm):
    gm("karma white")
    gm("karma black")
    first, second, third = log_path(gm).read_bytes().splitlines(keepends=True)
    merged = first + b"<<<<<<< HEAD\n" + second + b"=======\n" + third + b">>>>>>> other\n{"
    log_path(gm).write_bytes(merged)
    assert len(summaries(gm)) == 3
    message = gm.refused("check")["message"]
    assert all(f"line {n}: a merge left" in message for n in (2, 4, 6)) and "line 7" in message
    (mended,) = gm("check --repair")["repaired"]
    assert (gm.root / mended["kept"]).read_bytes() == merged
    assert log_path(gm).read_bytes().startswith(first + second + third)
    gm("check")
    assert len(gm("undo 2")["undone"]) == 2


def test_a_newer_entry_is_refused_and_never_repaired_away(gm):
    edit_line(gm, 1, format=99)
    before = log_path(gm).read_bytes()
    for line in ("log", "check --repair"):
        assert gm.refused(line)["code"] == "newer_format"
    assert log_path(gm).read_bytes() == before


def test_a_command_reads_only_the_end_of_a_long_log(gm, monkeypatch):
    first = log_entries(gm)[0]
    lines = (json.dumps(first | {"id": number}) + "\n" for number in range(1, 20_001))
    log_path(gm).write_text("".join(lines))
    gm("karma white")
    assert log_entries(gm)[-1]["id"] == 20_001
    read, real = [], log._numbered
    monkeypatch.setattr(log, "_numbered", lambda *line: read.append(1) or real(*line))
    for line in ("wound zip hurt", "roll zip aim", "undo", "undo --roll", "redo", "list", "log"):
        gm(line)
    assert 20 < len(read) < 100


def test_an_entry_of_a_kind_we_dont_know_reads_as_it_is_written(gm):
    gm("wound zip hurt")
    edit_line(gm, 2, kind="omen", action="portent", moon="full")
    logged = next(log.read_log(log_path(gm)))
    assert (logged.kind, logged.action, logged.who) == ("omen", "portent", ("zip",))
    assert (logged.entry().kind, logged.entry().summary) == ("omen", "Zip takes Hurt")
    gm("check")
