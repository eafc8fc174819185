"""The labels that people put on sheets, and the key that each one stands for."""

import re

from gmtool.core.combat.power_parts import PARTS
from gmtool.core.text.names import name_words
from gmtool.core.text.secrecy import is_flagged, is_secret_label
from gmtool.formats.escapes import literal
from gmtool.formats.games.vocabulary import vocabularies
from gmtool.formats.read.clues import TRAIT

_GAMES = vocabularies()
_TRAITS = {key: words for game in _GAMES for key, words in game.traits.items()}
_FIELDS = {
    "name": "name, character, character name, char name, pc name, npc name, hero name, "
    "character sheet",
    "player": "player, player name, played by",
    "role": "role, type, pc or npc, pc/npc",
    "game": "game, system, ruleset",
    "active": "active",
    "defense": "defense, defence",
    "track": "track, wound track",
    "wounds": "wounds",
    "side": "side",
    "usual": "usual attack",
    **{key: words for game in _GAMES for key, words in game.fields.items()},
}
_LISTS = {
    "skills": "skills, skill",
    "gifts": "gifts, gift, advantages, racial gifts, minor gifts, major gifts",
    "faults": "faults, fault, flaws, flaw, disadvantages, racial faults, minor faults, "
    "major faults",
    "powers": "powers, power, superpowers, super powers, supernormal powers, supernormal power, "
    "supernatural powers, supernatural power, special powers, magical powers, magic powers, "
    "psionic powers, mutant powers, innate powers, racial powers",
    "attacks": "attacks, attack",
    "effects": "effects",
    "counters": "counters",
    **{key: words for game in _GAMES for key, words in game.lists.items()},
}
_PROSE = {
    "notes": "notes, note, comments, comment, public notes, player notes",
    "gm_notes": "gm notes, gm note, gms notes, gm only, gm, dm notes, secret, secrets, gm secret, "
    "gm secrets, referee notes, secret notes",
}
BELONGINGS = ("equipment", "gear", "inventory", "possessions", "items", "magic items", "spells")
_OTHERS = {
    "attributes": "attributes, attribute, abilities, ability, ability scores, stats, stat, "
    "statistics, scores, traits, trait, characteristics, physical, mental, social, body, mind",
    # Common on sheets, with no place on ours. Knowing them keeps them from being read as names.
    "other": "alignment, hp, hit points, hd, ac, armor class, armour class, thac0, xp, exp, "
    "experience, race, sex, gender, age, height, weight, move, movement, mv, gold, gp, money, "
    "treasure, languages, deity, title, real name, alias, campaign, morale, "
    f"{', '.join(BELONGINGS)}, weapons, weapon, armor, armour, "
    "spellbook, saves, saving throws, description, appearance, personality, history, bio, "
    "biography, backstory, origin, combat, modifiers, bonuses, requirements, prime requisite, "
    "retainers, special, special abilities, class abilities, thief skills, condition, "
    "details, basics, info, general, overview, summary, gifts and faults, gifts/faults",
}
_PART_LABELS = [(part, (part.key.replace("_", ""), *part.also_read_as)) for part in PARTS]
POWER_PARTS = {
    "text": ("text", "description", "effect"),
    "downside": ("downside", "downsides", "drawback", "weakness", "limitation"),
    "gm_text": ("gmtext", "gmonly", "gm", "secret"),
    "gm_downside": ("gmdownside", "secretdownside", "downsidegmonly", "hiddendownside"),
    "bonuses": ("bonus", "bonuses"),
    "cost": ("cost",),
    "on": ("on",),
    "revealed": ("revealed",),
    # These count however they are set in, since what a trigger says is the GM's.
    **{part.key: spellings for part, spellings in _PART_LABELS if part.kind == "triggers"},
}
POWER_WORKINGS = {
    **{part.key: spellings for part, spellings in _PART_LABELS},
    "left": ("left", "usesleft"),
    "rounds_left": ("roundsleft",),
    "pool": ("pool",),
}
"""These count only when set in under a power: `Regeneration` could as well be the next one."""
INITIALS = {word: key for game in _GAMES for word, key in game.initials.items()}
SCORES = [key for game in _GAMES for key in game.scores]
NUMBERS = frozenset(key for game in _GAMES for key in game.numbers)
OFTEN_TRAITS = [word for game in _GAMES for word in game.often_traits]
CLASSES = [name for game in _GAMES for name in game.classes]
KIN = "|".join(word for game in _GAMES for word in game.before_a_class)
LEVEL = f"(?:{'|'.join(level for game in _GAMES for level in game.levels)})"
BESIDE_LEVELS = [key for game in _GAMES for key in game.beside_levels]

