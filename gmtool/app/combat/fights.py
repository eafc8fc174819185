"""`fight`: starting one, who joins and leaves, closing a round, and ending it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Table
from gmtool.app.campaign.naming import PARTY, find, find_fighters, find_supers, only, split_names
from gmtool.app.campaign.opened import COPY, Cast
from gmtool.app.campaign.status import Status, fight_status
from gmtool.app.combat.asking import check_no_draft
from gmtool.app.combat.exchanges import next_round
from gmtool.app.rewrite.reach import has_waiting_round
from gmtool.cli.parse.rolls import VERSUS
from gmtool.cli.parse.sheets import SheetChanges, changed
from gmtool.core.characters import Super
from gmtool.core.combat.effects import after_fight
from gmtool.core.combat.fight import MAX_FIGHTERS, Fight, Seat
from gmtool.core.combat.fighters import Stance, close_round
from gmtool.core.combat.wounds import TRACKS, UNHURT
from gmtool.core.errors import GmError
from gmtool.core.games.superfudge.traits import need_super
from gmtool.core.text.names import MAX_NAME, clean_name, fold, same_name
from gmtool.core.text.phrases import counted, listed, quoted
from gmtool.store.documents.sheet_names import slug
from gmtool.store.documents.sheets import normalized
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class FightChanged:
    summary: str
    status: Status


@dataclass(frozen=True)
class FightEnded:
    rounds: int
    status: Status | None
    """The fighters as the fight left them. None if its file couldn't be read."""
    gone: tuple[str, ...] = ()


def _done(
    cast: Cast, kind: str, summary: str, keys: Sequence[str], secret: bool = False
) -> FightChanged:
    cast.commit(Entry(kind, summary, tuple(keys), secret=secret))
    return FightChanged(summary, fight_status(cast))


def start(
    table: Table, words: Sequence[str], hidden: bool = False, new: SheetChanges | None = None
) -> FightChanged:
    with table.open() as cast:
        if cast.fight:
            raise GmError(
                "against_rules",
                f"A fight is running, in round {cast.fight.round}.",
                "Join it with fight add, or finish it with fight end.",
            )
        cast.campaign.set_fight(Fight(cast.campaign.next_number))
        keys = _seat_all(cast, words, hidden, new)
        return _done(cast, "fight start", f"A fight starts: {_roster(cast, keys)}", keys, hidden)


def add(
    table: Table, words: Sequence[str], hidden: bool = False, new: SheetChanges | None = None
) -> FightChanged:
    """`new` describes extras who have no sheet."""
    with table.open() as cast:
        cast.need_fight()
        keys = _seat_all(cast, words, hidden, new)
        summary = f"Joining the fight{', hidden' if hidden else ''}: {_roster(cast, keys)}"
        return _done(cast, "fight add", summary, keys, hidden)


def _roster(cast: Cast, keys: Sequence[str]) -> str:
    return listed(map(cast.name, keys), most=10)


def _seat_all(
    cast: Cast, words: Sequence[str], hidden: bool, new: SheetChanges | None
) -> list[str]:
    if not words:
        raise GmError("usage", "A fight needs NAME of each fighter.", "Try: shade brick thug:5")
    seated = len(cast.need_fight().seats)
    words = [word for word in words if word.lower() not in VERSUS]
    for word in words if new else split_names(cast, words):
        name, count = name_and_count(word)
        if new is not None:
            _seat_extras(cast, name, count, new, Stance(hidden=hidden))
        else:
            _seat_named(cast, name, count, Stance(hidden=hidden))
    return [seat.key for seat in cast.need_fight().seats[seated:]]


def name_and_count(word: str) -> tuple[str, int | None]:
    numbered = re.fullmatch(r"(.+):([+-]?[0-9]*)", word)
    if numbered is None:
        return word, None
    digits = numbered[2].lstrip("+")
    if not digits.isdigit() or not digits.strip("0"):
        raise GmError("bad_value", f"{quoted(word)} needs a count of 1 or more.", "Try: thug:5")
    return numbered[1], min(int(digits[:9]), MAX_FIGHTERS + 1)


def _seat_named(cast: Cast, name: str, count: int | None, stance: Stance) -> None:
    found = find_supers(cast, name)
    if found.group not in (None, PARTY):
        # More of a mob: from its sheet if there is one, else like those already here.
        sheet = same_name(found.group, cast.campaign.keys)
        model = replace(cast.hero(sheet or found.keys[0]), name=found.group)
        _seat_copies(cast, model, count or 1, stance)
    elif count is not None:
        key = only(cast, found)
        if cast.seat(key):
            raise GmError(
                "duplicate_name",
                f"{cast.name(key)} is in the fight in person, so copies would share the name.",
                "Take that one out with fight remove first.",
            )
        _seat_copies(cast, cast.fighter(key).character, count, stance)
    else:
        for key in found.keys:
            cast.need_inside(key)
            if not cast.seat(key):
                _append(cast, [Seat(key, cast.fighter(key).name, stance)])
            elif found.group is None:
                raise GmError(
                    "duplicate_name",
                    f"{cast.name(key)} is in the fight already.",
                    "Name each fighter once. NAME:3 makes three copies.",
                )


