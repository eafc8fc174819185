"""What a name and a verb stand for: `zip shoots t1`, `hob takes 4 damage`, `t3 flees`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from gmtool.app.campaign.naming import find
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.parse.names import split_name
from gmtool.cli.parse.words import VERSUS, in_doubt
from gmtool.cli.parse.wounds import parse_cure, parse_wound
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.counters import HIT_POINTS, counter_named
from gmtool.core.dice.one_off import is_arithmetic
from gmtool.core.errors import GmError, works
from gmtool.core.fudge_points import points_counter
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import rules_of
from gmtool.core.text.names import best_matches, fold, nearest, same_name
from gmtool.core.text.phrases import as_number, plain_minus, quoted
from gmtool.core.value_class import value_class

Line = list[str]

MOST_LINES = 4
USUAL_COUNTERS = (
    "Fudge points",
    *(word for game in GAMES.values() for word in game.counter_words),
)
"""A sentence can start these. Any other word may be a slip, or mean a wound or a trait."""
_OTHER_SPELLINGS = {"hitpoints": HIT_POINTS, "gp": "gold", "fudgepoint": "Fudge points"}
_WORDS_FOR_HARM = ("damage", "points", "points of damage")


@value_class
class Sentence:
    campaign: Campaign
    who: str
    characters: Sequence[Character]
    """Empty if `who` is a counter of the table, as a monster's hit points are."""
    rest: Sequence[str]
    """The words after the verb."""

    def holds(self, counter: str) -> bool:
        return any(counter_named(one.counters, counter) for one in self.characters)

    @property
    def fighter(self) -> Combatant | None:
        return next((one for one in self.characters if isinstance(one, Combatant)), None)


def is_amount(words: Sequence[str]) -> bool:
    return bool(words and re.match(r"[-+=/]?[0-9]|[-+]?d[0-9]", plain_minus(words[0]).lower()))


def opens_with_a_name(campaign: Campaign, words: Sequence[str]) -> bool:
    return (
        bool(words)
        and not is_amount(words)
        and works(find, campaign, split_name(campaign, words)[0])
    )


def from_the_target(campaign: Campaign, words: Sequence[str]) -> Sequence[str]:
    """`at the ogre` or `on b2`, without the words before the name."""
    if words[1:] and words[0].lower() in ("at", "on"):
        words = words[1:]
    if words[1:] and words[0].lower() == "the" and opens_with_a_name(campaign, words[1:]):
        words = words[1:]
    return words


def _as_command(command: str, said: Sentence) -> list[Line]:
    return [[*command.split(), said.who, *said.rest]]


def _alone(command: str, said: Sentence) -> list[Line]:
    return [] if said.rest else _as_command(command, said)


def _attacks(said: Sentence) -> list[Line]:
    if said.fighter is None:
        return _by_the_book(said)
    return [["attack", said.who, *from_the_target(said.campaign, said.rest)]]


def _by_the_book(said: Sentence) -> list[Line]:
    if said.fighter:
        return []
    message = "Attacks and saving throws go by the game's own book."
    raise GmError("wrong_game", message, "Roll against the number that it gives: d20+1 vs 13")


def _attacks_by(verb: str, said: Sentence) -> list[Line]:
    """A verb that says how, which may not be her usual attack."""
    (line,) = _attacks(said)
    attacks = said.fighter.all_attacks if said.fighter else []
    if not attacks or {"with", "--with"} & {word.lower() for word in said.rest}:
        return [line]
    fitting = [attack for attack in attacks if fold(attack.label).startswith(verb)] or [
        attack
        for attack in attacks
        if bool(attack.shot or fold(attack.attribute) == "aim") == (verb == "shoot")
    ]
    lines = [["attack", f"{said.who}:{one.label}", *line[2:]] for one in fitting or attacks]
    if len(fitting) == 1:
        return lines
    raise in_doubt("That doesn't say which of her attacks it is.", lines[:MOST_LINES])


def _hit_points(sign: str, command: str, said: Sentence) -> list[Line]:
    """A number is of her hit points if she counts them, and of her wound track if she has one."""
    amount, unit = said.rest[:1], " ".join(said.rest[1:]).lower()
    is_counted = _OTHER_SPELLINGS.get(fold(unit), unit) == HIT_POINTS
    if not is_amount(amount) or not (is_counted or unit in ("", *_WORDS_FOR_HARM)):
        return _as_command(command, said) if said.characters else []
    lines = []
    if is_counted or said.holds(HIT_POINTS) or not said.fighter:
        counter = [HIT_POINTS] if said.characters else []
        lines.append(["count", said.who, *counter, sign + plain_minus(amount[0]).lstrip("+-")])
    if said.fighter and not is_counted and (command == "wound" or not lines):
        lines.append([command, said.who, *amount])
    return lines


