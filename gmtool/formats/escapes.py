"""Keeping a user's words apart from the punctuation that gives a sheet its shape.

An escaped character is read as a lone surrogate, which no decoded text can hold and no pattern
matches. `literal` turns it back once the line has been taken apart.
"""

import html
import re
import string

from gmtool.core.text.names import UNPRINTABLE

BOX = "".join(map(chr, range(0x2500, 0x2580)))
_MARKS = "–—−‐‑‒•·‣◦▪●○■…：＝，；"
_HIDEABLE = string.printable + _MARKS + BOX
_HIDE = {ord(character): 0xD800 + at for at, character in enumerate(_HIDEABLE)}
_SHOW = {hidden: plain for plain, hidden in _HIDE.items()}

_PUNCTUATION = re.escape(string.punctuation)
_ESCAPE = re.compile(rf"\\([{_PUNCTUATION}])|&#?\w{{1,8}};")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#$]")
# What would make a list, a heading's underline or a block of code of the line.
_OPENING = re.compile(r"([0-9]+(?=[.)])|(?=[-+= \t]))(.)")
_EVERY_MARK = re.compile(f"[{_PUNCTUATION}{_MARKS}{BOX}\t]|(?<= ) |^ ")
_EVERY_WORD = re.compile(rf"{_EVERY_MARK.pattern}|(?<![^\W_])\w")
# Not every Markdown takes a backslash before these, and a wiki ends its lines with two of them.
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "\\": "&#92;"}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_RETYPED = re.compile(
    r"'*\s*(?:[=+\-@]"  # A formula.
    r"|(?:true|false|#n/a|#[a-z/0]{3,6}[!?])$"
    r"|(?!(?:0|[1-9]\d{0,10}|\d+(?:/\d+){4})$)"  # Short whole numbers and wound boxes are safe.
    rf"(?=\D*\d)(?:[-\d.,:/%$€£() ]|(?<=\d)e\+?(?=\d)|[ap]m$|{_MONTH}){{1,40}}$)",
    re.I,
)
"""What a spreadsheet would run, or turn into a number, a date or a truth value."""


def hidden(text: str) -> str:
    """Text that no pattern will match, until `literal` turns it back."""
    return text.translate(_HIDE)


def _unescaped(match: re.Match[str]) -> str:
    text = match[1] or html.unescape(match[0])
    if text == "\xa0":
        return " "
    return text if text == match[0] else hidden(text)


def shielded(text: str) -> str:
    """Text whose backslash escapes and entities can no longer be taken for punctuation."""
    return _ESCAPE.sub(_unescaped, text)


def literal(text: str) -> str:
    """Text with its hidden characters back as they were."""
    return text if text.isascii() else text.translate(_SHOW)


def _escaped(mark: str) -> str:
    if mark in _ENTITIES:
        return _ENTITIES[mark]
    return f"\\{mark}" if mark in string.punctuation else f"&#{ord(mark)};"


def _escape(match: re.Match[str]) -> str:
    return _escaped(match[0])


def without_controls(document: str) -> str:
    """Text with nothing that a terminal would obey. Tabs and line ends stay."""

    def shown(match: re.Match[str]) -> str:
        is_layout = match[0] in "\t\n" or document.startswith("\r\n", match.start())
        return match[0] if is_layout else "\ufffd"

    return UNPRINTABLE.sub(shown, document)


def markdown_text(text: str) -> str:
    """One line that Markdown shows just as it is."""
    text = _MARKDOWN.sub(_escape, without_controls(text))
    opening = _OPENING.match(text)
    return opening[1] + _escaped(opening[2]) + text[opening.end() :] if opening else text


def without_marks(text: str) -> str:
    """Text with every mark escaped, so that none can part it or open a bracket."""
    return _EVERY_MARK.sub(_escape, text)


def without_words(text: str) -> str:
    """For a name that reads as a label or a rating: no word in it is left whole."""
    return _EVERY_WORD.sub(_escape, text)


def guarded(cell: str) -> str:
    """A cell that a spreadsheet keeps as it is written."""
    return f"'{cell}" if _RETYPED.match(cell) else cell


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that `guarded` put before it."""
    return cell[1:] if cell.startswith("'") and _RETYPED.match(cell) else cell
