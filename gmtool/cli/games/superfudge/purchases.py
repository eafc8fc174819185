"""What `advance` is asked to buy for a SuperFudge character."""

from gmtool.core.dice.ladder import is_rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.rules import Purchase
from gmtool.core.games.superfudge.advancement import raised
from gmtool.core.games.superfudge.traits import ATTRIBUTE_WORDS, DISCIPLINE_LEVELS, Super
from gmtool.core.text.names import ambiguous, best_matches, clean_name, fold, nearest, same_name
from gmtool.core.text.phrases import listed, present, quoted
from gmtool.formats.games.superfudge.vocabulary import FUDGE_ATTRIBUTES


def _split_level(words: list[str]) -> tuple[str, str]:
    """A trait, and the rating or level that follows it, if one does."""
    for size in (2, 1):
        last = " ".join(words[-size:])
        is_level = same_name(last, [*DISCIPLINE_LEVELS, "hobby", "pro"]) or is_rung_word(last)
        if is_level and len(words) > size:
            return " ".join(words[:-size]), last
    return " ".join(words), ""


def purchase_named(hero: Super, text: str, new: bool) -> Purchase:
    """`TRAIT [LEVEL]`. A level must be the next one, and is never taken into a new name."""
    trait, level = _split_level(text.replace("=", " ").split())
    if new or not level or best_matches(text, hero.disciplines):
        return _one_step(hero, text, new)
    step = raised(hero, purchase := _one_step(hero, trait, new))[0]
    if not fold(step.after).startswith(fold(level)):
        raise GmError(
            "against_rules",
            f"{step.trait} goes up one step at a time, and the next is {step.after} (R7).",
            f"Leave out {quoted(level)}, or add --new if it is part of a new discipline's name.",
        )
    return purchase


def _one_step(hero: Super, text: str, new: bool) -> Purchase:
    faults = [fault.name for fault in hero.faults]
    traits = list(dict.fromkeys([*ATTRIBUTE_WORDS, *hero.disciplines, *faults]))
    known = list(dict.fromkeys([*traits, *(power.name for power in hero.powers)]))
    matches = (
        []
        if new
        else present(same_name(text, known))
        or best_matches(text, traits)
        or best_matches(text, known)
    )
    others = [*(gift.name for gift in hero.gifts), *hero.perks, *(a.label for a in hero.attacks)]
    if not (matches or new) and (other := same_name(text, others)):
        message = f"{hero.name}'s {other} isn't a trait that can be raised."
        raise GmError("against_rules", message, "Add --new for a discipline of that name.")
    if len(matches) > 1:
        raise ambiguous(text, matches)
    if new and (existing := same_name(text, [*ATTRIBUTE_WORDS, *hero.disciplines])):
        raise GmError("duplicate_name", f"{hero.name} has {existing} already.", "Leave out --new.")
    synonym = FUDGE_ATTRIBUTES.get(same_name(text, FUDGE_ATTRIBUTES) or "")
    close = [synonym.title()] if synonym else nearest(text, known, 0.75)
    if not matches and not new and close:
        raise GmError(
            "unknown_name",
            f"{hero.name} has no {quoted(text)}, but it is close to {listed(close, 'and')}.",
            "Mend the spelling, or add --new for a new discipline.",
        )
    trait = matches[0] if matches else clean_name(text, "A discipline")
    if trait in ATTRIBUTE_WORDS:
        return Purchase("attribute", ATTRIBUTE_WORDS[trait])
    if matches and trait not in traits:
        return Purchase("power", trait)
    return Purchase("fault" if matches and trait not in hero.disciplines else "discipline", trait)
