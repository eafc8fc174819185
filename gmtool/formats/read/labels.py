"""The labels that people put on sheets, and the key that each one stands for."""

import re

from gmtool.core.games.labyrinth.abilities import ABILITIES
from gmtool.core.games.superfudge.traits import ATTRIBUTES
from gmtool.core.text.names import name_words
from gmtool.formats.escapes import literal

FUDGE_ATTRIBUTES = {
    "str": "brawn",
    "might": "brawn",
    "dex": "speed",
    "agility": "speed",
    "con": "toughness",
    "health": "toughness",
    "int": "brains",
    "reasoning": "brains",
    "willpower": "spirit",
}
"""Where an ordinary Fudge sheet's attributes go."""

_TRAITS = {attribute: attribute for attribute in ATTRIBUTES} | {
    "speed": "speed, quickness",
    "str": "str, strength",
    "dex": "dex, dexterity",
    "con": "con, constitution",
    "int": "int, intelligence",
    "wis": "wis, wisdom",
    "cha": "cha, chr, charisma",
    "might": "might, muscle",
    "agility": "agility, agi, reflexes",
    "health": "health, damage capacity, endurance, end, stamina",
    "reasoning": "reasoning, intellect, smarts",
    "willpower": "willpower, will, courage",
}
_FIELDS = {
    "name": "name, character, character name, char name, pc name, npc name, hero name, "
    "character sheet",
    "player": "player, player name, played by",
    "role": "role, type, pc or npc, pc/npc",
    "game": "game, system, ruleset",
    "active": "active",
    "class": "class, character class, class/level, class and level, race/class",
    "level": "level, lvl, lv, character level",
    "background": "background, secondary skill, trade, profession, occupation",
    "defense": "defense, defence",
    "track": "track, wound track",
    "wounds": "wounds",
    "fudge_points": "fudge points, fp",
}
_LISTS = {
    "disciplines": "disciplines, discipline",
    "skills": "skills, skill",
    "gifts": "gifts, gift, advantages",
    "faults": "faults, fault, flaws, flaw, disadvantages",
    "powers": "powers, power, superpowers, super powers, supernormal powers",
    "perks": "perks, perk",
    "attacks": "attacks, attack",
    "prices": "prices",
    "effects": "effects",
    "bleeds": "bleeds",
}
_PROSE = {
    "notes": "notes, note, comments, comment",
    "gm_notes": "gm notes, gm note, gms notes, gm only, gm, dm notes, secret, secrets, gm secret, "
    "gm secrets, referee notes, secret notes, secret powers, hidden powers, secret weakness",
}
_OTHERS = {
    "attributes": "attributes, attribute, abilities, ability, ability scores, stats, stat, "
    "statistics, scores, traits, trait, characteristics, physical, mental, social, body, mind",
    # Common on sheets, with no place on ours. Knowing them keeps them from being read as names.
    "other": "alignment, hp, hit points, hd, ac, armor class, armour class, thac0, xp, exp, "
    "experience, race, sex, gender, age, height, weight, move, movement, mv, gold, gp, money, "
    "treasure, languages, deity, title, real name, alias, secret identity, campaign, morale, "
    "equipment, gear, inventory, possessions, items, magic items, weapons, weapon, armor, armour, "
    "spells, spellbook, saves, saving throws, description, appearance, personality, history, bio, "
    "biography, backstory, origin, combat, modifiers, bonuses, requirements, prime requisite, "
    "retainers, special, special abilities, class abilities, thief skills, condition, scale, "
    "details, basics, info, general, overview, summary, gifts and faults",
}
POWER_PARTS = {
    "text": ("text", "description", "effect"),
    "downside": ("downside", "downsides", "drawback", "weakness", "limitation"),
    "gm_text": ("gmtext", "gmonly", "gm", "secret", "gmnotes", "gmnote"),
    "gm_downside": ("gmdownside", "secretdownside", "downsidegmonly", "hiddendownside"),
    "bonuses": ("bonus", "bonuses"),
    "cost": ("cost",),
    "on": ("on",),
    "revealed": ("revealed",),
}
INITIALS = dict(zip(("s", "d", "c", "i", "w", "ch"), ABILITIES, strict=True)) | dict(
    zip(("st", "dx", "co", "in", "wi", "de", "cn"), (*ABILITIES[:5], "dex", "con"), strict=True)
)
"""These count only where most of the six stand together."""

TRAITS, FIELDS, LISTS, PROSE = map(frozenset, (_TRAITS, _FIELDS, _LISTS, _PROSE))
SECTIONS = LISTS | PROSE | frozenset(_OTHERS)

_SPELLINGS = {
    spelling: key
    for key, spellings in (_TRAITS | _FIELDS | _LISTS | _PROSE | _OTHERS).items()
    for spelling in spellings.split(", ")
}
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def squeezed(label: str) -> str:
    """A label without its case, spaces or punctuation. Anything escaped is no label."""
    return "".join(name_words(label)) if len(label) < 60 and literal(label) == label else ""


_KEYS = {squeezed(spelling): key for spelling, key in _SPELLINGS.items()}


def key_for(label: str) -> str | None:
    """The key for a whole label, which may have an aside: `Strength (STR)`."""
    if len(label) > 80:
        return None
    return _KEYS.get(squeezed(label)) or _KEYS.get(squeezed(_ASIDE.sub("", label)))


def power_part(label: str) -> str | None:
    return next((part for part, words in POWER_PARTS.items() if squeezed(label) in words), None)


def label_pattern(keys: frozenset[str]) -> str:
    """A regular expression for these keys' spellings, longest first."""
    spellings = sorted((s for s, key in _SPELLINGS.items() if key in keys), key=len, reverse=True)
    return "|".join(re.sub("[ /]", "[ _/-]{0,3}", spelling) for spelling in spellings)
