"""What can come next among a command's words."""

from collections.abc import Callable
from dataclasses import replace

from gmtool.cli.completion import campaign_words
from gmtool.cli.completion.campaign_words import (
    CampaignWords,
    can_fight,
    earns_points,
    has_karma,
    has_powers,
)
from gmtool.cli.completion.line import Line, game_values
from gmtool.cli.completion.offers import (
    Offer,
    Source,
    behind,
    either,
    names_from,
    nothing,
    or_after_colon,
    pairs,
    paths,
    rungs,
    several,
    shells,
    sides,
    tactics,
    versus,
    words_from,
    wound_levels,
)
from gmtool.cli.parse.uses import power_and_rest
from gmtool.cli.registry import command_for
from gmtool.core.dice.one_off import needs_no_character
from gmtool.core.games.characters import SIDES, Combatant
from gmtool.core.games.rules import rules_of
from gmtool.core.settings import SETTING_CHOICES, settings_of
from gmtool.core.text.names import best_matches
from gmtool.render.rules import topics

_Grammar = Callable[[Line], Source]
"""What a command can take next, given its line so far."""


def _rollers(known: CampaignWords, groups: bool) -> Source:
    """A name that reads as dice or a ladder word needs its @."""
    names = known.names(groups=groups)
    return lambda typed: [
        replace(offer, word=f"@{offer.word}") if needs_no_character([offer.text]) else offer
        for offer in names(typed)
    ]


def _roll(line: Line) -> Source:
    known, lowered = line.known, [word.lower() for word in line.words]
    opposed = "vs" in lowered
    side = line.words[lowered.index("vs") + 1 :] if opposed else line.words
    against = nothing if opposed else versus
    if not side:
        rollers = known.named(line.name) if opposed else []
        ladder = known.settings.ladder
        if rollers:
            ladder = rules_of(rollers[0].game).ladder(ladder)
        return either(
            rungs(line.options.get("--ladder") or ladder),
            _rollers(known, groups=False) if opposed else several(_rollers(known, groups=True)),
        )
    if needs_no_character(side):
        return against
    name, traits = known.split(side)
    kinds = known.attributes(name), known.specialties(name)
    rated, everything = known.rated(name), either(*kinds, against if traits else nothing)
    # A roll takes one trait of each kind, and only one that has a rating.
    named = [offer for word in traits if word[:1].isalpha() for offer in either(*kinds)(word)[:1]]
    used = {offer.about for offer in named}
    if set(named) & set(rated("")):
        used |= {offer.about for offer in rated("")}
    return lambda typed: [offer for offer in everything(typed) if offer.about not in used]


def _attack(line: Line) -> Source:
    if any(word.lower() != "vs" for word in line.rest):
        return nothing
    targets = several(line.known.combatants())
    if not line.words:
        return several(or_after_colon(line.known.combatants(), line.known.attacks))
    names = line.known.combatants()
    attacker = {offer.word for offer in names(line.name) or names(line.name.rpartition(":")[0])}
    if len(attacker) != 1:
        return targets
    return lambda typed: [offer for offer in targets(typed) if offer.word not in attacker]


def _name_then(names: Callable[[CampaignWords], Source], word: _Grammar) -> _Grammar:
    """A name, and then one more word."""

    def source(line: Line) -> Source:
        if not line.words:
            return names(line.known)
        return nothing if line.rest else word(line)

    return source


def _any_number_of(names: Callable[[CampaignWords], Source]) -> _Grammar:
    """Any number of names, each once."""

    def source(line: Line) -> Source:
        offers = several(names(line.known))
        return lambda typed: [offer for offer in offers(typed) if offer.text not in line.words]

    return source


def traits_to_advance(known: CampaignWords, name: str) -> Source:
    return either(known.attributes(name), known.specialties(name), known.faults(name))


def _use(line: Line) -> Source:
    known = line.known
    if not line.words:
        return several(or_after_colon(known.names(has_powers), known.powers))
    words = list(line.rest)
    if ":" in line.name and not known.names()(line.name):
        words.insert(0, line.name.rpartition(":")[2])
    if not words:
        return known.powers(line.name)
    users = [character for character in known.named(line.name) if isinstance(character, Combatant)]
    power = users[0].power(power_and_rest(users[0], words)[0]) if users else None
    for_others = power and campaign_words.is_for_others(power)
    if not for_others or "--off" in line.options:
        return nothing
    return _any_number_of(CampaignWords.combatants)(replace(line, words=words))


def _changing_sides(line: Line) -> Source:
    if line.words[1:] and line.words[-1].lower() in SIDES:
        return nothing
    return either(sides if line.words else nothing, _any_number_of(CampaignWords.fighters)(line))


def _effects(line: Line) -> Source:
    return names_from(
        effect.name for character in line.known.named(line.name) for effect in character.effects
    )


def _ratings(line: Line) -> Source:
    return game_values(line, "") or nothing


def _joining(line: Line) -> Source:
    if "--new" in line.options:
        return _ratings(line) if line.words else nothing
    sheets = line.known.names(can_fight, fighters=False, groups=True)
    return _any_number_of(lambda known: either(sheets, campaign_words.encounters(known)))(line)


