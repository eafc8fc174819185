"""`odds duel`, against real rounds and against the simulation."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.core.combat.attacks import Attack, Orders
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.exchange import Exchange, Strike
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.powers import Power
from gmtool.core.combat.rounds import resolve
from gmtool.core.combat.wounds import is_down
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.games.superfudge.traits import ATTRIBUTES, Super
from gmtool.core.odds.battles import exact_duel
from gmtool.core.odds.habits import Lineup
from gmtool.core.odds.rolls import luck
from gmtool.core.odds.simulation import Battle, Tally
from gmtool.core.odds.worth import ready_attacks
from tests.odds.random_fighters import fighters, house, methods, supers, throw_for

duelists = fighters() | supers(solvable=True)


def by_real_rounds(first, second, round_end):
    """Win, lose, fall together and total rounds, from `resolve` on every throw of d4-d4."""
    dice = luck(RollPlan("d4-d4")).weights
    throws = {net: (throw_for(net, "d4-d4"),) for net in dice}
    states = {}

    def name(pair):
        key = repr(pair)
        states[key] = pair
        return key

    @cache
    def value(key):
        pair = states[key]
        down = tuple(is_down(one.character.wounds) for one in pair)
        if any(down):
            return [down == (False, True), down == (True, False), all(down), 0]
        after = defaultdict(Fraction)
        labels = [ready_attacks(one)[0].label for one in pair]
        strikes = Strike("a", (("b",),), labels[0]), Strike("b", (("a",),), labels[1])
        for a, b, c, d in product(dice, repeat=4):
            orders = {
                "a": Orders(dice=throws[a], defense_dice=throws[b]),
                "b": Orders(dice=throws[c], defense_dice=throws[d]),
            }
            exchange = Exchange("round", strikes, 0, orders, True, "d4-d4", round_end)
            result = resolve(exchange, dict(zip("ab", pair, strict=True))).fighters
            chance = Fraction(dice[a] * dice[b] * dice[c] * dice[d], 16**4)
            after[name((result["a"], result["b"]))] += chance
        leaves = 1 - after.pop(key, 0)
        sums = [
            sum(chance * value(other)[at] for other, chance in after.items()) for at in range(4)
        ]
        return [total / leaves for total in (*sums[:3], sums[3] + 1)]

    return value(name((first, second)))


def duelist(speed, brawn, track, carry=0, effects=()):
    attributes = dict.fromkeys(ATTRIBUTES, 0) | {"speed": speed, "brawn": brawn}
    hero = Super("Duelist", attributes=attributes, track=track, effects=effects)
    return Fighter(hero, Stance(carry=carry))


@pytest.mark.parametrize("round_end", [False, True])
@pytest.mark.slow
def test_the_duel_is_exactly_that_of_real_rounds(round_end):
    slow = duelist(-1, 2, (0, 1, 0, 1, 0), carry=-2)
    quick = duelist(1, 0, (0, 0, 0, 0, 1), carry=2, effects=(Effect("Rage", 2, "attack", 1),))
    odds = exact_duel(Lineup([slow], [quick], house("d4-d4", round_end)))
    expected = [float(value) for value in by_real_rounds(slow, quick, round_end)]
    assert [odds.win, odds.lose, odds.together, odds.rounds] == pytest.approx(expected, rel=1e-12)


@pytest.mark.slow
def test_a_duel_with_powers_that_run_out_is_exact_too():
    ray = Power("Ray", attack=Attack("Ray", vs="spirit", kind="fire", nonlethal=True), uses=1)
    form = Power("Tree", form=True, against={"fire": -1}, bonuses={"speed": 2}, rounds=1)
    first = duelist(0, 1, (0, 0, 0, 1, 1)).changed(powers=(ray,), usual="Ray")
    second = duelist(0, 0, (0, 0, 0, 1, 1)).changed(powers=(form.switched(on=True),))
    odds = exact_duel(Lineup([first], [second], house("d4-d4")))
    expected = [float(value) for value in by_real_rounds(first, second, False)]
    assert [odds.win, odds.lose, odds.together, odds.rounds] == pytest.approx(expected, rel=1e-12)


@settings(max_examples=30)
@given(duelists, duelists, methods, st.booleans())
@pytest.mark.slow
def test_the_simulation_agrees_with_the_exact_duel(first, second, method, round_end):
    odds, fights = exact_duel(Lineup([first], [second], house(method, round_end))), 1500
    battle, random = Battle(Lineup([first], [second], house(method, round_end))), Random(1).random
    tally = Tally(Counter(battle.play(random) for _ in range(fights)))
    cut_short = tally.share("unfinished")
    for result in ("win", "lose", "together", "stalemate"):
        exact = getattr(odds, result)
        spread = 4 * (exact * (1 - exact) / fights) ** 0.5 + 2 / fights
        assert tally.share(result) == pytest.approx(exact, abs=spread + cut_short)
    if not cut_short and not odds.stalemate:
        assert tally.mean_rounds == pytest.approx(odds.rounds, rel=0.1)


def test_the_sides_mirror_each_other(gm):
    one, other = gm("odds duel shade zip"), gm("odds duel zip vs the shade")
    assert one["win"] + one["lose"] + one["draw"] == pytest.approx(1)
    assert (one["win"], one["rounds"]) == pytest.approx((other["lose"], other["rounds"]))
    twins = gm("odds duel thug thug")
    assert twins["win"] == pytest.approx(twins["lose"]) and twins["draw"] > 0


def test_it_starts_from_present_wounds_and_follows_the_house_rules(gm):
    seen = [gm("odds duel shade zip")]
    for change in ("wound shade hurt", "config wounds-apply round-end", "config method d6-d6"):
        gm(change)
        seen.append(gm("odds duel shade zip"))
    assert seen[1]["win"] < seen[0]["win"]
    assert seen[2]["draw"] > seen[1]["draw"]
    assert seen[3]["rounds"] < seen[2]["rounds"]


def test_a_timed_effect_counts_for_as_long_as_it_lasts(fight):
    wins = [fight("odds duel shade zip")["win"]]
    for rounds in ("--rounds 1", "--rounds 3", ""):
        fight(f"effect zip Blinded -2 {rounds}")
        wins.append(fight("odds duel shade zip")["win"])
        fight("effect zip Blinded --clear")
    assert wins == sorted(set(wins))


def test_in_a_fight_carried_speed_counts_and_tactics_do_not(fight):
    level = fight("odds duel zip thug")
    fight("tactics zip=-2 thug=2")
    assert fight("odds duel zip thug") == level
    fight("fight next")
    assert fight("odds duel zip thug")["win"] > level["win"]
    assert "carries Speed +3" in fight.text("odds duel zip thug")


def test_fighters_who_cannot_hurt_each_other_draw(gm):
    for name in ("shade", "zip"):
        gm(f"effect {name} Shielded +30 --on defense")
    odds = gm("odds duel shade zip")
    assert (odds["win"], odds["lose"], odds["draw"], odds["rounds"]) == (0, 0, 1, None)
    assert "Neither can hurt the other" in gm.text("odds duel shade zip")


def test_a_standoff_that_wears_off_only_delays_the_duel(fight):
    plain = fight("odds duel shade zip")
    for name in ("shade", "zip"):
        fight(f"effect {name} Shielded +30 --on defense --rounds 500")
    delayed = fight("odds duel shade zip")
    assert (delayed["win"], delayed["rounds"] - 500) == pytest.approx(
        (plain["win"], plain["rounds"])
    )


def test_refusals(gm):
    gm("wound thug incapacitated")
    assert gm.refused("odds duel shade")["code"] == "usage"
    assert gm.refused("odds duel shade thug")["code"] == "against_rules"
    assert gm.refused("odds duel shade borin")["code"] == "wrong_game"
    assert gm.refused("odds duel party baron")["code"] == "ambiguous_name"


@pytest.mark.slow
def test_tracks_too_long_to_solve_are_simulated(gm):
    gm("create Ooze --npc --track 20/20/20/1/0")
    odds = gm("odds duel ooze ooze")
    assert not odds["exact"] and odds["win"] == pytest.approx(0.5, abs=0.06)
