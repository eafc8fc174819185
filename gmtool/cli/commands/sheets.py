"""The commands that read and tend sheets: `show`, `list`, `power`, `remove` and `check`."""

import json
from typing import Annotated

import typer
from rich.text import Text

from gmtool.app.sheets import powers, roster
from gmtool.app.sheets import saving as characters
from gmtool.cli.options.parameters import (
    RARE,
    Players,
    Words,
    argument,
    desk_of,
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
    context: typer.Context, words: Annotated[list[str], argument("NAME")], players: Players = False
) -> None:
    """Show a character's sheet.

    gmtool show shade
    gmtool show brick --players
    """
    desk = desk_of(context)
    desk.show(show_view(roster.show(desk.table, " ".join(words)), players))


def list_characters(context: typer.Context) -> None:
    """List the campaign's characters.

    gmtool list
    """
    desk = desk_of(context)
    desk.show(roster_view(roster.everyone(desk.table)))


def power(
    context: typer.Context,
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
    desk = desk_of(context)
    changes = powers.PowerChanges(
        text, gm_text, downside, gm_downside, cost, on, reveal, tuple(bonuses or ())
    )
    desk.show(powers_view(powers.power(desk.table, words, changes, new)))


def remove(context: typer.Context, words: Annotated[list[str], argument("NAME...")]) -> None:
    """Remove characters. undo brings them back.

    gmtool remove baron
    """
    desk = desk_of(context)
    names = characters.remove(desk.table, words)
    desk.show(View({"removed": names}, [Text(f"Removed {listed(names)}. undo reverses that.")]))


def check(
    context: typer.Context,
    files: Annotated[Words, argument("[FILE...]")] = None,
    schema: Annotated[bool, switch("--schema", "Print a sheet's JSON Schema instead.")] = False,
) -> None:
    """Check sheets that were edited by hand.

    With no file, it checks the whole campaign.

    gmtool check
    """
    desk = desk_of(context)
    if schema:
        text = json.dumps(roster.schema(), indent=2) + "\n"
        desk.show(View({"schema": roster.schema()}, document=text))
    else:
        desk.show(checked_view(roster.check(desk.table, files or ())))