def _encounter(line: Line) -> Source:
    if not line.words:
        return campaign_words.encounters(line.known)
    return _joining(replace(line, words=line.words[1:] if "--new" in line.options else line.words))


def _config(line: Line) -> Source:
    if not line.words:
        return words_from(settings_of(line.known.games))
    keys = best_matches(line.words[0], SETTING_CHOICES)
    if len(keys) != 1 or len(line.words) != 1:
        return nothing
    # A list is likelier to be changed a little than to be replaced.
    choices = list(SETTING_CHOICES[keys[0]])
    present_value = str(line.known.settings.values()[keys[0]])
    if "," in present_value:
        choices.insert(0, present_value)
    return words_from(choices)


def _two_sides(line: Line) -> Source:
    can_take_vs = line.words and "vs" not in line.words
    fighters = either(
        line.known.names(can_fight, groups=True), campaign_words.encounters(line.known)
    )
    return either(fighters, versus if can_take_vs else nothing)


def _declarations(known: CampaignWords, again: bool = False) -> Source:
    """`ATTACKERS[:ATTACK]=TARGETS` and `NAME:POWER[=TARGETS]`."""
    actors = several(or_after_colon(pairs(known.fighters(), lambda _: nothing), known.means))
    targets = either(several(known.fighters()), words_from(["skip"] if again else []))

    def offers(typed: str) -> list[Offer]:
        who, equals, whom = typed.partition("=")
        if equals:
            return behind(who + equals, targets(whom))
        named = who.split(",")[:-1]
        return [offer for offer in actors(typed) if offer.word.removesuffix("=") not in named]

    return offers


def _no_more(line: Line) -> Source:
    return nothing


_GRAMMARS: dict[str, _Grammar] = {
    "roll": _roll,
    "odds": _roll,
    "attack": _attack,
    "odds attack": _attack,
    "odds duel": _name_then(
        lambda known: known.names(can_fight), lambda line: line.known.names(can_fight)
    ),
    "odds fight": _two_sides,
    "round": lambda line: _declarations(line.known, again="--again" in line.options),
    "use": _use,
    "tactics": lambda line: pairs(several(line.known.fighters()), lambda _: tactics),
    "session end": lambda line: pairs(
        several(line.known.names(earns_points, fighters=False, groups=True)), lambda _: nothing
    ),
    "wound": _name_then(lambda known: known.whom(can_fight), lambda _: wound_levels),
    "heal": _name_then(
        lambda known: known.whom(can_fight),
        lambda _: either(wound_levels, words_from(("scratches", "all"))),
    ),
    "effect": _name_then(CampaignWords.whom, _effects),
    "bleed": _name_then(
        lambda known: known.names(lambda character: not can_fight(character)),
        lambda line: line.known.attributes(line.name),
    ),
    "advance": _name_then(
        lambda known: known.names(fighters=False),
        lambda line: game_values(line, "advance") or traits_to_advance(line.known, line.name),
    ),
    "power": _name_then(
        lambda known: known.names(can_fight), lambda line: line.known.powers(line.name)
    ),
    "create": lambda line: _ratings(line) if line.words else nothing,
    "edit": lambda line: _ratings(line) if line.words else line.known.names(),
    "karma succeed": _name_then(lambda known: known.names(has_karma), _no_more),
    "karma fail": _name_then(lambda known: known.names(has_karma), _no_more),
    "fudge": _name_then(CampaignWords.names, lambda _: words_from(("succeed", "wound"))),
    "note": lambda line: campaign_words.subjects(line.known, line.words),
    "count": lambda line: campaign_words.counters(line.known, line.words),
    "encounter": _encounter,
    "fight start": _joining,
    "fight add": _joining,
    "fight side": _changing_sides,
    "fight remove": _any_number_of(CampaignWords.fighters),
    "fight hide": _any_number_of(CampaignWords.fighters),
    "fight reveal": _any_number_of(CampaignWords.fighters),
    "remove": _any_number_of(lambda known: known.names(fighters=False)),
    "export": _any_number_of(lambda known: known.names(groups=True)),
    "show": lambda line: nothing if line.words else line.known.whom(),
    "check": lambda _: paths(".json"),
    "config": _config,
    "rules": lambda line: nothing if line.words else words_from(topics(line.known.games)),
    "completion": lambda line: nothing if line.words else shells,
}


def by_metavar(metavar: str, known: CampaignWords) -> Source:
    """For any other argument or option, its placeholder in the help says what it takes."""
    if "DIR" in metavar:
        return paths(None)
    if "FILE" in metavar:
        return paths()
    return known.names() if "NAME" in metavar or "MOB" in metavar else nothing


def next_word(line: Line, typed: str) -> list[Offer]:
    if line.command in _GRAMMARS:
        return _GRAMMARS[line.command](line)(typed)
    metavar = " ".join(argument.metavar for argument in command_for(line.command).arguments)
    return by_metavar(metavar, line.known)(typed) if "..." in metavar or not line.words else []
