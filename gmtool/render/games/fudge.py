"""Standard Fudge, shown: the GM's sheet and `rules`, and the players' view and paper."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.sheets import Ready
from gmtool.core.combat.attacks import Attack, Factor, Orders, factor_text
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import Defense
from gmtool.core.games.fudge.rules import BRAWLING, defense_trait, factor_terms
from gmtool.core.games.fudge.traits import (
    GIFT_COST,
    POOR,
    POWER_COST,
    FudgeCharacter,
    rating_now,
    skill_cost,
    trait_key,
)
from gmtool.core.games.rules import Raise
from gmtool.core.settings import Budget
from gmtool.core.text.phrases import present, signed
from gmtool.render.games.players import (
    FighterDrawing,
    PrintedSheet,
    Rating,
    Row,
    Section,
    plus_minus,
    quirk_sections,
    roll_words,
)
from gmtool.render.games.sheet import (
    AT_A_GLANCE,
    COMBAT_RULINGS,
    SheetDrawing,
    Topic,
    quirk_words,
    sheet_row,
    sheet_title,
)
from gmtool.render.grids import Cell, grid
from gmtool.render.sheets.power_words import attack_text
from gmtool.render.terminal import STRONG


def _trait_cells(hero: FudgeCharacter, name: str) -> list[Cell]:
    rating = hero.traits[name]
    boost = rating_now(hero, name) - rating
    word = rung_word(rating, hero.ladder) + (f" (now {signed(rating + boost)})" if boost else "")
    return [name, signed(rating), Text(word, STRONG if rating else "")]


def _factor_total(hero: FudgeCharacter, factor: Factor | None, which: str) -> int:
    return sum(term.value for term in factor_terms(hero, factor, which))


def _attack_text(hero: FudgeCharacter, attack: Attack) -> str:
    """With the ODF's total, if it depends on an attribute."""
    if attack.odf and attack.odf.attribute:
        return f"{attack_text(attack)} = {signed(_factor_total(hero, attack.odf, 'odf'))}"
    return attack_text(attack)


def _defense_text(hero: FudgeCharacter) -> str:
    ddf = hero.defense.ddf
    parts = f"{factor_text(ddf)} = " if ddf and ddf.attribute else ""
    total = signed(_factor_total(hero, ddf, "ddf"))
    return f"{defense_trait(hero, Orders())}, DDF {parts}{total}"


class FudgeDrawing(SheetDrawing[FudgeCharacter]):
    new_traits = (
        Raise("A new skill", "Poor", "Mediocre", skill_cost(POOR + 1)),
        Raise("A gift", None, "--gift NAME", GIFT_COST),
        Raise("A power", None, "--power NAME", POWER_COST),
    )

    def data(self, hero: FudgeCharacter) -> dict[str, Any]:
        return {
            "attributes": {trait_key(name): rating for name, rating in hero.attributes.items()},
            "skills": {trait_key(name): rating for name, rating in hero.skills.items()},
            "levels": dict(zip(("attributes", "skills"), hero.levels, strict=True)),
        }

    def lines(self, hero: FudgeCharacter, ladder: str, budget: Budget) -> list[RenderableType]:
        sides = (
            [_trait_cells(hero, name) for name in part] for part in (hero.attributes, hero.skills)
        )
        blank: list[Cell] = ["", "", ""]
        rows = [[*left, "", *right] for left, right in zip_longest(*sides, fillvalue=blank)]
        spent = "levels: {} in attributes, {} in skills".format(*hero.levels)
        scale = f"Scale {hero.scale}" if hero.scale else ""
        return [
            sheet_title(hero, scale, spent, f"{hero.experience} experience"),
            grid(rows, align="nrnnlrn"),
            *sheet_row(
                "Attacks", (_attack_text(hero, attack) for attack in hero.attacks or [BRAWLING])
            ),
            *sheet_row("Defense", [_defense_text(hero)]),
            *sheet_row("Gifts", quirk_words(hero.gifts)),
            *sheet_row("Faults", quirk_words(hero.faults)),
        ]

    def known_as(self, hero: FudgeCharacter) -> list[str]:
        return sorted(hero.skills, key=lambda name: -hero.skills[name])[:2]

    def facts(self, hero: FudgeCharacter) -> dict[str, list[str]]:
        def rated(part: Mapping[str, int]) -> list[str]:
            return [f"{name} {rung_word(rating, hero.ladder)}" for name, rating in part.items()]

        return {
            "Attributes": rated(hero.attributes),
            "Skills": rated(hero.skills),
            "Scale": [str(hero.scale)] if hero.scale else [],
            "Gifts": quirk_words(hero.gifts),
            "Faults": quirk_words(hero.faults),
            "Powers": [power.name for power in hero.powers],
            "Attacks": list(map(attack_text, hero.attacks)),
            "Defense": [] if hero.defense == Defense() else [_defense_text(hero)],
        }


