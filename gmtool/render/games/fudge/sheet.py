"""A standard Fudge character, drawn."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.budget import Budget
from gmtool.core.combat.attacks import Attack, Factor, factor_text
from gmtool.core.combat.orders import Orders
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import Defense
from gmtool.core.games.fudge.advancement import GIFT_COST, POWER_COST, skill_cost
from gmtool.core.games.fudge.blows import BRAWLING, defense_trait, factor_terms
from gmtool.core.games.fudge.traits import POOR, FudgeCharacter, rating_now, trait_key
from gmtool.core.games.rules import Raise
from gmtool.core.text.phrases import signed
from gmtool.render.games.sheet import SheetDrawing
from gmtool.render.grids import Cell, grid
from gmtool.render.sheets.parts import quirk_words, sheet_row, sheet_title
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


GAME = FudgeDrawing()
