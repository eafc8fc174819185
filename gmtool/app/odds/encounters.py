"""The odds of a fight in which one side is a prepared encounter."""

from collections.abc import Sequence

from gmtool.app.campaign.naming import PARTY, Entering, Named
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.fights import party_for
from gmtool.app.notebook.prepared import cast
from gmtool.app.odds.fights import FightOdds, Matchup, fight_odds
from gmtool.app.odds.teams import Entrant, Team, named_sides
from gmtool.core.combat.fighters import Fighter
from gmtool.core.dice.methods import Dice
from gmtool.core.errors import GmError
from gmtool.core.notebook.encounters import Encounter

_FIGHTS = 1000

Listed = Sequence[Entering | Encounter]


def sides_with_encounters(campaign: Campaign, one: Listed, other: Listed) -> tuple[Team, Team]:
    """An encounter's foes stand where it is named, and its allies against them."""
    named: tuple[list[Entering], list[Entering]] = [], []
    extras: tuple[list[Entrant], list[Entrant]] = [], []
    for at, entries in enumerate((one, other)):
        named[at].extend(entry for entry in entries if not isinstance(entry, Encounter))
    for at, entries in enumerate((one, other)):
        for encounter in (entry for entry in entries if isinstance(entry, Encounter)):
            for member, model in cast(campaign, encounter):
                side = Fighter(model, member.stance).side
                place = 1 - at if side == "ally" else at
                if side == "bystander":
                    campaign.note(f"Left out {member.name}: bystanders sit out.")
                elif member.extra:
                    entrant = Entrant(Fighter(model), model.name)
                    extras[place].extend([entrant] * (member.copies or 1))
                else:
                    named[place].append((Named((member.key,)), member.copies))
    first, second = named_sides(campaign, *named)
    return (*first, *extras[0]), (*second, *extras[1])


def party_against(campaign: Campaign, encounter: Encounter) -> Matchup | None:
    """The fight that starting it now would be. None if it wouldn't have two sides."""
    try:
        party = party_for(campaign, [model for _, model in cast(campaign, encounter)])
        sides = sides_with_encounters(campaign, [(Named(party, PARTY), None)], [encounter])
    except GmError as error:
        campaign.note(f"No odds: {error.message}")
        return None
    if not all(sides):
        campaign.note(f"No odds: {'no PC is fit to fight' if sides[1] else 'it has no foe'}.")
    return Matchup(sides, campaign.settings) if all(sides) else None


def encounter_odds(matchup: Matchup, dice: Dice) -> FightOdds:
    return fight_odds(matchup, dice, _FIGHTS)
