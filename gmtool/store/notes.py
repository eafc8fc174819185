"""notes.md: what the GM jots down, in Markdown that she may edit freely.

gmtool only ever adds lines to it. Whatever she writes there is a note too, and is secret
unless its own first line says otherwise.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_TEXT
from gmtool.core.text.decoding import not_text
from gmtool.core.text.names import UNPRINTABLE, fold
from gmtool.core.value_class import value_class
from gmtool.store.files import CONFLICT_MARKER, check_format, plain_text, read_file
from gmtool.store.migrations import FORMAT

NOTES_FILE = "notes.md"

_OPENING = (
    f"<!-- gmtool notes, format {FORMAT}. Edit freely. Players see only lines marked (public). -->"
    "\n# Notes\n"
)
_VERSION = re.compile(r"\s*<!-- gmtool notes, format ([0-9]+)")
_SESSION = re.compile(r"#+ +(?:game )?session ([0-9]{1,7})\b", re.IGNORECASE)
_HEADING = re.compile(r"#+(\s|$)|<!--.*-->$|[-*_ ]{3,}$|[-*+]$")
_BULLET = re.compile(r"(?:[-*+]|[0-9]+[.)])\s+")
_NOTE = re.compile(
    r"(?P<public>[(\[]public[)\]]\s*)?(?:\*\*(?P<about>.+?):\*\*\s+)?", re.IGNORECASE
)
_RENAMING = re.compile(r"\*\*(.+)\*\* -> \*\*(.+)\*\*")
_MISTAKABLE = re.compile(r"[-+*_#(\[<=>|\\]|[0-9]+[.)]\s")
"""A line of a note that opens like this would be read as something else, so it gets a backslash."""


@value_class
class Jotting:
    """One of the GM's notes. Elsewhere a `note` is what gmtool tells her on the side."""

    text: str
    session: int
    public: bool = False
    about: str = ""
    """Whom it concerns, by the name that she has today."""
    written_about: str = ""
    """Her name at the time. Players get this one, since a new name may be a secret."""

    @property
    def digest(self) -> str:
        return f"{crc32(self.text.encode()):08x}"


def clean_note(text: str) -> str:
    """Its lines, less the empty ones and anything that a text file can't hold."""
    lines = (UNPRINTABLE.sub(" ", line).strip() for line in text.splitlines())
    cleaned = "\n".join(filter(None, lines))
    if not cleaned:
        raise GmError("bad_value", "A note can't be empty.", "Try: note the mayor is lying")
    if len(cleaned) > MAX_TEXT:
        raise GmError("limit", f"A note can have at most {MAX_TEXT:,} characters.", "Split it.")
    return cleaned


def read_notes_text(root: Path) -> str:
    text = plain_text(read_file(root / NOTES_FILE, NOTES_FILE) or b"")
    if text is None:
        raise not_text(NOTES_FILE)
    if version := _VERSION.match(text):
        check_format({"format": version[1]}, NOTES_FILE, "notes")
    return text


def _unescaped(line: str) -> str:
    return line[1:] if line[:1] == "\\" and _MISTAKABLE.match(line, 1) else line


def _items(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each list item or paragraph, with the game session that it stands under."""
    session, in_list = 1, False
    item: list[str] = []
    for raw in (*text.split("\n"), ""):
        line = raw.strip()
        bullet = _BULLET.match(line)
        is_text = bool(line) and not _HEADING.match(line) and not CONFLICT_MARKER.match(raw)
        # An unindented line under a public item mustn't become public with it.
        if item and is_text and not bullet and (raw[0].isspace() or not in_list):
            item.append(line)
            continue
        if item:
            yield session, item
        in_list = bullet is not None
        words = line[bullet.end() :] if bullet else line
        item = [words] if is_text else []
        if heading := _SESSION.match(line):
            session = int(heading[1])


def parse_notes(text: str) -> list[Jotting]:
    """Oldest first."""
    notes: list[Jotting] = []
    for session, (first, *more) in _items(text):
        if renamed := _RENAMING.fullmatch(first):
            old, new = fold(renamed[1]), renamed[2]
            notes = [
                replace(note, about=new) if fold(note.about) == old else note for note in notes
            ]
            lines, public, about = more, False, ""
        else:
            marks = _NOTE.match(first)
            assert marks
            lines = [first[marks.end() :], *more]
            public, about = bool(marks["public"]), marks["about"] or ""
        if words := "\n".join(map(_unescaped, lines)).strip():
            notes.append(Jotting(words, session, public, about, about))
    return notes


def _under_heading(text: str, session: int, item: str) -> str:
    """The item, after a heading for its game session unless `text` already ends under that."""
    headings = (_SESSION.match(line) for line in re.findall(r"\n(#.*)", f"\n{text}")[::-1])
    last = next(filter(None, headings), None)
    if last and int(last[1]) == session:
        return item
    opening = "" if text.strip() else _OPENING
    return f"{opening}\n## Game session {session}\n\n{item}"


def note_lines(text: str, note: Jotting) -> str:
    """What to add to the file, which now holds `text`."""
    lines = (f"\\{line}" if _MISTAKABLE.match(line) else line for line in note.text.split("\n"))
    marks = ("(public) " if note.public else "") + (f"**{note.about}:** " if note.about else "")
    return _under_heading(text, note.session, "- " + marks + "\n  ".join(lines))


def renaming_lines(text: str, session: int, old: str, new: str) -> str:
    """The line by which the notes above it follow a character to her new name."""
    return _under_heading(text, session, f"- **{old}** -> **{new}**")
