"""Speaking of one game at a time: what each game has, and how it says what all games share.

Help and hints are written in the usual game's words. Any other game's guide rewords them.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from gmtool.core.games.registry import GAMES, USUAL_GAME, game_part
from gmtool.core.value_class import value_class


@value_class
class Guide:
    start_with: tuple[str, ...]
    """The five commands that a newcomer meets."""
    has: tuple[str, ...]
    """What it has and some game lacks: `karma`, `odds duel`, `--coins`, or one command's option,
    as in `roll --scale`. What no game lists is for all of them."""
    first_options: tuple[str, ...]
    """These open the help of any command that has them."""
    cast: Mapping[str, str]
    """Its sample characters, who stand in for the usual game's in examples."""
    examples: Mapping[str, tuple[str, ...]]
    """By command, where a change of cast won't do."""
    phrases: Mapping[str, str]
    """Its wording of help and rules."""
    hints: Mapping[str, str]
    """Its wording of hints. These can quote the GM, so each must be too long to be her words."""


COMBAT = (
    *("attack", "wound", "heal", "fight", "encounter", "tactics", "round", "use", "power"),
    *("odds attack", "odds duel", "odds fight"),
    *("--gift", "--fault", "--attack", "--defense", "--kind", "--track", "--side", "--usual"),
    *("--points", "--no-penalty", "--rounds", "--blow", "--drop", "--cost", "--power"),
    *("roll --force", "odds --force", "advance --new"),
)
"""What every game with fights has."""

PHRASES_WITHOUT_COINS = {
    " 2/1 (heads),": "",
    " that with the heads among the coins (2/1),": "",
    " It serves Fudge and Labyrinth Lord characters and rolls with no character, never SuperFudge "
    "characters.": "",
    ", as with karma": "",
    "the karma bowl, ": "",
    "a white die, a Fudge point, or": "a Fudge point or",
}
HINTS_WITHOUT_COINS = {
    "the net result (2 or 2/1)": "the net result (2)",
    "(++0-, 2, 2/1, total:7)": "(++0-, 2, total:7)",
    "2/1 means a net +2 on the dice and one head.": "Type the dice alone: ++0- or 2.",
    ", or name a discipline or the number of coins.": ".",
    'with spaces: "The Shade".': 'with spaces: "Old Tam".',
}

HINTS_WITH_A_CAST = (
    "Try: advance shade",
    "Try: create Sniper --like thug",
    "Try: effect shade Blinded -2",
    "Try: show shade",
    "as in: fudge zip +1",
)
COMBAT_HINTS_WITH_A_CAST = (
    "Try: attack shade baron",
    "Try: cover brick",
    "Try: fight side baron ally",
    "Try: heal brick --result good",
    'Try: power zip "Blur"',
    "Try: round shade=t1 thug=zip",
    "Try: shade brick thug:5",
    "Try: thug:5",
    "Try: tactics shade=+1 thug=-1",
    "Declare this one: round shade=t1 thug=zip",
    "as in: round shade=t1 t3,t4=zip",
    "encounter docks thug:4",
    "with commas (shade,brick)",
    "or type t1,t2=brick",
    "an answer: zip -1 t2",
)


def guide_to(game: str) -> Guide:
    guide: Guide = game_part(game, "gmtool.cli.games.{}.guide", "GUIDE")
    return guide


def games_with(command: str, flag: str = "") -> list[str]:
    """The games that have a command, or one of its options."""
    first_word = command.partition(" ")[0]
    for name in (f"{command} {flag}", flag) if flag else (command, first_word):
        if games := [game for game in GAMES if name in guide_to(game).has]:
            return games
    return list(GAMES)


def first_with(games: Iterable[str], command: str, flag: str = "") -> str | None:
    """The first of `games` that has the command or the option."""
    having = games_with(command, flag)
    return next((game for game in games if game in having), None)


def _swapped(text: str, swaps: Mapping[str, str]) -> str:
    """Longer phrases go first, and no word is cut in two."""
    phrases = (phrase for phrase in sorted(swaps, key=len, reverse=True) if phrase in text)
    patterns = [
        r"\b" * phrase[0].isalnum() + re.escape(phrase) + r"\b" * phrase[-1].isalnum()
        for phrase in phrases
    ]
    return re.sub("|".join(patterns), lambda found: swaps[found[0]], text) if patterns else text


def recast(example: str, game: str) -> str:
    return _swapped(example, guide_to(game).cast)


def reworded(text: str, game: str) -> str:
    """Some help or a rule, as `game` says it."""
    return _swapped(text, guide_to(game).phrases)


def hint_in(game: str, hint: str) -> str:
    """A hint, as `game` says it."""
    lines = HINTS_WITH_A_CAST + (COMBAT_HINTS_WITH_A_CAST if GAMES[game].combat else ())
    recasts = {line: recast(line, game) for line in lines if line in hint}
    return _swapped(hint, {**recasts, **guide_to(game).hints})


def reworded_hint(hint: str, games_in_use: Callable[[], Sequence[str]]) -> str:
    """Where the usual game is played too, a hint may be about it, and so stays as it is."""
    # Most hints suit every game, and finding the games in use means reading sheets.
    if all(hint_in(game, hint) == hint for game in GAMES):
        return hint
    games = games_in_use()
    return hint if USUAL_GAME in games else hint_in(games[0], hint)
