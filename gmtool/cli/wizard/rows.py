"""Drawing a screen's rows, with the cursor marked."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import RenderableType
from rich.padding import Padding
from rich.style import Style
from rich.text import Text

from gmtool.cli.fixes import full_hint
from gmtool.cli.wizard.form import Field, Row
from gmtool.cli.wizard.walk import Walk
from gmtool.render.terminal import BAD, QUIET, STRONG, Flow, labeled, printable

CURSOR = Style(meta={"cursor": True})
BLANK_CURSOR = Style(meta={"cursor": True, "blank": True})
"""On a stand-in for a space, which wrapping would otherwise trim away with the cursor."""

_FOCUS = "bold reverse"
_GAP = 2
_NARROWEST, _CRAMPED = 7, 14


def _flat(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", " ")


def _fitted(text: Text, width: int) -> Text:
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def _with_cursor(text: str, at: int, blank: str = "") -> Text:
    if not text and blank:
        return Text.assemble((blank[0], CURSOR), blank[1:], style=QUIET)
    if text[at : at + 1].strip():
        return Text.assemble(text[:at], (text[at], CURSOR), text[at + 1 :], style=STRONG)
    rest = text[at:] if text[at : at + 1] == "\n" else text[at + 1 :]
    return Text.assemble(text[:at], ("_", BLANK_CURSOR), rest, style=STRONG)


def _typed(walk: Walk, width: int) -> Text:
    """The text being typed, slid along so that the cursor stays inside `width`."""
    text, at = _flat(walk.buffer.text), walk.buffer.cursor_position
    start = max(0, at - width)
    while start < at and cell_len(text[start : at + 1].ljust(at + 1 - start)) > width - 1:
        start += 1
    return _fitted(_with_cursor(text[start:], at - start, walk.field.blank), width)


def _spread(field: Field, focused: bool) -> Text:
    text = Text()
    for option in field.options:
        if option != field.value:
            text.append(f" {option} ", QUIET)
        elif focused:
            text.append_text(Text.assemble(("[", CURSOR), f"{option}]", style=_FOCUS))
        else:
            text.append(f"[{option}]", STRONG)
    return text


def _cell(walk: Walk, field: Field, width: int, focused: bool) -> Text:
    if focused and (walk.typing or not field.options):
        return _typed(walk, width)
    if not field.options:
        return _fitted(Text(_flat(field.value)) if field.value else Text(field.blank, QUIET), width)
    if field.spread and width >= _spread_width(field):
        return _fitted(_spread(field, focused), width)
    value = Text(field.value)
    value.truncate(width - 4, overflow="ellipsis")
    if not focused:
        return _fitted(Text(f"  {value.plain}"), width)
    picked = Text.assemble(("<", CURSOR), f" {value.plain} >", style=_FOCUS)
    return _fitted(Text.assemble(picked), width)


def _spread_width(field: Field) -> int:
    return sum(cell_len(option) + 2 for option in field.options)


def _widths(row: Row, room: int) -> list[int]:
    """A width for each field. In a narrow window the widest give way first."""
    room -= _GAP * (len(row.fields) - 1)
    remark = len(row.remark) + _GAP if row.remark else 0
    # The answers matter more than the remark, which is cut off if they would be too cramped.
    if len(row.fields) == 1 or room - remark >= _CRAMPED * len(row.fields):
        room -= remark
    widths = [field.width or room for field in row.fields]
    if row.fields[0].spread and _spread_width(row.fields[0]) <= room:
        widths[0] = _spread_width(row.fields[0])
    while sum(widths) > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    return [max(width, _NARROWEST) for width in widths]


def _heading(row: Row, widths: Sequence[int]) -> Text:
    titles = zip(row.heading, row.fields, widths, strict=False)
    cells = (
        _fitted(Text(f"  {title}" if field.options else title), width + _GAP)
        for title, field, width in titles
    )
    return Text.assemble("  ", *cells, style=QUIET)


def _line(walk: Walk, row: Row, lead: Text, widths: Sequence[int], width: int) -> RenderableType:
    here = row is walk.row
    if here and not (walk.field.width or walk.field.options):
        text = printable(walk.buffer.text).replace("\t", " ")
        return Flow(lead, [_with_cursor(text, walk.buffer.cursor_position, walk.field.blank)])
    line = lead.copy()
    for at, (field, room) in enumerate(zip(row.fields, widths, strict=True)):
        line.append_text(_cell(walk, field, room, here and at == walk.at_field))
        line.append(" " * _GAP)
    line.append(row.remark).rstrip()
    return _fitted(line, width)


def row_lines(walk: Walk, width: int) -> Iterator[RenderableType]:
    rows = walk.page.rows
    label_width = max(len(row.label) + _GAP if row.label else 0 for row in rows)
    for at, row in enumerate(rows):
        if row.group not in ("", walk.row.group) and at and rows[at - 1].group == row.group:
            continue
        here, widths = row is walk.row, _widths(row, width - 2 - label_width)
        if row.heading and at:
            yield Text()
        if any(row.heading):
            yield _fitted(_heading(row, widths), width)
        lead = Text.assemble(
            (f"{'>' if here else ' '} {row.label:<{label_width}}", STRONG if here else "")
        )
        yield _line(walk, row, lead, widths, width)
        if here and walk.error:
            said = f"{walk.error.message} {full_hint(walk.error, wizard=True)}"
            yield labeled("  Error:", said, style=f"bold {BAD}")
        if row.summary:
            yield Padding(Text(printable(row.summary), "cyan"), (0, 0, 0, 2 + label_width))
