"""The planted secrets again, sought in every route and refusal of the seats."""

import re
from typing import get_args

import pytest

from gmtool.app.combat.asking import Question
from gmtool.app.combat.attacks import Mode
from gmtool.app.phones.seats import Reason
from gmtool.cli.interviews.phones import PhoneAnswered, PhonePrompt
from gmtool.cli.invocation import Invocation
from tests.phones.client import Phone
from tests.phones.paused import start_round, take_dice, type_answer
from tests.players.test_every_secret import FOR_THE_RECAP, PLANTING, SECRET, plant_by_hand

PCS = ("The Shade", "Brick", "Zip", "Borin", "Sigrun")
NEVER_SEEN = ("xyzzy-sniper", "xyzzy-traitor", "xyzzy-villain")


def try_everything(phones):
    """Look, and send what a curious player could: each choice on offer, and some that aren't."""
    for name, phone in phones.items():
        if phone.token is None and phone.sit(name).status != 200:
            continue
        seat = phone.seat()
        for asked in seat["questions"]:
            if asked["kind"] != "plan":
                phone.answer(asked, dice="0/99")
                continue
            targets = [target["name"] for target in asked["targets"]]
            phone.answer(asked, targets=[NEVER_SEEN[0]])
            phone.answer(asked, targets=targets[:1], extra=[{"targets": targets[:1]}] * 9)
            phone.answer(asked, **asked["last"])
        for chance in seat["chances"]:
            phone.post("karma", chance["body"])
    phones["Zip"].table()
    phones["Zip"].offer("Brick")


def earn_the_other_refusals(gm, phones, monkeypatch):
    """Those that play alone doesn't bring, in a round with someone hidden. Returns a newcomer."""
    zip_, brick = phones["Zip"], phones["Brick"]
    gm("heal zip,brick all")
    gm("karma white")
    planning = zip_.question("plan")
    start_round(gm, f"zip,brick={NEVER_SEEN[1]}")
    asked = zip_.question("offense")
    zip_.answer(planning)
    brick.answer(asked)
    zip_.answer(asked, dice="1")
    zip_.answer(asked, dice="2")
    zip_.offer("Zip")
    zip_.offer("Zip", how="+1")
    zip_.post("karma", {"for": "x" * 4096})
    zip_.request("POST", "karma", "for=Zip")
    newcomer = Phone(zip_.url)
    newcomer.get("seat.json")
    newcomer.sit("Zip")
    newcomer.sit("Zip", ask=True)
    newcomer.get("seat.json")
    with monkeypatch.context() as patched:
        patched.setattr("gmtool.web.seats._MOST_POSTS_A_SECOND", 0)
        newcomer.request("POST", "seats", "{}")
    return newcomer


@pytest.mark.slow
def test_no_secret_reaches_a_seat(gm, url, tmp_path, monkeypatch):
    plant_by_hand(gm, tmp_path)
    phones = {name: Phone(url) for name in PCS}

    def deny_offers():
        while gm("status")["offers"]:
            gm("seats deny")

    def play_by_phone(_call, result):
        while isinstance(result, Question):
            try_everything(phones)
            deny_offers()
            for phone in filter(lambda phone: phone.token, phones.values()):
                for asked in phone.questions():
                    if asked["kind"] != "plan":
                        phone.answer(asked, dice=None)
            taken = take_dice(gm)
            result = taken.result if taken else type_answer(gm, "")[0]
        return result

    monkeypatch.setattr("gmtool.cli.commands.combat._mode", lambda *_: Mode(True, True))
    monkeypatch.setattr("gmtool.cli.commands.combat.ask_until_settled", play_by_phone)
    for step in PLANTING:
        for line in step.split("; "):
            gm(f"{line} --seed 1")
        if not re.match("edit|power|create|note|count", step) or gm("status")["round"]:
            try_everything(phones)
    for name in NEVER_SEEN:
        phones["Zip"].sit(name, ask=True)
        phones["Zip"].offer(name, how="+1")
        phones["Zip"].post("leave", {"name": name})
    newcomer = earn_the_other_refusals(gm, phones, monkeypatch)
    phones["The Shade"].post("leave", {"name": "The Shade"})
    gm.sheet("zip").write_text(f'{{"name": "Zip", "{SECRET}": {SECRET}}}')
    (gm.root / "fight.json").write_text(f'{{"{SECRET}": 1}}')
    assert phones["Brick"].offer("Zip").refusal == (503, "busy")
    phones["Brick"].get("seat.json")

    heard = "\n".join(text for phone in (*phones.values(), newcomer) for text in phone.heard)
    assert re.findall(f".{{0,200}}(?:{SECRET}|{FOR_THE_RECAP})", heard, re.I) == []
    for kind in ("plan", "offense", "defense", "roll", "white"):
        assert f'"kind": "{kind}"' in heard
    for code in get_args(Reason):
        assert f'"code": "{code}"' in heard


def test_no_secret_reaches_a_seat_that_is_asked_for_a_check(gm, url, monkeypatch):
    """The GM's prompt is replaced by one at which she waits for the phones."""
    for line in (
        f"edit shade --gm-notes {SECRET}-notes",
        f"power shade Shadows --bonus brains=+1 --gm-text {SECRET}-power",
        f"create {SECRET}-villain --npc --discipline {SECRET}-trade=student",
        f"create Ogre --game fudge --npc --skill {SECRET}-club=good",
        f"create Sigrun --game fudge --skill Sword=great --gm-notes {SECRET}-fudge",
        "karma white",
    ):
        gm(line)
    phones = {name: Phone(url, name) for name in PCS}
    asked_of = []

    def wait_for_the_phones(_prompt, _message):
        try_everything(phones)
        for phone in phones.values():
            for asked in phone.questions("check"):
                asked_of.append(asked["name"])
                assert "77" not in str(asked | {"id": ""})
                assert phone.answer(asked, dice="-4").status == 200
        raise PhoneAnswered

    monkeypatch.setattr(Invocation, "interactive", property(lambda call: not call.json))
    monkeypatch.setattr(PhonePrompt, "__init__", lambda *_: None)
    monkeypatch.setattr(PhonePrompt, "set_aside_begun_line", lambda _: None)
    monkeypatch.setattr(PhonePrompt, "read_answer", wait_for_the_phones)
    for line in (
        f"roll shade,zip brains vs {SECRET}-villain brains {SECRET}-trade",
        f"roll {SECRET}-villain spirit vs brick spirit --note {SECRET}-led-by-an-npc",
        f"roll sigrun sword vs ogre {SECRET}-club",
        "roll borin str -77 vs 77",
    ):
        gm.text(f"{line} --ask")
        try_everything(phones)
    assert asked_of == ["The Shade", "Zip", "Brick", "Sigrun", "Borin"]
    assert SECRET not in "".join(text for phone in phones.values() for text in phone.heard).lower()


def test_what_the_gm_does_in_secret_moves_nothing_on_a_phone(fight, zip_):
    fight("karma white")
    fight("roll brick brains vs 20")
    zip_.plan(targets=["Baron"])
    before = zip_.seat()
    for line in (
        "fight add lookout --hidden",
        "tactics baron=+2",
        "roll zip brains --secret",
        "note the Baron lies",
        "undo",
        "roll baron spirit",
        "effect baron Dazed -1",
    ):
        fight(line)
        assert zip_.seat() == before, line
