"""Fudge's shots and dodges (R58, R59), and Scale in a check (R60)."""

import json

import pytest

from tests.gm import Gm
from tests.phones.client import Phone, serving_seats
from tests.phones.paused import start_round, take_dice
from tests.powers.looking import blow, by, terms
from tests.terminal import Terminal

CAST = (
    "create Slim --skill Gun=fair --skill Knife=good --skill Dodge=mediocre --defense Dodge "
    "--attack gun=Gun,+3,ranged --attack toss=Knife,thrown --attack stab=Knife",
    "create Hombre --npc --skill Dodge=fair --skill Knife=fair --attack Knife --defense Dodge",
    "create Kid --npc --skill Gun=great --skill Dodge=fair --attack Gun,+3,ranged --defense Dodge",
)
ARCHERS = "round will=dicken dicken=will --difficulty will=mediocre --difficulty dicken=good"
ARCHERS_DICE = "--dice will=-2 --dice dicken=0"


@pytest.fixture
def west(gm):
    for line in CAST:
        gm(line)
    return gm


@pytest.fixture
def gunfight(west):
    west("fight start slim hombre kid")
    return west


def archers(gm, shot=""):
    gm(f"create Will --skill Bow=good --attack Bow,Strength+2{shot}")
    gm(f"create Dicken --npc --skill Crossbow=fair --attack Crossbow,+3{shot}")
    gm("fight start will dicken ogre")
    return gm(f"{ARCHERS} {ARCHERS_DICE}")


def totals(one):
    return one["offense"]["total"], one["defense"]["total"], one["outcome"]


def notes(gm, line):
    return " ".join(gm(line).get("notes", ()))


def test_r59_a_dodge_that_ties_the_shot_makes_it_miss(west):
    shot = blow(west, "slim hombre --difficulty good --dice 2 --defense-dice 4")
    assert totals(shot) == (2, 2, "miss")
    assert terms(shot["defense"]) == {"Dodge Fair": 0, "ranged": -2}


def test_r59_the_degree_counts_from_the_higher_of_dodge_and_difficulty(west):
    line = "slim hombre --difficulty good --dice 2 --defense-dice 0"
    assert "over difficulty Good" in west.text(f"attack {line} --dry-run")
    shot = blow(west, line)
    assert (shot["margin"], shot["graze"], shot["wound"]) == (1, True, "scratch")
    assert (shot["offense"]["difficulty"], shot["defense"]["total"]) == (1, -2)
    assert blow(west, "slim hombre --dice 4 --defense-dice 3")["damage"] == 3 + 3


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("--dice 0", "hit"),
        ("--dice -1", "miss"),
        ("--dice 1 --difficulty great", "miss"),
        ("--dice -3 --difficulty terrible", "hit"),
        ("versus great --dice 1", "miss"),
    ],
)
def test_r58_a_stored_shot_must_meet_fair_or_the_difficulty_given(west, words, outcome):
    assert blow(west, f"slim hombre {words} --defense-dice -4")["outcome"] == outcome


@pytest.mark.parametrize("shot", ["", ",ranged"])
@pytest.mark.parametrize("again", ["--again", "--again will=dicken"])
def test_r58_a_repeated_round_keeps_each_difficulty(gm, shot, again):
    first = archers(gm, shot)
    gm("heal dicken all")
    for result in (first, gm(f"round {again} {ARCHERS_DICE}"), gm(f"round --again {ARCHERS_DICE}")):
        assert totals(by(result, "Will")) == (-1, -1, "hit")
        assert totals(by(result, "Dicken")) == (0, 1, "miss")


def test_r58_a_kept_difficulty_can_be_changed_or_taken_off(gm):
    archers(gm)

    def faced(line):
        return terms(by(gm(f"round {line} --dice will=-4 --dice dicken=-4"), "Will")["defense"])

    assert faced("--again --difficulty will=great") == {"difficulty Great": 2}
    assert faced("--again") == {"difficulty Great": 2}
    assert faced("--amend --again will=ogre") == {"difficulty Great": 2}
    assert "Will's difficulty" in notes(gm, "round --amend will=dicken dicken=will --dry-run")
    assert "Crossbow Fair" in faced("--again will=dicken --difficulty will=none")
    assert "Crossbow Fair" in faced("--again")


