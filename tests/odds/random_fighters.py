"""Fighters of every kind, for the tests that hold the odds to the real rules."""

from dataclasses import replace

from hypothesis import strategies as st

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import SCOPES, Effect
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import TRACKS, is_down
from gmtool.core.dice.methods import METHODS
from gmtool.core.dice.throws import Throw
from gmtool.core.games.characters import Defense
from gmtool.core.games.superfudge.traits import ATTRIBUTES, Super

methods = st.sampled_from(list(METHODS))
_small = st.integers(-2, 2)
_odd_tracks = st.tuples(*[st.integers(0, 2)] * 5).filter(is_down)
any_tracks = st.sampled_from(list(TRACKS.values())) | _odd_tracks
_effects = st.builds(
    Effect, st.just("Hex"), _small, st.sampled_from(SCOPES), st.none() | st.integers(1, 4)
)
_powers = st.builds(
    Power,
    st.just("Gift"),
    bonuses=st.dictionaries(st.sampled_from(["speed", "toughness", "attack", "defense"]), _small),
    on=st.booleans(),
)


def _standing_wounds(track):
    return st.tuples(*(st.integers(0, boxes) for boxes in track[:3]), st.just(0), st.just(0))


@st.composite
def fighters(draw, tracks=any_tracks, most_coins=3, mid_round=False):
    """Someone standing, at the top of a round or partway through one."""
    track = draw(tracks)
    hero = Super(
        "Fighter",
        draw(st.sampled_from(["pc", "npc"])),
        effects=tuple(draw(st.lists(_effects, max_size=2))),
        attributes=dict.fromkeys(ATTRIBUTES, 0)
        | {name: draw(st.integers(-3, 3)) for name in ("brawn", "toughness", "speed")},
        disciplines={name: draw(st.integers(0, most_coins)) for name in ("Sword", "Shield")},
        powers=tuple(draw(st.lists(_powers, max_size=1))),
        attacks=(
            Attack("blade", draw(st.sampled_from(["brawn", "speed"])), "Sword", draw(_small)),
        ),
        defense=Defense("Shield", draw(st.integers(-1, 1))),
        track=track,
        wounds=draw(_standing_wounds(track)),
    )
    stance = Stance(carry=draw(st.integers(-3, 3)))
    if mid_round and draw(st.booleans()):
        stance = replace(
            stance,
            tactics=draw(_small),
            spent=draw(_small),
            defended=draw(st.booleans()),
            attacked=draw(st.booleans()),
            began=draw(st.none() | _standing_wounds(hero.wounds)),
        )
    return Fighter(hero, stance)


def throw_for(luck, method):
    """Some dice and heads that add up to `luck`."""
    net = min(luck, METHODS[method].reach)
    return Throw(method, net, heads=luck - net)
