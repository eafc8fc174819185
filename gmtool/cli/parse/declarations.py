"""From an `attack` or `round` line, or an answer in its dialogue, to what it declares."""

import re
from collections.abc import Callable, Sequence
from dataclasses import field, replace
from functools import partial

from gmtool.app.campaign.naming import (
    ALL,
    ALLIES,
    EVERYONE,
    FOES,
    Named,
    crowd,
    find_at_hand,
    find_fighters,
    known_names,
    not_in_fight_error,
    standing_keys,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.attacks import Mode, RoundRequest
from gmtool.app.combat.declaring import (
    Declared,
    Turn,
    able_attackers,
    declare,
    is_attack,
    means_of,
    new_exchange,
    recipients,
    with_difficulties_kept,
)
from gmtool.cli.parse.names import split_name
from gmtool.cli.parse.orders import (
    ORDERS,
    Options,
    check_one_thrower,
    give_orders,
    is_defenders,
    shot_difficulty,
)
from gmtool.cli.parse.rolls import split_off_dice
from gmtool.cli.parse.words import VERSUS
from gmtool.core.combat.exchange import Exchange, first_standing
from gmtool.core.combat.fighters import parse_tactics
from gmtool.core.errors import GmError
from gmtool.core.text.names import best_matches, nearest, pick, same_name
from gmtool.core.text.phrases import SIGNS, as_number, listed, plain_minus, quoted
from gmtool.core.value_class import value_class

SKIP = ("skip", "none", "pass", "-")
_STANDING_ORDERS = ("--force", "--extra")
"""These bear on who may act, and so matter before every attack is declared."""
_TACTICS = re.compile(r"[+-][0-9]+|0|[+0-]{2}|d6:[0-9]")


@value_class
class TurnAnswer:
    declared: Declared = field(default_factory=Declared)
    tactics: int | None = None
    wards: tuple[str, ...] = ()


def round_request(
    words: Sequence[str], options: Options, mode: Mode, *, amend: bool = False, again: bool = False
) -> RoundRequest:
    standing_orders = {flag: options[flag] for flag in options if flag in _STANDING_ORDERS}
    return RoundRequest(
        partial(_parse_round, words=words, again=again),
        partial(_with_round_options, options=options),
        partial(_with_round_options, options=standing_orders),
        mode,
        amend,
        again=again or (amend and not words),
    )


def _attack_words(campaign: Campaign, words: Sequence[str]) -> tuple[str, str, Sequence[str]]:
    """Who attacks, whom, and any words after that."""
    if words and "=" in words[0]:
        words = [*words[0].split("=", 1), *words[1:]]  # The way that round takes them.
    who, rest = split_name(campaign, words) if words else ("", ())
    if rest and rest[0].lower() == "vs":
        rest = rest[1:]
    if not who or not rest:
        missing = "a TARGET" if who else "an ATTACKER and a TARGET"
        raise GmError("usage", f"attack needs {missing}.", "Try: attack shade baron")
    whom, extra = split_name(campaign, rest)
    return who, whom, extra


_Finder = Callable[[Campaign, str, str | None], Named]
"""Finds whom a text names, perhaps as someone's targets."""


def _actors(campaign: Campaign, text: str, finder: _Finder) -> list[tuple[Named, str | None]]:
    """`NAMES[:ATTACK or POWER]`. A word that names a fighter whole isn't split."""
    try:
        return [(named, None) for named in finder(campaign, text, None).items]
    except GmError as error:
        names, colon, means = text.rpartition(":")
        if error.code != "unknown_name" or not (colon and names.strip() and means.strip()):
            raise
    if ":" in names and "," in names:
        return [actor for part in text.split(",") for actor in _actors(campaign, part, finder)]
    return [(named, means) for named in finder(campaign, names, None).items]


def _declared(campaign: Campaign, who: str, whom: str, finder: _Finder) -> Declared:
    declared = Declared()
    for named, text in _actors(campaign, who, finder):
        for key in able_attackers(campaign, named):
            targets = finder(campaign, whom, key).items if whom else ()
            character = campaign.fighter(key).character
            what = f"one of {character.name}'s attacks or powers"
            means = pick(text, means_of(character), what) if text else None
            declared += declare(campaign, key, means, targets)
    return declared


def attackers_named(campaign: Campaign, words: Sequence[str]) -> list[str]:
    who = split_name(campaign, words)[0].partition("=")[0]
    return [key for named, _ in _actors(campaign, who, find_at_hand) for key in named.keys]


def names_a_target(campaign: Campaign, words: Sequence[str]) -> bool:
    who, rest = split_name(campaign, words)
    return "=" in who or any(word.lower() != "vs" for word in rest)


def split_off_rung(words: Sequence[str]) -> tuple[Sequence[str], str]:
    """The words before `vs RUNG`, and the rung."""
    for at, word in enumerate(words[:-1]):
        if word.lower() in VERSUS:
            return words[:at], " ".join(words[at + 1 :])
    return words, ""


def _with_trailing(
    campaign: Campaign, attacker: str, extra: Sequence[str], options: Options
) -> Options:
    """After the target: +1 is --mod, a label --with, `vs good` --difficulty and `2/1` --dice."""
    extra, rung = split_off_rung(extra)
    if rung:
        options = {**options, "--difficulty": [rung, *options.get("--difficulty", ())]}
    extra, dice = split_off_dice(extra)
    # `--dice 2/1 0/1` and `--dice 2 1` give two sides' dice to one.
    second = dice or next(filter(str.isdigit, extra), None)
    if second and any("=" not in given for given in options.get("--dice", ())):
        message = f"The attacker has her dice, so {second} is one too many."
        raise GmError("usage", message, f"If it is the defender's, write --defense-dice {second}")
    if dice:
        options = {**options, "--dice": [dice, *options.get("--dice", ())]}
    mods = [word for word in extra if word[:1] in SIGNS and as_number(word) is not None]
    label = " ".join(word for word in extra if word not in mods).removeprefix("with ")
    labels = [attack.label for attack in campaign.fighter(attacker).character.all_attacks]
    # Only a whole label will do, since a prefix could as well be meant as a second target.
    if label and ("--with" in options or not same_name(label, labels)):
        raise GmError(
            "usage",
            f"attack takes two names, and {quoted(label)} is one too many.",
            "Join several targets with commas (shade,brick). --with picks a stored attack.",
        )
    options = dict(options)
    if mods:
        options["--mod"] = [*options.get("--mod", ()), *mods]
    if label:
        options["--with"] = [label]
    return options


def declare_attack(campaign: Campaign, words: Sequence[str], options: Options) -> Exchange:
    who, whom, extra = _attack_words(campaign, words)
    if whom.lower() in (ALL, ALLIES, EVERYONE) and find_at_hand(campaign, whom).is_crowd:
        campaign.need_fight()  # Otherwise it would be a blow at the whole campaign.
    declared = _declared(campaign, who, whom, find_at_hand)
    if not declared.strikes:
        use = declared.uses[0]
        message = f"{campaign.name(use.user)}'s {use.power} isn't an attack."
        raise GmError("usage", message, f'Try: use NAME "{use.power}" TARGET')
    keys = new_exchange(campaign, "attack", declared, in_fight=False).keys
    for key in keys:
        campaign.fighter(key)  # Refuses anyone who can't fight.
    options = _with_trailing(campaign, declared.strikes[0].attacker, extra, options)
    strangers = [key for key in keys if not campaign.seat(key)]
    if strangers and len(strangers) < len(keys) and not options.get("--force"):
        raise not_in_fight_error(
            campaign, strangers[0], ", or --force for a blow outside the fight"
        )
    if strangers and campaign.fight:
        campaign.note("This blow is outside the running fight.")
    return with_attack_options(
        campaign, new_exchange(campaign, "attack", declared, not strangers), options
    )


def with_attack_options(campaign: Campaign, exchange: Exchange, options: Options) -> Exchange:
    strikes, keys = exchange.strikes, exchange.keys
    attackers = [strike.attacker for strike in strikes]
    # One attacker's target in a mob is known now; several may work their way through it.
    aimed = strikes[0].targets
    attacker = campaign.fighter(attackers[0])
    if attacker.character.is_area(exchange.attack_of(strikes[0], attacker)):
        everyone = (key for target in aimed for key in target if key not in attackers)
        aimed = tuple((key,) for key in everyone if campaign.is_standing(key)) or aimed
    elif len(strikes) == 1:
        aimed = tuple(
            (first_standing(target, attackers[0], campaign.unfitness),) for target in aimed
        )
    defenders = list(dict.fromkeys(key for target in aimed for key in target))
    for option, values in options.items():
        usual = defenders if is_defenders(option) else attackers
        in_turn = len(values) == len(usual) > 1 and option.endswith("dice")
        given: list[tuple[Named, str]] = []
        for at, value in enumerate(values):
            name, text = _split_off_name(option, value)
            if name is not None:
                given.append((_named_in(campaign, name, keys), text))
                continue
            whose = keys if option == "--no-penalty" else [usual[at]] if in_turn else usual
            check_one_thrower(whose, option, text)
            given += [(Named((key,)), text) for key in whose]
        exchange = give_orders(campaign, exchange, option, given)
    return exchange


def _split_off_name(option: str, value: str) -> tuple[str | None, str]:
    """An attack's `[NAME=]VALUE`."""
    if ORDERS[option].metavar != "EFFECT":
        name, equals, text = value.rpartition("=")
        return name if equals else None, text
    if value.count("=") < 2:  # An effect has an equals sign of its own.
        return None, value
    name, _, text = value.partition("=")
    return name, text


def _named_in(campaign: Campaign, name: str, keys: Sequence[str]) -> Named:
    named = find_at_hand(campaign, name)
    taking_part = tuple(key for key in standing_keys(campaign, named) if key in keys)
    if not taking_part:
        raise GmError("usage", f"{quoted(name)} isn't in this attack.", "Check the name.")
    return Named(taking_part, named.group, named.is_mob)


def _parse_round(campaign: Campaign, words: Sequence[str], again: bool = False) -> Declared:
    """`ATTACKERS[:ATTACK]=TARGETS`, `NAME:POWER[=TARGETS]` and, with `again`, `NAME=skip`."""
    declared = Declared()
    for word in words:
        who, equals, whom = word.partition("=")
        complete = bool(whom.strip()) if equals else ":" in who
        well_formed = complete and who.strip() and "=" not in whom
        actors = _actors(campaign, who, find_fighters) if well_formed else []
        if not actors or not (equals or all(means for _, means in actors)):
            hint = "Write it with no spaces, as in: round shade=t1 t3,t4=zip ursa:bear"
            raise GmError("usage", f"{quoted(word)} isn't ATTACKERS=TARGETS or NAME:POWER.", hint)
        if again and whom.strip().lower() == "skip":
            declared += Declared(skips=tuple(key for named, _ in actors for key in named.keys))
        else:
            declared += _declared(campaign, who, whom, find_fighters)
    return declared


def _with_round_options(campaign: Campaign, exchange: Exchange, options: Options) -> Exchange:
    for option, values in options.items():
        pairs = (_name_and_value(option, value) for value in values)
        given = [(find_fighters(campaign, names), text) for names, text in pairs]
        exchange = give_orders(campaign, exchange, option, given)
    return exchange


def _name_and_value(option: str, value: str) -> tuple[str, str]:
    names, equals, text = value.partition("=")
    if bool(equals) != bool(ORDERS[option].metavar) or not names.strip():
        form = "NAME=VALUE" if ORDERS[option].metavar else "NAME"
        raise GmError(
            "usage",
            f"In a round, {option} takes {form}, not {quoted(value)}.",
            f"Say whose it is: {option} {form}",
        )
    return names, text


def _means_and_targets(
    campaign: Campaign, key: str, words: Sequence[str]
) -> tuple[str | None, Sequence[Named]]:
    """`[ATTACK or POWER] [TARGETS]`. A word that could be either is a target."""
    own = means_of(campaign.fighter(key).character)

    def targets(words: Sequence[str]) -> Sequence[Named]:
        return find_fighters(campaign, " ".join(words), key).items if words else ()

    try:
        return None, targets(words)
    except GmError as error:
        sizes = [n for n in range(len(words), 0, -1) if best_matches(" ".join(words[:n]), own)]
        if error.code == "unknown_name" and not sizes and (close := nearest(words[0], own)):
            error.hint = f"Did you mean {listed([*close, *error.close], 'or')}?"
        if not sizes or error.code == "ambiguous_name":
            raise
    means, rest = pick(" ".join(words[: sizes[0]]), own, "an attack"), words[sizes[0] :]
    return means, targets(rest)


def _offered_targets(campaign: Campaign, turn: Turn, means: str | None) -> list[Named]:
    """For an answer that names no target. Only an area attack goes to all her foes."""
    offered = [Named((key,)) for key in turn.targets]
    if not (means and offered):
        return offered
    power = campaign.fighter(turn.key).character.power(means)
    if power and power.area:
        return [crowd(campaign, FOES, turn.key)]
    return offered[:1] if turn.at_foes else offered


def _declare_turn(campaign: Campaign, turn: Turn, words: Sequence[str]) -> Declared:
    character = campaign.fighter(turn.key).character
    means, targets = _means_and_targets(campaign, turn.key, words)
    if means and not is_attack(character, means):
        return declare(campaign, turn.key, means, targets)
    if not targets:
        targets = _offered_targets(campaign, turn, means)
    if not (targets or means):
        return Declared(skips=(turn.key,))
    declared = declare(campaign, turn.key, means or turn.attack, targets)
    if means:
        return with_difficulties_kept(campaign, declared)
    return _at_difficulty(declared, turn.difficulty)


def _at_difficulty(declared: Declared, difficulty: int | None) -> Declared:
    strikes = (replace(strike, difficulty=difficulty) for strike in declared.strikes)
    return replace(declared, strikes=tuple(strikes))


def parse_turn(campaign: Campaign, turns: Sequence[Turn], words: Sequence[str]) -> TurnAnswer:
    """An answer for the `turns` that were asked together. Whatever it leaves out is as offered."""
    tactics = None
    if words and _TACTICS.fullmatch(first := plain_minus(words[0]).lower()):
        tactics, words = parse_tactics(first, campaign.dice.stream(turns[0].key)), words[1:]
    lowered = [word.lower() for word in words]
    if len(words) == 1 and lowered[0] in SKIP:
        return TurnAnswer(Declared(skips=tuple(turn.key for turn in turns)), tactics)
    if lowered[:1] == ["cover"] and not same_name(
        " ".join(words), known_names(campaign, mobs=True)
    ):
        if not words[1:]:
            raise GmError("usage", "cover needs the NAME of her ward.", "Try: cover clerk")
        wards = recipients(
            campaign, find_fighters(campaign, " ".join(words[1:]), turns[0].key).items
        )
        return TurnAnswer(tactics=tactics, wards=wards)
    if any("=" in word for word in words):
        return TurnAnswer(with_difficulties_kept(campaign, _parse_round(campaign, words)), tactics)
    words, rung = split_off_rung(words)
    declared = sum((_declare_turn(campaign, turn, words) for turn in turns), Declared())
    if rung:
        difficulty = shot_difficulty(campaign, turns[0].key, rung)
        if not declared.strikes:
            message = "A difficulty is for a shot, and this answer makes no attack."
            raise GmError("usage", message, "Give it with her attack: TARGET vs good")
        declared = _at_difficulty(declared, difficulty)
    return TurnAnswer(declared, tactics)
