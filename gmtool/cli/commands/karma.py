"""The `karma` commands, and `session end`, which cashes the bowl in."""

from typing import Annotated

import typer

from gmtool.app.campaign import sessions
from gmtool.app.rewrite import karma
from gmtool.cli.options.parameters import Words, argument, desk_of, number, option
from gmtool.core.karma import MAX_KARMA
from gmtool.render.campaign.karma import karma_view, session_ended_view

Reason = Annotated[Words, argument("[N] [REASON...]")]
Lucky = Annotated[Words, argument("[NAME]")]
BlowNumber = Annotated[
    int | None, number("--blow", 1, 99_999, "Another blow than the latest, by its number.")
]
ForcedWound = Annotated[
    str | None, option("--wound", "LEVEL", "The wound, if the die makes a blow hit.")
]


def bowl(context: typer.Context) -> None:
    """Show the karma bowl, add dice to it, or spend one.

    gmtool karma
    """
    desk = desk_of(context)
    desk.show(karma_view(karma.bowl(desk.table)))


def white(context: typer.Context, words: Reason = None) -> None:
    """Drop white dice in the bowl, for heroism or a fine line.

    gmtool karma white 2 saved the clerk
    """
    desk = desk_of(context)
    desk.show(karma_view(karma.drop_dice(desk.table, "white", words or ())))


def black(context: typer.Context, words: Reason = None) -> None:
    """Drop black dice in the bowl, for selfishness or cruelty.

    gmtool karma black left the hostage
    """
    desk = desk_of(context)
    desk.show(karma_view(karma.drop_dice(desk.table, "black", words or ())))


def set_bowl(
    context: typer.Context,
    white: Annotated[int, argument("WHITE", 0, MAX_KARMA)],
    black: Annotated[int, argument("BLACK", 0, MAX_KARMA)],
) -> None:
    """Copy a real bowl.

    gmtool karma set 6 1
    """
    desk = desk_of(context)
    desk.show(karma_view(karma.set_bowl(desk.table, white, black)))


def succeed(
    context: typer.Context,
    words: Lucky = None,
    by: Annotated[
        str | None, option("--by", "NAME", "The other player, or her PC, who spends it.")
    ] = None,
    blow: BlowNumber = None,
    wound: ForcedWound = None,
) -> None:
    """Spend a white die on a PC's latest roll that didn't succeed.

    gmtool karma succeed brick --by zip
    """
    desk = desk_of(context)
    desk.show(karma_view(karma.spend(desk.table, "white", " ".join(words or ()), by, blow, wound)))


def fail(
    context: typer.Context, words: Lucky = None, blow: BlowNumber = None, wound: ForcedWound = None
) -> None:
    """Spend a black die on a PC's latest roll that didn't fail.

    gmtool karma fail shade
    """
    desk = desk_of(context)
    name = " ".join(words or ())
    desk.show(karma_view(karma.spend(desk.table, "black", name, None, blow, wound)))


def session_end(
    context: typer.Context, words: Annotated[Words, argument("[NAME=POINTS...]")] = None
) -> None:
    """End the game session, and share out the bowl's points.

    Alone, it asks for each PC's share.

    gmtool session end shade=3 zip=2
    """
    desk = desk_of(context)
    if desk.interactive and not words:
        from gmtool.cli.interviews.upkeep import shares

        words = shares(desk)
    desk.show(session_ended_view(sessions.end_session(desk.table, words or ())))
