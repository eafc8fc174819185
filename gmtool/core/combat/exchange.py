"""An exchange: all that the GM declares for one `attack` or `round`, and the blows it comes to."""

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import Any, Literal

from gmtool.core.combat.attacks import Attack, Circumstances, Judge, Orders, margin_over
from gmtool.core.combat.effects import Effect, with_effects
from gmtool.core.combat.fighters import Fighter, check_portions, default_portion
from gmtool.core.combat.firing import Chain
from gmtool.core.combat.soaking import Soak
from gmtool.core.combat.using import Use, after_uses
from gmtool.core.combat.wounds import UNHURT, Boxes, Level, is_down, take_wound
from gmtool.core.dice.rolls import KarmaDie, Roll, Roller, RollPlan, Term
from gmtool.core.errors import Fix
from gmtool.core.games.characters import Character, Combatant, remembered
from gmtool.core.games.rules import combat_rules
from gmtool.core.value_class import replace, value_class

RollKind = Literal["offense", "defense"]
Outcome = Literal["hit", "miss", "lost", "skipped"]
"""A blow is lost if its attacker can no longer act, and skipped if its target is down."""
Target = tuple[str, ...]
"""One fighter's key, or a mob's keys: the blow goes to the first one standing."""
Place = tuple[str, int, int | None]
"""An attacker, which of her attacks, and which of its blows. None is its offense roll."""

ANY_ATTACK = "*"
"""In `Exchange.faced`: dice that were typed, but belong to no attack at present."""
_NO_ORDERS = Orders()


@value_class
class Strike:
    """One offense roll, and a blow at each target (R15)."""

    attacker: str
    targets: tuple[Target, ...]
    attack: str | None = None
    """Its label. None leaves it to her orders, and then to her usual attack."""
    difficulty: int | None = None
    """For a shot (R58). Her orders come before it."""


@value_class
class Forced:
    """A karma die spent on one side of one blow (R20)."""

    attacker: str
    nth: int
    slot: int
    defender: str
    side: RollKind
    die: KarmaDie
    wound: Level | None = None
    by: str = ""
    """The name of whoever gave it, while the exchange was paused."""

    @property
    def key(self) -> str:
        """Whose roll it is on."""
        return self.attacker if self.side == "offense" else self.defender

    @property
    def hits(self) -> bool:
        return (self.side == "offense") == (self.die == "white")

    def covers(self, attacker: str, nth: int, slot: int, defender: str) -> bool:
        """Whether it is on this blow. It stays with the PC's roll if the other is amended."""
        same_roll = slot == self.slot if self.side == "offense" else defender == self.defender
        return same_roll and (attacker, nth) == (self.attacker, self.nth)


@value_class
class Redirect:
    """The GM's answer for a blow whose target is down. No `target` skips it."""

    attacker: str
    nth: int
    slot: int
    target: str | None = None


@value_class
class Interruption:
    """Something that the GM allows while a roll is awaited.

    It is just one of these: a modifier, a guard, a use of a power, an effect, or a clearing.
    """

    attacker: str
    nth: int
    slot: int | None
    """Which blow of the attacker's `nth` attack it comes before. None is the offense roll."""
    keys: tuple[str, ...] = ()
    """Whose roll the modifier is for, who guards, or whose effects change."""
    modifier: Term | None = None
    covers: bool = False
    use: Use | None = None
    effect: Effect | None = None
    clears: tuple[str, ...] = ()

    @property
    def place(self) -> Place:
        return self.attacker, self.nth, self.slot


