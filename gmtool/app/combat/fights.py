"""`fight` and `tactics`: starting one, who joins and leaves, closing a round, and the end."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gmtool.app.campaign.lasting import (
    leave_fight,
    linked_to,
    note_what_stands,
    put_fighters,
    restore_uses,
)
from gmtool.app.campaign.naming import PARTY, Entering, Named, model_for_copies
from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.campaign.prepared import cast
from gmtool.app.campaign.reach import has_waiting_round
from gmtool.app.combat.asking import check_none_paused
from gmtool.app.combat.exchanges import next_round
from gmtool.app.status import Status, fight_status
from gmtool.core.combat.closing import close_round_for_all
from gmtool.core.combat.fight import MAX_FIGHTERS, Encounter, Fight, Seat
from gmtool.core.combat.fighters import Stance
from gmtool.core.combat.news import Happening, firings
from gmtool.core.dice.one_off import roll_amount
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, Side
from gmtool.core.games.rules import check_one_game
from gmtool.core.text.names import MAX_NAME, fold, same_name
from gmtool.core.text.phrases import counted, listed, signed
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry, Kind
from gmtool.store.sheets import normalized, slug


@value_class
class FightChanged:
    summary: str
    status: Status
    shown: tuple[str, ...] = ()
    """The fighters whom it changed."""
    news: tuple[Happening, ...] = ()


@value_class
class FightEnded:
    rounds: int
    status: Status | None
    """The fighters as the fight left them. None if its file couldn't be read."""
    gone: tuple[str, ...] = ()
    news: tuple[Happening, ...] = ()


@value_class
class Extras:
    """Fighters with no sheet."""

    model: Combatant
    count: int | None


@value_class
class RolledCopies:
    """Copies whose number is rolled as they come in. `copies` counts the dice's average."""

    copies: Entering | Extras
    dice: str


Joining = Entering | Extras | RolledCopies | Encounter


def party_for(campaign: Campaign, others: Sequence[Combatant]) -> tuple[str, ...]:
    """The active PCs who can fight these others, unless there are PCs among them already."""
    if any(other.pc for other in others):
        return ()
    games = {other.game for other in others}
    return tuple(
        key for key, sheet in campaign.sheets() if sheet.pc and sheet.active and sheet.game in games
    )


def start(campaign: Campaign, entries: Iterable[Joining], stance: Stance) -> FightChanged:
    if campaign.fight:
        message = f"A fight is running, in round {campaign.fight.round}."
        hint = "Join it with fight add, or finish it with fight end."
        raise GmError("against_rules", message, hint)
    campaign.files.set_fight(Fight(campaign.files.next_number))
    seated = _seat_all(campaign, entries, stance)
    if any(isinstance(entry, Encounter) for entry in seated):
        _seat_the_party(campaign)
    return _commit_joining(campaign, "fight start", "A fight starts", 0)


def _seat_the_party(campaign: Campaign) -> None:
    others = campaign.need_fight().seats
    party = party_for(campaign, [campaign.combatant(seat.key) for seat in others])
    campaign.files.set_fight(replace(campaign.need_fight(), seats=()))
    _seat_named(campaign, Named(party, PARTY), None, Stance())
    _append(campaign, list(others))


def add(campaign: Campaign, entries: Iterable[Joining], stance: Stance) -> FightChanged:
    seated = len(campaign.need_fight().seats)
    _seat_all(campaign, entries, stance)
    words = f"Joining the fight{', hidden' if stance.hidden else ''}"
    return _commit_joining(campaign, "fight add", words, seated)


def _commit_joining(campaign: Campaign, kind: Kind, words: str, seated: int) -> FightChanged:
    """Log the fighters after the first `seated`.

    A recap quotes the log, so those who hide among others are left out of its summary.
    """
    seats = campaign.need_fight().seats[seated:]
    keys = tuple(seat.key for seat in seats)
    seen = tuple(seat.key for seat in seats if not seat.stance.hidden)
    who = seen or keys
    unseen = tuple(key for key in keys if key not in who)
    summary = f"{words}: {_roster(campaign, who)}"
    campaign.commit(Entry(kind, summary, who, secret=not seen, unseen=unseen))
    if unseen:
        summary += f". Hidden: {_roster(campaign, unseen)}"
    return FightChanged(summary, fight_status(campaign), keys)


def _commit(
    campaign: Campaign,
    kind: Kind,
    summary: str,
    keys: Sequence[str],
    secret: bool = False,
    news: tuple[Happening, ...] = (),
) -> FightChanged:
    names = tuple(map(campaign.name, keys)) if kind == "fight reveal" else ()
    campaign.commit(
        Entry(kind, summary, tuple(keys), secret=secret, names=names, fired=firings(news))
    )
    return FightChanged(summary, fight_status(campaign), tuple(keys), news)


def _roster(campaign: Campaign, keys: Sequence[str]) -> str:
    return listed(map(campaign.name, keys), most=10)


