"""What a Fudge point does to a check, a blow or a wound (R61)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from gmtool.core.combat.exchange import Blow, Exchange, Interruption, Place, ready_fighters
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import WOUND_LEVELS, Boxes, Level, with_count
from gmtool.core.counters import Counter, counter_named
from gmtool.core.dice.methods import Throw, fudge_faces
from gmtool.core.dice.rolls import Roll, Term, against, opposed, other_side
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.karma import with_karma

Nudge = Literal["+1", "-1", "+4", "succeed"]

POINT = "Fudge point"
"""The label of the term that a point adds to a roll."""
_COUNTERS = ("Fudge points", "luck")
_BEST_FACES = (1, 1, 1, 1)


def points_counter(character: Character) -> Counter | None:
    counters = (counter_named(character.counters, name) for name in _COUNTERS)
    return next(filter(None, counters), None)


def lowered(character: Combatant) -> tuple[Boxes, Level, Level | None]:
    """Her marks with the worst wound a level lower, what it was, and what it has become.

    If that level's boxes are full it goes to the next free one below, and with none it is gone.
    """
    marked = [at for at, count in enumerate(character.wounds) if count]
    if not marked:
        raise GmError("nothing_to_do", f"{character.name} has no wound.", "Keep the point.")
    worst = marked[-1]
    wounds = with_count(character.wounds, worst, character.wounds[worst] - 1)
    for at in reversed(range(worst)):
        if wounds[at] < character.track[at]:
            return with_count(wounds, at, wounds[at] + 1), WOUND_LEVELS[worst], WOUND_LEVELS[at]
    return wounds, WOUND_LEVELS[worst], None


def _latest(numbers: Sequence[int], number: int | None, what: str) -> int:
    """The index of the one that is numbered, or else of the last."""
    if not numbers:
        hint = "A Fudge point reaches the last roll, attack or round that she was in."
        raise GmError("nothing_to_do", "There were no such dice to change (R61).", hint)
    if number is not None and number not in numbers:
        fix = Fix("other_blow", " or ".join(map(str, numbers)))
        raise GmError("against_rules", f"The point can't change {what} {number}.", fix=fix)
    return (number or numbers[-1]) - 1


def _is_rolled_by(roll: Roll | None, key: str) -> bool:
    return bool(roll and not roll.auto and roll.roller and roll.roller.key == key)


def latest_check(rolls: Sequence[Roll], key: str, number: int | None) -> int:
    numbers = [place for place, roll in enumerate(rolls, 1) if _is_rolled_by(roll, key)]
    return _latest(numbers, number, "roll")


def latest_blow(blows: Sequence[Blow], key: str, theirs: bool, number: int | None) -> int:
    """The index of the last blow in which she rolled or, with `theirs`, was rolled against."""

    def has_the_roll(blow: Blow) -> bool:
        if blow.defense is None or key not in (blow.attacker.key, blow.defender.key):
            return False
        is_offense = (key == blow.attacker.key) != theirs
        return is_offense or not blow.defense.auto

    numbers = [place for place, blow in enumerate(blows, 1) if has_the_roll(blow)]
    return _latest(numbers, number, "blow")


def _best_throw(throw: Throw) -> Throw:
    """The throw with its dice at +4. Its coins stay as they fell."""
    if throw.total is not None:
        message = "That roll was given as a total, so its dice aren't known."
        raise GmError("against_rules", message, "Amend it with the dice first, or use +1.")
    if throw.net is not None and throw.net >= sum(_BEST_FACES):
        raise GmError("nothing_to_do", "Those dice are +4 already.", "Use +1.")
    return replace(throw, method="4dF", net=sum(_BEST_FACES), faces=_BEST_FACES)


def _nudged(roll: Roll, throw: Throw, how: Nudge) -> tuple[Roll, Throw]:
    if how == "+4":
        throw = _best_throw(throw)
        dice = Term("dice", "4dF", sum(_BEST_FACES), fudge_faces(_BEST_FACES))
        return replace(roll, terms=(dice, *roll.terms[1:]), fumble=False), throw
    point = Term("modifier", POINT, 0 if how == "succeed" else int(how))
    return replace(roll, terms=(*roll.terms, point)), throw


def _check_can_succeed(roll: Roll, is_opposed: bool) -> None:
    if is_opposed:
        raise _only_unopposed()
    if roll.success:
        raise GmError("nothing_to_do", "That check succeeded already.", "Keep the point.")


def _only_unopposed() -> GmError:
    message = "A Fudge point wins only an unopposed check outright (R61)."
    return GmError("against_rules", message, "Use +1 or +4, or move the other side's roll.")


def judged_anew(rolls: Sequence[Roll], is_opposed: bool) -> tuple[Roll, ...]:
    """The checks' verdicts by their totals as they now stand. A success that was bought stays."""
    judged: list[Roll] = []
    if is_opposed:
        for own, other in zip(rolls[::2], rolls[1::2], strict=True):
            judged += opposed(own, other)
    else:
        judged += (roll if roll.auto else against(roll, roll.difficulty) for roll in rolls)
    for at, roll in enumerate(rolls):
        if roll.karma:
            judged = with_karma(judged, at, roll.karma, is_opposed)
        elif Term("modifier", POINT, 0) in roll.terms and not (is_opposed or judged[at].success):
            judged[at] = replace(judged[at], success=True, margin=None, fumble=False)
    return tuple(judged)