def test_r58_another_attack_does_not_take_the_kept_difficulty(gunfight):
    gunfight("round slim=hombre --difficulty slim=superb --dice slim=-4")
    stab = by(gunfight("round --again slim:stab=hombre --dice slim=0 --dice hombre=0"), "Slim")
    assert totals(stab) == (1, 0, "hit")


@pytest.mark.slow
def test_r58_the_dialogues_offer_the_difficulty_again(gm):
    archers(gm)
    for command, replies in {
        "attack will --dry-run": [("Target [Dicken vs Mediocre]>", "")],
        "round": [
            ("Will attacks [Dicken vs Mediocre]>", "ogre"),
            ("Dicken attacks [Will vs Good]>", ""),
            ("Ogre attacks [Will]>", "skip"),
        ],
    }.items():
        with Terminal(gm.root, command) as terminal:
            for prompt, reply in replies:
                terminal.prompt(prompt)
                terminal.type(reply)
            assert terminal.finish() == 0, terminal.text
            assert command == "round" or "difficulty Mediocre" in terminal.text
    played = gm("log --last 1")["entries"][0]
    assert terms(by(played, "Will")["defense"]) == {"difficulty Mediocre": -1}
    assert terms(by(played, "Dicken")["defense"]) == {"difficulty Good": 1}


@pytest.mark.parametrize(("dice", "shot", "defense"), [("2", 4, 2), ("total:4", 4, 2)])
def test_r58_a_shooter_in_melee_defends_with_her_defense_trait(gunfight, dice, shot, defense):
    result = gunfight(f"round kid=hombre slim:stab=kid --dice kid={dice} --dice slim=2")
    assert by(result, "Kid")["offense"]["total"] == shot
    assert totals(by(result, "Slim")) == (3, defense, "hit")


def test_r59_a_thrown_weapon_is_dodged_with_no_penalty(west):
    assert totals(blow(west, "slim hombre toss --dice 0 --defense-dice 1")) == (1, 1, "miss")


def test_r59_who_dodges_a_stored_shot(gunfight):
    def dodges(line):
        return not by(gunfight(f"{line} --dry-run"), "Slim")["defense"]["auto"]

    assert dodges("attack slim hombre")
    assert dodges("round slim=hombre")
    assert not dodges("attack slim hombre --surprise")
    assert not dodges("round slim=hombre --surprise slim")
    assert not dodges("round slim=hombre hombre=kid")
    assert not dodges("attack slim hombre stab --difficulty good")
    assert dodges("attack slim hombre --surprise --defense-dice 0")
    assert dodges("attack slim hombre stab --difficulty good --defense-dice 0")
    assert dodges("round slim=hombre hombre=kid --defense-dice hombre=0")
    gunfight("attack hombre kid --dice -4 --defense-dice 0")
    assert not dodges("attack slim hombre")
    gunfight("fight next")
    assert dodges("attack slim hombre")
    gunfight("effect hombre Held --out")
    assert not dodges("attack slim hombre --defense-dice 0")
    gunfight("wound kid incapacitated")
    assert terms(blow(gunfight, "slim kid")["defense"]) == {"difficulty Fair": 0}


def test_r59_a_shot_at_a_trait_is_resisted_even_while_attacking(gunfight):
    result = gunfight("round slim=hombre hombre=slim --vs slim=willpower")
    assert terms(by(result, "Slim")["defense"]) == {"Willpower Fair": 0}


def test_r59_surprise_needs_a_shot(gunfight):
    for line in ("attack hombre slim --surprise", "round slim=hombre --surprise hombre"):
        assert "Hombre makes no shot" in gunfight.refused(line)["message"]


@pytest.mark.parametrize("flag", ["--dice", "--defense-dice"])
def test_r59_one_roll_dodges_every_shot_and_shots_outnumber_no_one(gunfight, flag):
    result = gunfight(f"round slim,kid=hombre {flag} hombre=3 --dice slim=1 --dice kid=1")
    assert totals(by(result, "Slim")) == (1, 1, "miss")
    assert totals(by(result, "Kid")) == (3, 1, "hit")
    assert "Unused" not in " ".join(result.get("notes", ()))


