"""A character in the making: her clues, what any game's sheet has, and what found no place."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import MAX_ROUNDS, Effect
from gmtool.core.combat.wounds import (
    LEVEL_WORDS,
    UNHURT,
    Boxes,
    check_fits,
    mark_wound,
    parse_boxes,
    parse_level,
    parse_track,
)
from gmtool.core.counters import MAX_COUNT, Counter, Counters, counter_named, with_counter
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_PHRASE, MAX_TEXT, MAX_TRAITS, Character, Quirk
from gmtool.core.games.rules import rules_of
from gmtool.core.settings import parse_switch
from gmtool.core.text.names import MAX_NAME, clean_name, fold, name_words
from gmtool.core.text.phrases import listed, parse_number, plain_minus, quoted
from gmtool.core.text.secrecy import find_secret, is_flagged, split_prose
from gmtool.formats.escapes import literal
from gmtool.formats.read.clues import (
    LOOSE,
    POWER_PART,
    SECTION,
    TITLE,
    Assumptions,
    Clue,
    Doubt,
    Remark,
    at_line,
)
from gmtool.formats.read.labels import FREE_TEXT, LISTS, RANKED_LISTS
from gmtool.formats.read.limits import notes_too_long, too_many
from gmtool.formats.read.values import is_blank, is_doubtful, is_rated, name_in, split_list, whole
from gmtool.formats.read.whole_items import check_quirk, check_trait_name

T = TypeVar("T")

_ROLES = dict.fromkeys(("pc", "player", "playercharacter", "hero"), "pc") | dict.fromkeys(
    ("npc", "nonplayercharacter", "villain", "enemy", "monster", "henchman", "thug"), "npc"
)
_ASIDES_GO_TO = dict.fromkeys(FREE_TEXT - {"notes"}, "gm_notes") | {
    "powers": f"{POWER_PART}gm_text",
    f"{POWER_PART}text": f"{POWER_PART}gm_text",
    f"{POWER_PART}downside": f"{POWER_PART}gm_downside",
}
_NEW_SHEET = "If a new character starts between them, give her a Name: line."


def phrase(text: str, what: str = "this", most: int = MAX_PHRASE) -> str:
    return clean_name(literal(text), what, most)


def given_twice() -> GmError:
    return GmError("bad_value", "It is given twice, and the first stands.")


def _role(text: str) -> str:
    if fold(text) not in _ROLES:
        raise GmError("bad_value", f"{quoted(text)} is neither PC nor NPC.")
    return _ROLES[fold(text)]


def _is_flagged(clue: Clue) -> bool:
    if clue.key == "powers":
        # `Darkness (secret: her father's)` has a public name, and `Darkness (secret)` has none.
        name = re.split(r":| [-–—] (?=.{15})", clue.value)[0]
        secret = find_secret(clue.value)
        opens_an_aside = secret and secret.start() < len(name) and not is_flagged(secret[0])
        return is_flagged(name) and not opens_an_aside
    if clue.key == "counters" and clue.value.endswith(" (secret)") and _ITEM.fullmatch(clue.value):
        return False  # A counter can be a secret itself.
    return clue.key in FREE_TEXT | LISTS and is_flagged(clue.value)


def _is_export(clues: Sequence[Clue]) -> bool:
    """Whether the sheet is laid out as every export is. An export's notes are quoted, or a cell."""
    keys = [clue.key for clue in clues]
    typed_notes = any(clue.key == "notes" and clue.label for clue in clues)
    return keys[1:3] == ["game", "role"] and bool({"track", "level"} & {*keys}) and not typed_notes


def _asides_apart(clues: Iterable[Clue]) -> Iterator[Clue]:
    """What may be an aside in a gift or a power is the GM's, as it is in a note."""
    for clue in clues:
        if clue.key not in _ASIDES_GO_TO or is_flagged(clue.value):
            yield clue
            continue
        marked = find_secret(clue.value)  # A power's reader sorts what follows a mark.
        cut = marked.start() if marked else len(clue.value)
        public, asides = split_prose(clue.value[:cut])
        key = _ASIDES_GO_TO[clue.key]
        if not asides:
            yield clue
        elif not public:
            # A power that is flagged goes to the GM as it was written, with its parts.
            flagged = replace(clue, value="(secret)")
            yield flagged if clue.key == "powers" else replace(clue, key=key)
        else:
            yield replace(clue, value=f"{public} {clue.value[cut:]}".rstrip())
            kept = clue.value if key == "gm_notes" else " ".join(asides)
            yield replace(clue, key=key, value=kept)


