"""The encounters that are prepared, as other commands need them."""

from collections.abc import Iterator
from dataclasses import replace
from string import digits

from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.fight import Encounter, Member, Seat
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import fold, same_name
from gmtool.core.text.phrases import listed
from gmtool.store.state_files import ENCOUNTERS


def prepared(campaign: Campaign) -> tuple[Encounter, ...]:
    """For a command that has other work to do, and so goes on if the file won't read."""
    try:
        return campaign.files.state(ENCOUNTERS)
    except GmError as error:
        campaign.note(f"Left out the encounters: {error.message}")
        return ()


def encounter_called(campaign: Campaign, name: str) -> Encounter | None:
    for encounter in prepared(campaign):
        if fold(encounter.name) == fold(name):
            return encounter
    return None


def sheet_of(campaign: Campaign, member: Member) -> str | None:
    """The key of her sheet, even if its file was renamed. None for an extra, or if it is gone."""
    if member.extra:
        return None
    keys = campaign.files.keys
    if member.key in keys:
        return member.key
    return same_name(member.key, keys) or same_name(member.name, keys)


def cast(campaign: Campaign, encounter: Encounter) -> Iterator[tuple[Member, Combatant]]:
    """Each member as she would come in today. The GM is told of any who can't come."""
    for member in encounter.members:
        key = sheet_of(campaign, member)
        if member.extra:
            yield member, member.extra
        elif key is None:
            campaign.note(f"{member.name}'s sheet is gone, so {encounter.name} is without it.")
        else:
            character = campaign.fighter(key).character
            model = character.copied(character.name) if member.copies else character
            yield replace(member, key=key, name=character.name), model


def note_usual_copies(campaign: Campaign, dice: str, copies: int | None) -> None:
    if dice:
        campaign.note(f"The odds take {dice} as {copies}, its average.")


def seated(campaign: Campaign, encounter: Encounter) -> tuple[str, ...]:
    """The keys of those in the running fight who are like its members."""
    keys = {sheet_of(campaign, member) for member in encounter.members}
    names = {fold(member.name) for member in encounter.members}
    seats = campaign.need_fight().seats

    def is_alike(seat: Seat) -> bool:
        unnumbered = seat.name.rstrip(digits).rstrip() if seat.copy else seat.name
        return seat.key in keys or not names.isdisjoint(
            map(fold, (seat.mob or seat.name, unnumbered))
        )

    alike = list(filter(is_alike, seats))
    if alike:
        return tuple(seat.key for seat in alike)
    hint = f'Use fight add "{encounter.name}".'
    raise GmError("against_rules", f"No one of {encounter.name} is in the fight.", hint)


def follow_renaming(campaign: Campaign, key: str, new_key: str, name: str) -> None:
    """Rename a character in every encounter. Call this while her sheet still has its old key."""

    def followed(member: Member) -> Member:
        if sheet_of(campaign, member) == key:
            return replace(member, key=new_key, name=name)
        return member

    before = prepared(campaign)
    after = tuple(
        replace(encounter, members=tuple(map(followed, encounter.members))) for encounter in before
    )
    if after != before:
        campaign.files.set_state(ENCOUNTERS, after)


def tell_of_leaving(campaign: Campaign, key: str) -> None:
    hers = [
        encounter.name
        for encounter in prepared(campaign)
        if any(sheet_of(campaign, member) == key for member in encounter.members)
    ]
    if hers:
        campaign.note(f"{campaign.name(key)} will be missing from the encounter {listed(hers)}.")


def check_no_encounter(campaign: Campaign, name: str) -> None:
    """A character can't take an encounter's name."""
    if taken := encounter_called(campaign, name):
        message = f"The name {taken.name} is taken, by an encounter."
        raise GmError("duplicate_name", message, "Choose another name, or remove the encounter.")