@value_class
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
    onlookers: tuple[str, ...] = ()
    """Those who take no part, but whom a power links to someone who does."""
    faced: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each of a fighter's defense dice, the `attack_id` that it was typed for, if it was.

    So typed dice stay with their blow when karma or an amendment changes the blows' order.
    """

    def orders_for(self, key: str) -> Orders:
        return self.orders.get(key, _NO_ORDERS)

    def as_ordered(self, key: str, fighter: Fighter) -> Fighter:
        """The fighter with the tactics that this exchange gives her."""
        tactics = self.orders_for(key).tactics
        return fighter if tactics is None else fighter.with_stance(tactics=tactics)

    def attack_of(self, strike: Strike, fighter: Fighter) -> Attack:
        """The attack that she makes, with the GM's changes."""
        orders = self.orders_for(strike.attacker)
        attack = _attack_called(fighter.character, strike.attack or orders.attack)
        if strike.difficulty is not None:
            attack = replace(attack, difficulty=strike.difficulty)
        return attack if orders is _NO_ORDERS else orders.applied_to(attack)

    def strike_by(self, key: str, nth: int) -> Strike:
        return [strike for strike in self.strikes if strike.attacker == key][nth]

    def has_one_roll(self, fighter: Fighter) -> bool:
        """Whether her offense's dice are her defense's too (R46)."""
        return self.kind == "round" and fighter.rules.own_rounds

    def difficulty_of(self, strike: Strike) -> int | None:
        """The one that the GM gives it, if any."""
        orders = self.orders_for(strike.attacker)
        return orders.applied_to(Attack(difficulty=strike.difficulty)).difficulty

    @property
    def override(self) -> Fix:
        """How the GM can insist on an attack that the rules refuse."""
        return Fix("attack_anyway", " NAME" if self.kind == "round" else "")

    def with_orders(self, key: str, orders: Orders) -> "Exchange":
        return replace(self, orders={**self.orders, key: orders})

    @property
    def all_uses(self) -> tuple[Use, ...]:
        later = [interruption.use for interruption in self.interruptions if interruption.use]
        return *self.uses, *later

    @property
    def keys(self) -> list[str]:
        """Everyone whom it names."""
        named = [strike.attacker for strike in self.strikes]
        named += [key for strike in self.strikes for target in strike.targets for key in target]
        named += [orders.redirect for orders in self.orders.values() if orders.redirect]
        named += [redirect.target for redirect in self.redirects if redirect.target]
        named += [ward for orders in self.orders.values() for ward in orders.covers]
        named += [key for interruption in self.interruptions for key in interruption.keys]
        named += [key for use in self.all_uses for key in (use.user, *use.targets)]
        return list(dict.fromkeys([*named, *self.orders]))


@value_class
class Blow:
    """One attack at one target, as it came out."""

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
    inflicted: str | None = None
    """The name of the effect that it put on."""
    held: bool = False
    """It was lost because the attacker was out, and not down."""
    covered: Roller | None = None
    """The ward whose blow the defender took (R38)."""
    factors: tuple[Term, ...] = ()
    damage: int | None = None
    graze: bool = False
    foiled: Literal["feeble", "outnumbered"] | None = None
    """Why it missed, though it beat the defense (R44, R47)."""
    immune: str = ""
    """The defender's power that made it a miss, with nothing rolled (R55)."""
    barred: str = ""
    """Why it was lost, if a power was the cause: `Blast is blocked while Wet`."""
    soaked: tuple[Soak, ...] = ()

    @property
    def margin(self) -> int | None:
        if self.defense is None:
            return None
        return margin_over(self.offense.total, self.defense.total, self.offense.difficulty)


def attack_id(attacker: str, nth: int) -> str:
    return f"{attacker}#{nth}"


def first_standing(target: Target, attacker: str, unfit: Callable[[str], int]) -> str:
    """Who takes a blow at `target`: the first of the fittest. See `unfitness`."""
    if len(target) == 1:
        return target[0]
    others = [key for key in target if key != attacker]
    return min(others, key=unfit, default=attacker)


def unfitness(wounds: Boxes, character: Character) -> int:
    """0 if she can act, 1 if she is out, and 2 if down. A blow at a mob seeks the least (R33)."""
    if is_down(wounds):
        return 2
    return 1 if character.out else 0


def opening(exchange: Exchange, fighters: Mapping[str, Fighter]) -> Chain:
    """All that comes before the first die: everyone's tactics, and the declared powers used."""
    prepared = dict(fighters)
    for key in exchange.orders.keys() & fighters.keys():
        prepared[key] = exchange.as_ordered(key, fighters[key])
    uses = [
        replace(use, force=use.force or exchange.orders_for(use.user).force)
        for use in exchange.uses
    ]
    return after_uses(uses, prepared, exchange.round_end, exchange.override)