def _with_secrets_and_roles(clues: Iterable[Clue]) -> Iterator[Clue]:
    """Rekeys a flagged item as a GM's note, with a power's parts, and a bare `NPC` as the role."""
    secret_power = False
    for clue in clues:
        secret = secret_power if clue.key.startswith(POWER_PART) else _is_flagged(clue)
        if clue.key == "powers":
            secret_power = secret
        if secret:
            yield replace(clue, key="gm_notes", value=clue.source)
        elif clue.key == LOOSE and fold(clue.source) in ("npc", "villain"):
            yield replace(clue, key="role", value=clue.source)
        elif clue.key == "role" and {"npc"} < set(name_words(clue.value)):
            yield from (replace(clue, value="npc"), replace(clue, key=LOOSE))
        elif clue.key != SECTION:
            yield clue


class SheetDraft:
    """Each clue is taken at most once. Whatever is left at the end goes to the GM."""

    def __init__(self, clues: Sequence[Clue], assume: Assumptions, *, alone: bool) -> None:
        self.line, self.assume, self._alone = clues[0].line, assume, alone
        self.headings = {clue.value if clue.key == SECTION else clue.key for clue in clues}
        self.warnings: list[Remark] = []
        self.converted = False
        self.exported = False
        """The sheet says that gmtool wrote it, so its words need no tidying."""
        self.verbatim = _is_export(clues)
        """It is laid out as an export is, so its names and public words stand as written."""
        self.clues = list(_with_secrets_and_roles(clues if self.verbatim else _asides_apart(clues)))
        self.name_guessed = False
        self._places: dict[int, float] = {id(clue): at for at, clue in enumerate(self.clues)}
        self._left: dict[str, list[Clue]] = defaultdict(list)
        self._kept: dict[float, Remark] = {}
        self._partly_read: set[int] = set()
        for clue in self.clues:
            self._left[clue.key].append(clue)

    def take(self, *keys: str) -> list[Clue]:
        """These keys' clues, in the order written."""
        clues = [clue for key in keys for clue in self._left.pop(key, ())]
        return sorted(clues, key=lambda clue: self._places[id(clue)])

    def reread(self, clue: Clue, others: Sequence[Clue]) -> None:
        """Puts these in the place of a clue that hasn't been taken."""
        self.withdraw(clue)
        self.clues += others
        for at, other in enumerate(others):
            self._places[id(other)] = self._places[id(clue)] + at / len(others)
            self._left[other.key].append(other)

    def withdraw(self, clue: Clue) -> None:
        """Takes one clue, so that no later reader gets it, and nor do the GM's notes."""
        self._kept.pop(self._places[id(clue)], None)
        self._left[clue.key] = [left for left in self._left[clue.key] if left is not clue]

    def keep(self, clue: Clue, cause: str = "", label: str = "") -> None:
        """Sets a clue aside for the GM's notes, with the reason why it has no place."""
        remark = Remark(clue.line, label + literal(clue.source), literal(cause))
        self._kept[self._places[id(clue)]] = remark

    def warn(self, line: int, text: str) -> None:
        self.warnings.append(Remark(line, literal(text)))

    def keep_remark(self, clue: Clue, remark: str, guess: str = "") -> None:
        """For a clue that was read: keeps its remark for the GM, and warns of a guess."""
        if guess:
            self.warn(clue.line, f"{clue.label}: {guess}" if clue.label else guess)
        if remark or guess:
            self._partly_read.add(clue.line)
            self.keep(clue, "For its remark." if remark else "As it was written.")

    def trait_name(self, name: str) -> str:
        """The name, unless it is a piece of prose that only had a rating in it."""
        if not self.verbatim:
            check_trait_name(name)
        return name

    def settle(self, doubt: Doubt) -> str:
        """The GM's answer, or with no one to ask, the guess and a warning."""
        if self.assume.ask:
            return self.assume.ask(replace(doubt, text=literal(doubt.text)))
        self.warn(doubt.line, f"{doubt.text} --{doubt.about} settles it.")
        return doubt.choices[0]

    @contextmanager
    def or_kept(self, clue: Clue) -> Iterator[None]:
        """If the block can't read the clue, the clue goes to the GM, with the cause."""
        try:
            yield
        except GmError as error:
            self.keep(clue, error.message)

    def read_first(
        self, clues: Iterable[Clue], read: Callable[[Clue], T], what: str = ""
    ) -> T | None:
        """The first value that can be read. Any other goes to the GM.

        A trait is named by `what`, and one that is missed is worth a warning as well.
        """
        values: list[tuple[Clue, T]] = []
        filled = [clue for clue in clues if not is_blank(clue.value)]
        for clue in filled:
            with self.or_kept(clue):
                values.append((clue, read(clue)))
                first, value = values[0]
                if values[-1][1] != value:
                    if what:
                        self.warn(clue.line, f"{what} is on line {first.line} too. {_NEW_SHEET}")
                    raise given_twice()
        if what and filled and not values:
            self.warn(filled[0].line, f"{what} can't be read, so it is left as if not given.")
        return values[0][1] if values else None

    def read_all(self, key: str, read: Callable[[str], T]) -> tuple[T, ...]:
        """The values that can be read. Any other goes to the GM."""
        values = []
        for clue in self.take(key):
            with self.or_kept(clue):
                values.append(read(clue.value))
        return tuple(values)

    def read_optional(self, key: str, read: Callable[[str], T], otherwise: T) -> T:
        value = self.read_first(self.take(key), lambda clue: read(clue.value))
        return otherwise if value is None else value

    def _name(self) -> str:
        """The labeled name, else the GM's, else the likeliest title."""
        labeled = [clue for clue in self.take("name") if clue.value.strip("_. ")]
        if labeled and len(literal(labeled[0].value)) <= MAX_NAME:
            for other in (*self.take(TITLE)[:1], *labeled[1:]):
                self.keep(other)
            return phrase(labeled[0].value, "The name", MAX_NAME)
        titles = [*labeled, *self.take(TITLE)]
        stated = self.headings >= {"game", "role"}  # As under the title of every export.
        if titles and stated and len(literal(titles[0].value)) <= MAX_NAME:
            return phrase(titles[0].value, "The name", MAX_NAME)
        names = tuple(phrase(name_in(clue.value), "The name") for clue in titles)
        if self.assume.name and (self._alone or not names):
            name = self.assume.name
        elif not names and not self.assume.ask:
            hint = "Add --name, or put a line such as Name: Odo above it."
            raise at_line(self.line, "this character has no name.", hint)
        elif not names:
            name = self.settle(Doubt("name", self.line, "This character has no name."))
        elif names[1:] or is_doubtful(titles[0].value):
            others = f" It could be {listed(map(quoted, names[1:]), 'or')}." if names[1:] else ""
            text = f"The name {quoted(names[0], MAX_NAME)} is a guess.{others}"
            name = self.settle(Doubt("name", titles[0].line, text, names))
            self.name_guessed = not self.assume.ask
        else:
            name, self.name_guessed = names[0], True
        if titles and fold(literal(titles[0].value)) != fold(name):
            self.keep(titles[0])
        return name

    def person(self, role: str) -> dict[str, Any]:
        """The fields that all games share, but for the notes."""
        return {
            "name": self._name(),
            "role": self.read_optional("role", _role, role),
            "player": self.read_optional("player", phrase, ""),
            "active": self.read_optional("active", lambda text: parse_switch(whole(text)), True),
        }

    def _prose(self, lines: Iterable[str]) -> str:
        text = literal("\n".join(lines)).strip()
        if len(text) > MAX_TEXT:
            raise notes_too_long(self.line)
        return text

    def _warn_if_mostly_unplaced(self) -> None:
        lines = {clue.line for clue in self.clues}
        placed = {clue.line for clue in self.clues if self._places[id(clue)] not in self._kept}
        lost = len(lines - placed - self._partly_read)
        if lost * 2 > len(lines):
            text = (
                f"{lost} of its {len(lines)} lines found no place, so the whole sheet is a guess."
            )
            self.warn(self.line, text)

    def _warn_of_wrapped_names(self) -> None:
        """An unrated line above a skill looks the same whether it is a heading or half a name."""
        for above, below in pairwise(self.clues):
            adjoins = above.key == below.key and above.line + 1 == below.line
            kept = above.key in RANKED_LISTS and self._places[id(above)] in self._kept
            if kept and adjoins and is_rated(below.source) and not is_rated(above.source):
                text = f"{quoted(below.source)} may be the second half of {quoted(above.source)}."
                self.warn(below.line, f"{text} If so, put them on one line.")

    def finish(self) -> tuple[str, str, tuple[Remark, ...]]:
        """The notes, the GM's notes, and the pieces that are in those for want of a place."""
        notes = "\n".join(clue.value for clue in self.take("notes"))
        secrets = {self._places[id(clue)]: clue.value for clue in self.take("gm_notes")}
        for clue in self.take(*self._left):
            self.keep(clue, label=f"{clue.key.title()}: " if clue.key in LISTS else "")
        secrets |= {at: remark.text for at, remark in self._kept.items()}
        public, asides = (notes, []) if self.verbatim else split_prose(notes)
        secrets |= {len(self._places) + at: aside for at, aside in enumerate(asides)}
        self._warn_of_wrapped_names()
        self._warn_if_mostly_unplaced()
        unplaced = tuple(self._kept[at] for at in sorted(self._kept))
        return self._prose([public]), self._prose(secrets[at] for at in sorted(secrets)), unplaced


