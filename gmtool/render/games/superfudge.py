"""SuperFudge, shown: the GM's sheet and `rules`, and the players' view and paper."""

from itertools import zip_longest
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.sheets import Ready
from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.wounds import TRACKS, track_name
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.rules import Raise
from gmtool.core.games.superfudge.costs import (
    ATTRIBUTE_COSTS,
    ATTRIBUTE_RAISES,
    DISCIPLINE_COSTS,
    DISCIPLINE_RAISES,
    creation_cost,
)
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super, boosted_rating
from gmtool.core.settings import Budget, budget_text
from gmtool.core.text.phrases import counted, present, signed
from gmtool.render.games.players import (
    FighterDrawing,
    PrintedSheet,
    Rating,
    Row,
    Section,
    plus_minus,
    quirk_sections,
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

LEVEL_BRINGS = ("automatic successes, assumed knowledge", "also contacts", "", "also fame", "", "")


class SuperFudgeDrawing(SheetDrawing[Super]):
    new_traits = (Raise("A new discipline", None, DISCIPLINE_LEVELS[0], DISCIPLINE_RAISES[0]),)

    def data(self, hero: Super) -> dict[str, Any]:
        cost = creation_cost(hero)
        return {
            "attributes": dict(hero.attributes),
            "disciplines": {
                name: DISCIPLINE_LEVELS[coins] for name, coins in hero.disciplines.items()
            },
            "cost": cost.total,
            "cost_parts": vars(cost),
        }

    def lines(self, hero: Super, ladder: str, budget: Budget) -> list[RenderableType]:
        cost = creation_cost(hero)
        price = f"costs {cost.total} ({' + '.join(map(str, cost.parts))})".replace("+ -", "- ")
        if budget:
            price += f" of {budget_text(budget)}"
        attributes: list[list[Cell]] = []
        for name, rating in hero.attributes.items():
            now = boosted_rating(hero, name)
            word = rung_word(rating) + (f" (now {signed(now)})" if now != rating else "")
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
            *sheet_row("Defense", [hero.defense.trait or "", armor]),
            *sheet_row("Gifts", quirk_words(hero.gifts)),
            *sheet_row("Faults", quirk_words(hero.faults)),
            *sheet_row("Perks", hero.perks),
        ]

    def known_as(self, hero: Super) -> list[str]:
        return sorted(hero.disciplines, key=lambda name: -hero.disciplines[name])[:2]

    def facts(self, hero: Super) -> dict[str, list[str]]:
        rated = [
            f"{name.title()} {rung_word(rating)}"
            for name, rating in hero.attributes.items()
            if rating
        ]
        if len(rated) < len(hero.attributes):
            rated.append("the rest Fair" if rated else "all Fair")
        armor = f"armor {hero.defense.armor:+d}" if hero.defense.armor else ""
        return {
            "Attributes": rated,
            "Disciplines": [
                f"{name} {DISCIPLINE_LEVELS[coins]}" for name, coins in hero.disciplines.items()
            ],
            "Gifts": quirk_words(hero.gifts),
            "Faults": quirk_words(hero.faults),
            "Powers": [power.name for power in hero.powers],
            "Perks": list(hero.perks),
            "Attacks": list(map(attack_text, hero.attacks)),
            "Defense": [hero.defense.trait or "", armor],
            "Track": [] if hero.track == TRACKS["pc"] else [track_name(hero.track)],
        }


DRAWING = SuperFudgeDrawing()


def _disciplines() -> Topic:
    rows = [
        [
            level,
            str(coins),
            str(DISCIPLINE_COSTS.get(coins, "GM")),
            str(DISCIPLINE_RAISES.get(coins, "GM")),
            brings,
        ]
        for coins, (level, brings) in enumerate(zip(DISCIPLINE_LEVELS, LEVEL_BRINGS, strict=True))
    ]
    return [
        [["Level", "Coins", "To create", "To reach", "Brings"], *rows],
        "A relevant discipline adds its coins to a roll: +1 for each head. Where it is only "
        "partly relevant, allow fewer (--coins). It can also succeed with no roll (--auto).",
    ]


