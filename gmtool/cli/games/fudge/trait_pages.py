"""The screens where a Fudge character's attributes and skills are rated."""

from dataclasses import replace
from typing import Literal

from gmtool.cli.games.fudge.options import with_ratings
from gmtool.cli.wizard.form import Field, Page, Row, around, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.dice.ladder import LADDERS, is_rung_word, rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.fudge.revising import with_trait_renamed
from gmtool.core.games.fudge.traits import MAX_SCALE, FudgeCharacter
from gmtool.core.text.names import nearest, same_name, trait_name
from gmtool.core.text.numbers import parse_number
from gmtool.core.text.phrases import quoted, signed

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

    used = name in (one.defense.discipline, *(attack.attribute for attack in one.all_attacks))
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
