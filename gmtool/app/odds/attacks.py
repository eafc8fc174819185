"""`odds attack`: the exact chances of anything that `attack` takes."""

from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.exchanges import fighters_for
from gmtool.core.combat.exchange import Exchange, first_standing, ready, unfitness
from gmtool.core.frozen import frozen
from gmtool.core.odds.blows import BlowOdds, TacticsOdds, blow_odds, tactics_odds
from gmtool.core.odds.habits import with_effects_held


@frozen
class AttackOdds:
    blows: tuple[BlowOdds, ...]
    tactics: tuple[TacticsOdds, ...]
    """For the first blow."""


def attack_odds(campaign: Campaign, exchange: Exchange) -> AttackOdds:
    for strike in exchange.strikes:
        # Asking isn't attacking, so it doesn't matter that she has had her attack.
        orders = replace(exchange.orders_for(strike.attacker), extra=True)
        exchange = exchange.with_orders(strike.attacker, orders)
    fighters = ready(exchange, fighters_for(campaign, exchange))
    if not exchange.round_end:
        fighters = {key: with_effects_held(fighter) for key, fighter in fighters.items()}

    def unfit(key: str) -> int:
        return unfitness(fighters[key].judged_wounds(exchange.round_end), fighters[key].character)

    pairs = [
        (strike, first_standing(target, strike.attacker, unfit))
        for strike in exchange.strikes
        for target in strike.targets
    ]
    if len({defender for _, defender in pairs}) < len(pairs):
        campaign.note("Each blow is counted as the next one that its target faces.")
    for key, orders in exchange.orders.items():
        if max(len(orders.dice), len(orders.defense_dice), len(orders.speed)) > 1:
            what = "dice and Speed portion" if fighters[key].rules.splits_speed else "dice"
            campaign.note(f"Only the first {what} given for {fighters[key].name} count.")
    blows = tuple(blow_odds(exchange, fighters, *pair) for pair in pairs)
    return AttackOdds(blows, tuple(tactics_odds(exchange, fighters, *pairs[0])))
