"""Nothing that the GM keeps back reaches a players' view, directly or by inference."""

import json
import re
import shutil

import pytest

from gmtool.web.routes import FILES
from tests.gm import Gm
from tests.players.served import Served, next_table
from tests.terminal import Terminal

SECRET = re.compile(r"xyzzy|lookout|undertow|grimsel|duelist|saber|\b7\d\b", re.IGNORECASE)
PLANTING = [
    "edit shade --gm-notes xyzzy-pc-notes",
    "edit borin --gm-notes xyzzy-ll-notes",
    "edit baron --gm-notes xyzzy-npc-secrets --notes xyzzy-npc-notes --gift xyzzy-gift",
    "power shade Shadows --text Hides --gm-text xyzzy-power --gm-downside xyzzy-downside",
    "power baron xyzzy-power-name --text xyzzy-npc-power --bonus defense=+1",
    "power baron Flight --text Soars --reveal",
    "create xyzzy-understudy --npc",
    "edit xyzzy-understudy --pc --inactive",
    "roll xyzzy-understudy aim",
    "attack lookout brick --dice total:-71 --defense-dice 0",
    "fight start shade brick zip baron thug:2",
    "fight add lookout --hidden",
    "fight add xyzzy-ninja:2 --new aim=great --hidden",
    "effect baron xyzzy-effect -1",
    "tactics shade=+2 baron=-2 lookout=+1",
    "karma white 2 xyzzy-reason",
    "roll zip brains vs superb --secret --note xyzzy-secret-roll --dice total:-72",
    "karma succeed zip",
    "roll zip brains vs good --amend",
    "roll baron brains --note xyzzy-npc-roll --dice total:73",
    "roll grimsel str",
    "roll brick brawn vs 74 --dice 0",
    "roll brick brains vs undertow brains --dice 0 --vs-dice total:75",
    "roll brick speed vs lookout speed --note xyzzy-sneaking",
    "attack zip lookout",
    "attack shade baron --dice 0/0 --defense-dice total:76",
    "attack baron zip --dice total:-77 --defense-dice 0/0",
    "wound xyzzy-ninja-1 hurt",
]


def views(gm):
    runs = [gm.run("status --players"), gm.run("status --players --json")]
    return "".join(run.out + run.err for run in runs)


@pytest.mark.slow
def test_planted_secrets_are_in_no_view_or_response(gm):
    with Served(gm.root) as served, served.open("events") as stream:
        everything = []
        for line in PLANTING:
            gm(f"{line} --seed 1")
            everything.append(views(gm))
        gm.sheet("mira").write_text('{"name": "Mira", "game": "ll", "level": "xyzzy-broken"}')
        gm.sheet("xyzzy-villain").write_text('{"name": "V", "xyzzy-field": 1}')
        assert "xyzzy-broken" in gm.run("check").err
        gm("karma black 9")
        while (table := next_table(stream))["black"] != 9:
            everything.append(json.dumps(table))
        everything.append(json.dumps(table))
        for path in ("table.json", "characters/baron.json", "fight.json"):
            with served.open(path) as response:
                everything.append(response.read().decode())
        for path in FILES:
            with served.open(path) as response:
                assert b"xyzzy" not in response.read() + response.headers.as_bytes()
        everything += [views(gm), *served.stop()[1:]]
    with Terminal(gm.root, "status --players --watch") as terminal:
        terminal.see("Ctrl-C")
        everything.append(terminal.text)
    for name in ("shade", "borin", "baron"):
        everything += [gm.text(f"show {name} --players"), json.dumps(gm(f"show {name} --players"))]

    assert SECRET.findall("\n".join(everything)) == []
    assert not re.search("tactics|margin|difficulty", json.dumps(table))
    assert [roll["what"] for roll in table["rolls"]] == [
        "Baron attacks Zip",
        "The Shade attacks Baron",
        "Brick: Brains",
        "Brick: Brawn",
        "Someone attacks Brick",
    ]
    assert [power["text"] for power in table["enemies"][0]["powers"]] == ["Soars"]


@pytest.mark.parametrize(
    "lines",
    [
        ["roll shade aim --secret"],
        ["roll party brains vs good --secret --times 30"],
        ["roll baron aim"],
        ["tactics shade=+2 baron=-1"],
        ["fight add lookout --hidden", "wound lookout hurt", "fight remove lookout"],
        ["fight add thug:3 --hidden", "attack shade t6"],
        ["fight add lookout --hidden", "roll zip aim vs lookout aim", "attack zip lookout"],
        ["edit baron brawn=superb --track henchman", "effect baron Charmed -2"],
        ["create Mastermind --npc", "wound mastermind hurt", "undo"],
        ["attack undertow lookout"],
    ],
    ids=lambda lines: lines[-1],
)
def test_what_the_gm_does_in_secret_changes_nothing(fight, lines):
    fight("roll shade aim vs lookout aim")
    before = views(fight)
    for line in lines:
        fight(line)
        assert views(fight) == before, line


@pytest.mark.parametrize(
    "either",
    [
        ("roll shade aim --dice 0 vs {}", "poor", "great"),
        ("roll shade aim --dice 0 vs baron aim --vs-dice total:{}", 2, 6),
        ("roll shade aim --dice 0 vs {} aim --vs-dice total:0", "baron", "lookout"),
        ("attack shade baron --dice total:3 --defense-dice total:{}", 3, 9),
        ("attack baron shade --dice total:{} --defense-dice total:3", -2, 3),
        # A thug has no Scratch box, so either margin leaves her Hurt.
        ("attack shade t1 --dice total:5 --defense-dice total:{}", 4, 1),
        ("attack shade lookout --force --dice total:9 --defense-dice total:{}", 8, 0),
        (
            "round t1=zip t2=shade --dice t1=total:{} --dice t2=total:2 "
            "--defense-dice zip=total:5 --defense-dice shade=total:5",
            1,
            3,
        ),
    ],
    ids=lambda either: either[0][:40],
)
def test_the_other_sides_numbers_cant_be_worked_out(fight, tmp_path, either):
    line, one, other = either
    twin = Gm(shutil.copytree(fight.root, tmp_path / "twin"))
    fight(line.format(one))
    twin(line.format(other))
    assert fight("status --players")["rolls"]
    assert views(fight) == views(twin)


