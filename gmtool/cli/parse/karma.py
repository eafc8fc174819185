"""The words of the `karma` commands and `session end`."""

from collections.abc import Sequence

from gmtool.app.campaign.naming import find_combatants, find_one, members
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.parse.names import comma_names, pair
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.karma import MAX_KARMA, check_has_karma
from gmtool.core.text.names import same_name
from gmtool.core.text.numbers import as_number, parse_number


def count_and_reason(words: Sequence[str]) -> tuple[int, str]:
    """`[N] [REASON…]`."""
    if words and as_number(words[0]) is not None:
        return parse_number(words[0], "The number of dice", 1, MAX_KARMA), " ".join(words[1:])[:500]
    return 1, " ".join(words)[:500]


def find_spender(campaign: Campaign, name: str) -> Character:
    """A PC, or a stand-in for the player of that name."""
    try:
        check_has_karma(spender := campaign.get(find_one(campaign, name)))
    except GmError as error:
        players = [one.player for _, one in campaign.sheets() if one.player]
        if error.code != "unknown_name" or not (player := same_name(name, players)):
            raise
        return Character(player, player=player)
    return spender


def parse_awards(campaign: Campaign, words: Sequence[str]) -> dict[str, int]:
    awards: dict[str, int] = {}
    for names, text in (pair(word, "NAME=POINTS", "session end shade=3 zip=2") for word in words):
        points = parse_number(text, "A share of points", 0, MAX_KARMA)
        for name in comma_names(campaign, names):
            for key in members(campaign, find_combatants(campaign, name)):
                awards[key] = awards.get(key, 0) + points
    return awards
