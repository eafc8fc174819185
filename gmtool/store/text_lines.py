"""The lines of a file that several programs have added to, each in an encoding of its own.

An editor may save UTF-8, the Windows console add Windows-1252, and PowerShell's `>>` UTF-16.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from gmtool.core.text.decoding import not_text
from gmtool.core.value_class import value_class

UTF_8, WINDOWS = "utf-8", "cp1252"
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_BOM = "\ufeff"
_NARROW_LINE = re.compile(rb"[^\r\n]*(?:\r\n|\r|\n|\Z)")
_GLUED_ON = re.compile(rb"[^\x00-\x08\x0a-\x1f]{4,}?(?=\xff\xfe|[^\x00]\x00[^\x00]\x00)")
"""A line that had no end when UTF-16 was added after it."""
_BINARY = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")


@value_class
class TextLine:
    data: bytes
    """Its bytes, with its end and any byte-order mark."""
    text: str
    encoding: str | None
    """None if it isn't text. Then `text` is as much as can be made out."""

    @property
    def is_ended(self) -> bool:
        return self.data.decode(self.encoding or "latin-1").endswith(("\r", "\n"))


def _line(data: bytes, *encodings: str) -> TextLine:
    for encoding in encodings:
        with suppress(UnicodeError):
            text = data.decode(encoding).removeprefix(_BOM).rstrip("\r\n")
            if not _BINARY.search(text):
                return TextLine(data, text, encoding)
    return TextLine(data, data.decode(errors="replace").rstrip("\r\n"), None)


def _wide_line(data: bytes, start: int, encoding: str) -> TextLine:
    feed, back = (re.escape(sign.encode(encoding)) for sign in "\n\r")
    width = len("\n".encode(encoding))
    pattern = re.compile(b"(?s)(?:.{%d})*?(?:%b%b|%b|%b|\\Z)" % (width, back, feed, feed, back))
    match = pattern.match(data, start)
    return _line(match[0] if match else data[start:], encoding)


def _line_at(data: bytes, start: int, opened_in: str | None) -> TextLine:
    """`opened_in` is the encoding of the file's first line."""
    for encoding in _WIDE:
        if data.startswith(_BOM.encode(encoding), start):
            return _wide_line(data, start, encoding)
    match = _NARROW_LINE.match(data, start)
    assert match
    narrow = _line(match[0], UTF_8, WINDOWS)
    if opened_in in _WIDE:
        wide = _wide_line(data, start, opened_in)
        # Almost any bytes pass for UTF-16, but only a narrow line ends in these two.
        is_narrow = narrow.data.endswith(b"\r\n") or (narrow.is_ended and b"\0" not in wide.data)
        return narrow if not wide.encoding or (narrow.encoding and is_narrow) else wide
    if b"\0" not in data[start : match.end() + 1]:
        return narrow
    if glued := _GLUED_ON.match(data, start):
        return _line(glued[0], UTF_8, WINDOWS)
    wide = _wide_line(data, start, "utf-16-be" if data[start] == 0 else "utf-16-le")
    # A stray zero mustn't turn the lines after it into a jumble of Chinese.
    plausible = wide.text[:1].isascii() or len(wide.data) <= len(narrow.data) + 3
    return wide if wide.encoding and plausible else narrow


def _lines(data: bytes) -> Iterator[TextLine]:
    start, opened_in = 0, None
    while start < len(data):
        line = _line_at(data, start, opened_in)
        opened_in = opened_in if start else line.encoding
        start += len(line.data)
        yield line


def text_lines(data: bytes, label: str) -> list[TextLine]:
    """Their `data` adds up to the file. One that is mostly not text is refused."""
    lines = list(_lines(data))
    if 2 * sum(len(line.data) for line in lines if not line.encoding) > len(data):
        raise not_text(label)
    return lines


def whole_text(data: bytes, label: str) -> str:
    """With \\n between lines."""
    if b"\0" not in data:
        with suppress(UnicodeError):  # Nearly every file, and many times quicker.
            return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    return "".join(f"{line.text}\n" for line in text_lines(data, label))


def own_encoding(lines: list[TextLine]) -> str:
    """The encoding that an editor would open the file in."""
    if lines and lines[0].encoding in _WIDE:
        return lines[0].encoding
    accented = {line.encoding for line in lines if not line.data.isascii()}
    return WINDOWS if WINDOWS in accented and UTF_8 not in accented else UTF_8


def encoded_after(lines: list[TextLine], text: str) -> bytes:
    """Whole lines to follow these, in the file's encoding if they fit it, and its line ends."""
    encoding = own_encoding(lines)
    end = "\r\n" if lines and lines[0].data.replace(b"\0", b"").endswith(b"\r\n") else "\n"
    text = text.replace("\n", end)
    last = lines[-1] if lines else None
    ending = end.encode(last.encoding or UTF_8) if last and last.text and not last.is_ended else b""
    with suppress(UnicodeError):
        data = text.encode(encoding)
        if encoding != WINDOWS or _line(data, UTF_8).encoding is None:
            return ending + data
    return ending + text.encode()
