"""Characters as text, Markdown and CSV that the readers take back unchanged."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import boxes_text, track_name
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Attack, Character, Quirk
from gmtool.core.games.labyrinth.abilities import ABILITIES, Adventurer, score_bonus
from gmtool.core.games.superfudge.traits import ATTRIBUTES, DISCIPLINE_LEVELS, Super
from gmtool.core.text.phrases import counted, signed
from gmtool.formats.escapes import guarded, markdown_text, without_marks, without_words
from gmtool.formats.read.characters import GAME_NAMES, read_characters
from gmtool.formats.read.cleaning import CONTROL

Escape = Callable[[str], str]

_COLUMNS = (
    *("Name", "Game", "Role", "Player", "Active", "Condition"),
    *(name.title() for name in ATTRIBUTES),
    *("Disciplines", "Gifts", "Faults", "Powers", "Perks", "Attacks", "Defense", "Track"),
    *("Wounds", "Fudge points", "Prices", "Class", "Level", "Background"),
    *(ability.upper() for ability in ABILITIES),
    *("Bleeds", "Effects", "Notes", "GM notes"),
)


@dataclass(frozen=True)
class PublicNpc:
    """All that the players may know of an NPC."""

    name: str
    game: str
    condition: str
    powers: tuple[Power, ...]


Subject = Character | PublicNpc


@dataclass(frozen=True)
class _Outline:
    """A sheet's parts by label, with the users' words escaped."""

    name: str
    fields: dict[str, str]
    ratings: dict[str, tuple[str, int]]
    lists: dict[str, list[list[str]]]
    """Each item is its first line, then the lines that go under it."""
    prose: dict[str, str]


def _plain(text: str) -> str:
    """A control character in someone's notes would make the whole file look binary."""
    return CONTROL.sub("\ufffd", text)


def _quirks(quirks: Sequence[Quirk], safe: Escape) -> list[list[str]]:
    return [[safe(quirk.name) + " (2)" * (quirk.points == 2)] for quirk in quirks]


def _attack(attack: Attack, safe: Escape) -> str:
    parts = [attack.attribute.title(), safe(attack.discipline or "")]
    parts.append(f"weapon {signed(attack.weapon)}" if attack.weapon else "")
    return f"{safe(attack.label)}: {', '.join(filter(None, parts))}"


def _effect(effect: Effect, safe: Escape) -> str:
    scope = f", on {effect.on}" * (effect.on != "all")
    rounds = f", {counted(effect.rounds, 'round')}" if effect.rounds else ""
    return f"{safe(effect.name)}: {signed(effect.modifier)}{scope}{rounds}"


def _quoted(text: str, safe: Escape) -> list[str]:
    return [f"> {safe(line)}".rstrip() for line in text.split("\n")]


def _power(power: Power, safe: Escape) -> list[str]:
    short = power.text and "\n" not in power.text and len(power.text) < 300
    lines = [f"{safe(power.name)}: {safe(power.text)}" if short else safe(power.name)]
    lines += _quoted(power.text, safe) if power.text and not short else []
    for label, text in (
        ("Downside", power.downside),
        ("GM text", power.gm_text),
        ("GM downside", power.gm_downside),
    ):
        if "\n" in text or len(text) >= 300:
            lines += [f"- {label}:", *(f"  {line}" for line in _quoted(text, safe))]
        elif text:
            lines.append(f"- {label}: {safe(text)}")
    lines += [f"- Bonus: {safe(target)} {signed(n)}" for target, n in power.bonuses.items()]
    lines += [f"- Cost: {power.cost}"] * bool(power.cost)
    return lines + ["- On: no"] * (not power.on) + ["- Revealed: yes"] * power.revealed


def _super_outline(hero: Super, outline: _Outline, safe: Escape) -> None:
    armor = f"armor {signed(hero.defense.armor)}" if hero.defense.armor else ""
    outline.fields.update(
        {
            "Defense": ", ".join(filter(None, (safe(hero.defense.discipline or ""), armor))),
            "Track": track_name(hero.track),
            "Wounds": boxes_text(hero.wounds) if any(hero.wounds) else "",
            "Fudge points": str(hero.fudge_points or ""),
        }
    )
    outline.ratings.update({a.title(): (rung_word(r), r) for a, r in hero.attributes.items()})
    levels = hero.disciplines.items()
    outline.lists.update(
        Disciplines=[[f"{safe(name)}: {DISCIPLINE_LEVELS[coins]}"] for name, coins in levels],
        Gifts=_quirks(hero.gifts, safe),
        Faults=_quirks(hero.faults, safe),
        Powers=[_power(power, safe) for power in hero.powers],
        Perks=[[safe(perk)] for perk in hero.perks],
        Attacks=[[_attack(attack, safe)] for attack in hero.attacks],
        Prices=[[f"{safe(trait)}: {price}"] for trait, price in hero.prices.items()],
    )


def _adventurer_outline(one: Adventurer, outline: _Outline, safe: Escape, whole: Escape) -> None:
    outline.fields.update(
        Class=whole(one.character_class), Level=str(one.level), Background=whole(one.background)
    )
    outline.ratings.update({a.upper(): (str(s), score_bonus(s)) for a, s in one.scores.items()})
    outline.lists["Bleeds"] = [
        [bleed.ability.upper() + (bleed.until and f", until {safe(bleed.until)}")]
        for bleed in one.bleeds
    ]


