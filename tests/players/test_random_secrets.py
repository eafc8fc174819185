"""Random play, in which every name and text is a planted secret until the GM shows it.

After each command, every players' view of every game session is searched. What they may hold is
worked out here from the sheets and the fight, and never from the log or the policy.
"""

import json
import re
from itertools import count
from random import Random

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.players.table import PublicTableReader
from gmtool.render.players.data import table_data

STEPS = 70
PLANTED = re.compile(r"zq[a-z]{3}")
WHOSE = re.compile(r"<(\w+)>")
# <a> and <b> are anyone, <in> and <foe> are in the fight, <out> is not, and <new> is a new word.
# An underscore is a space within a word.
ANY_TIME = [
    *("edit <a> --pc --force", "edit <a> --npc", "edit <a> --inactive", "edit <a> --active"),
    *("edit <a> --rename <new>", "edit <a> --rename <new>", "create <new> --npc --like <a>"),
    *("edit <a> --gm-notes <new>", "edit <a> --notes <new>", "advance <a> --perk <new> --cost 0"),
    *("effect <a> <new> -1", "effect <a> --clear", "wound <a> hurt", "heal <a> all"),
    *("count <a> <new> 3", "count <a> <new> 2 --public"),
    *("power <a> Knack --gm-text <new>", "power <a> Knack --against <new>=-2"),
    *("power <a> Knack --gm-downside <new>", "power <a> Knack --reveal", "power <a> Knack --hide"),
    *("power <a> Knack --reveal", "power <a> Ward --gives defense=+1", "use <a> ward <b>"),
    *("roll <a> aim vs <b> aim --note <new>", "roll <a> aim vs good --secret --note <new>"),
    *("roll <a> aim vs good --amend", "attack <a> <b> --force", "attack <a> <b> --force"),
    *("power <a> Knack --gm-when is_hit:_say_<new>,_attacker_scratch",) * 2,
    *("power <a> Knack --when is_attacked:_<new>=+1", "power <a> <new> --when hits:_mend"),
    *("session end", "undo", "by hand"),
]
BETWEEN_FIGHTS = ["fight start <a> <b>", "fight start <a> --hidden", "fight start <a> <b>:2"] * 3
IN_A_FIGHT = [
    *("fight add <out>", "fight add <out> --hidden", "fight add <out>:2 --hidden") * 2,
    *("fight hide <in>", "fight reveal <in>", "fight side <in> ally", "fight remove <in>"),
    *("attack <in> <foe>", "round <in>=<foe>", "round <in>=<foe> --cover <a>=<foe>"),
    *("edit <in> --rename <new>", "count <in> <new> 2 --public", "wound <in> scratch"),
    *("edit <in> --pc --force", "effect <in> <new> -1", "fight next", "fight end", "fight end"),
]


def planted_in(*things):
    return set(PLANTED.findall(" ".join(map(str, things)).lower()))


