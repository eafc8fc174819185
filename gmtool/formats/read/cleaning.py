"""A file's text, without what editors and terminals leave in it."""

import re
import unicodedata

from gmtool.core.errors import GmError
from gmtool.core.text.decoding import not_text

MAX_BYTES = 2_000_000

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
_LIGATURE = re.compile("[\\ufb01-\\ufb04] (?=[a-z])|[\\ufb00-\\ufb06]")
"""A PDF may leave a space after one, in the middle of its word."""
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


def check_plain(data: bytes, label: str) -> None:
    if len(data) > MAX_BYTES:
        raise GmError(
            "limit", f"{label} is over the limit of {MAX_BYTES // 1_000_000} MB.", "Split it up."
        )
    hint = "Save it as plain text or CSV, or paste its text into: gmtool import -"
    for opening, kind in _DOCUMENTS.items():
        if data.startswith(opening):
            raise GmError("bad_file", f"{label} isn't plain text: it is {kind}.", hint)


def clean_text(text: str, label: str) -> str:
    """With `\\n` for every line end."""
    text = _LINE_END.sub("\n", _COLOR_CODE.sub("", text)).rstrip("\x1a")
    if CONTROL.search(text):
        raise not_text(label)
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0][0]), text)
    text = text.replace("\xad\n", "-\n")
    return unicodedata.normalize("NFC", _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text)))
