"""The screens that every game has: who she is, her notes, and the preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from gmtool.cli.games.options import optional_name
from gmtool.cli.games.wizard import game_wizard
from gmtool.cli.wizard.form import Field, Page, Row, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import (
    LEVEL_WORDS,
    TRACKS,
    UNHURT,
    move_to_track,
    parse_track,
    track_name,
)
from gmtool.core.games.characters import SIDES, Combatant, parse_side
from gmtool.core.games.registry import GAMES
from gmtool.core.text.names import best_matches, pick
from gmtool.render.sheets.sheets import sheet_lines

SAVE, GO_BACK, SAVE_ANYWAY = "Save", "Go back", "Save anyway"


def name_page(sheet: Worksheet[Any]) -> Page:
    character, start, names = sheet.character, sheet.start, [one.name for one in GAMES.values()]
    usual_track = getattr(type(character), "track", None)
    same_game = isinstance(start, Combatant) and start.game == character.game
    first_track = start.track if same_game else usual_track

    def set_role(text: str) -> None:
        # An answer that the new role hides mustn't be saved unseen.
        if pick(text, ("PC", "NPC"), "a role") == "NPC":
            sheet.revise(role="npc", player=character.player if start.player else "")
            return
        sheet.revise(role="pc")
        if usual_track and first_track == usual_track:
            _set_track(sheet, track_name(usual_track))

    def set_game(text: str) -> None:
        sheet.set_game(next(iter(best_matches(text, names)), text))

    name = Field(
        character.name,
        sheet.set_name,
        "Commands take any word of the name, or the start of one.",
        blank="type a name",
        required=True,
    )
    game = Field(
        GAMES[character.game].name,
        set_game,
        "SuperFudge buys traits with points. Labyrinth Lord rolls six scores. "
        "Fudge rates any attributes and skills that you name.",
        names,
        spread=True,
    )
    role = Field(
        character.role.upper(),
        set_role,
        "A PC belongs to a player and joins the party. An NPC is yours"
        + (", and has no budget." if "budget" in GAMES[character.game].settings else "."),
        ("PC", "NPC"),
        spread=True,
    )
    player = Field(
        character.player,
        lambda text: sheet.revise(player=optional_name(text, "A player's name")),
        "Who plays this character.",
        blank="optional",
    )
    rows = [
        Row("Name", [name]),
        *([Row("Game", [game])] if sheet.is_new else []),
        Row("Role", [role]),
    ]
    if character.pc or start.player:
        rows.append(Row("Player", [player]))
    if isinstance(character, Combatant) and (
        not character.pc or {first_track, character.track} != {usual_track}
    ):
        rows.append(_track_row(sheet))
    if isinstance(character, Combatant):
        rows.append(_side_row(sheet))
    return Page(rows)


def _side_row(sheet: Worksheet[Any]) -> Row:
    def set_side(text: str) -> None:
        # The side that her role gives isn't stored, so that it follows a change of role.
        side, by_role = parse_side(text), Fighter(replace(sheet.character, side=None)).side
        sheet.revise(side=None if side == by_role else side)

    field = Field(
        Fighter(sheet.character).side.title(),
        set_side,
        "Whom she fights for. A bystander is offered no attack, and is offered to no one.",
        [side.title() for side in SIDES],
        spread=True,
    )
    return Row("Side", [field])


def _set_track(sheet: Worksheet[Any], text: str) -> None:
    """Wounds move from the track she came with, so trying a short track loses none."""
    track, wounds = (
        parse_track(text),
        sheet.start.wounds if isinstance(sheet.start, Combatant) else UNHURT,
    )
    sheet.revise(track=track, wounds=move_to_track(track, wounds))


def _track_row(sheet: Worksheet[Any]) -> Row:
    track = sheet.character.track
    boxes = [f"{n} {word}" for n, word in zip(track, LEVEL_WORDS.values(), strict=True) if n]
    field = Field(
        track_name(track),
        partial(_set_track, sheet),
        f"Wound boxes: {', '.join(boxes)}. Or type five counts, such as 2/1/1/1/0.",
        unused([*TRACKS, track_name(track)]),
        spread=True,
    )
    return Row("Track", [field])


def notes_page(sheet: Worksheet[Any]) -> Page:
    such = game_wizard(sheet.character.game).notes_hold
    notes = Field(
        sheet.character.notes,
        lambda text: sheet.revise(notes=text),
        f"Anything that the player may see, such as {such}.",
        blank="optional",
    )
    secrets = Field(
        sheet.character.gm_notes,
        lambda text: sheet.revise(gm_notes=text),
        "For you alone. No players' view shows this.",
        blank="optional",
    )
    return Page([Row("Notes", [notes]), Row("GM notes", [secrets])])


def preview_page(sheet: Worksheet[Any], choice: str, choose: Callable[[str], None]) -> Page:
    options = (GO_BACK, SAVE_ANYWAY) if sheet.objections() else (SAVE, GO_BACK)
    field = Field(
        choice if choice in options else options[0],
        lambda text: choose(pick(text, options, "a choice")),
        options=options,
        spread=True,
    )
    lines = sheet_lines(sheet.character, sheet.settings.ladder, sheet.budget)
    return Page(
        [Row("", [field])],
        sheet=lines,
        warnings=[caution.brief or caution.text for caution in sheet.cautions()],
    )
