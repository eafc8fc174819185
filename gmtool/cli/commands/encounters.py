"""The `encounter` command."""

from typing import Annotated

from gmtool.app import encounters
from gmtool.app.campaign.prepared import note_usual_copies
from gmtool.app.odds.fights import encounter_odds, party_against
from gmtool.cli.commands.fights import parse_entries
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import (
    EXTRAS,
    RARE,
    USUAL,
    JoiningOptions,
    SheetOptions,
    Words,
    argument,
    option,
    switch,
)
from gmtool.cli.parse.copies import name_and_count
from gmtool.cli.parse.names import split_encounter
from gmtool.cli.typer_bridge import Group
from gmtool.core.errors import GmError
from gmtool.core.text.names import same_name
from gmtool.render.encounters import encounter_view, encounters_view, removed_view


def encounter(
    call: Invocation,
    words: Annotated[Words, argument("[ENCOUNTER [NAME[:COPIES]...]]")] = None,
    note: Annotated[str | None, option("--note", "TEXT", "For you, when it starts.")] = None,
    drop: Annotated[Words, option("--drop", "NAME[:COPIES]", "Take someone out.")] = None,
    rename: Annotated[str | None, option("--rename", "NEW", "Give it another name.", RARE)] = None,
    reveal: Annotated[bool, switch("--reveal", "Those named start in view.", RARE)] = False,
    remove: Annotated[bool, switch("--remove", "Remove the whole encounter.")] = False,
    usual: Annotated[bool, USUAL] = False,
    *,
    joining: Annotated[JoiningOptions, Group()],
    sheet: Annotated[SheetOptions, EXTRAS],
) -> None:
    """Prepare a fight ahead, and see its odds.

    Naming fighters makes it, or adds to it. fight start ENCOUNTER plays it, with the party.

    gmtool encounter docks baron thug:4 --note "They want the crate"
    gmtool encounter docks
    """
    if reveal and joining.hidden:
        raise GmError("usage", "--hidden and --reveal are opposites.", "Give one of them.")
    describes = reveal or joining != JoiningOptions() or sheet != SheetOptions()
    revises = describes or note is not None or rename is not None or bool(drop)
    if not words:
        if revises or remove:
            hint = "Try: encounter docks thug:4"
            raise GmError("usage", "encounter needs the ENCOUNTER's name.", hint)
        call.do(encounters_view, encounters.every_encounter)
        return
    with call.open() as campaign:
        name, rest = split_encounter(campaign, words)
        if remove and (rest or revises):
            hint = "To take out one fighter, use --drop NAME."
            raise GmError("usage", "--remove takes only the ENCOUNTER's name.", hint)
        if remove:
            view = removed_view(encounters.remove(campaign, name))
        elif rest or revises:
            known = {} if joining.new else encounters.extras_of(campaign, name)
            extras = [word for word in rest if same_name(word, known)]
            others = [word for word in rest if word not in extras]
            entries = parse_entries(campaign, others, sheet, new=joining.new, preparing=name)
            joins = others or sheet != SheetOptions() or (describes and not extras)
            revision = encounters.Revision(
                list(entries) if joins else (),
                joining.stance,
                list(map(name_and_count, drop or ())),
                note,
                extras,
                reveal,
                rename,
            )
            view = encounter_view(encounters.revise(campaign, name, revision))
        else:
            view = None
            shown = encounters.find_encounter(campaign, name)
            for member in shown.encounter.members:
                note_usual_copies(campaign, member.dice, member.copies)
            matchup = party_against(campaign, shown.encounter, usual=usual)
    if view is None:  # The simulation needs no lock.
        odds = encounter_odds(matchup, call.context.dice) if matchup else None
        view = encounter_view(shown, odds)
    call.show(view)
