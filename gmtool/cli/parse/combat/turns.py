"""One answer in the round's dialogue: `[±TACTICS] [ATTACK or POWER] [TARGETS]`, or `cover NAME`."""

import re
from collections.abc import Sequence
from dataclasses import field

from gmtool.app.campaign.naming import Named, known_names
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.declaring import Declared, declare, is_attack, means_of, recipients
from gmtool.app.combat.turns import Turn
from gmtool.cli.parse.combat.declarations import parse_round
from gmtool.cli.parse.combat.orders import shot_difficulty
from gmtool.cli.parse.names import fighters_named
from gmtool.core.combat.tactics import parse_tactics
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import best_matches, nearest, pick, same_name
from gmtool.core.text.numbers import plain_minus
from gmtool.core.text.phrases import listed

SKIP = ("skip", "none", "pass", "-")
_TACTICS = re.compile(r"[+-][0-9]+|0|[+0-]{2}|d6:[0-9]")


@frozen
class TurnAnswer:
    declared: Declared = field(default_factory=Declared)
    tactics: int | None = None
    wards: tuple[str, ...] = ()
    difficulty: int | None = None


def _means_and_targets(
    campaign: Campaign, one: Combatant, words: Sequence[str]
) -> tuple[str | None, list[Named]]:
    """A fighter's name beats an attack's."""
    try:
        return None, fighters_named(campaign, " ".join(words)) if words else []
    except GmError as error:
        own = means_of(one)
        sizes = [n for n in range(len(words), 0, -1) if best_matches(" ".join(words[:n]), own)]
        if error.code == "unknown_name" and not sizes and (close := nearest(words[0], own)):
            error.hint = f"Did you mean {listed([*close, *error.close], 'or')}?"
        if not sizes or error.code == "ambiguous_name":
            raise
    means, rest = pick(" ".join(words[: sizes[0]]), own, "an attack"), words[sizes[0] :]
    return means, fighters_named(campaign, " ".join(rest)) if rest else []


def _attack(campaign: Campaign, turn: Turn, words: Sequence[str]) -> Declared:
    one = campaign.fighter(turn.key).character
    means, targets = _means_and_targets(campaign, one, words)
    if means and not is_attack(one, means):
        return declare(campaign, turn.key, means, targets)
    targets = targets or [Named((key,)) for key in turn.targets]
    if not (targets or means):
        return Declared(skips=(turn.key,))
    return declare(campaign, turn.key, means or turn.attack, targets)


def parse_turn(campaign: Campaign, turns: Sequence[Turn], words: Sequence[str]) -> TurnAnswer:
    """`turns` are those asked together. Whatever is left out is as offered."""
    tactics = None
    if words and _TACTICS.fullmatch(first := plain_minus(words[0]).lower()):
        tactics, words = parse_tactics(first, campaign.dice.stream(turns[0].key)), words[1:]
    lowered = [word.lower() for word in words]
    if len(words) == 1 and lowered[0] in SKIP:
        return TurnAnswer(Declared(skips=tuple(turn.key for turn in turns)), tactics)
    if lowered[:1] == ["cover"] and not same_name(
        " ".join(words), known_names(campaign, mobs=True)
    ):
        if not words[1:]:
            raise GmError("usage", "cover needs the NAME of her ward.", "Try: cover clerk")
        wards = recipients(campaign, fighters_named(campaign, " ".join(words[1:])))
        return TurnAnswer(tactics=tactics, wards=wards)
    if any("=" in word for word in words):
        return TurnAnswer(parse_round(campaign, words), tactics)
    difficulty = None
    if "vs" in lowered[:-1]:
        words, rung = words[: (at := lowered.index("vs"))], " ".join(words[at + 1 :])
        difficulty = shot_difficulty(campaign, turns[0].key, rung)
    declared = sum((_attack(campaign, turn, words) for turn in turns), Declared())
    return TurnAnswer(declared, tactics, difficulty=difficulty)
