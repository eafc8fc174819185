"""The words that spend a karma die, as a command and at the dice prompt."""

from collections.abc import Sequence

from gmtool.app.campaign.naming import find_one
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.wounds import LEVEL_WORDS, Level, parse_level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.errors import GmError, works
from gmtool.core.games.characters import Character
from gmtool.core.karma import check_has_karma
from gmtool.core.text.names import best_matches, same_name
from gmtool.core.value_class import value_class


@value_class
class Spending:
    pc: str | None
    by: Character | None
    wound: Level | None


def _find_spender(campaign: Campaign, name: str) -> Character:
    """A PC, or a stand-in for the player of that name."""
    try:
        spender = campaign.get(find_one(campaign, name))
        check_has_karma(spender)
    except GmError as error:
        players = [sheet.player for _, sheet in campaign.sheets() if sheet.player]
        if error.code != "unknown_name" or not (player := same_name(name, players)):
            raise
        return Character(player, player=player)
    return spender


def _split_off_level(words: Sequence[str]) -> tuple[Sequence[str], str]:
    """The last two words, or the last one, may name a wound."""
    for size in (2, 1):
        text = " ".join(words[-size:])
        if (
            len(words) >= size
            and len(text) > 3
            and len(best_matches(text, LEVEL_WORDS.values())) == 1
        ):
            return words[:-size], text
    return words, ""


def parse_spending(
    campaign: Campaign,
    die: KarmaDie,
    words: Sequence[str],
    by: str | None,
    wound: str | None,
    *,
    fighters_first: bool = False,
) -> Spending:
    """`[NAME] [WOUND] [by NAME]`. `by` and `wound` are what the options say."""
    if not works(find_one, campaign, " ".join(words)):  # A name may hold any of these words.
        words, level = _split_off_level(words)
        lowered = [word.lower() for word in words]
        if "by" in lowered[:-1] and by is None:
            at = lowered.index("by")
            words, by = words[:at], " ".join(words[at + 1 :])
        if not level:
            words, level = _split_off_level(words)
        if level and wound is not None:
            raise GmError("usage", "The wound is given twice.", "Keep one.")
        wound = level or wound
    if by is not None and die == "black":
        raise GmError("usage", "Only the GM spends a black die.", "Leave out who it is by.")
    return Spending(
        find_one(campaign, " ".join(words), fighters_first=fighters_first) if words else None,
        None if by is None else _find_spender(campaign, by),
        None if wound is None else parse_level(wound),
    )
