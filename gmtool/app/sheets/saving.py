"""`create`, `edit` and `remove`: the life of a sheet."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from gmtool.app.campaign.naming import PARTY
from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.combat.lasting import follow_gifts
from gmtool.app.notebook import notes, prepared
from gmtool.app.sheets.reveals import keeping_secrets
from gmtool.core.budget import Budget
from gmtool.core.combat.wounds import move_to_track
from gmtool.core.dice.one_off import needs_no_character
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import Caution, new_cautions
from gmtool.core.text.names import clean_name, fold
from gmtool.core.text.phrases import listed, quoted
from gmtool.store.documents.sheet_names import sheet_path, slug
from gmtool.store.documents.sheets import normalized
from gmtool.store.history.entries import Entry


@frozen
class Saved:
    character: Character
    ladder: str
    summary: str
    budget: Budget = ()


def name_holder(campaign: Campaign, name: str) -> str | None:
    """The key of whoever has this name already. Only sheets with a like file name are read."""
    wanted = fold(name)
    for seat in campaign.fight.seats if campaign.fight else ():
        if seat.copy and wanted == fold(seat.name):
            return seat.key
    for key in campaign.files.keys:
        stem = fold(key)
        alike = stem in wanted or wanted in stem or key == slug(name)
        if stem == wanted or (alike and fold(campaign.name(key)) == wanted):
            return key
    return None


def check_name(campaign: Campaign, name: str, own_key: str | None = None) -> None:
    holder = name_holder(campaign, name)
    if holder is None and own_key and campaign.seat(own_key):
        # A mob's name would hide a fighter who took it.
        mobs = campaign.need_fight().mobs()
        holder = next(
            (seats[0].key for mob, seats in mobs.items() if fold(mob) == fold(name)), None
        )
    if holder not in (None, own_key):
        where = "the fight" if holder.startswith(COPY) else sheet_path(holder)
        raise GmError(
            "duplicate_name",
            f"The name {name} is taken, in {where}.",
            "Choose another name, or change that character with edit.",
        )
    prepared.check_no_encounter(campaign, name)
    for caution in name_cautions(name):
        campaign.note(caution)


def name_cautions(name: str) -> list[str]:
    if needs_no_character(name.split()) or fold(name) in (PARTY, "vs"):
        return [f"In a roll, {name} would mean something else. Type '@{slug(name)}' there."]
    return []


def _heed(campaign: Campaign, cautions: Sequence[Caution], binding: bool) -> None:
    for caution in cautions:
        if binding and caution.refusal:
            raise GmError(caution.refusal, caution.text, fix=caution.fix)
        campaign.note(caution.text)


def create_sheet(
    campaign: Campaign, character: Character, budget: Budget | None = None, force: bool = False
) -> Saved:
    """Save a new character. The one-line form and the wizard both end here."""
    character, limit = normalized(character), campaign.settings.budget if budget is None else budget
    check_name(campaign, character.name)
    _heed(campaign, new_cautions(character, None, limit), binding=character.pc and not force)
    summary = f"Created {character.name}"
    campaign.commit(Entry("create", summary, (campaign.files.add(character),)))
    return Saved(character, campaign.settings.ladder, summary, limit if character.pc else ())


def likeness(campaign: Campaign, key: str, name: str) -> Character:
    """An unhurt double of a character, whom no one plays yet."""
    double = campaign.get(key).unhurt()
    # A public counter would tell the players her name.
    counters = tuple(replace(one, public=False) for one in double.counters)
    return replace(double, name=clean_name(name), player="", active=True, counters=counters)


def save_edit(
    campaign: Campaign,
    key: str,
    character: Character,
    summary: str = "",
    *,
    force: bool = False,
    revealing: Collection[str] = (),
) -> Saved:
    """Replace a character, keeping her file's name and her place in the fight in step."""
    campaign.need_inside(key)
    before = campaign.get(key)
    character = normalized(keeping_secrets(before, character, campaign.note, revealing))
    _tell_of_replaced_notes(campaign, before, character)
    _heed(campaign, new_cautions(character, before), binding=character.pc and not force)
    if isinstance(character, Combatant):
        update_copies(campaign, before, character)
    new_key = key
    if character.name != before.name:
        check_name(campaign, character.name, key)
        summary = f"Renamed {before.name} to {character.name}"
        notes.follow_renaming(campaign, key, before.name, character.name)
        if not key.startswith(COPY) and slug(character.name).casefold() != key.casefold():
            new_key = _move(campaign, key, character)
    campaign.put(new_key, character)
    follow_gifts(campaign, key, before, character, new_key)
    summary = summary or f"Edited {character.name}"
    if character == before:
        summary = f"Nothing changed for {character.name}"
    else:
        renamed_from = key if new_key != key else ""
        campaign.commit(Entry("edit", summary, (new_key,), renamed_from=renamed_from))
    return Saved(character, campaign.settings.ladder, summary)


