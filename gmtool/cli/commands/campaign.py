"""The campaign's own commands: `init`, `config`, `undo`, `redo`, `log` and `check`."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

from gmtool.app import history, setup
from gmtool.app.setup import check_campaign, check_sheets, repair_campaign
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import Words, argument, number, option, switch
from gmtool.core.errors import GmError
from gmtool.core.games.registry import parse_game
from gmtool.core.settings import parse_setting, with_setting
from gmtool.render.history import checked_view, config_view, log_view, rewound_view, started_view
from gmtool.render.terminal import View
from gmtool.store.settings import named_folder, user_path
from gmtool.store.sheets import sheet_schema

Steps = Annotated[int, argument("[N]", 1, 1_000_000)]
OverHandEdit = Annotated[bool, switch("--force", "Write over a hand edit, keeping a copy of it.")]


def init(
    call: Invocation,
    folder: Annotated[str | None, argument("[DIR]")] = None,
    game: Annotated[
        str | None, option("--game", "GAME", "superfudge (the default), fudge or ll.")
    ] = None,
    samples: Annotated[bool, switch("--samples", "Add the sample characters.")] = False,
) -> None:
    """Start a campaign in a folder.

    gmtool init tuesdays --samples
    """
    root = user_path(folder) if folder else named_folder(call.folder)
    started = setup.init(root or Path.cwd(), parse_game(game) if game else game, samples)
    call.context.saved = True
    call.context.notes += started.notes
    call.show(started_view(started))


def config(
    call: Invocation,
    key: Annotated[str | None, argument("[KEY]")] = None,
    value: Annotated[Words, argument("[VALUE]")] = None,
) -> None:
    """Show or change the settings and house rules.

    Alone, it lists the keys, each with its value and its choices.

    gmtool config budget 12/10/0
    gmtool config players-roll on
    """
    name = None if key is None else parse_setting(key, call.games())
    with call.open() as campaign:
        new = with_setting(campaign.settings, name, " ".join(value)) if name and value else None
        result = setup.configure(campaign, name, new)
    call.show(config_view(result))


def _rewind(call: Invocation, steps: int, *, redo: bool, force: bool, roll: bool) -> None:
    if not roll:
        call.do(rewound_view, partial(history.rewind, count=steps, redo=redo, force=force))
    elif steps > 1:
        raise GmError("usage", "--roll takes one roll at a time.", "Repeat it for the next.")
    else:
        call.do(rewound_view, partial(history.rewind_roll, redo=redo))


def undo(
    call: Invocation,
    steps: Steps = 1,
    force: OverHandEdit = False,
    roll: Annotated[
        bool, switch("--roll", "Withdraw the latest roll instead, so players no longer see it.")
    ] = False,
) -> None:
    """Take back the last change, or the last N.

    gmtool undo
    """
    _rewind(call, steps, redo=False, force=force, roll=roll)


def redo(
    call: Invocation,
    steps: Steps = 1,
    force: OverHandEdit = False,
    roll: Annotated[bool, switch("--roll", "Put back the roll withdrawn last instead.")] = False,
) -> None:
    """Put back what undo took.

    gmtool redo
    """
    _rewind(call, steps, redo=True, force=force, roll=roll)


def log(
    call: Invocation,
    words: Annotated[Words, argument("[NAME]")] = None,
    last: Annotated[
        int | None, number("--last", 1, 1_000_000, "How many entries; 20 by default.")
    ] = None,
    markdown: Annotated[
        bool, switch("--markdown", "A recap of a whole game session, fit for the players.")
    ] = False,
    story: Annotated[
        bool, switch("--story", "Tell that recap as a story, with the fights summed up.")
    ] = False,
    session: Annotated[
        int | None, number("--session", 1, 1_000_000, "Only that game session.")
    ] = None,
    verbose: Annotated[bool, switch("--verbose", "Itemize each roll and blow.")] = False,
    output: Annotated[
        str | None, option("--output", "FILE", "Write the players' recap to a Markdown file.")
    ] = None,
) -> None:
    """List what has happened, or recap a game session.

    gmtool log shade --last 5
    gmtool log --markdown
    gmtool log --story --output recap.md
    """
    name = " ".join(words or ())
    if markdown or story or output is not None:
        from gmtool.app.exporting import check_output, save
        from gmtool.app.players.recap import recap
        from gmtool.render.players.recap import recap_document, recap_view, story_document

        path = None if output is None or output == "-" else user_path(output)
        if path and path.suffix.lower() in (".html", ".htm", ".pdf", ".json", ".csv", ".docx"):
            message = f"A recap is written as Markdown, and not as {path.suffix}."
            raise GmError("usage", message, "Try: log --output recap.md")
        told = recap(call.context, name, last, session)
        document = story_document(told) if story else recap_document(told)
        if path:
            check_output(path, call.context.location.root)
            save(call.context, path, document, "markdown")
        call.show(recap_view(told, document, path))
    else:
        view = partial(log_view, verbose=verbose)
        call.do(view, lambda campaign: history.log(campaign, name, last or 20, session))


def check(
    call: Invocation,
    files: Annotated[Words, argument("[FILE...]")] = None,
    schema: Annotated[bool, switch("--schema", "Print a sheet's JSON Schema instead.")] = False,
    repair: Annotated[
        bool, switch("--repair", "Put back each broken file's last good version, keeping a copy.")
    ] = False,
) -> None:
    """Check sheets that were edited by hand.

    With no file, it checks the whole campaign.

    gmtool check
    """
    if "vs" in (files or ()):
        raise GmError("usage", "check looks for mistakes in sheets.", "For a check, use roll.")
    if repair and (files or schema):
        raise GmError("usage", "--repair is for the whole campaign.", "Try: check --repair")
    if schema:
        text = json.dumps(sheet_schema(), indent=2) + "\n"
        call.show(View({"schema": sheet_schema()}, document=text))
    elif files:
        call.show(checked_view(check_sheets(files)))
    else:
        call.do(checked_view, repair_campaign if repair else check_campaign)
