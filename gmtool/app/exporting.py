"""`export`: choosing the sheets and the format, and writing the file."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import OUTSIDE, Campaign
from gmtool.app.players.hindsight import known_to_players
from gmtool.app.players.sheets import public_sheet
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.settings import Settings
from gmtool.core.text.names import UNPRINTABLE, fold
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class
from gmtool.formats.writing import PublicNpc, Subject
from gmtool.store.disk import HISTORY_FOLDER, check_writable, replace_file
from gmtool.store.files import disk_error
from gmtool.store.migrations import FORMAT
from gmtool.store.notes import NOTES_FILE
from gmtool.store.settings import is_campaign
from gmtool.store.sheets import SHEET_FOLDER, sheet_document
from gmtool.store.state_files import STATE_FILES

_OWN_DATA = (*(file.path for file in STATE_FILES), NOTES_FILE, SHEET_FOLDER, HISTORY_FOLDER)


@value_class
class Export:
    subjects: tuple[Subject, ...]
    """For the players, these hold nothing that the players may not see."""
    format: str
    players: bool
    settings: Settings
    session: int
    output: Path | None
    blank: bool = False
    """Paper is to show no marks of play."""


def check_output(output: Path, root: Path) -> None:
    """No campaign's own data is ever written over, be it this campaign or another."""
    real = output.resolve()
    parts = (output, *output.parents, real, *real.parents)
    own = any(part.name.casefold() in _OWN_DATA and is_campaign(part.parent) for part in parts)
    # The campaign's folders may be links to somewhere else.
    if own or any(real.is_relative_to((root / name).resolve()) for name in _OWN_DATA):
        hint = f"Write somewhere outside {SHEET_FOLDER}/ and {HISTORY_FOLDER}/, under another name."
        raise GmError("against_rules", f"{output} is part of a campaign's own data.", hint)
    if output.is_dir():
        raise GmError("usage", f"{output} is a folder.", "Name a file in it.")
    if not output.parent.is_dir():
        raise GmError("disk", f"There is no folder {output.parent}.", "Make it first.")


def _for_players(character: Character) -> Subject:
    public = public_sheet(character)
    return public.traits or PublicNpc(public.name, public.game, public.condition, public.powers)


def _those_met(campaign: Campaign, sheets: dict[str, Character], *, named: bool) -> list[Character]:
    """Those whom the players know of. If the GM `named` them, she wants them all told of."""
    known = known_to_players(campaign)
    unknown = listed(sheet.name for key, sheet in sheets.items() if key not in known)
    chosen = [sheet for key, sheet in sheets.items() if named or key in known]
    if not chosen:
        message = f"The players haven't met {unknown}, so there is nothing to give them."
        raise GmError("nothing_to_do", message, "Name a character to export her all the same.")
    if unknown and named:
        campaign.note(f"This tells the players of {unknown}: hidden, inactive or unmet.")
    elif unknown:
        campaign.note(f"Left out {unknown}: hidden, inactive or unmet. Name one to export her.")
    return chosen


def choose(
    campaign: Campaign, keys: Sequence[str], form: str, output: Path | None, *, players: bool
) -> Export:
    """With no `keys`, everyone."""
    if output:
        check_output(output, campaign.files.root)
        if f"{OUTSIDE}{output}" in keys:
            raise GmError("against_rules", f"{output} is the sheet itself.", "Name another file.")
    if keys:
        sheets = {key: campaign.get(key) for key in keys}
    else:
        sheets = dict(
            sorted(campaign.sheets(), key=lambda pair: (not pair[1].pc, fold(pair[1].name)))
        )
    if not sheets:
        raise GmError("nothing_to_do", "The campaign has no characters.", "Try create.")
    if players:
        subjects = tuple(map(_for_players, _those_met(campaign, sheets, named=bool(keys))))
    else:
        subjects = tuple(sheets.values())
    return Export(subjects, form, players, campaign.settings, campaign.files.session.number, output)


def _json_value(subject: Subject) -> dict[str, Any]:
    if not isinstance(subject, PublicNpc):
        return sheet_document(subject)
    powers = [
        {
            "name": power.name,
            "text": power.text,
            "downside": power.downside,
            "against": dict(power.against),
        }
        for power in subject.powers
    ]
    return {"format": FORMAT} | vars(subject) | {"powers": powers}


def as_json(subjects: Sequence[Subject]) -> str:
    """One character is her sheet. Several are a list of sheets, under a version of its own."""
    sheets = list(map(_json_value, subjects))
    document = sheets[0] if len(sheets) == 1 else {"format": FORMAT, "characters": sheets}
    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    # JSON itself escapes only the first 32 of the characters that a terminal obeys.
    return UNPRINTABLE.sub(
        lambda sign: "\n" if sign[0] == "\n" else json.dumps(sign[0])[1:-1], text
    )


def save(context: Context, output: Path, document: str, form: str) -> None:
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    data = document.encode("utf-8-sig" if form == "csv" else "utf-8", "replace")
    try:
        if output.exists() and not output.is_file():
            output.write_bytes(data)  # A device or a pipe mustn't be renamed over.
            return
        target, existed = output.resolve(), output.exists()
        check_writable(target)
        replace_file(target, data)
    except OSError as error:
        raise disk_error(error, f"write {output}") from None
    if existed:
        context.note(f"That replaced the earlier {output.name}.")
