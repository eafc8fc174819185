"""The commands that change a character in play: `wound`, `heal`, `effect` and `advance`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from rich.text import Text

from gmtool.app import upkeep
from gmtool.app.campaign.naming import Named, find, find_combatants, find_one, party_or_one
from gmtool.app.campaign.opened import Campaign
from gmtool.app.upkeep import Cure, Tracks
from gmtool.cli.games.options import game_options
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import RARE, EffectOptions, Words, argument, number, option, switch
from gmtool.cli.parse.effects import effect_request
from gmtool.cli.parse.names import key_and_rest, split_name
from gmtool.cli.typer_bridge import Group
from gmtool.core.combat.wounds import parse_boxes, parse_level, wound_for_margin
from gmtool.core.dice.ladder import is_rung_word, rung_value
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_PHRASE, Character
from gmtool.core.games.rules import Purchase
from gmtool.core.text.names import clean_name, fold
from gmtool.core.text.phrases import MAX_POINTS, as_number
from gmtool.render.sheets.upkeep import advanced_view, affected_view, tracks_view
from gmtool.render.terminal import View


def _name_and_rest(campaign: Campaign, words: Sequence[str]) -> tuple[str, str]:
    name, rest = split_name(campaign, words)
    if len(words) > 1 and not rest and as_number(words[-1]) is not None:
        name, rest = " ".join(words[:-1]), words[-1:]  # A last number is a margin.
    return name, " ".join(rest)


def _parse_cure(text: str, result: str | None, weeks: int | None) -> Cure:
    if result is None and is_rung_word(text):
        text, result = "", text
    if [bool(text), result is not None, weeks is not None].count(True) != 1:
        message = "heal needs one of LEVEL, scratches, all, --result RUNG or --weeks N."
        raise GmError("usage", message, "Try: heal brick --result good")
    if not text or fold(text) == "all":
        return Cure(None if result is None else rung_value(result), weeks)
    try:
        return Cure(erase="scratches" if fold(text) == "scratches" else parse_level(text))
    except GmError as error:
        error.hint += " heal also takes scratches, all, --result RUNG or --weeks N."
        raise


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


def _name_or_ask_copy(call: Invocation, words: Sequence[str]) -> tuple[str, str]:
    """The name that `words` open with, and the rest. On a terminal, a mob asks which copy."""
    with call.open() as campaign:
        name, rest = _name_and_rest(campaign, words)
        named = find(campaign, name) if call.interactive else Named(())
        copies = [campaign.combatant(key) for key in named.keys if named.is_mob]
    if len(copies) < 2:
        return name, rest
    from gmtool.cli.interviews.commands import ask_which_copy

    return ask_which_copy(call, named.group or "", copies), rest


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
    name, text = _name_or_ask_copy(call, words)
    with call.open() as campaign:
        key, margin = find_one(campaign, name), as_number(text)
        result = Tracks((campaign.combatant(key),))
        if text and boxes is not None:
            raise GmError("usage", "wound takes a level or --set, not both.", "Leave one out.")
        if boxes is not None:
            result = upkeep.set_wounds(campaign, key, parse_boxes(boxes))
        elif text:
            level = parse_level(text) if margin is None else wound_for_margin(margin)
            if level:
                result = upkeep.wound(campaign, key, level)
            else:
                result = replace(result, summary=f"A margin of {margin} is no wound")
    call.show(tracks_view(result))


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
    name, text = _name_or_ask_copy(call, words)
    with call.open() as campaign:
        keys = party_or_one(campaign, find_combatants(campaign, name))
        campaign.combatant(keys[0])  # A game with no wounds is refused before its words are.
        healed = upkeep.heal(campaign, keys, _parse_cure(text, result, weeks), force=force)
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