_NUMBER = r"-?(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}(?:\.00?)?)(?![.,]?[0-9])"
READING = rf"(?P<value>{_NUMBER})(?: ?(?:/|of) ?(?P<max>{_NUMBER}))?"
_ITEM = re.compile(rf"(?P<name>.{{1,400}}?):? {READING}(?: \((?P<mark>public|secret)\))?")


def _number(text: str) -> int:
    return parse_number(whole(text.replace(",", "")), "A counter", -MAX_COUNT, MAX_COUNT)


def counter_from(name: str, match: re.Match[str]) -> Counter:
    """`match` is a match of `READING`."""
    return Counter(name, _number(match["value"]), _number(match["max"]) if match["max"] else None)


def listed_counters(draft: SheetDraft, counters: Counters) -> Counters:
    """The `counters` that the game's reader found, and those under the label Counters."""
    for clue in draft.take("counters"):
        with draft.or_kept(clue):
            if not (match := _ITEM.fullmatch(clue.value)):
                raise GmError("bad_value", "A counter is a name and a number, as in hp: 12/18.")
            new = counter_from(phrase(match["name"], most=MAX_NAME), match)
            if counter_named(counters, new.name):
                raise given_twice()
            new = replace(new, public=match["mark"] == "public", secret=match["mark"] == "secret")
            counters = with_counter(counters, new)
    return counters


