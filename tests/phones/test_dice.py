"""Dice from phones: all offenses at once, each defense as it comes, and checks."""

from dataclasses import replace

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import find
from gmtool.app.checks.characters import Wanted, plan_checks
from gmtool.app.checks.rolling import Place
from gmtool.app.combat.exchanges import Exchanged
from gmtool.app.phones.dice import asking_phones
from gmtool.core.dice.methods import Throw
from gmtool.core.errors import GmError
from gmtool.core.games.rules import CheckOptions, rules_of
from tests.gm import Gm
from tests.phones.client import Phone, serving_seats
from tests.phones.paused import everything, opened, start_round, take_dice, type_answer
from tests.players.served import Served


def states(phone):
    return [answer["state"] for answer in phone.seat()["answers"]]


def test_every_offense_is_asked_at_once_and_held_until_its_turn(fight, zip_, brick):
    start_round(fight, "brick=t1 zip=t2 baron=zip", dice=["baron=1"])
    asked = zip_.question("offense")
    assert asked["what"] == "Attack Thug 2 with Speed" and asked["coins"] > 0
    assert len(zip_.table()["waiting"]) == 2
    zip_.roll("offense", "++0-/1")
    assert take_dice(fight) is None and states(zip_) == ["held"] and zip_.questions() == []
    brick.roll("offense", None)
    assert len(take_dice(fight).words) == 2
    assert zip_.seat()["answers"][0]["roll"]["total"] == asked["bonus"] + 2
    rolled = brick.seat()["answers"][0]["roll"]["total"]
    zip_.roll("defense", "0/0", speed=1)
    result = take_dice(fight).result
    assert isinstance(result, Exchanged) and fight("status")["round"] == 2
    blows = {blow.attacker.name: blow for blow in result.blows}
    assert blows["Brick"].offense.total == rolled
    assert [term.value for term in blows["Baron"].defense.terms if term.kind == "speed"] == [1]
    assert zip_.seat()["answers"][0]["roll"]["total"] == blows["Baron"].defense.total
    fight("undo")
    assert fight("status")["round"] == 1


def test_word_of_her_old_dice_goes_when_she_is_asked_for_new_ones(fight, zip_):
    start_round(fight, "zip=t1")
    zip_.roll("offense", "-4/0")
    take_dice(fight)
    assert zip_.seat()["answers"][0]["words"] == "You rolled −1, Mediocre."
    start_round(fight, "baron=zip")
    assert zip_.question("defense") and states(zip_) == []


def test_a_defense_says_what_is_coming_and_nothing_secret(fight, zip_):
    fight("fight add lookout --hidden")
    fight("power zip Blur --against silver=-3")
    dice = ["baron=total:77", "t1=total:3", "t2=total:2", "lookout=total:1"]
    start_round(fight, "baron,t1,t2,lookout=zip", dice=dice, kind=["baron=silver"])
    asked = zip_.question("defense")
    assert (asked["attacker"], asked["more"]) == ("Baron", 2)
    assert asked["speed"]["usual"] == asked["speed"]["max"] == asked["speed"]["left"] > 0
    seen = str(asked | {"id": ""})
    assert "77" not in seen and "silver" not in seen and "Blur" not in seen


def test_a_blow_from_hiding_names_no_one(fight, zip_, brick):
    fight("fight add lookout --hidden")
    start_round(fight, "lookout=zip")
    assert zip_.question("defense")["attacker"] is None
    assert brick.table()["waiting"] == []
    assert "Lookout" not in "".join(zip_.heard + brick.heard)


@pytest.mark.parametrize(
    "body",
    [
        *({"dice": dice} for dice in ("5", "+++", "2/9", "2/-1", "total:99", "d6-d6:6-1", "", [2])),
        {"dice": "\x1b[31m<b>"},
        {"dice": "0", "speed": 9},
        {"dice": "0", "speed": -1},
        {"dice": "0", "speed": "1"},
        {"tactics": 1},
    ],
)
def test_dice_that_the_roll_cannot_show_are_refused(fight, zip_, body):
    start_round(fight, "baron=zip")
    before = everything(fight)
    assert zip_.answer(zip_.question("defense"), **body).refusal == (422, "bad_answer")
    assert everything(fight) == before


