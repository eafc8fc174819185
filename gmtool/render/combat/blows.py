"""Blows and the news beside them: itemized for an attack, a line each for a round."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.combat.exchanges import Exchanged, blow_result
from gmtool.app.status import Status
from gmtool.core.combat.exchange import Blow
from gmtool.core.combat.using import Happening
from gmtool.core.combat.wounds import condition
from gmtool.core.dice.rolls import Roll, Term
from gmtool.core.text.phrases import listed, present, signed
from gmtool.render.grids import Cell, Fitted, grid
from gmtool.render.rolls import roll_data, term_text
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, View
from gmtool.render.tracks import condition_text, short_name, track_line

_MOST_ITEMIZED = 3
_FOILED = {"feeble": "below Poor", "outnumbered": "outnumbered"}
_OPENING, _CLOSING = ("used", "stopped", "unused"), ("mended", "ended")


def factor_pieces(factors: Sequence[Term]) -> Iterator[Text]:
    for kind, title, sign in (("odf", "ODF ", 1), ("ddf", "less DDF ", -1)):
        terms = [term for term in factors if term.kind == kind]
        parts = ", ".join(f"{term.label} {signed(sign * term.value)}" for term in terms)
        text = Text.assemble(title, (signed(sign * sum(term.value for term in terms)), STRONG))
        plain = [term.label for term in terms] in ([], [kind.upper()])
        yield text if plain else text.append(f" ({parts})", QUIET)


def _news_text(news: Happening) -> Text:
    on = f" on {listed(news.targets, most=6)}" if news.targets else ""
    return Text(
        {
            "used": f"{news.name} uses {news.what}{on}",
            "stopped": f"{news.name} ends {news.what}",
            "unused": f"{news.name} can no longer use {news.what}",
            "mended": f"{news.name} mends: {condition(news.wounds)}",
            "ended": f"{news.what} ends for {news.name}",
        }[news.kind]
    )


def news_lines(news: Sequence[Happening], *kinds: str) -> list[RenderableType]:
    """The news of these kinds, or all of it if none is named."""
    pieces = [_news_text(happening) for happening in news if happening.kind in kinds or not kinds]
    return [Flow(Text(), pieces)] if pieces else []


def news_data(news: Sequence[Happening]) -> list[dict[str, Any]]:
    return [
        {
            "kind": happening.kind,
            "name": happening.name,
            "what": happening.what,
            "targets": happening.targets,
        }
        for happening in news
    ]


def blow_data(blow: Blow) -> dict[str, Any]:
    return {
        "attacker": blow.attacker.name,
        "defender": blow.defender.name,
        "offense": roll_data(blow.offense),
        "defense": roll_data(blow.defense) if blow.defense else None,
        "outcome": blow.outcome,
        "margin": blow.margin,
        "wound": blow.wound,
        "marked": blow.marked,
        "karma": blow.karma,
        "damage": blow.damage,
        "graze": blow.graze,
        "inflicted": blow.inflicted,
        "covered": blow.covered.name if blow.covered else None,
    }


def _result_text(blow: Blow) -> Text:
    if blow.defense is None:
        why = "attacker" if blow.outcome == "lost" else "target"
        return Text(f"{blow.outcome}: {why} {'out' if blow.held else 'down'}", QUIET)
    text = Text(blow_result(blow), f"bold {BAD}" if blow.outcome == "hit" else "")
    if blow.foiled:
        text.append(f": {_FOILED[blow.foiled]}", QUIET)
    elif blow.damage is not None and (blow.wound or not blow.inflicted):
        text.append(" (a graze)" if blow.graze else f" (damage {blow.damage})", QUIET)
    return text.append(f" ({blow.karma} die)", WARN) if blow.karma else text


def _target(blow: Blow) -> str:
    return (
        f"{blow.defender.name} (covering {blow.covered.name})"
        if blow.covered
        else blow.defender.name
    )


def _roll_line(label: str, roll: Roll) -> Flow:
    head = Text.assemble((f"  {label} ", QUIET), (f"{signed(roll.total):>3}", STRONG), " = ")
    return Flow(head, map(term_text, roll.terms))


def _offense_lines(blow: Blow, targets: str, number: str = "") -> list[RenderableType]:
    heading = Text.assemble(
        (number, QUIET),
        (blow.attacker.name, STRONG),
        " attacks ",
        (targets, STRONG),
        f" with {blow.offense.title}",
    )
    return [heading, _roll_line("Offense", blow.offense)]


def _defense_lines(blow: Blow) -> list[RenderableType]:
    if blow.defense is None:
        return [Text("  ").append_text(_result_text(blow))]
    margin = Text.assemble(("  Margin  ", QUIET), (f"{signed(blow.margin or 0):>3}", STRONG), "   ")
    if blow.damage is None:
        return [_roll_line("Defense", blow.defense), margin.append_text(_result_text(blow))]
    edge = sum(term.value for term in blow.factors)
    sums = [Text(f"degree {signed(blow.margin or 0)}"), *factor_pieces(blow.factors)]
    head = Text.assemble(("  Damage  ", QUIET), (f"{signed(blow.damage):>3}", STRONG), " = ")
    result = Text.assemble(("  Result  ", QUIET)).append_text(_result_text(blow))
    if blow.graze:
        result.append(f", with ODF - DDF at {signed(edge)}", QUIET)
    return [_roll_line("Defense", blow.defense), Flow(head, sums), result]


def itemized(blows: Sequence[Blow]) -> list[RenderableType]:
    lines: list[RenderableType] = []
    for number, blow in enumerate(blows, 1):
        lines += _offense_lines(blow, _target(blow), f"{number}. " if len(blows) > 1 else "")
        lines += _defense_lines(blow)
    return lines


def _sweep_lines(blows: Sequence[Blow]) -> list[RenderableType]:
    """One offense, then each target's defense and track."""
    lines = _offense_lines(blows[0], listed(map(_target, blows)))
    for number, blow in enumerate(blows, 1):
        name, track = _track_lines([blow], f"{number}. ")
        lines += [name, *_defense_lines(blow), track]
    return lines


