"""The odds commands in standard Fudge, against a model in icepool."""

import re
from fractions import Fraction

import icepool
import pytest

from tests.gm import FIXTURES, Gm
from tests.odds import fudge_model as model

CAST = (FIXTURES / "fudge-fight.txt").read_text(encoding="utf-8").splitlines()[:3]
DICE = model.DICE["4dF"]


@pytest.fixture
def fudge(tmp_path):
    """Sigrun: Sword +2, ODF 4, Dodge 0, DDF 2. Ogre: Club 0, ODF 5, Dodge -1, DDF 3."""
    table = Gm(tmp_path / "fudge")
    for line in ("init --game fudge", *CAST):
        table(line)
    return table


def test_a_check_counts_one_trait_and_wounds(fudge):
    fudge("wound sigrun hurt")
    for words, added in (("sword +2", 3), ("strength", 0), ("swimming", -3)):
        chance = fudge(f"odds sigrun {words} vs good")["chance"]
        assert Fraction(chance) == (DICE + added >= 1).probability(True)
    opposed = fudge("odds sigrun sword vs ogre club")
    assert Fraction(opposed["chance"]) == (DICE + 1 > DICE).probability(True)


def check_blow(odds, offense, defense, edge, **rules):
    ends = icepool.map(lambda own, met: model.blow(own, met, edge, **rules), offense, defense)
    chances = [ends.probability(end) for end in range(-1, 6)]
    assert [Fraction(chance) for chance in odds["wounds"].values()] == [
        chances[0] + chances[1],
        *chances[2:],
    ]
    assert (Fraction(odds["chance"]), Fraction(odds["harmless"])) == (1 - chances[0], chances[1])
    return chances


@pytest.mark.parametrize(
    ("words", "offense", "defense", "edge"),
    [
        ("sigrun ogre", DICE + 2, DICE - 1, 1),
        ("ogre sigrun", DICE, DICE, 3),
        ("knave ogre", DICE, DICE - 1, -2),
        ("sigrun ogre --odf 7", DICE + 2, DICE - 1, 4),
        ("sigrun ogre --odf 8", DICE + 2, DICE - 1, 5),
        ("sigrun ogre --ddf 9", DICE + 2, DICE - 1, -5),
        ("knave ogre --mod -3 --defense-mod -2", DICE - 3, DICE - 3, -2),
        ("sigrun ogre --tactics -1 --target-tactics 2", DICE + 1, DICE - 3, 1),
        ("sigrun ogre --dice 1", 3, DICE - 1, 1),
        ("sigrun ogre --vs strength", DICE + 2, DICE + 1, 4),
        ("sigrun ogre --difficulty good", DICE + 2, 1, 1),
        ("knave ogre --mod -2 --difficulty terrible", DICE - 2, -3, -2),
    ],
)
@pytest.mark.parametrize("graze", ["on", "off"])
def test_a_blow_has_icepools_odds(fudge, words, offense, defense, edge, graze):
    fudge(f"config graze {graze}")
    odds = fudge(f"odds attack {words}")
    rules = {"graze": graze == "on", "shot": "--difficulty" in words}
    chances = check_blow(odds, offense, defense, edge, **rules)
    assert Fraction(odds["down"]) == sum(chances[5:])
    grazes = icepool.map(
        lambda own, met: model.blow(own, met, edge, **rules) != model.MISS and own - met <= 1,
        offense,
        defense,
    )
    assert Fraction(odds["graze"]) == (grazes.probability(True) if graze == "on" else 0)


def test_wounds_powers_and_the_dice_method_count(fudge):
    dice = model.DICE["d6-d6"]
    for line in (
        "config method d6-d6",
        "wound sigrun hurt",
        "wound ogre vh",
        "power sigrun Fury --bonus attack=+2 --bonus odf=+1",
        "power ogre Hide --against fire=+3",
    ):
        fudge(line)
    odds = fudge("odds attack sigrun ogre --kind fire")
    chances = check_blow(odds, dice + 3, dice - 3, -1)
    assert Fraction(odds["down"]) == sum(chances[4:])
    for choice in odds["tactics"]:
        check_blow(choice["blow"], dice + 3 + choice["tactics"], dice - 3, -1)
        check_blow(choice["counter"], dice - 2, dice - 1 - choice["tactics"], 3)


def test_someone_down_is_hit_at_poor(fudge):
    fudge("wound ogre incapacitated")
    check_blow(fudge("odds attack knave ogre"), DICE, model.POOR, -2, shot=True)


def test_an_effect_lands_on_a_hit_that_does_no_harm(fudge):
    odds = fudge("odds attack knave ogre --ddf 20 --also Dazed=-1")
    chances = check_blow(odds, DICE, DICE - 1, -19)
    assert Fraction(odds["inflicted"]["chance"]) == chances[1] > 0
    instead = fudge("odds attack knave ogre --inflicts Held=out")
    assert (instead["wounds"]["none"], instead["inflicted"]["chance"]) == ("1", odds["chance"])