def _seat_extras(
    cast: Cast, name: str, count: int | None, new: SheetChanges, stance: Stance
) -> None:
    name = clean_name(name)
    name = name[0].upper() + name[1:] if name.islower() else name
    fight = cast.need_fight()
    taken = [*cast.campaign.keys, *(seat.name for seat in fight.seats)]
    if same_name(name, [*taken, PARTY]):
        raise GmError(
            "duplicate_name",
            f"There is already someone called {name}.",
            "Give the extras another name, or leave out --new.",
        )
    name = same_name(name, fight.mobs()) or name
    blank = Super(name, "npc", track=TRACKS["thug"])
    model = need_super(normalized(changed(cast.table, blank, new)), "wound track")
    if not model.attacks and model.attributes["aim"] > model.attributes["brawn"]:
        cast.table.note(f"{name} attacks with Brawn. For a shot, undo and add --attack aim.")
    if count is None and name not in fight.mobs():
        _append(cast, [Seat(f"{COPY}{slug(name)}", name, stance, model)])
    else:
        _seat_copies(cast, model, count or 1, stance)


def _seat_copies(cast: Cast, model: Super, count: int, stance: Stance) -> None:
    fight = cast.need_fight()
    keys = {seat.key for seat in fight.seats}
    taken = set(map(fold, (*cast.campaign.keys, *fight.gone, *(s.name for s in fight.seats))))
    seats: list[Seat] = []
    number = 0
    while len(seats) < count:
        number += 1
        name, key = f"{model.name[: MAX_NAME - 5]} {number}", f"{COPY}{slug(model.name)}-{number}"
        if fold(name) not in taken and key not in keys:
            copy = replace(model, name=name, role="npc", player="", wounds=UNHURT, effects=())
            seats.append(Seat(key, name, stance, copy, model.name))
    _append(cast, seats)


def _append(cast: Cast, seats: list[Seat]) -> None:
    fight = cast.need_fight()
    if len(fight.seats) + len(seats) > MAX_FIGHTERS:
        raise GmError("limit", f"A fight holds at most {MAX_FIGHTERS} fighters.", "Send in fewer.")
    back = {seat.name for seat in seats}
    gone = tuple(name for name in fight.gone if name not in back)
    cast.campaign.set_fight(replace(fight, seats=(*fight.seats, *seats), gone=gone))


def _named(cast: Cast, words: Sequence[str]) -> list[str]:
    """The fighters named. A mob means those standing, or all of it once none is."""
    keys: list[str] = []
    for name in split_names(cast, words):
        found = find(cast, name, fighters_first=True)
        if found.group or not cast.seat(found.keys[0]):
            found = find_fighters(cast, name)
        is_mob = found.group not in (None, PARTY)
        keys += [key for key in found.keys if is_mob and cast.is_standing(key)] or found.keys
    return list(dict.fromkeys(keys))


def _end_timed_effects(cast: Cast, key: str) -> None:
    try:
        character = cast.get(key)
    except GmError:
        return  # A broken sheet mustn't keep her in the fight.
    cast.put(key, replace(character, effects=after_fight(character.effects)))


def remove(table: Table, words: Sequence[str]) -> FightChanged:
    with table.open() as cast:
        cast.need_fight()
        keys = _named(cast, words)
        summary = f"Leaving the fight: {_roster(cast, keys)}"
        hidden = any(seat.stance.hidden for seat in map(cast.seat, keys) if seat)
        for key in keys:
            _end_timed_effects(cast, key)
            cast.unseat(key)
        return _done(cast, "fight remove", summary, keys, hidden)


def set_hidden(table: Table, words: Sequence[str], hidden: bool) -> FightChanged:
    with table.open() as cast:
        cast.need_fight()
        keys = _named(cast, words)
        for seat in filter(None, map(cast.seat, keys)):
            cast.set_seat(replace(seat, stance=replace(seat.stance, hidden=hidden)))
        summary = f"{'Hidden from' if hidden else 'Shown to'} the players: {_roster(cast, keys)}"
        return _done(cast, "fight hide" if hidden else "fight reveal", summary, keys, hidden)


def close(table: Table) -> FightChanged:
    """`fight next`: close a round that was played blow by blow."""
    with table.open() as cast:
        number = cast.need_fight().round
        check_no_draft(cast)
        for key, fighter in cast.fighters().items():
            cast.put_fighter(key, close_round(fighter))
        next_round(cast)
        return _done(cast, "fight next", f"Round {number} is over", ())


def end(table: Table, force: bool = False) -> FightEnded:
    """`force` ends a fight whose file can't be read."""
    with table.open() as cast:
        keys: tuple[str, ...] = ()
        try:
            fight = cast.need_fight()
        except GmError as error:
            if not force or error.code != "bad_file":
                raise
            result = FightEnded(0, None)
        else:
            if has_waiting_round(cast):
                table.note(
                    "An interrupted round was left unfinished. After undo, round resumes it."
                )
            keys = tuple(seat.key for seat in fight.seats)
            for key in keys:
                _end_timed_effects(cast, key)
            begun = any(seat.stance.attacked or seat.stance.defended for seat in fight.seats)
            result = FightEnded(fight.round - 1 + begun, fight_status(cast), fight.gone)
        cast.campaign.set_fight(None)
        summary = f"The fight ends after {counted(result.rounds, 'round')}"
        cast.commit(Entry("fight end", summary, keys))
        return result
