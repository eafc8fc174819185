"""The commands that only Labyrinth Lord has."""

from typing import Annotated

from rich.text import Text

from gmtool.app.games import labyrinth
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import argument, option, switch
from gmtool.cli.parse.names import one_and_rest
from gmtool.core.games.characters import MAX_PHRASE
from gmtool.core.games.labyrinth.abilities import Adventurer, parse_ability
from gmtool.core.text.names import clean_name
from gmtool.render.sheets.sheets import character_data
from gmtool.render.terminal import View


def bleed(
    call: Invocation,
    words: Annotated[list[str], argument("NAME ABILITY")],
    until: Annotated[
        str, option("--until", "TEXT", "A span: it then lasts until you restore it.")
    ] = "",
    restore: Annotated[bool, switch("--restore", "Lift that ability's bleeds, or all.")] = False,
) -> None:
    """Labyrinth Lord: lower an ability to succeed with no roll.

    gmtool bleed borin str
    gmtool bleed mira int --until "the new moon"
    """
    span = clean_name(until, "A span", MAX_PHRASE) if until.strip() else ""
    with call.open() as campaign:
        key, rest = one_and_rest(campaign, words)
        can_bleed = rest and isinstance(campaign.get(key), Adventurer)
        ability = parse_ability(" ".join(rest)) if can_bleed else None
        saved = labyrinth.bleed(campaign, key, ability, span, restore=restore)
    call.show(View(character_data(saved.character), [Text(f"{saved.summary}.")]))
