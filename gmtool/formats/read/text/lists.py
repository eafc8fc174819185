"""The items under a heading: disciplines, gifts, powers with their parts, and prose."""

import re
from collections.abc import Iterator

from gmtool.formats.read.clues import LOOSE, Clue
from gmtool.formats.read.labels import (
    LEVEL,
    POWER_PARTS,
    exact_key,
    may_be_trait,
    power_part,
    squeezed,
)
from gmtool.formats.read.ratings import rated_clue
from gmtool.formats.read.secrecy import find_secret
from gmtool.formats.read.text.markup import Line
from gmtool.formats.read.values import RANKED, RUNG, is_blank, split_list, split_outside_brackets

POWER_PART = "power."
"""Opens the key of a clue that belongs to the power before it: `power.downside`."""

_ONLY_RANK = re.compile(rf"[(\[]?(?:{LEVEL}|{RUNG}|[-+]?\d+(?: coins?)?)[)\]]?(?: \(\S+\))?", re.I)
_SHARED_RANK = re.compile(rf"({LEVEL}|{RUNG}): *(.*)", re.I)
"""`Great: Fencing, Riding` rates them both."""
_GM_TEXT = f"{POWER_PART}gm_text"
_LABEL = re.compile(r"([^:]{1,50}): *(.*)", re.S)
_DESCRIBED = re.compile(":| [-–—] ")


def _ranked_items(text: str) -> Iterator[str]:
    for chunk in split_list(text, commas=False):
        shared = _SHARED_RANK.fullmatch(chunk)
        if shared and "," in shared[2] and not RANKED.search(shared[2]):
            yield from (f"{name}: {shared[1]}" for name in split_outside_brackets(shared[2], ","))
            continue
        parts = [part for half in split_outside_brackets(chunk, ",") for part in half.split("  ")]
        bare = [bool(_ONLY_RANK.fullmatch(part)) for part in parts]
        if len(parts) > 2 and bare == [False, True] * (len(parts) // 2):
            yield from map(": ".join, zip(parts[::2], parts[1::2], strict=True))
        elif any(bare):
            yield chunk  # `Pilot, Expert` is one item.
        elif all(RANKED.search(part) or part[-1:].isdigit() for part in parts):
            yield from parts
        else:
            yield from split_outside_brackets(chunk, ",")


def _attribute(line: int, text: str) -> Clue:
    clue = rated_clue(line, text)
    return clue if clue and may_be_trait(clue.label) else Clue(line, LOOSE, "", text)


def list_items(line: int, key: str, text: str, *, alone: bool = False) -> list[Clue]:
    """A line's items. One that stands `alone`, as after a bullet, keeps its commas."""
    if key == "attributes":
        return [_attribute(line, item) for item in _ranked_items(text)]
    if key in ("disciplines", "skills"):
        items = list(_ranked_items(text))
    elif alone:
        items = [] if is_blank(text) else [text]
    elif key == "powers":
        items = split_list(text, commas=not _DESCRIBED.search(text))
    else:
        items = split_list(text, commas=key in ("gifts", "faults", "perks"))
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
    found = _LABEL.fullmatch(text)
    return Clue(
        line, "gm_notes", found[2] if found and exact_key(found[1]) == "gm_notes" else text, text
    )


def _power_part(line: int, text: str, *, under: bool = False) -> Clue | None:
    found = _LABEL.fullmatch(text)
    part = power_part(found[1], under=under) if found else None
    return Clue(line, POWER_PART + part, found[2], text) if found and part else None


class ListReader:
    """Reads the lines of one section. `depth` and `heading` are those of the line that opens it."""

    def __init__(self, key: str, depth: int, heading: int = 0) -> None:
        self.key, self.depth, self.heading = key, depth, heading
        self.count = 0
        self.item_depth = 0
        self._prose = f"{POWER_PART}text"
        self._secret_depth: int | None = None
        """Of the line that began a power's GM text, while that text may go on."""

    def continue_from(self, line: Line, *, has_items: bool) -> None:
        """The opening line may have had items on it, as in `Powers: Flight`."""
        self.count, self.item_depth = int(has_items), line.depth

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
        self.count += 1
        if self.key == "notes":
            return [Clue(line.number, self.key, line.prose, line.prose)]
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
