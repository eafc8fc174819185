"""A `roll` command line, and the checks that it comes to."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from gmtool.app.checks.rolling import Check, Place, RollRequest, plans_by_place
from gmtool.cli.parse.words import VERSUS, in_doubt
from gmtool.core.dice.ladder import is_rung_word, parse_ladder
from gmtool.core.dice.methods import Throw, is_said_throw, parse_method
from gmtool.core.dice.notation import MAX_TIMES, looks_like_notation
from gmtool.core.dice.one_off import (
    difficulty_of,
    is_arithmetic,
    needs_no_character,
    one_off_plan,
    reads_as_one_off,
    throws_for,
    two_goals,
)
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES
from gmtool.core.settings import Settings
from gmtool.core.text.names import best_matches, pick
from gmtool.core.text.phrases import SIGNS, as_number, counted
from gmtool.core.value_class import value_class

_LONGEST_THROW = 5
"""In words."""


@value_class
class RollLine:
    """The words and options of `roll` or `odds`, as typed."""

    words: Sequence[str] = ()
    dice: Sequence[str] = ()
    vs_dice: str | None = None
    coins: int | None = None
    method: str | None = None
    ladder: str | None = None
    scale: int = 0
    auto: bool = False
    no_penalty: bool = False
    new: bool = False
    times: int = 1
    secret: bool = False
    note: str = ""
    force: bool = False
    amend: bool = False
    ask: bool = False

    def house_rules(self, settings: Settings) -> Settings:
        return replace(
            settings,
            method=parse_method(self.method) if self.method is not None else settings.method,
            ladder=parse_ladder(self.ladder) if self.ladder is not None else settings.ladder,
        )


Planner = Callable[[Sequence[str], RollLine], list[RollPlan]]
"""Plans one side's rolls, one for each character that its words name."""
FullNames = Callable[[str], Sequence[str]]
"""Spells out a word that only the campaign knows, such as `t3` or `party`."""


class Sides(NamedTuple):
    """The words before `vs`, and after it either a difficulty or the other side's words."""

    first: Sequence[str]
    difficulty: str | None = None
    second: Sequence[str] | None = None
    dice: str | None = None
    """Real dice that were typed among the words, and likewise `vs_dice` for the other side."""
    vs_dice: str | None = None

    @property
    def need_characters(self) -> bool:
        return not all(map(reads_as_one_off, (self.first, self.second or ())))

    @property
    def may_need_characters(self) -> bool:
        """Even `4dFate x 2` could be someone's name, a trait and a modifier."""
        return self.need_characters or any(
            not needs_no_character(words) and not all(map(is_arithmetic, words[1:]))
            for words in (self.first, self.second or ())
        )


def split_off_dice(words: Sequence[str]) -> tuple[Sequence[str], str | None]:
    """The words, and any real dice that close them."""
    for size in range(min(len(words), _LONGEST_THROW), 0, -1):
        if is_said_throw(dice := " ".join(words[-size:])):
            return words[:-size], dice
    return words, None


def _said_dice(words: Sequence[str]) -> tuple[Sequence[str], str | None]:
    """As `split_off_dice`, but where a slash may divide, as in `3d6 + 4/2`, it does."""
    before, dice = split_off_dice(words)
    if dice and "/" in dice and (not before or looks_like_notation(before[0])):
        return words, None
    return before, dice


def split_sides(line: RollLine) -> Sides:
    words = [word.strip() for word in line.words if word.strip()]
    if len(words) == 1 and not words[0].lower().endswith(".json"):
        words = words[0].split()  # The whole line came in quotes.
    marks = [at for at, word in enumerate(words) if word.lower() in VERSUS]
    if len(marks) > 1 or marks == [len(words) - 1]:
        raise GmError(
            "usage",
            "A roll takes one vs, with something after it.",
            "Follow it with a difficulty (vs good) or the other side (vs NAME TRAIT).",
        )
    if not marks:
        if line.vs_dice is not None:
            raise GmError("usage", "--vs-dice needs a second side.", "Add vs NAME TRAIT.")
        first, dice = _said_dice(words)
        return Sides(first, dice=dice)
    first, dice = _said_dice(words[: marks[0]])
    second, last_dice = _said_dice(words[marks[0] + 1 :])
    if not second:
        return Sides(first, None, second, dice, last_dice)
    text = " ".join(second)
    if "," in text and re.fullmatch(r"[+-]?[0-9]{1,3}(,[0-9]{3})+", text):
        text = text.replace(",", "")
    is_difficulty = as_number(text) is not None or is_rung_word(text)
    if is_rung_word(" ".join(second[:-1])) and second[-1][0] in SIGNS:
        is_difficulty = is_rung_word(" ".join(second[:-1]) + second[-1])
    lone_word = len(second) == 1 and not reads_as_one_off(second)
    # Dice typed for the other side show that it rolls too.
    if (is_difficulty or lone_word) and line.vs_dice is None and not (dice and last_dice):
        return Sides(first, difficulty=text, dice=dice or last_dice)
    if last_dice and not (dice or line.dice):
        lines = [["roll", *first, last_dice, "vs", *second]]
        lines.append(["roll", *first, "vs", *second, "--vs-dice", last_dice])
        raise in_doubt(f"{last_dice} could be the dice of either side.", lines)
    return Sides(first, None, second, dice, last_dice)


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
    if plans[0].goal or opponents[0].goal:
        raise two_goals()
    if opponents[0].repeats > 1:
        raise GmError("bad_notation", "Repeats can't follow vs.", "Put them first, or use --times.")
    return [Check(plan, opponent=opponents[0]) for plan in plans]


