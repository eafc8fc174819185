"""One description of a roll, which rolling samples and the odds count, and its result."""

from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from random import Random
from typing import Literal

from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.methods import METHODS, Throw, draw, fudge_faces
from gmtool.core.dice.notation import Goal, Part, pools_in
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import counted
from gmtool.core.value_class import replace, value_class

KarmaDie = Literal["white", "black"]


@dataclass(frozen=True)
class Term:
    """One labeled part of a total. `faces` is what the dice or coins showed, if known."""

    kind: str
    label: str
    value: int
    faces: str = ""
    working: str = ""
    """The arithmetic from the faces to the value, where it is more than a sum: `(4+1)x10`."""


def term_if_any(kind: str, label: str, value: int) -> list[Term]:
    """A list of the one term, or an empty list if its value is 0."""
    return [Term(kind, label, value)] if value else []


@value_class
class Roller:
    """The character who makes a roll."""

    key: str
    name: str
    pc: bool = False
    hidden: bool = False


@value_class
class RollPlan:
    """Everything about a roll but the luck."""

    method: str | None = "4dF"
    pools: tuple[Part, ...] = ()
    coins: int = 0
    coin_label: str = ""
    terms: tuple[Term, ...] = ()
    ladder: str | None = "standard"
    fumbles: bool = False
    roller: Roller | None = None
    title: str = ""
    goal: Goal | None = None
    """What the notation itself says that it needs, as `2in6` does."""
    repeats: int = 1
    """How many such rolls the notation asks for, as `6x3d6` does."""

    @property
    def or_less(self) -> bool:
        return self.goal is not None and self.goal.or_less

    @property
    def dice(self) -> int:
        """How many dice and coins one roll throws."""
        if self.method:
            return self.coins + METHODS[self.method].count
        return self.coins + sum(pool.count for pool in pools_in(*self.pools))


_value_of = attrgetter("value")


@dataclass(frozen=True)
class Roll:
    """A finished roll. The total is derived, so it can't disagree with the terms."""

    terms: tuple[Term, ...]
    ladder: str | None = "standard"
    fumble: bool = False
    difficulty: int | None = None
    success: bool | None = None
    margin: int | None = None
    karma: KarmaDie | None = None
    auto: bool = False
    roller: Roller | None = None
    title: str = ""
    or_less: bool = False
    """It succeeds on the difficulty or less, and not the difficulty or more."""
    is_chance: bool = False
    """A chance such as `2in6` comes up or doesn't, and no one asks by how much."""

    @property
    def total(self) -> int:
        return sum(map(_value_of, self.terms))

    @property
    def rung(self) -> str | None:
        return rung_word(self.total, self.ladder) if self.ladder else None


_NO_ROLL = Roll(())
_UNTHROWN = Throw()


def check_heads(throw: Throw, coins: int, whose: str = "This roll") -> None:
    if throw.coins is None and throw.heads is not None and throw.heads > coins:
        raise GmError(
            "bad_dice",
            f"{whose} has {counted(coins, 'coin')}, so it can't show "
            f"{counted(throw.heads, 'head')}.",
            "Check the number after the slash, or name a discipline or the number of coins.",
        )


def make_roll(plan: RollPlan, given: Throw | None, stream: Random) -> tuple[Roll, Throw]:
    """Roll whatever `given` leaves open. Returns the roll and the throw, now complete."""
    throw = given or _UNTHROWN
    if throw.total is not None:
        return _roll_of(plan, (Term("total", "player's total", throw.total),)), throw
    if throw.heads:
        check_heads(throw, plan.coins, f"{plan.roller.name}'s roll" if plan.roller else "This roll")
    if plan.pools:
        dice, throw = _roll_notation(plan, throw, stream)
    else:
        dice, throw = _roll_method(plan, throw, stream)
    coins, throw = _flip_coins(plan, throw, stream)
    fumble = plan.fumbles and not plan.pools and throw.net == -METHODS[dice[0].label].reach
    return _roll_of(plan, (*dice, *coins, *plan.terms), fumble), throw


def _roll_of(plan: RollPlan, terms: tuple[Term, ...], fumble: bool = False) -> Roll:
    # A frozen dataclass is several times quicker to copy than to build.
    return replace(
        _NO_ROLL,
        terms=terms,
        ladder=plan.ladder,
        fumble=fumble,
        roller=plan.roller,
        title=plan.title,
        or_less=plan.or_less,
        is_chance=plan.goal is not None and plan.goal.is_chance,
    )


