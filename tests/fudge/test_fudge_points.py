"""`fudge`: a point spent on a check, a blow, a round or a wound."""

import io

import pytest


@pytest.fixture
def west(empty):
    empty("create Slim --game fudge --skill Gun=fair --attack Gun --defense Gun")
    empty("create Hombre --game fudge --npc --skill Gun=fair --attack Gun --defense Gun")
    empty("count slim 'Fudge points' 3")
    return empty


def totals(result):
    return [(blow["offense"]["total"], blow["defense"]["total"]) for blow in result["blows"]]


def test_r61_it_spends_from_fudge_points_or_else_luck(west):
    west("count slim luck 1")
    west("roll slim gun")
    assert west("fudge slim +1")["fudge_points"] == 2
    west("count slim 'Fudge points' --clear")
    assert west("fudge +1 slim")["fudge_points"] == 0
    assert west.refused("fudge slim +1")["code"] == "not_enough_points"
    assert "count" in west.refused("fudge hombre +1")["hint"]


@pytest.mark.parametrize(
    ("how", "total", "success"),
    [("+1", 1, False), ("-1", -1, False), ("+4", 4, True), ("succeed", 0, True)],
)
def test_r61_it_rewrites_her_check_in_one_step(west, how, total, success):
    west("roll slim gun vs great --dice 0")
    before = west.files()
    result = west(f"fudge slim {how}")["rolls"][0]
    assert (result["total"], result["success"]) == (total, success)
    west("undo")
    assert west.files() == before
    assert west("fudge slim +1")["rolls"][0]["total"] == 1


@pytest.mark.parametrize(("how", "total"), [("+1", 1), ("+4", 4), ("succeed", 0)])
def test_an_amendment_keeps_the_point(west, how, total):
    west("roll slim gun vs great --dice 0")
    west(f"fudge slim {how}")
    amended = west("roll slim gun vs good --amend")["rolls"][0]
    assert (amended["total"], amended["success"]) == (total, True)


def test_r61_theirs_moves_the_opposing_roll(west):
    west("roll hombre gun vs slim gun --dice 1 --vs-dice 1")
    assert "unopposed" in west.refused("fudge slim succeed")["message"]
    assert [roll["success"] for roll in west("fudge slim -1 --theirs")["rolls"]] == [False, True]


@pytest.mark.parametrize(
    ("line", "after"),
    [("+1", (3, 1)), ("+4", (3, 4)), ("-1 --theirs", (2, 0))],
)
def test_r61_it_rewrites_a_blow_and_its_wound(west, line, after):
    west("attack hombre slim --dice 3 --defense-dice 0")
    wounds = west.boxes("slim")
    assert totals(west(f"fudge slim {line}")) == [after]
    assert west.boxes("slim") != wounds
    west("undo")
    assert west.boxes("slim") == wounds


def test_it_moves_a_players_own_total_but_cannot_set_its_dice(west):
    west("attack slim hombre --dice total:1 --defense-dice total:1")
    assert "total" in west.refused("fudge slim +4")["message"]
    assert totals(west("fudge slim +1")) == [(2, 1)]


def test_in_a_round_it_moves_her_one_roll_on_both_sides(west):
    west("fight start slim hombre")
    west("round slim=hombre hombre=slim --dice slim=0 --dice hombre=1")
    assert totals(west("fudge slim +1")) == [(1, 1), (1, 1)]
    assert totals(west("fudge slim +4")) == [(5, 1), (1, 5)]
    assert totals(west("fudge slim -1 --theirs")) == [(5, 0), (0, 5)]
    assert west("status")["round"] == 2


@pytest.mark.parametrize(
    ("wounds", "after"),
    [
        (["hurt"], "1/0/0/0/0"),
        (["scratch", "very-hurt"], "1/1/0/0/0"),
        (["hurt", "very-hurt"], "1/1/0/0/0"),
        (["scratch"], "0/0/0/0/0"),
    ],
)
def test_r61_it_lowers_her_worst_wound(west, wounds, after):
    for wound in wounds:
        west(f"wound slim {wound}")
    west("fudge slim wound")
    assert west.boxes("slim") == after


def test_a_lowered_wound_frees_what_it_blocked(west):
    west("power slim Cheer --gives attack=+1 --unless hurt")
    west("use slim cheer hombre")
    unhurt = west("attack hombre slim --dice 0 --dry-run")["blows"][0]["offense"]["total"]
    west("wound slim hurt")
    west("fudge slim wound")
    assert west("attack hombre slim --dice 0")["blows"][0]["offense"]["total"] == unhurt


def test_a_point_that_would_do_nothing_is_kept(west):
    for line in ("slim +1", "slim wound", "slim", "slim +2", "slim +4 --theirs"):
        west.refused(f"fudge {line}")
    west("roll slim gun vs fair --dice 4")
    for line in ("+4", "succeed", "-1 --theirs", "+1 --blow 2"):
        west.refused(f"fudge slim {line}")
    west("wound slim hurt")
    assert west.refused("fudge slim +1")["code"] == "too_late"


@pytest.mark.parametrize("name", ["Fudge", "Seats"])
def test_a_name_in_use_wins_over_the_command_at_the_prompt(gm, name, monkeypatch):
    gm(f"create {name} brains=good")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{name} brains\n".encode())))
    assert "Brains Good" in gm.text("play")


@pytest.mark.parametrize(
    "line",
    ["round hombre,kid=slim --vs hombre,kid=willpower", "attack hombre,kid slim"],
)
def test_r61_a_point_finds_each_defense_that_the_tool_rolled_apart(west, line):
    west("create Kid --like hombre")
    west("fight start slim hombre kid")
    played = west(f"{line} --dice hombre=total:-9 --dice kid=total:-8 --seed 1")
    first, second = (defense for _, defense in totals(played))
    assert first < 4
    assert totals(west("fudge slim +1")) == [(-8, first), (-9, second + 1)]
    assert totals(west("fudge slim +4 --blow 1")) == [(-8, 4), (-9, second + 1)]
