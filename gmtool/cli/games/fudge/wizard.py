"""The wizard's screens for a standard Fudge character: traits, attacks and defense."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal

from rich.console import RenderableType
from rich.text import Text

from gmtool.cli.games.fudge.options import factor_meant, parse_attack, with_ratings
from gmtool.cli.games.wizard import GameWizard
from gmtool.cli.wizard.form import Field, Page, Row, around, unused
from gmtool.cli.wizard.pages import LABEL_WIDTH, attack_row, free_label, new_attack_row, quirks_page
from gmtool.cli.wizard.powers import powers_page
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import Attack, Factor, Orders, factor_text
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
from gmtool.core.text.names import is_none, nearest, same_name, trait_name
from gmtool.core.text.phrases import parse_number, present, quoted, signed
from gmtool.render.terminal import QUIET, STRONG, Flow

Part = Literal["attributes", "skills"]

_STOCK = {
    "attributes": "Charisma, Luck, Speed, Stamina, Wits",
    "skills": "Bow, Brawling, Climbing, Dodge, First Aid, Guns, Haggling, Knife, Lore, "
    "Persuasion, Riding, Stealth, Survival, Swimming, Sword, Tracking",
}
_NAME_WIDTH = 26


def _known(sheet: Worksheet[FudgeCharacter], part: Part) -> list[str]:
    """Those that she lacks: the campaign's own first, then the stock ones."""
    others = (one for one in sheet.others if isinstance(one, FudgeCharacter))
    known = sorted(name for one in others for name in getattr(one, part))
    return unused([*known, *_STOCK[part].split(", ")], sheet.character.traits)


def _free_name(one: FudgeCharacter, text: str, own: str | None = None) -> str:
    name = trait_name(text)
    if twin := same_name(name, (other for other in one.traits if other != own)):
        kind = "attributes" if twin in one.attributes else "skills"
        message = f"{twin} is one of her {kind} already."
        raise GmError("duplicate_name", message, "Move to it, or use another name.")
    return name


def _rating_field(sheet: Worksheet[FudgeCharacter], name: str, told: str) -> Field:
    one, start = sheet.character, sheet.start
    first = start.traits.get(name, 0) if isinstance(start, FudgeCharacter) else 0
    # The two ends of the ladder are for typing, which leaves room to show the rest in a line.
    reach = (*sorted(LADDERS[one.ladder])[1:-1], one.traits[name], first)
    return Field(
        rung_word(one.traits[name], one.ladder),
        lambda text: sheet.put(with_ratings(one, {name: text}, as_skills=False)),
        told,
        [rung_word(rung, one.ladder) for rung in range(min(reach), max(reach) + 1)],
        width=17,
    )


def _own_row(sheet: Worksheet[FudgeCharacter], part: Part, name: str) -> Row:
    """For a trait that can be renamed or removed."""
    one = sheet.character

    def rename(text: str) -> None:
        sheet.put(with_trait_renamed(one, name, _free_name(one, text, name)))

    def remove() -> None:
        sheet.revise(**{part: {n: r for n, r in getattr(one, part).items() if n != name}})

    used = name in (one.defense.trait, *(attack.attribute for attack in one.all_attacks))
    told = "An attack or the defense uses it, and is Poor if you remove it." if used else ""
    fields = [
        Field(name, rename, told, suggestions=_known(sheet, part), width=_NAME_WIDTH),
        _rating_field(sheet, name, f"A check of {name} adds the dice to this."),
    ]
    return Row("", fields, f"{signed(one.traits[name]):>2}", remove=remove)


