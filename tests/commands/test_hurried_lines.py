"""Lines that a hurried GM types: each does what she meant, or is refused."""

import pytest


@pytest.mark.parametrize(
    ("words", "effect"),
    [
        ("cover +2 defense", ("cover", 2, "defense", None)),
        ("-1 prone", ("prone", -1, "all", None)),
        ("inspired +1 for 2 rounds", ("inspired", 1, "all", 2)),
        ("high ground +1 --on offense", ("high ground", 1, "attack", None)),
        ("Phase 2 -1 on attacks for 3 rounds", ("Phase 2", -1, "attack", 3)),
        ("clear sky +1", ("clear sky", 1, "all", None)),
    ],
)
def test_an_effects_modifier_never_ends_up_in_its_name(fight, words, effect):
    assert [tuple(e.values()) for e in fight(f"effect zip {words}")["effects"]] == [effect]
    assert fight("effect zip clear")["effects"] == []


def test_the_party_in_a_fight_is_those_fighting(fight):
    assert len(fight("effect party Inspired +1")["characters"]) == 3


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("effect zip cover +2 sometimes", "sometimes"),
        ("effect zip cover +2 +1", "+1"),
        ("advance zip brawn superb", "next is Good"),
        ("advance zip paramedic master", "next is Expert"),
        ("advance zip climber student", "next is Hobbyist"),
        ("advance zip strength", "Brawn"),
        ("roll zip aim great", "vs great"),
        ("roll --dice '1 1 1'", "too many numbers"),
        ("attack baron shade brick", "commas"),
        ("heal zip --rest 2", "--weeks"),
        ("next", "fight next"),
        ("check zip aim vs good", "roll"),
        ("edit borin level=7", "--level"),
    ],
)
def test_a_wrong_guess_is_pointed_the_right_way(gm, line, said):
    gm("edit zip --points 99")
    error = gm.refused(line)
    assert said in f"{error['message']} {error['hint']}"


def test_advance_takes_the_next_level_by_name(gm):
    gm("edit zip --points 99")
    assert gm("advance zip brawn good")["attributes"]["brawn"] == 1
    assert "Chess Master" in gm("advance zip Chess Master --new")["disciplines"]
    assert gm("advance zip chess master")["disciplines"]["Chess Master"] == "Student"


@pytest.mark.parametrize("typed", ["0 2", "0000 2", "0/HH", "+ - 0 0 / 2", "0 0 0 0/2"])
def test_spaces_in_typed_dice(gm, typed):
    terms = gm(["roll", "shade", "aim", "policeman", "--dice", typed])["rolls"][0]["terms"]
    assert [term["value"] for term in terms[:2]] == [0, 2]


def test_disciplines_by_the_list_and_by_prefix(empty):
    empty("create Al --discipline Lawyer=pro,Thief=student")
    levels = empty("edit al --discipline thi=expert --discipline Law=hobby")["disciplines"]
    assert levels == {"Lawyer": "Professional", "Thief": "Expert", "Law": "Hobbyist"}
    assert empty("create Bo --class thi")["class"] == "Thief"


def test_an_attack_takes_a_label_and_a_modifier_as_words(gm):
    for words in ("knife +2", "with knife +2"):
        blow = gm(f"attack lookout zip {words} --dice 0 --dry-run")["blows"][0]
        assert blow["offense"]["total"] == 3


def test_shorter_ways_to_name_copies(gm):
    gm("fight start party vs thugs:5")
    assert gm("tactics t1-3 +1 t4,5=-1")["order"][2] == {"name": "Thug 3", "tactics": 1}
    blows = gm("round t2-t3=zip --mod t2,3=-20 --speed zip=1,2 --defense-dice zip=0/0,0/0")["blows"]
    assert [blow["defense"]["total"] for blow in blows] == [1, 2]


def test_amending_with_no_names_changes_only_what_is_given(fight):
    fight("round t1=zip --dice t1=total:4 --defense-dice zip=0/0 --speed zip=0")
    assert fight("round --amend --defense-dice zip=1/1")["blows"][0]["margin"] == 2
    whole_line = fight("round t1=zip --amend")
    assert whole_line["blows"][0]["margin"] == -1 and "Zip's --speed" in whole_line["notes"][0]
    fight("attack baron brick --weapon 0 --dice 0/0")
    assert fight("attack --amend --mod +2")["blows"][0]["offense"]["total"] == 4
    assert fight("attack --amend --mod 0")["blows"][0]["offense"]["total"] == 2


def test_a_long_round_keeps_its_blows_on_the_screen(fight):
    fight("fight add thug:5")
    rows = fight.text("round thug=zip --mod thug=-20")
    assert len(rows.splitlines()) <= 22 and "Thug 1, 2, 3, 4, 5, 6, 7, 8, 9, 10" in rows
    assert fight.text("status").count("to act") == 14


def test_several_faults_in_a_sheet_are_listed_together(gm):
    gm.sheet("al").write_text(
        '{"name": "Al", "attributes": {"aim": "Suberb"}, "disciplines": {"Cook": "Expret"}}'
    )
    error = gm.refused("check")
    assert "Suberb" in error["message"] and "Did you mean Expert" in error["hint"]
