"""`note` and `count`: what the GM jots down, and the counters of the table and its characters."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import digits

from gmtool.app.campaign.naming import Named, leave_out
from gmtool.app.campaign.opened import Campaign, Owned, counters_in_play, table_counters
from gmtool.core.counters import MAX_COUNT, Counter, Counters, counter_named, with_counter
from gmtool.core.dice.one_off import roll_amount
from gmtool.core.dice.rolls import Roll
from gmtool.core.errors import GmError
from gmtool.core.text.names import best_matches, clean_name, fold, name_words, nearest, unknown
from gmtool.core.text.phrases import first_few, listed, quoted
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry
from gmtool.store.notes import (
    NOTES_FILE,
    Jotting,
    clean_note,
    note_lines,
    odd_lines,
    parse_notes,
    read_notes_text,
    renaming_lines,
)
from gmtool.store.state_files import COUNTERS

LATEST = 10
_MOST_LOGGED = 80
_ENCODING_NAMES = {"cp1252": "Windows-1252"}
_TABLE = ""
"""It stands for the table, among the keys of those who own counters."""


def every_note(campaign: Campaign) -> list[Jotting]:
    return parse_notes(read_notes_text(campaign.files.root))


def readable_notes(campaign: Campaign) -> list[Jotting]:
    """For a command that has other things to show, and so goes on if the file won't read."""
    try:
        return every_note(campaign)
    except GmError as error:
        campaign.note(f"Left out the notes: {error.message}")
        return []


def is_held_back(note: Jotting) -> bool:
    """Whether it is marked as public, and yet the players don't read all of it."""
    if not note.public:
        return bool(note.covered_by)
    return note.for_players.replace("\\", "") != note.text.replace("\\", "")


def _why_held_back(note: Jotting) -> str:
    if note.covered_by:
        return f"It stands under {note.covered_by} of {NOTES_FILE}. End that to make it public."
    return (
        "What may be an aside is kept for you alone. If it isn't one, undo, and then reword it "
        "or put \\ before its bracket or colon."
    )


def check_notes(campaign: Campaign) -> None:
    """Tell the GM of each line of notes.md that may not be read as she meant it."""
    odd = odd_lines(campaign.files.root)
    for encoding in dict.fromkeys(odd.values()):
        numbers = [str(number) for number in odd if odd[number] == encoding]
        place = f"{NOTES_FILE}, line{'s' if numbers[1:] else ''} {listed(numbers, most=10)}"
        if encoding:
            name = _ENCODING_NAMES.get(encoding, encoding[:6].upper())
            campaign.note(f"{place}: read as {name}, unlike the rest. An editor may garble that.")
        else:
            campaign.note(f"{place}: not text, so it can't all be read. Type it again.")
    for note in filter(is_held_back, every_note(campaign)):
        if note.covered_by:
            campaign.note(
                f"Notes marked (public) under {note.covered_by} of {NOTES_FILE} are secret."
            )
        else:
            read = quoted(note.for_players) if note.for_players else "nothing"
            campaign.note(f"Of the public note {quoted(note.text)}, players read {read}.")


def add_note(campaign: Campaign, text: str, key: str | None, *, public: bool) -> Jotting:
    if key:
        campaign.need_inside(key)
    name = campaign.name(key) if key else ""
    note = Jotting(clean_note(text), campaign.files.session.number, public, name, name)
    before = read_notes_text(campaign.files.root)
    lines = note_lines(before, note)
    campaign.files.append(NOTES_FILE, lines)
    if public:
        # Read it back as the players' page will, since a comment may have been left open.
        covered_by = parse_notes(f"{before}\n{lines}")[-1].covered_by
        note = replace(note, public=not covered_by, covered_by=covered_by)
        if is_held_back(note):
            campaign.note(_why_held_back(note))
    words = " ".join(note.text.split())
    if len(words) > _MOST_LOGGED:
        words = f"{words[:_MOST_LOGGED]}..."
    how = " in public" if note.public else ""
    whom = f" about {name}" if name else ""
    summary = f"Noted{how}{whom}: {words}"
    campaign.commit(Entry("note", summary, (key,) if key else (), digest=note.digest))
    return note


def about(notes: Sequence[Jotting], *names: str) -> list[Jotting]:
    """The notes about someone. Give her key too: a sheet renamed by hand keeps its file's name."""
    wanted = set(map(fold, names))
    return [note for note in notes if note.about and fold(note.about) in wanted]


def matching(notes: Sequence[Jotting], text: str) -> list[Jotting]:
    """Those that hold every word of `text`, whatever its case and accents."""

    def plain(words: str) -> str:
        return " ".join(name_words(words))

    def holds(note: Jotting, word: str) -> bool:
        whole = f"{note.about} {note.written_about} {note.text}"
        return plain(word) in plain(whole) if plain(word) else word in whole

    return [note for note in notes if all(holds(note, word) for word in text.split())]


