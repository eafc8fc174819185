"""The words of an `effect` line: a name, a modifier, and perhaps which rolls and how long."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gmtool.app.campaign.naming import find, find_combatants, in_the_fight, standing
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.parse.names import comma_names, split_name
from gmtool.core.combat.effects import MAX_ROUNDS, SCOPES, Effect, Scope
from gmtool.core.errors import GmError
from gmtool.core.text.names import clean_name, pick
from gmtool.core.text.numbers import as_number, parse_number, plain_minus
from gmtool.core.text.phrases import quoted

_SCOPE_WORDS: dict[str, Scope] = {scope: scope for scope in SCOPES} | {"offense": "attack"}
_TAIL = re.compile(
    r"(?:(?:on |to )?(?P<on>all|attack|offense|defense)s? ?)?"
    r"(?:(?:for )?(?P<rounds>[0-9]+) (?:rounds?|rds?))?"
)


def _modifier_at(words: Sequence[str]) -> int | None:
    """A signed number wherever it stands, or else a bare one at the end."""
    numbers = [at for at, word in enumerate(words) if as_number(word) is not None]
    signed = [at for at in numbers if plain_minus(words[at]).strip()[0] in "+-"]
    return signed[0] if signed else numbers[-1] if numbers[-1:] == [len(words) - 1] else None


def parse_effect(words: Sequence[str], on: str | None, rounds: int | None) -> Effect:
    """Whatever follows the modifier is understood or refused, never taken into the name."""
    at = _modifier_at(words)
    name, tail = (words, ()) if at is None else (words[:at], words[at + 1 :])
    if not name and not _TAIL.fullmatch(" ".join(tail).lower()):
        cut = next(n for n in range(len(tail) + 1) if _TAIL.fullmatch(" ".join(tail[n:]).lower()))
        name, tail = tail[:cut], tail[cut:]
    more = _TAIL.fullmatch(" ".join(tail).lower())
    clash = more and ((more["on"] and on is not None) or (more["rounds"] and rounds is not None))
    if not name or more is None or clash:
        raise GmError(
            "usage",
            f"Can't place {quoted(' '.join(tail))}." if name else "An effect needs a name.",
            "Try: effect shade Blinded -2 --on attack --rounds 2",
        )
    if more["rounds"]:
        rounds = parse_number(more["rounds"], "The number of rounds", 1, MAX_ROUNDS)
    scope = pick(more["on"] or on or "all", _SCOPE_WORDS, "a kind of roll", "bad_value")
    modifier = 0 if at is None else parse_number(words[at], "A modifier")
    label = clean_name(" ".join(name), "An effect's name")
    return Effect(label, modifier, _SCOPE_WORDS[scope], rounds)


@dataclass(frozen=True)
class EffectRequest:
    keys: Sequence[str]
    effect: Effect | None = None
    clear: str | None = None
    """The name of the effect to clear, or empty for all. With neither, they are only shown."""


def effect_request(
    campaign: Campaign, words: Sequence[str], on: str | None, rounds: int | None, clear: bool
) -> EffectRequest:
    """`NAME [EFFECT [MODIFIER]]`."""
    who, rest = split_name(campaign, words)
    names = comma_names(campaign, who)
    label = [word for word in rest if as_number(word) is None]
    if label == list(rest) and "clear" in (label[:1] + label[-1:]):
        clear, label = True, [word for word in label if word != "clear"]
    if clear or not (rest or on is not None or rounds is not None):
        keys = [key for name in names for key in find(campaign, name, fighters_first=True).keys]
        return EffectRequest(keys, clear=" ".join(label) if clear else None)
    new = parse_effect(rest, on, rounds)
    finder = find if new.rounds is None and new.on == "all" else find_combatants
    groups = [in_the_fight(campaign, finder(campaign, name, fighters_first=True)) for name in names]
    return EffectRequest([key for found in groups for key in standing(campaign, found)], new)
