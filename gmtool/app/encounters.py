"""`encounter`: preparing a fight. Nothing here touches the one that is running."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gmtool.app.campaign.naming import CROWDS, PARTY, Named
from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.campaign.prepared import cast, encounter_called, sheet_of
from gmtool.app.combat.fights import Extras, Joining, RolledCopies
from gmtool.app.sheets.roster import name_holder
from gmtool.core.combat.fight import Encounter, Member
from gmtool.core.combat.fighters import Stance
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import check_one_game
from gmtool.core.text.names import clean_name, fold, name_words, pick, same_name
from gmtool.core.text.phrases import quoted
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry
from gmtool.store.notes import clean_note
from gmtool.store.sheets import normalized
from gmtool.store.state_files import ENCOUNTERS


@value_class
class Prepared:
    """An encounter, with everyone under the name that she has today."""

    encounter: Encounter
    gone: frozenset[str]
    """The names of the members whose sheets are missing."""
    summary: str = ""


@value_class
class Revision:
    joining: Sequence[Joining] = ()
    stance: Stance = Stance()
    dropping: Sequence[tuple[str, int | None]] = ()
    """Each name, with how many copies if not all."""
    note: str | None = None
    extras: Sequence[str] = ()
    """The extras in it already who are named again, to change their side or their hiding."""
    shown: bool = False
    """Those named are no longer hidden."""
    new_name: str | None = None


def _as_it_stands(campaign: Campaign, encounter: Encounter, summary: str = "") -> Prepared:
    members, gone = [], set()
    for member in encounter.members:
        key = sheet_of(campaign, member)
        members.append(replace(member, key=key, name=campaign.name(key)) if key else member)
        if not key and not member.extra:
            gone.add(member.name)
    return Prepared(replace(encounter, members=tuple(members)), frozenset(gone), summary)


def extras_of(campaign: Campaign, name: str) -> dict[str, Combatant]:
    """The members of an encounter who have no sheet, by name. One that is new has none."""
    encounter = encounter_called(campaign, name)
    members = encounter.members if encounter else ()
    return {member.name: member.extra for member in members if member.extra}


def every_encounter(campaign: Campaign) -> list[Prepared]:
    return [_as_it_stands(campaign, encounter) for encounter in campaign.files.state(ENCOUNTERS)]


def find_encounter(campaign: Campaign, text: str) -> Prepared:
    known = {encounter.name: encounter for encounter in campaign.files.state(ENCOUNTERS)}
    if not known:
        hint = "Prepare one with a name and its fighters: encounter docks thug:4"
        raise GmError("unknown_name", f"{quoted(text)} isn't an encounter.", hint)
    return _as_it_stands(campaign, known[pick(text, known, "an encounter")])


def _new_encounter(campaign: Campaign, text: str) -> Encounter:
    """Its name mustn't be one that the GM may be typing for a character, as `baron` is."""
    name = clean_name(text, "An encounter's name")
    hint = "The encounter's own name comes first, as in: encounter docks thug:4"
    if fold(name) in (*CROWDS, "vs", "versus") or set(name) & set(":,=@"):
        raise GmError("bad_value", f"{quoted(name)} can't be an encounter's name.", hint)
    by_word = (key for key in campaign.files.keys if fold(name) in name_words(key))
    if key := name_holder(campaign, name) or next(by_word, None):
        raise GmError("duplicate_name", f"{quoted(name)} names {campaign.name(key)}.", hint)
    return Encounter(name)


def _members(campaign: Campaign, joining: Joining, stance: Stance) -> Iterator[Member]:
    how = Member("", hidden=stance.hidden, side=stance.side)
    if isinstance(joining, Encounter):
        yield from (
            member.joining(stance) for member in _as_it_stands(campaign, joining).encounter.members
        )
    elif isinstance(joining, RolledCopies):
        for member in _members(campaign, joining.copies, stance):
            yield replace(member, dice=joining.dice)
    elif isinstance(joining, Extras):
        name = joining.model.name
        if same_name(name, [*campaign.files.keys, PARTY]):
            hint = "Give the extras another name, or leave out --new."
            raise GmError("duplicate_name", f"There is already someone called {name}.", hint)
        yield replace(how, name=name, copies=joining.count, extra=normalized(joining.model))
    else:
        named, copies = joining
        for key in _sheet_keys(campaign, named, copies):
            yield replace(how, name=campaign.fighter(key).name, key=key, copies=copies)


def _sheet_keys(campaign: Campaign, named: Named, copies: int | None) -> Iterable[str]:
    if named.is_crowd and copies:
        raise GmError("usage", "A group can't be copied.", "Name one of them.")
    for key in named.keys:
        campaign.need_inside(key)
        if key.startswith(COPY):
            message = f"{campaign.name(key)} has no sheet, and lasts only for this fight."
            raise GmError("against_rules", message, "Make a sheet with create NAME --like.")
    return named.keys


def revise(campaign: Campaign, name: str, revision: Revision) -> Prepared:
    """Only naming fighters starts a new encounter, so a slip in any other change is caught."""
    everything = campaign.files.state(ENCOUNTERS)
    old = encounter_called(campaign, name)
    if old is None and not revision.joining:
        old = encounter_called(campaign, find_encounter(campaign, name).encounter.name)
    new = _as_it_stands(campaign, old).encounter if old else _new_encounter(campaign, name)
    for text, copies in revision.dropping:
        names = dict.fromkeys(member.name for member in new.members)
        new = new.without(pick(text, names, f"in the encounter {new.name}"), copies)
    for joining in revision.joining:
        for member in _members(campaign, joining, revision.stance):
            is_in = same_name(member.name, [old.name for old in new.members])
            restages = revision.shown or revision.stance != Stance()
            if is_in and restages and not member.copies and not member.extra:
                new = new.restaged(member.name, revision.stance, shown=revision.shown)
            else:
                new = new.with_member(member)
    for extra in revision.extras:
        new = new.restaged(extra, revision.stance, shown=revision.shown)
    if revision.joining:
        check_one_game(model for _, model in cast(campaign, new))
    if revision.new_name is not None:
        if encounter_called(campaign, revision.new_name) not in (None, old):
            message = f"There is an encounter {quoted(revision.new_name)} already."
            raise GmError("duplicate_name", message, "Choose another name.")
        new = replace(new, name=_new_encounter(campaign, revision.new_name).name)
    if revision.note is not None:
        new = replace(new, note=clean_note(revision.note) if revision.note.strip() else "")
    if new == old:
        return _as_it_stands(campaign, new, f"Nothing changed in the encounter {new.name}")
    if old:
        after = tuple(new if encounter is old else encounter for encounter in everything)
    else:
        after = (*everything, new)
    summary = f"{'Changed' if old else 'Prepared'} the encounter {new.name}"
    if old and old.name != new.name:
        summary = f"Renamed the encounter {old.name} to {new.name}"
    _save(campaign, after, summary)
    return _as_it_stands(campaign, new, summary)


def remove(campaign: Campaign, text: str) -> str:
    name = find_encounter(campaign, text).encounter.name
    kept = tuple(
        encounter for encounter in campaign.files.state(ENCOUNTERS) if encounter.name != name
    )
    _save(campaign, kept, f"Removed the encounter {name}")
    return name


def _save(campaign: Campaign, encounters: tuple[Encounter, ...], summary: str) -> None:
    campaign.files.set_state(ENCOUNTERS, encounters)
    campaign.commit(Entry("encounter", summary))
