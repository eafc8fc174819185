"""Rolls that need no character: notation, ladder words and numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.dice.ladder import is_rung_word, parse_ladder, rung_value, rung_word
from gmtool.core.dice.methods import Dice, Throw, parse_method, parse_throw
from gmtool.core.dice.notation import (
    MAX_NUMBER,
    Notation,
    looks_like_notation,
    opens_as_dice,
    parse_notation,
    pools_in,
)
from gmtool.core.dice.rolls import Roll, RollPlan, Term, against, make_roll
from gmtool.core.errors import Fix, GmError
from gmtool.core.text.phrases import SIGNS, plain_minus, quoted

_MAX_DICE_IN_ALL = 1_000_000
_COMMON_DICE = (3, 4, 6, 8, 10, 12, 20, 100)
_DIGIT_DICE = {66: "d6x10+d6", 666: "d6x100+d6x10+d6"}
_MANY_REPEATS = 50


def is_arithmetic(word: str) -> bool:
    """Whether a word is notation, a number or a sign, and so can't be a name."""
    return opens_as_dice(word) or bool(re.match(r"[+-]|[0-9]++(?![^\W\d])", plain_minus(word)))


def needs_no_character(words: Sequence[str]) -> bool:
    """Notation beats a whole ladder word, which beats a name."""
    if not words or is_arithmetic(words[0]):
        return True
    return is_rung_word(words[0]) or is_rung_word(" ".join(words[:2]))


def reads_as_one_off(words: Sequence[str]) -> bool:
    """Whether the words are a roll with no character, given that they name no one."""
    return needs_no_character(words) or looks_like_notation(words[0])


def _words_in_rung(words: Sequence[str]) -> int:
    """How many of the opening words are meant as a rung: 2 for `very good`, and 0 for notation."""
    if not words or is_arithmetic(words[0]) or looks_like_notation(words[0]):
        return 0
    if len(words) > 1 and not is_arithmetic(words[1]) and is_rung_word(" ".join(words[:2])):
        return 2
    return 1


def one_off_plan(
    words: Sequence[str], method: str, ladder: str, fumbles: bool, method_named: bool = False
) -> RollPlan:
    """The plan for `[RUNG] [NOTATION]`. Notation that names no dice gets the method's."""
    terms: list[Term] = []
    rung, length = "", _words_in_rung(words)
    if length:
        value = rung_value(" ".join(words[:length]), ladder)
        rung = rung_word(value, ladder)
        terms.append(Term("trait", rung, value))
    notation = parse_notation(" ".join(words[length:]))
    terms += _modifiers(notation)
    title = f"{rung} {notation.title}".strip()
    plan = RollPlan(method, (), notation.coins, "", tuple(terms), ladder, fumbles, title=title)
    plan = replace(plan, goal=notation.goal, repeats=notation.repeats)
    pools = notation.pools
    if not pools:
        return replace(plan, title=title if rung else f"{method} {title}".strip())
    if [(pool.label, pool.factor) for pool in pools] == [("4dF", 1)]:
        return replace(plan, method=method if method_named else "4dF")
    on_ladder = any(pool.fudge for pool in pools_in(*pools))
    if method_named or (rung and not on_ladder):
        raise GmError(
            "bad_notation",
            f"{pools[0].label} can't go with a ladder word or a dice method.",
            "Roll the notation by itself, or drop it.",
            fix=Fix("dice_method"),
        )
    return replace(
        plan, method=None, pools=pools, ladder=ladder if on_ladder else None, fumbles=False
    )


def difficulty_of(plan: RollPlan, given: int | str | None) -> int | None:
    """The difficulty that was given, or else the notation's own."""
    if plan.goal is None:
        return _parse_difficulty(given, plan.ladder) if isinstance(given, str) else given
    if given is not None:
        raise two_goals()
    return plan.goal.number


def two_goals() -> GmError:
    message = "That notation says what it needs, so it takes no difficulty or opponent."
    return GmError("bad_notation", message, "Keep one or the other.")


