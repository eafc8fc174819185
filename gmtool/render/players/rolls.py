"""The latest rolls, in the players' words."""

from collections.abc import Sequence
from typing import Any

from gmtool.app.players.events import OwnRoll, PublicBlow, PublicCheck, PublicRoll
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.text.phrases import present
from gmtool.render.players.mobs import mob_and_number, mob_words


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


def condensed(rolls: Sequence[PublicRoll]) -> list[dict[str, Any]]:
    """A short line for each, but one for all of a mob's blows that went the same way."""
    alike: dict[tuple[str, str, str, bool | None], list[int | None]] = {}
    for roll in rolls:
        data = roll_data(roll)
        if isinstance(roll, PublicBlow):
            who, number = mob_and_number(roll.attacker or "Someone")
            key = who, f" → {defender_words(roll)}", data["result"], data["good"]
        else:
            number = None
            key = data["what"], "", ", ".join(present(roll.roll.rung, data["result"])), data["good"]
        alike.setdefault(key, []).append(number)
    return [
        {"what": mob_words(who, ns) + whom, "result": result, "good": good, "count": len(ns)}
        for (who, whom, result, good), ns in alike.items()
    ]
