"""A game session told as a story, in Markdown: the public notes, with each fight summed up."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gmtool.app.players.events import News, PublicBlow, PublicCheck, PublicNote
from gmtool.app.players.recap import Recap, Scene, Told
from gmtool.core.combat.wounds import LEVEL_WORDS, WOUND_LEVELS
from gmtool.core.text.phrases import counted, listed
from gmtool.formats.escapes import markdown_text
from gmtool.render.players.mobs import mob_and_number
from gmtool.render.players.recap import opening_blocks, told_lines
from gmtool.render.terminal import View

_BOOKKEEPING = ("count", "karma", "effect", "fight start", "fight end")


def _matters(told: Told) -> bool:
    """A roll does if it decided something, or if the GM said what it was for."""
    return any(
        event.note or event.fumble or event.success is not None
        if isinstance(event, PublicCheck)
        else not (isinstance(event, News) and event.kind in _BOOKKEEPING)
        for event in told.events
    )


def _names(names: Sequence[str]) -> str:
    """A mob goes by its size: `Thug ×3`."""
    mobs: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        mobs.setdefault(mob_and_number(name)[0], []).append(name)
    return listed((f"{mob} ×{len(ns)}" if ns[1:] else ns[0] for mob, ns in mobs.items()), most=20)


def _fight(scene: Scene, told: Sequence[Told]) -> Iterator[str]:
    blows = [e for one in told for e in one.events if isinstance(e, PublicBlow)]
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
    yield from [f"{listed(tallies)}."] if tallies else []
    last = {blow.defender or "": blow.condition for blow in blows if blow.condition}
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
            yield " ".join(_fight(scene, told))
            told = [one for one in told if not any(map(_is_fighting, one.events))]
        for is_note, part in groupby(filter(_matters, told), _is_note):
            lines = [line for one in part for line in told_lines(one)]
            yield from lines if is_note else [" ".join(lines)]


def _is_note(told: Told) -> bool:
    return isinstance(told.events[0], PublicNote)


def _is_fighting(event: object) -> bool:
    """Whether the fight's summary stands in for it."""
    if isinstance(event, News):
        return event.kind not in ("advance", "bleed", "session end")
    return not isinstance(event, PublicNote | PublicCheck)


def story_view(recap: Recap) -> View:
    paragraphs = (markdown_text(" ".join(text.split())) for text in _paragraphs(recap))
    document = "\n\n".join([*opening_blocks(recap), *paragraphs]) + "\n"
    return View({"session": recap.session, "markdown": document}, document=document)
