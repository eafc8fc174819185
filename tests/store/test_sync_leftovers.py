"""What a sync tool or a restore leaves in a campaign's folder, or takes out of it."""

import shutil
from pathlib import Path

import pytest

from tests.gm import Gm
from tests.store.folders import copy_of, copy_over, everything

USED_BY = {
    "gmtool.json": "roll 4dF",
    "session.json": "karma white",
    "fight.json": "fight start zip baron",
    "counters.json": "count arrows 3",
    "encounters.json": "encounter pier thug:2",
    "notes.md": "note the mayor lies",
    "characters/brick.json": "wound brick hurt",
    ".gmtool/log.jsonl": "karma white",
}
ADDED = [
    " (Ann's conflicted copy 2026-01-01)",
    " (Copie en conflit de Ann 2026-01-01)",
    " (conflicted copy 2026-01-01 120000)",
    "_conflict-20260101-120000",
    ".sync-conflict-20260101-120000-ABCDEFG",
    "-DESKTOP-4F2K9",
    "-Ann's MacBook Air-2",
    " 2",
    " (1)",
]


@pytest.fixture
def played(gm):
    for line in ("count torches 5", "note a storm", "encounter docks baron thug:2"):
        gm(line)
    gm("fight start brick zip thug:2")
    return gm


def copied(gm, path, added):
    original = gm.root / path
    return shutil.copy(original, original.with_stem(original.stem + added))


@pytest.mark.parametrize("added", ADDED)
def test_a_conflicted_copy_of_any_file_is_named_and_set_aside(played, added):
    before = played.files()
    copies = [copied(played, path, added) for path in USED_BY]
    held = sorted(copy.read_bytes() for copy in copies)
    for said in (" ".join(played("status")["notes"]), played.refused("check")["message"]):
        assert all(copy.name in said for copy in copies)
    assert added not in played.text("status --players")
    repair = played("check --repair")
    assert sorted((played.root / file["kept"]).read_bytes() for file in repair["repaired"]) == held
    assert played.files() == before and not repair["notes"] and not played("check")["notes"]


def test_the_gms_own_files_are_no_copies(played):
    for name in ("notes-Villains.md", "notes 2.md", "session-3.md", "notes (old).md"):
        (played.root / name).write_text("# Villains\n")
    shutil.copy(played.sheet("zip"), played.root / "fight-Club.json")
    copied(played, "notes.md", "-2025")
    assert not played("check")["notes"]


def evict(path):
    return path.rename(path.with_name(f".{path.name}.icloud"))


@pytest.mark.parametrize("path", USED_BY)
def test_a_file_that_icloud_took_is_asked_for_and_never_replaced(played, path):
    evict(played.root / path)
    before = everything(played)
    for line in (USED_BY[path], "check", "check --repair"):
        error = played.refused(line)
        assert f"{path} is in iCloud" in error["message"] and "Download" in str(error)
    assert everything(played) == before


def test_an_evicted_fighter_keeps_her_seat_and_her_name(played):
    placeholder = evict(played.sheet("brick"))
    played("tactics zip=+1")
    assert played.refused("create Brick")["code"] == "duplicate_name"
    shutil.copy(placeholder, played.sheet("brick"))
    assert played.fighter("Brick") and not played("check")["notes"]


def test_evicted_settings_dont_send_commands_to_the_practice_campaign(gm, monkeypatch):
    evict(gm.root / "gmtool.json")
    monkeypatch.chdir(gm.root / "characters")
    for line in ("karma white", "wound zip hurt", "roll 4dF"):
        assert "gmtool.json is in iCloud" in Gm().refused(line)["message"]
    gm.refused(["init", gm.root])
    assert not list(Path.home().rglob("practice"))


@pytest.mark.parametrize("line", ["edit zip --rename Zap", "remove zip"])
def test_a_conflicted_copy_doesnt_outlive_her_name(gm, line):
    copy = copied(gm, "characters/zip.json", ADDED[0])
    before, held = gm.files(), copy.read_bytes()
    assert "set aside" in gm(line)["notes"][-1]
    assert "Zip" not in [character["name"] for character in gm("list")["characters"]]
    assert [path.read_bytes() for path in (gm.root / ".gmtool" / "rescued").iterdir()] == [held]
    gm("undo")
    assert gm.files() == before


@pytest.mark.parametrize(("key", "needer"), [("brick", "the fight"), ("baron", "encounter docks")])
def test_a_deleted_sheet_that_is_needed_is_named_and_put_back(played, key, needer):
    before = played.files()
    played.sheet(key).unlink()
    message = played.refused("check")["message"]
    assert f"characters/{key}.json is gone" in message and needer in message
    played("check --repair")
    assert played.files() == before


def test_with_no_spare_copy_play_goes_on_without_her(played):
    shutil.rmtree(played.root / ".gmtool")
    for key in ("brick", "baron"):
        played.sheet(key).unlink()
    assert len(played("check --repair")["repaired"]) == 2
    assert not played("check")["notes"]
    assert [seat["name"] for seat in played("status")["fighters"]] == ["Zip", "Thug 1", "Thug 2"]
    assert "baron" not in (played.root / "encounters.json").read_text()


def test_a_repair_neither_reverses_remove_nor_doubles_a_renamed_file(played):
    played("remove baron")
    played.sheet("brick").rename(played.sheet("wall"))
    played("check --repair")
    assert not played.sheet("baron").exists() and not played.sheet("brick").exists()
    played("check")


def test_the_very_first_backup_restores_the_bowl_and_newer_files_are_named(gm):
    backup = copy_of(gm, "backup")
    for line in ("karma white 3", "session end zip=3", "count torches 5"):
        gm(line)
    copy_over(backup, gm)
    assert gm.files()["session.json"] == backup.files()["session.json"]
    for line in ("check", "karma black"):
        assert "may have had no counters.json." in " ".join(gm(line)["notes"])
    assert gm("karma")["white"] == 0


def test_a_repair_names_the_hand_edits_that_it_sets_aside(gm):
    gm("karma white 2")
    path = gm.root / "session.json"
    path.write_text(path.read_text().replace('"white": 2,', '"white": 5').replace(": 0", ": 1"))
    edits = gm.text("check --repair").splitlines()[-2:]
    assert edits == ["""  line 4: '"white": 5'""", """  line 5: '"black": 1'"""]
