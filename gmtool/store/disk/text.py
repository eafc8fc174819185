"""Text as editors save it: in any of their encodings, and with any line ends."""

import codecs
import re

BOM = "\ufeff"

_CONFLICT = re.compile(
    r"^<{7}(?: .*)?\n(?P<ours>(?:.*\n)*?)(?:\|{7}.*\n(?:.*\n)*?)??={7}\n(?:.*\n)*?>{7}.*\n?",
    re.MULTILINE,
)
CONFLICT_MARKER = re.compile(r"^(?:<{7}|={7}|>{7}|\|{7})(?!\S)", re.MULTILINE)


def decoded(data: bytes) -> tuple[str, str] | None:
    """The text, with its BOM, and the encoding that gives the same bytes back. None if binary."""
    if data.startswith(codecs.BOM_UTF16_BE) or data[:1] == b"\0":
        attempts = ["utf-16-be"]
    elif data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        attempts = ["utf-16-le"]
    else:
        attempts = ["utf-8", "cp1252"]  # Windows-1252 is what older editors save as "ANSI".
    for encoding in attempts:
        try:
            return data.decode(encoding), encoding
        except UnicodeDecodeError:
            continue
    return None


def plain_text(data: bytes) -> str | None:
    """The text with no BOM, and with \\n for every line end."""
    found = decoded(data)
    return found and found[0].removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n")


def plain_bytes(data: bytes) -> bytes:
    """The same for any two files that differ only in line ends or encoding."""
    text = plain_text(data)
    return data if text is None else text.encode()


def our_side(data: bytes) -> bytes | None:
    """A file with a merge's conflicts, as it would be with each settled for the first side."""
    text, conflicts = _CONFLICT.subn(r"\g<ours>", plain_text(data) or "")
    return text.encode() if conflicts else None
