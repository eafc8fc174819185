"""Refusing what the rules don't allow, before any die is rolled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from gmtool.core.combat.attacks import Attack, Orders
from gmtool.core.combat.exchange import Exchange, Strike, defense_plan, offense_plan, ready
from gmtool.core.combat.fighters import Fighter, check_portions
from gmtool.core.combat.using import check_can_act, check_uses
from gmtool.core.combat.wounds import UNHURT
from gmtool.core.dice.rolls import check_heads
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import check_one_game, combat_rules, lacking


def check_exchange(exchange: Exchange, found: Mapping[str, Fighter]) -> None:
    check_one_game(fighter.character for fighter in found.values())
    for one in (fighter.character for fighter in found.values()) if exchange.forced else ():
        if not GAMES[one.game].karma:
            raise lacking(one, "karma")
    fighters = ready(exchange, found)
    attacks: defaultdict[str, list[Attack]] = defaultdict(list)
    for strike in exchange.strikes:
        _check_targets(exchange, strike, fighters[strike.attacker].name)
        attacks[strike.attacker].append(exchange.attack_of(strike, fighters[strike.attacker]))
        fighter, orders = fighters[strike.attacker], exchange.orders_for(strike.attacker)
        melee = exchange.kind == "round" and fighter.rules.own_rounds and orders.difficulty is None
        if melee and strike.targets[1:] and not orders.extra:
            message = f"{fighter.name} has one target for each attack (R47)."
            raise GmError("against_rules", message, fix=Fix("several_targets"))
    for key, own in attacks.items():
        _check_attacker(exchange, fighters[key], exchange.orders_for(key), own)
    for key, orders in exchange.orders.items():
        fighter, method = fighters[key], exchange.method
        if key in orders.covers:
            message = f"{fighter.name} can't cover herself."
            raise GmError("against_rules", message, "Name the guard, and then someone else.")
        if not attacks[key] and (
            orders.shaped(Attack()).rides or orders.odf or orders.difficulty is not None
        ):
            message = f"{fighter.name} makes no attack, so there is none to change."
            raise GmError("usage", message, "Declare her attack too.")
        check_portions(fighter, [portion for portion in orders.speed if portion is not None])
        for throw, attack in zip(orders.dice, attacks[key], strict=False):
            coins = offense_plan(fighter, orders, UNHURT, method, attack).coins
            check_heads(throw, coins, f"{fighter.name}'s attack")
        for throw in orders.defense_dice:
            plan = defense_plan(fighter.changed(effects=()), orders, UNHURT, method, Attack())[0]
            check_heads(throw, plan.coins, f"{fighter.name}'s defense")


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
    if not orders.force:
        check_can_act(fighter, "attack", exchange.override, exchange.round_end)
        check_attacks_ready(fighter.character, attacks, exchange.override)
    if len(attacks) > fighter.attacks_left and not orders.extra:
        allowed = fighter.character.attacks_a_round
        often = (
            "twice in one round (R15)" if allowed == 1 else f"over {allowed} times a round (R28)"
        )
        way = "close_round" if fighter.stance.attacked else "extra_attack"
        message = f"{fighter.name} would attack {often}."
        raise GmError("against_rules", message, fix=Fix(way, exchange.override.detail))


def check_attacks_ready(one: Combatant, attacks: Sequence[Attack], fix: Fix) -> None:
    """A power's attack needs the power on, and a use for each (R27)."""
    for attack in attacks:
        if (power := one.power_behind(attack)) and not power.on:
            message = f"{one.name}'s {power.name} is off (R27)."
            raise GmError("against_rules", message, "use switches it on.", fix=fix)
        if power and not power.form:
            check_uses(one.name, power, sum(a.label == attack.label for a in attacks), fix)


def ready_attack(one: Combatant, label: str | None, earlier: Sequence[Attack] = ()) -> Attack:
    """That attack if she can still make it after `earlier`, or else the most usual one she can."""
    rules = combat_rules(one)
    named = [attack for attack in one.all_attacks if attack.label == label]
    for attack in (*named, rules.find_attack(one, None)):
        with suppress(GmError):
            check_attacks_ready(one, [*earlier, attack], Fix("attack_anyway"))
            return attack
    return next(iter(one.attacks), rules.plain_attack)
