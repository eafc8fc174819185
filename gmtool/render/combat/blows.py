"""Blows and the news beside them: itemized for an attack, a line each for a round."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from gmtool.app.combat.exchanges import Exchanged, blow_result
from gmtool.app.status import Status
from gmtool.core.combat.exchange import Blow
from gmtool.core.combat.news import Happening
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import Roll, Term
from gmtool.core.text.phrases import listed, present, signed
from gmtool.render.combat.news import news_data, news_lines
from gmtool.render.grids import Cell, Fitted, grid
from gmtool.render.rolls import roll_data, term_texts
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, View
from gmtool.render.tracks import condition_text, short_name, track_line

_MOST_ITEMIZED = 3
_FOILED = {"feeble": "the attack is below Poor", "outnumbered": "{} is outnumbered"}


def factor_pieces(factors: Sequence[Term]) -> Iterator[Text]:
    for kind, title, sign in (("odf", "ODF ", 1), ("ddf", "less DDF ", -1)):
        terms = [term for term in factors if term.kind == kind]
        parts = ", ".join(f"{term.label} {signed(sign * term.value)}" for term in terms)
        text = Text.assemble(title, (signed(sign * sum(term.value for term in terms)), STRONG))
        plain = [term.label for term in terms] in ([], [kind.upper()])
        yield text if plain else text.append(f" ({parts})", QUIET)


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
        "immune": blow.immune or None,
        "soaked": [
            {"power": soak.power, "amount": soak.amount, "left": soak.left} for soak in blow.soaked
        ],
    }


def _result_text(blow: Blow) -> Text:
    attacker, defender = short_name(blow.attacker.name), short_name(blow.defender.name)
    if blow.immune:
        return Text("miss").append(f": {blow.immune} makes {defender} immune", QUIET)
    if blow.barred:
        return Text(f"lost: {blow.barred}", QUIET)
    if blow.defense is None:
        who = attacker if blow.outcome == "lost" else defender
        return Text(f"{blow.outcome}: {who} is {'out' if blow.held else 'down'}", QUIET)
    text = Text(blow_result(blow), f"bold {BAD}" if blow.outcome == "hit" else "")
    asides = [
        f"{soak.power} soaks {soak.amount}, with {soak.left or 'none'} left" for soak in blow.soaked
    ]
    if blow.foiled:
        text.append(f": {_FOILED[blow.foiled].format(attacker)}", QUIET)
    elif blow.damage is not None and (blow.wound or not blow.inflicted):
        asides.insert(0, "a graze" if blow.graze else f"damage {blow.damage}")
    if asides:
        text.append(f" ({'; '.join(asides)})", QUIET)
    return text.append(f" ({blow.karma} die)", WARN) if blow.karma else text


def _target(blow: Blow) -> str:
    return (
        f"{blow.defender.name} (covering {blow.covered.name})"
        if blow.covered
        else blow.defender.name
    )


def _roll_line(label: str, roll: Roll) -> Flow:
    head = Text.assemble((f"  {label} ", QUIET), (f"{signed(roll.total):>3}", STRONG), " = ")
    return Flow(head, term_texts(roll.terms))


def _offense_lines(blow: Blow, targets: str, number: str = "") -> list[RenderableType]:
    heading = Text.assemble(
        (number, QUIET),
        (blow.attacker.name, STRONG),
        " attacks ",
        (targets, STRONG),
        f" with {blow.offense.title}",
    )
    return [heading, _roll_line("Offense", blow.offense)]


def _difficulty_over_dodge(blow: Blow) -> str:
    """A dodged shot's difficulty, if the margin counts from that and not from the dodge (R59)."""
    difficulty = blow.offense.difficulty
    if difficulty is None or blow.defense is None or blow.defense.total >= difficulty:
        return ""
    return f"difficulty {rung_word(difficulty, blow.offense.ladder or 'standard')}"


def _defense_lines(blow: Blow) -> list[RenderableType]:
    if blow.defense is None:
        return [Text("  ").append_text(_result_text(blow))]
    margin = Text.assemble(("  Margin  ", QUIET), (f"{signed(blow.margin or 0):>3}", STRONG), "   ")
    difficulty = _difficulty_over_dodge(blow)
    if blow.damage is None:
        margin.append_text(_result_text(blow))
        if difficulty:
            margin.append(f", against {difficulty}", QUIET)
        return [_roll_line("Defense", blow.defense), margin]
    edge = sum(term.value for term in blow.factors)
    degree = f"degree {signed(blow.margin or 0)}" + (f" over {difficulty}" if difficulty else "")
    sums = [Text(degree), *factor_pieces(blow.factors)]
    head = Text.assemble(("  Damage  ", QUIET), (f"{signed(blow.damage):>3}", STRONG), " = ")
    result = Text.assemble(("  Result  ", QUIET)).append_text(_result_text(blow))
    if blow.graze and (blow.wound or not blow.inflicted):
        result.append(f", as ODF less DDF is {signed(edge)}", QUIET)
    return [_roll_line("Defense", blow.defense), Flow(head, sums), result]


def _news_at(news: Sequence[Happening], place: int | None) -> list[RenderableType]:
    """The news that follows that many blows, or with None, that of the round's close."""
    lines = news_lines(happening for happening in news if happening.place == place)
    return [Padding.indent(line, 3) for line in lines] if place else lines


