"""The life of a sheet: `create`, `show`, `list`, `edit`, `power` and `remove`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import field, replace

from gmtool.app import notebook
from gmtool.app.campaign import prepared
from gmtool.app.campaign.lasting import follow_gifts
from gmtool.app.campaign.naming import PARTY, Named, keys_to_show
from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.notebook import about, readable_notes
from gmtool.core.combat.powers import Power
from gmtool.core.combat.reveals import as_told, secrets_told, secrets_untold, with_reveal_settled
from gmtool.core.combat.wounds import move_to_track
from gmtool.core.dice.one_off import needs_no_character
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import C, Caution, Note, combat_rules, new_cautions
from gmtool.core.settings import Budget
from gmtool.core.text.names import clean_name, fold, nearest, same_name
from gmtool.core.text.phrases import listed, present, quoted
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry
from gmtool.store.notes import Jotting
from gmtool.store.sheets import normalized, sheet_path, slug

_TYPO = 0.8
"""How alike two names must be for one to look like a slip for the other."""


@value_class
class Saved:
    character: Character
    ladder: str
    summary: str
    budget: Budget = ()


@value_class
class Powers:
    hero: Combatant
    powers: tuple[Power, ...]
    summary: str = ""


@value_class
class Roster:
    characters: tuple[Character, ...]
    ladder: str
    notes: Mapping[str, Sequence[Jotting]] = field(default_factory=dict)
    """The GM's notes about each, by name."""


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
        for mob, seats in campaign.need_fight().mobs().items():
            if fold(mob) == fold(name):
                holder = seats[0].key
                break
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
    """Note each caution or, where they are `binding`, refuse at the first that is a refusal."""
    for caution in cautions:
        if binding and caution.refusal:
            raise GmError(caution.refusal, caution.text, fix=caution.fix)
        campaign.note(caution.text)


def create_sheet(
    campaign: Campaign, character: Character, budget: Budget | None = None, force: bool = False
) -> Saved:
    """Save a new character. The one-line form and the wizard both end here."""
    character = normalized(character)
    limit = campaign.settings.budget if budget is None else budget
    check_name(campaign, character.name)
    _heed(campaign, new_cautions(character, None, limit), binding=character.pc and not force)
    summary = f"Created {character.name}"
    campaign.commit(Entry("create", summary, (campaign.files.add(character),)))
    return Saved(character, campaign.settings.ladder, summary, limit if character.pc else ())


def likeness(campaign: Campaign, key: str, name: str) -> Character:
    """An unhurt double of a character, whom no one plays yet."""
    double = campaign.get(key).unhurt()
    # A public counter would tell the players her name.
    counters = tuple(replace(counter, public=False) for counter in double.counters)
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
        notebook.follow_renaming(campaign, key, before.name, character.name)
        if not key.startswith(COPY) and slug(character.name).casefold() != key.casefold():
            new_key = _move_file(campaign, key, character)
    campaign.put(new_key, character)
    follow_gifts(campaign, key, before, character, new_key)
    summary = summary or f"Edited {character.name}"
    if character == before:
        summary = f"Nothing changed for {character.name}"
    else:
        renamed_from = key if new_key != key else ""
        campaign.commit(Entry("edit", summary, (new_key,), renamed_from=renamed_from))
    return Saved(character, campaign.settings.ladder, summary)


def keeping_secrets(before: Character, after: C, note: Note, revealing: Collection[str] = ()) -> C:
    """`after`, with each reveal covering only what it did before. The GM hears of what it doesn't.

    `revealing` names the powers that the GM is revealing with this very change.
    """
    if not (isinstance(before, Combatant) and isinstance(after, Combatant)):
        return after
    old_powers = {fold(power.name): power for power in before.powers}
    names = {fold(power.name) for power in after.powers}
    # A revealed power whose name is gone is taken to be the next one whose name is new.
    renamed = (power for name, power in old_powers.items() if power.revealed and name not in names)
    powers = []
    for power in after.powers:
        if power.revealed:
            old = old_powers.get(fold(power.name)) or next(renamed, None)
            if old and old.revealed:
                power = _under_earlier_reveal(old, power, power.name in revealing, note)
        powers.append(power)
    return replace(after, powers=tuple(powers))


def _under_earlier_reveal(old: Power, new: Power, revealing: bool, note: Note) -> Power:
    """GM text that was told, and that a new secret replaces, joins the players' text."""
    if revealing:
        return new
    new = replace(new, told=secrets_told(old))
    if secrets_untold(new) <= secrets_untold(old):
        return new
    note(f"What is new in {new.name} is secret until you --reveal it again.")
    told = as_told(old)
    return replace(
        new,
        text=_with_lines(new.text, told.gm_text, new.gm_text),
        downside=_with_lines(new.downside, told.gm_downside, new.gm_downside),
    )


