"""`rules`: the GM screen, drawn from the numbers that the rules run on, and our rulings."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.combat.wounds import LEVEL_WORDS, TRACKS
from gmtool.core.dice.ladder import LADDERS
from gmtool.core.dice.methods import METHODS, TABLE_3D6
from gmtool.core.games.registry import GAMES
from gmtool.core.text.names import best_matches, pick
from gmtool.core.text.phrases import listed, signed
from gmtool.render.games.sheet import AT_A_GLANCE, Rows, Topic, game_rulings, game_topics, runs_of
from gmtool.render.grids import grid
from gmtool.render.terminal import QUIET, STRONG, View, labeled

RULINGS: dict[int, str] = {
    1: "The ladder has nine rungs. A total past either end is kept, and reads Legendary+2 "
    "or Abysmal-1.",
    2: "A roll with no difficulty neither succeeds nor fails. When two sides roll, the higher "
    "total wins, nobody wins a tie, and a fumble loses.",
    3: "The very-good ladder adds Very Good and drops Terrible. It serves Fudge and Labyrinth Lord "
    "characters and rolls with no character, never SuperFudge characters. Bonuses keep their "
    "numbers, so Great and Superb tasks are one step harder on it.",
    4: "Quickness is another word for Speed, and Hobby for Hobbyist. An attribute left out is "
    "Fair.",
    5: "A roll draws on one discipline, though the GM can give it any number of coins.",
    6: "A budget is one total, or attributes/disciplines/gifts and faults. It binds only when a "
    "PC is created, and --force goes past it. A power is free unless the GM prices it, and its "
    "price counts with gifts and faults.",
    7: "In play a trait rises one step at a time. Where no table has a price the GM names one: "
    "ratings above Superb, Super Master, perks, and gifts gained or faults lost in play.",
    8: "A PC with two Experts, a Master, or a Master and a second discipline at Professional or "
    "better draws a warning, and is never refused.",
    9: "A power that is on adds its bonuses as terms of their own, and changes no bought rating "
    "or cost. A bonus to Speed comes before splitting, and one to Toughness before halving. "
    "SuperFudge has no fumbles or criticals.",
    10: "Halving Toughness rounds toward Superb: Terrible to Superb give -1 -1 0 0 +1 +1 +2.",
    11: "Each round brings fresh Speed, which her defenses can share. What is left carries over, "
    "goes whole on the next round's first defense, and lapses if there is none. By default a "
    "defense takes all that is left. With negative Speed, the first takes only enough to come "
    "to her Speed, and later ones take none. Outside a fight every defense gets all of Speed.",
    12: "A wound's penalty counts on every roll, defenses too, unless the GM waives it.",
    13: "An offense total is fixed once rolled. Whoever goes down before her blow loses it, and "
    "a round skips a blow at someone who is down unless the GM redirects it. New penalties "
    "count at once, unless wounds-apply is round-end, which makes the whole round one tie.",
    14: "Blows with the same total land together: penalties, and who is down, stay as they were "
    "before the tie. Speed is spent and boxes are marked in the order declared.",
    15: "Tactics start each round at 0 and count on all its defenses, as defensive coins do. "
    "Weapons and armor are 0 unless the GM says otherwise. A second attack needs --extra. "
    "An attack on several targets is rolled once, and each target defends.",
    16: "Someone who is down and attacked with the attack command doesn't roll. Her defense is "
    "half Toughness - 2, with armor and powers.",
    17: "A track is any five counts with a box at Incapacitated or Near Death. A wound above the "
    "track's top marks the top. If no box is free, nothing is marked and the GM is told. "
    "Only the GM declares a death.",
    18: "Healing is Fudge's, and never happens unasked. Good, Great and Superb care lower every "
    "wound by 1, 2 and 3 levels. Rest lowers them 1 a week, but from Near Death only with "
    "--force. Hurt heals to nothing, Scratches clear, and a wound with no free box drops on.",
    19: "Only the dice left in the bowl count, and more black than white is 0, not a debt. The "
    "game session ends once every point is assigned, and the bowl is then emptied.",
    20: "Karma changes a PC's roll, once. A blow forced to miss does no harm, and one forced to "
    "hit does at least Hurt, or the wound that the GM names. Its totals and its place in the "
    "order don't change.",
    21: "Class and background don't add up. A class task is +1, and +1 more for every three "
    "full levels.",
    22: "The lowest result of the dice method is a fumble, for Labyrinth Lord characters and for "
    "rolls with no character in an ll campaign. The highest result is just high.",
    23: "Bleeds add up, as far as Abysmal. One with a stated span stays until the GM restores "
    "it. They lower checks, and leave the score and its bonus alone.",
    24: "A class can be any text. Labyrinth Lord characters have no coins, karma or wound track.",
    25: "A form starts off, and so does a power with no attack that gives a bonus, lasts some "
    "rounds or has limited uses. use switches it on, spends a use and starts its rounds afresh, "
    "without costing her attack. When it goes off, what it gave ends. A timed power ends with "
    "the fight at the latest. The rounds of a power that is just an attack time only its effect.",
    26: "She has one form at a time, and keeps her wounds in all. A form's attack is her usual "
    "one while it is on; any other power's is only if edit --usual says so. A ladder word as a "
    "bonus replaces the bought rating, and numbers add to that.",
    27: "A power's attack spends a use as its offense is rolled, even if the blow is then lost. "
    "A form spends one only by a change of shape. Uses come back at session end or fight end. "
    "With none left, or with the power off, the attack takes --force.",
    28: "Each extra attack has its own offense roll, and is declared on its own.",
    29: "Regeneration acts as a round closes, even on someone who is down, and before timed things "
    "count down. Each step erases her worst box and, if that was above Hurt, marks the highest "
    "free box below it, as far down as Hurt. A power that heals takes the same steps.",
    30: "Against an attack on an attribute, she rolls dice + that attribute - tactics, with her "
    "wound penalty and whatever is on all her rolls. Speed's pool, Toughness, armor and bonuses "
    "to defense don't count, nor do coins unless the GM names them. It isn't her first defense.",
    31: "A resistance or weakness counts in every defense against that kind of attack. Kinds are "
    "free words, compared like names. Players see an NPC's only once its power is revealed.",
    32: "A hit that inflicts an effect does no wound; with --also it does both. The effect counts "
    "from when a wound would, meets others of its name as R53 says, and ends with its rounds "
    "(counted from then) or with the fight. Karma forces it as it would a wound.",
    33: "Someone who is out makes no attack, and loses one that is still to come. Blows at her "
    "are made, against R16's defense, or against the attribute - 2. A shield that someone gave "
    "her still counts. A blow at a mob passes over those who are out while others stand.",
    34: "An effect on an attribute changes it wherever it counts, as a power's bonus does.",
    35: "A nonlethal blow does Incapacitated at most, and never marks a Near Death box.",
    36: "Powers declared in a round act in the order given, before any roll.",
    37: "With --again, naming an attack replaces that fighter's attacks, naming only a power keeps "
    "them, and NAME=skip drops them. The rest repeat their attacks but not their powers, with the "
    "usual offer if a target is down or an attack is used up. With --amend they keep everything.",
    38: "A guard who is neither down nor out takes the blows that would be made at her ward that "
    "round, with her own defense. A blow is passed on only once.",
    39: "PCs are allies and NPCs foes, unless the GM says otherwise. Sides decide what is offered, "
    "who fights whom in the odds, and where the players see someone. A bystander is offered no "
    "attack and is offered to no one. The GM can still aim anyone at anyone.",
    40: "In standard Fudge, the campaign's attributes are Fair unless stated, and a sheet may "
    "have others. A skill that she lacks is Poor. A near miss of a trait that she has is taken "
    "for a typo, unless --new insists.",
    41: "A Fudge sheet shows the levels spent: attributes from Fair, and skills from Poor. No "
    "budget binds it.",
    42: "A Fudge skill costs 1 experience point a step up to Fair, then 2, 4, 8, 16 and 30, and "
    "50 each after that, by the rung's number. An attribute costs three times as much, a gift 6 "
    "and a power 12. Experience given at session end doesn't come out of the bowl.",
    43: "A damage factor is an attribute, perhaps with a number, plus her Scale; or it is a plain "
    "number, which is all of it. With no stored attack she has Brawling, at Strength-1, and an "
    "attack given no ODF has Strength. With no stored defense she uses her usual attack's skill, "
    "and her DDF is her Scale. Wounds don't change a factor.",
    44: "A Fudge attack sets her skill against the target's defense trait. It hits with a relative "
    "degree of 1 or more and a total of Poor or better. A shot has a difficulty, and meeting "
    "it is a hit unless the target dodges (R59). In melee, someone down or out is attacked that "
    "way, at Poor.",
    45: "Damage is the degree + ODF - DDF, on the wound table. A degree of 0 or 1 is a graze: no "
    "harm if ODF - DDF is below 0, a Scratch from 0 to 4, and Hurt from 5. config graze off "
    "drops that.",
    46: "In a Fudge round, everyone who attacks or is attacked rolls once, with her attack's skill "
    "or else her defense trait. Plus her tactics it is her offense, and minus them her defense. "
    "All blows land together, and are marked from the highest offense down. A shot is rolled "
    "against only by a dodge, one for the round (R59), and doesn't count for R47.",
    47: "She has -1 on her roll for each attacker past the first. So outnumbered, she hits no one "
    "if any of them beats her defense, and needs a degree of 2 if the best ties it. Each of her "
    "attacks has one target.",
    48: "In Fudge, a power's bonus can go to any trait, to attack, defense, odf or ddf, and a "
    "resistance adds to DDF. Extra attacks share her one roll. Against an attack on a trait she "
    "rolls that trait apart, with DDF 0. An effect lands on any hit, even a harmless one.",
    49: "A trigger fires straight after its cause: in a blow, the attacker's and then the "
    "defender's, each in the order of her sheet. The wounds and effects that it gives count from "
    "when the blow's wound would, but a power that it switches counts at once. It rolls no dice. "
    "Its wound is no blow, so it has no attacker and nothing soaks it.",
    50: "A trigger needs its power on and not blocked, but not its owner standing. ends fires as "
    "the power goes off. One that says on fires only while the power is off, and is a use of it: "
    "with none left it does nothing. One trigger can set off another, but none fires twice for "
    "one blow, one use, one command or one round's close.",
    51: "A round closes in four steps: effects wound, each round triggers fire, regeneration "
    "mends, and timed things count down. Whatever starts during these keeps all its rounds.",
    52: "An effect that wounds does so at every round's close, beginning with the round in which "
    "it landed, so one that lasts 2 rounds wounds twice. Being powerless blocks all her powers.",
    53: "Effects of one name from different sources (the GM, or one attack or power of one "
    "fighter) each keep their own time, but only the worst wound counts, and on each roll the "
    "largest bonus and the largest penalty. A source renews its own. With --stacks they all add "
    "up. The GM's plain effect replaces every one of its name.",
    54: "A blocked power counts for nothing, nor does what it gives to others, though its rounds "
    "run on. Using it takes --force, and a blow still to come is lost if its power is blocked, or "
    "she is busy, by then. An effect that a hit or a trigger put on stays, whatever becomes of "
    "the power.",
    55: "An attack with no kind is physical, unless it is against an attribute. all covers every "
    "attack, but within one power a named kind comes first. A blow to which she is immune is a "
    "miss: she rolls nothing, spends no Speed, and karma can't change it.",
    56: "Using a power that soaks fills its pool, which covers those it is used on, or else her. "
    "The pool takes what it can from the margin (in Fudge, the damage) of a blow that would "
    "wound, and the power ends when it is empty. A blow soaked whole is still a hit, for triggers "
    "and --also. It doesn't stop --inflicts, or lessen the wound that karma forces.",
    57: "The GM is shown a power's downside, the secret side too, when it is first used in a "
    "fight and whenever it ends.",
    58: "A stored attack can be ranged or thrown. It is always a shot, at Fair unless --difficulty "
    "says otherwise. --again, the dialogue and a phone's plan keep an attack's last difficulty, "
    "and --difficulty none drops it. Someone who shoots while attacked in melee defends with her "
    "defense trait, on the same dice.",
    59: "The target of a stored shot dodges, unless she is down, out, attacking in that round, or "
    "caught by --surprise. The target of any shot dodges if she is given --defense-dice. She "
    "rolls her defense trait, at -2 unless it is thrown. The shot must meet the difficulty and "
    "beat her total, and the degree counts from the higher of the two. A stored shot at a trait "
    "is resisted with that trait, with no penalty, even while she attacks.",
    60: "Scale counts in every check of Strength, as a term of its own. In a blow it stays in the "
    "damage factors alone.",
    61: 'A Fudge point comes from her counter "Fudge points", or else "luck". It moves her latest '
    "roll, or the one made against her, by 1; makes her dice +4; wins an unopposed check; or "
    "lowers her worst wound to the next free box below, if there is one. The result is worked out "
    "again, as with karma.",
}


def _ladder() -> Topic:
    rows = [
        [signed(value), *(rungs.get(value, "") for rungs in LADDERS.values())]
        for value in range(5, -5, -1)
    ]
    return [
        [["", *LADDERS], *rows],
        "A check is dice + trait + modifiers, and succeeds if it reaches the difficulty.",
    ]


def _dice() -> Topic:
    results = range(-5, 6)
    rows = [["", *map(signed, results), "of"]]
    for name, method in METHODS.items():
        ways = Counter(map(method.read, product(method.faces, repeat=method.count)))
        rows.append([name, *(str(ways[result] or "") for result in results), str(ways.total())])
    bands = runs_of(TABLE_3D6, TABLE_3D6.__getitem__)
    return [
        rows,
        "Each row counts the ways to roll a result. The 3d6 method reads its sum so:",
        [["3d6", *bands.values()], ["gives", *map(signed, bands)]],
        "Real dice go in --dice: four faces (++0-), the net result (2), that with the heads "
        "among the coins (2/1), 3d6:14, d6-d6:5-2, or the player's whole sum (total:7).",
    ]


def _wounds() -> Topic:
    margins = ("1-2", "3-4", "5-6", "7-8", "9+")
    effects = ("none", "-1", "-2", "crawls or gasps", "out; dying")
    levels = zip(margins, LEVEL_WORDS.values(), effects, *TRACKS.values(), strict=True)
    rows = [list(map(str, level)) for level in levels]
    return [
        [["Margin", "Wound", "Effect", *TRACKS], *rows],
        "A wound marks one box, or the next free one up. Only the worst box gives a penalty. "
        "Incapacitated and Near Death are down, and Near Death kills within the hour without "
        "help. Good, Great and Superb care lower every wound by 1, 2 and 3 levels.",
    ]


def _games_with_ruling(number: int) -> list[str]:
    return [game for game in GAMES if number in game_rulings(game)] or list(GAMES)


def _rulings(numbers: Iterable[int] = RULINGS) -> Topic:
    return [f"R{number}. {RULINGS[number]}" for number in numbers]


def _topics_of(game: str) -> dict[str, Callable[[], Topic]]:
    wounds = {"wounds": _wounds} if GAMES[game].combat else {}
    own = {name: topic for name, topic in game_topics(game).items() if name}
    return {"ladder": _ladder, "dice": _dice, **wounds, **own}


def topics(games: Iterable[str] = GAMES) -> dict[str, Callable[[], Topic]]:
    """The games' topics, each under its first name."""
    found: dict[str, Callable[[], Topic]] = {}
    for game in games:
        for name, topic in _topics_of(game).items():
            if topic not in found.values():
                found.setdefault(name, topic)
    return found | {"rulings": _rulings}


