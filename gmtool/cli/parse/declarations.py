"""From an `attack` or `round` command line to an exchange. No die is rolled here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from gmtool.app.campaign.naming import (
    PARTY,
    Named,
    comma_names,
    find_fighters,
    find_supers,
    in_the_fight,
    only,
    split_name,
    standing,
    stranger,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.parse.orders import DEFENDER_OPTIONS, SWITCHES, Options, give_order
from gmtool.core.combat.exchange import Exchange, Strike, Target
from gmtool.core.errors import GmError
from gmtool.core.text.names import same_name
from gmtool.core.text.numbers import SIGNS, as_number
from gmtool.core.text.phrases import quoted


@dataclass(frozen=True)
class CombatRequest:
    words: Sequence[str] = ()
    options: Options = field(default_factory=dict)
    """For `attack`, a switch that is on has the one value ""."""
    ask: bool = False
    amend: bool = False
    dry_run: bool = False


def _exchange(
    campaign: Campaign, kind: Literal["attack", "round"], strikes: list[Strike], in_fight: bool
) -> Exchange:
    settings = campaign.settings
    round_end = in_fight and settings.wounds_apply == "round-end"
    seed = campaign.dice.seed
    return Exchange(kind, tuple(strikes), seed, {}, in_fight, settings.method, round_end)


def _strikes(
    campaign: Campaign, attackers: Sequence[Named], targets: Sequence[Named]
) -> list[Strike]:
    strikes = []
    for attacker in (key for found in attackers for key in standing(campaign, found)):
        aimed: list[Target] = []
        for found in targets:
            if found.group == PARTY:
                aimed += [(key,) for key in standing(campaign, found) if key != attacker]
            else:
                aimed.append(found.keys)
        strikes.append(Strike(attacker, tuple(aimed) or ((attacker,),)))
    return strikes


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
    while extra and (whom.endswith(",") or extra[0].startswith(",")):
        more, extra = split_name(campaign, extra)
        whom += more
    return who, whom, extra


def _sides(campaign: Campaign, names: str) -> list[Named]:
    return [_find_for_attack(campaign, name) for name in comma_names(campaign, names)]


def attackers_named(campaign: Campaign, words: Sequence[str]) -> list[str]:
    return [
        key for found in _sides(campaign, _attack_words(campaign, words)[0]) for key in found.keys
    ]


def _find_for_attack(campaign: Campaign, name: str) -> Named:
    return in_the_fight(campaign, find_supers(campaign, name, fighters_first=True))


def _with_trailing(
    campaign: Campaign, attacker: str, extra: Sequence[str], options: Options
) -> Options:
    """After the target, a signed number is --mod and a stored attack's label is --with."""
    mods = [word for word in extra if word[:1] in SIGNS and as_number(word) is not None]
    label = " ".join(word for word in extra if word not in mods).removeprefix("with ")
    labels = [attack.label for attack in campaign.fighter(attacker).character.attacks]
    # Only a whole label will do, since a prefix could as well be meant as a second target.
    if label and ("with" in options or not same_name(label, labels)):
        raise GmError(
            "usage",
            f"attack takes two names, and {quoted(label)} is one too many.",
            "Join several targets with commas (shade,brick). --with picks a stored attack.",
        )
    more = {"mod": [*options.get("mod", ()), *mods]} if mods else {}
    return {**options, **more, **({"with": [label]} if label else {})}


def declare_attack(campaign: Campaign, request: CombatRequest) -> Exchange:
    who, whom, extra = _attack_words(campaign, request.words)
    strikes = _strikes(campaign, _sides(campaign, who), _sides(campaign, whom))
    keys = _exchange(campaign, "attack", strikes, False).keys
    for key in keys:
        campaign.fighter(key)
    options = _with_trailing(campaign, strikes[0].attacker, extra, request.options)
    strangers = [key for key in keys if not campaign.seat(key)]
    if strangers and len(strangers) < len(keys) and not options.get("force"):
        raise stranger(campaign, strangers[0], ", or --force for a blow outside the fight")
    if strangers and campaign.fight:
        campaign.note("This blow is outside the running fight.")
    return with_attack_options(
        campaign, _exchange(campaign, "attack", strikes, not strangers), options
    )


def with_attack_options(campaign: Campaign, exchange: Exchange, options: Options) -> Exchange:
    strikes, keys = exchange.strikes, exchange.keys
    attackers = [strike.attacker for strike in strikes]
    # One attacker's target in a mob is known now; several may work their way through it.
    aimed = [_first_up(campaign, t) if len(strikes) == 1 else t for t in strikes[0].targets]
    defenders = list(dict.fromkeys(key for target in aimed for key in target))
    for option, values in options.items():
        usual = defenders if option in DEFENDER_OPTIONS else attackers
        in_turn = len(values) == len(usual) > 1 and option.endswith("dice")
        for at, value in enumerate(values):
            name, named, text = value.rpartition("=")
            if named:
                whose = _named_in(campaign, name, keys)
            else:
                whose = keys if option == "no-penalty" else [usual[at]] if in_turn else usual
            exchange = give_order(campaign, exchange, whose, option, text)
    return exchange


def _first_up(campaign: Campaign, target: Target) -> Target:
    return (next((key for key in target if campaign.is_standing(key)), target[0]),)


def _named_in(campaign: Campaign, name: str, keys: Sequence[str]) -> list[str]:
    named = [key for key in standing(campaign, _find_for_attack(campaign, name)) if key in keys]
    if not named:
        raise GmError("usage", f"{quoted(name)} isn't in this attack.", "Check the name.")
    return named


def _fighters(campaign: Campaign, names: str) -> list[Named]:
    return [find_fighters(campaign, name) for name in comma_names(campaign, names)]


def declare_round(campaign: Campaign, request: CombatRequest) -> Exchange:
    campaign.need_fight()
    strikes: list[Strike] = []
    for word in request.words:
        attackers, _, targets = word.partition("=")
        if not attackers.strip() or not targets.strip() or "=" in targets:
            raise GmError(
                "usage",
                f"{quoted(word)} isn't ATTACKERS=TARGETS.",
                "Write it with no spaces, as in: round shade=t1 t3,t4=zip",
            )
        strikes += _strikes(campaign, _fighters(campaign, attackers), _fighters(campaign, targets))
    return with_round_options(
        campaign, _exchange(campaign, "round", strikes, True), request.options
    )


def with_round_options(campaign: Campaign, exchange: Exchange, options: Options) -> Exchange:
    for option, values in options.items():
        for value in values:
            names, text = _name_and_value(option, value)
            keys = [
                key for found in _fighters(campaign, names) for key in standing(campaign, found)
            ]
            if option == "redirect":
                text = only(campaign, find_fighters(campaign, text))
            exchange = give_order(campaign, exchange, keys, option, text)
    return exchange


def _name_and_value(option: str, value: str) -> tuple[str, str]:
    names, equals, text = value.partition("=")
    if bool(equals) == (option in SWITCHES) or not names.strip():
        form = "NAME" if option in SWITCHES else "NAME=VALUE"
        raise GmError(
            "usage",
            f"In a round, --{option} takes {form}, not {quoted(value)}.",
            f"Say whose it is: --{option} {form}",
        )
    return names, text
