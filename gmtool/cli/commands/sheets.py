"""The commands that tend sheets: `create`, `edit`, `show`, `list`, `power`, `use` and `remove`."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from rich.text import Text

from gmtool.app.campaign.naming import PARTY, find, find_one, only_key
from gmtool.app.campaign.opened import Campaign
from gmtool.app.sheets import roster
from gmtool.app.sheets.roster import Powers, create_sheet, likeness, put_power, save_edit
from gmtool.app.upkeep import Used, use_powers
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import RARE, Players, SheetOptions, Words, argument, option, switch
from gmtool.cli.parse.names import key_and_rest, split_names
from gmtool.cli.parse.powers import PartOptions, PowerOptions, parse_power, typed_parts
from gmtool.cli.parse.sheets import new_character, with_options
from gmtool.cli.parse.uses import UseOptions, parse_uses, users_and_rest
from gmtool.cli.parse.words import in_doubt
from gmtool.cli.typer_bridge import Group
from gmtool.cli.wizard.worksheet import Worksheet, new_worksheet, open_worksheet
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.settings import parse_budget
from gmtool.core.text.phrases import listed
from gmtool.render.sheets.sheets import edited_view, powers_view, roster_view, saved_view, show_view
from gmtool.render.sheets.upkeep import used_view
from gmtool.render.terminal import View

_FOR_EDIT_ONLY = ("drop", "rename", "usual", "points", "active", "add_notes", "add_gm_notes")


def _open_wizard(call: Invocation, worksheet: Worksheet[Character]) -> None:
    # Imported here so that the one-line forms never load prompt_toolkit.
    from gmtool.cli.wizard.screen import run_wizard

    call.show(saved_view(run_wizard(worksheet)))


def create(
    call: Invocation,
    words: Annotated[Words, argument("[NAME [TRAIT=VALUE...]]")] = None,
    *,
    sheet: Annotated[SheetOptions, Group(without=_FOR_EDIT_ONLY)],
    like: Annotated[
        str | None, option("--like", "NAME", "Start from an unhurt copy of this character.")
    ] = None,
    game: Annotated[str | None, option("--game", "GAME", "superfudge, fudge or ll.")] = None,
    budget: Annotated[
        str | None, option("--budget", "POINTS", "12/10/0, one total, or none.", RARE)
    ] = None,
    force: Annotated[bool, switch("--force", "Go past the budget.", RARE)] = False,
) -> None:
    """Make a character, in one line or with the wizard.

    With no NAME, the wizard asks. Attributes left out are Fair, and scores left out are rolled.

    gmtool create Owl aim=great craft=-1 --discipline Archer=pro --attack bow=aim,Archer,+1
    gmtool create Guard --npc --track thug brawn=good
    gmtool create Sniper --like thug aim=great
    """
    if like is not None and (not words or "=" in words[0]):
        raise GmError("usage", "create --like needs a NAME.", "Try: create Sniper --like thug")
    if like is not None and game is not None:
        raise GmError("usage", "A copy is of its model's game.", "Leave out --game.")
    if not words and not call.interactive:
        raise GmError(
            "usage",
            "create needs a NAME, or a terminal for the wizard.",
            'Try: create "The Shade" aim=great',
        )
    limit = None if budget is None else parse_budget(budget)
    if not words:
        _open_wizard(call, new_worksheet(call.context, game, sheet, limit, force=force))
        return
    options = replace(sheet, traits=words[1:])
    if like is None:
        character = new_character(call.context, words[0], game, options)
    with call.open() as campaign:
        if like is not None:
            double = likeness(campaign, find_one(campaign, like, mobs=False), words[0])
            character = with_options(double, options, campaign.note)
        saved = create_sheet(campaign, character, limit, force=force)
    call.show(saved_view(saved))


def edit(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [TRAIT=VALUE...]")],
    *,
    sheet: Annotated[SheetOptions, Group()],
    budget: Annotated[
        str | None, option("--budget", "POINTS", "Show the cost beside this budget.", RARE)
    ] = None,
    force: Annotated[bool, switch("--force", "Accept a rating that has no price.", RARE)] = False,
) -> None:
    """Change a sheet, in one line or with the wizard.

    With a NAME and nothing to change, the wizard opens on that sheet.

    gmtool edit shade spirit=good --discipline Driver=student
    gmtool edit zip --rename Zap --drop Courier
    """
    limit = None if budget is None else parse_budget(budget)
    if sheet == SheetOptions() and not any("=" in word for word in words):
        if not call.interactive:
            raise GmError(
                "usage",
                "edit needs something to change, or a terminal for the wizard.",
                "Give TRAIT=VALUE, --discipline, --drop, --rename or any option in edit --help.",
            )
        _open_wizard(call, open_worksheet(call.context, words, limit, force=force))
        return
    with call.open() as campaign:
        key, traits = key_and_rest(campaign, words, mobs=False)
        before = campaign.get(key)
        character = with_options(before, replace(sheet, traits=traits), campaign.note)
        saved = save_edit(campaign, key, character, force=force)
    call.show(edited_view(replace(saved, budget=limit or ()), before))


def show(
    call: Invocation, words: Annotated[list[str], argument("NAME")], players: Players = False
) -> None:
    """Show a character's sheet.

    gmtool show shade
    gmtool show brick --players
    """
    name, view = " ".join(words), partial(show_view, players=players)
    call.do(view, lambda campaign: roster.show(campaign, find(campaign, name), players=players))


def list_characters(call: Invocation) -> None:
    """List the campaign's characters.

    gmtool list
    """
    call.do(roster_view, roster.everyone)


def power(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [POWER]")],
    *,
    options: Annotated[PowerOptions, Group()],
    part_options: Annotated[PartOptions, Group()],
    new: Annotated[
        bool, switch("--new", "A new power, though its name is part of another's.", RARE)
    ] = False,
) -> None:
    """Add or change a power, with its secrets and what it does.

    A TRIGGER is "EVENT: ACTION, ACTION". The events are used, hits, misses, is hit [by KIND],
    is wounded, is hurt (or any level), each round and ends. The actions are a wound level, mend N,
    EFFECT [for N | until cleared], clear NAME, on, off, regain N and say TEXT.
    One that opens with target or attacker falls on the other party.

    gmtool power zip Blur --text "Too fast to see" --bonus defense=+1
    gmtool power baron Trance --attack spirit --vs spirit --inflicts Entranced=out
    gmtool power zip Dash --bonus all=+1 --rounds 2 --when "ends: Spent=-2 for 2"
    gmtool power brick stone --off
    """
    parts = typed_parts(part_options)
    with call.open() as campaign:
        key, rest = key_and_rest(campaign, words, mobs=False)
        hero = campaign.combatant(key, "powers")
        if rest:
            described = parse_power(campaign, hero, " ".join(rest), options, parts, new=new)
            result = put_power(campaign, key, described, reveal=bool(options.revealed))
        elif parts or options != PowerOptions():
            raise GmError("usage", "power needs the POWER's name.", 'Try: power zip "Blur"')
        else:
            result = Powers(hero, hero.powers)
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
        if rest or options.off:
            result = use_powers(campaign, parse_uses(campaign, users, rest, options))
        else:
            result = Used(tuple(campaign.combatant(key, "powers") for key in users))
    call.show(used_view(result))


def _key_to_remove(campaign: Campaign, name: str) -> str:
    """A group's word may well be meant for the fight or the encounter, and not for the sheets."""
    named = find(campaign, name, mobs=False)
    if named.is_mob or not named.group or (named.group == PARTY and len(named.keys) == 1):
        return only_key(campaign, named)
    lines = [["fight", "remove", name]] if campaign.fight else []
    if not named.is_crowd:
        lines.append(["encounter", name, "--remove"])
    if sheets := [key for key in named.keys if key in campaign.files.keys]:
        lines.append(["remove", *sheets])
    error = in_doubt("remove deletes sheets, so it takes each by its name.", lines)
    error.code = "ambiguous_name"
    raise error


def remove(call: Invocation, words: Annotated[list[str], argument("NAME...")]) -> None:
    """Remove characters. undo brings them back.

    gmtool remove baron
    """
    with call.open() as campaign:
        keys = (_key_to_remove(campaign, name) for name in split_names(campaign, words))
        names = roster.remove(campaign, tuple(dict.fromkeys(keys)))
    call.show(View({"removed": names}, [Text(f"Removed {listed(names)}. undo reverses that.")]))
