"""An encounter's name, alone or among the names of fighters."""

from collections.abc import Sequence

from gmtool.app.campaign.naming import Entering, find_combatants
from gmtool.app.campaign.opened import Campaign
from gmtool.app.notebook.prepared import encounter_called, prepared
from gmtool.cli.parse.names import comma_names, of_one_game, split_name
from gmtool.core.errors import GmError
from gmtool.core.notebook.encounters import Encounter
from gmtool.core.text.names import best_matches, nearest
from gmtool.core.text.phrases import listed

_LONGEST_NAME = 5


def split_encounter(campaign: Campaign, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The first word, or as many as spell an encounter's name, and the rest."""
    for size in range(min(len(words), _LONGEST_NAME), 1, -1):
        if encounter_called(campaign, " ".join(words[:size])):
            return " ".join(words[:size]), words[size:]
    return words[0], words[1:]


def split_fighters(campaign: Campaign, words: Sequence[str]) -> list[str]:
    """A run of names, any of which may be an encounter's."""
    names: list[str] = []
    while words:
        name, words = min(
            split_name(campaign, words), split_encounter(campaign, words), key=lambda s: len(s[1])
        )
        names += comma_names(campaign, name)
    return names


def _encounter(campaign: Campaign, text: str, error: GmError) -> Encounter:
    """Part of an encounter's name counts only if it is no character's."""
    known = {one.name: one for one in prepared(campaign)}
    if error.code == "unknown_name" and len(fitting := best_matches(text, known)) == 1:
        return known[fitting[0]]
    if error.code == "unknown_name" and (close := fitting or nearest(text, known)):
        error.hint = f"Did you mean {listed([*close, *error.close], 'or')}?"
    raise error


def _opened(campaign: Campaign, names: Sequence[str]) -> list[str]:
    encounters = filter(None, (encounter_called(campaign, name) for name in names))
    members = [member.name for one in encounters for member in one.members]
    return [*members, *(name for name in names if not encounter_called(campaign, name))]


def find_joining(
    campaign: Campaign,
    text: str,
    count: int | None,
    others: Sequence[str],
    *,
    fighters_first: bool = False,
    mobs: bool = True,
) -> Entering | Encounter:
    """`others` are the rest of the names on the line, which tell what game the party plays."""
    if not (encounter := encounter_called(campaign, text)):
        try:
            found = find_combatants(campaign, text, fighters_first=fighters_first, mobs=mobs)
            return of_one_game(campaign, found, _opened(campaign, others)), count
        except GmError as error:
            encounter = _encounter(campaign, text, error)
    if count is not None:
        message = f"{encounter.name} is an encounter, so it takes no count."
        raise GmError("usage", message, "Name it alone, and add copies by their own name.")
    return encounter
