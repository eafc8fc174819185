"""What Tab offers for standard Fudge, and what it keeps from a table that plays only that."""

import pytest

from tests.prompt.test_completer import bugs_are_raised, tab  # noqa: F401

SIGRUN = (
    'create Sigrun --game fudge luck=good --skill Sword=great --skill "First Aid=fair" '
    "--attack blade=Sword,Strength+3 --fault Proud"
)
ATTRIBUTES = ["reasoning", "perception", "willpower", "strength", "agility", "health"]
OTHERS_FLAGS = {"--coins", "--defense-coins", "--discipline", "--defense-discipline", "--speed"}


@pytest.fixture
def table(empty):
    empty("config game fudge")
    empty(SIGRUN)
    empty("create Ogre --npc --skill Club=fair")
    empty("fight start sigrun ogre")
    return empty


OFFERS = {
    "roll sigrun ": [*ATTRIBUTES, "luck", "sword", "first-aid"],
    "sigrun s": ["strength", "sword"],
    "roll sigrun sword ": ["vs"],
    "roll sigrun luck -1 ": ["vs"],
    "roll sigrun sword vs ogre c": ["club"],
    "advance sigrun p": ["perception", "proud"],
    "advance sigrun f": ["first-aid"],
    "edit sigrun l": ["luck="],
    "edit sigrun sword=su": ["sword=superb"],
    "edit sigrun --skill ": ["sword=", "first-aid="],
    "edit sigrun --attack sw": ["sword"],
    "edit sigrun --attack axe=sword,st": ["axe=sword,strength"],
    "edit sigrun --attack axe=sword,+2,t": ["axe=sword,+2,thrown"],
    "edit sigrun --attack sword,ra": ["sword,ranged"],
    "effect sigrun Soft -1 --on d": ["defense", "ddf"],
    "edit sigrun --defense sword,h": ["sword,health"],
    "create Wren w": ["willpower="],
    "create Wren --game ": ["superfudge", "ll", "fudge"],
    "create Wren --game superfudge br": ["brawn=", "brains="],
    "attack sigrun ogre --skill s": ["sword", "strength"],
    "attack sigrun ogre --defense-skill c": ["club"],
    "attack sigrun ogre --vs c": ["club"],
    "attack sigrun ogre --difficulty g": ["good", "great"],
    "round --difficulty sigrun=f": ["sigrun=fair"],
    "round --skill ogre=c": ["ogre=club"],
    "power sigrun Fury --bonus o": ["odf="],
    "power sigrun Fury --bonus sword=su": ["sword=superb"],
    "power sigrun Fury --gives sw": ["sword="],
    "effect sigrun Numb -1 --on sw": ["sword"],
    "session end s": ["sigrun="],
    "config g": ["game", "graze"],
    "config graze ": ["on", "off"],
    "config attributes R": [",".join(name.title() for name in ATTRIBUTES)],
    "config b": [],
    "rules ": ["ladder", "dice", "wounds", "fudge", "shots", "experience", "rulings"],
    "kar": [],
}


def test_what_tab_offers(table):
    assert {line: tab(table, line) for line in OFFERS} == OFFERS


def test_the_campaigns_attributes_and_ladder_are_offered(table):
    table("config attributes Body,Mind")
    table("config ladder very-good")
    assert tab(table, "create Wren ") == ["body=", "mind="]
    for line in (
        "create Wren body=",
        "power sigrun Fury --bonus sword=",
        "round --difficulty ogre=",
    ):
        assert tab(table, f"{line}v") == [f"{line.split()[-1]}very-good"]


def test_a_table_with_only_fudge_is_offered_no_other_games_options(table):
    for command in ("roll", "attack", "round", "odds attack", "create", "edit", "fight add"):
        offered = set(tab(table, f"{command} --"))
        assert "--json" in offered and not offered & {*OTHERS_FLAGS, "--class", "--budget"}
    assert {"--odf", "--skill"} <= set(tab(table, "attack --"))
    assert "--discipline" in tab(table, "create Owl --game superfudge --")


def test_in_a_mixed_campaign_each_is_offered_her_own_games(gm):
    assert tab(gm, "attack --o") == tab(gm, "rules f") == []
    gm(SIGRUN)
    for command in ("roll", "attack", "edit"):
        assert not OTHERS_FLAGS & set(tab(gm, f"{command} sigrun --"))
        assert OTHERS_FLAGS & set(tab(gm, f"{command} shade --"))
    assert (tab(gm, "attack shade --o"), tab(gm, "attack sigrun --o")) == ([], ["--odf"])
    assert (tab(gm, "kar"), tab(gm, "karma succeed si")) == (["karma"], [])
    assert tab(gm, "create Wren --skill Bow=good w") == ["willpower="]
    gm("fight start sigrun")
    assert tab(gm, "fight add --new Rat ag") == ["agility="]


def test_karma_is_offered_while_the_bowl_holds_any(table):
    table("karma white")
    assert tab(table, "kar") == ["karma"]
