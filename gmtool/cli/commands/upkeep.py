"""The commands that change a character in play: `wound`, `heal`, `effect` and `advance`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from rich.text import Text

from gmtool.app import upkeep
from gmtool.app.campaign.naming import find_combatants
from gmtool.app.upkeep import Tracks
from gmtool.cli.games.options import game_options
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import RARE, EffectOptions, Words, argument, number, option, switch
from gmtool.cli.parse.effects import effect_request
from gmtool.cli.parse.names import key_and_rest
from gmtool.cli.parse.words import in_doubt
from gmtool.cli.parse.wounds import (
    MAX_WEEKS,
    names_and_rest,
    parse_cure,
    parse_wound,
    which_copy_error,
)
from gmtool.cli.typer_bridge import Group
from gmtool.core.combat.wounds import parse_boxes
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_PHRASE, Character
from gmtool.core.games.rules import Purchase
from gmtool.core.text.names import clean_name, fold
from gmtool.core.text.phrases import MAX_POINTS, as_number
from gmtool.render.sheets.upkeep import advanced_view, affected_view, tracks_view
from gmtool.render.terminal import View


def _parse_purchase(
    character: Character,
    trait: str,
    cost: int | None,
    named: Mapping[str, str | None],
    new: bool,
) -> Purchase | None:
    """`named` has what was typed for --perk, --gift and --power."""
    wanted = [name for name in (trait or None, *named.values()) if name is not None]
    if len(wanted) > 1 or (not wanted and (new or cost is not None)):
        message = "advance buys one TRAIT, --perk, --gift or --power."
        raise GmError("usage", message, "Try: advance NAME TRAIT")
    for kind, name in named.items():
        if name is not None:
            return Purchase(kind, clean_name(name, f"A {kind}", MAX_PHRASE), cost)
    if not trait:
        return None
    return replace(game_options(character.game).purchase(character, trait, new), cost=cost)


def _patients_and_rest(
    call: Invocation, words: Sequence[str], parse: Callable[[str], object]
) -> tuple[tuple[str, ...], str]:
    """Whom `wound` or `heal` is for, and its other words. A mob's bare name asks which copy."""
    with call.open() as campaign:
        name, rest = names_and_rest(campaign, words, parse)
        named = find_combatants(campaign, name)
        is_plural = fold(name) == fold(f"{named.group}s")
        if not named.is_mob or is_plural or len(named.keys) == 1:
            return named.keys, rest
        if not call.interactive:
            raise which_copy_error(campaign, named)
        copies = list(map(campaign.combatant, named.keys))
    from gmtool.cli.interviews.commands import ask_which_copy

    name = ask_which_copy(call, named.group or "", copies)
    with call.open() as campaign:
        return find_combatants(campaign, name).keys, rest


def wound(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [[N] LEVEL | MARGIN]")],
    boxes: Annotated[
        str | None, option("--set", "BOXES", "Overwrite the marks, Scratch first: 0/1/1/0/0.")
    ] = None,
) -> None:
    """Mark a wound, or show the wound track.

    gmtool wound shade very hurt
    gmtool wound brick 3
    gmtool wound shade,zip 2 scratches
    """
    keys, text = _patients_and_rest(call, words, parse_wound)
    with call.open() as campaign:
        result = Tracks(tuple(map(campaign.combatant, keys)))
        if text and boxes is not None:
            raise GmError("usage", "wound takes a level or --set, not both.", "Leave one out.")
        if boxes is not None:
            result = upkeep.set_wounds(campaign, keys, parse_boxes(boxes))
        elif text:
            level, times = parse_wound(text)
            if level:
                result = upkeep.wound(campaign, keys, level, times)
            else:
                result = replace(result, summary=f"A margin of {as_number(text)} is no wound")
    call.show(tracks_view(result))


def heal(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [LEVEL | scratches | all]")],
    result: Annotated[
        str | None, option("--result", "RUNG", "A medical roll: Good or better lowers every wound.")
    ] = None,
    weeks: Annotated[
        int | None, number("--weeks", 1, MAX_WEEKS, "Rest, for one level a week.")
    ] = None,
    force: Annotated[bool, switch("--force", "Let rest mend Near Death.", RARE)] = False,
) -> None:
    """Erase a box, or heal by care or rest.

    gmtool heal brick --result superb
    gmtool heal party scratches
    """
    parse = partial(parse_cure, result=result, weeks=weeks)
    keys, text = _patients_and_rest(call, words, parse)
    with call.open() as campaign:
        campaign.combatant(keys[0])  # A game with no wounds is refused before its words are.
        if not text and result is None and weeks is None:
            cures = ("scratches", "all", "--result good", "--weeks 1")
            lines = (["heal", *words, *cure.split()] for cure in cures)
            raise in_doubt("That doesn't say how much is healed.", lines)
        healed = upkeep.heal(campaign, keys, parse(text), force=force)
    call.show(tracks_view(healed))


def effect(
    call: Invocation,
    words: Annotated[list[str], argument("NAME [EFFECT [+N]]")],
    *,
    options: Annotated[EffectOptions, Group()],
) -> None:
    """Put a named modifier on someone's rolls.

    gmtool effect shade Blinded -2 --on attack --rounds 2
    gmtool effect baron Webbed --out
    gmtool effect brick Burning=scratch --rounds 3
    """
    with call.open() as campaign:
        request = effect_request(campaign, words, options)
        if request.effect:
            result = upkeep.put_effect(campaign, request.keys, request.effect)
        elif request.clear is not None:
            result = upkeep.clear_effects(campaign, request.keys, request.clear)
        else:
            result = upkeep.Affected(tuple(map(campaign.get, request.keys)))
    call.show(affected_view(result))


def advance(
    call: Invocation,
    words: Annotated[Words, argument("NAME [TRAIT]")] = None,
    cost: Annotated[int | None, number("--cost", 0, MAX_POINTS, "The GM's price.")] = None,
    perk: Annotated[str | None, option("--perk", "TEXT", "Buy a perk, for --cost.")] = None,
    power: Annotated[str | None, option("--power", "NAME", "Buy a new power.", RARE)] = None,
    gift: Annotated[str | None, option("--gift", "TEXT", "Buy a gift.", RARE)] = None,
    new: Annotated[
        bool, switch("--new", "A new trait, though its name is close to a trait's.", RARE)
    ] = False,
) -> None:
    """Spend points on a raise, or list the raises.

    An unknown TRAIT is a new discipline or skill. For --cost, naming a fault buys it off, and
    naming a power puts the points on it.
    With no TRAIT, it lists the raises and asks which to buy.

    gmtool advance shade
    gmtool advance shade driver
    """
    if not words and call.interactive:
        from gmtool.cli.interviews.commands import ask_who_advances

        words = ask_who_advances(call)
    if not words:
        raise GmError("usage", "advance needs a NAME.", "Try: advance shade")
    with call.open() as campaign:
        key, rest = key_and_rest(campaign, words, mobs=False)
        named = {"perk": perk, "gift": gift, "power": power}
        purchase = _parse_purchase(campaign.get(key), " ".join(rest), cost, named, new=new)
        result = upkeep.advance(campaign, key, purchase)
    if result.bought or not call.interactive:
        call.show(advanced_view(result))
        return
    from gmtool.cli.interviews.commands import ask_purchase

    bought = ask_purchase(call, key, result)
    call.show(advanced_view(bought) if bought else View({}, [Text("Bought nothing.")]))