def test_an_answer_lands_on_its_own_question_and_once(fight, zip_, brick):
    start_round(fight, "t1,t2=zip", dice=["t1=total:-8", "t2=total:-9"])
    asked = zip_.question("defense")
    assert brick.answer(asked, dice="1").refusal == (403, "not_yours")
    assert zip_.answer(asked, dice="1").status == zip_.answer(asked, dice="1").status == 200
    assert zip_.answer(asked, dice="2").refusal == (409, "answered")
    assert len(take_dice(fight).words) == 1
    assert zip_.answer(asked, dice="1").refusal == (409, "answered")
    assert take_dice(fight) is None and zip_.question("defense")["attacker"] == "Thug 2"


def test_the_first_answer_stands_and_the_other_side_is_told(fight, zip_, brick):
    start_round(fight, "zip=t1 brick=t2")
    late = zip_.question("offense")
    type_answer(fight, "3/0")
    assert "The GM answered" in zip_.answer(late, dice="0").message and states(zip_) == ["gm"]
    brick.roll("offense", "-2/0")
    result, notes = type_answer(fight, "4/0")
    assert sorted(blow.offense.terms[0].value for blow in result.blows) == [-2, 3]
    assert "came first" in notes[0] and states(brick) == ["used"]


def test_back_asks_anew_and_keeps_dice_that_are_only_held(fight, zip_, brick):
    start_round(fight, "zip=t1 shade=t2 brick=t3")
    first = zip_.question("offense")
    zip_.roll("offense", "1/0")
    brick.roll("offense", "2/0")
    take_dice(fight)
    type_answer(fight, "back")
    assert take_dice(fight) is None
    assert zip_.answer(first, dice="1/0").status == 409
    assert zip_.question("offense")["id"] != first["id"] and states(brick) == ["held"]


def offenses(result):
    return {blow.attacker.name: blow.offense.terms[0].value for blow in result.blows}


def test_back_with_a_name_keeps_the_others_offenses(fight, zip_, brick):
    start_round(fight, "zip=t1 shade=t2 brick=t3 baron=brick,zip", dice=["baron=total:30"])
    zip_.roll("offense", "-4/0")
    take_dice(fight)
    type_answer(fight, "mod +1 high ground")
    type_answer(fight, "2/0")
    brick.roll("offense", "3/0")
    take_dice(fight)
    brick.roll("defense", "0/0")
    take_dice(fight)
    question = type_answer(fight, "back zip")[0]
    assert (question.need.key, question.need.kind) == ("zip", "offense")
    assert states(zip_) == ["dropped"] and states(brick) == ["dropped", "used"]
    assert brick.questions() == []
    zip_.roll("offense", "4/0")
    assert take_dice(fight).result.need.key == "brick"
    type_answer(fight, "total:40")
    result = type_answer(fight, "total:40")[0]
    assert offenses(result) == {"Baron": 30, "Zip": 4, "The Shade": 2, "Brick": 3}
    assert "high ground" in str(result.blows)


def test_back_with_a_name_goes_to_her_latest_defense(fight):
    start_round(fight, "zip=t3 t1=zip t2=brick", dice=["t1=total:9", "t2=total:8"])
    for line in ("total:1", "total:20"):
        type_answer(fight, line)
    with pytest.raises(GmError, match="Brick has given no dice"):
        type_answer(fight, "back brick")
    need = type_answer(fight, "back zip")[0].need
    assert (need.key, need.kind) == ("zip", "defense")


