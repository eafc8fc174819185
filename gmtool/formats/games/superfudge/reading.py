"""A SuperFudge character from her clues, converted if the sheet is ordinary Fudge."""

import re
from dataclasses import replace

from gmtool.core.combat.wounds import TRACKS, UNHURT, Boxes, check_fits, parse_boxes, parse_track
from gmtool.core.dice.ladder import rung_value, rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_TRAITS, Quirk
from gmtool.core.games.superfudge.traits import ATTRIBUTES, DISCIPLINE_LEVELS, Super
from gmtool.core.text.names import MAX_NAME, fold, same_name
from gmtool.core.text.numbers import MAX_POINTS, parse_number, plain_minus
from gmtool.core.text.phrases import quoted
from gmtool.formats.escapes import literal
from gmtool.formats.games.superfudge.arsenals import with_arsenal
from gmtool.formats.read.clues import LOOSE, Clue, at_line
from gmtool.formats.read.drafts import SheetDraft, phrase
from gmtool.formats.read.labels import FUDGE_ATTRIBUTES, LISTS, key_for
from gmtool.formats.read.values import LEVEL, NUMBER, RUNG, coins_of, read_rating, whole

_RANK = rf"(?P<rank>{LEVEL}\b|{RUNG}\b|{NUMBER}(?: coins?)?)"
_ASIDE = r"(?P<aside> {0,2}[(\[][^()]{0,100}[)\]]|,? {1,2}[-+]?\d(?: coins?)?)?"
_RANKED = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<name>.{{1,80}}?) {{0,2}}(?:[:=,]|[-–—] |[-–—](?=[a-z])) {{0,2}}{_RANK}{_ASIDE}\.?",
        rf"(?P<name>.{{1,80}}?) {{0,2}}[(\[]{_RANK}(?P<aside>,[^()]{{0,100}})?[)\]]\.?",
        rf"(?P<name>.{{1,80}}?)(?: at)? {{1,2}}{_RANK}{_ASIDE}\.?",
        rf"{_RANK}{_ASIDE}(?::| [-–—]| at| in)? {{1,2}}(?P<name>.{{1,80}}?)\.?",
    )
]
_WORTH = re.compile(
    r"(.*?)(?: ?[(\[][-+x]?(\d)(?:[ -]?(?:points?|pts?\.?|gifts|faults))?[)\]]"
    r"|(?: ?[=:,]| [-–—]) ?(\d)(?: (?:points?|pts?\.?))?)",
    re.I,
)
_LOWEST_SKILL, _HIGHEST_SKILL = -1, 3


def _rating(draft: SheetDraft, clue: Clue) -> int:
    rating, remark = read_rating(clue.value)
    if remark:
        draft.keep(clue, "For its remark.")
    return rating


def _attributes(draft: SheetDraft) -> tuple[dict[str, int], bool]:
    """The ratings, and whether any came by a synonym. Our own word beats a synonym."""
    ratings = {
        name: draft.needed(draft.take(name), name.title(), lambda clue: _rating(draft, clue))
        for name in ATTRIBUTES
    }
    converted = False
    for key in dict.fromkeys(clue.key for clue in draft.clues if clue.key in FUDGE_ATTRIBUTES):
        name, clues = FUDGE_ATTRIBUTES[key], draft.take(key)
        if ratings[name] is None:
            label = re.split("[:=]", clues[0].source)[0]
            ratings[name] = draft.needed(clues, label, lambda clue: _converted(draft, clue))
            converted = True
        else:
            for clue in clues:
                draft.keep(clue, f"{name.title()} is given already.")
    for clue in draft.take("wis", "cha"):
        draft.keep(clue, "No attribute matches it.")
    return {name: rating or 0 for name, rating in ratings.items()}, converted


def _converted(draft: SheetDraft, clue: Clue) -> int:
    rating = _rating(draft, clue)
    if rating > 4 and not re.search(RUNG, clue.value, re.I):
        raise GmError(
            "bad_value",
            f"{quoted(clue.value)} is too high for a Fudge rating.",
            "Use a ladder word. If these are Labyrinth Lord scores, add --game ll.",
        )
    return rating


def _ranked(text: str) -> re.Match[str] | None:
    found = (pattern.fullmatch(text) for pattern in _RANKED) if len(text) < 400 else ()
    fits = [match for match in found if match]
    # In `Pistol: Great (4)` the word is the rank, and the number is what was paid.
    return next((match for match in fits if match["rank"][0].isalpha()), fits[0] if fits else None)


