"""Changing a character in play by hand: `wound`, `heal`, `effect`, `use` and `advance`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from gmtool.app.campaign.lasting import follow_gifts, linked_to, put_fighters, put_wounds
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.effects import Effect, with_effects
from gmtool.core.combat.firing import Cause, Chain
from gmtool.core.combat.news import Happening, firings
from gmtool.core.combat.power_notation import reminder_caution
from gmtool.core.combat.powers import Power
from gmtool.core.combat.using import Use, after_uses
from gmtool.core.combat.wounds import (
    LEVEL_WORDS,
    UNHURT,
    WOUND_LEVELS,
    Boxes,
    Level,
    boxes_text,
    check_can_rest,
    check_fits,
    rest,
    treat,
    with_count,
)
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import Purchase, Raise, need_combatant, new_cautions, paid, rules_of
from gmtool.core.text.names import fold, pick
from gmtool.core.text.phrases import counted, first_few, listed, present, signed
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry


@value_class
class Tracks:
    """Wound tracks to show, with what was just done to them."""

    heroes: tuple[Combatant, ...]
    summary: str = ""
    wound: Level | None = None
    marked: Level | None = None
    news: tuple[Happening, ...] = ()


def set_wounds(campaign: Campaign, keys: Sequence[str], wounds: Boxes) -> Tracks:
    for key in keys:
        check_fits(campaign.combatant(key).track, wounds)
    heroes = tuple(put_wounds(campaign, key, wounds) for key in keys)
    summary = f"{listed(hero.name for hero in heroes)}'s wounds are set to {boxes_text(wounds)}"
    campaign.commit(Entry("wound", summary, tuple(keys), correction=True), undoable=True)
    return Tracks(heroes, summary)


def _mark(campaign: Campaign, chain: Chain, key: str, level: Level) -> Level | None:
    """Mark one wound, and fire its triggers. Returns the box that it went in."""
    # The GM's own marks count at once, even under `wounds-apply round-end`.
    chain.fighters[key] = chain.fighters[key].with_stance(began=None)
    marked = chain.mark(key, level).marked
    if marked:
        chain.fire(Cause("is wounded", key, level=marked))
    else:
        campaign.note(f"{campaign.name(key)} has no box left for it: what follows is your call.")
    return marked


def wound(campaign: Campaign, keys: Sequence[str], level: Level, times: int = 1) -> Tracks:
    """Each of them takes the wound so many times, one after another."""
    wounded = {key: campaign.fighter(key) for key in keys}
    for key in wounded:
        campaign.need_inside(key)
    chain = Chain(wounded | linked_to(campaign, wounded))
    sentences: list[str] = []
    marks: list[tuple[str, Level]] = []
    marked = None
    for key in keys:
        boxes = []
        for _ in range(times):
            marked = _mark(campaign, chain, key, level)
            boxes += present(marked)
        marks += ((key, box) for box in boxes)
        sentence = f"{campaign.name(key)} takes {_wounds_in_words(level, times)}"
        if set(boxes) - {level}:
            sentence += f", filling {_boxes_in_words(boxes)}"
        sentences.append(sentence)
    put_fighters(campaign, chain.fighters)
    summary, news = first_few(sentences, 6), tuple(chain.news)
    entry = Entry("wound", summary, tuple(keys), fired=firings(news), marks=tuple(marks))
    campaign.commit(entry, undoable=True)
    return Tracks(tuple(map(campaign.combatant, keys)), summary, level, marked, news)


def _boxes_in_words(boxes: Sequence[Level]) -> str:
    names = listed(LEVEL_WORDS[box] for box in boxes)
    return f"the {names} box" if len(boxes) == 1 else f"boxes at {names}"


def _wounds_in_words(level: Level, times: int) -> str:
    word = LEVEL_WORDS[level]
    if times == 1:
        return word
    return f"{times} Scratches" if level == "scratch" else f"{word} {times} times"


@value_class
class Cure:
    """It is by `result`, `weeks` or `erase`."""

    result: int | None = None
    """Of a roll for medical care."""
    weeks: int | None = None
    erase: Level | Literal["scratches", "all"] = "all"
    boxes: int = 1
    """How many of that level to erase."""


def heal(campaign: Campaign, keys: Sequence[str], cure: Cure, force: bool = False) -> Tracks:
    heroes = [campaign.combatant(key) for key in keys]
    names = listed(hero.name for hero in heroes)
    if cure.result is not None:
        how = f"{rung_word(cure.result)} medical care"
        healed = [treat(hero.track, hero.wounds, cure.result) for hero in heroes]
        if cure.result < 1:
            campaign.note("It takes a Good result or better to heal (R18).")
    elif cure.weeks is not None:
        if not force:
            for hero in heroes:
                check_can_rest(hero.name, hero.wounds)
        how = f"{counted(cure.weeks, 'week')} of rest"
        healed = [rest(hero.track, hero.wounds, cure.weeks) for hero in heroes]
    elif cure.erase == "all":
        how, healed = "every wound", [UNHURT for _ in heroes]
    elif cure.erase == "scratches":
        how, healed = "all Scratches", [with_count(hero.wounds, 0, 0) for hero in heroes]
    else:
        at, word = WOUND_LEVELS.index(cure.erase), LEVEL_WORDS[cure.erase]
        if not any(hero.wounds[at] for hero in heroes):
            message = f"No {word} box is marked for {names}."
            raise GmError("nothing_to_do", message, "wound NAME shows the track.")
        how = f"one {word}" if cure.boxes == 1 else _wounds_in_words(cure.erase, cure.boxes)
        healed = [
            with_count(hero.wounds, at, max(0, hero.wounds[at] - cure.boxes)) for hero in heroes
        ]
    after = tuple(put_wounds(campaign, *pair) for pair in zip(keys, healed, strict=True))
    summary = f"Healing for {names}: {how}"
    campaign.commit(Entry("heal", summary, tuple(keys)), undoable=True)
    return Tracks(after, summary)


@value_class
class Affected:
    characters: tuple[Character, ...]


def _commit_effects(campaign: Campaign, keys: Sequence[str], summary: str) -> Affected:
    campaign.commit(Entry("effect", summary, tuple(keys)))
    return Affected(tuple(map(campaign.get, keys)))


def effects_named(characters: Sequence[Character], label: str) -> tuple[str, ...]:
    """The name of the effect on them that `label` means. With no label, every effect's."""
    names = listed((character.name for character in characters), most=6)
    in_force = sorted({effect.name for character in characters for effect in character.effects})
    if not in_force:
        raise GmError("nothing_to_do", f"There is no effect on {names}.", "See status.")
    return (pick(label, in_force, f"an effect on {names}"),) if label else tuple(in_force)