def _roll_method(plan: RollPlan, throw: Throw, stream: Random) -> tuple[list[Term], Throw]:
    if throw.net is None or throw.method is None:
        method = METHODS[plan.method or "4dF"]
        faces = method.throw(stream)
        throw = replace(throw, method=method.name, net=method.read(faces), faces=faces, notation="")
    return [_dice_term(throw.method or "", throw.net or 0, throw.faces)], throw


@cache
def _dice_term(method: str, net: int, faces: tuple[int, ...]) -> Term:
    if method == "4dF":
        return Term("dice", method, net, fudge_faces(faces))
    return Term("dice", method, net, ("+" if method == "3d6" else "-").join(map(str, faces)))


def _roll_notation(plan: RollPlan, throw: Throw, stream: Random) -> tuple[list[Term], Throw]:
    from gmtool.core.dice.formulas import work_out  # The commonest roll does without it.

    worked, throw = work_out(plan.pools, throw, stream)
    return [Term("dice", *part) for part in worked], throw


def _flip_coins(plan: RollPlan, throw: Throw, stream: Random) -> tuple[list[Term], Throw]:
    if not plan.coins:
        # A Hobbyist has no coins, but the discipline still shows that it was counted.
        return ([Term("coins", f"{plan.coin_label} 0c", 0)] if plan.coin_label else []), throw
    if throw.heads is None:
        known = 0
    elif throw.coins is None:
        known = plan.coins
    else:
        known = throw.coins
    # Of the coins that are known, those that the tool didn't flip are the player's.
    typed = known - len(throw.flips)
    typed_heads = min((throw.heads or 0) - throw.flips.count("H"), plan.coins)
    # An amended roll may have more or fewer coins: those already thrown stand, in order.
    flips = throw.flips + "".join("TH"[draw(stream, 2) - 1] for _ in range(plan.coins - known))
    flips = flips[: max(0, plan.coins - typed)]
    heads = typed_heads + flips.count("H")
    term = Term("coins", f"{plan.coin_label} {plan.coins}c".strip(), heads, " ".join(flips))
    return [term], replace(throw, heads=heads, coins=plan.coins, flips=flips)


def automatic(plan: RollPlan, difficulty: int | None) -> Roll:
    """A success that the GM grants with no roll."""
    return replace(_roll_of(plan, plan.terms), difficulty=difficulty, success=True, auto=True)


def against(roll: Roll, difficulty: int | None) -> Roll:
    """Meeting the difficulty succeeds. With none there is no verdict (R2)."""
    if difficulty is None:
        return roll
    margin = difficulty - roll.total if roll.or_less else roll.total - difficulty
    success = margin >= 0 and not roll.fumble
    return replace(roll, difficulty=difficulty, margin=margin, success=success)


def opposed(first: Roll, second: Roll) -> tuple[Roll, Roll]:
    """The higher total wins, a tie has no winner, and a fumble loses (R2)."""

    def judged(own: Roll, other: Roll) -> Roll:
        margin = own.total - other.total
        return replace(own, margin=margin, success=not own.fumble and (other.fumble or margin > 0))

    return judged(first, second), judged(second, first)


def other_side(index: int) -> int:
    """Opposed rolls are listed in pairs. This is the index of the other in its pair."""
    return index - 1 if index % 2 else index + 1


def verdict(roll: Roll, is_opposed: bool) -> str:
    """How a check came out, in a few words. Empty when nothing was at stake."""
    if roll.auto:
        return "success, with no roll"
    if roll.karma:
        return f"{'success' if roll.success else 'fails'}, by a {roll.karma} die"
    if roll.fumble:
        return "a fumble" if roll.success is None else "a fumble: fails"
    if roll.margin is None or roll.is_chance:
        if roll.success is None:
            return ""
        return "success" if roll.success else "fails"
    won, lost = ("wins", "loses") if is_opposed else ("success", "fails")
    if roll.success:
        return f"{won} by {roll.margin}" if roll.margin > 0 else won
    if roll.margin < 0:
        return f"{lost} by {-roll.margin}"
    return "a tie" if roll.margin == 0 else lost
