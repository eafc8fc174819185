"""Prepared encounters."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.encounters import Prepared
from gmtool.app.odds.fights import FightOdds, powers_by_name
from gmtool.core.combat.fight import Member
from gmtool.core.text.phrases import counted, present
from gmtool.render.odds.chances import conduct, error_text, left_out, percent, power_pieces
from gmtool.render.odds.fights import fight_view
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View, labeled

_LABEL_WIDTH = 9


def _encounter_data(prepared: Prepared) -> dict[str, Any]:
    fighters = [
        {
            "name": member.name,
            "copies": member.copies,
            "dice": member.dice or None,
            "hidden": member.hidden,
            "side": member.side,
            "gone": member.name in prepared.gone,
        }
        for member in prepared.encounter.members
    ]
    return {"name": prepared.encounter.name, "note": prepared.encounter.note, "fighters": fighters}


def _member_text(member: Member, *, gone: bool) -> Text:
    facts = present(
        "hidden" if member.hidden else "",
        member.side,
        "extra" if member.extra else "",
        "gone" if gone else "",
    )
    words = f"{member.name} ×{member.dice or member.copies}" if member.copies else member.name
    return Text(f"{words} ({', '.join(facts)})" if facts else words, WARN if gone else "")


def _roster(prepared: Prepared) -> list[Text]:
    members = prepared.encounter.members
    if not members:
        return [Text("no one yet")]
    return [_member_text(member, gone=member.name in prepared.gone) for member in members]


def _odds_lines(odds: FightOdds) -> list[Flow]:
    tally, down = odds.run.tally, odds.run.pcs_down
    outcomes = [
        Text(f"The party wins {percent(tally.win, 0).strip()}", STRONG),
        Text(f"loses {percent(tally.lose, 0).strip()}"),
        Text(f"by {counted(tally.fights, 'simulated fight')}, {error_text(tally)}", QUIET),
    ]
    fallen = [Text(f"{name} {percent(chance, 0).strip()}") for name, chance in down.items()]
    chosen, unused = map(power_pieces, powers_by_name(odds.runs))
    rows = {"Odds": outcomes, "Ends down": fallen, "Chosen": chosen, "Unused": unused}
    lines = [
        Flow(Text(f"{label:<{_LABEL_WIDTH}} ", QUIET), row) for label, row in rows.items() if row
    ]
    sides = odds.run.sides
    assumed = f"{conduct(sides, odds.run.lineup)} Targets are random. {left_out(sides)}"
    return [*lines, labeled("Assumes", Text(assumed, QUIET), _LABEL_WIDTH)]


def encounter_view(prepared: Prepared, odds: FightOdds | None = None) -> View:
    encounter = prepared.encounter
    title = f"{prepared.summary}." if prepared.summary else f"The encounter {encounter.name}"
    lines: list[RenderableType] = [
        Text(title, "" if prepared.summary else STRONG),
        Flow(Text(f"{'Fighters':<{_LABEL_WIDTH}} ", QUIET), _roster(prepared)),
    ]
    if encounter.note:
        lines.append(labeled("Note", encounter.note, _LABEL_WIDTH))
    if odds:
        lines += _odds_lines(odds)
    data = _encounter_data(prepared) | {"odds": fight_view(odds).data if odds else None}
    return View(data | {"encounters": [_encounter_data(prepared)]}, lines)


def encounters_view(encounters: Sequence[Prepared]) -> View:
    lines = [
        Flow(Text(f"{prepared.encounter.name}: ", STRONG), _roster(prepared))
        for prepared in encounters
    ]
    none = Text("No encounter is prepared. Try: encounter docks NAME:4")
    return View({"encounters": list(map(_encounter_data, encounters))}, lines or [none])


def removed_view(name: str) -> View:
    return View({"removed": [name]}, [Text(f"Removed the encounter {name}. undo reverses that.")])
