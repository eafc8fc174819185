"""Whose counters are whose, for every view that lists them."""

from collections.abc import Iterable

from gmtool.app.campaign.opened import Campaign
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.core.notebook.counters import Counter, Counters
from gmtool.store.documents.state_files import COUNTERS


@frozen
class Owned:
    owner: str | None
    """None for the table."""
    counter: Counter
    pc: bool = False

    @property
    def title(self) -> str:
        return f"{self.owner}'s {self.counter.name}" if self.owner else self.counter.name


def table_counters(campaign: Campaign) -> Counters:
    return campaign.files.state(COUNTERS)


def owned_by(characters: Iterable[Character]) -> list[Owned]:
    return [Owned(one.name, counter, one.pc) for one in characters for counter in one.counters]


def with_the_tables(campaign: Campaign, characters: Iterable[Character]) -> tuple[Owned, ...]:
    """The table's counters, then the PCs', then the others'. A broken file stops nothing."""
    try:
        table = table_counters(campaign)
    except GmError as error:
        campaign.note(f"Left out the table's counters: {error.message}")
        table = ()
    own = owned_by(sorted(characters, key=lambda one: not one.pc))
    return (*(Owned(None, counter) for counter in table), *own)
