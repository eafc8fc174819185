"""`import` and `export`: characters that were written down elsewhere, or are to be."""

import dataclasses
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from rich.text import Text

from gmtool.app.campaign.naming import find, joined, keys_to_show
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import Players, Words, argument, option, switch
from gmtool.cli.parse.names import split_names
from gmtool.cli.registry import COMMANDS
from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES, parse_game
from gmtool.core.text.names import clean_name, pick
from gmtool.core.text.phrases import listed, quoted
from gmtool.formats.read.limits import MAX_BYTES
from gmtool.store.settings import user_path

FORMATS = ("text", "markdown", "html", "csv", "json")
_ENDINGS = {form: form for form in FORMATS} | {"txt": "text", "md": "markdown", "htm": "html"}


def _pasted(call: Invocation) -> bytes:
    if not sys.stdin:
        return b""
    if call.interactive:
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        call.say([Text(f"Paste the characters, then press {end} on a line of its own.")])
    if not hasattr(sys.stdin, "buffer"):
        return sys.stdin.read(MAX_BYTES + 1).encode(errors="replace")
    # One byte past the limit is enough to refuse an endless pipe.
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def _not_commands(data: bytes) -> bytes:
    """The data, unless it looks like the rest of a script and not like sheets."""
    lines = (line.split() for line in data[:4000].decode(errors="replace").splitlines())
    first = next((words for words in lines if words and not words[0].startswith("#")), [""])
    if first[0] in ("gmtool", "quit", *(name.split()[0] for name in COMMANDS)):
        raise GmError(
            "bad_file",
            "import - found commands, not sheets. In a script piped to play, it takes all the "
            "lines that follow, so none of them was run.",
            "Import a file instead, or end the script with import - and the sheets.",
        )
    return data


def _encoding(name: str) -> str:
    try:
        b"Name".decode(name, "replace")
    except (LookupError, ValueError):
        hint = "Try cp1252, cp1250, cp1251, mac-roman or shift-jis."
        raise GmError("bad_value", f"{quoted(name)} isn't an encoding.", hint) from None
    return name


def _offer_wizard(call: Invocation, names: list[str]) -> None:
    """Offers to put right the characters that were imported with doubts. They are saved already."""
    from gmtool.cli.completion.offers import names_from
    from gmtool.cli.interviews.question import ask, confirm
    from gmtool.cli.wizard.screen import run_wizard
    from gmtool.cli.wizard.worksheet import open_worksheet
    from gmtool.render.sheets.sheets import saved_view

    def chosen(text: str) -> str:
        return text and pick(text, names, "one of those with doubts")

    def ask_whom() -> str:
        if len(names) == 1:
            return names[0] if confirm(call, f"Check {names[0]} in the wizard", "no") else ""
        call.say([Text(f"There are doubts about {listed(names, most=6)}.")])
        question = "Check which in the wizard (Enter for none)"
        return ask(call, question, chosen, words=names_from(names))

    try:
        while names and (name := ask_whom()):
            worksheet = open_worksheet(call.context, [f"@{name}"], None, force=False)
            call.show(saved_view(run_wizard(worksheet)))
            names.remove(name)
    except GmError as error:
        if error.code != "cancelled":
            raise
        call.say([Text("The import stands. edit NAME opens the wizard later.")])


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
    name: Annotated[str | None, option("--name", "NAME", "For a sheet that has none.")] = None,
    encoding: Annotated[
        str | None, option("--encoding", "NAME", "Such as cp1250, for files that aren't Unicode.")
    ] = None,
) -> None:
    """Bring in characters from text, a spreadsheet or JSON.

    It reads text, Markdown, wiki and forum sheets, CSV and TSV rosters, and its own JSON, up to
    2 MB a file. A FILE may be a folder or a pattern such as *.txt, and - reads what you paste.
    What it can't place goes in the GM's notes.

    gmtool import characters/zip.json --dry-run --replace
    """
    from gmtool.app.sheets import importing
    from gmtool.formats.read.clues import Assumptions
    from gmtool.render.sheets.import_export import imported_view

    if not files:
        raise GmError("usage", "import needs a FILE, or - to paste.", "Try: import party.txt")
    named = None if game is None else parse_game(game)
    role = "npc" if npc else "pc"
    code_page = "" if encoding is None else _encoding(encoding)
    settings = call.context.settings()
    assume = Assumptions(
        named,
        settings.game,
        role,
        code_page,
        name="" if name is None else clean_name(name),
        ladder=settings.ladder,
        attributes=settings.attributes,
    )
    paths = [file for word in files for file in importing.files_named(word, call.context.note)]
    # A paste or a pipe may take any time, so the campaign is locked only afterwards.
    sources = {}
    for file in {user_path(file): file for file in paths}.values():
        label = "standard input" if file == "-" else file
        data = _not_commands(_pasted(call)) if file == "-" else importing.bytes_of(file)
        ask = None
        if call.interactive and not dry_run:
            from gmtool.cli.interviews.commands import doubt_asker

            ask = doubt_asker(call, label)
        sources[label] = importing.read_source(data, label, dataclasses.replace(assume, ask=ask))
        if sources[label].guess:
            call.context.note(sources[label].guess)
    names = [reading.character.name for file in sources.values() for reading in file.readings]
    if assume.name and assume.name not in names:
        call.context.note("--name wasn't used: every sheet has a name. edit --rename changes one.")
    with call.open() as campaign:
        result = importing.import_characters(campaign, sources, dry_run=dry_run, overwrite=replace)
    call.show(imported_view(result))
    doubtful = [
        reading for file in sources.values() for reading in file.readings if reading.has_doubts
    ]
    if doubtful and call.interactive and not dry_run:
        _offer_wizard(call, [reading.character.name for reading in doubtful])


