"""Refusing what the rules don't allow, before any die is rolled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from gmtool.core.combat.attacks import Attack, Orders
from gmtool.core.combat.exchange import Exchange, Strike, defense_plan, offense_plan, ready_fighters
from gmtool.core.combat.fighters import Fighter, check_portions
from gmtool.core.combat.using import check_can_act, check_unblocked, check_uses
from gmtool.core.combat.wounds import UNHURT
from gmtool.core.dice.rolls import check_heads
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import check_one_game, combat_rules, lacking


def check_exchange(exchange: Exchange, fighters: Mapping[str, Fighter]) -> None:
    check_one_game(fighter.character for fighter in fighters.values())
    if exchange.forced:
        for fighter in fighters.values():
            if not GAMES[fighter.character.game].karma:
                raise lacking(fighter.character, "karma")
    fighters = ready_fighters(exchange, fighters)
    attacks: defaultdict[str, list[Attack]] = defaultdict(list)
    for strike in exchange.strikes:
        attacker = fighters[strike.attacker]
        _check_targets(exchange, strike, attacker.name)
        attacks[strike.attacker].append(exchange.attack_of(strike, attacker))
        _check_melee_target(exchange, strike, attacker)
    for key, own_attacks in attacks.items():
        _check_attacker(exchange, fighters[key], exchange.orders_for(key), own_attacks)
    for key in exchange.orders:
        _check_orders(exchange, key, fighters[key], attacks[key])


def _check_orders(
    exchange: Exchange, key: str, fighter: Fighter, attacks: Sequence[Attack]
) -> None:
    orders, method = exchange.orders[key], exchange.method
    if key in orders.covers:
        message = f"{fighter.name} can't cover herself."
        raise GmError("against_rules", message, "Name the guard, and then someone else.")
    if orders.surprise and not any(attack.is_shot for attack in attacks):
        message = f"{fighter.name} makes no shot, and surprise only stops a dodge (R59)."
        hint = "Name the shooter. For a blow that isn't defended, give it a difficulty."
        raise GmError("usage", message, hint)
    if not attacks and (
        orders.applied_to(Attack()).has_riders or orders.odf or orders.difficulty is not None
    ):
        message = f"{fighter.name} makes no attack, so there is none to change."
        raise GmError("usage", message, "Declare her attack too.")
    check_portions(fighter, [portion for portion in orders.speed if portion is not None])
    for throw, attack in zip(orders.dice, attacks, strict=False):
        coins = offense_plan(fighter, orders, UNHURT, method, attack).coins
        check_heads(throw, coins, f"{fighter.name}'s attack")
    for throw in orders.defense_dice:
        plan, _ = defense_plan(fighter.changed(effects=()), orders, UNHURT, method, Attack())
        check_heads(throw, plan.coins, f"{fighter.name}'s defense")


def _check_melee_target(exchange: Exchange, strike: Strike, attacker: Fighter) -> None:
    orders = exchange.orders_for(strike.attacker)
    if exchange.has_one_roll(attacker) and len(strike.targets) > 1 and not orders.extra:
        attack = exchange.attack_of(strike, attacker)
        if attack.is_shot or attacker.character.is_area(attack):
            return
        message = f"{attacker.name} has one target for each attack (R47)."
        raise GmError("against_rules", message, fix=Fix("several_targets"))


def _check_targets(exchange: Exchange, strike: Strike, name: str) -> None:
    redirect = exchange.orders_for(strike.attacker).redirect
    if (strike.attacker,) in strike.targets or redirect == strike.attacker:
        hint = "Name someone else, or mark the harm with wound."
        raise GmError("against_rules", f"{name} can't be both attacker and target.", hint)
    if len(set(strike.targets)) < len(strike.targets):
        hint = "Name each target once. For copies, give their numbers (t1,t2)."
        raise GmError("against_rules", f"{name}'s attack names one target twice.", hint)


def _check_attacker(
    exchange: Exchange, fighter: Fighter, orders: Orders, attacks: Sequence[Attack]
) -> None:
    character = fighter.as_judged(fighter.judged_wounds(exchange.round_end))
    if not orders.force:
        check_can_act(fighter, "attack", exchange.override, exchange.round_end)
        if busy := character.busy_with:
            message = f"{fighter.name} is busy with {busy.name}, and makes no attack."
            hint = "use can switch it off."
            raise GmError("against_rules", message, hint, fix=exchange.override)
        _check_attacks_ready(character, attacks, exchange.override)
    allowed = character.attacks_a_round
    if len(attacks) > allowed - fighter.stance.attacks_made and not orders.extra:
        often = (
            "twice in one round (R15)" if allowed == 1 else f"over {allowed} times a round (R28)"
        )
        way = "close_round" if fighter.stance.attacked else "extra_attack"
        message = f"{fighter.name} would attack {often}."
        raise GmError("against_rules", message, fix=Fix(way, exchange.override.detail))


def _check_attacks_ready(character: Combatant, attacks: Sequence[Attack], fix: Fix) -> None:
    """A power's attack needs the power on and not blocked, and a use for each (R27, R54)."""
    for attack in attacks:
        power = character.power_behind(attack)
        if power is None:
            continue
        if not power.on:
            message = f"{character.name}'s {power.name} is off (R27)."
            raise GmError("against_rules", message, "use switches it on.", fix=fix)
        check_unblocked(character, power, fix)
        if not power.form:
            uses = sum(1 for other in attacks if other.label == attack.label)
            check_uses(character.name, power, uses, fix)


def ready_attack(character: Combatant, label: str | None, earlier: Sequence[Attack] = ()) -> Attack:
    """The attack labeled so, if she can make it after `earlier`, or else the most usual she can."""
    rules = combat_rules(character)
    named = [attack for attack in character.all_attacks if attack.label == label]
    for attack in (*named, rules.find_attack(character, None)):
        with suppress(GmError):
            _check_attacks_ready(character, [*earlier, attack], Fix("attack_anyway"))
            return attack
    return next(iter(character.attacks), rules.plain_attack)
