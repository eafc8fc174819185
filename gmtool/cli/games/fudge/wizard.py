"""The wizard's screens for a standard Fudge character: traits, attacks and defense."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal

from rich.console import RenderableType
from rich.text import Text

from gmtool.cli.games.fudge.options import factor_meant, parse_attack, with_ratings
from gmtool.cli.games.wizard import GameWizard
from gmtool.cli.wizard.form import NEW, Field, Page, Row, around, unused
from gmtool.cli.wizard.pages import attack_row, free_label, new_attack_row, quirks_page
from gmtool.cli.wizard.powers import powers_page
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import SHOTS, Attack, Factor, Orders, factor_text
from gmtool.core.dice.ladder import LADDERS, is_rung_word, rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.fudge.rules import (
    BRAWLING,
    FACTORS,
    defense_trait,
    factor_terms,
    with_attack_replaced,
    with_trait_renamed,
)
from gmtool.core.games.fudge.traits import MAX_SCALE, USUAL_ODF, FudgeCharacter, trait_meant
from gmtool.core.text.names import is_none, nearest, pick, same_name, trait_name
from gmtool.core.text.phrases import parse_number, present, quoted, signed
from gmtool.render.terminal import QUIET, STRONG, Flow

_TraitKind = Literal["attributes", "skills"]

_STOCK = {
    "attributes": "Charisma, Luck, Speed, Stamina, Wits",
    "skills": "Bow, Brawling, Climbing, Dodge, First Aid, Guns, Haggling, Knife, Lore, "
    "Persuasion, Riding, Stealth, Survival, Swimming, Sword, Tracking",
}
_NAME_WIDTH, _LABEL_WIDTH, _TRAIT_WIDTH, _FACTOR_WIDTH, _REACH_WIDTH = 26, 15, 21, 17, 11
_MELEE = "melee"

_AS_ATTACK = "(as she attacks)"
_FOR_RECIPES = {
    "brawn": ("Strength", "Brawn", "Might", "Body"),
    "toughness": ("Health", "Constitution", "Damage Capacity", "Toughness", "Body"),
    "aim": ("Aim", "Dexterity", "Agility", "Perception", "Body"),
    "spirit": ("Willpower", "Will", "Spirit", "Soul", "Mind"),
}
"""The likeliest names for each attribute that a recipe has."""


def _trait_suggestions(sheet: Worksheet[FudgeCharacter], kind: _TraitKind) -> list[str]:
    """Traits that the character lacks: the campaign's own first, then the stock ones."""
    others = [other for other in sheet.others if isinstance(other, FudgeCharacter)]
    known = sorted(name for other in others for name in getattr(other, kind))
    return unused([*known, *_STOCK[kind].split(", ")], sheet.character.traits)


def _free_name(character: FudgeCharacter, text: str, own: str | None = None) -> str:
    """The trait's name as typed, unless a trait other than `own` has it already."""
    name = trait_name(text)
    if twin := same_name(name, (other for other in character.traits if other != own)):
        kind = "attributes" if twin in character.attributes else "skills"
        message = f"{twin} is one of her {kind} already."
        raise GmError("duplicate_name", message, "Move to it, or use another name.")
    return name


def _rating_field(sheet: Worksheet[FudgeCharacter], name: str, help_text: str) -> Field:
    character, start = sheet.character, sheet.start
    first = start.traits.get(name, 0) if isinstance(start, FudgeCharacter) else 0
    # The two ends of the ladder are for typing, which leaves room to show the rest in a line.
    reach = (*sorted(LADDERS[character.ladder])[1:-1], character.traits[name], first)
    return Field(
        rung_word(character.traits[name], character.ladder),
        lambda text: sheet.put(with_ratings(character, {name: text}, as_skills=False)),
        help_text,
        [rung_word(rung, character.ladder) for rung in range(min(reach), max(reach) + 1)],
        width=17,
    )


def _trait_row(sheet: Worksheet[FudgeCharacter], kind: _TraitKind, name: str) -> Row:
    """The row of a trait that can be renamed or removed."""
    character = sheet.character

    def rename(text: str) -> None:
        sheet.put(with_trait_renamed(character, name, _free_name(character, text, name)))

    def remove() -> None:
        ratings = dict(getattr(character, kind))
        del ratings[name]
        sheet.revise(**{kind: ratings})

    used = name in (
        character.defense.trait,
        *(attack.attribute for attack in character.all_attacks),
    )
    help_text = "An attack or the defense uses it, and is Poor if you remove it." if used else ""
    fields = [
        Field(
            name, rename, help_text, suggestions=_trait_suggestions(sheet, kind), width=_NAME_WIDTH
        ),
        _rating_field(sheet, name, f"A check of {name} adds the dice to this."),
    ]
    return Row("", fields, f"{signed(character.traits[name]):>2}", remove=remove)


