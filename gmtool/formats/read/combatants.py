"""What the sheets of all games with blows and wounds have in common."""

import re
from collections.abc import Callable
from typing import Any

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.wounds import UNHURT, Boxes, check_fits, parse_boxes, parse_track
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_TRAITS, Quirk
from gmtool.core.text.names import fold
from gmtool.core.text.numbers import parse_number, plain_minus
from gmtool.formats.read.clues import at_line
from gmtool.formats.read.drafts import SheetDraft, phrase
from gmtool.formats.read.labels import LISTS

_WORTH = re.compile(
    r"(.*?)(?: ?[(\[][-+x]?(\d)(?:[ -]?(?:points?|pts?\.?|gifts|faults))?[)\]]"
    r"|(?: ?[=:,]| [-–—]) ?(\d)(?: (?:points?|pts?\.?))?)",
    re.I,
)


def _quirk(text: str) -> Quirk:
    found = _WORTH.fullmatch(plain_minus(text)) if len(text) < 2000 else None
    worth = parse_number(found[2] or found[3], "Its worth", 1, 2) if found else 1
    return Quirk(phrase(text[: found.end(1)] if found else text, "Its name"), worth)


def _wounds(track: Boxes, text: str) -> Boxes:
    wounds = UNHURT if fold(text) in ("unhurt", "0") else parse_boxes(text)
    check_fits(track, wounds)
    return wounds


def combatant_fields(draft: SheetDraft, role: str, usual_track: Boxes) -> dict[str, Any]:
    """A person's fields, with her gifts, faults and wounds."""
    for key in LISTS:
        if extra := [clue for clue in draft.clues if clue.key == key][MAX_TRAITS:]:
            raise at_line(extra[0].line, f"a sheet holds at most {MAX_TRAITS} {key}.", "Cut some.")
    track = draft.optional("track", parse_track, usual_track)
    return draft.person(role) | {
        "gifts": draft.each("gifts", _quirk),
        "faults": draft.each("faults", _quirk),
        "track": track,
        "wounds": draft.optional("wounds", lambda text: _wounds(track, text), UNHURT),
    }


def stored_attacks(draft: SheetDraft, read: Callable[[str], Attack]) -> dict[str, Attack]:
    """By folded label."""
    attacks: dict[str, Attack] = {}
    for clue in draft.take("attacks"):
        with draft.or_kept(clue):
            attack = read(clue.value)
            if attacks.setdefault(fold(attack.label), attack) != attack:
                raise GmError("bad_value", "An earlier attack has its label.")
    return attacks
