"""From what the GM typed to the characters she means."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import OUTSIDE, Campaign
from gmtool.app.campaign.prepared import encounter_called, seated
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import ambiguous, best_matches, fold, same_name, unknown
from gmtool.core.text.phrases import listed, quoted
from gmtool.core.value_class import value_class
from gmtool.store.settings import user_path
from gmtool.store.sheets import SHEET_FOLDER

PARTY = "party"


@value_class
class Named:
    """One character, or a group: a mob's copies (standing or not) or the party."""

    keys: tuple[str, ...]
    group: str | None = None

    @property
    def is_mob(self) -> bool:
        return self.group not in (None, PARTY)


Entering = tuple[Named, int | None]
"""Who joins a fight, and how many copies of her if she doesn't come in person."""


def known_names(campaign: Campaign, mobs: bool) -> dict[str, Named]:
    """Sheets go by their file names, so that finding one reads none of the others."""
    found = {key: Named((key,)) for key in campaign.files.keys}
    if campaign.fight is None:
        return found
    for seat in campaign.fight.seats:
        if seat.copy and seat.mob is None:
            found[seat.name] = Named((seat.key,))
    for mob, seats in campaign.fight.mobs().items():
        sheet = same_name(mob, campaign.files.keys)
        if mobs or sheet is None:
            found.pop(sheet or "", None)
            found[mob] = Named(tuple(seat.key for seat in seats), mob)
    return found


def find_copy(campaign: Campaign, text: str) -> Named | None:
    """A copy by her full name, or by a prefix and her number (`t3`)."""
    copies = [seat for seat in campaign.fight.seats if seat.mob] if campaign.fight else []
    if named := next((seat for seat in copies if fold(seat.name) == fold(text)), None):
        return Named((named.key,))
    numbered = re.fullmatch(r"(.*[^0-9])([0-9]+)", fold(text))
    if not copies or not numbered or same_name(text, campaign.files.keys):
        return None
    mobs = {s.mob: s for s in copies if s.mob and s.key.endswith(f"-{numbered[2]}")}
    matches = best_matches(numbered[1], mobs)
    if len(matches) > 1:
        raise ambiguous(text, [mobs[mob].name for mob in matches])
    return Named((mobs[matches[0]].key,)) if matches else None


def _path(campaign: Campaign, text: str) -> Named:
    path = user_path(text)
    inside = path.parent.resolve() == (campaign.files.root / SHEET_FOLDER).resolve()
    key = path.stem if inside and path.stem in campaign.files.keys else f"{OUTSIDE}{path}"
    campaign.get(key)
    return Named((key,))


def _party(campaign: Campaign) -> Named:
    keys = tuple(key for key, one in campaign.sheets() if one.pc and one.active)
    if not keys:
        raise GmError("unknown_name", "The party has no active PC.", "Make one with create.")
    return Named(keys, PARTY)


def find(
    campaign: Campaign, text: str, *, fighters_first: bool = False, mobs: bool = True
) -> Named:
    """Whom `text` names. With `mobs` off, a mob's name means the sheet it was copied from."""
    if text.strip().lower() == PARTY:
        return _party(campaign)
    if fighters_first and campaign.fight and (encounter := encounter_called(campaign, text)):
        return Named(seated(campaign, encounter), encounter.name)
    name = text.removeprefix("@")
    is_path = text.lower().endswith(".json") and not same_name(text, campaign.files.keys)
    if is_path:
        return _path(campaign, text)
    if copy := find_copy(campaign, name):
        return copy
    candidates = known_names(campaign, mobs)
    matches = best_matches(name, candidates)
    if not matches:
        # A sheet renamed by hand no longer matches its file name, so look inside them all.
        candidates = {_shown(campaign, known, found): found for known, found in candidates.items()}
        matches = best_matches(name, candidates)
    if not matches and fold(name).endswith("s"):
        matches = [known for known in candidates if fold(known) == fold(name)[:-1]]  # `thugs`
    if len(matches) > 1 and fighters_first:
        matches = [m for m in matches if campaign.seat(candidates[m].keys[0])] or matches
    if len(matches) > 1:
        raise ambiguous(name, [_shown(campaign, match, candidates[match]) for match in matches])
    if not matches:
        copies = [seat.name for seat in campaign.fight.seats if seat.mob] if campaign.fight else []
        error = unknown(f"No one here is called {quoted(name)}.", name, [*candidates, *copies])
        error.hint = error.hint if candidates else "Make one with create."
        if campaign.context.location.practice:
            error.hint += " This is the practice campaign; -C DIR names another."
        raise error
    return candidates[matches[0]]


