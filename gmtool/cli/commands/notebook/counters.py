"""The `count` command."""

from typing import Annotated

from gmtool.app.campaign.opened import Campaign
from gmtool.app.notebook import counters
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import Words, argument, switch
from gmtool.cli.parse.notebook.counters import (
    each_counter,
    parse_counter,
    parse_recount,
    split_amount,
)
from gmtool.core.errors import GmError
from gmtool.render.notebook.counters import cleared_view, counted_view, counters_view
from gmtool.render.terminal import View


def count(
    call: Invocation,
    words: Annotated[Words, argument("[NAME] [COUNTER] [AMOUNT]")] = None,
    clear: Annotated[bool, switch("--clear", "Drop the counter.")] = False,
    public: Annotated[
        bool | None, switch("--public/--secret", "Whether players see it. They see a PC's.")
    ] = None,
) -> None:
    """Keep count of hit points, torches or a chase.

    5 sets a counter, and 0/5 gives it a maximum too. +1 and -1d6 change it.
    With no NAME it is the table's, and with no AMOUNT it is only shown.

    gmtool count chase 0/5
    gmtool count borin hp 18/18
    gmtool count borin hp -1d6
    gmtool count party torches -1
    """

    def work(campaign: Campaign) -> View:
        named, amount = split_amount(campaign, words or ())
        changing = clear or bool(amount) or public is not None
        if not words and not changing:
            return counters_view(counters.every_counter(campaign))
        if clear and (amount or public is not None):
            raise GmError("usage", "--clear takes only a counter.", "Try: count chase --clear")
        owner, name = parse_counter(campaign, named, changing=changing)
        if clear:
            return cleared_view(counters.clear(campaign, owner, each_counter(name)))
        if changing:
            how = parse_recount(amount, public)
            return counted_view(counters.recount(campaign, owner, each_counter(name), how))
        return counters_view(counters.read(campaign, owner, name))

    call.do(lambda view: view, work)
