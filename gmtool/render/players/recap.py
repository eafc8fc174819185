"""A game session's recap, in Markdown."""

from collections.abc import Iterator
from itertools import groupby

from gmtool.app.players.recap import Recap
from gmtool.core.text.phrases import listed
from gmtool.formats.escapes import markdown_text
from gmtool.render.terminal import View


def _blocks(recap: Recap) -> Iterator[str]:
    about = f": {markdown_text(recap.about)}" if recap.about else ""
    yield f"# Game session {recap.session}{about}"
    yield f"*{listed(recap.days)}*" if recap.events else "Nothing has happened yet."
    for at, (_, group) in enumerate(groupby(recap.events, lambda event: id(event.scene))):
        events = list(group)
        if (scene := events[0].scene).fight:
            yield "## A fight"
            if scene.fighters:
                yield f"With {markdown_text(listed(scene.fighters.values(), most=20))}."
        elif at:
            yield "## Afterward"
        for number, part in groupby(events, lambda event: event.round):
            if number:
                yield f"### Round {number}"
            lines = (" ".join(line.split()) for event in part for line in event.lines)
            yield "\n".join(f"- {markdown_text(line)}" for line in lines)


def recap_view(recap: Recap) -> View:
    document = "\n\n".join(_blocks(recap)) + "\n"
    return View({"session": recap.session, "markdown": document}, document=document)
