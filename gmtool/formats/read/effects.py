"""An effect, on a character or as what an attack inflicts."""

import re

from gmtool.core.combat.effects import MAX_ROUNDS, Effect
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.rules import rules_of
from gmtool.core.text.names import MAX_NAME
from gmtool.core.text.numbers import parse_number
from gmtool.formats.escapes import literal
from gmtool.formats.read.drafts import phrase

_EFFECT = re.compile(
    r"(?P<name>.{1,400}): (?:(?P<modifier>[-+]?\d{1,2})|(?=out))(?:, on (?P<on>[^,]+))?"
    r"(?:, (?P<rounds>\d{1,3}) rounds?)?(?P<out>(?:, )?out)?(?P<inflicted>, inflicted)?"
    r"(?P<waiting>, waiting)?(?:, from (?P<giver>.+))?"
)


def read_effect(one: Character, text: str) -> Effect:
    if not (found := _EFFECT.fullmatch(text)):
        raise GmError("bad_value", "An effect is a name and a number, as in Blinded: -2.")
    return Effect(
        phrase(found["name"], most=MAX_NAME),
        int(found["modifier"] or 0),
        rules_of(one.game).find_scope(one, literal(found["on"] or "all")),
        parse_number(found["rounds"], "Rounds", 1, MAX_ROUNDS) if found["rounds"] else None,
        out=bool(found["out"]),
        giver=literal(found["giver"] or ""),
        inflicted=bool(found["inflicted"]),
        waiting=bool(found["waiting"]),
    )