def throws_for(plan: RollPlan, text: str, times: int = 1) -> list[Throw]:
    """Real dice for the plan. For several rolls, a list as long gives one to each."""
    pools = list(pools_in(*plan.pools))
    is_alone = "," in text or sum(pool.count for pool in pools) == 1
    percentile = is_alone and any(pool.high == 100 for pool in pools)
    texts = text.split(",") if text.count(",") + 1 == times else [text]
    return [parse_throw(dice, plan.method, percentile=percentile) for dice in texts]


def _parse_difficulty(text: str, ladder: str | None) -> int:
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
    """Roll notation or a ladder word, such as `4dF+2` or `good -1`. `typed` is real dice.

    Repeats, as in `6x3d6`, give one term for each roll.
    """
    ladder = parse_ladder(ladder)
    plan = one_off_plan(text.split(), parse_method(method or "4dF"), ladder, fumbles, bool(method))
    throws = [] if typed is None else throws_for(plan, typed, plan.repeats)
    difficulty = difficulty_of(plan, difficulty)
    if plan.repeats > 1 and difficulty is not None:
        message = f"That is {plan.repeats} rolls, and one result can hold only one verdict."
        raise GmError("bad_notation", message, "Roll them one at a time.")
    check_dice_in_all(plan.dice * plan.repeats)
    throws += [Throw()] * (plan.repeats - len(throws))
    rolls = [make_roll(plan, throw, dice.next_stream())[0] for throw in throws]
    if plan.repeats == 1:
        return against(rolls[0], difficulty)
    terms = []
    for repeat in rolls:
        faces = ", ".join(term.faces for term in repeat.terms if term.faces)
        terms.append(Term("dice", plan.title, repeat.total, faces))
    return Roll(tuple(terms), None, title=text.strip())


def roll_amount(text: str, dice: Dice, typed: str | None = None) -> Roll:
    """How many, such as `-1d6` or `2d4x10`. Only the dice named are rolled, so `3` is just 3."""
    notation = parse_notation(text)
    if notation.goal or not notation.title:
        hint = "Give a number or dice, such as 3 or 1d6+1."
        raise GmError("bad_notation", f"{quoted(text)} isn't an amount.", hint)
    if notation.pools:
        return replace(roll(text, dice, typed=typed), ladder=None)
    if notation.coins or typed is not None:
        raise GmError("bad_notation", f"{quoted(text)} names no dice.", "Try 1d6, or a number.")
    return Roll(_modifiers(notation), None, title=notation.title)


def _modifiers(notation: Notation) -> tuple[Term, ...]:
    return tuple(Term("modifier", "modifier", number) for number in notation.numbers)


def check_dice_in_all(count: int) -> None:
    if count > _MAX_DICE_IN_ALL:
        raise GmError("limit", f"That is over {_MAX_DICE_IN_ALL:,} dice.", "Roll fewer times.")


def probably_meant(plan: RollPlan) -> list[str]:
    """Notes on notation that old rulebooks use for something else."""
    notes = [
        f"{pool.label} rolls a die with {pool.high} sides. To read d6s as digits, roll {digits}."
        for pool in pools_in(*plan.pools)
        if (digits := _DIGIT_DICE.get(pool.high))
    ]
    numbers = [term.value for term in plan.terms if term.kind == "modifier"]
    if len(numbers) == 2 and 0 <= numbers[0] < -numbers[1]:
        low, high = numbers[0], -numbers[1]
        if plan.title.replace(" ", "") in (f"{plan.method}{low}{minus}{high}" for minus in SIGNS):
            notes.append(
                f"{low}-{high} was taken as {plan.method} plus {low}, minus {high}. "
                f"For a number from {low} to {high}, roll {_dice_for_range(low, high)}."
            )
    if plan.repeats >= _MANY_REPEATS and not plan.goal:
        notes.append(f"That is {plan.repeats:,} rolls. To multiply one, use * in place of x.")
    return notes


def _dice_for_range(low: int, high: int) -> str:
    """Common dice with nothing added if any fit, and otherwise the fewest."""
    spread = high - low
    fits = [(spread // (sides - 1), sides) for sides in _COMMON_DICE if spread % (sides - 1) == 0]
    likely = [fit for fit in fits if fit[0] <= low + 1]
    count, sides = min(likely, key=lambda fit: (fit[0] != low, fit), default=(1, spread + 1))
    return f"{count}d{sides}" + (f"{low - count:+d}" if low != count else "")
