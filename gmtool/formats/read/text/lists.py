"""The items under a heading: disciplines, gifts, powers with their parts, and prose."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gmtool.core.text.secrecy import find_secret
from gmtool.formats.read.clues import LOOSE, POWER_PART, Clue
from gmtool.formats.read.labels import (
    ASIDE,
    LEVEL,
    POWER_PARTS,
    QUIRKS,
    RANKED_LISTS,
    exact_key,
    is_skill_group,
    may_be_trait,
    power_part,
    squeezed,
)
from gmtool.formats.read.text.markup import Line
from gmtool.formats.read.values import (
    RANGE,
    RANKED,
    RUNG,
    is_blank,
    is_rated,
    rated_clue,
    split_list,
    split_outside_brackets,
)

_ONLY_RANK = re.compile(rf"[(\[]?(?:{LEVEL}|{RUNG}|[-+]?\d+(?: coins?)?)[)\]]?(?: \(\S+\))?", re.I)
_SHARED_RANK = re.compile(rf"({LEVEL}|{RUNG}): *(.*)", re.I)
"""`Great: Fencing, Riding` rates them both."""
_RANK = rf"(?:{RUNG}\b(?:{RANGE}{RUNG}\b|[ /]{{0,3}}[-+]\d\b)?|{LEVEL}\b|[-+]\d\b)"
_THEN_ANOTHER = rf"(?: {{0,2}}{ASIDE})*(?= (?!{RUNG}\b|to |or |odf)[^\W\d])"
_COLON_RANK = re.compile(rf": {{0,2}}{_RANK}{_THEN_ANOTHER}", re.I)
_SPACE_RANK = re.compile(rf"(?<! of)(?<! the) (?:{_RANK}|\({_RANK}\)){_THEN_ANOTHER}", re.I)
_COLON_RATED = re.compile(rf"[^:]+: {{0,2}}{_RANK}[^:]*", re.I)
_RANK_FIRST = re.compile(rf"{RUNG} [^:]*$(?<![\d)])", re.I)
_BEFORE_RANK = re.compile(rf"(?<!very)(?<! of)(?<! the) (?={RUNG} \w)", re.I)
_BESIDE_ITS_NAME = re.compile(rf"[(\[]|(?:{_RANK}|\d)(?:$| ?\()", re.I)
_GM_TEXT = f"{POWER_PART}gm_text"
_LABEL = re.compile(r"([^:]{1,50}): *(.*)", re.S)
_DESCRIBED = re.compile(":| [-–—] ")


def _columns(text: str) -> list[str]:
    """A wide gap parts items, unless it only parts a name from its rank."""
    items: list[str] = []
    for piece in text.split("  "):
        lacks_name = len(items) == 1 and _ONLY_RANK.fullmatch(items[0])
        if items and (lacks_name or items[-1].endswith(":") or _BESIDE_ITS_NAME.match(piece)):
            items[-1] += f"  {piece}"
        else:
            items.append(piece)
    return items


def _run_apart(text: str) -> list[str]:
    """`Sling: Great (4) Cooking: Good (3)` is two items, and so is `Great Sling Good Cooking`."""
    if _RANK_FIRST.match(text):
        return _BEFORE_RANK.split(text)
    ends = [0]
    for match in (_COLON_RANK if ":" in text else _SPACE_RANK).finditer(text):
        piece = text[ends[-1] : match.end()]
        if piece.count("(") == piece.count(")") and is_rated(text[match.end() :][:100]):
            ends.append(match.end())
    return [text[start:end].strip() for start, end in pairwise([*ends, len(text)])]


def _ranked_items(text: str) -> Iterator[str]:
    group, _, rest = text.partition(": ")
    several = len(split_outside_brackets(rest, ",;")) > 1 and not is_rated(group)
    if is_rated(rest) and not _ONLY_RANK.match(rest) and (several or is_skill_group(group)):
        yield f"{group}:"
        text = rest
    for chunk in split_list(text, commas=False):
        shared = _SHARED_RANK.fullmatch(chunk)
        if shared and "," in shared[2] and not RANKED.search(shared[2]):
            yield from (f"{name}: {shared[1]}" for name in split_outside_brackets(shared[2], ","))
            continue
        items: list[str] = []
        parts = split_outside_brackets(chunk, ",")
        if len(parts) == 2 and not is_rated(parts[0]) and _COLON_RATED.fullmatch(parts[1]):
            parts = [chunk]  # `Lore, Rivers: Good` is one item.
        for part in parts:
            if items and _ONLY_RANK.fullmatch(part):
                items[-1] += f", {part}"  # `Pilot, Expert` is one item.
            else:
                items += [item for column in _columns(part) for item in _run_apart(column)]
        yield from items


def _attribute(line: int, text: str) -> Clue:
    clue = rated_clue(line, text)
    return clue if clue and may_be_trait(clue.label) else Clue(line, LOOSE, "", text)


def list_items(line: int, key: str, text: str, *, alone: bool = False) -> list[Clue]:
    """A line's items. One that stands `alone`, as after a bullet, keeps its commas."""
    if key == "attributes":
        return [_attribute(line, item) for item in _ranked_items(text)]
    if key in RANKED_LISTS:
        # A group's heading is no skill.
        return [
            Clue(line, LOOSE if item.endswith(":") or is_skill_group(item) else key, item, item)
            for item in _ranked_items(text)
        ]
    if alone:
        items = [] if is_blank(text) else [text]
    elif key == "powers":
        each_described = all(" - " in part for part in split_outside_brackets(text, ","))
        items = split_list(text, commas=each_described or not _DESCRIBED.search(text))
    else:
        items = split_list(text, commas=key in QUIRKS)
    if key == "powers":
        return list(_power_items(line, items))
    return [Clue(line, key, item, item) for item in items]


