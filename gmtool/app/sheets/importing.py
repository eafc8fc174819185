"""`import`: saving all the characters that were read as one step, or none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.combat.lasting import follow_gifts
from gmtool.app.notebook.prepared import check_no_encounter
from gmtool.app.sheets.reveals import keeping_secrets
from gmtool.app.sheets.saving import name_cautions, update_copies
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import new_cautions, rules_of
from gmtool.core.notebook.counters import counter_named
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import listed
from gmtool.formats.games.reading import sheet_reader
from gmtool.formats.read.characters import FileReading
from gmtool.formats.read.clues import Reading, Remark
from gmtool.store.history.entries import Entry


@frozen
class Arrival:
    file: str
    reading: Reading
    replaces: str = ""
    """The name of the character whose sheet this one takes."""


@frozen
class Imported:
    files: dict[str, FileReading]
    arrivals: tuple[Arrival, ...]
    saved: bool


def _where(arrival: Arrival) -> str:
    return arrival.file + (f", line {arrival.reading.line}" if arrival.reading.line else "")


def _check_distinct(arrivals: Sequence[Arrival]) -> None:
    firsts: dict[str, Arrival] = {}
    for arrival in arrivals:
        name = arrival.reading.character.name
        if (first := firsts.setdefault(fold(name), arrival)) is not arrival:
            message = f"{_where(arrival)}: {name} is also in {_where(first)}."
            raise GmError("duplicate_name", message, "Rename one of them, or leave one out.")


def _holders(campaign: Campaign) -> dict[str, str]:
    """Each name that is taken, with its holder's key. Built once, so that time stays linear."""
    keys = campaign.files.keys
    holders = {fold(key): key for key in keys} | {fold(campaign.name(key)): key for key in keys}
    seats = campaign.fight.seats if campaign.fight else ()
    return holders | {fold(seat.name): seat.key for seat in seats if seat.copy}


def _has_secrets(one: Character) -> bool:
    powers = one.powers if isinstance(one, Combatant) else ()
    return bool(one.gm_notes) or any(power.gm_text or power.gm_downside for power in powers)


def _losses(before: Character, after: Character) -> Iterator[str]:
    if _has_secrets(before) and not _has_secrets(after):
        yield "The old sheet had GM-only text, and this one has none."
    if isinstance(before, Combatant) and isinstance(after, Combatant):
        if any(before.wounds) and not any(after.wounds):
            yield "The old sheet had wounds, and this one has none."
        rules = rules_of(before.game)
        if rules.points(before) and not rules_of(after.game).points(after):
            yield f"The old sheet had {rules.currency}s, and this one has none."
    if before.role != after.role:
        yield f"The old sheet said {before.role.upper()}, and this one says {after.role.upper()}."


def _replace(campaign: Campaign, key: str, one: Character) -> list[str]:
    """Put `one` on an old sheet, keeping the fight in step. Returns what the GM should know."""
    if key.startswith(COPY):
        message = f"The name {one.name} is taken, by a copy in the fight."
        raise GmError("duplicate_name", message, "Rename it, or use fight remove first.")
    try:
        before = campaign.get(key)
    except GmError:
        before = None  # Replacing is a way to mend a broken sheet.
    one = keeping_secrets(before, one, campaign.note) if before else one
    if before:
        # Counters are kept at the table, so a player's new sheet rarely has them all.
        kept = (old for old in before.counters if not counter_named(one.counters, old.name))
        one = replace(one, counters=(*one.counters, *kept))
    seat, old_name = campaign.seat(key), before.name if before else one.name
    if isinstance(one, Combatant):
        update_copies(campaign, before or one, one)
    elif seat or (campaign.fight and old_name in campaign.fight.mobs()):
        message = f"{old_name} is in the fight, where a {GAMES[one.game].name} character can't be."
        raise GmError("wrong_game", message, "Use fight remove or fight end first.")
    campaign.files.put(key, one)
    if before:
        follow_gifts(campaign, key, before, one)
    if seat:
        # As with `wound`, the new sheet's marks count at once.
        same = isinstance(before, Combatant) and before.wounds == campaign.combatant(key).wounds
        stance = seat.stance if same else replace(seat.stance, began=None)
        campaign.set_seat(replace(seat, name=one.name, stance=stance))
    return list(_losses(before, one)) if before else []


def import_characters(
    campaign: Campaign, files: dict[str, FileReading], *, dry_run: bool, overwrite: bool
) -> Imported:
    arrivals = [Arrival(file, one) for file, read in files.items() for one in read.readings]
    _check_distinct(arrivals)
    settings, holders = campaign.settings, _holders(campaign)
    names = [arrival.reading.character.name for arrival in arrivals]
    if not overwrite and (clashes := [name for name in names if fold(name) in holders]):
        message = f"The campaign has {listed(clashes)} already."
        if not dry_run:
            hint = "Nothing was imported. Add --replace to write over them, or rename them."
            raise GmError("duplicate_name", message, hint)
        campaign.note(f"{message} The import itself will need --replace.")
    keys = []
    for at, arrival in enumerate(arrivals):
        one, holder = arrival.reading.character, holders.get(fold(names[at]))
        check_no_encounter(campaign, one.name)
        cautions, replaces = name_cautions(one.name), ""
        cautions += [caution.text for caution in new_cautions(one, None, settings.budget)]
        if holder:
            replaces = campaign.name(holder)
            cautions += _replace(campaign, holder, one)
        keys.append(holder or campaign.files.add(one))
        warnings = (*arrival.reading.warnings, *(Remark(0, text) for text in cautions))
        reading = replace(arrival.reading, character=campaign.get(keys[-1]), warnings=warnings)
        arrivals[at] = Arrival(arrival.file, reading, replaces)
    if converted := [one.reading.character for one in arrivals if one.reading.converted]:
        parent = sheet_reader(converted[0].game).converts
        campaign.note(
            f"Converted from {GAMES[parent].name} to {GAMES[converted[0].game].name}: "
            f"{listed((one.name for one in converted), most=6)}. "
            f"With --game {parent}, a sheet keeps its own attributes and skills."
        )
    if not dry_run:
        entry = Entry("import", f"Imported {listed(names, most=6)}", tuple(keys))
        campaign.commit(entry, undoable=True)
    return Imported(files, tuple(arrivals), saved=not dry_run)
