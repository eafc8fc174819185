"""The wizard's rows for a power's triggers, which are built by choosing."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from gmtool.cli.parse.powers import STOCK_EFFECTS
from gmtool.cli.wizard.form import Field, Row, around, unused
from gmtool.cli.wizard.power_draft import PowerDraft, force_fields, named_effect
from gmtool.core.combat.effects import MAX_ROUNDS, Effect
from gmtool.core.combat.power_notation import (
    EVENTS,
    MAX_SAID,
    check_trigger_count,
    other_party,
    parse_trigger,
    trigger_typed,
)
from gmtool.core.combat.power_parts import MAX_REPEATS, MAX_USES, Part
from gmtool.core.combat.triggers import Action, Trigger
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.errors import GmError
from gmtool.core.text.names import clean_name, pick
from gmtool.core.text.phrases import counted, parse_number
from gmtool.core.value_class import value_class
from gmtool.render.sheets.power_words import event_words

T = TypeVar("T")

_NOTHING_SAID = "Remember the downside"
_ACTIONS = {
    "wound": (Action("wound", level="scratch"), "It marks a wound, with no roll."),
    "effect": (
        Action("effect", effect=Effect("Dazed", -1)),
        "It puts on a penalty, a bonus, a wound each round, or the loss of all powers.",
    ),
    "mend": (Action("mend", amount=1), "It heals the worst wound by some steps."),
    "clear an effect": (Action("clear", text="Dazed"), "It takes an effect off."),
    "switch on": (Action("on"), "This power comes on by itself, and spends a use."),
    "switch off": (Action("off"), "This power goes off."),
    "regain uses": (Action("regain", amount=1), "This power gets uses back."),
    "tell me": (Action("say", text=_NOTHING_SAID), "It tells you something, and no one else."),
}
"""Each choice, with what it starts as and what it means."""
_SPANS = {"for the fight": False, "until cleared": True}


def _choice(
    choices: Mapping[str, T], now: T, put: Callable[[T], None], about: str, width: int
) -> Field:
    """A field that picks one of the `choices` by its words."""
    words = next(words for words, value in choices.items() if value == now)
    return Field(
        words,
        lambda text: put(choices[pick(text, choices, "one of the choices", "bad_value")]),
        about,
        list(choices),
        width=width,
    )


def _put_triggers(draft: PowerDraft, part: Part, triggers: list[Trigger]) -> None:
    for trigger in triggers:
        if parse_trigger(trigger_typed(trigger)) != trigger:
            message = "A trigger would read that name as something more."
            raise GmError("bad_value", message, "Leave out commas, or use another name.")
    changes = {part.key: tuple(triggers)}
    check_trigger_count(replace(draft.power, **changes))  # type: ignore[arg-type]
    draft.revise(**changes)


def _free_events(draft: PowerDraft, others: list[Trigger]) -> list[Trigger]:
    """The events that none of the `others` has. One of them is a hit by some kind of attack."""
    taken = {trigger.cause for trigger in others}
    by_kind = (Trigger("is hit", kind=kind) for kind in draft.kinds)
    events = list(EVENTS.values())
    after_a_hit = events.index(Trigger("is hit")) + 1
    events[after_a_hit:after_a_hit] = [hit for hit in by_kind if hit.cause not in taken][:1]
    return [event for event in events if event.cause not in taken]


def add_trigger(draft: PowerDraft, part: Part) -> str:
    """Returns the name of its row. It is saved only once it has an action."""
    triggers = list(part.value(draft.power))
    free = _free_events(draft, triggers)
    if not free:
        raise GmError("limit", "Every event has its trigger.", "Add an action to one of them.")
    _put_triggers(draft, part, [*triggers, free[0]])
    return f"{part.key} {len(triggers)}"


@value_class
class _TriggerDraft:
    """One trigger of a power on the worksheet, and the changes that can be made to it."""

    draft: PowerDraft
    part: Part
    at: int

    @property
    def trigger(self) -> Trigger:
        trigger: Trigger = self.part.value(self.draft.power)[self.at]
        return trigger

    @property
    def others(self) -> list[Trigger]:
        return [other for other in self.part.value(self.draft.power) if other is not self.trigger]

    @property
    def name(self) -> str:
        return f"{self.part.key} {self.at}"

    def put(self, new: Trigger | None) -> None:
        triggers = self.others
        if new:
            triggers.insert(self.at, new)
        _put_triggers(self.draft, self.part, triggers)

    def set_event(self, event: Trigger) -> None:
        party = other_party(event.event)
        actions = (
            action if action.whom == "her" else replace(action, whom=party)
            for action in self.trigger.actions
        )
        self.put(replace(event, actions=tuple(actions)))

    def set_actions(self, actions: list[Action]) -> None:
        new = replace(self.trigger, actions=tuple(actions))
        self.put(new)
        if new.switches_on and not self.trigger.switches_on:
            replace(self.draft, power=self.draft.current).switch(on=False)

    def set_action(self, at: int, new: Action | None) -> None:
        actions = list(self.trigger.actions)
        actions[at : at + 1] = [new] if new else []
        self.set_actions(actions)


def _event_row(editing: _TriggerDraft) -> Row:
    draft, now = editing.draft, replace(editing.trigger, actions=())
    free = _free_events(draft, editing.others)
    if now.kind:
        free = [now if event.kind else event for event in free]

    def words(event: Trigger) -> str:
        return (
            "she is hit by" if event.kind else event_words(event, draft.power).removeprefix("when ")
        )

    def set_kind(text: str) -> None:
        editing.put(replace(editing.trigger, kind=clean_name(text, "A kind of attack")))

    events = {words(event): event for event in (*free, now)}
    fields = [_choice(events, now, editing.set_event, "What sets it off.", 36)]
    if now.kind:
        kinds = unused([now.kind, *draft.kinds], (other.kind for other in editing.others))
        about = "Pick a kind of attack, or type any other. A plain blow is physical."
        fields.append(Field(now.kind, set_kind, about, sorted(kinds), width=18))
    return Row(
        f"  {editing.part.label}", fields, remove=partial(editing.put, None), name=editing.name
    )


def _amount(action: Action, put: Callable[[Action], None], noun: str, most: int) -> Field:
    def accept(text: str) -> None:
        put(replace(action, amount=parse_number(text.split()[0], f"The {noun}s", 1, most)))

    amounts = around(action.amount, 1, most, lambda amount: counted(amount, noun))
    return Field(counted(action.amount, noun), accept, f"How many {noun}s.", amounts, width=17)


def _effect_name(name: str, accept: Callable[[str], None]) -> Field:
    names = list(dict.fromkeys([*STOCK_EFFECTS, name]))
    return Field(name, accept, "Pick an effect, or type any name.", names, width=17)


def _detail_fields(draft: PowerDraft, action: Action, put: Callable[[Action], None]) -> list[Field]:
    def set_text(text: str) -> None:
        put(replace(action, text=clean_name(text, "It", MAX_SAID)))

    def set_effect(text: str) -> None:
        assert action.effect
        effect = named_effect(draft, text, action.effect)
        put(replace(action, effect=replace(effect, rounds=action.effect.rounds)))

    match action.verb:
        case "wound":
            wounds = {word: replace(action, level=level) for level, word in LEVEL_WORDS.items()}
            return [_choice(wounds, action, put, "The wound that it marks.", 17)]
        case "mend":
            return [_amount(action, put, "step", MAX_REPEATS)]
        case "regain":
            return [_amount(action, put, "use", MAX_USES)]
        case "effect":
            assert action.effect
            return [_effect_name(action.effect.name, set_effect)]
        case "clear":
            return [_effect_name(action.text, set_text)]
        case "say":
            # As an option, the stand-in is typed over and needn't be erased first.
            options = [action.text] if action.text == _NOTHING_SAID else []
            return [
                Field(action.text, set_text, "Type what you want to be told.", options, width=35)
            ]
        case "on" | "off":
            return []


def _span_field(action: Action, effect: Effect, put: Callable[[Action], None]) -> Field:
    def accept(text: str) -> None:
        if number := next((word for word in text.split() if word.isdecimal()), None):
            rounds, until_cleared = parse_number(number, "The rounds", 1, MAX_ROUNDS), False
        else:
            rounds, until_cleared = (
                None,
                _SPANS[pick(text, _SPANS, "a length of time", "bad_value")],
            )
        put(replace(action, effect=replace(effect, rounds=rounds), until_cleared=until_cleared))

    def for_rounds(rounds: int) -> str:
        return f"for {counted(rounds, 'round')}"

    now = "until cleared" if action.until_cleared else "for the fight"
    timed = around(effect.rounds or 0, 1, MAX_ROUNDS, for_rounds)
    about = "How long it lasts. Type a number for that many rounds."
    value = for_rounds(effect.rounds) if effect.rounds else now
    return Field(value, accept, about, [*reversed(_SPANS), *timed], width=18)


def _action_rows(editing: _TriggerDraft, at: int) -> Iterator[Row]:
    trigger, put = editing.trigger, partial(editing.set_action, at)
    action, is_last = trigger.actions[at], at == len(trigger.actions) - 1
    verbs = {
        words: action if first.verb == action.verb else first
        for words, (first, _) in _ACTIONS.items()
        if first.verb != "say" or is_last  # What it says takes the rest of the trigger.
    }
    about = next(about for first, about in _ACTIONS.values() if first.verb == action.verb)
    fields = [_choice(verbs, action, put, about, 19), *_detail_fields(editing.draft, action, put)]
    if action.verb in ("wound", "mend", "effect", "clear"):
        party = other_party(trigger.event)
        whom = {"her": replace(action, whom="her"), f"the {party}": replace(action, whom=party)}
        fields.append(_choice(whom, action, put, "Whom it falls on.", 16))
    label = "    And" if at else "    Then"
    yield Row(label, fields, remove=partial(put, None), name=f"{editing.name} {at}")
    if effect := action.effect:
        forces = force_fields(editing.draft, effect, lambda new: put(replace(action, effect=new)))
        yield Row("      It is", [*forces, _span_field(action, effect, put)])


def _new_action_row(editing: _TriggerDraft) -> Row:
    actions = list(editing.trigger.actions)
    says = bool(actions) and actions[-1].verb == "say"
    offered = {
        words: about
        for words, (first, about) in _ACTIONS.items()
        if first.verb != "say" or not says
    }

    def add(text: str) -> str:
        at = len(actions) - 1 if says else len(actions)
        first, _ = _ACTIONS[pick(text, offered, "an action", "bad_value")]
        editing.set_actions([*actions[:at], first, *actions[at:]])
        return f"{editing.name} {at}"

    about = "What happens then. Tab says what each action does, and Enter adds it."
    field = Field("", add, about, suggestions=list(offered), about=offered, blank="add an action")
    return Row("    And" if actions else "    Then", [field])


def trigger_rows(draft: PowerDraft, part: Part) -> Iterator[Row]:
    for at, trigger in enumerate(part.value(draft.power)):
        editing = _TriggerDraft(draft, part, at)
        yield _event_row(editing)
        for action_at in range(len(trigger.actions)):
            yield from _action_rows(editing, action_at)
        yield _new_action_row(editing)
