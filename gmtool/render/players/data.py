"""The players' view as JSON values: what the page is sent, and `status --players --json`."""

import re
from typing import Any

from gmtool.app.players.rolls import OwnRoll, PublicBlow, PublicCheck, PublicRoll
from gmtool.app.players.table import PublicEnemy, PublicPc, PublicTable
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import LEVEL_WORDS, WOUND_LEVELS, condition, is_down, wound_penalty
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.labyrinth.abilities import Adventurer, current_rung, rungs_bled
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS, Super, powered
from gmtool.core.text.phrases import signed
from gmtool.render.combat.tracks import effect_text
from gmtool.render.sheets.parts import attack_text


def table_data(table: PublicTable) -> dict[str, Any]:
    bowl = table.bowl
    return {
        "session": table.session,
        "round": table.round or None,
        "white": bowl.white if bowl else None,
        "black": bowl.black if bowl else None,
        "points": bowl.points if bowl else None,
        "party": [_pc_data(pc, table.ladder) for pc in table.party],
        "enemies": [_enemy_data(enemy) for enemy in table.enemies],
        "rolls": [roll_data(roll) for roll in table.rolls],
        "stale": table.stale,
    }


def _power_data(power: Power) -> dict[str, Any]:
    return {
        "name": power.name,
        "text": power.text,
        "downside": power.downside,
        "bonuses": [f"{target} {signed(bonus)}" for target, bonus in power.bonuses.items()],
        "on": power.on,
    }


def _pc_data(pc: PublicPc, ladder: str) -> dict[str, Any]:
    sheet = pc.sheet
    return {
        "name": sheet.name,
        "game": sheet.game,
        "player": sheet.player,
        "fighting": pc.fighting,
        "effects": [effect_text(effect) for effect in sheet.effects],
        "notes": sheet.notes,
    } | (_super_data(sheet) if isinstance(sheet, Super) else _adventurer_data(sheet, ladder))


def _super_data(hero: Super) -> dict[str, Any]:
    armor = f"armor {signed(hero.defense.armor)}" if hero.defense.armor else ""
    return {
        "condition": condition(hero.wounds),
        "penalty": wound_penalty(hero.wounds),
        "down": is_down(hero.wounds),
        "track": dict(zip(WOUND_LEVELS, hero.track, strict=True)),
        "wounds": dict(zip(WOUND_LEVELS, hero.wounds, strict=True)),
        "attributes": [
            {
                "name": name.title(),
                "value": rating,
                "rung": rung_word(rating),
                "power": powered(hero, name) - rating,
            }
            for name, rating in hero.attributes.items()
        ],
        "disciplines": [
            {"name": name, "level": DISCIPLINE_LEVELS[coins], "coins": coins}
            for name, coins in hero.disciplines.items()
        ],
        "attacks": [attack_text(attack) for attack in hero.attacks],
        "defense": ", ".join(filter(None, (hero.defense.discipline, armor))),
        "gifts": [gift.name for gift in hero.gifts],
        "faults": [fault.name for fault in hero.faults],
        "perks": list(hero.perks),
        "powers": [_power_data(power) for power in hero.powers],
        "fudge_points": hero.fudge_points,
    }


def _adventurer_data(adventurer: Adventurer, ladder: str) -> dict[str, Any]:
    return {
        "class": adventurer.character_class,
        "level": adventurer.level,
        "background": adventurer.background,
        "abilities": [
            {
                "name": ability.upper(),
                "score": score,
                "value": current_rung(adventurer, ability),
                "rung": rung_word(current_rung(adventurer, ability), ladder),
                "bled": rungs_bled(adventurer, ability),
            }
            for ability, score in adventurer.scores.items()
        ],
        "bleeds": [
            f"{bleed.ability.upper()} bled" + (f" until {bleed.until}" if bleed.until else "")
            for bleed in adventurer.bleeds
        ],
    }


def mob_and_number(name: str) -> tuple[str, int | None]:
    """`Thug 3` is number 3 of Thug. It goes by the name alone, which is all that players know."""
    numbered = re.fullmatch(r"(.+) ([1-9][0-9]{0,3})", name)
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


def _enemy_data(enemy: PublicEnemy) -> dict[str, Any]:
    mob, number = mob_and_number(enemy.name)
    return {
        "name": enemy.name,
        "mob": mob if number else None,
        "number": number,
        "condition": enemy.condition,
        "down": enemy.down,
        "powers": [_power_data(power) for power in enemy.powers],
    }


def roll_data(roll: PublicRoll) -> dict[str, Any]:
    """`good` is how it went for the party: true, false, or null for neither."""
    data = _check_data(roll) if isinstance(roll, PublicCheck) else _blow_data(roll)
    if roll.karma:
        data["result"] += f", by a {roll.karma} die"
    return data | {"karma": roll.karma}


def _own_data(*rolls: OwnRoll | None) -> list[dict[str, Any]]:
    return [vars(roll) for roll in rolls if roll and roll.total is not None]


def _check_data(check: PublicCheck) -> dict[str, Any]:
    won, lost = ("Wins", "Doesn't win") if check.opposed else ("Success", "Fails")
    result = "" if check.success is None else won if check.success else lost
    if check.roll.total is None:
        result = "Success, with no roll"
    elif check.fumble and not check.karma:
        result = "Fumble"
    return {
        "kind": "check",
        "what": f"{check.roll.name}: {check.roll.title}",
        "result": result,
        "good": False if check.fumble and not check.karma else check.success,
        "dice": _own_data(check.roll),
        "note": check.note,
        "round": None,
    }


def _blow_data(blow: PublicBlow) -> dict[str, Any]:
    hit = blow.outcome == "hit"
    if hit:
        harm = LEVEL_WORDS[blow.marked] if blow.marked else blow.condition
        result = f"Hit: {harm}" if harm else "Hit"
    else:
        words = {"miss": "Miss", "lost": "Blow lost", "skipped": "Already down"}
        result = words[blow.outcome]
    takes_sides = blow.by_pc != blow.at_pc and blow.outcome in ("hit", "miss")
    return {
        "kind": "blow",
        "what": f"{blow.attacker or 'Someone'} attacks {blow.defender or 'someone'}",
        "result": result,
        "good": hit == blow.by_pc if takes_sides else None,
        "dice": _own_data(blow.offense, blow.defense),
        "note": "",
        "round": blow.round or None,
    }
