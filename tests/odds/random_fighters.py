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


_COUNTING = ["brawn", "toughness", "speed", "spirit"]
_rounds = st.none() | st.integers(1, 3)
_names = st.sampled_from(["Hex", "Daze", "Hold"])
_inflicted = st.builds(Effect, _names, _small, st.sampled_from([*SCOPES, *_COUNTING])) | st.builds(
    Effect, _names, out=st.just(True)
)


def _sometimes(usual, other):
    return st.sampled_from([False, False, True]).flatmap(
        lambda rare: other if rare else st.just(usual)
    )


@st.composite
def riders(draw, effects=True):
    """The parts that make an attack more than a plain blow."""
    parts = {
        "vs": draw(_sometimes("", st.sampled_from(_COUNTING))),
        "kind": draw(st.sampled_from(["", "fire", "Shock"])),
        "nonlethal": draw(st.booleans()),
    }
    how = draw(st.sampled_from([None, "inflicts", "also"])) if effects else None
    return parts | ({how: draw(_inflicted)} if how else {})


@st.composite
def _any_power(draw, name, solvable):
    attack = Attack(
        name,
        draw(st.sampled_from(_COUNTING)),
        draw(st.sampled_from([None, "Sword", "Shield"])),
        draw(_small),
        **draw(riders(effects=not solvable)),
    )
    few = st.just(0) if solvable else _sometimes(0, st.integers(1, 2))
    power = Power(
        name,
        bonuses=draw(st.dictionaries(st.sampled_from([*SCOPES, *_COUNTING]), _small, max_size=2)),
        ratings=draw(st.dictionaries(st.sampled_from(_COUNTING), _small, max_size=1)),
        against=draw(st.dictionaries(st.sampled_from(["Fire", "shock"]), _small)),
        form=draw(st.booleans()),
        extra_attacks=draw(few),
        regen=draw(few),
        heals=draw(few),
        attack=draw(st.sampled_from([attack, attack, None])),
        uses=draw(st.integers(0, 3)),
        rounds=draw(st.integers(0, 3)),
    )
    power = power.switched(on=draw(st.sampled_from([True, True, True, False])))
    return power.used_once() if draw(st.booleans()) else power


@st.composite
def supers(draw, solvable=False, **kinds):
    """Someone with powers of every part, or only with those that leave a duel exact."""
    fighter = draw(fighters(**kinds))
    hero = replace(fighter.character, usual=draw(st.sampled_from(["Ray", "Ray", "Shape", ""])))
    for name in ("Ray", "Shape"):
        hero = hero.with_power(draw(_any_power(name, solvable)))
    if solvable:
        return Fighter(hero, fighter.stance)
    gift = st.builds(
        Effect, st.just("Ward"), _small, st.just("defense"), _rounds, giver=st.just("x")
    )
    struck = st.builds(replace, _inflicted, rounds=_rounds, waiting=st.booleans())
    effects = (*hero.effects, *draw(_sometimes([], st.lists(gift | struck, max_size=2))))
    wounds = draw(st.sampled_from([hero.wounds] * 7 + [hero.track]))
    return Fighter(replace(hero, effects=effects, wounds=wounds), fighter.stance)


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