def clear_effects(campaign: Campaign, keys: Sequence[str], label: str = "") -> Affected:
    names = listed(map(campaign.name, keys), most=6)
    gone = effects_named(list(map(campaign.get, keys)), label)
    for key in keys:
        character = campaign.get(key)
        kept = tuple(effect for effect in character.effects if effect.name not in gone)
        campaign.put(key, replace(character, effects=kept))
        follow_gifts(campaign, key, character, campaign.get(key))
    return _commit_effects(campaign, keys, f"Cleared {listed(gone)} from {names}")


def _what_a_name_does(campaign: Campaign, keys: Sequence[str], effect: Effect) -> str:
    """An effect with no force of its own can still block a power, or let one work (R54)."""
    everyone = (one for one in map(campaign.get, keys) if isinstance(one, Combatant))
    powers = [power for one in everyone for power in one.powers]

    def naming_it(blockers: Callable[[Power], Sequence[str]]) -> str:
        named = (power for power in powers if fold(effect.name) in map(fold, blockers(power)))
        return listed(dict.fromkeys(power.name for power in named), most=6)

    blocked, needing = naming_it(lambda power: power.unless), naming_it(lambda power: power.only)
    if does := present(blocked and f"blocks {blocked}", needing and f"is needed by {needing}"):
        return f"{effect.name} {', and '.join(does)}."
    return reminder_caution(effect) or f"{effect.name} has no modifier, so it is only a reminder."