def _with_lines(text: str, told: str, gm_text: str) -> str:
    """`text`, with the lines of `told` that neither it nor `gm_text` still has."""
    kept = {*text.splitlines(), *gm_text.splitlines()}
    return "\n".join(present(text, *(line for line in told.splitlines() if line not in kept)))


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


def _move_file(campaign: Campaign, key: str, character: Character) -> str:
    """Give a renamed character a file of her new name. Returns her new key."""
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
    old_powers = before.powers if isinstance(before, Combatant) else ()
    old_states = {power.name: power.state for power in old_powers}
    # A switch or a count that this very edit changed is meant for them all.
    untouched = {
        power.name
        for power in model.powers
        if old_states.get(power.name, power.state) == power.state
    }
    seats = campaign.fight.mobs().get(mob, []) if campaign.fight else []
    for seat in seats:
        own = campaign.combatant(seat.key)
        wounds = move_to_track(model.track, own.wounds)
        copy = replace(model.copied(own.name), wounds=wounds, effects=own.effects)
        copy = replace(copy, counters=own.counters)
        for power in own.powers:
            if power.name in untouched:
                copy = copy.with_power((copy.power(power.name) or power).in_state(power.state))
        campaign.put(seat.key, copy)
        follow_gifts(campaign, seat.key, own, copy)
    if seats:
        campaign.note(f"That is the {mob} sheet. Its copies in the fight changed with it.")


def _kinds(power: Power | None) -> set[str]:
    """The kinds of attack that it names."""
    if power is None:
        return set()
    return {*power.against, power.attack.kind if power.attack else ""} - {""}


def _doubts(campaign: Campaign, hero: Combatant, old: Power | None, power: Power) -> Iterator[str]:
    """What is allowed, but would likely surprise the GM in the middle of a fight."""
    if not old and (close := nearest(power.name, (own.name for own in hero.powers), _TYPO)):
        yield f"{power.name} is a new power. If you meant {close[0]}, undo takes it back."
    if new_kinds := _kinds(power) - _kinds(old):
        known: set[str] = set()
        for _, character in campaign.sheets():
            if isinstance(character, Combatant):
                known.update(*map(_kinds, character.powers))
        for kind in sorted(new_kinds):
            if not same_name(kind, known) and (close := nearest(kind, sorted(known), _TYPO)):
                yield f"No other power has the kind {kind}. Did you mean {close[0]}?"
    newly_armed = power.attack and not power.form and not (old and old.attack)
    if newly_armed and not (hero.attacks or hero.usual):
        plain = combat_rules(hero).plain_attack.label
        yield (
            f"{hero.name} attacks with plain {plain} unless you name {power.name}. "
            f"To make it the usual attack: edit {slug(hero.name)} --usual {slug(power.name)}"
        )


def put_power(campaign: Campaign, key: str, power: Power, *, reveal: bool = False) -> Powers:
    """Add a power, or replace the one of that name. `reveal` tells every secret that it has."""
    hero = campaign.combatant(key, "powers")
    old = hero.power(power.name)
    power = with_reveal_settled(replace(power, told=None) if reveal else power)
    if old == power:
        return Powers(hero, (power,))
    for doubt in _doubts(campaign, hero, old, power):
        campaign.note(doubt)
    summary = f"Changed {hero.name}'s" if old else f"{hero.name} gains"
    hero = combat_rules(hero).mended(hero.with_power(power))
    revealing = [power.name] if reveal else []
    saved = save_edit(campaign, key, hero, f"{summary} {power.name}", revealing=revealing)
    hero = campaign.combatant(key)
    as_saved = tuple(own for own in hero.powers if own.name == power.name)
    return Powers(hero, as_saved, saved.summary)


def show(campaign: Campaign, named: Named, *, players: bool = False) -> Roster:
    keys = keys_to_show(campaign, named, players=players)
    characters = {key: campaign.get(key) for key in keys}
    all_notes = readable_notes(campaign)
    mobs = {seat.key: seat.mob or "" for seat in map(campaign.seat, keys) if seat}
    notes = {
        character.name: about(all_notes, character.name, key, mobs.get(key, ""))
        for key, character in characters.items()
    }
    return Roster(tuple(characters.values()), campaign.settings.ladder, notes)


def everyone(campaign: Campaign) -> Roster:
    """The PCs first, then by game and by name."""

    def place(character: Character) -> tuple[bool, int, str]:
        return not character.pc, list(GAMES).index(character.game), fold(character.name)

    characters = sorted((character for _, character in campaign.sheets()), key=place)
    return Roster(tuple(characters), campaign.settings.ladder)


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
