"""A standard Fudge sheet as text: read from its clues, and written in outline."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from gmtool.core.combat.attacks import Attack, Factor, Shot
from gmtool.core.counters import Counter, Counters
from gmtool.core.dice.ladder import parse_ladder, rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Defense
from gmtool.core.games.fudge.rules import BRAWLING
from gmtool.core.games.fudge.traits import MAX_SCALE, POOR, USUAL_ODF, FudgeCharacter, parse_factor
from gmtool.core.games.superfudge.traits import FUDGE_ATTRIBUTES
from gmtool.core.text.names import best_matches, fold, name_words, same_name, trait_name
from gmtool.core.text.phrases import MAX_POINTS, as_number, listed, parse_number, present, quoted
from gmtool.formats.escapes import literal
from gmtool.formats.games.sheet import Escape, Outline, SheetReader, SheetWriter, combatant_outline
from gmtool.formats.read.clues import LOOSE, TRAIT, Clue
from gmtool.formats.read.drafts import (
    SheetDraft,
    combatant_fields,
    given_twice,
    phrase,
    stored_attacks,
)
from gmtool.formats.read.gear import (
    ARMOR,
    WEAPONS,
    Gear,
    gear_items,
    plain_gear,
    unlist_gear,
    warn_if_unarmed,
)
from gmtool.formats.read.labels import OFTEN_TRAITS, SCORES, TRAITS
from gmtool.formats.read.powers import BRACKETED, NAMED, with_powers
from gmtool.formats.read.values import (
    RANKED,
    RUNG,
    Rating,
    is_blank,
    leading_number,
    rated_clue,
    read_rating,
    split_outside_brackets,
    whole,
)
from gmtool.formats.read.whole_items import check_remark

_FACTOR = r"[,;]? {{0,2}}[(\[]?(?:\b{0}\b[ :=]{{0,3}}([^()\[\],;]{{1,200}})|([-+]\d) {0}$)[)\]]?"
_SHOT = re.compile(r"[,;] {0,2}(?:(ranged)|thrown)(?= {0,2}(?:[,;)]|$))", re.I)
_SHOT_IN_BRACKETS = re.compile(r" \((?:(ranged)|thrown)\)(?= {0,2}(?:[,;:]|$))", re.I)
_FIGHTING = re.compile(
    r"fight|melee|combat|brawl|sword|weapon|fenc|bite|claw|unarmed|axe|spear|club|knife", re.I
)


def _split_off_factor(text: str, label: str = "odf") -> tuple[str, str]:
    """The rest of the text, and its damage factor: `Sabre +2 (ODF=3)` gives `Sabre +2` and `3`."""
    if not (match := re.search(_FACTOR.format(label), text, re.I)):
        return text, ""
    return (text[: match.start()] + text[match.end() :]).strip(), match[1] or match[2]


def _split_off_shot(hero: FudgeCharacter, text: str, exported: bool) -> tuple[str, Shot | None]:
    """The rest of the text, and `ranged` or `thrown`. In brackets it may belong to a name."""
    match = _SHOT.search(text)
    if not (match or exported) and (match := _SHOT_IN_BRACKETS.search(text)):
        in_a_name = any(match[0].lower() in name.lower() for name in hero.traits)
        match = None if in_a_name else match
    if not match:
        return text, None
    return text[: match.start()] + text[match.end() :], "ranged" if match[1] else "thrown"


def _read_factor(draft: SheetDraft, hero: FudgeCharacter, text: str) -> Factor:
    factor = parse_factor(literal(whole(text)))
    if not factor.attribute or draft.exported:
        return factor
    known = [*hero.traits, *draft.assume.attributes]
    if not (matches := best_matches(factor.attribute, known)):
        raise GmError("bad_value", "A damage factor is a number, or as in Strength+2.")
    return replace(factor, attribute=matches[0])


def _trait_and_factor(
    draft: SheetDraft, hero: FudgeCharacter, text: str
) -> tuple[str | None, Factor | None]:
    rest, factor = _split_off_factor(text, "ddf")
    trait, *others = split_outside_brackets(rest, ",·") or [""]
    factors = [*others, factor] if factor else others
    if len(factors) > 1:
        raise GmError("bad_value", "It has more than a trait and a damage factor.")
    if re.fullmatch(rf"{RUNG}|.*\d\)?", trait, re.I) and not same_name(literal(trait), hero.traits):
        raise GmError("bad_value", f"{quoted(trait)} isn't a trait, as in Sword, ODF Strength+2.")
    name = None
    if trait:
        name = same_name(literal(trait), hero.traits) or trait_name(literal(trait))
    return name, _read_factor(draft, hero, factors[0]) if factors else None


def _attack(draft: SheetDraft, hero: FudgeCharacter, text: str) -> Attack:
    """One attack. Its `odf` is None if the text gives none."""
    text, shot = _split_off_shot(hero, text, draft.exported)
    rest, factor = _split_off_factor(text)
    named = None
    if literal(rest).lower() not in map(str.lower, hero.traits):
        named = NAMED.fullmatch(rest) or BRACKETED.fullmatch(rest)
    skill, odf = _trait_and_factor(draft, hero, named[2] if named else rest)
    if not skill and named:
        skill = trait_name(literal(named[1]))
    if skill is None or not (odf or factor or shot or skill in hero.traits or draft.exported):
        raise GmError("bad_value", "An attack is a skill and an ODF, as in Sword, ODF Strength+2.")
    label = phrase(named[1], "Its label") if named else skill
    odf = _read_factor(draft, hero, factor) if factor else odf
    return Attack(label, skill, odf=odf, shot=shot)


def _own_factor(draft: SheetDraft, hero: FudgeCharacter, clue: Clue) -> Factor:
    text, *remark = re.split(r" ?\(| with | for ", clue.value)
    factor = _read_factor(draft, hero, text)
    if remark:
        draft.keep(clue, "For its remark.")
    return factor


def _apply_loose_factors(
    draft: SheetDraft, hero: FudgeCharacter, attacks: dict[str, Attack]
) -> None:
    """An ODF under a label of its own serves the attacks that have none, or else makes one."""
    for clue in draft.take("odf"):
        with draft.or_kept(clue):
            odf, words = _own_factor(draft, hero, clue), set(name_words(literal(clue.value)))
            bare = [attack for attack in attacks.values() if not attack.odf]
            named = [name for name in hero.skills if words.issuperset(name_words(name))]
            if named or not bare:
                likely = [*named, *filter(_FIGHTING.search, hero.skills), BRAWLING.attribute][0]
                if (attack := attacks.get(fold(likely))) and attack.odf:
                    raise GmError("bad_value", "It names no skill that lacks an ODF.")
                if not named:
                    draft.warn(clue.line, f"The ODF names no skill, so {likely} is a guess.")
                bare = [attack or Attack(likely, likely)]
            attacks |= {fold(attack.label): replace(attack, odf=odf) for attack in bare}


_NOT_BY_MUSCLE = re.compile(r"gun|pistol|revolver|rifle|musket|crossbow|laser|blaster", re.I)
_RANGED = re.compile(r"(?:bow|sling|gun|pistol|revolver|rifle|musket|blaster)s?$", re.I)
_THROWN = re.compile(r"\bthrow(?:n|ing)\b|(?:javelin|dart|shuriken)s?$", re.I)


def _attribute_like(hero: FudgeCharacter, usual: str) -> str:
    """Her own attribute for the usual one: Might for Strength, or Stamina for Health."""
    kind = FUDGE_ATTRIBUTES[usual.lower()]
    alike = [name for name in hero.attributes if FUDGE_ATTRIBUTES.get(name.lower()) == kind]
    return same_name(usual, alike) or next(iter(alike), usual)


def _weapon_attack(hero: FudgeCharacter, weapon: Gear) -> Attack | None:
    """An attack, if one of her skills is named for the weapon: Sword, for a long sword."""
    skills = [name for name in hero.skills if fold(weapon.name).endswith(fold(name).rstrip("s"))]
    if not skills:
        return None
    skill = max(skills, key=len)
    if _NOT_BY_MUSCLE.search(weapon.name) and not _NOT_BY_MUSCLE.search(skill):
        return None  # A crossbow is no Bow.
    alone = weapon.is_total or _NOT_BY_MUSCLE.search(weapon.name)
    muscle = "" if alone else _attribute_like(hero, USUAL_ODF.attribute)
    shot: Shot | None = None
    if _RANGED.search(weapon.name):
        shot = "ranged"
    elif _THROWN.search(weapon.name):
        shot = "thrown"
    return Attack(weapon.name, skill, odf=Factor(muscle, weapon.bonus), shot=shot)


def _add_weapons(draft: SheetDraft, hero: FudgeCharacter, attacks: dict[str, Attack]) -> None:
    """Each plain weapon becomes an attack. A line with any other goes to the GM as well."""
    for clue, items in list(gear_items(draft, WEAPONS)):
        read = [_weapon_attack(hero, gear) for gear in map(plain_gear, items) if gear]
        for attack in filter(None, read):
            attacks.setdefault(fold(attack.label), attack)
        draft.withdraw(clue)
        if len(read) < len(items) or not all(read):
            draft.keep(clue, "A weapon needs a number, and a skill of its name: Sword (+3).")


def _armor_factor(draft: SheetDraft, hero: FudgeCharacter) -> Factor | None:
    """Her DDF, if just one piece of armor has a number. A shield doesn't add to it."""
    lines = list(gear_items(draft, ARMOR))
    worn: list[tuple[Clue, Gear]] = []
    for clue, items in lines:
        pieces = filter(None, map(plain_gear, items))
        worn += [(clue, piece) for piece in pieces if "shield" not in piece.name.lower()]
    if len(worn) != 1:
        if lines:
            text = "The armor isn't one piece with a number, so it adds nothing until edited."
            draft.warn(lines[0][0].line, text)
        return None
    [(clue, armor)] = worn
    draft.withdraw(clue)
    if len(split_outside_brackets(clue.source, ",;")) > 1:
        draft.keep(clue, f"Only {armor.name or 'its number'} adds to her DDF.")
    return Factor("" if armor.is_total else _attribute_like(hero, "Health"), armor.bonus)


