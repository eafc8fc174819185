"""What a screen of the wizard is made of. Screens are built anew after every answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.errors import GmError
from gmtool.core.text.names import fold, same_name
from gmtool.core.text.phrases import signed
from gmtool.core.value_class import value_class

NEW = "new"
"""The name of the row that adds to a list. An answer that is whole leaves the cursor there."""


@value_class
class Field:
    """One answer. With `options` it is picked with the arrows or typed over; else it is text."""

    value: str
    accept: Callable[[str], str | None]
    """Records the answer, or raises a GmError that explains it. It may name the row to go to."""
    help: str = ""
    options: Sequence[str] = ()
    spread: bool = False
    """Show every option side by side, where there is room."""
    suggestions: Sequence[str] = ()
    about: Mapping[str, str] = field(default_factory=dict)
    """What each suggestion means, shown in place of `help` while it is the likeliest."""
    blank: str = ""
    """Shown while there is no answer."""
    width: int = 0
    """In columns. 0 takes the rest of the line."""
    required: bool = False
    ends_at_space: bool = False
    """Whether a space moves on, as Enter does."""


@value_class
class Action:
    """A control key, such as `x` for Ctrl-X, and what it does here."""

    letter: str
    words: str
    run: Callable[[], None]


@value_class
class Row:
    """One line of a screen: a label, its fields, and a remark after them."""

    label: str
    fields: Sequence[Field]
    remark: Text | str = ""
    heading: Sequence[str] = ()
    """Starts a group of rows: its title, or a title over each field."""
    remove: Callable[[], None] | None = None
    """Takes the row off its list. Emptying its first field does the same."""
    actions: Sequence[Action] = ()
    group: str = ""
    """Only the first row of a group is shown while the cursor is elsewhere."""
    name: str = ""
    """What a field's `accept` returns to move the cursor to this row of its group."""
    summary: str = ""
    """What the group comes to, shown under this row."""


@value_class
class Page:
    """One screen of the wizard."""

    rows: Sequence[Row]
    aside: Sequence[RenderableType] = field(default_factory=list)
    """Reference under the rows, left out of a short window."""
    sheet: Sequence[RenderableType] = field(default_factory=list)
    """The preview, which scrolls above the rows."""
    warnings: Sequence[str] = ()


def around(value: int, low: int, high: int, word: Callable[[int], str] = signed) -> list[str]:
    """A number and its neighbors, as a field's options."""
    return [word(number) for number in range(max(low, value - 1), min(high, value + 1) + 1)]


def unused(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Suggestions in order, each once, without those already on the sheet."""
    seen, fresh = set(map(fold, taken)), []
    for name in names:
        if fold(name) not in seen:
            seen.add(fold(name))
            fresh.append(name)
    return fresh


def check_unique(name: str, names: Iterable[str], own: str | None = None) -> None:
    """Refuse a name that another row of the same list has. `own` is the row's present name."""
    if twin := same_name(name, (other for other in names if other != own)):
        raise GmError(
            "duplicate_name", f"{twin} is on this list already.", "Move to it, or use another name."
        )
