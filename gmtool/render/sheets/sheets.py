"""Character sheets and the roster."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.sheets import public_sheet
from gmtool.app.sheets.powers import Powers
from gmtool.app.sheets.roster import Roster, sheet_document
from gmtool.app.sheets.saving import Saved
from gmtool.core.budget import Budget, budget_text
from gmtool.core.combat.wounds import is_down, wound_penalty
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import (
    DISCIPLINE_LEVELS,
    Adventurer,
    Attack,
    Character,
    Power,
    Quirk,
    Super,
)
from gmtool.core.games.labyrinth.abilities import current_rung, rungs_bled, score_bonus
from gmtool.core.games.superfudge.costs import creation_cost
from gmtool.core.games.superfudge.traits import powered
from gmtool.core.text.phrases import counted, signed
from gmtool.render.combat.tracks import condition_text, effect_text, track_line
from gmtool.render.grids import Cell, grid
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View, labeled

_LABEL = 9


def character_data(character: Character) -> dict[str, Any]:
    """The sheet's own fields, with numbers for ratings and whatever follows from them."""
    data = sheet_document(character)
    del data["format"]
    if isinstance(character, Adventurer):
        return data | {
            "class": character.character_class,
            "background": character.background,
            "bonuses": {a: score_bonus(score) for a, score in character.scores.items()},
            "bleeds": [vars(bleed) for bleed in character.bleeds],
        }
    cost = creation_cost(character)
    return (
        dict.fromkeys(("gifts", "faults", "powers", "attacks"), ())
        | data
        | {
            "attributes": dict(character.attributes),
            "disciplines": data.get("disciplines", {}),
            "penalty": wound_penalty(character.wounds),
            "down": is_down(character.wounds),
            "cost": cost.total,
            "cost_parts": vars(cost),
        }
    )


def _row(label: str, pieces: Iterable[str]) -> list[Flow]:
    texts = [Text(piece) for piece in pieces if piece]
    return [Flow(Text(f"{label:<{_LABEL}} ", QUIET), texts)] if texts else []


def _title(character: Character, *facts: str) -> Flow:
    role = character.role.upper() + ("" if character.active else ", inactive")
    role += f", played by {character.player}" if character.player else ""
    return Flow(Text(), [Text(character.name, STRONG), *map(Text, filter(None, (role, *facts)))])


def attack_text(attack: Attack) -> str:
    parts = [attack.attribute.title(), attack.discipline, attack.weapon and signed(attack.weapon)]
    label = "" if attack.label == attack.attribute else f"{attack.label}: "
    return label + ", ".join(str(part) for part in parts if part)


def _quirks(quirks: Sequence[Quirk]) -> list[str]:
    return [quirk.name if quirk.points == 1 else f"{quirk.name} (2)" for quirk in quirks]


def power_lines(power: Power) -> list[RenderableType]:
    facts = [f"{target} {signed(bonus)}" for target, bonus in power.bonuses.items()]
    facts += [counted(power.cost, "point")] * bool(power.cost)
    facts += ["off"] * (not power.on) + ["revealed"] * power.revealed
    heading = Text.assemble((power.name, STRONG), f" ({', '.join(facts)})" if facts else "")
    heading.append(f": {power.text}" if power.text else "")
    lines: list[RenderableType] = [labeled("Power", heading, _LABEL)]
    secret = "revealed" if power.revealed else "GM only"
    for label, text, style in (
        ("Downside:", power.downside, QUIET),
        (f"{secret}:", power.gm_text, WARN),
        (f"Downside, {secret}:", power.gm_downside, WARN),
    ):
        if text:
            lines.append(labeled("", Text.assemble((f"{label} ", style), text), _LABEL))
    return lines


def _closing_rows(character: Character) -> list[Flow]:
    return [
        *_row("Effects", map(effect_text, character.effects)),
        *_row("Notes", [character.notes]),
        *_row("GM notes", [character.gm_notes]),
    ]


