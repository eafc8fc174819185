"""Bytes as text, however they were saved."""

import codecs
from contextlib import suppress

from gmtool.core.errors import GmError

# UTF-32's little-endian mark opens with UTF-16's, so it is tried first.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def _encodings(data: bytes) -> tuple[str, ...]:
    for encoding, marks in _MARKS.items():
        if data.startswith(marks):
            return (encoding,)
    # Without a mark, UTF-16 shows by the zero byte in each Latin letter.
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if 0 in data[:2] or max(even, odd) * 4 > len(data[:400]):
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8-sig", "cp1252")  # The second is what older editors save as "ANSI".


def decode(data: bytes, label: str) -> str:
    for encoding in _encodings(data):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise not_text(label)


def not_text(label: str) -> GmError:
    message = f"{label} isn't text: it looks like a binary file."
    return GmError("bad_file", message, "Save it as plain text, in UTF-8.")
