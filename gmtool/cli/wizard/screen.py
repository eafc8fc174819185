"""The wizard on the terminal: drawing its screens, and binding its keys.

It is one full-screen application, so that no key falls between two prompts.
"""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, UIContent, Window
from prompt_toolkit.utils import is_dumb_terminal
from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from gmtool.app.sheets.roster import Saved
from gmtool.cli.games.guide import hint_in
from gmtool.cli.invocation import full_hint
from gmtool.cli.wizard.form import Field, Row
from gmtool.cli.wizard.walk import PREVIEW, Walk
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, ascii_only, labeled, printable

_CURSOR = Style(meta={"cursor": True})
_BLANK_CURSOR = Style(meta={"cursor": True, "blank": True})
"""On a stand-in for a space, which wrapping would otherwise trim away with the cursor."""

_FOCUS = "bold reverse"
_GAP = 2
_NARROWEST, _CRAMPED = 7, 14
"""Widths of a field: the least that it gets, and the least that it shares with a remark."""

_Line = list[Segment]

_ERROR_LINES = 3
_FEWEST_ROWS = 5
"""Lines that the answers keep before anything else is left out of a short window."""

_ESCAPE_SECONDS = 0.05


def _on_one_line(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", " ")


def _fitted(text: Text, width: int) -> Text:
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def _with_cursor(text: str, at: int, blank: str = "") -> Text:
    """The text with the character at `at` marked as the cursor. `blank` stands in for no text."""
    if not text and blank:
        return Text.assemble((blank[0], _CURSOR), blank[1:], style=QUIET)
    if text[at : at + 1].strip():
        return Text.assemble(text[:at], (text[at], _CURSOR), text[at + 1 :], style=STRONG)
    rest = text[at:] if text[at : at + 1] == "\n" else text[at + 1 :]
    return Text.assemble(text[:at], ("_", _BLANK_CURSOR), rest, style=STRONG)


def _typed_text(walk: Walk, width: int) -> Text:
    """The text being typed, slid along so that the cursor stays inside `width`."""
    text, at = _on_one_line(walk.buffer.text), walk.buffer.cursor_position
    start = max(0, at - width)
    while start < at and cell_len(text[start : at + 1].ljust(at + 1 - start)) > width - 1:
        start += 1
    return _fitted(_with_cursor(text[start:], at - start, walk.field.blank), width)


def _spread_options(field: Field, focused: bool) -> Text:
    text = Text()
    for option in field.options:
        if option != field.value:
            text.append(f" {option} ", QUIET)
        elif focused:
            text.append_text(Text.assemble(("[", _CURSOR), f"{option}]", style=_FOCUS))
        else:
            text.append(f"[{option}]", STRONG)
    return text


def _cell(walk: Walk, field: Field, width: int, focused: bool) -> Text:
    if focused and (walk.typing or not field.options):
        return _typed_text(walk, width)
    if not field.options:
        return _fitted(
            Text(_on_one_line(field.value)) if field.value else Text(field.blank, QUIET), width
        )
    if field.spread and width >= _spread_width(field):
        return _fitted(_spread_options(field, focused), width)
    value = Text(field.value)
    value.truncate(width - 4, overflow="ellipsis")
    if not focused:
        return _fitted(Text(f"  {value.plain}"), width)
    picked = Text.assemble(("<", _CURSOR), f" {value.plain} >", style=_FOCUS)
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


def _row_line(
    walk: Walk, row: Row, lead: Text, widths: Sequence[int], width: int
) -> RenderableType:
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


def _row_lines(walk: Walk, width: int) -> Iterator[RenderableType]:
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
        yield _row_line(walk, row, lead, widths, width)
        if here and walk.error:
            hint = hint_in(walk.sheet.character.game, full_hint(walk.error, wizard=True))
            complaint = f"{walk.error.message} {hint}"
            yield labeled("  Error:", complaint, style=f"bold {BAD}")
        if row.summary:
            yield Padding(Text(printable(row.summary), "cyan"), (0, 0, 0, 2 + label_width))


def has_cursor(segment: Segment) -> bool:
    return bool(segment.style and segment.style.meta.get("cursor"))


def _unwrapped(text: Text) -> Text:
    text.no_wrap, text.overflow = True, "ellipsis"
    return text


def _title(walk: Walk) -> Text:
    character, game = walk.sheet.character, GAMES[walk.sheet.character.game].name
    if not walk.sheet.is_new:
        return _unwrapped(Text(f"Editing {character.name} ({game})", STRONG))
    named = f": {character.name}" if character.name else ""
    return _unwrapped(Text(f"New {game} character{named}", STRONG))


def _steps(walk: Walk, width: int) -> Text:
    steps = Text().join(
        Text(f"[{title}]", "bold cyan") if title == walk.title else Text(f" {title} ", QUIET)
        for title in walk.titles
    )
    short = Text(f"[{walk.title}] {walk.at_page + 1} of {len(walk.titles)}", "bold cyan")
    return steps if steps.cell_len <= width else _unwrapped(short)


def _advice(walk: Walk) -> list[RenderableType]:
    """The field's help, or what its likeliest suggestion means, and then the suggestions."""
    field, names, text = walk.field, walk.suggestions, walk.buffer.text
    at = names.index(text) if text in names else 0
    help_text = field.help
    if names and text:
        help_text = field.about.get(names[at], field.help)
    lines: list[RenderableType] = [Text(help_text)] if help_text else []
    if names:
        offered = Text.assemble(("Suggestions: ", QUIET), ", ".join(names[at:] + names[:at]))
        # Suggestions that come with meanings are the only choices, so none is cut off.
        lines.append(offered if field.about else _unwrapped(offered))
    return lines


def _key_legend(*keys: tuple[str, str]) -> Flow:
    return Flow(Text(), [Text.assemble((key, STRONG), f" {action}") for key, action in keys])


def _keys_here(walk: Walk) -> Flow:
    field = walk.field
    if walk.title == PREVIEW:
        return _key_legend(
            ("Enter", field.value.lower()), ("Left/Right", "choose"), ("Up/Down", "scroll")
        )
    keys = [("Enter", "next")]
    if field.options:
        keys.append(("Left/Right", "or type to change"))
    elif walk.suggestions:
        keys.append(("Tab", "suggestion"))
    if walk.buffer.text and not field.options:
        keys.append(("Ctrl-U", "clear"))
    if len(walk.actions) < 2:
        keys.append(("Esc", "undo typing") if walk.typing else ("Up/Down", "move"))
    keys += [(f"Ctrl-{action.letter.upper()}", action.words) for action in walk.actions]
    return _key_legend(*keys)


def _keys_everywhere(walk: Walk) -> Flow:
    if walk.title == PREVIEW:
        return _key_legend(("PgUp", "change an answer"), ("Ctrl-C", "cancel"))
    return _key_legend(
        ("Shift-Tab", "back"),
        ("PgUp/PgDn", "screens"),
        ("Ctrl-S", "preview and save"),
        ("Ctrl-C", "cancel"),
    )


def _fewest_keys(walk: Walk) -> Flow:
    enter = walk.field.value.lower() if walk.title == PREVIEW else "next"
    return _key_legend(("Enter", enter), ("Arrows", "move"), ("Ctrl-C", "cancel"), ("PgUp", "back"))


def _visible_lines(walk: Walk, lines: list[_Line], height: int) -> list[_Line]:
    """As many of the lines as fit, with the cursor among them and a count of the others."""
    if len(lines) <= height:
        walk.scroll = 0
        return lines
    shows_count = height > 2
    room = height - 1 if shows_count else height
    at = next((n for n, line in enumerate(lines) if any(map(has_cursor, line))), None)
    if at is not None:
        margin = min(2, (room - 1) // 2)
        below = min(_ERROR_LINES, room - 1) if walk.error else margin
        walk.scroll = max(min(walk.scroll, at - margin), at + below + 1 - room)
    walk.scroll = above = max(0, min(walk.scroll, len(lines) - room))
    visible = lines[above : above + room]
    if shows_count:
        hidden = {"above": above, "below": len(lines) - above - room}
        more = ", ".join(f"{count} more {where}" for where, count in hidden.items() if count)
        visible.append([Segment(f"  ({more})")])
    return visible


def screen_lines(walk: Walk, width: int, height: int) -> list[_Line]:
    """The whole window. In a short one, the parts that matter least are left out."""
    console = Console(file=io.StringIO(), width=width, markup=False, emoji=False, highlight=False)

    def drawn(renderables: Iterable[RenderableType]) -> list[_Line]:
        return [
            line
            for renderable in renderables
            for line in console.render_lines(renderable, pad=False)
        ]

    page, rule = walk.page, Text("─" * width, QUIET)
    rows = drawn(_row_lines(walk, width))
    body = drawn(page.sheet) if page.sheet else rows
    warnings = (labeled("Warning:", warning, style=WARN) for warning in page.warnings)
    parts = {
        "title": drawn([_title(walk)]),
        "steps": drawn([_steps(walk, width)]),
        "points": [] if walk.title in ("Name", PREVIEW) else drawn(walk.game.spending(walk.sheet)),
        "rule": drawn([rule]),
        "body": [],
        "aside": drawn([Text(), *page.aside]) if page.aside else [],
        "gap": [],
        "warnings": drawn(warnings)[:4],
        "advice": drawn(_advice(walk))[:6],
        "choice": rows if page.sheet else [],
        "lower rule": drawn([rule]),
        "keys": drawn([_keys_here(walk)]),
        "more keys": drawn([_keys_everywhere(walk)]),
    }

    def room() -> int:
        return height - sum(map(len, parts.values()))

    # The least needed go first.
    fewest = min(len(body), _FEWEST_ROWS)
    for name in ("aside", "lower rule", "rule", "title", "advice"):
        if room() < fewest:
            parts[name] = []
    if room() < fewest:
        parts["keys"], parts["more keys"] = drawn([_fewest_keys(walk)]), []
    for name in ("steps", "points", "warnings", "keys"):
        if room() < (min(fewest, _ERROR_LINES + 1) if walk.error else 1):
            parts[name] = []
    parts["body"] = _visible_lines(walk, body, max(room(), 1))
    parts["gap"] = [[]] * room()
    shown = [line for lines in parts.values() for line in lines][-height:]
    return [Segment.adjust_line_length(line, width, pad=False) for line in shown]


class _Screen(BufferControl):
    """Draws the whole window. Being a BufferControl gives the answers the usual editing keys."""

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk.buffer)
        self.walk = walk
        self.plain = ascii_only(sys.stdout)
        self.colors = None if os.environ.get("NO_COLOR") else ColorSystem.STANDARD

    def preferred_width(self, max_available_width: int) -> None:
        return None

    def preferred_height(self, *_: Any, **__: Any) -> None:
        return None

    def create_content(self, width: int, height: int, preview_search: bool = False) -> UIContent:
        lines: list[StyleAndTextTuples] = []
        cursor = Point(0, 0)
        for y, segments in enumerate(screen_lines(self.walk, max(width, 1), max(height, 1))):
            coded, x = "", 0
            for segment in segments:
                text, style = printable(segment.text, self.plain), segment.style
                if style and has_cursor(segment):
                    cursor = Point(x, y)
                    if style.meta.get("blank"):
                        text = " "
                coded += style.render(text, color_system=self.colors) if style else text
                x += len(text)
            lines.append(to_formatted_text(ANSI(coded)))
        return UIContent(lines.__getitem__, len(lines), cursor)


def _cancel() -> None:
    get_app().exit(exception=EOFError())


def _bindings(walk: Walk) -> KeyBindings:
    bindings = KeyBindings()

    def bind(work: Callable[[], object], *keys: str, eager: bool = True) -> None:
        def handle(event: KeyPressEvent) -> None:
            walk.error = None
            try:
                work()
            except GmError as error:
                walk.error = error
            if walk.saved:
                event.app.exit(result=walk.saved)

        for key in keys:
            bindings.add(key, eager=eager)(handle)

    def delete_or_cancel() -> None:
        if not walk.buffer.delete():
            _cancel()

    # An Enter typed before the wizard has started arrives as a line feed.
    bind(walk.enter, "enter", "c-j")
    bind(walk.tab, "tab")
    bind(walk.back, "s-tab")
    bind(walk.up, "up")
    bind(walk.down, "down")
    bind(partial(walk.sideways, -1), "left", "s-left")
    bind(partial(walk.sideways, 1), "right", "s-right")
    bind(partial(walk.turn, -1), "pageup", "c-p")
    bind(partial(walk.turn, 1), "pagedown", "c-n")
    bind(walk.preview, "c-s")
    bind(walk.space, " ")
    bind(walk.escape, "escape", eager=False)
    bind(_cancel, "c-c", Keys.SIGINT)
    bind(delete_or_cancel, "c-d")
    bind(lambda: get_app().suspend_to_background(), "c-z")
    # By default these start a selection, which isn't drawn, or empty the answer.
    bind(lambda: None, "c-@", "c-o", "s-up", "s-down", "s-home", "s-end")
    for letter in "rtx":
        bind(partial(walk.act, letter), f"c-{letter}")
    return bindings


def run_wizard(sheet: Worksheet[Any]) -> Saved:
    """Fill in the worksheet and save it. Cancelling raises a GmError, with nothing written."""
    if is_dumb_terminal():
        raise GmError(
            "usage",
            "The wizard needs a terminal that can move its cursor, and TERM says this one can't.",
            "Give the NAME and traits in one line. gmtool create --help shows how.",
        )
    walk = Walk(sheet)
    walk.buffer.on_text_changed += lambda _: setattr(walk, "error", None)
    app: Application[Saved] = Application(
        Layout(Window(_Screen(walk))),
        key_bindings=_bindings(walk),
        full_screen=True,
        enable_page_navigation_bindings=False,
    )
    app.ttimeoutlen = app.timeoutlen = _ESCAPE_SECONDS

    def end_on_any_error() -> None:
        # prompt_toolkit would print a traceback and carry on. We report it as any other.
        def stop(_: object, context: dict[str, Any]) -> None:
            if app.is_running and not app.is_done:
                app.exit(exception=context.get("exception") or RuntimeError(context["message"]))

        if app.loop:
            app.loop.set_exception_handler(stop)

    try:
        return app.run(pre_run=end_on_any_error, set_exception_handler=False)
    except (EOFError, KeyboardInterrupt):
        raise GmError("cancelled", "Cancelled. Nothing was saved.") from None
