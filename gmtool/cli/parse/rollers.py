"""A side of a roll line that names characters: `WHO TRAIT [DISCIPLINE] [±N…]`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from gmtool.app.campaign.naming import find, find_copy, known_names
from gmtool.app.campaign.opened import Campaign, peek
from gmtool.app.checks.characters import plan_checks
from gmtool.app.checks.rolling import RollRequest
from gmtool.cli.parse.names import split_name
from gmtool.cli.parse.rolls import RollLine, Sides, plan_one_off, roll_request
from gmtool.cli.registry import OTHER_WORDS
from gmtool.core.dice.ladder import RUNG_WORDS
from gmtool.core.dice.notation import looks_like_notation, parse_notation
from gmtool.core.dice.one_off import is_arithmetic, needs_no_character, reads_as_one_off
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import GmError
from gmtool.core.games.rules import CheckOptions
from gmtool.core.settings import Settings
from gmtool.core.text.names import best_matches, nearest, same_name
from gmtool.core.text.phrases import SIGNS, listed, quoted


def with_names(folder: str | None, sides: Sides, line: RollLine) -> Sides:
    """Put the @ on a name that looks like dice, where it can only be the name: `d1 brawn`."""

    def marked(words: Sequence[str]) -> Sequence[str]:
        return [f"@{words[0]}", *words[1:]] if _is_name(folder, words, line) else words

    return sides._replace(first=marked(sides.first), second=sides.second and marked(sides.second))


def _is_name(folder: str | None, words: Sequence[str], line: RollLine) -> bool:
    """Whether words that read as a roll with no character are meant as a name and traits."""
    if not words or words[0][0] in SIGNS or not reads_as_one_off(words):
        return False
    has_trait, beats_names = not all(map(is_arithmetic, words[1:])), needs_no_character(words)
    is_notation = not _error_code(lambda: plan_one_off(words, RollLine(), Settings()))
    if is_notation and beats_names:
        return False
    if not has_trait and (is_notation or beats_names):
        return False
    campaign = peek(folder)  # Opening it could make the practice campaign.
    if is_notation:
        return not _error_code(lambda: _plan_named(campaign, words, line))
    return _error_code(lambda: find(campaign, split_name(campaign, words)[0])) != "unknown_name"


def _error_code(attempt: Callable[[], object]) -> str | None:
    """The code of the error that `attempt` raises, or None if it works."""
    try:
        attempt()
    except GmError as error:
        return error.code
    return None


def character_request(campaign: Campaign, sides: Sides, line: RollLine) -> RollRequest:
    def full_names(text: str) -> list[str]:
        with suppress(GmError):
            if (named := find(campaign, text)).group or find_copy(campaign, text):
                return list(map(campaign.name, named.keys))
        return [text]

    return roll_request(sides, line, partial(_plan_side, campaign), full_names)


def _note_namesake(campaign: Campaign, word: str) -> None:
    """A word that is both dice and a name is taken as dice, so tell the GM how to get the name."""
    if word.isalnum() and looks_like_notation(word):
        with suppress(GmError):
            if find_copy(campaign, word) or same_name(word, known_names(campaign, mobs=True)):
                named = find(campaign, word)
                name = named.group or campaign.name(named.keys[0])
                campaign.note(f"{word} was taken as dice. For {name}, type '@{word}' and a trait.")


def _plan_side(campaign: Campaign, words: Sequence[str], line: RollLine) -> list[RollPlan]:
    if reads_as_one_off(words):
        _note_namesake(campaign, "".join(words[:1]))
        return [plan_one_off(words, line, campaign.settings)]
    return _plan_named(campaign, words, line)


def _plan_named(campaign: Campaign, words: Sequence[str], line: RollLine) -> list[RollPlan]:
    name, rest = split_name(campaign, words)
    try:
        named = find(campaign, name)
    except GmError as error:
        if error.code != "unknown_name" or name.startswith("@"):
            raise
        if best_matches(name, RUNG_WORDS):
            return [plan_one_off(words, line, campaign.settings)]
        if close := nearest(name, RUNG_WORDS, 0.7):
            error.hint = f"Did you mean {listed(close, 'or')}?"
        elif name.lower() == "initiative":
            error.hint = f"Try: {OTHER_WORDS['initiative']}"
        raise
    traits, modifiers = _split_modifiers(rest)
    if not traits:
        raise GmError(
            "usage",
            f"{quoted(name)} needs a TRAIT to roll.",
            "For her sheet, use show. To roll, name one after her name. For a fight's odds, "
            "use odds duel or odds fight.",
        )
    rules, own_ladder = line.house_rules(campaign.settings), line.ladder is not None
    choices = line.coins, line.scale, line.no_penalty, line.new
    options = CheckOptions(rules.method, rules.ladder, own_ladder, *choices)
    try:
        plans = plan_checks(campaign, named, traits, options, force=line.force)
    except GmError as error:
        if error.code == "unknown_name" and any(map(looks_like_notation, traits)):
            raise _only_numbers() from None
        raise
    return [replace(plan, terms=(*plan.terms, *modifiers)) for plan in plans]


def _split_modifiers(words: Sequence[str]) -> tuple[list[str], list[Term]]:
    traits: list[str] = []
    numbers: list[str] = []
    for word in words:
        if word.startswith("@") or not is_arithmetic(word):
            traits.append(word)
        else:
            numbers.append(word)
    # An unsigned number is a bonus, unless the word before it was its sign.
    signed = []
    for at, word in enumerate(numbers):
        has_sign = word[0] in SIGNS or (at > 0 and numbers[at - 1][-1] in SIGNS)
        signed.append(word if has_sign else f"+{word}")
    notation = parse_notation(" ".join(signed))
    if notation.pools or notation.coins or notation.goal:
        raise _only_numbers()
    return traits, [Term("modifier", "modifier", number) for number in notation.numbers]


def _only_numbers() -> GmError:
    return GmError(
        "bad_notation",
        "A character's roll takes only numbers as modifiers.",
        "Use vs for a difficulty, --method for other dice, and --dice for real ones.",
    )
