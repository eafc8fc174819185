"""What `status --players` shows, which is also what the page is sent."""

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.players.hindsight import known_to_players
from gmtool.app.players.table import MOST_ROLLS, PublicTableReader
from gmtool.render.players.data import table_data
from gmtool.store import campaign, unlocked
from tests.gm import Gm


def seen(gm):
    return gm("status --players")


def said(gm):
    return [(roll["what"], roll["result"]) for roll in seen(gm)["rolls"]]


def names(those):
    return [one["name"] for one in those]


def pc(table, name):
    return next(one for one in table["party"] if one["name"] == name)


def test_the_party_is_every_active_pc_of_both_games(gm):
    for line in ("edit fenn --inactive", "wound zip hurt", "bleed borin str", "wound baron hurt"):
        gm(line)
    gm("karma set 3 1")
    table = seen(gm)
    assert names(table["party"]) == ["Brick", "The Shade", "Zip", "Borin", "Mira"]
    assert (table["round"], table["enemies"]) == (None, [])
    assert (table["white"], table["black"], table["points"]) == (3, 1, 2)
    zip_ = pc(table, "Zip")
    assert (zip_["condition"], zip_["penalty"], zip_["wounds"]["hurt"]) == ("Hurt", -1, 1)
    strength = {"name": "STR", "score": 15, "value": 0, "rung": "Fair", "bled": 1}
    assert pc(table, "Borin")["abilities"][0] == strength | {"roll": "4dF"}
    text = gm.text("status --players")
    assert "○○○ 3 white, ● 1 black" in text and "■□□" in text and "STR bled to Fair" in text


def test_a_fight_has_its_round_and_enemies_in_words(fight):
    for line in ("wound t2 hurt", "wound t5 incapacitated", "fight next"):
        fight(line)
    table = seen(fight)
    assert table["round"] == 2
    assert [one["fighting"] for one in table["party"]] == [True] * 3 + [False] * 3
    assert table["enemies"][2] == {
        "name": "Thug 2",
        "mob": "Thug",
        "number": 2,
        "condition": "Hurt",
        "down": False,
        "out": False,
        "powers": [],
    }
    text = fight.text("status --players")
    assert "Baron Unhurt · Thug 1, 3-4 Unhurt · Thug 2 Hurt · Thug 5 Incapacitated" in text


def test_a_labyrinth_lord_table_has_no_bowl(tmp_path):
    gm = Gm(tmp_path / "dungeon")
    gm("init --game ll")
    gm("create Odo --class thief")
    assert seen(gm)["white"] is None
    assert "Bowl" not in gm.text("status --players")


def test_an_empty_campaign_has_a_view(empty):
    assert seen(empty)["party"] == []
    assert "Game session 1" in empty.text("status --players")


@pytest.mark.parametrize(
    ("line", "what", "result", "good"),
    [
        ("shade aim vs good --dice 0000", "The Shade: Aim", "Success", True),
        ("shade aim vs superb --dice 0000", "The Shade: Aim", "Fails", False),
        ("shade aim --dice 0000", "The Shade: Aim", "", None),
        ("shade aim --auto", "The Shade: Aim", "Success, with no roll", True),
        ("borin str --dice ----", "Borin: STR", "Fumble", False),
        ("baron brains vs shade aim --dice 0 --vs-dice 0", "The Shade: Aim", "Wins", True),
    ],
)
def test_a_check(gm, line, what, result, good):
    gm(f"roll {line}")
    (roll,) = seen(gm)["rolls"]
    assert (roll["what"], roll["result"], roll["good"]) == (what, result, good)


def test_a_check_has_its_dice_total_and_note(gm):
    gm("roll shade aim --dice ++0- --note 'the lock'")
    (roll,) = seen(gm)["rolls"]
    own = {"name": "The Shade", "title": "Aim", "faces": "++0-", "total": 3, "rung": "Superb"}
    assert (roll["dice"], roll["note"]) == ([own], "the lock")
    assert "The Shade: Aim · [+ + 0 -] +3 Superb · the lock" in gm.text("status --players")


def test_blows_carry_only_the_pcs_dice(fight):
    fight("attack shade baron --dice total:9 --defense-dice total:6")
    fight("attack baron zip --dice total:8 --defense-dice total:7")
    at_zip, at_baron = seen(fight)["rolls"]
    assert said(fight) == [
        ("Baron attacks Zip", "Hit: Scratch"),
        ("The Shade attacks Baron", "Hit: Hurt"),
    ]
    assert [(own["name"], own["total"]) for own in at_zip["dice"]] == [("Zip", 7)]
    assert [(own["name"], own["total"]) for own in at_baron["dice"]] == [("The Shade", 9)]
    assert (at_zip["good"], at_baron["good"]) == (False, True)


def test_undo_redo_karma_and_amend_each_leave_one_version(fight):
    fight("karma white")
    fight("attack shade baron --dice total:1 --defense-dice total:6")
    fight("undo")
    assert said(fight) == []
    fight("redo")
    assert said(fight) == [("The Shade attacks Baron", "Miss")]
    fight("karma succeed")
    assert said(fight) == [("The Shade attacks Baron", "Hit: Hurt, by a white die")]
    fight("undo")
    fight("attack shade baron --amend --dice total:7")
    assert said(fight) == [("The Shade attacks Baron", "Hit: Scratched")]


