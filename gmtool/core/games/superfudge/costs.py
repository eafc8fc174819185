"""What a SuperFudge character costs at creation, and what her raises cost in play (R7)."""

from collections.abc import Iterator
from dataclasses import replace

from gmtool.core.combat.powers import Power
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Quirk
from gmtool.core.games.rules import Caution, Purchase, Raise
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super
from gmtool.core.settings import BUDGET_PARTS, Budget, budget_text
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class

ATTRIBUTE_COSTS = dict(enumerate((-15, -8, -3, 0, 3, 8, 15), -3))
DISCIPLINE_COSTS = dict(enumerate((1, 3, 6, 10, 15)))
# What it costs in play to rise to each rating, or to each number of coins.
ATTRIBUTE_RAISES = dict(enumerate((20, 15, 7, 4, 5, 7, 10), -3))
DISCIPLINE_RAISES = dict(enumerate((2, 3, 4, 5, 6)))
_PROFESSIONAL, _EXPERT, _MASTER = 2, 3, 4


@value_class
class Cost:
    attributes: int
    disciplines: int
    gifts: int
    """Gifts less faults, plus the price of powers (R6)."""

    @property
    def parts(self) -> tuple[int, int, int]:
        return self.attributes, self.disciplines, self.gifts

    @property
    def total(self) -> int:
        return sum(self.parts)


def _price(table: dict[int, int], rating: int, gm_price: int | None) -> int:
    if rating not in table and gm_price is not None:
        return gm_price
    return table[max(min(table), min(rating, max(table)))]


def attribute_cost(hero: Super, attribute: str) -> int:
    """Off the table it is the GM's price or, until there is one, the table's nearest."""
    return _price(ATTRIBUTE_COSTS, hero.attributes[attribute], hero.prices.get(attribute))


def discipline_cost(hero: Super, discipline: str) -> int:
    return _price(DISCIPLINE_COSTS, hero.disciplines[discipline], hero.prices.get(discipline))


def creation_cost(hero: Super) -> Cost:
    return Cost(
        sum(attribute_cost(hero, name) for name in hero.attributes),
        sum(discipline_cost(hero, name) for name in hero.disciplines),
        sum(gift.points for gift in hero.gifts)
        - sum(fault.points for fault in hero.faults)
        + sum(power.cost for power in hero.powers),
    )


def off_the_tables(hero: Super) -> dict[str, str]:
    """The traits that only the GM can price (R7), each with its rating's word."""
    attributes = {
        name: rung_word(rating)
        for name, rating in hero.attributes.items()
        if rating not in ATTRIBUTE_COSTS
    }
    return attributes | {
        name: DISCIPLINE_LEVELS[coins]
        for name, coins in hero.disciplines.items()
        if coins not in DISCIPLINE_COSTS
    }


def unpriced(hero: Super) -> dict[str, str]:
    return {name: word for name, word in off_the_tables(hero).items() if name not in hero.prices}


def overspending(cost: Cost, budget: Budget) -> list[str]:
    """A phrase for each part of the budget that `cost` goes past."""
    if not budget:
        return []
    spent = {"all": cost.total}
    if len(budget) == 3:
        spent = dict(zip(BUDGET_PARTS, cost.parts, strict=True))
    return [
        f"{points} of {allowed} {'in' if part == 'all' else 'on'} {part}"
        for (part, points), allowed in zip(spent.items(), budget, strict=True)
        if points > allowed
    ]


def rarity_warnings(hero: Super) -> list[str]:
    """What is unusual in a PC's disciplines. These never refuse (R8)."""
    if not hero.pc:
        return []
    experts = [name for name, coins in hero.disciplines.items() if coins == _EXPERT]
    masters = [name for name, coins in hero.disciplines.items() if coins >= _MASTER]
    warnings = []
    if len(experts) > 1:
        warnings.append(f"{hero.name} is an Expert at {listed(experts)}; one is usual (R8).")
    if masters:
        warnings.append(f"{hero.name} is a Master at {listed(masters)}, which is rare (R8).")
        if sum(1 for coins in hero.disciplines.values() if coins >= _PROFESSIONAL) > 1:
            warnings.append("A Master seldom has time to be Professional at anything else (R8).")
    return warnings


def cautions(hero: Super, budget: Budget) -> Iterator[Caution]:
    for trait, word in unpriced(hero).items():
        text = f"No table prices {trait} at {word} (R7), so it counts as the nearest level."
        yield Caution(text, "against_rules", Fix("name_price", trait))
    if hero.pc and (over := overspending(creation_cost(hero), budget)):
        spent = f"{listed(over)} (budget {budget_text(budget)})."
        text, fix = f"{hero.name} spends {spent}", Fix("over_budget")
        yield Caution(text, "over_budget", fix, f"Over budget: {spent}")
    yield from map(Caution, rarity_warnings(hero))


def _attribute_raise(hero: Super, attribute: str) -> Raise:
    rating = hero.attributes[attribute]
    return Raise(
        attribute.title(),
        rung_word(rating),
        rung_word(rating + 1),
        ATTRIBUTE_RAISES.get(rating + 1),
    )


def _discipline_raise(hero: Super, discipline: str) -> Raise:
    """The next level of a discipline, or the first of a new one."""
    coins = hero.disciplines.get(discipline, -1)
    if coins + 1 == len(DISCIPLINE_LEVELS):
        raise GmError(
            "against_rules",
            f"{hero.name} is a Super Master at {discipline}, and there is nothing higher.",
            "Raise something else.",
        )
    before = DISCIPLINE_LEVELS[coins] if coins >= 0 else None
    return Raise(discipline, before, DISCIPLINE_LEVELS[coins + 1], DISCIPLINE_RAISES.get(coins + 1))


def raises(hero: Super) -> list[Raise]:
    below_the_top = [
        name for name, coins in hero.disciplines.items() if coins + 1 < len(DISCIPLINE_LEVELS)
    ]
    return [
        *(_attribute_raise(hero, name) for name in hero.attributes),
        *(_discipline_raise(hero, name) for name in below_the_top),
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
            step, so_far = _attribute_raise(hero, name), attribute_cost(hero, name)
            hero = replace(hero, attributes={**hero.attributes, name: hero.attributes[name] + 1})
        case _:
            step, coins = _discipline_raise(hero, name), hero.disciplines.get(name, -1) + 1
            so_far = discipline_cost(hero, name) if coins else 0
            hero = replace(hero, disciplines={**hero.disciplines, name: coins})
    if cost is not None:
        step = replace(step, cost=cost)
    return step, _repriced(hero, name, so_far + (step.cost or 0))


def _repriced(hero: Super, trait: str, price: int) -> Super:
    """A trait raised off the tables keeps what it has cost so far as its price."""
    prices = {name: value for name, value in hero.prices.items() if name != trait}
    if trait in off_the_tables(hero):
        prices[trait] = price
    return replace(hero, prices=prices)
