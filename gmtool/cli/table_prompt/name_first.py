"""Lines that open with a name, in a GM's own words: `borin hp -3`, `t1 hurt`, `zip aim check`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from gmtool.app.campaign.naming import Named, find
from gmtool.app.campaign.opened import Campaign, counters_in_play
from gmtool.cli.parse.names import split_name
from gmtool.cli.parse.rolls import split_off_dice
from gmtool.cli.parse.words import VERSUS, in_doubt, is_option
from gmtool.cli.registry import COMMANDS
from gmtool.cli.table_prompt.verbs import (
    MOST_LINES,
    USUAL_COUNTERS,
    Line,
    Sentence,
    by_verb,
    from_the_target,
    is_amount,
    may_name_a_skill,
    opens_with_a_name,
    recount,
    verb_in,
)
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.counters import HIT_POINTS, counter_named
from gmtool.core.dice.ladder import is_rung_word
from gmtool.core.dice.methods import is_said_throw
from gmtool.core.dice.one_off import is_arithmetic
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import rules_of
from gmtool.core.text.names import best_matches, fold, name_words, same_name
from gmtool.core.text.phrases import as_number, plain_minus, quoted

_BEFORE_A_DIFFICULTY = ("at", "against", "difficulty")
_AFTER_A_TRAIT = ("check", "roll", "test")
_VERBS_FIRST = {"give": "gets", "award": "gets", "damage": "takes", "kill": "dies"}


def _plain(typed: Sequence[str]) -> list[str]:
    return list(takewhile(lambda word: not is_option(word), typed))


def _trait_words(rest: Sequence[str]) -> list[str]:
    """Of the words after a name, those that a roll would take for traits."""
    own = split_off_dice(list(takewhile(lambda word: word.lower() not in VERSUS, rest)))[0]
    return [word for word in own if not is_arithmetic(word)]


def names_a_lacked_skill(campaign: Campaign, typed: Sequence[str]) -> bool:
    """Whether the line rolls only because her game takes any words for a skill (R40)."""
    who, rest = split_name(campaign, _plain(typed))
    try:
        characters = list(map(campaign.get, find(campaign, who).keys))
    except GmError:
        return False
    text = " ".join(_trait_words(rest))
    return "--new" not in typed and all(
        GAMES[one.game].free_traits and not best_matches(text, rules_of(one.game).rated(one))
        for one in characters
    )


def with_dice_option(typed: Sequence[str]) -> list[str]:
    """`rolled -1` or `rolled +1 and 2 heads`, after what is rolled, as `--dice`."""
    words = _plain(typed)
    for at in range(1 if is_amount(words) else 2, len(words) - 1):
        if words[at].lower() == "rolled" and not words[at + 1][:1].isalpha():
            end = len(words) if is_said_throw(" ".join(words[at + 1 :])) else at + 2
            dice = " ".join(words[at + 1 : end])
            return [*words[: at - 1], words[at - 1].rstrip(","), "--dice", dice, *typed[end:]]
    return list(typed)


def _without_asides(words: Sequence[str]) -> list[str]:
    """Drop the reason of `+1 for flanking`, and the last word of `gain 120 xp each`."""
    kept: list[str] = []
    in_reason, lasts = False, "effect" in map(verb_in, words)  # An effect is `for two rounds`.
    for word in words:
        if word.lower() == "for" and kept and re.fullmatch("[-+][0-9]+", plain_minus(kept[-1])):
            in_reason = not lasts
        elif word.lower() in VERSUS or is_amount([word]):
            in_reason = False
        if not in_reason:
            kept.append(word)
    is_shared = kept[-1].lower() in ("each", "apiece") and any(is_amount([one]) for one in kept)
    return kept[:-1] if is_shared else kept


def in_usual_words(campaign: Campaign, typed: Sequence[str]) -> list[str]:
    """`zip aim check at good` as `zip aim vs good`, and `give zip 3 xp` as `zip gets 3 xp`."""
    words = _plain(typed)
    words, options = _without_asides(words), typed[len(words) :]
    if words[0].lower() in _VERBS_FIRST and words[1:] and not opens_with_a_name(campaign, words):
        who, rest = split_name(campaign, words[1:])
        if opens_with_a_name(campaign, [who]) or _is_of_the_table(campaign, who):
            return [who, _VERBS_FIRST[words[0].lower()], *rest, *options]
    rest = list(split_name(campaign, words)[1])
    usual = words[: len(words) - len(rest)]
    for at, word in enumerate(map(str.lower, rest)):
        before, following = rest[:at], "".join(rest[at + 1 : at + 2])
        if before and word in _BEFORE_A_DIFFICULTY and is_rung_word(following):
            usual.append("vs")
        elif not (word in _AFTER_A_TRAIT and _is_her_trait(campaign, usual)):
            usual.append(rest[at])
    return [*usual, *options]


def _is_her_trait(campaign: Campaign, words: Sequence[str]) -> bool:
    """Whether a name and a trait come before a word like `check`, which then adds nothing."""
    rest = split_name(campaign, words)[1]
    return bool(rest) and not verb_in(rest[-1]) and not names_a_lacked_skill(campaign, words)


def _is_of_the_table(campaign: Campaign, who: str) -> bool:
    table = [owned.counter for owned in counters_in_play(campaign, ())]
    return all(counter_named(table, name) for name in who.split(","))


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
    lines = [*lines[:MOST_LINES], ["roll", who, "TRAIT", *rest]]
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
        target = from_the_target(campaign, rest[size:])
        lines.append(["attack", f"{who}:{' '.join(rest[:size])}", *target])
    elif powers:
        lines.append(["use", who, *rest])
    return lines


def _by_a_usual_counter(said: Sentence) -> list[Line]:
    """`party xp +3`, where no one has that counter yet."""
    *name, amount = said.rest
    if not is_amount([amount]) or not same_name(" ".join(name), USUAL_COUNTERS):
        return []
    sign = plain_minus(amount)[0] if plain_minus(amount)[0] in "+-" else ""
    return recount(sign, replace(said, rest=[amount[len(sign) :], *name]))


def _by_words(said: Sentence, named: Named, can_roll: bool) -> list[Line]:
    campaign, who, rest = said.campaign, said.who, said.rest
    if rest[0].lower() in VERSUS and rest[1:]:
        other, traits = split_name(campaign, rest[1:])
        return [["roll", who, *traits, "vs", other, *traits]] if _trait_words(traits) else []
    lines = _by_her_own_words(campaign, who, named, rest)
    if can_roll:  # Her Luck or her Claws may be a skill as well.
        is_plain = not any(word.lower() in VERSUS for word in rest) and is_amount(rest[-1:])
        is_aimed = any(opens_with_a_name(campaign, rest[size:]) for size in (1, 2))
        lines = [line for line in lines if (is_plain if line[0] == "count" else is_aimed)]
    verb, after = verb_in(rest[0]), replace(said, rest=rest[1:])
    if verb in ("use", "cast") and rest[2:] and not lines:  # What she uses may be an attack.
        own = _by_her_own_words(campaign, who, named, rest[1:])
        if own and own[-1][0] == "attack" and opens_with_a_name(campaign, own[-1][2:]):
            return own[-1:]
    if verb and not (can_roll and may_name_a_skill(rest[0], after)):
        # A power called Heal takes a target, and no result.
        if lines and verb == "heal" and is_rung_word(rest[-1]):
            lines[-1].pop()
        if not lines or verb in COMMANDS:
            lines += by_verb(verb, after)
    lines = lines or _by_a_usual_counter(said)
    if can_roll and not lines:
        _check_not_a_deed(said)
    return lines


def _check_not_a_deed(said: Sentence) -> None:
    """`corvin grapples b2` tells what she does to someone, and hardly names a skill."""
    verb, target = said.rest[0], from_the_target(said.campaign, said.rest[1:])
    if verb_in(verb) or not verb.lower().endswith("s") or not _trait_words(target):
        return
    whom, rest = split_name(said.campaign, target)
    if rest or not opens_with_a_name(said.campaign, target):
        return
    lines = [["attack", said.who, whom], ["roll", said.who, "TRAIT", "vs", whom, "TRAIT"]]
    raise in_doubt(f"She has no {quoted(verb)}, so that doesn't say what to roll.", lines)


def readings(campaign: Campaign, typed: Sequence[str], *, can_roll: bool = False) -> list[Line]:
    """The commands that the line could stand for. A name and a bare number in doubt is refused.

    If it `can_roll` for a skill that she lacks, those that are no likelier than that are left out.
    """
    words = _plain(typed)
    options = list(typed[len(words) :])
    who, rest = split_name(campaign, words)
    lines: list[Line] = []
    of_the_table = _is_of_the_table(campaign, who)
    if of_the_table and (not rest or is_amount(rest)):
        lines.append(["count", who, *rest])
    elif of_the_table and (verb := verb_in(rest[0])) and not opens_with_a_name(campaign, [who]):
        lines += by_verb(verb, Sentence(campaign, who, (), rest[1:]))
    try:
        named = find(campaign, who, fighters_first=True)
    except GmError:
        return [[*line, *options] for line in lines]
    if same_name(" ".join(rest), LEVEL_WORDS.values()):
        lines.append(["wound", who, *rest])
    elif rest and not lines and rest[0].lower().startswith(("d20", "1d20")):
        roll = ["roll", *rest, "--note", campaign.name(named.keys[0]), *options]
        raise in_doubt("Only a trait is rolled in someone's name.", [roll])
    elif len(rest) == 1 and is_amount(rest):
        if not lines:
            lines = _by_number(campaign, who, named, rest)
        elif campaign.seat(named.keys[0]):  # Both the table's g2 and Goblin 2 may be in play.
            own = [counter.name for counter in campaign.get(named.keys[0]).counters]
            lines += (["count", who, name, *rest] for name in own[:MOST_LINES])
    elif rest:
        said = Sentence(campaign, who, list(map(campaign.get, named.keys)), rest)
        lines += _by_words(said, named, can_roll)
    return [[*line, *options] for line in lines]


def as_hit_points(campaign: Campaign, typed: Sequence[str]) -> Line | None:
    """`wound hob 4` or `heal hob 1d6`, for one who has no wound track."""
    words = _plain(typed)
    if not words[2:] or not is_amount(words[-1:]):
        return None
    who, rest = split_name(campaign, words[1:])
    with suppress(GmError):
        keys = find(campaign, who).keys if opens_with_a_name(campaign, [who]) else ()
        if any(isinstance(campaign.get(key), Combatant) for key in keys):
            return None
        lines = readings(campaign, [who, words[0], *rest, *typed[len(words) :]])
        if len(lines) == 1 and lines[0][0] == "count":
            return lines[0]
    return None
