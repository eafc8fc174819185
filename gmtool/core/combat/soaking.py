"""Pools that take harm for a fighter (R56)."""

from collections.abc import Iterator, Mapping

from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.gifts import holders_of
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import WOUND_LEVELS, Boxes, Level, wound_for_margin
from gmtool.core.value_class import value_class


@value_class
class Soak:
    """What one pool took of one blow."""

    owner: str
    power: str
    amount: int
    left: int


def _pools_over(key: str, fighters: Mapping[str, Fighter]) -> Iterator[tuple[str, Power]]:
    """Each soaking power that is used on her, with its owner, and then her own."""
    character = fighters[key].character
    for giver, name in dict.fromkeys((effect.giver, effect.name) for effect in character.effects):
        power = fighters[giver].character.power(name) if giver in fighters else None
        if power and power.pool:
            yield giver, power
    for power in character.powers:
        if power.pool and not holders_of(fighters, key, power.name):
            yield key, power


def soaks_of(
    harm: int, key: str, fighters: Mapping[str, Fighter], judged: Mapping[str, Boxes]
) -> tuple[Soak, ...]:
    """What the pools over her take from a blow's margin or damage, each in its turn."""
    soaks = []
    for owner, power in _pools_over(key, fighters):
        if harm > 0 and not fighters[owner].character.blocker(power, judged[owner]):
            amount = min(harm, power.pool)
            soaks.append(Soak(owner, power.name, amount, power.pool - amount))
            harm -= amount
    return tuple(soaks)


def wound_past(soaks: tuple[Soak, ...], harm: int, wound: Level) -> Level | None:
    """The wound of the harm that is left. A graze stays a graze, so it is never the worse."""
    rest = wound_for_margin(harm - sum(soak.amount for soak in soaks))
    return min(rest, wound, key=WOUND_LEVELS.index) if rest else None
