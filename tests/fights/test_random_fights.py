"""What must hold in any fight."""

import shutil
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.combat import asking
from gmtool.app.combat.attacks import Mode, play_round
from gmtool.cli.interviews.dice_prompt import parse_answer
from gmtool.cli.parse.declarations import round_request
from tests.gm import Gm

pytestmark = pytest.mark.slow

SEEDS = range(12)


def random_fight(gm, luck):
    gm(f"config wounds-apply {luck.choice(['at-once', 'round-end'])}")
    for name in ("shade", "brick", "zip", "baron", "thug"):
        gm(f"edit {name} speed={luck.randint(-3, 3)} toughness={luck.randint(-3, 3)}")
    gm(f"fight start party baron thug:{luck.randint(1, 5)}")


def random_round(gm, luck):
    """Declarations and options for those standing, or None once fewer than two are."""
    up = {f["name"]: f for f in gm("status")["fighters"] if not f["down"]}
    if len(up) < 2:
        return None
    words, options = [], {"tactics": [], "speed": []}
    for name, fighter in up.items():
        others = [other for other in up if other != name]
        words.append(
            f"{name}={','.join(luck.sample(others, min(len(others), luck.randint(1, 2))))}"
        )
        options["tactics"].append(f"{name}={luck.randint(-2, 2)}")
        if luck.random() < 0.5:
            options["speed"].append(f"{name}={luck.randint(*sorted((0, fighter['fresh'])))}")
    return words, options


def as_line(words, options):
    flags = [part for flag, values in options.items() for v in values for part in (f"--{flag}", v)]
    return ["round", *words, *flags]


@pytest.mark.parametrize("seed", SEEDS)
def test_blows_are_in_order_speed_is_spent_once_and_undo_is_exact(gm, seed):
    luck = Random(seed)
    random_fight(gm, luck)
    history = []
    while len(history) < 6 and (declared := random_round(gm, luck)):
        history.append(gm.files())
        before = {fighter["name"]: fighter for fighter in gm("status")["fighters"]}
        data = gm([*as_line(*declared), "--seed", luck.randrange(9999)])
        totals = [blow["offense"]["total"] for blow in data["blows"]]
        assert totals == sorted(totals, reverse=True)
        spent = Counter()
        for blow in data["blows"]:
            for term in blow["defense"]["terms"] if blow["defense"] else ():
                spent[blow["defender"], term["kind"]] += term["value"]
        defended = {blow["defender"] for blow in data["blows"] if blow["defense"]}
        for fighter in data["fighters"]:
            name, was = fighter["name"], before[fighter["name"]]
            assert spent[name, "speed"] + fighter["carry"] == was["fresh"]
            assert abs(fighter["carry"]) <= abs(was["fresh"])
            assert spent[name, "carry"] == (was["carry"] if name in defended else 0)
    for files in reversed(history):
        gm("undo")
        assert gm.files() == files


@pytest.mark.parametrize("seed", SEEDS)
def test_an_interrupted_round_equals_an_uninterrupted_one(gm, seed):
    luck = Random(seed)
    random_fight(gm, luck)
    words, options = random_round(gm, luck)
    twin = Gm(shutil.copytree(gm.root, gm.root.with_name("twin")))
    before = gm.files()

    def resume():
        with open_campaign(Context(str(gm.root))) as campaign:  # As a new process, with a new seed.
            return asking.resume(campaign)

    def answer(question, text):
        with open_campaign(Context(str(gm.root))) as campaign:
            return asking.take_answer(campaign, question.id, parse_answer(campaign, question, text))

    with open_campaign(Context(str(gm.root), seed)) as campaign:
        flags = {f"--{name}": values for name, values in options.items()}
        result = play_round(campaign, round_request(words, flags, Mode(ask=True, can_ask=True)))
    typed = {"dice": [], "defense-dice": []}
    while isinstance(result, asking.Question):
        assert gm.files() == before and resume() == result
        need, text = result.need, ""
        if need.kind != "redirect" and seed % 2:
            text = str(luck.randint(-4, 4))
            typed["dice" if need.kind == "offense" else "defense-dice"].append(f"{need.key}={text}")
        following = answer(result, text)
        if isinstance(following, asking.Question) and luck.random() < 0.3:
            again = answer(following, "back")
            assert replace(again, id=result.id) == result
            following = answer(again, text)
        result = following
    twin([*as_line(words, options | typed), "--seed", seed])
    assert gm.files() == twin.files()
    assert gm("log")["entries"][-1]["blows"] == twin("log")["entries"][-1]["blows"]
