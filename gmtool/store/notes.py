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
from gmtool.core.text.names import UNPRINTABLE, fold
from gmtool.core.text.secrecy import FENCES, is_secret_heading, is_secret_label, public_part
from gmtool.core.value_class import value_class
from gmtool.store.files import CONFLICT_MARKER, check_format, read_file
from gmtool.store.migrations import FORMAT
from gmtool.store.text_lines import TextLine, own_encoding, text_lines, whole_text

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
    r"(?i)(?P<public>[(\[]public[)\]]\s*)?(?:\*\*(?P<about>.+?)(?P<is_name>\\)?:\*\*\s+)?"
)
_RENAMING = re.compile(r"\*\*(.+)\*\* -> \*\*(.+)\*\*")
_MISTAKABLE = re.compile(r"[-+*_#(\[<=>|\\]|[0-9]+[.)]\s")
"""A line of a note that opens like this would be read as something else, so it gets a backslash."""
_FENCE = "|".join(map(re.escape, FENCES))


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
    covered_by: str = ""
    """The comment or heading that keeps it secret, though it is marked as public."""

    @property
    def for_players(self) -> str:
        """Just what the players read of it, which may be nothing."""
        return public_part(self.text) if self.public else ""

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
    text = whole_text(read_file(root / NOTES_FILE, NOTES_FILE) or b"", NOTES_FILE)
    if version := _VERSION.match(text):
        check_format({"format": version[1]}, NOTES_FILE, "notes")
    return text


def odd_lines(root: Path) -> dict[int, str | None]:
    """The lines that aren't in the file's own encoding, each with its own if it is text at all."""
    lines = text_lines(read_file(root / NOTES_FILE, NOTES_FILE) or b"", NOTES_FILE)
    own = own_encoding(lines)

    def is_odd(line: TextLine) -> bool:
        if not line.encoding:
            return True
        if line.encoding == own or not line.text.strip():
            return False
        return line.data.decode(own, "replace").strip("\ufeff\r\n") != line.text

    return {number: line.encoding for number, line in enumerate(lines, 1) if is_odd(line)}


def _escaped(line: str) -> str:
    """A comment that one note opens mustn't cover the notes after it."""
    line = re.sub(f"(?i){_FENCE}", r"\\\g<0>", line)
    return f"\\{line}" if _MISTAKABLE.match(line) else line


def _unescaped(line: str) -> str:
    if line[:1] == "\\" and _MISTAKABLE.match(line, 1):
        line = line[1:]
    if "\\" in line:
        line = re.sub(rf"(?i)\\({_FENCE})", r"\1", line)
    return UNPRINTABLE.sub(" ", line)


class _Cover:
    """Follows the comments and the GM's own headings, under which no note is public."""

    def __init__(self) -> None:
        self._closer = self._comment = self._heading = ""
        self._rank = 0

    @property
    def name(self) -> str:
        return self._comment or self._heading

    def pass_over(self, number: int, line: str) -> None:
        rank = len(line) - len(line.lstrip("#"))
        if rank and (rank <= self._rank or _SESSION.match(line)):
            self._heading = ""
        if rank and not self._heading and _heads_secrets(line):
            self._heading, self._rank = f"the heading on line {number}", rank
        rest = f"{line.lower()} "
        while match := re.search(re.escape(self._closer) or rf"\\?(?:{_FENCE})", rest):
            rest = rest[match.end() :]
            self._closer = "" if self._closer else FENCES.get(match[0], "")
            self._comment = f"the {match[0].strip()} on line {number}" if self._closer else ""


def _heads_secrets(heading: str) -> bool:
    words = heading.strip("# ")
    return is_secret_label(words) or is_secret_heading(words)


def _carries_on(first: str, raw: str) -> bool:
    """Whether a line of text is more of the note that opens with the line `first`."""
    bullet = _BULLET.match(first.lstrip())
    words = first.lstrip()[bullet.end() if bullet else 0 :]
    marks = _NOTE.match(words)
    if not (marks and marks["public"]):
        return raw[0].isspace() or not bullet
    # Only what gmtool could have written: lined up under the text, and opening with no sign.
    indent, line = len(first) - len(words), raw.lstrip()
    is_plain = line[0] == "\\" or not _MISTAKABLE.match(line)
    return bool(bullet) and raw == " " * indent + line and is_plain


def _items(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each list item or paragraph, after its game session and whatever covers it."""
    session, cover = 1, _Cover()
    first = covered_by = ""
    item: list[str] = []
    for number, raw in enumerate((*text.split("\n"), ""), 1):
        line = raw.strip()
        bullet = _BULLET.match(line)
        is_text = bool(line) and not _HEADING.match(line) and not CONFLICT_MARKER.match(raw)
        if item and is_text and not bullet and _carries_on(first, raw):
            item.append(line)
        else:
            if item:
                yield session, covered_by, item
            first, covered_by = raw, cover.name
            item = [line[bullet.end() :] if bullet else line] if is_text else []
            if heading := _SESSION.match(line):
                session = int(heading[1])
        cover.pass_over(number, line)


def parse_notes(text: str) -> list[Jotting]:
    """Oldest first."""
    notes: list[Jotting] = []
    for session, covered_by, (first, *more) in _items(text):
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
            public, about = bool(marks["public"]), UNPRINTABLE.sub(" ", marks["about"] or "")
            if public and not marks["is_name"] and _reads_as_a_mark(about):
                lines[0], about = f"{about}: {lines[0]}", ""
        if words := "\n".join(map(_unescaped, lines)).strip():
            cover = covered_by if public else ""
            notes.append(Jotting(words, session, public and not cover, about, about, cover))
    return notes


def _reads_as_a_mark(name: str) -> bool:
    """As `**GM:**` does. Where it is a character's name, her colon gets a backslash."""
    return bool(name) and public_part(f"{name}: text") != f"{name}: text"


def _under_heading(text: str, session: int, item: str) -> str:
    """The item, after a heading for its game session unless `text` already ends under that."""
    for heading in re.findall(r"\n(#.*)", f"\n{text}")[::-1]:
        last = _SESSION.match(heading)
        if _heads_secrets(heading) or (last and int(last[1]) != session):
            break
        if last:
            return item
    opening = "" if text.strip() else _OPENING
    return f"{opening}\n## Game session {session}\n\n{item}"


def note_lines(text: str, note: Jotting) -> str:
    """What to add to the file, which now holds `text`."""
    lines = map(_escaped, note.text.split("\n"))
    colon = "\\:" if note.public and _reads_as_a_mark(note.about) else ":"
    subject = f"**{note.about}{colon}** " if note.about else ""
    marks = ("(public) " if note.public else "") + subject
    return _under_heading(text, note.session, "- " + marks + "\n  ".join(lines))


def renaming_lines(text: str, session: int, old: str, new: str) -> str:
    """The line by which the notes above it follow a character to her new name."""
    return _under_heading(text, session, f"- **{old}** -> **{new}**")
