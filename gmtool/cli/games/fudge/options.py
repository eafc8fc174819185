"""A standard Fudge character on the command line."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

from gmtool.cli.completion.offers import (
    Source,
    after_label,
    either,
    names_from,
    pairs,
    rungs,
    several,
    words_from,
)
from gmtool.cli.games.options import GameOptions, trait_values, with_stored_attacks
from gmtool.cli.options import SheetOptions
from gmtool.cli.parse.names import pair
from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.combat.effects import SCOPES
from gmtool.core.dice.ladder import is_rung_word
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Defense
from gmtool.core.games.fudge.rules import BRAWLING, FACTORS, with_attack_replaced
from gmtool.core.games.fudge.traits import USUAL_ODF, FudgeCharacter, parse_factor, trait_meant
from gmtool.core.games.rules import Note, Purchase, combat_rules, rating_on
from gmtool.core.text.names import (
    best_matches,
    check_unrepeated,
    clean_name,
    fold,
    nearest,
    pick,
    same_name,
)
from gmtool.core.text.phrases import as_number, listed, present, quoted


def _skill_meant(one: FudgeCharacter, text: str, new: bool) -> str:
    return same_name(text, one.attributes) or _meant(replace(one, attributes={}), text, new)


def _meant(one: FudgeCharacter, text: str, new: bool) -> str:
    """Only a lower-case word is a prefix, so `Bow` beside Bowyer is a new skill."""
    sure = not text.strip().islower() and any(
        fold(name).startswith(fold(text)) for name in one.traits
    )
    return trait_meant(one, text.strip(), new or sure)


def with_ratings(
    one: FudgeCharacter, ratings: Mapping[str, str], as_skills: bool
) -> FudgeCharacter:
    """By trait. One that she lacks is a new attribute or, with `as_skills`, a new skill."""
    attributes, skills = dict(one.attributes), dict(one.skills)
    for name, text in ratings.items():
        is_skill = name in skills or (as_skills and name not in attributes)
        (skills if is_skill else attributes)[name] = rating_on(text, one.ladder)
    return replace(one, attributes=attributes, skills=skills)


def factor_meant(one: FudgeCharacter, text: str) -> Factor:
    factor = parse_factor(text)
    if not factor.attribute:
        return factor
    return replace(
        factor, attribute=pick(factor.attribute, one.traits, f"one of {one.name}'s traits")
    )


def _trait_and_factor(
    one: FudgeCharacter, text: str, form: str, new: bool
) -> tuple[str | None, Factor | None]:
    trait, *factors = [part for part in text.split(",") if part.strip()] or [""]
    if factors[1:] or not trait:
        raise GmError("usage", f"{quoted(text)} isn't {form}.", "Try: Sword,Strength+3")
    if as_number(trait) is not None and not factors:
        return None, parse_factor(trait)
    return _meant(one, trait, new), factor_meant(one, factors[0]) if factors else None


def parse_attack(one: FudgeCharacter, text: str, new: bool = False) -> Attack:
    label, equals, rest = text.rpartition("=")
    skill, odf = _trait_and_factor(one, rest, "[LABEL=]SKILL[,ODF]", new)
    if skill is None:
        raise GmError(
            "usage", f"The attack {quoted(text)} names no skill.", "Try: Sword,Strength+3"
        )
    return Attack(
        clean_name(label, "An attack's label") if equals else skill, skill, odf=odf or USUAL_ODF
    )


def parse_defense(one: FudgeCharacter, text: str, new: bool = False) -> Defense:
    if fold(text) == "none":
        return Defense()
    trait, ddf = _trait_and_factor(one, text, "TRAIT[,DDF]", new)
    return Defense(trait, ddf=ddf)


def dropped(one: FudgeCharacter, text: str) -> FudgeCharacter:
    """A campaign's attribute comes back as Fair. A skill beats an attack of the same name."""
    parts = {
        attack.label: "attacks" for attack in one.attacks if not same_name(attack.label, one.traits)
    }
    for part in ("gifts", "faults", "powers"):
        parts |= dict.fromkeys((trait.name for trait in getattr(one, part)), part)
    parts |= dict.fromkeys(one.attributes, "attributes") | dict.fromkeys(one.skills, "skills")
    name = pick(text, parts, f"on {one.name}'s sheet")
    if parts[name] == "attacks":
        return with_attack_replaced(one, next(a for a in one.attacks if a.label == name), None)
    held = getattr(one, parts[name])
    if isinstance(held, Mapping):
        kept: Any = {trait: rating for trait, rating in held.items() if trait != name}
    else:
        kept = tuple(t for t in held if t.name != name)
    return combat_rules(one).mended(replace(one, **{parts[name]: kept}))