_takes = partial(_hit_points, "-", "wound")


def _to_another(reading: Callable[[Sentence], list[Line]], said: Sentence) -> list[Line]:
    """Whoever heals or wounds another isn't in the command."""
    is_cure = works(parse_cure, " ".join(said.rest), None, None)
    if not is_cure and opens_with_a_name(said.campaign, said.rest):
        who, rest = split_name(said.campaign, said.rest)
        others = list(map(said.campaign.get, find(said.campaign, who).keys))
        said = Sentence(said.campaign, who, others, rest)
    return reading(said)


def recount(sign: str, said: Sentence) -> list[Line]:
    """`200 xp` or `a torch`, to add, to take away or, with no sign, to set."""
    rest = ["1", *said.rest[1:]] if "".join(said.rest[:1]).lower() in ("a", "one") else said.rest
    if not is_amount(rest) or not (rest[1:] and said.characters):
        return []
    amount, name = plain_minus(rest[0]).lstrip("+"), " ".join(rest[1:])
    if amount.startswith("-"):  # She has so many, or else loses them.
        sign, amount = ("-", amount[1:]) if sign else ("", f"={amount}")
    if not said.holds(name):
        name = _OTHER_SPELLINGS.get(fold(name), name)
    if said.holds(name):
        return [["count", said.who, name, sign + amount]]
    _check_not_on_the_sheet(said, name, sign, as_number(amount))
    if rest is not said.rest:
        return []  # `zip has a look` is no count.
    if sign == "-" or name == HIT_POINTS:
        return [["count", said.who, name, sign + amount]]
    start = ["count", said.who, name, amount]
    if not same_name(name, USUAL_COUNTERS):
        raise in_doubt(f"That would start a counter called {quoted(name)}.", [start])
    return [start]


def _gets(said: Sentence) -> list[Line]:
    unit = " ".join(said.rest[1:]).lower()
    is_harm = unit == "damage" or (unit and works(parse_wound, " ".join(said.rest)))
    return _takes(said) if is_harm and not said.holds(unit) else recount("+", said)


def _check_not_on_the_sheet(said: Sentence, name: str, sign: str, amount: int | None) -> None:
    """A counter would be no use for the points that `advance` spends."""
    first = said.characters[0]
    rules = rules_of(first.game)
    spelled = "experience point" if fold(name) in ("xp", "experience") else name.removesuffix("s")
    if not same_name(spelled, [rules.currency]):
        return
    number = "N" if amount is None else amount
    lines = [["advance", said.who]] if sign == "-" else []
    if sign == "+" and GAMES[first.game].karma:  # Only what is in the bowl is shared out.
        lines.append(["karma", "white", str(number)])
    elif sign == "+":
        lines.append(["session", "end", f"{said.who}={number}"])
    if not lines or (len(said.characters) == 1 and amount is not None):
        total = rules.points(first) + int(f"{sign}{amount}") if sign and amount else number
        lines.append(["edit", said.who, "--points", str(total)])
    raise in_doubt(f"The sheet keeps the {rules.currency}s, and not a counter.", lines)


def _is_luck(said: Sentence) -> bool:
    """Whether the words are `a Fudge point` or `a white die`, in a game that spends them."""
    what = r"white ?die" if GAMES[said.characters[0].game].karma else "(fudge ?|luck ?)?point"
    return bool(re.match(rf"(a |one |1 )?{what}\b", " ".join(said.rest).lower()))


def _spends(said: Sentence) -> list[Line]:
    if not _is_luck(said):
        return recount("-", said)
    if GAMES[said.characters[0].game].karma:
        lines = [["succeed", said.who], ["succeed", "NAME", "by", said.who]]
        raise in_doubt("That doesn't say whose roll the die is for.", lines)
    lines = [["fudge", said.who, how] for how in ("+1", "+4", "succeed")]
    if not any(map(points_counter, said.characters)):
        raise in_doubt("No points are counted for her.", [["count", said.who, "luck", "N"]])
    raise in_doubt("That doesn't say what the point is for.", lines)


def _uses(said: Sentence) -> list[Line]:
    return _spends(said) if _is_luck(said) else _as_command("use", said)


def _fudges(said: Sentence) -> list[Line]:
    """`fudge points 3` is a count."""
    return [] if fold(" ".join(said.rest)).startswith("point") else _as_command("fudge", said)


def _raises(said: Sentence) -> list[Line]:
    """Only a trait that she has, since `raises dead` is no purchase."""
    first = said.characters[0]
    is_hers = same_name(" ".join(said.rest), rules_of(first.game).rated(first))
    return _as_command("advance", said) if is_hers and said.fighter else []


