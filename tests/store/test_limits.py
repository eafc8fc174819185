"""Nothing that gmtool writes is past what it will read."""

import json
from dataclasses import replace
from unittest.mock import Mock

import pytest

from gmtool.core.errors import GmError
from gmtool.store import campaign
from gmtool.store.history.entries import Entry


def test_removing_a_mobs_sheet_cant_swell_the_fight_past_its_limit(gm, monkeypatch):
    monkeypatch.setattr(campaign, "MAX_STATE_BYTES", 1_000_000)
    gm(["edit", "thug", "--gm-notes", "x" * 20_000])
    gm("fight start zip thug:60")
    error = gm.refused("remove thug")
    assert "fight.json over its limit of 1 MB" in error["message"]
    assert "fight remove" in error["hint"]
    gm("fight remove thug")
    gm("remove thug")


def test_a_note_cant_take_the_notes_past_their_limit(gm, monkeypatch):
    monkeypatch.setattr(campaign, "MAX_STATE_BYTES", 1_000_000)
    (gm.root / "notes.md").write_text("x" * 999_990)
    assert gm.refused("note one too many")["code"] == "limit"


def test_the_last_game_session_cant_end(gm):
    (gm.root / "session.json").write_text(json.dumps({"number": 1_000_000}))
    error = gm.refused("session end")
    assert error["code"] == "limit" and "session.json, number" in error["message"]


def test_no_use_case_can_save_a_fight_that_wouldnt_load(fight):
    before = fight.files()
    with campaign.open_files(fight.root) as files:
        files.set_fight(replace(files.fight, seats=files.fight.seats * 200))
        with pytest.raises(GmError, match=r"fight\.json, fighters"):
            files.commit(Entry("fight", "Too many"))
    assert fight.files() == before


@pytest.mark.parametrize("field", ["gifts", "disciplines"])
def test_too_many_traits_are_refused_with_the_limit(gm, field):
    traits = {f"Trait {number}": 1 for number in range(201)}
    sheet = {"name": "Zip", field: list(traits) if field == "gifts" else traits}
    gm.sheet("zip").write_text(json.dumps(sheet))
    assert f"{field}: this is over the limit of 200 entries" in gm.refused("show zip")["message"]


def test_a_flood_of_unknown_keys_gets_only_a_few_suggestions(gm, monkeypatch):
    suggestion = Mock(return_value="")
    monkeypatch.setattr("gmtool.store.validation.suggestion", suggestion)
    gm.sheet("zip").write_text(json.dumps({f"key{number}": 1 for number in range(5000)}))
    assert "there is no key 'key0'" in gm.refused("show zip")["message"]
    assert suggestion.call_count < 100