def _name_and_rung(text: str, ladder: str) -> tuple[str, str | None]:
    """From `Sword=great`, `Sword great` or a name alone."""
    name, equals, rung = text.rpartition("=")
    if equals:
        return name, rung
    # No trait ends with a ladder word, so the last two words or the last one may be the rung.
    words = text.split()
    for size in (2, 1):
        name, rung = " ".join(words[:-size]), " ".join(words[-size:])
        if name and is_rung_word(rung):
            return name, rung
    if len(words) > 1 and (close := nearest(words[-1], LADDERS[ladder].values(), 0.8)):
        hint = f"Did you mean {close[0]}? If it is part of the name, end with =Fair."
        raise GmError("bad_value", f"{quoted(words[-1])} isn't a ladder word.", hint)
    return text, None


def _new_trait_row(
    sheet: Worksheet[FudgeCharacter], kind: _TraitKind, blank: str, help_text: str
) -> Row:
    character = sheet.character

    def add(text: str) -> str | None:
        name, rung = _name_and_rung(text, character.ladder)
        rating = {_free_name(character, name): "Fair" if rung is None else rung}
        sheet.put(with_ratings(character, rating, as_skills=kind == "skills"))
        return NEW if rung else None

    suggestions = _trait_suggestions(sheet, kind)
    field = Field("", add, help_text, suggestions=suggestions, blank=blank, width=_NAME_WIDTH)
    return Row("", [field], name=NEW)


def _attributes_page(sheet: Worksheet[FudgeCharacter]) -> Page:
    character = sheet.character
    shared = [name for name in character.attributes if same_name(name, sheet.settings.attributes)]
    help_text = (
        "Fair is an ordinary person's. gmtool config attributes changes the campaign's list."
    )
    rows = [
        Row(
            name,
            [replace(_rating_field(sheet, name, help_text), spread=True)],
            f"{signed(character.attributes[name]):>2}",
        )
        for name in shared
    ]
    scale = Field(
        signed(character.scale),
        lambda text: sheet.revise(scale=parse_number(text, "Scale", -MAX_SCALE, MAX_SCALE)),
        "Her size and strength beside a human's, which is 0. It adds to both damage factors.",
        around(character.scale, -MAX_SCALE, MAX_SCALE),
        width=8,
    )
    new = _new_trait_row(sheet, "attributes", "add an attribute", "One that only she has, if any.")
    extra = [name for name in character.attributes if name not in shared]
    own = [*(_trait_row(sheet, "attributes", name) for name in extra), new]
    own[0] = replace(own[0], label="Her own", heading=[""])
    return Page([*rows, Row("Scale", [scale]), *own])


def _skills_page(sheet: Worksheet[FudgeCharacter]) -> Page:
    help_text = (
        "Any name will do, and a rating can follow it: Sword great. One that she lacks is Poor."
    )
    rows = [_trait_row(sheet, "skills", name) for name in sheet.character.skills]
    rows.append(_new_trait_row(sheet, "skills", "add a skill", help_text))
    rows[0] = replace(rows[0], heading=("Skill", "Rating"))
    return Page(rows)


def _factor_typed(factor: Factor | None) -> str:
    if factor is None:
        return ""
    return factor_text(factor) if factor.attribute else signed(factor.amount)


def _factor_total(character: FudgeCharacter, factor: Factor | None, which: str) -> str:
    return f"= {signed(sum(term.value for term in factor_terms(character, factor, which)))}"


def _trait_named(character: FudgeCharacter, text: str) -> str:
    """A capital letter insists on a new name, even one that is close to a trait on the sheet."""
    return trait_meant(character, text.strip(), new=not text.islower())


def _combat_page(sheet: Worksheet[FudgeCharacter]) -> Page:
    character = sheet.character

    def read(text: str) -> Attack:
        if "=" in text or "," in text:
            return parse_attack(character, text)
        label = free_label(character, text)
        skill = same_name(label, character.traits) or next(
            iter(character.skills), BRAWLING.attribute
        )
        return Attack(label, skill, odf=USUAL_ODF)

    new = new_attack_row(
        sheet, read, character.skills, f"Brawling, with ODF {_factor_typed(BRAWLING.odf)}"
    )
    rows = [*(_attack_row(sheet, attack) for attack in character.attacks), new]
    rows[0] = replace(rows[0], heading=("Attack", "Skill", "Damage (ODF)", "Reach"))
    rolled = [
        *(attack.attribute for attack in character.attacks),
        *present(character.defense.trait),
    ]
    lacked = unused(rolled, character.traits)
    warnings = [f"She has no {name}, so it is Poor until it is on Skills." for name in lacked]
    return Page([*rows, _defense_row(sheet)], warnings=warnings)


