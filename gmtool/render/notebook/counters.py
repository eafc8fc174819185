"""Counters, listed and changed."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from gmtool.app.notebook.counters import Counted
from gmtool.app.notebook.owners import Owned
from gmtool.core.text.phrases import listed, signed
from gmtool.render.notebook.readings import counter_data, marked_words
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, View
from gmtool.render.terms import roll_data, term_text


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
