"""Healing, as the parent game has it (R18)."""

from gmtool.core.combat.wounds import UNHURT, WOUND_LEVELS, Boxes, with_count, worst_wound
from gmtool.core.errors import Fix, GmError


def lower_wounds(track: Boxes, wounds: Boxes, levels: int) -> Boxes:
    """Lower every wound. Hurt heals to nothing, and Scratches clear."""
    if levels <= 0:
        return wounds
    healed = UNHURT
    for index in range(4, 0, -1):
        for _ in range(wounds[index]):
            free = (i for i in range(index - levels, 0, -1) if healed[i] < track[i])
            if (place := next(free, None)) is not None:
                healed = with_count(healed, place, healed[place] + 1)
    return healed


def treat(track: Boxes, wounds: Boxes, result: int) -> Boxes:
    """A Good, Great or Superb-or-better medical result lowers wounds 1, 2 or 3 levels."""
    return lower_wounds(track, wounds, min(result, 3))


def check_can_rest(name: str, wounds: Boxes) -> None:
    if worst_wound(wounds) == "near_death":
        message = f"{name} is Near Death, which rest alone won't mend (R18)."
        raise GmError("against_rules", message, fix=Fix("rest_anyway"))


def rest(track: Boxes, wounds: Boxes, weeks: int) -> Boxes:
    """One level a week, week by week, so that two single weeks equal a fortnight."""
    for _ in range(min(weeks, len(track))):
        wounds = lower_wounds(track, wounds, 1)
    return wounds


def mend(track: Boxes, wounds: Boxes, steps: int) -> Boxes:
    """Each step erases the worst box, and above Hurt marks the highest free one below it (R29)."""
    for _ in range(steps):
        if worst := worst_wound(wounds):
            at = WOUND_LEVELS.index(worst)
            wounds = with_count(wounds, at, wounds[at] - 1)
            if lower := next((i for i in range(at - 1, 0, -1) if wounds[i] < track[i]), None):
                wounds = with_count(wounds, lower, wounds[lower] + 1)
    return wounds
