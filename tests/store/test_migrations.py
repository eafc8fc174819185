"""What format 1 stored goes on working: its history, its last round and its paused one."""

import json
import shutil

import pytest

from gmtool.store.migrations import FORMAT, MIGRATIONS, migrated
from tests.gm import FIXTURES, Gm
from tests.phones.paused import take_dice
from tests.terminal import Terminal


@pytest.fixture
def old(tmp_path):
    return Gm(shutil.copytree(FIXTURES / "format-1", tmp_path / "old"))


def test_every_older_format_has_its_row():
    assert list(MIGRATIONS) == list(range(1, FORMAT))


def test_facts_that_were_only_words_become_fields():
    reveal = {"kind": "fight reveal", "summary": "Shown to the players: Guard"}
    assert migrated(reveal, "log", 1)["names"] == ["Guard"]
    assert migrated({"kind": "wound", "summary": "Al's wounds are set to 0"}, "log", 1)[
        "correction"
    ]
    assert "correction" not in migrated({"kind": "wound", "summary": "Al takes Hurt"}, "log", 1)


def test_reading_rewrites_nothing(old):
    before = old.files()
    for line in ("list", "status", "log", "log --markdown", "check"):
        old(line)
    assert old.files() == before


def test_undo_crosses_the_upgrade_both_ways(old):
    before = old.files()
    old("wound zip hurt")
    assert json.loads(old.sheet("zip").read_bytes())["format"] == FORMAT
    after = old.files()
    assert len(old("undo 3")["undone"]) == 3
    old("redo 2")
    assert old.files() == before
    old("redo")
    assert old.files() == after


def test_karma_reaches_a_round_from_before_the_upgrade(old):
    old("round --cancel")
    old("karma black")
    assert "black" in [blow["karma"] for blow in old("karma fail")["blows"]]


@pytest.mark.slow
def test_a_round_paused_before_the_upgrade_resumes(old):
    number = old("status")["round"]
    with Terminal(old.root, "round") as terminal:
        terminal.prompt(">")
        terminal.keys("\r" * 12)
        assert terminal.finish() == 0, terminal.text
    assert (old("status")["round"], old("status")["waiting"]) == (number + 1, False)


def test_every_format_has_a_fixture_campaign():
    numbers = [int(path.name.removeprefix("format-")) for path in FIXTURES.glob("format-*")]
    assert sorted(numbers) == list(range(1, FORMAT + 1))


def test_a_format_2_campaign_opens_whole(tmp_path):
    """The fixture is as that release wrote it, less its lock and git files. Never regenerate it."""
    gm = Gm(shutil.copytree(FIXTURES / "format-2", tmp_path / "second"))
    assert gm("check")["notes"] == []
    assert gm("config")["settings"]["budget"] == "12/10/0"
    sigrun = gm("show sigrun")
    assert (sigrun["attributes"], sigrun["experience"]) == ({"body": 1, "mind": 0, "soul": 0}, 3)
    assert (sigrun["attacks"][0]["odf"], sigrun["powers"][0]["left"]) == ("Body+3", 1)
    assert [(one["name"], one["value"]) for one in gm("count")["counters"]] == [
        ("chase", 2),
        ("hp", 13),
    ]
    assert [(one["about"], one["public"]) for one in gm("note")["entries"]] == [
        (None, False),
        ("The Shade", False),
        (None, True),
    ]
    assert gm("encounter")["encounters"][0]["note"] == "They want the crate"
    assert gm("show t2")["gm_notes"] == "Owes the Baron"
    assert gm.fighter("Thug 2")["out"] and gm.fighter("Lookout")["hidden"]
    assert gm.fighter("Yarrow")["side"] == "ally"
    assert gm("show brick")["effects"][0]["name"] == "Hedge"
    assert gm("round --cancel")["dice"] == ["The Shade's attack 2/1"]
    gm("undo")
    assert "black" in [blow["karma"] for blow in gm("karma fail jigsaw")["blows"]]
    gm("undo 99")
    assert {name for name in gm.files() if not name.startswith("characters/")} == {"gmtool.json"}
    assert gm.sheet("mira").exists() and not gm.sheet("sigrun").exists()


def test_a_format_3_campaign_opens_whole(tmp_path):
    """It is the worked fight of triggers, in a third round that holds a phone's dice."""
    gm = Gm(shutil.copytree(FIXTURES / "format-3", tmp_path / "third"))
    assert gm("check")["notes"] == []
    ember = gm("show ember")
    blast, nova = ember["powers"]
    assert (blast["unless"], blast["also"]) == (["Wet"], {"name": "Burning", "wound": "scratch"})
    assert (nova["when"], nova["area"]) == (["used: hurt, Spent=powerless for 2"], True)
    assert [(one["name"], one["powerless"]) for one in ember["effects"]] == [("Spent", True)]
    assert 'GM only: as each round closes, the GM is told "he is' in gm.text("show zip")
    assert "Drained x2" in gm.text("status") and "Fair (now -2)" in gm.text("show zip")
    assert gm("show will")["attacks"][0]["shot"] == "ranged"
    assert gm("encounter")["encounters"][0]["fighters"][0]["dice"] == "1d4+2"
    assert gm("seats")["phones"] == [["Zip"]]
    assert take_dice(gm).words == ("Zip's offense from the phone: 2",)
    gm("undo 2")
    gm("karma black")
    assert "black" in [blow["karma"] for blow in gm("karma fail ember")["blows"]]
    assert not gm("show rampage").get("effects")
    gm("undo 99")
    assert not gm.sheet("ember").exists()