@pytest.mark.parametrize(
    "either",
    [
        ("roll shade speed --dice total:2 vs baron brains --vs-dice total:{}", 2, 6),
        ("roll baron brains --dice total:{} vs shade speed --vs-dice total:2", 2, 6),
        ("attack shade t1 --dice total:5 --defense-dice total:{}", 4, 1),
        (
            "round t1=zip t2=shade --dice t1=total:{} --dice t2=total:2 "
            "--defense-dice zip=total:5 --defense-dice shade=total:5",
            1,
            3,
        ),
    ],
    ids=lambda either: either[0][:40],
)
def test_nor_can_they_from_the_recap(fight, tmp_path, either):
    line, one, other = either
    twin = Gm(shutil.copytree(fight.root, tmp_path / "twin"))
    fight(line.format(one))
    twin(line.format(other))
    assert "The Shade" in fight.text("log --markdown")
    assert fight.text("log --markdown") == twin.text("log --markdown")


def test_a_note_is_public_only_if_a_pc_leads_the_roll(gm):
    gm("roll baron brains vs zip spirit --note 'reads her mind'")
    assert "reads her" not in (views(gm) + gm.text("log --markdown")).lower()
    gm("roll zip spirit vs baron brains --note resists")
    gm("roll zip spirit vs baron aim --amend")
    assert gm("status --players")["rolls"][0]["note"] == "resists"


def test_amending_never_publishes_a_note_that_was_withheld(fight):
    fight("fight add lookout --hidden")
    fight("roll zip brains vs lookout speed --note xyzzy")
    assert "left off" in fight("roll zip brains vs good --amend")["notes"][0]
    assert "xyzzy" not in (views(fight) + fight.text("log --markdown")).lower()


@pytest.mark.parametrize("option", ["notes", "gm-notes"])
def test_replacing_notes_says_what_was_lost(gm, option):
    gm(f"edit zip --{option} 'Owes a debt'")
    assert "replaced" not in gm.text(f"edit zip --{option} 'Owes a debt. Paid half'")
    text = " ".join(gm.text(f"edit zip --{option} Free").split())
    assert "'Owes a debt. Paid half'" in text and f"--add-{option} TEXT" in text


def test_with_the_fight_unreadable_from_the_start_no_one_is_shown(fight):
    fight("roll zip speed")
    fight("fight hide zip")
    (fight.root / "fight.json").write_text("{")
    table = fight("status --players")
    assert (table["party"], table["rolls"], table["stale"]) == ([], [], True)


@pytest.mark.slow
def test_the_screen_names_its_campaign(gm):
    with Served(gm.root, "--json") as served:
        assert json.loads(served.first_line)["data"]["campaign"] == str(gm.root)
    with Served(gm.root) as served:
        assert "It shows the campaign in" in served.process.stdout.readline()
    with Served(None) as served:
        assert "It shows the practice campaign" in served.process.stdout.readline()


def test_an_ambush_isnt_a_fight_until_someone_is_seen(gm):
    before = views(gm)
    gm("fight start thug:3 --hidden")
    assert views(gm) == before
    gm("fight reveal t2")
    table = gm("status --players")
    assert (table["round"], [one["name"] for one in table["enemies"]]) == (1, ["Thug 2"])


def test_a_hidden_fighter_appears_by_attacking_and_can_hide_again(fight):
    fight("fight add lookout --hidden")
    fight("attack lookout brick")
    table = fight("status --players")
    assert table["enemies"][-1]["name"] == "Lookout"
    assert table["rolls"][0]["what"] == "Lookout attacks Brick"
    fight("fight hide lookout")
    assert "Lookout" not in views(fight)


def test_a_hidden_pc_is_left_out_too(fight):
    fight("roll zip speed")
    fight("fight hide zip")
    assert "Zip" not in views(fight)


def test_a_renamed_copy_doesnt_give_away_her_mob(gm):
    gm("fight start shade lookout:1")
    gm("edit lookout1 --rename Stranger")
    assert "Stranger" in views(gm) and "Lookout" not in views(gm)


def test_a_pc_who_turns_npc_takes_her_totals_with_her(gm):
    gm("roll zip speed")
    gm("edit zip --npc")
    assert "Zip" not in views(gm)


@pytest.mark.parametrize(
    "path", ["fight.json", "session.json", "gmtool.json", "characters/baron.json"]
)
def test_a_broken_file_is_never_quoted(fight, path):
    (fight.root / path).write_text('{"xyzzy": "xyzzy"}')
    assert "xyzzy" not in views(fight)
    assert fight("status --players")["stale"]
    assert "gmtool check says why" in fight.text("status --players")


def test_a_damaged_log_is_never_quoted(fight):
    fight("roll shade aim --note 12345678901")
    log = fight.root / ".gmtool" / "log.jsonl"
    log.write_text(log.read_text().replace('"note":"12345678901"', '"undoes":[["xyzzy"]]'))
    assert "xyzzy" in log.read_text() and "Traceback" not in views(fight)
    assert "xyzzy" not in views(fight)