def test_back_with_a_name_asks_again_for_dice_that_are_only_held(fight, zip_, brick):
    start_round(fight, "zip=t1 brick=t3")
    brick.roll("offense", "-3/1")
    assert brick.seat()["answers"][0]["words"] == "Your dice have arrived: −3, 1 head."
    type_answer(fight, "back brick")
    brick.roll("offense", "3/1")
    zip_.roll("offense", "0/0")
    assert offenses(take_dice(fight).result) == {"Zip": 0, "Brick": 3}


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("undo", ["dropped"]),
        ("karma succeed zip", []),
        ("roll zip brains", []),
        ("roll zip brains --secret", ["used"]),
        ("roll brick brains", ["used"]),
    ],
)
def test_her_roll_is_shown_only_while_it_is_the_news(fight, zip_, line, after):
    fight("karma white")
    start_round(fight, "zip=t1", defense_dice=["t1=total:9"])
    zip_.roll("offense", "-4/0")
    take_dice(fight)
    assert states(zip_) == ["used"]
    fight(line)
    assert states(zip_) == after


@pytest.mark.parametrize("line", ["undo", "round --cancel"])
def test_a_question_is_over_after(fight, zip_, line):
    fight("karma white")
    start_round(fight, "zip=t1")
    asked = zip_.question("offense")
    fight(line)
    assert zip_.answer(asked, dice="1").refusal == (409, "over")


def test_held_dice_never_reach_another_round_or_roll(fight, zip_, monkeypatch):
    monkeypatch.setattr("gmtool.app.campaign.context.fresh_seed", lambda: 1)
    start_round(fight, "baron=zip")
    zip_.roll("defense", "4")
    fight("round --cancel")
    start_round(fight, "baron=zip")
    assert take_dice(fight) is None and states(zip_) == ["dropped"]
    zip_.roll("defense", "4")
    type_answer(fight, "cover brick")
    type_answer(fight, "back")
    assert take_dice(fight) is None and zip_.question("defense")


@pytest.mark.parametrize("gm_answers", [False, True])
def test_held_dice_that_no_longer_fit_never_block_play(fight, zip_, gm_answers):
    fight("power zip Slow --bonus speed=-2 --rounds 2")
    start_round(fight, "baron=zip")
    zip_.roll("defense", "0/0", speed=zip_.question("defense")["speed"]["max"])
    type_answer(fight, "use zip slow")
    if gm_answers:
        assert isinstance(type_answer(fight, "1/0")[0], Exchanged)
        return
    assert take_dice(fight) is None and states(zip_) == ["dropped"]
    zip_.roll("defense", "0/0")
    assert isinstance(take_dice(fight).result, Exchanged)


def test_an_amended_round_asks_the_phones_too(fight, zip_, brick):
    fight("round shade=t1")
    start_round(fight, "shade=t1 zip=t2 brick=t3", amend=True)
    brick.roll("offense", "1")
    zip_.roll("offense", "1")
    assert take_dice(fight).result.amended and fight("status")["round"] == 2


def test_killing_the_server_loses_no_answer_that_had_arrived(fight):
    start_round(fight, "zip=t1 brick=t2")
    with Served(fight.root, "--seats") as served:
        zip_, brick = Phone(served.url, "Zip"), Phone(served.url, "Brick")
        unanswered = zip_.question("offense")
        brick.roll("offense", "-3/0")
    with serving_seats(fight.root) as url:
        zip_.url = brick.url = url
        assert states(brick) == ["held"] and zip_.questions() == [unanswered]
        zip_.roll("offense", "2/0")
    blows = take_dice(fight).result.blows
    assert {blow.attacker.name: blow.offense.terms[0].value for blow in blows} == {
        "Zip": 2,
        "Brick": -3,
    }


def test_with_3d6_she_sends_the_sum(fight, zip_):
    fight("config method 3d6")
    start_round(fight, "zip=t1")
    asked = zip_.question("offense")
    assert (asked["dice"]["min"], asked["dice"]["max"]) == (3, 18)
    assert (asked["dice"]["words"], asked["dice"]["gives"][14 - 3]) == ("3d6 table", 2)
    assert zip_.answer(asked, dice="19").status == zip_.answer(asked, dice="++++").status == 422
    zip_.roll("offense", "14/0")
    assert take_dice(fight).result.blows[0].offense.terms[0].value == 2


