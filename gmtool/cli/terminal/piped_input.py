"""Standard input's lines as bytes, each one as soon as it arrives."""

import codecs
import io
import sys
from collections.abc import Iterator

from gmtool.core.text.decoding import decode


def piped_lines() -> Iterator[bytes]:
    """Nothing is read ahead of the line given, so `import -` finds the rest of a script."""
    stream = sys.stdin
    if not isinstance(stream, io.TextIOWrapper):
        yield from (line.encode(errors="replace") for line in stream or ())
        return
    opening = b""
    while not opening.strip() and (line := stream.buffer.readline()):
        opening += line
    if 0 not in opening and not opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield from io.BytesIO(opening)
        yield from stream.buffer
        return
    # UTF-16 can't be cut into lines at a byte, so a UTF-8 copy of it all stands in for the input.
    copy = io.BytesIO(decode(opening + stream.buffer.read(), "The script").encode())
    sys.stdin = io.TextIOWrapper(copy, encoding="utf-8")
    try:
        yield from copy
    finally:
        sys.stdin = stream
