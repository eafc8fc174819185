"""From what the GM typed to the characters she means: the one grammar of "whom".

A name, a copy (`t3`), a mob, an encounter, `party`, `foes`, `allies` or `all`, or several of those
with commas. Every command and option reads it with `find`.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from gmtool.app.campaign.opened import COPY, OUTSIDE, Campaign
from gmtool.app.campaign.prepared import encounter_called, seated, sheet_of
from gmtool.core.combat.exchange import first_standing
from gmtool.core.combat.fight import Encounter, Seat
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, Side
from gmtool.core.text.names import ambiguous, best_matches, fold, nearest, same_name, unknown
from gmtool.core.text.phrases import listed, present, quoted
from gmtool.core.value_class import value_class
from gmtool.store.settings import user_path
from gmtool.store.sheets import SHEET_FOLDER

PARTY, FOES, ALLIES, ALL, EVERYONE = "party", "foes", "allies", "all", "everyone"
CROWDS = {
    PARTY: "every active PC",
    FOES: "the other side in the fight",
    ALLIES: "the party's side",
    ALL: "everyone",
}
"""The words for a crowd, each with its meaning. `everyone` is `all` when Allan has that word."""
OPPOSED: dict[Side, Side] = {"ally": "foe", "foe": "ally"}


@value_class
class Named:
    """One character, or a group, standing or not: a mob, an encounter, a crowd or a list."""

    keys: tuple[str, ...]
    group: str | None = None
    is_mob: bool = False
    listed: tuple["Named", ...] = ()
    """The items of a list with commas."""

    @property
    def is_crowd(self) -> bool:
        return self.group in CROWDS and not self.is_mob

    @property
    def items(self) -> tuple["Named", ...]:
        return self.listed or (self,)

    @property
    def no_one(self) -> str:
        """The subject of a sentence about none of the group."""
        if self.is_mob:
            return f"No {self.group}"
        if self.listed or self.group == ALL:
            return "None of them"
        return f"No one {'among' if self.group in (FOES, ALLIES) else 'in'} the {self.group}"


def joined(items: Sequence[Named]) -> Named:
    if len(items) == 1:
        return items[0]
    keys = tuple(dict.fromkeys(key for item in items for key in item.keys))
    return Named(keys, "group", listed=tuple(items))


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
            names[mob] = Named(tuple(seat.key for seat in seats), mob, is_mob=True)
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


def comma_names(campaign: Campaign, text: str) -> list[str]:
    """The names in `a,b,c`, with any range of copies spelled out."""
    if not re.search("[-,]", text) or same_name(text, campaign.files.keys):
        return [text]
    names: list[str] = []
    mob = ""
    for name in filter(None, map(str.strip, text.split(","))):
        # Copies can go as a range (`t1-4`, `t1-t4`), or by number after the first (`t1,3`).
        run = re.fullmatch(r"([^0-9]*)([0-9]{1,3})(?:-\1?([0-9]{1,3}))?", name)
        if not run or same_name(name, campaign.files.keys):
            mob = ""
        elif run[1]:
            mob = run[1]
        if run and mob and find_copy(campaign, mob + run[2]):
            first, last = sorted((int(run[2]), int(run[3] or run[2])))
            names += [f"{mob}{number}" for number in range(first, last + 1)]
        else:
            names.append(name)
    return names or [text]


def find(
    campaign: Campaign,
    text: str,
    *,
    fighters_first: bool = False,
    mobs: bool = True,
    actor: str | None = None,
) -> Named:
    """Whom `text` names. With `mobs` off, a mob's name means the sheet it was copied from.

    Where they are the targets of an `actor`, `foes` and `allies` are hers.
    """
    if "," in text:
        # A name or a path may have a comma of its own.
        with suppress(GmError):
            return find_by_name(campaign, text, fighters_first=fighters_first, mobs=mobs)
    names = comma_names(campaign, text)
    return joined([_find_item(campaign, name, fighters_first, mobs, actor) for name in names])


def _find_item(
    campaign: Campaign, text: str, fighters_first: bool, mobs: bool, actor: str | None
) -> Named:
    """Any part of a character's name wins over `foes`, `allies` and `all`."""
    word = text.strip().lower()
    if word == PARTY:
        return _party(campaign)
    if fighters_first and campaign.fight and (encounter := encounter_called(campaign, text)):
        return _encounter(campaign, encounter, seated(campaign, encounter))
    try:
        named = find_by_name(campaign, text, fighters_first=fighters_first, mobs=mobs)
    except GmError as error:
        if error.code != "unknown_name":
            raise
        if encounter := encounter_called(campaign, text):
            in_fight = seated(campaign, encounter) if campaign.fight and mobs else ()
            return _encounter(campaign, encounter, in_fight)
        if word in (FOES, ALLIES, ALL, EVERYONE):
            return crowd(campaign, ALL if word == EVERYONE else word, actor, mobs)
        if not error.close and (close := nearest(word, CROWDS, 0.75)):
            error.hint = f"Did you mean {close[0]}?"
        raise
    if word == ALL:
        name = named.group or campaign.name(named.keys[0])
        campaign.note(f"{quoted(text)} was taken as {name}. For all of them, type {EVERYONE}.")
    return named