def _seat_all(campaign: Campaign, entries: Iterable[Joining], stance: Stance) -> list[Joining]:
    """Seat the entries, and return them. Each is read only once those before it have joined."""
    read, before = [], campaign.need_fight().seats
    for entry in entries:
        read.append(entry)
        if isinstance(entry, Encounter):
            _seat_encounter(campaign, entry, stance)
        elif isinstance(entry, RolledCopies):
            _seat_rolled(campaign, entry, stance)
        elif isinstance(entry, Extras):
            _seat_extras(campaign, normalized(entry.model), entry.count, stance)
        else:
            _seat_named(campaign, *entry, stance)
    if any(map(_has_dice, read)) and campaign.need_fight().seats == before:
        raise GmError("nothing_to_do", "The dice brought no one.", "Roll again, or give a number.")
    check_one_game(fighter.character for fighter in campaign.fighters().values())
    return read


def _has_dice(entry: Joining) -> bool:
    if isinstance(entry, Encounter):
        return any(member.dice for member in entry.members)
    return isinstance(entry, RolledCopies)


def _seat_encounter(campaign: Campaign, encounter: Encounter, stance: Stance) -> None:
    members = list(cast(campaign, encounter))
    if not members:
        message = f"No one is left in the encounter {encounter.name}."
        hint = f'Name its fighters: encounter "{encounter.name}" NAME'
        raise GmError("nothing_to_do", message, hint)
    for member, model in members:
        own = member.joining(stance).stance
        if member.dice:
            copies = Extras(model, member.copies) if member.extra else (Named((member.key,)), None)
            _seat_rolled(campaign, RolledCopies(copies, member.dice), own)
        elif member.extra:
            name = model.name if member.copies else _name_for_a_later_wave(campaign, model.name)
            _seat_extras(campaign, replace(model, name=name), member.copies, own)
        elif member.copies is None and campaign.seat(member.key):
            campaign.note(f"{member.name} is in the fight already.")
        else:
            _seat_named(campaign, Named((member.key,)), member.copies, own)
    if encounter.note:
        campaign.note(f"{encounter.name}: {encounter.note}")


def _seat_rolled(campaign: Campaign, rolled: RolledCopies, stance: Stance) -> None:
    count, copies = max(roll_amount(rolled.dice, campaign.dice).total, 0), rolled.copies
    model = copies.model if isinstance(copies, Extras) else model_for_copies(campaign, copies[0])
    campaign.note(f"{model.name}: {rolled.dice} came to {count}.")
    if not count:
        return
    if isinstance(copies, Extras):
        _seat_extras(campaign, normalized(model), count, stance)
    else:
        _seat_named(campaign, copies[0], count, stance)


def _name_for_a_later_wave(campaign: Campaign, name: str) -> str:
    """An extra's own name, or `Sniper 2` if Sniper is fighting already."""
    seated = [seat.name for seat in campaign.need_fight().seats]
    free, number = name, 1
    while same_name(free, seated):
        number += 1
        free = f"{name[: MAX_NAME - 5]} {number}"
    return free


def _seat_named(campaign: Campaign, named: Named, count: int | None, stance: Stance) -> None:
    if named.is_mob or count is not None:
        model = model_for_copies(campaign, named)
        if not named.is_mob and campaign.seat(named.keys[0]):
            message = f"{model.name} is in the fight in person, so copies would share the name."
            raise GmError("duplicate_name", message, "Take that one out with fight remove first.")
        _seat_copies(campaign, model, count or 1, stance)
        return
    for key in named.keys:
        campaign.need_inside(key)
        if not campaign.seat(key):
            _append(campaign, [Seat(key, campaign.fighter(key).name, stance)])
        elif named.group is None:
            hint = "Name each fighter once. NAME:3 makes three copies."
            raise GmError("duplicate_name", f"{campaign.name(key)} is in the fight already.", hint)


def _seat_extras(campaign: Campaign, model: Combatant, count: int | None, stance: Stance) -> None:
    fight, name = campaign.need_fight(), model.name
    if same_name(name, [*campaign.files.keys, *(seat.name for seat in fight.seats), PARTY]):
        hint = "Give the extras another name, or leave out --new."
        raise GmError("duplicate_name", f"There is already someone called {name}.", hint)
    mob = same_name(name, fight.mobs())
    if count is None and mob is None:
        _append(campaign, [Seat(f"{COPY}{slug(name)}", name, stance, model)])
    else:
        _seat_copies(campaign, replace(model, name=mob or name), count or 1, stance)


def _seat_copies(campaign: Campaign, model: Combatant, count: int, stance: Stance) -> None:
    fight = campaign.need_fight()
    keys = {seat.key for seat in fight.seats}
    names = (*campaign.files.keys, *fight.gone, *(seat.name for seat in fight.seats))
    taken = set(map(fold, names))
    seats: list[Seat] = []
    number = 0
    while len(seats) < count:
        number += 1
        name, key = f"{model.name[: MAX_NAME - 5]} {number}", f"{COPY}{slug(model.name)}-{number}"
        if fold(name) not in taken and key not in keys:
            seats.append(Seat(key, name, stance, model.copied(name), model.name))
    _append(campaign, seats)


