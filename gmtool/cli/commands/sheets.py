"""The commands that read and tend sheets: `show`, `list`, `power`, `use` and `remove`."""

from functools import partial
from typing import Annotated

from rich.text import Text

from gmtool.app.campaign.naming import find, find_one
from gmtool.app.sheets import roster, saving
from gmtool.app.sheets.powers import Powers, put_power
from gmtool.app.upkeep.using import Used, use_powers
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import RARE, Players, argument, switch
from gmtool.cli.options.powers import PowerOptions, UseOptions
from gmtool.cli.parse.combat.using import parse_uses, users_and_rest
from gmtool.cli.parse.names import one_and_rest, split_names
from gmtool.cli.parse.powers import parse_power
from gmtool.cli.typer_bridge import Group
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import listed
from gmtool.render.sheets.sheets import powers_view, roster_view, show_view
from gmtool.render.sheets.used import used_view
from gmtool.render.terminal import View


def show(
    call: Invocation, words: Annotated[list[str], argument("NAME")], players: Players = False
) -> None:
    """Show a character's sheet.

    gmtool show shade
    gmtool show brick --players
    """
    view = partial(show_view, players=players)
    call.do(view, lambda campaign: roster.show(campaign, find(campaign, " ".join(words))))


def list_characters(call: Invocation) -> None:
    """List the campaign's characters.

    gmtool list
    """
    call.do(roster_view, roster.everyone)


def power(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [POWER]")],
    *,
    changes: Annotated[PowerOptions, Group()],
    new: Annotated[
        bool, switch("--new", "A new power, though its name is part of another's.", RARE)
    ] = False,
) -> None:
    """Add or change a power, with its secrets and what it does.

    gmtool power zip Blur --text "Too fast to see" --bonus defense=+1
    gmtool power zip Flurry --extra-attacks 1 --uses 1/fight --rounds 2
    gmtool power baron Trance --attack spirit --vs spirit --inflicts Entranced=out
    gmtool power brick stone --off
    """
    with call.open() as campaign:
        key, rest = one_and_rest(campaign, words, mobs=False)
        hero = campaign.combatant(key, "powers")
        result = Powers(hero, hero.powers)
        if rest:
            described = parse_power(campaign, hero, " ".join(rest), changes, new=new)
            result = put_power(campaign, key, described, reveal=bool(changes.revealed))
        elif changes != PowerOptions():
            raise GmError("usage", "power needs the POWER's name.", 'Try: power zip "Blur"')
    call.show(powers_view(result))


def use(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [POWER [TARGET...]]")],
    *,
    options: Annotated[UseOptions, Group()],
) -> None:
    """Use a power: take a form, shield or heal someone.

    It spends a use and starts the power's rounds. With no POWER, it lists hers.

    gmtool use brick
    gmtool use brick stone --off
    """
    with call.open() as campaign:
        users, rest = users_and_rest(campaign, words)
        if rest:
            result = use_powers(campaign, parse_uses(campaign, users, rest, options))
        elif options.off:
            raise GmError("usage", "--off needs the POWER's name.", "use NAME lists hers.")
        else:
            result = Used(tuple(campaign.combatant(key, "powers") for key in users))
    call.show(used_view(result))


def remove(call: Invocation, words: Annotated[list[str], argument("NAME...")]) -> None:
    """Remove characters. undo brings them back.

    gmtool remove baron
    """
    with call.open() as campaign:
        keys = (find_one(campaign, name, mobs=False) for name in split_names(campaign, words))
        names = saving.remove(campaign, tuple(dict.fromkeys(keys)))
    call.show(View({"removed": names}, [Text(f"Removed {listed(names)}. undo reverses that.")]))
