"""However the phones' answers and the GM's interleave, the round is the one that she would type."""

import shutil
from random import Random

import pytest

from gmtool.app.campaign.opened import peek
from gmtool.app.combat.asking import preview
from gmtool.cli.invocation import Invocation
from tests.gm import Gm
from tests.phones.client import Phone, serving_seats

pytestmark = pytest.mark.slow

PCS = ("The Shade", "Brick", "Zip")
NPCS = ("Baron", "Thug 1", "Thug 2", "Thug 3", "Thug 4", "Thug 5")
WRONG_DICE = "-4"
"""No one's real dice, so an answer that should have been refused shows in the result."""


class Table:
    """What lies on the table: the same dice for a roll, whoever enters them and however often."""

    def __init__(self, root, seed):
        self.root, self.seed = root, seed

    def dice(self, name, attacker, coins, speed):
        """Her dice, or None to have the tool roll, and the Speed that she takes, if she says."""
        luck = Random(f"{self.seed} {name} {attacker}")
        dice = f"{luck.randint(-3, 4)}" + (f"/{luck.randint(0, coins)}" if coins else "")
        return luck.choice([dice, dice, None]), luck.choice([None, 0]) if speed else None

    def question(self):
        return preview(peek(str(self.root)))

    def right_line(self):
        need = self.question().need
        if need.kind == "redirect":
            return ""
        attacker = need.blow and need.blow.attacker.name
        splits = need.portions is not None
        dice, speed = self.dice(need.fighter.name, attacker, need.plan.coins, splits)
        if speed is not None and need.portion != speed:
            return f"speed {speed}"
        return dice or ""

    def right_body(self, question):
        facts = question["name"], question["attacker"], question["coins"], question["speed"]
        return dict(zip(("dice", "speed"), self.dice(*facts), strict=True))


class Crowd:
    """Takes the line editor's place, and lets the phones and the GM act in a random order."""

    def __init__(self, table, phones, luck):
        self.table, self.phones, self.luck = table, phones, luck
        self.seen, self.sent = {}, {}
        """By id, each question that a phone was shown, and each answer that it gave."""
        self.upsets = 3
        self.look = None

    def as_prompt(self, editor, look, seconds):
        self.look = look
        return self

    def finish_begun_line(self, message):
        return None

    def tap(self):
        phone = self.luck.choice(self.phones)
        for question in phone.questions():
            self.seen[question["id"]] = phone, question
            if self.luck.random() < 0.7:
                self.sent[question["id"]] = body = self.table.right_body(question)
                assert phone.answer(question, **body).status == 200

    def tap_again(self):
        """A double tap, a change of mind, or an answer to a question that is over."""
        phone, question = self.seen[self.luck.choice(list(self.seen))]
        if question["id"] in self.sent and self.luck.random() < 0.5:
            assert phone.answer(question, **self.sent[question["id"]]).status in (200, 409)
        elif question["id"] not in [still["id"] for still in phone.questions()]:
            assert phone.answer(question, dice=WRONG_DICE).status == 409

    def read(self, message):
        while True:
            act = self.luck.choices(["tap", "again", "wait", "type", "upset"], [6, 3, 3, 1, 1])[0]
            if act == "tap":
                self.tap()
            elif act == "again" and self.seen:
                self.tap_again()
            elif act == "wait" and self.look().answered:
                return None
            elif act == "type":
                return WRONG_DICE if self.look().answered else self.table.right_line()
            elif act == "upset" and self.upsets:
                self.upsets -= 1
                if self.luck.random() < 0.5:
                    raise KeyboardInterrupt
                return self.luck.choice(["back", f"back {self.luck.choice(PCS)}"])


@pytest.mark.parametrize("seed", range(12))
def test_the_round_equals_the_same_round_typed_by_the_gm(fight, tmp_path, monkeypatch, seed):
    luck = Random(seed)
    on_paper = Gm(shutil.copytree(fight.root, tmp_path / "on paper"))
    plans = {pc: (luck.randint(-2, 2), luck.choice(NPCS)) for pc in PCS}
    line = ["round", "--seed", seed, *(f"{npc}={luck.choice(PCS)}" for npc in NPCS)]
    seated = luck.sample(PCS, luck.randint(2, 3))
    monkeypatch.setattr(Invocation, "interactive", property(lambda call: not call.json))

    def typed(pcs):
        return [
            word
            for pc in pcs
            for word in (f"{pc}={plans[pc][1]}", f"--tactics={pc}={plans[pc][0]}")
        ]

    absent = [pc for pc in PCS if pc not in seated]
    monkeypatch.setattr("builtins.input", Table(on_paper.root, seed).right_line)
    on_paper.text([*line, *typed([*absent, *seated]), "--ask"])

    with serving_seats(fight.root) as url:
        phones = [Phone(url, pc) for pc in seated]
        for pc, phone in zip(seated, phones, strict=True):
            phone.plan(tactics=2, targets=["Baron"])
            phone.plan(tactics=plans[pc][0], targets=[plans[pc][1]])
        crowd = Crowd(Table(fight.root, seed), phones, luck)
        monkeypatch.setattr("gmtool.cli.interviews.phones.LivePrompt", crowd.as_prompt)
        monkeypatch.setattr("gmtool.cli.interviews.phones.line_editor", lambda offering: None)
        ran = fight.run([*line, *typed(absent), "--plans"])
        while ran.code:
            assert "Paused" in ran.err, ran.err
            ran = fight.run("round")
        for phone, question in crowd.seen.values():
            assert phone.answer(question, dice=WRONG_DICE).status == 409

    assert crowd.sent
    assert fight("log")["entries"][-1]["blows"] == on_paper("log")["entries"][-1]["blows"]
    assert fight.files() == on_paper.files()
    assert fight("undo") == on_paper("undo")
    assert fight.files() == on_paper.files()