def _with_arsenal(
    draft: SheetDraft, hero: FudgeCharacter, of_skills: list[Attack]
) -> FudgeCharacter:
    """The hero with her attacks, her defense and her powers."""

    def complete(attack: Attack) -> Attack:
        return replace(attack, odf=attack.odf or USUAL_ODF)

    def defense(text: str) -> Defense:
        trait, ddf = _trait_and_factor(draft, hero, text)
        return Defense(trait, ddf=ddf)

    attacks = stored_attacks(draft, lambda text: _attack(draft, hero, text))
    attacks |= {
        fold(attack.label): attack for attack in of_skills if fold(attack.label) not in attacks
    }
    _add_weapons(draft, hero, attacks)
    _apply_loose_factors(draft, hero, attacks)
    usual = draft.read_optional("defense", defense, Defense())
    if not usual.ddf:
        ddf = draft.read_first(draft.take("ddf"), lambda clue: _own_factor(draft, hero, clue))
        usual = replace(usual, ddf=ddf or _armor_factor(draft, hero))
    armed = replace(hero, attacks=tuple(map(complete, attacks.values())), defense=usual)
    armed = with_powers(draft, armed, lambda text: complete(_attack(draft, hero, text)))
    warn_if_unarmed(draft, armed)
    return armed


_WORDED = re.compile(rf"\b(?:{RUNG}|scale)\b|^[a-z]+ ?\([-+–]\d", re.I)
_EXPERIENCE = re.compile(
    r"(?:experience(?: points)?|exp|xp|eps?)[ :=]{1,3}(\d{1,9})(?:\.0+)?", re.I
)
_SHORTENED = "Strength Dexterity Constitution Intelligence Wisdom Charisma Agility Endurance"
_IN_FULL = {word[:3].lower(): word for word in _SHORTENED.split()}
_MOST_BARE = 4
"""A higher number with no sign is a score or a count."""


