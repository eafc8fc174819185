"""`rules`: the GM screen. Its tables are drawn from the numbers that the rules run on."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, product

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.combat.wounds import LEVEL_WORDS, TRACKS
from gmtool.core.dice.ladder import LADDERS, rung_word
from gmtool.core.dice.methods import METHODS, TABLE_3D6
from gmtool.core.games.characters import DISCIPLINE_LEVELS
from gmtool.core.games.labyrinth.abilities import score_bonus
from gmtool.core.games.superfudge.advancement import ATTRIBUTE_RAISES, DISCIPLINE_RAISES
from gmtool.core.games.superfudge.costs import ATTRIBUTE_COSTS, DISCIPLINE_COSTS
from gmtool.core.text.names import pick
from gmtool.core.text.phrases import signed
from gmtool.render.grids import grid
from gmtool.render.reference.rulings import RULINGS
from gmtool.render.terminal import STRONG, View, labeled

Rows = Sequence[Sequence[str]]
Topic = list[str | Rows]
"""Paragraphs and tables. A table's first row is its header."""

LEVEL_BRINGS = (
    "automatic successes, assumed knowledge",
    "also contacts",
    "",
    "also fame",
    "",
    "",
)


def _bands(values: Iterable[int], result: Callable[[int], int]) -> dict[int, str]:
    runs = {key: list(run) for key, run in groupby(values, result)}
    return {key: f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for key, run in runs.items()}


def _ladder() -> Topic:
    rows = [
        [signed(n), *(rungs.get(n, "") for rungs in LADDERS.values())] for n in range(5, -5, -1)
    ]
    return [
        [["", *LADDERS], *rows],
        "A check is dice + trait + modifiers, and succeeds if it reaches the difficulty.",
    ]


def _dice() -> Topic:
    results = range(-5, 6)
    rows = [["", *map(signed, results), "of"]]
    for name, method in METHODS.items():
        ways = Counter(map(method.read, product(method.faces, repeat=method.count)))
        rows.append([name, *(str(ways[n] or "") for n in results), str(ways.total())])
    bands = _bands(TABLE_3D6, TABLE_3D6.__getitem__)
    return [
        rows,
        "Each row counts the ways to roll a result. The 3d6 method reads its sum so:",
        [["3d6", *bands.values()], ["gives", *map(signed, bands)]],
        "Real dice go in --dice: four faces (++0-), the net result (2), that with the heads "
        "among the coins (2/1), 3d6:14, d6-d6:5-2, or the player's whole sum (total:7).",
    ]


def _disciplines() -> Topic:
    rows = [
        [
            level,
            str(n),
            str(DISCIPLINE_COSTS.get(n, "GM")),
            str(DISCIPLINE_RAISES.get(n, "GM")),
            more,
        ]
        for n, (level, more) in enumerate(zip(DISCIPLINE_LEVELS, LEVEL_BRINGS, strict=True))
    ]
    return [
        [["Level", "Coins", "To create", "To reach", "Brings"], *rows],
        "A relevant discipline adds its coins to a roll: +1 for each head. Where it is only "
        "partly relevant, allow fewer (--coins). It can also succeed with no roll (--auto).",
    ]


def _costs() -> Topic:
    rows = [
        [rung_word(n), str(cost), str(ATTRIBUTE_RAISES[n])] for n, cost in ATTRIBUTE_COSTS.items()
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


def _wounds() -> Topic:
    effects = ("none", "-1", "-2", "crawls or gasps", "out; dying")
    rows = [
        [f"{2 * at + 1}-{2 * at + 2}" if at < 4 else "9+", word, effect]
        + [str(track[at]) for track in TRACKS.values()]
        for at, (word, effect) in enumerate(zip(LEVEL_WORDS.values(), effects, strict=True))
    ]
    return [
        [["Margin", "Wound", "Effect", *TRACKS], *rows],
        "A wound marks one box, or the next free one up. Only the worst box gives a penalty. "
        "Incapacitated and Near Death are down, and Near Death kills within the hour without "
        "help. Good, Great and Superb care lower every wound by 1, 2 and 3 levels.",
    ]


def _karma() -> Topic:
    return [
        "A white die goes in the bowl for heroism, teamwork, sacrifice or a fine line, and a "
        "black one for selfishness, cruelty or spoiling play. Keep both rare, and in sight.",
        "The GM can take a black die to make a player's roll fail. Another player can take a "
        "white one to make it succeed.",
        "When the game session ends, white - black is the Fudge points that the players share.",
    ]


def _ll() -> Topic:
    bands = _bands(range(3, 19), score_bonus)
    return [
        [["Score", *bands.values()], ["Bonus", *map(signed, bands)]],
        "For a task that Labyrinth Lord has no rule for, roll dice + the ability's bonus. "
        "Experience (class or background) is +1, and a class task gets +1 more for every three "
        "levels. The lowest roll fumbles. On a grand scale, lower the ability (--scale).",
        "A player can bleed an ability one rung to succeed at a reasonable task with no roll.",
    ]


TOPICS: dict[str, Callable[[], Topic]] = {
    "ladder": _ladder,
    "dice": _dice,
    "disciplines": _disciplines,
    "costs": _costs,
    "combat": _combat,
    "wounds": _wounds,
    "karma": _karma,
    "ll": _ll,
    "rulings": lambda: [f"R{number}. {text}" for number, text in RULINGS.items()],
}


def _drawn(part: str | Rows) -> RenderableType:
    if not isinstance(part, str):
        return grid(part[1:], part[0])
    numbered = re.fullmatch(r"(R?[0-9]+\.) (.*)", part)
    return (
        labeled(numbered[1], numbered[2], 4 * part.startswith("R"), STRONG)
        if numbered
        else Text(part)
    )


def rules_view(text: str | None) -> View:
    """One topic, one ruling (`R11`), or with neither the tables that a fight needs."""
    ruling = re.fullmatch(r"[rR]([0-9]{1,2})", text or "")
    if text is None:
        rungs = LADDERS["standard"]
        ladder = "  ".join(f"{word} {signed(n)}" for n, word in rungs.items() if abs(n) < 4)
        topic, parts = None, [ladder, "", *_combat()[1:3], "", *_wounds()[:1]]
        parts += ["", f"More: rules {', '.join(TOPICS)}"]
    elif ruling and int(ruling[1]) in RULINGS:
        topic, parts = "rulings", [f"R{int(ruling[1])}. {RULINGS[int(ruling[1])]}"]
    else:
        topic = pick(text, TOPICS, "a topic or a ruling (R1 to R24)", "bad_value")
        parts = TOPICS[topic]()
    data = {
        "topic": topic,
        "topics": list(TOPICS),
        "text": [part for part in parts if part and isinstance(part, str)],
        "tables": [part for part in parts if not isinstance(part, str)],
    }
    return View(data, [_drawn(part) for part in parts])
