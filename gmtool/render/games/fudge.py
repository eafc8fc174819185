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
from gmtool.core.text.phrases import signed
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
    SheetDrawing,
    Topic,
    quirk_words,
    sheet_row,
    sheet_title,
)
from gmtool.render.grids import Cell, grid
from gmtool.render.sheets.power_words import attack_text
from gmtool.render.terminal import STRONG


def _rated(one: FudgeCharacter, name: str) -> list[Cell]:
    rating = one.traits[name]
    boost = rating_now(one, name) - rating
    word = rung_word(rating, one.ladder) + (f" (now {signed(rating + boost)})" if boost else "")
    return [name, signed(rating), Text(word, STRONG if rating else "")]


def _total(one: FudgeCharacter, factor: Factor | None, which: str) -> str:
    return signed(sum(term.value for term in factor_terms(one, factor, which)))


def attack_words(one: FudgeCharacter) -> list[str]:
    def words(attack: Attack) -> str:
        total = (
            f" = {_total(one, attack.odf, 'odf')}" if attack.odf and attack.odf.attribute else ""
        )
        return attack_text(attack) + total

    return list(map(words, one.attacks or [BRAWLING]))


def defense_words(one: FudgeCharacter) -> str:
    ddf = one.defense.ddf
    parts = f"{factor_text(ddf)} = " if ddf and ddf.attribute else ""
    return f"{defense_trait(one, Orders())}, DDF {parts}{_total(one, ddf, 'ddf')}"


class FudgeDrawing(SheetDrawing[FudgeCharacter]):
    new_traits = (
        Raise("A new skill", "Poor", "Mediocre", skill_cost(POOR + 1)),
        Raise("A gift", None, "--gift NAME", GIFT_COST),
        Raise("A power", None, "--power NAME", POWER_COST),
    )

    def data(self, one: FudgeCharacter) -> dict[str, Any]:
        return {
            "attributes": {trait_key(name): rating for name, rating in one.attributes.items()},
            "skills": {trait_key(name): rating for name, rating in one.skills.items()},
            "levels": dict(zip(("attributes", "skills"), one.levels, strict=True)),
        }

    def lines(self, one: FudgeCharacter, ladder: str, budget: Budget) -> list[RenderableType]:
        sides = ([_rated(one, name) for name in part] for part in (one.attributes, one.skills))
        blank: list[Cell] = ["", "", ""]
        rows = [[*left, "", *right] for left, right in zip_longest(*sides, fillvalue=blank)]
        spent = "levels: {} in attributes, {} in skills".format(*one.levels)
        scale = f"Scale {one.scale}" if one.scale else ""
        return [
            sheet_title(one, scale, spent, f"{one.experience} experience"),
            grid(rows, align="nrnnlrn"),
            *sheet_row("Attacks", attack_words(one)),
            *sheet_row("Defense", [defense_words(one)]),
            *sheet_row("Gifts", quirk_words(one.gifts)),
            *sheet_row("Faults", quirk_words(one.faults)),
        ]

    def known_as(self, one: FudgeCharacter) -> list[str]:
        return sorted(one.skills, key=lambda name: -one.skills[name])[:2]

    def facts(self, one: FudgeCharacter) -> dict[str, list[str]]:
        def rated(part: Mapping[str, int]) -> list[str]:
            return [f"{name} {rung_word(rating, one.ladder)}" for name, rating in part.items()]

        return {
            "Attributes": rated(one.attributes),
            "Skills": rated(one.skills),
            "Scale": [str(one.scale)] if one.scale else [],
            "Gifts": quirk_words(one.gifts),
            "Faults": quirk_words(one.faults),
            "Powers": [power.name for power in one.powers],
            "Attacks": list(map(attack_text, one.attacks)),
            "Defense": [] if one.defense == Defense() else [defense_words(one)],
        }


DRAWING = FudgeDrawing()


def _fudge() -> Topic:
    return [
        "A check is dice + one trait + modifiers. A skill that she lacks is Poor.",
        "1. A blow. Her skill against the target's defense trait, each with dice and tactics, "
        "gives the relative degree. It hits on 1 or more, if her total is Poor or better. A shot "
        "(--difficulty) hits on meeting the difficulty.",
        "2. Damage is the degree + ODF - DDF, read as the margin of rules wounds. A degree of 0 "
        "or 1 is a graze: nothing if ODF - DDF is below 0, a Scratch up to 4, and Hurt from 5.",
        "3. A round. Everyone rolls once: plus tactics it is her offense, and minus them her "
        "defense. She has -1 for each attacker past the first. So outnumbered, she wounds no one "
        "if any beats her defense, and needs a degree of 2 if the best ties it.",
    ]


def _experience() -> Topic:
    rows = [[rung_word(n), str(skill_cost(n)), str(3 * skill_cost(n))] for n in range(POOR, 7)]
    return [
        [["To reach", "Skill", "Attribute"], *rows],
        f"A gift costs {GIFT_COST} experience points and a power {POWER_COST}. Each rung after "
        "the last here costs the same as it.",
    ]


TOPICS = {AT_A_GLANCE: lambda: _fudge()[1:3], "fudge": _fudge, "experience": _experience}


def _heading(one: FudgeCharacter) -> dict[str, object]:
    return {"Scale": one.scale, "Experience": one.experience or ""}


def _ratings(one: FudgeCharacter) -> list[Rating]:
    return [Rating(name, n) for name, n in one.attributes.items()]


def _sections(one: FudgeCharacter, ready: Ready) -> list[Section]:
    skills = [
        Row(name, rung_word(rating, one.ladder), bonus=roll_words(ready.check(one, name)))
        for name, rating in one.skills.items()
    ]
    aside = f"any other is {rung_word(POOR, one.ladder)}"
    return [Section("Skills", skills, style="traits", aside=aside), *quirk_sections(one)]


PRINTED = PrintedSheet(
    _heading, _ratings, _sections, colors=("#23497a", "#edf1f7"), wounds_by="damage"
)


def _factor(one: FudgeCharacter, factor: Factor | None, which: str) -> str:
    total = sum(term.value for term in factor_terms(one, factor, which))
    return f"{which.upper()} {plus_minus(total)}"


class FudgeParty(FighterDrawing[FudgeCharacter]):
    points_title = "Experience"
    blows_aside = "In a round you roll once: if you attack, that roll is your defense too."

    def data(self, one: FudgeCharacter, ready: Ready) -> dict[str, Any]:
        return {
            "attributes": [self.rating(one, ready, *trait) for trait in one.attributes.items()],
            "skills": [self.rating(one, ready, *trait) for trait in one.skills.items()],
            "defense": self.defense_words(one),
            "scale": one.scale,
            "experience": one.experience,
        }

    def attack_words(self, one: FudgeCharacter, attack: Attack) -> str:
        if attack.inflicts:  # It does no damage.
            return attack.attribute
        return f"{attack.attribute}, {_factor(one, attack.odf, 'odf')}"

    def defense_words(self, one: FudgeCharacter) -> str:
        return f"{defense_trait(one, Orders())}, {_factor(one, one.defense.ddf, 'ddf')}"


PARTY = FudgeParty()