def _name(draft: SheetDraft, label: str) -> str:
    name = literal(label)
    if not draft.exported:
        name = draft.trait_name(re.sub(r"(?i) attributes?$", "", name))
        name = re.sub(r", (.*)", r" (\1)", name)  # A comma would part it in an attack.
        name = name.capitalize() if name.isupper() and len(name) > 3 else name
        name = same_name(name, draft.assume.attributes) or _IN_FULL.get(fold(name), name)
    return trait_name(name)


def _rating(draft: SheetDraft, clue: Clue, text: str, ladder: str, start: int) -> Rating:
    """`start` is the rating that costs no levels."""
    rating = read_rating(text, lambda value: value - start, ladder, by_number=True)
    if leading_number(text)[0].isdigit() and not re.search(RUNG, text, re.I):
        if rating.value > _MOST_BARE:
            raise GmError("bad_value", f"{quoted(text)} is too high for a rating with no sign.")
        if start and rating.value:
            rating = replace(rating, guess=f"{quoted(text)} is taken for a rating, not its cost.")
    check_remark(rating.remark)
    draft.keep_remark(clue, rating.remark, rating.guess)
    return rating


def _claim_campaign_attributes(draft: SheetDraft) -> None:
    """One of the campaign's attributes is known by its name, with or without a ladder word."""
    for clue in [clue for clue in draft.clues if clue.key == LOOSE]:
        rated = [rated_clue(clue.line, part) for part in split_outside_brackets(clue.source, ",;")]
        own = [
            trait for trait in rated if trait and same_name(trait.label, draft.assume.attributes)
        ]
        if own and len(own) == len(rated):
            draft.reread(clue, own)