def _track_lines(blows: Sequence[Blow], number: str = "") -> list[RenderableType]:
    lines: list[RenderableType] = []
    for blow in {blow.defender.key: blow for blow in blows}.values():
        name = (blow.defender.name, STRONG)
        lines.append(Text.assemble((number, QUIET), name, ": ", condition_text(blow.wounds)))
        lines.append(track_line(blow.track, blow.wounds))
    return lines


def blow_lines(blows: Sequence[Blow], first: int = 1) -> RenderableType:
    rows: list[list[Cell]] = [
        [
            Text(str(number), QUIET),
            f"{short_name(blow.attacker.name)} → {short_name(blow.defender.name)}"
            + (f" for {short_name(blow.covered.name)}" if blow.covered else ""),
            f"{blow.offense.total:>2}" + (f" vs {blow.defense.total:>2}" if blow.defense else ""),
            _result_text(blow),
        ]
        for number, blow in enumerate(blows, first)
    ]
    return grid(rows, align="rln")


def _attack_lines(result: Exchanged, verbose: bool) -> list[RenderableType]:
    """An attack is itemized while that fits a screen."""
    blows, closing = result.blows, news_lines(result.news, *_CLOSING)
    attacks = {(blow.attacker.key, blow.nth) for blow in blows}
    if len(attacks) == 1 and 1 < len(blows) <= _MOST_ITEMIZED:
        return [*_sweep_lines(blows), *closing]
    lines = itemized(blows) if verbose or len(blows) <= _MOST_ITEMIZED else [blow_lines(blows)]
    return [*lines, *_track_lines(blows), *closing]


def _hits_and_misses(blows: Sequence[Blow]) -> list[RenderableType]:
    """Only the hits have a line each."""
    numbered = list(enumerate(blows, 1))
    hits = [blow_lines([blow], number) for number, blow in numbered if blow.outcome == "hit"]
    misses = [
        Text(f"{number} {short_name(blow.attacker.name)} → {short_name(blow.defender.name)}")
        for number, blow in numbered
        if blow.outcome != "hit"
    ]
    return [*hits, Flow(Text("No hit: ", QUIET), misses)] if misses else hits


def _round_view(
    result: Exchanged, status: Status, opening: list[RenderableType], verbose: bool
) -> View:
    """The blows and then the state of the fight, as fully as the screen has room for."""
    # Imported here, so that a lone attack doesn't load the views of the whole table.
    from gmtool.render.status import fight_layouts, fight_lines, status_data

    blows, closing = result.blows, news_lines(result.news, *_CLOSING)
    data = {"fighters": status_data(status)["fighters"]}
    if verbose:
        return View(data, [*opening, *itemized(blows), *closing, *fight_lines(status)])
    # Ever shorter. The blows matter most, since status can show the rest again.
    every_blow = [*opening, blow_lines(blows), *closing]
    layouts = [[*every_blow, *state] for state in fight_layouts(status)]
    layouts += [every_blow, [*opening, *_hits_and_misses(blows), *closing]]
    return View(data, [Fitted(layouts)])


def exchanged_view(result: Exchanged, verbose: bool = False) -> View:
    blows = result.blows
    flags = present("amended" if result.amended else "", "" if result.saved else "not saved")
    caption = f"Round {result.round}" if result.round else ""
    if result.kind == "round":
        caption += " blows"
    if flags:
        caption = f"{caption} ({', '.join(flags)})".strip()
    lines: list[RenderableType] = [Text(caption, STRONG)] if caption else []
    lines += news_lines(result.news, *_OPENING)
    data: dict[str, Any] = {
        "blows": [blow_data(blow) for blow in blows],
        "round": result.round or None,
        "saved": result.saved,
        "news": news_data(result.news),
    }
    if result.status:
        view = _round_view(result, result.status, lines, verbose)
        return View(data | view.data, view.lines)
    return View(data, [*lines, *_attack_lines(result, verbose)])
