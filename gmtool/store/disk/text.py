"""Text as editors save it: in any of their encodings, and with any line ends."""

import re

from gmtool.core.errors import GmError
from gmtool.core.text.decoding import decode

_CONFLICT = re.compile(
    r"^<{7}(?: .*)?\n(?P<ours>(?:.*\n)*?)(?:\|{7}.*\n(?:.*\n)*?)??={7}\n(?:.*\n)*?>{7}.*\n?",
    re.MULTILINE,
)
CONFLICT_MARKER = re.compile(r"^(?:<{7}|={7}|>{7}|\|{7})(?!\S)", re.MULTILINE)


def plain_text(data: bytes) -> str | None:
    """The text with \\n for every line end. None if it is binary."""
    try:
        return decode(data, "").replace("\r\n", "\n").replace("\r", "\n")
    except GmError:
        return None


def plain_bytes(data: bytes) -> bytes:
    """The same for any two files that differ only in line ends or encoding."""
    text = plain_text(data)
    return data if text is None else text.encode()


def our_side(data: bytes) -> bytes | None:
    """A file with a merge's conflicts, as it would be with each settled for the first side."""
    text, conflicts = _CONFLICT.subn(r"\g<ours>", plain_text(data) or "")
    return text.encode() if conflicts else None
