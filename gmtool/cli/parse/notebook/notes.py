"""The words of `note`: whether they open with a character's name."""

import re

from gmtool.app.campaign.naming import PARTY, find, find_copy, find_one
from gmtool.app.campaign.opened import Campaign
from gmtool.app.notebook.notes import about, every_note
from gmtool.core.errors import GmError
from gmtool.core.notebook.notes import Jotting
from gmtool.core.text.names import best_matches, fold, name_words
from gmtool.core.text.phrases import quoted

_OPENING = re.compile(r"\s*([^:/\\\n]{1,61}):(.*)", re.DOTALL)


def split_subject(text: str) -> tuple[str, str | None]:
    """What stands before a first colon, and what follows it. None if there is no such colon."""
    opening = _OPENING.fullmatch(text)
    if opening is None or not re.search(r"[^\W\d]", opening[1]) or fold(opening[1]) == PARTY:
        return "", None
    return opening[1].strip(), opening[2].strip()


def subject(campaign: Campaign, word: str) -> str | None:
    """Whom the word names. Here a prefix needs its @, or `bar:` would be the Baron."""
    if word.startswith("@"):
        return find_one(campaign, word, mobs=False)
    if word.lower().endswith(".json"):
        return None
    try:
        key = find_one(campaign, word, mobs=False)
    except GmError as error:
        if error.code == "ambiguous_name":
            campaign.note(f"{error.message} So the note is about no one.")
        return None
    name = campaign.name(key)
    whole = set(name_words(word)) <= {*name_words(name), *name_words(key)}
    if whole or fold(word) in (fold(name), fold(key)) or find_copy(campaign, word):
        return key
    campaign.note(f"{quoted(word)} is taken as text. For {name}, type a whole word of the name.")
    return None


def notes_about(campaign: Campaign, word: str) -> list[Jotting] | None:
    """Hers, even if her sheet is gone. None if several words name no one, and so are a note."""
    notes = every_note(campaign)
    try:
        keys = find(campaign, word, mobs=False).keys
    except GmError as error:
        if gone := best_matches(word, {note.about for note in notes}):
            return about(notes, *gone)
        if " " in word:
            return None
        raise error from None
    return about(notes, *keys, *map(campaign.name, keys))
