"""Text added at the end of a file that the GM also edits, and taken out from wherever it is now."""

import re
from contextlib import suppress
from itertools import takewhile
from operator import eq

from gmtool.core.frozen import frozen
from gmtool.core.text.decoding import decode, not_text

BOM = "\ufeff"
_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_LINE_END = r"(?:\r\n|\n|\r)"
_CONTEXT = 60


@frozen
class Addition:
    """Whole lines, and enough about their place to tell them from lines that read the same."""

    text: str
    follows: str = ""
    """The last few characters before them."""
    twins: int = 0
    """How often the file had these lines already."""
    made_file: bool = False
    ended_line: bool = False
    """The file's last line had no end, so it was given one."""


def _opened(data: bytes | None, path: str) -> tuple[str, str]:
    """The text with its BOM, and the encoding that gives the same bytes back."""
    data = data or b""
    text = decode(data, path)
    for encoding in _ENCODINGS:
        for whole in (text, BOM + text):
            with suppress(UnicodeEncodeError):
                if whole.encode(encoding) == data:
                    return whole, encoding
    raise not_text(path)


def _saved(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode(errors="replace")


def _places(whole: str, text: str) -> list[re.Match[str]]:
    lines = _LINE_END.join(map(re.escape, text.removesuffix("\n").split("\n")))
    return list(re.finditer(rf"(?<![^\r\n{BOM}])(?!(?<=\r)\n){lines}(?:{_LINE_END}|\Z)", whole))


def _context(whole: str, end: int) -> str:
    return " ".join(whole[max(end - 4 * _CONTEXT, 0) : end].split())[-_CONTEXT:]


def added(data: bytes | None, text: str, path: str) -> tuple[bytes, Addition]:
    """The file with `text` at its end, in the file's own encoding and line ends."""
    whole, encoding = _opened(data, path)
    text = _saved(re.sub(_LINE_END, "\n", text), "utf-8").decode().removesuffix("\n") + "\n"
    unended = bool(whole.removeprefix(BOM)) and whole[-1] not in "\r\n"
    addition = Addition(
        text, _context(whole, len(whole)), len(_places(whole, text)), data is None, unended
    )
    more = f"\n{text}" if unended else text
    if "\r\n" in whole:
        more = more.replace("\n", "\r\n")
    return _saved(whole + more, encoding), addition


def taken_out(data: bytes | None, addition: Addition, path: str) -> bytes | None:
    """The file without the addition. Raises LookupError if that is no longer there as it was."""
    whole, encoding = _opened(data, path)
    places = _places(whole, addition.text)
    contexts = [_context(whole, place.start()) for place in places]
    if addition.follows not in contexts and len(places) <= addition.twins:
        raise LookupError(path)

    def likeness(n: int) -> tuple[int, int]:
        alike = map(eq, reversed(contexts[n]), reversed(addition.follows))
        return sum(takewhile(bool, alike)), -abs(n - addition.twins)

    place = places[max(range(len(places)), key=likeness)]
    head, tail = whole[: place.start()], whole[place.end() :]
    if addition.ended_line and not tail:
        head = head.removesuffix("\n").removesuffix("\r")
    return None if addition.made_file and not head + tail else _saved(head + tail, encoding)