def put_effect(campaign: Campaign, keys: Sequence[str], new: Effect) -> Affected:
    for key in keys:
        character = campaign.get(key)
        if new.in_combat:
            need_combatant(character, "attacks, defenses or rounds here")
        if new.rounds is not None and not campaign.seat(key):
            campaign.note(f"{character.name} isn't in a fight: the rounds count from the next.")
        campaign.put_edited(key, replace(character, effects=with_effects(character.effects, new)))
        follow_gifts(campaign, key, character, campaign.get(key))
    if not (new.modifier or new.is_only_a_state):
        campaign.note(_what_a_name_does(campaign, keys, new))
    names = listed(map(campaign.name, keys), most=6)
    amount = f" {signed(new.modifier)}" if new.modifier else ""
    return _commit_effects(campaign, keys, f"{new.name}{amount} on {names}")


@value_class
class Used:
    users: tuple[Combatant, ...]
    news: tuple[Happening, ...] = ()
    power: str = ""
    """Empty when her powers are only listed."""


def use_powers(campaign: Campaign, uses: Sequence[Use]) -> Used:
    users = [use.user for use in uses]
    targets = list(dict.fromkeys(key for use in uses for key in use.targets))
    named = {key: campaign.fighter(key) for key in (*users, *targets)}
    for key in named:
        campaign.need_inside(key)
    before = named | linked_to(campaign, named)
    chain = after_uses(uses, before, campaign.settings.round_end, Fix("attack_anyway"))
    after, news = chain.fighters, tuple(chain.news)
    first, names = uses[0], listed(map(campaign.name, users), most=6)
    if first.off and after == before:
        raise GmError(
            "nothing_to_do", f"{first.power} is off already.", "use NAME lists the powers."
        )
    was = before[first.user].character.power(first.power)
    if was and was.form and was.on and not first.off:
        campaign.note(f"{campaign.name(first.user)} is in that form already, so no use is spent.")
    power = after[first.user].character.power(first.power)
    if power and power.rounds_left and not campaign.seat(first.user):
        campaign.note(f"{names} isn't in a fight: the rounds count from the next.")
    if power and power.heals and not first.off and (targets or not power.attack):
        whole = [key for key in targets or users if not any(before[key].character.wounds)]
        if whole:
            campaign.note(f"There was no wound to mend on {listed(map(campaign.name, whole))}.")
    put_fighters(campaign, after)
    on = f" on {listed(map(campaign.name, targets), most=6)}" if targets else ""
    summary = f"{names} {'ends' if first.off else 'uses'} {first.power}{on}"
    number = campaign.need_fight().round if campaign.seat(first.user) else 0
    user_names = tuple(map(campaign.name, dict.fromkeys(users)))
    entry = Entry("use", summary, tuple(named), names=user_names, round=number, fired=firings(news))
    campaign.commit(entry, undoable=True)
    return Used(tuple(map(campaign.combatant, users)), news, first.power)


@value_class
class Advanced:
    hero: Character
    raises: Sequence[Raise]
    """What she could raise next."""
    bought: Raise | None = None
    summary: str = ""


def advance(campaign: Campaign, key: str, purchase: Purchase | None = None) -> Advanced:
    """With nothing to buy, it only lists the raises."""
    hero = campaign.get(key)
    rules = rules_of(hero.game)
    if purchase is None:
        return Advanced(hero, rules.raises(hero))
    step, raised = rules.raised(hero, purchase)
    raised = paid(raised, step)
    for caution in new_cautions(raised, hero):
        campaign.note(caution.text)
    change = f"{step.before} to {step.after}" if step.before else f"new {step.after}"
    summary = f"{hero.name} advances {step.trait}: {change}"
    if rules.currency:
        summary += f", for {step.cost}"
    campaign.put_edited(key, raised)
    campaign.commit(Entry("advance", summary, (key,)))
    return Advanced(raised, rules.raises(raised) if rules.currency else (), step, summary)
