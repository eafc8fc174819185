"""A standard Fudge sheet as text: read from its clues, and written in outline."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.counters import Counter, Counters
from gmtool.core.dice.ladder import parse_ladder, rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Defense
from gmtool.core.games.fudge.rules import BRAWLING
from gmtool.core.games.fudge.traits import MAX_SCALE, POOR, USUAL_ODF, FudgeCharacter, parse_factor
from gmtool.core.text.names import best_matches, fold, name_words, same_name, trait_name
from gmtool.core.text.phrases import MAX_POINTS, as_number, listed, parse_number, present, quoted
from gmtool.formats.escapes import literal
from gmtool.formats.games.sheet import Escape, Outline, SheetReader, SheetWriter, combatant_outline
from gmtool.formats.read.clues import LOOSE, TRAIT, Clue
from gmtool.formats.read.drafts import SheetDraft, combatant_fields, phrase, stored_attacks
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

_FACTOR = r"[,;]? {{0,2}}[(\[]?(?:\b{0}\b[ :=]{{0,3}}([^()\[\],;]{{1,200}})|([-+]\d) {0}$)[)\]]?"
_FIGHTING = re.compile(
    r"fight|melee|combat|brawl|sword|weapon|fenc|bite|claw|unarmed|axe|spear|club|knife", re.I
)


def without_factor(text: str, label: str = "odf") -> tuple[str, str]:
    """`Sabre +2 (ODF=3)` as the rest of it, and the factor."""
    if not (found := re.search(_FACTOR.format(label), text, re.I)):
        return text, ""
    return (text[: found.start()] + text[found.end() :]).strip(), found[1] or found[2]


def read_factor(draft: SheetDraft, one: FudgeCharacter, text: str) -> Factor:
    factor = parse_factor(literal(whole(text)))
    if not factor.attribute or draft.exported:
        return factor
    known = [*one.traits, *draft.assume.attributes]
    if not (matches := best_matches(factor.attribute, known)):
        raise GmError("bad_value", "A damage factor is a number, or as in Strength+2.")
    return replace(factor, attribute=matches[0])


def _trait_and_factor(
    draft: SheetDraft, one: FudgeCharacter, text: str
) -> tuple[str | None, Factor | None]:
    rest, factor = without_factor(text, "ddf")
    trait, *others = split_outside_brackets(rest, ",·") or [""]
    factors = [*others, factor] if factor else others
    if factors[1:]:
        raise GmError("bad_value", "It has more than a trait and a damage factor.")
    if re.fullmatch(rf"{RUNG}|.*\d\)?", trait, re.I) and not same_name(literal(trait), one.traits):
        raise GmError("bad_value", f"{quoted(trait)} isn't a trait, as in Sword, ODF Strength+2.")
    name = same_name(literal(trait), one.traits) or trait_name(literal(trait)) if trait else None
    return name, read_factor(draft, one, factors[0]) if factors else None


def _attack(draft: SheetDraft, one: FudgeCharacter, text: str) -> Attack:
    """With no `odf` if the text gives none."""
    rest, factor = without_factor(text)
    named = None
    if literal(rest).lower() not in map(str.lower, one.traits):
        named = NAMED.fullmatch(rest) or BRACKETED.fullmatch(rest)
    skill, odf = _trait_and_factor(draft, one, named[2] if named else rest)
    skill = skill or (trait_name(literal(named[1])) if named else None)
    if skill is None or not (odf or factor or skill in one.traits or draft.exported):
        raise GmError("bad_value", "An attack is a skill and an ODF, as in Sword, ODF Strength+2.")
    label = phrase(named[1], "Its label") if named else skill
    return Attack(label, skill, odf=read_factor(draft, one, factor) if factor else odf)


def _own_factor(draft: SheetDraft, one: FudgeCharacter, clue: Clue) -> Factor:
    text, *remark = re.split(r" ?\(| with | for ", clue.value)
    factor = read_factor(draft, one, text)
    if remark:
        draft.keep(clue, "For its remark.")
    return factor


def _with_loose_factors(draft: SheetDraft, one: FudgeCharacter, attacks: dict[str, Attack]) -> None:
    """An ODF under a label of its own serves the attacks that have none, or else makes one."""
    for clue in draft.take("odf"):
        with draft.or_kept(clue):
            odf, words = _own_factor(draft, one, clue), set(name_words(literal(clue.value)))
            bare = [attack for attack in attacks.values() if not attack.odf]
            named = [name for name in one.skills if words.issuperset(name_words(name))]
            if named or not bare:
                likely = [*named, *filter(_FIGHTING.search, one.skills), BRAWLING.attribute][0]
                if (attack := attacks.get(fold(likely))) and attack.odf:
                    raise GmError("bad_value", "It names no skill that lacks an ODF.")
                if not named:
                    draft.warn(clue.line, f"The ODF names no skill, so {likely} is a guess.")
                bare = [Attack(likely, likely)]
            attacks |= {fold(attack.label): replace(attack, odf=odf) for attack in bare}


def with_arsenal(draft: SheetDraft, one: FudgeCharacter, of_skills: list[Attack]) -> FudgeCharacter:
    def complete(attack: Attack) -> Attack:
        return replace(attack, odf=attack.odf or USUAL_ODF)

    def defense(text: str) -> Defense:
        trait, ddf = _trait_and_factor(draft, one, text)
        return Defense(trait, ddf=ddf)

    attacks = stored_attacks(draft, lambda text: _attack(draft, one, text))
    attacks |= {fold(a.label): a for a in of_skills if fold(a.label) not in attacks}
    _with_loose_factors(draft, one, attacks)
    usual = draft.optional("defense", defense, Defense())
    if not usual.ddf:
        ddf = draft.single(draft.take("ddf"), lambda clue: _own_factor(draft, one, clue))
        usual = replace(usual, ddf=ddf)
    armed = replace(one, attacks=tuple(map(complete, attacks.values())), defense=usual)
    return with_powers(draft, armed, lambda text: complete(_attack(draft, one, text)))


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
    draft.mind(clue, rating.remark, rating.guess)
    return rating


def _find_the_campaigns(draft: SheetDraft) -> None:
    """One of the campaign's attributes is known by its name, with or without a ladder word."""
    for clue in [clue for clue in draft.clues if clue.key == LOOSE]:
        rated = [rated_clue(clue.line, part) for part in split_outside_brackets(clue.source, ",;")]
        own = [one for one in rated if one and same_name(one.label, draft.assume.attributes)]
        if own and len(own) == len(rated):
            draft.reread(clue, own)


