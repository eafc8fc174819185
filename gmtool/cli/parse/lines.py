"""Splitting a typed line into words. Unlike a shell's, this never fails.

Quotes group words, an apostrophe is a letter, and a backslash is a backslash, except in a path as a
Mac's terminal writes it when a file is dropped there.
"""

import re
import sys
from collections.abc import Mapping

_CLOSERS = {'"': '"', "'": "'", "“": "”", "‘": "’"}
_AFTER_QUOTE = r"""(?=$|[\s=,:"'])"""
# A word with no drive letter or quotation, whose every backslash comes before a space or a sign.
_ESCAPED_PATH = re.compile(
    r"""(?![A-Za-z]:\\|[“‘])(?=\S*\\)(?:[^\s\\"']|\\[ !"#$&'()*,;<=>?@\[\]^`{|}~])+(?!\S)"""
)


def _quoted(line: str, at: int) -> tuple[str, int] | None:
    """The text of the quotation that opens at `at`, and where it ends. None for an apostrophe."""
    if close := re.compile(_CLOSERS[line[at]] + _AFTER_QUOTE).search(line, at + 1):
        return line[at + 1 : close.start()], close.end()
    if line[at] in "'‘":
        return None
    text, _, rest = line[at + 1 :].partition(_CLOSERS[line[at]])
    return text, len(line) - len(rest)


def _words(line: str) -> list[tuple[str, int]]:
    """Each word, and where it starts."""
    words: list[tuple[str, int]] = []
    at = 0
    while at < len(line):
        if line[at].isspace():
            at += 1
            continue
        # Past the first word, `#2` is text and only `# ` opens a comment.
        if line[at] == "#" and not (words and line[at + 1 : at + 2].strip()):
            break
        # On Windows, `sheets\ --npc` and `sheets\*.txt` mean what they say.
        if sys.platform != "win32" and (path := _ESCAPED_PATH.match(line, at)):
            words.append((path[0].replace("\\", ""), at))
            at = path.end()
            continue
        start, parts, can_open = at, [], True
        while at < len(line) and not line[at].isspace():
            quotation = _quoted(line, at) if can_open and line[at] in _CLOSERS else None
            can_open = quotation is not None or line[at] in "=,@"
            part, at = quotation or (line[at], at + 1)
            parts.append(part)
        words.append(("".join(parts), start))
    return words


def split_line(line: str) -> list[str]:
    return [word for word, _ in _words(line)]


def split_before_text(line: str, skip: int, takes_value: Mapping[str, bool]) -> list[str]:
    """The first `skip` words and any options, and then the rest of the line as one word, as typed.

    Only two dashes or a known spelling make an option, since a text may well open with a dash.
    """
    words = _words(line)
    at = skip
    while at < len(words) and words[at - 1][0] != "--":
        word, start = words[at]
        if not (line.startswith("--", start) or word in takes_value):
            break
        at += 2 if takes_value.get(word) else 1
    before = [word for word, _ in words[:at]]
    last = line[words[min(at, len(words) - 1)][1] :]
    # A text that opens with `#` has no words, since that would open a comment.
    text = (last if words[at:] else "".join(re.findall(r"\s#.*", last)[:1])).strip()
    return [*before, *([] if before[-1] == "--" else ["--"]), text] if text else before


def split_at_cursor(line: str) -> tuple[list[str], str, int]:
    """The finished words, the one being typed, and how many characters that one takes up."""
    # The mark keeps a last word that is still empty.
    words = _words(f"{line}\0")
    if not words or not words[-1][0].endswith("\0"):
        return ["#"], "", 0
    *before, (typed, start) = words
    return [word for word, _ in before], typed[:-1], len(line) - start


def requoted(word: str, closed: bool = True) -> str:
    """`word` as it must be typed to be one word. A folder's quote stays open for the rest."""
    return f'"{word}' + '"' * closed if re.search(r"\s", word) else word
