"""The simulation's kernel plays the same fights as `resolve`, blow for blow."""

from collections import Counter, defaultdict
from dataclasses import fields, make_dataclass, replace
from itertools import repeat
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.core.combat.attacks import Attack, Orders
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.exchange import Exchange, Strike, ready_fighters
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.legality import check_exchange
from gmtool.core.combat.powers import Power
from gmtool.core.combat.rounds import resolve
from gmtool.core.combat.using import Use
from gmtool.core.dice.methods import METHODS
from gmtool.core.dice.rolls import Roller, RollPlan, Term
from gmtool.core.games.characters import Defense
from gmtool.core.games.superfudge.traits import ATTRIBUTES, Super
from gmtool.core.odds.battles import MODELED, battle, exact_duel, is_modeled
from gmtool.core.odds.habits import Lineup, with_effects_held
from gmtool.core.odds.real_rounds import play_by_rounds
from gmtool.core.odds.rolls import luck, quick_roll
from gmtool.core.odds.simulation import MOST_ROUNDS, Battle
from gmtool.core.odds.states import IMMUNE
from tests.odds.random_fighters import fighters, house, methods, supers, throw_for

sides = st.lists(fighters(mid_round=True), min_size=1, max_size=4)
powered_sides = st.lists(supers(mid_round=True), min_size=2, max_size=3)


def declared_strikes(swings):
    """A strike for each attack, in the fighters' order. An area attack has several swings."""
    targets = defaultdict(tuple)
    for swing in swings:
        targets[swing.attacker, swing.nth, swing.attack] += ((str(swing.defender),),)
    return tuple(Strike(str(made[0]), targets[made], made[2]) for made in sorted(targets))


def readied(lineup, cast, up):
    """Everyone once those who can act have used their powers, by the real rules."""
    uses = tuple(
        Use(str(place), power)
        for place in up
        for power in lineup.habits[place].powers_to_use(lineup.profile(place, cast[str(place)]))
    )
    return ready_fighters(
        Exchange("round", (), 0, round_end=lineup.settings.round_end, uses=uses), cast
    )


def check_choices(lineup, strikes, cast, up):
    """Each makes all her attacks, and each is one that her habits give for the real fighters."""
    seen = [lineup.profile(int(key), fighter) for key, fighter in cast.items()]
    for side, others in (lineup.sides, lineup.sides[::-1]):
        foes = [place for place in others if place in up]
        for place in side:
            fighter = cast[str(place)]
            own_strikes = [strike for strike in strikes if strike.attacker == str(place)]
            assert len(own_strikes) == (max(fighter.attacks_left, 0) if place in up else 0)
            for strike in own_strikes:
                own = lineup.profile(place, fighter)
                aims = [lineup.aim(place, own, foes, seen, pick / 10) for pick in range(10)]
                assert (strike.attack, [int(key) for (key,) in strike.targets]) in [
                    (own.attacks[choice].label, list(targets)) for choice, targets in aims
                ]
                fighter = fighter.after_attack(
                    fighter.rules.find_attack(fighter.character, strike.attack)
                )


def real_round(swings, cast, rules):
    """The exchange with the same targets and dice, declared in the fighters' order."""
    method, round_end = rules.method, rules.round_end
    dice, defenses = defaultdict(tuple), defaultdict(tuple)
    declared = sorted(swings, key=lambda swing: (swing.attacker, swing.nth))
    for swing in {(swing.attacker, swing.nth): swing for swing in declared}.values():
        dice[str(swing.attacker)] += (throw_for(swing.offense_luck, method),)
    for swing in swings:
        if swing.defense_luck is not None:
            defenses[str(swing.defender)] += (throw_for(swing.defense_luck, method),)
    orders = {key: Orders(dice=dice[key], defense_dice=defenses[key]) for key in cast}
    strikes = declared_strikes(swings)
    return Exchange("round", strikes, 0, orders, True, method, round_end)


def able(cast, *, round_end):
    counted = cast.values() if round_end else map(with_effects_held, cast.values())
    return [place for place, one in enumerate(counted) if one.can_act(round_end)]


def pcs_down(cast):
    return {int(key) for key, one in cast.items() if one.character.pc and one.character.down}


def check_against_resolve(first, second, rules, seed, kernel=Battle, same_round=real_round):
    record, round_end = [], rules.round_end
    lineup = Lineup(first, second, rules, usual=seed % 4 == 1)
    ending = kernel(lineup).play(Random(seed).random, record)
    cast = {str(place): fighter for place, fighter in enumerate(lineup.fighters)}
    left, fallen = able(cast, round_end=round_end), pcs_down(cast)
    for number in range(1, ending.rounds + 1):
        assert min(left) < len(first) <= max(left)
        swings = [swing for swing in record if swing.round == number]
        up = able(cast, round_end=round_end)
        cast = readied(lineup, cast, up)
        exchange = same_round(swings, cast, rules)
        check_choices(lineup, exchange.strikes, cast, up)
        check_exchange(replace(exchange, orders={}), cast)
        resolution = resolve(exchange, cast)
        assert [
            (
                int(b.attacker.key),
                int(b.defender.key),
                b.offense.total,
                None if b.margin is None else b.defense.total,
                b.wounds,
            )
            for b in resolution.blows
        ] == [
            (
                s.attacker,
                s.defender,
                s.offense,
                None if s.defense == IMMUNE else s.defense,
                s.wounds,
            )
            for s in swings
        ]
        cast, left = resolution.fighters, able(resolution.unclosed, round_end=False)
        fallen |= pcs_down(resolution.unclosed)
        if left and min(left) < len(first) <= max(left):  # The round closes, which can wound.
            left, fallen = able(cast, round_end=False), fallen | pcs_down(cast)
    beaten = all(place >= len(first) for place in left), all(place < len(first) for place in left)
    results = {(False, True): ["win"], (True, False): ["lose"], (True, True): ["together"]}
    assert ending.result in results.get(beaten, ["stalemate", "unfinished"])
    assert list(ending.fallen) == sorted(fallen)


