"""Whatever is broken, the message says why, and `check --repair` lets play go on."""

import json
import shutil

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Watch
from gmtool.store import state_files
from gmtool.store.campaign import open_files
from gmtool.store.files import dump_document, parse_document
from gmtool.store.history.entries import Entry
from tests.gm import FIXTURES, Gm

ROUND = "round shade=zip"
BREAKAGES = {
    "is empty": lambda text: "",
    "empty": lambda text: "\0" * len(text),
    "conflict markers": lambda text: f"<<<<<<< HEAD\n{{}}\n=======\n{text}>>>>>>> other\n",
    "ends too soon": lambda text: text.rstrip()[:-1],
}


@pytest.mark.parametrize("cause", BREAKAGES)
@pytest.mark.parametrize(
    "path", ["gmtool.json", "session.json", "fight.json", "characters/zip.json"]
)
def test_the_last_good_version_comes_back_and_the_broken_one_is_kept(fight, path, cause):
    fight("config method 3d6")
    fight("karma white 3")
    good = fight.files()
    broken = BREAKAGES[cause](good[path].decode()).encode()
    (fight.root / path).write_bytes(broken)
    for line in (ROUND, "check"):
        error = fight.refused(line)
        assert path in error["message"] and cause in error["message"]
        assert "check --repair" in error["hint"] and "comma" not in error["hint"]
    (mended,) = fight("check --repair")["repaired"]
    assert fight.files() == good and (fight.root / mended["kept"]).read_bytes() == broken
    fight("undo")
    assert (fight.root / path).read_bytes() == broken
    fight("check --repair")
    fight(ROUND)


def test_a_one_off_roll_offers_the_repair_too(gm):
    (gm.root / "gmtool.json").write_text("")
    assert "check --repair" in gm.refused("roll 4dF")["hint"]


def test_a_good_hand_edit_counts_as_a_version(gm):
    (gm.root / "gmtool.json").write_text('{"method": "3d6"}')
    gm("karma white")
    (gm.root / "gmtool.json").write_text('{"method": "3d7"}')
    gm("check --repair")
    assert gm("config")["settings"]["method"] == "3d6"


def test_the_journal_serves_where_no_spare_copy_was_kept(tmp_path):
    gm = Gm(shutil.copytree(FIXTURES / "format-1", tmp_path / "old"))
    good = gm.files()
    for path in ("gmtool.json", "session.json", "fight.json"):
        (gm.root / path).write_text("")
    gm("check --repair")
    assert gm.files() == good


def test_with_no_history_a_conflict_is_settled_for_the_first_side(gm):
    shutil.rmtree(gm.root / ".gmtool")
    lines = ["{", "<<<<<<< a", '"white": 2', "||||||| b", '"white": 1', "=======", '"white": 3']
    (gm.root / "session.json").write_text("\n".join([*lines, ">>>>>>> c", "}"]))
    gm("check --repair")
    assert gm("karma")["white"] == 2


def test_with_no_good_version_play_still_goes_on(fight):
    fight("session end")
    for folder in ("journal", "last-good"):
        shutil.rmtree(fight.root / ".gmtool" / folder)
    for path in ("gmtool.json", "session.json", "characters/zip.json", ".gmtool/draft.json"):
        (fight.root / path).write_text("?")
    (fight.root / "fight.json").unlink()
    (fight.root / "fight.json").mkdir()
    mended = fight("check --repair")["repaired"]
    assert len(mended) == 5 and all((fight.root / one["kept"]).exists() for one in mended)
    assert not fight("check --repair")["repaired"]
    fight("attack shade baron")
    assert fight("log")["entries"][-1]["session"] == 2


def test_one_entry_gets_a_new_state_file_checked_repaired_and_watched(gm):
    def parse(data):
        return parse_document(data, "tally.json", "session")

    tally = state_files.StateFile("tally.json", parse, dump_document, {})
    state_files.STATE_FILES.append(tally)
    try:
        watch = Watch(Context(str(gm.root)))
        with open_files(gm.root) as files:
            files.set_state(tally, files.state(tally) | {"torches": 3})
            files.commit(Entry("tally", "Three torches"))
        assert "tally.json" in gm("check")["files"] and watch.changed()
        (gm.root / "tally.json").write_text("{")
        assert watch.changed() and "tally.json" in gm.refused("check")["message"]
        gm("check --repair")
        assert json.loads((gm.root / "tally.json").read_text())["torches"] == 3
    finally:
        state_files.STATE_FILES.remove(tally)


def test_check_tells_of_conflict_markers_in_the_notes(gm):
    gm("note the mayor knows")
    with (gm.root / "notes.md").open("a") as notes:
        notes.write("<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> other\n")
    assert all("conflict markers" in gm(line)["notes"][0] for line in ("check", "check --repair"))
