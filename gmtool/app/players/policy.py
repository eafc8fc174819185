"""The secrecy policy: what the players learn from an entry of the log.

Nothing is public unless this file, or `sheets` for a character's fields, copies it out. It reads
only the entry, in which `campaign.sight` settled who was in view. Margins are never public: with
a PC's own total, one gives the other side's.
"""

from collections.abc import Iterator, Sequence

from gmtool.app.players.events import (
    News,
    OwnRoll,
    PublicBlow,
    PublicCheck,
    PublicDeed,
    PublicEvent,
    PublicFiring,
    PublicRoll,
    PublicUse,
    PublicWound,
)
from gmtool.core.combat.exchange import Blow
from gmtool.core.combat.news import Deed
from gmtool.core.combat.wounds import WOUND_LEVELS, condition
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import Roll, Roller, other_side
from gmtool.core.text.phrases import listed
from gmtool.store.history.entries import Entry


def rolls_in(entry: Entry) -> list[PublicRoll]:
    """What the page tells of an entry."""
    return [] if entry.secret else _Telling(entry, recap=False).rolls()


def events_in(entry: Entry) -> Sequence[PublicEvent]:
    """What a recap tells of an entry."""
    telling = _Telling(entry, recap=True)
    if entry.public:
        news = News(entry.kind, entry.summary, several=len(entry.who) > 1)
        return [news, *telling.wounds(), *telling.firings()]
    if entry.kind == "session end":
        return [News(entry.kind, f"Game session {entry.session} ends")]
    return [] if entry.secret else [*telling.wounds(), *telling.rolls()]


def conditions_in(entry: Entry) -> dict[str, str]:
    """By name, how the page showed each of those in an entry just after it, secret or not."""
    return {person.name: person.condition for person in entry.seen if person.condition}


def note_is_public(rolls: Sequence[Roll], *, opposed: bool) -> bool:
    """A roll's note says what its leader is up to, and to whom, so only a PC's is public."""
    in_view = not any(roll.roller and roll.roller.hidden for roll in rolls)
    return in_view and all(roller and roller.pc for roller in _leaders(rolls, opposed=opposed))


def _leaders(rolls: Sequence[Roll], *, opposed: bool) -> list[Roller | None]:
    return [roll.roller for roll in (rolls[::2] if opposed else rolls)]


