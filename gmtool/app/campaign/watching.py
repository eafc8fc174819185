"""Following a campaign while other terminals and editors change it."""

from gmtool.app.campaign.context import Table
from gmtool.store.disk.stamps import Stamp, stamps

POLL_SECONDS = 0.15


class Watch:
    def __init__(self, table: Table) -> None:
        if not table.has_campaign:
            with table.open():
                pass  # Opening makes the practice campaign.
        self.root = table.location.root
        self._seen: dict[str, Stamp] | None = None

    def table(self) -> Table:
        """A new table for one reading. Its notes are its own, and reach no one unasked."""
        return Table(str(self.root))

    def changed(self) -> bool:
        """Whether a file may have changed since the last call. True the first time."""
        before, self._seen = self._seen, stamps(self.root)
        return before != self._seen

    def forget(self) -> None:
        """Count the next call of `changed` as a change, so that a failed reading is repeated."""
        self._seen = None
