"""A SuperFudge character from her clues, converted if the sheet is ordinary Fudge."""

import re

from gmtool.core.combat.wounds import TRACKS, UNHURT, Boxes, check_fits, parse_boxes, parse_track
from gmtool.core.dice.ladder import parse_rating, rung_value, rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_TRAITS, Quirk
from gmtool.core.games.superfudge.costs import ATTRIBUTE_COSTS
from gmtool.core.games.superfudge.traits import ATTRIBUTES, DISCIPLINE_LEVELS, Super
from gmtool.core.text.names import MAX_NAME, fold, same_name
from gmtool.core.text.numbers import MAX_POINTS, as_number, parse_number, plain_minus
from gmtool.core.text.phrases import quoted, signed
from gmtool.formats.escapes import literal
from gmtool.formats.games.reading import SheetReader
from gmtool.formats.games.superfudge.arsenals import with_arsenal
from gmtool.formats.games.superfudge.vocabulary import FUDGE_ATTRIBUTES
from gmtool.formats.read.clues import LOOSE, Clue, at_line
from gmtool.formats.read.drafts import SheetDraft, phrase
from gmtool.formats.read.labels import LEVEL, LISTS, SCORES, TRAITS, key_for
from gmtool.formats.read.values import NUMBER, RANKED, RUNG, leading_number, whole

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
_WORDED = re.compile(rf"\W*{RUNG}\b", re.I)
_WORTH = re.compile(
    r"(.*?)(?: ?[(\[][-+x]?(\d)(?:[ -]?(?:points?|pts?\.?|gifts|faults))?[)\]]"
    r"|(?: ?[=:,]| [-–—]) ?(\d)(?: (?:points?|pts?\.?))?)",
    re.I,
)
_WORD_FIRST = re.compile(rf"({RUNG})\b ?([(\[/,]?) ?({NUMBER})? ?[)\]]?", re.I)
_NUMBER_FIRST = re.compile(rf"({NUMBER}) ?[(\[/]? ?({RUNG})\b ?[)\]]?", re.I)
_LOWEST_SKILL, _HIGHEST_SKILL = -1, 3


def _read_rating(text: str) -> tuple[int, str]:
    """A rating, and any remark after it. A bare number in brackets is the points paid."""
    text = " ".join(plain_minus(text).split())
    if text[:1] in "([" and text[-1:] in ")]":
        text = text[1:-1]
    if found := _NUMBER_FIRST.match(text):
        word, bracket, number = found[2], "", found[1]
    elif found := _WORD_FIRST.match(text):
        word, bracket, number = found.groups()
        if number is None or (bracket in ("(", "[") and not found[0].endswith((")", "]"))):
            return rung_value(word), text[len(word) :].strip(" .")
    else:
        value, _, remark = text.partition("(")
        return parse_rating(whole(value)), remark and f"({remark}"
    rating, remark, beside = rung_value(word), text[found.end() :].strip(), as_number(whole(number))
    paid = bracket in ("(", "[") and (number[0].isdigit() or beside == ATTRIBUTE_COSTS.get(rating))
    if beside == rating or paid:
        return rating, remark
    if abs(rating) >= 3 and text.startswith(word + number):
        return parse_rating(word + number), remark
    raise GmError(
        "bad_value",
        f"{quoted(text)} says two things: {word} is {signed(rating)}.",
        "Keep the word or the number.",
    )


def _rating(draft: SheetDraft, clue: Clue) -> int:
    rating, remark = _read_rating(clue.value)
    if remark:
        draft.keep(clue, "For its remark.")
    return rating


def _attributes(draft: SheetDraft) -> dict[str, int]:
    """Our own word beats a synonym."""
    ratings = {
        name: draft.needed(draft.take(name), name.title(), lambda clue: _rating(draft, clue))
        for name in ATTRIBUTES
    }
    for key in dict.fromkeys(clue.key for clue in draft.clues if clue.key in FUDGE_ATTRIBUTES):
        name, clues = FUDGE_ATTRIBUTES[key], draft.take(key)
        if ratings[name] is None:
            label = re.split("[:=]", clues[0].source)[0]
            ratings[name] = draft.needed(clues, label, lambda clue: _converted(draft, clue))
            draft.converted = True
        else:
            for clue in clues:
                draft.keep(clue, f"{name.title()} is given already.")
    for clue in draft.take("wis", "cha"):
        draft.keep(clue, "No attribute matches it.")
    return {name: rating or 0 for name, rating in ratings.items()}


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
        return [fold(word).startswith(fold(rank)) for word in DISCIPLINE_LEVELS].index(True), False
    if not rank[0].isalpha() and (key == "disciplines" or "coin" in rank.lower()):
        most = len(DISCIPLINE_LEVELS) - 1
        return parse_number(whole(rank.split()[0]), "Its coins", 0, most), False
    if rank[0].isdigit() and whole(rank) != "0":
        raise GmError("bad_value", "A bare number could be a rating or the points paid.")
    rating = rung_value(whole(rank))
    if not _LOWEST_SKILL <= rating <= _HIGHEST_SKILL:
        raise GmError("bad_value", f"No discipline level matches {rung_word(rating)}.")
    return rating - _LOWEST_SKILL, True


