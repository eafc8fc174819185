"""`odds duel`: the exact chances of two fighters, from their present wounds."""

from collections.abc import Sequence
from dataclasses import dataclass

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import PARTY, find_supers, only, split_names, standing
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.parse.rolls import VERSUS
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.errors import GmError
from gmtool.core.odds.duel import DuelOdds, duel_odds, fresh_round
from gmtool.core.settings import Settings


@dataclass(frozen=True)
class Dueled:
    first: Fighter
    second: Fighter
    settings: Settings
    odds: DuelOdds


def _duelist(campaign: Campaign, name: str) -> Fighter:
    found = find_supers(campaign, name, fighters_first=True)
    key = only(campaign, found) if found.group == PARTY else standing(campaign, found)[0]
    fighter = campaign.fighter(key)
    if is_down(fighter.character.wounds):
        raise GmError(
            "against_rules",
            f"{fighter.name} is {condition(fighter.character.wounds)}, and can't fight.",
            "Name someone standing. odds attack takes a target who is down.",
        )
    return fresh_round(fighter)


def duel(context: Context, words: Sequence[str]) -> Dueled:
    with context.open() as campaign:
        names = split_names(campaign, [word for word in words if word.lower() not in VERSUS])
        if len(names) != 2:
            raise GmError(
                "usage",
                "odds duel needs two fighters: NAME NAME.",
                "Try: odds duel shade baron. For more of them, use odds fight.",
            )
        first, second = (_duelist(campaign, name) for name in names)
        settings = campaign.settings
    odds = duel_odds(first, second, settings.method, settings.wounds_apply == "round-end")
    return Dueled(first, second, settings, odds)
