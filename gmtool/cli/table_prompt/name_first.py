"""Lines that open with a name and are no roll: `zip attacks t1`, `borin hp -3`, `t1 hurt`."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gmtool.app.campaign.naming import Named, find
from gmtool.app.campaign.opened import Campaign, counters_in_play
from gmtool.cli.parse.names import split_name
from gmtool.cli.parse.words import in_doubt, is_option
from gmtool.cli.parse.wounds import parse_cure
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.counters import HIT_POINTS, counter_named
from gmtool.core.dice.ladder import is_rung_word
from gmtool.core.errors import GmError, works
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import best_matches, fold, name_words, same_name
from gmtool.core.text.phrases import as_number, plain_minus

Line = list[str]

_COMMANDS = (
    "attack",
    "use",
    "roll",
    "wound",
    "heal",
    "effect",
    "count",
    "show",
    "bleed",
    "advance",
)
_VERBS = {spelling: verb for verb in _COMMANDS for spelling in (verb, f"{verb}s")} | {
    "takes": "wound",
    "tactics": "tactics",
}
"""The words that can follow a name, each with its command."""
_MOST_LINES = 4


def _is_amount(words: Sequence[str]) -> bool:
    return bool(words and re.match(r"[-+=/]?[0-9]|[-+]?d[0-9]", plain_minus(words[0]).lower()))


def _after_a_verb(campaign: Campaign, who: str, verb: str, rest: Sequence[str]) -> Line:
    """Whoever heals or wounds another isn't in the command."""
    is_of_another = (
        verb in ("heal", "wound")
        and len(rest) > 1
        and not works(parse_cure, " ".join(rest), None, None)
    )
    if is_of_another and works(find, campaign, split_name(campaign, rest)[0]):
        return [verb, *rest]
    return [verb, who, *rest]


def _by_number(campaign: Campaign, who: str, named: Named, rest: Sequence[str]) -> list[Line]:
    """`g2 -4` is of her hit points, unless it could be her tactics. Otherwise it is in doubt."""
    counters = {counter.name: None for key in named.keys for counter in campaign.get(key).counters}
    hit_points = same_name(HIT_POINTS, counters)
    lines = [["count", who, name, *rest] for name in ([hit_points] if hit_points else counters)]
    number = as_number(rest[0])
    if number is not None and abs(number) <= 2 and campaign.seat(named.keys[0]):
        lines.append(["tactics", who, *rest])
    elif hit_points:
        return lines
    if number and isinstance(campaign.get(named.keys[0]), Combatant) and not hit_points:
        lines.append(["wound", who, str(abs(number))])
    lines = [*lines[:_MOST_LINES], ["roll", who, "TRAIT", *rest]]
    raise in_doubt(f"That doesn't say what the {rest[0]} is for.", lines)


def _by_her_own_words(
    campaign: Campaign, who: str, named: Named, rest: Sequence[str]
) -> list[Line]:
    """The readings in which the words open with a counter, a power or an attack of hers."""
    characters = list(map(campaign.get, named.keys))
    counters = [counter for character in characters for counter in character.counters]
    lines = []
    if any(counter_named(counters, " ".join(rest[:size])) for size in (1, 2, 3)):
        lines.append(["count", who, *rest])
    hero = characters[0]
    if not isinstance(hero, Combatant):
        return lines
    # A whole word is needed, since the start of one is likelier to be a slip for a trait.
    attacks = [
        attack.label for attack in hero.all_attacks if fold(rest[0]) in name_words(attack.label)
    ]
    powers = [power.name for power in hero.powers if fold(rest[0]) in name_words(power.name)]
    if attacks and rest[1:]:
        size = 2 if best_matches(" ".join(rest[:2]), attacks) and rest[2:] else 1
        lines.append(["attack", f"{who}:{' '.join(rest[:size])}", *rest[size:]])
    elif powers:
        lines.append(["use", who, *rest])
    return lines


def readings(campaign: Campaign, typed: Sequence[str]) -> list[Line]:
    """The commands that the line could stand for. A name and a bare number in doubt is refused."""
    words = list(takewhile(lambda word: not is_option(word), typed))
    options = list(typed[len(words) :])
    table = [owned.counter for owned in counters_in_play(campaign, ())]
    who, rest = split_name(campaign, words)
    lines: list[Line] = []
    of_the_table = all(counter_named(table, name) for name in who.split(","))
    if of_the_table and (not rest or _is_amount(rest)):
        lines.append(["count", who, *rest])
    try:
        named = find(campaign, who, fighters_first=True)
    except GmError:
        return [[*line, *options] for line in lines]
    if same_name(" ".join(rest), LEVEL_WORDS.values()):
        lines.append(["wound", who, *rest])
    elif len(rest) == 1 and _is_amount(rest):
        if not lines:
            lines = _by_number(campaign, who, named, rest)
        elif campaign.seat(named.keys[0]):  # Both the table's g2 and Goblin 2 may be in play.
            own = [counter.name for counter in campaign.get(named.keys[0]).counters]
            lines += (["count", who, name, *rest] for name in own[:_MOST_LINES])
    elif rest:
        lines += _by_her_own_words(campaign, who, named, rest)
        if verb := _VERBS.get(rest[0].lower()):
            # A power called Heal takes a target, and no result.
            if lines and verb == "heal" and is_rung_word(rest[-1]):
                lines[-1].pop()
            lines.append(_after_a_verb(campaign, who, verb, rest[1:]))
    return [[*line, *options] for line in lines]