def _tell_of_replaced_notes(campaign: Campaign, before: Character, after: Character) -> None:
    for what, old, new, option in (
        ("notes", before.notes, after.notes, "--add-notes"),
        ("GM notes", before.gm_notes, after.gm_notes, "--add-gm-notes"),
    ):
        if not new.startswith(old):
            campaign.note(
                f"That replaced {before.name}'s {what}: {quoted(' '.join(old.split()), 200)}. "
                f"To add to them instead, undo and use edit {option} TEXT."
            )


def _move(campaign: Campaign, key: str, character: Character) -> str:
    seat = campaign.seat(key)
    new_key = campaign.files.add(character)
    prepared.follow_renaming(campaign, key, new_key, character.name)
    campaign.files.delete(key)
    if seat:
        campaign.set_seat(replace(seat, key=new_key, name=character.name), key)
    for other in campaign.fight.seats if campaign.fight else ():
        campaign.set_seat(other.retargeted(key, new_key))
    return new_key


def update_copies(campaign: Campaign, before: Character, model: Combatant) -> None:
    """Copies follow their sheet, and keep their own names, wounds, effects, counters and uses."""
    mob = before.name
    states = {p.name: p.state for p in before.powers} if isinstance(before, Combatant) else {}
    seats = campaign.fight.mobs().get(mob, []) if campaign.fight else []
    for seat in seats:
        own = campaign.combatant(seat.key)
        wounds = move_to_track(model.track, own.wounds)
        copy = replace(model.copied(own.name), wounds=wounds, effects=own.effects)
        copy = replace(copy, counters=own.counters)
        # A switch or a count that this very edit changed is meant for them all.
        kept = {p.name for p in model.powers if states.get(p.name, p.state) == p.state}
        for power in (one for one in own.powers if one.name in kept):
            copy = copy.with_power((copy.power(power.name) or power).in_state(power.state))
        campaign.put(seat.key, copy)
        follow_gifts(campaign, seat.key, own, copy)
    if seats:
        campaign.note(f"That is the {mob} sheet. Its copies in the fight changed with it.")


def remove(campaign: Campaign, keys: tuple[str, ...]) -> list[str]:
    """Returns the names removed. A broken sheet can be removed too, and undo restores it."""
    names = [campaign.name(key) for key in keys]
    for key, name in zip(keys, names, strict=True):
        campaign.need_inside(key)
        with suppress(GmError):
            follow_gifts(campaign, key, campaign.get(key), None)
        if campaign.seat(key):
            campaign.unseat(key)
            campaign.note(f"{name} leaves the fight.")
        elif campaign.fight and name in campaign.fight.mobs():
            campaign.note(f"The copies of {name} stay in the fight. fight remove takes them out.")
        if not key.startswith(COPY):
            prepared.tell_of_leaving(campaign, key)
            campaign.files.delete(key)
    campaign.commit(Entry("remove", f"Removed {listed(names)}", keys))
    return names
