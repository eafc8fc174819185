"""Plans: what a phone is offered, what it may send, and when the GM learns of it."""

import pytest

from gmtool.app.phones.plans import reveal
from tests.phones.client import Phone, serving_seats
from tests.phones.paused import everything, opened, start_round


def revealed(gm):
    with opened(gm) as campaign:
        return reveal(campaign)


def names(choices):
    return [choice["name"] for choice in choices]


def struck(result):
    return sorted((blow["attacker"], blow["defender"]) for blow in result["blows"])


def test_only_a_pc_who_can_act_in_a_fight_is_asked(gm, url):
    phone = Phone(url, "Zip", "Brick", "The Shade", "Borin")
    assert phone.questions() == []
    gm("fight start zip brick baron")
    gm("wound brick incapacitated")
    assert names(phone.questions("plan")) == ["Zip"]


def test_it_offers_only_what_she_can_do(fight, zip_):
    for line in (
        "power zip Blast --attack aim --uses 1/fight",
        "power zip Spark --attack aim --unless Wet",
        "power zip Wolf --form --attack brawn",
        "power zip Mend --heals 1",
        "power zip Cheer --gives attack=+1",
        "power zip Surge --bonus speed=+1 --rounds 2",
        "power zip Tough --bonus toughness=+1",
        "fight add lookout --hidden",
        "wound t1 incapacitated",
    ):
        fight(line)
    asked = zip_.question("plan")
    assert set(names(asked["attacks"])) == {"speed", "Blast", "Spark", "Wolf"}
    assert {power["name"]: power["targets"] for power in asked["powers"]} == {
        "Wolf": "none",
        "Mend": "optional",
        "Cheer": "needed",
        "Surge": "none",
    }
    assert "Lookout" not in str(asked)
    assert [target["name"] for target in asked["targets"] if target["down"]] == ["Thug 1"]
    fight("round zip:blast=baron")
    fight("effect zip Wet -1")
    assert set(names(zip_.question("plan")["attacks"])) == {"speed", "Wolf"}
    fight("power zip Trance --busy --bonus spirit=+1")
    asked = zip_.question("plan")
    assert (asked["attacks"], asked["attacks_left"], asked["last"]["targets"]) == ([], 0, [])


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({"tactics": 3}, "-2 to +2"),
        ({"tactics": True}, "-2 to +2"),
        ({"targets": ["Zip"]}, "target"),
        ({"targets": ["Thug 1"]}, "target"),
        ({"targets": "Baron"}, "lists of targets"),
        ({"attack": "Laser", "targets": ["Baron"]}, "attack"),
        ({"targets": ["Baron"], "extra": [{"targets": ["Thug 2"]}]}, "all that"),
        ({"use": [{"power": "Laser"}]}, "power"),
        ({"use": [{"power": "Cheer"}]}, "needs a target"),
        ({"cover": "Zip"}, "target"),
        ({"dice": "2/1"}, "A plan has"),
    ],
)
def test_a_plan_that_she_cannot_choose_is_refused_in_words(fight, zip_, plan, words):
    fight("wound t1 incapacitated")
    fight("power zip Cheer --gives attack=+1")
    before = everything(fight)
    reply = zip_.answer(zip_.question("plan"), **plan)
    assert reply.refusal == (422, "bad_answer") and words in reply.message
    assert everything(fight) == before


def test_a_hidden_target_and_no_such_target_get_the_same_answer(fight, zip_):
    fight("fight add lookout --hidden")
    fight("power zip Cheer --gives attack=+1")
    asked = zip_.question("plan")
    replies = {
        zip_.answer(asked, **plan).text
        for name in ("Lookout", "Nobody", "Kiln")
        for plan in (
            {"targets": [name]},
            {"cover": name},
            {"use": [{"power": "Cheer", "targets": [name]}]},
        )
    }
    assert len(replies) == 1


def test_a_plan_is_secret_until_the_reveal_and_then_fixed(fight, zip_, brick):
    asked = zip_.question("plan")
    assert brick.answer(asked).refusal == (403, "not_yours")
    zip_.plan(tactics=2, targets=["Baron"])
    others = brick.seat(), brick.table(), fight.text("status"), fight("status"), fight("seats")
    zip_.plan(tactics=-1, targets=["thug 2"], cover="Brick")
    now = brick.seat(), brick.table(), fight.text("status"), fight("status"), fight("seats")
    assert now == others
    assert fight("status")["plans"] == brick.table()["ready"] == ["Zip"]
    assert "Plans 1/2: waiting for Brick" in fight.text("status")
    assert brick.table()["waiting"] == [{"name": "Brick", "kind": "plan"}]
    assert "tactics" not in brick.table()

    late = brick.question("plan")
    assert revealed(fight)["zip"].words == "-1 attacks Thug 2; covers Brick"
    assert brick.table()["tactics"] == {"Zip": -1}
    assert zip_.answer(asked).refusal == brick.answer(late).refusal == (409, "over")
    fight("note something else")
    fight("undo")
    assert zip_.questions() == [] and zip_.seat()["plans"][0]["revealed"]


