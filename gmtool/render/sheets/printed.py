"""Sheets as one self-contained HTML file, a page for each character."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from rich.cells import cell_len

from gmtool.app.exporting import Export
from gmtool.app.players.sheets import Ready
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.powers import Power, with_uses_back
from gmtool.core.combat.wounds import LEVEL_WORDS, UNHURT, condition
from gmtool.core.counters import Counter
from gmtool.core.dice.ladder import LADDERS, rung_word
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import rules_of
from gmtool.core.text.phrases import counted, present
from gmtool.formats.writing import PublicNpc, Subject
from gmtool.render.games.players import (
    PrintedSheet,
    Row,
    Section,
    bonus_of,
    dice_table,
    dice_words,
    fighter_drawing,
    plus_minus,
    printed_sheet,
    roll_words,
)
from gmtool.render.sheets.power_words import bonus_words, power_words, state_words

_MARGINS = ("1–2", "3–4", "5–6", "7–8", "9+")
_MOST_TICKS = 30
"""More uses than this get no boxes."""
_WOUND_EFFECTS = ("no penalty", "−1 to rolls", "−2 to rolls", "can only crawl", "unconscious")
_MOST_RATINGS, _LONGEST_RATING = 10, 16
"""Attributes beyond these are listed below the ladder."""
_LETTERS = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_RIGHT_TO_LEFT = re.compile(f"({_LETTERS}(?:[ '\"\u200c-]+{_LETTERS})*)")

# At full size: the lines that fit in two columns with no attributes above, and the letters in one.
# The letters are those of the widest font that a browser is likely to fall back on.
_ROOM, _LINE = 73, 44
_LINES_A_RATING, _LINES_A_DICE_TABLE = 3.3, 5
_SHORT_NAME, _LINES_A_WRAPPED_NAME = 14, 5
_LAYOUTS = ((1.0, 2), (0.9, 2), (0.8, 2), (0.72, 2), (0.72, 3), (0.64, 3), (0.56, 3), (0.5, 4))
"""The type's scale and the number of columns, from the most readable down."""


def _chips(power: Power, ladder: str = "standard") -> list[str]:
    """The short facts that stand beside a power's name."""
    chips = (*bonus_words(power, ladder), *state_words(power))
    return [words.replace(" -", " −") for words in chips]


def _workings(power: Power) -> str:
    words = "; ".join(power_words(power)).replace(" -", " −")
    return f"{words[0].upper()}{words[1:]}." if words else ""


def _kept_apart(text: str) -> Markup:
    """A number after a right-to-left word would be drawn into it, and −2 would read 2−."""
    pieces = _RIGHT_TO_LEFT.split(text)
    isolated = Markup("<bdi>{}</bdi>").format
    return Markup().join(isolated(piece) if at % 2 else piece for at, piece in enumerate(pieces))


def _effect_row(effect: Effect) -> Row:
    change = f"{plus_minus(effect.modifier)} on {'every roll' if effect.on == 'all' else effect.on}"
    words = present(
        change if effect.modifier else "",
        "out" if effect.out else "",
        f"{LEVEL_WORDS[effect.wound]} as each round closes" if effect.wound else "",
        "no powers" if effect.powerless else "",
        "blocked for now" if effect.suspended else "",
        "from the round’s end" if effect.waiting else "",
        f"{counted(effect.rounds, 'round')} left" if effect.rounds else "",
        "until the fight ends" if effect.inflicted and not effect.rounds else "",
    )
    return Row(effect.name, ", ".join(words))


def _counter_row(counter: Counter, *, blank: bool) -> Row:
    value = "____" if blank else str(counter.value).replace("-", "−")
    return Row(counter.name, bonus=value if counter.max is None else f"{value} / {counter.max}")


