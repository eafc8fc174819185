"""The commands that change a character in play: wounds, effects, bleeds and raises."""

from typing import Annotated

from rich.text import Text

from gmtool.app.games import labyrinth as bleeding
from gmtool.app.upkeep import advancement, effects, wounds
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import RARE, Words, argument, number, option, switch
from gmtool.cli.parse import upkeep as choices
from gmtool.core.combat.effects import MAX_ROUNDS
from gmtool.core.errors import GmError
from gmtool.core.text.numbers import MAX_POINTS
from gmtool.render.sheets.upkeep import advanced_view, affected_view, bled_view, tracks_view
from gmtool.render.terminal import View


def _one_copy(call: Invocation, words: list[str]) -> list[str]:
    """On a terminal, a mob's name asks which copy."""
    copies = choices.copies_named(call.context, words) if call.interactive else None
    if copies is None:
        return words
    from gmtool.cli.interviews.upkeep import which_copy

    return [which_copy(call, copies), *copies.rest]


def wound(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [LEVEL | MARGIN]")],
    boxes: Annotated[
        str | None, option("--set", "BOXES", "Overwrite the marks, Scratch first: 0/1/1/0/0.")
    ] = None,
) -> None:
    """Mark a wound, or show the wound track.

    gmtool wound shade very hurt
    gmtool wound brick 3
    """
    call.show(tracks_view(wounds.wound(call.context, _one_copy(call, words), boxes)))


def heal(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [LEVEL | scratches | all]")],
    result: Annotated[
        str | None, option("--result", "RUNG", "A medical roll: Good or better lowers every wound.")
    ] = None,
    weeks: Annotated[int | None, number("--weeks", 1, 999, "Rest, for one level a week.")] = None,
    force: Annotated[bool, switch("--force", "Let rest mend Near Death.", RARE)] = False,
) -> None:
    """Erase a box, or heal by care or rest.

    gmtool heal brick --result superb
    gmtool heal party scratches
    """
    call.show(tracks_view(wounds.heal(call.context, _one_copy(call, words), result, weeks, force)))


def effect(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [EFFECT [+N]]")],
    on: Annotated[
        str | None, option("--on", "ROLLS", "attack, defense or all (the default).")
    ] = None,
    rounds: Annotated[
        int | None, number("--rounds", 1, MAX_ROUNDS, "Last N rounds, this one included.")
    ] = None,
    clear: Annotated[bool, switch("--clear", "End that effect, or all of hers.")] = False,
) -> None:
    """Put a named modifier on someone's rolls.

    gmtool effect shade Blinded -2 --on attack --rounds 2
    """
    call.show(affected_view(effects.effect(call.context, words, on, rounds, clear)))


def bleed(
    call: Invocation,
    words: Annotated[list[str], argument("NAME ABILITY")],
    until: Annotated[
        str, option("--until", "TEXT", "A span: it then lasts until you restore it.")
    ] = "",
    restore: Annotated[bool, switch("--restore", "Lift that ability's bleeds, or all.")] = False,
) -> None:
    """Labyrinth Lord: lower an ability to succeed with no roll.

    gmtool bleed borin str
    gmtool bleed mira int --until "the new moon"
    """
    call.show(bled_view(bleeding.bleed(call.context, words, until, restore)))


def advance(
    call: Invocation,
    words: Annotated[Words, argument("NAME [TRAIT]")] = None,
    cost: Annotated[int | None, number("--cost", 0, MAX_POINTS, "The GM's price.")] = None,
    perk: Annotated[str | None, option("--perk", "TEXT", "Buy a perk, for --cost.")] = None,
    gift: Annotated[str | None, option("--gift", "TEXT", "Buy a gift, for --cost.", RARE)] = None,
    new: Annotated[
        bool, switch("--new", "A new discipline, though its name is close to a trait's.", RARE)
    ] = False,
) -> None:
    """Spend Fudge points on a raise, or list the raises.

    An unknown TRAIT is a new discipline. Naming a fault buys it off, for --cost.
    With no TRAIT, it lists the raises and asks which to buy.

    gmtool advance shade
    gmtool advance shade driver
    """
    if not words and call.interactive:
        from gmtool.cli.interviews.upkeep import whose_raises

        words = whose_raises(call)
    if not words:
        raise GmError("usage", "advance needs a NAME.", "Try: advance shade")
    result = advancement.advance(call.context, words, cost, perk, gift, new)
    if result.bought or not call.interactive:
        call.show(advanced_view(result))
        return
    from gmtool.cli.interviews.upkeep import purchase

    bought = purchase(call, words, result)
    call.show(advanced_view(bought) if bought else View({}, [Text("Bought nothing.")]))
