"""The words of the `fight` commands and `tactics`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gmtool.app.campaign.naming import find, find_fighters
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.fights import Extras, Joining
from gmtool.app.notebook.prepared import cast, encounter_called, seated
from gmtool.cli.options.sheets import SheetOptions
from gmtool.cli.parse.names import name_and_count, standing_fighters
from gmtool.cli.parse.notebook.encounters import find_joining, split_fighters
from gmtool.cli.parse.rolls import VERSUS
from gmtool.cli.parse.sheets import new_extra
from gmtool.core.combat.tactics import parse_tactics
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import capitalized, clean_name, same_name
from gmtool.core.text.phrases import quoted


def parse_entries(
    campaign: Campaign,
    words: Sequence[str],
    sheet: SheetOptions,
    *,
    new: bool,
    preparing: str | None = None,
) -> Iterator[Joining]:
    """`NAME[:COPIES]...`. Each is found once those before it have joined.

    `preparing` names the encounter that they join. Then a mob means its sheet.
    """
    named = [] if new else [w for w in words if "=" in w and same_name(w, campaign.files.keys)]
    extras = replace(sheet, traits=tuple(w for w in words if "=" in w and w not in named))
    if extras != SheetOptions() and not new:
        raise GmError("usage", "Only extras are described here.", "Add --new, or use edit.")
    words = [word for word in words if word not in extras.traits]
    if not words:
        raise GmError("usage", "A fight needs NAME of each fighter.", "Try: shade brick thug:5")
    words = [word for word in words if word.lower() not in VERSUS]
    counted = list(map(name_and_count, words if new else split_fighters(campaign, words)))
    for at, (name, count) in enumerate(counted):
        if new:
            beside = _joined_already(campaign, preparing)
            yield Extras(new_extra(campaign, capitalized(clean_name(name)), extras, beside), count)
        else:
            later = [other for other, _ in counted[at + 1 :]]
            yield find_joining(campaign, name, count, later, mobs=preparing is None)


def _joined_already(campaign: Campaign, preparing: str | None) -> list[Combatant]:
    if preparing is None:
        return [fighter.character for fighter in campaign.fighters().values()]
    encounter = encounter_called(campaign, preparing)
    return [model for _, model in cast(campaign, encounter)] if encounter else []


def present_fighters(campaign: Campaign, words: Sequence[str]) -> list[str]:
    """The fighters named. A mob means those standing, or all of it once none is."""
    campaign.need_fight()
    keys: list[str] = []
    for name in split_fighters(campaign, words):
        if encounter := encounter_called(campaign, name):
            keys += seated(campaign, encounter)
            continue
        found = find(campaign, name, fighters_first=True)
        if found.group or not campaign.seat(found.keys[0]):
            found = find_fighters(campaign, name)
        keys += [
            key for key in found.keys if found.is_mob and campaign.is_standing(key)
        ] or found.keys
    return list(dict.fromkeys(keys))


def parse_choices(campaign: Campaign, words: Sequence[str]) -> dict[str, int]:
    """A later word overrides an earlier, so `thug=+1 t3=-2` makes one exception."""
    campaign.need_fight()
    chosen: dict[str, int] = {}
    rest = iter(words)
    for word in rest:
        names, equals, text = word.partition("=")
        text = text if equals else next(rest, "")  # `shade +1` will do too.
        if not equals and (not text or "=" in text):
            raise GmError(
                "usage", f"{quoted(word)} isn't NAME=TACTICS.", "Try: tactics shade=+1 thug=-1"
            )
        for key in standing_fighters(campaign, names):
            chosen[key] = parse_tactics(text, campaign.dice.stream(key))
    return chosen
