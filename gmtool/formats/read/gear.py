"""The weapons and armor that a Fudge sheet lists, where it gives no attacks or defense."""

import re
from collections.abc import Iterator, Sequence

from gmtool.core.games.characters import Combatant
from gmtool.core.value_class import value_class
from gmtool.formats.escapes import literal
from gmtool.formats.read.clues import LOOSE, Clue
from gmtool.formats.read.drafts import SheetDraft
from gmtool.formats.read.labels import key_for
from gmtool.formats.read.values import RANKED, is_blank, split_list

WEAPONS = re.compile(r"(?:(?:melee|ranged|missile) )?weapons?(?:$|: *(?P<items>.*))", re.I)
ARMOR = re.compile(r"armou?r(?:$|: *(?P<items>.*))", re.I)
_PLAIN = re.compile(
    r"(?P<name>[^\W\d][^:()\[\]+=]{0,39}?)?:? {0,2}[(\[]?(?P<total>[od]df[ :=]{0,2})?"
    r"(?P<bonus>(?(total)[-+]?|[-+])\d)(?: (?:to )?(?:damage|dmg|armou?r|[od]df))?[)\]]?\.?",
    re.I,
)


@value_class
class Gear:
    """A name and one number, and nothing else: `Broadsword (+3)`."""

    name: str
    bonus: int
    is_total: bool
    """The number is the whole damage factor, as in `Broadsword (ODF 4)`."""


def plain_gear(text: str) -> Gear | None:
    if match := _PLAIN.fullmatch(text):
        return Gear(literal(match["name"] or ""), int(match["bonus"]), bool(match["total"]))
    return None


def _under(heading: Clue, below: Sequence[Clue], *, worded_skills: bool) -> Iterator[Clue]:
    """The clues on the lines that follow a heading with no gap, up to the next label."""
    line = heading.line
    for clue in below:
        # Where skills have ladder words, `Sword +3` under Weapons is no skill.
        unworded = worded_skills and clue.key == "skills" and not RANKED.search(clue.value)
        labeled = key_for(clue.source.partition(":")[0])
        if clue.line > line + 1 or labeled or not (clue.key == LOOSE or unworded):
            return
        line = clue.line
        yield clue


def gear_items(draft: SheetDraft, label: re.Pattern[str]) -> Iterator[tuple[Clue, list[str]]]:
    """Each clue that has the label or stands under it, with the items in it."""
    clues = list(draft.clues)
    worded_skills = any(clue.key == "skills" and RANKED.search(clue.value) for clue in clues)
    for at, clue in enumerate(clues):
        unplaced = clue.key == LOOSE or (clue.key == "skills" and not RANKED.search(clue.value))
        match = label.fullmatch(clue.source) if unplaced else None
        if match and not match["items"]:
            for item in _under(clue, clues[at + 1 :], worded_skills=worded_skills):
                yield item, split_list(item.source)
        elif match and not is_blank(match["items"]):
            yield clue, split_list(match["items"])


def unlist_gear(draft: SheetDraft) -> None:
    """Takes back the gear that stood so close to a list of skills as to be taken for some."""
    for clue, _ in [*gear_items(draft, WEAPONS), *gear_items(draft, ARMOR)]:
        if clue.key == "skills":
            draft.withdraw(clue)
            draft.keep(clue)


def warn_if_unarmed(draft: SheetDraft, hero: Combatant) -> None:
    """Warns of a sheet that lists weapons, and from which no attack was read."""
    if hero.attacks or any(power.attack for power in hero.powers):
        return
    if weapons := list(gear_items(draft, WEAPONS)):
        draft.warn(
            weapons[0][0].line,
            f"No attack came of the weapons, so {hero.name} will fight unarmed until edited. "
            "edit --attack adds one.",
        )
