"""The campaign's own commands: `init`, `config`, `undo`, `redo` and `log`."""

from typing import Annotated

from gmtool.app.campaign import history
from gmtool.app.campaign import setup as campaigns
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import Words, argument, number, option, switch
from gmtool.render.campaign.history import config_view, log_view, rewound_view, started_view

Steps = Annotated[int, argument("[N]", 1, 1_000_000)]
OverHandEdit = Annotated[bool, switch("--force", "Write over a hand edit, keeping a copy of it.")]


def init(
    call: Invocation,
    folder: Annotated[str | None, argument("[DIR]")] = None,
    game: Annotated[str | None, option("--game", "GAME", "superfudge (the default) or ll.")] = None,
    samples: Annotated[bool, switch("--samples", "Add the sample characters.")] = False,
) -> None:
    """Start a campaign in a folder.

    gmtool init tuesdays --samples
    """
    call.show(started_view(campaigns.init(call.context, folder, game, samples)))


def config(
    call: Invocation,
    key: Annotated[str | None, argument("[KEY]")] = None,
    value: Annotated[Words, argument("[VALUE]")] = None,
) -> None:
    """Show or change the settings and house rules.

    The keys are game, method, ladder, budget, players-roll and wounds-apply.

    gmtool config budget 12/10/0
    gmtool config players-roll on
    """
    call.show(config_view(campaigns.config(call.context, key, " ".join(value) if value else None)))


def undo(call: Invocation, steps: Steps = 1, force: OverHandEdit = False) -> None:
    """Take back the last change, or the last N.

    gmtool undo
    """
    call.show(rewound_view(history.rewind(call.context, steps, False, force)))


def redo(call: Invocation, steps: Steps = 1, force: OverHandEdit = False) -> None:
    """Put back what undo took.

    gmtool redo
    """
    call.show(rewound_view(history.rewind(call.context, steps, True, force)))


def log(
    call: Invocation,
    words: Annotated[Words, argument("[NAME]")] = None,
    last: Annotated[
        int | None, number("--last", 1, 1_000_000, "How many entries; 20 by default.")
    ] = None,
    markdown: Annotated[
        bool, switch("--markdown", "A recap of a whole game session, fit for the players.")
    ] = False,
    session: Annotated[
        int | None, number("--session", 1, 1_000_000, "Only that game session.")
    ] = None,
    verbose: Annotated[bool, switch("--verbose", "Itemize each roll and blow.")] = False,
) -> None:
    """List what has happened, or recap a game session.

    gmtool log shade --last 5
    gmtool log --markdown
    """
    name = " ".join(words or ())
    if markdown:
        from gmtool.app.players.recap import recap
        from gmtool.render.players.recap import recap_view

        call.show(recap_view(recap(call.context, name, last, session)))
    else:
        call.show(log_view(history.log(call.context, name, last or 20, session), verbose))