def test_the_blow_shows_its_factors_and_what_does_no_harm(fudge):
    shown = fudge.text("odds attack knave ogre")
    assert all(words in shown for words in ("ODF +1", "less DDF +3", "no harm", "Grazes"))
    assert "No harm" in fudge.text("odds attack knave ogre,sigrun")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("graze", "attack", "defense"), [("on", 0, 0), ("off", 0, 0), ("on", 2, -1), ("on", -4, 3)]
)
def test_a_duel_has_icepools_odds(fudge, graze, attack, defense):
    fudge(f"config graze {graze}")
    fudge("edit ogre --track 1/1/0/1/0")
    fudge("edit sigrun --track 1/1/1/1/1")
    fudge(f"power sigrun Style --bonus attack={attack} --bonus defense={defense}")
    sigrun = model.Duelist(2, 4, 2, (1, 1, 1), attack, defense)
    expected = model.duel(sigrun, model.Duelist(0, 5, 3, (1, 1, 0)), graze=graze == "on")
    odds = fudge("odds duel sigrun ogre")
    assert odds["exact"] and bool(odds["together"]) == (attack == 2)
    assert [odds["win"], odds["lose"], odds["together"]] == pytest.approx(expected, rel=1e-12)


def test_a_duel_with_regeneration_is_simulated(fudge):
    plain = fudge("odds duel sigrun ogre")
    fudge("power ogre Knitting --regen 2")
    odds = fudge("odds duel sigrun ogre --seed 1")
    assert not odds["exact"] and odds["win"] < plain["win"]


def test_hits_that_can_do_no_harm_make_a_stalemate(fudge):
    for name in ("sigrun", "ogre"):
        fudge(f"power {name} Plate --bonus ddf=+20")
    assert fudge("odds duel sigrun ogre")["stalemate"] == 1
    assert fudge("odds fight sigrun vs ogre ogre:2 --fights 20")["stalemate"] == 1


def test_the_running_fight_has_this_rounds_tactics(fudge):
    fudge("fight start sigrun ogre knave")
    level = fudge("odds fight --seed 1 --fights 500")
    fudge("tactics sigrun=-2 ogre=-2 knave=-2")
    assert level["sides"] == [["Sigrun"], ["Ogre", "Knave"]]
    assert fudge("odds fight --seed 1 --fights 500")["rounds"] > level["rounds"]


def test_an_effect_inflicted_in_a_round_has_all_its_rounds_ahead(fudge):
    fudge("power sigrun Flash --attack Sword,0 --inflicts Dazed=-1 --rounds 1")
    fudge("fight start sigrun ogre")
    fudge("round sigrun:flash=ogre --dice sigrun=0 --dice ogre=0")
    (blow,) = fudge("round ogre=sigrun --dice sigrun=0 --dice ogre=0")["blows"]
    assert blow["offense"]["total"] == -1
    assert not fudge("show ogre").get("effects")


@pytest.mark.parametrize(
    "words",
    [
        "sigrun sword vs good",
        "attack sigrun ogre",
        "attack sigrun ogre,knave --defense-dice 1 --defense-dice 0",
        "duel sigrun ogre",
        "duel sigrun",
        "fight",
        "fight sigrun",
        "fight party vs knave:2 --fights 20",
        "fight party --balance knave --fights 20",
    ],
)
def test_no_answer_has_another_games_words(fudge, words):
    ran = fudge.run(f"odds {words}")
    said = ran.out + ran.err
    assert said and not re.search(r"speed|karma|coin|discipline|thug|shade|skipped", said, re.I)


@pytest.fixture
def mixed(gm):
    for line in CAST:
        gm(line if "--game" in line else f"{line} --game fudge")
    return gm


@pytest.mark.parametrize(
    "words",
    [
        "attack sigrun baron",
        "duel sigrun baron",
        "fight sigrun shade vs thug:2",
        "fight sigrun vs ogre --balance thug",
    ],
)
def test_fighters_of_different_games_are_refused(mixed, words):
    assert mixed.refused(f"odds {words}")["code"] == "wrong_game"


def test_a_mixed_party_sends_those_of_its_foes_game(mixed):
    mixed("fight start shade baron")
    for words in ("fight party vs ogre:2 --fights 5", "fight party --balance knave --fights 5"):
        assert mixed(f"odds {words}")["sides"][0] == ["Sigrun"]
    assert mixed("odds duel ogre party")["sides"] == [["Ogre"], ["Sigrun"]]
    ran = mixed.run("odds fight thug:2 vs party --fights 5")
    assert ran.code == 0 and "Left out Sigrun: another game" in ran.out


@pytest.fixture
def gunmen(fudge):
    for name in ("Slim", "Kid --npc"):
        fudge(f"create {name} --skill Gun=fair --skill Dodge=good --attack Gun,+9,ranged")
        fudge(f"edit {name.split()[0]} --defense Dodge")
    return fudge


@pytest.mark.parametrize(("words", "difficulty"), [("", 0), ("--difficulty great", 2)])
def test_r59_a_dodged_shot_must_meet_its_difficulty_and_beat_the_dodge(gunmen, words, difficulty):
    hits = icepool.map(lambda shot, dodge: shot >= difficulty and shot > dodge, DICE, DICE - 1)
    odds = gunmen(f"odds attack slim kid {words}")
    assert Fraction(odds["chance"]) == hits.probability(True)
    surprise = gunmen(f"odds attack slim kid {words} --surprise")
    assert Fraction(surprise["chance"]) == (difficulty <= DICE).probability(True)
    counter = odds["tactics"][2]["counter"]
    assert Fraction(counter["chance"]) == (DICE >= 0).probability(True)


def test_r58_the_odds_play_shots_as_shots(gunmen):
    """In melee only one of two can land a blow, so only shots can fell them both at once."""
    line = "odds fight slim vs kid --fights 4000 --seed 1"
    assert gunmen(line)["draw"] > 0.05
    assert "Shots are at Fair" in " ".join(gunmen("odds duel slim kid --seed 1")["assumptions"])
    for name in ("slim", "kid"):
        gunmen(f"edit {name} --attack Gun,+9")
    assert gunmen(line)["draw"] == 0
