"""The `create` and `edit` commands."""

from dataclasses import replace
from typing import Annotated

from gmtool.app.sheets import saving as characters
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import sheets as sheet
from gmtool.cli.options.parameters import RARE, Words, argument, number, option, switch
from gmtool.cli.parse.sheets import SheetChanges
from gmtool.cli.wizard import worksheet as worksheets
from gmtool.core.budget import parse_budget
from gmtool.core.errors import GmError
from gmtool.core.text.numbers import MAX_POINTS
from gmtool.render.sheets.sheets import saved_view


def _fill_in(call: Invocation, worksheet: worksheets.Worksheet) -> None:
    # Imported here so that the one-line forms never load prompt_toolkit.
    from gmtool.cli.wizard.screen import run_wizard

    call.show(saved_view(run_wizard(worksheet)))


def create(
    call: Invocation,
    words: Annotated[Words, argument("[NAME [TRAIT=VALUE...]]")] = None,
    disciplines: sheet.Disciplines = None,
    gifts: sheet.Gifts = None,
    faults: sheet.Faults = None,
    attacks: sheet.Attacks = None,
    defense: sheet.UsualDefense = None,
    npc: sheet.Npc = None,
    track: sheet.Track = None,
    game: Annotated[str | None, option("--game", "GAME", "superfudge or ll.")] = None,
    character_class: sheet.CharacterClass = None,
    level: sheet.Level = None,
    background: sheet.Background = None,
    budget: Annotated[
        str | None, option("--budget", "POINTS", "12/10/0, one total, or none.", RARE)
    ] = None,
    force: Annotated[bool, switch("--force", "Go past the budget.", RARE)] = False,
    player: sheet.Player = None,
    prices: sheet.Prices = None,
    notes: sheet.Notes = None,
    gm_notes: sheet.GmNotes = None,
) -> None:
    """Make a character, in one line or with the wizard.

    With no NAME, the wizard asks for everything. In one line, attributes left out are Fair,
    and Labyrinth Lord scores left out are rolled.

    gmtool create Owl aim=great craft=-1 --discipline Archer=pro --attack bow=aim,Archer,+1
    gmtool create Guard --npc --track thug brawn=good
    gmtool create Tam --game ll --class thief --level 2 dex=16
    """
    if not words and not call.interactive:
        raise GmError(
            "usage",
            "create needs a NAME, or a terminal for the wizard.",
            'Try: create "The Shade" aim=great',
        )
    changes = SheetChanges(
        words[1:] if words else (),
        role=sheet.role_from(npc),
        player=player,
        notes=notes,
        gm_notes=gm_notes,
        disciplines=disciplines or (),
        gifts=gifts or (),
        faults=faults or (),
        attacks=attacks or (),
        defense=defense,
        track=track,
        prices=prices or (),
        character_class=character_class,
        level=level,
        background=background,
    )
    if not words:
        _fill_in(call, worksheets.new_worksheet(call.context, game, changes, budget, force))
        return
    character = characters.draft_character(call.context, words[0], game, changes)
    call.show(saved_view(characters.create(call.context, character, budget, force)))


def edit(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [TRAIT=VALUE...]")],
    drop: Annotated[
        Words, option("--drop", "TRAIT", "Drop a discipline, gift, fault, power or attack.")
    ] = None,
    rename: Annotated[str | None, option("--rename", "NAME", "Give her a new name.")] = None,
    disciplines: sheet.Disciplines = None,
    gifts: sheet.Gifts = None,
    faults: sheet.Faults = None,
    attacks: sheet.Attacks = None,
    defense: sheet.UsualDefense = None,
    npc: sheet.Npc = None,
    track: sheet.Track = None,
    character_class: sheet.CharacterClass = None,
    level: sheet.Level = None,
    background: sheet.Background = None,
    usual: Annotated[
        str | None, option("--usual", "LABEL", "Make this the usual attack.", RARE)
    ] = None,
    points: Annotated[
        int | None, number("--points", 0, MAX_POINTS, "Set her unspent Fudge points.", RARE)
    ] = None,
    active: Annotated[
        bool | None, switch("--active/--inactive", "Whether she counts in the party.", RARE)
    ] = None,
    player: sheet.Player = None,
    prices: sheet.Prices = None,
    notes: sheet.Notes = None,
    gm_notes: sheet.GmNotes = None,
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
    changes = SheetChanges(
        role=sheet.role_from(npc),
        player=player,
        active=active,
        notes=notes,
        gm_notes=gm_notes,
        disciplines=disciplines or (),
        gifts=gifts or (),
        faults=faults or (),
        attacks=attacks or (),
        usual=usual,
        defense=defense,
        track=track,
        prices=prices or (),
        points=points,
        drop=drop or (),
        character_class=character_class,
        level=level,
        background=background,
    )
    if changes == SheetChanges() and rename is None and not any("=" in word for word in words):
        if not call.interactive:
            raise GmError(
                "usage",
                "edit needs something to change, or a terminal for the wizard.",
                "Give TRAIT=VALUE, --discipline, --drop, --rename or any option in edit --help.",
            )
        _fill_in(call, worksheets.open_worksheet(call.context, words, budget, force))
        return
    shown_budget = parse_budget(budget or "none")
    saved = characters.edit(call.context, words, changes, rename, force)
    call.show(saved_view(replace(saved, budget=shown_budget)))
