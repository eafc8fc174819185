"""The `karma` commands, and `session end`, which cashes the bowl in."""

from typing import Annotated

from gmtool.app.campaign.naming import find_one
from gmtool.app.campaign.sessions import end_session
from gmtool.app.rewrite import karma
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import Words, argument, number, option
from gmtool.cli.parse.karma import count_and_reason, find_spender, parse_awards
from gmtool.core.combat.wounds import parse_level
from gmtool.core.dice.rolls import KarmaDie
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


def _spend(
    call: Invocation,
    die: KarmaDie,
    words: Words,
    by: str | None,
    blow: int | None,
    wound: str | None,
) -> None:
    level = None if wound is None else parse_level(wound)
    with call.open() as campaign:
        pc = find_one(campaign, " ".join(words)) if words else None
        spender = None if by is None else find_spender(campaign, by)
        result = karma.spend(campaign, die, pc, spender, blow, level)
    call.show(karma_view(result))


def bowl(call: Invocation) -> None:
    """Show the karma bowl, add dice to it, or spend one.

    gmtool karma
    """
    call.do(karma_view, karma.bowl)


def white(call: Invocation, words: Reason = None) -> None:
    """Drop white dice in the bowl, for heroism or a fine line.

    gmtool karma white 2 saved the clerk
    """
    call.do(karma_view, lambda c: karma.drop_dice(c, "white", *count_and_reason(words or ())))


def black(call: Invocation, words: Reason = None) -> None:
    """Drop black dice in the bowl, for selfishness or cruelty.

    gmtool karma black left the hostage
    """
    call.do(karma_view, lambda c: karma.drop_dice(c, "black", *count_and_reason(words or ())))


def set_bowl(
    call: Invocation,
    white: Annotated[int, argument("WHITE", 0, MAX_KARMA)],
    black: Annotated[int, argument("BLACK", 0, MAX_KARMA)],
) -> None:
    """Copy a real bowl.

    gmtool karma set 6 1
    """
    call.do(karma_view, lambda campaign: karma.set_bowl(campaign, white, black))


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
    _spend(call, "white", words, by, blow, wound)


def fail(
    call: Invocation, words: Lucky = None, blow: BlowNumber = None, wound: ForcedWound = None
) -> None:
    """Spend a black die on a PC's latest roll that didn't fail.

    gmtool karma fail shade
    """
    _spend(call, "black", words, None, blow, wound)


def session_end(
    call: Invocation, words: Annotated[Words, argument("[NAME=POINTS...]")] = None
) -> None:
    """End the game session, and give out points.

    Alone, it asks for each PC's share.

    gmtool session end shade=3 zip=2
    """
    asked: dict[str, int] = {}
    if call.interactive and not words:
        from gmtool.cli.interviews.upkeep import experience, shares

        asked = shares(call) | experience(call)
    call.do(session_ended_view, lambda c: end_session(c, asked or parse_awards(c, words or ())))
