"""The command that a line at the table prompt stands for, and what Tab offers there."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from gmtool.app.campaign.naming import find
from gmtool.app.campaign.opened import peek
from gmtool.cli.completion.completer import complete
from gmtool.cli.completion.offers import Offer, either, words_from
from gmtool.cli.dispatch import first_word_at, in_usual_order, takes_value
from gmtool.cli.parse.rollers import character_request
from gmtool.cli.parse.rolls import RollLine, Sides, split_off_dice
from gmtool.cli.parse.words import (
    VERSUS,
    in_doubt,
    is_option,
    requoted,
    sort_words,
)
from gmtool.cli.registry import OTHER_WORDS, first_words
from gmtool.cli.table_prompt.name_first import (
    as_hit_points,
    in_usual_words,
    names_a_lacked_skill,
    readings,
    with_dice_option,
)
from gmtool.cli.table_prompt.verbs import is_amount, verb_in
from gmtool.core.dice.ladder import RUNG_WORDS
from gmtool.core.dice.notation import looks_like_notation
from gmtool.core.dice.one_off import needs_no_character, reads_as_one_off
from gmtool.core.errors import GmError
from gmtool.core.text.names import best_matches, nearest
from gmtool.core.text.phrases import listed, quoted

LEAVING = ("quit", "exit")
_EXPLAINED = (*OTHER_WORDS, "white", "black")
"""These are no commands, but each has a refusal of its own that says what to type."""
# Before these were commands, a line that opened with one rolled for whomever it named.
_LATER_COMMANDS = ("note", "count", "encounter", "use", "seats", "fudge")


def without_gmtool(words: Sequence[str]) -> list[str]:
    return list(words[1:] if words and words[0].lower() == "gmtool" else words)


def as_command(words: Sequence[str], folder: str | None) -> list[str]:
    """The line as `gmtool` would take it."""
    at = first_word_at(words)
    if at is not None and words[at] == "?":
        return [*words[:at], "help", *words[at + 1 :]]
    if at is not None and _is_roll(words[at:], folder):
        return [*words[:at], "roll", *words[at:]]
    return list(words)


def _is_roll(words: Sequence[str], folder: str | None) -> bool:
    """Whether the line is a roll with the word `roll` left out.

    A first word is taken as a command, or else as notation, a ladder word or a name, in that order.
    """
    first, commands = words[0].lower(), [*first_words(), "help", *LEAVING]
    if first in commands or is_option(first):
        return False
    if reads_as_one_off(words) or first == "vs" or first.startswith("@"):
        return True
    names: list[str] = []
    try:
        campaign = peek(folder)
        names = campaign.files.keys
        find(campaign, words[0])
    except GmError as error:
        if error.code not in ("unknown_name", "no_campaign") and names:
            return True  # It is a name, and roll will say what is wrong with it.
    else:
        return True
    if first in _EXPLAINED or any(command.startswith(first) for command in commands):
        return False
    # A typo goes to `roll` if the nearest word is a name or a rung, so that its error suggests it.
    close = best_matches(first, RUNG_WORDS) or nearest(first, [*commands, *names, *RUNG_WORDS])
    return bool(close) and close[0] not in commands


def offers(before: list[str], typed: str, folder: str | None) -> list[Offer]:
    """What Tab offers at the table prompt, where a roll needs no command."""
    before = without_gmtool(before)
    if before[1:]:
        with suppress(GmError):
            return complete(meaning(before, folder), typed, folder)
    if before:
        return complete(as_command(before, folder), typed, folder)
    return either(
        lambda typed: [offer for offer in complete([], typed, folder) if offer.word != "play"],
        words_from(LEAVING[:1], "Leave the table prompt."),
        lambda typed: complete(["roll"], typed, folder) if typed[:1] not in ("", "-") else [],
    )(typed)


def rolls_for_namesake(words: Sequence[str], folder: str | None) -> bool:
    """Whether a line that opens with a command's name is a roll for a character of that name."""
    return words[0].lower() in _LATER_COMMANDS and rolls_for_someone(words, folder)


def rolls_for_someone(words: Sequence[str], folder: str | None) -> bool:
    try:
        plain = sort_words(words, takes_value("roll")).words
        cut = next((at for at, word in enumerate(plain) if word.lower() in VERSUS), len(plain))
        first_side = split_off_dice(plain[:cut])[0]
        character_request(peek(folder), Sides(first_side), RollLine(force=True))
    except GmError:
        return False
    return True


def meaning(words: Sequence[str], folder: str | None) -> list[str]:
    """The command that a line stands for. Whatever rolls a trait of hers as typed is a roll."""
    first = words[0].lower()
    is_command = first in (*first_words(), "help", "?") and first not in ("wound", "heal")
    if first in ("roll", "attack") or needs_no_character(words):
        return as_command(with_dice_option(words), folder)
    if is_command or is_option(first):
        return as_command(words, folder)
    try:
        campaign = peek(folder)
        campaign.fight  # noqa: B018 (reading it is the test)
    except GmError:
        return as_command(words, folder)
    if first in ("wound", "heal"):
        return as_hit_points(campaign, words) or list(words)
    said = with_dice_option(words)
    for wording in (said, usual := in_usual_words(campaign, said)):
        can_roll = rolls_for_someone(wording, folder)
        if can_roll and not names_a_lacked_skill(campaign, wording):
            return ["roll", *wording]
    lines = readings(campaign, usual, can_roll=can_roll)
    if not can_roll and (reordered := in_usual_order(words)) != list(words):
        lines.append(reordered)
    if len(lines) > 1:
        raise in_doubt("That line could mean more than one thing.", lines)
    if lines or can_roll:
        return lines[0] if lines else ["roll", *usual]
    return as_command(words, folder)


def check_first_word(words: Sequence[str]) -> None:
    """Refuse a word that is no slip for a command. At the table it may be a name or a counter."""
    first, commands = words[0].lower(), [*first_words(), "help"]
    if is_option(first) or first in _EXPLAINED:
        return
    if in_usual_order(words)[0].lower() in commands or best_matches(first, commands):
        return
    label = list(takewhile(str.isalpha, words))
    dice = words[len(label) :]
    is_labelled = label and dice and looks_like_notation(dice[0]) and (label[1:] or dice[1:])
    if close := nearest(first, commands):
        hint = f"Did you mean {listed(close, 'or')}?"
    elif is_labelled and not any(map(verb_in, label)):  # Before a verb, it is a slip for a name.
        hint = f"Try: roll {' '.join(dice)} --note {requoted(' '.join(label))}"
    elif is_amount(words[1:]):
        hint = f"To start a counter: count {requoted(words[0])} N"
    else:
        hint = "help lists the commands, list the characters, and count the counters."
    raise GmError("usage", f"{quoted(words[0])} isn't a command, a name or a counter.", hint)
