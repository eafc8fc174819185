"""Laying the wizard out in a window of any size."""

import io
from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.text import Text

from gmtool.cli.wizard.rows import row_lines
from gmtool.cli.wizard.walk import PREVIEW, Walk
from gmtool.core.games.registry import GAMES
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, labeled

Line = list[Segment]

_ERROR_LINES = 3
_FEWEST_ROWS = 5
"""Lines that the answers keep before anything else is left out of a short window."""


def has_cursor(segment: Segment) -> bool:
    return bool(segment.style and segment.style.meta.get("cursor"))


def _one_line(text: Text) -> Text:
    text.no_wrap, text.overflow = True, "ellipsis"
    return text


def _title(walk: Walk) -> Text:
    character, game = walk.sheet.character, GAMES[walk.sheet.character.game].name
    if not walk.sheet.is_new:
        return _one_line(Text(f"Editing {character.name} ({game})", STRONG))
    named = f": {character.name}" if character.name else ""
    return _one_line(Text(f"New {game} character{named}", STRONG))


def _steps(walk: Walk, width: int) -> Text:
    steps = Text().join(
        Text(f"[{title}]", "bold cyan") if title == walk.title else Text(f" {title} ", QUIET)
        for title in walk.titles
    )
    short = Text(f"[{walk.title}] {walk.at_page + 1} of {len(walk.titles)}", "bold cyan")
    return steps if steps.cell_len <= width else _one_line(short)


def _advice(walk: Walk) -> list[RenderableType]:
    field, names, text = walk.field, walk.suggestions, walk.buffer.text
    at = names.index(text) if text in names else 0
    told = field.about.get(names[at], field.help) if names and text else field.help
    lines: list[RenderableType] = [Text(told)] if told else []
    if names:
        offered = Text.assemble(("Suggestions: ", QUIET), ", ".join(names[at:] + names[:at]))
        # Those that are explained are all that there is to choose from, so none is cut off.
        lines.append(offered if field.about else _one_line(offered))
    return lines


def _keys(*keys: tuple[str, str]) -> Flow:
    return Flow(Text(), [Text.assemble((key, STRONG), f" {does}") for key, does in keys])


def _keys_here(walk: Walk) -> Flow:
    field = walk.field
    if walk.title == PREVIEW:
        return _keys(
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
    return _keys(*keys, *((f"Ctrl-{a.letter.upper()}", a.words) for a in walk.actions))


def _keys_everywhere(walk: Walk) -> Flow:
    if walk.title == PREVIEW:
        return _keys(("PgUp", "change an answer"), ("Ctrl-C", "cancel"))
    return _keys(
        ("Shift-Tab", "back"),
        ("PgUp/PgDn", "screens"),
        ("Ctrl-S", "preview and save"),
        ("Ctrl-C", "cancel"),
    )


def _fewest_keys(walk: Walk) -> Flow:
    enter = walk.field.value.lower() if walk.title == PREVIEW else "next"
    return _keys(("Enter", enter), ("Arrows", "move"), ("Ctrl-C", "cancel"), ("PgUp", "back"))


def _window(walk: Walk, lines: list[Line], height: int) -> list[Line]:
    """As many of the lines as fit, with the cursor among them and a count of the others."""
    if len(lines) <= height:
        walk.scroll = 0
        return lines
    counted = height > 2
    room = height - counted
    at = next((n for n, line in enumerate(lines) if any(map(has_cursor, line))), None)
    if at is not None:
        margin = min(2, (room - 1) // 2)
        below = min(_ERROR_LINES, room - 1) if walk.error else margin
        walk.scroll = max(min(walk.scroll, at - margin), at + below + 1 - room)
    walk.scroll = above = max(0, min(walk.scroll, len(lines) - room))
    hidden = {"above": above, "below": len(lines) - above - room}
    more = ", ".join(f"{count} more {where}" for where, count in hidden.items() if count)
    return lines[above : above + room] + ([[Segment(f"  ({more})")]] if counted else [])


def screen_lines(walk: Walk, width: int, height: int) -> list[Line]:
    console = Console(file=io.StringIO(), width=width, markup=False, emoji=False, highlight=False)

    def drawn(renderables: Iterable[RenderableType]) -> list[Line]:
        return [line for one in renderables for line in console.render_lines(one, pad=False)]

    page, rule = walk.page, Text("─" * width, QUIET)
    rows = drawn(row_lines(walk, width))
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
        "advice": drawn(_advice(walk))[:4],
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
    parts["body"] = _window(walk, body, max(room(), 1))
    parts["gap"] = [[]] * room()
    shown = [line for lines in parts.values() for line in lines][-height:]
    return [Segment.adjust_line_length(line, width, pad=False) for line in shown]
