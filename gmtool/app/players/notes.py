"""The GM's public notes, and where each belongs among the things that happened."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from gmtool.app.players.events import PublicNote
from gmtool.core.notebook.notes import Jotting
from gmtool.store.history.log import Logged

_ASIDE = re.compile(
    r"\s*(?:<!--.*?(?:-->|$)|[(\[][GD]M:[^()\[\]]*[)\]]|[(\[]?\b[GD]M:.*)",
    re.IGNORECASE | re.DOTALL,
)
"""What the GM has marked as hers, inside a note that is public."""


def public_notes(notes: Iterable[Jotting]) -> list[PublicNote]:
    told = ((one, _ASIDE.sub("", one.text).strip()) for one in notes if one.public)
    return [PublicNote(text, one.written_about, one.session) for one, text in told if text]


def placed(
    notes: Sequence[Jotting], log: Sequence[Logged], session: int
) -> dict[int, list[Jotting]]:
    """A game session's notes, by the place in `log` of the entry that each follows, or -1.

    The file says what the notes are, and the log only when. One that the GM has reworded keeps
    its place, and one that she has written in stays beside its neighbor.
    """
    notes = [note for note in notes if note.session == session]
    places = [
        at
        for at, one in enumerate(log)
        if (one.get("kind"), one.get("session")) == ("note", session)
    ]
    logged, written = [log[at].get("digest") for at in places], [note.digest for note in notes]
    found: dict[int, list[Jotting]] = {}
    for _, start, end, first, last in SequenceMatcher(None, logged, written, False).get_opcodes():
        for offset, note in enumerate(notes[first:last]):
            nth = min(start + offset, end - 1)
            found.setdefault(places[nth] if nth >= 0 else -1, []).append(note)
    return found
