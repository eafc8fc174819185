"""The players' view as JSON values, in their words: what the page and `status --players` show."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from gmtool.app.players.events import (
    OwnRoll,
    PublicBlow,
    PublicCheck,
    PublicDeed,
    PublicFiring,
    PublicRoll,
    PublicUse,
)
from gmtool.app.players.sheets import PublicSheet, Ready
from gmtool.app.players.table import Awaited, Latest, PublicTable
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import LEVEL_WORDS, WOUND_LEVELS, condition, wound_penalty
from gmtool.core.counters import Counter
from gmtool.core.games.characters import Character, Combatant, Side
from gmtool.core.games.rules import rules_of
from gmtool.core.text.phrases import present
from gmtool.render.games.players import dice_table, fighter_drawing, party_drawing, roll_words
from gmtool.render.sheets.power_words import attack_text, bonus_words, power_words, state_words
from gmtool.render.tracks import effect_text

SIDE_LISTS: dict[Side, str] = {"foe": "enemies", "ally": "allies", "bystander": "bystanders"}


def mob_and_number(name: str) -> tuple[str, int | None]:
    """`Thug 3` is number 3 of Thug. It goes by the name alone, which is all that players know."""
    numbered = re.fullmatch(r"(.+) ([1-9][0-9]{0,3})", name)
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


def mob_words(mob: str, numbers: Iterable[int | None]) -> str:
    """`Thug 1-3, 5`."""
    ordered = sorted(set(filter(None, numbers)))
    runs = groupby(enumerate(ordered), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    words = (f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)
    return f"{mob} {', '.join(words)}".strip()


def roll_data(roll: PublicRoll) -> dict[str, Any]:
    """`good` is how it went for the party: true, false, or null for neither."""
    if isinstance(roll, PublicFiring):
        deeds = "; ".join(map(_deed_words, roll.deeds))
        return _unrolled_data("power", roll.cause or "Something happens", deeds, roll.round)
    if isinstance(roll, PublicUse):
        return _unrolled_data("use", roll.what, "", roll.round)
    data = _check_data(roll) if isinstance(roll, PublicCheck) else _blow_data(roll)
    if roll.karma:
        data["result"] += f", by a {roll.karma} die"
    return data | {"karma": roll.karma}


def _own_data(*rolls: OwnRoll | None) -> list[dict[str, Any]]:
    return [vars(roll) for roll in rolls if roll and roll.total is not None]


def _check_data(check: PublicCheck) -> dict[str, Any]:
    won, lost = ("Wins", "Doesn't win") if check.opposed else ("Success", "Fails")
    fumbled = check.fumble and not check.karma
    if check.roll.total is None:
        result = "Success, with no roll"
    elif fumbled:
        result = "Fumble"
    else:
        result = {True: won, False: lost, None: ""}[check.success]
    return {
        "kind": "check",
        "what": f"{check.roll.name}: {check.roll.title}",
        "result": result,
        "good": False if fumbled else check.success,
        "dice": _own_data(check.roll),
        "note": check.note,
        "round": None,
    }


def harm_words(blow: PublicBlow) -> str:
    """What follows the word for a hit, as in `: Hurt, and Dazed`."""
    if blow.harmless:
        return ": no harm"
    # A Scratch on someone who was Very Hurt mustn't read as the blow that made her so.
    state = blow.condition if blow.worse or not blow.condition else f"still {blow.condition}"
    harm = present(LEVEL_WORDS[blow.marked] if blow.marked else state, blow.inflicted)
    return f": {', and '.join(harm)}" if harm else ""


def defender_words(blow: PublicBlow) -> str:
    return (blow.defender or "someone") + (f" (covering {blow.covered})" if blow.covered else "")


def _blow_data(blow: PublicBlow) -> dict[str, Any]:
    hit = blow.outcome == "hit"
    if hit:
        result = ("Graze" if blow.graze else "Hit") + harm_words(blow)
    else:
        words = {"miss": "Miss", "lost": "Blow lost", "skipped": "Already down"}
        result = words[blow.outcome]
    takes_sides = blow.by_pc != blow.at_pc and blow.outcome in ("hit", "miss") and not blow.harmless
    return {
        "kind": "blow",
        "what": f"{blow.attacker or 'Someone'} attacks {defender_words(blow)}",
        "result": result,
        "good": hit == blow.by_pc if takes_sides else None,
        "dice": _own_data(blow.offense, blow.defense),
        "note": "",
        "round": blow.round or None,
        "inflicted": blow.inflicted,
        "covered": blow.covered,
    }


def _deed_words(deed: PublicDeed) -> str:
    return {
        "wound": f"{deed.name} is {deed.what}",
        "mend": f"{deed.name} mends to {deed.what}",
        "effect": f"{deed.name} gets {deed.what}",
        "clear": f"{deed.name} is rid of {deed.what}",
        "on": "it comes on",
        "off": "it goes off",
        "regain": "a use comes back",
    }[deed.verb]


def _unrolled_data(kind: str, what: str, result: str, round_number: int) -> dict[str, Any]:
    return {
        "kind": kind,
        "what": what,
        "result": result,
        "good": None,
        "dice": [],
        "note": "",
        "round": round_number or None,
        "karma": None,
    }


def condensed(rolls: Sequence[PublicRoll]) -> list[dict[str, Any]]:
    """A short line for each roll, but one for all of a mob's blows that went the same way."""
    alike: dict[tuple[str, str, str, bool | None], list[int | None]] = {}
    for roll in rolls:
        data = roll_data(roll)
        if isinstance(roll, PublicBlow):
            who, number = mob_and_number(roll.attacker or "Someone")
            key = who, f" → {defender_words(roll)}", data["result"], data["good"]
        elif isinstance(roll, PublicFiring | PublicUse):
            number, key = None, (data["what"], "", data["result"], None)
        else:
            number = None
            key = data["what"], "", ", ".join(present(roll.roll.rung, data["result"])), data["good"]
        alike.setdefault(key, []).append(number)
    return [
        {
            "what": mob_words(who, numbers) + whom + _times(numbers),
            "result": result,
            "good": good,
            "count": len(numbers),
        }
        for (who, whom, result, good), numbers in alike.items()
    ]


