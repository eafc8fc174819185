"""What goes into a SuperFudge offense and defense."""

from gmtool.core.combat.effects import effect_terms
from gmtool.core.combat.orders import Circumstances
from gmtool.core.combat.powers import against_terms, power_terms
from gmtool.core.combat.wounds import is_down
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.games.superfudge.traits import (
    GENERAL_BONUSES,
    Super,
    attribute_terms,
    coins_for,
    powered,
)


def half_toughness(toughness: int) -> int:
    """Half, rounded toward Superb (R10)."""
    return -(-toughness // 2)


def _flat(kind: str, label: str, value: int) -> list[Term]:
    return [Term(kind, label, value)] if value else []


def offense_plan(hero: Super, now: Circumstances) -> RollPlan:
    """Dice + coins + attribute + weapon + offensive modifier."""
    attack, orders = now.attack, now.orders
    named = attack.label not in GENERAL_BONUSES
    terms = [
        *attribute_terms(hero, attack.attribute),
        *_flat("weapon", attack.label if named else "weapon", attack.weapon),
        *power_terms(hero.powers, "attack", attack.label if named else ""),
        *_flat("tactics", "tactics", now.tactics),
        *now.wound_terms,
        *hero.roll_terms("attack"),
        *_flat("modifier", "modifier", orders.mod or 0),
    ]
    coins = coins_for(hero, attack.discipline, orders.coins)
    title = attack.label if named else attack.attribute.title()
    return RollPlan(now.method, (), coins, attack.discipline or "", tuple(terms), title=title)


def defense_plan(hero: Super, now: Circumstances) -> RollPlan:
    """Dice + coins + Speed portion + half Toughness + defensive modifier, or else as R30 has it."""
    vs, discipline = now.attack.vs, now.orders.defense_discipline
    if discipline is None and not vs:
        discipline = hero.defense.discipline
    terms = [
        *([] if vs else _speed_terms(hero, now)),
        *_standing_terms(hero, now),
        *_flat("tactics", "tactics", -now.tactics),
        *now.wound_terms,
        *(hero.roll_terms() if vs else hero.roll_terms("defense")),
    ]
    coins, title = coins_for(hero, discipline, now.orders.defense_coins), vs.title() or "defense"
    return RollPlan(now.method, (), coins, discipline or "", tuple(terms), title=title)


def helpless_terms(hero: Super, now: Circumstances) -> tuple[Term, ...]:
    """The whole defense of someone who rolls nothing (R16, R33). Another's shield still holds."""
    shields = [effect for effect in hero.effects if effect.giver and not now.attack.vs]
    state = Term("down", "down" if is_down(now.wounds) else "out", -2)
    return (state, *_standing_terms(hero, now), *effect_terms(shields, "defense"))


def _speed_terms(hero: Super, now: Circumstances) -> list[Term]:
    boosts = hero.boosts("speed", hero.attributes["speed"])
    if now.portion == powered(hero, "speed"):
        terms = [Term("speed", "Speed", hero.attributes["speed"]), *boosts]
    else:
        with_boosts = "".join(f" with {boost.label}" for boost in boosts)
        terms = [Term("speed", f"part of Speed{with_boosts}", now.portion)]
    return terms + _flat("carry", "carried Speed", now.carry)


def _armor_terms(hero: Super) -> list[Term]:
    toughness = hero.attributes["toughness"]
    terms = [Term("toughness", "half Toughness", half_toughness(toughness))]
    for boost in hero.boosts("toughness", toughness):
        # The bonus goes in before halving (R9), so its term is what it adds to the half.
        gain = half_toughness(toughness + boost.value) - half_toughness(toughness)
        terms.append(Term(boost.kind, f"{boost.label} (halved)", gain))
        toughness += boost.value
    return [
        *terms,
        *_flat("armor", "armor", hero.defense.armor),
        *power_terms(hero.powers, "defense"),
    ]


def _standing_terms(hero: Super, now: Circumstances) -> list[Term]:
    """What protects her whether or not she can move."""
    return [
        *(attribute_terms(hero, now.attack.vs) if now.attack.vs else _armor_terms(hero)),
        *against_terms(hero.powers, now.attack.kind),
        *_flat("modifier", "modifier", now.orders.defense_mod or 0),
    ]