def follow_renaming(campaign: Campaign, key: str, old: str, new: str) -> None:
    """Add the lines by which the notes about her follow her to a new name."""
    hers = about(readable_notes(campaign), old, key)
    for name in dict.fromkeys(note.about for note in hers):
        text, session = read_notes_text(campaign.files.root), campaign.files.session.number
        campaign.files.append(NOTES_FILE, renaming_lines(text, session, name, new))


@value_class
class Recount:
    """What to do to a counter. Whatever is left at its default stays as it is."""

    amount: int | str | None = None
    """A number, or dice notation."""
    direction: int = 0
    """+1 adds the amount, -1 takes it away, and 0 sets the counter to it."""
    max: int | None = None
    max_direction: int = 0
    """As `direction`, but for `max`."""
    unbounded: bool = False
    """Take its maximum off."""
    public: bool | None = None
    split: bool = False
    """The amount is shared equally among the owners."""

    @property
    def sets(self) -> bool:
        return self.amount is not None and not self.direction


@value_class
class Counted:
    now: Owned
    before: Counter | None
    wanted: int
    """Where it would stand if it had no maximum."""
    direction: int = 0
    roll: Roll | None = None


def every_counter(campaign: Campaign) -> Sequence[Owned]:
    table_counters(campaign)  # Here a broken file is an error, with its hint.
    copies = [seat.copy for seat in campaign.fight.seats if seat.copy] if campaign.fight else []
    return counters_in_play(campaign, [*(sheet for _, sheet in campaign.sheets()), *copies])


def _counters(campaign: Campaign, key: str) -> Counters:
    return table_counters(campaign) if key == _TABLE else campaign.get(key).counters


def _owned(campaign: Campaign, key: str, counter: Counter) -> Owned:
    if key == _TABLE:
        return Owned(None, counter)
    return Owned(campaign.name(key), counter, campaign.get(key).pc)


def _save(campaign: Campaign, key: str, counters: Counters) -> None:
    if key == _TABLE:
        campaign.files.set_state(COUNTERS, counters)
    else:
        campaign.put(key, replace(campaign.get(key), counters=counters))


def _holders(campaign: Campaign, owner: Named | None, name: str) -> dict[str, Counter]:
    by_key = {key: counter_named(_counters(campaign, key), name) for key in _keys(owner)}
    return {key: counter for key, counter in by_key.items() if counter}


def _keys(owner: Named | None) -> tuple[str, ...]:
    return owner.keys if owner else (_TABLE,)


def _names(campaign: Campaign, owner: Named | None) -> list[str]:
    return list(
        dict.fromkeys(counter.name for key in _keys(owner) for counter in _counters(campaign, key))
    )


def _need_holders(campaign: Campaign, owner: Named | None, name: str) -> Mapping[str, Counter]:
    if holders := _holders(campaign, owner, name):
        return holders
    names = _names(campaign, owner)
    if owner and owner.group:
        lack = f"{owner.no_one} has a"
    else:
        lack = f"{campaign.name(owner.keys[0]) if owner else 'The table'} has no"
    error = unknown(f"{lack} counter {quoted(name)}.", name, names)
    others = [owned for owned in every_counter(campaign) if counter_named([owned.counter], name)]
    if close := best_matches(name, names):
        error.hint = f"Did you mean {listed(close, 'or')}?"
    elif others and not error.close:
        titles = (owned.title if owned.owner else f"the table's {owned.title}" for owned in others)
        error.hint = f"There is {listed(titles, most=4)}."
    elif not error.close:
        error.hint = (
            f"{error.hint if names else ''} To start one, give it a value, such as 3 or 3/5."
        )
    error.hint = error.hint.strip()
    raise error


def read(campaign: Campaign, owner: Named | None, name: str = "") -> Sequence[Owned]:
    """One counter, or with no name all that the owner has."""
    if name:
        return [_owned(campaign, *pair) for pair in _need_holders(campaign, owner, name).items()]
    return [
        _owned(campaign, key, counter)
        for key in _keys(owner)
        for counter in _counters(campaign, key)
    ]


def _new_max(counter: Counter, how: Recount) -> int | None:
    if how.max is not None and how.max_direction:
        if counter.max is None:
            message = f"{counter.name} has no maximum to change."
            raise GmError("bad_value", message, "Give it one, with no sign after the slash.")
        return min(max(counter.max + how.max_direction * how.max, 0), MAX_COUNT)
    if how.max is not None and how.direction > 0 and how.max < counter.value:
        raise GmError(
            "bad_value",
            f"That adds to {counter.name}, yet would cut it from {counter.value} to {how.max}.",
            f"A slash sets the maximum, and doesn't divide. If you mean it, give /{how.max} alone.",
        )
    return how.max


