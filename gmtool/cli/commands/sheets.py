"""The commands that read and tend sheets: `show`, `list`, `power`, `remove` and `check`."""

import json
from typing import Annotated

from rich.text import Text

from gmtool.app.sheets import powers, roster
from gmtool.app.sheets import saving as characters
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import (
    RARE,
    Players,
    Words,
    argument,
    number,
    option,
    switch,
)
from gmtool.core.text.numbers import MAX_POINTS
from gmtool.core.text.phrases import listed
from gmtool.render.campaign.history import checked_view
from gmtool.render.sheets.sheets import powers_view, roster_view, show_view
from gmtool.render.terminal import View


def show(
    call: Invocation, words: Annotated[list[str], argument("NAME")], players: Players = False
) -> None:
    """Show a character's sheet.

    gmtool show shade
    gmtool show brick --players
    """
    call.show(show_view(roster.show(call.context, " ".join(words)), players))


def list_characters(call: Invocation) -> None:
    """List the campaign's characters.

    gmtool list
    """
    call.show(roster_view(roster.everyone(call.context)))


def power(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [POWER]")],
    text: Annotated[str | None, option("--text", "TEXT", "What the player knows of it.")] = None,
    gm_text: Annotated[str | None, option("--gm-text", "TEXT", "What only the GM knows.")] = None,
    downside: Annotated[
        str | None, option("--downside", "TEXT", "The downside that the player knows.")
    ] = None,
    gm_downside: Annotated[
        str | None, option("--gm-downside", "TEXT", "The downside that only the GM knows.")
    ] = None,
    bonuses: Annotated[
        Words,
        option(
            "--bonus",
            "TARGET=N",
            "To defense, attack, an attribute or a stored attack. 0 removes it.",
        ),
    ] = None,
    on: Annotated[bool | None, switch("--on/--off", "Switch its bonuses on or off.")] = None,
    reveal: Annotated[
        bool | None, switch("--reveal/--hide", "Let the players see its secrets.")
    ] = None,
    cost: Annotated[
        int | None, number("--cost", -MAX_POINTS, MAX_POINTS, "Its price in Fudge points.", RARE)
    ] = None,
    new: Annotated[
        bool, switch("--new", "A new power, though its name is part of another's.", RARE)
    ] = False,
) -> None:
    """Add or change a power, with its secrets and bonuses.

    gmtool power zip Blur --text "Too fast to see" --bonus defense=+1
    gmtool power brick stone --off
    """
    changes = powers.PowerChanges(
        text, gm_text, downside, gm_downside, cost, on, reveal, tuple(bonuses or ())
    )
    call.show(powers_view(powers.power(call.context, words, changes, new)))


def remove(call: Invocation, words: Annotated[list[str], argument("NAME...")]) -> None:
    """Remove characters. undo brings them back.

    gmtool remove baron
    """
    names = characters.remove(call.context, words)
    call.show(View({"removed": names}, [Text(f"Removed {listed(names)}. undo reverses that.")]))


def check(
    call: Invocation,
    files: Annotated[Words, argument("[FILE...]")] = None,
    schema: Annotated[bool, switch("--schema", "Print a sheet's JSON Schema instead.")] = False,
) -> None:
    """Check sheets that were edited by hand.

    With no file, it checks the whole campaign.

    gmtool check
    """
    if schema:
        text = json.dumps(roster.schema(), indent=2) + "\n"
        call.show(View({"schema": roster.schema()}, document=text))
    else:
        call.show(checked_view(roster.check(call.context, files or ())))
