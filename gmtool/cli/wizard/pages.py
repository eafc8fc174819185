"""The screens and rows that games share: name, gifts and faults, attacks, notes and preview."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from gmtool.cli.games.options import optional_name, with_quirks
from gmtool.cli.games.wizard import game_wizard
from gmtool.cli.wizard.form import Action, Field, Page, Row, check_unique, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import (
    LEVEL_WORDS,
    TRACKS,
    UNHURT,
    move_to_track,
    parse_track,
    track_name,
)
from gmtool.core.errors import GmError
from gmtool.core.games.characters import SIDES, Character, Combatant, Quirk, parse_side
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import F, combat_rules
from gmtool.core.text.names import best_matches, clean_name, pick, same_name
from gmtool.core.text.phrases import listed, parse_number, present
from gmtool.render.sheets.sheets import sheet_lines

SAVE, GO_BACK, SAVE_ANYWAY = "Save", "Go back", "Save anyway"

LABEL_WIDTH = 18

_QuirkKind = Literal["gifts", "faults"]

_STOCK_QUIRKS = {
    "gifts": "Ambidextrous, Attractive, Danger sense, Keen hearing, Light sleeper, "
    "Perfect memory, Wealthy, Well connected",
    "faults": "Absent-minded, Code of honor, Curious, Greedy, Hot-tempered, Nearsighted, "
    "Overconfident, Sworn enemy",
}


def name_page(sheet: Worksheet[Any]) -> Page:
    character, start = sheet.character, sheet.start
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

    name = Field(
        character.name,
        sheet.set_name,
        "Commands take any word of the name, or the start of one.",
        blank="type a name",
        required=True,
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
    rows = [Row("Name", [name])]
    if sheet.is_new:
        rows.append(_game_row(sheet))
    rows.append(Row("Role", [role]))
    if character.pc or start.player:
        rows.append(Row("Player", [player]))
    if isinstance(character, Combatant):
        if not character.pc or first_track != usual_track or character.track != usual_track:
            rows.append(_track_row(sheet))
        rows.append(_side_row(sheet))
    return Page(rows)


def _game_row(sheet: Worksheet[Any]) -> Row:
    names = [game.name for game in GAMES.values()]

    def set_game(text: str) -> None:
        matches = best_matches(text, names)
        sheet.set_game(matches[0] if matches else text)

    field = Field(
        GAMES[sheet.character.game].name,
        set_game,
        "SuperFudge buys traits with points. Labyrinth Lord rolls six scores. "
        "Fudge rates any attributes and skills that you name.",
        names,
        spread=True,
    )
    return Row("Game", [field])


def _side_row(sheet: Worksheet[Any]) -> Row:
    def set_side(text: str) -> None:
        # A side that the role implies isn't stored, so that it follows a change of role.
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
    """Wounds move from the track that the sheet started with, so trying a short one loses none."""
    track = parse_track(text)
    wounds = sheet.start.wounds if isinstance(sheet.start, Combatant) else UNHURT
    sheet.revise(track=track, wounds=move_to_track(track, wounds))


def _track_row(sheet: Worksheet[Any]) -> Row:
    track = sheet.character.track
    levels = zip(track, LEVEL_WORDS.values(), strict=True)
    boxes = [f"{count} {word}" for count, word in levels if count]
    field = Field(
        track_name(track),
        partial(_set_track, sheet),
        f"Wound boxes: {', '.join(boxes)}. Or type five counts, such as 2/1/1/1/0.",
        unused([*TRACKS, track_name(track)]),
        spread=True,
    )
    return Row("Track", [field])


def notes_page(sheet: Worksheet[Any]) -> Page:
    examples = game_wizard(sheet.character.game).notes_hold
    notes = Field(
        sheet.character.notes,
        lambda text: sheet.revise(notes=text),
        f"Anything that the player may see, such as {examples}.",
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
    warnings = [caution.brief or caution.text for caution in sheet.cautions()]
    return Page([Row("", [field])], sheet=lines, warnings=warnings + _bare_fists(sheet.character))


def _bare_fists(hero: Character) -> list[str]:
    """A warning if she has a power's attack, and yet would strike with the plain one."""
    if not isinstance(hero, Combatant) or hero.attacks or hero.usual:
        return []
    armed = [power.name for power in hero.powers if power.attack and not power.form]
    plain = combat_rules(hero).plain_attack.label.title()
    warning = f"She attacks with plain {plain} unless you name {listed(armed, 'or')}."
    return [warning] if armed else []


