"""The parts of a sheet that the games share."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Character, Quirk
from gmtool.core.text.phrases import counted
from gmtool.render.sheets.power_words import bonus_words, power_words, state_words
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, labeled

LABEL = 9


def sheet_row(label: str, pieces: Iterable[str]) -> list[Flow]:
    texts = [Text(piece) for piece in pieces if piece]
    return [Flow(Text(f"{label:<{LABEL}} ", QUIET), texts)] if texts else []


def sheet_title(character: Character, *facts: str) -> Flow:
    role = character.role.upper() + ("" if character.active else ", inactive")
    role += f", played by {character.player}" if character.player else ""
    return Flow(Text(), [Text(character.name, STRONG), *map(Text, filter(None, (role, *facts)))])


def quirk_words(quirks: Sequence[Quirk]) -> list[str]:
    return [quirk.name if quirk.points == 1 else f"{quirk.name} (2)" for quirk in quirks]


def power_lines(power: Power, ladder: str = "standard") -> list[RenderableType]:
    facts = [*bonus_words(power, ladder), *([counted(power.cost, "point")] if power.cost else [])]
    facts += [*state_words(power), *(["revealed"] if power.revealed else [])]
    heading = Text.assemble((power.name, STRONG), f" ({', '.join(facts)})" if facts else "")
    heading.append(f": {power.text}" if power.text else "")
    lines: list[RenderableType] = [labeled("Power", heading, LABEL)]
    lines += sheet_row("", power_words(power))
    secret = "revealed" if power.revealed else "GM only"
    for label, text, style in (
        ("Downside:", power.downside, QUIET),
        (f"{secret}:", power.gm_text, WARN),
        (f"Downside, {secret}:", power.gm_downside, WARN),
    ):
        if text:
            lines.append(labeled("", Text.assemble((f"{label} ", style), text), LABEL))
    return lines
