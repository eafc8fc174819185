"""What a SuperFudge character costs at creation."""

from collections.abc import Iterator

from gmtool.core.budget import BUDGET_PARTS, Budget, budget_text
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import Fix
from gmtool.core.frozen import frozen
from gmtool.core.games.rules import Caution
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super
from gmtool.core.text.phrases import listed

ATTRIBUTE_COSTS = dict(enumerate((-15, -8, -3, 0, 3, 8, 15), -3))
DISCIPLINE_COSTS = dict(enumerate((1, 3, 6, 10, 15)))
_PROFESSIONAL, _EXPERT, _MASTER = 2, 3, 4


@frozen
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
    attributes = {n: rung_word(r) for n, r in hero.attributes.items() if r not in ATTRIBUTE_COSTS}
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
        if sum(coins >= _PROFESSIONAL for coins in hero.disciplines.values()) > 1:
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