def _attributes(draft: SheetDraft, ladder: str) -> tuple[dict[str, int], list[int]]:
    """The attributes' ratings, and any Scale that is given beside one."""
    by_name: dict[str, tuple[str, list[Clue]]] = {}
    _claim_campaign_attributes(draft)
    for clue in draft.take(*TRAITS):
        with draft.or_kept(clue):
            name = _name(draft, clue.label or clue.key)
            if name.lower().endswith(" skills") and not draft.verbatim:
                raise GmError("bad_value", "It rates a group of skills, and names none.")
            by_name.setdefault(fold(name), (name, []))[1].append(clue)
    attributes: dict[str, int] = {}
    scales: list[int] = []
    for name, clues in by_name.values():
        rating = draft.read_first(
            clues, lambda clue: _rating(draft, clue, clue.value, ladder, 0), name
        )
        if rating is None:
            continue
        attributes[name] = rating.value
        if rating.scale is not None and (clues[0].key == "speed" or scales):
            draft.keep(clues[0], "Only the Scale of her size is used.")
        elif rating.scale is not None:
            scales.append(rating.scale)
    known = [*draft.assume.attributes, *OFTEN_TRAITS]
    own = [
        name
        for name in attributes
        if by_name[fold(name)][1][0].key == TRAIT and not same_name(name, known)
    ]
    if own and "attributes" not in draft.headings:
        line = by_name[fold(own[0])][1][0].line
        draft.warn(
            line, f"No heading says so, and it is a guess that these are attributes: {listed(own)}."
        )
    return attributes, scales


def _with_skills(draft: SheetDraft, hero: FudgeCharacter) -> tuple[FudgeCharacter, list[Attack]]:
    """The hero with her skills, and an attack for each skill that has an ODF."""
    skills: dict[str, int] = {}
    attacks, name = [], ""
    for clue in draft.take("skills"):
        with draft.or_kept(clue):
            text, odf = _split_off_factor(clue.value)
            if text or not name:  # An ODF after a comma is that of the skill before it.
                name = ""
                if not (rated := rated_clue(clue.line, text)):
                    raise GmError("bad_value", "It has no rating, such as Fair or Good.")
                new = _name(draft, rated.label)
                rating = _rating(draft, clue, rated.value, hero.ladder, POOR).value
                if same_name(new, [*hero.attributes, *skills]):
                    raise given_twice()
                name, skills[new] = new, rating
            if odf:
                attacks.append(Attack(name, name, odf=_read_factor(draft, hero, odf)))
    return replace(hero, skills=skills), attacks


def _scale(draft: SheetDraft, clue: Clue) -> int:
    number, remark = leading_number(clue.value)
    scale = parse_number(number, "Scale", -MAX_SCALE, MAX_SCALE)
    draft.keep_remark(clue, remark)
    return scale


