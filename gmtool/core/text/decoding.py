"""Bytes as text, however they were saved."""

import codecs
from contextlib import suppress

from gmtool.core.errors import GmError

# UTF-32's little-endian mark opens with UTF-16's, so it is tried first.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def _unicode_form(data: bytes) -> str:
    for encoding, marks in _MARKS.items():
        if data.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows by the zero byte in each Latin letter.
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if 0 in data[:2] or max(even, odd) * 4 > len(data[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def unicode_text(data: bytes) -> str | None:
    with suppress(UnicodeDecodeError):
        return data.decode(_unicode_form(data))
    return None


def decode(data: bytes, label: str, code_page: str = "cp1252") -> str:
    """`code_page` is for what isn't Unicode. The usual one is what older editors call "ANSI"."""
    if (text := unicode_text(data)) is not None:
        return text
    if _unicode_form(data) == "utf-8-sig":
        with suppress(UnicodeError):
            return data.decode(code_page)
    raise not_text(label)


def not_text(label: str) -> GmError:
    message = f"{label} isn't text: it is a binary file, or in another encoding."
    return GmError("bad_file", message, "Save it as plain text, in UTF-8.")
