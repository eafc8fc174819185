"""The `rules` command."""

from typing import Annotated

from gmtool.app.campaign.read_only import peek
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import argument
from gmtool.core.errors import GmError
from gmtool.core.games.registry import USUAL_GAME
from gmtool.render.reference.topics import rules_view


def rules(call: Invocation, topic: Annotated[str | None, argument("[TOPIC]")] = None) -> None:
    """Look up a table or a ruling.

    The topics are ladder, dice, disciplines, costs, combat, wounds, karma, ll, fudge, experience
    and rulings.

    gmtool rules wounds
    gmtool rules R11
    """
    try:
        game = peek(call.folder).settings.game
    except GmError:
        game = USUAL_GAME
    call.show(rules_view(topic, game))
