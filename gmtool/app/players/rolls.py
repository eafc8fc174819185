"""What players may see of the latest rolls and blows, built from an allow-list.

A PC's own dice and total are public. Margins and difficulties never are: with her total,
either one gives the other side's.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from gmtool.core.combat.blows import Blow, Outcome
from gmtool.core.combat.wounds import Level, condition
from gmtool.core.dice.rolls import KarmaDie, Roll, Roller
from gmtool.core.errors import GmError
from gmtool.store.history.entries import Entry
from gmtool.store.history.log import Logged

MOST_ROLLS = 16
_MOST_ENTRIES = 2000


@dataclass(frozen=True)
class OwnRoll:
    """A PC's dice and total."""

    name: str
    title: str
    faces: str
    """What her Fudge dice showed, as in `++0-`. Empty for other dice, or if none were given."""
    total: int | None
    """None for a success with no roll."""
    rung: str | None


@dataclass(frozen=True)
class PublicCheck:
    roll: OwnRoll
    opposed: bool
    success: bool | None
    """A tie is just False: to call it a tie would give the other side's total."""
    fumble: bool
    karma: KarmaDie | None
    note: str


@dataclass(frozen=True)
class PublicBlow:
    attacker: str | None
    """None for an NPC outside the fight, as is `defender`."""
    defender: str | None
    outcome: Outcome
    offense: OwnRoll | None
    """A PC's only, as is `defense`."""
    defense: OwnRoll | None
    by_pc: bool
    at_pc: bool
    marked: Level | None
    """The box that a PC marked. An NPC's would show the shape of her track."""
    condition: str
    """How a hit left an NPC in the fight, in words."""
    karma: KarmaDie | None
    round: int


PublicRoll = PublicCheck | PublicBlow


@dataclass
class Onstage:
    """Whom the players know of, by key. It is wound back as the log is read."""

    party: set[str]
    hidden: set[str]
    fight: int | None
    """The running fight's number, which is the id of the entry that started it."""

    def is_pc(self, roller: Roller | None) -> bool:
        return roller is not None and roller.pc and roller.key in self.party

    def any_hidden(self, *rollers: Roller | None) -> bool:
        return any(roller and (roller.hidden or roller.key in self.hidden) for roller in rollers)

    def wind_back(self, logged: Logged) -> None:
        who = set(logged.get("who"))
        if logged.get("kind") in ("fight start", "fight add"):
            # If her earlier rolls vanished as she joined in hiding, that would announce her.
            self.hidden -= who
        if old_key := logged.get("renamed_from"):
            for keys in (self.party, self.hidden):
                if keys & who:
                    keys.add(old_key)


def latest_rolls(log: Iterable[Logged], stage: Onstage) -> tuple[PublicRoll, ...]:
    """This game session's public rolls, the newest command's first."""
    return tuple(islice(_public_rolls(log, stage), MOST_ROLLS))


def _public_rolls(log: Iterable[Logged], stage: Onstage) -> Iterator[PublicRoll]:
    for logged in islice(log, _MOST_ENTRIES):
        if not logged.stands:
            continue
        if logged.get("kind") == "session end":
            return
        stage.wind_back(logged)
        if logged.get("secret") or not logged.get("action"):
            continue
        try:
            entry = logged.entry()
        except GmError:
            continue
        yield from _checks(entry, stage)
        if not entry.round or (stage.fight is not None and entry.id > stage.fight):
            yield from _blows(entry, stage)


def _own(roll: Roll | None, stage: Onstage) -> OwnRoll | None:
    if roll is None or roll.roller is None or not stage.is_pc(roll.roller):
        return None
    if roll.auto:
        return OwnRoll(roll.roller.name, roll.title, "", None, None)
    fudge = (term.faces for term in roll.terms if (term.kind, term.label) == ("dice", "4dF"))
    faces = next(fudge, "").replace(" ", "")
    return OwnRoll(roll.roller.name, roll.title, faces, roll.total, roll.rung)


def _checks(entry: Entry, stage: Onstage) -> Iterator[PublicCheck]:
    for at, roll in enumerate(entry.rolls):
        sides = entry.rolls[at - at % 2 :][:2] if entry.opposed else (roll,)
        own = _own(roll, stage)
        if own and not stage.any_hidden(*(side.roller for side in sides)):
            yield PublicCheck(own, entry.opposed, roll.success, roll.fumble, roll.karma, entry.note)


def _blows(entry: Entry, stage: Onstage) -> list[PublicBlow]:
    blows = filter(None, (_blow(blow, entry.round, stage) for blow in entry.blows))
    # The order of resolution ranks the offense totals, so it isn't kept. This one also stops a
    # mob's misses from crowding out the party's blows.
    return sorted(
        blows,
        key=lambda blow: (
            not blow.by_pc,
            blow.outcome != "hit",
            [(len(name or ""), name or "") for name in (blow.attacker, blow.defender)],
        ),
    )


def _blow(blow: Blow, round_number: int, stage: Onstage) -> PublicBlow | None:
    by_pc, at_pc = stage.is_pc(blow.attacker), stage.is_pc(blow.defender)
    if stage.any_hidden(blow.attacker, blow.defender):
        return None
    if not (by_pc or (blow.defense and (at_pc or round_number))):
        return None
    return PublicBlow(
        attacker=blow.attacker.name if by_pc or round_number else None,
        defender=blow.defender.name if at_pc or round_number else None,
        outcome=blow.outcome,
        offense=_own(blow.offense, stage),
        defense=_own(blow.defense, stage),
        by_pc=by_pc,
        at_pc=at_pc,
        marked=blow.marked if at_pc else None,
        condition=condition(blow.wounds) if blow.wound and round_number and not at_pc else "",
        karma=blow.karma,
        round=round_number,
    )
