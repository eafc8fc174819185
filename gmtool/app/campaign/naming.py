"""From what the GM typed to the characters she means."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import OUTSIDE, Campaign
from gmtool.app.campaign.prepared import encounter_called, seated
from gmtool.core.combat.fight import Seat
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
    """Whom each name means. Sheets go by their file names, so that none has to be read."""
    names = {key: Named((key,)) for key in campaign.files.keys}
    if campaign.fight is None:
        return names
    for seat in campaign.fight.seats:
        if seat.copy and seat.mob is None:
            names[seat.name] = Named((seat.key,))
    for mob, seats in campaign.fight.mobs().items():
        sheet = same_name(mob, campaign.files.keys)
        if mobs or sheet is None:
            names.pop(sheet or "", None)
            names[mob] = Named(tuple(seat.key for seat in seats), mob)
    return names


def _mob_seats(campaign: Campaign) -> list[Seat]:
    return [seat for seat in campaign.fight.seats if seat.mob] if campaign.fight else []


def find_copy(campaign: Campaign, text: str) -> Named | None:
    """A copy by her full name, or by a prefix and her number (`t3`)."""
    copies = _mob_seats(campaign)
    for seat in copies:
        if fold(seat.name) == fold(text):
            return Named((seat.key,))
    numbered = re.fullmatch(r"(.*[^0-9])([0-9]+)", fold(text))
    if not copies or not numbered or same_name(text, campaign.files.keys):
        return None
    mobs = {seat.mob: seat for seat in copies if seat.mob and seat.key.endswith(f"-{numbered[2]}")}
    matches = best_matches(numbered[1], mobs)
    if len(matches) > 1:
        raise ambiguous(text, [mobs[mob].name for mob in matches])
    return Named((mobs[matches[0]].key,)) if matches else None


def _find_by_path(campaign: Campaign, text: str) -> Named:
    path = user_path(text)
    inside = path.parent.resolve() == (campaign.files.root / SHEET_FOLDER).resolve()
    key = path.stem if inside and path.stem in campaign.files.keys else f"{OUTSIDE}{path}"
    campaign.get(key)
    return Named((key,))


def _party(campaign: Campaign) -> Named:
    keys = tuple(key for key, character in campaign.sheets() if character.pc and character.active)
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
        return _find_by_path(campaign, text)
    if copy := find_copy(campaign, name):
        return copy
    candidates = known_names(campaign, mobs)
    matches = best_matches(name, candidates)
    if not matches:
        # A sheet renamed by hand no longer matches its file name, so look inside them all.
        candidates = {
            _shown_name(campaign, known, named): named for known, named in candidates.items()
        }
        matches = best_matches(name, candidates)
    if not matches and fold(name).endswith("s"):
        matches = [known for known in candidates if fold(known) == fold(name)[:-1]]  # `thugs`
    if len(matches) > 1 and fighters_first:
        fighting = [match for match in matches if campaign.seat(candidates[match].keys[0])]
        matches = fighting or matches
    if len(matches) > 1:
        raise ambiguous(
            name, [_shown_name(campaign, match, candidates[match]) for match in matches]
        )
    if not matches:
        copies = [seat.name for seat in _mob_seats(campaign)]
        error = unknown(f"No one here is called {quoted(name)}.", name, [*candidates, *copies])
        if not candidates:
            error.hint = "Make one with create."
        if campaign.context.location.practice:
            error.hint += " This is the practice campaign; -C DIR names another."
        raise error
    return candidates[matches[0]]


def _shown_name(campaign: Campaign, known_as: str, named: Named) -> str:
    return known_as if named.group else campaign.name(named.keys[0])


def only_key(campaign: Campaign, named: Named) -> str:
    """The key of the one character meant. A group of several asks which."""
    if len(named.keys) > 1:
        raise GmError(
            "ambiguous_name",
            f"Which one: {listed(map(campaign.name, named.keys), 'or')}?",
            "Name one." if named.group == PARTY else "Add its number, as in t3 for Thug 3.",
        )
    return named.keys[0]


def find_one(
    campaign: Campaign, text: str, *, fighters_first: bool = False, mobs: bool = True
) -> str:
    return only_key(campaign, find(campaign, text, fighters_first=fighters_first, mobs=mobs))


def party_or_one(campaign: Campaign, named: Named) -> tuple[str, ...]:
    """All of the party, or else the one character meant."""
    return named.keys if named.group == PARTY else (only_key(campaign, named),)


def model_for_copies(campaign: Campaign, named: Named) -> Combatant:
    """More of a mob come from its sheet if there is one, or else are like those already here."""
    if not named.is_mob:
        return campaign.fighter(only_key(campaign, named)).character
    sheet = same_name(named.group or "", campaign.files.keys)
    return replace(campaign.combatant(sheet or named.keys[0]), name=named.group or "")


def standing_keys(campaign: Campaign, named: Named) -> list[str]:
    """The one named, or those of a group who are still up. A note names the party's fallen."""
    if named.group is None:
        return list(named.keys)
    keys = [key for key in named.keys if campaign.is_standing(key)]
    if named.group == PARTY:
        leave_out(campaign, [key for key in named.keys if key not in keys], "down")
    if not keys:
        raise GmError(
            "against_rules",
            f"No {'one in the party' if named.group == PARTY else named.group} is standing.",
            "Name one in particular.",
        )
    return keys


def leave_out(campaign: Campaign, keys: Sequence[str], reason: str) -> None:
    if keys:
        campaign.note(f"Left out {listed(map(campaign.name, keys))}: {reason}.")


def narrow_party(campaign: Campaign, named: Named, able: Sequence[str], reason: str) -> Named:
    """The party, less those who can't do the thing. Any other name is left as it is."""
    if named.group != PARTY:
        return named
    leave_out(campaign, [key for key in named.keys if key not in able], reason)
    if not able:
        raise GmError(
            "against_rules", f"That leaves out the whole party: {reason}.", "Name someone."
        )
    return Named(tuple(able), PARTY)


def narrow_to_the_fight(campaign: Campaign, named: Named) -> Named:
    """While any of the party is fighting, `party` means those who are."""
    fighting = [key for key in named.keys if campaign.seat(key)]
    return narrow_party(campaign, named, fighting, "not in the fight") if fighting else named


def find_combatants(
    campaign: Campaign, text: str, *, fighters_first: bool = False, mobs: bool = True
) -> Named:
    named = find(campaign, text, fighters_first=fighters_first, mobs=mobs)
    if named.group != PARTY:
        return named
    able = [key for key in named.keys if isinstance(campaign.get(key), Combatant)]
    # No one expects those of a game with no combat here, so they go unmentioned.
    return Named(tuple(able), PARTY) if able else narrow_party(campaign, named, (), "no combat")


def find_fighters(campaign: Campaign, text: str) -> Named:
    """Whom `text` names in the running fight. A stranger to it is refused."""
    campaign.need_fight()
    named = find_combatants(campaign, text, fighters_first=True)
    fighting = [key for key in named.keys if campaign.seat(key)]
    named = narrow_party(campaign, named, fighting, "not in the fight")
    for key in named.keys:
        if not campaign.seat(key):
            raise not_in_fight_error(campaign, key)
    return named


def not_in_fight_error(campaign: Campaign, key: str, or_else: str = "") -> GmError:
    """The refusal of someone who isn't in the fight."""
    name = campaign.fighter(key).name
    return GmError(
        "against_rules", f"{name} isn't in the fight.", f'Use fight add "{name}"{or_else}.'
    )
