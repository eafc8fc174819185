"""The commands that run all evening: `play` for the GM, and `screen` for the players."""

import sys
from contextlib import suppress
from typing import Annotated

from rich.text import Text

from gmtool.cli.invocation import Invocation
from gmtool.cli.options import number, option, switch
from gmtool.core.errors import GmError
from gmtool.render.terminal import WARN, View, ascii_only, draw, labeled
from gmtool.store.settings import Location

_DEFAULT_PORT = 8044


def play(call: Invocation) -> int:
    """Open the table prompt: every command, without the gmtool.

    Tab completes, and a line that is just a roll rolls it. quit or Ctrl-D leaves.
    Piped input runs as a script.

    gmtool play
    """
    # Imported here, because --help loads every command's module.
    from gmtool.cli.table_prompt.runner import LineRunner, run_script

    if not call.interactive:
        return run_script(LineRunner(call))
    from gmtool.cli.table_prompt.keyboard import converse

    converse(LineRunner(call), call)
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
            f"The players' page needs {error.name}, which is missing from this install.",
            "Install gmtool again, the way you first did. "
            "Or use status --players --watch, which needs nothing more.",
        ) from None

    def warn() -> None:
        # Players may be looking at this terminal's QR code, so it gets no details either.
        draw(sys.stderr, [labeled("Note:", f"{UNREADABLE} {MEND_IT}", style=WARN)])

    lan = lan or address is not None
    listener, page = listen(port, lan=lan, address=address)
    with listener:
        reader = PublicTableReader(call.context)
        view = invitation_view(page.urls, page.port, lan=lan, plain=ascii_only(sys.stdout))
        with suppress(KeyboardInterrupt):
            call.show(_naming_campaign(view, call.context.location))
            serve(listener, page, reader, warn)


def _naming_campaign(invitation: View, location: Location) -> View:
    which = Text(f"It shows the campaign in {location.root}")
    if location.practice:
        own = "For your own, start it in that campaign's folder, or give --campaign."
        which = Text(f"It shows the practice campaign. {own}", WARN)
    address, *rest = invitation.lines
    return View(invitation.data | {"campaign": str(location.root)}, [address, which, *rest])
