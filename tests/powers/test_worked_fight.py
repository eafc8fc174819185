"""A fight of supers with every die typed, and its results worked out beforehand."""

from tests.powers.conftest import ROUNDS
from tests.powers.looking import power

BLOWS = [
    [
        ("Volt", "Ursa", 6, 1, "very_hurt", "Dazed"),
        ("Bolt", "Volt", 5, 2, "hurt", None),
        ("Ursa", "Volt", 3, 2, "scratch", None),
        ("Mesmer", "Ironclad", 3, 0, None, "Entranced"),
        ("Bolt", "Mesmer", 2, 1, "scratch", None),
        ("Ironclad", "Mesmer", 2, None, None, None),
    ],
    [
        ("Volt", "Ironclad", 3, -3, "very_hurt", "Dazed"),
        ("Mesmer", "Aegis", 3, 1, "scratch", None),
        ("Ursa", "Volt", 3, -6, "incapacitated", None),
        ("Aegis", "Mesmer", 2, 2, None, None),
        ("Bolt", "Mesmer", 2, -2, "hurt", None),
    ],
    [
        ("Ironclad", "Mesmer", 5, 0, "very_hurt", None),
        ("Mesmer", "Aegis", 2, 4, None, None),
        ("Ursa", "Mesmer", -2, -2, None, None),
    ],
]
MARKED = {"Aegis": "1/0/0/0/0", "Ironclad": "0/0/1/0/0", "Mesmer": "1/1/1/0/0", "Volt": "1/1/0/1/0"}


def row(blow):
    totals = blow["offense"]["total"], blow["defense"] and blow["defense"]["total"]
    return blow["attacker"], blow["defender"], *totals, blow["wound"], blow["inflicted"]


def test_the_worked_fight(brawl):
    results = []
    for line, ursa, entranced in zip(ROUNDS, (1, 0, 0), (True, False, False), strict=True):
        results.append(brawl(line)["blows"])
        assert brawl.boxes("ursa") == f"0/{ursa}/0/0/0"
        assert brawl.fighter("Ironclad")["out"] is entranced
    assert [[row(blow) for blow in blows] for blows in results] == BLOWS
    assert [results[0][at]["outcome"] for at in (3, 5)] == ["hit", "lost"]
    assert [blow["covered"] for blow in results[1]] == [None, "Clerk", None, None, None]
    assert power(brawl, "ironclad", "Missiles")["left"] == 0
    for name in (*MARKED, "Bolt", "Ursa", "Clerk"):
        assert brawl.boxes(name) == MARKED.get(name, "0/0/0/0/0")


def test_it_undoes_round_by_round(brawl):
    states = []
    for line in ROUNDS:
        states.append(brawl.files())
        brawl(line)
    for state in reversed(states):
        brawl("undo")
        assert brawl.files() == state


def test_status_and_show_say_it_in_words(brawl):
    brawl(ROUNDS[0])
    status = " ".join(brawl.text("status").split())
    for said in ("Ursa: Bear", "Missiles (1 use left)", "Entranced (out, 1 round)", "bystander"):
        assert said in status
    sheet = " ".join(brawl.text("show mesmer").split())
    assert "against the target's Spirit" in sheet and "Entranced (out) for 2 rounds" in sheet


def test_a_dozen_fighters_and_a_long_round_fit_the_screen(brawl):
    brawl("fight add goon:5 --new aim=good --attack aim --track pc")
    brawl("use aegis bubble bolt")
    brawl("use ursa bear")
    brawl("effect party Blessed +1 --rounds 3")
    assert len(brawl("status")["fighters"]) == 12
    assert len(brawl.text("status").splitlines()) <= 22
    line = "round aegis,ironclad,ursa=mesmer bolt=volt bolt=mesmer mesmer,volt,clerk,goon=bolt"
    rows = brawl.text(line).splitlines()
    assert len(rows) <= 22 and sum(" → " in one for one in rows) == 13
