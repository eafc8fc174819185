"""A campaign read without its lock, for completion and the status bar."""

from collections.abc import Iterator
from contextlib import contextmanager

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign
from gmtool.store.unlocked import UnlockedFiles


class ReadOnlyContext(Context):
    """For use cases that only read. It waits for no lock, and makes or changes no file."""

    def campaign(self) -> Campaign:
        return Campaign(self, UnlockedFiles(self.location.root))

    @contextmanager
    def open(self) -> Iterator[Campaign]:
        yield self.campaign()