def _counted(campaign: Campaign, key: str, old: Counter | None, name: str, how: Recount) -> Counted:
    counter = old or Counter(clean_name(name, "A counter's name"))
    if how.unbounded or how.max is not None:
        counter = replace(counter, max=_new_max(counter, how))
    if how.public is not None:
        counter = replace(counter, public=how.public, secret=not how.public)
    rolled = None
    amount = counter.value if how.amount is None else how.amount
    if isinstance(amount, str):
        rolled = roll_amount(amount, campaign.dice)
        # A penalty can bring a roll to nothing, but can't turn harm into healing.
        is_signed = not how.direction and (amount.startswith("-") or "df" in amount.lower())
        amount = rolled.total if is_signed else max(rolled.total, 0)
    wanted = counter.value + how.direction * amount if how.direction else amount
    return Counted(_owned(campaign, key, counter.at(wanted)), old, wanted, how.direction, rolled)


def _share(campaign: Campaign, how: Recount, ways: int) -> int:
    """An equal share of the amount, which is rolled once. The GM is told what is left over."""
    if how.amount is None:
        raise GmError("usage", "A split needs an AMOUNT.", "Try: count party xp +1700 --split")
    total, rolled = how.amount, ""
    if isinstance(total, str):
        total, rolled = max(roll_amount(total, campaign.dice).total, 0), f"{total} came to "
    share, over = divmod(total, ways)
    rest = f", and {over:,} left over" if over else ""
    campaign.note(f"{rolled}{total:,}, split among {ways}: {share:,} each{rest}.")
    return share


def _recount(
    campaign: Campaign, owner: Named | None, name: str, how: Recount
) -> dict[str, Counted]:
    """A group means those of it who have the counter. If none has, setting gives it to all."""
    holders: Mapping[str, Counter | None]
    if (how.sets or (how.split and how.direction > 0)) and not _holders(campaign, owner, name):
        holders = dict.fromkeys(_keys(owner))
        unnumbered = name.rstrip(digits) == name  # Goblin 2 is no slip for Goblin 1.
        if unnumbered and (close := nearest(name, _names(campaign, owner), 0.75)):
            campaign.note(f"That is a new counter, beside {close[0]}. If it's a slip, undo.")
    else:
        holders = _need_holders(campaign, owner, name)
        leave_out(campaign, [key for key in _keys(owner) if key not in holders], f"no {name}")
    if how.split:
        how = replace(how, amount=_share(campaign, how, len(holders)))
    done = {key: _counted(campaign, key, old, name, how) for key, old in holders.items()}
    for key, counted in done.items():
        _save(campaign, key, with_counter(_counters(campaign, key), counted.now.counter))
    return done


def recount(
    campaign: Campaign, owner: Named | None, names: Sequence[str], how: Recount
) -> Sequence[Counted]:
    done = [pair for name in names for pair in _recount(campaign, owner, name, how).items()]
    _commit(
        campaign,
        first_few([_summary(counted) for _, counted in done], 4),
        [(key, counted.now.counter) for key, counted in done],
    )
    return [counted for _, counted in done]


def _summary(counted: Counted) -> str:
    rolled = f", by a roll of {counted.roll.total} on {counted.roll.title}" if counted.roll else ""
    now = counted.now.counter
    if counted.before and counted.before.secret and not now.secret:
        return f"{counted.now.title} is {now.reading}"  # A recap quotes this, so not what it was.
    if counted.before and counted.before.value != now.value:
        return f"{counted.now.title} goes from {counted.before.value} to {now.reading}{rolled}"
    return f"{counted.now.title} is {now.reading}{rolled}"


def clear(campaign: Campaign, owner: Named | None, names: Sequence[str]) -> Sequence[Owned]:
    holders = [pair for name in names for pair in _need_holders(campaign, owner, name).items()]
    gone = [_owned(campaign, key, counter) for key, counter in holders]
    for key, counter in holders:
        _save(campaign, key, tuple(kept for kept in _counters(campaign, key) if kept != counter))
    _commit(campaign, f"Cleared {listed((owned.title for owned in gone), most=4)}", holders)
    return gone


def _commit(campaign: Campaign, summary: str, changed: Sequence[tuple[str, Counter]]) -> None:
    # An undo step even if nothing changed, or undoing the slip would undo something else.
    who = tuple(dict.fromkeys(key for key, _ in changed if key != _TABLE))
    secret = any(counter.secret for _, counter in changed)
    campaign.commit(Entry("count", summary, who, secret=secret), undoable=True)
