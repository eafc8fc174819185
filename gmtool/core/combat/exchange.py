"""An exchange: all that the GM declares for one `attack` or `round`, and its legality."""

from collections.abc import Callable, Mapping
from dataclasses import field, replace
from typing import Literal

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.orders import Orders
from gmtool.core.combat.using import Use, after_use
from gmtool.core.combat.wounds import Boxes, Level, is_down
from gmtool.core.dice.rolls import KarmaDie, Term
from gmtool.core.errors import Fix
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character

RollKind = Literal["offense", "defense"]
Target = tuple[str, ...]
"""One fighter's key, or a mob's keys: the blow goes to the first one standing."""

_NO_ORDERS = Orders()


@frozen
class Strike:
    """One offense roll, and a blow at each target (R15)."""

    attacker: str
    targets: tuple[Target, ...]
    attack: str | None = None
    """Its label. None leaves it to her orders, and then to her usual attack."""


@frozen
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


@frozen
class Redirect:
    """The GM's answer for a blow whose target is down. No `target` skips it."""

    attacker: str
    nth: int
    slot: int
    target: str | None = None


@frozen
class Interruption:
    """Something that the GM allows while a roll is awaited. It has just one of the last five."""

    attacker: str
    nth: int
    slot: int | None
    """With those two, the blow that it comes before. None is that attack's offense roll."""
    keys: tuple[str, ...] = ()
    """Whose roll the modifier is for, who guards, or whose effects change."""
    modifier: Term | None = None
    covers: bool = False
    use: Use | None = None
    effect: Effect | None = None
    clears: tuple[str, ...] = ()


@frozen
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
    uses: tuple[Use, ...] = ()
    """These act in order, before any roll (R36)."""
    interruptions: tuple[Interruption, ...] = ()
    graze: bool = True

    def orders_for(self, key: str) -> Orders:
        return self.orders.get(key, _NO_ORDERS)

    def as_ordered(self, key: str, fighter: Fighter) -> Fighter:
        """The fighter with the tactics that this exchange gives her."""
        tactics = self.orders_for(key).tactics
        return fighter if tactics is None else fighter.standing(tactics=tactics)

    def attack_of(self, strike: Strike, fighter: Fighter) -> Attack:
        """The attack that she makes, with the GM's changes."""
        orders = self.orders_for(strike.attacker)
        attack = fighter.rules.find_attack(fighter.character, strike.attack or orders.attack)
        return attack if orders is _NO_ORDERS else orders.shaped(attack)

    @property
    def override(self) -> Fix:
        return Fix("attack_anyway", " NAME" if self.kind == "round" else "")

    def with_orders(self, key: str, orders: Orders) -> "Exchange":
        return replace(self, orders={**self.orders, key: orders})

    @property
    def all_uses(self) -> tuple[Use, ...]:
        return *self.uses, *(one.use for one in self.interruptions if one.use)

    @property
    def keys(self) -> list[str]:
        """Everyone whom it names."""
        named = [strike.attacker for strike in self.strikes]
        named += [key for strike in self.strikes for target in strike.targets for key in target]
        named += [orders.redirect for orders in self.orders.values() if orders.redirect]
        named += [redirect.target for redirect in self.redirects if redirect.target]
        named += [ward for orders in self.orders.values() for ward in orders.covers]
        named += [key for one in self.interruptions for key in one.keys]
        named += [key for use in self.all_uses for key in (use.user, *use.targets)]
        return list(dict.fromkeys([*named, *self.orders]))


def first_standing(target: Target, attacker: str, unfit: Callable[[str], int]) -> str:
    """Who takes a blow at `target`: the first of the fittest. See `unfitness`."""
    return min([key for key in target if key != attacker] or [attacker], key=unfit)


def unfitness(wounds: Boxes, character: Character) -> int:
    """A blow at a mob passes over those who are down, and then those who are out (R33)."""
    return 2 if is_down(wounds) else int(character.out)


def ready(exchange: Exchange, fighters: Mapping[str, Fighter]) -> dict[str, Fighter]:
    """Everyone as the first die is rolled: with their tactics, and the declared powers used."""
    now = {key: exchange.as_ordered(key, one) for key, one in fighters.items()}
    for use in exchange.uses:
        forced = replace(use, force=use.force or exchange.orders_for(use.user).force)
        now = after_use(forced, now, exchange.round_end, exchange.override)
    return now
