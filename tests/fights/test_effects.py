"""`effect`: its words, and whom it is put on."""

import pytest


@pytest.mark.parametrize(
    ("words", "effect"),
    [
        ("cover +2 defense", ("cover", 2, "defense", None)),
        ("-1 prone", ("prone", -1, "all", None)),
        ("inspired +1 for 2 rounds", ("inspired", 1, "all", 2)),
        ("high ground +1 --on offense", ("high ground", 1, "attack", None)),
        ("Phase 2 -1 on attacks for 3 rounds", ("Phase 2", -1, "attack", 3)),
        ("clear sky +1", ("clear sky", 1, "all", None)),
    ],
)
def test_an_effects_modifier_never_ends_up_in_its_name(fight, words, effect):
    assert [tuple(e.values()) for e in fight(f"effect zip {words}")["effects"]] == [effect]
    assert fight("effect zip clear")["effects"] == []


def test_the_party_in_a_fight_is_those_fighting(fight):
    assert len(fight("effect party Inspired +1")["characters"]) == 3