def _disciplines(draft: SheetDraft) -> dict[str, int]:
    levels: dict[str, tuple[str, int, int]] = {}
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
            draft.converted |= was_skill
            if re.search(r"[^\W\d]", re.sub("(?i)coins?", "", found["aside"] or "")):
                draft.keep(clue, "For its remark.")
        if name and (first := levels.setdefault(fold(name), (name, coins, clue.line)))[1] != coins:
            message = f"{name} has another level on line {first[2]}."
            raise at_line(clue.line, message, "Keep one.")
    return {name: coins for name, coins, _ in levels.values()}


def _plainly_a_discipline(found: re.Match[str] | None) -> bool:
    """Under no heading, only `Burglar: Expert` and `Burglar (Expert)` are sure enough."""
    return bool(
        found
        and found.re in _RANKED[:2]
        and re.fullmatch(LEVEL, found["rank"], re.I)
        and not key_for(found["name"])
        and fold(found["name"]) not in ("rank", "status", "difficulty")
    )


def _quirk(text: str) -> Quirk:
    found = _WORTH.fullmatch(plain_minus(text)) if len(text) < 2000 else None
    worth = parse_number(found[2] or found[3], "Its worth", 1, 2) if found else 1
    return Quirk(phrase(text[: found.end(1)] if found else text, "Its name"), worth)


def _price(traits: list[str], text: str) -> tuple[str, int]:
    name, _, price = text.rpartition(":")
    if (trait := same_name(literal(name), traits)) is None:
        raise GmError("bad_value", "It isn't the price of a trait on this sheet.")
    return trait, parse_number(whole(price), "A price", -MAX_POINTS, MAX_POINTS)


def _wounds(track: Boxes, text: str) -> Boxes:
    wounds = UNHURT if fold(text) in ("unhurt", "0") else parse_boxes(text)
    check_fits(track, wounds)
    return wounds


class SuperFudgeReader(SheetReader):
    other_names = ("Fudge",)

    def is_sign(self, clue: Clue) -> bool:
        if clue.key not in TRAITS:
            return clue.key in ("disciplines", "skills") and bool(RANKED.search(clue.value))
        # Other games have a Speed too, and their scores start at 3.
        if (clue.key in ATTRIBUTES and clue.key != "speed") or _WORDED.match(clue.value):
            return True
        number = as_number(leading_number(clue.value)[0])
        return number is not None and number < (3 if clue.key in SCORES else 5)

    def is_likely(self, keys: set[str]) -> bool:
        return bool(keys & {"gifts", "faults", "powers"})

    def character(self, draft: SheetDraft, role: str) -> Super:
        person = draft.person(role)
        for key in LISTS:
            if extra := [clue for clue in draft.clues if clue.key == key][MAX_TRAITS:]:
                raise at_line(
                    extra[0].line, f"a sheet holds at most {MAX_TRAITS} {key}.", "Cut some."
                )
        attributes, disciplines = _attributes(draft), _disciplines(draft)
        track = draft.optional("track", parse_track, TRACKS["pc"])
        hero = Super(
            **person,
            attributes=attributes,
            disciplines=disciplines,
            gifts=draft.each("gifts", _quirk),
            faults=draft.each("faults", _quirk),
            perks=draft.each("perks", lambda text: phrase(text, "A perk")),
            track=track,
            wounds=draft.optional("wounds", lambda text: _wounds(track, text), UNHURT),
            fudge_points=draft.optional(
                "fudge_points", lambda text: parse_number(whole(text), "Points", 0, MAX_POINTS), 0
            ),
            prices=dict(
                draft.each("prices", lambda text: _price([*attributes, *disciplines], text))
            ),
        )
        return with_arsenal(draft, hero)


GAME = SuperFudgeReader()