def _runs(said: Sentence) -> list[Line]:
    is_flight = " ".join(said.rest).lower() in ("away", "off")
    return [["fight", "remove", said.who]] if is_flight and said.campaign.fight else []


def _is(said: Sentence) -> list[Line]:
    state = " ".join(said.rest)
    if same_name(state, ("dead", "down", "out", "unconscious")):
        return _falls(replace(said, rest=()))
    return _as_command("wound", said) if same_name(state, LEVEL_WORDS.values()) else []


def _falls(said: Sentence) -> list[Line]:
    if said.rest:
        return []
    counter = [HIT_POINTS] if said.characters else []
    lines = [["count", said.who, *counter, "0"]]
    if said.fighter:
        lines = [["wound", said.who, "incapacitated"], ["fight", "remove", said.who]]
        lines = lines if said.campaign.fight else lines[:1]
    raise in_doubt("That doesn't say what to mark.", lines)


def _levels_up(said: Sentence) -> list[Line]:
    if "".join(said.rest).lower() != "up":
        return []
    return [["advance", said.who] if said.fighter else ["advance", said.who, "level"]]


def _rests(said: Sentence) -> list[Line]:
    if not said.fighter:
        lines = [["count", said.who, HIT_POINTS, "+N"]]
        raise in_doubt("That doesn't say how much is healed.", lines)
    return _as_command("heal", said)


_VERBS: dict[str, Callable[[Sentence], list[Line]]] = {
    **{
        verb: partial(_as_command, verb)
        for verb in ("roll", "effect", "count", "show", "bleed", "advance", "tactics")
    },
    **dict.fromkeys(("use", "cast"), _uses),
    **dict.fromkeys(("raise", "improve"), _raises),
    "run": _runs,
    "fudge": _fudges,
    **dict.fromkeys(("attack", "hit", "strike"), _attacks),
    **{verb: partial(_attacks_by, verb) for verb in ("shoot", "punch", "kick", "stab", "bite")},
    "save": _by_the_book,
    "take": _takes,
    "wound": partial(_to_another, _takes),
    "heal": partial(_to_another, partial(_hit_points, "+", "heal")),
    "rest": _rests,
    "is": _is,
    "die": _falls,
    "get": _gets,
    **dict.fromkeys(("gain", "earn", "find"), partial(recount, "+")),
    **dict.fromkeys(("lose", "pay"), partial(recount, "-")),
    **dict.fromkeys(("has", "have"), partial(recount, "")),
    "spend": _spends,
    "level": _levels_up,
    **dict.fromkeys(("flee", "leave", "surrender", "escape"), partial(_alone, "fight remove")),
    "join": partial(_alone, "fight add"),
    **dict.fromkeys(("status", "sheet"), partial(_alone, "show")),
}
_OF_SET_PHRASES = (
    *("is", "level", "spend", "get", "gain", "earn", "lose", "has", "have"),
    *("raise", "improve", "run"),
)
"""These stand for nothing unless all the words fit."""
_OF_A_MONSTER = ("take", "heal", "die", "is", "attack", "hit", "save")


def verb_in(word: str) -> str | None:
    """The verb, without the ending of `attacks` or `punches`."""
    word = word.lower()
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((form for form in forms if form in _VERBS), None)


def may_name_a_skill(word: str, said: Sentence) -> bool:
    """Whether a verb and what follows are as likely a skill: `heal`, `use rope`, `takes cover`."""
    verb, rest, text = verb_in(word), said.rest, " ".join(said.rest)
    if (verb in ("roll", "fudge", "effect") and rest) or _opens_with_a_target(said):
        return False
    if any(other.lower() in VERSUS for other in rest):
        return True
    if all(map(is_arithmetic, rest)):
        return not word.lower().endswith("s")
    powers = [power.name for power in said.fighter.powers] if said.fighter else []
    return not (
        verb in _OF_SET_PHRASES
        or is_amount(rest)
        or _is_luck(said)
        or works(parse_cure, text, None, None)
        or best_matches(rest[0], powers)
    )


def _opens_with_a_target(said: Sentence) -> bool:
    """A near miss counts, so that a slip is refused and not rolled."""
    rest = list(dropwhile(lambda word: word.lower() in ("at", "a", "an", "the"), said.rest))
    return opens_with_a_name(said.campaign, rest) or bool(
        rest and nearest(rest[0], said.campaign.files.keys, 0.8)
    )


def by_verb(verb: str, said: Sentence) -> list[Line]:
    """The commands that it could be. If none would do as it stands, it may be refused."""
    return _VERBS[verb](said) if said.characters or verb in _OF_A_MONSTER else []
