"""Fighters of every kind, for the tests that hold the odds to the real rules."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.combat.effects import SCOPES, Effect
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import TRACKS, is_down
from gmtool.core.dice.methods import METHODS, Throw
from gmtool.core.games.characters import Defense
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.core.games.superfudge.traits import ATTRIBUTES, Super
from gmtool.core.settings import Settings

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


# Powers are drawn evenly from a seed, since Hypothesis favors zeros, which make most parts idle.
_seeded = st.integers(0, 2**32).map(Random)
_COUNTING = ["brawn", "toughness", "speed", "spirit"]


def _numbers(random, names, most):
    return {name: random.randint(-2, 2) for name in random.sample(names, random.randint(0, most))}


def _effect(random):
    name = random.choice(["Hex", "Daze", "Hold"])
    if random.random() < 0.2:
        return Effect(name, out=True)
    if random.random() < 0.25:
        return random.choice([Effect(name, wound="scratch"), Effect(name, powerless=True)])
    return Effect(name, random.choice([-2, -1, 1]), random.choice([*SCOPES, "all", *_COUNTING]))


def _riders(random, *, effects=True):
    parts = {
        "vs": random.choice(["", "", "", "", "spirit", "speed"]),
        "kind": random.choice(["", "fire", "Shock"]),
        "nonlethal": random.random() < 0.5,
    }
    how = random.choice([None, "inflicts", "also", "also"]) if effects else None
    return parts | ({how: _effect(random)} if how else {})


def _power(random, name, *, solvable):
    attribute, discipline = random.choice(_COUNTING), random.choice([None, "Sword", "Shield"])
    parts = _riders(random, effects=not solvable)
    attack = Attack(name, attribute, discipline, random.randint(-1, 2), **parts)
    few = [0] if solvable else [0, 0, 0, 1, 2]
    power = Power(
        name,
        bonuses=_numbers(random, [*SCOPES, *_COUNTING], 2),
        ratings=_numbers(random, _COUNTING, 1),
        against=_numbers(random, ["Fire", "shock"], 2),
        immune=tuple(random.choice([[]] * 8 + [["physical"], ["all"]])),
        unless=tuple(random.choice([[], [], [], ["Daze"]])),
        only=tuple(random.choice([[]] * 9 + [["Hex"]])),
        busy=not solvable and random.random() < 0.05,
        area=random.random() < 0.2,
        stacks=random.random() < 0.2,
        form=random.random() < 0.3,
        extra_attacks=random.choice(few),
        regen=random.choice(few),
        heals=random.choice(few),
        attack=attack if random.random() < 0.8 else None,
        uses=random.choice([0, 0, 1, 3, 5]),
        rounds=random.randint(0, 3),
    ).switched(on=random.random() < 0.85)
    if solvable and power.timed and not power.uses:
        # She would use it again and again, and the rounds would never become alike.
        power = replace(power, uses=2)
    return power.used_once() if random.random() < 0.3 else power


def _empowered(fighter, random, solvable):
    hero = replace(fighter.character, usual=random.choice(["Ray", "Ray", "Shape", ""]))
    for name in ("Ray", "Shape"):
        hero = hero.with_power(_power(random, name, solvable=solvable))
    if not solvable:
        rounds = random.choice([None, 1, 2])
        gift = Effect("Ward", 2, "defense", rounds, giver="someone")
        struck = replace(_effect(random), rounds=rounds, waiting=random.random() < 0.5)
        effects = (*hero.effects, *(one for one in (gift, struck) if random.random() < 0.3))
        wounds = hero.track if random.random() < 0.1 else hero.wounds
        hero = replace(hero, effects=effects, wounds=wounds)
    return Fighter(hero, fighter.stance)


def riders():
    """The parts that make an attack more than a plain blow."""
    return _seeded.map(_riders)


def supers(*, solvable=False, **kinds):
    """Someone with powers of every part, or only with those that leave a duel exact."""
    return st.builds(_empowered, fighters(**kinds), _seeded, st.just(solvable))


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


def _factor(random):
    return Factor(random.choice(["", "Brawn", "Toughness"]), random.randint(-1, 4))


def _in_fudge(fighter, random):
    """The same powers, effects and wounds, on traits of the same names."""
    hero, skills = fighter.character, ["Sword", "Shield", "Dodge"]

    def armed(attack):
        parts = {"attribute": random.choice(skills), "odf": _factor(random)}
        shot = random.choice([None, None, None, "ranged", "thrown"])
        return attack and replace(attack, discipline=None, weapon=0, shot=shot, **parts)

    def converted(power):
        bonuses = {**power.bonuses, **_numbers(random, ["odf", "ddf", "sword"], 1)}
        return replace(power, bonuses=bonuses, attack=armed(power.attack))

    one = FudgeCharacter(
        **{part: getattr(hero, part) for part in ("name", "role", "effects", "track", "wounds")},
        attributes={name.title(): random.randint(-1, 2) for name in _COUNTING},
        skills={name: random.randint(-2, 2) for name in random.sample(skills, 2)},
        scale=random.choice([0, 0, -1, 2]),
        powers=tuple(map(converted, hero.powers)),
        usual=hero.usual,
        attacks=tuple(map(armed, hero.attacks)) if random.random() < 0.9 else (),
        defense=Defense(random.choice([None, *skills]), ddf=random.choice([None, _factor(random)])),
    )
    return Fighter(one, replace(fighter.stance, carry=0, spent=0))


def fudge_fighters(*, solvable=False):
    """With powers or without. Unless her duels are to be exact, she may be partway into a round."""
    kinds = fighters(mid_round=not solvable) | supers(solvable=solvable, mid_round=not solvable)
    return st.builds(_in_fudge, kinds, _seeded)


def house(method="4dF", round_end=False, graze=True):
    return Settings(
        method=method, wounds_apply="round-end" if round_end else "at-once", graze=graze
    )


def throw_for(luck, method):
    """Some dice and heads that add up to `luck`."""
    net = min(luck, METHODS[method].reach)
    return Throw(method, net, heads=luck - net)