def _shown(campaign: Campaign, known_as: str, found: Named) -> str:
    return known_as if found.group else campaign.name(found.keys[0])


def only(campaign: Campaign, found: Named) -> str:
    """The key of the one character meant. A group of several asks which."""
    if len(found.keys) > 1:
        raise GmError(
            "ambiguous_name",
            f"Which one: {listed(map(campaign.name, found.keys), 'or')}?",
            "Name one." if found.group == PARTY else "Add its number, as in t3 for Thug 3.",
        )
    return found.keys[0]


def find_one(
    campaign: Campaign, text: str, *, fighters_first: bool = False, mobs: bool = True
) -> str:
    return only(campaign, find(campaign, text, fighters_first=fighters_first, mobs=mobs))


def members(campaign: Campaign, found: Named) -> tuple[str, ...]:
    """All of the party, or else the one character meant."""
    return found.keys if found.group == PARTY else (only(campaign, found),)


def model_for_copies(campaign: Campaign, found: Named) -> Combatant:
    """More of a mob come from its sheet if there is one, or else are like those already here."""
    if not found.is_mob:
        return campaign.fighter(only(campaign, found)).character
    sheet = same_name(found.group or "", campaign.files.keys)
    return replace(campaign.combatant(sheet or found.keys[0]), name=found.group or "")


def standing(campaign: Campaign, found: Named) -> list[str]:
    """The one named, or those of a group who are still up. The party's fallen are named."""
    if found.group is None:
        return list(found.keys)
    keys = [key for key in found.keys if campaign.is_standing(key)]
    if found.group == PARTY:
        leave_out(campaign, [key for key in found.keys if key not in keys], "down")
    if not keys:
        raise GmError(
            "against_rules",
            f"No {'one in the party' if found.group == PARTY else found.group} is standing.",
            "Name one in particular.",
        )
    return keys


def leave_out(campaign: Campaign, keys: Sequence[str], reason: str) -> None:
    if keys:
        campaign.note(f"Left out {listed(map(campaign.name, keys))}: {reason}.")


def narrowed(campaign: Campaign, found: Named, able: Sequence[str], reason: str) -> Named:
    """The party, less those who can't do the thing. Any other name is left as it is."""
    if found.group != PARTY:
        return found
    leave_out(campaign, [key for key in found.keys if key not in able], reason)
    if not able:
        raise GmError(
            "against_rules", f"That leaves out the whole party: {reason}.", "Name someone."
        )
    return Named(tuple(able), PARTY)


def in_the_fight(campaign: Campaign, found: Named) -> Named:
    """While any of the party is fighting, `party` means those who are."""
    seated = [key for key in found.keys if campaign.seat(key)]
    return narrowed(campaign, found, seated, "not in the fight") if seated else found


def find_combatants(
    campaign: Campaign, text: str, *, fighters_first: bool = False, mobs: bool = True
) -> Named:
    found = find(campaign, text, fighters_first=fighters_first, mobs=mobs)
    if found.group != PARTY:
        return found
    able = [key for key in found.keys if isinstance(campaign.get(key), Combatant)]
    # No one expects those of a game with no combat here, so they go unmentioned.
    return Named(tuple(able), PARTY) if able else narrowed(campaign, found, (), "no combat")


def find_fighters(campaign: Campaign, text: str) -> Named:
    """Whom `text` names in the running fight. A stranger to it is refused."""
    campaign.need_fight()
    found = find_combatants(campaign, text, fighters_first=True)
    found = narrowed(
        campaign, found, [k for k in found.keys if campaign.seat(k)], "not in the fight"
    )
    for key in found.keys:
        if not campaign.seat(key):
            raise stranger(campaign, key)
    return found


def stranger(campaign: Campaign, key: str, or_else: str = "") -> GmError:
    name = campaign.fighter(key).name
    return GmError(
        "against_rules", f"{name} isn't in the fight.", f'Use fight add "{name}"{or_else}.'
    )
