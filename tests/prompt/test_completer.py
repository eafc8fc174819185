import os
from pathlib import Path

import pytest
from filelock import FileLock

from gmtool.cli.completion.completer import complete
from gmtool.cli.parse.words import split_at_cursor
from gmtool.cli.registry import COMMANDS, option_names
from gmtool.cli.table_prompt.meaning import offers

THUGS = ["thug", *(f"thug-{number}" for number in range(1, 6))]


@pytest.fixture(autouse=True)
def bugs_are_raised(monkeypatch):
    monkeypatch.setenv("GMTOOL_DEBUG", "1")


def tab(gm, line):
    before, typed, _ = split_at_cursor(line)
    return [offer.text for offer in offers(before, typed, gm and str(gm.root))]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("att", ["attack"]),
        ("gmtool att", ["attack"]),
        ("sh", ["show", "the-shade"]),
        ("karma s", ["set", "succeed"]),
        ("session ", ["end"]),
        ("help ro", ["roll", "round"]),
        ("help odds ", ["attack", "duel", "fight"]),
        ("attack --defense-d", ["--defense-dice", "--defense-discipline"]),
        ("roll --secret --se", ["--seed"]),
        ("attack sha", ["the-shade"]),
        ("attack SHA", ["the-shade"]),
        ("attack thu", THUGS),
        ("attack t3", ["thug-3"]),
        ("attack b", ["brick", "baron"]),
        ("attack brick b", ["baron"]),
        ("attack undert", ["madame-undertow"]),
        ("attack baron zip,b", ["zip,brick"]),
        ("attack shade baron ", []),
        ("attack shade baron --with ", ["pistol"]),
        ("attack baron shade --with=", ["--with=saber"]),
        ("attack shade baron --discipline ", ["policeman", "boxer", "driver", "none"]),
        ("attack shade baron --defense-discipline ", ["duelist", "none"]),
        ("attack --dice ---- z", ["zip"]),
        ("odds attack shade baron --with ", ["pistol"]),
        ("odds fight shade v", ["vs"]),
        ("round z", ["zip="]),
        ("round t1,z", ["t1,zip="]),
        ("round baron=zip,s", ["baron=zip,the-shade"]),
        ("round --with baron=", ["baron=saber"]),
        ("round --dice z", ["zip="]),
        ("round --extra z", ["zip"]),
        ("tactics zip=r", ["zip=random"]),
        ("roll shade p", ["policeman"]),
        ("roll zip p", ["paramedic"]),
        ("the shade aim ", ["policeman", "boxer", "driver", "vs"]),
        ("shade aim -1 vs su", ["superb"]),
        ("shade speed vs baron d", ["duelist"]),
        ("roll --ladder very-good v", ["very-good"]),
        ("borin str bl", ["blacksmith"]),
        ("4dF+2 ", ["vs"]),
        ("wound t1 v", ["very-hurt"]),
        ("heal zip scr", ["scratch", "scratches"]),
        ("heal zip --result g", ["good", "great"]),
        ("bleed b", ["borin"]),
        ("advance shade h", ["haunted"]),
        ("power brick ", ["stone-skin"]),
        ("edit shade aim=su", ["aim=superb"]),
        ("edit shade --discipline boxer=p", ["boxer=professional"]),
        ("create Owl --game ll d", ["dex="]),
        ("karma succeed b", ["brick"]),
        ("session end z", ["zip="]),
        ("fight add thu", ["thug"]),
        ("config w", ["wounds-apply"]),
        ("config wounds-apply r", ["round-end"]),
        ("rules wo", ["wounds"]),
        ("export zip --format m", ["markdown"]),
        ("nonsense ", []),
        ("roll --nonsense ", []),
        ("# a comment ", []),
    ],
)
def test_what_tab_offers(fight, line, expected):
    assert tab(fight, line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("use z", ["zip"]),
        ("use t", []),
        ("use zip ", ["sting", "safe-house", "mouse"]),
        ("use zip:m", ["zip:mouse"]),
        ("use zip safe b", ["brick", "baron"]),
        ("use zip safe house brick b", ["baron"]),
        ("use zip:safe b", ["brick", "baron"]),
        ("use zip safe --off ", []),
        ("use zip mouse ", []),
        ("round zip:s", ["zip:speed=", "zip:sting=", "zip:safe-house="]),
        ("round zip:m", ["zip:mouse"]),
        ("round shade:", ["shade:pistol="]),
        ("round t1,baron:s", ["t1,baron:saber="]),
        ("round zip:sting=ba", ["zip:sting=baron"]),
        ("round thug:2", ["thug-2="]),
        ("round brick,b", ["brick,baron="]),
        ("round --again zip=sk", ["zip=skip"]),
        ("round --cover br", ["brick="]),
        ("round --cover brick=b", ["brick=baron"]),
        ("round --with zip=st", ["zip=sting"]),
        ("round --vs zip=sp", ["zip=speed", "zip=spirit"]),
        ("round --also zip=Weak=-1:bra", ["zip=Weak=-1:brawn", "zip=Weak=-1:brains"]),
        ("attack zip:st", ["zip:sting"]),
        ("attack baron:saber b", ["brick"]),
        ("attack baron:saber zip --discipline d", ["duelist"]),
        ("attack zip baron --with st", ["sting"]),
        ("attack zip baron --kind ve", ["venom"]),
        ("attack zip baron --inflicts h", ["Held=out"]),
        ("fight side ba", ["baron"]),
        ("fight side baron b", ["bystander", "brick"]),
        ("fight side baron ally ", []),
        ("fight add thug --side ", ["ally", "foe", "bystander"]),
        ("create Owl --side f", ["foe"]),
        ("edit zip --usual st", ["sting"]),
        ("effect zip Weak -1 --on a", ["all", "attack", "aim"]),
        ("effect borin Weak -1 --on st", ["str"]),
        ("power zip New --bonus st", ["sting="]),
        ("power zip New --bonus brawn=su", ["brawn=superb"]),
        ("power zip New --bonus defense=su", []),
        ("power zip New --gives d", ["defense="]),
        ("power zip New --against ve", ["venom="]),
        ("power zip New --against venom=-", ["venom=-1", "venom=-2", "venom=-3"]),
        ("power zip New --attack aim,p", ["aim,paramedic"]),
        ("power zip New --attack n", ["none"]),
        ("power zip New --vs t", ["toughness"]),
        ("power zip New --kind fi", ["fire"]),
        ("power zip New --also Stuck=o", ["Stuck=out"]),
        ("power zip New --uses 12", ["12/session", "12/fight"]),
        ("power zip New --uses 2/f", ["2/fight"]),
        ("power zip sting --left ", ["0", "1", "2"]),
        ("power zip New --regen ", ["1", "2", "3", "none"]),
        ("power zip New --like br", ["brick:"]),
        ("power zip New --like brick:", ["brick:stone-skin"]),
    ],
)
def test_what_tab_offers_of_powers(fight, line, expected):
    fight("power zip Sting --attack aim --kind venom --uses 2/fight")
    fight('power zip "Safe house" --gives defense=+1')
    fight("power zip Mouse --form")
    assert tab(fight, line) == expected