class Evening:
    def __init__(self, gm, seed):
        self.gm, self.random, self.numbers = gm, Random(seed), count()
        self.shown, self.revealed, self.counted_openly = set(), set(), set()
        self.finished, self.played = {}, []
        for role in ("--pc", "--pc", "--npc", "--npc", "--npc"):
            gm(f"create {self.new_word()} {role}")
        self.reader = PublicTableReader(Context(str(gm.root)))
        self.look_behind_the_screen()

    def new_word(self):
        number = next(self.numbers)
        return "zq" + "".join(chr(97 + number // 26**place % 26) for place in range(3))

    def look_behind_the_screen(self):
        with open_campaign(Context(str(self.gm.root))) as campaign:
            self.session = campaign.files.session.number
            self.fighting = campaign.fight is not None
            seats = campaign.fight.seats if campaign.fight else ()
            self.sheets = dict(campaign.sheets())
            everyone = {**self.sheets, **{seat.key: campaign.get(seat.key) for seat in seats}}
        self.everyone = {character.name: character for character in everyone.values()}
        self.seated = {everyone[seat.key].name for seat in seats}
        self.hidden = {everyone[seat.key].name for seat in seats if seat.stance.hidden}
        self.mobs = {seat.mob for seat in seats if seat.mob}
        self.mobs_in_view = {seat.mob for seat in seats if seat.mob and not seat.stance.hidden}
        party = {name for name, own in self.everyone.items() if own.pc and own.active}
        self.in_view = (party | self.seated) - self.hidden
        self.party = {name for name in self.in_view if self.everyone[name].pc}

    def choose(self):
        """A command's words, and who fills each of its places."""
        line = self.random.choice(ANY_TIME + (IN_A_FIGHT if self.fighting else BETWEEN_FIGHTS))
        names, seated = sorted(self.everyone), sorted(self.seated) * 2 or ["no one"] * 2
        parts = dict(zip(("a", "b"), self.random.sample(names, 2), strict=True))
        parts |= dict(zip(("in", "foe"), self.random.sample(seated, 2), strict=True))
        parts["out"] = self.random.choice(sorted({*names} - self.seated) or names)
        parts["new"] = self.new_word()
        return line, parts

    def add_a_secret_by_hand(self, word):
        path = self.gm.sheet(self.random.choice(sorted(self.sheets)))
        sheet = json.loads(path.read_text(encoding="utf-8"))
        for power in sheet.get("powers", ()):
            power["gm_text"] = f"{power.get('gm_text', '')}\n{word}".strip()
        path.write_text(json.dumps(sheet), encoding="utf-8")

    def play(self):
        line, parts = self.choose()
        words = [WHOSE.sub(lambda match: parts[match[1]], word) for word in line.split()]
        words = [word.replace("_", " ") for word in words]
        if line == "by hand":
            self.add_a_secret_by_hand(parts["new"])
        elif not (answer := json.loads(self.gm.run(["--json", *words]).out))["ok"]:
            assert answer["error"]["code"] != "internal", answer
            return False
        self.played.append(" ".join(words))
        self.look_behind_the_screen()
        if line == "undo":
            self.finished.clear()  # Even a rewritten roll of an earlier game session comes back.
        elif line.endswith("--reveal"):
            knack = self.everyone[parts["a"]].power("Knack")
            self.revealed |= planted_in(knack.gm_text, knack.gm_downside, knack.against)
        elif line.endswith("--public") and parts[WHOSE.search(line)[1]] not in self.hidden:
            self.counted_openly.add(parts["new"])
        elif line.endswith("aim --note <new>") and parts["a"] in self.party:
            self.shown |= set() if parts["b"] in self.hidden else {parts["new"]}
        self.count_what_is_shown()
        return True

    def count_what_is_shown(self):
        for name, own in self.everyone.items():
            public = [counter.name for counter in own.counters if counter.public]
            if name in self.party:
                self.shown |= planted_in(name, own.notes, own.perks, own.counters)
                self.shown |= planted_in([effect.name for effect in own.effects])
                self.shown |= planted_in([(power.name, power.when) for power in own.powers])
            elif name in self.in_view:
                self.shown |= planted_in(name, public)
                self.counted_openly.update(public)
            elif name not in self.hidden and (told := self.counted_openly.intersection(public)):
                self.shown |= planted_in(name, told)
        self.shown |= self.revealed

    def views(self):
        yield "table.json", json.dumps(table_data(self.reader.latest()))
        yield "status", self.gm.text("status --players")
        form = self.random.choice(["text", "markdown", "csv", "json", "html"])
        handout = self.gm.root.parent / "handout"
        if not self.gm.run(f"export --all --players --format {form} --output {handout}").code:
            yield f"export as {form}", handout.read_text(encoding="utf-8")
        on_view = sorted((self.in_view - self.mobs) | self.mobs_in_view)
        for name in self.random.sample(on_view, min(len(on_view), 2)):
            yield f"show {name}", self.gm.text(["show", name, "--players"])
        name = self.random.choice(sorted(self.everyone))
        yield f"{name}'s recap", self.gm.text(["log", name, "--markdown"])
        for session in range(1, self.session + 1):
            for form in ("--markdown", "--story"):
                line = f"log {form} --session {session}"
                yield line, (told := self.gm.text(line))
                if session < self.session:
                    assert self.finished.setdefault(line, told) == told, self.played


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_random_play_tells_no_secret_and_never_changes_the_past(empty, seed):
    evening, told = Evening(empty, seed), set()
    evening.count_what_is_shown()
    while len(evening.played) < STEPS:
        if evening.play():
            for view, text in evening.views():
                assert planted_in(text) <= evening.shown, (view, text, evening.played)
                told |= planted_in(text)
    assert len(told) > 5
