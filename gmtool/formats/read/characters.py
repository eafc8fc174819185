"""From a file's text to its characters: the format, then each one's game, then her sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.core.combat.effects import MAX_ROUNDS, SCOPES, Effect
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.labyrinth.abilities import ABILITIES
from gmtool.core.games.superfudge.traits import ATTRIBUTES
from gmtool.core.text.names import MAX_NAME, fold, pick
from gmtool.core.text.numbers import as_number, parse_number
from gmtool.formats.games.labyrinth.reading import adventurer_from
from gmtool.formats.games.superfudge.reading import super_from
from gmtool.formats.read.clues import Clue, Reading, Remark, at_line
from gmtool.formats.read.drafts import SheetDraft, phrase
from gmtool.formats.read.labels import TRAITS
from gmtool.formats.read.tables.spreadsheets import read_spreadsheet
from gmtool.formats.read.text.loose_text import read_lines
from gmtool.formats.read.text.markup import plain_lines
from gmtool.formats.read.values import RANKED, RUNG, leading_number

MAX_CHARACTERS = 20_000
GAME_NAMES = {"superfudge": "SuperFudge", "ll": "Labyrinth Lord"}

_GAMES = {"superfudge": "superfudge", "fudge": "superfudge", "ll": "ll", "labyrinthlord": "ll"}
_WORDED = re.compile(rf"\W*{RUNG}\b", re.I)
_EFFECT = re.compile(r"(.{1,400}): ([-+]?\d{1,2})(?:, on (\w+))?(?:, (\d{1,3}) rounds?)?")


@dataclass(frozen=True)
class Assumptions:
    """What to take a sheet for when it doesn't say."""

    game: str | None = None
    """The GM's word. A sheet that is plainly of the other game is refused."""
    campaign_game: str = "superfudge"
    role: str = "pc"


@dataclass(frozen=True)
class FileReading:
    format: str
    readings: tuple[Reading, ...]
    skipped: tuple[Remark, ...] = ()


def _sign_of(clue: Clue) -> str | None:
    """The game that a clue points to, if it points to one."""
    if clue.key == "class":
        return "ll"
    if clue.key in ("disciplines", "skills"):
        return "superfudge" if RANKED.search(clue.value) else None
    if clue.key not in TRAITS:
        return None
    if _WORDED.match(clue.value):
        return "superfudge"
    number = as_number(leading_number(clue.value)[0])
    if number is None:
        return "superfudge" if clue.key in ATTRIBUTES and clue.key != "speed" else None
    if clue.key in ABILITIES:
        return "ll" if number > 4 else "superfudge" if number < 3 else None
    return "superfudge" if number <= 4 or clue.key in set(ATTRIBUTES) - {"speed"} else None


def _stated_game(text: str) -> str:
    if fold(text) not in _GAMES:
        raise GmError("bad_value", "It isn't one of gmtool's games.")
    return _GAMES[fold(text)]


def _game(draft: SheetDraft, assume: Assumptions) -> str:
    stated = draft.optional("game", _stated_game, "")
    signs = {game: [c for c in draft.clues if _sign_of(c) == game] for game in GAME_NAMES}
    fewer, more = sorted(signs, key=lambda game: len(signs[game]))
    plain = stated or (more if signs[more] and not signs[fewer] else "")
    if assume.game and plain and plain != assume.game:
        raise GmError(
            "wrong_game",
            f"line {draft.line}: this is a {GAME_NAMES[plain]} sheet.",
            f"Leave out --game {assume.game}.",
        )
    if assume.game or plain:
        return assume.game or plain
    if not signs[more]:
        if any(clue.key in ("gifts", "faults", "powers") for clue in draft.clues):
            return "superfudge"
        if sum(clue.key in ABILITIES for clue in draft.clues) == len(ABILITIES):
            return "ll"
        name = GAME_NAMES[assume.campaign_game]
        draft.warn(draft.line, f"Nothing shows the game, so it is the campaign's: {name}.")
        return assume.campaign_game
    if len(signs[more]) < 2 * len(signs[fewer]):
        one, other = signs[fewer][0], signs[more][0]
        raise at_line(
            one.line,
            f"'{one.source[:40]}' is {GAME_NAMES[fewer]}, but '{other.source[:40]}' "
            f"on line {other.line} is {GAME_NAMES[more]}.",
            "Say which game it is with --game superfudge or --game ll.",
        )
    return more


def _effects(draft: SheetDraft) -> tuple[Effect, ...]:
    effects = []
    for clue in draft.take("effects"):
        with draft.or_kept(clue):
            if not (found := _EFFECT.fullmatch(clue.value)):
                raise GmError("bad_value", "An effect is a name and a number, as in Blinded: -2.")
            scope = pick(found[3] or "all", SCOPES, "a kind of roll")
            rounds = parse_number(found[4], "Rounds", 1, MAX_ROUNDS) if found[4] else None
            effects.append(Effect(phrase(found[1], most=MAX_NAME), int(found[2]), scope, rounds))
    return tuple(effects)


def _reading(clues: Sequence[Clue], assume: Assumptions) -> Reading:
    draft, converted = SheetDraft(clues), False
    character: Character
    if _game(draft, assume) == "ll":
        character = adventurer_from(draft, assume.role)
    else:
        character, converted = super_from(draft, assume.role)
    effects = _effects(draft)
    notes, gm_notes, unplaced = draft.finish()
    character = replace(character, effects=effects, notes=notes, gm_notes=gm_notes)
    return Reading(character, draft.line, converted, unplaced, tuple(draft.warnings))


def read_characters(text: str, label: str, assume: Assumptions | None = None) -> FileReading:
    """Every character in some decoded text. A fault is named by `label` and line."""
    try:
        found, form = read_spreadsheet(text) or (read_lines(plain_lines(text)), "text")
        check_count(len(found.sheets))
        sheets = (clues for clues in found.sheets if clues)
        readings = tuple(_reading(clues, assume or Assumptions()) for clues in sheets)
    except GmError as error:
        raise GmError(error.code, f"{label}, {error.message}", error.hint) from None
    if not readings:
        raise GmError(
            "bad_file",
            f"{label} holds no character that gmtool can find.",
            "A sheet needs labels, such as Name: Odo and Str 13 or Aim: Great. "
            "A roster needs a header row with Name, and rows under it.",
        )
    return FileReading(form, readings, tuple(sorted(found.skipped, key=lambda r: r.line)))


def check_count(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise GmError(
            "limit", f"this has over {MAX_CHARACTERS:,} characters in it.", "Split it up."
        )