def _party(campaign: Campaign) -> Named:
    keys = tuple(key for key, character in campaign.sheets() if character.pc and character.active)
    if not keys:
        raise GmError("unknown_name", "The party has no active PC.", "Make one with create.")
    return Named(keys, PARTY)


def _encounter(campaign: Campaign, encounter: Encounter, in_fight: tuple[str, ...]) -> Named:
    """Those of it who are in the fight, or else its sheets."""
    sheets = present(*(sheet_of(campaign, member) for member in encounter.members))
    if not (in_fight or sheets):
        message = f"No one in the encounter {encounter.name} has a sheet."
        raise GmError("against_rules", message, f'Start it first: fight start "{encounter.name}"')
    return Named(in_fight or tuple(dict.fromkeys(sheets)), f"encounter {encounter.name}")


def crowd(campaign: Campaign, word: str, actor: str | None, mobs: bool = True) -> Named:
    """Those in the fight. Between fights, `all` and `allies` are of everyone who is active."""
    if word == FOES and not campaign.fight:
        message = "No fight is running, so there are no foes."
        raise GmError("no_fight", message, "Name them, or start one: fight start NAME...")
    if campaign.fight and campaign.fight.seats and (mobs or word != ALL):
        keys = list(campaign.fighters())
    else:
        keys = [key for key, character in campaign.sheets() if character.active]
    own = _side(campaign, actor) if actor else "ally"
    if word != ALL:
        side = own if word == ALLIES else OPPOSED.get(own)
        keys = [key for key in keys if _side(campaign, key) == side]
    if actor:
        keys = [key for key in keys if _side(campaign, key) == own or not _is_hidden(campaign, key)]
    if actor and word == FOES:
        keys = [key for key in keys if campaign.is_standing(key)]
        if not keys:
            message = f"{campaign.name(actor)} has no foe who is standing and in sight."
            raise GmError("against_rules", message, "Name the targets.")
    if not keys:
        raise GmError("unknown_name", f"{quoted(word)} means no one here.", "Name someone.")
    return Named(tuple(keys), word)


def _side(campaign: Campaign, key: str) -> Side:
    character = campaign.get(key)
    if isinstance(character, Combatant):
        return campaign.fighter(key).side
    return "ally" if character.pc else "foe"


def _is_hidden(campaign: Campaign, key: str) -> bool:
    seat = campaign.seat(key)
    return bool(seat and seat.stance.hidden)


def find_by_name(
    campaign: Campaign, text: str, *, fighters_first: bool = False, mobs: bool = True
) -> Named:
    """The character, copy or mob of that name. No word for a group counts here."""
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
            "Add its number, as in t3 for Thug 3." if named.is_mob else "Name one.",
        )
    return named.keys[0]


def find_one(
    campaign: Campaign, text: str, *, fighters_first: bool = False, mobs: bool = True
) -> str:
    return only_key(campaign, find(campaign, text, fighters_first=fighters_first, mobs=mobs))


def model_for_copies(campaign: Campaign, named: Named) -> Combatant:
    """More of a mob come from its sheet if there is one, or else are like those already here."""
    if not named.is_mob:
        return campaign.fighter(only_key(campaign, named)).character
    sheet = same_name(named.group or "", campaign.files.keys)
    return replace(campaign.combatant(sheet or named.keys[0]), name=named.group or "")


