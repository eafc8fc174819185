"""Sheets that are copied, linked or respelled."""

import shutil
import unicodedata
from pathlib import Path

import pytest

from tests.store.folders import link


@pytest.mark.parametrize(
    "copy",
    [
        "zip.sync-conflict-20260101-120000-ABCDEFG",
        "zip copy",
        "zip - Copy (2)",
        "zip (conflicted copy 2026-01-01)",
        "zip-LAPTOP",
        "zip-2",
        "zip2",
        "Copy of zip",
        "zip.json",
        "spare",
    ],
)
def test_a_copied_sheet_is_one_character_and_both_files_are_named(gm, copy):
    everyone = len(gm("list")["characters"])
    shutil.copy(gm.sheet("zip"), gm.sheet(copy))
    untouched = gm.sheet(copy).read_bytes()
    listing = gm("list")
    assert len(listing["characters"]) == everyone
    for said in (" ".join(listing["notes"]), gm.refused("check")["message"]):
        assert f"characters/{copy}.json" in said and "characters/zip.json" in said
    assert bool(gm("wound zip hurt")["notes"]) == (copy != "spare")
    gm("fight start party")
    assert [one["name"] for one in gm("status")["fighters"]].count("Zip") == 1
    assert gm.boxes("zip") == "0/1/0/0/0" and gm.sheet(copy).read_bytes() == untouched
    assert ".json" not in gm.text("status --players")
    repair = gm("check --repair")
    (mended,) = repair["repaired"]
    assert not repair["notes"] and "Repaired" not in gm.text("log --markdown")
    assert not gm.sheet(copy).exists() and (gm.root / mended["kept"]).read_bytes() == untouched


def test_a_copy_with_a_name_of_its_own_is_a_character(gm):
    gm.sheet("zip copy").write_text('{"name": "Zoom"}')
    assert not gm("wound zoom hurt")["notes"]
    gm("check")


@pytest.mark.parametrize("how", ["create", "import"])
def test_a_new_sheet_never_takes_the_file_of_a_copy(gm, how):
    shutil.copy(gm.sheet("zip"), gm.sheet("zip-2"))
    Path("new.json").write_text('{"name": "Zip 2"}')
    gm([how, "Zip 2" if how == "create" else "new.json"])
    assert gm.sheet("zip-2").read_bytes() == gm.sheet("zip").read_bytes()
    assert "Zip 2" in [one["name"] for one in gm("list")["characters"]]


def test_a_command_opens_few_of_many_sheets(gm, monkeypatch):
    for number in range(500):
        gm.sheet(f"extra-{number}").write_text(f'{{"name": "Extra {number}"}}')
    opened, real = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: opened.append(path) or real(path))
    gm("attack extra-7 zip")
    assert {path.stem for path in opened if path.parent.name == "characters"} == {"extra-7", "zip"}


@pytest.fixture
def outside(gm, tmp_path):
    """The Baron's sheet is a link to this."""
    path = tmp_path / "shared-baron.json"
    gm.sheet("baron").rename(path)
    link(gm.sheet("baron"), "../../shared-baron.json")
    return path


def test_writes_go_through_a_link(gm, outside):
    before = outside.read_bytes()
    gm("wound baron hurt")
    assert gm.sheet("baron").is_symlink() and b'"hurt": 1' in outside.read_bytes()
    gm("undo")
    assert gm.sheet("baron").is_symlink() and outside.read_bytes() == before


def test_remove_takes_the_link_and_undo_puts_it_back(gm, outside):
    before = outside.read_bytes()
    gm("wound baron hurt")
    assert "shared-baron.json itself is untouched" in gm("remove baron")["notes"][0]
    assert not gm.sheet("baron").is_symlink() and outside.exists()
    assert len(gm("undo 2")["undone"]) == 2
    assert gm.sheet("baron").is_symlink() and outside.read_bytes() == before
    assert len(gm("redo 2")["redone"]) == 2
    assert not gm.sheet("baron").is_symlink() and b'"hurt": 1' in outside.read_bytes()


def test_a_dangling_link_is_explained_and_can_be_removed(gm, outside):
    outside.unlink()
    assert "is a link to" in gm.refused("wound baron hurt")["message"]
    for line in ("remove baron", "check --repair"):
        gm(line)
        assert not gm.sheet("baron").is_symlink()
        gm("undo")
        assert gm.sheet("baron").is_symlink() and not outside.exists()


@pytest.mark.parametrize(
    ("name", "respell"),
    [
        ("한솔", lambda file: unicodedata.normalize("NFD", file)),
        ("がんこ", lambda file: unicodedata.normalize("NFD", file)),
        ("Zed", lambda file: "Zed.JSON"),
        ("Zed", lambda file: "ZED.json"),
    ],
)
def test_a_respelled_file_is_the_same_sheet(gm, name, respell):
    folder = gm.root / "characters"
    gm(["create", name])
    gm(["fight", "start", name, "baron"])
    gm(["wound", name, "hurt"])
    path = gm.sheet(name.lower())
    path.rename(folder / respell(path.name))
    files = sorted(folder.iterdir())
    assert not gm(["wound", name, "hurt"])["notes"]
    assert gm.fighter(name) and gm.boxes(name) == "0/2/0/0/0"
    assert name in gm.text("status --players")
    gm("undo 2")
    assert gm.boxes(name) == "0/0/0/0/0" and sorted(folder.iterdir()) == files
