"""The GM's notes and counters."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.campaign.opened import Owned
from gmtool.app.notebook import Counted
from gmtool.core.counters import Counter
from gmtool.core.text.phrases import counted, listed, signed
from gmtool.render.rolls import roll_data, term_text
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, View, labeled
from gmtool.store.notes import Jotting


def note_data(note: Jotting) -> dict[str, Any]:
    about = note.about or None
    return {"text": note.text, "about": about, "session": note.session, "public": note.public}


def note_text(note: Jotting, *, named: bool = True, most: int | None = None) -> Text:
    words = note.text if most is None else " ".join(note.text.split())
    words = words if most is None or len(words) <= most else f"{words[:most]}…"
    name = f"{note.about}: " if named and note.about else ""
    return Text.assemble((name, STRONG), words, (" [public]" if note.public else "", WARN))


def note_rows(label: str, notes: Sequence[Text], width: int) -> list[Flow]:
    return [labeled("" if at else label, text, width) for at, text in enumerate(notes)]


def noted_view(note: Jotting) -> View:
    about = f" about {note.about}" if note.about else ""
    whom = "for the players too" if note.public else "for you alone"
    return View({"entries": [note_data(note)]}, [Text(f"Noted{about}, {whom}.")])


def notes_view(found: Sequence[Jotting], most: int | None, *, narrowed: bool) -> View:
    shown = found[-most:] if most else found
    lines: list[RenderableType] = []
    if earlier := len(found) - len(shown):
        left_out = counted(earlier, "earlier note")
        lines.append(Text(f"{left_out} not shown: --last N or --find WORD reads further.", QUIET))
    for session, notes in groupby(shown, lambda note: note.session):
        lines.append(Text(f"Game session {session}", STRONG))
        lines += [labeled("  -", note_text(note)) for note in notes]
    none = "No note fits." if narrowed else "No notes yet. Try: note the mayor is lying"
    data = {"entries": list(map(note_data, shown)), "earlier": earlier}
    return View(data, lines or [Text(none)])


def counter_data(one: Owned) -> dict[str, Any]:
    return {"owner": one.owner, **vars(one.counter), "public": one.pc or one.counter.public}


def counter_words(counter: Counter) -> str:
    return f"{counter.name} {counter.reading}"


def marked_words(one: Owned) -> str:
    """For the GM, who should know which of her own the players see."""
    return counter_words(one.counter) + (" [public]" if one.counter.public and not one.pc else "")


def counter_pieces(counters: Sequence[Owned], *, marked: bool = True) -> list[Text]:
    """A piece for each owner. Copies who stand alike share one: `Thug 1, 3: ammo 6/6`."""

    def words(one: Owned) -> str:
        return marked_words(one) if marked else counter_words(one.counter)

    owners: dict[tuple[str, bool, str], list[str]] = {}
    for owner, own in groupby(counters, lambda one: one.owner or ""):
        mob, _, number = owner.rpartition(" ")
        is_copy = bool(mob) and number.isdecimal()
        alike = owners.setdefault(
            (mob if is_copy else owner, is_copy, ", ".join(map(words, own))), []
        )
        alike.append(number if alike else owner)
    return [
        Text.assemble((f"{', '.join(names)}: " if names[0] else "", STRONG), readings)
        for (_, _, readings), names in owners.items()
    ]


def counters_view(counters: Sequence[Owned]) -> View:
    lines = [
        Flow(Text(f"{owner or 'The table'}: ", STRONG), (Text(marked_words(one)) for one in own))
        for owner, own in groupby(counters, lambda one: one.owner)
    ]
    none = Text("No counters. Start one like this: count chase 0/5, or count NAME hp 18/18")
    return View({"counters": list(map(counter_data, counters))}, lines or [none])


def _reached(one: Counted) -> str | None:
    now = one.now.counter
    if now.value == now.max and (one.wanted > now.value or one.before):
        return "max"
    return "zero" if now.value <= 0 and (now.value or one.before) else None


def _news(one: Counted) -> list[Text]:
    now, reached = one.now.counter, _reached(one)
    if reached == "max" and one.wanted > now.value:
        return [Text(f"stops at its maximum, with {one.wanted - now.value} left over", WARN)]
    if reached == "max":
        return [Text("at its maximum", WARN)]
    return [Text("below 0" if now.value else "at 0", BAD)] if reached else []


def _counted_lines(one: Counted) -> list[Flow]:
    now, before = one.now.counter, one.before
    sum_ = Text()
    if before and one.direction:
        change = one.wanted - before.value
        sum_.append(f"{before.value} {'-' if change < 0 else '+'} {abs(change)} → ")
    elif before and before.value != now.value:
        sum_.append(f"{before.value} → ")
    pieces = [sum_.append(now.reading, STRONG), *_news(one)]
    pieces += [] if before else [Text("new", QUIET)]
    if not one.now.pc and (now.public or (before and before.public)):
        pieces.append(Text("players see it" if now.public else "secret again", QUIET))
    lines = [Flow(Text(f"{one.now.title}: "), pieces)]
    if one.roll:
        terms = [term_text(t) if t.faces else Text(signed(t.value)) for t in one.roll.terms]
        total = [Text(f"{one.roll.total} in all")] if terms[1:] else []
        lines.append(Flow(Text("  Rolled ", QUIET), [*terms, *total]))
    return lines


def counted_view(done: Sequence[Counted]) -> View:
    each = [
        counter_data(one.now)
        | {
            "before": one.before.value if one.before else None,
            "reached": _reached(one),
            "roll": roll_data(one.roll) if one.roll else None,
        }
        for one in done
    ]
    return View({"counters": each}, [line for one in done for line in _counted_lines(one)])


def cleared_view(gone: Sequence[Owned]) -> View:
    words = listed(f"{one.title} ({one.counter.reading})" for one in gone)
    data = {"counters": [], "cleared": list(map(counter_data, gone))}
    return View(data, [Text(f"Cleared {words}.")])
