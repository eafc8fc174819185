"""Seeded fights between characters with random powers."""

import shutil
from dataclasses import replace
from random import Random

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.combat import asking
from gmtool.app.combat.attacks import Mode, play_round
from gmtool.cli.interviews.dice_prompt import parse_answer
from gmtool.cli.parse.declarations import round_request
from gmtool.core.errors import GmError
from tests.gm import Gm

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("seed", range(8))]

NAMES = ["Ann", "Bea", "Cal", "Dov", "Eli"]
PARTS = [
    *("--form", "--bonus brawn=superb", "--bonus speed=-2", "--bonus all=1", "--extra-attacks 1"),
    *("--regen 1", "--heals 1", "--against ice=-2", "--gives defense=2", "--gives speed=1"),
    *("--uses 2/fight", "--uses 1/session", "--rounds 1", "--rounds 2"),
]
RIDERS = ["--vs spirit", "--kind ice", "--nonlethal"]
EFFECTS = ["", "--inflicts Held=out", "--also Slow=-2:speed", "--also Dazed=-1"]
EFFECTS += ["--also Burning=scratch", "--also Spent=powerless"]
CONSEQUENCES = [
    *("--soak 3", "--busy --rounds 1", "--unless hurt", "--unless Dazed", "--only scratch"),
    *("--against ice=immune", "--against all=1", "--stacks", "--downside Tiring", ""),
]
EVENTS = ["used", "hits", "misses", "is hit", "is wounded", "is hurt", "each round", "ends"]
ACTIONS = ["scratch", "mend 1", "Fed=+1 for 1", "Burning=scratch", "Spent=powerless for 1"]
ACTIONS += ["Dazed=-1 until cleared", "clear Dazed"]


def random_trigger(luck):
    event = luck.choice(EVENTS)
    other = "attacker" if event.startswith("is") else "target"
    first = f"{luck.choice(['', other])} {luck.choice(ACTIONS)}"
    second = luck.choice(["off", "on", "say Look", luck.choice(ACTIONS)])
    return [luck.choice(["--when", "--gm-when"]), f"{event}: {first}, {second}"]


def start(gm, luck):
    gm(f"config wounds-apply {luck.choice(['at-once', 'round-end'])}")
    for at, name in enumerate(NAMES):
        gm(f"create {name} speed={luck.randint(-2, 2)} {'--npc' if at > 2 else ''}")
        for power in ("Xa", "Yo"):
            parts = luck.sample(PARTS[:-4], 2) + luck.sample([*PARTS[-4:-2], ""], 1)
            parts += luck.sample([*PARTS[-2:], ""], 1)
            if luck.random() < 0.6:
                parts += ["--attack aim,+2", luck.choice(RIDERS), luck.choice(EFFECTS)]
                parts += luck.sample(["--area", "", ""], 1)
            gm(f"power {name} {power} {' '.join(parts)}")
            # Some of these don't suit the power, and are refused.
            for more in (luck.choice(CONSEQUENCES).split(), *map(random_trigger, [luck] * 2)):
                gm.run(["power", name, power, *more])
    gm(f"fight start {' '.join(NAMES)}")
    gm("karma set 9 9")


def legal_round(gm, luck):
    """Random declarations, less those that would be refused."""
    words = []
    for name in NAMES * 2:
        target = luck.choice([other for other in NAMES if other != name])
        word = name + luck.choice([f"={target}", f":Xa={target}", f":Yo={target}", ":Xa", ":Yo"])
        if not gm.run(["round", *words, word, "--dry-run"]).code:
            words.append(word)
    return words


def test_amending_nothing_changes_nothing_and_undo_is_exact(empty, seed):
    luck, history = Random(seed), []
    start(empty, luck)
    for _ in range(3):
        if not (words := legal_round(empty, luck)):
            break
        history.append(empty.files())
        blows = empty(["round", *words, "--cover", "Ann=Bea", "--force", "Ann"])["blows"]
        after = empty.files()
        for amendment in ("round --amend", "round --amend --again"):
            assert empty(amendment)["blows"] == blows and empty.files() == after
            history.append(after)
        if not empty.run(f"karma {luck.choice(['succeed', 'fail'])}").code:
            history.append(after)
            changed = empty.files()
            empty("round --amend")
            assert empty.files() == changed
            history.append(changed)
    assert history
    for files in reversed(history):
        empty("undo")
        assert empty.files() == files


def converse(gm, seed, words, reply):
    """Play a round through the dice prompt, each answer as a new process would take it."""
    with open_campaign(Context(str(gm.root), seed)) as campaign:
        result = play_round(campaign, round_request(words, {}, Mode(ask=True, can_ask=True)))

    def answer(question, text):
        with open_campaign(Context(str(gm.root))) as campaign:
            return asking.take_answer(campaign, question.id, parse_answer(campaign, question, text))

    while isinstance(result, asking.Question):
        with open_campaign(Context(str(gm.root))) as campaign:
            assert asking.resume(campaign) == result
        result = reply(result, answer)


def test_an_interrupted_round_equals_an_uninterrupted_one(empty, seed):
    luck = Random(seed)
    start(empty, luck)
    words = legal_round(empty, luck)
    twin = Gm(shutil.copytree(empty.root, empty.root.with_name("twin")))

    def reply(question, answer):
        name = luck.choice(NAMES)
        line = luck.choice([f"use {name} Xa", f"use {name} Yo Dov", f"cover {name}", "mod +2"])
        try:
            following = answer(question, line)
        except GmError:
            return answer(question, "")
        if isinstance(following, asking.Question):
            again = answer(following, "back")
            assert replace(again, id=question.id) == question
            return answer(again, "")
        empty("undo")
        return None

    converse(empty, seed, words, reply)
    if empty("status")["round"] == 1:  # An interruption ended the round, and was undone.
        converse(empty, seed, words, lambda question, answer: answer(question, ""))
    twin(["round", *words, "--seed", seed])
    assert empty.files() == twin.files()


def test_interruptions_are_part_of_the_round(empty, seed):
    luck = Random(seed)
    start(empty, luck)
    words, before = legal_round(empty, luck), empty.files()

    def reply(question, answer):
        name = luck.choice(NAMES)
        lines = [f"use {name} Xa", f"use {name} Yo Dov", f"effect {name} Odd -1", f"cover {name}"]
        try:
            return answer(question, luck.choice([*lines, "mod +2", "", "", "", ""]))
        except GmError:
            return question

    converse(empty, seed, words, reply)
    after = empty.files()
    empty("round --amend")
    assert empty.files() == after
    empty("undo 2")
    assert empty.files() == before