class FudgeOptions(GameOptions[FudgeCharacter]):
    takes = (
        *("skills", "scale", "gifts", "faults", "attacks", "usual"),
        *("defense", "track", "points", "side"),
    )
    lacks_orders = MappingProxyType(
        dict.fromkeys(("--coins", "--defense-coins"), "coins")
        | dict.fromkeys(
            ("--discipline", "--defense-discipline"), "disciplines, but skills (--skill)"
        )
        | dict.fromkeys(("--speed", "--surprise"), "pool of Speed")
        | {"--weapon": "weapon modifier, but an ODF (--odf)"}
    )

    def changed(self, one: FudgeCharacter, options: SheetOptions, note: Note) -> FudgeCharacter:
        new = bool(options.new_traits)
        for text in options.drop or ():
            one = dropped(one, text)
        meant = partial(_meant, one, new=new)
        lists = (
            word.split(",") if word.count("=") > 1 else [word] for word in options.skills or ()
        )
        skills = [
            pair(word, "NAME=RUNG", "--skill Sword=great") for words in lists for word in words
        ]
        skills = [(_skill_meant(one, name, new), rung) for name, rung in skills]
        check_unrepeated(name for name, _ in skills)
        attributes = trait_values(options.traits, meant)
        for name in (name for name in attributes if name not in one.traits):
            note(f"{name} is a new attribute. For a skill, undo and use --skill.")
        one = with_ratings(one, attributes, as_skills=False)
        one = with_ratings(one, dict(skills), as_skills=True)
        attacks = [parse_attack(one, text, new) for text in options.attacks or ()]
        one = with_stored_attacks(one, attacks)
        used = [attack.attribute for attack in attacks]
        if options.defense is not None:
            one = replace(one, defense=parse_defense(one, options.defense, new))
            used += present(one.defense.trait)
        for skill in (name for name in used if name not in one.traits):
            note(f"{one.name} has no {skill}, so it is Poor until --skill gives it (R40).")
        factors = (attack.odf.attribute for attack in attacks if attack.odf)
        if unrated := next((f for f in factors if f and not same_name(f, one.traits)), None):
            note(f"{one.name} has no {unrated}, so it adds nothing to her ODF. Give one: SKILL,ODF")
        return one if options.scale is None else replace(one, scale=options.scale)

    def extra_cautions(self, one: FudgeCharacter) -> list[str]:
        if one.attacks or not one.skills or same_name(BRAWLING.attribute, one.skills):
            return []
        skill = next(iter(one.skills))
        return [f"{one.name} attacks with Brawling. For {skill}, undo and add --attack {skill}."]

    def attack(self, one: FudgeCharacter, text: str, *, new: bool = False) -> Attack:
        return parse_attack(one, text, new)

    def trait_typed(self, one: FudgeCharacter, text: str) -> str:
        own = [*SCOPES, *FACTORS, *(attack.label for attack in one.all_attacks)]
        if same_name(text, [*own, "attacks", "offense"]) or (
            best_matches(text, own) and not best_matches(text, one.traits)
        ):
            return same_name(text, own) or next(iter(best_matches(text, own)), text)
        trait = _meant(one, text, new=False)
        alike = [word for word in own if fold(word)[:1] == fold(text)[:1]]
        if trait not in one.traits and (close := nearest(text, alike, 0.8)):
            message = f"{one.name} has no {quoted(text)}, but it is close to {listed(close)}."
            raise GmError("unknown_name", message, fix=Fix("new_trait"), close=close)
        return trait

    def purchase(self, one: FudgeCharacter, text: str, new: bool) -> Purchase:
        *words, last = text.replace("=", " ").split()
        if words and is_rung_word(last):
            message = "A trait goes up one step at a time (R42)."
            raise GmError("against_rules", message, f"Leave out {quoted(last)}.")
        others = {
            part.name: kind for kind in ("fault", "power") for part in getattr(one, f"{kind}s")
        }
        if not new and not best_matches(text, one.traits) and best_matches(text, others):
            return Purchase(others[name := pick(text, others, "a trait")], name)
        return Purchase("trait", trait_meant(one, text, new))

    def offers(self, one: FudgeCharacter) -> Mapping[str, Source]:
        attributes = names_from(one.attributes, "attribute")
        skills, attacks = (
            names_from(one.skills, "skill"),
            names_from(a.label for a in one.all_attacks),
        )
        traits = either(attributes, skills)
        named = [names_from(t.name for t in part) for part in (one.gifts, one.faults, one.powers)]
        return {
            "": pairs(traits, lambda _: rungs(one.ladder)),
            "--skill": pairs(skills, lambda _: rungs(one.ladder)),
            "--attack": after_label(several(either(skills, attributes))),
            "--defense": several(either(skills, attributes)),
            "--usual": attacks,
            "--drop": either(skills, *named, attacks),
            "--on": words_from(FACTORS, "damage factor"),
        }


OPTIONS = FudgeOptions()