def _coins(key: str, rank: str) -> tuple[int, bool]:
    """A discipline's coins, and whether it was a Fudge skill."""
    rank = plain_minus(rank)
    if re.fullmatch(LEVEL, rank, re.I):
        return coins_of(rank), False
    if not rank[0].isalpha() and (key == "disciplines" or "coin" in rank.lower()):
        return parse_number(
            whole(rank.split()[0]), "Its coins", 0, len(DISCIPLINE_LEVELS) - 1
        ), False
    if rank[0].isdigit() and whole(rank) != "0":
        raise GmError("bad_value", "A bare number could be a rating or the points paid.")
    rating = rung_value(whole(rank))
    if not _LOWEST_SKILL <= rating <= _HIGHEST_SKILL:
        raise GmError("bad_value", f"No discipline level matches {rung_word(rating)}.")
    return rating - _LOWEST_SKILL, True


def _disciplines(draft: SheetDraft) -> tuple[dict[str, int], bool]:
    levels: dict[str, tuple[str, int, int]] = {}
    converted = False
    for clue in draft.take("disciplines", "skills", LOOSE):
        found = _ranked(clue.source if clue.key == LOOSE else clue.value)
        if clue.key == LOOSE and not _plainly_a_discipline(found):
            rated = found and re.fullmatch(RUNG, found["rank"], re.I) and ":" in clue.source
            draft.keep(clue, "No attribute matches it." if rated else "")
            continue
        name = ""
        with draft.or_kept(clue):
            if found is None:
                raise GmError("bad_value", "It has no level, such as Student or Expert.")
            coins, was_skill = _coins(clue.key, found["rank"])
            name = phrase(found["name"], "A discipline's name", MAX_NAME)
            converted |= was_skill
            if re.search(r"[^\W\d]", re.sub("(?i)coins?", "", found["aside"] or "")):
                draft.keep(clue, "For its remark.")
        if name and (first := levels.setdefault(fold(name), (name, coins, clue.line)))[1] != coins:
            message = f"{name} has another level on line {first[2]}."
            raise at_line(clue.line, message, "Keep one.")
    return {name: coins for name, coins, _ in levels.values()}, converted


def _plainly_a_discipline(found: re.Match[str] | None) -> bool:
    """Under no heading, only `Burglar: Expert` and `Burglar (Expert)` are sure enough."""
    return bool(
        found
        and found.re in _RANKED[:2]
        and re.fullmatch(LEVEL, found["rank"], re.I)
        and not key_for(found["name"])
        and fold(found["name"]) not in ("rank", "status", "difficulty")
    )


def _quirks(draft: SheetDraft, key: str) -> tuple[Quirk, ...]:
    quirks = []
    for clue in draft.take(key):
        with draft.or_kept(clue):
            found = _WORTH.fullmatch(plain_minus(clue.value)) if len(clue.value) < 2000 else None
            name = clue.value[: found.end(1)] if found else clue.value
            worth = parse_number(found[2] or found[3], "Its worth", 1, 2) if found else 1
            quirks.append(Quirk(phrase(name, "Its name"), worth))
    return tuple(quirks)


def _perks(draft: SheetDraft) -> tuple[str, ...]:
    perks = []
    for clue in draft.take("perks"):
        with draft.or_kept(clue):
            perks.append(phrase(clue.value, "A perk"))
    return tuple(perks)


def _prices(draft: SheetDraft, hero: Super) -> dict[str, int]:
    prices = {}
    for clue in draft.take("prices"):
        with draft.or_kept(clue):
            name, _, price = clue.value.rpartition(":")
            trait = same_name(literal(name), [*ATTRIBUTES, *hero.disciplines])
            if trait is None:
                raise GmError("bad_value", "It isn't the price of a trait on this sheet.")
            prices[trait] = parse_number(whole(price), "A price", -MAX_POINTS, MAX_POINTS)
    return prices


def _wounds(track: Boxes, text: str) -> Boxes:
    wounds = UNHURT if fold(text) in ("unhurt", "0") else parse_boxes(text)
    check_fits(track, wounds)
    return wounds


def super_from(draft: SheetDraft, role: str) -> tuple[Super, bool]:
    """The character, and whether she was converted from ordinary Fudge."""
    person = draft.person(role)
    for key in LISTS:
        clues = [clue for clue in draft.clues if clue.key == key]
        if len(clues) > MAX_TRAITS:
            raise at_line(
                clues[MAX_TRAITS].line, f"a sheet holds at most {MAX_TRAITS} {key}.", "Cut some."
            )
    attributes, renamed = _attributes(draft)
    disciplines, had_skills = _disciplines(draft)
    track = draft.optional("track", parse_track, TRACKS["pc"])
    hero = Super(
        **person,
        attributes=attributes,
        disciplines=disciplines,
        gifts=_quirks(draft, "gifts"),
        faults=_quirks(draft, "faults"),
        perks=_perks(draft),
        track=track,
        wounds=draft.optional("wounds", lambda text: _wounds(track, text), UNHURT),
        fudge_points=draft.optional(
            "fudge_points", lambda text: parse_number(whole(text), "Points", 0, MAX_POINTS), 0
        ),
    )
    return with_arsenal(draft, replace(hero, prices=_prices(draft, hero))), renamed or had_skills
