"""Forgiving names: case, accents and spaces don't count, and a word or a prefix will do."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from gmtool.core.errors import Code, GmError
from gmtool.core.text.phrases import listed, quoted

MAX_NAME = 60
Word = TypeVar("Word", bound=str)

# Letters whose accent is part of the glyph, which decomposing leaves alone.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_DROPPED = dict.fromkeys([*range(0x300, 0x370), *map(ord, "\ufe0f'’")])
# Control characters, direction overrides and lone surrogates: none may reach a terminal.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name in lower case, without accents or punctuation."""
    if name.isascii():
        return tuple(re.findall("[a-z0-9]+", name.lower().replace("'", "")))
    bare = unicodedata.normalize("NFKD", name).casefold().translate(_DROPPED | _LETTERS)
    spaced = "".join(letter if unicodedata.category(letter)[0] in "LNM" else " " for letter in bare)
    return tuple(unicodedata.normalize("NFC", spaced).split())


def fold(name: str) -> str:
    """Two names are the same name when they fold alike."""
    return "".join(name_words(name)) or "".join(name.split())


def best_matches(text: str, names: Iterable[Word]) -> list[Word]:
    """The names that `text` fits best: in full, else by whole words, else by a prefix."""
    wanted = fold(text)
    if not wanted:
        return []
    in_full: list[Word] = []
    by_words: list[Word] = []
    by_prefix: list[Word] = []
    by_later_prefix: list[Word] = []
    for name in names:
        whole = fold(name)
        if wanted not in whole:
            continue
        words = name_words(name)
        if wanted == whole:
            in_full.append(name)
        elif wanted in _runs_of(words):
            by_words.append(name)
        elif whole.startswith(wanted) or (words[:1] == ("the",) and whole[3:].startswith(wanted)):
            by_prefix.append(name)
        elif any("".join(words[start:]).startswith(wanted) for start in range(len(words))):
            by_later_prefix.append(name)
    return in_full or by_words or by_prefix or by_later_prefix


def _runs_of(words: tuple[str, ...]) -> Iterator[str]:
    """Every run of neighboring words, joined up."""
    for start in range(len(words)):
        yield from accumulate(words[start:])


def nearest(text: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """The names that `text` could be a misspelling of, likeliest first."""
    from difflib import get_close_matches

    spellings: dict[str, str] = {}
    for name in names:
        for spelling in (fold(name), *name_words(name)):
            spellings.setdefault(spelling, name)
    close = get_close_matches(fold(text)[:MAX_NAME], spellings, n=3, cutoff=cutoff)
    return list(dict.fromkeys(spellings[spelling] for spelling in close))


def is_slip(text: str, word: str) -> bool:
    """Whether `text` is `word` with one letter added, dropped, changed, or out of order."""
    typed, meant = fold(text), fold(word)
    while typed and meant and typed[0] == meant[0]:
        typed, meant = typed[1:], meant[1:]
    if typed == meant:
        return False
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])


def suggestion(text: str, names: Iterable[str]) -> str:
    """A hint for an unknown word: the nearest names, or else the choices."""
    choices = list(names)
    if close := nearest(text, choices):
        return f"Did you mean {listed(close, 'or')}?"
    return f"Choose from {listed(choices, 'or')}." if choices else "There are none to choose from."


def unknown(message: str, text: str, names: Iterable[str], code: Code = "unknown_name") -> GmError:
    """The refusal of a word that is none of `names`, with a suggestion."""
    choices = list(names)
    return GmError(code, message, suggestion(text, choices), close=nearest(text, choices))


def ambiguous(text: str, names: Iterable[str]) -> GmError:
    return GmError(
        "ambiguous_name", f"{quoted(text)} could be {listed(names, 'or')}.", "Type more of it."
    )


def pick(text: str, names: Iterable[Word], what: str, code: Code = "unknown_name") -> Word:
    """The one name that `text` means. `what` completes "'x' isn't ..."."""
    choices = list(names)
    matches = best_matches(text, choices)
    if len(matches) > 1:
        raise ambiguous(text, matches)
    if not matches:
        raise unknown(f"{quoted(text)} isn't {what}.", text, choices, code)
    return matches[0]


def same_name(text: str, names: Iterable[str]) -> str | None:
    """The name that `text` spells in full, if there is one."""
    return next((name for name in names if fold(name) == fold(text)), None)


def check_unrepeated(names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise GmError("duplicate_name", f"{quoted(name)} is there twice.", "Keep one.")
        seen.add(fold(name))


def clean_name(text: str, what: str = "A name", most: int = MAX_NAME) -> str:
    """A new name with its spaces tidied, or a refusal if it can't be shown safely."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not name:
        raise GmError("bad_value", f"{what} can't be empty.", "Give it a letter or more.")
    if UNPRINTABLE.search(name):
        raise GmError(
            "bad_value", f"{what} can't hold control characters.", "Type it again as plain text."
        )
    if len(name) > most:
        raise GmError("limit", f"{what} can have at most {most} characters.", "Shorten it.")
    return name


def is_none(text: str) -> bool:
    """Whether the GM means to take something off."""
    return text.strip().lower() in ("none", "0", "")


def capitalized(name: str) -> str:
    return name[0].upper() + name[1:] if name.islower() else name


def trait_name(text: str) -> str:
    """A freely named trait. It must be typeable inside an attack, and differ from a number."""
    name = clean_name(text, "A trait's name")
    if not name[0].isalpha() or set(name) & set("=,") or re.search(r"[+-] ?[0-9]+$", name):
        hint = "Start it with a letter, and leave out commas, = and a closing +N."
        raise GmError("bad_value", f"{quoted(name)} can't be a trait's name.", hint)
    return capitalized(name)


def rekeyed(values: Mapping[str, int], old: str, new: str) -> dict[str, int]:
    """The same values, with the key `old` renamed `new` in its place."""
    return {new if key == old else key: value for key, value in values.items()}