def _append(campaign: Campaign, seats: list[Seat]) -> None:
    fight = campaign.need_fight()
    if len(fight.seats) + len(seats) > MAX_FIGHTERS:
        raise GmError("limit", f"A fight holds at most {MAX_FIGHTERS} fighters.", "Send in fewer.")
    returning = {seat.name for seat in seats}
    gone = tuple(name for name in fight.gone if name not in returning)
    campaign.files.set_fight(replace(fight, seats=(*fight.seats, *seats), gone=gone))


def remove(campaign: Campaign, keys: Sequence[str]) -> FightChanged:
    summary = f"Leaving the fight: {_roster(campaign, keys)}"
    hidden = any(seat.stance.hidden for seat in map(campaign.seat, keys) if seat)
    news = leave_fight(campaign, keys)
    for key in keys:
        campaign.unseat(key)
    return _commit(campaign, "fight remove", summary, keys, hidden, news)


def _set_hidden(campaign: Campaign, keys: Sequence[str], hidden: bool) -> FightChanged:
    for seat in filter(None, map(campaign.seat, keys)):
        campaign.set_seat(replace(seat, stance=replace(seat.stance, hidden=hidden)))
    summary = f"{'Hidden from' if hidden else 'Shown to'} the players: {_roster(campaign, keys)}"
    return _commit(campaign, "fight hide" if hidden else "fight reveal", summary, keys, hidden)


def hide(campaign: Campaign, keys: Sequence[str]) -> FightChanged:
    return _set_hidden(campaign, keys, hidden=True)


def reveal(campaign: Campaign, keys: Sequence[str]) -> FightChanged:
    return _set_hidden(campaign, keys, hidden=False)


def set_side(campaign: Campaign, keys: Sequence[str], side: Side) -> FightChanged:
    """Until the fight ends. Old targets are forgotten, so that the offers follow the new sides."""
    for key in keys:
        if campaign.fighter(key).side != side:
            _forget_targets(campaign, key)
    for key in keys:
        campaign.put_fighter(key, campaign.fighter(key).with_stance(side=side))
    hidden = any(campaign.fighter(key).stance.hidden for key in keys)
    summary = f"Now {'an' if side == 'ally' else 'a'} {side}: {_roster(campaign, keys)}"
    return _commit(campaign, "fight side", summary, keys, hidden)


def _forget_targets(campaign: Campaign, key: str) -> None:
    """Forget whom this fighter last attacked, and who last attacked her."""
    for seat in campaign.need_fight().seats:
        forgotten = seat.targets if seat.key == key else (key,)
        for target in forgotten:
            seat = seat.retargeted(target, None)
        campaign.set_seat(seat)


def close(campaign: Campaign) -> FightChanged:
    """`fight next`: close a round that was played blow by blow."""
    number = campaign.need_fight().round
    check_none_paused(campaign)
    fighters = campaign.fighters()
    onlookers = linked_to(campaign, fighters)
    chain = close_round_for_all(fighters | onlookers, onlookers)
    put_fighters(campaign, chain.fighters)
    next_round(campaign)
    summary = f"Round {number} is over"
    closed = _commit(campaign, "fight next", summary, (), news=tuple(chain.news))
    return replace(closed, shown=tuple(fighters))


def end(campaign: Campaign, force: bool = False) -> FightEnded:
    """`force` ends a fight whose file can't be read."""
    keys: tuple[str, ...] = ()
    try:
        fight = campaign.need_fight()
    except GmError as error:
        if not force or error.code != "bad_file":
            raise
        result = FightEnded(0, None)
    else:
        if has_waiting_round(campaign):
            campaign.note("An interrupted round was left unfinished. After undo, round resumes it.")
        keys = tuple(seat.key for seat in fight.seats)
        news = leave_fight(campaign, keys)
        restore_uses(campaign, "fight")
        staying = (
            fighter.character
            for key, fighter in campaign.fighters().items()
            if not key.startswith(COPY)
        )
        note_what_stands(campaign, staying)
        begun = any(seat.stance.attacked or seat.stance.defended for seat in fight.seats)
        rounds = fight.round if begun else fight.round - 1
        result = FightEnded(rounds, fight_status(campaign), fight.gone, news)
    campaign.files.set_fight(None)
    summary = f"The fight ends after {counted(result.rounds, 'round')}"
    campaign.commit(Entry("fight end", summary, keys, fired=firings(result.news)))
    return result


def set_tactics(campaign: Campaign, chosen: Mapping[str, int]) -> Status:
    for key, tactics in chosen.items():
        fighter = campaign.fighter(key)
        stance = fighter.stance
        if tactics != stance.tactics and (stance.attacked or stance.defended):
            campaign.note(f"{fighter.name} has rolled this round already; those rolls stand.")
        campaign.put_fighter(key, replace(fighter, stance=replace(stance, tactics=tactics)))
    if chosen:
        picks = ", ".join(f"{campaign.name(key)} {signed(value)}" for key, value in chosen.items())
        campaign.commit(
            Entry("tactics", f"Tactics: {picks}", tuple(chosen), secret=True), undoable=True
        )
    return fight_status(campaign)
