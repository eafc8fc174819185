"""The GM's notes and counters."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.campaign.opened import Owned
from gmtool.app.notebook import Counted, is_held_back
from gmtool.core.counters import Counter
from gmtool.core.text.phrases import counted, listed, signed
from gmtool.render.rolls import roll_data, term_text
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, View, labeled
from gmtool.store.notes import Jotting


def note_data(note: Jotting) -> dict[str, Any]:
    about = note.about or None
    data = {"text": note.text, "about": about, "session": note.session, "public": note.public}
    return (data | {"players_read": note.for_players}) if is_held_back(note) else data


def _public_mark(note: Jotting) -> str:
    if is_held_back(note):
        return " [public in part]" if note.for_players else " [held back]"
    return " [public]" if note.public else ""


def _what_players_read(note: Jotting) -> Text:
    name = f"{note.written_about}: " if note.written_about else ""
    return Text.assemble((name, STRONG), note.for_players)


def note_text(note: Jotting, *, named: bool = True, most: int | None = None) -> Text:
    """`named` says whom it is about. With `most`, it is one line of up to that many letters."""
    words = note.text
    if most is not None:
        words = " ".join(words.split())
        if len(words) > most:
            words = f"{words[:most]}…"
    name = f"{note.about}: " if named and note.about else ""
    return Text.assemble((name, STRONG), words, (_public_mark(note), WARN))


def note_rows(label: str, notes: Sequence[Text], width: int) -> list[Flow]:
    """A row for each note, with the label on the first."""
    return [labeled("" if at else label, text, width) for at, text in enumerate(notes)]


def noted_view(note: Jotting) -> View:
    about = f" about {note.about}" if note.about else ""
    data = {"entries": [note_data(note)], "players_read": note.for_players}
    if not note.for_players:
        return View(data, [Text(f"Noted{about}, for you alone.")])
    return View(data, [labeled("Noted. The players read:", _what_players_read(note), style="")])


def notes_view(notes: Sequence[Jotting], most: int | None, *, narrowed: bool) -> View:
    """The last `most` notes, by game session. `narrowed` says that a search chose them."""
    shown = notes[-most:] if most else notes
    lines: list[RenderableType] = []
    if earlier := len(notes) - len(shown):
        left_out = counted(earlier, "earlier note")
        lines.append(Text(f"{left_out} not shown: --last N or --find WORD reads further.", QUIET))
    for session, of_session in groupby(shown, lambda note: note.session):
        lines.append(Text(f"Game session {session}", STRONG))
        for note in of_session:
            lines.append(labeled("  -", note_text(note)))
            if note.for_players and is_held_back(note):
                lines.append(labeled("    Players read:", _what_players_read(note)))
    none = "No note fits." if narrowed else "No notes yet. Try: note the mayor is lying"
    data = {"entries": list(map(note_data, shown)), "earlier": earlier}
    return View(data, lines or [Text(none)])


def counter_data(owned: Owned) -> dict[str, Any]:
    counter = owned.counter
    data = {"owner": owned.owner, "name": counter.name, "value": counter.value, "max": counter.max}
    return data | {"public": counter.is_seen(of_pc=owned.pc)}


def counter_words(counter: Counter) -> str:
    return f"{counter.name} {counter.reading}"


def marked_words(owned: Owned) -> str:
    """For the GM: a PC's counter is marked if it is secret, and any other if it is public."""
    words = counter_words(owned.counter)
    if owned.counter.is_seen(of_pc=owned.pc) == owned.pc:
        return words
    return f"{words} [secret]" if owned.pc else f"{words} [public]"


def counter_pieces(counters: Sequence[Owned], *, marked: bool = True) -> list[Text]:
    """A piece for each owner. Copies with the same readings share one: `Thug 1, 3: ammo 6/6`."""

    def words(owned: Owned) -> str:
        return marked_words(owned) if marked else counter_words(owned.counter)

    alike: dict[tuple[str, bool, str], list[str]] = {}
    for owner, own_counters in groupby(counters, lambda owned: owned.owner or ""):
        mob, _, number = owner.rpartition(" ")
        is_copy = bool(mob) and number.isdecimal()
        readings = ", ".join(map(words, own_counters))
        names = alike.setdefault((mob if is_copy else owner, is_copy, readings), [])
        names.append(number if names else owner)
    return [
        Text.assemble((f"{', '.join(names)}: " if names[0] else "", STRONG), readings)
        for (_, _, readings), names in alike.items()
    ]


def counters_view(counters: Sequence[Owned]) -> View:
    lines = [
        Flow(
            Text(f"{owner or 'The table'}: ", STRONG),
            (Text(marked_words(owned)) for owned in group),
        )
        for owner, group in groupby(counters, lambda owned: owned.owner)
    ]
    none = Text("No counters. Start one like this: count chase 0/5, or count NAME hp 18/18")
    return View({"counters": list(map(counter_data, counters))}, lines or [none])


def _limit_reached(count: Counted) -> str | None:
    """`max` or `zero`, if the counter is there. A new one that is typed there is not."""
    now = count.now.counter
    if now.value == now.max and (count.wanted > now.value or count.before):
        return "max"
    return "zero" if now.value <= 0 and (now.value or count.before or count.roll) else None


def _limit_news(count: Counted) -> list[Text]:
    now, reached = count.now.counter, _limit_reached(count)
    if reached == "max" and count.wanted > now.value:
        return [Text(f"stops at its maximum, with {count.wanted - now.value} left over", WARN)]
    if reached == "max":
        return [Text("at its maximum", WARN)]
    return [Text("below 0" if now.value else "at 0", BAD)] if reached else []


def _counted_lines(count: Counted) -> list[Flow]:
    now, before = count.now.counter, count.before
    working = Text()
    if before and count.direction:
        change = count.wanted - before.value
        working.append(f"{before.value} {'-' if count.direction < 0 else '+'} {abs(change)} → ")
    elif before and before.value != now.value:
        working.append(f"{before.value} → ")
    pieces = [working.append(now.reading, STRONG), *_limit_news(count)]
    if not before:
        pieces.append(Text("new", QUIET))
    if not count.now.pc and (now.public or (before and before.public)):
        pieces.append(Text("players see it" if now.public else "secret again", QUIET))
    if count.now.pc and (now.secret or (before and before.secret)):
        pieces.append(Text("secret" if now.secret else "players see it", QUIET))
    lines = [Flow(Text(f"{count.now.title}: "), pieces)]
    if count.roll:
        terms = [
            term_text(term) if term.faces else Text(signed(term.value)) for term in count.roll.terms
        ]
        total = [Text(f"{count.roll.total} in all")] if len(terms) > 1 else []
        if count.roll.total < 0 and count.wanted == (
            before.value if before and count.direction else 0
        ):
            total.append(Text("counts as 0", WARN))
        lines.append(Flow(Text("  Rolled ", QUIET), [*terms, *total]))
    return lines


def counted_view(counts: Sequence[Counted]) -> View:
    counters = [
        counter_data(count.now)
        | {
            "before": count.before.value if count.before else None,
            "reached": _limit_reached(count),
            "roll": roll_data(count.roll) if count.roll else None,
        }
        for count in counts
    ]
    return View(
        {"counters": counters}, [line for count in counts for line in _counted_lines(count)]
    )


def cleared_view(cleared: Sequence[Owned]) -> View:
    words = listed(f"{owned.title} ({owned.counter.reading})" for owned in cleared)
    data = {"counters": [], "cleared": list(map(counter_data, cleared))}
    return View(data, [Text(f"Cleared {words}.")])
