"""A file's bytes as text, however it was saved."""

import codecs
import re
import unicodedata

from gmtool.core.errors import GmError

MAX_BYTES = 2_000_000

# UTF-32's little-endian mark opens with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a zip file, such as a workbook or a word processor's document",
    b"\xd0\xcf\x11\xe0": "an older workbook or word processor's document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
_COLOR_CODE = re.compile("\x1b\\[[0-9;]{0,40}m")
_LINE_END = re.compile("\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\u202a-\u202e\u2066-\u2069]")
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows by the zero byte in each Latin letter.
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) * 4 > len(data[:400]):
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8-sig", "cp1252")


def decode(data: bytes, label: str) -> str:
    """The text, with `\\n` for every line end. A binary or oversized file is refused."""
    if len(data) > MAX_BYTES:
        raise GmError(
            "limit", f"{label} is over the limit of {MAX_BYTES // 1_000_000} MB.", "Split it up."
        )
    hint = "Save it as plain text or CSV, or paste its text into: gmtool import -"
    for opening, kind in _DOCUMENTS.items():
        if data.startswith(opening):
            raise GmError("bad_file", f"{label} isn't plain text: it is {kind}.", hint)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        text = _LINE_END.sub("\n", _COLOR_CODE.sub("", text)).rstrip("\x1a")
        if not CONTROL.search(text):
            return unicodedata.normalize("NFC", _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    raise GmError("bad_file", f"{label} isn't text: it looks like a binary file.", hint)
