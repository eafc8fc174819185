"""`import`: bringing in characters that were written down elsewhere."""

import sys
from typing import Annotated

from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import Words, argument, option, switch
from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES, parse_game
from gmtool.core.text.phrases import listed
from gmtool.formats.read.cleaning import MAX_BYTES


def _pasted(call: Invocation) -> bytes:
    if not sys.stdin:
        return b""
    if call.interactive:
        from rich.text import Text

        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        call.say([Text(f"Paste the characters, then press {end} on a line of its own.")])
    if not hasattr(sys.stdin, "buffer"):
        return sys.stdin.read(MAX_BYTES + 1).encode(errors="replace")
    # One byte past the limit is enough to refuse an endless pipe.
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def import_characters(
    call: Invocation,
    files: Annotated[Words, argument("FILE... | -")] = None,
    dry_run: Annotated[bool, switch("--dry-run", "Show what it reads, and save nothing.")] = False,
    replace: Annotated[
        bool, switch("--replace", "Write over characters of the same name.")
    ] = False,
    game: Annotated[
        str | None,
        option("--game", "GAME", f"{listed(GAMES, 'or')}, where a sheet leaves it open."),
    ] = None,
    npc: Annotated[bool, switch("--npc", "Make NPCs of those whose sheets name no role.")] = False,
) -> None:
    """Bring in characters from text, a spreadsheet or JSON.

    It reads text, Markdown, wiki and forum sheets, CSV and TSV rosters, and its own JSON, up to
    2 MB a file. A FILE of - reads what you paste. What it can't place goes in the notes.

    gmtool import characters/zip.json --dry-run --replace
    """
    from gmtool.app.sheets import importing
    from gmtool.formats.read.characters import Assumptions
    from gmtool.render.sheets.imports import imported_view

    if not files:
        raise GmError("usage", "import needs a FILE, or - to paste.", "Try: import party.txt")
    named = None if game is None else parse_game(game)
    assume = Assumptions(named, call.context.settings().game, "npc" if npc else "pc")
    # A paste or a pipe may take any time, so the campaign is locked only afterwards.
    read = {}
    for file in dict.fromkeys(files):
        label = "standard input" if file == "-" else file
        data = _pasted(call) if file == "-" else importing.bytes_of(file)
        read[label] = importing.read_source(data, label, assume)
    with call.open() as campaign:
        result = importing.import_characters(campaign, read, dry_run=dry_run, overwrite=replace)
    call.show(imported_view(result))
