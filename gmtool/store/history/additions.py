"""Adding lines to a text file that the GM also edits, and finding them again to take them out."""

import re
from contextlib import suppress
from itertools import takewhile
from operator import eq

from gmtool.core.text.decoding import decode, not_text
from gmtool.core.value_class import value_class

_BOM = "\ufeff"
_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_LINE_END = r"(?:\r\n|\n|\r)"
_CONTEXT = 60


@value_class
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


def _decoded(data: bytes | None, path: str) -> tuple[str, str]:
    """The text with its BOM, and the encoding that gives the same bytes back."""
    data = data or b""
    text = decode(data, path)
    for encoding in _ENCODINGS:
        for whole in (text, _BOM + text):
            with suppress(UnicodeEncodeError):
                if whole.encode(encoding) == data:
                    return whole, encoding
    raise not_text(path)


def _encoded(text: str, encoding: str) -> bytes:
    """In that encoding, or in UTF-8 if the text doesn't fit it."""
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode(errors="replace")


def _places(whole: str, text: str) -> list[re.Match[str]]:
    """Wherever `text` stands as whole lines, with line ends of any kind."""
    lines = _LINE_END.join(map(re.escape, text.removesuffix("\n").split("\n")))
    return list(re.finditer(rf"(?<![^\r\n{_BOM}])(?!(?<=\r)\n){lines}(?:{_LINE_END}|\Z)", whole))


def _context(whole: str, end: int) -> str:
    return " ".join(whole[max(end - 4 * _CONTEXT, 0) : end].split())[-_CONTEXT:]


def with_addition(data: bytes | None, text: str, path: str) -> tuple[bytes, Addition]:
    """The file with `text` at its end, in the file's own encoding and line ends."""
    whole, encoding = _decoded(data, path)
    text = _encoded(re.sub(_LINE_END, "\n", text), "utf-8").decode().removesuffix("\n") + "\n"
    unended = bool(whole.removeprefix(_BOM)) and whole[-1] not in "\r\n"
    addition = Addition(
        text, _context(whole, len(whole)), len(_places(whole, text)), data is None, unended
    )
    more = f"\n{text}" if unended else text
    if "\r\n" in whole:
        more = more.replace("\n", "\r\n")
    return _encoded(whole + more, encoding), addition


def without_addition(data: bytes | None, addition: Addition, path: str) -> bytes | None:
    """The file without the addition. Raises LookupError if that is no longer there as it was."""
    whole, encoding = _decoded(data, path)
    places = _places(whole, addition.text)
    contexts = [_context(whole, place.start()) for place in places]
    if addition.follows not in contexts and len(places) <= addition.twins:
        raise LookupError(path)

    def likeness(index: int) -> tuple[int, int]:
        """How much of what came before it is the same, then how near it is to its old rank."""
        alike = map(eq, reversed(contexts[index]), reversed(addition.follows))
        return sum(takewhile(bool, alike)), -abs(index - addition.twins)

    place = places[max(range(len(places)), key=likeness)]
    head, tail = whole[: place.start()], whole[place.end() :]
    if addition.ended_line and not tail:
        head = head.removesuffix("\n").removesuffix("\r")
    if addition.made_file and not head and not tail:
        return None
    return _encoded(head + tail, encoding)
