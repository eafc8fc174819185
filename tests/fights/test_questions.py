"""An answer lands on its own question or on none."""

import json

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.combat import asking
from gmtool.app.combat.asking import LateAnswerError
from gmtool.app.combat.attacks import Mode, play_round
from gmtool.cli.interviews.dice_prompt import parse_answer
from gmtool.cli.parse.declarations import round_request
from gmtool.store.disk import PAUSED_FILE


def opened(gm):
    return open_campaign(Context(str(gm.root), 7))


def start(gm, words="shade=t1 brick=t2 zip=t3"):
    with opened(gm) as campaign:
        return play_round(campaign, round_request(words.split(), {}, Mode(ask=True, can_ask=True)))


def resume(gm):
    with opened(gm) as campaign:
        return asking.resume(campaign)


def answer(gm, question, text):
    with opened(gm) as campaign:
        return asking.take_answer(campaign, question.id, parse_answer(campaign, question, text))


def assert_late(gm, question, text="total:9"):
    before = (gm.root / PAUSED_FILE).read_bytes()
    with pytest.raises(LateAnswerError, match="wasn't used"):
        answer(gm, question, text)
    assert (gm.root / PAUSED_FILE).read_bytes() == before


def test_late_dice_never_land_on_another_fighter(fight):
    shade = start(fight)
    brick = answer(fight, shade, "")
    # One answer is taken back and another given, so the count of answers is the same again.
    now = answer(fight, answer(fight, brick, "back"), "mod +1")
    assert (brick.need.key, now.need.key) == ("brick", shade.need.key)
    assert_late(fight, brick)


def test_an_answer_counts_once(fight):
    shade = start(fight)
    brick = answer(fight, shade, "total:3")
    assert_late(fight, shade, "total:3")
    zip_ = answer(fight, brick, "")
    answer(fight, zip_, "back")
    assert_late(fight, zip_, "back")


def test_a_question_keeps_its_id_while_it_is_open(fight):
    shade = start(fight)
    assert answer(fight, shade, "mod +1").id == shade.id
    fight("note the lights go out")
    assert resume(fight).id == shade.id
    assert answer(fight, shade, "total:3").need.key == "brick"


def test_an_offense_has_its_id_before_the_others_are_answered(fight):
    shade = start(fight)
    with opened(fight) as campaign:
        at_the_start = campaign.files.paused_round()
    zip_ = answer(fight, answer(fight, shade, "total:3"), "")
    assert asking.question_id(at_the_start, zip_.need) == zip_.id != shade.id


def test_the_same_roll_asked_again_after_back_is_a_new_question(fight):
    brick = answer(fight, start(fight), "total:3")
    again = answer(fight, answer(fight, brick, "back"), "total:3")
    assert again.need == brick.need
    assert_late(fight, brick)


def test_undo_retires_the_open_question(fight):
    shade = start(fight)
    fight("wound shade hurt")
    fight("undo")
    assert_late(fight, shade)
    assert resume(fight).need == shade.need


def test_an_answer_does_not_outlive_a_cancelled_round(fight):
    shade = start(fight)
    fight("round --cancel")
    with pytest.raises(LateAnswerError):
        answer(fight, shade, "total:9")
    assert start(fight).need == shade.need
    assert_late(fight, shade)


def test_an_answer_does_not_reach_the_next_round(fight):
    shade = start(fight, "shade=t1")
    answer(fight, shade, "total:-9")
    start(fight, "shade=t1")
    assert_late(fight, shade)


def test_a_round_paused_with_no_series_takes_answers(fight):
    start(fight)
    path = fight.root / PAUSED_FILE
    stored = json.loads(path.read_text())
    del stored["series"]
    path.write_text(json.dumps(stored))
    assert answer(fight, resume(fight), "total:3").need.key == "brick"
