"""The screens for a Labyrinth Lord character: scores, then class and background."""

from collections.abc import Callable, Mapping
from functools import partial

from rich.text import Text

from gmtool.cli.games.labyrinth.options import GOLD, with_count
from gmtool.cli.games.options import optional_name
from gmtool.cli.games.wizard import GameWizard
from gmtool.cli.wizard.form import Action, Field, Page, Row, around, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.counters import HIT_POINTS, counter_named
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import MAX_LEVEL
from gmtool.core.games.labyrinth.rules import (
    ABILITY_WORDS,
    CLASSES,
    Adventurer,
    parse_class,
    parse_score,
    roll_scores,
    score_bonus,
)
from gmtool.core.text.phrases import parse_number, present, signed
from gmtool.render.terminal import QUIET, STRONG

_TRADES = "Blacksmith Brewer Carpenter Farmer Herbalist Hunter Mason Merchant Miner Sailor Scribe"


def _thrown(sheet: Worksheet[Adventurer]) -> dict[str, tuple[int, ...]]:
    """The dice of each score. They follow from the seed and the number of rerolls."""
    return roll_scores(sheet.context.dice, *present(sheet.remembered.get("rerolls")))


def _roll_again(sheet: Worksheet[Adventurer]) -> None:
    sheet.remembered["rerolls"] = (sheet.remembered.get("rerolls") or 0) + 1
    sheet.revise(scores={ability: sum(faces) for ability, faces in _thrown(sheet).items()})


def _scores_page(sheet: Worksheet[Adventurer]) -> Page:
    return Page([_score_row(sheet, name, ability) for name, ability in ABILITY_WORDS.items()])


def _score_row(sheet: Worksheet[Adventurer], name: str, ability: str) -> Row:
    scores, faces = sheet.character.scores, _thrown(sheet)[ability]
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
    if sum(faces) == score:
        remark.append(f"rolled {dice}")
    else:
        remark.append("typed", QUIET)
    return Row(
        ability.upper(),
        [field],
        remark,
        actions=[Action("r", "reroll", partial(_roll_again, sheet))],
    )


def _class_page(sheet: Worksheet[Adventurer]) -> Page:
    adventurer = sheet.character
    others = [other for other in sheet.others if isinstance(other, Adventurer)]

    def set_class(text: str) -> None:
        name = text.strip()
        sheet.revise(character_class=parse_class(name) if name else "")

    character_class = Field(
        adventurer.character_class,
        set_class,
        "One of the book's classes, or any other.",
        suggestions=unused([*CLASSES, *(other.character_class for other in others)], [""]),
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
        lambda text: sheet.revise(background=optional_name(text, "A background")),
        "One trade from before adventuring. It gives +1 on its tasks.",
        suggestions=unused([*_TRADES.split(), *(other.background for other in others)], [""]),
        blank="none",
    )
    bonus = f"{signed(adventurer.class_bonus)} on class tasks"
    return Page(
        [
            Row("Class", [character_class]),
            Row("Level", [level], bonus),
            Row("Background", [background]),
            _counter_row(sheet, "Hit points", HIT_POINTS, "Her maximum, as 8 or 1d8+1."),
            _counter_row(sheet, "Gold", GOLD, "A number, or dice such as 3d8x10."),
        ]
    )


def _counter_row(sheet: Worksheet[Adventurer], label: str, name: str, help_text: str) -> Row:
    adventurer = sheet.character
    counter = counter_named(adventurer.counters, name)

    def accept(text: str) -> None:
        if text.strip():
            sheet.put(with_count(adventurer, name, text, sheet.context.dice))
        else:
            sheet.revise(counters=tuple(kept for kept in adventurer.counters if kept != counter))

    shown = ""
    if counter:
        is_unhurt = name == HIT_POINTS and counter.value == counter.max
        shown = str(counter.value) if is_unhurt else counter.reading
    return Row(label, [Field(shown, accept, f"{help_text} count keeps it in play.", blank="none")])


class LabyrinthLordWizard(GameWizard[Adventurer]):
    notes_hold = "gear and spells"

    def pages(self) -> Mapping[str, Callable[[Worksheet[Adventurer]], Page]]:
        return {"Scores": _scores_page, "Class": _class_page}


WIZARD = LabyrinthLordWizard()
