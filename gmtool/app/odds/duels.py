"""`odds duel`: the exact chances of two fighters, from their present wounds."""

from dataclasses import dataclass

from gmtool.app.campaign.naming import PARTY, Named, only, standing
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.fighters import Fighter, fresh_round
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.errors import GmError
from gmtool.core.odds.battles import is_modeled
from gmtool.core.odds.duel import DuelOdds, duel_odds
from gmtool.core.settings import Settings


@dataclass(frozen=True)
class Dueled:
    first: Fighter
    second: Fighter
    settings: Settings
    odds: DuelOdds


def _duelist(campaign: Campaign, found: Named) -> Fighter:
    key = only(campaign, found) if found.group == PARTY else standing(campaign, found)[0]
    fighter = campaign.fighter(key)
    if is_down(fighter.character.wounds):
        raise GmError(
            "against_rules",
            f"{fighter.name} is {condition(fighter.character.wounds)}, and can't fight.",
            "Name someone standing. odds attack takes a target who is down.",
        )
    return fresh_round(fighter)


def duel(campaign: Campaign, one: Named, other: Named) -> Dueled:
    first, second, settings = _duelist(campaign, one), _duelist(campaign, other), campaign.settings
    if not (is_modeled(first) and is_modeled(second)):
        hint = "Simulate it with: odds fight NAME vs NAME"
        raise GmError("limit", "This duel can't be solved exactly.", hint)
    odds = duel_odds(first, second, settings.method, settings.round_end)
    return Dueled(first, second, settings, odds)
