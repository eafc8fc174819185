"""The secrecy policy: whom the players know of, and what they may learn from the log.

Nothing is public unless this file, or `sheets` for a character's fields, copies it out.
Margins never are: with a PC's own total, one gives the other side's.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.players.events import (
    News,
    OwnRoll,
    PublicBlow,
    PublicCheck,
    PublicEvent,
    PublicRoll,
    PublicUse,
)
from gmtool.core.combat.exchange import Blow
from gmtool.core.combat.wounds import WOUND_LEVELS, condition
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import Roll, Roller
from gmtool.core.errors import GmError
from gmtool.store.history.entries import Entry, Kind
from gmtool.store.history.log import Logged
from gmtool.store.sheets import slug

_JOINING: tuple[Kind, ...] = ("fight start", "fight add")
_TOLD_OF_THOSE_IN_VIEW: tuple[Kind, ...] = ("wound", "heal")
_TOLD_OF_PCS: tuple[Kind, ...] = ("effect", "bleed", "advance", "count")


@dataclass
class Audience:
    """Whom the players can see at some point in the log, by key."""

    party: set[str]
    live: bool
    """Play is going on. Only a recap gives difficulties, or names an NPC outside a fight."""
    hidden: set[str] = field(default_factory=set)
    fighters: set[str] = field(default_factory=set)
    """Those who have come into view in this fight. With none, it isn't yet a fight."""
    met: set[str] = field(default_factory=set)
    disguised: set[str] = field(default_factory=set)
    """Copies edited while in hiding, who may no longer bear their sheet's name."""
    pc_names: dict[str, str] = field(default_factory=dict)
    names_now: dict[str, str] = field(default_factory=dict)
    """Live, an old roll goes under the name that is on her card."""
    _round: tuple[Logged, ...] = ()
    _rest_of_round: dict[int, tuple[Logged, ...]] = field(default_factory=dict)
    """By id, for each entry wound back past: those after it in the same round."""

    def wind_back(self, logged: Logged) -> None:
        """Go back to just before this entry."""
        who = set(logged.who)
        if logged.kind in _JOINING:
            # If her earlier rolls vanished as she joined in hiding, that would announce her.
            self.hidden -= {*who, *logged.unseen}
        for keys in (self.party, self.hidden):
            if logged.renamed_from and keys & who:
                keys.add(logged.renamed_from)
        if logged.renamed_from or logged.kind == "remove":
            for key in who & set(self.names_now):
                self.names_now[logged.renamed_from] = self.names_now.pop(key)
        if logged.kind == "fight end":
            self._round = ()
        elif logged.action and (number := logged.round):
            later = tuple(one for one in self._round if one.round == number)
            self._rest_of_round[logged.id], self._round = later, (logged, *later)

    def follow(self, logged: Logged) -> None:
        """Go on to just after this entry."""
        kind, who = logged.kind, set(logged.who)
        if kind in (*_JOINING, "fight hide") and logged.secret:
            self.hidden |= who
        elif kind in (*_JOINING, "fight reveal"):
            self._meet(who, fighting=True)
            self.hidden |= set(logged.unseen)
        elif kind == "fight end":
            self.hidden, self.fighters, self.disguised = set(), set(), set()
        elif kind in ("create", "remove"):
            self.met -= who
        elif old_key := logged.renamed_from:
            for keys in (self.hidden, self.fighters, self.met):
                if old_key in keys:
                    keys ^= {old_key, *(who - keys)}
        elif kind == "edit":
            self.disguised |= who & self.hidden
        # Reading an entry whole is slow, and most show no one new.
        elif who - (self.met - self.hidden) and (entry := _public_action(logged)):
            self.party |= {one.key for one in entry.rollers if one.pc}
            seen = [roll.roller for sides in self._checks(entry) for roll in sides]
            seen += [one for blow in self._blows(entry) for one in (blow.attacker, blow.defender)]
            self._meet({one.key for one in seen if one}, fighting=entry.round > 0)

    def _meet(self, keys: set[str], *, fighting: bool) -> None:
        self.hidden -= keys
        self.met |= keys | {re.sub(rf"^{COPY}(.+)-\d+$", r"\1", k) for k in keys - self.disguised}
        if fighting:
            self.fighters |= keys

    def _is_pc(self, one: Roller | None) -> bool:
        return one is not None and one.pc and (one.key in self.party or not self.live)

    def _name(self, one: Roller) -> str:
        return self.names_now.get(one.key, one.name)

    def _any_hidden(self, *rollers: Roller | None) -> bool:
        return any(
            one and (one.hidden or (self.live and one.key in self.hidden)) for one in rollers
        )

    def events(self, logged: Logged) -> Sequence[PublicEvent]:
        """What a recap tells of the entry that is to be followed next."""
        kind, who = logged.kind, set(logged.who)
        if logged.action:
            return [*self._uses(logged), *self.rolls(logged)]
        if logged.secret or logged.correction:
            return []
        if kind in ("fight start", "fight reveal"):
            return [News(kind, logged.names)]
        in_view = who <= (self.party | self.fighters) - self.hidden
        told = (
            kind in ("fight add", "fight remove", "fight side")
            or (kind == "fight end" and self.fighters)
            or (kind == "session end" and not who & self.hidden)
            or (kind == "karma" and not who)
            or (kind in _TOLD_OF_THOSE_IN_VIEW and in_view)
            or (kind == "use" and in_view and logged.who[0] in self.party)
            or (kind in _TOLD_OF_PCS and who and who <= self.party - self.hidden)
        )
        return [News(kind, summary=logged.summary)] if told else []

    def _uses(self, logged: Logged) -> Iterator[PublicUse]:
        entry = _public_action(logged)
        exchange = entry.replay.exchange if entry and entry.replay else None
        for use in exchange.all_uses if exchange else ():
            unseen = self.hidden & {use.user, *use.targets}
            if use.user in self.pc_names and not (unseen or use.off or use.to_attack):
                targets = tuple(self.pc_names[key] for key in use.targets if key in self.pc_names)
                yield PublicUse(self.pc_names[use.user], use.power, targets)

    def rolls(self, logged: Logged) -> list[PublicRoll]:
        if (entry := _public_action(logged)) is None:
            return []
        return self.rolls_in(entry)

    def rolls_in(self, entry: Entry) -> list[PublicRoll]:
        later = self._rest_of_round.get(entry.id, ())
        checks = (self._check(entry, *sides) for sides in self._checks(entry))
        blows = (self._blow(blow, entry.round) for blow in self._blows(entry, later))
        return [*filter(None, checks), *sorted(blows, key=_telling_order)]

    def _own(self, roll: Roll | None) -> OwnRoll | None:
        if roll is None or roll.roller is None or not self._is_pc(roll.roller):
            return None
        if roll.auto:
            return OwnRoll(self._name(roll.roller), roll.title, "", None, None)
        fudge = (term.faces for term in roll.terms if (term.kind, term.label) == ("dice", "4dF"))
        faces = next(fudge, "").replace(" ", "")
        return OwnRoll(self._name(roll.roller), roll.title, faces, roll.total, roll.rung)

    def _checks(self, entry: Entry) -> Iterator[tuple[Roll, ...]]:
        """Each roll by a PC, with the one against it if it was opposed."""
        for at, roll in enumerate(entry.rolls):
            sides = (roll, entry.rolls[at ^ 1]) if entry.opposed else (roll,)
            # Even winning against someone hidden would tell the players that she is there.
            if self._is_pc(roll.roller) and not self._any_hidden(*(one.roller for one in sides)):
                yield sides

    def _check(self, entry: Entry, roll: Roll, other: Roll | None = None) -> PublicCheck | None:
        against = other.roller.name if other and other.roller else ""
        if other is None and roll.difficulty is not None:
            against = rung_word(roll.difficulty, roll.ladder or "standard")
        if (own := self._own(roll)) is None:
            return None
        return PublicCheck(
            roll=own,
            against="" if self.live else against,
            opposed=entry.opposed,
            success=roll.success,
            fumble=roll.fumble,
            karma=roll.karma,
            note=entry.note if note_is_public(entry.rolls, opposed=entry.opposed) else "",
        )

    def _blows(self, entry: Entry, later: Sequence[Logged] = ()) -> Iterator[Blow]:
        """A PC's own, and any that was struck at a PC or in the fight."""
        for blow in _with_the_unmasked(entry, later):
            watched = blow.defense and (entry.round or self._is_pc(blow.defender))
            seen = not self._any_hidden(blow.attacker, blow.defender)
            if seen and (watched or self._is_pc(blow.attacker)):
                yield blow

    def _blow(self, blow: Blow, round_number: int) -> PublicBlow:
        by_pc, at_pc = self._is_pc(blow.attacker), self._is_pc(blow.defender)
        named = round_number or not self.live
        ward = None if self._any_hidden(blow.covered) else blow.covered
        shows = bool(blow.wound and round_number and not at_pc)
        return PublicBlow(
            attacker=self._name(blow.attacker) if by_pc or named else None,
            defender=self._name(blow.defender) if at_pc or named else None,
            outcome=blow.outcome,
            offense=self._own(blow.offense),
            defense=self._own(blow.defense),
            by_pc=by_pc,
            at_pc=at_pc,
            marked=blow.marked if at_pc else None,
            condition=condition(blow.wounds) if shows else "",
            worse=shows and _worsened(blow),
            harmless=blow.outcome == "hit" and not (blow.wound or blow.inflicted),
            graze=blow.graze and not blow.inflicted and not blow.karma,
            inflicted=blow.inflicted if by_pc or at_pc else None,
            covered=self._name(ward) if ward and (round_number or self._is_pc(ward)) else None,
            held=blow.held,
            karma=blow.karma,
            round=round_number,
        )