_EFFECT = re.compile(
    r"(?P<name>.{1,400}): (?:(?P<modifier>[-+]?\d{1,2})|(?=out))(?:, on (?P<on>[^,]+))?"
    r"(?:, (?P<rounds>\d{1,3}) rounds?)?(?P<out>(?:, )?out)?(?P<inflicted>, inflicted)?"
    r"(?P<waiting>, waiting)?(?:, (?P<wound>[a-z ]{4,13}) each round)?(?P<powerless>, powerless)?"
    r"(?P<stacks>, stacks)?(?P<suspended>, suspended)?(?:, by (?P<source>.+?))?"
    r"(?:, from (?P<giver>.+))?"
)


def read_effect(character: Character, text: str) -> Effect:
    if not (match := _EFFECT.fullmatch(text)):
        raise GmError("bad_value", "An effect is a name and a number, as in Blinded: -2.")
    return Effect(
        phrase(match["name"], most=MAX_NAME),
        int(match["modifier"] or 0),
        rules_of(character.game).find_scope(character, literal(match["on"] or "all")),
        parse_number(match["rounds"], "Rounds", 1, MAX_ROUNDS) if match["rounds"] else None,
        out=bool(match["out"]),
        giver=literal(match["giver"] or ""),
        inflicted=bool(match["inflicted"]),
        waiting=bool(match["waiting"]),
        wound=parse_level(match["wound"]) if match["wound"] else None,
        powerless=bool(match["powerless"]),
        source=literal(match["source"] or ""),
        stacks=bool(match["stacks"]),
        suspended=bool(match["suspended"]),
    )


