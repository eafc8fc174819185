"""What the GM jots down."""

from zlib import crc32

from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import MAX_TEXT
from gmtool.core.text.names import UNPRINTABLE


@frozen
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