def _with_the_unmasked(entry: Entry, later: Sequence[Logged]) -> Iterator[Blow]:
    """Someone who leaves hiding in a round shows her wounds, so its blows at her are told."""
    rollers = entry.rollers
    if any(one.hidden for one in rollers):
        rollers += (
            one for then in filter(None, map(_public_action, later)) for one in then.rollers
        )
    in_view = set(rollers)
    for blow in entry.blows:
        unmasked = replace(blow.defender, hidden=False)
        yield replace(blow, defender=unmasked) if unmasked in in_view else blow


def _worsened(blow: Blow) -> bool:
    """Whether the box that it marked is the only one so bad."""
    return blow.marked is not None and sum(blow.wounds[WOUND_LEVELS.index(blow.marked) :]) == 1


def note_is_public(rolls: Sequence[Roll], *, opposed: bool) -> bool:
    """A note says what the one who leads the roll is up to, and perhaps to whom."""
    leaders = rolls[::2] if opposed else rolls
    in_view = not any(roll.roller and roll.roller.hidden for roll in rolls)
    return in_view and all(roll.roller and roll.roller.pc for roll in leaders)


def _public_action(logged: Logged) -> Entry | None:
    with suppress(GmError):
        return logged.entry() if logged.action and not logged.secret else None
    return None


