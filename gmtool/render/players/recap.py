"""A game session in Markdown: as a recap of every roll, or as a story with each fight summed up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from rich.text import Text

from gmtool.app.players.events import (
    News,
    PublicBlow,
    PublicCheck,
    PublicCondition,
    PublicEvent,
    PublicFiring,
    PublicNote,
    PublicUse,
    PublicWound,
)
from gmtool.app.players.recap import Recap, Scene, Told, Track
from gmtool.core.combat.wounds import CONDITIONS, LEVEL_WORDS, WOUND_LEVELS, condition_at
from gmtool.core.text.phrases import counted, listed, present, signed
from gmtool.formats.escapes import markdown_text
from gmtool.render.players.data import defender_words, harm_words, mob_and_number, roll_data
from gmtool.render.terminal import View

_BOOKKEEPING = ("count", "karma", "effect", "fight start", "fight end")
_SENTENCES = (
    ("fight start", ".*", "The fight begins"),
    ("fight add", "Joining the fight: (.+)", "{0} join{s} the fight"),
    ("fight remove", "Leaving the fight: (.+)", "{0} leave{s} the fight"),
    ("fight reveal", "Shown to the players: (.+)", "{0} come{s} into view"),
    ("fight side", "Now an ally: (.+)", "{0} side{s} with the party"),
    ("fight side", "Now a foe: (.+)", "{0} turn{s} against the party"),
    ("fight side", "Now a bystander: (.+)", "{0} stand{s} aside"),
    ("effect", "Cleared (.+) from (.+)", "{1} {be} rid of {0}"),
    ("effect", "(.+) on (.+)", "{1} get{s} {0}"),
    ("heal", "Healing for (.+): (.+ (?:care|rest))", "{0} get{s} {1}"),
    ("heal", "Healing for (.+): (.+)", "{0} {be} healed of {1}"),
    ("count", "Cleared (.+)", "The count of {0} is over"),
    ("bleed", "Restored (.+)'s (.+)", "{0} recover{s} from bleeding {1}"),
)
"""The log's shorthand as sentences, by kind. It is reworded here, so that an old log's is too."""


def _karma_words(die: str | None) -> str:
    return f", by a {die} karma die" if die else ""


def _check_line(check: PublicCheck) -> str:
    roll = check.roll
    if roll.total is None:
        return f"{roll.name} succeeds at {roll.title or 'a task'} with no roll."
    against = f"against {check.against}" if check.against else ""
    attempt = " ".join(present(roll.name, "rolls", roll.title, against))
    result = f"{roll.rung} ({signed(roll.total)})" if roll.rung else str(roll.total)
    won, lost = ("wins", "doesn't win") if check.opposed else ("succeeds", "fails")
    if check.fumble:
        result += ", and fumbles"
    elif check.success is not None:
        result += f", and {won if check.success else lost}"
    return f"{attempt}: {result}{_karma_words(check.karma)}."


def _blow_line(blow: PublicBlow) -> str:
    attacker, defender = blow.attacker or "Someone", defender_words(blow)
    if blow.outcome == "lost":
        return f"{attacker} is {'out' if blow.held else 'down'} before the blow can land."
    if blow.outcome == "miss":
        return f"{attacker} misses {defender}{_karma_words(blow.karma)}."
    if blow.outcome == "skipped":
        return f"{attacker} finds {defender} already down."
    verb = "grazes" if blow.graze else "hits"
    return f"{attacker} {verb} {defender}{_karma_words(blow.karma)}{harm_words(blow)}."


def _firing_line(firing: PublicFiring) -> str:
    return ": ".join(present(firing.cause, roll_data(firing)["result"])) + "."


def _news_line(news: News) -> str:
    line = news.summary
    for kind, shorthand, sentence in _SENTENCES:
        if kind == news.kind and (parts := re.fullmatch(shorthand, line, re.DOTALL)):
            ending, be = ("", "are") if news.several else ("s", "is")
            line = sentence.format(*parts.groups(), s=ending, be=be)
            break
    return line if line.endswith((".", "!", "?")) else f"{line}."


def _note_line(note: PublicNote) -> str:
    line = f"{note.about}: {note.text}" if note.about else note.text[:1].upper() + note.text[1:]
    return f"{line}." if line[-1].isalnum() else line


def _told_lines(told: Told) -> list[str]:
    checks = [event for event in told.events if isinstance(event, PublicCheck)]
    lines = list(map(_check_line, checks))
    if note := next((check.note for check in checks if check.note), ""):
        return [f"{note[:1].upper()}{note[1:].rstrip('.')}: {' '.join(lines)}"]
    if lines and checks[0].opposed:
        return [" ".join(lines)]
    lines += [f"{event.what}." for event in told.events if isinstance(event, PublicUse)]
    lines += [_blow_line(event) for event in told.events if isinstance(event, PublicBlow)]
    # The log's own line for a wound is public only if it names no NPC.
    wounds = [event for event in told.events if isinstance(event, PublicWound)]
    lines += [_news_line(event) for event in told.events if isinstance(event, News)] or [
        f"{wound.name} takes {LEVEL_WORDS[wound.marked]}." for wound in wounds
    ]
    lines += [_firing_line(event) for event in told.events if isinstance(event, PublicFiring)]
    changes = [event for event in told.events if isinstance(event, PublicCondition)]
    lines += [f"{change.name} is now {change.condition}." for change in changes]
    return lines + [_note_line(event) for event in told.events if isinstance(event, PublicNote)]


def _opening_blocks(recap: Recap) -> Iterator[str]:
    about = f": {markdown_text(listed(recap.about, most=4))}" if recap.about else ""
    yield f"# Game session {recap.session}{about}"
    if days := dict.fromkeys(told.day for told in recap.told if told.day):
        yield f"*{listed(days)}*"
    elif not recap.told:
        yield "Nothing has happened yet."


def _round_of(told: Told) -> int:
    """A round in which no blow was struck before the fight ended gets no heading."""
    return min(told.round, told.scene.rounds) if told.scene.ended else told.round


def _blocks(recap: Recap) -> Iterator[str]:
    yield from _opening_blocks(recap)
    for at, (scene, group) in enumerate(groupby(recap.told, lambda told: told.scene)):
        if scene.fight:
            yield "## A fight"
            if len(set(scene.fighters)) > 1:
                yield f"With {markdown_text(listed(dict.fromkeys(scene.fighters), most=20))}."
        elif at:
            yield "## Afterward"
        for number, part in groupby(group, _round_of):
            if number:
                yield f"### Round {number}"
            lines = (" ".join(line.split()) for told in part for line in _told_lines(told))
            yield "\n".join(f"- {markdown_text(line)}" for line in lines)


def recap_document(recap: Recap) -> str:
    return "\n\n".join(_blocks(recap)) + "\n"


def recap_view(recap: Recap, document: str, output: Path | None) -> View:
    data = {"session": recap.session, "markdown": document, "output": output and str(output)}
    if output is None:
        return View(data, document=document)
    line = f"Wrote the recap of game session {recap.session} to {output}, for the players."
    return View(data, [Text(line)])


def _matters(told: Told) -> bool:
    """Whether the story tells it. A roll is told if it decided something or has a note."""
    for event in told.events:
        if isinstance(event, PublicCheck):
            if event.note or event.fumble or event.success is not None:
                return True
        elif not (isinstance(event, News) and event.kind in _BOOKKEEPING):
            return True
    return False


def _names(names: Sequence[str]) -> str:
    """A mob goes by its size: `Thug ×3`."""
    mobs: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        mobs.setdefault(mob_and_number(name)[0], []).append(name)
    return listed(
        (f"{mob} ×{len(members)}" if members[1:] else members[0] for mob, members in mobs.items()),
        most=20,
    )


def _recovered(track: Track) -> bool:
    return track.conditions[-1] != max(track.conditions, key=CONDITIONS.index)


def _wounds_taken(name: str, track: Track) -> str:
    worst, left = max(track.marked, key=WOUND_LEVELS.index), track.conditions[-1]
    box = f"at worst {LEVEL_WORDS[worst]}" if track.marked[1:] else LEVEL_WORDS[worst]
    line = f"{name} takes {counted(len(track.marked), 'wound')} ({box})"
    if left == condition_at(worst):
        return f"{line}."
    return f"{line}, {'recovers, ' if _recovered(track) else ''}and is left {left}."


def _fight_summary(scene: Scene, told: Sequence[Told]) -> Iterator[str]:
    blows = [event for moment in told for event in moment.events if isinstance(event, PublicBlow)]
    blows = [blow for blow in blows if blow.outcome in ("hit", "miss")]
    if scene.fighters and scene.rounds:
        verb = "fight" if len(set(scene.fighters)) > 1 else "fights"
        yield f"{_names(scene.fighters)} {verb} for {counted(scene.rounds, 'round')}."
    elif blows or scene.tracks:
        yield "A fight starts."
    else:
        yield "A fight starts, and no blow is struck."
    tallies = []
    for name in dict.fromkeys(blow.attacker for blow in blows if blow.by_pc):
        own = [blow.outcome == "hit" for blow in blows if blow.attacker == name]
        tallies.append(f"{name} lands {sum(own)} of {counted(len(own), 'blow')}")
    if tallies:
        yield f"{listed(tallies)}."
    concerned = {name for moment in told for name in moment.who.values()}
    tracks = {name: track for name, track in scene.tracks.items() if name in concerned}
    alike: dict[tuple[bool, str], list[str]] = {}
    for name, track in tracks.items():
        if not track.marked:
            alike.setdefault((_recovered(track), track.conditions[-1]), []).append(name)
    for (recovered, left), names in alike.items():
        recover, be = ("recover", "are") if names[1:] else ("recovers", "is")
        yield f"{listed(names, most=6)} {f'{recover}, and ' if recovered else ''}{be} left {left}."
    yield from (_wounds_taken(name, track) for name, track in tracks.items() if track.marked)


def _paragraphs(recap: Recap) -> Iterator[str]:
    for scene, group in groupby(recap.told, lambda told: told.scene):
        told = list(group)
        if scene.fight:
            yield " ".join(_fight_summary(scene, told))
            told = [replace(moment, events=_beside_summary(moment)) for moment in told]
        for is_note, part in groupby(filter(_matters, told), _is_note):
            lines = [line for moment in part for line in _told_lines(moment)]
            yield from lines if is_note else [" ".join(lines)]


def _is_note(told: Told) -> bool:
    return isinstance(told.events[0], PublicNote)


def _beside_summary(told: Told) -> tuple[PublicEvent, ...]:
    """The events that a fight's summary doesn't stand in for."""
    kinds = ("advance", "bleed", "session end", *(() if told.settled else ("wound", "heal")))
    return tuple(
        event
        for event in told.events
        if isinstance(event, PublicNote | PublicCheck)
        or (isinstance(event, News) and event.kind in kinds)
    )


def story_document(recap: Recap) -> str:
    paragraphs = (markdown_text(" ".join(text.split())) for text in _paragraphs(recap))
    return "\n\n".join([*_opening_blocks(recap), *paragraphs]) + "\n"
