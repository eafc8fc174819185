"""`log --markdown`: a game session as the players saw it. Events come from an allow-list."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.history import keys_named
from gmtool.app.campaign.opened import COPY, Campaign, open_campaign
from gmtool.core.combat.blows import Blow
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import Roll
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import counted, listed, signed
from gmtool.store.history.entries import Entry
from gmtool.store.history.log import Logged

_TOLD_OF_ANYONE = ("wound", "heal")
_TOLD_OF_PCS = ("effect", "bleed", "advance")
_FIGHT_NEWS = ("fight add", "fight reveal", "fight remove")


@dataclass
class Scene:
    """A fight, or a stretch of play between fights."""

    fight: bool
    fighters: dict[str, str] = field(default_factory=dict)
    """Those whom the players have seen in it: key to name."""


@dataclass(frozen=True)
class Event:
    scene: Scene
    round: int
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Recap:
    session: int
    days: tuple[str, ...]
    events: tuple[Event, ...]
    about: str = ""


def _karma(die: str | None) -> str:
    return f", by a {die} karma die" if die else ""


def _roll_line(roll: Roll, opposed: bool) -> str:
    """A PC's total is told, and nobody's margin: against an NPC it would give her total away."""
    roller = roll.roller
    verdicts = ("loses", "wins") if opposed else ("fails", "succeeds")
    verdict = "fumbles" if roll.fumble else "" if roll.success is None else verdicts[roll.success]
    if opposed and roll.margin == 0 and not (roll.success or roll.fumble or roll.karma):
        verdict = "ties"
    if roller is None or not roller.pc:
        return f"{roller.name} rolls, and {verdict}." if roller and verdict else ""
    if roll.auto:
        return f"{roller.name} succeeds at {roll.title or 'a task'} with no roll."
    against = (
        ""
        if roll.difficulty is None or opposed
        else rung_word(roll.difficulty, roll.ladder or "standard")
    )
    attempt = f"{roller.name} rolls {roll.title}".strip() + (against and f" against {against}")
    result = f"{roll.rung} ({signed(roll.total)})" if roll.rung else str(roll.total)
    return f"{attempt}: {result}{verdict and f', and {verdict}'}{_karma(roll.karma)}."


def _roll_lines(entry: Entry) -> list[str]:
    seen = [roll for roll in entry.rolls if not (roll.roller and roll.roller.hidden)]
    if entry.opposed and len(seen) < len(entry.rolls):
        return []  # Even winning would tell the players that someone is there.
    lines = list(filter(None, (_roll_line(roll, entry.opposed) for roll in seen)))
    if entry.note and any(roll.roller and roll.roller.pc for roll in seen):
        return [f"{entry.note[:1].upper()}{entry.note[1:].rstrip('.')}: {' '.join(lines)}"]
    return [" ".join(lines)] if entry.opposed and lines else lines


def _blow_line(blow: Blow) -> str:
    attacker, defender = blow.attacker.name, blow.defender.name
    if blow.defender.hidden or blow.outcome == "skipped":
        return ""
    # Only the box marked is told, since the wound beside it would give an NPC's track away.
    level = LEVEL_WORDS[blow.marked or blow.wound or "scratch"]
    if blow.attacker.hidden:
        return f"{defender} takes a wound: {level}." if blow.wound else ""
    if blow.outcome == "lost":
        return f"{attacker} is down before the blow can land."
    if blow.wound is None:
        return f"{attacker} misses {defender}{_karma(blow.karma)}."
    return f"{attacker} hits {defender}{_karma(blow.karma)}: {level}."


class _Teller:
    """Goes through the log in order, keeping track of whom the players can see."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.scene = Scene(fight=False)
        self.round = 0
        self.unseen: set[str] = set()
        self.pcs: dict[str, bool] = {}

    def _is_pc(self, key: str) -> bool:
        if key not in self.pcs:
            try:
                self.pcs[key] = not key.startswith(COPY) and self.campaign.get(key).pc
            except GmError:
                self.pcs[key] = False
        return self.pcs[key]

    def _watch(self, entry: Entry) -> None:
        if entry.kind == "fight start":
            self.scene, self.round = Scene(fight=True), 0
            self.unseen = set(entry.who if entry.secret else ())
        elif entry.kind in ("fight add", "fight hide", "fight reveal"):
            self.unseen = (
                self.unseen.union(entry.who) if entry.secret else self.unseen - {*entry.who}
            )
        for roller in entry.rollers:
            self.pcs[roller.key] = roller.pc
            (self.unseen.add if roller.hidden else self.unseen.discard)(roller.key)
        for blow in entry.blows if entry.round else ():
            sides = (
                ()
                if blow.defender.hidden or not _blow_line(blow)
                else (blow.attacker, blow.defender)
            )
            self.scene.fighters |= {one.key: one.name for one in sides if not one.hidden}
        self.round = entry.round or self.round

    def _lines(self, entry: Entry) -> list[str]:
        if entry.secret:
            return []
        if entry.action == "roll":
            return _roll_lines(entry)
        if entry.action:
            return list(filter(None, map(_blow_line, entry.blows)))
        if entry.kind == "fight start":
            return ["The fight begins."]
        if entry.kind in ("fight end", "session end") or (entry.kind == "karma" and not entry.who):
            return [entry.summary]
        if self.unseen.intersection(entry.who):
            return []
        if entry.kind == "fight reveal":
            return [f"Into view: {listed(entry.names, most=10)}"]
        if entry.correction:
            return []
        of_pcs = entry.kind in _TOLD_OF_PCS and all(map(self._is_pc, entry.who))
        return [entry.summary] if of_pcs or entry.kind in (*_TOLD_OF_ANYONE, *_FIGHT_NEWS) else []

    def tell(self, entry: Entry) -> Event:
        self._watch(entry)
        lines = (
            line if line.endswith((".", "!", "?")) else f"{line}." for line in self._lines(entry)
        )
        event = Event(self.scene, self.round, tuple(lines))
        if entry.kind == "fight end":
            self.scene, self.round, self.unseen = Scene(fight=False), 0, set()
        return event