def _telling_order(blow: PublicBlow) -> tuple[object, ...]:
    """Not that of resolution, which ranks the totals. A mob's misses come after the party's."""
    names = [(len(name or ""), name or "") for name in (blow.attacker, blow.defender)]
    no_worse = bool(blow.condition) and not blow.worse
    return not blow.by_pc, blow.outcome != "hit", no_worse, names


def from_the_start(campaign: Campaign) -> tuple[Audience, list[Logged]]:
    """The players as the campaign began, and the entries for them to follow, oldest first."""
    audience = Audience(set(), live=False)
    for key in campaign.files.keys:
        with suppress(GmError):
            if (one := campaign.get(key)).pc:
                audience.party.add(key)
                audience.pc_names[key] = one.name
    log = [logged for logged in campaign.files.log() if logged.stands]
    for logged in log:
        audience.wind_back(logged)
    return audience, log[::-1]


def known_to_players(campaign: Campaign) -> set[str]:
    """The keys of the PCs, and of the NPC sheets whom they have met, unless hidden now."""
    audience, log = from_the_start(campaign)
    known = set(audience.party)
    for logged in log:
        audience.follow(logged)
    seats = campaign.fight.seats if campaign.fight else ()
    seen = [seat for seat in seats if not seat.stance.hidden]
    known |= {slug(s.mob) if s.mob and s.name.startswith(s.mob) else s.key for s in seen}
    known |= audience.met
    # A copy's key comes from her sheet's name, which its file needn't have.
    sheets = {key for key in campaign.files.keys if known & {key, slug(campaign.name(key))}}
    return sheets - {seat.key for seat in seats if seat.stance.hidden}
