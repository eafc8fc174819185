"""Counters in short, for every view that lists them."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

from gmtool.app.notebook.owners import Owned
from gmtool.core.notebook.counters import Counter
from gmtool.render.terminal import STRONG


def counter_data(one: Owned) -> dict[str, Any]:
    return {"owner": one.owner, **vars(one.counter), "public": one.pc or one.counter.public}


def counter_words(counter: Counter) -> str:
    return f"{counter.name} {counter.reading}"


def marked_words(one: Owned) -> str:
    """For the GM, who should know which of her own the players see."""
    return counter_words(one.counter) + (" [public]" if one.counter.public and not one.pc else "")


def counter_pieces(counters: Sequence[Owned], *, marked: bool = True) -> list[Text]:
    """A piece for each owner. Copies who stand alike share one: `Thug 1, 3: ammo 6/6`."""

    def words(one: Owned) -> str:
        return marked_words(one) if marked else counter_words(one.counter)

    owners: dict[tuple[str, bool, str], list[str]] = {}
    for owner, own in groupby(counters, lambda one: one.owner or ""):
        mob, _, number = owner.rpartition(" ")
        is_copy = bool(mob) and number.isdecimal()
        alike = owners.setdefault(
            (mob if is_copy else owner, is_copy, ", ".join(map(words, own))), []
        )
        alike.append(number if alike else owner)
    return [
        Text.assemble((f"{', '.join(names)}: " if names[0] else "", STRONG), readings)
        for (_, _, readings), names in owners.items()
    ]
