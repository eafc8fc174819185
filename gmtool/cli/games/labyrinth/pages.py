"""The screens for a Labyrinth Lord character: scores, then class and background."""

from rich.text import Text

from gmtool.cli.parse.sheets import SheetChanges
from gmtool.cli.wizard.form import Action, Field, Page, Row, around, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import Adventurer
from gmtool.core.games.labyrinth.abilities import (
    ABILITY_WORDS,
    CLASSES,
    MAX_LEVEL,
    parse_score,
    score_bonus,
)
from gmtool.core.text.numbers import parse_number
from gmtool.core.text.phrases import signed
from gmtool.render.terminal import QUIET, STRONG

_TRADES = "Blacksmith Brewer Carpenter Farmer Herbalist Hunter Mason Merchant Miner Sailor Scribe"


def scores_page(sheet: Worksheet) -> Page:
    return Page([_score_row(sheet, name, ability) for name, ability in ABILITY_WORDS.items()])


def _score_row(sheet: Worksheet, name: str, ability: str) -> Row:
    scores, faces = sheet.adventurer.scores, sheet.thrown[ability]
    score, bonus = scores[ability], score_bonus(scores[ability])
    field = Field(
        str(score),
        lambda text: sheet.revise(scores={**scores, ability: parse_score(text, ability)}),
        f"{name}. Keep it or type 3 to 18. A space moves on, as in 15 11 10 8 15 10.",
        around(score, 3, 18, str),
        width=8,
        ends_at_space=True,
    )
    word = rung_word(bonus, sheet.settings.ladder)
    remark = Text.assemble(f"{signed(bonus):>2}  ", (f"{word:<11}", STRONG))
    if not sheet.is_new:
        return Row(ability.upper(), [field], remark)
    dice = " ".join(f"[{face}]" for face in faces)
    remark.append(*((f"rolled {dice}", "") if sum(faces) == score else ("typed", QUIET)))
    return Row(ability.upper(), [field], remark, actions=[Action("r", "reroll", sheet.roll_again)])


def class_page(sheet: Worksheet) -> Page:
    adventurer = sheet.adventurer
    others = [one for one in sheet.others if isinstance(one, Adventurer)]
    calling = Field(
        adventurer.character_class,
        lambda text: sheet.apply(SheetChanges(character_class=text)),
        "One of the book's classes, or any other.",
        suggestions=unused([*CLASSES, *(one.character_class for one in others)], [""]),
        blank="none",
    )
    level = Field(
        str(adventurer.level),
        lambda text: sheet.revise(level=parse_number(text, "A level", 1, MAX_LEVEL)),
        "A class task gets +1, and another +1 for every three levels.",
        around(adventurer.level, 1, MAX_LEVEL, str),
        width=8,
    )
    background = Field(
        adventurer.background,
        lambda text: sheet.apply(SheetChanges(background=text)),
        "One trade from before adventuring. It gives +1 on its tasks.",
        suggestions=unused([*_TRADES.split(), *(one.background for one in others)], [""]),
        blank="none",
    )
    bonus = f"{signed(1 + adventurer.level // 3)} on class tasks"
    return Page(
        [Row("Class", [calling]), Row("Level", [level], bonus), Row("Background", [background])]
    )