def _power_items(line: int, items: list[str]) -> Iterator[Clue]:
    secret = False
    for item in items:
        # A secret's own commas and semicolons mustn't make powers of its words.
        key = _GM_TEXT if secret and not _DESCRIBED.search(item) else "powers"
        yield _power_part(line, item) or Clue(line, key, item, item)
        secret = key == _GM_TEXT or bool(find_secret(item))


def secret_clue(line: int, text: str) -> Clue:
    """A label that only says `GM notes` is dropped. `Secret identity` says more."""
    match = _LABEL.fullmatch(text)
    return Clue(
        line, "gm_notes", match[2] if match and exact_key(match[1]) == "gm_notes" else text, text
    )


def _power_part(line: int, text: str, *, under: bool = False) -> Clue | None:
    match = _LABEL.fullmatch(text)
    part = power_part(match[1], under=under) if match else None
    return Clue(line, POWER_PART + part, match[2], text) if match and part else None


class ListReader:
    """Reads the lines of one section. `depth`, `heading` and `title` are its first line's."""

    def __init__(
        self, key: str, depth: int, heading: int = 0, title: str = "", *, inline: bool = False
    ) -> None:
        self.key, self.depth, self.heading, self.title = key, depth, heading, title
        self.inline = inline
        """Its items are on its label's own line, as in `Powers: Flight`."""
        self.count, self.item_depth = int(inline), depth
        self.last: Line | None = None
        self._prose = f"{POWER_PART}text"
        self._secret_depth: int | None = None
        """Of the line that began a power's GM text, while that text may go on."""

    def claims(self, line: Line) -> bool:
        """Whether the line is plainly part of a power, whatever else its label could mean."""
        if self.key != "powers" or not self.count or line.heading:
            return False
        if line.quote is not None:
            return True
        word = squeezed(line.text.partition(":")[0])
        follows = not line.apart and any(word in words for words in POWER_PARTS.values())
        under = line.depth > self.item_depth
        return (under or follows) and _power_part(line.number, line.text, under=under) is not None

    def read(self, line: Line) -> list[Clue]:
        self.count, self.last = self.count + 1, line
        if self.key == "notes":
            label = "Notes" if line.quote is None else ""
            return [Clue(line.number, self.key, line.prose, line.prose, label)]
        if self.key == "powers":
            return self._power_line(line)
        return list_items(line.number, self.key, line.text, alone=line.bullet)

    def _goes_on_secretly(self, line: Line) -> bool:
        if self._secret_depth is None or line.heading:
            return False
        wrapped = not (line.bullet or line.apart or _DESCRIBED.search(line.text))
        return wrapped or (line.depth > self._secret_depth > self.item_depth)

    def _power_line(self, line: Line) -> list[Clue]:
        text = line.text if line.quote is None else line.quote
        if self.count > 1 and line.quote is None and self._goes_on_secretly(line):
            return [Clue(line.number, self._prose, text, text)]
        under, labeled = line.depth > self.item_depth and not line.heading, line.quote is None
        part = _power_part(line.number, text, under=under) if self.count > 1 and labeled else None
        if part:
            self._prose = part.key if part.key.endswith(("text", "downside")) else self._prose
        elif self.count > 1 and (under or not labeled):
            part = Clue(line.number, self._prose, text, text)
        else:
            # Whatever follows a power's own heading describes it.
            self.item_depth = -1 if line.heading else line.depth
            self._prose = f"{POWER_PART}text"
            part = Clue(line.number, "powers", text, text)
        opens = find_secret(text) and not text.endswith((")", "]"))
        if opens and not self._prose.startswith(f"{POWER_PART}gm_"):
            self._prose = _GM_TEXT
        self._secret_depth = line.depth if opens else None
        return [] if part.key == "powers" and is_blank(text) else [part]
