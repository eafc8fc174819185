"""Telling where names end in a run of words, and whom they mean."""

import re
from collections.abc import Sequence
from contextlib import suppress

from gmtool.app.campaign.naming import (
    PARTY,
    Named,
    find,
    find_copy,
    find_fighters,
    find_one,
    known_names,
    narrowed,
    standing,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.fight import MAX_FIGHTERS
from gmtool.core.errors import GmError
from gmtool.core.text.names import same_name
from gmtool.core.text.numbers import plain_minus
from gmtool.core.text.phrases import quoted

_LONGEST_NAME = 5


def split_name(campaign: Campaign, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The name that `words` open with, and the rest. A full name needs no quotes."""
    seats = campaign.fight.seats if campaign.fight else ()
    names = [*known_names(campaign, True), *(seat.name for seat in seats)]
    for size in range(min(len(words), _LONGEST_NAME), 1, -1):
        plain = not any(re.match(r"[+-]|.*=", plain_minus(word)) for word in words[:size])
        if plain and same_name("".join(words[:size]), names):
            return " ".join(words[:size]), words[size:]
    return words[0], words[1:]


def split_names(campaign: Campaign, words: Sequence[str]) -> list[str]:
    """A run of names, parted by spaces or commas."""
    names: list[str] = []
    while words:
        name, words = split_name(campaign, words)
        names += comma_names(campaign, name)
    return names


def comma_names(campaign: Campaign, text: str) -> list[str]:
    if "," in text and same_name(text, campaign.files.keys):
        return [text]
    names: list[str] = []
    mob = ""
    for name in filter(None, map(str.strip, text.split(","))):
        # Copies can go as a range (`t1-4`, `t1-t4`), or by number after the first (`t1,3`).
        run = re.fullmatch(r"([^0-9]*)([0-9]{1,3})(?:-\1?([0-9]{1,3}))?", name)
        mob = run[1] or mob if run and not same_name(name, campaign.files.keys) else ""
        if run and mob and find_copy(campaign, mob + run[2]):
            first, last = sorted((int(run[2]), int(run[3] or run[2])))
            names += [f"{mob}{number}" for number in range(first, last + 1)]
        else:
            names.append(name)
    return names or [text]


def name_and_count(word: str) -> tuple[str, int | None]:
    numbered = re.fullmatch(r"(.+):([+-]?[0-9]*)", word)
    if numbered is None:
        return word, None
    digits = numbered[2].lstrip("+")
    if not digits.isdigit() or not digits.strip("0"):
        raise GmError("bad_value", f"{quoted(word)} needs a count of 1 or more.", "Try: thug:5")
    return numbered[1], min(int(digits[:9]), MAX_FIGHTERS + 1)


def one_and_rest(
    campaign: Campaign, words: Sequence[str], *, mobs: bool = True
) -> tuple[str, Sequence[str]]:
    """The key of the one character whom `words` open with, and the other words."""
    name, rest = split_name(campaign, words)
    return find_one(campaign, name, mobs=mobs), rest


def fighters_named(campaign: Campaign, text: str) -> list[Named]:
    return [find_fighters(campaign, name) for name in comma_names(campaign, text)]


def standing_fighters(campaign: Campaign, text: str) -> list[str]:
    return [key for named in fighters_named(campaign, text) for key in standing(campaign, named)]


def pair(word: str, form: str, example: str) -> tuple[str, str]:
    """The two sides of a word's last `=`."""
    name, equals, value = word.rpartition("=")
    if not equals:
        raise GmError("usage", f"{quoted(word)} isn't {form}.", f"Try: {example}")
    return name, value


def of_one_game(campaign: Campaign, found: Named, others: Sequence[str]) -> Named:
    """A party of several games means those of the game of the `others` named, or the fight's."""
    games = {key: campaign.get(key).game for key in found.keys if found.group == PARTY}
    if len(set(games.values())) < 2:
        return found
    keys: list[str] = []
    for name in others:
        with suppress(GmError):
            keys += [] if (other := find(campaign, name)).group == PARTY else other.keys
    keys += [seat.key for seat in campaign.fight.seats] if campaign.fight else []
    wanted = [
        *(campaign.get(key).game for key in keys[:1]),
        campaign.settings.game,
        *games.values(),
    ]
    game = next(one for one in wanted if one in games.values())
    return narrowed(campaign, found, [key for key in games if games[key] == game], "another game")
