"""What Tab can offer, the games' own words, and choosing among offers by what has been typed."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace

from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.dice.ladder import LADDERS
from gmtool.core.games.characters import SIDES
from gmtool.core.text.names import UNPRINTABLE, best_matches, name_words
from gmtool.core.text.phrases import signed
from gmtool.core.value_class import value_class
from gmtool.store.settings import user_path


@value_class
class Offer:
    """A word that Tab can put in, with a description to show beside it."""

    word: str
    about: str = ""
    head: str = ""
    """What stays in front of it, such as `shade=` or a folder."""

    @property
    def text(self) -> str:
        return self.head + self.word

    @property
    def unfinished(self) -> bool:
        """Whether more follows it with no space between."""
        return self.word.endswith(("=", ":", "/", " ", os.sep))


Source = Callable[[str], list[Offer]]
"""The offers for a partly typed word."""


def bare(name: str) -> str:
    """A name in a form that needs no quotes, and that gmtool reads as the same name."""
    return "-".join(name_words(name)) or name


def _opens(word: str, typed: str) -> bool:
    return word.lower().startswith(tuple(lead + typed.lower() for lead in ("", "@", "the-")))


def fitting(typed: str, offers: Iterable[Offer]) -> list[Offer]:
    """The offers that open with `typed`, a leading "the" aside. Else, those it could name."""
    by_word = {offer.word: offer for offer in offers}
    words = [word for word in by_word if _opens(word, typed)]
    if not words and typed[:1].isalnum():
        words = best_matches(typed, by_word)
    return [by_word[word] for word in words]


def words_from(words: Iterable[str], about: str = "") -> Source:
    offers = [Offer(word, about) for word in words]
    return lambda typed: fitting(typed, offers)


def names_from(names: Iterable[str], about: str = "") -> Source:
    return words_from(map(bare, names), about)


def nothing(typed: str) -> list[Offer]:
    return []


def either(*sources: Source) -> Source:
    """The offers of all the sources. Those that open with what is typed hide any looser fits."""

    def offers(typed: str) -> list[Offer]:
        by_text = {offer.text: offer for source in sources for offer in source(typed)}
        return [by_text[text] for text in by_text if _opens(text, typed)] or list(by_text.values())

    return offers


def behind(head: str, offers: Iterable[Offer]) -> list[Offer]:
    """The offers, with `head` kept in front of each."""
    return [replace(offer, head=head + offer.head) for offer in offers]


def several(source: Source) -> Source:
    """`A,B,C`, without offering any twice."""

    def offers(typed: str) -> list[Offer]:
        before, comma, last = typed.rpartition(",")
        fresh = [offer for offer in source(last) if offer.text not in before.split(",")]
        return behind(before + comma, fresh)

    return offers


def pairs(left: Source, right: Callable[[str], Source]) -> Source:
    """`LEFT=RIGHT`, where what can stand on the right depends on the left."""

    def offers(typed: str) -> list[Offer]:
        name, equals, value = typed.partition("=")
        if equals:
            return behind(name + equals, right(name)(value))
        return [replace(offer, word=f"{offer.word}=") for offer in left(typed)]

    return offers


def after_label(source: Source) -> Source:
    """An optional `LABEL=`, and then one of the source's offers."""

    def offers(typed: str) -> list[Offer]:
        label, equals, rest = typed.rpartition("=")
        return behind(label + equals, source(rest))

    return offers


def or_after_colon(names: Source, own: Callable[[str], Source]) -> Source:
    """`NAME`, or `NAME:` and one of that character's `own` words. A name may hold a colon too."""

    def offers(typed: str) -> list[Offer]:
        name, colon, part = typed.rpartition(":")
        return (behind(name + colon, own(name)(part)) if name else []) or names(typed)

    return offers


def paths(suffix: str | None = "") -> Source:
    """Folders, and the files that end with `suffix`. With None, folders alone."""

    def offers(typed: str) -> list[Offer]:
        cut = max(typed.rfind("/"), typed.rfind(os.sep)) + 1
        head, start = typed[:cut], typed[cut:]
        listing = []
        with os.scandir(user_path(head or ".")) as entries:
            for entry in entries:
                hidden = entry.name.startswith(".") and not start
                if hidden or not entry.name.startswith(start) or UNPRINTABLE.search(entry.name):
                    continue
                if entry.is_dir():
                    listing.append(Offer(entry.name + (head[-1:] or os.sep), head=head))
                elif suffix is not None and entry.name.lower().endswith(suffix):
                    listing.append(Offer(entry.name, head=head))
        return sorted(listing, key=lambda offer: offer.word)

    return offers


wound_levels = names_from(LEVEL_WORDS.values())
tactics = words_from(("+2", "+1", "0", "-1", "-2", "d6:", "random"))
sides = words_from(SIDES, "side")
shells = words_from(("bash", "zsh", "fish"))
versus = words_from(["vs"], "a difficulty, or the other side")


def rungs(ladder: str = "standard") -> Source:
    offers = [Offer(bare(word), signed(value)) for value, word in LADDERS[ladder].items()]
    return lambda typed: fitting(typed, offers)
