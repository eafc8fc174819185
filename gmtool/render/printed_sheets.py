"""Sheets as one self-contained HTML file, a page for each character."""

from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gmtool.app.exporting import Export
from gmtool.core.characters import DISCIPLINE_LEVELS, Adventurer, Super
from gmtool.core.costs import creation_cost
from gmtool.core.labyrinth import ABILITY_WORDS, score_bonus
from gmtool.core.ladder import LADDERS, rung_word
from gmtool.core.phrases import counted
from gmtool.core.superfudge import powered
from gmtool.core.wounds import LEVEL_WORDS
from gmtool.formats.reading import GAME_NAMES
from gmtool.formats.writing import Glimpse, Subject

_MARGINS = ("1–2", "3–4", "5–6", "7–8", "9+")
_WOUND_EFFECTS = ("no penalty", "−1 to rolls", "−2 to rolls", "can only crawl", "unconscious")

# In lines of a column at full size: what fits under the attributes, and what a line holds.
_ROOM, _LINE = 52, 50
_ROOM_UNDER_SCORES = 44


@dataclass(frozen=True)
class Rating:
    name: str
    word: str
    value: int
    score: int | None = None
    boost: int = 0


def _plus_minus(value: int) -> str:
    return f"{value:+d}".replace("-", "−") if value else "0"


def _lines(*texts: str) -> float:
    return sum(1 + len(line) // _LINE for text in texts if text for line in text.split("\n"))


def _length(one: Subject) -> float:
    """About how many lines the sheet's lists and prose take."""
    powers = () if isinstance(one, Adventurer) else one.powers
    length = sum(
        1.6 + _lines(p.name, p.text, p.downside, p.gm_text, p.gm_downside, ", ".join(p.bonuses))
        for p in powers
    )
    if isinstance(one, Glimpse):
        return length
    lists = [[effect.name for effect in one.effects]]
    if isinstance(one, Super):
        attacks = [f"{a.label} {a.attribute} {a.discipline} weapon" for a in one.attacks]
        lists += [[f"{name} Professional coins" for name in one.disciplines], [*attacks, "defense"]]
        lists += [[q.name for q in one.gifts], [q.name for q in one.faults], list(one.perks)]
    else:
        lists.append([f"bled until {bleed.until}" for bleed in one.bleeds])
    length += sum(2.6 + 1.4 * _lines(*items) for items in lists if items)
    return length + sum(3 + _lines(text) for text in (one.notes, one.gm_notes) if text)


def _fit(one: Subject) -> dict[str, Any]:
    """A long sheet gets smaller type and more columns. A short one gets lines to write on."""
    room = _ROOM_UNDER_SCORES if isinstance(one, Adventurer) else _ROOM
    # Smaller type gains both in lines to a column and in columns to a page.
    scale = min(1.0, (room / max(_length(one), 1)) ** 0.5)
    columns = max(2, int(2 / scale))
    scale = min(scale, room * columns / 2 / max(_length(one), 1))
    return {"scale": round(max(scale, 0.45), 2), "columns": min(columns, 4), "roomy": scale == 1}


def _page(one: Subject, ladder: str) -> dict[str, Any]:
    page = {"one": one, "game": GAME_NAMES[one.game], "kind": "glimpse", **_fit(one)}
    if isinstance(one, Super):
        cost = creation_cost(one)
        return page | {
            "kind": "super",
            "ladder": LADDERS["standard"],
            "ratings": [
                Rating(name.title(), rung_word(n), n, boost=powered(one, name) - n)
                for name, n in one.attributes.items()
            ],
            "track": zip(LEVEL_WORDS.values(), one.track, _MARGINS, _WOUND_EFFECTS, strict=True),
            "cost": cost.total,
        }
    if isinstance(one, Adventurer):
        bonuses = {word: score_bonus(one.scores[key]) for word, key in ABILITY_WORDS.items()}
        return page | {
            "kind": "adventurer",
            "ladder": LADDERS[ladder],
            "ratings": [
                Rating(word, rung_word(bonus, ladder), bonus, one.scores[ABILITY_WORDS[word]])
                for word, bonus in bonuses.items()
            ],
        }
    return page


def as_html(export: Export) -> str:
    environment = Environment(
        loader=PackageLoader("gmtool.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(signed=_plus_minus, counted=counted)
    return environment.get_template("sheet.html").render(
        pages=[_page(one, export.ladder) for one in export.subjects],
        levels=DISCIPLINE_LEVELS,
    )
