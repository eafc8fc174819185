"""The `karma` commands, and `session end`, which cashes the bowl in."""

from collections.abc import Sequence
from typing import Annotated

from gmtool.app import karma
from gmtool.app.campaign.naming import Named, find_combatants, narrowed, only_key
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import Words, argument, number, option
from gmtool.cli.parse.karma import parse_spending
from gmtool.cli.parse.names import split_pair
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.karma import MAX_KARMA
from gmtool.core.text.phrases import as_number, parse_number
from gmtool.render.karma import karma_view, session_ended_view

_MAX_REASON = 500

Reason = Annotated[Words, argument("[N] [REASON...]")]
Lucky = Annotated[Words, argument("[NAME] [WOUND]")]
BlowNumber = Annotated[
    int | None, number("--blow", 1, 99_999, "Another blow than the latest, by its number.")
]
ForcedWound = Annotated[
    str | None, option("--wound", "LEVEL", "The wound, if the die makes a blow hit.")
]


def _drop(call: Invocation, die: KarmaDie, words: Sequence[str]) -> None:
    """`[N] [REASON…]`."""
    with call.open() as campaign:
        count = 1
        if words and as_number(words[0]) is not None:
            count, words = parse_number(words[0], "The number of dice", 1, MAX_KARMA), words[1:]
        result = karma.drop_dice(campaign, die, count, " ".join(words)[:_MAX_REASON])
    call.show(karma_view(result))


def _earners(campaign: Campaign, named: Named) -> tuple[str, ...]:
    return narrowed(campaign, named, lambda key: campaign.get(key).pc, "no PC").keys


def _parse_awards(campaign: Campaign, words: Sequence[str]) -> dict[str, int]:
    awards: dict[str, int] = {}
    for word in words:
        names, text = split_pair(word, "NAME=POINTS", "session end shade=3 zip=2")
        points = parse_number(text, "A share of points", 0, MAX_KARMA)
        for named in find_combatants(campaign, names).items:
            for key in [only_key(campaign, named)] if named.is_mob else _earners(campaign, named):
                awards[key] = awards.get(key, 0) + points
    return awards


def _spend(
    call: Invocation,
    die: KarmaDie,
    words: Words,
    by: str | None,
    blow: int | None,
    wound: str | None,
) -> None:
    with call.open() as campaign:
        said = parse_spending(campaign, die, words or (), by, wound)
        result = karma.spend(campaign, die, said.pc, said.by, blow, said.wound)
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
    _drop(call, "white", words or ())


def black(call: Invocation, words: Reason = None) -> None:
    """Drop black dice in the bowl, for selfishness or cruelty.

    gmtool karma black left the hostage
    """
    _drop(call, "black", words or ())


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
        from gmtool.cli.interviews.commands import ask_awards, ask_shares

        asked = ask_shares(call) | ask_awards(call)
    with call.open() as campaign:
        ended = karma.end_session(campaign, asked or _parse_awards(campaign, words or ()))
    call.show(session_ended_view(ended))