TRAITS, FIELDS, LISTS, PROSE = map(frozenset, ((*_TRAITS, TRAIT), _FIELDS, _LISTS, _PROSE))
FREE_TEXT = frozenset(("notes", "background", "gifts", "faults", "perks", "powers"))
"""The labels whose text the players may read, whatever it says."""
QUIRKS = frozenset(("gifts", "faults", "perks"))
RANKED_LISTS = frozenset(("disciplines", "skills"))
SECTIONS = LISTS | PROSE | frozenset(_OTHERS)

_SPELLINGS = {
    spelling: key
    for key, spellings in (_TRAITS | _FIELDS | _LISTS | _PROSE | _OTHERS).items()
    for spelling in spellings.split(", ")
}
_HARMLESS = re.compile(
    r"\d|^.(?:public|open|known|optional|players?|if any|none|s|cont\w*\.?).$|\b(?:one|two|"
    r"three|four|five|six|seven|eight|nine|ten|free|pick|choose|taken|spent|balanced|costs?|worth)\b",
    re.I,
)
WITHHELD = re.compile(r"\b(?:not|yet|later|future|planned|latent|unknown)\b", re.I)
_QUALIFIED = re.compile(r"(?:[\w/&-]+ ){1,3}(skills|attributes)", re.I)
_SKILL_GROUPS = "combat weapons languages general physical mental social"
ASIDE = r"(?:\([^()]*\)|\[[^\[\]]*\])"


def squeezed(label: str) -> str:
    """A label without its case, spaces or punctuation. Empty if it is long or has an escape."""
    return "".join(name_words(label)) if len(label) < 60 and literal(label) == label else ""


_KEYS = {squeezed(spelling): key for spelling, key in _SPELLINGS.items()}


def exact_key(label: str) -> str | None:
    return _KEYS.get(squeezed(label))


def _is_harmless(aside: str) -> bool:
    """Whether an aside in a label, such as `(2 free)`, leaves what follows it public."""
    withheld = is_flagged(aside) or WITHHELD.search(aside)
    return bool(_HARMLESS.search(aside) or exact_key(aside)) and not withheld


def key_for(label: str, *, heading: bool = False) -> str | None:
    """The key for a whole label, which may have an aside: `Strength (STR)`.

    A `heading` may have words of its own before ours: `Outdoor skills`.
    """
    if len(label) > 200:
        return None
    if key := exact_key(label):
        return key
    if heading and (match := _QUALIFIED.fullmatch(label)) and not WITHHELD.search(label):
        return "gm_notes" if is_secret_label(label) else exact_key(match[1])
    key = exact_key(re.sub(ASIDE, "", label))
    # Nobody knows who may read `Notes (not yet)`.
    doubtful = key in FREE_TEXT and not all(map(_is_harmless, re.findall(ASIDE, label)))
    return "gm_notes" if doubtful or is_secret_label(label) else key


def trait_key(label: str) -> str:
    key = key_for(label)
    return key if key and key in TRAITS else TRAIT


def may_be_trait(label: str) -> bool:
    """Whether a label could name a trait: `Luck` and `Appearance` could, but not `Alignment`."""
    return key_for(label) in (None, *TRAITS) or squeezed(label) in OFTEN_TRAITS


def is_skill_group(label: str) -> bool:
    return squeezed(label).removesuffix("skills") in _SKILL_GROUPS.split()


def power_part(label: str, *, under: bool = False) -> str | None:
    word = squeezed(label)
    if is_secret_label(label) and word not in POWER_PARTS["gm_when"]:
        is_downside = any(spelling in word for spelling in POWER_PARTS["downside"])
        return "gm_downside" if is_downside else "gm_text"
    parts = POWER_PARTS | POWER_WORKINGS if under else POWER_PARTS
    return next((part for part, words in parts.items() if word in words), None)


def pattern(keys: frozenset[str]) -> str:
    """A regular expression for these keys' spellings, longest first."""
    spellings = sorted((s for s, key in _SPELLINGS.items() if key in keys), key=len, reverse=True)
    return "|".join(re.sub("[ /]", "[ _/-]{0,3}", spelling) for spelling in spellings)