def _lines_needed(sections: Sequence[Section], powers: Sequence[Power], width: float) -> float:
    """About how many lines the sheet's lists and prose take, at `width` letters a line."""

    def lines(*texts: str) -> float:
        paragraphs = (line for text in texts if text for line in text.split("\n"))
        return sum(1 + cell_len(paragraph) // width for paragraph in paragraphs)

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
        if section.style == "blows":
            rows = [
                text for row in section.rows for text in (f"{row.name} {row.bonus}", row.detail)
            ]
        length += 2.6 + 0.4 * len(section.rows) + lines(*rows, section.prose)
    return length


def _unworn(character: Character) -> Character:
    """Without wounds and effects. The printed rolls leave them out, since they change in play."""
    character = replace(character, effects=())
    return replace(character, wounds=UNHURT) if isinstance(character, Combatant) else character


def _blank(character: Character) -> Character:
    """Without any mark of play, as for `--blank`."""
    sheet: PrintedSheet[Character] = printed_sheet(character.game)
    character = sheet.unmarked(_unworn(character))
    if not isinstance(character, Combatant):
        return character
    powers = (power.switched(on=False) if power.starts_off else power for power in character.powers)
    return replace(character, powers=with_uses_back(tuple(powers), "fight", "session"))


def _traits(character: Character, export: Export) -> dict[str, Any]:
    """The ladder's rows, and the sections before and after her powers."""
    sheet, ready, unworn = printed_sheet(character.game), Ready(export.settings), _unworn(character)
    ladder = rules_of(character.game).ladder(export.settings.ladder)
    plans = {rating: ready.check(unworn, rating.name) for rating in sheet.ratings(character)}
    short = (rating for rating in plans if cell_len(rating.name) <= _LONGEST_RATING)
    ratings = {rating: bonus_of(plans[rating]) for rating in islice(short, _MOST_RATINGS)}
    others = [
        Row(rating.name, rung_word(rating.value, ladder), bonus=roll_words(plan))
        for rating, plan in plans.items()
        if rating not in ratings
    ]
    blows = [fighter_drawing(unworn).blows(unworn, ready)] if isinstance(unworn, Combatant) else []
    opening = [
        *blows,
        Section(f"More {sheet.ratings_title}", others, style="traits"),
        *sheet.sections(unworn, ready),
    ]
    closing = [
        Section("Effects", list(map(_effect_row, character.effects))),
        Section(
            "Counters",
            [_counter_row(counter, blank=export.blank) for counter in character.counters],
        ),
        Section("Notes", prose=character.notes),
        Section("GM notes", prose=character.gm_notes, style="secret"),
    ]
    return {"ladder": ladder, "ratings": ratings, "opening": opening, "closing": closing}


def _page(character: Subject, export: Export) -> dict[str, Any]:
    character = (
        _blank(character) if export.blank and isinstance(character, Character) else character
    )
    powers = character.powers if isinstance(character, Combatant | PublicNpc) else ()
    page = {
        "character": character,
        "game": GAMES[character.game].name,
        "sheet": printed_sheet(character.game),
    }
    traits = _traits(character, export) if isinstance(character, Character) else {}
    if isinstance(character, Combatant):
        columns = LEVEL_WORDS.values(), character.track, character.wounds, _MARGINS, _WOUND_EFFECTS
        traits |= {"track": zip(*columns, strict=True), "condition": condition(character.wounds)}
    everything = (*traits.get("opening", ()), *traits.get("closing", ()))
    sections = [section for section in everything if section.rows or section.prose]
    room = _ROOM - _LINES_A_RATING * len(traits.get("ratings", ()))
    room -= _LINES_A_WRAPPED_NAME if cell_len(character.name) > _SHORT_NAME else 0
    room -= _LINES_A_DICE_TABLE if traits and dice_table(export.settings.method) else 0
    # A long sheet gets smaller type and more columns, to stay on its page.
    for scale, across in _LAYOUTS:
        if _lines_needed(sections, powers, _LINE * 2 / across / scale) * scale <= room * across / 2:
            break
    return page | traits | {"powers": powers, "scale": scale, "columns": across}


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
    environment.filters.update(chips=_chips, workings=_workings, apart=_kept_apart)
    pages = [_page(subject, export) for subject in export.subjects]
    return environment.get_template("sheet.html").render(
        pages=pages,
        export=export,
        ladders=LADDERS,
        most_ticks=_MOST_TICKS,
        dice=dice_words(export.settings.method),
        dice_table=dice_table(export.settings.method),
    )