def _quirk_suggestions(sheet: Worksheet[F], kind: _QuirkKind) -> list[str]:
    """The campaign's own first, then the stock ones."""

    def names(hero: Combatant) -> list[str]:
        return [quirk.name for quirk in getattr(hero, kind)]

    hero = sheet.character
    same_game = [other for other in sheet.others if isinstance(other, type(hero))]
    known = sorted(name for other in same_game for name in names(other))
    return unused([*known, *_STOCK_QUIRKS[kind].split(", ")], names(hero))


def quirks_page(sheet: Worksheet[F], priced: bool = True) -> Page:
    """Gifts and faults. Their worth is asked for only in a game where they are `priced`."""
    return Page([*_quirk_rows(sheet, "gifts", priced), *_quirk_rows(sheet, "faults", priced)])


def _quirk_rows(sheet: Worksheet[F], kind: _QuirkKind, priced: bool) -> list[Row]:
    quirks: tuple[Quirk, ...] = getattr(sheet.character, kind)
    suggestions = _quirk_suggestions(sheet, kind)
    noun, verb = ("gift", "costs") if kind == "gifts" else ("fault", "gives")
    help_text = f"A {noun} is a quirk within human limits."
    help_text += f" It {verb} 1 point, or 2 if you say so." if priced else ""

    def put(at: int, *new: Quirk) -> None:
        """Put `new` in place of the quirk at `at`. With nothing new, that one is removed."""
        for quirk in new:
            check_unique(quirk.name, (other.name for other in quirks[:at] + quirks[at + 1 :]))
        sheet.revise(**{kind: (*quirks[:at], *new, *quirks[at + 1 :])})

    def read(text: str) -> Quirk:
        return with_quirks((), [text])[0]

    def row(at: int, quirk: Quirk) -> Row:
        name = Field(
            quirk.name,
            lambda text: put(at, read(text if "=" in text else f"{text}={quirk.points}")),
            help_text,
            suggestions=suggestions,
            width=44,
        )
        if not priced:
            return Row("", [name], remove=lambda: put(at))
        worth = Field(
            str(quirk.points),
            lambda text: put(at, replace(quirk, points=_parse_worth(text))),
            help_text,
            ("1", "2"),
            width=7,
        )
        return Row("", [name, worth], f"{verb} {quirk.points}", remove=lambda: put(at))

    def add(text: str) -> str | None:
        put(len(quirks), read(text))
        return noun if "=" in text else None

    new = Field(
        "",
        add,
        help_text,
        suggestions=suggestions,
        blank=f"add a {noun}",
        width=44,
    )
    rows = [*(row(at, quirk) for at, quirk in enumerate(quirks)), Row("", [new], name=noun)]
    return [replace(rows[0], heading=(kind.title(), "Worth")), *rows[1:]]


def _parse_worth(text: str) -> int:
    return parse_number(text, "A gift or fault's worth", 1, 2)


def free_label(hero: Combatant, text: str, own: Attack | None = None) -> str:
    """The label typed, unless an attack other than `own` has it already."""
    label = clean_name(text, "An attack's label")
    check_unique(label, (other.label for other in hero.attacks if other != own))
    if name := same_name(label, (power.name for power in hero.powers if power.attack)):
        message = f"Her power {name} has an attack of that name."
        raise GmError("duplicate_name", message, "Use another label.")
    return label


def new_attack_row(
    sheet: Worksheet[F], read: Callable[[str], Attack], labels: Iterable[str], plain: str
) -> Row:
    """The row for adding an attack. `plain` names what is used when no attack is stored."""
    hero = sheet.character

    def add(text: str) -> None:
        attack = read(text)
        free_label(hero, attack.label)
        sheet.revise(attacks=(*hero.attacks, attack))

    help_text = (
        "The first attack is the usual one." if hero.attacks else f"With none, she uses {plain}."
    )
    if hero.usual:
        help_text = f"The usual one is that of her power {hero.usual}."
    field = Field(
        "",
        add,
        f"A word to call the attack by. {help_text}",
        suggestions=unused(labels, (attack.label for attack in hero.attacks)),
        blank="add an attack",
        width=LABEL_WIDTH,
    )
    return Row("", [field])


def attack_row(
    sheet: Worksheet[F],
    attack: Attack,
    fields: Sequence[Field],
    remove: Callable[[], None],
    remark: str = "",
) -> Row:
    """The row of a stored attack: a game's `fields`, and a key that makes it the usual one."""
    hero = sheet.character
    rest = tuple(other for other in hero.attacks if other != attack)
    usual = attack == hero.attacks[0] and not hero.usual
    promote = Action("t", "make usual", lambda: sheet.revise(attacks=(attack, *rest), usual=""))
    return Row(
        "",
        fields,
        "  ".join(present(remark, "usual" if usual else "")),
        remove=remove,
        actions=[] if usual else [promote],
    )
