"""Wound levels and tracks: marking boxes, and healing them (R18)."""

from typing import Literal

from gmtool.core.errors import Fix, GmError
from gmtool.core.games.registry import GAMES
from gmtool.core.text.names import pick
from gmtool.core.text.phrases import as_number, counted, quoted

Level = Literal["scratch", "hurt", "very_hurt", "incapacitated", "near_death"]
Boxes = tuple[int, ...]
"""Five counts, from Scratch to Near Death: a track's boxes, or the ones marked."""

WOUND_LEVELS: tuple[Level, ...] = ("scratch", "hurt", "very_hurt", "incapacitated", "near_death")
LEVEL_WORDS: dict[Level, str] = {level: level.replace("_", " ").title() for level in WOUND_LEVELS}
CONDITIONS = ("Unhurt", "Scratched", *(LEVEL_WORDS[level] for level in WOUND_LEVELS[1:]))
TRACKS: dict[str, Boxes] = {
    "pc": (4, 3, 1, 1, 1),
    "henchman": (2, 1, 1, 1, 0),
    "thug": (0, 1, 0, 1, 0),
} | {key: game.track for key, game in GAMES.items() if game.track}
UNHURT: Boxes = (0, 0, 0, 0, 0)
MAX_BOXES = 20


def wound_for_margin(margin: int) -> Level | None:
    """The wound that offense minus defense gives."""
    return WOUND_LEVELS[min((margin - 1) // 2, 4)] if margin > 0 else None


def mark_wound(track: Boxes, wounds: Boxes, level: Level) -> tuple[Boxes, Level | None]:
    """Mark one box. Returns the new marks and the level marked, None if no box was free (R17)."""
    top = max((index for index, boxes in enumerate(track) if boxes), default=0)
    for index in range(min(WOUND_LEVELS.index(level), top), top + 1):
        if wounds[index] < track[index]:
            return with_count(wounds, index, wounds[index] + 1), WOUND_LEVELS[index]
    return tuple(wounds), None


def take_wound(
    track: Boxes, wounds: Boxes, level: Level, nonlethal: bool
) -> tuple[Level, Boxes, Level | None]:
    """The wound that a blow does, the new marks, and the level marked (R35)."""
    if nonlethal:
        track = with_count(track, WOUND_LEVELS.index("near_death"), 0)
        if level == "near_death":
            level = "incapacitated"
    return level, *mark_wound(track, wounds, level)


def with_count(boxes: Boxes, index: int, count: int) -> Boxes:
    return (*boxes[:index], count, *boxes[index + 1 :])


def worst_wound(wounds: Boxes) -> Level | None:
    return next((WOUND_LEVELS[index] for index in range(4, -1, -1) if wounds[index]), None)


def wound_penalty(wounds: Boxes) -> int:
    """Only the worst box counts. Someone who is down and acts anyway takes Very Hurt's -2."""
    if any(wounds[2:]):
        return -2
    return -1 if wounds[1] else 0


def is_down(wounds: Boxes) -> bool:
    """Whether a box is marked at Incapacitated or Near Death."""
    return bool(wounds[3] or wounds[4])


def condition(wounds: Boxes) -> str:
    worst = worst_wound(wounds)
    return condition_at(worst) if worst else CONDITIONS[0]


def condition_at(worst: Level) -> str:
    return CONDITIONS[WOUND_LEVELS.index(worst) + 1]


def parse_level(text: str) -> Level:
    words = list(LEVEL_WORDS.values())
    text = {"vh": "Very Hurt", "nd": "Near Death"}.get(text.lower(), text)
    return WOUND_LEVELS[words.index(pick(text, words, "a wound level", "bad_value"))]


def parse_boxes(text: str) -> Boxes:
    counts = [as_number(part) for part in text.split("/")]
    boxes = tuple(count for count in counts if count is not None and 0 <= count <= MAX_BOXES)
    if len(counts) != 5 or len(boxes) != 5:
        raise GmError(
            "bad_value",
            f"{quoted(text)} isn't five counts of boxes.",
            f"Give Scratch to Near Death, each from 0 to {MAX_BOXES}, as in 2/1/1/1/0.",
        )
    return boxes


def parse_track(text: str) -> Boxes:
    if not any(character.isdigit() for character in text):
        return TRACKS[pick(text, TRACKS, "a track's name or five counts (2/1/1/1/0)", "bad_value")]
    track = parse_boxes(text)
    if not is_down(track):
        raise GmError(
            "against_rules",
            "A track needs a box at Incapacitated or Near Death (R17).",
            "Make one of the last two counts 1 or more.",
        )
    return track


def boxes_text(boxes: Boxes) -> str:
    return "/".join(map(str, boxes))


def track_name(track: Boxes) -> str:
    return next((name for name, boxes in TRACKS.items() if boxes == track), boxes_text(track))


def check_fits(track: Boxes, wounds: Boxes) -> None:
    for level, boxes, marked in zip(WOUND_LEVELS, track, wounds, strict=True):
        if marked > boxes:
            raise GmError(
                "against_rules",
                f"The track has {counted(boxes, 'box', 'boxes')} at {LEVEL_WORDS[level]}, "
                f"so {marked} can't be marked.",
                f"Keep within {boxes_text(track)}, or change the track.",
            )


def move_to_track(track: Boxes, wounds: Boxes) -> Boxes:
    """Mark the same wounds on another track, worst first."""
    moved = UNHURT
    for index in range(4, -1, -1):
        for _ in range(wounds[index]):
            moved, _ = mark_wound(track, moved, WOUND_LEVELS[index])
    return moved


def _mark_highest_free(track: Boxes, wounds: Boxes, highest: int) -> Boxes:
    """Mark the first free box from the index `highest` down to Hurt, if there is one."""
    for index in range(highest, 0, -1):
        if wounds[index] < track[index]:
            return with_count(wounds, index, wounds[index] + 1)
    return wounds


def _lower_wounds(track: Boxes, wounds: Boxes, levels: int) -> Boxes:
    """Lower every wound. Hurt heals to nothing, and Scratches clear."""
    if levels <= 0:
        return wounds
    healed = UNHURT
    for index in range(4, 0, -1):
        for _ in range(wounds[index]):
            healed = _mark_highest_free(track, healed, index - levels)
    return healed


def treat(track: Boxes, wounds: Boxes, result: int) -> Boxes:
    """A Good, Great or Superb-or-better medical result lowers wounds 1, 2 or 3 levels."""
    return _lower_wounds(track, wounds, min(result, 3))


def check_can_rest(name: str, wounds: Boxes) -> None:
    if worst_wound(wounds) == "near_death":
        message = f"{name} is Near Death, which rest alone won't mend (R18)."
        raise GmError("against_rules", message, fix=Fix("rest_anyway"))


def rest(track: Boxes, wounds: Boxes, weeks: int) -> Boxes:
    """One level a week, week by week, so that two single weeks equal a fortnight."""
    for _ in range(min(weeks, len(track))):
        wounds = _lower_wounds(track, wounds, 1)
    return wounds


def mend(track: Boxes, wounds: Boxes, steps: int) -> Boxes:
    """Each step erases the worst box, and above Hurt marks the highest free one below it (R29)."""
    for _ in range(steps):
        if worst := worst_wound(wounds):
            index = WOUND_LEVELS.index(worst)
            wounds = with_count(wounds, index, wounds[index] - 1)
            wounds = _mark_highest_free(track, wounds, index - 1)
    return wounds
