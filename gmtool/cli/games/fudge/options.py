"""A standard Fudge character on the command line."""

from collections.abc import Iterable, Mapping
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
from gmtool.cli.games.options import GameOptions, split_lists, trait_values, with_stored_attacks
from gmtool.cli.options import SheetOptions
from gmtool.cli.parse.names import split_pair
from gmtool.core.combat.attacks import SHOTS, Attack, Factor, Shot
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
from gmtool.core.text.phrases import as_number, listed, present, quoted, signed


def _trait_named(character: FudgeCharacter, text: str, new: bool) -> str:
    """Only a lower-case word is taken as a prefix, so `Bow` beside Bowyer is a new skill."""
    insists = not text.strip().islower() and any(
        fold(name).startswith(fold(text)) for name in character.traits
    )
    return trait_meant(character, text.strip(), new or insists)


def _skill_named(character: FudgeCharacter, text: str, new: bool) -> str:
    skills_only = replace(character, attributes={})
    return same_name(text, character.attributes) or _trait_named(skills_only, text, new)


def with_ratings(
    character: FudgeCharacter, ratings: Mapping[str, str], as_skills: bool
) -> FudgeCharacter:
    """Set typed ratings. An unknown trait is a new attribute or, with `as_skills`, a new skill."""
    attributes, skills = dict(character.attributes), dict(character.skills)
    for name, text in ratings.items():
        rating = rating_on(text, character.ladder)
        if name in skills or (as_skills and name not in attributes):
            skills[name] = rating
        else:
            attributes[name] = rating
    return replace(character, attributes=attributes, skills=skills)


def factor_meant(character: FudgeCharacter, text: str) -> Factor:
    """A typed damage factor, with its attribute spelled as on the sheet."""
    factor = parse_factor(text)
    if not factor.attribute:
        return factor
    attribute = pick(factor.attribute, character.traits, f"one of {character.name}'s traits")
    return replace(factor, attribute=attribute)


def _trait_and_factor(
    character: FudgeCharacter, text: str, form: str, new: bool
) -> tuple[str | None, Factor | None]:
    trait, *factors = [part for part in text.split(",") if part.strip()] or [""]
    if factors[1:] or not trait:
        raise GmError("usage", f"{quoted(text)} isn't {form}.", "Try: Sword,Strength+3")
    if as_number(trait) is not None and not factors:
        return None, parse_factor(trait)
    trait = _trait_named(character, trait, new)
    return trait, factor_meant(character, factors[0]) if factors else None


def _split_off_shot(character: FudgeCharacter, text: str) -> tuple[str, Shot | None]:
    """`Bow,+2,ranged` gives `Bow,+2` and `ranged`. The first part is a skill, whatever it says."""
    skill, *parts = text.split(",")
    shots = [shot for shot in SHOTS if same_name(shot, parts)]
    if shots[1:]:
        raise GmError("usage", "An attack is ranged or thrown, and not both.", "Keep one.")
    others = [part for part in parts if not same_name(part, SHOTS)]
    for part in others:
        close = nearest(part.strip(), SHOTS, 0.7)
        if close and not best_matches(parse_factor(part).attribute, character.traits):
            message = f"{quoted(part.strip())} is no damage factor."
            raise GmError("unknown_name", message, f"Did you mean {close[0]}?", close=close)
    return ",".join([skill, *others]), next(iter(shots), None)


def parse_attack(character: FudgeCharacter, text: str, new: bool = False) -> Attack:
    label, equals, rest = text.rpartition("=")
    rest, shot = _split_off_shot(character, rest)
    skill, odf = _trait_and_factor(character, rest, "[LABEL=]SKILL[,ODF][,ranged|thrown]", new)
    if skill is None:
        raise GmError(
            "usage", f"The attack {quoted(text)} names no skill.", "Try: Sword,Strength+3"
        )
    label = clean_name(label, "An attack's label") if equals else skill
    return Attack(label, skill, odf=odf or USUAL_ODF, shot=shot)


def _parse_defense(character: FudgeCharacter, text: str, new: bool = False) -> Defense:
    if fold(text) == "none":
        return Defense()
    trait, ddf = _trait_and_factor(character, text, "TRAIT[,DDF]", new)
    return Defense(trait, ddf=ddf)


def _without_trait(character: FudgeCharacter, text: str) -> FudgeCharacter:
    """Drop whatever on the sheet `text` names.

    One of the campaign's attributes goes back to Fair. If a skill and an attack share the name, the
    skill is dropped.
    """
    parts = {
        attack.label: "attacks"
        for attack in character.attacks
        if not same_name(attack.label, character.traits)
    }
    for part in ("gifts", "faults", "powers"):
        parts |= dict.fromkeys((trait.name for trait in getattr(character, part)), part)
    parts |= dict.fromkeys(character.attributes, "attributes")
    parts |= dict.fromkeys(character.skills, "skills")
    name = pick(text, parts, f"on {character.name}'s sheet")
    if parts[name] == "attacks":
        attack = next(attack for attack in character.attacks if attack.label == name)
        return with_attack_replaced(character, attack, None)
    held = getattr(character, parts[name])
    if isinstance(held, Mapping):
        kept: Any = {trait: rating for trait, rating in held.items() if trait != name}
    else:
        kept = tuple(trait for trait in held if trait.name != name)
    return combat_rules(character).mended(replace(character, **{parts[name]: kept}))


def _note_unrated_factor(character: FudgeCharacter, attacks: Iterable[Attack], note: Note) -> None:
    """Warn of the first attack whose ODF names a trait that the character lacks."""
    for attack in attacks:
        trait = attack.odf.attribute if attack.odf else None
        if trait and not same_name(trait, character.traits):
            note(
                f"{character.name} has no {trait}, so it adds nothing to her ODF. "
                "Give one: SKILL,ODF"
            )
            return


