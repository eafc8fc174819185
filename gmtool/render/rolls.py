"""A roll, as text and as data: its terms, its total, and the ladder."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.checks.rolling import Rolled, contests
from gmtool.core.dice.ladder import LADDERS, rung_word
from gmtool.core.dice.rolls import Roll, Term, verdict
from gmtool.core.text.phrases import present, signed
from gmtool.render.terminal import BAD, GOOD, QUIET, STRONG, Flow, View

_MOST_FACE_LETTERS = 120
_MOST_IN_FULL = 2
"""More opposed rolls than this get a line each."""


def _term_data(term: Term) -> dict[str, Any]:
    return {key: value for key, value in vars(term).items() if value or key != "working"}


def roll_data(roll: Roll) -> dict[str, Any]:
    return {
        "name": roll.roller.name if roll.roller else None,
        "total": roll.total,
        "terms": [_term_data(term) for term in roll.terms],
        "rung": roll.rung,
        "difficulty": roll.difficulty,
        "or_less": roll.or_less,
        "success": roll.success,
        "margin": roll.margin,
        "fumble": roll.fumble,
        "auto": roll.auto,
        "karma": roll.karma,
    }


def term_text(term: Term) -> Text:
    text = Text(term.label)
    if term.faces:
        faces = term.faces
        if len(faces) > _MOST_FACE_LETTERS:
            faces = f"{faces[:_MOST_FACE_LETTERS].rpartition(' ')[0]} ..."
        text.append(f" [{faces}]", "cyan")
    if term.working:
        text.append(f" {term.working} =")
    if term.kind == "effect" and not term.value:
        return text  # It is only a reminder.
    return text.append(f" {signed(term.value)}", STRONG)


def term_texts(terms: Iterable[Term]) -> Iterator[Text]:
    """Each term of a roll, with an effect that is stacked counted: `Drained x3 -3`."""
    for term, run in groupby(terms):
        count = len(list(run))
        if term.kind == "effect" and count > 1:
            yield term_text(replace(term, label=f"{term.label} x{count}", value=term.value * count))
        else:
            yield from (term_text(term) for _ in range(count))


def _total_text(roll: Roll, opposed: bool) -> Text:
    outcome = verdict(roll, opposed)
    style = ""
    if roll.success:
        style = GOOD
    elif roll.success is False or roll.fumble:
        style = BAD
    if roll.auto:
        return Text(outcome, f"bold {style}")
    total = f"{signed(roll.total)} {roll.rung}" if roll.rung else str(roll.total)
    return Text.assemble((total, STRONG), ", " if outcome else "", (outcome, f"bold {style}"))


def needs_text(difficulty: int | None, ladder: str | None, *, or_less: bool) -> str:
    """What follows a roll's title, as in ` vs Great`. Empty with no difficulty."""
    if difficulty is None:
        return ""
    needs = f" vs {rung_word(difficulty, ladder) if ladder else difficulty}"
    return f"{needs} or less" if or_less else needs


def _needs(roll: Roll) -> str:
    return needs_text(roll.difficulty, roll.ladder, or_less=roll.or_less)


def _heading(roll: Roll) -> Text:
    heading = Text()
    if roll.roller:
        heading.append(roll.roller.name, STRONG).append(": ")
    return heading.append(roll.title + _needs(roll))


def _ladder_lines(roll: Roll) -> list[Text]:
    """The ladder, with the result in brackets and the difficulty pointed at."""
    rungs = LADDERS[roll.ladder or "standard"]

    def nearest(value: int) -> int:
        return max(min(rungs), min(value, max(rungs)))

    words, pointer = Text(" "), Text()
    for value, word in rungs.items():
        if roll.difficulty is not None and value == nearest(roll.difficulty):
            beyond = f" {signed(roll.difficulty)}" if roll.difficulty != value else ""
            beyond += " or less" if roll.or_less else ""
            pointer = Text(" " * (words.cell_len + 1) + f"▲ needs{beyond}", "yellow")
        if value == nearest(roll.total):
            words.append(f"[{roll.rung}]", "bold reverse")
        else:
            words.append(f" {word} ", QUIET)
    return [words, pointer] if pointer else [words]


def _in_full(roll: Roll, opposed: bool) -> list[RenderableType]:
    lines: list[RenderableType] = [_heading(roll)]
    if not roll.auto:
        lines.append(Flow(Text("  "), term_texts(roll.terms)))
    lines.append(Text("  " if roll.auto else "  = ").append_text(_total_text(roll, opposed)))
    if roll.ladder and not roll.auto and not opposed:
        lines += _ladder_lines(roll)
    return lines


def _in_brief(roll: Roll, opposed: bool, lead: str = "", aside: str = "") -> Flow:
    head = Text.assemble((f"{roll.roller.name}: ", STRONG)) if roll.roller else Text()
    terms = [] if roll.auto else term_texts(roll.terms)
    pieces = [_total_text(roll, opposed), *map(Text, present(aside)), *terms]
    return Flow(Text(f"  {lead}").append_text(head), pieces)


def _group_lines(rolls: Sequence[Roll]) -> list[RenderableType]:
    """The heading has the difficulty, unless an amendment has given someone another."""
    shared = len({roll.difficulty for roll in rolls}) == 1
    lines: list[RenderableType] = [Text(rolls[0].title + (_needs(rolls[0]) if shared else ""))]
    for roll in rolls:
        lines.append(_in_brief(roll, opposed=False, aside="" if shared else _needs(roll).lstrip()))
    return lines


def _contest_lines(rolls: Sequence[Roll]) -> list[RenderableType]:
    """A roll that several faced is shown once, after theirs."""
    lines: list[RenderableType] = [Text(rolls[0].title)]
    for contest in contests(rolls):
        several = len(contest.own) > 1
        for own, other in zip(contest.own, contest.against, strict=True):
            name = other.roller.name if other.roller else ""
            aside = f"a {other.karma} die on {name}'s roll" if several and other.karma else ""
            lines.append(_in_brief(own, opposed=True, aside=aside))
        lines.append(_in_brief(contest.faced, opposed=True, lead="vs " if several else ""))
    return lines


def rolled_view(rolled: Rolled) -> View:
    rolls, opposed = rolled.rolls, rolled.opposed
    flags = present("amended" if rolled.amended else "", "secret" if rolled.secret else "")
    caption = " ".join(present(rolled.note, f"({', '.join(flags)})" if flags else ""))
    lines: list[RenderableType] = [Text(caption, "italic")] if caption else []
    if len(rolls) == 1 or (opposed and len(rolls) == _MOST_IN_FULL):
        lines += [line for roll in rolls for line in _in_full(roll, opposed)]
    else:
        lines += _contest_lines(rolls) if opposed else _group_lines(rolls)
    data = {
        "rolls": [roll_data(roll) for roll in rolls],
        "opposed": opposed,
        "note": rolled.note,
        "secret": rolled.secret,
    }
    return View(data, lines)
