"""A glance at the table, for completion and the status bar."""

from collections.abc import Iterator
from contextlib import contextmanager

from gmtool.app.cast import Cast
from gmtool.app.table import Table
from gmtool.store.glimpse import Glimpse


class Glance(Table):
    """A table for use cases that only read. It waits for no lock, and makes or changes no file."""

    def cast(self) -> Cast:
        return Cast(self, Glimpse(self.location.root))

    @contextmanager
    def open(self) -> Iterator[Cast]:
        yield self.cast()
