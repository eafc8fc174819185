"""One blow: the offense, the defense, and what came of them."""

from dataclasses import dataclass
from typing import Literal

from gmtool.core.combat.effects import effect_terms
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import UNHURT, Boxes, Level
from gmtool.core.dice.rolls import KarmaDie, Roll, Roller, RollPlan, Term
from gmtool.core.dice.throws import Throw
from gmtool.core.games.characters import Super
from gmtool.core.games.superfudge.traits import (
    GENERAL_BONUSES,
    attribute_terms,
    coins_for,
    find_attack,
    power_terms,
    wound_terms,
)

Outcome = Literal["hit", "miss", "lost", "skipped"]


@dataclass(frozen=True)
class Orders:
    """The GM's word on one fighter's rolls. None leaves the sheet's habit; "" is no discipline."""

    attack: str | None = None
    attribute: str | None = None
    discipline: str | None = None
    coins: int | None = None
    weapon: int | None = None
    mod: int | None = None
    defense_discipline: str | None = None
    defense_coins: int | None = None
    defense_mod: int | None = None
    tactics: int | None = None
    no_penalty: bool = False
    extra: bool = False
    force: bool = False
    speed: tuple[int | None, ...] = ()
    """Portions of fresh Speed for her defenses, in order. None takes the default."""
    dice: tuple[Throw, ...] = ()
    defense_dice: tuple[Throw, ...] = ()
    redirect: str | None = None
    """Whom she strikes instead if her target is down."""


@dataclass(frozen=True)
class Blow:
    attacker: Roller
    defender: Roller
    offense: Roll
    defense: Roll | None
    outcome: Outcome
    nth: int = 0
    """Which of the attacker's attacks this is, from 0."""
    slot: int = 0
    """Which of that attack's targets this is, from 0."""
    wound: Level | None = None
    marked: Level | None = None
    karma: KarmaDie | None = None
    track: Boxes = UNHURT
    wounds: Boxes = UNHURT
    """The defender's marks after the blow."""

    @property
    def margin(self) -> int | None:
        return None if self.defense is None else self.offense.total - self.defense.total


def half_toughness(toughness: int) -> int:
    """Half, rounded toward Superb (R10)."""
    return -(-toughness // 2)


def _flat(kind: str, label: str, value: int) -> list[Term]:
    return [Term(kind, label, value)] if value else []


def offense_plan(fighter: Fighter, orders: Orders, wounds: Boxes, method: str) -> RollPlan:
    """Dice + coins + attribute + weapon + offensive modifier. `wounds` are those that count."""
    hero = fighter.character
    attack = find_attack(hero, orders.attack)
    attribute = orders.attribute or attack.attribute
    discipline = attack.discipline if orders.discipline is None else orders.discipline
    named = attack.label not in GENERAL_BONUSES
    weapon = attack.weapon if orders.weapon is None else orders.weapon
    terms = [
        *attribute_terms(hero, attribute),
        *_flat("weapon", attack.label if named else "weapon", weapon),
        *power_terms(hero, "attack"),
        *(power_terms(hero, attack.label) if named else ()),
        *_flat("tactics", "tactics", fighter.stance.tactics),
        *wound_terms(wounds, orders.no_penalty),
        *effect_terms(hero.effects, "attack"),
        *_flat("modifier", "modifier", orders.mod or 0),
    ]
    coins = coins_for(hero, discipline, orders.coins)
    title = attack.label if named else attribute.title()
    return RollPlan(method, (), coins, discipline or "", tuple(terms), title=title)


def defense_plan(
    fighter: Fighter, orders: Orders, wounds: Boxes, method: str, portion: int
) -> RollPlan:
    """Dice + coins + Speed portion + half Toughness + defensive modifier."""
    hero = fighter.character
    discipline = orders.defense_discipline
    discipline = hero.defense.discipline if discipline is None else discipline
    terms = [
        *_speed_terms(fighter, portion),
        *_standing_terms(hero, orders),
        *_flat("tactics", "tactics", -fighter.stance.tactics),
        *wound_terms(wounds, orders.no_penalty),
        *effect_terms(hero.effects, "defense"),
    ]
    coins = coins_for(hero, discipline, orders.defense_coins)
    return RollPlan(method, (), coins, discipline or "", tuple(terms), title="defense")


def helpless_terms(hero: Super, orders: Orders) -> tuple[Term, ...]:
    """The whole defense of someone who is down and rolls nothing (R16)."""
    return (Term("down", "down", -2), *_standing_terms(hero, orders))


def _speed_terms(fighter: Fighter, portion: int) -> list[Term]:
    powers = power_terms(fighter.character, "speed")
    if portion == fighter.speed:
        terms = [Term("speed", "Speed", fighter.character.attributes["speed"]), *powers]
    else:
        with_powers = "".join(f" with {power.label}" for power in powers)
        terms = [Term("speed", f"part of Speed{with_powers}", portion)]
    return terms + _flat("carry", "carried Speed", fighter.carry)


def _standing_terms(hero: Super, orders: Orders) -> list[Term]:
    """What protects her whether or not she can move."""
    toughness = hero.attributes["toughness"]
    terms = [Term("toughness", "half Toughness", half_toughness(toughness))]
    for power in power_terms(hero, "toughness"):
        # The bonus goes in before halving (R9), so its term is what it adds to the half.
        gain = half_toughness(toughness + power.value) - half_toughness(toughness)
        terms.append(Term("power", f"{power.label} (halved)", gain))
        toughness += power.value
    return [
        *terms,
        *_flat("armor", "armor", hero.defense.armor),
        *power_terms(hero, "defense"),
        *_flat("modifier", "modifier", orders.defense_mod or 0),
    ]