_WORTH = re.compile(
    r"(.*?)(?: ?[(\[][-+x]?(\d)(?:[ -]?(?:points?|pts?\.?|gifts|faults))?[)\]]"
    r"|(?: ?[=:,]| [-–—]) ?(\d)(?: (?:points?|pts?\.?))?)",
    re.I,
)


def _quirk(draft: SheetDraft, text: str) -> Quirk:
    if not draft.verbatim and len(text) < 2000:
        check_quirk(text)
    match = _WORTH.fullmatch(plain_minus(text)) if len(text) < 2000 else None
    worth = parse_number(match[2] or match[3], "Its worth", 1, 2) if match else 1
    return Quirk(phrase(text[: match.end(1)] if match else text, "Its name"), worth)


_WOUND = re.compile(
    rf"(?:(?P<before>\d) ?x? )?(?P<level>{'|'.join(LEVEL_WORDS.values())})(?:e[sd]|s)?"
    r"(?: ?x ?(?P<after>\d))?(?: \(-\d\))?\.?",
    re.I,
)
_MOST_WOUND_LEVELS = 3
"""A line that names more is a blank wound track."""


def _wounds(track: Boxes, text: str) -> Boxes:
    """As counts of boxes, `0/1/0/0/0`, or in words: `Hurt, 2 Scratches`."""
    if fold(text) in ("unhurt", "undamaged", "0"):
        return UNHURT
    if "/" in text:
        check_fits(track, parse_boxes(text))
        return parse_boxes(text)
    items = split_list(text.replace(" and ", ", "))
    named = [match for item in items if (match := _WOUND.fullmatch(item))]
    if len(named) < len(items) or len({fold(m["level"]) for m in named}) > _MOST_WOUND_LEVELS:
        raise GmError("bad_value", "It doesn't plainly say which wounds are marked.")
    wounds = UNHURT
    for wound in named:
        for _ in range(int(wound["before"] or wound["after"] or 1)):
            wounds, _marked = mark_wound(track, wounds, parse_level(wound["level"]))
    return wounds


def combatant_fields(draft: SheetDraft, role: str, usual_track: Boxes) -> dict[str, Any]:
    """A person's fields, with her gifts, faults and wounds."""
    for key in LISTS:
        if extra := [clue for clue in draft.clues if clue.key == key][MAX_TRAITS:]:
            raise too_many(extra[0].line, key)
    track = draft.read_optional("track", parse_track, usual_track)
    return draft.person(role) | {
        "gifts": draft.read_all("gifts", partial(_quirk, draft)),
        "faults": draft.read_all("faults", partial(_quirk, draft)),
        "track": track,
        "wounds": draft.read_optional("wounds", lambda text: _wounds(track, text), UNHURT),
    }


def stored_attacks(draft: SheetDraft, read: Callable[[str], Attack]) -> dict[str, Attack]:
    """The attacks that can be read, by folded label."""
    attacks: dict[str, Attack] = {}
    for clue in draft.take("attacks"):
        with draft.or_kept(clue):
            rolled, _, kind = clue.value.partition(", kind ")
            attack = replace(read(rolled), kind=kind and phrase(kind, "A kind", MAX_NAME))
            if attacks.setdefault(fold(attack.label), attack) != attack:
                raise GmError("bad_value", "An earlier attack has its label.")
    return attacks
