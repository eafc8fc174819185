"""The `screen` command."""

import sys
from contextlib import suppress
from typing import Annotated

from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import number, switch
from gmtool.core.errors import GmError
from gmtool.render.terminal import WARN, ascii_only, draw, labeled

DEFAULT_PORT = 8044


def screen(
    call: Invocation,
    port: Annotated[
        int, number("--port", 0, 65535, f"The port: {DEFAULT_PORT}, or 0 for any free one.")
    ] = DEFAULT_PORT,
    lan: Annotated[
        bool, switch("--lan", "Let in the local network, by a secret address and a QR code.")
    ] = False,
) -> None:
    """Serve the players' page, for a TV or their phones.

    It shows the karma bowl, the party, the fight and the public rolls, and follows what you
    type in any other terminal. It runs until Ctrl-C.

    gmtool screen
    gmtool screen --lan
    """
    from gmtool.app.players.table import MEND_IT, UNREADABLE, PublicTableReader
    from gmtool.web.listening import listen

    try:
        from gmtool.render.players.invitation import invitation_view
        from gmtool.web.server import serve
    except ModuleNotFoundError as error:
        raise GmError(
            "missing_extra",
            f"The players' page needs the extra 'screen', and {error.name} isn't installed.",
            'In the gmtool source folder, run: pip install ".[screen]". '
            "Or use status --players --watch, which needs nothing more.",
        ) from None

    def warn() -> None:
        # Players may be looking at this terminal's QR code, so it gets no details either.
        draw(sys.stderr, [labeled("Note:", f"{UNREADABLE} {MEND_IT}", style=WARN)])

    listener, address = listen(port, lan)
    with listener:
        reader = PublicTableReader(call.context)
        with suppress(KeyboardInterrupt):
            call.show(invitation_view(address.urls, address.port, lan, ascii_only(sys.stdout)))
            serve(listener, address, reader, warn)
