"""`create`, `edit` and `remove`: the life of a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import PARTY, find_one, split_name, split_names
from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.cli.parse.sheets import SheetChanges, changed, suggests_ll, trait_values
from gmtool.core.budget import Budget, budget_text, parse_budget
from gmtool.core.combat.wounds import move_to_track
from gmtool.core.dice.one_off import needs_no_character
from gmtool.core.errors import GmError
from gmtool.core.games.characters import ABILITIES, Adventurer, Character, Super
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


def draft_character(
    context: Context, name: str, game: str | None, changes: SheetChanges
) -> Character:
    """The character that a `create` line describes. Labyrinth Lord scores left out are rolled."""
    trait, equals, _ = name.partition("=")
    if equals and best_matches(trait, [*ATTRIBUTE_WORDS, *ABILITY_WORDS]):
        raise GmError("usage", "create needs a NAME first.", 'Try: create "The Shade" aim=great')
    name = clean_name(name)
    if game is None:
        game = "ll" if suggests_ll(changes) else context.settings().game
    if parse_game(game) == "superfudge":
        return changed(context, Super(name), changes)
    thrown = {ability: roll_score(context.dice.stream(ability)) for ability in ABILITIES}
    scores = {ability: sum(faces) for ability, faces in thrown.items()}
    adventurer = changed(context, Adventurer(name, scores=scores), changes)
    given = trait_values(changes.traits, parse_ability)
    if rolled := [f"{a.upper()} {'+'.join(map(str, thrown[a]))}" for a in thrown if a not in given]:
        context.note(f"Rolled 3d6: {', '.join(rolled)}.")
    return adventurer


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
    if needs_no_character(name.split()) or fold(name) in (PARTY, "vs"):
        campaign.note(f"In a roll, {name} would mean something else. Type @{slug(name)} there.")


def _check_traits(campaign: Campaign, hero: Super, before: Super | None, force: bool) -> None:
    """Warn of what is newly unusual. A PC's unpriced trait needs a price or --force."""
    known = unpriced(before) if before else {}
    for trait, word in unpriced(hero).items():
        if known.get(trait) == word:
            continue
        message = f"No table prices {trait} at {word} (R7)."
        if hero.pc and not force:
            hint = f'Name its price with --price "{trait}=N", or add --force.'
            raise GmError("against_rules", message, hint)
        campaign.note(f"{message} It counts as the nearest until you give it a --price.")
    for warning in rarity_warnings(hero):
        if not before or warning not in rarity_warnings(before):
            campaign.note(warning)


def create(
    context: Context, character: Character, budget: str | None = None, force: bool = False
) -> Saved:
    """Save a new character. The one-line form and the wizard both end here."""
    with context.open() as campaign:
        settings, character = campaign.settings, normalized(character)
        limit = settings.budget if budget is None else parse_budget(budget)
        check_name(campaign, character.name)
        if isinstance(character, Super):
            _check_traits(campaign, character, None, force)
            if character.pc and (over := overspending(creation_cost(character), limit)):
                message = f"{character.name} spends {listed(over)} (budget {budget_text(limit)})."
                if not force:
                    raise GmError("over_budget", message, "Trim something, or add --force.")
                context.note(message)
        summary = f"Created {character.name}"
        campaign.commit(Entry("create", summary, (campaign.files.add(character),)))
        return Saved(character, settings.ladder, summary, limit if character.pc else ())


def edit(
    context: Context,
    words: Sequence[str],
    changes: SheetChanges,
    rename: str | None = None,
    force: bool = False,
) -> Saved:
    """`NAME [TRAIT=VALUE…]`, with the other changes in `changes`."""
    with context.open() as campaign:
        name, traits = split_name(campaign, words)
        key = find_one(campaign, name, mobs=False)
        character = changed(context, campaign.get(key), replace(changes, traits=traits))
        if rename is not None:
            character = replace(character, name=clean_name(rename))
        return save_edit(campaign, key, character, force=force)


def save_edit(
    campaign: Campaign, key: str, character: Character, summary: str = "", force: bool = False
) -> Saved:
    """Replace a character, keeping her file's name and her place in the fight in step."""
    campaign.need_inside(key)
    before, character = campaign.get(key), normalized(character)
    if isinstance(character, Super) and isinstance(before, Super):
        _check_traits(campaign, character, before, force)
        update_copies(campaign, before.name, character)
    new_key = key
    if character.name != before.name:
        check_name(campaign, character.name, key)
        summary = f"Renamed {before.name} to {character.name}"
        if not key.startswith(COPY) and slug(character.name).casefold() != key.casefold():
            new_key = _move(campaign, key, character)
    campaign.put(new_key, character)
    summary = summary or f"Edited {character.name}"
    if character == before:
        summary = f"Nothing changed for {character.name}"
    else:
        renamed_from = key if new_key != key else ""
        campaign.commit(Entry("edit", summary, (new_key,), renamed_from=renamed_from))
    return Saved(character, campaign.settings.ladder, summary)


def _move(campaign: Campaign, key: str, character: Character) -> str:
    seat = campaign.seat(key)
    new_key = campaign.files.add(character)
    campaign.files.delete(key)
    if seat:
        campaign.set_seat(replace(seat, key=new_key, name=character.name), key)
    for other in campaign.fight.seats if campaign.fight else ():
        if key in other.targets:
            targets = tuple(new_key if target == key else target for target in other.targets)
            campaign.set_seat(replace(other, targets=targets))
    return new_key


def update_copies(campaign: Campaign, mob: str, model: Super) -> None:
    """Copies in the fight follow their sheet, and keep their own names, wounds and effects."""
    seats = campaign.fight.mobs().get(mob, []) if campaign.fight else []
    for seat in seats:
        own = campaign.hero(seat.key)
        wounds = move_to_track(model.track, own.wounds)
        copy = replace(model, name=own.name, role="npc", wounds=wounds, effects=own.effects)
        campaign.put(seat.key, copy)
    if seats:
        campaign.note(f"That is the {mob} sheet. Its copies in the fight changed with it.")


def remove(context: Context, words: Sequence[str]) -> list[str]:
    """Returns the names removed. A broken sheet can be removed too, and undo restores it."""
    with context.open() as campaign:
        named = (find_one(campaign, name, mobs=False) for name in split_names(campaign, words))
        keys = tuple(dict.fromkeys(named))
        names = [campaign.name(key) for key in keys]
        for key, name in zip(keys, names, strict=True):
            campaign.need_inside(key)
            if campaign.seat(key):
                campaign.unseat(key)
                context.note(f"{name} leaves the fight.")
            elif campaign.fight and name in campaign.fight.mobs():
                context.note(
                    f"The copies of {name} stay in the fight. fight remove takes them out."
                )
            if not key.startswith(COPY):
                campaign.files.delete(key)
        campaign.commit(Entry("remove", f"Removed {listed(names)}", keys))
        return names
