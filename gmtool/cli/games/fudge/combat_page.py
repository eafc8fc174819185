"""The screen for a Fudge character's stored attacks and usual defense."""

from collections.abc import Callable
from dataclasses import replace

from gmtool.cli.games.fudge.options import factor_meant, parse_attack
from gmtool.cli.wizard.attack_rows import LABEL_WIDTH, attack_row, free_label, new_attack_row
from gmtool.cli.wizard.form import Field, Page, Row, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import Attack, Factor, factor_text
from gmtool.core.combat.orders import Orders
from gmtool.core.games.fudge.blows import BRAWLING, defense_trait, factor_terms
from gmtool.core.games.fudge.revising import with_attack_replaced
from gmtool.core.games.fudge.traits import USUAL_ODF, FudgeCharacter, trait_meant
from gmtool.core.text.names import is_none, same_name
from gmtool.core.text.phrases import present, signed

_AS_ATTACK = "(as she attacks)"
_TRAIT_WIDTH, _FACTOR_WIDTH = 21, 17


def factor_typed(factor: Factor | None) -> str:
    if factor is None:
        return ""
    return factor_text(factor) if factor.attribute else signed(factor.amount)


def _total(one: FudgeCharacter, factor: Factor | None, which: str) -> str:
    return f"= {signed(sum(term.value for term in factor_terms(one, factor, which)))}"


def _trait(one: FudgeCharacter, text: str) -> str:
    """A capital letter insists on a name that is close to one of hers."""
    return trait_meant(one, text.strip(), new=not text.islower())


def combat_page(sheet: Worksheet[FudgeCharacter]) -> Page:
    one = sheet.character

    def read(text: str) -> Attack:
        if "=" in text or "," in text:
            return parse_attack(one, text)
        label = free_label(one, text)
        skill = same_name(label, one.traits) or next(iter(one.skills), BRAWLING.attribute)
        return Attack(label, skill, odf=USUAL_ODF)

    new = new_attack_row(
        sheet, read, one.skills, f"Brawling, with ODF {factor_typed(BRAWLING.odf)}"
    )
    rows = [*(_attack_row(sheet, attack) for attack in one.attacks), new]
    rows[0] = replace(rows[0], heading=("Attack", "Skill", "Damage (ODF)"))
    rolled = [*(attack.attribute for attack in one.attacks), *present(one.defense.discipline)]
    lacked = unused(rolled, one.traits)
    warnings = [f"She has no {name}, so it is Poor until it is on Skills." for name in lacked]
    return Page([*rows, _defense_row(sheet)], warnings=warnings)


def _factor_field(
    one: FudgeCharacter, factor: Factor | None, choose: Callable[[Factor | None], None], told: str
) -> Field:
    return Field(
        factor_typed(factor),
        lambda text: choose(None if is_none(text) or not text.strip() else factor_meant(one, text)),
        told,
        suggestions=list(one.attributes),
        blank="her Scale",
        width=_FACTOR_WIDTH,
    )


def _attack_row(sheet: Worksheet[FudgeCharacter], attack: Attack) -> Row:
    one = sheet.character

    def put(new: Attack | None) -> None:
        sheet.put(with_attack_replaced(one, attack, new))

    def set_skill(text: str) -> None:
        new = replace(attack, attribute=_trait(one, text))
        # An attack with no label of its own goes by its skill.
        follows = attack.label == attack.attribute and attack.label in one.traits
        if follows and not same_name(new.attribute, (other.label for other in one.all_attacks)):
            new = replace(new, label=new.attribute)
        put(new)

    fields = [
        Field(
            attack.label,
            lambda text: put(replace(attack, label=free_label(one, text, attack))),
            "attack --with LABEL picks it.",
            width=LABEL_WIDTH,
        ),
        Field(
            attack.attribute,
            set_skill,
            "What she rolls to hit with it.",
            list(dict.fromkeys([*one.skills, *one.attributes, attack.attribute])),
            width=_TRAIT_WIDTH,
        ),
        _factor_field(
            one,
            attack.odf,
            lambda odf: put(replace(attack, odf=odf or USUAL_ODF)),
            "An attribute and the weapon, as in Strength+2, to which her Scale is added. "
            "A plain number, as for a gun, is all of it.",
        ),
    ]
    return attack_row(sheet, attack, fields, lambda: put(None), _total(one, attack.odf, "odf"))


def _defense_row(sheet: Worksheet[FudgeCharacter]) -> Row:
    one, defense = sheet.character, sheet.character.defense

    def set_trait(text: str) -> None:
        trait = None if text == _AS_ATTACK or is_none(text) else _trait(one, text)
        sheet.revise(defense=replace(defense, discipline=trait))

    trait = Field(
        defense.discipline or _AS_ATTACK,
        set_trait,
        f"What she rolls when she is attacked and isn't striking: {defense_trait(one, Orders())}.",
        unused([_AS_ATTACK, *one.skills, *one.attributes, *present(defense.discipline)]),
        width=_TRAIT_WIDTH,
    )
    ddf = _factor_field(
        one,
        defense.ddf,
        lambda factor: sheet.revise(defense=replace(defense, ddf=factor)),
        "An attribute and armor, as in Health+2, to which her Scale is added. "
        "A plain number is all of it.",
    )
    return Row(
        "", [trait, ddf], _total(one, defense.ddf, "ddf"), ("Usual defense", "Protection (DDF)")
    )