def _super_lines(hero: Super, budget: Budget) -> list[RenderableType]:
    cost = creation_cost(hero)
    price = f"costs {cost.total} ({' + '.join(map(str, cost.parts))})".replace("+ -", "- ")
    price += f" of {budget_text(budget)}" if budget else ""
    attributes: list[list[Cell]] = []
    for name, rating in hero.attributes.items():
        boost = powered(hero, name) - rating
        word = rung_word(rating) + (f" (power {signed(boost)})" if boost else "")
        attributes.append([name.title(), signed(rating), Text(word, STRONG if rating else "")])
    disciplines: list[list[Cell]] = [
        [Text(f"  {name}"), DISCIPLINE_LEVELS[coins], counted(coins, "coin")]
        for name, coins in hero.disciplines.items()
    ]
    blank: list[Cell] = ["", "", ""]
    rows = [
        [*left, *right] for left, right in zip_longest(attributes, disciplines, fillvalue=blank)
    ]
    armor = f"armor {signed(hero.defense.armor)}" if hero.defense.armor else ""
    return [
        _title(hero, price, counted(hero.fudge_points, "Fudge point")),
        grid(rows, align="nrnlnn"),
        *_row("Attacks", map(attack_text, hero.attacks)),
        *_row("Defense", [hero.defense.discipline or "", armor]),
        *_row("Gifts", _quirks(hero.gifts)),
        *_row("Faults", _quirks(hero.faults)),
        *_row("Perks", hero.perks),
        *(line for power in hero.powers for line in power_lines(power)),
        *_closing_rows(hero),
        labeled("Wounds", condition_text(hero.wounds), _LABEL),
        track_line(hero.track, hero.wounds, " " * (_LABEL + 1)),
    ]


def _adventurer_lines(adventurer: Adventurer, ladder: str) -> list[RenderableType]:
    rows: list[list[Cell]] = []
    for ability, score in adventurer.scores.items():
        bonus, bled = score_bonus(score), ""
        if rungs_bled(adventurer, ability):
            spans = (
                b.until or "the session ends" for b in adventurer.bleeds if b.ability == ability
            )
            word = rung_word(current_rung(adventurer, ability), ladder)
            bled = f"bled to {word}, until {' and '.join(dict.fromkeys(spans))}"
        word = rung_word(bonus, ladder)
        rows.append(
            [ability.upper(), str(score), signed(bonus), Text(word, STRONG), Text(bled, WARN)]
        )
    calling = f"{adventurer.character_class or 'level'} {adventurer.level}"
    return [
        _title(adventurer, calling, adventurer.background),
        grid(rows, align="nrrn"),
        *_row("Class", [f"{signed(1 + adventurer.level // 3)} on class tasks"]),
        *_closing_rows(adventurer),
    ]


def sheet_lines(character: Character, ladder: str, budget: Budget = ()) -> list[RenderableType]:
    if isinstance(character, Super):
        return _super_lines(character, budget)
    return _adventurer_lines(character, ladder)


def _public_view(character: Character, ladder: str) -> View:
    public = public_sheet(character)
    if public.traits:
        return View(character_data(public.traits), sheet_lines(public.traits, ladder))
    powers = [{"name": p.name, "text": p.text, "downside": p.downside} for p in public.powers]
    title = Flow(Text(), [Text(public.name, STRONG), *map(Text, filter(None, [public.condition]))])
    data = {"name": public.name, "game": public.game, "condition": public.condition}
    lines = [title, *(line for power in public.powers for line in power_lines(power))]
    return View(data | {"powers": powers}, lines)


def one_or_many(each: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """One character's keys stand at the top. `characters` always lists them all."""
    return (each[0] if len(each) == 1 else {}) | {"characters": list(each)}


def show_view(roster: Roster, players: bool) -> View:
    views = [
        _public_view(one, roster.ladder)
        if players
        else View(character_data(one), sheet_lines(one, roster.ladder))
        for one in roster.characters
    ]
    lines = [line for view in views for line in (Text(), *view.lines)][1:]
    return View(one_or_many([view.data for view in views]), lines)


def saved_view(saved: Saved) -> View:
    lines = sheet_lines(saved.character, saved.ladder, saved.budget)
    return View(character_data(saved.character), [Text(f"{saved.summary}."), *lines])


def powers_view(result: Powers) -> View:
    count = counted(len(result.hero.powers), "power")
    heading = Text(f"{result.summary or f'{result.hero.name} has {count}'}.")
    lines = [line for power in result.powers for line in power_lines(power)]
    return View(character_data(result.hero), [heading, *lines])


def _roster_row(character: Character) -> list[Cell]:
    role = character.role.upper() + ("" if character.active else " (out)")
    name = Text(character.name, STRONG if character.pc else "")
    name.append(f" ({character.player})" if character.player else "", QUIET)
    if isinstance(character, Adventurer):
        calling = f"{character.character_class or 'level'} {character.level}"
        return [name, role, "LL", ", ".join(filter(None, (calling, character.background))), ""]
    best = sorted(character.disciplines, key=lambda name: -character.disciplines[name])[:2]
    return [name, role, "SuperFudge", ", ".join(best), condition_text(character.wounds)]


def roster_view(roster: Roster) -> View:
    data = {"characters": [character_data(character) for character in roster.characters]}
    if not roster.characters:
        return View(data, [Text("No characters yet. Try create, import or init --samples.")])
    rows = map(_roster_row, roster.characters)
    return View(data, [grid(rows, ("Name", "Role", "Game", "Known as", "Wounds"), "lnnln")])
