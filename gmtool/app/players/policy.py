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


@dataclass
class Audience:
    """Whom the players can see at some point in the log, by key."""

    party: set[str]
    live: bool
    """False for a recap, which alone gives difficulties, or names an NPC outside a fight."""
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
                name = self.names_now.pop(key)
                if logged.renamed_from:
                    self.names_now[logged.renamed_from] = name
        if logged.kind == "fight end":
            self._round = ()
        elif logged.action and logged.round:
            rest = tuple(later for later in self._round if later.round == logged.round)
            self._rest_of_round[logged.id] = rest
            self._round = (logged, *rest)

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
                    keys.update(who)
                    keys.remove(old_key)
        elif kind == "edit":
            self.disguised |= who & self.hidden
        # Reading an entry whole is slow, and most show no one new.
        elif who - (self.met - self.hidden) and (entry := _public_action(logged)):
            self.party |= {roller.key for roller in entry.rollers if roller.pc}
            seen = [roll.roller for sides in self._checks(entry) for roll in sides]
            for blow in self._blows(entry):
                seen += (blow.attacker, blow.defender)
            self._meet({roller.key for roller in seen if roller}, fighting=entry.round > 0)

    def _meet(self, keys: set[str], *, fighting: bool) -> None:
        self.hidden -= keys
        # To meet `fight/thug-2` is to meet the sheet `thug`.
        sheets = {re.sub(rf"^{COPY}(.+)-\d+$", r"\1", key) for key in keys - self.disguised}
        self.met |= keys | sheets
        if fighting:
            self.fighters |= keys

    def _is_pc(self, roller: Roller | None) -> bool:
        return roller is not None and roller.pc and (roller.key in self.party or not self.live)

    def _name(self, roller: Roller) -> str:
        return self.names_now.get(roller.key, roller.name)

    def _any_hidden(self, *rollers: Roller | None) -> bool:
        return any(
            roller and (roller.hidden or (self.live and roller.key in self.hidden))
            for roller in rollers
        )

    def events(self, logged: Logged) -> Sequence[PublicEvent]:
        """What a recap tells of the entry that is to be followed next."""
        if logged.action:
            return [*self._uses(logged), *self.rolls(logged)]
        if logged.secret or logged.correction:
            return []
        if logged.kind in ("fight start", "fight reveal"):
            return [News(logged.kind, logged.names)]
        if self._summary_is_public(logged):
            return [News(logged.kind, summary=logged.summary)]
        return []

    def _summary_is_public(self, logged: Logged) -> bool:
        who = set(logged.who)
        in_view = who <= (self.party | self.fighters) - self.hidden
        match logged.kind:
            case "fight add" | "fight remove" | "fight side":
                return True
            case "fight end":
                return bool(self.fighters)
            case "session end":
                return not who & self.hidden
            case "karma":
                return not who
            case "wound" | "heal":
                return in_view
            case "use":
                return in_view and logged.who[0] in self.party
            case "effect" | "bleed" | "advance" | "count":
                return bool(who) and who <= self.party - self.hidden
        return False

    def _uses(self, logged: Logged) -> Iterator[PublicUse]:
        entry = _public_action(logged)
        if entry is None or entry.replay is None or entry.replay.exchange is None:
            return
        for use in entry.replay.exchange.all_uses:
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

    def _own_roll(self, roll: Roll | None) -> OwnRoll | None:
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
            sides: tuple[Roll, ...] = (roll,)
            if entry.opposed:  # Opposed rolls come in pairs.
                sides = (roll, entry.rolls[at - 1 if at % 2 else at + 1])
            # Even winning against someone hidden would tell the players that she is there.
            if self._is_pc(roll.roller) and not self._any_hidden(*(side.roller for side in sides)):
                yield sides

    def _check(self, entry: Entry, roll: Roll, other: Roll | None = None) -> PublicCheck | None:
        against = other.roller.name if other and other.roller else ""
        if other is None and roll.difficulty is not None:
            against = rung_word(roll.difficulty, roll.ladder or "standard")
        if (own := self._own_roll(roll)) is None:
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
            offense=self._own_roll(blow.offense),
            defense=self._own_roll(blow.defense),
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
    """The entry's blows, with each defender who left hiding in the same round no longer hidden.

    Her wounds show by then, so the blows that made them are told.
    """
    in_view = set(entry.rollers)
    if any(roller.hidden for roller in in_view):
        for logged in later:
            if action := _public_action(logged):
                in_view.update(action.rollers)
    for blow in entry.blows:
        unmasked = replace(blow.defender, hidden=False)
        yield replace(blow, defender=unmasked) if unmasked in in_view else blow


def _worsened(blow: Blow) -> bool:
    """Whether the box that it marked is the only one so bad."""
    return blow.marked is not None and sum(blow.wounds[WOUND_LEVELS.index(blow.marked) :]) == 1


def note_is_public(rolls: Sequence[Roll], *, opposed: bool) -> bool:
    """A roll's note says what its leader is up to, and to whom, so only a PC's is public."""
    leaders = rolls[::2] if opposed else rolls
    in_view = not any(roll.roller and roll.roller.hidden for roll in rolls)
    return in_view and all(roll.roller and roll.roller.pc for roll in leaders)


def _public_action(logged: Logged) -> Entry | None:
    """The whole entry, if it holds a roll, attack or round that isn't secret."""
    if logged.action and not logged.secret:
        with suppress(GmError):
            return logged.entry()
    return None


def _telling_order(blow: PublicBlow) -> tuple[object, ...]:
    """The party's blows first, and hits first. The true order would give away the totals' ranks."""
    names = [(len(name or ""), name or "") for name in (blow.attacker, blow.defender)]
    no_worse = bool(blow.condition) and not blow.worse
    return not blow.by_pc, blow.outcome != "hit", no_worse, names


def audience_at_the_start(campaign: Campaign) -> tuple[Audience, list[Logged]]:
    """The players as the campaign began, and the entries for them to follow, oldest first."""
    audience = Audience(set(), live=False)
    for key in campaign.files.keys:
        with suppress(GmError):
            if (character := campaign.get(key)).pc:
                audience.party.add(key)
                audience.pc_names[key] = character.name
    log = [logged for logged in campaign.files.log() if logged.stands]
    for logged in log:
        audience.wind_back(logged)
    return audience, log[::-1]


def known_to_players(campaign: Campaign) -> set[str]:
    """The keys of the PCs, and of the NPC sheets whom they have met, unless hidden now."""
    audience, log = audience_at_the_start(campaign)
    known = set(audience.party)
    for logged in log:
        audience.follow(logged)
    seats = campaign.fight.seats if campaign.fight else ()
    for seat in seats:
        if seat.stance.hidden:
            continue
        known.add(slug(seat.mob) if seat.mob and seat.name.startswith(seat.mob) else seat.key)
    known |= audience.met
    # A copy's key comes from her sheet's name, which its file needn't have.
    sheets = {key for key in campaign.files.keys if known & {key, slug(campaign.name(key))}}
    return sheets - {seat.key for seat in seats if seat.stance.hidden}