def test_fudge_asks_everyone_for_her_one_roll_at_once(tmp_path):
    gm = Gm(tmp_path / "fudge")
    gm("init --game fudge")
    for name in ("Ann", "Bo", "Ogre --npc", "Imp --npc"):
        gm(f"create {name} --skill Sword=good --attack Sword")
    gm("fight start ann bo ogre imp")
    with serving_seats(gm.root) as url:
        ann, bo = Phone(url, "Ann"), Phone(url, "Bo")
        asked = ann.question("plan")
        assert not asked["attacks"][0]["several"]
        assert "one target" in ann.answer(asked, targets=["Ogre", "Imp"]).message
        ann.plan(tactics=1, targets=["Ogre"])
        start_round(gm, "imp=bo", plans=True)
        assert ann.question("roll")["targets"] == ["Ogre"] and ann.table()["tactics"]["Ann"] == 1
        bo.roll("roll", "4")
        ann.roll("roll", "+++0")
        assert isinstance(take_dice(gm).result, Exchanged)


def checks_wanted(gm, *rolls):
    wanted = []
    with opened(gm) as campaign:
        for name, trait in rolls:
            named = find(campaign, name)
            ladder = rules_of(campaign.get(named.keys[0]).game).ladder("standard")
            plan = plan_checks(campaign, named, [trait], CheckOptions("4dF", ladder), False)[0]
            wanted.append(Wanted(Place(named.keys[0]), plan, 0))
    return asking_phones(Context(str(gm.root)), wanted)


def test_checks_are_asked_together_and_end_with_the_roll(gm, url, zip_):
    borin = Phone(url, "Borin")
    with checks_wanted(gm, ("shade", "brains"), ("zip", "brains"), ("borin", "str")) as checks:
        assert [owed["name"] for owed in zip_.table()["waiting"]] == ["Zip", "Borin"]
        asked, late = zip_.question("check"), borin.question("check")
        assert asked["what"] == "Roll Brains"
        zip_.roll("check", "2")
        assert replace(checks.answer(1, Throw(total=9)), method=None) == Throw(net=2)
        assert checks.answer(2, Throw(total=9)) == Throw(total=9)
        assert borin.answer(late, dice="1").refusal == (409, "over")
        checks.reopen(1)
        assert checks.throws() == {} and zip_.answer(asked, dice="2").status == 409
        zip_.roll("check", None)
        assert checks.throws() == {1: Throw()}
    assert zip_.questions() == [] and states(zip_) == ["used", "dropped"]


def test_a_check_that_is_taken_back_stays_so_once_her_seat_is_freed(gm, zip_):
    with checks_wanted(gm, ("zip", "brains")) as checks:
        zip_.roll("check", "2")
        gm("seats free zip")
        checks.reopen(0)
        assert checks.throws() == {}
        assert checks.answer(0, Throw(total=9)) == Throw(total=9)


@pytest.mark.parametrize(
    ("name", "trait", "terms"),
    [
        ("Borin", "strength", [("STR Good", 1)]),
        ("Slim", "Climbing", [("Climbing Poor (untrained)", -2)]),
    ],
)
def test_a_check_says_what_her_trait_adds(gm, url, name, trait, terms):
    gm("create Slim --game fudge")
    phone = Phone(url, name)
    with checks_wanted(gm, (name, trait)):
        assert [tuple(term.values()) for term in phone.question("check")["terms"]] == terms


def test_the_checks_of_a_terminal_that_was_killed_are_over(gm, zip_):
    inbox = gm.root / ".gmtool/phones.json"
    with checks_wanted(gm, ("zip", "brains")):
        asked, left_behind = zip_.question("check"), inbox.read_bytes()
    inbox.write_bytes(left_behind)
    assert zip_.questions() == [] and zip_.answer(asked, dice="1").refusal == (409, "over")
