"""The campaign itself: starting it, its settings, and its history."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.checks.rolling import Rolled
from gmtool.app.combat.exchanges import blow_result
from gmtool.app.history import LogLine, Rewound
from gmtool.app.setup import Checked, Configured, Started
from gmtool.core.settings import SETTING_CHOICES
from gmtool.core.text.phrases import counted, listed
from gmtool.render.combat.blows import blow_data, itemized
from gmtool.render.combat.news import deeds_sentence, firing_sentence
from gmtool.render.grids import grid
from gmtool.render.rolls import roll_data, rolled_view
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View, labeled


def started_view(started: Started) -> View:
    lines = [Text(f"Started a campaign in {started.root}", STRONG)] if started.is_new else []
    if started.samples:
        lines.append(Text(f"Added {listed(started.samples, most=20)}."))
    lines.append(Text("gmtool finds it from that folder, or from anywhere with -C DIR.", QUIET))
    data = {"campaign": str(started.root), "game": started.game, "samples": list(started.samples)}
    return View(data, lines)


def _setting_words(value: str | bool) -> str:
    if isinstance(value, str):
        return value.replace(",", ", ")
    return "on" if value else "off"


def config_view(result: Configured) -> View:
    values = result.settings.values()
    rows = [
        (key, Text(_setting_words(value), STRONG), Text(" | ".join(SETTING_CHOICES[key]), QUIET))
        for key, value in values.items()
        if key == result.key or (result.key is None and key in result.settings.in_use())
    ]
    data: dict[str, Any] = {"campaign": str(result.root), "settings": values}
    if result.key:
        return View(data | {"key": result.key, "value": values[result.key]}, [grid(rows)])
    return View(data, [labeled("Campaign", str(result.root)), grid(rows)])


def checked_view(result: Checked) -> View:
    lines: list[RenderableType] = []
    for repair in result.mended:
        kept = f" What it held is kept in {repair.kept}." if repair.kept else ""
        lines.append(
            labeled("Repaired:", f"{repair.path} is {repair.outcome}.{kept}", style=STRONG)
        )
        if repair.edits:
            lines.append(Text("These edits went with it. Make again any that you want:"))
            lines += (Text(f"  {edit}") for edit in repair.edits)
    if not result.mended:
        lines.append(Text(f"Checked {counted(len(result.files), 'file')}: all sound."))
    repaired = [{"file": repair.path, "kept": repair.kept} for repair in result.mended]
    return View({"files": list(result.files), "repaired": repaired}, lines)


def rewound_view(result: Rewound) -> View:
    verb = "Redid:" if result.redo else "Undid:"
    lines = [labeled(verb, summary, style=STRONG) for summary in result.summaries]
    return View({"redone" if result.redo else "undone": list(result.summaries)}, lines)


def _entry_data(line: LogLine) -> dict[str, Any]:
    entry = line.entry
    return {
        "id": entry.id,
        "time": entry.time,
        "session": entry.session,
        "kind": entry.kind,
        "summary": entry.summary,
        "note": entry.note,
        "secret": entry.secret,
        "undone": line.undone,
        "replaced": line.replaced,
        "rolls": [roll_data(roll) for roll in entry.rolls],
        "blows": [blow_data(blow) for blow in entry.blows],
        "fired": [
            {"name": firing.owner.name, "what": firing.power, "does": deeds_sentence(firing.deeds)}
            for firing in entry.fired
        ],
    }


def log_view(log: Sequence[LogLine], verbose: bool = False) -> View:
    lines: list[RenderableType] = []
    day = ""
    for line in log:
        entry = line.entry
        if entry.time[:10] != day:
            day = entry.time[:10]
            lines.append(Text(f"{day}, game session {entry.session}", STRONG))
        stands = not (line.undone or line.replaced)
        text = Text(
            entry.summary + (f" ({entry.note})" if entry.note else ""), "" if stands else QUIET
        )
        marks = {"undone": line.undone, "rewritten": line.replaced, "secret": entry.secret}
        text.append("".join(f" [{mark}]" for mark, is_set in marks.items() if is_set), WARN)
        lines.append(labeled(f"  {entry.time[11:16]}", text))
        if verbose and entry.blows:
            lines += itemized(entry.blows)
        elif verbose and entry.rolls:
            lines += rolled_view(Rolled(entry.rolls, entry.opposed)).lines
        elif entry.action == "round" and stands:
            hits = [
                Text(f"{blow.attacker.name} → {blow.defender.name}: {blow_result(blow)}")
                for blow in entry.blows
                if blow.outcome == "hit"
            ]
            if hits:
                lines.append(Flow(Text(" " * 10), hits))
        fired = [Text(firing_sentence(firing)) for firing in entry.fired if firing.deeds]
        if fired and stands:
            lines.append(Flow(Text(" " * 10), fired))
    return View({"entries": list(map(_entry_data, log))}, lines or [Text("Nothing is logged.")])
