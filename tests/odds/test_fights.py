"""`odds fight`: its sides, its figures, --balance, and stopping early."""

import shutil

import pytest
from filelock import FileLock

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.odds.fights import fight_odds
from gmtool.cli.commands.odds import parse_matchup
from gmtool.core.dice.methods import Dice
from tests.terminal import Terminal

QUICK = "--seed 1 --fights 200"


def test_a_seed_repeats_the_result(gm):
    line = "odds fight shade brick zip vs baron thug:2 --fights 200"
    odds = gm(f"{line} --seed 1")
    assert odds == gm(f"{line} --seed 1")
    assert odds["rounds"] != gm(f"{line} --seed 2")["rounds"]
    assert odds["win"] + odds["lose"] + odds["draw"] == pytest.approx(1)
    assert list(odds["down"]) == ["The Shade", "Brick", "Zip"]
    assert all(odds["lose"] <= chance < 1 for chance in odds["down"].values())


def test_one_against_one_lands_near_the_exact_duel(gm):
    exact, odds = gm("odds duel shade zip"), gm("odds fight shade vs zip --seed 1")
    assert odds["fights"] == 2500
    assert odds["win"] == pytest.approx(exact["win"], abs=2 * odds["margin_of_error"])
    assert odds["rounds"] == pytest.approx(exact["rounds"], rel=0.05)
    usual_margin = 1.96 * (odds["win"] * (1 - odds["win"]) / 2500) ** 0.5
    assert odds["margin_of_error"] == pytest.approx(usual_margin, rel=0.1)


def test_a_clean_sweep_still_has_a_margin_of_error(gm):
    odds = gm(f"odds fight baron:3 vs thug {QUICK}")
    assert odds["win"] == 1 and 0.01 < odds["margin_of_error"] < 0.03


def test_it_states_what_it_assumes(gm):
    text = " ".join(gm.text(f"odds fight party vs thug:5 {QUICK}").split())
    for phrase in ("Thug ×5", "±", "Usual length", "Goes down", "at random", "tactics 0"):
        assert phrase in text


def test_sides_take_the_party_copies_and_paths(gm, tmp_path):
    path = shutil.copy(gm.sheet("baron"), tmp_path / "villain.json")
    gm("wound brick incapacitated")
    odds = gm(["odds", "fight", "party", "thug:1", "vs", "zip", path, f"{path}:2", "--fights", 5])
    assert odds["sides"] == [["The Shade", "Thug"], ["Zip", "Baron", "Baron", "Baron"]]
    assert "Left out Brick: down." in odds["notes"]


def test_copies_are_unhurt_whatever_their_sheet_says(gm):
    before = gm(f"odds fight shade vs thug:3 {QUICK}")
    gm("wound thug incapacitated")
    assert gm(f"odds fight shade vs thug:3 {QUICK}") == before


def test_alone_it_plays_out_the_running_fight(fight):
    before = fight(f"odds fight {QUICK}")
    assert before["win"] == fight(f"odds fight shade brick zip vs baron thug {QUICK}")["win"]
    fight("wound baron incapacitated")
    after = fight(f"odds fight {QUICK}")
    assert after["sides"][1] == [f"Thug {number}" for number in range(1, 6)]
    assert after["win"] > before["win"] + 0.5


def test_the_present_round_is_finished_first(gm):
    gm("fight start shade baron")
    for name in ("shade", "baron"):
        gm(f"effect {name} Doom +50 --on attack")
    gm("attack baron shade --dice total:-9")
    odds = gm(f"odds fight {QUICK}")
    assert (odds["win"], odds["rounds"]) == (1, 1)


def test_sides_who_cannot_hurt_each_other_draw(gm):
    gm("create Wall --npc --defense +30")
    odds = gm(f"odds fight wall:4 vs wall:8 {QUICK}")
    assert (odds["draw"], odds["stalemate"], odds["rounds"]) == (1, 1, None)
    assert "None is even" in gm.text("odds fight wall:1 --balance wall --fights 2")


@pytest.mark.parametrize("sides", ["party vs thug:2", "party", "party vs thug", "thug:2 vs party"])
def test_balance_finds_the_fairest_number(gm, sides):
    balance = gm(f"odds fight {sides} --balance thug {QUICK}")["balance"]
    rows = {row["count"]: row for row in balance["counts"]}
    fairest = balance["fairest"]
    gaps = [rows[count]["win"] - rows[count]["lose"] for count in (fairest - 1, fairest + 1)]
    assert fairest in (8, 9) and gaps[0] * gaps[1] < 0
    assert all(sum(map(len, row["sides"])) == count + 3 for count, row in rows.items())


def test_balance_rows_are_what_asking_for_that_number_gives(gm):
    odds = gm(f"odds fight party vs baron thug:2 --balance thug {QUICK}")
    rows = {row["count"]: row["win"] for row in odds["balance"]["counts"]}
    assert odds["win"] == rows[2]
    assert rows[0] == gm(f"odds fight party vs baron {QUICK}")["win"]
    assert rows[3] == gm(f"odds fight party vs baron thug:3 {QUICK}")["win"]


def test_balance_works_on_the_running_fight(fight):
    counts = fight(f"odds fight --balance thug {QUICK}")["balance"]["counts"]
    assert counts[1]["sides"][1] == ["Baron", "Thug 1"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("", "no_fight"),
        ("shade baron", "usage"),
        ("shade vs", "usage"),
        ("vs shade", "usage"),
        ("shade vs zip vs brick", "usage"),
        ("shade vs baron --fights 0", "bad_value"),
        ("shade vs shade", "duplicate_name"),
        ("shade vs borin", "wrong_game"),
        ("shade vs thug:0", "bad_value"),
        ("shade vs thug:999999999999", "limit"),
        ("thug:200 --balance baron", "limit"),
        ("shade vs baron --balance nobody", "unknown_name"),
    ],
)
def test_refusals(gm, line, code):
    assert gm.refused(f"odds fight {line}")["code"] == code


def test_a_fight_that_is_over_is_refused(gm):
    gm("fight start shade thug:1")
    gm("wound t1 incapacitated")
    assert "No foe is standing" in gm.refused("odds fight")["message"]


def test_it_runs_unlocked_and_keeps_what_it_has_when_interrupted(gm):
    def progress(title, done, fights):
        with FileLock(gm.root / ".gmtool" / "lock").acquire(timeout=0):
            if done == 7:
                raise KeyboardInterrupt

    with open_campaign(Context(str(gm.root))) as campaign:
        matchup = parse_matchup(campaign, ["party", "vs", "thug:5"], "thug", usual=False)
    result = fight_odds(matchup, Dice(1), 100, progress)
    assert result.interrupted and result.run.tally.fights == 7 and list(result.by_count) == [5]


def test_a_terminal_shows_progress_and_ctrl_c_gives_the_results_so_far(gm):
    with Terminal(gm.root, "odds fight party vs baron thug:5 --fights 1000000") as terminal:
        terminal.see("Ctrl-C stops")
        terminal.keys("\x03")
        assert terminal.finish() == 0
        assert "Stopped early" in terminal.text and "First side wins" in terminal.text
        assert "Ctrl-C" not in terminal.text and "^C" not in terminal.text


def test_a_pipe_gets_no_progress(gm, monkeypatch):
    monkeypatch.setattr("gmtool.cli.commands.odds._FIRST_WAIT", 0)
    ran = gm.run(f"odds fight shade vs baron {QUICK}")
    assert (ran.code, ran.err) == (0, "")
