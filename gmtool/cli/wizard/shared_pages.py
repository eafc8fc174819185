"""The screens that both games have: who she is, her notes, and the preview."""

from collections.abc import Callable

from gmtool.cli.parse.sheets import SheetChanges
from gmtool.cli.wizard.form import Field, Page, Row, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.budget import budget_text
from gmtool.core.combat.wounds import LEVEL_WORDS, TRACKS, track_name
from gmtool.core.games.characters import Super
from gmtool.core.games.superfudge.costs import rarity_warnings
from gmtool.core.text.names import best_matches, pick
from gmtool.core.text.phrases import listed
from gmtool.render.sheets.sheets import sheet_lines

GAME_NAMES = {"superfudge": "SuperFudge", "ll": "Labyrinth Lord"}
SAVE, GO_BACK, SAVE_ANYWAY = "Save", "Go back", "Save anyway"


def name_page(sheet: Worksheet) -> Page:
    character, start = sheet.character, sheet.start
    first_track = start.track if isinstance(start, Super) else TRACKS["pc"]

    def set_role(text: str) -> None:
        # An answer that the new role hides mustn't be saved unseen.
        if pick(text, ("PC", "NPC"), "a role") == "NPC":
            sheet.revise(role="npc", player=character.player if start.player else "")
            return
        sheet.revise(role="pc")
        if isinstance(character, Super) and first_track == TRACKS["pc"]:
            sheet.set_track("pc")

    def set_game(text: str) -> None:
        sheet.set_game(next(iter(best_matches(text, GAME_NAMES.values())), text))

    name = Field(
        character.name,
        sheet.set_name,
        "Commands take any word of the name, or the start of one.",
        blank="type a name",
        required=True,
    )
    game = Field(
        GAME_NAMES[character.game],
        set_game,
        "SuperFudge buys traits with points. Labyrinth Lord rolls six scores.",
        list(GAME_NAMES.values()),
        spread=True,
    )
    role = Field(
        character.role.upper(),
        set_role,
        "A PC belongs to a player and joins the party. An NPC is yours, and has no budget.",
        ("PC", "NPC"),
        spread=True,
    )
    player = Field(
        character.player,
        lambda text: sheet.apply(SheetChanges(player=text)),
        "Who plays this character.",
        blank="optional",
    )
    rows = [Row("Name", [name]), *[Row("Game", [game])] * sheet.is_new, Row("Role", [role])]
    if character.pc or start.player:
        rows.append(Row("Player", [player]))
    if isinstance(character, Super) and (
        not character.pc or {first_track, character.track} != {TRACKS["pc"]}
    ):
        rows.append(_track_row(sheet))
    return Page(rows)


def _track_row(sheet: Worksheet) -> Row:
    track = sheet.hero.track
    boxes = [f"{n} {word}" for n, word in zip(track, LEVEL_WORDS.values(), strict=True) if n]
    field = Field(
        track_name(track),
        sheet.set_track,
        f"Wound boxes: {', '.join(boxes)}. Or type five counts, such as 2/1/1/1/0.",
        unused([*TRACKS, track_name(track)]),
        spread=True,
    )
    return Row("Track", [field])


def notes_page(sheet: Worksheet) -> Page:
    such = "looks and gear" if isinstance(sheet.character, Super) else "hit points and gear"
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


def needs_force(sheet: Worksheet) -> bool:
    unpriced = sheet.character.pc and sheet.newly_unpriced()
    return not sheet.force and bool(sheet.overspent() or unpriced)


def preview_page(sheet: Worksheet, choice: str, choose: Callable[[str], None]) -> Page:
    warnings = [
        f"No table prices {trait} at {word}, so it counts as the nearest level until you do."
        for trait, word in sheet.newly_unpriced().items()
    ]
    if over := sheet.overspent():
        warnings.insert(0, f"Over budget: {listed(over)} (budget {budget_text(sheet.budget)}).")
    if isinstance(sheet.character, Super):
        warnings += rarity_warnings(sheet.character)
    options = (GO_BACK, SAVE_ANYWAY) if needs_force(sheet) else (SAVE, GO_BACK)
    field = Field(
        choice if choice in options else options[0],
        lambda text: choose(pick(text, options, "a choice")),
        options=options,
        spread=True,
    )
    lines = sheet_lines(sheet.character, sheet.settings.ladder, sheet.budget)
    return Page([Row("", [field])], sheet=lines, warnings=warnings)
