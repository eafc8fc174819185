"""From `WHO TRAIT [DISCIPLINE] [±N…]` to a plan for each character named."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gmtool.app.campaign.naming import PARTY, Named, find, leave_out, split_name, standing
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.parse.rolls import Check, RollRequest, Sides, plan_checks, plan_one_off
from gmtool.core.combat.wounds import condition
from gmtool.core.dice.ladder import RUNG_WORDS, is_rung_word
from gmtool.core.dice.notation import parse_notation
from gmtool.core.dice.one_off import is_arithmetic, needs_no_character
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import GmError
from gmtool.core.games.characters import ABILITIES, Adventurer, Super
from gmtool.core.games.labyrinth import abilities as labyrinth
from gmtool.core.games.superfudge import traits as superfudge
from gmtool.core.text.names import ambiguous, best_matches, nearest, same_name, suggestion
from gmtool.core.text.numbers import SIGNS
from gmtool.core.text.phrases import listed, quoted


def character_checks(campaign: Campaign, request: RollRequest, sides: Sides) -> list[Check]:
    return plan_checks(sides, request, lambda words, side: _plan_side(campaign, words, side))


def _plan_side(campaign: Campaign, words: Sequence[str], request: RollRequest) -> list[RollPlan]:
    if needs_no_character(words):
        return [plan_one_off(words, request, campaign.settings)]
    name, rest = split_name(campaign, words)
    try:
        found = find(campaign, name)
    except GmError as error:
        if error.code != "unknown_name" or name.startswith("@"):
            raise
        if best_matches(name, RUNG_WORDS):
            return [plan_one_off(words, request, campaign.settings)]
        if close := nearest(name, RUNG_WORDS, 0.7):
            error.hint = f"Did you mean {listed(close, 'or')}?"
        raise
    traits, modifiers = _split_modifiers(rest)
    if not traits:
        raise GmError(
            "usage",
            f"{quoted(name)} needs a TRAIT to roll.",
            "Name one, as in: shade aim. For a fight's odds, use odds duel or odds fight.",
        )
    if request.force:
        keys = list(found.keys) if found.group == PARTY else _any_standing(campaign, found)
    else:
        keys = standing(campaign, found)
    if found.group == PARTY:
        plans = _party_plans(campaign, keys, traits, request)
    else:
        plans = [_plan(campaign, key, traits, request) for key in keys]
    return [replace(plan, terms=(*plan.terms, *modifiers)) for plan in plans]


def _any_standing(campaign: Campaign, found: Named) -> list[str]:
    return [key for key in found.keys if campaign.is_standing(key)] or list(found.keys)


def _split_modifiers(words: Sequence[str]) -> tuple[list[str], list[Term]]:
    traits: list[str] = []
    numbers: list[str] = []
    for word in words:
        plain = word.startswith("@") or not is_arithmetic(word)
        (traits if plain else numbers).append(word)
    # An unsigned number is a bonus, unless the word before it was its sign.
    signed = [
        word if word[0] in SIGNS or (at and numbers[at - 1][-1] in SIGNS) else f"+{word}"
        for at, word in enumerate(numbers)
    ]
    notation = parse_notation(" ".join(signed))
    if notation.pools or notation.coins:
        raise GmError(
            "bad_notation",
            "A character's roll takes only numbers as modifiers.",
            "Use --coins N for coins, --method for other dice, and --dice for real ones.",
        )
    return traits, [Term("modifier", "modifier", number) for number in notation.numbers]


def _party_plans(
    campaign: Campaign, keys: Sequence[str], traits: list[str], request: RollRequest
) -> list[RollPlan]:
    """Whoever lacks the discipline rolls without it; whoever lacks the trait is left out."""
    plans: dict[str, RollPlan] = {}
    errors: list[GmError] = []
    for key in keys:
        try:
            plans[key] = _plan(campaign, key, traits, request)
        except GmError as error:
            if error.code not in ("unknown_name", "wrong_game"):
                raise
            errors.append(error)
    if not plans:
        close = (error for error in errors if error.hint.startswith("Did you mean"))
        raise next(close, errors[0])
    for key in keys if len(traits) > 1 else ():
        if key not in plans and campaign.get(key).game in {
            campaign.get(able).game for able in plans
        }:
            try:
                plans[key] = _plan(campaign, key, traits[:1], request)
            except GmError:
                continue
            campaign.note(f"{campaign.name(key)} rolls without {quoted(' '.join(traits[1:]))}.")
    leave_out(campaign, [key for key in keys if key not in plans], f"no {quoted(traits[0])}")
    return [plans[key] for key in keys if key in plans]


def _plan(campaign: Campaign, key: str, traits: list[str], request: RollRequest) -> RollPlan:
    character, rules = campaign.get(key), request.house_rules(campaign.settings)
    if isinstance(character, Super):
        if not campaign.is_standing(key) and not request.force:
            raise GmError(
                "against_rules",
                f"{character.name} is {condition(character.wounds)}, and can't act.",
                "Add --force to roll anyway.",
            )
        if request.ladder is not None and rules.ladder != "standard":
            campaign.note("SuperFudge characters always use the standard ladder (R3).")
        plan = _super_plan(character, traits, request, rules.method)
        if not any(term.kind == "attribute" for term in plan.terms):
            campaign.note("No attribute was named, so only the coins count. --amend can add one.")
    else:
        if request.coins is not None:
            superfudge.need_super(character, "coins")
        ability, experience = _ability_and_experience(campaign, character, traits)
        plan = labyrinth.check_plan(
            character, ability, experience, rules.method, rules.ladder, request.scale
        )
    return replace(plan, roller=campaign.roller(key))


def _named_traits(owner: str, words: list[str], *groups: Iterable[str]) -> list[list[str]]:
    """Sort words into the groups of traits that they name. A trait may span several words.

    A word that fits two groups goes to one that is still empty, so `br` after `aim` is Brawler.
    """
    choices = [list(group) for group in groups]
    everything = [name for group in choices for name in group]
    named: list[list[str]] = [[] for _ in choices]
    while words:
        sizes = range(len(words), 1, -1)
        size = next((n for n in sizes if same_name("".join(words[:n]), everything)), 1)
        text, words = " ".join(words[:size]), words[size:]
        wanted = [name for at, group in enumerate(choices) if not named[at] for name in group]
        matches = best_matches(text, wanted) or best_matches(text, everything)
        if not named[0]:
            matches = [match for match in matches if match in choices[0]] or matches
        if len(set(matches)) > 1:
            raise ambiguous(text, dict.fromkeys(matches))
        if not matches:
            difficulty = f"A difficulty follows vs: vs {text}" if is_rung_word(text) else ""
            hint = difficulty or suggestion(text, everything)
            raise GmError("unknown_name", f"{owner} has no {quoted(text)}.", hint)
        homes = [at for at, group in enumerate(choices) if matches[0] in group]
        named[min(homes, key=lambda at: len(named[at]))].append(matches[0])
    return named


def _super_plan(hero: Super, traits: list[str], request: RollRequest, method: str) -> RollPlan:
    if request.scale:
        raise GmError(
            "wrong_game",
            f"--scale is a Labyrinth Lord ruling, and {hero.name} plays SuperFudge.",
            f"Use a modifier, such as {-request.scale:+d}.",
        )
    words = superfudge.ATTRIBUTE_WORDS
    attributes, disciplines = _named_traits(hero.name, traits, words, hero.disciplines)
    if len(attributes) > 1 or len(disciplines) > 1:
        raise GmError(
            "against_rules",
            "A roll takes one attribute and one discipline (R5).",
            "Pick one of each. --coins N sets any number of coins.",
        )
    attribute = words[attributes[0]] if attributes else None
    discipline = disciplines[0] if disciplines else None
    return superfudge.check_plan(
        hero, attribute, discipline, method, request.coins, request.no_penalty
    )


def _ability_and_experience(
    campaign: Campaign, adventurer: Adventurer, traits: list[str]
) -> tuple[str, labyrinth.Experience | None]:
    kinds = labyrinth.experience_words(adventurer)
    abilities, claims = _named_traits(adventurer.name, traits, labyrinth.ABILITY_WORDS, kinds)
    if len(abilities) != 1:
        raise GmError(
            "usage",
            f"A roll for {adventurer.name} takes one ability.",
            f"Name {listed(map(str.upper, ABILITIES), 'or')}.",
        )
    claimed = sorted({kinds[claim] for claim in claims}, key=lambda kind: kind != "class")
    if len(claimed) > 1:
        campaign.note("Class and background don't stack (R21), so only the better counts.")
    return labyrinth.ABILITY_WORDS[abilities[0]], claimed[0] if claimed else None
