"""Fudge's kernel plays the same fights as its referee, on the same dice."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import repeat
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.core.combat.attacks import Attack, Factor, Orders
from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.fighters import Fighter
from gmtool.core.games.characters import Defense
from gmtool.core.games.fudge.odds import MeleeBattle
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.core.odds.battles import battle, exact_duel, is_modeled
from gmtool.core.odds.habits import Lineup
from gmtool.core.odds.real_rounds import play_by_rounds
from gmtool.core.odds.simulation import Tally
from tests.odds.random_fighters import fudge_fighters, house, methods, throw_for
from tests.odds.test_kernel import check_against_resolve, declared_strikes

sides = st.lists(fudge_fighters(), min_size=1, max_size=4)
houses = st.builds(house, methods, st.booleans(), st.booleans())
duelists = fudge_fighters(solvable=True)


def melee_round(swings, cast, rules):
    """The exchange with the same targets, one roll each, and the rolls that are made apart."""
    dice, apart = {}, defaultdict(tuple)
    for swing in swings:
        attacker, defender = str(swing.attacker), str(swing.defender)
        attack = cast[attacker].rules.find_attack(cast[attacker].character, swing.attack)
        dice[attacker] = (throw_for(swing.offense_luck, rules.method),)
        if swing.defense_luck is None:
            continue
        met = throw_for(swing.defense_luck, rules.method)
        if attack.vs:
            apart[defender] += (met,)
        else:
            dice[defender] = (met,)
    orders = {key: Orders(dice=dice.get(key, ()), defense_dice=apart[key]) for key in cast}
    declared = declared_strikes(swings)
    exchange = Exchange("round", declared, 0, orders, True, rules.method, rules.round_end)
    return replace(exchange, graze=rules.graze)


@settings(max_examples=80)
@given(sides, sides, houses, st.integers(0, 2**32))
@pytest.mark.slow
def test_whole_fights_match_the_referee_blow_for_blow(first, second, rules, seed):
    assert all(map(is_modeled, first + second))
    # The first fighter comes twice, since like fighters share their states.
    for foes in (second, [*second, first[0]]):
        check_against_resolve(first, foes, rules, seed, MeleeBattle, melee_round)


@settings(max_examples=30)
@given(duelists, duelists, houses)
@pytest.mark.slow
def test_the_simulation_agrees_with_the_exact_duel(first, second, rules):
    odds, fights = exact_duel(Lineup([first], [second], rules)), 1500
    play, random = battle(Lineup([first], [second], rules)), Random(1).random
    tally = Tally(Counter(play(random) for _ in range(fights)))
    cut_short = tally.share("unfinished")
    for result in ("win", "lose", "together", "stalemate"):
        exact = getattr(odds, result)
        spread = 4 * (exact * (1 - exact) / fights) ** 0.5 + 2 / fights
        assert tally.share(result) == pytest.approx(exact, abs=spread + cut_short)
    if not cut_short and not odds.stalemate:
        assert tally.mean_rounds == pytest.approx(odds.rounds, rel=0.1)


def armored(ddf, odf=0, shot=None):
    pike = Attack("pike", "Pike", odf=Factor("", odf), shot=shot)
    defense = Defense(ddf=Factor("", ddf))
    return Fighter(FudgeCharacter("Knight", skills={"Pike": 0}, attacks=(pike,), defense=defense))


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [
        ([armored(8)], [armored(8)], "stalemate"),
        ([armored(7)], [armored(8)], "unfinished"),
        # A second foe takes 1 from her roll, which helps them and hinders her.
        ([armored(8)], [armored(8)] * 2, "unfinished"),
        ([armored(9)], [armored(7)] * 2, "stalemate"),
        # A shot beats Fair by 4 at most, and shooters outnumber no one.
        ([armored(4, shot="thrown")], [armored(4, shot="thrown")] * 2, "stalemate"),
        ([armored(4, shot="thrown")], [armored(3, shot="thrown")] * 2, "unfinished"),
    ],
)
def test_only_a_fight_in_which_no_roll_can_wound_is_a_stalemate(first, second, result):
    assert battle(Lineup(first, second, house()))(repeat(0.5).__next__).result == result


@pytest.mark.slow
@pytest.mark.parametrize("graze", [True, False])
def test_real_rounds_give_the_kernels_odds(graze):
    first, second = (armored(0, odf).changed(track=(1, 0, 0, 1, 0)) for odf in (9, 0))
    rules, random = house(graze=graze), Random(1).random
    tally = Tally(
        Counter(play_by_rounds(Lineup([first], [second], rules), random) for _ in range(400))
    )
    odds = exact_duel(Lineup([first], [second], rules))
    assert (tally.win, tally.mean_rounds) == pytest.approx((odds.win, odds.rounds), rel=0.1)
