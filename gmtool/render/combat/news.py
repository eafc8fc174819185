"""The news beside the blows: powers used, triggers fired, things that end, and downsides."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.combat.exchanges import spill_words
from gmtool.core.combat.news import Deed, Firing, Happening
from gmtool.core.combat.wounds import (
    LEVEL_WORDS,
    WOUND_LEVELS,
    Boxes,
    Level,
    condition_at,
    worst_wound,
)
from gmtool.core.text.phrases import counted, listed
from gmtool.render.terminal import QUIET, WARN, Flow
from gmtool.render.tracks import effect_text, wounded_words

_WITH_A_LINE = ("fired", "wounded", "downside")


def _mending_words(was: Level | None, wounds: Boxes) -> str:
    worst = worst_wound(wounds)
    if worst is None:
        return "mends fully"
    if was and was != worst:
        return f"mends from {condition_at(was)} to {condition_at(worst)}"
    left = wounds[WOUND_LEVELS.index(worst)]
    return f"mends, and is down to {counted(left, f'{LEVEL_WORDS[worst]} mark')}"


def _deed_words(deed: Deed) -> str:
    """What befell its subject, who is the power itself for `on`, `off` and `regain`."""
    match deed.verb:
        case "wound":
            level = deed.level or "scratch"
            return wounded_words(level) + spill_words(level, deed.marked)
        case "mend":
            return _mending_words(deed.level, deed.wounds)
        case "effect" if deed.effect:
            return f"gets {effect_text(deed.effect, aloud=True)}"
        case "clear" if deed.effect:
            return f"is rid of {deed.effect.name}"
        case "regain":
            return f"regains {counted(deed.amount, 'use')}"
        case _:
            return "comes on" if deed.verb == "on" else "goes off"


def _subject(deed: Deed) -> str:
    return "it" if deed.verb in ("on", "off", "regain") else deed.who.name


def deeds_sentence(deeds: Iterable[Deed]) -> str:
    """As in `Ember is Hurt and gets Spent (powerless, 2 rounds)`."""
    return "; ".join(
        f"{subject} {listed(map(_deed_words, own))}" for subject, own in groupby(deeds, _subject)
    )


def firing_sentence(firing: Firing) -> str:
    """As in `Zip's Blur: Zip gets Crashed -2`, or `Rampage's Rage comes on`."""
    power = f"{firing.owner.name}'s {firing.power}"
    if all(_subject(deed) == "it" for deed in firing.deeds):
        return f"{power} {listed(map(_deed_words, firing.deeds))}"
    return f"{power}: {deeds_sentence(firing.deeds)}"


def _firing_lines(news: Happening, firing: Firing) -> Iterator[Text]:
    """One line that can be read aloud, and another for what only the GM may know."""
    if firing.deeds:
        line = Text(f"{firing_sentence(firing)}.")
        yield line.append(" (a secret trigger)", WARN) if firing.gm_only else line
    if news.gm_text:
        yield Text.assemble((f"GM only, {news.name}'s {news.what}: ", WARN), news.gm_text)


def _own_lines(news: Happening) -> Iterator[Text]:
    if news.kind == "fired" and news.firing:
        yield from _firing_lines(news, news.firing)
    elif news.firing:
        yield Text(f"{news.what}: {deeds_sentence(news.firing.deeds)}.")
    else:
        if news.text:
            yield Text.assemble((f"Downside of {news.what}: ", QUIET), news.text)
        if news.gm_text:
            yield Text.assemble((f"GM only, downside of {news.what}: ", WARN), news.gm_text)


def _piece(news: Happening) -> Text:
    on = f" on {listed(news.targets, most=6)}" if news.targets else ""
    but = f", but {news.text}" if news.text else ""
    return Text(
        {
            "used": f"{news.name} uses {news.what}{on}{but}",
            "stopped": f"{news.name} ends {news.what}",
            "unused": f"{news.name} can no longer use {news.what}",
            "mended": f"{news.name} {_mending_words(news.level, news.wounds)}",
            "ended": f"{news.what} ends for {news.name}",
        }[news.kind]
    )


def news_lines(news: Iterable[Happening]) -> list[RenderableType]:
    """In order. Short pieces of news share a line, and a mob's downside is shown once."""
    lines: list[RenderableType] = []
    for with_a_line, run in groupby(news, lambda happening: happening.kind in _WITH_A_LINE):
        if not with_a_line:
            lines.append(Flow(Text(), map(_piece, run)))
            continue
        for happening in run:
            own = list(_own_lines(happening))
            lines += (line for line in own if happening.kind != "downside" or line not in lines)
    return lines


def _happening_data(happening: Happening) -> dict[str, Any]:
    data: dict[str, Any] = {
        "kind": happening.kind,
        "name": happening.name,
        "what": happening.what,
        "targets": happening.targets,
    }
    if happening.kind == "used" and happening.text:
        data["idle"] = happening.text
    if happening.firing:
        data |= {
            "does": deeds_sentence(happening.firing.deeds),
            "says": happening.gm_text,
            "secret": happening.firing.gm_only,
            "after_blow": happening.place,
        }
    return data


def news_data(news: Sequence[Happening]) -> dict[str, Any]:
    """The keys `news` and `downsides`."""
    return {
        "news": [_happening_data(item) for item in news if item.kind != "downside"],
        "downsides": [
            {
                "name": item.name,
                "what": item.what,
                "downside": item.text,
                "gm_downside": item.gm_text,
            }
            for item in news
            if item.kind == "downside"
        ],
    }
