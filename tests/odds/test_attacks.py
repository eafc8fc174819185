"""`odds attack`, against icepool and against resolving the blow every possible way."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.core.combat.attacks import Orders
from gmtool.core.combat.exchange import Exchange, Strike
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.rounds import resolve
from gmtool.core.combat.wounds import WOUND_LEVELS, is_down
from gmtool.core.odds.blows import blow_odds
from gmtool.core.odds.habits import with_effects_held
from gmtool.core.odds.rolls import luck
from tests.odds.random_fighters import fighters, methods, riders, supers, throw_for


def test_the_known_case(gm):
    # 4dF + 2 coins + 3 against 4dF + 1 coin + 1.
    wounds = gm("odds attack shade zip --speed 1")["wounds"]
    assert list(wounds) == ["none", *WOUND_LEVELS]
    shown = [f"{float(Fraction(chance)):.2%}" for chance in wounds.values()]
    assert shown == ["21.08%", "28.92%", "28.92%", "15.91%", "4.56%", "0.61%"]

    dice, coin = 4 @ icepool.Die([-1, 0, 1]), icepool.Die([0, 1])
    margin = (dice + 2 @ coin + 3) - (dice + coin + 1)
    levels = margin.map(lambda by: max(0, min((by + 1) // 2, 5)))
    assert [Fraction(chance) for chance in wounds.values()] == list(levels.probabilities())


def check_every_throw(exchange, cast):
    (strike,) = exchange.strikes
    odds, method = blow_odds(exchange, cast, strike, "b"), exchange.method
    wounds, marks, down, hit, inflicted = Counter(), {}, 0, 0, 0
    offense, defense = luck(odds.offense), luck(odds.defense)
    for (own, ways), (other, other_ways) in product(
        offense.weights.items(), defense.weights.items()
    ):
        typed = {
            "a": replace(exchange.orders["a"], dice=(throw_for(own, method),)),
            "b": replace(exchange.orders["b"], defense_dice=(throw_for(other, method),)),
        }
        (blow,) = resolve(replace(exchange, orders=typed), cast).blows
        chance = Fraction(ways * other_ways, offense.out_of * defense.out_of)
        wounds[blow.wound] += chance
        marks |= {blow.wound: blow.marked} if blow.wound else {}
        down += chance * is_down(blow.wounds)
        hit += chance * (blow.outcome == "hit")
        inflicted += chance * bool(blow.inflicted)
    assert (Counter(odds.wounds), odds.down, odds.hit) == (wounds, down, hit)
    assert marks.items() <= odds.marks.items()
    assert inflicted == (odds.hit if odds.attack.effect else 0)
    return odds


@settings(max_examples=40)
@given(
    st.tuples(fighters(mid_round=True), fighters(mid_round=True)),
    methods,
    st.tuples(st.booleans(), st.booleans(), st.booleans()),
    st.builds(Orders, tactics=st.none() | st.integers(-2, 2), no_penalty=st.booleans()),
)
@pytest.mark.slow
def test_the_odds_are_those_of_resolving_every_throw(pair, method, switches, orders):
    in_fight, round_end, felled = switches
    attacker, target = pair if in_fight else (Fighter(one.character) for one in pair)
    if felled:
        target = replace(target, character=replace(target.character, wounds=target.character.track))
    cast, strike = {"a": attacker, "b": target}, Strike("a", (("b",),))
    given_orders = dict.fromkeys(cast, orders)
    exchange = Exchange(
        "attack", (strike,), 0, given_orders, in_fight, method, in_fight and round_end
    )
    odds = check_every_throw(exchange, cast)
    assert odds.offense.coins == attacker.character.disciplines["Sword"]
    assert felled or odds.defense.coins == target.character.disciplines["Shield"]


@settings(max_examples=60)
@given(
    st.tuples(supers(mid_round=True, most_coins=1), supers(mid_round=True, most_coins=1)),
    st.just({}) | riders(),
    st.booleans(),
    st.data(),
)
@pytest.mark.slow
def test_the_odds_of_any_power_are_those_of_resolving_every_throw(pair, parts, round_end, data):
    cast = dict(zip("ab", pair if round_end else map(with_effects_held, pair), strict=True))
    attack = data.draw(st.sampled_from(pair[0].character.all_attacks[::-1]))
    orders = {"a": Orders(force=True, **parts), "b": Orders()}
    strike = Strike("a", (("b",),), attack.label)
    check_every_throw(Exchange("attack", (strike,), 0, orders, True, "4dF", round_end), cast)


def test_marked_boxes_change_going_down_but_not_the_wounds_by_margin(gm):
    fresh = gm("odds attack shade baron")
    gm("wound baron --set 0/3/1/0/0")
    battered = gm("odds attack shade baron --no-penalty")
    assert battered["wounds"] == fresh["wounds"]
    hurt_or_worse = Fraction(fresh["chance"]) - Fraction(fresh["wounds"]["scratch"])
    assert Fraction(battered["down"]) == hurt_or_worse > Fraction(fresh["down"])
    assert "marks Incapacitated" in gm.text("odds attack shade baron")


def test_the_tactics_table_matches_asking_about_each_blow(gm):
    table = gm("odds attack shade baron --target-tactics -1")["tactics"]
    assert [row["tactics"] for row in table] == [2, 1, 0, -1, -2]
    for row in table:
        blow = gm(f"odds attack shade baron --tactics {row['tactics']} --target-tactics -1")
        counter = gm(f"odds attack baron shade --tactics -1 --target-tactics {row['tactics']}")
        assert (row["blow"], row["counter"]) == (blow["blows"][0], counter["blows"][0])


def test_typed_dice_leave_only_the_rest_to_chance(gm):
    assert gm("odds attack shade thug --dice total:-1")["chance"] == "5/27"
    line = "attack shade baron --dice 2/1 --defense-dice -1/0"
    assert gm(f"odds {line}")["wounds"][gm(line)["blows"][0]["wound"]] == "1"


def test_a_target_who_is_down_rolls_nothing_and_does_not_strike_back(gm):
    gm("wound thug incapacitated")
    odds = gm("odds attack shade thug --dice total:-1")
    assert (odds["wounds"]["scratch"], odds["down"]) == ("1", "1")
    assert odds["tactics"][0]["counter"] is None
    assert "already down" in gm.text("odds attack shade thug")


def test_several_targets_have_a_result_each(gm):
    blows = gm("odds attack baron shade,brick")["blows"]
    assert blows == [gm(f"odds attack baron {name}")["blows"][0] for name in ("shade", "brick")]


def test_in_a_fight_it_counts_spent_speed_and_allows_one_who_has_attacked(fight):
    without_speed = fight("odds attack shade baron --speed 0")["wounds"]
    assert fight("odds attack shade baron")["wounds"] != without_speed
    fight("attack shade baron --dice -4/0 --defense-dice 4/0")
    assert fight("odds attack shade baron")["wounds"] == without_speed


def test_a_mob_as_target_is_the_first_one_standing(fight):
    fight("wound t1 incapacitated")
    assert fight("odds attack shade thug")["defender"] == "Thug 2"
    assert len(fight("odds attack thug shade")["blows"]) == 4


@pytest.mark.parametrize("option", ["--amend", "--ask", "--tactics random", "--target-tactics ra"])
def test_options_that_need_a_real_roll_are_refused(gm, option):
    error = gm.refused(f"odds attack shade baron {option}")
    assert error["code"] == "usage" and option.split()[0] in error["message"]
