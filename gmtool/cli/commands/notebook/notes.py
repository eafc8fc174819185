"""The `note` command."""

from typing import Annotated

from gmtool.app.campaign.opened import Campaign
from gmtool.app.notebook import notes
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import Words, argument, number, option, switch
from gmtool.cli.parse.notebook.notes import notes_about, split_subject, subject
from gmtool.core.errors import GmError
from gmtool.render.notebook.notes import noted_view, notes_view
from gmtool.render.terminal import View


def note(
    call: Invocation,
    words: Annotated[Words, argument("[NAME:] [TEXT...]")] = None,
    public: Annotated[
        bool, switch("--public/--secret", "Put it in the recap and on the players' page, or not.")
    ] = False,
    find: Annotated[str | None, option("--find", "WORDS", "Search all the notes.")] = None,
    last: Annotated[
        int | None, number("--last", 1, 1_000_000, f"How many to read; {notes.LATEST} by default.")
    ] = None,
) -> None:
    """Jot something down, or read your notes.

    A note is yours alone unless it is --public. Options come before the text.
    With no text, it lists the latest notes, or those about NAME. They are kept in notes.md.

    gmtool note the mayor knows about the ship
    gmtool note --public shade: owes the Baron a favor
    gmtool note shade:
    gmtool note --find ship
    """
    text = " ".join(words or ())
    word, rest = split_subject(text)

    def work(campaign: Campaign) -> View:
        hers = notes_about(campaign, word) if rest == "" else None
        if words and hers is None and find is None:
            if last is not None:
                raise GmError("usage", "--last is for reading notes.", "Leave it out.")
            key = subject(campaign, word) if rest else None
            if "--public" in text.split() and not public:
                campaign.note("That --public is part of the text, since options come first.")
            written = rest if key and rest else text
            return noted_view(notes.add_note(campaign, written, key, public=public))
        found = notes.every_note(campaign) if hers is None else hers
        if find is not None:
            found = notes.matching(found, find if hers is not None else f"{find} {text}")
        found = [one for one in found if one.public or not public]
        narrowed = public or find is not None or hers is not None
        most = last or (None if narrowed else notes.LATEST)
        return notes_view(found, most, narrowed=narrowed)

    call.do(lambda view: view, work)
