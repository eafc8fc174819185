"""Adding to a text file that the GM also edits."""

import pytest

from gmtool.store.campaign import open_files
from gmtool.store.history.entries import Entry
from tests.store.folders import to_crlf


@pytest.fixture
def notes(empty):
    return empty.root / "notes.md"


def append(gm, *texts):
    with open_files(gm.root) as files:
        for text in texts:
            files.append("notes.md", text)
        files.commit(Entry("note", "Noted"))


def test_an_append_is_one_step_and_makes_the_file(empty, notes):
    append(empty, "# Notes", "- rain\n")
    append(empty, "- fog")
    assert notes.read_bytes() == b"# Notes\n- rain\n- fog\n"
    empty("undo")
    assert notes.read_bytes() == b"# Notes\n- rain\n"
    empty("undo")
    assert not notes.exists()
    empty("redo 2")
    assert notes.read_bytes() == b"# Notes\n- rain\n- fog\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "Señor\n", "Señor", "Señor\r\nLuz"])
def test_the_file_keeps_its_encoding_and_line_ends(empty, notes, encoding, text):
    notes.write_bytes(text.encode(encoding))
    append(empty, "Renée")
    now = notes.read_bytes().decode(encoding if text or encoding != "cp1252" else "utf-8")
    assert now.splitlines() == [*text.splitlines(), "Renée"]
    assert now.endswith("\r\n") == ("\r\n" in text)
    empty("undo")
    assert notes.read_bytes() == text.encode(encoding)


def test_hand_edits_elsewhere_survive_undo_and_redo(empty, notes):
    notes.write_bytes(b"# Notes\n- rain\n\nTuesday\n")
    append(empty, "- rain")
    notes.write_bytes(b"# Plot\n- rain\n- rain\n\nTuesday\n- rain\nWednesday\n- rain\n")
    to_crlf(notes)
    empty("undo")
    assert notes.read_text() == "# Plot\n- rain\n- rain\n\nTuesday\nWednesday\n- rain\n"
    empty("redo")
    assert notes.read_text().endswith("Tuesday\nWednesday\n- rain\n- rain\n")


def test_a_file_that_the_gm_added_to_outlives_the_append_that_made_it(empty, notes):
    append(empty, "- rain")
    notes.write_bytes(b"Mine\n- rain")
    empty("undo")
    assert notes.read_bytes() == b"Mine\n"


@pytest.mark.parametrize("edited", [b"- rain\nLater\n- rain and hail\n", b"- rain\nLater\n"])
def test_lines_that_were_edited_are_the_gms_own(empty, notes, edited):
    notes.write_bytes(b"- rain\nLater\n")
    append(empty, "- rain")
    notes.write_bytes(edited)
    assert empty.refused("undo")["code"] == "hand_edit"
    assert "notes.md is left as it is" in empty("undo --force")["notes"][0]
    assert notes.read_bytes() == edited


def test_the_history_holds_only_what_was_added(empty, notes):
    notes.write_text("A long evening.\n" * 20_000)
    append(empty, "- rain")
    for line in ("undo", "redo"):
        empty(line)
        history = (path for path in (empty.root / ".gmtool").rglob("*") if path.is_file())
        assert sum(path.stat().st_size for path in history) < 5_000


@pytest.mark.parametrize(
    ("added", "read", "told"),
    [
        (b"- caf\xe9\n", "café", "line 7: read as Windows-1252"),
        ("- café\r\n".encode("utf-16-le"), "café", "line 7: read as UTF-16"),
        ("- 上海\r\n".encode("utf-16"), "上海", "line 7: read as UTF-16"),
        ("Иван\r\n".encode("utf-16-le"), "Иван", "line 7: read as UTF-16"),
        (b"- a\x81\x00b\n", "a\ufffd b", "line 7: not text"),
    ],
)
def test_a_line_in_another_encoding_garbles_nothing(empty, notes, added, read, told):
    empty("note Zoë")
    before = notes.read_bytes() + added
    notes.write_bytes(before)
    empty("note Łukasz")
    after = before + "- Łukasz\n".encode()
    assert notes.read_bytes() == after
    assert [entry["text"] for entry in empty("note")["entries"]] == ["Zoë", read, "Łukasz"]
    assert told in empty("check")["notes"][0]
    empty("undo")
    assert notes.read_bytes() == before
    empty("redo")
    assert notes.read_bytes() == after


def test_a_heading_stays_for_the_lines_that_the_gm_put_under_it(empty, notes):
    empty("session end")
    empty("note rain")
    notes.write_bytes(notes.read_bytes() + b"- fog\n")
    empty("undo")
    assert [(note["text"], note["session"]) for note in empty("note")["entries"]] == [("fog", 2)]
