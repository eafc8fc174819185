"""The `rules` command."""

from typing import Annotated

import typer

from gmtool.cli.options.parameters import argument, desk_of
from gmtool.render.reference.topics import rules_view


def rules(context: typer.Context, topic: Annotated[str | None, argument("[TOPIC]")] = None) -> None:
    """Look up a table or a ruling.

    The topics are ladder, dice, disciplines, costs, combat, wounds, karma, ll and rulings.

    gmtool rules wounds
    gmtool rules R11
    """
    desk_of(context).show(rules_view(topic))
