"""Guessing the encoding of a file that isn't Unicode, and saying how else it could read."""

import re
from contextlib import suppress

from gmtool.core.text.decoding import unicode_text
from gmtool.core.text.phrases import listed

_CODE_PAGES = ("cp1252", "mac-roman", "cp1250", "cp1251")
"""Western Windows, older Macs, and Central European and Cyrillic Windows. The first wins a tie."""
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f](?:[A-Za-z]|[^\0-\x7f]){0,20}")
_PUNCTUATION = re.compile("[‘’“”„«»–—…•·×°½¼¾¿¡\xa0]")


def _is_odd(word: str) -> bool:
    """Whether no language would write it: `RenŽe`, `£ukasz`, `Èâàí`, or two alphabets in one."""
    latin, cyrillic = re.search("[A-Za-z]", word), re.search("[\u0400-\u04ff]", word)
    if word.isascii() or len(word) < 2:
        return False
    cased = word.isupper() or word[1:].islower()
    return not (word.isalpha() and cased) or bool(cyrillic if latin else not cyrillic and word[2:])


def _oddity(words: list[str]) -> int:
    return sum(_is_odd(part) for word in words for part in _PUNCTUATION.split(word))


def guess_code_page(data: bytes, label: str) -> tuple[str, str]:
    """The likeliest encoding, and a note that it is a guess. Unicode needs neither."""
    readings = {}
    for name in _CODE_PAGES if unicode_text(data) is None else ():
        with suppress(UnicodeDecodeError):
            readings[name] = _FOREIGN_WORD.findall(data.decode(name))[:200]
    if not any(readings.values()):
        return _CODE_PAGES[0], ""
    best, *others = sorted(readings, key=lambda name: _oddity(readings[name]))
    # Each is shown by a word that tells it from the guess, if one does.
    pairs = {name: zip(readings[best], readings[name], strict=False) for name in others}
    rivals = [
        f"{name} ({word})"
        for name, words in pairs.items()
        if (word := next((theirs for ours, theirs in words if ours != theirs), ""))
    ]
    sample = ", ".join(list(dict.fromkeys(readings[best]))[:3])
    return best, (
        f"{label} isn't UTF-8, so its encoding is a guess: {best} ({sample}). If that is wrong, "
        f"import it with --encoding {listed(rivals, 'or') or 'NAME'}."
    )
