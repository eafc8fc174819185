"""White dice and Fudge points, offered from a phone and decided by the GM."""

from tests.phones.client import Phone
from tests.phones.paused import everything, start_round, take_dice, type_answer

FAILS = "roll brick brains vs superb --dice -3"


def chances(phone):
    return [(chance["label"], chance["what"]) for chance in phone.seat()["chances"]]


def states(phone):
    return [offer["state"] for offer in phone.seat()["offers"]]


def test_a_white_die_is_offered_for_one_roll_and_records_its_giver(gm, zip_, brick):
    gm("karma white")
    gm(FAILS)
    assert chances(zip_) == [("You succeed!", "Brick's Brains")] and chances(brick) == []
    body = zip_.seat()["chances"][0]["body"]
    assert zip_.post("karma", body).data == zip_.offer("Brick").data
    assert [(offer["by"], offer["for"]) for offer in gm("status")["offers"]] == [("Zip", "Brick")]
    assert gm("karma")["white"] == 1
    assert gm("seats allow")["summary"] == "A white die from Zip on Brick's roll"
    assert gm("karma")["white"] == 0 and states(zip_) == ["allowed"]
    assert "from Zip" in gm.text("log")
    gm("undo")
    assert gm("karma")["white"] == 1 and gm("status")["offers"] == []


def test_offers_that_are_refused_change_nothing(gm, url, zip_):
    gm("edit zip --player Ann")
    gm("edit shade --player Ann")
    gm(FAILS)
    assert zip_.offer("Brick").refusal == (409, "empty_bowl") and chances(zip_) == []
    gm("karma white")
    gm("roll zip,shade brains vs 20")
    gm("roll borin str vs superb --dice -3")
    before = everything(gm)
    assert zip_.offer("Zip").refusal == zip_.offer("The Shade").refusal == (403, "own_roll")
    assert zip_.offer("Baron").text == zip_.offer("Nobody").text
    assert zip_.offer("Baron").refusal == (404, "no_such_pc")
    assert (
        zip_.offer("Borin").refusal == zip_.offer("Brick", roll="old").refusal == (409, "no_roll")
    )
    assert zip_.offer("Brick", how="+1").refusal == (403, "not_yours")
    assert zip_.offer("Zip", how="+1").refusal == (409, "no_points")
    assert zip_.offer("Zip", how="+9").refusal == (422, "bad_answer")
    assert everything(gm) == before


def test_an_offer_lapses_and_never_moves_to_a_later_roll(gm, zip_):
    gm("karma white 2")
    for later in (FAILS, "wound brick scratch"):
        gm(FAILS)
        zip_.offer("Brick")
        gm(later)
        assert states(zip_)[0] == "lapsed" and gm("status")["offers"] == []
        assert "lapsed" in gm.refused("seats allow")["message"]
    assert gm("karma")["white"] == 2


def test_a_secret_roll_neither_gives_a_chance_nor_takes_one(gm, zip_):
    gm("karma white")
    gm(FAILS)
    zip_.offer("Brick")
    before = zip_.seat()
    gm("roll brick spirit vs superb --dice -4 --secret")
    gm("roll shade spirit vs superb --dice -4 --secret")
    assert zip_.seat() == before and zip_.offer("The Shade").refusal == (409, "no_roll")
    assert "Brains" in gm.text("seats allow")


def test_the_oldest_offer_is_answered_first_and_the_rest_stand(gm, url, zip_, brick):
    gm("karma white 2")
    gm("roll zip,brick,shade brains vs 20")
    zip_.offer("Brick")
    zip_.offer("The Shade")
    brick.offer("The Shade")
    brick.offer("Zip")
    assert not gm("seats deny")["allowed"]
    gm("seats allow")
    assert [offer["for"] for offer in gm("status")["offers"]] == ["Zip"]
    assert (states(zip_), states(brick)) == (["allowed", "denied"], ["waiting", "lapsed"])


def start_with_a_hit_on_brick(gm, brick):
    gm("karma white")
    start_round(gm, "t1,t2=brick", dice=["t1=total:2", "t2=total:-9"])
    brick.roll("defense", "-3/0")
    take_dice(gm)


def test_a_waiting_offer_holds_the_round(fight, zip_, brick):
    start_with_a_hit_on_brick(fight, brick)
    assert chances(zip_) == [("You succeed!", "Brick's defense against Thug 1")]
    zip_.offer("Brick")
    brick.roll("defense", "0/0")
    assert take_dice(fight) is None
    fight("seats allow")
    assert [blow.outcome for blow in take_dice(fight).result.blows] == ["miss", "miss"]
    assert fight("karma")["white"] == 0
    assert "A white die from Zip on Brick's defense" in " ".join(fight.text("log").split())


def test_back_ends_an_offer_even_if_the_same_dice_come_again(fight, zip_, brick):
    start_with_a_hit_on_brick(fight, brick)
    zip_.offer("Brick")
    type_answer(fight, "back")
    type_answer(fight, "-3/0")
    assert states(zip_) == ["lapsed"]


def test_an_offer_outlasts_the_end_of_its_round(fight, zip_, brick):
    start_with_a_hit_on_brick(fight, brick)
    zip_.offer("Brick")
    type_answer(fight, "0/0")
    assert fight.boxes("brick") != "0/0/0/0/0"
    fight("seats allow")
    assert fight.boxes("brick") == "0/0/0/0/0"


def test_she_offers_her_own_fudge_point(gm, url):
    gm("create Slim --game fudge --skill Gun=fair")
    gm("count slim luck 2")
    gm("wound slim hurt")
    gm("roll slim gun vs good --dice 1")
    slim = Phone(url, "Slim")
    labels = [label for label, _ in chances(slim)]
    assert labels == ["+1", "Make the dice +4", "Succeed", "Lower the wound"]
    assert slim.offer("Slim", how="-1", theirs=True).refusal == (409, "no_roll")
    assert slim.offer("Slim", how="+1").status == 200
    allowed = gm("seats allow")
    assert [(roll["total"], roll["success"]) for roll in allowed["rolls"]] == [(1, True)]
    slim.post("karma", slim.seat()["chances"][-1]["body"])
    gm("seats allow")
    assert gm.boxes("slim") == "1/0/0/0/0" and chances(slim) == []


def test_a_fudge_point_reaches_the_blow_that_hit_her(gm, url):
    for name in ("Slim", "Ogre --npc", "Imp --npc"):
        gm(f"create {name} --game fudge --skill Sword=fair --attack Sword,+3")
    gm("count slim luck 1")
    gm("fight start slim ogre imp")
    gm("round slim=imp ogre,imp=slim --dice slim=0 --dice ogre=1 --dice imp=-4")
    slim = Phone(url, "Slim")
    theirs = [chance for chance in slim.seat()["chances"] if chance["body"]["theirs"]]
    assert [(chance["what"], chance["outcome"]) for chance in theirs] == [
        ("Slim's defense against Ogre", "Hit: Very Hurt"),
        ("Slim's attack on Imp", "Miss"),
    ]
    slim.post("karma", theirs[0]["body"])
    words = "Slim offers a Fudge point (-1 to the other side) on defense against Ogre"
    assert gm("status")["offers"][0]["what"] == words
    assert gm("seats allow")["blows"][0]["offense"]["total"] == 0