def _costs() -> Topic:
    rows = [
        [rung_word(rating), str(cost), str(ATTRIBUTE_RAISES[rating])]
        for rating, cost in ATTRIBUTE_COSTS.items()
    ]
    return [
        [["Attribute", "To create", "To reach in play"], *rows],
        "A gift costs 1 and a fault gives 1, or 2 if the GM says so. Powers are the GM's to "
        "price. rules disciplines has the other table.",
    ]


def _combat() -> Topic:
    return [
        "1. Tactics. Each fighter secretly picks -2 to +2 for offense, and takes its opposite "
        "on defense. On a d6, 1 is -2, 2 is -1, 3 and 4 are 0, 5 is +1 and 6 is +2.",
        "2. Offense, all at once: dice + coins + attribute + weapon + tactics. Melee is Brawn, "
        "a shot is Aim, and a surprise blow or a light weapon is Speed.",
        "3. Blows, from the highest total down. Each target rolls dice + coins + a portion of "
        "Speed + half Toughness - tactics. Speed counts once a round; the rest carries over.",
        "4. Offense - defense is the margin, which gives the wound (rules wounds).",
    ]


def _karma() -> Topic:
    return [
        "A white die goes in the bowl for heroism, teamwork, sacrifice or a fine line, and a "
        "black one for selfishness, cruelty or spoiling play. Keep both rare, and in sight.",
        "The GM can take a black die to make a player's roll fail. Another player can take a "
        "white one to make it succeed.",
        "When the game session ends, white - black is the Fudge points that the players share.",
    ]


TOPICS = {
    AT_A_GLANCE: lambda: _combat()[1:3],
    "disciplines": _disciplines,
    "costs": _costs,
    "combat": _combat,
    "karma": _karma,
}
RULINGS = (*range(4, 21), 30, *COMBAT_RULINGS)


def _sections(hero: Super, _: Ready) -> list[Section]:
    disciplines = [
        Row(name, DISCIPLINE_LEVELS[coins], coins) for name, coins in hero.disciplines.items()
    ]
    return [
        Section("Disciplines", disciplines, style="traits", aside="each head adds 1"),
        *quirk_sections(hero),
        Section("Perks", list(map(Row, hero.perks))),
    ]


PRINTED = PrintedSheet(
    lambda hero: {"Cost": creation_cost(hero).total, "Fudge points": hero.fudge_points or ""},
    lambda hero: [Rating(name.title(), rating) for name, rating in hero.attributes.items()],
    _sections,
)


def _armed(traits: str, discipline: str | None, gear: str, bonus: int) -> str:
    text = " + ".join(present(traits, discipline))
    return f"{text}, {gear} {plus_minus(bonus)}" if bonus else text


class SuperFudgeParty(FighterDrawing[Super]):
    points_title = "Fudge points"

    def data(self, hero: Super, ready: Ready) -> dict[str, Any]:
        armor = f"armor {signed(hero.defense.armor)}" if hero.defense.armor else ""
        return {
            "attributes": [
                self.rating(hero, ready, name.title(), rating)
                for name, rating in hero.attributes.items()
            ],
            "disciplines": [
                {"name": name, "level": DISCIPLINE_LEVELS[coins], "coins": coins}
                for name, coins in hero.disciplines.items()
            ],
            "defense": ", ".join(present(hero.defense.trait, armor)),
            "perks": list(hero.perks),
            "fudge_points": hero.fudge_points,
        }

    def attack_words(self, hero: Super, attack: Attack) -> str:
        return _armed(attack.attribute.title(), attack.discipline, "weapon", attack.weapon)

    def defense_words(self, hero: Super) -> str:
        return _armed("Speed + ½ Toughness", hero.defense.trait, "armor", hero.defense.armor)


PARTY = SuperFudgeParty()