def ready_fighters(exchange: Exchange, fighters: Mapping[str, Fighter]) -> dict[str, Fighter]:
    """Everyone as the first die is rolled."""
    return opening(exchange, fighters).fighters


def offense_plan(
    fighter: Fighter, orders: Orders, wounds: Boxes, method: str, attack: Attack
) -> RollPlan:
    character = fighter.as_judged(wounds)
    return _offense_plan(character, method, orders, wounds, attack, fighter.stance.tactics)


@remembered
def _offense_plan(character: Combatant, *now: Any) -> RollPlan:
    """`now` are the fields of `Circumstances`, which are quicker to look up by as they are."""
    return combat_rules(character).offense_plan(character, Circumstances(*now))


@remembered
def _defense_plan(character: Combatant, *now: Any) -> RollPlan:
    return combat_rules(character).defense_plan(character, Circumstances(*now))


@remembered
def _attack_called(character: Combatant, label: str | None) -> Attack:
    return combat_rules(character).find_attack(character, label)


def is_resisted(attack: Attack, target: Fighter, orders: Orders, wounds: Boxes) -> bool:
    """Whether the target, whose `orders` and `wounds` these are, rolls against it (R33, R59)."""
    if is_down(wounds) or target.character.out:
        return False
    if not attack.is_shot or orders.given_defense_dice:
        return True
    # Attacking leaves no time to dodge, but she still resists an attack on a trait (R48).
    too_busy = target.stance.attacked and not attack.vs
    return attack.shot is not None and not (attack.surprise or too_busy)


def defense_plan(
    fighter: Fighter, orders: Orders, wounds: Boxes, method: str, attack: Attack, nth: int = 0
) -> tuple[RollPlan, int | None]:
    """Her defense against `attack`, and its portion of fresh Speed if it is one that takes any.

    `nth` is how many portions she has taken. Unless she resists it, she rolls nothing.
    """
    character = fighter.as_judged(wounds)
    if character is not fighter.character:
        fighter = Fighter(character, fighter.stance)
    now = method, orders, wounds, attack, fighter.stance.tactics
    if not is_resisted(attack, fighter, orders, wounds):
        terms = fighter.rules.helpless_terms(character, Circumstances(*now))
        return RollPlan(None, terms=terms, title="defense"), None
    if attack.vs:
        return _defense_plan(character, *now), None
    portion = orders.speed[nth] if nth < len(orders.speed) else None
    if portion is None:
        # Outside a fight her stance stays blank, and the default is then the whole of Speed.
        portion = default_portion(fighter)
    else:
        check_portions(fighter, [portion])
    return _defense_plan(character, *now, portion, fighter.carry), portion


def struck(
    target: Fighter,
    attack: Attack,
    rounds: int,
    wound: Level | None,
    source: str = "",
    stacks: bool = False,
) -> tuple[Fighter, Level | None, Level | None]:
    """The target of a hit afterward, her wound, and the box marked.

    `rounds`, `source` and `stacks` are for the attack's effect (R32, R53).
    """
    character = target.character
    marked = None
    if wound:
        wound, wounds, marked = take_wound(
            character.track, character.wounds, wound, attack.nonlethal
        )
        target = target.with_wounds(wounds)
    if attack.effect:
        effect = replace(
            attack.effect,
            rounds=rounds or None,
            inflicted=True,
            waiting=True,
            source=source,
            stacks=stacks,
        )
        target = target.changed(effects=with_effects(character.effects, effect))
    return target, wound, marked


def judge_of(
    exchange: Exchange, attack: Attack, attacker: Fighter, key: str, target: Fighter
) -> Judge:
    """The judge of a blow at `target`, whose key is `key`."""
    orders, wounds = exchange.orders_for(key), target.judged_wounds(exchange.round_end)
    resisted = is_resisted(attack, target, orders, wounds)
    now = Circumstances(exchange.method, orders, wounds, attack, resisted=resisted)
    return attacker.rules.judge(attacker.character, target.character, now, exchange.graze)