def test_blows_last_for_their_fight_and_checks_for_the_game_session(fight):
    fight("roll zip speed")
    fight("attack shade baron")
    fight("fight end")
    assert said(fight) == [("Zip: Speed", "")]
    fight("fight start shade thug:2")
    assert said(fight) == [("Zip: Speed", "")]
    fight("session end")
    assert said(fight) == []


def test_a_renamed_pc_keeps_her_rolls(gm):
    gm("roll zip speed")
    gm("edit zip --rename Blur")
    assert len(said(gm)) == 1


def test_a_mobs_misses_dont_crowd_out_the_party(gm):
    gm("fight start brick zip thug:40")
    gm("round zip=t1 thug=brick --defense-mod brick=30 --dice zip=total:20")
    assert said(gm)[0][0] == "Zip attacks Thug 1"
    assert len(said(gm)) == 40  # A round is never cut.
    assert [(line["what"], line["count"]) for line in gm("status --players")["condensed"]] == [
        ("Zip → Thug 1", 1),
        ("Thug 2-40 → Brick", 39),
    ]
    assert "Thug 2-40 → Brick · Miss" in gm.text("status --players")
    gm("attack zip t2")
    assert len(said(gm)) == MOST_ROLLS


def test_it_fits_80_columns_in_ascii(fight, monkeypatch):
    monkeypatch.setenv("GMTOOL_ASCII", "1")
    fight(["create", "[bold]Lady " + "Long" * 12])
    fight("karma set 2 2")
    fight("round shade=baron thug=brick --seed 1")
    fight(["roll", "lady", "aim", "--note", "[/] and so on " * 12])
    text = fight.text("status --players")
    assert text.isascii() and max(map(len, text.splitlines())) <= 80
    assert "[bold]Lady" in text


def test_a_narrow_window_keeps_names_and_penalties(gm, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    gm("wound shade very hurt")
    assert "The Shade  Very Hurt -2" in gm.text("status --players")


def test_the_practice_campaign_is_made_on_first_need():
    table = Gm()("status --players")
    assert "The Shade" in names(table["party"])
    assert "Made a practice campaign" in table["notes"][0]


@pytest.fixture
def reader(fight, monkeypatch):
    # Otherwise a file is read once more when it turns two seconds old.
    monkeypatch.setattr(unlocked, "_COARSEST_CLOCK_SECONDS", 0)
    fight("karma white 2")
    return PublicTableReader(Context(str(fight.root)))


def test_only_what_changed_is_read_again(fight, reader, monkeypatch):
    before = reader.latest()
    fight("status")
    assert reader.latest() is before
    fight("wound zip hurt")
    parsed, parse = [], campaign.parse_sheet
    monkeypatch.setattr(campaign, "parse_sheet", lambda *a: parsed.append(a[1]) or parse(*a))
    assert pc(table_data(reader.latest()), "Zip")["condition"] == "Hurt"
    assert parsed == ["characters/zip.json"]


@pytest.mark.parametrize(
    "path", ["characters/zip.json", "fight.json", "session.json", "gmtool.json"]
)
def test_a_broken_file_counts_as_it_last_read(fight, reader, path):
    before, file = table_data(reader.latest()), fight.root / path
    sound = file.read_bytes()
    file.write_text("{")
    assert table_data(reader.latest()) == before | {"stale": True}
    file.write_bytes(sound)
    assert table_data(reader.latest()) == before


def test_a_withdrawn_roll_leaves_a_page_that_is_open(fight, reader):
    fight("roll zip speed")
    assert reader.latest().latest.rolls
    fight("undo --roll")
    assert reader.latest().latest.rolls == ()


def test_a_broken_sheet_out_of_sight_changes_nothing(fight, reader):
    before = reader.latest()
    fight.sheet("lookout").write_text("{")
    assert reader.latest() == before


def test_a_campaign_moved_away_and_back(fight, reader):
    before = reader.latest()
    away = fight.root.rename(fight.root.with_name("away"))
    assert reader.latest().stale and not fight.root.exists()
    away.rename(fight.root)
    assert reader.latest() == before


@pytest.mark.parametrize(
    ("lines", "met"),
    [
        ([], []),
        (["fight start shade baron thug:2", "fight end"], ["baron", "thug"]),
        (["fight start shade", "fight add baron thug:2 --hidden", "fight end"], []),
        (["fight start shade baron", "fight hide baron"], []),
        (["fight start shade", "fight add baron --hidden", "attack baron shade"], ["baron"]),
        (["fight start thug:2 --hidden", "fight reveal t2", "fight end"], ["thug"]),
        (["fight start shade baron", "edit baron --rename Duke", "fight end"], ["duke"]),
        (["fight start shade baron", "fight end", "edit baron --rename Duke"], []),
        (["roll shade aim vs baron aim", "attack lookout brick"], []),
        (["roll shade aim vs baron aim --secret", "wound lookout hurt"], []),
        (["fight start lookout", "fight end", "session end"], ["lookout"]),
        (["fight start lookout", "undo"], []),
        (["roll baron aim vs good", "attack baron lookout"], []),
        (["fight start thug:1 --hidden", "edit t1 --rename Waif", "fight reveal waif"], []),
        (["fight start lookout", "fight end", "remove lookout", "create Lookout --npc"], []),
    ],
)
def test_whom_the_players_know(gm, lines, met):
    for line in lines:
        gm(line)
    with open_campaign(Context(str(gm.root))) as opened:
        pcs = [key for key, one in opened.sheets() if one.pc and one.active]
        assert known_to_players(opened) & {*opened.files.keys} == {*pcs, *met}
