"""`odds` for anything that `roll` takes."""

from fractions import Fraction

import pytest

from gmtool.cli.registry import option_names


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("good vs superb", "5/27"),
        ("good vs superb --method 3d6", "35/216"),
        ("good vs superb --method d6-d6", "5/18"),
        ("good vs superb --ladder very-good", "5/81"),
        ("d20+5 vs 15", "11/20"),
        ("shade aim policeman vs good", "149/162"),
        ("shade aim -1 --coins 0 vs superb", "5/27"),
        ("fair vs 4dF", "101/243"),
        ("fair vs 20", "0"),
        ("shade aim vs legendary+9 --auto", "1"),
        ("borin str --scale 1 vs great", "5/27"),
        ("good vs superb --secret --note wall", "5/27"),
        ("4dF+2", None),
    ],
)
def test_the_chance_of_success(gm, line, chance):
    assert gm(f"odds {line}")["chance"] == chance


def test_it_takes_every_option_that_roll_and_attack_take():
    assert set(option_names("odds")) == set(option_names("roll"))
    assert set(option_names("odds attack")) == set(option_names("attack"))


def test_it_follows_the_campaigns_method(gm):
    gm("config method d4-d4")
    assert gm("odds shade brains vs superb")["chance"] == "3/16"


def test_wounds_effects_and_bleeds_count(gm):
    gm("wound shade hurt")
    assert gm("odds shade aim vs superb")["chance"] == "5/27"
    assert gm("odds shade aim vs superb --no-penalty")["chance"] == "31/81"
    gm("effect shade Dazzled -1")
    assert gm("odds shade aim vs superb")["chance"] == "5/81"
    gm("bleed borin str")
    assert gm("odds borin str vs great")["chance"] == "5/27"


def test_a_fumble_fails_whatever_the_total(gm):
    odds = gm("odds borin str +20 vs fair")
    assert (odds["chance"], odds["fumble"]) == ("80/81", "1/81")
    assert odds["totals"][-1]["at_least"] == "80/81"
    assert "fumble" in gm.text("odds borin str")
    assert gm("odds shade brawn +20 vs fair")["chance"] == "1"


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("shade aim policeman vs superb --dice 0", "3/4"),
        ("shade aim policeman vs superb --dice 0/0", "0"),
        ("shade aim policeman vs superb --dice total:3", "1"),
        ("borin str +20 vs fair --dice ----", "0"),
        ("shade brawn vs baron brains --vs-dice 1", "5/27"),
        ("1000d10000+1c vs 5001 --dice 5000", "1/2"),
    ],
)
def test_typed_dice_leave_only_the_rest_to_chance(gm, line, chance):
    assert gm(f"odds {line}")["chance"] == chance


def test_a_group_has_a_result_each(gm):
    odds = gm("odds party brains vs fair --dice zip=1")
    chances = {check["name"]: check["chance"] for check in odds["checks"]}
    assert chances == {"Brick": "31/81", "The Shade": "22/27", "Zip": "1"}
    assert (odds["any"], odds["all"]) == (1, pytest.approx(31 / 81 * 22 / 27))


def test_a_group_facing_one_roll_is_not_treated_as_independent(gm):
    odds = gm("odds party brains vs baron brains")
    assert len(odds["checks"]) == 3 and "any" not in odds
    assert sum(Fraction(odds[key]) for key in ("chance", "tie", "lose")) == 1


def test_times_gives_the_chance_of_any_and_of_all(gm):
    odds = gm("odds d6 vs 4 --times 3")
    assert (odds["chance"], odds["any"], odds["all"]) == ("1/2", 7 / 8, 1 / 8)


def test_the_chart_runs_along_the_ladder(gm):
    rows = [row.split() for row in gm.text("odds good vs superb").splitlines()]
    superb = next(row for row in rows if row[:2] == ["+3", "Superb"])
    assert (superb[2], *superb[-3:]) == ("12.35%", "18.52%", "▲", "needs")
    assert rows[-1][:3] == ["Success", "18.52%", "(5/27)"]


def test_a_long_shot_never_reads_as_impossible_or_certain(gm):
    assert "Success <0.01%" in gm.text("odds 100d6 vs 600")
    assert "Success >99.99%" in gm.text("odds 100d6 vs 101")


def test_the_longest_fractions_still_become_text(gm):
    assert gm("odds 1000d1000kl1 vs 1000")["chance"] == f"1/{1000**1000}"
    assert gm.refused("odds 1000d200kh1 vs 1000d200kh1")["code"] == "limit"


@pytest.mark.parametrize(
    "line",
    [
        "",
        "100d6 vs 360",
        "3d6 vs 11 --note door --times 2",
        "d%",
        "20d20kh10",
        "-100d6x1000000",
        "4dF+100c vs good",
        "borin int class vs good --method d6-d6",
        "shade aim --coins 5 --method d6-d6 vs good",
        "borin str vs grimsel str --method d6-d6",
        "d% vs d%",
        "party brains",
        "attack baron thug",
        "attack baron party",
        "duel shade baron",
        "fight party vs baron thug:5 --fights 20",
        "fight party vs thug:5 --balance thug --fights 20",
    ],
)
def test_it_fits_the_screen_even_in_ascii(gm, line, monkeypatch):
    monkeypatch.setenv("GMTOOL_ASCII", "1")
    text = gm.text(f"odds {line}")
    assert text.isascii()
    assert len(text.splitlines()) <= 22 and max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("1000d10000", "limit"),
        ("d10000 vs d10000", "limit"),
        ("shade aim --amend", "usage"),
        ("shade aim --auto --dice 1", "usage"),
        ("shade aim --times 2 --dice 1", "usage"),
        ("shade aim --dice 1/1", "bad_dice"),
        ("nobody aim", "unknown_name"),
    ],
)
def test_refusals(gm, line, code):
    assert gm.refused(f"odds {line}")["code"] == code


def test_odds_changes_no_file_and_logs_nothing(fight):
    def everything():
        return {path: path.read_bytes() for path in fight.root.rglob("*") if path.is_file()}

    before = everything()
    for line in (
        "shade aim vs baron speed --dice 1",
        "attack shade thug --tactics 2 --dice 4/2",
        "duel shade t1",
        "fight --fights 20",
        "fight party vs thug:3 --balance thug --fights 5",
    ):
        fight(f"odds {line}")
    assert everything() == before
