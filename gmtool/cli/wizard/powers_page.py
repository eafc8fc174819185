"""The screen for a character's powers and their secrets."""

import re
from dataclasses import replace

from gmtool.cli.wizard.form import Field, Page, Row, around, check_unique
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.powers import Power
from gmtool.core.errors import GmError
from gmtool.core.games.rules import F, with_bonuses
from gmtool.core.text.names import clean_name
from gmtool.core.text.numbers import MAX_POINTS, parse_number, plain_minus
from gmtool.core.text.phrases import quoted, signed

_TEXTS = (
    ("text", "Text", "What the player knows of the power."),
    ("gm_text", "GM only", "What only you know of the power, until you reveal it."),
    ("downside", "Downside", "The downside that the player knows."),
    ("gm_downside", "GM only", "The downside that only you know, until you reveal it."),
)
_BONUS = re.compile(r"(.+?)(?:\s*=\s*|\s+|(?=[+-]))([+-]?[0-9]+)\s*(?:,\s*|$)")


def powers_page(sheet: Worksheet[F]) -> Page:
    powers = sheet.character.powers

    def add(text: str) -> None:
        check_unique(name := clean_name(text, "A power's name"), (power.name for power in powers))
        sheet.revise(powers=(*powers, Power(name)))

    told = "Anything past human limits. Name it, then say what it does and what you keep secret."
    new = Row("Power", [Field("", add, told, blank="add a power")], heading=[""])
    return Page([*(row for power in powers for row in _power_rows(sheet, power)), new])


def _bonus_words(text: str) -> list[tuple[str, int]]:
    """`defense +1, aim=2` as targets and numbers."""
    words, rest = [], plain_minus(text).strip()
    while rest:
        if not (found := _BONUS.match(rest)):
            raise GmError(
                "bad_value",
                f"{quoted(rest)} isn't a target and a number.",
                "Write it like this: defense +1, brawn +2",
            )
        words.append((found[1], int(found[2])))
        rest = rest[found.end() :]
    return words


def _power_rows(sheet: Worksheet[F], power: Power) -> list[Row]:
    hero = sheet.character

    def put(new: Power) -> None:
        sheet.revise(powers=tuple(new if one == power else one for one in hero.powers))

    def rename(text: str) -> None:
        name = clean_name(text, "A power's name")
        check_unique(name, (one.name for one in hero.powers), power.name)
        put(replace(power, name=name))

    def text_row(part: str, label: str, told: str) -> Row:
        def accept(text: str) -> None:
            put(Power(**{**vars(power), part: text}))

        label = f"  {label}" if part in ("text", "downside") else f"    {label}"
        return Row(label, [Field(getattr(power, part), accept, told, blank="optional")])

    labels = "".join(f", {attack.label}" for attack in hero.attacks)
    bonuses = Field(
        ", ".join(f"{target} {signed(bonus)}" for target, bonus in power.bonuses.items()),
        lambda text: put(with_bonuses(hero, replace(power, bonuses={}), _bonus_words(text))),
        f"As in: defense +1, brawn +2. A bonus goes to defense, attack{labels} or an attribute.",
        blank="none",
    )
    price = Field(
        str(power.cost),
        lambda text: put(
            replace(power, cost=parse_number(text, "A price", -MAX_POINTS, MAX_POINTS))
        ),
        "Yours to name. It counts with gifts and faults.",
        around(power.cost, -MAX_POINTS, MAX_POINTS, str),
        width=10,
    )
    return [
        Row(
            "Power",
            [Field(power.name, rename)],
            heading=[""],
            remove=lambda: sheet.revise(powers=tuple(p for p in hero.powers if p != power)),
        ),
        *(text_row(*texts) for texts in _TEXTS),
        Row("  Bonuses", [bonuses]),
        Row("  Price", [price]),
    ]