def _experience(draft: SheetDraft) -> int:
    points = None
    for clue in draft.take(LOOSE):
        match = _EXPERIENCE.fullmatch(clue.source)
        if match and points is None and int(match[1]) <= MAX_POINTS:
            points = int(whole(match[1]))
        else:
            draft.keep(clue)
    return points or 0


def _fudge_points(text: str) -> Counters:
    return (Counter("Fudge points", parse_number(whole(text), "Points", 0, MAX_POINTS)),)


class FudgeReader(SheetReader):
    mark = "Fudge (gmtool)"

    def signs(self, clues: Sequence[Clue]) -> list[Clue]:
        numbers = {clue: as_number(leading_number(clue.value)[0]) for clue in clues}
        # Scores start at 3. On a sheet that has some, a small number beside them is a bonus.
        scored = {
            clue.key
            for clue, number in numbers.items()
            if clue.value[:1].isdigit() and (number or 0) > 4
        }

        def is_sign(clue: Clue) -> bool:
            if clue.key not in TRAITS - {TRAIT}:
                ranked = clue.key in ("skills", "disciplines") or (clue.key == TRAIT and not scored)
                return ranked and bool(RANKED.search(clue.value))
            if _WORDED.search(clue.value) or is_blank(clue.value):
                return not is_blank(clue.value)
            number = numbers[clue]
            if number is None or clue.key in scored:
                return False
            # Other games have a Speed too.
            return number < (3 if clue.key in SCORES else 5) or clue.value.startswith("+")

        return list(filter(is_sign, clues))

    def is_likely(self, keys: set[str]) -> bool:
        return bool(keys & {"gifts", "faults", "powers", "scale", "odf", "ddf"})

    def character(self, draft: SheetDraft, role: str) -> FudgeCharacter:
        shared = combatant_fields(draft, role, FudgeCharacter.track)
        unlist_gear(draft)
        usual = FudgeCharacter.ladder if draft.exported else draft.assume.ladder
        ladder = draft.read_optional("ladder", parse_ladder, usual)
        attributes, scales = _attributes(draft, ladder)
        scale = draft.read_first(draft.take("scale"), lambda clue: _scale(draft, clue), "Scale")
        hero = FudgeCharacter(
            **shared,
            attributes=attributes,
            scale=next(iter(scales), 0) if scale is None else scale,
            ladder=ladder,
            counters=draft.read_optional("fudge_points", _fudge_points, ()),
        )
        hero = _with_arsenal(draft, *_with_skills(draft, hero))
        return replace(hero, experience=_experience(draft))


READER = FudgeReader()


def _outline(hero: FudgeCharacter, safe: Escape, whole: Escape) -> Outline:
    def rated(traits: Mapping[str, int]) -> list[str]:
        return [
            f"{safe(name)}: {rung_word(rating, hero.ladder)}" for name, rating in traits.items()
        ]

    def armed(trait: str | None, label: str, factor: Factor | None) -> str:
        if factor is None:
            return safe(trait or "")
        amount = f"{factor.amount:+d}" if factor.amount or not factor.attribute else ""
        return ", ".join(present(safe(trait or ""), f"{label} {safe(factor.attribute)}{amount}"))

    def rolled(attack: Attack) -> str:
        return ", ".join(present(armed(attack.attribute, "ODF", attack.odf), attack.shot))

    defense = armed(hero.defense.trait, "DDF", hero.defense.ddf)
    shared = combatant_outline(hero, safe, whole, rolled, defense, hero.ladder)
    fields = {
        "Ladder": "" if hero.ladder == "standard" else hero.ladder,
        "Scale": str(hero.scale or ""),
        **shared.fields,
        "Experience": str(hero.experience or ""),
    }
    lists = {"Attributes": rated(hero.attributes), "Skills": rated(hero.skills)}
    return Outline(fields, lists | shared.lists)


_COLUMNS = (
    *("Attributes", "Skills", "Ladder", "Scale", "Gifts", "Faults", "Powers", "Attacks"),
    *("Defense", "Track", "Wounds", "Experience", "Usual attack", "Side"),
)
WRITER = SheetWriter(_outline, "", _COLUMNS)