def _outline(one: Subject, safe: Escape, whole: Escape) -> _Outline:
    """`whole` escapes a value that stands alone, and `safe` one that has others beside it."""
    outline = _Outline(whole(one.name), {"Game": GAME_NAMES[one.game], "Role": "NPC"}, {}, {}, {})
    if isinstance(one, PublicNpc):
        outline.fields["Condition"] = one.condition
        outline.lists["Powers"] = [_power(power, safe) for power in one.powers]
        return outline
    outline.fields.update(
        Role=one.role.upper(), Player=whole(one.player), Active="" if one.active else "no"
    )
    if isinstance(one, Super):
        _super_outline(one, outline, safe)
    else:
        _adventurer_outline(one, outline, safe, whole)
    outline.lists["Effects"] = [[_effect(effect, safe)] for effect in one.effects]
    outline.prose.update({"Notes": one.notes, "GM notes": one.gm_notes})
    return outline


def _bulleted(items: Sequence[Sequence[str]], bullet: str) -> Iterator[str]:
    for first, *rest in items:
        yield f"{bullet} {first}"
        yield from (f"{' ' * len(bullet)} {line}" for line in rest)


def _rating(value: str, number: int) -> str:
    """`Legendary+2` has a number in it already."""
    return f"{value} ({signed(number)})" if value.isalnum() else value


def _text(one: Subject, safe: Escape) -> str:
    outline = _outline(one, safe, safe)
    lines = [f"Name: {outline.name}"]
    lines += [f"{label}: {value}" for label, value in outline.fields.items() if value]
    if outline.ratings:
        width = max(map(len, outline.ratings)) + 1
        lines += ["", "Attributes"]
        lines += [f"  {f'{a}:':<{width}} {_rating(*r)}" for a, r in outline.ratings.items()]
    for label, items in outline.lists.items():
        lines += ["", label, *_bulleted(items, "  -")] if items else []
    for label, text in outline.prose.items():
        lines += ["", label, *(f"  {line}" for line in _quoted(text, safe))] if text else []
    return _plain("\n".join(lines) + "\n")


def _markdown(one: Subject, safe: Escape) -> str:
    outline = _outline(one, safe, safe)
    lines = [f"# {outline.name}", ""]
    lines += [f"- **{label}:** {value}" for label, value in outline.fields.items() if value]
    if outline.ratings:
        head = "| Ability | Score |" if isinstance(one, Adventurer) else "| Attribute | Rating |"
        lines += ["", "## Attributes", "", head, "|---|---|"]
        lines += [f"| {label} | {_rating(*rating)} |" for label, rating in outline.ratings.items()]
    for label, items in outline.lists.items():
        lines += ["", f"## {label}", "", *_bulleted(items, "-")] if items else []
    for label, text in outline.prose.items():
        # Two spaces at a line's end keep the break.
        lines += ["", f"## {label}", "", "  \n".join(_quoted(text, safe))] if text else []
    return _plain("\n".join(lines) + "\n")


def _cells(one: Subject, safe: Escape) -> dict[str, str]:
    outline = _outline(one, safe, str)
    cells = {"Name": outline.name, **outline.fields, **outline.prose}
    cells |= {label: value for label, (value, _) in outline.ratings.items()}
    for label, items in outline.lists.items():
        if any(item[1:] for item in items):
            cells[label] = "\n".join(_bulleted(items, "•"))
        else:
            # The last semicolon keeps a lone item's commas from parting it.
            lone = len(items) == 1 and "," in items[0][0] and label != "Attacks"
            cells[label] = "; ".join(item[0] for item in items) + ";" * lone
    return {label: guarded(cell) for label, cell in cells.items() if cell}


def _csv(rows: Sequence[dict[str, str]]) -> str:
    used = {label for row in rows for label in row}
    text = io.StringIO()
    writer = csv.DictWriter(text, [label for label in _COLUMNS if label in used])
    writer.writeheader()
    writer.writerows(rows)
    return _plain(text.getvalue())


def _comparable(one: Character) -> Character:
    """Spaces at the ends of lines don't last in text."""

    def trimmed(text: str) -> str:
        return "\n".join(line.rstrip() for line in text.split("\n"))

    return replace(one, notes=trimmed(one.notes), gm_notes=trimmed(one.gm_notes))


def _lightest(one: Subject, write: Callable[[Subject, Escape], str], plain: Escape) -> Escape:
    """The least escaping under which a sheet reads back the same, so most sheets have none."""
    if isinstance(one, PublicNpc):
        return plain
    for safe in (plain, without_marks, without_words):
        try:
            readings = read_characters(write(one, safe), "").readings
        except GmError:
            continue
        if [_comparable(reading.character) for reading in readings] == [_comparable(one)]:
            return safe
    return without_marks


def as_text(subjects: Sequence[Subject]) -> str:
    return f"\n{'-' * 40}\n\n".join(_text(one, _lightest(one, _text, str)) for one in subjects)


def as_markdown(subjects: Sequence[Subject]) -> str:
    sheets = (_markdown(one, _lightest(one, _markdown, markdown_text)) for one in subjects)
    return "\n---\n\n".join(sheets)


def as_csv(subjects: Sequence[Subject]) -> str:
    def alone(one: Subject, safe: Escape) -> str:
        return _csv([_cells(one, safe)]).replace("\r\n", "\n")

    return _csv([_cells(one, _lightest(one, alone, str)) for one in subjects])
