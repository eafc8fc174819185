"""Undo, redo and the log."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.store.history import journal
from tests.gm import Gm

CHANGES = [
    "attack shade baron",
    "attack baron party",
    "attack shade baron --amend --mod 3",
    "roll zip aim vs good",
    "wound zip hurt",
    "heal zip all",
    "karma white 2",
    "karma black",
    "karma succeed",
    "karma fail",
    "session end",
    "create Al aim=good",
    "edit zip --rename Zap",
    "edit brick --points 9",
    "advance brick aim",
    "remove baron",
    "power shade Flight",
    "bleed borin str",
    "config method 3d6",
    "fight start shade zip baron thug:2",
    "tactics shade=random",
    "round shade=thug thug=zip",
    "effect shade Dazed -1 --rounds 1",
    "fight end",
    "undo",
    "redo",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(CHANGES), min_size=3, max_size=16), st.integers(0, 999))
@pytest.mark.slow
def test_any_run_of_changes_undoes_byte_for_byte(tmp_path_factory, sample_campaign, lines, seed):
    gm = Gm(shutil.copytree(sample_campaign, tmp_path_factory.mktemp("run") / "campaign"))
    gm.sheet("zip").write_bytes(gm.sheet("zip").read_text().replace("\n", "\r\n").encode("utf-16"))
    start = gm.files()
    for at, line in enumerate(lines):
        assert "has a bug" not in gm.run(f"{line} --seed {seed + at}").err
    end, steps = gm.files(), 0
    while gm.run("undo").code == 0:
        steps += 1
    assert gm.files() == start
    gm.run(f"redo {steps}")
    assert gm.files() == end


def test_undo_says_what_it_undid_and_passes_over_rolls(gm):
    gm("wound zip hurt")
    gm("roll zip aim")
    said = " ".join(gm.text("undo").split())
    assert said.startswith("Undid: Zip takes Hurt Note: Passed over a roll: Zip rolls Aim")
    assert "undo --roll" in said
    gm("roll zip aim")
    assert gm("redo")["redone"] == ["Zip takes Hurt"] and gm.boxes("zip") == "0/1/0/0/0"


def test_a_miss_is_undone_before_the_wound_before_it(gm):
    gm("wound zip hurt")
    gm("attack baron zip --dice total:-9")
    assert gm("undo")["undone"] == ["Baron attacks Zip: miss"] and gm.boxes("zip") == "0/1/0/0/0"


def test_a_new_change_ends_redo(gm):
    for line in ("karma white", "undo", "karma black"):
        gm(line)
    assert gm.refused("redo")["code"] == "nothing_to_do"


def test_undo_spares_a_hand_edit_unless_forced_and_then_keeps_it(gm):
    before = gm.files()
    gm("wound zip hurt")
    gm("karma white")
    edited = gm.sheet("zip").read_text().replace("Courier", "Juggler")
    gm.sheet("zip").write_text(edited)
    assert gm.refused("undo 2")["code"] == "hand_edit"
    assert "rescued" in gm("undo 2 --force")["notes"][0] and gm.files() == before
    assert [path.read_text() for path in (gm.root / ".gmtool/rescued").iterdir()] == [edited]


def test_old_snapshots_go_and_the_log_stays(empty, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_DEPTH", 5)
    for _ in range(12):
        empty("karma white")
    assert len(list((empty.root / ".gmtool/journal").iterdir())) == 5
    assert len(empty("undo 99")["undone"]) == 5 and empty("karma")["white"] == 7
    assert len(empty("log --last 99")["entries"]) == 14


@pytest.mark.slow
def test_undo_reaches_back_hundreds(empty):
    before = empty.files()
    for _ in range(300):
        empty("karma white")
    empty("undo 300")
    assert empty.files() == before


def test_the_log_marks_what_no_longer_stands(gm):
    for line in (
        "roll zip aim",
        "roll zip aim +1 --amend",
        "wound zip 1",
        "wound brick 1",
        "undo 2",
    ):
        gm(line)
    marks = [(entry["replaced"], entry["undone"]) for entry in gm("log zip")["entries"]]
    assert marks == [(True, False), (False, False), (False, True)]
    gm("remove zip")
    assert gm("log zip --last 1")["entries"][0]["summary"] == "Removed Zip"


def test_the_campaign_outlives_damage_to_its_history(gm):
    gm("karma white")
    gm("karma white")
    (gm.root / ".gmtool/marker.json").write_text("")
    gm("undo")
    (gm.root / ".gmtool/log.jsonl").write_text("nonsense\n")
    gm("karma black")
    assert len(gm("log")["entries"]) == 1
    shutil.rmtree(gm.root / ".gmtool")
    assert gm("karma white")["white"] == 2 and gm("undo")["undone"]