def nudged_checks(
    rolls: Sequence[Roll],
    throws: Sequence[Throw],
    index: int,
    how: Nudge,
    theirs: bool,
    is_opposed: bool,
) -> tuple[tuple[Roll, ...], tuple[Throw, ...]]:
    """The checks and their throws, once a point is spent by whoever made the roll at `index`."""
    if how == "succeed":
        _check_can_succeed(rolls[index], is_opposed)
    changing = [index]
    if theirs and not is_opposed:
        raise GmError("nothing_to_do", "No one rolled against that check.", "Move her own roll.")
    if theirs:
        changing = [other_side(index)]
    elif is_opposed and index % 2:
        # Each of a group has a copy of the one roll that she made against them all.
        changing = [at for at in range(1, len(rolls), 2) if rolls[at].terms == rolls[index].terms]
    new_rolls, new_throws = list(rolls), list(throws) or [Throw()] * len(rolls)
    for at in changing:
        new_rolls[at], new_throws[at] = _nudged(rolls[at], new_throws[at], how)
    return judged_anew(new_rolls, is_opposed), tuple(new_throws)


def _defense_throw(
    exchange: Exchange, fighters: Mapping[str, Fighter], blows: Sequence[Blow], at: int
) -> int | None:
    """Which of its defender's defense dice met that blow. None if her one roll did (R46)."""
    key = blows[at].defender.key
    one_roll = exchange.has_one_roll(fighters[key])

    def throw_of(blow: Blow) -> Place | Literal["dodge"] | None:
        """What the dice were thrown against: one blow, or every shot of a round (R59)."""
        if blow.defender.key != key or blow.defense is None or blow.defense.auto:
            return None
        attacker = blow.attacker.key
        strike = exchange.strike_by(attacker, blow.nth)
        if not one_roll or exchange.attack_of(strike, fighters[attacker]).vs:
            return attacker, blow.nth, blow.slot
        dodged = blow.offense.difficulty is not None
        return "dodge" if dodged and exchange.orders_for(key).given_defense_dice else None

    in_order = list(dict.fromkeys(filter(None, map(throw_of, blows))))
    throw = throw_of(blows[at])
    return in_order.index(throw) if throw else None


def nudged_exchange(
    exchange: Exchange,
    fighters: Mapping[str, Fighter],
    blows: Sequence[Blow],
    at: int,
    spender: str,
    how: Nudge,
    theirs: bool,
) -> Exchange:
    """The exchange with a point on one side of the blow `at`. `fighters` are as it found them."""
    if how == "succeed":
        raise _only_unopposed()
    blow = blows[at]
    is_offense = (spender == blow.attacker.key) != theirs
    key = blow.attacker.key if is_offense else blow.defender.key
    orders, ready = exchange.orders_for(key), ready_fighters(exchange, fighters)
    index = None if is_offense else _defense_throw(exchange, ready, blows, at)
    is_defense = index is not None
    place: Place
    if index is not None:
        throws, place = list(orders.defense_dice), (blow.attacker.key, blow.nth, blow.slot)
    else:
        index = 0 if exchange.has_one_roll(ready[key]) else blow.nth
        throws, place = list(orders.dice), (key, index, None)
    total = throws[index].total
    if how == "+4":
        throws[index] = _best_throw(throws[index])
    elif total is not None:
        throws[index] = Throw(total=total + int(how))  # A player's own sum takes no terms.
    else:
        attacker, nth, slot = place
        point = Interruption(attacker, nth, slot, (key,), Term("modifier", POINT, int(how)))
        return replace(exchange, interruptions=(*exchange.interruptions, point))
    if is_defense:
        return exchange.with_orders(key, replace(orders, defense_dice=tuple(throws)))
    return exchange.with_orders(key, replace(orders, dice=tuple(throws)))
