"""A game session's recap, in Markdown."""

from collections.abc import Iterator
from itertools import groupby

from gmtool.app.players.events import News, PublicBlow, PublicCheck, PublicNote, PublicUse
from gmtool.app.players.recap import Recap, Told
from gmtool.core.text.phrases import listed, present, signed
from gmtool.formats.escapes import markdown_text
from gmtool.render.players.rolls import defender_words, harm_words
from gmtool.render.terminal import View


def _karma(die: str | None) -> str:
    return f", by a {die} karma die" if die else ""


def _check_line(check: PublicCheck) -> str:
    won, lost = ("wins", "doesn't win") if check.opposed else ("succeeds", "fails")
    verdict = "" if check.success is None else won if check.success else lost
    verdict, roll = "fumbles" if check.fumble else verdict, check.roll
    if roll.total is None:
        return f"{roll.name} succeeds at {roll.title or 'a task'} with no roll."
    against = check.against and f"against {check.against}"
    attempt = " ".join(present(roll.name, "rolls", roll.title, against))
    result = f"{roll.rung} ({signed(roll.total)})" if roll.rung else str(roll.total)
    return f"{attempt}: {result}{verdict and f', and {verdict}'}{_karma(check.karma)}."


def _blow_line(blow: PublicBlow) -> str:
    defender = defender_words(blow)
    if blow.outcome == "lost":
        return f"{blow.attacker} is {'out' if blow.held else 'down'} before the blow can land."
    if blow.outcome == "miss":
        return f"{blow.attacker} misses {defender}{_karma(blow.karma)}."
    if blow.outcome == "skipped":
        return f"{blow.attacker} finds {defender} already down."
    verb = "grazes" if blow.graze else "hits"
    return f"{blow.attacker} {verb} {defender}{_karma(blow.karma)}{harm_words(blow)}."


def _use_line(use: PublicUse) -> str:
    return f"{use.name} uses {use.power}{f' on {listed(use.targets)}' if use.targets else ''}."


def _news_line(news: News) -> str:
    if news.kind == "fight start":
        return "The fight begins."
    line = news.summary or f"Into view: {listed(news.names, most=10)}"
    return line if line.endswith((".", "!", "?")) else f"{line}."


def _note_line(note: PublicNote) -> str:
    line = f"{note.about}: {note.text}" if note.about else note.text[:1].upper() + note.text[1:]
    return f"{line}." if line[-1].isalnum() else line


def told_lines(told: Told) -> list[str]:
    checks = [event for event in told.events if isinstance(event, PublicCheck)]
    lines = list(map(_check_line, checks))
    if note := next((check.note for check in checks if check.note), ""):
        return [f"{note[:1].upper()}{note[1:].rstrip('.')}: {' '.join(lines)}"]
    if lines and checks[0].opposed:
        return [" ".join(lines)]
    lines += [_use_line(e) for e in told.events if isinstance(e, PublicUse)]
    lines += [_blow_line(e) for e in told.events if isinstance(e, PublicBlow)]
    lines += [_note_line(e) for e in told.events if isinstance(e, PublicNote)]
    return lines + [_news_line(e) for e in told.events if isinstance(e, News)]


def opening_blocks(recap: Recap) -> Iterator[str]:
    about = f": {markdown_text(listed(recap.about, most=4))}" if recap.about else ""
    yield f"# Game session {recap.session}{about}"
    if days := dict.fromkeys(told.day for told in recap.told if told.day):
        yield f"*{listed(days)}*"
    elif not recap.told:
        yield "Nothing has happened yet."


def _blocks(recap: Recap) -> Iterator[str]:
    yield from opening_blocks(recap)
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
            lines = (" ".join(line.split()) for told in part for line in told_lines(told))
            yield "\n".join(f"- {markdown_text(line)}" for line in lines)


def recap_view(recap: Recap) -> View:
    document = "\n\n".join(_blocks(recap)) + "\n"
    return View({"session": recap.session, "markdown": document}, document=document)
