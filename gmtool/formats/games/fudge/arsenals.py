"""A standard Fudge character's attacks and defense, with their damage factors."""

import re
from dataclasses import replace

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Defense
from gmtool.core.games.fudge.blows import BRAWLING
from gmtool.core.games.fudge.traits import USUAL_ODF, FudgeCharacter, parse_factor
from gmtool.core.text.names import best_matches, fold, name_words, same_name, trait_name
from gmtool.core.text.phrases import quoted
from gmtool.formats.escapes import literal
from gmtool.formats.read.clues import Clue
from gmtool.formats.read.combatants import stored_attacks
from gmtool.formats.read.drafts import SheetDraft, phrase
from gmtool.formats.read.powers import BRACKETED, NAMED, with_powers
from gmtool.formats.read.values import RUNG, split_outside_brackets, whole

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
