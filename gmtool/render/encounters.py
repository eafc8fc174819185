"""Prepared encounters."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.encounters import Prepared
from gmtool.app.odds.fights import FightOdds
from gmtool.core.combat.fight import Member
from gmtool.core.text.phrases import counted, present
from gmtool.render.odds.chances import percent
from gmtool.render.odds.fights import fight_view
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View, labeled

_LABEL = 9


def _data(prepared: Prepared) -> dict[str, Any]:
    fighters = [
        {
            "name": one.name,
            "copies": one.copies,
            "hidden": one.hidden,
            "side": one.side,
            "gone": one.name in prepared.gone,
        }
        for one in prepared.encounter.members
    ]
    return {"name": prepared.encounter.name, "note": prepared.encounter.note, "fighters": fighters}


def _member_text(one: Member, *, gone: bool) -> Text:
    facts = present(one.hidden and "hidden", one.side, one.extra and "extra", gone and "gone")
    words = f"{one.name} ×{one.copies}" if one.copies else one.name
    return Text(f"{words} ({', '.join(map(str, facts))})" if facts else words, WARN if gone else "")


def _roster(prepared: Prepared) -> list[Text]:
    members = prepared.encounter.members
    return [_member_text(m, gone=m.name in prepared.gone) for m in members] or [Text("no one yet")]


def _odds_lines(odds: FightOdds) -> list[Flow]:
    tally, down = odds.run.tally, odds.run.pcs_down
    outcomes = [
        Text(f"The party wins {percent(tally.win, 0).strip()}", STRONG),
        Text(f"loses {percent(tally.lose, 0).strip()}"),
        Text(f"by {counted(tally.fights, 'simulated fight')}", QUIET),
    ]
    fallen = [Text(f"{name} {percent(chance, 0).strip()}") for name, chance in down.items()]
    rows = {"Odds": outcomes, "Ends down": fallen}
    return [Flow(Text(f"{label:<{_LABEL}} ", QUIET), row) for label, row in rows.items()]


def encounter_view(prepared: Prepared, odds: FightOdds | None = None) -> View:
    encounter = prepared.encounter
    title = f"{prepared.summary}." if prepared.summary else f"The encounter {encounter.name}"
    lines: list[RenderableType] = [
        Text(title, "" if prepared.summary else STRONG),
        Flow(Text(f"{'Fighters':<{_LABEL}} ", QUIET), _roster(prepared)),
    ]
    lines += [labeled("Note", encounter.note, _LABEL)] if encounter.note else []
    lines += _odds_lines(odds) if odds else []
    data = _data(prepared) | {"odds": fight_view(odds).data if odds else None}
    return View(data | {"encounters": [_data(prepared)]}, lines)


def encounters_view(everything: Sequence[Prepared]) -> View:
    lines = [Flow(Text(f"{one.encounter.name}: ", STRONG), _roster(one)) for one in everything]
    none = Text("No encounter is prepared. Try: encounter docks thug:4")
    return View({"encounters": list(map(_data, everything))}, lines or [none])


def removed_view(name: str) -> View:
    return View({"removed": [name]}, [Text(f"Removed the encounter {name}. undo reverses that.")])