def _new_row(sheet: Worksheet[FudgeCharacter], part: Part, blank: str, told: str) -> Row:
    one = sheet.character

    def add(text: str) -> None:
        name, equals, rung = text.rpartition("=")
        if not equals:
            # "Sword great" is how it is said, and no trait ends with a ladder word.
            words = text.split()
            cuts = [n for n in (-2, -1) if words[:n] and is_rung_word(" ".join(words[n:]))]
            name, rung = text, "Fair"
            if cuts:
                name, rung = " ".join(words[: cuts[0]]), " ".join(words[cuts[0] :])
            elif words[1:] and (close := nearest(words[-1], LADDERS[one.ladder].values(), 0.8)):
                hint = f"Did you mean {close[0]}? If it is part of the name, end with =Fair."
                raise GmError("bad_value", f"{quoted(words[-1])} isn't a ladder word.", hint)
        sheet.put(with_ratings(one, {_free_name(one, name): rung}, as_skills=part == "skills"))

    suggestions = _known(sheet, part)
    return Row("", [Field("", add, told, suggestions=suggestions, blank=blank, width=_NAME_WIDTH)])


def attributes_page(sheet: Worksheet[FudgeCharacter]) -> Page:
    one = sheet.character
    everyones = [name for name in one.attributes if same_name(name, sheet.settings.attributes)]
    told = "Fair is an ordinary person's. gmtool config attributes changes the campaign's list."
    rows = [
        Row(
            name,
            [replace(_rating_field(sheet, name, told), spread=True)],
            f"{signed(one.attributes[name]):>2}",
        )
        for name in everyones
    ]
    scale = Field(
        signed(one.scale),
        lambda text: sheet.revise(scale=parse_number(text, "Scale", -MAX_SCALE, MAX_SCALE)),
        "Her size and strength beside a human's, which is 0. It adds to both damage factors.",
        around(one.scale, -MAX_SCALE, MAX_SCALE),
        width=8,
    )
    new = _new_row(sheet, "attributes", "add an attribute", "One that only she has, if any.")
    hers = [name for name in one.attributes if name not in everyones]
    own = [*(_own_row(sheet, "attributes", name) for name in hers), new]
    own[0] = replace(own[0], label="Her own", heading=[""])
    return Page([*rows, Row("Scale", [scale]), *own])


def skills_page(sheet: Worksheet[FudgeCharacter]) -> Page:
    told = "Any name will do, and a rating can follow it: Sword great. One that she lacks is Poor."
    rows = [_own_row(sheet, "skills", name) for name in sheet.character.skills]
    rows.append(_new_row(sheet, "skills", "add a skill", told))
    rows[0] = replace(rows[0], heading=("Skill", "Rating"))
    return Page(rows)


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
    rolled = [*(attack.attribute for attack in one.attacks), *present(one.defense.trait)]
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
        sheet.revise(defense=replace(defense, trait=trait))

    trait = Field(
        defense.trait or _AS_ATTACK,
        set_trait,
        f"What she rolls when she is attacked and isn't striking: {defense_trait(one, Orders())}.",
        unused([_AS_ATTACK, *one.skills, *one.attributes, *present(defense.trait)]),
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


class FudgeWizard(GameWizard[FudgeCharacter]):
    rated_kind = "a trait"
    own_targets = FACTORS
    attack_help = "The skill that she rolls, then its damage factor, as in: Sorcery, Willpower+2"

    def pages(self) -> Mapping[str, Callable[[Worksheet[FudgeCharacter]], Page]]:
        return {
            "Attributes": attributes_page,
            "Skills": skills_page,
            "Gifts": partial(quirks_page, priced=False),
            "Combat": combat_page,
            "Powers": partial(powers_page, priced=False),
        }

    def spending(self, sheet: Worksheet[FudgeCharacter]) -> list[RenderableType]:
        parts = zip(("attributes", "skills"), sheet.character.levels, ("Fair", "Poor"), strict=True)
        spent = [
            Text.assemble(f"{part} ", (str(levels), STRONG), (f" from {start}", QUIET))
            for part, levels, start in parts
        ]
        return [Flow(Text("Levels spent: "), spent)]

    def attack_typed(self, attack: Attack) -> str:
        return ", ".join(present(attack.attribute, factor_typed(attack.odf)))


WIZARD = FudgeWizard()
