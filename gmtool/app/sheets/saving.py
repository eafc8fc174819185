"""`create`, `edit` and `remove`: the life of a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Table
from gmtool.app.campaign.naming import PARTY, find_one, split_name, split_names
from gmtool.app.campaign.opened import COPY, Cast
from gmtool.cli.parse.sheets import SheetChanges, changed, suggests_ll, trait_values
from gmtool.core.budget import Budget, budget_text, parse_budget
from gmtool.core.characters import ABILITIES, Adventurer, Character, Super
from gmtool.core.combat.wounds import move_to_track
from gmtool.core.dice.one_off import needs_no_character
from gmtool.core.errors import GmError
from gmtool.core.games.labyrinth.abilities import ABILITY_WORDS, parse_ability, roll_score
from gmtool.core.games.superfudge.costs import (
    creation_cost,
    overspending,
    rarity_warnings,
    unpriced,
)
from gmtool.core.games.superfudge.traits import ATTRIBUTE_WORDS
from gmtool.core.settings import parse_game
from gmtool.core.text.names import best_matches, clean_name, fold
from gmtool.core.text.phrases import listed
from gmtool.store.documents.sheet_names import sheet_path, slug
from gmtool.store.documents.sheets import normalized
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class Saved:
    character: Character
    ladder: str
    summary: str
    budget: Budget = ()


def draft_character(table: Table, name: str, game: str | None, changes: SheetChanges) -> Character:
    """The character that a `create` line describes. Labyrinth Lord scores left out are rolled."""
    trait, equals, _ = name.partition("=")
    if equals and best_matches(trait, [*ATTRIBUTE_WORDS, *ABILITY_WORDS]):
        raise GmError("usage", "create needs a NAME first.", 'Try: create "The Shade" aim=great')
    name = clean_name(name)
    if game is None:
        game = "ll" if suggests_ll(changes) else table.settings().game
    if parse_game(game) == "superfudge":
        return changed(table, Super(name), changes)
    thrown = {ability: roll_score(table.dice.stream(ability)) for ability in ABILITIES}
    scores = {ability: sum(faces) for ability, faces in thrown.items()}
    adventurer = changed(table, Adventurer(name, scores=scores), changes)
    given = trait_values(changes.traits, parse_ability)
    if rolled := [f"{a.upper()} {'+'.join(map(str, thrown[a]))}" for a in thrown if a not in given]:
        table.note(f"Rolled 3d6: {', '.join(rolled)}.")
    return adventurer


def name_holder(cast: Cast, name: str) -> str | None:
    """The key of whoever has this name already. Only sheets with a like file name are read."""
    wanted = fold(name)
    for seat in cast.fight.seats if cast.fight else ():
        if seat.copy and wanted == fold(seat.name):
            return seat.key
    for key in cast.campaign.keys:
        stem = fold(key)
        alike = stem in wanted or wanted in stem or key == slug(name)
        if stem == wanted or (alike and fold(cast.name(key)) == wanted):
            return key
    return None


def check_name(cast: Cast, name: str, own_key: str | None = None) -> None:
    holder = name_holder(cast, name)
    if holder is None and own_key and cast.seat(own_key):
        # A mob's name would hide a fighter who took it.
        mobs = cast.need_fight().mobs()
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
    if needs_no_character(name.split()) or fold(name) in (PARTY, "vs"):
        cast.table.note(f"In a roll, {name} would mean something else. Type @{slug(name)} there.")


def _check_traits(cast: Cast, hero: Super, before: Super | None, force: bool) -> None:
    """Warn of what is newly unusual. A PC's unpriced trait needs a price or --force."""
    known = unpriced(before) if before else {}
    for trait, word in unpriced(hero).items():
        if known.get(trait) == word:
            continue
        message = f"No table prices {trait} at {word} (R7)."
        if hero.pc and not force:
            hint = f'Name its price with --price "{trait}=N", or add --force.'
            raise GmError("against_rules", message, hint)
        cast.table.note(f"{message} It counts as the nearest until you give it a --price.")
    for warning in rarity_warnings(hero):
        if not before or warning not in rarity_warnings(before):
            cast.table.note(warning)


