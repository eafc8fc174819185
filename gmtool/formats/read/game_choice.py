"""Which game a sheet was written for, and which game's character it becomes."""

from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES
from gmtool.core.text.names import same_name
from gmtool.formats.games.reading import sheet_reader
from gmtool.formats.read.clues import Assumptions, Clue, Doubt
from gmtool.formats.read.drafts import SheetDraft


def wrong_game(where: str, game: str, assume: Assumptions) -> GmError:
    message = f"{where} is a {GAMES[game].name} sheet."
    return GmError("wrong_game", message, f"Leave out --game {assume.game}.")


def _stated(draft: SheetDraft, text: str) -> str:
    for key, game in GAMES.items():
        mark = sheet_reader(key).mark
        if mark and same_name(text, [mark]):
            draft.exported = True
            return key
        if same_name(text, (key, game.name, *game.aliases)):
            return key
    raise GmError("bad_value", "It isn't one of gmtool's games.")


def _signs(draft: SheetDraft) -> list[tuple[str, list[Clue]]]:
    """The games that anything points to, the likeliest first."""
    signs = {game: sheet_reader(game).signs(draft.clues) for game in GAMES}
    for game in GAMES:
        # What a game shares with its parent points to the game, once something of its own does.
        if signs.get(game) and (parent := sheet_reader(game).converts):
            signs[game] += signs.pop(parent)
    games = sorted(signs, key=lambda game: _made_for(game, draft) != draft.assume.campaign_game)
    return [(g, signs[g]) for g in sorted(games, key=lambda game: -len(signs[game])) if signs[g]]


def _made_for(written_for: str, draft: SheetDraft) -> str:
    """The GM's game if the sheet can be read as that, and otherwise the usual one."""
    converting = [game for game in GAMES if sheet_reader(game).converts == written_for]
    games = [written_for] if draft.exported else [*converting, written_for]
    wanted = draft.assume.game or draft.assume.campaign_game
    return wanted if wanted in games else games[0]


def chosen_game(draft: SheetDraft) -> str:
    assume = draft.assume
    stated = draft.optional("game", lambda text: _stated(draft, text), "")
    signs = [] if stated else _signs(draft)
    if stated or len(signs) == 1:
        game = _made_for(stated or signs[0][0], draft)
        if assume.game not in (None, game):
            raise wrong_game(f"line {draft.line}: this", game, assume)
        draft.converted = stated not in ("", game)
        return game
    if assume.game:
        return assume.game
    if signs:
        (game, one), (rival, other) = ((_made_for(g, draft), s[0]) for g, s in signs[:2])
        text = (
            f"'{one.source[:40]}' is {GAMES[game].name}, but '{other.source[:40]}' on line "
            f"{other.line} is {GAMES[rival].name}, so {GAMES[game].name} is a guess."
        )
        return draft.settled(Doubt("game", one.line, text, (game, rival)))
    keys = {clue.key for clue in draft.clues}
    if likely := [game for game in GAMES if sheet_reader(game).is_likely(keys)]:
        return _made_for(likely[0], draft)
    game = assume.campaign_game
    text = f"Nothing shows the game, so the campaign's is a guess: {GAMES[game].name}."
    return draft.settled(Doubt("game", draft.line, text, (game, *sorted(set(GAMES) - {game}))))
