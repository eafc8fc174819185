"""Sheets as one self-contained HTML file, a page for each character."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gmtool.app.players.ready import Ready
from gmtool.app.sheets.exporting import Export
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.dice.ladder import LADDERS, rung_word
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import rules_of
from gmtool.core.settings import Settings
from gmtool.core.text.phrases import counted, present
from gmtool.formats.write.sheets import PublicNpc, Subject
from gmtool.render.games.players import fighter_drawing
from gmtool.render.games.printed import Row, Section, plus_minus, printed_sheet
from gmtool.render.sheets.power_words import bonus_words, power_words, state_words

_MARGINS = ("1–2", "3–4", "5–6", "7–8", "9+")
_MOST_TICKS = 30
"""More uses than this get no boxes."""
_WOUND_EFFECTS = ("no penalty", "−1 to rolls", "−2 to rolls", "can only crawl", "unconscious")

# At full size: the lines that fit in two columns under the attributes, and the letters in one.
# The letters are those of the widest font that a browser is likely to fall back on.
_ROOM, _LINE = 50, 44
_LAYOUTS = ((1.0, 2), (0.9, 2), (0.8, 2), (0.72, 2), (0.72, 3), (0.64, 3), (0.56, 3), (0.5, 4))
"""The type's scale and the number of columns, from the most readable down."""


def _chips(power: Power) -> list[str]:
    return [words.replace(" -", " −") for words in (*bonus_words(power), *state_words(power))]


def _workings(power: Power) -> str:
    words = "; ".join(power_words(power)).replace(" -", " −")
    return words and f"{words[0].upper()}{words[1:]}."


def _effect(effect: Effect) -> Row:
    change = f"{plus_minus(effect.modifier)} on {'every roll' if effect.on == 'all' else effect.on}"
    words = present(
        change if effect.modifier or not effect.out else "", "out" if effect.out else ""
    )
    return Row(effect.name, ", ".join(words))


def _length(sections: Sequence[Section], powers: Sequence[Power], width: float) -> float:
    """About how many lines the sheet's lists and prose take, at `width` letters a line."""

    def lines(*texts: str) -> float:
        return sum(1 + len(line) // width for text in texts if text for line in text.split("\n"))

    length = 2.0 if powers else 0.0
    for power in powers:
        asides = (power.downside, power.gm_text, power.gm_downside)
        labeled = (f"Downside, GM only {text}" for text in asides if text)
        heading = "  ".join((power.name, *_chips(power), "[]" * min(power.uses, _MOST_TICKS)))
        length += 1.2 + lines(heading, _workings(power), power.text, *labeled)
    for section in sections:
        rows = [
            f"{row.name} {row.detail} {row.bonus} {'o' * (row.coins or 0)}" for row in section.rows
        ]
        length += 2.6 + 0.4 * len(rows) + lines(*rows, section.prose)
    return length


def _closing_sections(one: Character) -> list[Section]:
    effects = list(map(_effect, one.effects))
    secrets = Section("GM notes", prose=one.gm_notes, style="secret")
    counters = Section("Counters", [Row(counter.name, counter.reading) for counter in one.counters])
    return [Section("Effects", effects), counters, Section("Notes", prose=one.notes), secrets]


def _page(one: Subject, ladder: str) -> dict[str, Any]:
    sheet = printed_sheet(one.game)
    page: dict[str, Any] = {"one": one, "game": GAMES[one.game].name, "sheet": sheet}
    powers = one.powers if isinstance(one, Combatant | PublicNpc) else ()
    ready = Ready(Settings(ladder=ladder))
    if isinstance(one, Character):
        page |= {"ratings": sheet.ratings(one), "ladder": rules_of(one.game).ladder(ladder)}
        page |= {"opening": sheet.sections(one, ready), "closing": _closing_sections(one)}
    if isinstance(one, Combatant):
        page["track"] = zip(LEVEL_WORDS.values(), one.track, _MARGINS, _WOUND_EFFECTS, strict=True)
        blows = fighter_drawing(one).blows(one, ready)
        page["opening"].insert(0, Section("Attacks and defense", blows, style="traits"))
    sections = [s for s in page.get("opening", []) + page.get("closing", []) if s.rows or s.prose]
    # A long sheet gets smaller type and more columns, to stay on its page.
    for scale, columns in _LAYOUTS:
        if _length(sections, powers, _LINE * 2 / columns / scale) * scale <= _ROOM * columns / 2:
            break
    return page | {"powers": powers, "scale": scale, "columns": columns}


def as_html(export: Export) -> str:
    environment = Environment(
        loader=PackageLoader("gmtool.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(signed=plus_minus, counted=counted, rung=rung_word)
    environment.filters.update(chips=_chips, workings=_workings)
    pages = [_page(one, export.ladder) for one in export.subjects]
    return environment.get_template("sheet.html").render(
        pages=pages, ladders=LADDERS, most_ticks=_MOST_TICKS
    )