def test_a_round_from_plans_is_the_round_that_the_gm_would_type(fight, zip_, brick):
    fight("power zip Flurry --extra-attacks 1")
    fight("power brick Cheer --gives attack=+1")
    zip_.plan(tactics=1, targets=["Thug 1", "Thug 2"], extra=[{"targets": ["Baron"]}])
    brick.plan(use=[{"power": "Cheer", "targets": ["Zip"]}], cover="Zip")
    by_phone = fight("round baron=zip --plans --seed 4")
    fight("undo")
    typed = "baron=zip zip=t1,t2 zip=baron brick:cheer=zip --tactics zip=1 --cover brick=zip"
    ignored = "Without --plans, this ignores what Zip and Brick planned on a phone."
    assert fight(f"round {typed} --seed 4") == by_phone | {"notes": [ignored]}


def test_a_typed_round_takes_plans_only_when_told_and_only_for_the_unnamed(fight, zip_, brick):
    zip_.plan(targets=["Thug 1"])
    brick.plan(targets=["Thug 2"])
    ignoring = fight("round shade=baron")
    assert struck(ignoring) == [("The Shade", "Baron")]
    assert "ignores what Zip and Brick planned" in ignoring["notes"][0]
    fight("undo")
    taking = fight("round zip=t3 --plans")
    assert struck(taking) == [("Brick", "Thug 2"), ("Zip", "Thug 3")] and taking["notes"] == []


@pytest.mark.parametrize(("hidden", "term"), [("", ("3 foes", -2)), ("--hidden", ("2 foes", -1))])
def test_an_outnumbered_fighter_is_told_of_the_foes_that_she_can_see(empty, hidden, term):
    for name in ("Ann", "Ogre --npc", "Imp --npc", "Wisp --npc"):
        empty(f"create {name} --game fudge --skill Sword=good --attack Sword")
    empty("fight start ann ogre imp")
    empty(f"fight add wisp {hidden}")
    with serving_seats(empty.root) as url:
        ann = Phone(url, "Ann")
        start_round(empty, "ann=ogre ogre,imp,wisp=ann")
        terms = [tuple(own.values()) for own in ann.question("roll")["terms"]]
    assert terms == [("Sword Good", 1), term]


def test_a_plan_is_no_step_for_undo_and_makes_nothing_too_late(fight, zip_):
    fight("karma white")
    fight("round brick=baron --dice brick=total:-9")
    zip_.plan(tactics=2, targets=["Baron"])
    fight("karma succeed brick")
    fight("round --amend --tactics baron=1")
    fight("undo 2")
    assert fight("status")["plans"] == ["Zip"] and fight("karma")["white"] == 1


def test_last_rounds_plan_is_ready_and_an_old_question_is_over(fight, zip_):
    first = zip_.question("plan")
    zip_.plan(tactics=-2, targets=["Thug 1"])
    fight("round --plans --dice zip=total:30")
    second = zip_.question("plan")
    assert (second["last"]["tactics"], second["last"]["targets"]) == (-2, ["Thug 2"])
    assert second["sent"] is None and fight("status")["plans"] == []
    assert zip_.answer(first).refusal == (409, "over")
    assert zip_.answer(second, **second["last"]).status == 200
    fight("undo")
    assert zip_.answer(first).refusal == zip_.answer(second).refusal == (409, "over")
    assert zip_.question("plan")["sent"]["targets"] == ["Thug 1"]


def test_a_round_under_way_takes_no_plans(fight, zip_):
    asked = zip_.question("plan")
    start_round(fight, "shade=baron")
    assert zip_.answer(asked).refusal == (409, "over")
    fight("round --cancel")
    assert zip_.answer(asked).status == 200


def test_a_plan_that_a_typed_round_ignores_isnt_shown_as_ready(fight, zip_):
    zip_.plan(targets=["Thug 1"])
    start_round(fight, "shade=baron")
    assert zip_.table()["ready"] == []
    fight("round --cancel")
    assert zip_.table()["ready"] == ["Zip"]


def test_a_plan_that_can_no_longer_be_done_keeps_only_its_tactics(fight, zip_, brick):
    zip_.plan(tactics=1, targets=["Baron"])
    brick.plan(targets=["Thug 1"])
    fight("fight hide baron")
    fight("effect brick Held --out")
    assert "Baron" not in str(zip_.seat())
    plans = revealed(fight)
    assert all(plan.fault and not plan.declared.strikes for plan in plans.values())
    assert plans["zip"].tactics == 1
    assert "is left out" in fight.text("round shade=t1 --plans")