def _format(form: str | None, output: Path | None, usual: str) -> str:
    if form is not None:
        return _ENDINGS.get(form.lower()) or pick(form, FORMATS, "a format", "bad_value")
    ending = output.suffix[1:].lower() if output else ""
    if ending and ending not in _ENDINGS:
        hint = f"Add --format, with {listed(FORMATS, 'or')}."
        if ending == "pdf":
            hint = "Export HTML, and print that to PDF from a browser."
        raise GmError("usage", f"The ending {quoted('.' + ending)} names no format.", hint)
    return _ENDINGS.get(ending, usual)


def export(
    call: Invocation,
    words: Annotated[Words, argument("NAME...")] = None,
    form: Annotated[
        str | None, option("--format", "FORMAT", "text (the default), markdown, html, csv or json.")
    ] = None,
    players: Players = False,
    output: Annotated[
        str | None, option("--output", "FILE", "Write a file. Its ending can name the format.")
    ] = None,
    everyone: Annotated[bool, switch("--all", "Every character in the campaign.")] = False,
    blank: Annotated[
        bool, switch("--blank", "Print with empty boxes: no wounds, bleeds or effects.")
    ] = False,
) -> None:
    """Write sheets as text, Markdown, HTML, CSV or JSON.

    The HTML sheet prints on one page. The other formats can be imported again.

    gmtool export shade --format markdown
    gmtool export party --players --output party.html
    """
    from gmtool.app import exporting
    from gmtool.render.sheets.import_export import export_document, exported_view

    if bool(words) == everyone:
        raise GmError("usage", "export needs NAME..., or else --all.", "Try: export party")
    path = None if output is None or output == "-" else user_path(output)
    form = _format(form, path, "html" if blank else "text")
    if blank and form != "html":
        raise GmError("usage", "--blank is for the printed sheet.", "Use --format html.")
    with call.open() as campaign:
        named = [find(campaign, name, mobs=False) for name in split_names(campaign, words or ())]
        keys = keys_to_show(campaign, joined(named), players=players) if named else []
        chosen = exporting.choose(campaign, keys, form, path, players=players)
    chosen = replace(chosen, blank=blank)
    document = export_document(chosen)
    if path:
        exporting.save(call.context, path, document, form)
    call.show(exported_view(chosen, document))
