"""Telling where names end in a run of words, and whom or which encounter they mean."""

import re
from collections.abc import Sequence
from contextlib import suppress

from gmtool.app.campaign.naming import (
    PARTY,
    Entering,
    Named,
    comma_names,
    find,
    find_by_name,
    find_combatants,
    find_one,
    known_names,
    narrowed,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.prepared import encounter_called, prepared
from gmtool.core.combat.fight import Encounter
from gmtool.core.errors import GmError
from gmtool.core.text.names import best_matches, nearest, same_name
from gmtool.core.text.phrases import listed, plain_minus, present, quoted

_LONGEST_NAME = 5
"""In words."""


def split_name(campaign: Campaign, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The name or list of names that `words` open with, and the rest.

    A full name needs no quotes, and a comma may have spaces around it.
    """
    names, rest = _split_one_name(campaign, words)
    while rest and (names.endswith(",") or rest[0].startswith(",")):
        more, rest = _split_one_name(campaign, rest)
        names += more
    return names, rest


def _split_one_name(campaign: Campaign, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    seats = campaign.fight.seats if campaign.fight else ()
    names = [*known_names(campaign, True), *(seat.name for seat in seats)]
    for size in range(min(len(words), _LONGEST_NAME), 1, -1):
        plain = not any(re.match(r"[+-]|.*=", plain_minus(word)) for word in words[:size])
        last_name = "".join(words[:size]).rstrip(",").rpartition(",")[2]
        spans_them = not words[0].endswith(",") and "," not in "".join(words[1:size]).rstrip(",")
        spellings = ["".join(words[:size]), last_name if spans_them else ""]
        if plain and any(same_name(spelling, names) for spelling in present(*spellings)):
            return " ".join(words[:size]), words[size:]
    return words[0], words[1:]


def split_names(campaign: Campaign, words: Sequence[str]) -> list[str]:
    """A run of names, parted by spaces or commas."""
    names: list[str] = []
    while words:
        name, words = split_name(campaign, words)
        names += comma_names(campaign, name)
    return names


def key_and_rest(
    campaign: Campaign, words: Sequence[str], *, mobs: bool = True
) -> tuple[str, Sequence[str]]:
    """The key of the one character whom `words` open with, and the other words."""
    name, rest = split_name(campaign, words)
    return find_one(campaign, name, mobs=mobs), rest


def split_pair(word: str, form: str, example: str) -> tuple[str, str]:
    """The two sides of a word's last `=`."""
    name, equals, value = word.rpartition("=")
    if not equals:
        raise GmError("usage", f"{quoted(word)} isn't {form}.", f"Try: {example}")
    return name, value


def of_one_game(campaign: Campaign, named: Named, others: Sequence[str]) -> Named:
    """Narrow a party of several games to one: that of the `others` named, or else the fight's."""
    if not named.is_crowd:
        return named
    games = {key: campaign.get(key).game for key in named.keys}
    if len(set(games.values())) < 2:
        return named
    keys: list[str] = []
    for name in others:
        with suppress(GmError):
            other = find(campaign, name)
            if not other.is_crowd:
                keys += other.keys
    if campaign.fight:
        keys += [seat.key for seat in campaign.fight.seats]
    preferred = [campaign.settings.game, *games.values()]
    if keys:
        preferred.insert(0, campaign.get(keys[0]).game)
    chosen = next(game for game in preferred if game in games.values())
    return narrowed(campaign, named, lambda key: games[key] == chosen, "another game")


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
        # Whichever reading takes more words wins.
        readings = split_name(campaign, words), split_encounter(campaign, words)
        name, words = min(readings, key=lambda reading: len(reading[1]))
        names += comma_names(campaign, name)
    return names


def _encounter_meant(campaign: Campaign, text: str, error: GmError) -> Encounter:
    """The encounter that `text` names in part, if it names no character. Else raise `error`."""
    known = {encounter.name: encounter for encounter in prepared(campaign)}
    if error.code == "unknown_name" and len(fitting := best_matches(text, known)) == 1:
        return known[fitting[0]]
    if error.code == "unknown_name" and (close := fitting or nearest(text, known)):
        error.hint = f"Did you mean {listed([*close, *error.close], 'or')}?"
    raise error


def _with_encounters_spelled_out(campaign: Campaign, names: Sequence[str]) -> list[str]:
    encounters = filter(None, (encounter_called(campaign, name) for name in names))
    members = [member.name for encounter in encounters for member in encounter.members]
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
    """Who joins a fight by this name: some characters and their count, or an encounter.

    `others` are the rest of the names on the line, which tell what game the party plays.
    """
    if not (encounter := encounter_called(campaign, text)):
        ready = [known.name for known in prepared(campaign)]
        try:
            if text.lower() != PARTY and best_matches(text, ready):
                find_by_name(campaign, text)  # The start of `alley` wins over `all`.
            named = find_combatants(campaign, text, fighters_first=fighters_first, mobs=mobs)
            others = _with_encounters_spelled_out(campaign, others)
            return of_one_game(campaign, named, others), count
        except GmError as error:
            encounter = _encounter_meant(campaign, text, error)
    if count is not None:
        message = f"{encounter.name} is an encounter, so it takes no count."
        raise GmError("usage", message, "Name it alone, and add copies by their own name.")
    return encounter
