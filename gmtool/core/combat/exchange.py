"""An exchange: all that the GM declares for one `attack` or `round`, and its legality."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from gmtool.core.combat.blows import defense_plan, offense_plan
from gmtool.core.combat.fighters import Fighter, check_portions
from gmtool.core.combat.orders import Orders
from gmtool.core.combat.wounds import UNHURT, Level, condition, is_down
from gmtool.core.dice.rolls import KarmaDie, check_heads
from gmtool.core.errors import Fix, GmError

RollKind = Literal["offense", "defense"]
Target = tuple[str, ...]
"""One fighter's key, or a mob's keys: the blow goes to the first one standing."""

_NO_ORDERS = Orders()


@dataclass(frozen=True)
class Strike:
    """One offense roll, and a blow at each target (R15)."""

    attacker: str
    targets: tuple[Target, ...]


@dataclass(frozen=True)
class Forced:
    """A karma die spent on one side of one blow (R20)."""

    attacker: str
    nth: int
    slot: int
    defender: str
    side: RollKind
    die: KarmaDie
    wound: Level | None = None

    @property
    def hits(self) -> bool:
        return (self.side == "offense") == (self.die == "white")

    def covers(self, attacker: str, nth: int, slot: int, defender: str) -> bool:
        """The die follows the PC's own roll, even if an amendment changes the other side."""
        same_roll = slot == self.slot if self.side == "offense" else defender == self.defender
        return same_roll and (attacker, nth) == (self.attacker, self.nth)


@dataclass(frozen=True)
class Redirect:
    """The GM's answer for a blow whose target is down. No `target` skips it."""

    attacker: str
    nth: int
    slot: int
    target: str | None = None


@dataclass(frozen=True)
class Exchange:
    """With the fighters' state, this settles every blow: nothing else goes in."""

    kind: Literal["attack", "round"]
    strikes: tuple[Strike, ...]
    seed: int
    orders: Mapping[str, Orders] = field(default_factory=dict)
    in_fight: bool = False
    method: str = "4dF"
    round_end: bool = False
    """The house rule `wounds-apply round-end` (R13)."""
    forced: tuple[Forced, ...] = ()
    redirects: tuple[Redirect, ...] = ()

    def orders_for(self, key: str) -> Orders:
        return self.orders.get(key, _NO_ORDERS)

    def as_ordered(self, key: str, fighter: Fighter) -> Fighter:
        """The fighter with the tactics that this exchange gives her."""
        tactics = self.orders_for(key).tactics
        return fighter if tactics is None else fighter.standing(tactics=tactics)

    def with_orders(self, key: str, orders: Orders) -> "Exchange":
        return replace(self, orders={**self.orders, key: orders})

    @property
    def keys(self) -> list[str]:
        """Everyone whom it names."""
        named = [strike.attacker for strike in self.strikes]
        named += [key for strike in self.strikes for target in strike.targets for key in target]
        named += [orders.redirect for orders in self.orders.values() if orders.redirect]
        named += [redirect.target for redirect in self.redirects if redirect.target]
        return list(dict.fromkeys([*named, *self.orders]))


def first_standing(target: Target, attacker: str, stands: Callable[[str], bool]) -> str:
    """Who takes a blow at `target`. With no one up, it is the first of them."""
    choices = [key for key in target if key != attacker] or [attacker]
    return next(filter(stands, choices), choices[0])


def check_exchange(exchange: Exchange, fighters: Mapping[str, Fighter]) -> None:
    """Refuse what the rules don't allow, before any die is rolled."""
    for strike in exchange.strikes:
        name = fighters[strike.attacker].name
        redirect = exchange.orders_for(strike.attacker).redirect
        if (strike.attacker,) in strike.targets or redirect == strike.attacker:
            raise GmError(
                "against_rules",
                f"{name} can't be both attacker and target.",
                "Name someone else, or mark the harm with wound.",
            )
        if len(set(strike.targets)) < len(strike.targets):
            raise GmError(
                "against_rules",
                f"{name}'s attack names one target twice.",
                "Name each target once. For copies, give their numbers (t1,t2).",
            )
    for key, count in Counter(strike.attacker for strike in exchange.strikes).items():
        _check_attacker(exchange, fighters[key], exchange.orders_for(key), count)
    for key, orders in exchange.orders.items():
        fighter, wounds = fighters[key], fighters[key].character.wounds
        check_portions(fighter, [portion for portion in orders.speed if portion is not None])
        for throw in orders.dice:
            coins = offense_plan(fighter, orders, wounds, exchange.method).coins
            check_heads(throw, coins, f"{fighter.name}'s attack")
        for throw in orders.defense_dice:
            coins = defense_plan(fighter, orders, UNHURT, exchange.method)[0].coins
            check_heads(throw, coins, f"{fighter.name}'s defense")


def _check_attacker(exchange: Exchange, fighter: Fighter, orders: Orders, attacks: int) -> None:
    who = " NAME" if exchange.kind == "round" else ""
    wounds = fighter.judged_wounds(exchange.round_end)
    if is_down(wounds) and not orders.force:
        message = f"{fighter.name} is {condition(wounds)}, and can't attack."
        raise GmError("against_rules", message, fix=Fix("attack_anyway", who))
    if attacks + fighter.stance.attacked > 1 and not orders.extra:
        fix = Fix("close_round" if fighter.stance.attacked else "extra_attack", who)
        message = f"{fighter.name} would attack twice in one round (R15)."
        raise GmError("against_rules", message, fix=fix)