def _factor_field(
    character: FudgeCharacter,
    factor: Factor | None,
    choose: Callable[[Factor | None], None],
    help_text: str,
) -> Field:
    return Field(
        _factor_typed(factor),
        lambda text: choose(
            None if is_none(text) or not text.strip() else factor_meant(character, text)
        ),
        help_text,
        suggestions=list(character.attributes),
        blank="her Scale",
        width=_FACTOR_WIDTH,
    )


def _attack_row(sheet: Worksheet[FudgeCharacter], attack: Attack) -> Row:
    character = sheet.character

    def put(new: Attack | None) -> None:
        sheet.put(with_attack_replaced(character, attack, new))

    def set_skill(text: str) -> None:
        new = replace(attack, attribute=_trait_named(character, text))
        # An attack with no label of its own goes by its skill.
        follows = attack.label == attack.attribute and attack.label in character.traits
        if follows and not same_name(
            new.attribute, (other.label for other in character.all_attacks)
        ):
            new = replace(new, label=new.attribute)
        put(new)

    def set_reach(text: str) -> None:
        word = pick(text, (_MELEE, *SHOTS), "melee, ranged or thrown")
        put(replace(attack, shot=next((shot for shot in SHOTS if shot == word), None)))

    fields = [
        Field(
            attack.label,
            lambda text: put(replace(attack, label=free_label(character, text, attack))),
            "attack --with LABEL picks it.",
            width=_LABEL_WIDTH,
        ),
        Field(
            attack.attribute,
            set_skill,
            "What she rolls to hit with it.",
            list(dict.fromkeys([*character.skills, *character.attributes, attack.attribute])),
            width=_TRAIT_WIDTH,
        ),
        _factor_field(
            character,
            attack.odf,
            lambda odf: put(replace(attack, odf=odf or USUAL_ODF)),
            "An attribute and the weapon, as in Strength+2, to which her Scale is added. "
            "A plain number, as for a gun, is all of it.",
        ),
        Field(
            attack.shot or _MELEE,
            set_reach,
            "A ranged or thrown attack is a shot, at Fair unless you say otherwise. "
            "Its target dodges at -2, unless it is thrown.",
            (_MELEE, *SHOTS),
            width=_REACH_WIDTH,
        ),
    ]
    return attack_row(
        sheet, attack, fields, lambda: put(None), _factor_total(character, attack.odf, "odf")
    )


def _defense_row(sheet: Worksheet[FudgeCharacter]) -> Row:
    character, defense = sheet.character, sheet.character.defense

    def set_trait(text: str) -> None:
        trait = None if text == _AS_ATTACK or is_none(text) else _trait_named(character, text)
        sheet.revise(defense=replace(defense, trait=trait))

    rolled = defense_trait(character, Orders())
    trait = Field(
        defense.trait or _AS_ATTACK,
        set_trait,
        f"What she rolls when she is attacked and isn't striking: {rolled}.",
        unused([_AS_ATTACK, *character.skills, *character.attributes, *present(defense.trait)]),
        width=_TRAIT_WIDTH,
    )
    ddf = _factor_field(
        character,
        defense.ddf,
        lambda factor: sheet.revise(defense=replace(defense, ddf=factor)),
        "An attribute and armor, as in Health+2, to which her Scale is added. "
        "A plain number is all of it.",
    )
    return Row(
        "",
        [trait, ddf],
        _factor_total(character, defense.ddf, "ddf"),
        ("Usual defense", "Protection (DDF)"),
    )


class FudgeWizard(GameWizard[FudgeCharacter]):
    rated_kind = "a trait"
    own_targets = FACTORS
    attack_help = "The skill that she rolls, then its damage factor, as in: Sorcery, Wits+2, ranged"

    def pages(self) -> Mapping[str, Callable[[Worksheet[FudgeCharacter]], Page]]:
        return {
            "Attributes": _attributes_page,
            "Skills": _skills_page,
            "Gifts": partial(quirks_page, priced=False),
            "Combat": _combat_page,
            "Powers": partial(powers_page, priced=False),
        }

    def spending(self, sheet: Worksheet[FudgeCharacter]) -> list[RenderableType]:
        parts = zip(("attributes", "skills"), sheet.character.levels, ("Fair", "Poor"), strict=True)
        spent = [
            Text.assemble(f"{kind} ", (str(levels), STRONG), (f" from {start}", QUIET))
            for kind, levels, start in parts
        ]
        return [Flow(Text("Levels spent: "), spent)]

    def nearest_trait(self, character: FudgeCharacter, attribute: str) -> str:
        alike = (same_name(name, character.traits) for name in _FOR_RECIPES[attribute])
        return next(filter(None, alike), next(iter(character.traits), _FOR_RECIPES[attribute][0]))

    def attack_typed(self, attack: Attack) -> str:
        return ", ".join(present(attack.attribute, _factor_typed(attack.odf), attack.shot))


WIZARD = FudgeWizard()
