"""The GM's notebook: `note [NAME:] TEXT`, and `count [OWNER] [COUNTER] [AMOUNT]`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from gmtool.app import notebook
from gmtool.app.campaign.naming import (
    PARTY,
    Named,
    find,
    find_by_name,
    find_copy,
    find_one,
    only_key,
)
from gmtool.app.campaign.opened import Campaign, counters_in_play
from gmtool.app.notebook import Recount, about, every_note
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import Words, argument, number, option, switch
from gmtool.cli.parse.names import split_name
from gmtool.core.counters import MAX_COUNT, counter_named
from gmtool.core.dice.notation import looks_like_notation
from gmtool.core.errors import GmError
from gmtool.core.text.names import best_matches, fold, name_words, nearest
from gmtool.core.text.phrases import listed, parse_number, plain_minus, quoted
from gmtool.render.notebook import cleared_view, counted_view, counters_view, noted_view, notes_view
from gmtool.render.terminal import View
from gmtool.store.notes import Jotting

_OPENING = re.compile(r"\s*([^:/\\\n]{1,61}):(.*)", re.DOTALL)

_DIRECTIONS = {"+": 1, "-": -1}
_AMOUNT = re.compile(r"(?P<sign>[-+=]?)\s*(?P<amount>[^/]*?)\s*(?:/\s*(?P<max>.*))?")


def _split_subject(text: str) -> tuple[str, str | None]:
    """What stands before a first colon, and what follows it. None if there is no such colon."""
    opening = _OPENING.fullmatch(text)
    if opening is None or not re.search(r"[^\W\d]", opening[1]) or fold(opening[1]) == PARTY:
        return "", None
    return opening[1].strip(), opening[2].strip()


def _subject_key(campaign: Campaign, word: str) -> str | None:
    """Whom the word names. Here a prefix needs its @, or `bar:` would be the Baron."""
    if word.startswith("@"):
        return find_one(campaign, word, mobs=False)
    if word.lower().endswith(".json"):
        return None
    try:
        key = only_key(campaign, find_by_name(campaign, word, mobs=False))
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


def _notes_about(campaign: Campaign, word: str) -> list[Jotting] | None:
    """The notes about a character, even one whose sheet is gone.

    Returns None if `word` is several words that name no one, since those are the text of a note.
    """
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


def note(
    call: Invocation,
    words: Annotated[Words, argument("[NAME:] [TEXT...]")] = None,
    public: Annotated[
        bool, switch("--public/--secret", "Put it in the recap and on the players' page, or not.")
    ] = False,
    find: Annotated[str | None, option("--find", "WORDS", "Search all the notes.")] = None,
    last: Annotated[
        int | None,
        number("--last", 1, 1_000_000, f"How many to read; {notebook.LATEST} by default."),
    ] = None,
) -> None:
    """Jot something down, or read your notes.

    A note is yours alone unless it is --public. Options come before the text.
    With no text, it lists the latest notes, or those about NAME. They are kept in notes.md.

    gmtool note the mayor knows about the ship
    gmtool note --public shade: owes the Baron a favor
    gmtool note shade:
    gmtool note --find ship
    """
    text = " ".join(words or ())
    word, rest = _split_subject(text)

    def work(campaign: Campaign) -> View:
        notes_of_subject = _notes_about(campaign, word) if rest == "" else None
        if words and notes_of_subject is None and find is None:
            if last is not None:
                raise GmError("usage", "--last is for reading notes.", "Leave it out.")
            key = _subject_key(campaign, word) if rest else None
            if "--public" in text.split() and not public:
                campaign.note("That --public is part of the text, since options come first.")
            written = rest if key and rest else text
            return noted_view(notebook.add_note(campaign, written, key, public=public))
        notes = notebook.every_note(campaign) if notes_of_subject is None else notes_of_subject
        if find is not None:
            sought = f"{find} {text}" if notes_of_subject is None else find
            notes = notebook.matching(notes, sought)
        if public:
            notes = [jotting for jotting in notes if jotting.public]
        narrowed = public or find is not None or notes_of_subject is not None
        most = last or (None if narrowed else notebook.LATEST)
        return notes_view(notes, most, narrowed=narrowed)

    call.do(lambda view: view, work)


def _is_amount(word: str) -> bool:
    return looks_like_notation(word) or bool(re.match(r"[-+=/]|[0-9]+($|[^a-zA-Z0-9])", word))


def _split_amount(campaign: Campaign, words: Sequence[str]) -> tuple[Sequence[str], str]:
    """The words that name the counter, and the amount. A name may end in a number: `thug 3`."""
    start = len(words) - len(split_name(campaign, words)[1]) if words else 0
    plain = [plain_minus(word) for word in words]
    at = next((index for index in range(start, len(words)) if _is_amount(plain[index])), len(words))
    if plain and plain[0][:1] in "+-=/":
        at = 0
    return words[:at], " ".join(plain[at:])


def _number(text: str, what: str, low: int) -> int:
    grouped = re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", text)
    return parse_number(text.replace(",", "") if grouped else text, what, low, MAX_COUNT)


def _parse_recount(text: str, public: bool | None) -> Recount:
    """`5`, `5/10`, `/12`, `/none`, `+1`, `-1d6`, `3d8` or `=-2`. A sign goes with a whole roll."""
    parts = _AMOUNT.fullmatch(" ".join(text.split()))
    assert parts
    sign, amount, most = parts["sign"], parts["amount"], parts["max"]
    recount = Recount(public=public)
    if most is not None:
        unbounded, direction = most.lower() == "none", _DIRECTIONS.get(most[:1], 0)
        digits = most[1:] if direction else most
        size = None if unbounded else _number(digits, "A maximum", 0)
        recount = replace(recount, max=size, max_direction=direction, unbounded=unbounded)
    if most is not None and sign == "-" and not recount.max_direction:
        sign, amount = "=", f"-{amount}"  # As it is shown: -3/18.
    if not sign and not amount:
        return recount
    recount = replace(recount, direction=_DIRECTIONS.get(sign, 0))
    if re.search("[a-zA-Z]", amount):
        return replace(recount, amount=amount)
    return replace(recount, amount=_number(amount, "An amount", -MAX_COUNT if sign == "=" else 0))


def _owner(campaign: Campaign, text: str) -> Named:
    return find(campaign, text, fighters_first=True)


def _names_someone(campaign: Campaign, word: str) -> bool:
    """In full or by a whole word. A prefix isn't enough, or no counter could be called `bar`."""
    seats = campaign.fight.seats if campaign.fight else ()
    names = [*campaign.files.keys, *(seat.name for seat in seats), PARTY]
    whole = any(fold(word) in (fold(name), *name_words(name)) for name in names)
    return whole or find_copy(campaign, word) is not None


