"""Raises in play, one step at a time (R7)."""

from dataclasses import replace

from gmtool.core.combat.powers import Power
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Quirk
from gmtool.core.games.rules import Purchase, Raise
from gmtool.core.games.superfudge.costs import attribute_cost, discipline_cost, off_the_tables
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super

ATTRIBUTE_RAISES = dict(enumerate((20, 15, 7, 4, 5, 7, 10), -3))
DISCIPLINE_RAISES = dict(enumerate((2, 3, 4, 5, 6)))


def attribute_raise(hero: Super, attribute: str) -> Raise:
    now = hero.attributes[attribute]
    return Raise(
        attribute.title(), rung_word(now), rung_word(now + 1), ATTRIBUTE_RAISES.get(now + 1)
    )


def discipline_raise(hero: Super, discipline: str) -> Raise:
    """The next level of a discipline, or the first of a new one."""
    now = hero.disciplines.get(discipline, -1)
    if now + 1 == len(DISCIPLINE_LEVELS):
        raise GmError(
            "against_rules",
            f"{hero.name} is a Super Master at {discipline}, and there is nothing higher.",
            "Raise something else.",
        )
    before = DISCIPLINE_LEVELS[now] if now >= 0 else None
    return Raise(discipline, before, DISCIPLINE_LEVELS[now + 1], DISCIPLINE_RAISES.get(now + 1))


def raises(hero: Super) -> list[Raise]:
    open_ended = [name for name, c in hero.disciplines.items() if c + 1 < len(DISCIPLINE_LEVELS)]
    return [
        *(attribute_raise(hero, name) for name in hero.attributes),
        *(discipline_raise(hero, name) for name in open_ended),
    ]


def raised(hero: Super, purchase: Purchase) -> tuple[Raise, Super]:
    name, cost = purchase.name, purchase.cost
    match purchase.kind:
        case "perk":
            return Raise(name, None, "perk", cost), replace(hero, perks=(*hero.perks, name))
        case "gift":
            return Raise(name, None, "gift", cost), replace(hero, gifts=(*hero.gifts, Quirk(name)))
        case "fault":
            kept = tuple(fault for fault in hero.faults if fault.name != name)
            return Raise(name, "fault", "gone", cost), replace(hero, faults=kept)
        case "power" if power := hero.power(name):
            step = Raise(name, "power", "greater power", cost)
            return step, hero.with_power(replace(power, cost=power.cost + (cost or 0)))
        case "power":
            return Raise(name, None, "power", cost), hero.with_power(Power(name, cost=cost or 0))
        case "attribute":
            step, so_far = attribute_raise(hero, name), attribute_cost(hero, name)
            hero = replace(hero, attributes={**hero.attributes, name: hero.attributes[name] + 1})
        case _:
            step, coins = discipline_raise(hero, name), hero.disciplines.get(name, -1) + 1
            so_far = discipline_cost(hero, name) if coins else 0
            hero = replace(hero, disciplines={**hero.disciplines, name: coins})
    step = step if cost is None else replace(step, cost=cost)
    return step, _repriced(hero, name, so_far + (step.cost or 0))


def _repriced(hero: Super, trait: str, price: int) -> Super:
    """A trait raised off the tables keeps what it has cost so far as its price."""
    prices = {name: value for name, value in hero.prices.items() if name != trait}
    if trait in off_the_tables(hero):
        prices[trait] = price
    return replace(hero, prices=prices)
