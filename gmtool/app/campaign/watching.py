"""Following a campaign while other terminals and editors change it."""

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.store.disk.stamps import Stamp, stamps

POLL_SECONDS = 0.15


class Watch:
    def __init__(self, context: Context) -> None:
        if not context.has_campaign:
            with open_campaign(context):
                pass  # Opening makes the practice campaign.
        self.root = context.location.root
        self._seen: dict[str, Stamp] | None = None

    def context(self) -> Context:
        """A new context for one reading. Its notes are its own, and reach no one unasked."""
        return Context(str(self.root))

    def changed(self) -> bool:
        """Whether a file may have changed since the last call. True the first time."""
        before, self._seen = self._seen, stamps(self.root)
        return before != self._seen

    def forget(self) -> None:
        """Count the next call of `changed` as a change, so that a failed reading is repeated."""
        self._seen = None
