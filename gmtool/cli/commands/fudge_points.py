"""The `fudge` command, which spends a Fudge point."""

from typing import Annotated

from gmtool.app.campaign.naming import find_one
from gmtool.app.fudge_points import HOWS, How, spend_point
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import argument, number, switch
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import as_number, listed
from gmtool.render.karma import point_spent_view


def _parse_how(word: str) -> How | None:
    amount = as_number(word)
    typed = word.lower() if amount is None else f"{amount:+d}"
    return next((how for how in HOWS if how == typed), None)


def fudge_point(
    call: Invocation,
    words: Annotated[list[str], argument("NAME HOW")],
    theirs: Annotated[
        bool, switch("--theirs", "With +1 or -1, move the roll that was made against her.")
    ] = False,
    blow: Annotated[
        int | None, number("--blow", 1, 99_999, "Another blow than her latest, by its number.")
    ] = None,
) -> None:
    """Spend a Fudge point on her latest roll, or on a wound.

    HOW is +1 or -1, +4 for the best dice, succeed for an unopposed check, or wound to lower her
    worst wound a level. The point comes from her counter "Fudge points", or else "luck".

    gmtool fudge zip +1
    gmtool fudge zip -1 --theirs
    """
    *name, last = words
    if not _parse_how(last) and _parse_how(words[0]):
        last, *name = words
    how = _parse_how(last)
    if how is None or not name:
        hint = f"HOW is {listed(HOWS, 'or')}, as in: fudge zip +1"
        raise GmError("usage", "fudge needs a NAME, and then HOW the point is spent.", hint)
    with call.open() as campaign:
        spent = spend_point(campaign, find_one(campaign, " ".join(name)), how, theirs, blow)
    call.show(point_spent_view(spent))
