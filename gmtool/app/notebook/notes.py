"""`note`: jotting things down, and finding them again."""

from collections.abc import Sequence

from gmtool.app.campaign.opened import Campaign
from gmtool.core.errors import GmError
from gmtool.core.notebook.notes import Jotting, clean_note
from gmtool.core.text.names import fold, name_words
from gmtool.store.documents.notes import (
    NOTES_FILE,
    note_lines,
    parse_notes,
    read_notes_text,
    renaming_lines,
)
from gmtool.store.history.entries import Entry

LATEST = 10
_MOST_LOGGED = 80


def every_note(campaign: Campaign) -> list[Jotting]:
    return parse_notes(read_notes_text(campaign.files.root))


def readable_notes(campaign: Campaign) -> list[Jotting]:
    """For a command that has other things to show, and so goes on if the file won't read."""
    try:
        return every_note(campaign)
    except GmError as error:
        campaign.note(f"Left out the notes: {error.message}")
        return []


def add_note(campaign: Campaign, text: str, key: str | None, *, public: bool) -> Jotting:
    if key:
        campaign.need_inside(key)
    name = campaign.name(key) if key else ""
    note = Jotting(clean_note(text), campaign.files.session.number, public, name, name)
    campaign.files.append(NOTES_FILE, note_lines(read_notes_text(campaign.files.root), note))
    words = " ".join(note.text.split())
    words = words if len(words) <= _MOST_LOGGED else f"{words[:_MOST_LOGGED]}..."
    summary = f"Noted{' in public' if public else ''}{name and f' about {name}'}: {words}"
    campaign.commit(Entry("note", summary, (key,) if key else (), digest=note.digest))
    return note


def about(notes: Sequence[Jotting], *names: str) -> list[Jotting]:
    """Give her key as well as her name: a sheet renamed by hand keeps its file's name."""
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
    hers = about(readable_notes(campaign), old, key)
    for name in dict.fromkeys(note.about for note in hers):
        text, session = read_notes_text(campaign.files.root), campaign.files.session.number
        campaign.files.append(NOTES_FILE, renaming_lines(text, session, name, new))