def _drawn(part: str | Rows) -> RenderableType:
    if not isinstance(part, str):
        return grid(part[1:], part[0])
    if numbered := re.fullmatch(r"(R?[0-9]+\.) (.*)", part):
        return labeled(numbered[1], numbered[2], 4 if part.startswith("R") else 0, STRONG)
    return Text(part)


def _at_a_glance(games: Sequence[str]) -> Topic:
    rungs = LADDERS["standard"]
    ladder = "  ".join(f"{word} {signed(n)}" for n, word in rungs.items() if abs(n) < 4)
    parts: Topic = [ladder, "", *game_topics(games[0])[AT_A_GLANCE]()]
    if GAMES[games[0]].combat:
        parts += ["", _wounds()[0]]
    return [*parts, "", f"More: rules {', '.join(topics(games))}"]


def _versions(text: str, games: Sequence[str]) -> tuple[str, list[tuple[list[str], Topic]]]:
    """The topic meant, and what it says in `games` or else in others, each with whose it is."""
    ruling = re.fullmatch(r"[rR]([0-9]{1,2})", text)
    if ruling and (number := int(ruling[1])) in RULINGS:
        return "rulings", [(_games_with_ruling(number), _rulings([number]))]
    own = list(topics(games))
    choices = own if best_matches(text, own) or not best_matches(text, topics()) else topics()
    name = pick(text, choices, f"a topic or a ruling (R1 to R{max(RULINGS)})", "bad_value")
    if name == "rulings":
        numbers = (number for number in RULINGS if set(_games_with_ruling(number)) & set(games))
        return name, [(list(games), _rulings(numbers))]
    having = [game for game in dict.fromkeys([*games, *GAMES]) if name in _topics_of(game)]
    versions: dict[Callable[[], Topic], list[str]] = {}
    for game in [game for game in having if game in games] or having:
        versions.setdefault(_topics_of(game)[name], []).append(game)
    return name, [(whose, topic()) for topic, whose in versions.items()]