@settings(max_examples=150)
@given(sides, sides, methods, st.booleans(), st.integers(0, 2**32))
@pytest.mark.slow
def test_whole_fights_match_resolve_blow_for_blow(first, second, method, round_end, seed):
    check_against_resolve(first, second, house(method, round_end), seed)


@settings(max_examples=100)
@given(powered_sides, powered_sides, methods, st.booleans(), st.integers(0, 2**32))
@pytest.mark.slow
def test_fights_with_powers_match_resolve_blow_for_blow(first, second, method, round_end, seed):
    assert all(map(is_modeled, first + second))
    # The first fighter comes twice, since like fighters share their states.
    check_against_resolve(first, [*second, first[0]], house(method, round_end), seed)


@pytest.mark.parametrize("method", METHODS)
def test_the_kernels_dice_have_the_exact_weights(method):
    hero = Super(
        "Target",
        disciplines={"Sword": 2, "Shield": 1},
        attacks=(Attack(discipline="Sword", weapon=50),),
        defense=Defense("Shield"),
    )
    battle = Battle(Lineup([Fighter(hero)], [Fighter(hero)], house(method, round_end=True)))
    offense, defense = (luck(RollPlan(method, coins=coins)) for coins in (2, 1))
    swings = []
    for step in range(offense.out_of):
        record = []
        battle.play(repeat((step + 0.5) / offense.out_of).__next__, record)
        swings.append(record[0])
    assert Counter(swing.offense_luck for swing in swings) == offense.weights
    twice = {result: 2 * ways for result, ways in defense.weights.items()}
    assert Counter(swing.defense_luck for swing in swings) == twice


@pytest.mark.parametrize("method", METHODS)
def test_a_quick_roll_has_the_exact_weights(method):
    plan = RollPlan(method, coins=2, terms=(Term("attribute", "Brawn", 3),))
    exact = luck(plan).shifted(3)
    draws = iter((step + 0.5) / exact.out_of for step in range(exact.out_of))
    rolls = [quick_roll(draws.__next__, plan, Roller("a", "A")) for _ in range(exact.out_of)]
    assert Counter(roll.total for roll in rolls) == exact.weights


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
    ending = Battle(Lineup(first, second, house())).play(repeat(0.5).__next__)
    assert ending.result == result
    assert (ending.rounds == MOST_ROUNDS) == (result == "unfinished")


def with_power(fighter, **parts):
    return fighter.changed(powers=(Power("Gift", **parts),), usual="Gift")


@pytest.mark.parametrize(
    ("parts", "result"),
    [
        ({"attack": Attack("Gift", kind="fire")}, "stalemate"),
        ({"attack": Attack("Gift", weapon=1)}, "unfinished"),
        ({"attack": Attack("Gift", weapon=1), "uses": 9}, "stalemate"),
        ({"attack": Attack("Gift", vs="spirit")}, "unfinished"),
        ({"attack": Attack("Gift", weapon=-5), "uses": 9, "bonuses": {"all": 1}}, "unfinished"),
        ({"bonuses": {"attack": -1}, "rounds": 9, "rounds_left": 9}, "stalemate"),
    ],
)
def test_a_stalemate_looks_ahead_to_what_powers_can_do(parts, result):
    first = with_power(armored(8), **parts)
    assert (
        Battle(Lineup([first], [armored(8)], house())).play(repeat(0.5).__next__).result == result
    )


@pytest.mark.parametrize("round_end", [False, True])
@pytest.mark.parametrize(
    ("attack", "troll_down"),
    [
        (Attack("Gift", weapon=50, nonlethal=True), True),
        (Attack("Gift", weapon=50, inflicts=Effect("Held", out=True)), False),
    ],
)
def test_a_side_has_lost_before_it_regenerates_or_wakes(attack, troll_down, round_end):
    first = [with_power(armored(50), attack=attack, rounds=1)]
    second = [with_power(armored(0), regen=9)]
    expected = ("win", 1, (1,) if troll_down else ())
    assert Battle(Lineup(first, second, house("4dF", round_end))).play(Random(1).random) == expected
    assert (
        play_by_rounds(Lineup(first, second, house("4dF", round_end)), Random(1).random) == expected
    )


def test_the_kernel_declares_only_fields_that_exist():
    for kind, names in MODELED.items():
        assert set(names.split()) <= {one.name for one in fields(kind)}


def test_a_part_that_the_kernel_doesnt_know_goes_by_real_rounds():
    novel = make_dataclass("Novel", [("glow", int, 0)], bases=(Power,), unsafe_hash=True)
    glowing = Fighter(Super("Lamp", powers=(novel("Glow", glow=1),)))
    assert is_modeled(armored(0)) and not is_modeled(glowing)
    assert battle(Lineup([glowing], [armored(0)], house())).func is play_by_rounds


@pytest.mark.slow
def test_real_rounds_give_the_kernels_odds():
    first, second, random = [armored(1)], [armored(0)], Random(1).random
    wins = [play_by_rounds(Lineup(first, second, house()), random).result for _ in range(200)]
    exact = exact_duel(Lineup(first, second, house())).win
    assert wins.count("win") / 200 == pytest.approx(exact, abs=0.08)