def _attributes(draft: SheetDraft, ladder: str) -> tuple[dict[str, int], list[int]]:
    """With any Scale that is given beside one."""
    by_name: dict[str, tuple[str, list[Clue]]] = {}
    _find_the_campaigns(draft)
    for clue in draft.take(*TRAITS):
        with draft.or_kept(clue):
            name = _name(draft, clue.label or clue.key)
            by_name.setdefault(fold(name), (name, []))[1].append(clue)
    attributes: dict[str, int] = {}
    scales: list[int] = []
    for name, clues in by_name.values():
        rating = draft.single(clues, lambda c: _rating(draft, c, c.value, ladder, 0), name)
        if rating is None:
            continue
        attributes[name] = rating.value
        if rating.scale is not None and (clues[0].key == "speed" or scales):
            draft.keep(clues[0], "Only the Scale of her size is used.")
        elif rating.scale is not None:
            scales.append(rating.scale)
    known = [*draft.assume.attributes, *OFTEN_TRAITS]
    own = [n for n in attributes if by_name[fold(n)][1][0].key == TRAIT and not same_name(n, known)]
    if own and not draft.headings & {"attributes", "skills"}:
        line = by_name[fold(own[0])][1][0].line
        draft.warn(
            line, f"No heading says so, and it is a guess that these are attributes: {listed(own)}."
        )
    return attributes, scales


