"""Matching loosely typed words to a character's traits."""

from collections.abc import Iterable, Sequence

from gmtool.core.dice.ladder import is_rung_word, parse_rating, rung_value
from gmtool.core.errors import GmError
from gmtool.core.text.names import ambiguous, best_matches, same_name, unknown
from gmtool.core.text.phrases import quoted


def named_traits(owner: str, words: Sequence[str], *groups: Iterable[str]) -> list[list[str]]:
    """Sort words into the groups of traits that they name. A trait may span several words.

    A word that fits two groups goes to one that is still empty, so `br` after `aim` is Brawler.
    """
    choices = [list(group) for group in groups]
    everything = [name for group in choices for name in group]
    named: list[list[str]] = [[] for _ in choices]
    while words:
        sizes = range(len(words), 1, -1)
        size = next((n for n in sizes if same_name("".join(words[:n]), everything)), 1)
        text, words = " ".join(words[:size]), words[size:]
        wanted = [name for at, group in enumerate(choices) if not named[at] for name in group]
        matches = best_matches(text, wanted) or best_matches(text, everything)
        if not named[0]:
            matches = [match for match in matches if match in choices[0]] or matches
        if len(set(matches)) > 1:
            raise ambiguous(text, dict.fromkeys(matches))
        if not matches:
            message = f"{owner} has no {quoted(text)}."
            if is_rung_word(text):
                raise GmError("unknown_name", message, f"A difficulty follows vs: vs {text}")
            raise unknown(message, text, everything)
        homes = [at for at, group in enumerate(choices) if matches[0] in group]
        named[min(homes, key=lambda at: len(named[at]))].append(matches[0])
    return named


def rating_on(text: str, ladder: str) -> int:
    """A rating in the words of that ladder, within the usual limits."""
    return parse_rating(str(rung_value(text, ladder)))
