"""`encounter`: a fight prepared ahead, and its name among fighters."""

import pytest


@pytest.fixture
def docks(gm):
    gm("encounter docks baron thug:4 --note 'They want the crate'")
    gm("encounter docks lookout --hidden")
    return gm


def roster(gm, line="encounter"):
    return [(f["name"], f["copies"]) for f in gm(line)["encounters"][0]["fighters"]]


def fighters(data):
    return {one["name"]: one for one in data["fighters"]}


def test_it_is_added_to_and_dropped_from_one_step_at_a_time(docks):
    first = roster(docks)
    assert first == [("Baron", None), ("Thug", 4), ("Lookout", None)]
    assert ("Thug", 6) in roster(docks, "encounter docks thug:2")
    assert roster(docks, "encounter docks --drop thug:5 --drop baron") == [
        ("Thug", 1),
        ("Lookout", None),
    ]
    docks("encounter docks --remove")
    assert docks("encounter")["encounters"] == []
    docks("undo 3")
    assert roster(docks) == first


def test_starting_it_brings_the_party_and_keeps_how_each_comes_in(docks):
    docks("encounter docks guard:2 --new brawn=good --side ally")
    started = docks("fight start docks")
    here = fighters(started)
    assert {"The Shade", "Brick", "Zip", "Baron", "Thug 4", "Guard 2"} <= set(here)
    assert [name for name in here if here[name]["hidden"]] == ["Lookout"]
    assert here["Guard 1"]["side"] == "ally" and "They want the crate" in str(started["notes"])
    assert not fighters(docks("fight reveal docks"))["Lookout"]["hidden"]
    assert all(one["role"] == "pc" for one in docks("fight remove docks")["fighters"])


def test_the_party_stays_out_if_pcs_are_named_and_is_never_hidden_with_it(docks):
    here = fighters(docks("fight start docks zip"))
    assert [name for name in here if here[name]["role"] == "pc"] == ["Zip"]
    docks("undo")
    here = fighters(docks("fight start docks --hidden")).values()
    assert {(one["role"], one["hidden"]) for one in here} == {("pc", False), ("npc", True)}


def test_it_can_join_a_fight_that_some_of_it_is_in(docks):
    docks("fight start shade baron thug:1")
    here = fighters(docks("fight add docks"))
    assert list(here) == ["The Shade", "Baron", *(f"Thug {n}" for n in range(1, 6)), "Lookout"]


def test_in_the_fight_its_name_means_those_of_it_who_are_there(docks):
    docks("fight start zip")
    assert "fight add" in docks.refused("attack zip docks")["hint"]
    docks("fight add docks")
    assert docks("attack zip docks")["blows"][0]["defender"] == "Baron"
    assert sum(one["tactics"] == -1 for one in docks("tactics docks=-1")["order"]) == 6


def test_the_party_is_of_the_encounters_game(gm):
    gm("create Wren --game fudge")
    gm("create Wolf --game fudge --npc")
    gm("encounter woods wolf:2")
    assert list(fighters(gm("fight start woods"))) == ["Wren", "Wolf 1", "Wolf 2"]
    assert gm.refused("encounter woods thug")["code"] == "wrong_game"


def test_preparing_never_touches_the_running_fight(fight):
    fight("wound t1 hurt")
    before = fight.files()["fight.json"]
    assert roster(fight, "encounter alley thug:2 baron") == [("Thug", 2), ("Baron", None)]
    fight("encounter alley --note later")
    assert fight.refused("encounter alley t1")["code"] == "against_rules"
    assert fight.files()["fight.json"] == before


@pytest.mark.slow
def test_its_odds_are_those_of_its_fighters_named(docks):
    named = docks("odds fight party vs baron thug:4 lookout --fights 1000 --seed 3")
    for odds in (
        docks("odds fight party vs docks --fights 1000 --seed 3"),
        docks("encounter docks --seed 3")["odds"],
    ):
        assert (odds["win"], odds["sides"]) == (named["win"], named["sides"])


def test_its_allies_fight_for_the_party_and_its_bystanders_sit_out(gm):
    gm("encounter alley thug:2")
    gm("encounter alley baron --side ally")
    gm("encounter alley lookout --side bystander")
    ours, theirs = gm("odds fight zip vs alley --fights 5")["sides"]
    assert ours == ["Zip", "Baron"] and "Lookout" not in theirs


