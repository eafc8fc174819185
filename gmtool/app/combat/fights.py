"""`fight`: starting one, who joins and leaves, closing a round, and ending it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import PARTY, find, find_fighters, find_supers, only, split_names
from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.campaign.status import Status, fight_status
from gmtool.app.combat.asking import check_none_paused
from gmtool.app.combat.exchanges import next_round
from gmtool.app.rewrite.reach import has_waiting_round
from gmtool.cli.parse.rolls import VERSUS
from gmtool.cli.parse.sheets import SheetChanges, changed
from gmtool.core.combat.effects import after_fight
from gmtool.core.combat.fight import MAX_FIGHTERS, Fight, Seat
from gmtool.core.combat.fighters import Stance, close_round
from gmtool.core.combat.wounds import TRACKS, UNHURT
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Super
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
    campaign: Campaign, kind: str, summary: str, keys: Sequence[str], secret: bool = False
) -> FightChanged:
    names = tuple(map(campaign.name, keys)) if kind == "fight reveal" else ()
    campaign.commit(Entry(kind, summary, tuple(keys), secret=secret, names=names))
    return FightChanged(summary, fight_status(campaign))


def start(
    context: Context, words: Sequence[str], hidden: bool = False, new: SheetChanges | None = None
) -> FightChanged:
    with context.open() as campaign:
        if campaign.fight:
            raise GmError(
                "against_rules",
                f"A fight is running, in round {campaign.fight.round}.",
                "Join it with fight add, or finish it with fight end.",
            )
        campaign.files.set_fight(Fight(campaign.files.next_number))
        keys = _seat_all(campaign, words, hidden, new)
        return _done(
            campaign, "fight start", f"A fight starts: {_roster(campaign, keys)}", keys, hidden
        )


def add(
    context: Context, words: Sequence[str], hidden: bool = False, new: SheetChanges | None = None
) -> FightChanged:
    """`new` describes extras who have no sheet."""
    with context.open() as campaign:
        campaign.need_fight()
        keys = _seat_all(campaign, words, hidden, new)
        summary = f"Joining the fight{', hidden' if hidden else ''}: {_roster(campaign, keys)}"
        return _done(campaign, "fight add", summary, keys, hidden)


def _roster(campaign: Campaign, keys: Sequence[str]) -> str:
    return listed(map(campaign.name, keys), most=10)


def _seat_all(
    campaign: Campaign, words: Sequence[str], hidden: bool, new: SheetChanges | None
) -> list[str]:
    if not words:
        raise GmError("usage", "A fight needs NAME of each fighter.", "Try: shade brick thug:5")
    seated = len(campaign.need_fight().seats)
    words = [word for word in words if word.lower() not in VERSUS]
    for word in words if new else split_names(campaign, words):
        name, count = name_and_count(word)
        if new is not None:
            _seat_extras(campaign, name, count, new, Stance(hidden=hidden))
        else:
            _seat_named(campaign, name, count, Stance(hidden=hidden))
    return [seat.key for seat in campaign.need_fight().seats[seated:]]


def name_and_count(word: str) -> tuple[str, int | None]:
    numbered = re.fullmatch(r"(.+):([+-]?[0-9]*)", word)
    if numbered is None:
        return word, None
    digits = numbered[2].lstrip("+")
    if not digits.isdigit() or not digits.strip("0"):
        raise GmError("bad_value", f"{quoted(word)} needs a count of 1 or more.", "Try: thug:5")
    return numbered[1], min(int(digits[:9]), MAX_FIGHTERS + 1)


def _seat_named(campaign: Campaign, name: str, count: int | None, stance: Stance) -> None:
    found = find_supers(campaign, name)
    if found.group not in (None, PARTY):
        # More of a mob: from its sheet if there is one, else like those already here.
        sheet = same_name(found.group, campaign.files.keys)
        model = replace(campaign.hero(sheet or found.keys[0]), name=found.group)
        _seat_copies(campaign, model, count or 1, stance)
    elif count is not None:
        key = only(campaign, found)
        if campaign.seat(key):
            raise GmError(
                "duplicate_name",
                f"{campaign.name(key)} is in the fight in person, so copies would share the name.",
                "Take that one out with fight remove first.",
            )
        _seat_copies(campaign, campaign.fighter(key).character, count, stance)
    else:
        for key in found.keys:
            campaign.need_inside(key)
            if not campaign.seat(key):
                _append(campaign, [Seat(key, campaign.fighter(key).name, stance)])
            elif found.group is None:
                raise GmError(
                    "duplicate_name",
                    f"{campaign.name(key)} is in the fight already.",
                    "Name each fighter once. NAME:3 makes three copies.",
                )


def _seat_extras(
    campaign: Campaign, name: str, count: int | None, new: SheetChanges, stance: Stance
) -> None:
    name = clean_name(name)
    name = name[0].upper() + name[1:] if name.islower() else name
    fight = campaign.need_fight()
    taken = [*campaign.files.keys, *(seat.name for seat in fight.seats)]
    if same_name(name, [*taken, PARTY]):
        raise GmError(
            "duplicate_name",
            f"There is already someone called {name}.",
            "Give the extras another name, or leave out --new.",
        )
    name = same_name(name, fight.mobs()) or name
    blank = Super(name, "npc", track=TRACKS["thug"])
    model = need_super(normalized(changed(campaign.context, blank, new)), "wound track")
    if not model.attacks and model.attributes["aim"] > model.attributes["brawn"]:
        campaign.note(f"{name} attacks with Brawn. For a shot, undo and add --attack aim.")
    if count is None and name not in fight.mobs():
        _append(campaign, [Seat(f"{COPY}{slug(name)}", name, stance, model)])
    else:
        _seat_copies(campaign, model, count or 1, stance)


def _seat_copies(campaign: Campaign, model: Super, count: int, stance: Stance) -> None:
    fight = campaign.need_fight()
    keys = {seat.key for seat in fight.seats}
    taken = set(map(fold, (*campaign.files.keys, *fight.gone, *(s.name for s in fight.seats))))
    seats: list[Seat] = []
    number = 0
    while len(seats) < count:
        number += 1
        name, key = f"{model.name[: MAX_NAME - 5]} {number}", f"{COPY}{slug(model.name)}-{number}"
        if fold(name) not in taken and key not in keys:
            copy = replace(model, name=name, role="npc", player="", wounds=UNHURT, effects=())
            seats.append(Seat(key, name, stance, copy, model.name))
    _append(campaign, seats)


def _append(campaign: Campaign, seats: list[Seat]) -> None:
    fight = campaign.need_fight()
    if len(fight.seats) + len(seats) > MAX_FIGHTERS:
        raise GmError("limit", f"A fight holds at most {MAX_FIGHTERS} fighters.", "Send in fewer.")
    back = {seat.name for seat in seats}
    gone = tuple(name for name in fight.gone if name not in back)
    campaign.files.set_fight(replace(fight, seats=(*fight.seats, *seats), gone=gone))


def _named(campaign: Campaign, words: Sequence[str]) -> list[str]:
    """The fighters named. A mob means those standing, or all of it once none is."""
    keys: list[str] = []
    for name in split_names(campaign, words):
        found = find(campaign, name, fighters_first=True)
        if found.group or not campaign.seat(found.keys[0]):
            found = find_fighters(campaign, name)
        is_mob = found.group not in (None, PARTY)
        keys += [key for key in found.keys if is_mob and campaign.is_standing(key)] or found.keys
    return list(dict.fromkeys(keys))


def _end_timed_effects(campaign: Campaign, key: str) -> None:
    try:
        character = campaign.get(key)
    except GmError:
        return  # A broken sheet mustn't keep her in the fight.
    campaign.put(key, replace(character, effects=after_fight(character.effects)))


def remove(context: Context, words: Sequence[str]) -> FightChanged:
    with context.open() as campaign:
        campaign.need_fight()
        keys = _named(campaign, words)
        summary = f"Leaving the fight: {_roster(campaign, keys)}"
        hidden = any(seat.stance.hidden for seat in map(campaign.seat, keys) if seat)
        for key in keys:
            _end_timed_effects(campaign, key)
            campaign.unseat(key)
        return _done(campaign, "fight remove", summary, keys, hidden)


def set_hidden(context: Context, words: Sequence[str], hidden: bool) -> FightChanged:
    with context.open() as campaign:
        campaign.need_fight()
        keys = _named(campaign, words)
        for seat in filter(None, map(campaign.seat, keys)):
            campaign.set_seat(replace(seat, stance=replace(seat.stance, hidden=hidden)))
        summary = (
            f"{'Hidden from' if hidden else 'Shown to'} the players: {_roster(campaign, keys)}"
        )
        return _done(campaign, "fight hide" if hidden else "fight reveal", summary, keys, hidden)


def close(context: Context) -> FightChanged:
    """`fight next`: close a round that was played blow by blow."""
    with context.open() as campaign:
        number = campaign.need_fight().round
        check_none_paused(campaign)
        for key, fighter in campaign.fighters().items():
            campaign.put_fighter(key, close_round(fighter))
        next_round(campaign)
        return _done(campaign, "fight next", f"Round {number} is over", ())


def end(context: Context, force: bool = False) -> FightEnded:
    """`force` ends a fight whose file can't be read."""
    with context.open() as campaign:
        keys: tuple[str, ...] = ()
        try:
            fight = campaign.need_fight()
        except GmError as error:
            if not force or error.code != "bad_file":
                raise
            result = FightEnded(0, None)
        else:
            if has_waiting_round(campaign):
                context.note(
                    "An interrupted round was left unfinished. After undo, round resumes it."
                )
            keys = tuple(seat.key for seat in fight.seats)
            for key in keys:
                _end_timed_effects(campaign, key)
            begun = any(seat.stance.attacked or seat.stance.defended for seat in fight.seats)
            result = FightEnded(fight.round - 1 + begun, fight_status(campaign), fight.gone)
        campaign.files.set_fight(None)
        summary = f"The fight ends after {counted(result.rounds, 'round')}"
        campaign.commit(Entry("fight end", summary, keys))
        return result