def _counter_names(text: str) -> list[str]:
    """`g1,g2,g3` is three counters."""
    names = {fold(name): name.strip() for name in text.split(",") if name.strip()}
    return list(names.values()) or [text]


def _parse_counter(
    campaign: Campaign, words: Sequence[str], *, changing: bool
) -> tuple[Named | None, str]:
    """The owner, or None for the table, and the counter's name. Reading needs only an owner."""
    if not words:
        raise GmError("usage", "count needs a COUNTER.", "Try: count chase +1")
    name, rest = split_name(campaign, words)
    # A fault in the table's file mustn't put a character's counters out of reach.
    table = [owned.counter for owned in counters_in_play(campaign, ())]
    if counter_named(table, " ".join(words)):
        return None, " ".join(words)
    if rest:
        try:
            return _owner(campaign, name), " ".join(rest)
        except GmError as error:
            if error.code == "unknown_name" and _names_someone(campaign, words[-1]):
                error.hint = f"Her name comes first: count {words[-1]} {' '.join(words[:-1])}"
            elif error.code == "unknown_name" and not error.close:
                error.hint = f'A counter of the table goes in quotes: "{" ".join(words)}".'
            raise
    if changing and _names_someone(campaign, name):
        message = f"{quoted(name)} is a character, so a COUNTER must follow."
        raise GmError("usage", message, f"Try: count {name} hp -1")
    if changing:
        return None, name
    names = [counter.name for counter in table]
    try:
        if best_matches(name, names) and fold(name) != PARTY:
            find_by_name(campaign, name)  # The start of a counter's name wins over `all`.
        return _owner(campaign, name), ""
    except GmError as error:
        if error.code != "unknown_name":
            raise
        if len(close := best_matches(name, names)) == 1:
            return None, close[0]
        close = [*(close or nearest(name, names)), *error.close]
        hint = f"Did you mean {listed(close, 'or')}?" if close else "count alone lists them all."
        message = f"{quoted(name)} is neither a character nor a counter of the table."
        raise GmError("unknown_name", message, hint) from None


def count(
    call: Invocation,
    words: Annotated[Words, argument("[NAME] [COUNTER] [AMOUNT]")] = None,
    clear: Annotated[bool, switch("--clear", "Drop the counter.")] = False,
    public: Annotated[
        bool | None, switch("--public/--secret", "Whether players see it. A PC's starts public.")
    ] = None,
    split: Annotated[bool, switch("--split", "Share the amount among those named.")] = False,
) -> None:
    """Keep count of hit points, torches or a chase.

    5 sets a counter, and 0/5 gives it a maximum too. +1 and -1d6 change it.
    With no NAME it is the table's, and with no AMOUNT it is only shown.

    gmtool count chase 0/5
    gmtool count shade bullets 12/12
    gmtool count shade bullets -1d6
    gmtool count party flares 3
    """

    def work(campaign: Campaign) -> View:
        named, amount = _split_amount(campaign, words or ())
        changing = clear or split or bool(amount) or public is not None
        if not words and not changing:
            return counters_view(notebook.every_counter(campaign))
        if clear and (amount or split or public is not None):
            raise GmError("usage", "--clear takes only a counter.", "Try: count chase --clear")
        owner, name = _parse_counter(campaign, named, changing=changing)
        if clear:
            return cleared_view(notebook.clear(campaign, owner, _counter_names(name)))
        if changing:
            recount = replace(_parse_recount(amount, public), split=split)
            return counted_view(notebook.recount(campaign, owner, _counter_names(name), recount))
        return counters_view(notebook.read(campaign, owner, name))

    call.do(lambda view: view, work)