def _entries(log: Iterator[Logged], session: int) -> list[Entry]:
    """The game session's standing entries, oldest first, after those of a fight it inherits."""
    entries: list[Entry] = []
    for logged in log:
        number, kind = logged.get("session"), logged.get("kind")
        if not logged.stands or number > session:
            continue
        if number < session and (kind == "fight end" or not entries):
            break
        if number == session or kind.startswith("fight") or logged.get("round"):
            entries.append(logged.entry())
        if number < session and kind == "fight start":
            break
    return entries[::-1]


def _told(campaign: Campaign, session: int) -> list[tuple[Entry, Event]]:
    teller = _Teller(campaign)
    told = [(entry, teller.tell(entry)) for entry in _entries(campaign.files.log(), session)]
    return [(entry, event) for entry, event in told if entry.session == session and event.lines]


def recap(
    context: Context, name: str = "", last: int | None = None, session: int | None = None
) -> Recap:
    """By default the current game session or, if nothing has happened in it, the one before."""
    with open_campaign(context) as campaign:
        current = campaign.files.session.number
        if session and session > current:
            message = f"The campaign has had {counted(current, 'game session')}, not {session}."
            raise GmError("bad_value", message, f"Use --session {current} or lower.")
        number = session or current
        told = _told(campaign, number)
        if not told and not session and current > 1:
            number = current - 1
            told = _told(campaign, number)
        about = ""
        if name:
            keys = keys_named(campaign, name)
            told = [(entry, event) for entry, event in told if keys.intersection(entry.who)]
            # She is named in the title only if the recap itself names her.
            text = "\n".join(line for _, event in told for line in event.lines)
            names = [campaign.name(key) for key in sorted(keys)]
            about = listed((one for one in names if one in text), most=4)
        told = told[-last:] if last else told
        days = tuple(dict.fromkeys(entry.time[:10] for entry, _ in told))
        return Recap(number, days, tuple(event for _, event in told), about)
