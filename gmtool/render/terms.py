"""A roll's terms, as text and as data, wherever a roll is shown."""

from typing import Any

from rich.text import Text

from gmtool.core.dice.rolls import Roll, Term
from gmtool.core.text.phrases import signed
from gmtool.render.terminal import STRONG

_MOST_FACES = 120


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
        if len(faces) > _MOST_FACES:
            faces = f"{faces[:_MOST_FACES].rpartition(' ')[0]} ..."
        text.append(f" [{faces}]", "cyan")
    if term.working:
        text.append(f" {term.working} =")
    if term.kind == "effect" and not term.value:
        return text  # It is only a reminder.
    return text.append(f" {signed(term.value)}", STRONG)
