"""A seat's own view as JSON values, in the player's words, and what seats add to the table's."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gmtool.app.phones.bodies import MOST_TACTICS
from gmtool.app.phones.offers import Chance, how_words
from gmtool.app.phones.plans import plan_words
from gmtool.app.phones.questions import DiceQuestion
from gmtool.app.phones.view import OwnDice, OwnOffer, PlanQuestion, PublicSeats, SeatView
from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.methods import METHODS, TABLE_3D6, Throw
from gmtool.core.text.phrases import counted, listed, present
from gmtool.render.games.players import dice_words, plus_minus
from gmtool.render.sheets.power_words import attack_text
from gmtool.store.inbox import Aim, Plan

_USEFUL_TO_HER = {("+1", False), ("-1", True), ("+4", False), ("succeed", False), ("wound", False)}
"""The ways to spend a Fudge point that get a button."""


def public_seats_data(seats: PublicSeats) -> dict[str, Any]:
    data: dict[str, Any] = {
        "seats": list(seats.seated),
        "ready": list(seats.ready),
        "waiting": [{"name": name, "kind": kind} for name, kind in seats.waiting],
    }
    return data if seats.tactics is None else data | {"tactics": dict(seats.tactics)}


def seat_data(view: SeatView) -> dict[str, Any]:
    questions = [_dice_question(question, view) for question in view.dice_questions]
    questions += (_plan_question(question, view) for question in view.plan_questions)
    return {
        "characters": [view.names[key] for key in view.keys],
        "questions": questions,
        "answers": [_answer(dice, view) for dice in view.dice],
        "plans": [
            {
                "name": view.names[plan.key],
                "round": plan.round,
                "plan": _plan(plan, view),
                "words": _own_plan_words(plan, view),
                "revealed": view.revealed,
            }
            for plan in view.plans
        ],
        "unplanned": _names(view.unplanned, view),
        "chances": [
            _chance(chance, view)
            for chance in view.chances
            if chance.kind == "white" or (chance.how, chance.theirs) in _USEFUL_TO_HER
        ],
        "offers": [_offer(offer, view) for offer in view.offers],
    }


def _names(keys: Iterable[str], view: SeatView) -> list[str]:
    return [view.names[key] for key in keys if key in view.names]


def _plan(plan: Plan, view: SeatView) -> dict[str, Any]:
    """In the shape in which a phone sends one."""
    first, *extra = (
        {"attack": attack.means, "targets": _names(attack.targets, view)}
        for attack in plan.attacks or (Aim(),)
    )
    return {
        "tactics": plan.tactics,
        **first,
        "extra": extra,
        "use": [{"power": use.means, "targets": _names(use.targets, view)} for use in plan.uses],
        "cover": view.names.get(plan.cover or ""),
    }


def _own_plan_words(plan: Plan, view: SeatView) -> str:
    """With no column to explain it, a bare `+1 attacks` would read as one more attack."""
    deeds = plan_words(replace(plan, tactics=0), view.names)
    return f"tactics {plus_minus(plan.tactics)}; {deeds}" if plan.tactics else deeds


def _attack_words(attack: Attack, left: int | None) -> str:
    """For under its name, which is on the button already."""
    words = attack_text(attack).removeprefix(f"{attack.label}: ")
    return words if left is None else f"{words} · {left} left"


def _plan_question(question: PlanQuestion, view: SeatView) -> dict[str, Any]:
    tactics = range(-MOST_TACTICS, MOST_TACTICS + 1)
    return {
        "id": question.id,
        "name": view.names[question.key],
        "kind": "plan",
        "round": question.ready.round,
        "what": f"Plan round {question.ready.round}",
        "tactics": [{"value": value, "offense": value, "defense": -value} for value in tactics],
        "attacks": [
            {"name": attack.label, "text": _attack_words(attack, left), "several": several}
            for attack, several, left in question.attacks
        ],
        "attacks_left": question.attacks_left,
        "powers": [
            {
                "name": power.name,
                "text": power.text,
                "left": power.left,
                "targets": targeting,
                "extra_attacks": 0 if power.on else power.extra_attacks,
            }
            for power, targeting in question.powers
        ],
        "targets": [vars(target) for target in question.targets],
        "wards": [target.name for target in question.targets],
        "last": _plan(question.ready, view),
        "sent": _plan(question.sent, view) if question.sent else None,
    }


def _heading(question: DiceQuestion) -> str:
    if question.kind == "defense":
        ward = f" {question.covering}" if question.covering else ""
        return f"Defend{ward} against {question.attacker or 'someone'}"
    if question.targets:
        return f"Attack {listed(question.targets, most=4)} with {question.title}"
    return f"Roll {question.title}"


def _dice_data(method: str) -> dict[str, Any]:
    data: dict[str, Any] = {"method": method, "words": dice_words(method)}
    reach = METHODS[method].reach
    if method != "3d6":
        return data | {"min": -reach, "max": reach, "gives": None}
    return data | {"min": min(TABLE_3D6), "max": max(TABLE_3D6), "gives": [*TABLE_3D6.values()]}


def _dice_question(question: DiceQuestion, view: SeatView) -> dict[str, Any]:
    speed = question.speed
    portions = {"min": speed.portions[0], "max": speed.portions[-1]} if speed else {}
    return {
        "id": question.id,
        "name": view.names[question.key],
        "kind": question.kind,
        "what": _heading(question),
        "title": question.title,
        "targets": list(question.targets),
        "attacker": question.attacker,
        "covering": question.covering,
        "more": question.more,
        "dice": _dice_data(question.method),
        "coins": question.coins,
        "coin_label": question.coin_label,
        "terms": [{"label": term.label, "value": term.value} for term in question.terms],
        "bonus": sum(term.value for term in question.terms),
        "speed": vars(speed) | portions if speed else None,
    }


def _thrown(throw: Throw | None) -> str:
    """What she sent, as she tapped it, so that she can spot a slip."""
    if throw is None or throw.net is None:
        return ""
    is_sum = throw.method == "3d6" and throw.faces
    shown = str(sum(throw.faces)) if is_sum else plus_minus(throw.net)
    return shown if throw.heads is None else f"{shown}, {counted(throw.heads, 'head')}"


def _answer_words(dice: OwnDice) -> str:
    result = dice.result
    total = ", ".join(present(plus_minus(result.total), result.rung)) if result else ""
    match dice.state:
        case "held":
            thrown = _thrown(dice.throw)
            return f"Your dice have arrived: {thrown}." if thrown else "Your dice have arrived."
        case "used":
            return f"You rolled {total}." if total else "Your dice were used."
        case "gm":
            return f"The GM answered for you: {total}." if total else "The GM answered for you."
        case "dropped":
            return "That roll was taken back or changed, so those dice don't count."


def _answer(dice: OwnDice, view: SeatView) -> dict[str, Any]:
    return {
        "id": dice.id,
        "name": view.names[dice.key],
        "kind": dice.kind,
        "dice": str(dice.throw or "") or None,
        "state": dice.state,
        "words": _answer_words(dice),
        "roll": vars(dice.result) if dice.result else None,
    }


def _chance(chance: Chance, view: SeatView) -> dict[str, Any]:
    name = view.names[chance.key]
    data = {"kind": chance.kind, "for": name, "what": chance.what, "outcome": chance.outcome}
    body: dict[str, Any] = {"for": name, "roll": chance.roll}
    if chance.kind == "white":
        return data | {"label": "You succeed!", "body": body}
    labels = {"+4": "Make the dice +4", "succeed": "Succeed", "wound": "Lower the wound"}
    label = labels.get(chance.how) or how_words(chance.how, chance.theirs)
    body |= {"how": chance.how, "theirs": chance.theirs}
    return data | {"label": label, "left": chance.left, "body": body}


def _offer(offer: OwnOffer, view: SeatView) -> dict[str, Any]:
    what = {
        "seat": offer.what,
        "white": f"A white die for {offer.what}",
        "point": f"A Fudge point ({how_words(offer.how, offer.theirs)}) on {offer.what}",
    }
    return {
        "id": offer.id,
        "kind": offer.kind,
        "for": view.names.get(offer.key),
        "what": what[offer.kind],
        "state": offer.state,
    }
