"""One grammar of whom, in every command that names people."""

import pytest

from gmtool.cli.completion.completer import complete

THUGS = [f"Thug {number}" for number in range(1, 6)]
PARTY = ["The Shade", "Brick", "Zip"]
WHOM = {
    "shade,baron": ["The Shade", "Baron"],
    "t1-2,zip": ["Thug 1", "Thug 2", "Zip"],
    "thugs": THUGS,
    "docks": ["Baron", *THUGS],
    "party": PARTY,
    "allies": PARTY,
    "foes": ["Baron", *THUGS],
    "all": [*PARTY, "Baron", *THUGS],
    "party,baron": [*PARTY, "Baron"],
}


@pytest.fixture
def docks(fight):
    fight("encounter docks baron thug:5")
    return fight


def changed_by(gm, line):
    before = gm("status")["fighters"]
    gm(line)
    after = {fighter["name"]: fighter for fighter in gm("status")["fighters"]}
    return {old["name"] for old in before if after.get(old["name"]) != old}


@pytest.mark.parametrize("whom", WHOM)
def test_every_command_takes_every_kind_of_group(docks, whom):
    meant = set(WHOM[whom])
    lines = "wound {} hurt", "heal {} all", "effect {} Dazed -1", "effect {} --clear"
    for line in (*lines, "tactics {}=+1", "fight hide {}", "fight reveal {}"):
        assert changed_by(docks, line.format(whom)) == meant, line
    rolls = docks(f"roll {whom} speed --dice {whom.split(',')[0]}=0")["rolls"]
    assert {roll["name"] for roll in rolls} == meant
    assert changed_by(docks, f"fight remove {whom}") == meant


def test_a_list_may_have_spaces_and_full_names(fight):
    assert changed_by(fight, "wound the shade, thug 2 hurt") == {"The Shade", "Thug 2"}
    assert changed_by(fight, "effect zip,the shade Dazed -1") == {"The Shade", "Zip"}


def defenders(gm, line):
    return [blow["defender"] for blow in gm(line)["blows"]]


def test_foes_and_allies_are_those_of_whoever_acts(fight):
    fight("fight hide t5")
    assert defenders(fight, "round shade=foes") == ["Baron", *THUGS[:4]]
    fight("undo")
    assert defenders(fight, "round baron=foes") == PARTY
    fight("undo")
    fight("power baron Rally --gives defense=+1")
    assert changed_by(fight, "use baron rally allies") == {"Baron", *THUGS}


def test_a_side_attacks(fight):
    blows = fight("round foes=brick --defense-mod brick=30")["blows"]
    assert sorted(blow["attacker"] for blow in blows) == ["Baron", *THUGS]


def test_a_groups_dice_go_to_each_who_rolls_and_has_none_of_her_own(fight):
    blows = fight("round t1-3=brick --dice thug=0 --dice t2=2 --defense-mod brick=30")["blows"]
    dice = {blow["attacker"]: blow["offense"]["terms"][0]["value"] for blow in blows}
    assert dice == {"Thug 1": 0, "Thug 2": 2, "Thug 3": 0}
    rolls = fight("roll thug aim --dice t2=-3,thug=1")["rolls"]
    assert [roll["terms"][0]["value"] for roll in rolls] == [1, -3, 1, 1, 1]


def test_a_name_in_use_wins_over_a_new_word(fight):
    fight("create Allan")
    answer = fight("wound all hurt")
    assert answer["name"] == "Allan" and "type everyone" in answer["notes"][0]
    assert len(changed_by(fight, "effect everyone Dazed -1")) == 9


def test_between_fights_there_are_no_foes(gm):
    assert gm.refused("heal foes all")["code"] == "no_fight"
    assert gm.refused("attack shade all")["code"] == "no_fight"
    gm("effect borin,baron Cursed -1")
    gm("effect all --clear")
    assert gm("effect borin")["effects"] == gm("effect baron")["effects"] == []


def test_a_group_shows_a_mob_once_and_the_players_only_those_in_sight(fight):
    assert fight.text("show foes").count("Thug") == 1
    fight("fight hide baron")
    for command in ("show foes", "export foes", "export all"):
        assert "Baron" in fight.text(command)
        assert "Baron" not in fight.text(f"{command} --players")
    assert "Lookout" not in fight.text("export all --players")


def test_remove_never_guesses_that_a_group_means_its_sheets(docks):
    hint = docks.refused("remove docks")["hint"]
    assert "fight remove docks" in hint and "encounter docks --remove" in hint


def test_a_mobs_bare_name_is_not_wounded_whole(fight):
    assert "type thugs" in fight.refused("wound thug hurt")["hint"]


@pytest.mark.parametrize(
    ("before", "typed", "word"),
    [
        ("heal", "fo", "foes"),
        ("wound", "zip,al", "allies"),
        ("roll", "party,bar", "baron"),
        ("show", "do", "docks"),
        ("round", "shade=fo", "foes"),
    ],
)
def test_tab_offers_the_groups(docks, before, typed, word):
    assert word in [offer.word for offer in complete([before], typed, str(docks.root))]


def test_the_odds_take_sides_but_a_duel_needs_one_of_each(fight):
    assert "Baron and Thug ×5" in fight.text("odds fight allies vs foes --fights 1")
    assert fight.refused("odds duel shade foes")["code"] == "ambiguous_name"