def _difficulty(text: str | None, plan: RollPlan) -> int | None:
    try:
        return difficulty_of(plan, text)
    except GmError as error:
        if plan.goal is None:
            error.hint += " A lone word after vs is a difficulty; an opponent needs a trait too."
        raise


def _split_named_dice(text: str) -> list[str]:
    """`a=1,b=-2` as two parts. A comma before the `=` is part of a name."""
    parts: list[str] = []
    for piece in text.split(","):
        if parts and "=" not in parts[-1]:
            parts[-1] += f",{piece}"
        elif piece.strip() or not parts:
            parts.append(piece)
    return parts


def _whose_dice(names: Sequence[str], plans: Mapping[Place, RollPlan]) -> list[Place]:
    """Whose typed dice these are. A name on the first side is preferred to the opponent's."""
    rollers = [(plan.roller.name, place) for place, plan in plans.items() if plan.roller]
    places = {known: place for known, place in rollers if not place.opposing}
    if len(names) > 1 and (of_the_group := [places[name] for name in names if name in places]):
        return of_the_group
    if not best_matches(names[0], places):
        places = dict(rollers)
    name = next((name for name in names if name in places), names[0])
    return [places[pick(name, places, "in this roll")]]


def _with_dice(request: RollRequest, line: RollLine, full_names: FullNames) -> RollRequest:
    """Add the typed dice to the request. In a group, each character's are `NAME=ROLL`."""
    plans = plans_by_place(request)
    first, last = next(iter(plans)), list(plans)[-1]
    texts: dict[Place, list[str]] = {} if line.vs_dice is None else {last: [line.vs_dice]}
    shared: dict[Place, list[str]] = {}
    for text in chain.from_iterable(map(_split_named_dice, line.dice)):
        name, named, dice = text.rpartition("=")
        if not named and len(request.checks) > 1:
            raise GmError(
                "usage", "Typed dice belong to one character.", f"Say whose: --dice NAME={text}"
            )
        places = _whose_dice(full_names(name.strip()), plans) if named else [first]
        for place in places:
            (shared if places[1:] else texts).setdefault(place, []).append(dice)
    typed: dict[Place, list[Throw]] = {}
    for place, own in (shared | texts).items():
        # One text may hold the dice of every repeat. Of several, each is for one roll.
        times = request.times if len(own) == 1 else 1
        typed[place] = [throw for text in own for throw in throws_for(plans[place], text, times)]
    if (most := max(map(len, typed.values()), default=0)) > request.times:
        raise GmError(
            "usage",
            f"--dice is given {most} times for {counted(request.times, 'roll')}.",
            f"Give it once, use --vs-dice for the other side, or add --times {most}.",
        )
    return replace(
        request,
        dice={place.key: own for place, own in typed.items() if not place.opposing},
        vs_dice=typed.get(last, ()) if last.opposing else (),
    )


def roll_request(
    sides: Sides, line: RollLine, planner: Planner, full_names: FullNames = lambda name: [name]
) -> RollRequest:
    if (sides.dice and line.dice) or (sides.vs_dice and line.vs_dice):
        raise GmError("usage", "One side's dice are given twice.", "Keep one.")
    vs_dice = sides.vs_dice or line.vs_dice
    line = replace(line, dice=[sides.dice] if sides.dice else line.dice, vs_dice=vs_dice)
    flips = re.search("[ht][ht ]*$", (sides.dice or "").lower())
    if flips and line.coins is None and reads_as_one_off(sides.first):
        line = replace(line, coins=len(flips[0].replace(" ", "")))
    checks = _checks(sides, line, planner)
    if (times := line.times * checks[0].plan.repeats) > MAX_TIMES:
        raise GmError("limit", f"That is over {MAX_TIMES:,} rolls.", "Lower --times.")
    request = RollRequest(
        checks,
        auto=line.auto,
        times=times,
        secret=line.secret,
        note=line.note,
        amend=line.amend,
        method_named=line.method is not None,
    )
    return _with_dice(request, line, full_names)


def one_off_request(sides: Sides, line: RollLine, settings: Settings) -> RollRequest:
    return roll_request(sides, line, lambda words, side: [plan_one_off(words, side, settings)])
