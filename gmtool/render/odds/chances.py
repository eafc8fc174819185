"""What all the odds show: chances as percentages and bars, who wins, and what was assumed."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.odds.fights import FightOdds, Team
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.games.registry import GAMES
from gmtool.core.odds.habits import Lineup
from gmtool.core.odds.simulation import MOST_ROUNDS, Tally
from gmtool.core.text.phrases import listed
from gmtool.render.grids import Cell, grid
from gmtool.render.rolls import term_texts
from gmtool.render.terminal import QUIET, WARN, Flow, labeled

Chance = Fraction | float

UNFINISHED = f"Going after {MOST_ROUNDS} rounds"
_LONGEST_FRACTION = 1_000_000
_BAR_WIDTH = 30


def percent(chance: Chance, places: int = 2) -> str:
    """Only what is certain reads 100%, and only what is impossible 0%."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    least = 10 ** -(places + 2)
    if chance < least:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if chance > 1 - least else f"{float(chance):.{places}%}"


def percent_and_fraction(chance: Fraction) -> str:
    readable = 1 < chance.denominator < _LONGEST_FRACTION
    return f"{percent(chance)} ({chance})" if readable else percent(chance)


def bar(chance: Chance, full: Chance, width: int, style: str = "cyan") -> Text:
    """`full` is the chance that fills the width. Anything possible leaves a mark."""
    halves = round(2 * width * chance / full) if full else 0
    if not halves:
        return Text("·" if chance else "", style)
    return Text("█" * (halves // 2) + "▌" * (halves % 2), style)


def bars(chances: Sequence[Chance], width: int, styles: Sequence[str]) -> list[Text]:
    """Scaled so that the likeliest fills the width."""
    return [
        bar(chance, max(chances), width, style)
        for chance, style in zip(chances, styles, strict=True)
    ]


def plan_pieces(plan: RollPlan) -> list[Text]:
    """The dice and coins still to be thrown, and then the terms."""
    dice = [f"{'-' if pool.factor < 0 else ''}{pool.label}" for pool in plan.pools]
    if not dice and plan.method:
        dice = [plan.method]
    coins = [f"{plan.coin_label} {plan.coins}c".strip()] if plan.coins or plan.coin_label else []
    return [*map(Text, dice + coins), *term_texts(plan.terms)]


def outcome_grid(rows: Iterable[tuple[str, float, str]], places: int) -> RenderableType:
    """A row with a bar for each label, chance and style."""
    cells: list[list[Cell]] = [
        [f"  {label}", percent(chance, places), bar(chance, 1, _BAR_WIDTH, style)]
        for label, chance, style in rows
    ]
    return grid(cells, align="nrn", spare=(2,))


def error_text(tally: Tally) -> str:
    return f"±{max(tally.margin_of_error, 0.001):.1%}"


def cut_short_lines(result: FightOdds) -> list[Text]:
    """A warning, if fewer fights were played than were asked for."""
    if result.interrupted:
        return [Text("Stopped early: these are the fights played so far.", WARN)]
    if any(run.tally.fights < result.wanted for run in result.runs):
        more = f"odds fight --fights {result.wanted} plays them all."
        return [Text(f"The fights are long, so fewer were played. {more}", WARN)]
    return []


def is_simultaneous(sides: Iterable[Team]) -> bool:
    return any(entrant.fighter.rules.own_rounds for side in sides for entrant in side)


def conduct(sides: Sequence[Team], lineup: Lineup) -> str:
    """What these fighters are taken to do with their powers and attacks."""
    characters = [entrant.fighter.character for side in sides for entrant in side]
    if not any(character.powers for character in characters):
        chooses = not lineup.usual and any(len(character.attacks) > 1 for character in characters)
        return f"Everyone makes her {'best' if chooses else 'usual'} attack."
    if lineup.usual:
        return "Everyone makes her usual attack, and no one switches a power on."
    return "Everyone switches on the powers that help her, and makes her best attack."


def left_out(sides: Sequence[Team]) -> str:
    """The choices that the odds leave to the table."""
    characters = [entrant.fighter.character for side in sides for entrant in side]
    deeds = ["flees", "heals by choice"]
    if any(power.gives or power.soak for character in characters for power in character.powers):
        deeds.append("uses a power on another")
    if any(GAMES[character.game].karma for character in characters):
        deeds.append("spends karma")
    return f"No one {listed(deeds, 'or')}."


def assumptions(opening: Iterable[str], sides: Sequence[Team], lineup: Lineup) -> list[str]:
    """What the odds take for granted: the `opening` sentences, then those these fighters need."""
    fighters = [entrant.fighter for side in sides for entrant in side]
    settings = lineup.settings
    portions = "default Speed portions, " if any(fighter.speed for fighter in fighters) else ""
    sentences = [*opening, conduct(sides, lineup), f"Usual defenses, {portions}{settings.method}."]
    if is_simultaneous(sides):
        attacks = (attack for fighter in fighters for attack in fighter.character.all_attacks)
        if any(attack.shot for attack in attacks):
            sentences.append("Everyone rolls once, and the blows all land together.")
            sentences.append("Shots are at Fair, and shooters are within reach of melee.")
        else:
            sentences.append("Every blow is melee, with one roll each, and they all land together.")
        if not settings.graze:
            sentences.append("There are no grazes.")
    elif settings.round_end:
        sentences.append("Wounds apply at the round's end.")
    if any(effect.rounds for fighter in fighters for effect in fighter.character.effects):
        sentences.append("Timed effects run out as the rounds pass.")
    if any(power.triggers for fighter in fighters for power in fighter.character.powers):
        sentences.append("Triggers fire, and what they only say is left out.")
    return [*sentences, left_out(sides)]


def power_pieces(powers_of: Mapping[str, Sequence[str]]) -> list[Text]:
    return [
        Text(f"{name}'s {listed(powers, most=len(powers))}") for name, powers in powers_of.items()
    ]


def small_print(
    chosen: Mapping[str, Sequence[str]], unused: Mapping[str, Sequence[str]], assumed: Sequence[str]
) -> list[Flow]:
    """The powers that each fighter chose and those she left unused, and the assumptions."""
    rows = {"Chosen: ": chosen, "Left unused: ": unused}
    lines = [Flow(Text(label, QUIET), power_pieces(row)) for label, row in rows.items() if row]
    return [*lines, labeled("Assumes:", Text(" ".join(assumed), QUIET))]
