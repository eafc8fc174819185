"""The players' view in a terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.events import PublicRoll
from gmtool.app.players.sheets import PublicSheet
from gmtool.app.players.table import MEND_IT, UNREADABLE, Latest, PublicTable
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.text.phrases import present, signed
from gmtool.render.games.players import party_drawing
from gmtool.render.notebook import counter_pieces
from gmtool.render.players.data import (
    SIDE_LISTS,
    awaited_words,
    condensed,
    mob_and_number,
    mob_words,
    roll_data,
    table_data,
)
from gmtool.render.sheets.power_words import state_words
from gmtool.render.terminal import BAD, GOOD, QUIET, STRONG, WARN, Flow, View, labeled
from gmtool.render.tracks import bowl_text, effect_text

_MOST_ROLLS = 8
_TONES = {True: GOOD, False: BAD, None: ""}


def players_view(table: PublicTable) -> View:
    title = f"Round {table.round}" if table.round else f"Game session {table.session}"
    heading = [Text(title, STRONG), *([bowl_text(table.bowl)] if table.bowl else [])]
    lines: list[RenderableType] = [Flow(Text(), heading)]
    if table.stale:
        lines.append(labeled("Note:", f"{UNREADABLE} {MEND_IT}", style=WARN))
    if table.awaited:
        lines.append(Text(awaited_words(table.awaited), WARN))
    if not table.party and not table.npcs:
        lines.append(Text("No one is here yet.", QUIET))
    by_game: dict[str, list[Character]] = {}
    for pc in table.party:
        by_game.setdefault(pc.game, []).append(pc)
    for game, pcs in by_game.items():
        lines += party_drawing(game).lines(pcs, table.settings.ladder)
    lines += _party_lines(table)
    if table.counters:
        lines.append(Flow(Text("Counters: ", QUIET), counter_pieces(table.counters, marked=False)))
    for side, heading_word in SIDE_LISTS.items():
        if npcs := table.npcs_of(side):
            lines += [Text(), Text(heading_word.title(), QUIET), *_npc_lines(npcs)]
    if table.notes:
        lines += [Text(), Text("Notes", QUIET)]
        lines += [labeled("  -", ": ".join(present(note.about, note.text))) for note in table.notes]
    if table.latest.rolls:
        lines += [Text(), Text("Latest rolls", QUIET), *_roll_lines(table.latest)]
    return View(table_data(table), lines)


def _powers_in_play(hero: Combatant) -> Iterator[str]:
    for power in hero.powers:
        if state := present(*state_words(power, hero), f"{power.left} left" if power.uses else ""):
            yield f"{hero.name}: {power.name} ({', '.join(state)})"


def _party_lines(table: PublicTable) -> list[RenderableType]:
    """The PCs' effects and powers in play, and any PC who isn't on the party's side."""
    rows: dict[str, list[str]] = {"Effects": [], "Powers": [], "Sides": []}
    for pc in table.party:
        rows["Effects"] += (f"{pc.name}: {effect_text(effect)}" for effect in pc.effects)
        if isinstance(pc, Combatant):
            rows["Powers"] += _powers_in_play(pc)
        if (side := table.sides.get(pc.name, "ally")) != "ally":
            rows["Sides"].append(f"{pc.name}: {side}")
    return [Flow(Text(f"{label}: ", QUIET), map(Text, row)) for label, row in rows.items() if row]


def _npc_lines(npcs: Sequence[PublicSheet]) -> list[RenderableType]:
    """Copies in the same condition share a piece, so that a mob takes a line or two."""
    alike: dict[tuple[str, str, bool], list[int]] = {}
    powers: dict[str, None] = {}
    for npc in npcs:
        mob, number = mob_and_number(npc.name)
        state = f"{npc.condition}, out" if npc.out else npc.condition
        alike.setdefault((mob, state, npc.down), []).extend(filter(None, [number]))
        powers |= {f"{mob}: {power.name}": None for power in npc.powers}
    pieces = [
        Text.assemble((mob_words(mob, numbers), STRONG), " ", (state, BAD if down else ""))
        for (mob, state, down), numbers in alike.items()
    ]
    lines: list[RenderableType] = [Flow(Text("  "), pieces)]
    return [*lines, Flow(Text("  Powers: ", QUIET), map(Text, powers))] if powers else lines


def _result(data: dict[str, Any]) -> Text:
    return Text(data["result"], f"bold {_TONES[data['good']]}")


def _roll_lines(latest: Latest) -> list[Flow]:
    if latest.together <= _MOST_ROLLS:
        return list(map(_roll_line, latest.rolls[:_MOST_ROLLS]))
    lines = condensed(latest.rolls[: latest.together])
    return [Flow(Text("  "), filter(None, [Text(line["what"]), _result(line)])) for line in lines]


def _roll_line(roll: PublicRoll) -> Flow:
    data = roll_data(roll)
    pieces = [Text(data["what"])]
    for throw in data["dice"]:
        is_check = data["kind"] == "check"
        piece = Text("" if is_check else f"{throw['title']} ")
        if throw["faces"]:
            piece.append(f"[{' '.join(throw['faces'])}] ", "cyan")
        rung = f" {throw['rung']}" if is_check and throw["rung"] else ""
        pieces.append(piece.append(signed(throw["total"]) + rung, STRONG))
    pieces += [_result(data), Text(data["note"], "italic")]
    return Flow(Text("  "), filter(None, pieces))
