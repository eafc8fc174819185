"""The small parts that many views share: short names, wound tracks, effects and the karma bowl."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from rich.text import Text

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.wounds import LEVEL_WORDS, Boxes, Level, condition, is_down, wound_penalty
from gmtool.core.karma import Bowl
from gmtool.core.text.phrases import counted, present, signed
from gmtool.core.value_class import replace
from gmtool.render.terminal import BAD, QUIET, WARN, Flow

_MOST_DICE = 12
_NAME_WIDTH = 18


def short_name(name: str) -> str:
    """A name that fits a table's column. It is cut in the middle, to keep a copy's number."""
    return name if len(name) <= _NAME_WIDTH else f"{name[: _NAME_WIDTH - 5]}…{name[-4:]}"


def _boxes(count: int, marked: int) -> Text:
    return Text.assemble(("■" * marked, BAD), "□" * (count - marked))


def wounded_words(level: Level) -> str:
    return "takes a Scratch" if level == "scratch" else f"is {LEVEL_WORDS[level]}"


def condition_text(wounds: Boxes) -> Text:
    if is_down(wounds):
        return Text(condition(wounds), f"bold {BAD}")
    penalty = wound_penalty(wounds)
    return Text(f"{condition(wounds)} {penalty}", WARN) if penalty else Text(condition(wounds))


def track_line(track: Boxes, wounds: Boxes, head: str = "  ") -> Flow:
    levels = zip(LEVEL_WORDS.values(), track, wounds, strict=True)
    pieces = (
        Text.assemble(f"{word} ", _boxes(count, marked)) for word, count, marked in levels if count
    )
    return Flow(Text(head, QUIET), pieces, "  ")


def level_widths(tracks: Sequence[Boxes]) -> list[int]:
    """For each wound level, the most boxes that any of the tracks has there."""
    return [max([1, *(track[at] for track in tracks)]) for at in range(len(LEVEL_WORDS))]


def short_track(track: Boxes, wounds: Boxes, widths: Sequence[int]) -> Text:
    """The boxes alone, each level padded to line up under `short_track_header`."""
    levels = zip(track, wounds, widths, strict=True)
    return Text(" ").join(
        _boxes(count, marked).append(" " * (width - count)) for count, marked, width in levels
    )


def short_track_header(widths: Sequence[int]) -> str:
    words = ("Scr", "Hrt", "V", "I", "N")
    return " ".join(word[:width].ljust(width) for word, width in zip(words, widths, strict=True))


def effect_data(effect: Effect) -> dict[str, Any]:
    always = ("name", "modifier", "on", "rounds")
    return {name: value for name, value in vars(effect).items() if value or name in always}


def _rounds_words(stack: Sequence[Effect], aloud: bool) -> str:
    rounds = sorted(effect.rounds for effect in stack if effect.rounds)
    if not rounds:
        return ""
    longest = counted(rounds[-1], "round") if aloud else f"{rounds[-1]} rd"
    return longest if rounds[0] == rounds[-1] else f"{rounds[0]} to {longest}"


def effect_text(effect: Effect, *alike: Effect, aloud: bool = False) -> str:
    """`Blinded -2 defense (3 rd)`, as JSON has it, or aloud, `Blinded -2 to defense (3 rounds)`.

    With others `alike` that it stacks with, `Debt x3 (-3 in all)`.
    """
    stack = (effect, *alike)
    modifier = signed(effect.modifier * len(stack)) if effect.modifier else ""
    if modifier and effect.on != "all":
        modifier += f" to {effect.on}" if aloud else f" {effect.on}"
    if alike:
        words = [effect.name, f"x{len(stack)}"]
    elif effect.giver and effect.is_only_a_state:
        # It has the name of the power that holds or covers her, and isn't hers.
        words = ["under", effect.name]
    else:
        words = [effect.name, modifier]
    asides = present(
        f"{modifier} in all" if alike and modifier else "",
        "out" if effect.out else "",
        f"{LEVEL_WORDS[effect.wound]} each round" if effect.wound else "",
        "powerless" if effect.powerless else "",
        _rounds_words(stack, aloud),
        "from the round's end" if effect.waiting else "",
        "blocked" if effect.suspended else "",
    )
    if asides:
        words.append(f"({', '.join(asides)})")
    return " ".join(present(*words))


def effect_texts(effects: Iterable[Effect], *, aloud: bool = False) -> list[str]:
    """Those that stack, and differ only in who put them on and when, are counted as one."""
    stacks: defaultdict[Effect | int, list[Effect]] = defaultdict(list)
    for place, effect in enumerate(effects):
        likeness = replace(effect, source="", giver="", rounds=effect.rounds and 1)
        stacks[likeness if effect.stacks else place].append(effect)
    # The same hold from two sources counts once (R53), and so is said once.
    return list(dict.fromkeys(effect_text(*stack, aloud=aloud) for stack in stacks.values()))


def bowl_text(bowl: Bowl) -> Text:
    def dice(glyph: str, count: int, color: str) -> str:
        drawn = f"{glyph * count} " if 0 < count <= _MOST_DICE else ""
        return f"{drawn}{count} {color}"

    return Text.assemble(
        ("Bowl: ", QUIET),
        f"{dice('○', bowl.white, 'white')}, {dice('●', bowl.black, 'black')}",
        (f" (worth {counted(bowl.points, 'point')})", QUIET),
    )
