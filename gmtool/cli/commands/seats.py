"""The `seats` commands: who plays from which phone, and the players' offers."""

import sys
from typing import Annotated

from gmtool.app.campaign.naming import find
from gmtool.app.phones.offers import decide
from gmtool.app.phones.overview import overview
from gmtool.app.phones.seats import free_seats, reset_seats
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import argument, switch
from gmtool.cli.parse.names import split_names
from gmtool.render.phones import decided_view, freed_view, reset_view, seats_view, with_address
from gmtool.render.terminal import View, ascii_only
from gmtool.store.inbox import read_inbox, read_listening
from gmtool.web.listening import PageAddress


def _page(call: Invocation) -> PageAddress | None:
    """Where the page is, if it is being served."""
    root = call.context.location.root
    listening = read_listening(root)
    if listening is None:
        return None
    return PageAddress(listening.port, read_inbox(root).key, listening.addresses)


def _with_address(view: View, call: Invocation, *, qr: bool) -> View:
    page = _page(call)
    if page is None:
        return with_address(view, None, None)
    code = None
    if qr and page.addresses:
        from gmtool.render.players.invitation import invitation_view  # Slow to load.

        code = invitation_view(page.urls, page.port, True, ascii_only(sys.stdout)).lines[-1]
    return with_address(view, page.urls[0], code)


def seats(
    call: Invocation,
    qr: Annotated[bool, switch("--qr", "Show the QR code again, for a latecomer.")] = False,
) -> None:
    """List who plays from a phone, the offers that wait, and the address.

    gmtool seats
    """
    with call.open() as campaign:
        view = seats_view(overview(campaign))
    call.show(_with_address(view, call, qr=qr))


def free(call: Invocation, words: Annotated[list[str], argument("NAME...")]) -> None:
    """Take a PC from her phone, so that any other can play her.

    gmtool seats free zip
    """
    with call.open() as campaign:
        names = split_names(campaign, words)
        freed = free_seats(campaign, [key for name in names for key in find(campaign, name).keys])
    call.show(freed_view(freed))


def reset(call: Invocation) -> None:
    """Free every seat, and change the page's address.

    gmtool seats reset
    """
    with call.open() as campaign:
        reset_seats(campaign)
    call.show(_with_address(reset_view(), call, qr=True))


def allow(call: Invocation) -> None:
    """Allow the oldest offer: a white die, a Fudge point, or a taken seat.

    gmtool seats allow
    """
    call.do(decided_view, lambda campaign: decide(campaign, allow=True))


def deny(call: Invocation) -> None:
    """Turn down the oldest offer.

    gmtool seats deny
    """
    call.do(decided_view, lambda campaign: decide(campaign, allow=False))