DRAWING = FudgeDrawing()


def _fudge() -> Topic:
    return [
        "A check is dice + one trait + modifiers. A skill that she lacks is Poor. Scale adds to "
        "a check of Strength.",
        "1. A blow. Her skill against the target's defense trait, each with dice and tactics, "
        "gives the relative degree. It hits on 1 or more, if her total is Poor or better. A shot "
        "must meet its difficulty, and beat any dodge.",
        "2. Damage is the degree + ODF - DDF, read as the margin of rules wounds. A degree of 0 "
        "or 1 is a graze: nothing if ODF - DDF is below 0, a Scratch up to 4, and Hurt from 5.",
        "3. A round. Everyone rolls once: plus tactics it is her offense, and minus them her "
        "defense. She has -1 for each attacker past the first. So outnumbered, she wounds no one "
        "if any beats her defense, and needs a degree of 2 if the best ties it.",
    ]


def _shots() -> Topic:
    return [
        "A shot is a stored attack that is ranged or thrown, or any attack with --difficulty. It "
        "must meet its difficulty, which is Fair unless you say.",
        "The target dodges a stored shot unless she is down, out, attacking this round or caught "
        "by --surprise. With --defense-dice she dodges any shot.",
        "A dodge is her defense trait, at -2 unless the shot is thrown. The shot must beat it, "
        "and the degree counts from the higher of the dodge and the difficulty.",
    ]


def _experience() -> Topic:
    rows = [
        [rung_word(rating), str(skill_cost(rating)), str(3 * skill_cost(rating))]
        for rating in range(POOR, 7)
    ]
    return [
        [["To reach", "Skill", "Attribute"], *rows],
        f"A gift costs {GIFT_COST} experience points and a power {POWER_COST}. Each rung after "
        "the last here costs the same as it.",
    ]


TOPICS = {
    AT_A_GLANCE: lambda: _fudge()[1:3],
    "fudge": _fudge,
    "shots": _shots,
    "experience": _experience,
    "combat": _fudge,
    "costs": _experience,
}
RULINGS = (*range(40, 49), *range(58, 61), *COMBAT_RULINGS)


def _heading(hero: FudgeCharacter) -> dict[str, object]:
    return {"Scale": hero.scale, "Experience": hero.experience or ""}


def _ratings(hero: FudgeCharacter) -> list[Rating]:
    return [Rating(name, rating) for name, rating in hero.attributes.items()]


def _sections(hero: FudgeCharacter, ready: Ready) -> list[Section]:
    skills = [
        Row(name, rung_word(rating, hero.ladder), bonus=roll_words(ready.check(hero, name)))
        for name, rating in hero.skills.items()
    ]
    aside = f"any other is {rung_word(POOR, hero.ladder)}"
    return [Section("Skills", skills, style="traits", aside=aside), *quirk_sections(hero)]


PRINTED = PrintedSheet(
    _heading, _ratings, _sections, colors=("#23497a", "#edf1f7"), wounds_by="damage"
)


def _factor_words(hero: FudgeCharacter, factor: Factor | None, which: str) -> str:
    return f"{which.upper()} {plus_minus(_factor_total(hero, factor, which))}"


class FudgeParty(FighterDrawing[FudgeCharacter]):
    points_title = "Experience"
    blows_aside = "In a round you roll once: if you attack, that roll is your defense too."

    def data(self, hero: FudgeCharacter, ready: Ready) -> dict[str, Any]:
        return {
            "attributes": [self.rating(hero, ready, *trait) for trait in hero.attributes.items()],
            "skills": [self.rating(hero, ready, *trait) for trait in hero.skills.items()],
            "defense": self.defense_words(hero),
            "scale": hero.scale,
            "experience": hero.experience,
        }

    def attack_words(self, hero: FudgeCharacter, attack: Attack) -> str:
        odf = "" if attack.inflicts else _factor_words(hero, attack.odf, "odf")
        return ", ".join(present(attack.attribute, odf, attack.shot))

    def defense_words(self, hero: FudgeCharacter) -> str:
        return f"{defense_trait(hero, Orders())}, {_factor_words(hero, hero.defense.ddf, 'ddf')}"


PARTY = FudgeParty()
