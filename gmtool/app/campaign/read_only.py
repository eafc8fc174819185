"""A campaign read without its lock, for completion and the status bar."""

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign
from gmtool.store.unlocked import UnlockedFiles


def peek(folder: str | None) -> Campaign:
    """For use cases that only read. It waits for no lock, and makes or changes no file."""
    context = Context(folder)
    return Campaign(context, UnlockedFiles(context.location.root))
