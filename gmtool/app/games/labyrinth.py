"""`bleed`: a Labyrinth Lord character buys a success with a rung of an ability."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import find_one, split_name
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_PHRASE, Adventurer
from gmtool.core.games.labyrinth import abilities as labyrinth
from gmtool.core.text.names import clean_name
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class Bled:
    adventurer: Adventurer
    ladder: str
    summary: str


def bleed(context: Context, words: Sequence[str], until: str = "", restore: bool = False) -> Bled:
    """`NAME ABILITY`. Restoring lifts every bleed of that ability, or of all with none named."""
    with context.open() as campaign:
        name, rest = split_name(campaign, words)
        key = find_one(campaign, name)
        adventurer, ladder = campaign.get(key), campaign.settings.ladder
        if not isinstance(adventurer, Adventurer):
            raise GmError(
                "wrong_game",
                f"Bleeding is a Labyrinth Lord ruling, and {adventurer.name} plays SuperFudge.",
                "Grant a success with roll --auto, or spend a white die with karma succeed.",
            )
        ability = labyrinth.parse_ability(" ".join(rest)) if rest else None
        if restore:
            kept = tuple(b for b in adventurer.bleeds if ability not in (None, b.ability))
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
            span = clean_name(until, "A span", MAX_PHRASE) if until.strip() else ""
            adventurer = labyrinth.bleed(adventurer, ability, span, ladder)
            word = rung_word(labyrinth.current_rung(adventurer, ability), ladder)
            summary = (
                f"{adventurer.name} bleeds and succeeds with no roll: {ability.upper()} is {word} "
                f"until {span or 'the game session ends'}"
            )
        campaign.put(key, adventurer)
        campaign.commit(Entry("bleed", summary, (key,)))
        return Bled(adventurer, ladder, summary)
