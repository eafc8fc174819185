"""Whole fights by the code that plays a real one, for whatever the kernels don't model."""

from collections.abc import Mapping
from functools import partial

from gmtool.core.combat.exchange import Exchange, Strike, ready_fighters
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.rounds import resolve
from gmtool.core.combat.using import Use
from gmtool.core.odds.habits import Lineup, with_effects_held
from gmtool.core.odds.rolls import quick_roll
from gmtool.core.odds.simulation import MOST_ROUNDS, Ending, Random, Sides, result_for
from gmtool.core.odds.worth import Profile

Fighters = Mapping[str, Fighter]
Seen = Mapping[int, Profile]
"""The profiles of those who can act, by place."""

_STILL_ROUNDS = 10
"""After so many rounds in which no one changes, look for a stalemate."""


def _able(lineup: Lineup, fighters: Fighters, *, waiting: bool = False) -> Sides:
    """Those of each side who can act. With `waiting`, this round's harm doesn't count yet."""
    able: tuple[list[int], list[int]] = [], []
    for key, fighter in fighters.items():
        if fighter.character.effects and not waiting:
            fighter = with_effects_held(fighter)
        if fighter.can_act(waiting):
            place = lineup.places[key]
            able[place in lineup.sides[1]].append(place)
    return able


def _pcs_down(lineup: Lineup, fighters: Fighters) -> list[int]:
    pcs = ((place, fighters.get(lineup.keys[place])) for place in lineup.pcs)
    return [place for place, fighter in pcs if fighter and fighter.character.down]


def _profiles(lineup: Lineup, fighters: Fighters, able: Sides) -> dict[int, Profile]:
    keys = lineup.keys
    return {place: lineup.profile(place, fighters[keys[place]]) for side in able for place in side}


def _still_in_it(fighters: Fighters) -> Fighters:
    """All but the fallen to whom nothing more can happen, who would only slow each round."""
    return {
        key: fighter
        for key, fighter in fighters.items()
        if fighter.character.powers or fighter.character.effects or not fighter.character.down
    }


def _uses(lineup: Lineup, able: Sides, seen: Seen) -> tuple[Use, ...]:
    return tuple(
        Use(lineup.keys[place], power, force=True)
        for side in able
        for place in side
        for power in lineup.habits[place].powers_to_use(seen[place])
    )


def _strikes(
    lineup: Lineup, fighters: Fighters, able: Sides, seen: Seen, random: Random
) -> tuple[Strike, ...]:
    keys, strikes = lineup.keys, []
    for side, foes in (able, able[::-1]):
        for place in side:
            fighter, own = fighters[keys[place]], seen[place]
            for left in range(fighter.attacks_left, 0, -1):
                choice, targets = lineup.aim(place, own, foes, seen, random())
                aimed = tuple([(keys[target],) for target in targets])
                strikes.append(Strike(keys[place], aimed, own.attacks[choice].label))
                if left > 1:  # That may have been its last use.
                    fighter = fighter.after_attack(own.attacks[choice])
                    own = lineup.profile(place, fighter)
    return tuple(strikes)


def _is_stalemate(able: Sides, seen: Seen) -> bool:
    """Whether no one has a blow that could gain anything."""
    return not any(
        worth.gain > 0
        for side, foes in (able, able[::-1])
        for place in side
        if seen[place].attacks_a_round
        for foe in foes
        for worth in seen[place].worths(seen[foe])
    )


def play_by_rounds(lineup: Lineup, random: Random) -> Ending:
    """The same fight as a kernel plays."""
    settings, roll = lineup.settings, partial(quick_roll, random)
    now: Fighters = dict(zip(lineup.keys, lineup.fighters, strict=True))
    rounds, still, fallen = 0, 0, set(_pcs_down(lineup, now))
    able = _able(lineup, now, waiting=settings.round_end)
    while all(able) and rounds < MOST_ROUNDS:
        before = now = _still_in_it(now)
        seen = _profiles(lineup, now, able)
        if still == _STILL_ROUNDS and _is_stalemate(able, seen):
            return Ending("stalemate", rounds, tuple(sorted(fallen)))
        rounds += 1
        if uses := _uses(lineup, able, seen):
            now = ready_fighters(Exchange("round", (), 0, uses=uses), now)
            able = _able(lineup, now, waiting=settings.round_end)
            seen = _profiles(lineup, now, able)
        exchange = Exchange(
            "round",
            _strikes(lineup, now, able, seen, random) if all(able) else (),
            seed=0,
            in_fight=True,
            method=settings.method,
            round_end=settings.round_end,
            graze=settings.graze,
        )
        resolution = resolve(exchange, now, quick_roll=roll)
        fallen.update(_pcs_down(lineup, resolution.unclosed))
        # A side that has no one left has lost, before anyone regenerates.
        able, now = _able(lineup, resolution.unclosed), resolution.fighters
        if all(able):
            able = _able(lineup, now)
            fallen.update(_pcs_down(lineup, now))
        is_still = all(now[key].character == before[key].character for key in now)
        still = still + 1 if is_still else 0
    result = result_for(first=bool(able[0]), second=bool(able[1]))
    return Ending(result, rounds, tuple(sorted(fallen)))
