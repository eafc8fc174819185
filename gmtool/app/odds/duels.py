"""`odds duel`: the chances of two fighters from their present wounds, exact where they can be."""

from gmtool.app.campaign.naming import PARTY, Named, only, standing
from gmtool.app.campaign.opened import Campaign
from gmtool.app.odds.fights import FightOdds, Matchup, Progress, fight_odds
from gmtool.app.odds.teams import Entrant, Team, at_fresh_round
from gmtool.core.combat.wounds import condition
from gmtool.core.dice.methods import Dice
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.odds.battles import exact_duel
from gmtool.core.odds.duel import DuelOdds


@frozen
class Dueled:
    matchup: Matchup
    odds: DuelOdds
    simulated: FightOdds | None = None
    """The fights that the odds come from, if they aren't exact."""


def _duelist(campaign: Campaign, found: Named) -> Team:
    key = only(campaign, found) if found.group == PARTY else standing(campaign, found)[0]
    fighter = at_fresh_round(campaign, key)
    if fighter.character.down:
        raise GmError(
            "against_rules",
            f"{fighter.name} is {condition(fighter.character.wounds)}, and can't fight.",
            "Name someone standing. odds attack takes a target who is down.",
        )
    return (Entrant(fighter, fighter.name, key),)


def duel_matchup(campaign: Campaign, one: Named, other: Named) -> Matchup:
    return Matchup((_duelist(campaign, one), _duelist(campaign, other)), campaign.settings)


def duel(matchup: Matchup, dice: Dice, progress: Progress) -> Dueled:
    ((first,), (second,)), settings = matchup.sides, matchup.settings
    if odds := exact_duel(first.fighter, second.fighter, settings):
        return Dueled(matchup, odds)
    simulated = fight_odds(matchup, dice, progress=progress)
    tally = simulated.run.tally
    together, stalemate = tally.share("together"), tally.share("stalemate")
    odds = DuelOdds(tally.win, tally.lose, together, stalemate, tally.mean_rounds)
    return Dueled(matchup, odds, simulated)
