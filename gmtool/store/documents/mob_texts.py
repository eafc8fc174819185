"""A mob's notes and powers' texts stay on its sheet, or every step would store them per copy."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from gmtool.core.combat.fight import Fight, Seat
from gmtool.core.combat.powers import Power
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant


def _power_with_texts(power: Power, source: Power | None) -> Power:
    source = source or Power(power.name)
    power = replace(power, text=source.text, gm_text=source.gm_text)
    return replace(power, downside=source.downside, gm_downside=source.gm_downside)


def _with_texts(copy: Combatant, sheet: Combatant | None) -> Combatant:
    """With no sheet, she has none."""
    powers = tuple(
        _power_with_texts(one, sheet.power(one.name) if sheet else None) for one in copy.powers
    )
    notes, gm_notes = (sheet.notes, sheet.gm_notes) if sheet else ("", "")
    return replace(copy, notes=notes, gm_notes=gm_notes, powers=powers)


def texts_left_out(fight: Fight, sheets: Mapping[str, Character]) -> Fight:
    """A copy whose texts are her sheet's names that sheet instead."""
    models = {one.name: (key, one) for key, one in sheets.items() if isinstance(one, Combatant)}

    def stored(seat: Seat) -> Seat:
        if seat.copy and seat.mob in models:
            key, sheet = models[seat.mob]
            bare = _with_texts(seat.copy, None)
            if bare != seat.copy == _with_texts(seat.copy, sheet):
                return replace(seat, copy=bare, texts_of=key)
        return seat

    return replace(fight, seats=tuple(map(stored, fight.seats)))


def texts_put_back(fight: Fight, sheet_of: Callable[[str], Character]) -> Fight:
    """While a sheet is broken or gone, its copies fight on without its texts."""
    seats = fight.seats
    for key in {seat.texts_of for seat in seats if seat.texts_of}:
        with suppress(GmError):
            if isinstance(sheet := sheet_of(key), Combatant):
                seats = tuple(
                    replace(seat, copy=_with_texts(seat.copy, sheet), texts_of="")
                    if seat.copy and seat.texts_of == key
                    else seat
                    for seat in seats
                )
    return replace(fight, seats=seats)
