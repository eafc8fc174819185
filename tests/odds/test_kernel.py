"""The simulation's kernel plays the same fights as `resolve`, blow for blow."""

from collections import Counter
from dataclasses import fields, make_dataclass, replace
from itertools import repeat
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.exchange import Exchange, Strike
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.orders import Orders
from gmtool.core.combat.powers import Power
from gmtool.core.combat.rounds import resolve
from gmtool.core.combat.wounds import is_down
from gmtool.core.dice.methods import METHODS
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.games.characters import Defense
from gmtool.core.games.superfudge.traits import ATTRIBUTES, Super
from gmtool.core.odds.battles import MODELED, battle, is_modeled, play_by_rounds
from gmtool.core.odds.duel import duel_odds
from gmtool.core.odds.rolls import luck
from gmtool.core.odds.simulation import MOST_ROUNDS, Battle
from tests.odds.random_fighters import fighters, methods, throw_for

sides = st.lists(fighters(mid_round=True), min_size=1, max_size=4)


def real_round(swings, method, round_end):
    """The exchange with the same targets and dice, declared in the fighters' order."""
    orders = {}
    for swing in swings:
        attacker, defender = str(swing.attacker), str(swing.defender)
        dice = (throw_for(swing.offense_luck, method),)
        orders[attacker] = replace(orders.get(attacker, Orders()), dice=dice)
        if swing.defense_luck is not None:
            own = orders.get(defender, Orders())
            dice = (*own.defense_dice, throw_for(swing.defense_luck, method))
            orders[defender] = replace(own, defense_dice=dice)
    declared = sorted(swings, key=lambda swing: swing.attacker)
    strikes = tuple(Strike(str(s.attacker), ((str(s.defender),),)) for s in declared)
    return Exchange("round", strikes, 0, orders, True, method, round_end)


@settings(max_examples=150)
@given(sides, sides, methods, st.booleans(), st.integers(0, 2**32))
@pytest.mark.slow
def test_whole_fights_match_resolve_blow_for_blow(first, second, method, round_end, seed):
    record = []
    ending = Battle(first, second, method, round_end).play(Random(seed).random, record)
    cast = {str(place): fighter for place, fighter in enumerate(first + second)}
    for number in range(1, ending.rounds + 1):
        swings = [swing for swing in record if swing.round == number]
        up = {int(key) for key, one in cast.items() if not is_down(one.judged_wounds(round_end))}
        ready = sorted(place for place in up if not cast[str(place)].stance.attacked)
        assert sorted(swing.attacker for swing in swings) == ready
        for swing in swings:
            assert swing.defender in up
            assert (swing.attacker < len(first)) != (swing.defender < len(first))
        resolution = resolve(real_round(swings, method, round_end), cast)
        assert [
            (int(b.attacker.key), int(b.defender.key), b.offense.total, b.margin, b.wounds)
            for b in resolution.blows
        ] == [
            (
                s.attacker,
                s.defender,
                s.offense,
                None if s.defense is None else s.offense - s.defense,
                s.wounds,
            )
            for s in swings
        ]
        cast = resolution.fighters
    down = [is_down(one.character.wounds) for one in cast.values()]
    beaten = all(down[: len(first)]), all(down[len(first) :])
    results = {(False, True): ["win"], (True, False): ["lose"], (True, True): ["together"]}
    assert ending.result in results.get(beaten, ["stalemate", "unfinished"])
    pcs = [place for place, one in enumerate(cast.values()) if one.character.pc]
    assert list(ending.fallen) == [place for place in pcs if down[place]]


@pytest.mark.parametrize("method", METHODS)
def test_the_kernels_dice_have_the_exact_weights(method):
    hero = Super(
        "Target",
        disciplines={"Sword": 2, "Shield": 1},
        attacks=(Attack(discipline="Sword", weapon=50),),
        defense=Defense("Shield"),
    )
    battle = Battle([Fighter(hero)], [Fighter(hero)], method, round_end=True)
    offense, defense = (luck(RollPlan(method, coins=coins)) for coins in (2, 1))
    swings = []
    for step in range(offense.out_of):
        record = []
        battle.play(repeat((step + 0.5) / offense.out_of).__next__, record)
        swings.append(record[0])
    assert Counter(swing.offense_luck for swing in swings) == offense.weights
    twice = {result: 2 * ways for result, ways in defense.weights.items()}
    assert Counter(swing.defense_luck for swing in swings) == twice


def armored(armor, speed=0):
    attributes = dict.fromkeys(ATTRIBUTES, 0) | {"speed": speed}
    return Fighter(Super("Knight", attributes=attributes, defense=Defense(armor=armor)))


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [
        ([armored(8)], [armored(8)], "stalemate"),
        ([armored(7)], [armored(8)], "unfinished"),
        ([armored(5, speed=3)], [armored(8)], "stalemate"),
        # Her Speed goes on the first blow, so a second attacker has a chance.
        ([armored(5, speed=3)], [armored(8)] * 2, "unfinished"),
    ],
)
def test_only_a_fight_in_which_no_roll_can_wound_is_a_stalemate(first, second, result):
    ending = Battle(first, second, "4dF", False).play(repeat(0.5).__next__)
    assert ending.result == result
    assert (ending.rounds == MOST_ROUNDS) == (result == "unfinished")


def test_the_kernel_declares_only_fields_that_exist():
    for kind, names in MODELED.items():
        assert set(names.split()) <= {one.name for one in fields(kind)}


def test_a_part_that_the_kernel_doesnt_know_goes_by_real_rounds():
    novel = make_dataclass("Novel", [("glow", int, 0)], bases=(Power,), frozen=True)
    glowing = Fighter(Super("Lamp", powers=(novel("Glow", glow=1),)))
    assert is_modeled(armored(0)) and not is_modeled(glowing)
    assert battle([glowing], [armored(0)], "4dF", False).func is play_by_rounds


def test_real_rounds_give_the_kernels_odds():
    first, second, random = [armored(1)], [armored(0)], Random(1).random
    wins = [play_by_rounds(first, second, "4dF", False, random).result for _ in range(200)]
    exact = duel_odds(*first, *second, "4dF", False).win
    assert wins.count("win") / 200 == pytest.approx(exact, abs=0.08)
