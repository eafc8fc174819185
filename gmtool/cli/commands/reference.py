"""The `rules` command."""

from typing import Annotated

from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import argument
from gmtool.render.reference.topics import rules_view


def rules(call: Invocation, topic: Annotated[str | None, argument("[TOPIC]")] = None) -> None:
    """Look up a table or a ruling.

    The topics are ladder, dice, disciplines, costs, combat, wounds, karma, ll and rulings.

    gmtool rules wounds
    gmtool rules R11
    """
    call.show(rules_view(topic))
