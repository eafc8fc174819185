"""`odds attack`: the exact chances of anything that `attack` takes."""

from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Context
from gmtool.app.combat.exchanges import fighters_for
from gmtool.app.odds.checks import amend_refused
from gmtool.cli.parse.declarations import CombatRequest, declare_attack
from gmtool.core.combat.wounds import is_down
from gmtool.core.errors import GmError
from gmtool.core.odds.blows import BlowOdds, TacticsOdds, blow_odds, tactics_odds


@dataclass(frozen=True)
class AttackOdds:
    blows: tuple[BlowOdds, ...]
    tactics: tuple[TacticsOdds, ...]
    """For the first blow."""


def _check_request(request: CombatRequest) -> None:
    if request.amend:
        raise amend_refused()
    if request.ask:
        raise GmError(
            "usage",
            "odds rolls no dice, so it has nothing to --ask for.",
            "Give any that are already thrown with --dice or --defense-dice.",
        )
    for option in ("tactics", "target-tactics"):
        for value in request.options.get(option, ()):
            word = value.rpartition("=")[2].strip().lower()
            if len(word) > 1 and "random".startswith(word):
                raise GmError(
                    "usage",
                    f"odds rolls no dice, so --{option} can't be random.",
                    "Give -2 to +2. The result lists the attacker's five choices anyway.",
                )


def attack_odds(context: Context, request: CombatRequest) -> AttackOdds:
    _check_request(request)
    with context.open() as campaign:
        exchange = declare_attack(campaign, request)
        for strike in exchange.strikes:
            # Asking isn't attacking, so it doesn't matter that she has had her attack.
            orders = replace(exchange.orders_for(strike.attacker), extra=True)
            exchange = exchange.with_orders(strike.attacker, orders)
        fighters = fighters_for(campaign, exchange)
    up = {key for key, f in fighters.items() if not is_down(f.judged_wounds(exchange.round_end))}
    pairs = []
    for strike in exchange.strikes:
        for target in strike.targets:
            choices = [key for key in target if key != strike.attacker]
            pairs.append((strike.attacker, next((k for k in choices if k in up), choices[0])))
    if len({defender for _, defender in pairs}) < len(pairs):
        context.note("Each blow is counted as the next one that its target faces.")
    for key, orders in exchange.orders.items():
        if max(len(orders.dice), len(orders.defense_dice), len(orders.speed)) > 1:
            context.note(
                f"Only the first dice and Speed portion given for {fighters[key].name} count."
            )
    blows = tuple(blow_odds(exchange, fighters, *pair) for pair in pairs)
    return AttackOdds(blows, tuple(tactics_odds(exchange, fighters, *pairs[0])))
