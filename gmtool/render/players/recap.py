"""A game session in Markdown: as a recap of every roll, or as a story with each fight summed up."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gmtool.app.players.events import (
    News,
    PublicBlow,
    PublicCheck,
    PublicCondition,
    PublicFiring,
    PublicNote,
    PublicUse,
)
from gmtool.app.players.recap import Recap, Scene, Told
from gmtool.core.combat.wounds import LEVEL_WORDS, WOUND_LEVELS
from gmtool.core.text.phrases import counted, listed, present, signed
from gmtool.formats.escapes import markdown_text
from gmtool.render.players.data import defender_words, harm_words, mob_and_number, roll_data
from gmtool.render.terminal import View

_BOOKKEEPING = ("count", "karma", "effect", "fight start", "fight end")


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


def _use_line(use: PublicUse) -> str:
    return f"{use.name} uses {use.power}{f' on {listed(use.targets)}' if use.targets else ''}."


def _firing_line(firing: PublicFiring) -> str:
    return ": ".join(present(firing.cause, roll_data(firing)["result"])) + "."


def _news_line(news: News) -> str:
    if news.kind == "fight start":
        return "The fight begins."
    line = news.summary
    if news.kind == "fight reveal":
        line = f"Into view: {listed(news.names, most=10)}"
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
    lines += [_use_line(event) for event in told.events if isinstance(event, PublicUse)]
    lines += [_blow_line(event) for event in told.events if isinstance(event, PublicBlow)]
    lines += [_news_line(event) for event in told.events if isinstance(event, News)]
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


def _blocks(recap: Recap) -> Iterator[str]:
    yield from _opening_blocks(recap)
    for at, (scene, group) in enumerate(groupby(recap.told, lambda told: told.scene)):
        if scene.fight:
            yield "## A fight"
            if scene.fighters:
                yield f"With {markdown_text(listed(dict.fromkeys(scene.fighters), most=20))}."
        elif at:
            yield "## Afterward"
        for number, part in groupby(group, lambda told: told.round):
            if number:
                yield f"### Round {number}"
            lines = (" ".join(line.split()) for told in part for line in _told_lines(told))
            yield "\n".join(f"- {markdown_text(line)}" for line in lines)


def recap_view(recap: Recap) -> View:
    document = "\n\n".join(_blocks(recap)) + "\n"
    return View({"session": recap.session, "markdown": document}, document=document)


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


def _fight_summary(scene: Scene, told: Sequence[Told]) -> Iterator[str]:
    blows = [event for moment in told for event in moment.events if isinstance(event, PublicBlow)]
    blows = [blow for blow in blows if blow.outcome in ("hit", "miss")]
    if not blows:
        yield "A fight starts, and no blow is struck."
        return
    rounds = counted(max(1, *(blow.round for blow in blows)), "round")
    yield f"{_names(scene.fighters) or 'They'} fight for {rounds}."
    tallies = []
    for name in dict.fromkeys(blow.attacker for blow in blows if blow.by_pc):
        own = [blow.outcome == "hit" for blow in blows if blow.attacker == name]
        tallies.append(f"{name} lands {sum(own)} of {counted(len(own), 'blow')}")
    if tallies:
        yield f"{listed(tallies)}."
    last = {blow.defender or "": blow.condition for blow in blows if blow.condition}
    for moment in told:
        changes = [event for event in moment.events if isinstance(event, PublicCondition)]
        last |= {change.name: change.condition for change in changes}
    last = {name: scene.conditions.get(name, state) for name, state in last.items()}
    for state in dict.fromkeys(last.values()):
        names = [name for name in last if last[name] == state]
        yield f"{listed(names, most=6)} {'are' if names[1:] else 'is'} left {state}."
    for name in dict.fromkeys(blow.defender for blow in blows if blow.marked):
        marks = [blow.marked for blow in blows if blow.marked and blow.defender == name]
        worst = LEVEL_WORDS[max(marks, key=WOUND_LEVELS.index)]
        worst = f"at worst {worst}" if marks[1:] else worst
        yield f"{name} takes {counted(len(marks), 'wound')} ({worst})."


def _paragraphs(recap: Recap) -> Iterator[str]:
    for scene, group in groupby(recap.told, lambda told: told.scene):
        told = list(group)
        if scene.fight:
            yield " ".join(_fight_summary(scene, told))
            told = [moment for moment in told if not any(map(_is_in_summary, moment.events))]
        for is_note, part in groupby(filter(_matters, told), _is_note):
            lines = [line for moment in part for line in _told_lines(moment)]
            yield from lines if is_note else [" ".join(lines)]


def _is_note(told: Told) -> bool:
    return isinstance(told.events[0], PublicNote)


def _is_in_summary(event: object) -> bool:
    """Whether a fight's summary stands in for this event."""
    if isinstance(event, News):
        return event.kind not in ("advance", "bleed", "session end")
    return not isinstance(event, PublicNote | PublicCheck)


def story_view(recap: Recap) -> View:
    paragraphs = (markdown_text(" ".join(text.split())) for text in _paragraphs(recap))
    document = "\n\n".join([*_opening_blocks(recap), *paragraphs]) + "\n"
    return View({"session": recap.session, "markdown": document}, document=document)
