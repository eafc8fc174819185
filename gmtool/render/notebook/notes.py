"""The GM's notes."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.notebook.notes import Jotting
from gmtool.core.text.phrases import counted
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View, labeled


def note_data(note: Jotting) -> dict[str, Any]:
    about = note.about or None
    return {"text": note.text, "about": about, "session": note.session, "public": note.public}


def note_text(note: Jotting, *, named: bool = True, most: int | None = None) -> Text:
    words = note.text if most is None else " ".join(note.text.split())
    words = words if most is None or len(words) <= most else f"{words[:most]}…"
    name = f"{note.about}: " if named and note.about else ""
    return Text.assemble((name, STRONG), words, (" [public]" if note.public else "", WARN))


def note_rows(label: str, notes: Sequence[Text], width: int) -> list[Flow]:
    return [labeled("" if at else label, text, width) for at, text in enumerate(notes)]


def noted_view(note: Jotting) -> View:
    about = f" about {note.about}" if note.about else ""
    whom = "for the players too" if note.public else "for you alone"
    return View({"entries": [note_data(note)]}, [Text(f"Noted{about}, {whom}.")])


def notes_view(found: Sequence[Jotting], most: int | None, *, narrowed: bool) -> View:
    shown = found[-most:] if most else found
    lines: list[RenderableType] = []
    if earlier := len(found) - len(shown):
        left_out = counted(earlier, "earlier note")
        lines.append(Text(f"{left_out} not shown: --last N or --find WORD reads further.", QUIET))
    for session, notes in groupby(shown, lambda note: note.session):
        lines.append(Text(f"Game session {session}", STRONG))
        lines += [labeled("  -", note_text(note)) for note in notes]
    none = "No note fits." if narrowed else "No notes yet. Try: note the mayor is lying"
    data = {"entries": list(map(note_data, shown)), "earlier": earlier}
    return View(data, lines or [Text(none)])
