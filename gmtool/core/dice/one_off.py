"""Rolls that need no character: notation, ladder words and numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.dice.ladder import is_rung_word, parse_ladder, rung_value, rung_word
from gmtool.core.dice.methods import Dice, parse_method
from gmtool.core.dice.notation import MAX_NUMBER, looks_like_notation, parse_notation
from gmtool.core.dice.rolls import Roll, RollPlan, Term, against, make_roll
from gmtool.core.dice.throws import parse_throw
from gmtool.core.errors import Fix, GmError
from gmtool.core.text.numbers import plain_minus


def is_arithmetic(word: str) -> bool:
    """Whether a word is notation, a number or a sign, and so can't be a name."""
    return looks_like_notation(word) or bool(
        re.match(r"[+-]|[0-9]++(?![^\W\d])", plain_minus(word))
    )


def needs_no_character(words: Sequence[str]) -> bool:
    """Notation beats a whole ladder word, which beats a name."""
    if not words or is_arithmetic(words[0]):
        return True
    return is_rung_word(words[0]) or is_rung_word(" ".join(words[:2]))


def one_off_plan(
    words: Sequence[str], method: str, ladder: str, fumbles: bool, method_named: bool = False
) -> RollPlan:
    """The plan for `[RUNG] [NOTATION]`. Notation that names no dice gets the method's."""
    terms: list[Term] = []
    size = 0
    if words and not is_arithmetic(words[0]):
        size = 2 if len(words) > 1 and not is_arithmetic(words[1]) else 1
        size = size if is_rung_word(" ".join(words[:size])) else 1
        value = rung_value(" ".join(words[:size]), ladder)
        terms.append(Term("trait", rung_word(value, ladder), value))
    notation = parse_notation(" ".join(words[size:]))
    terms += [Term("modifier", "modifier", number) for number in notation.numbers]
    title = " ".join([*(term.label for term in terms[: min(size, 1)]), *words[size:]])
    plan = RollPlan(method, (), notation.coins, "", tuple(terms), ladder, fumbles, title=title)
    pools = notation.pools
    if not pools:
        return replace(plan, title=title if size else f"{method} {title}".strip())
    if [(pool.label, pool.factor) for pool in pools] == [("4dF", 1)]:
        return replace(plan, method=method if method_named else "4dF")
    if method_named or (size and not any(pool.fudge for pool in pools)):
        raise GmError(
            "bad_notation",
            f"{pools[0].label} can't go with a ladder word or a dice method.",
            "Roll the notation by itself, or drop it.",
            fix=Fix("dice_method"),
        )
    on_ladder = any(pool.fudge for pool in pools)
    return replace(
        plan, method=None, pools=pools, ladder=ladder if on_ladder else None, fumbles=False
    )


def parse_difficulty(text: str, ladder: str | None) -> int:
    if ladder is None and not is_arithmetic(text):
        raise GmError(
            "bad_value",
            "A roll with no Fudge dice isn't on the ladder.",
            "Give its difficulty as a number, as in: roll d20 vs 15",
        )
    value = rung_value(text, ladder or "standard")
    if abs(value) > MAX_NUMBER:
        raise GmError("limit", "That difficulty is too large.", f"Keep it within {MAX_NUMBER:,}.")
    return value


def roll(
    text: str,
    dice: Dice,
    *,
    difficulty: int | str | None = None,
    method: str | None = None,
    ladder: str = "standard",
    fumbles: bool = False,
    typed: str | None = None,
) -> Roll:
    """Roll notation or a ladder word, such as `4dF+2` or `good -1`. `typed` is real dice."""
    ladder = parse_ladder(ladder)
    plan = one_off_plan(text.split(), parse_method(method or "4dF"), ladder, fumbles, bool(method))
    throw = None if typed is None else parse_throw(typed, plan.method)
    if isinstance(difficulty, str):
        difficulty = parse_difficulty(difficulty, plan.ladder)
    return against(make_roll(plan, throw, dice.next_stream())[0], difficulty)
