"""Sheets as one self-contained HTML file, a page for each character."""

from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gmtool.app.sheets.exporting import Export
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.dice.ladder import LADDERS, rung_word
from gmtool.core.games.labyrinth.abilities import ABILITY_WORDS, Adventurer, score_bonus
from gmtool.core.games.superfudge.costs import creation_cost
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super, powered
from gmtool.core.text.phrases import counted
from gmtool.formats.read.characters import GAME_NAMES
from gmtool.formats.write.sheets import PublicNpc, Subject

_MARGINS = ("1–2", "3–4", "5–6", "7–8", "9+")
_WOUND_EFFECTS = ("no penalty", "−1 to rolls", "−2 to rolls", "can only crawl", "unconscious")

# At full size: the lines that fit in two columns under the attributes, and the letters in one.
_ROOM, _LINE = 50, 48
_LAYOUTS = ((1.0, 2), (0.9, 2), (0.8, 2), (0.72, 2), (0.72, 3), (0.64, 3), (0.56, 3), (0.5, 4))
"""The type's scale and the number of columns, from the most readable down."""


@dataclass(frozen=True)
class Rating:
    name: str
    word: str
    value: int
    score: int | None = None
    boost: int = 0


def _plus_minus(value: int) -> str:
    return f"{value:+d}".replace("-", "−") if value else "0"


def _length(one: Subject, width: float) -> float:
    """About how many lines the sheet's lists and prose take, at `width` letters a line."""

    def lines(*texts: str) -> float:
        return sum(1 + len(line) // width for text in texts if text for line in text.split("\n"))

    powers = () if isinstance(one, Adventurer) else one.powers
    length = 2.0 * bool(powers)
    for power in powers:
        asides = (power.downside, power.gm_text, power.gm_downside)
        labeled = (f"Downside, GM only {text}" for text in asides if text)
        length += 1.2 + lines(" +1 ".join((power.name, *power.bonuses)), power.text, *labeled)
    if isinstance(one, PublicNpc):
        return length
    lists = [[effect.name for effect in one.effects]]
    if isinstance(one, Super):
        attacks = [f"{a.label} {a.attribute} + {a.discipline}, weapon +1" for a in one.attacks]
        lists += [[f"{name} Professional ooooo" for name in one.disciplines], [*attacks, "defense"]]
        lists += [[q.name for q in one.gifts], [q.name for q in one.faults], list(one.perks)]
    else:
        lists += [["any task", "class", one.background or "background"], ["how", "to", "bleed"]]
        lists[-1] += [f"STR until {bleed.until}" for bleed in one.bleeds]
    length += sum(2.4 + 0.4 * len(items) + lines(*items) for items in lists if items)
    return length + sum(2.6 + lines(text) for text in (one.notes, one.gm_notes) if text)


def _fit(one: Subject) -> dict[str, Any]:
    """A long sheet gets smaller type and more columns, to stay on its page."""
    for scale, columns in _LAYOUTS:
        if _length(one, _LINE * 2 / columns / scale) * scale <= _ROOM * columns / 2:
            break
    return {"scale": scale, "columns": columns}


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
