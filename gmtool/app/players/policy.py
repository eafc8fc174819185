"""The secrecy policy: whom the players know of, and what they may learn from the log.

Nothing is public unless this file, or `sheets` for a character's fields, copies it out.
Margins never are: with a PC's own total, one gives the other side's.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.players.events import News, OwnRoll, PublicBlow, PublicCheck, PublicEvent
from gmtool.core.combat.blows import Blow
from gmtool.core.combat.wounds import condition
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import Roll, Roller
from gmtool.core.errors import GmError
from gmtool.store.documents.sheet_names import slug
from gmtool.store.history.entries import Entry
from gmtool.store.history.log import Logged

_JOINING = ("fight start", "fight add")
_TOLD_OF_THE_TABLE = ("fight end", "session end")
_TOLD_OF_ANYONE = ("wound", "heal", "fight add", "fight remove")
_TOLD_OF_PCS = ("effect", "bleed", "advance")


@dataclass
class Audience:
    """Whom the players can see at some point in the log, by key."""

    party: set[str]
    live: bool
    """Play is going on. A recap may also give difficulties, and name NPCs outside a fight."""
    hidden: set[str] = field(default_factory=set)
    met: set[str] = field(default_factory=set)

    def wind_back(self, logged: Logged) -> None:
        """Go back to just before this entry."""
        who = set(logged.get("who"))
        if logged.get("kind") in _JOINING:
            # If her earlier rolls vanished as she joined in hiding, that would announce her.
            self.hidden -= who
        for keys in (self.party, self.hidden):
            if logged.get("renamed_from") and keys & who:
                keys.add(logged.get("renamed_from"))

    def follow(self, logged: Logged) -> None:
        """Go on to just after this entry."""
        kind, who = logged.get("kind"), set(logged.get("who"))
        if kind in (*_JOINING, "fight hide", "fight reveal"):
            self._see(who, hidden=logged.get("secret"))
        elif kind == "fight end":
            self.hidden.clear()
        elif kind in ("create", "remove"):
            self.met -= who
        elif logged.get("renamed_from") in self.met:
            self.met = self.met - {logged.get("renamed_from")} | who
        # Reading an entry whole is slow, and most show no one new.
        elif who - (self.met - self.hidden) and (entry := _action(logged)):
            self.party |= {one.key for one in entry.rollers if one.pc}
            self.hidden -= {one.key for one in entry.rollers if not one.hidden}
            for one in entry.rollers if self.rolls(logged) else ():
                self._see({one.key}, hidden=one.hidden)

    def _see(self, keys: set[str], *, hidden: bool) -> None:
        if hidden:
            self.hidden |= keys
        else:
            self.hidden -= keys
            self.met |= keys | {re.sub(rf"^{COPY}(.+)-\d+$", r"\1", key) for key in keys}

    def _is_pc(self, one: Roller | None) -> bool:
        return one is not None and one.pc and (one.key in self.party or not self.live)

    def _any_hidden(self, *rollers: Roller | None) -> bool:
        return any(
            one and (one.hidden or (self.live and one.key in self.hidden)) for one in rollers
        )

    def events(self, logged: Logged) -> Iterable[PublicEvent]:
        if logged.get("action"):
            return self.rolls(logged)
        return () if logged.get("secret") else self._news(logged)

    def _news(self, logged: Logged) -> Iterator[News]:
        kind, who = logged.get("kind"), set(logged.get("who"))
        if kind in _TOLD_OF_THE_TABLE or (kind == "karma" and not who):
            yield News(kind, summary=logged.get("summary"))
        elif who & self.hidden or logged.get("correction"):
            return
        elif kind in ("fight start", "fight reveal"):
            yield News(kind, tuple(logged.get("names")))
        elif kind in _TOLD_OF_ANYONE or (kind in _TOLD_OF_PCS and who <= self.party):
            yield News(kind, summary=logged.get("summary"))

    def rolls(self, logged: Logged) -> list[PublicCheck | PublicBlow]:
        entry = _action(logged)
        if entry is None or entry.secret:
            return []
        blows = [self._blow(blow, entry.round) for blow in entry.blows if self._shows(blow, entry)]
        return [*self._checks(entry), *(sorted(blows, key=_telling_order) if self.live else blows)]

    def _own(self, roll: Roll | None) -> OwnRoll | None:
        if roll is None or roll.roller is None or not self._is_pc(roll.roller):
            return None
        if roll.auto:
            return OwnRoll(roll.roller.name, roll.title, "", None, None)
        fudge = (term.faces for term in roll.terms if (term.kind, term.label) == ("dice", "4dF"))
        faces = next(fudge, "").replace(" ", "")
        return OwnRoll(roll.roller.name, roll.title, faces, roll.total, roll.rung)

    def _checks(self, entry: Entry) -> Iterator[PublicCheck]:
        for at, roll in enumerate(entry.rolls):
            sides = entry.rolls[at - at % 2 :][:2] if entry.opposed else (roll,)
            own, difficulty = self._own(roll), ""
            # Even winning against someone hidden would tell the players that she is there.
            if roll.roller is None or self._any_hidden(*(side.roller for side in sides)):
                continue
            if own and roll.difficulty is not None and not (entry.opposed or self.live):
                difficulty = rung_word(roll.difficulty, roll.ladder or "standard")
            tied = entry.opposed and roll.margin == 0 and not (roll.success or roll.karma)
            if own or (not self.live and (roll.success is not None or roll.fumble)):
                yield PublicCheck(
                    name=roll.roller.name,
                    roll=own,
                    difficulty=difficulty,
                    opposed=entry.opposed,
                    success=roll.success,
                    tied=tied and not self.live,
                    fumble=roll.fumble,
                    karma=roll.karma,
                    note=entry.note if own else "",
                )

    def _shows(self, blow: Blow, entry: Entry) -> bool:
        if self._any_hidden(blow.attacker, blow.defender):
            return False
        watched = self._is_pc(blow.defender) or entry.round > 0
        if not self.live:
            return blow.outcome != "skipped"
        return self._is_pc(blow.attacker) or (watched and bool(blow.defense))

    def _blow(self, blow: Blow, round_number: int) -> PublicBlow:
        by_pc, at_pc = self._is_pc(blow.attacker), self._is_pc(blow.defender)
        named = round_number or not self.live
        return PublicBlow(
            attacker=blow.attacker.name if by_pc or named else None,
            defender=blow.defender.name if at_pc or named else None,
            outcome=blow.outcome,
            offense=self._own(blow.offense),
            defense=self._own(blow.defense),
            by_pc=by_pc,
            at_pc=at_pc,
            marked=(blow.marked if at_pc else None) if self.live else blow.marked or blow.wound,
            condition=condition(blow.wounds) if blow.wound and round_number and not at_pc else "",
            karma=blow.karma,
            round=round_number,
        )


def _action(logged: Logged) -> Entry | None:
    with suppress(GmError):
        return logged.entry() if logged.get("action") else None
    return None


def _telling_order(blow: PublicBlow) -> tuple[object, ...]:
    """Not that of resolution, which ranks the totals. A mob's misses come after the party's."""
    names = [(len(name or ""), name or "") for name in (blow.attacker, blow.defender)]
    return not blow.by_pc, blow.outcome != "hit", names


def from_the_start(campaign: Campaign) -> tuple[Audience, list[Logged]]:
    """The players as the campaign began, and the entries for them to follow, oldest first."""
    audience = Audience(set(), live=False)
    for key in campaign.files.keys:
        with suppress(GmError):
            if campaign.get(key).pc:
                audience.party.add(key)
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
    known |= audience.met | {slug(s.mob) if s.mob else s.key for s in seats if not s.stance.hidden}
    # A copy's key comes from her sheet's name, which its file needn't have.
    sheets = {key for key in campaign.files.keys if known & {key, slug(campaign.name(key))}}
    return sheets - {seat.key for seat in seats if seat.stance.hidden}