def itemized(blows: Sequence[Blow], news: Sequence[Happening] = ()) -> list[RenderableType]:
    lines: list[RenderableType] = []
    for number, blow in enumerate(blows, 1):
        lines += _offense_lines(blow, _target(blow), f"{number}. " if len(blows) > 1 else "")
        lines += [*_defense_lines(blow), *_news_at(news, number)]
    return lines


def _sweep_lines(blows: Sequence[Blow], news: Sequence[Happening]) -> list[RenderableType]:
    """One offense, then each target's defense and track."""
    lines = _offense_lines(blows[0], listed(map(_target, blows)))
    for number, blow in enumerate(blows, 1):
        name, track = _track_lines([blow], f"{number}. ")
        lines += [name, *_defense_lines(blow), track, *_news_at(news, number)]
    return lines


def _track_lines(blows: Sequence[Blow], number: str = "") -> list[RenderableType]:
    lines: list[RenderableType] = []
    for blow in {blow.defender.key: blow for blow in blows}.values():
        name = (blow.defender.name, STRONG)
        lines.append(Text.assemble((number, QUIET), name, ": ", condition_text(blow.wounds)))
        lines.append(track_line(blow.track, blow.wounds))
    return lines


def _who(blow: Blow) -> str:
    ward = f" covering {short_name(blow.covered.name)}" if blow.covered else ""
    return f"{short_name(blow.attacker.name)} → {short_name(blow.defender.name)}{ward}"


def _totals(blow: Blow) -> str:
    """The offense, and what the margin counts from."""
    offense = blow.offense.total
    return f"{offense:>2}" + ("" if blow.margin is None else f" vs {offense - blow.margin:>2}")


def blow_lines(
    blows: Sequence[Blow], first: int = 1, news: Sequence[Happening] = ()
) -> list[RenderableType]:
    """A row for each blow, and under it the news that it brought."""
    # News breaks the grid in pieces, so the columns are padded to stay in line.
    cells = [(str(number), _who(blow), _totals(blow)) for number, blow in enumerate(blows, first)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    lines: list[RenderableType] = []
    rows: list[list[Cell]] = []
    for blow, (number, who, totals) in zip(blows, cells, strict=True):
        numbered = Text(number.rjust(widths[0]), QUIET)
        padded = set_cell_size(who, widths[1]), totals.ljust(widths[2])
        rows.append([numbered, *padded, _result_text(blow)])
        if after := _news_at(news, int(number)):
            lines += [grid(rows, align="rln"), *after]
            rows = []
    return [*lines, grid(rows, align="rln")] if rows or not lines else lines


def _attack_lines(result: Exchanged, verbose: bool) -> list[RenderableType]:
    """An attack is itemized while that fits a screen."""
    blows = result.blows
    attacks = {(blow.attacker.key, blow.nth) for blow in blows}
    if len(attacks) == 1 and 1 < len(blows) <= _MOST_ITEMIZED:
        return _sweep_lines(blows, result.news)
    # The tracks are as the blows left them, so what the last one set off comes after them.
    earlier = [happening for happening in result.news if happening.place != len(blows)]
    in_full = verbose or len(blows) <= _MOST_ITEMIZED
    lines = itemized(blows, earlier) if in_full else blow_lines(blows, 1, earlier)
    last = news_lines(happening for happening in result.news if happening.place == len(blows))
    return [*lines, *_track_lines(blows), *last]


def _hits_and_misses(blows: Sequence[Blow], news: Sequence[Happening]) -> list[RenderableType]:
    """Only the hits, and the blows that brought news, have a line each."""
    places = {happening.place for happening in news}
    lines: list[RenderableType] = []
    misses = []
    for number, blow in enumerate(blows, 1):
        if blow.outcome == "hit" or number in places:
            lines += blow_lines([blow], number, news)
        else:
            names = f"{short_name(blow.attacker.name)} → {short_name(blow.defender.name)}"
            misses.append(Text(f"{number} {names}"))
    return [*lines, Flow(Text("No hit: ", QUIET), misses)] if misses else lines


def _round_view(
    result: Exchanged, status: Status, opening: list[RenderableType], verbose: bool
) -> View:
    """The blows and then the state of the fight, as fully as the screen has room for."""
    # Imported here, so that a lone attack doesn't load the views of the whole table.
    from gmtool.render.status import fight_layouts, fight_lines, status_data

    blows, news, closing = result.blows, result.news, _news_at(result.news, None)
    data = {"fighters": status_data(status)["fighters"]}
    if verbose:
        return View(data, [*opening, *itemized(blows, news), *closing, *fight_lines(status)])
    # Ever shorter. The blows matter most, since status can show the rest again.
    every_blow = [*opening, *blow_lines(blows, 1, news), *closing]
    layouts = [[*every_blow, *state] for state in fight_layouts(status)]
    layouts += [every_blow, [*opening, *_hits_and_misses(blows, news), *closing]]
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
    lines += _news_at(result.news, 0)
    data: dict[str, Any] = {
        "blows": [blow_data(blow) for blow in blows],
        "round": result.round or None,
        "saved": result.saved,
        **news_data(result.news),
    }
    if result.status:
        view = _round_view(result, result.status, lines, verbose)
        return View(data | view.data, view.lines)
    return View(data, [*lines, *_attack_lines(result, verbose)])
