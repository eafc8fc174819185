"""A SuperFudge character, drawn."""

from itertools import zip_longest
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.budget import Budget, budget_text
from gmtool.core.combat.wounds import TRACKS, track_name
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.rules import Raise
from gmtool.core.games.superfudge.advancement import DISCIPLINE_RAISES
from gmtool.core.games.superfudge.costs import creation_cost
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super, powered
from gmtool.core.text.phrases import counted, signed
from gmtool.render.games.sheet import SheetDrawing
from gmtool.render.grids import Cell, grid
from gmtool.render.sheets.parts import quirk_words, sheet_row, sheet_title
from gmtool.render.sheets.power_words import attack_text
from gmtool.render.terminal import STRONG


class SuperFudgeDrawing(SheetDrawing[Super]):
    new_traits = (Raise("A new discipline", None, DISCIPLINE_LEVELS[0], DISCIPLINE_RAISES[0]),)

    def data(self, hero: Super) -> dict[str, Any]:
        cost = creation_cost(hero)
        return {
            "attributes": dict(hero.attributes),
            "disciplines": {name: DISCIPLINE_LEVELS[n] for name, n in hero.disciplines.items()},
            "cost": cost.total,
            "cost_parts": vars(cost),
        }

    def lines(self, hero: Super, ladder: str, budget: Budget) -> list[RenderableType]:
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
            sheet_title(hero, price, counted(hero.fudge_points, "Fudge point")),
            grid(rows, align="nrnlnn"),
            *sheet_row("Attacks", map(attack_text, hero.attacks)),
            *sheet_row("Defense", [hero.defense.discipline or "", armor]),
            *sheet_row("Gifts", quirk_words(hero.gifts)),
            *sheet_row("Faults", quirk_words(hero.faults)),
            *sheet_row("Perks", hero.perks),
        ]

    def known_as(self, hero: Super) -> list[str]:
        return sorted(hero.disciplines, key=lambda name: -hero.disciplines[name])[:2]

    def facts(self, one: Super) -> dict[str, list[str]]:
        rated = [f"{name.title()} {rung_word(n)}" for name, n in one.attributes.items() if n]
        rest = (
            ["the rest Fair" if rated else "all Fair"] if len(rated) < len(one.attributes) else []
        )
        armor = f"armor {one.defense.armor:+d}" if one.defense.armor else ""
        return {
            "Attributes": rated + rest,
            "Disciplines": [f"{n} {DISCIPLINE_LEVELS[c]}" for n, c in one.disciplines.items()],
            "Gifts": quirk_words(one.gifts),
            "Faults": quirk_words(one.faults),
            "Powers": [power.name for power in one.powers],
            "Perks": list(one.perks),
            "Attacks": list(map(attack_text, one.attacks)),
            "Defense": [one.defense.discipline or "", armor],
            "Track": [] if one.track == TRACKS["pc"] else [track_name(one.track)],
        }


GAME = SuperFudgeDrawing()