@pytest.mark.parametrize("flag", ["--dice", "--defense-dice"])
def test_r59_the_same_dice_parry_and_dodge(gunfight, flag):
    result = gunfight(f"round slim:stab=hombre kid=hombre {flag} hombre=3")
    assert [by(result, name)["defense"]["total"] for name in ("Slim", "Kid")] == [3, 1]


def test_r59_an_amendment_keeps_the_dodge_unless_it_is_a_surprise(west):
    first = blow(west, "slim hombre --dice -4")
    assert blow(west, "--amend --difficulty good")["defense"]["total"] == first["defense"]["total"]
    assert terms(blow(west, "--amend --surprise")["defense"]) == {"difficulty Good": 1}
    west("attack slim hombre stab vs good --dice -4 --defense-dice 3")
    assert totals(blow(west, "--amend --dice 0")) == (1, 1, "miss")
    assert totals(blow(west, "slim hombre stab vs fair --amend")) == (1, 1, "miss")


@pytest.mark.parametrize(
    "line",
    [
        "attack kid slim --dice 0 --defense-dice 4",
        "round kid=slim --dice kid=0 --dice slim=4",
        "round kid=slim --dice kid=0 --defense-dice slim=4",
        "round kid=slim slim=hombre --dice kid=0 --dice slim=-4 --defense-dice slim=4",
    ],
)
def test_r61_a_point_moves_a_dodge(gunfight, line):
    gunfight("count slim luck 2")
    assert totals(by(gunfight(line), "Kid")) == (2, 1, "hit")
    assert totals(by(gunfight("fudge slim +1 --blow 1"), "Kid")) == (2, 2, "miss")


def test_r61_a_point_moves_the_one_dodge_of_two_shots(gunfight):
    gunfight("count hombre luck 2")
    gunfight("round slim,kid=hombre --defense-dice hombre=1 --dice slim=0 --dice kid=-2")
    for how, total in (("+1", 0), ("+4", 3)):
        blows = gunfight(f"fudge hombre {how}")["blows"]
        assert [one["defense"]["total"] for one in blows] == [total, total]


def test_a_phone_plans_a_shot_and_is_asked_for_a_dodge(gunfight):
    gunfight("round slim=hombre --difficulty slim=superb --dice slim=0")
    with serving_seats(gunfight.root) as url:
        slim = Phone(url, "Slim")
        gun = slim.question("plan")["attacks"][0]
        assert "ranged" in gun["text"] and not gun["several"]
        assert "Superb" not in json.dumps(slim.question("plan"))
        slim.plan(attack="gun", targets=["Hombre"])
        start_round(gunfight, "kid=slim", plans=True, dice=["kid=-4"])
        slim.roll("roll", "2")
        mine, theirs = take_dice(gunfight).result.blows
        assert (mine.offense.difficulty, mine.outcome, theirs.defense.auto) == (3, "miss", True)
        start_round(gunfight, "kid=slim", dice=["kid=0"])
        assert slim.question("roll")["title"] == "Dodge"
        slim.roll("roll", "4")
        assert take_dice(gunfight).result.blows[0].defense.total == 1


def test_a_shot_is_stored_and_shown(west, tmp_path):
    west("power slim Bolt --attack Gun,Willpower,Ranged")
    stored = json.loads(west.sheet("slim").read_text())
    assert [attack.get("shot") for attack in stored["attacks"]] == ["ranged", "thrown", None]
    assert stored["powers"][0]["attack"]["shot"] == "ranged"
    assert "gun: Gun, ODF +3, ranged" in west.text("show slim")
    west(["export", "slim", "--output", tmp_path / "slim.html"])
    assert "Gun, ODF +3, ranged" in (tmp_path / "slim.html").read_text()
    assert "shot" not in west("edit slim --attack gun=Gun,+3")["attacks"][0]


@pytest.mark.parametrize(
    ("attack", "words"),
    [("Gun,ranged,thrown", "not both"), ("Gun,+3,rnaged", "ranged?"), ("Gun,1,2", "ranged|thrown")],
)
def test_a_bad_shot_is_explained(west, attack, words):
    error = west.refused(f"edit slim --attack {attack}")
    assert words in f"{error['message']} {error['hint']}"


