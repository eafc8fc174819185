"""The commands that run all evening: `play` for the GM, and `screen` for the players."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

from rich.text import Text

from gmtool.cli.invocation import Invocation
from gmtool.cli.options import number, option, switch
from gmtool.core.errors import GmError
from gmtool.render.terminal import WARN, View, ascii_only, draw, labeled
from gmtool.store.settings import Location

if TYPE_CHECKING:
    from socket import socket

    from gmtool.web.listening import PageAddress

_DEFAULT_PORT = 8044


def play(
    call: Invocation,
    phones: Annotated[
        bool, switch("--phones", "Let the players take seats from their phones, by a QR code.")
    ] = False,
    port: Annotated[
        int | None,
        number("--port", 0, 65535, f"As --phones, on this port: {_DEFAULT_PORT}, or 0 for any."),
    ] = None,
    address: Annotated[
        str | None,
        option("--address", "ADDRESS", "As --phones, with this address of yours in the QR code."),
    ] = None,
) -> int:
    """Open the table prompt: every command, without the gmtool.

    Tab completes, and a line that is just a roll rolls it. quit or Ctrl-D leaves.
    Piped input runs as a script.

    gmtool play
    gmtool play --phones
    """
    if not phones and port is None and address is None:
        return _run_lines(call)
    from gmtool.app.players.table import PublicTableReader

    with _needing_the_page():
        from gmtool.render.players.invitation import phones_invitation_view
        from gmtool.web.server import serving

    if port is None:
        port = _DEFAULT_PORT
    listener, page = _listen(call, port, lan=True, address=address, seats=True)
    with listener, serving(listener, page, PublicTableReader(call.context)):
        invitation = phones_invitation_view(page.urls, page.port, plain=ascii_only(sys.stdout))
        return _run_lines(call, invitation)


def _run_lines(call: Invocation, invitation: View | None = None) -> int:
    # Imported here, because --help loads every command's module.
    from gmtool.cli.table_prompt.runner import LineRunner, run_script

    if not call.interactive:
        if invitation:
            call.show(invitation)
        return run_script(LineRunner(call))
    from gmtool.cli.table_prompt.keyboard import converse

    converse(LineRunner(call), call, invitation)
    return 0


def screen(
    call: Invocation,
    port: Annotated[
        int, number("--port", 0, 65535, f"The port: {_DEFAULT_PORT}, or 0 for any free one.")
    ] = _DEFAULT_PORT,
    lan: Annotated[
        bool, switch("--lan", "Let in the local network, by a secret address and a QR code.")
    ] = False,
    address: Annotated[
        str | None,
        option("--address", "ADDRESS", "As --lan, with this address of yours in the QR code."),
    ] = None,
    seats: Annotated[
        bool, switch("--seats", "Let the players take seats, and send plans and dice.")
    ] = False,
) -> None:
    """Serve the players' page, for a TV or their phones.

    It shows the karma bowl, the party, the fight and the public rolls, and follows what you
    type in any other terminal. It runs until Ctrl-C.

    gmtool screen
    gmtool screen --lan
    gmtool screen --lan --seats
    """
    from gmtool.app.players.table import MEND_IT, UNREADABLE, PublicTableReader

    with _needing_the_page():
        from gmtool.render.players.invitation import invitation_view
        from gmtool.web.server import serve

    def warn() -> None:
        # Players may be looking at this terminal's QR code, so it gets no details either.
        draw(sys.stderr, [labeled("Note:", f"{UNREADABLE} {MEND_IT}", style=WARN)])

    lan = lan or address is not None
    listener, page = _listen(call, port, lan=lan, address=address, seats=seats)
    with listener:
        reader = PublicTableReader(call.context)
        view = invitation_view(page.urls, page.port, lan, ascii_only(sys.stdout), seats)
        with suppress(KeyboardInterrupt):
            call.show(_naming_campaign(view, call.context.location))
            serve(listener, page, reader, warn, seats=seats)


@contextmanager
def _needing_the_page() -> Iterator[None]:
    """Around the imports of the server and the QR code."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise GmError(
            "missing_extra",
            f"The players' page needs {error.name}, which is missing from this install.",
            "Install gmtool again, the way you first did. "
            "Or use status --players --watch, which needs nothing more.",
        ) from None


def _listen(
    call: Invocation, port: int, *, lan: bool, address: str | None, seats: bool
) -> tuple["socket", "PageAddress"]:
    from gmtool.web.listening import listen

    if not seats:
        return listen(port, lan, address)
    from gmtool.app.phones.seats import start_seating

    with call.open() as campaign:
        key = start_seating(campaign)
    return listen(port, lan, address, key=key)


def _naming_campaign(invitation: View, location: Location) -> View:
    which = Text(f"It shows the campaign in {location.root}")
    if location.practice:
        own = "For your own, start it in that campaign's folder, or give --campaign."
        which = Text(f"It shows the practice campaign. {own}", WARN)
    address, *rest = invitation.lines
    return View(invitation.data | {"campaign": str(location.root)}, [address, which, *rest])