def whose_line(whose: Sequence[str], games: Sequence[str]) -> Text:
    """Says which games something is for."""
    aside = "" if set(whose) & set(games) else ", which this campaign doesn't use"
    names = listed(GAMES[game].name for game in whose)
    return Text.assemble((f"For {names}", STRONG), (aside, QUIET))


def rules_view(text: str | None, games: Sequence[str], reworded: Callable[[str], str]) -> View:
    """One topic, one ruling (`R11`), or with neither what the first of `games` needs most.

    What isn't that game's alone is labeled. `reworded` puts the rest in its words.
    """
    if text is None:
        topic, versions = None, [(list(games), _at_a_glance(games))]
    else:
        topic, versions = _versions(text, games)
    lines: list[RenderableType] = []
    for whose, parts in versions:
        if games[0] in whose:
            parts = [reworded(part) if isinstance(part, str) else part for part in parts]
        if versions[1:] or games[0] not in whose:
            lines.append(whose_line(whose, games))
        lines += map(_drawn, parts)
    whose, parts = versions[0]
    if topic == "rulings" and parts[1:]:  # A program gets them all.
        parts = _rulings()
    data = {
        "topic": topic,
        "topics": list(topics()),
        "games": whose,
        "text": [part for part in parts if part and isinstance(part, str)],
        "tables": [part for part in parts if not isinstance(part, str)],
    }
    return View(data, lines)
