"""The screen for a SuperFudge character's stored attacks and usual defense."""

from collections.abc import Callable
from dataclasses import replace

from gmtool.cli.games.superfudge.sheet_words import parse_attack
from gmtool.cli.wizard.attack_rows import LABEL_WIDTH, attack_row, free_label, new_attack_row
from gmtool.cli.wizard.form import Field, Page, Row, around
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import Attack
from gmtool.core.errors import GmError
from gmtool.core.games.superfudge.revising import mended, with_attack_replaced
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES,
    GENERAL_BONUSES,
    Super,
    find_discipline,
    parse_attribute,
)
from gmtool.core.text.names import fold, same_name
from gmtool.core.text.numbers import MAX_MODIFIER, parse_number
from gmtool.core.text.phrases import signed

_NONE = "(none)"
_STOCK = {
    "fists": "brawn",
    "kick": "brawn",
    "club": "brawn",
    "sword": "brawn",
    "knife": "speed",
    "pistol": "aim",
    "rifle": "aim",
    "bow": "aim",
    "blast": "aim",
}
"""Labels to suggest, each with the attribute that it starts on."""


def combat_page(sheet: Worksheet[Super]) -> Page:
    hero = sheet.character

    def read(text: str) -> Attack:
        if "=" in text or "," in text:
            return parse_attack(hero, text)
        if word := same_name(text, ATTRIBUTE_WORDS):
            return parse_attack(hero, word)
        return Attack(free_label(hero, text), _STOCK.get(fold(text), "brawn"))

    new = new_attack_row(sheet, read, _STOCK, "plain Brawn")
    rows = [*(_attack_row(sheet, attack) for attack in hero.attacks), new]
    rows[0] = replace(rows[0], heading=("Attack", "Attribute", "Discipline", "Weapon"))
    return Page([*rows, _defense_row(sheet)])


def _discipline_field(
    hero: Super, chosen: str | None, choose: Callable[[str | None], None], use: str
) -> Field:
    def accept(text: str) -> None:
        none = text == _NONE or (fold(text) == "none" and not same_name(text, hero.disciplines))
        choose(None if none else find_discipline(hero, text))

    told = f"The discipline whose coins add to {use}: {', '.join(hero.disciplines)}."
    if not hero.disciplines:
        told = f"A discipline would add its coins to {use}, but she has none."
    return Field(chosen or _NONE, accept, told, (_NONE, *hero.disciplines), width=20)


def _modifier_field(value: int, choose: Callable[[int], None], told: str) -> Field:
    return Field(
        signed(value),
        lambda text: choose(parse_number(text, "A modifier")),
        told,
        around(value, -MAX_MODIFIER, MAX_MODIFIER),
        width=8,
    )


def _attack_row(sheet: Worksheet[Super], attack: Attack) -> Row:
    hero = sheet.character
    rest = tuple(other for other in hero.attacks if other != attack)

    def put(new: Attack) -> None:
        sheet.put(with_attack_replaced(hero, attack, new))

    def relabel(text: str) -> None:
        label = free_label(hero, text, attack)
        boosted = attack.label not in GENERAL_BONUSES and any(
            attack.label in power.bonuses for power in hero.powers
        )
        if boosted and same_name(label, (*GENERAL_BONUSES, *ATTRIBUTE_WORDS)):
            raise GmError(
                "bad_value",
                f"A power's bonus to {attack.label} would become a bonus to all {label}.",
                "Use another label.",
            )
        put(replace(attack, label=label))

    def set_attribute(text: str) -> None:
        new = replace(attack, attribute=parse_attribute(text))
        # An attack with no label of its own goes by its attribute.
        follows = attack.label == attack.attribute
        if follows and not same_name(new.attribute, (one.label for one in hero.all_attacks)):
            new = replace(new, label=new.attribute)
        put(new)

    fields = [
        Field(attack.label, relabel, "attack --with LABEL picks it.", width=LABEL_WIDTH),
        Field(
            attack.attribute.title(),
            set_attribute,
            "Brawn for melee, Aim for projectiles, Speed for light weapons.",
            [attribute.title() for attribute in ATTRIBUTES],
            width=14,
        ),
        _discipline_field(
            hero, attack.discipline, lambda name: put(replace(attack, discipline=name)), "it"
        ),
        _modifier_field(
            attack.weapon,
            lambda weapon: put(replace(attack, weapon=weapon)),
            "What the weapon adds to the attack. The number is yours to choose.",
        ),
    ]
    return attack_row(sheet, attack, fields, lambda: sheet.put(mended(replace(hero, attacks=rest))))


def _defense_row(sheet: Worksheet[Super]) -> Row:
    defense = sheet.character.defense
    fields = [
        _discipline_field(
            sheet.character,
            defense.discipline,
            lambda name: sheet.revise(defense=replace(defense, discipline=name)),
            "every defense",
        ),
        _modifier_field(
            defense.armor,
            lambda armor: sheet.revise(defense=replace(defense, armor=armor)),
            "What armor adds to every defense. Speed and half Toughness count already.",
        ),
    ]
    return Row("", fields, heading=("Usual defense", "Armor"))
