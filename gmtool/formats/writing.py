"""Characters as text, Markdown and CSV that the readers take back unchanged."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import replace

from gmtool.core.combat.powers import Power
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.text.phrases import signed
from gmtool.core.value_class import value_class
from gmtool.formats.escapes import guarded, markdown_text, without_marks, without_words
from gmtool.formats.games.sheet import (
    Escape,
    Outline,
    block_quote,
    counter_item,
    effect_item,
    power_item,
    sheet_reader,
    sheet_writer,
)
from gmtool.formats.read.characters import CONTROL, read_characters
from gmtool.formats.read.clues import Assumptions


@value_class
class PublicNpc:
    """All that the players may know of an NPC."""

    name: str
    game: str
    condition: str
    powers: tuple[Power, ...]


Subject = Character | PublicNpc


def _without_controls(text: str) -> str:
    """A control character in someone's notes would make the whole file look binary."""
    return CONTROL.sub("\ufffd", text)


def _game_line(game: str) -> str:
    return sheet_reader(game).mark or GAMES[game].name


def _outline(subject: Subject, safe: Escape, whole: Escape) -> Outline:
    """`safe` escapes a user's words within an item, and `whole` those that fill a field."""
    fields = {"Game": _game_line(subject.game), "Role": "NPC"}
    if isinstance(subject, PublicNpc):
        powers = [power_item(power, safe) for power in subject.powers]
        return Outline(fields | {"Condition": subject.condition}, {"Powers": powers})
    fields.update(
        Role=subject.role.upper(),
        Player=whole(subject.player),
        Active="" if subject.active else "no",
    )
    own = sheet_writer(subject.game).outline(subject, safe, whole)
    lists = own.lists | {"Effects": [effect_item(effect, safe) for effect in subject.effects]}
    lists["Counters"] = [counter_item(counter, safe) for counter in subject.counters]
    prose = {"Notes": subject.notes, "GM notes": subject.gm_notes}
    return Outline(fields | own.fields, lists, own.ratings, prose)


def _bulleted(items: Sequence[str], bullet: str) -> str:
    under = f"\n{' ' * len(bullet)} "
    return "\n".join(f"{bullet} " + item.replace("\n", under) for item in items)


def _rating_text(value: str, number: int) -> str:
    """As in `Great (+2)`. `Legendary+2` has its number in it already."""
    return f"{value} ({signed(number)})" if value.isalnum() else value


def _text(subject: Subject, safe: Escape) -> str:
    outline = _outline(subject, safe, safe)
    lines = [f"Name: {safe(subject.name)}"]
    lines += [f"{label}: {value}" for label, value in outline.fields.items() if value]
    if outline.ratings:
        width = max(map(len, outline.ratings)) + 1
        lines += ["", "Attributes"]
        for label, rating in outline.ratings.items():
            lines.append(f"  {label + ':':<{width}} {_rating_text(*rating)}")
    for label, items in outline.lists.items():
        if items:
            lines += ["", label, _bulleted(items, "  -")]
    for label, text in outline.prose.items():
        if text:
            lines += ["", label, "  " + block_quote(text, safe, "\n  ")]
    return _without_controls("\n".join(lines) + "\n")


def _markdown(subject: Subject, safe: Escape) -> str:
    outline = _outline(subject, safe, safe)
    lines = [f"# {safe(subject.name)}", ""]
    lines += [f"- **{label}:** {value}" for label, value in outline.fields.items() if value]
    if outline.ratings:
        lines += ["", "## Attributes", "", sheet_writer(subject.game).table_head, "|---|---|"]
        lines += [
            f"| {label} | {_rating_text(*rating)} |" for label, rating in outline.ratings.items()
        ]
    for label, items in outline.lists.items():
        if items:
            lines += ["", f"## {label}", "", _bulleted(items, "-")]
    for label, text in outline.prose.items():
        if text:
            # Two spaces at a line's end keep the break.
            lines += ["", f"## {label}", "", block_quote(text, safe, "  \n")]
    return _without_controls("\n".join(lines) + "\n")


def _cells(subject: Subject, safe: Escape) -> dict[str, str]:
    outline = _outline(subject, safe, str)
    cells = {"Name": subject.name, **outline.fields, **outline.prose}
    cells["Notes"] = safe(cells.get("Notes", ""))
    cells |= {label: value for label, (value, _) in outline.ratings.items()}
    for label, items in outline.lists.items():
        if any("\n" in item for item in items):
            cells[label] = _bulleted(items, "•")
        else:
            # The last semicolon keeps a lone item's commas from parting it.
            lone = len(items) == 1 and "," in items[0] and label != "Attacks"
            cells[label] = f"{items[0]};" if lone else "; ".join(items)
    return {label: guarded(cell) for label, cell in cells.items() if cell}


def _csv(rows: Sequence[dict[str, str]]) -> str:
    used, games = {label for row in rows for label in row}, {row["Game"] for row in rows}
    columns = ["Name", "Game", "Role", "Player", "Active", "Condition"]
    for game in GAMES:
        if _game_line(game) in games:
            columns += sheet_writer(game).columns
    columns += ["Effects", "Counters", "Notes", "GM notes"]
    text = io.StringIO()
    writer = csv.DictWriter(text, [label for label in dict.fromkeys(columns) if label in used])
    writer.writeheader()
    writer.writerows(rows)
    return _without_controls(text.getvalue())


def _comparable(character: Character) -> Character:
    """Without what text doesn't hold: spaces at the ends of lines, and what a reveal told."""
    if isinstance(character, Combatant):
        powers = tuple(replace(power, told=None) for power in character.powers)
        character = replace(character, powers=powers)

    def trimmed(text: str) -> str:
        return "\n".join(line.rstrip() for line in text.split("\n"))

    return replace(character, notes=trimmed(character.notes), gm_notes=trimmed(character.gm_notes))


def _lightest_escape(
    subject: Subject, write: Callable[[Subject, Escape], str], plain: Escape
) -> Escape:
    """The least escaping under which a sheet reads back the same, so most sheets have none."""
    if isinstance(subject, PublicNpc):
        return plain
    for safe in (plain, without_marks, without_words):
        try:
            readings = read_characters(write(subject, safe), "", Assumptions(subject.game)).readings
        except GmError:
            continue
        if [_comparable(reading.character) for reading in readings] == [_comparable(subject)]:
            return safe
    return without_marks


def as_text(subjects: Sequence[Subject]) -> str:
    return f"\n{'-' * 40}\n\n".join(
        _text(subject, _lightest_escape(subject, _text, str)) for subject in subjects
    )


def as_markdown(subjects: Sequence[Subject]) -> str:
    sheets = (
        _markdown(subject, _lightest_escape(subject, _markdown, markdown_text))
        for subject in subjects
    )
    return "\n---\n\n".join(sheets)


def as_csv(subjects: Sequence[Subject]) -> str:
    def alone(subject: Subject, safe: Escape) -> str:
        return _csv([_cells(subject, safe)]).replace("\r\n", "\n")

    return _csv([_cells(subject, _lightest_escape(subject, alone, str)) for subject in subjects])
