"""`show`, `list` and `check`: reading the sheets."""

from gmtool.app.campaign.naming import Named
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.exchange import first_standing
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES
from gmtool.core.text.names import fold


@frozen
class Roster:
    characters: tuple[Character, ...]
    ladder: str


def show(campaign: Campaign, found: Named) -> Roster:
    keys = found.keys
    if found.is_mob:
        keys = (first_standing(keys, "", campaign.unfitness),)
    return Roster(tuple(map(campaign.get, keys)), campaign.settings.ladder)


def everyone(campaign: Campaign) -> Roster:
    characters = [character for _, character in campaign.sheets()]
    characters.sort(key=lambda one: (not one.pc, list(GAMES).index(one.game), fold(one.name)))
    return Roster(tuple(characters), campaign.settings.ladder)