def _times(numbers: Sequence[int | None]) -> str:
    """How many there were, where the attackers' names don't tell."""
    return f" ×{len(numbers)}" if len(set(numbers)) < len(numbers) else ""


def _latest_data(latest: Latest) -> dict[str, Any]:
    return {
        "rolls": [roll_data(roll) for roll in latest.rolls],
        "condensed": condensed(latest.rolls[: latest.together]),
    }


def table_data(table: PublicTable) -> dict[str, Any]:
    bowl, awaited = table.bowl, table.awaited
    return {
        "session": table.session,
        "round": table.round or None,
        "white": bowl.white if bowl else None,
        "black": bowl.black if bowl else None,
        "points": bowl.points if bowl else None,
        "party": [_pc_data(pc, table) for pc in table.party],
        **{key: list(map(_npc_data, table.npcs_of(side))) for side, key in SIDE_LISTS.items()},
        **_latest_data(table.rolled),
        "latest": _latest_data(table.latest),
        "awaited": _awaited_data(awaited, table) if awaited else None,
        "counters": [_counter_data(owned.owner, owned.counter) for owned in table.counters],
        "entries": [vars(note) | {"about": note.about or None} for note in table.notes],
        "stale": table.stale,
    }


def awaited_words(awaited: Awaited) -> str:
    what = {"offense": "attack", "defense": "defense", "roll": "dice"}[awaited.roll]
    return f"Waiting for {awaited.name}'s {what}" + (awaited.trait and f" with {awaited.trait}")


def _awaited_data(awaited: Awaited, table: PublicTable) -> dict[str, Any]:
    """It has `dice` for a roll that her sheet doesn't list."""
    hero = next((pc for pc in table.party if pc.name == awaited.name), None)
    dice = None
    if awaited.trait and isinstance(hero, Combatant):
        dice = roll_words(table.ready(hero).defense(hero, awaited.trait.lower()))
    return vars(awaited) | {"what": awaited_words(awaited), "dice": dice}


def _counter_data(owner: str | None, counter: Counter) -> dict[str, Any]:
    return {"owner": owner, "name": counter.name, "value": counter.value, "max": counter.max}


def _power_data(
    power: Power, owner: Combatant | None = None, ladder: str = "standard"
) -> dict[str, Any]:
    return {
        "name": power.name,
        "text": power.text,
        "downside": power.downside,
        "bonuses": bonus_words(power, ladder),
        "does": power_words(power),
        "on": power.on,
        "state": state_words(power, owner),
        "rounds_left": power.rounds_left or None,
        "left": power.left,
    }


def _pc_data(sheet: Character, table: PublicTable) -> dict[str, Any]:
    ready, bands = table.ready(sheet), dice_table(table.settings.method)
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
        "dice_table": [{"sum": sums, "gives": gives} for sums, gives in bands.items()],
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
        "blows": [
            {
                "name": row.name,
                "with": row.detail,
                "roll": row.bonus,
                "barred": row.barred or None,
                "remark": row.remark or None,
            }
            for row in blows.rows
        ],
        "blows_aside": blows.prose,
        "gifts": [gift.name for gift in hero.gifts],
        "faults": [fault.name for fault in hero.faults],
        "powers": [_power_data(power, hero, ladder) for power in hero.powers],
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
