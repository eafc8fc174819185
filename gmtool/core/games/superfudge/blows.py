"""What goes into a SuperFudge offense and defense."""

from gmtool.core.combat.effects import effect_terms
from gmtool.core.combat.orders import Circumstances, Orders
from gmtool.core.combat.powers import power_terms
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.games.characters import Attack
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


def offense_plan(hero: Super, attack: Attack, now: Circumstances) -> RollPlan:
    """Dice + coins + attribute + weapon + offensive modifier."""
    orders = now.orders
    attribute = orders.attribute or attack.attribute
    discipline = attack.discipline if orders.discipline is None else orders.discipline
    named = attack.label not in GENERAL_BONUSES
    weapon = attack.weapon if orders.weapon is None else orders.weapon
    terms = [
        *attribute_terms(hero, attribute),
        *_flat("weapon", attack.label if named else "weapon", weapon),
        *power_terms(hero.powers, "attack"),
        *(power_terms(hero.powers, attack.label) if named else ()),
        *_flat("tactics", "tactics", now.tactics),
        *now.wound_terms,
        *effect_terms(hero.effects, "attack"),
        *_flat("modifier", "modifier", orders.mod or 0),
    ]
    coins = coins_for(hero, discipline, orders.coins)
    title = attack.label if named else attribute.title()
    return RollPlan(now.method, (), coins, discipline or "", tuple(terms), title=title)


def defense_plan(hero: Super, now: Circumstances) -> RollPlan:
    """Dice + coins + Speed portion + half Toughness + defensive modifier."""
    orders = now.orders
    discipline = orders.defense_discipline
    discipline = hero.defense.discipline if discipline is None else discipline
    terms = [
        *_speed_terms(hero, now),
        *_standing_terms(hero, orders),
        *_flat("tactics", "tactics", -now.tactics),
        *now.wound_terms,
        *effect_terms(hero.effects, "defense"),
    ]
    coins = coins_for(hero, discipline, orders.defense_coins)
    return RollPlan(now.method, (), coins, discipline or "", tuple(terms), title="defense")


def helpless_terms(hero: Super, orders: Orders) -> tuple[Term, ...]:
    """The whole defense of someone who is down and rolls nothing (R16)."""
    return (Term("down", "down", -2), *_standing_terms(hero, orders))


def _speed_terms(hero: Super, now: Circumstances) -> list[Term]:
    powers = power_terms(hero.powers, "speed")
    if now.portion == powered(hero, "speed"):
        terms = [Term("speed", "Speed", hero.attributes["speed"]), *powers]
    else:
        with_powers = "".join(f" with {power.label}" for power in powers)
        terms = [Term("speed", f"part of Speed{with_powers}", now.portion)]
    return terms + _flat("carry", "carried Speed", now.carry)


def _standing_terms(hero: Super, orders: Orders) -> list[Term]:
    """What protects her whether or not she can move."""
    toughness = hero.attributes["toughness"]
    terms = [Term("toughness", "half Toughness", half_toughness(toughness))]
    for power in power_terms(hero.powers, "toughness"):
        # The bonus goes in before halving (R9), so its term is what it adds to the half.
        gain = half_toughness(toughness + power.value) - half_toughness(toughness)
        terms.append(Term("power", f"{power.label} (halved)", gain))
        toughness += power.value
    return [
        *terms,
        *_flat("armor", "armor", hero.defense.armor),
        *power_terms(hero.powers, "defense"),
        *_flat("modifier", "modifier", orders.defense_mod or 0),
    ]
