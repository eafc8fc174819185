"""`advance`: spending Fudge points in play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import find_one, split_name
from gmtool.core.dice.ladder import is_rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import DISCIPLINE_LEVELS, MAX_PHRASE, Quirk, Super
from gmtool.core.games.superfudge import advancement
from gmtool.core.games.superfudge.advancement import Raise, pay
from gmtool.core.games.superfudge.costs import rarity_warnings
from gmtool.core.games.superfudge.traits import ATTRIBUTE_WORDS
from gmtool.core.text.names import ambiguous, best_matches, clean_name, fold, nearest, same_name
from gmtool.core.text.phrases import listed, quoted
from gmtool.formats.read.labels import FUDGE_ATTRIBUTES, key_for
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class Advanced:
    hero: Super
    raises: tuple[Raise, ...]
    """What she could raise next."""
    bought: Raise | None = None
    summary: str = ""


def advance(
    context: Context,
    words: Sequence[str],
    cost: int | None = None,
    perk: str | None = None,
    gift: str | None = None,
    new: bool = False,
) -> Advanced:
    """`NAME [TRAIT]`. With nothing to buy, it only lists the raises."""
    with context.open() as campaign:
        name, rest = split_name(campaign, words)
        key = find_one(campaign, name, mobs=False)
        hero, trait = campaign.hero(key, "Fudge points"), " ".join(rest)
        wanted = [bool(trait), perk is not None, gift is not None].count(True)
        if wanted > 1 or (not wanted and (new or cost is not None)):
            raise GmError(
                "usage", "advance buys one TRAIT, --perk or --gift.", "Try: advance shade driver"
            )
        if not wanted:
            return Advanced(hero, tuple(advancement.raises(hero)))
        if trait:
            step, raised = _raise(hero, trait, cost, new)
        elif perk is not None:
            step = Raise(clean_name(perk, "A perk", MAX_PHRASE), None, "perk", cost)
            raised = replace(hero, perks=(*hero.perks, step.trait))
        else:
            step = Raise(clean_name(gift or "", "A gift", MAX_PHRASE), None, "gift", cost)
            raised = replace(hero, gifts=(*hero.gifts, Quirk(step.trait)))
        raised = pay(raised, f"{step.trait} ({step.after})", step.cost)
        context.notes += [
            note for note in rarity_warnings(raised) if note not in rarity_warnings(hero)
        ]
        change = f"{step.before} to {step.after}" if step.before else f"new {step.after}"
        summary = f"{hero.name} advances {step.trait}: {change}, for {step.cost}"
        campaign.put_edited(key, raised)
        campaign.commit(Entry("advance", summary, (key,)))
        return Advanced(raised, tuple(advancement.raises(raised)), step, summary)


def _split_level(words: list[str]) -> tuple[str, str]:
    """A trait, and the rating or level that follows it, if one does."""
    for size in (2, 1):
        last = " ".join(words[-size:])
        is_level = same_name(last, [*DISCIPLINE_LEVELS, "hobby", "pro"]) or is_rung_word(last)
        if is_level and len(words) > size:
            return " ".join(words[:-size]), last
    return " ".join(words), ""


def _raise(hero: Super, text: str, cost: int | None, new: bool) -> tuple[Raise, Super]:
    """`TRAIT [LEVEL]`. A level must be the next one, and is never taken into a new name."""
    trait, level = _split_level(text.replace("=", " ").split())
    if new or not level or best_matches(text, hero.disciplines):
        return _one_step(hero, text, cost, new)
    step, raised = _one_step(hero, trait, cost, new)
    if not fold(step.after).startswith(fold(level)):
        raise GmError(
            "against_rules",
            f"{step.trait} goes up one step at a time, and the next is {step.after} (R7).",
            f"Leave out {quoted(level)}, or add --new if it is part of a new discipline's name.",
        )
    return step, raised


def _one_step(hero: Super, text: str, cost: int | None, new: bool) -> tuple[Raise, Super]:
    faults = [fault.name for fault in hero.faults]
    known = list(dict.fromkeys([*ATTRIBUTE_WORDS, *hero.disciplines, *faults]))
    matches = [] if new else best_matches(text, known)
    if len(matches) > 1:
        raise ambiguous(text, matches)
    if new and (existing := same_name(text, [*ATTRIBUTE_WORDS, *hero.disciplines])):
        raise GmError("duplicate_name", f"{hero.name} has {existing} already.", "Leave out --new.")
    synonym = FUDGE_ATTRIBUTES.get(key_for(text) or "")
    close = [synonym.title()] if synonym else nearest(text, known, 0.75)
    if not matches and not new and close:
        raise GmError(
            "unknown_name",
            f"{hero.name} has no {quoted(text)}, but it is close to {listed(close, 'and')}.",
            "Mend the spelling, or add --new for a new discipline.",
        )
    trait = matches[0] if matches else clean_name(text, "A discipline")
    if trait in ATTRIBUTE_WORDS:
        attribute = ATTRIBUTE_WORDS[trait]
        step = _priced(advancement.attribute_raise(hero, attribute), cost)
        return step, advancement.raise_attribute(hero, attribute, step.cost or 0)
    if matches and trait not in hero.disciplines:
        kept = tuple(fault for fault in hero.faults if fault.name != trait)
        return Raise(trait, "fault", "gone", cost), replace(hero, faults=kept)
    step = _priced(advancement.discipline_raise(hero, trait), cost)
    return step, advancement.raise_discipline(hero, trait, step.cost or 0)


def _priced(step: Raise, cost: int | None) -> Raise:
    return step if cost is None else replace(step, cost=cost)
