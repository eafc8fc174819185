"""A glance at the table, for completion and the status bar."""

from collections.abc import Iterator
from contextlib import contextmanager

from gmtool.app.campaign.context import Table
from gmtool.app.campaign.opened import Cast
from gmtool.store.unlocked import Glimpse


class Glance(Table):
    """A table for use cases that only read. It waits for no lock, and makes or changes no file."""

    def cast(self) -> Cast:
        return Cast(self, Glimpse(self.location.root))

    @contextmanager
    def open(self) -> Iterator[Cast]:
        yield self.cast()
