"""The `karma` commands, and `session end`, which cashes the bowl in."""

from typing import Annotated

from gmtool.app.campaign import sessions
from gmtool.app.rewrite import karma
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import Words, argument, number, option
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


def bowl(call: Invocation) -> None:
    """Show the karma bowl, add dice to it, or spend one.

    gmtool karma
    """
    call.show(karma_view(karma.bowl(call.context)))


def white(call: Invocation, words: Reason = None) -> None:
    """Drop white dice in the bowl, for heroism or a fine line.

    gmtool karma white 2 saved the clerk
    """
    call.show(karma_view(karma.drop_dice(call.context, "white", words or ())))


def black(call: Invocation, words: Reason = None) -> None:
    """Drop black dice in the bowl, for selfishness or cruelty.

    gmtool karma black left the hostage
    """
    call.show(karma_view(karma.drop_dice(call.context, "black", words or ())))


def set_bowl(
    call: Invocation,
    white: Annotated[int, argument("WHITE", 0, MAX_KARMA)],
    black: Annotated[int, argument("BLACK", 0, MAX_KARMA)],
) -> None:
    """Copy a real bowl.

    gmtool karma set 6 1
    """
    call.show(karma_view(karma.set_bowl(call.context, white, black)))


def succeed(
    call: Invocation,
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
    call.show(
        karma_view(karma.spend(call.context, "white", " ".join(words or ()), by, blow, wound))
    )


def fail(
    call: Invocation, words: Lucky = None, blow: BlowNumber = None, wound: ForcedWound = None
) -> None:
    """Spend a black die on a PC's latest roll that didn't fail.

    gmtool karma fail shade
    """
    name = " ".join(words or ())
    call.show(karma_view(karma.spend(call.context, "black", name, None, blow, wound)))


def session_end(
    call: Invocation, words: Annotated[Words, argument("[NAME=POINTS...]")] = None
) -> None:
    """End the game session, and share out the bowl's points.

    Alone, it asks for each PC's share.

    gmtool session end shade=3 zip=2
    """
    if call.interactive and not words:
        from gmtool.cli.interviews.upkeep import shares

        words = shares(call)
    call.show(session_ended_view(sessions.end_session(call.context, words or ())))
