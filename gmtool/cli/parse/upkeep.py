"""What there is to choose from when `session end`, `wound`, `heal` or `advance` has to ask."""

from collections.abc import Sequence
from dataclasses import dataclass

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import PARTY, find, split_name
from gmtool.core.games.characters import Super
from gmtool.core.karma import Bowl
from gmtool.core.text.numbers import as_number


@dataclass(frozen=True)
class Copies:
    mob: str
    heroes: tuple[Super, ...]
    rest: tuple[str, ...]
    """The words after the mob's name."""


def copies_named(context: Context, words: Sequence[str]) -> Copies | None:
    """The copies, if `words` open with the name of a mob of several."""
    with context.open() as campaign:
        name, rest = split_name(campaign, words)
        if len(words) > 1 and not rest and as_number(words[-1]) is not None:
            name, rest = " ".join(words[:-1]), words[-1:]
        found = find(campaign, name)
        if found.group is None or found.group == PARTY or len(found.keys) < 2:
            return None
        return Copies(found.group, tuple(map(campaign.hero, found.keys)), tuple(rest))


def sharers(context: Context) -> tuple[Bowl, list[Super]]:
    """The bowl, and the active PCs who can share its points."""
    with context.open() as campaign:
        bowl = campaign.files.session.bowl
        everyone = [one for _, one in campaign.sheets()] if bowl.points else []
        return bowl, [one for one in everyone if isinstance(one, Super) and one.pc and one.active]
