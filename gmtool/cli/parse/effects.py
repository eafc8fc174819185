"""The words of an `effect` line: a name, a modifier, and perhaps which rolls and how long."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gmtool.app.campaign.naming import find, find_combatants, narrow_to_the_fight, standing_keys
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.games.options import trait_in_play
from gmtool.cli.options import EffectOptions
from gmtool.cli.parse.names import split_name
from gmtool.core.combat.attacks import NO_EFFECT
from gmtool.core.combat.effects import MAX_ROUNDS, SCOPES, Effect
from gmtool.core.combat.power_notation import parse_effect
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import rules_of
from gmtool.core.text.names import clean_name, is_none
from gmtool.core.text.phrases import as_number, parse_number, plain_minus, quoted
from gmtool.core.value_class import value_class

_SCOPE_AND_ROUNDS = re.compile(
    r"(?:(?:on |to )?(?P<on>all|attack|offense|defense)s? ?)?"
    r"(?:(?:for )?(?P<rounds>[0-9]+) (?:rounds?|rds?))?"
)
_FOR_ROUNDS = re.compile(" for ([0-9]+)(?: rounds?)?$", re.I)


@value_class
class EffectRequest:
    keys: Sequence[str]
    effect: Effect | None = None
    clear: str | None = None
    """The name of the effect to clear, or empty for all. With neither, they are only shown."""


def _scope_and_rounds(words: Sequence[str]) -> re.Match[str] | None:
    return _SCOPE_AND_ROUNDS.fullmatch(" ".join(words).lower())


def _modifier_at(words: Sequence[str]) -> int | None:
    """A signed number wherever it stands, or else a bare one at the end."""
    numbers = [at for at, word in enumerate(words) if as_number(word) is not None]
    signed = [at for at in numbers if plain_minus(words[at]).strip()[0] in "+-"]
    if signed:
        return signed[0]
    last = len(words) - 1
    return last if last in numbers else None


def _spelled_out_effect(words: Sequence[str], on: str | None, rounds: int | None) -> Effect:
    """Whatever follows the modifier is understood or refused, never taken into the name."""
    at = _modifier_at(words)
    name, tail = (words, ()) if at is None else (words[:at], words[at + 1 :])
    if not name:  # It follows the modifier, as in `-2 Blinded on attack`.
        cut = next(start for start in range(len(tail) + 1) if _scope_and_rounds(tail[start:]))
        name, tail = tail[:cut], tail[cut:]
    more = _scope_and_rounds(tail)
    clash = more and ((more["on"] and on is not None) or (more["rounds"] and rounds is not None))
    if not name or more is None or clash:
        raise GmError(
            "usage",
            f"Can't place {quoted(' '.join(tail))}." if name else "An effect needs a name.",
            "Try: effect shade Blinded -2 --on attack --rounds 2",
        )
    if more["rounds"]:
        rounds = parse_number(more["rounds"], "The number of rounds", 1, MAX_ROUNDS)
    modifier = 0 if at is None else parse_number(words[at], "A modifier")
    label = clean_name(" ".join(name), "An effect's name")
    return Effect(label, modifier, more["on"] or on or "all", rounds)


def scope_typed(character: Character, text: str) -> str:
    """The rolls that an effect or a gift is on, from the GM's word for them."""
    typed = text if text in SCOPES else trait_in_play(character, text)
    return rules_of(character.game).find_scope(character, typed)


def effect_request(
    campaign: Campaign, words: Sequence[str], options: EffectOptions
) -> EffectRequest:
    """`NAME [EFFECT [MODIFIER]]`."""
    who, rest = split_name(campaign, words)
    clear = options.clear
    label = [word for word in rest if as_number(word) is None]
    if label == list(rest) and "clear" in (label[:1] + label[-1:]):
        clear, label = True, [word for word in label if word != "clear"]
    if clear or (not rest and options == EffectOptions()):
        named = find(campaign, who, fighters_first=True)
        return EffectRequest(named.keys, clear=" ".join(label) if clear else None)
    if _is_short(rest):
        effect = _short_effect(" ".join(rest), options.on, options.rounds)
    else:
        effect = _spelled_out_effect(
            rest or (["Out"] if options.out else []), options.on, options.rounds
        )
    effect = replace(effect, stacks=options.stacks)
    finder = find_combatants if effect.in_combat else find
    named = narrow_to_the_fight(campaign, finder(campaign, who, fighters_first=True))
    keys = standing_keys(campaign, named)
    first = campaign.get(keys[0])
    on = scope_typed(first, effect.on)
    if on not in SCOPES and len({campaign.get(key).game for key in keys}) > 1:
        raise GmError("wrong_game", f"Not all of them have {on}.", "Name each game's apart.")
    return EffectRequest(keys, replace(effect, on=on, out=effect.out or options.out))


def _is_short(words: Sequence[str]) -> bool:
    """Whether the effect is typed as `Dazed=-1`. In `E=mc2 +1`, the `=` is part of a name."""
    _, equals, after = " ".join(words).partition("=")
    later = plain_minus(after).split()[1:]
    return bool(equals) and not any(re.fullmatch("[+-][0-9]+", word) for word in later)


def _short_effect(text: str, on: str | None, rounds: int | None) -> Effect:
    """`Burning=scratch`, and perhaps `for 2`. What it is on is still as typed."""
    if rounds is None and (lasting := _FOR_ROUNDS.search(text)):
        rounds = parse_number(lasting[1], "The number of rounds", 1, MAX_ROUNDS)
        text = text[: lasting.start()]
    effect = parse_effect(text)
    return replace(effect, on=on or effect.on, rounds=rounds)


def attack_effect(attacker: Combatant, text: str) -> Effect:
    if "=" in text and (lasting := _FOR_ROUNDS.search(text)):
        hint = f"Leave out {quoted(lasting[0].strip())}. On a power, add --rounds {lasting[1]}."
        raise GmError("bad_value", f"{quoted(text)} isn't an effect.", hint)
    return NO_EFFECT if is_none(text) else parse_effect(text, partial(scope_typed, attacker))
