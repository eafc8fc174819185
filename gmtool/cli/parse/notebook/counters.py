"""The words of `count`: `[OWNER] [COUNTER] [AMOUNT]`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.campaign.naming import PARTY, Named, find, find_copy
from gmtool.app.campaign.opened import Campaign
from gmtool.app.notebook.counters import Recount
from gmtool.app.notebook.owners import with_the_tables
from gmtool.cli.parse.names import comma_names, split_name
from gmtool.core.dice.notation import looks_like_notation
from gmtool.core.errors import GmError
from gmtool.core.notebook.counters import MAX_COUNT, counter_named
from gmtool.core.text.names import best_matches, fold, name_words, nearest
from gmtool.core.text.numbers import parse_number, plain_minus
from gmtool.core.text.phrases import listed, quoted

_DIRECTIONS = {"+": 1, "-": -1}
_AMOUNT = re.compile(r"(?P<sign>[-+=]?)\s*(?P<amount>[^/]*?)\s*(?:/\s*(?P<max>.*))?")


def _is_amount(word: str) -> bool:
    return looks_like_notation(word) or bool(re.match(r"[-+=/]|[0-9]+($|[^a-zA-Z0-9])", word))


def split_amount(campaign: Campaign, words: Sequence[str]) -> tuple[Sequence[str], str]:
    """The words that name the counter, and the amount. A name may end in a number: `thug 3`."""
    start = len(words) - len(split_name(campaign, words)[1]) if words else 0
    plain = [plain_minus(word) for word in words]
    at = next((n for n in range(start, len(words)) if _is_amount(plain[n])), len(words))
    if plain and plain[0][:1] in "+-=/":
        at = 0
    return words[:at], " ".join(plain[at:])


def _number(text: str, what: str, low: int) -> int:
    grouped = re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", text)
    return parse_number(text.replace(",", "") if grouped else text, what, low, MAX_COUNT)


def parse_recount(text: str, public: bool | None) -> Recount:
    """`5`, `5/10`, `/12`, `/none`, `+1`, `-1d6`, `3d8` or `=-2`. A sign goes with a whole roll."""
    parts = _AMOUNT.fullmatch(" ".join(text.split()))
    assert parts
    sign, amount, most = parts["sign"], parts["amount"], parts["max"]
    how = Recount(public=public)
    if most is not None:
        unbounded, direction = most.lower() == "none", _DIRECTIONS.get(most[:1], 0)
        size = None if unbounded else _number(most[abs(direction) :], "A maximum", 0)
        how = replace(how, max=size, max_direction=direction, unbounded=unbounded)
    if most is not None and sign == "-" and not how.max_direction:
        sign, amount = "=", f"-{amount}"  # As it is shown: -3/18.
    if not sign and not amount:
        return how
    how = replace(how, direction=_DIRECTIONS.get(sign, 0))
    if re.search("[a-zA-Z]", amount):
        return replace(how, amount=amount)
    return replace(how, amount=_number(amount, "An amount", -MAX_COUNT if sign == "=" else 0))


def _owner(campaign: Campaign, text: str) -> Named:
    found = [find(campaign, name, fighters_first=True) for name in comma_names(campaign, text)]
    if len(found) == 1:
        return found[0]
    return Named(tuple(dict.fromkeys(key for one in found for key in one.keys)), "group")


def _names_someone(campaign: Campaign, word: str) -> bool:
    """In full or by a whole word. A prefix isn't enough, or no counter could be called `bar`."""
    seats = campaign.fight.seats if campaign.fight else ()
    names = [*campaign.files.keys, *(seat.name for seat in seats), PARTY]
    whole = any(fold(word) in (fold(name), *name_words(name)) for name in names)
    return whole or find_copy(campaign, word) is not None


def each_counter(name: str) -> list[str]:
    """`g1,g2,g3` is three counters."""
    return list({fold(one): one.strip() for one in name.split(",") if one.strip()}.values()) or [
        name
    ]


def parse_counter(
    campaign: Campaign, words: Sequence[str], *, changing: bool
) -> tuple[Named | None, str]:
    """The owner, or None for the table, and the counter's name. Reading needs only an owner."""
    if not words:
        raise GmError("usage", "count needs a COUNTER.", "Try: count chase +1")
    name, rest = split_name(campaign, words)
    # A fault in the table's file mustn't keep a character's counters from her.
    table = [one.counter for one in with_the_tables(campaign, ())]
    if counter_named(table, " ".join(words)):
        return None, " ".join(words)
    if rest:
        try:
            return _owner(campaign, name), " ".join(rest)
        except GmError as error:
            if error.code == "unknown_name" and _names_someone(campaign, words[-1]):
                error.hint = f"Her name comes first: count {words[-1]} {' '.join(words[:-1])}"
            elif error.code == "unknown_name" and not error.close:
                error.hint = f'A counter of the table goes in quotes: "{" ".join(words)}".'
            raise
    if changing and _names_someone(campaign, name):
        message = f"{quoted(name)} is a character, so a COUNTER must follow."
        raise GmError("usage", message, f"Try: count {name} hp -1")
    if changing:
        return None, name
    try:
        return _owner(campaign, name), ""
    except GmError as error:
        names = [one.name for one in table]
        if error.code != "unknown_name":
            raise
        if len(close := best_matches(name, names)) == 1:
            return None, close[0]
        close = [*(close or nearest(name, names)), *error.close]
        hint = f"Did you mean {listed(close, 'or')}?" if close else "count alone lists them all."
        message = f"{quoted(name)} is neither a character nor a counter of the table."
        raise GmError("unknown_name", message, hint) from None