def create(
    table: Table, character: Character, budget: str | None = None, force: bool = False
) -> Saved:
    """Save a new character. The one-line form and the wizard both end here."""
    with table.open() as cast:
        settings, character = cast.campaign.settings, normalized(character)
        limit = settings.budget if budget is None else parse_budget(budget)
        check_name(cast, character.name)
        if isinstance(character, Super):
            _check_traits(cast, character, None, force)
            if character.pc and (over := overspending(creation_cost(character), limit)):
                message = f"{character.name} spends {listed(over)} (budget {budget_text(limit)})."
                if not force:
                    raise GmError("over_budget", message, "Trim something, or add --force.")
                table.note(message)
        summary = f"Created {character.name}"
        cast.commit(Entry("create", summary, (cast.campaign.add(character),)))
        return Saved(character, settings.ladder, summary, limit if character.pc else ())


def edit(
    table: Table,
    words: Sequence[str],
    changes: SheetChanges,
    rename: str | None = None,
    force: bool = False,
) -> Saved:
    """`NAME [TRAIT=VALUE…]`, with the other changes in `changes`."""
    with table.open() as cast:
        name, traits = split_name(cast, words)
        key = find_one(cast, name, mobs=False)
        character = changed(table, cast.get(key), replace(changes, traits=traits))
        if rename is not None:
            character = replace(character, name=clean_name(rename))
        return save_edit(cast, key, character, force=force)


def save_edit(
    cast: Cast, key: str, character: Character, summary: str = "", force: bool = False
) -> Saved:
    """Replace a character, keeping her file's name and her place in the fight in step."""
    cast.need_inside(key)
    before, character = cast.get(key), normalized(character)
    if isinstance(character, Super) and isinstance(before, Super):
        _check_traits(cast, character, before, force)
        update_copies(cast, before.name, character)
    new_key = key
    if character.name != before.name:
        check_name(cast, character.name, key)
        summary = f"Renamed {before.name} to {character.name}"
        if not key.startswith(COPY) and slug(character.name).casefold() != key.casefold():
            new_key = _move(cast, key, character)
    cast.put(new_key, character)
    summary = summary or f"Edited {character.name}"
    if character == before:
        summary = f"Nothing changed for {character.name}"
    else:
        renamed_from = key if new_key != key else ""
        cast.commit(Entry("edit", summary, (new_key,), renamed_from=renamed_from))
    return Saved(character, cast.campaign.settings.ladder, summary)


def _move(cast: Cast, key: str, character: Character) -> str:
    seat = cast.seat(key)
    new_key = cast.campaign.add(character)
    cast.campaign.delete(key)
    if seat:
        cast.set_seat(replace(seat, key=new_key, name=character.name), key)
    for other in cast.fight.seats if cast.fight else ():
        if key in other.targets:
            targets = tuple(new_key if target == key else target for target in other.targets)
            cast.set_seat(replace(other, targets=targets))
    return new_key


def update_copies(cast: Cast, mob: str, model: Super) -> None:
    """Copies in the fight follow their sheet, and keep their own names, wounds and effects."""
    seats = cast.fight.mobs().get(mob, []) if cast.fight else []
    for seat in seats:
        own = cast.hero(seat.key)
        wounds = move_to_track(model.track, own.wounds)
        copy = replace(model, name=own.name, role="npc", wounds=wounds, effects=own.effects)
        cast.put(seat.key, copy)
    if seats:
        cast.table.note(f"That is the {mob} sheet. Its copies in the fight changed with it.")


def remove(table: Table, words: Sequence[str]) -> list[str]:
    """Returns the names removed. A broken sheet can be removed too, and undo restores it."""
    with table.open() as cast:
        named = (find_one(cast, name, mobs=False) for name in split_names(cast, words))
        keys = tuple(dict.fromkeys(named))
        names = [cast.name(key) for key in keys]
        for key, name in zip(keys, names, strict=True):
            cast.need_inside(key)
            if cast.seat(key):
                cast.unseat(key)
                table.note(f"{name} leaves the fight.")
            elif cast.fight and name in cast.fight.mobs():
                table.note(f"The copies of {name} stay in the fight. fight remove takes them out.")
            if not key.startswith(COPY):
                cast.campaign.delete(key)
        cast.commit(Entry("remove", f"Removed {listed(names)}", keys))
        return names