def standing_keys(campaign: Campaign, named: Named) -> list[str]:
    """Those named singly, and those of a group who are still up. A note names a crowd's fallen."""
    if named.listed:
        keys = [key for item in named.listed for key in standing_keys(campaign, item)]
        return list(dict.fromkeys(keys))
    if named.group is None:
        return list(named.keys)
    keys = [key for key in named.keys if campaign.is_standing(key)]
    if named.is_crowd:
        leave_out(campaign, [key for key in named.keys if key not in keys], "down")
    if not keys:
        raise GmError("against_rules", f"{named.no_one} is standing.", "Name one in particular.")
    return keys


def keys_to_show(campaign: Campaign, named: Named, *, players: bool) -> list[str]:
    """A mob is shown by its first copy who is standing.

    For the `players`, a group has only the PCs and the fighters in sight. A mob that is named
    is shown all the same.
    """
    shown: list[str] = []
    for item in named.items:
        keys: Sequence[str] = item.keys
        if players and item.group:
            known = [key for key in keys if campaign.seat(key) or campaign.get(key).pc]
            keys = [key for key in known if not _is_hidden(campaign, key)]
            if not keys and not item.is_mob:
                message = f"{item.no_one} is in the players' sight."
                raise GmError("against_rules", message, "Name one in particular.")
        alike: dict[str, list[str]] = {}
        for key in keys or item.keys:
            seat = campaign.seat(key)
            alike.setdefault(f"{COPY}{seat.mob}" if seat and seat.mob else key, []).append(key)
        for copies in alike.values():
            first = first_standing(tuple(copies), "", campaign.unfitness) if copies[1:] else None
            shown.append(first or copies[0])
    return list(dict.fromkeys(shown))


def leave_out(campaign: Campaign, keys: Sequence[str], reason: str) -> None:
    if keys:
        campaign.note(f"Left out {listed(map(campaign.name, keys))}: {reason}.")


def narrowed(
    campaign: Campaign, named: Named, is_able: Callable[[str], object], reason: str
) -> Named:
    """Each crowd, less those who can't do the thing. Any other name is left as it is."""
    if named.listed:
        return joined([narrowed(campaign, item, is_able, reason) for item in named.listed])
    if not named.is_crowd:
        return named
    able = tuple(filter(is_able, named.keys))
    leave_out(campaign, [key for key in named.keys if key not in able], reason)
    if not able:
        whom = "the whole party" if named.group == PARTY else "all of them"
        raise GmError("against_rules", f"That leaves out {whom}: {reason}.", "Name someone.")
    return replace(named, keys=able)


def narrow_to_the_fight(campaign: Campaign, named: Named) -> Named:
    """While any of the party is fighting, `party` means those who are."""

    def fighting(item: Named) -> Named:
        if any(map(campaign.seat, item.keys)):
            return narrowed(campaign, item, campaign.seat, "not in the fight")
        return item

    return joined([fighting(item) for item in named.items])


def find_combatants(
    campaign: Campaign,
    text: str,
    *,
    fighters_first: bool = False,
    mobs: bool = True,
    actor: str | None = None,
) -> Named:
    def can_fight(key: str) -> bool:
        return isinstance(campaign.get(key), Combatant)

    def combatants(item: Named) -> Named:
        # No one expects those of a game with no combat here, so they go unmentioned.
        if item.is_crowd and (able := tuple(filter(can_fight, item.keys))):
            return replace(item, keys=able)
        return narrowed(campaign, item, can_fight, "no combat")

    named = find(campaign, text, fighters_first=fighters_first, mobs=mobs, actor=actor)
    return joined([combatants(item) for item in named.items])


def find_at_hand(campaign: Campaign, text: str, actor: str | None = None) -> Named:
    """Whom `text` names for something that can be done in a fight or outside one."""
    named = find_combatants(campaign, text, fighters_first=True, actor=actor)
    return narrow_to_the_fight(campaign, named)


def find_fighters(campaign: Campaign, text: str, actor: str | None = None) -> Named:
    """Whom `text` names in the running fight. A stranger to it is refused."""
    campaign.need_fight()
    named = find_combatants(campaign, text, fighters_first=True, actor=actor)
    named = narrowed(campaign, named, campaign.seat, "not in the fight")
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