class _Telling:
    """One entry's rolls, blows, uses and firings. Only a `recap` says what a check was against."""

    def __init__(self, entry: Entry, *, recap: bool) -> None:
        self.entry, self.recap = entry, recap
        self.names = {person.key: person.name for person in entry.seen}
        self.party = {person.key for person in entry.seen if person.pc}
        self.hidden = set(entry.unseen)

    def _is_pc(self, roller: Roller | None) -> bool:
        return roller is not None and roller.pc and roller.key in self.party

    def _name(self, roller: Roller | None) -> str | None:
        """None for someone who wasn't on the page."""
        return self.names.get(roller.key) if roller else None

    def uses(self) -> Iterator[PublicUse]:
        entry = self.entry
        if entry.kind in ("use", "bleed") and entry.public and set(entry.who) <= set(self.names):
            yield PublicUse(entry.summary, entry.round)
        exchange = entry.replay.exchange if entry.replay else None
        for use in exchange.all_uses if exchange else ():
            on_someone_hidden = self.hidden.intersection(use.targets)
            if use.user in self.party and not (on_someone_hidden or use.off or use.to_attack):
                targets = listed(self.names[key] for key in use.targets if key in self.party)
                on = f" on {targets}" if targets else ""
                yield PublicUse(f"{self.names[use.user]} uses {use.power}{on}", entry.round)

    def wounds(self) -> list[PublicWound]:
        marks = self.entry.marks
        return [PublicWound(self.names[key], box) for key, box in marks if key in self.party]

    def rolls(self) -> list[PublicRoll]:
        blows = (self._blow(blow) for blow in self.entry.blows if self._was_watched(blow))
        return [*self._checks(), *self.uses(), *sorted(blows, key=_telling_order), *self.firings()]

    def firings(self) -> Iterator[PublicFiring]:
        for firing in self.entry.fired:
            by_pc, owner = self._is_pc(firing.owner), self._name(firing.owner)
            known = bool(owner) and not firing.gm_only and (by_pc or firing.revealed)
            told = (self._deed(deed, known=known, by_pc=by_pc) for deed in firing.deeds)
            if deeds := tuple(filter(None, told)):
                cause = f"{owner}'s {firing.power}" if known else ""
                yield PublicFiring(cause, deeds, self.entry.round)

    def _deed(self, deed: Deed, *, known: bool, by_pc: bool) -> PublicDeed | None:
        """`known` is whether the players may know of the trigger that did it."""
        name, to_pc = self._name(deed.who), self._is_pc(deed.who)
        if name is None:
            return None
        if deed.verb in ("wound", "mend") and (known or to_pc):
            return PublicDeed(
                deed.verb, name, condition(deed.wounds), deed.marked if to_pc else None
            )
        if deed.effect and (to_pc or (known and by_pc)):
            return PublicDeed(deed.verb, name, deed.effect.name)
        if deed.verb in ("on", "off", "regain") and known and by_pc:
            return PublicDeed(deed.verb, name)
        return None

    def _own_roll(self, roll: Roll | None) -> OwnRoll | None:
        if roll is None or roll.roller is None or not self._is_pc(roll.roller):
            return None
        name = self.names[roll.roller.key]
        if roll.auto:
            return OwnRoll(name, roll.title, "", None, None)
        fudge = (term.faces for term in roll.terms if (term.kind, term.label) == ("dice", "4dF"))
        return OwnRoll(name, roll.title, next(fudge, "").replace(" ", ""), roll.total, roll.rung)

    def _checks(self) -> Iterator[PublicCheck]:
        rolls, opposed = self.entry.rolls, self.entry.opposed
        led_by_the_party = all(map(self._is_pc, _leaders(rolls, opposed=opposed)))
        note_is_told = led_by_the_party and note_is_public(rolls, opposed=opposed)
        for at, roll in enumerate(rolls):
            opponent = rolls[other_side(at)].roller if opposed else None
            # Even winning against someone hidden would tell the players that she is there.
            sides = filter(None, (roll.roller, opponent))
            if any(side.hidden or side.key in self.hidden for side in sides):
                continue
            if own := self._own_roll(roll):
                yield PublicCheck(
                    roll=own,
                    against=self._against(roll, opponent) if self.recap else "",
                    opposed=opposed,
                    success=roll.success,
                    fumble=roll.fumble,
                    karma=roll.karma,
                    note=self.entry.note if note_is_told else "",
                )

    def _against(self, roll: Roll, opponent: Roller | None) -> str:
        if opponent and self._is_pc(opponent):
            return self.names[opponent.key]
        if self.entry.opposed or roll.difficulty is None:
            return ""
        return rung_word(roll.difficulty, roll.ladder or "standard")

    def _was_watched(self, blow: Blow) -> bool:
        """A PC's own, and any that was struck at a PC or in the fight."""
        if self.hidden & {blow.attacker.key, blow.defender.key}:
            return False
        in_plain_sight = self.entry.round or self._is_pc(blow.defender)
        return self._is_pc(blow.attacker) or bool(blow.defense and in_plain_sight)

    def _blow(self, blow: Blow) -> PublicBlow:
        by_pc, at_pc = self._is_pc(blow.attacker), self._is_pc(blow.defender)
        shows = bool(blow.wound and self.entry.round and not at_pc)
        return PublicBlow(
            attacker=self._name(blow.attacker),
            defender=self._name(blow.defender),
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
            covered=self._name(blow.covered),
            held=blow.held,
            karma=blow.karma,
            round=self.entry.round,
        )


def _worsened(blow: Blow) -> bool:
    """Whether the box that it marked is the only one so bad."""
    return blow.marked is not None and sum(blow.wounds[WOUND_LEVELS.index(blow.marked) :]) == 1


def _telling_order(blow: PublicBlow) -> tuple[object, ...]:
    """The party's blows first, and hits first. The true order would give away the totals' ranks."""
    names = [(len(name or ""), name or "") for name in (blow.attacker, blow.defender)]
    no_worse = bool(blow.condition) and not blow.worse
    return not blow.by_pc, blow.outcome != "hit", no_worse, names
