"""Adding lines to a text file that the GM also edits, and finding them again to take them out.

Every other byte of the file stays as it is, whatever its encoding.
"""

import re
from itertools import takewhile
from operator import eq

from gmtool.core.value_class import value_class
from gmtool.store.text_lines import TextLine, encoded_after, text_lines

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


def _places(lines: list[TextLine], text: str) -> list[int]:
    """Each line at which `text` begins."""
    wanted, texts = text.removesuffix("\n").split("\n"), [line.text for line in lines]
    return [at for at in range(len(texts)) if texts[at : at + len(wanted)] == wanted]


def _context(lines: list[TextLine], end: int) -> str:
    before = " ".join(line.text for line in lines[max(end - _CONTEXT, 0) : end])
    return " ".join(before.split())[-_CONTEXT:]


def with_addition(data: bytes | None, text: str, path: str) -> tuple[bytes, Addition]:
    """The file with `text` at its end."""
    lines = text_lines(data or b"", path)
    text = re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode().removesuffix("\n") + "\n"
    unended = bool(lines and lines[-1].text and not lines[-1].is_ended)
    addition = Addition(
        text, _context(lines, len(lines)), len(_places(lines, text)), data is None, unended
    )
    return (data or b"") + encoded_after(lines, text), addition


def _place_of(lines: list[TextLine], addition: Addition, path: str) -> int:
    places = _places(lines, addition.text)
    contexts = [_context(lines, place) for place in places]
    if addition.follows not in contexts and len(places) <= addition.twins:
        raise LookupError(path)

    def likeness(index: int) -> tuple[int, int]:
        """How much of what came before it is the same, then how near it is to its old rank."""
        alike = map(eq, reversed(contexts[index]), reversed(addition.follows))
        return sum(takewhile(bool, alike)), -abs(index - addition.twins)

    return places[max(range(len(places)), key=likeness)]


def _byte_order_mark(line: TextLine) -> bytes:
    mark = "\ufeff".encode(line.encoding or "ascii", "ignore")
    return mark if line.data.startswith(mark) else b""


def without_addition(data: bytes | None, addition: Addition, path: str) -> bytes | None:
    """The file without the addition. Raises LookupError if that is no longer there as it was."""
    lines = text_lines(data or b"", path)
    start = _place_of(lines, addition, path)
    end = start + addition.text.count("\n")
    after = lines[end:]
    # A line indented under the addition is part of it, and left behind would join the one above.
    if after and re.match(r"\s+\S", after[0].text):
        raise LookupError(path)
    if any(line.text.strip() for line in after):
        # A heading that came with the addition now heads the GM's own lines too.
        start = max([start, *(at + 1 for at in range(start, end) if not lines[at].text)])
    head = b"".join(line.data for line in lines[:start]) + _byte_order_mark(lines[start])
    if addition.ended_line and start and not after:
        for sign in "\n\r":
            head = head.removesuffix(sign.encode(lines[start - 1].encoding or "ascii"))
    rest = head + b"".join(line.data for line in after)
    return None if addition.made_file and not rest else rest