@pytest.mark.parametrize("suffix", ["md", "txt", "csv", "json"])
def test_shots_come_back_from_an_export(west, tmp_path, suffix):
    west("edit slim --new --skill 'Axe (thrown)=good' --skill Ranged=fair")
    west("edit slim --attack 'Axe (thrown)' --attack Ranged --attack far=Ranged,Ranged+1,ranged")
    west("edit slim --kind gun=lead")
    west("power slim Bolt --attack Gun,Willpower,thrown")
    west(["export", "slim", "--output", tmp_path / f"slim.{suffix}"])
    other = Gm(tmp_path / "other")
    other("init --game fudge")
    other(["import", tmp_path / f"slim.{suffix}"])
    assert other.sheet("slim").read_text() == west.sheet("slim").read_text()


@pytest.mark.parametrize(
    ("line", "shot"),
    [
        ("Attacks:\n- Bow, ODF Strength+2, ranged", "ranged"),
        ("Attacks:\n- Bow, Ranged, ODF +2", "ranged"),
        ("Attacks: Bow, ODF +2, ranged", "ranged"),
        ("Attacks:\n- Knife (thrown), ODF +1", "thrown"),
        ("Attacks:\n- Knife, ODF +1", None),
        ("Weapons: Longbow (+2)", "ranged"),
        ("Weapons: Throwing knife (+1)", "thrown"),
        ("Weapons: Knife (+1)", None),
    ],
)
def test_a_loose_sheets_shots_are_read(gm, tmp_path, line, shot):
    sheet = tmp_path / "robin.txt"
    sheet.write_text(f"Name: Robin\nStrength: Good\nSkills: Bow Great, Knife Good\n{line}\n")
    gm(["import", sheet])
    assert [attack.get("shot") for attack in gm("show robin")["attacks"]] == [shot]


def test_r60_scale_counts_in_a_check_of_strength(gm):
    gm("create Pixie --scale -4")
    gm("create Dragon --scale 6")
    pixie, dragon = gm("roll pixie strength vs dragon strength --dice 1 --vs-dice 0")["rolls"]
    assert (dragon["success"], dragon["margin"]) == (True, 9)
    assert terms(pixie) == {"Strength Fair": 0, "Scale": -4}
    assert gm("roll dragon health --dice 0")["rolls"][0]["total"] == 0


def test_r60_in_a_blow_scale_stays_in_the_damage_factors(gm):
    gm("create Dragon --scale 6 --attack Strength --defense Strength")
    assert "Scale" not in terms(blow(gm, "dragon knave --dry-run")["offense"])
    assert "Scale" not in terms(blow(gm, "knave dragon --vs strength")["defense"])


def test_a_plain_factor_that_leaves_out_scale_is_pointed_out_once(gm):
    assert "Scale" not in notes(gm, "create Troll --attack Club,+3 --defense Club,+1")
    told = notes(gm, "edit troll --scale 3")
    assert "Scale +3 is left out of Club's ODF" in told and "left out of the DDF" in told
    assert "Scale" not in notes(gm, "edit troll health=good")
    assert "Scale +3 is left out of Rock's ODF" in notes(gm, "power troll Rock --attack Club,+2")
    assert "--odf leaves out Troll's Scale" in notes(gm, "attack troll knave --odf 2 --dry-run")
    assert "--ddf leaves out Troll's Scale" in notes(gm, "attack knave troll --ddf 2 --dry-run")
    assert "Scale" not in notes(gm, "attack knave troll --odf 2")


def test_a_shooter_with_no_defense_is_told_what_she_defends_with(gm):
    assert "defends with Bow" in notes(gm, "create Robin --skill Bow=good --attack Bow,ranged")


def test_a_mod_that_moves_only_her_offense_is_pointed_out(fight):
    line = "round sigrun=ogre --mod sigrun=+1 --dry-run"
    assert "only Sigrun's offense" in notes(fight, f"{line} ogre=sigrun")
    assert "only" not in notes(fight, f"{line} ogre=sigrun --defense-mod sigrun=+1")
    assert "only" not in notes(fight, line)


def test_a_shield_is_a_power_with_two_bonuses(fight):
    line = "round sigrun=ogre ogre=sigrun --dice sigrun=0 --dice ogre=0 --dry-run"

    def hers():
        result = fight(line)
        return by(result, "Sigrun")["offense"]["total"], by(result, "Ogre")["defense"]["total"]

    assert hers() == (2, 2)
    fight("power sigrun Shield --bonus attack=+1 --bonus defense=+1")
    assert hers() == (3, 3)
