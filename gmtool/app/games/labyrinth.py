"""`bleed`: a Labyrinth Lord character buys a success with a rung of an ability."""

from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.sheets.roster import Saved
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.labyrinth import rules
from gmtool.core.games.labyrinth.rules import Adventurer
from gmtool.store.history.entries import Entry


def bleed(
    campaign: Campaign, key: str, ability: str | None, span: str = "", restore: bool = False
) -> Saved:
    """Restoring lifts every bleed of that ability, or of all with none named."""
    adventurer, ladder = campaign.get(key), campaign.settings.ladder
    if not isinstance(adventurer, Adventurer):
        message = f"Bleeding is a Labyrinth Lord ruling, and {adventurer.name} plays another game."
        raise GmError("wrong_game", message, "Grant a success with roll --auto.")
    if restore:
        kept = tuple(bled for bled in adventurer.bleeds if ability not in (None, bled.ability))
        if kept == adventurer.bleeds:
            raise GmError(
                "nothing_to_do",
                f"{adventurer.name} has no such bleed.",
                "show NAME lists them.",
            )
        adventurer = replace(adventurer, bleeds=kept)
        summary = f"Restored {adventurer.name}'s {ability.upper() if ability else 'abilities'}"
    elif ability is None:
        raise GmError("usage", "bleed needs an ABILITY.", "Try: bleed borin str")
    else:
        adventurer = rules.bleed(adventurer, ability, span, ladder)
        word = rung_word(rules.current_rung(adventurer, ability), ladder)
        summary = (
            f"{adventurer.name} bleeds and succeeds with no roll: {ability.upper()} is {word} "
            f"until {span or 'the game session ends'}"
        )
    campaign.put(key, adventurer)
    campaign.commit(Entry("bleed", summary, (key,)))
    return Saved(adventurer, ladder, summary)
