"""A `roll` command line, and the checks that it comes to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gmtool.app.checks.rolling import Check, RollRequest, whose
from gmtool.core.dice.ladder import is_rung_word, parse_ladder
from gmtool.core.dice.methods import parse_method
from gmtool.core.dice.one_off import needs_no_character, one_off_plan, parse_difficulty
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.dice.throws import Throw, parse_throw
from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES
from gmtool.core.settings import Settings
from gmtool.core.text.names import pick
from gmtool.core.text.numbers import SIGNS, as_number
from gmtool.core.text.phrases import counted

MAX_TIMES = 10_000
VERSUS = ("vs", "vs.", "versus")


@dataclass(frozen=True)
class RollLine:
    """As typed."""

    words: Sequence[str] = ()
    dice: Sequence[str] = ()
    vs_dice: str | None = None
    coins: int | None = None
    method: str | None = None
    ladder: str | None = None
    scale: int = 0
    auto: bool = False
    no_penalty: bool = False
    times: int = 1
    secret: bool = False
    note: str = ""
    force: bool = False
    amend: bool = False

    def house_rules(self, settings: Settings) -> Settings:
        return replace(
            settings,
            method=parse_method(self.method) if self.method is not None else settings.method,
            ladder=parse_ladder(self.ladder) if self.ladder is not None else settings.ladder,
        )


@dataclass(frozen=True)
class Sides:
    """The words before `vs`, and after it either a difficulty or the other side's words."""

    first: Sequence[str]
    difficulty: str | None = None
    second: Sequence[str] | None = None

    @property
    def need_characters(self) -> bool:
        return not all(map(needs_no_character, (self.first, self.second or ())))


Planner = Callable[[Sequence[str], RollLine], list[RollPlan]]
"""Plans one side's rolls, one for each character that its words name."""


def split_sides(line: RollLine) -> Sides:
    words = [word.strip() for word in line.words if word.strip()]
    if len(words) == 1 and not words[0].lower().endswith(".json"):
        words = words[0].split()  # The whole line came in quotes.
    marks = [at for at, word in enumerate(words) if word.lower() in VERSUS]
    if len(marks) > 1 or marks == [len(words) - 1]:
        raise GmError(
            "usage",
            "A roll takes one vs, with something after it.",
            "Follow it with a difficulty (vs good) or the other side (vs baron brains).",
        )
    if not marks:
        if line.vs_dice is not None:
            raise GmError("usage", "--vs-dice needs a second side.", "Add vs NAME TRAIT.")
        return Sides(words)
    first, second = words[: marks[0]], words[marks[0] + 1 :]
    text = " ".join(second)
    is_difficulty = as_number(text) is not None or is_rung_word(text)
    if is_rung_word(" ".join(second[:-1])) and second[-1][0] in SIGNS:
        is_difficulty = is_rung_word(" ".join(second[:-1]) + second[-1])
    lone_word = len(second) == 1 and not needs_no_character(second)
    # Dice typed for the other side show that it rolls too.
    if (is_difficulty or lone_word) and line.vs_dice is None:
        return Sides(first, difficulty=text)
    return Sides(first, second=second)


def plan_one_off(words: Sequence[str], line: RollLine, settings: Settings) -> RollPlan:
    rules = line.house_rules(settings)
    named = line.method is not None
    plan = one_off_plan(words, rules.method, rules.ladder, GAMES[rules.game].fumbles, named)
    if line.scale:
        plan = replace(plan, terms=(*plan.terms, Term("scale", "scale", -line.scale)))
    return plan if line.coins is None else replace(plan, coins=line.coins)


def _checks(sides: Sides, line: RollLine, planner: Planner) -> list[Check]:
    """One check for each character on the first side."""
    plans = planner(sides.first, line)
    if sides.second is None:
        return [Check(plan, _difficulty(sides.difficulty, plan)) for plan in plans]
    opponents = planner(sides.second, replace(line, coins=None, scale=0))
    if len(opponents) > 1:
        raise GmError(
            "usage", "Only one character can roll after vs.", "Put the group before the vs."
        )
    return [Check(plan, opponent=opponents[0]) for plan in plans]


def _difficulty(text: str | None, plan: RollPlan) -> int | None:
    try:
        return None if text is None else parse_difficulty(text, plan.ladder)
    except GmError as error:
        error.hint += " A lone word after vs is a difficulty; an opponent needs a trait too."
        raise


def _typed_dice(checks: Sequence[Check], line: RollLine) -> dict[str, list[Throw]]:
    """The first side's typed dice, by key. In a group each is `NAME=ROLL`."""
    plans = {check.plan.roller.name: check.plan for check in checks if check.plan.roller}
    typed: dict[str, list[Throw]] = {}
    for text in line.dice:
        name, named, dice = text.rpartition("=")
        if not named and len(checks) > 1:
            raise GmError(
                "usage", "Typed dice belong to one character.", f"Say whose: --dice NAME={text}"
            )
        plan = plans[pick(name, plans, "in this roll")] if named else checks[0].plan
        typed.setdefault(whose(plan), []).append(parse_throw(dice, plan.method))
    if (most := max(map(len, typed.values()), default=0)) > line.times:
        raise GmError(
            "usage",
            f"--dice is given {most} times for {counted(line.times, 'roll')}.",
            f"Give it once, use --vs-dice for the other side, or add --times {most}.",
        )
    return typed


def roll_request(sides: Sides, line: RollLine, planner: Planner) -> RollRequest:
    checks = _checks(sides, line, planner)
    other, vs_dice = checks[0].opponent, line.vs_dice
    return RollRequest(
        checks,
        _typed_dice(checks, line),
        parse_throw(vs_dice, other.method) if other and vs_dice is not None else None,
        line.auto,
        line.times,
        line.secret,
        line.note,
        line.amend,
        method_named=line.method is not None,
    )


def one_off_request(sides: Sides, line: RollLine, settings: Settings) -> RollRequest:
    return roll_request(sides, line, lambda words, side: [plan_one_off(words, side, settings)])
