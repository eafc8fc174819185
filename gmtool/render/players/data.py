"""The players' view as JSON values: what the page is sent, and `status --players --json`."""

from typing import Any

from gmtool.app.players.ready import Ready
from gmtool.app.players.sheets import PublicSheet
from gmtool.app.players.table import PublicTable
from gmtool.app.players.under_way import Awaited
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import WOUND_LEVELS, condition, wound_penalty
from gmtool.core.games.characters import Character, Combatant, Side
from gmtool.core.games.rules import rules_of
from gmtool.core.notebook.counters import Counter
from gmtool.render.combat.tracks import effect_text
from gmtool.render.games.players import fighter_drawing, party_drawing
from gmtool.render.players.mobs import mob_and_number
from gmtool.render.players.rolls import condensed, roll_data
from gmtool.render.sheets.power_words import attack_text, bonus_words, power_words, state_words

SIDE_LISTS: dict[Side, str] = {"foe": "enemies", "ally": "allies", "bystander": "bystanders"}


def table_data(table: PublicTable) -> dict[str, Any]:
    bowl, rolls = table.bowl, table.latest.rolls
    return {
        "session": table.session,
        "round": table.round or None,
        "white": bowl.white if bowl else None,
        "black": bowl.black if bowl else None,
        "points": bowl.points if bowl else None,
        "party": [_pc_data(pc, table) for pc in table.party],
        **{key: list(map(_npc_data, table.npcs_of(side))) for side, key in SIDE_LISTS.items()},
        "rolls": [roll_data(roll) for roll in rolls],
        "condensed": condensed(rolls[: table.latest.together]),
        "awaited": table.awaited and vars(table.awaited) | {"what": awaited_words(table.awaited)},
        "counters": [_counter_data(one.owner, one.counter) for one in table.counters],
        "entries": [vars(note) | {"about": note.about or None} for note in table.notes],
        "stale": table.stale,
    }


def awaited_words(awaited: Awaited) -> str:
    what = {"offense": "attack", "defense": "defense", "roll": "dice"}[awaited.roll]
    return f"Waiting for {awaited.name}'s {what}"


def _counter_data(owner: str | None, counter: Counter) -> dict[str, Any]:
    return {"owner": owner, "name": counter.name, "value": counter.value, "max": counter.max}


def _power_data(power: Power, ladder: str = "standard") -> dict[str, Any]:
    return {
        "name": power.name,
        "text": power.text,
        "downside": power.downside,
        "bonuses": bonus_words(power, ladder),
        "does": power_words(power),
        "on": power.on,
        "state": state_words(power),
        "rounds_left": power.rounds_left or None,
        "left": power.left,
    }


def _pc_data(sheet: Character, table: PublicTable) -> dict[str, Any]:
    ready = table.ready(sheet)
    data = {
        "name": sheet.name,
        "game": sheet.game,
        "player": sheet.player,
        "fighting": sheet.name in table.sides,
        "side": table.sides.get(sheet.name),
        "out": sheet.out,
        "effects": [effect_text(effect) for effect in sheet.effects],
        "counters": [_counter_data(sheet.name, counter) for counter in sheet.counters],
        "notes": sheet.notes,
    } | party_drawing(sheet.game).data(sheet, ready)
    return data | _combat_data(sheet, ready) if isinstance(sheet, Combatant) else data


def _combat_data(hero: Combatant, ready: Ready) -> dict[str, Any]:
    blows, ladder = fighter_drawing(hero).blows(hero, ready), rules_of(hero.game).own_ladder(hero)
    return {
        "condition": condition(hero.wounds),
        "penalty": wound_penalty(hero.wounds),
        "down": hero.down,
        "track": dict(zip(WOUND_LEVELS, hero.track, strict=True)),
        "wounds": dict(zip(WOUND_LEVELS, hero.wounds, strict=True)),
        "attacks": [attack_text(attack) for attack in hero.attacks],
        "usual": hero.usual or None,
        "blows": [{"name": row.name, "with": row.detail, "roll": row.bonus} for row in blows.rows],
        "blows_aside": blows.prose,
        "gifts": [gift.name for gift in hero.gifts],
        "faults": [fault.name for fault in hero.faults],
        "powers": [_power_data(power, ladder) for power in hero.powers],
    }


def _npc_data(npc: PublicSheet) -> dict[str, Any]:
    mob, number = mob_and_number(npc.name)
    return {
        "name": npc.name,
        "mob": mob if number else None,
        "number": number,
        "condition": npc.condition,
        "down": npc.down,
        "out": npc.out,
        "powers": [_power_data(power) for power in npc.powers],
    }
