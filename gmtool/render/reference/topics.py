"""`rules`: the GM screen. Its tables are drawn from the numbers that the rules run on."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import product

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.combat.wounds import LEVEL_WORDS, TRACKS
from gmtool.core.dice.ladder import LADDERS
from gmtool.core.dice.methods import METHODS, TABLE_3D6
from gmtool.core.games.registry import GAMES, USUAL_GAME
from gmtool.core.text.names import pick
from gmtool.core.text.phrases import signed
from gmtool.render.games.topics import AT_A_GLANCE, Rows, Topic, game_topics, runs_of
from gmtool.render.grids import grid
from gmtool.render.reference.rulings import RULINGS
from gmtool.render.terminal import STRONG, View, labeled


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
    bands = runs_of(TABLE_3D6, TABLE_3D6.__getitem__)
    return [
        rows,
        "Each row counts the ways to roll a result. The 3d6 method reads its sum so:",
        [["3d6", *bands.values()], ["gives", *map(signed, bands)]],
        "Real dice go in --dice: four faces (++0-), the net result (2), that with the heads "
        "among the coins (2/1), 3d6:14, d6-d6:5-2, or the player's whole sum (total:7).",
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


def _rulings() -> Topic:
    return [f"R{number}. {text}" for number, text in RULINGS.items()]


def topics() -> dict[str, Callable[[], Topic]]:
    own = {name: topic for game in GAMES for name, topic in game_topics(game).items() if name}
    return {"ladder": _ladder, "dice": _dice, "wounds": _wounds, **own, "rulings": _rulings}


def _drawn(part: str | Rows) -> RenderableType:
    if not isinstance(part, str):
        return grid(part[1:], part[0])
    numbered = re.fullmatch(r"(R?[0-9]+\.) (.*)", part)
    return (
        labeled(numbered[1], numbered[2], 4 if part.startswith("R") else 0, STRONG)
        if numbered
        else Text(part)
    )


def rules_view(text: str | None, game: str = USUAL_GAME) -> View:
    """One topic, one ruling (`R11`), or with neither what `game` needs most."""
    ruling = re.fullmatch(r"[rR]([0-9]{1,2})", text or "")
    if text is None:
        rungs = LADDERS["standard"]
        ladder = "  ".join(f"{word} {signed(n)}" for n, word in rungs.items() if abs(n) < 4)
        topic, parts = None, [ladder, "", *game_topics(game)[AT_A_GLANCE]()]
        parts += ["", *_wounds()[:1]] if GAMES[game].combat else []
        parts += ["", f"More: rules {', '.join(topics())}"]
    elif ruling and int(ruling[1]) in RULINGS:
        topic, parts = "rulings", [f"R{int(ruling[1])}. {RULINGS[int(ruling[1])]}"]
    else:
        topic = pick(text, topics(), f"a topic or a ruling (R1 to R{len(RULINGS)})", "bad_value")
        parts = topics()[topic]()
    data = {
        "topic": topic,
        "topics": list(topics()),
        "text": [part for part in parts if part and isinstance(part, str)],
        "tables": [part for part in parts if not isinstance(part, str)],
    }
    return View(data, [_drawn(part) for part in parts])