def _with_skills(draft: SheetDraft, one: FudgeCharacter) -> tuple[FudgeCharacter, list[Attack]]:
    """A skill with an ODF is an attack too."""
    skills: dict[str, int] = {}
    attacks, name = [], ""
    for clue in draft.take("skills"):
        with draft.or_kept(clue):
            text, odf = without_factor(clue.value)
            if text or not name:  # An ODF after a comma is that of the skill before it.
                name = ""
                if not (rated := rated_clue(clue.line, text)):
                    raise GmError("bad_value", "It has no rating, such as Fair or Good.")
                rating = _rating(draft, clue, rated.value, one.ladder, POOR).value
                new = _name(draft, rated.label)
                if same_name(new, [*one.attributes, *skills]):
                    raise GmError("bad_value", "It is given twice, and the first stands.")
                name, skills[new] = new, rating
            if odf:
                attacks.append(Attack(name, name, odf=read_factor(draft, one, odf)))
    return replace(one, skills=skills), attacks


def _scale(draft: SheetDraft, clue: Clue) -> int:
    number, remark = leading_number(clue.value)
    scale = parse_number(number, "Scale", -MAX_SCALE, MAX_SCALE)
    draft.mind(clue, remark)
    return scale


def _experience(draft: SheetDraft) -> int:
    points = None
    for clue in draft.take(LOOSE):
        found = _EXPERIENCE.fullmatch(clue.source)
        if found and points is None and int(found[1]) <= MAX_POINTS:
            points = int(whole(found[1]))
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
            clue.key for clue, n in numbers.items() if clue.value[:1].isdigit() and (n or 0) > 4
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
        usual = FudgeCharacter.ladder if draft.exported else draft.assume.ladder
        ladder = draft.optional("ladder", parse_ladder, usual)
        attributes, scales = _attributes(draft, ladder)
        scale = draft.single(draft.take("scale"), lambda clue: _scale(draft, clue), "Scale")
        one = FudgeCharacter(
            **shared,
            attributes=attributes,
            scale=next(iter(scales), 0) if scale is None else scale,
            experience=_experience(draft),
            ladder=ladder,
            counters=draft.optional("fudge_points", _fudge_points, ()),
        )
        return with_arsenal(draft, *_with_skills(draft, one))


READER = FudgeReader()


def _outline(one: FudgeCharacter, safe: Escape, whole: Escape) -> Outline:
    def rated(traits: Mapping[str, int]) -> list[str]:
        return [f"{safe(name)}: {rung_word(n, one.ladder)}" for name, n in traits.items()]

    def armed(trait: str | None, label: str, factor: Factor | None) -> str:
        if factor is None:
            return safe(trait or "")
        amount = f"{factor.amount:+d}" if factor.amount or not factor.attribute else ""
        return ", ".join(present(safe(trait or ""), f"{label} {safe(factor.attribute)}{amount}"))

    def rolled(attack: Attack) -> str:
        return armed(attack.attribute, "ODF", attack.odf)

    defense = armed(one.defense.trait, "DDF", one.defense.ddf)
    shared = combatant_outline(one, safe, whole, rolled, defense, one.ladder)
    fields = {
        "Ladder": "" if one.ladder == "standard" else one.ladder,
        "Scale": str(one.scale or ""),
        **shared.fields,
        "Experience": str(one.experience or ""),
    }
    lists = {"Attributes": rated(one.attributes), "Skills": rated(one.skills)}
    return Outline(fields, lists | shared.lists)


_COLUMNS = (
    *("Attributes", "Skills", "Ladder", "Scale", "Gifts", "Faults", "Powers", "Attacks"),
    *("Defense", "Track", "Wounds", "Experience", "Usual attack", "Side"),
)
WRITER = SheetWriter(_outline, "", _COLUMNS)