def test_it_follows_a_renaming_and_says_who_is_gone(docks):
    docks("edit baron --rename Duke")
    assert "docks" in docks("remove lookout")["notes"][0]
    assert "Duke" in docks.text("encounter") and "Lookout (hidden, gone)" in docks.text("encounter")
    started = docks("fight start docks")
    assert "Duke" in fighters(started) and "Lookout's sheet is gone" in str(started["notes"])
    assert len(roster(docks, "encounter docks --drop lookout")) == 2


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("encounter baron thug:2", "duplicate_name"),
        ("encounter shade thug:2", "duplicate_name"),
        ("encounter party thug:2", "bad_value"),
        ("encounter thug:2 baron", "bad_value"),
        ("create Docks", "duplicate_name"),
        ("edit zip --rename docks", "duplicate_name"),
        ("encounter dcks", "unknown_name"),
        ("encounter dcks --note x", "unknown_name"),
        ("encounter docks --drop zip", "unknown_name"),
        ("encounter docks borin", "wrong_game"),
        ("encounter docks thug:199", "limit"),
        ("encounter docks baron --remove", "usage"),
        ("encounter docks --hidden", "usage"),
        ("fight start docks:2", "usage"),
    ],
)
def test_refusals(docks, line, code):
    assert docks.refused(line)["code"] == code


def test_a_name_of_several_words_or_a_slip_in_one_is_understood(gm):
    gm(["encounter", "Old Mill", "thug:2"])
    assert len(roster(gm, "encounter old mill baron")) == 2
    assert "Old Mill" in gm.refused("fight start zip oldmil1")["hint"]
    assert "Thug 2" in fighters(gm("fight start old mill zip"))


def test_a_broken_file_doesnt_stop_other_fights(docks):
    (docks.root / "encounters.json").write_text("{", encoding="utf-8")
    assert docks.refused("encounter roof thug:1")["code"] == "bad_file"
    assert "Zip" in fighters(docks("fight start zip baron"))


def member(gm, name):
    (found,) = [f for f in gm("encounter")["encounters"][0]["fighters"] if f["name"] == name]
    return found["copies"], found["hidden"], found["side"]


def test_changing_one_thing_of_a_member_keeps_the_rest(docks):
    docks("encounter docks sniper --new aim=great --hidden")
    docks("encounter docks lookout thug sniper --side ally")
    assert member(docks, "Lookout") == member(docks, "Sniper") == (None, True, "ally")
    assert member(docks, "Thug") == (4, False, "ally")
    docks("encounter docks lookout:2")
    assert member(docks, "Lookout") == (2, True, "ally")
    docks("encounter docks lookout --reveal")
    assert member(docks, "Lookout") == (2, False, "ally")
    docks("encounter docks sniper --new speed=good")
    assert member(docks, "Sniper") == (None, True, "ally")
    docks("fight start docks")
    assert {"Great", "Good"} <= set(docks.text("show sniper").split())


def test_an_encounter_with_no_one_left_starts_no_fight(gm):
    gm("encounter roof lookout")
    gm("remove lookout")
    assert "No one is left" in gm.refused("fight start roof")["message"]
    assert not (gm.root / "fight.json").exists()


def test_a_lone_extra_can_come_in_wave_after_wave(gm):
    gm("encounter roof sniper --new")
    for line in ("fight start roof", "fight add roof", "fight add roof"):
        gm(line)
    assert {"Sniper", "Sniper 2", "Sniper 3"} <= set(fighters(gm("status")))
    gm("fight remove roof")
    assert not any("Sniper" in name for name in fighters(gm("status")))


def test_a_number_of_copies_is_rolled_each_time_the_fight_starts(gm):
    assert "Thug ×1d4+2" in gm.text("encounter woods thug:1d4+2")
    assert (
        "The odds take 1d4+2 as 5, its average."
        in gm("odds fight party vs woods --fights 1")["notes"]
    )
    counts = set()
    for seed in range(12):
        gm(f"--seed {seed} fight start woods")
        counts.add(sum("Thug" in fighter["name"] for fighter in gm("status")["fighters"]))
        gm("fight end")
    assert len(counts) > 1 and counts <= {3, 4, 5, 6}


def test_dice_count_copies_and_extras_in_a_fight_too(fight):
    assert "Wolf: 2d1+1 came to 3." in fight("fight add wolf:2d1+1 --new")["notes"]
    assert fight.fighter("Wolf 3")


@pytest.mark.parametrize("dice", ["9d100", "1d4-9", "1d6+x"])
def test_dice_that_are_no_number_of_copies_are_refused_ahead(gm, dice):
    assert gm.refused(f"encounter woods thug:{dice}")["hint"]


def test_an_encounter_is_renamed(gm):
    gm("encounter docks thug:2")
    gm("encounter lair baron")
    for taken in ("lair", "baron"):
        assert gm.refused(f"encounter docks --rename {taken}")["code"] == "duplicate_name"
    gm("encounter docks --rename pier")
    assert [ready["name"] for ready in gm("encounter")["encounters"]] == ["pier", "lair"]
