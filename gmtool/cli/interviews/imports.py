"""Asking about a name or a game that a sheet leaves in doubt."""

from collections.abc import Callable

from rich.text import Text

from gmtool.cli.completion.offers import names_from, words_from
from gmtool.cli.interviews.question import ask
from gmtool.cli.invocation import Invocation
from gmtool.core.games.registry import GAMES, parse_game
from gmtool.core.text.names import clean_name
from gmtool.formats.read.clues import Doubt


def doubts_asked(call: Invocation, file: str) -> Callable[[Doubt], str]:
    games: dict[tuple[str, ...], str] = {}

    def settle(doubt: Doubt) -> str:
        # One answer serves every row of a roster that raises the same doubt.
        if doubt.about == "game" and doubt.choices in games:
            return games[doubt.choices]
        call.say([Text(f"{file}, line {doubt.line}: {doubt.text}")])
        guess = next(iter(doubt.choices), "")
        if doubt.about == "name":
            return ask(call, "Name", clean_name, guess, names_from(doubt.choices))
        question = f"Game ({', '.join(GAMES)})"
        games[doubt.choices] = ask(call, question, parse_game, guess, words_from(GAMES))
        return games[doubt.choices]

    return settle