def _attack_offers(traits: Source) -> Source:
    """A skill, and after it a factor's attribute or a kind of shot."""
    later = several(either(traits, words_from(SHOTS, "a shot")))
    return after_label(lambda typed: later(typed) if "," in typed else traits(typed))


class FudgeOptions(GameOptions[FudgeCharacter]):
    takes = (
        *("skills", "scale", "gifts", "faults", "attacks", "kinds", "usual"),
        *("defense", "track", "points", "side"),
    )
    lacks_orders = MappingProxyType(
        dict.fromkeys(("--coins", "--defense-coins"), "coins")
        | dict.fromkeys(
            ("--discipline", "--defense-discipline"), "disciplines, but skills (--skill)"
        )
        | {"--speed": "pool of Speed", "--weapon": "weapon modifier, but an ODF (--odf)"}
    )

    def with_options(
        self, character: FudgeCharacter, options: SheetOptions, note: Note
    ) -> FudgeCharacter:
        new = bool(options.new_traits)
        for text in options.drop or ():
            character = _without_trait(character, text)
        skills = [
            split_pair(word, "NAME=RUNG", "--skill Sword=great")
            for word in split_lists(options.skills or ())
        ]
        skills = [(_skill_named(character, name, new), rung) for name, rung in skills]
        check_unrepeated(name for name, _ in skills)
        attributes = trait_values(options.traits, partial(_trait_named, character, new=new))
        for name in attributes:
            if fold(name) == "scale" and options.scale is None:
                note(f"An attribute called {name} isn't her size. For that, undo and use --scale.")
            elif name not in character.traits:
                note(f"{name} is a new attribute. For a skill, undo and use --skill.")
        character = with_ratings(character, attributes, as_skills=False)
        character = with_ratings(character, dict(skills), as_skills=True)
        attacks = [parse_attack(character, text, new) for text in options.attacks or ()]
        character = with_stored_attacks(character, attacks)
        used = [attack.attribute for attack in attacks]
        if options.defense is not None:
            character = replace(character, defense=_parse_defense(character, options.defense, new))
            used += present(character.defense.trait)
        for skill in used:
            if skill not in character.traits:
                note(
                    f"{character.name} has no {skill}, so it is Poor until --skill gives it (R40)."
                )
        _note_unrated_factor(character, attacks, note)
        if options.scale is not None:
            character = replace(character, scale=options.scale)
        return character

    def extra_cautions(self, character: FudgeCharacter) -> list[str]:
        can_brawl = same_name(BRAWLING.attribute, character.skills)
        if character.attacks or not character.skills or can_brawl:
            return []
        skill = next(iter(character.skills))
        hint = f"For {skill}, undo and add --attack {skill}."
        return [f"{character.name} attacks with Brawling. {hint}"]

    def order_cautions(self, character: FudgeCharacter, flag: str) -> list[str]:
        if flag not in ("--odf", "--ddf") or not character.scale:
            return []
        scale = f"{character.name}'s Scale {signed(character.scale)}"
        return [f"{flag} leaves out {scale}: a plain number is all of a factor (R43)."]

    def attack(self, character: FudgeCharacter, text: str, *, new: bool = False) -> Attack:
        return parse_attack(character, text, new)

    def trait_typed(self, character: FudgeCharacter, text: str) -> str:
        # What a bonus can be to, other than a trait.
        targets = [*SCOPES, *FACTORS, *(attack.label for attack in character.all_attacks)]
        if target := same_name(text, targets):
            return target
        matches = best_matches(text, targets)
        if same_name(text, ["attacks", "offense"]):
            return matches[0] if matches else text
        if matches and not best_matches(text, character.traits):
            return matches[0]
        trait = _trait_named(character, text, new=False)
        alike = [word for word in targets if fold(word)[:1] == fold(text)[:1]]
        if trait not in character.traits and (close := nearest(text, alike, 0.8)):
            message = f"{character.name} has no {quoted(text)}, but it is close to {listed(close)}."
            raise GmError("unknown_name", message, fix=Fix("new_trait"), close=close)
        return trait

    def purchase(self, character: FudgeCharacter, text: str, new: bool) -> Purchase:
        *words, last = text.replace("=", " ").split()
        if words and is_rung_word(last):
            message = "A trait goes up one step at a time (R42)."
            raise GmError("against_rules", message, f"Leave out {quoted(last)}.")
        kinds = {fault.name: "fault" for fault in character.faults}
        kinds |= {power.name: "power" for power in character.powers}
        if not new and not best_matches(text, character.traits) and best_matches(text, kinds):
            name = pick(text, kinds, "a trait")
            return Purchase(kinds[name], name)
        return Purchase("trait", trait_meant(character, text, new))

    def offers(self, character: FudgeCharacter) -> Mapping[str, Source]:
        attributes = names_from(character.attributes, "attribute")
        skills = names_from(character.skills, "skill")
        attacks = names_from(attack.label for attack in character.all_attacks)
        traits = either(attributes, skills)
        named = [
            names_from(trait.name for trait in part)
            for part in (character.gifts, character.faults, character.powers)
        ]
        return {
            "": pairs(traits, lambda _: rungs(character.ladder)),
            "--skill": pairs(skills, lambda _: rungs(character.ladder)),
            "--attack": _attack_offers(either(skills, attributes)),
            "--defense": several(either(skills, attributes)),
            "--usual": attacks,
            "--drop": either(skills, *named, attacks),
            "--on": words_from(FACTORS, "damage factor"),
        }


OPTIONS = FudgeOptions()