def test_every_option_of_every_command_is_offered_and_its_values_can_be_asked_for(fight):
    fight("fight end --force")
    fight("create Sigrun --game fudge")
    for command in COMMANDS:
        flags = [flag for flag in option_names(command) if flag.startswith("--")]
        assert set(flags) <= set(tab(fight, f"{command} --"))
    fight("fight start zip baron")
    for command in COMMANDS:
        for flag in option_names(command):
            tab(fight, f"{command} zip {flag} ")


def test_every_name_offered_means_that_character(empty):
    names = ["Pat O'Brien", "Zoë Ångström", "Dr. No, Jr.", "d6", "Good", "影"]
    for name in names:
        empty(["create", name])
    *words, party = tab(empty, "show ")
    assert party == "party"
    assert sorted(empty(["show", word])["name"] for word in words) == sorted(names)
    assert tab(empty, "roll d") == ["@d6", "dr-no-jr"]


def test_paths(gm):
    Path("notes").mkdir()
    for name in ("notes/a b.txt", "notes/owl.json", "notes/.hidden"):
        Path(name).touch()
    assert tab(gm, "import n") == [f"notes{os.sep}"]
    assert tab(gm, "import notes/") == ["notes/a b.txt", "notes/owl.json"]
    assert tab(gm, "show notes/") == ["notes/owl.json"]
    assert tab(gm, "-C notes/") == tab(gm, "import gone/") == []


def test_a_campaign_named_on_the_line_is_the_one_used(gm, empty):
    empty("create Quill")
    assert tab(gm, f"-C {empty.root} show ") == ["quill", "party"]


def test_hand_edits_are_seen_at_once(gm):
    assert tab(gm, "roll shade d") == ["driver"]
    gm.sheet("the-shade").write_text('{"name": "The Shade", "disciplines": {"Diver": "Expert"}}')
    assert tab(gm, "roll shade d") == ["diver"]


def test_broken_files_and_a_held_lock_leave_the_names(fight):
    (fight.root / "fight.json").write_text("{")
    fight.sheet("zip").write_text("{")
    with FileLock(fight.root / ".gmtool" / "lock"):
        assert tab(fight, "attack z") == ["zip"]
        assert tab(fight, "roll zip ") == []
        assert tab(fight, "attack sha") == ["the-shade"]


def test_with_no_campaign_it_offers_the_samples_and_makes_nothing(tmp_path):
    assert tab(None, "roll shade p") == ["policeman"]
    assert tab(None, "-C nowhere show ") == []
    assert list(tmp_path.rglob("*")) == [tmp_path / "here"]


@pytest.mark.parametrize(
    ("before", "typed", "offered"),
    [
        ("count", "ch", ["chase"]),
        ("count borin", "", ["hp"]),
        ("count party", "", ["hp"]),
        ("count borin hp", "", []),
        ("note", "bri", ["brick:"]),
        ("note the", "bri", []),
        ("encounter", "", ["docks"]),
        ("encounter docks", "bar", ["baron"]),
        ("encounter docks --drop", "", ["thug"]),
        ("fight start", "do", ["docks"]),
        ("fight add", "do", ["docks"]),
        ("odds fight party vs", "do", ["docks"]),
        ("create Sniper --like", "thu", ["thug"]),
        ("advance borin", "", ["level"]),
    ],
)
def test_completion_knows_the_new_names(gm, before, typed, offered):
    for line in ("count chase 1", "count borin hp 3", "encounter docks thug:2"):
        gm(line)
    assert [offer.text for offer in complete(before.split(), typed, str(gm.root))] == offered
