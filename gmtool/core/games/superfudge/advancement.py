"""Raises in play, one step at a time (R7)."""

from dataclasses import dataclass, replace

from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import DISCIPLINE_LEVELS, Super
from gmtool.core.games.superfudge.costs import attribute_cost, discipline_cost, off_the_tables
from gmtool.core.text.phrases import counted

ATTRIBUTE_RAISES = dict(enumerate((20, 15, 7, 4, 5, 7, 10), -3))
DISCIPLINE_RAISES = dict(enumerate((2, 3, 4, 5, 6)))


@dataclass(frozen=True)
class Raise:
    """One step up. `cost` is None where the GM must name it."""

    trait: str
    before: str | None
    after: str
    cost: int | None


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


def pay(hero: Super, what: str, cost: int | None) -> Super:
    if cost is None:
        raise GmError("against_rules", f"No table prices {what} (R7).", "Name it with --cost N.")
    if cost > hero.fudge_points:
        raise GmError(
            "not_enough_points",
            f"{what} costs {counted(cost, 'Fudge point')}, and {hero.name} has "
            f"{hero.fudge_points}.",
            "Wait for more, name another price with --cost N, or grant some with edit --points N.",
        )
    return replace(hero, fudge_points=hero.fudge_points - cost)


def raise_attribute(hero: Super, attribute: str, paid: int) -> Super:
    raised = replace(
        hero, attributes={**hero.attributes, attribute: hero.attributes[attribute] + 1}
    )
    return _repriced(raised, attribute, attribute_cost(hero, attribute) + paid)


def raise_discipline(hero: Super, discipline: str, paid: int) -> Super:
    coins = hero.disciplines.get(discipline, -1) + 1
    raised = replace(hero, disciplines={**hero.disciplines, discipline: coins})
    return _repriced(raised, discipline, discipline_cost(hero, discipline) + paid if coins else 0)


def _repriced(hero: Super, trait: str, price: int) -> Super:
    """A trait raised off the tables keeps what it has cost so far as its price."""
    prices = {name: value for name, value in hero.prices.items() if name != trait}
    if trait in off_the_tables(hero):
        prices[trait] = price
    return replace(hero, prices=prices)
