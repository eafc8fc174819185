"""The words of `wound` and `heal`: whom, and how many boxes of which level."""

import re
from collections.abc import Callable, Sequence

from gmtool.app.campaign.naming import Named, find
from gmtool.app.campaign.opened import Campaign
from gmtool.app.upkeep import Cure
from gmtool.cli.parse.names import split_name
from gmtool.core.combat.wounds import MAX_BOXES, Level, parse_level, wound_for_margin
from gmtool.core.dice.ladder import is_rung_word, rung_value
from gmtool.core.errors import GmError, works
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import as_number, listed, parse_number, quoted

_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_WEEKS = re.compile(rf"(?:for )?([0-9]+|{'|'.join(_COUNTS)}) weeks?")
_AROUND_A_RESULT = re.compile("(?i)^(with )?(an? )?| (result|roll|care)$")
MAX_WEEKS = 999


def names_and_rest(
    campaign: Campaign, words: Sequence[str], parse: Callable[[str], object]
) -> tuple[str, str]:
    """Whom the words name, and the others. Names may come last, as in `heal all shade`."""
    name, rest = split_name(campaign, words)
    if len(words) > 1 and not rest and as_number(words[-1]) is not None:
        name, rest = " ".join(words[:-1]), words[-1:]  # A last number is a margin.

    def fits(name: str, text: str) -> bool:
        return works(parse, text) and works(find, campaign, name)

    if rest and not fits(name, " ".join(rest)):
        for cut in range(1, len(words)):
            last_name, text = " ".join(words[cut:]), " ".join(words[:cut])
            if fits(last_name, text):
                return last_name, text
    return name, " ".join(rest)


def which_copy_error(campaign: Campaign, mob: Named) -> GmError:
    names = listed(map(campaign.name, mob.keys), "or")
    hint = f"Add its number, as in t3 for Thug 3. For each of them, type {fold(mob.group or '')}s."
    return GmError("ambiguous_name", f"Which one: {names}?", hint)


def _counted_level(text: str) -> tuple[Level, int]:
    """`hurt`, `3 scratches`, `two hurts` or `scratch x3`."""
    before = re.fullmatch(rf"([0-9]+|{'|'.join(_COUNTS)}) ?x? (.+)", text.lower())
    after = re.fullmatch(r"(.+) [x×] ?([0-9]+)", text.lower())
    if before:
        count, level = before.groups()
    elif after:
        level, count = after.groups()
    else:
        return parse_level(text), 1
    times = _COUNTS.get(count) or parse_number(count, "The number of wounds", 1, MAX_BOXES)
    return parse_level(re.sub("(?<=ch)es$|(?<=hurt)s$", "", level)), times


def parse_wound(text: str) -> tuple[Level | None, int]:
    """The wound, which is None for too small a margin, and how many of it."""
    if (margin := as_number(text)) is not None:
        return wound_for_margin(margin), 1
    if fold(text) == "scratches":
        hint = "Try: wound NAME scratch, or wound NAME 2 scratches. A copy's NAME is as in t3."
        raise GmError("bad_value", f"{quoted(text)} doesn't say how many.", hint)
    return _counted_level(text)


def parse_cure(text: str, result: str | None, weeks: int | None) -> Cure:
    if result is None and is_rung_word(rung := _AROUND_A_RESULT.sub("", text)):
        text, result = "", rung
    if weeks is None and (rest := _WEEKS.fullmatch(text.lower())):
        text, weeks = "", _COUNTS.get(rest[1]) or parse_number(rest[1], "The weeks", 1, MAX_WEEKS)
    if [bool(text), result is not None, weeks is not None].count(True) != 1:
        message = "heal needs one of LEVEL, scratches, all, --result RUNG or --weeks N."
        raise GmError("usage", message, "Try: heal brick --result good")
    if not text or fold(text) == "all":
        return Cure(None if result is None else rung_value(result), weeks)
    if fold(text) in ("scratches", "allscratches"):
        return Cure(erase="scratches")
    try:
        level, boxes = _counted_level(text)
    except GmError as error:
        error.hint += " heal also takes scratches, all, --result RUNG or --weeks N."
        raise
    return Cure(erase=level, boxes=boxes)
