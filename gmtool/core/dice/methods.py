"""The dice methods, the source that every roll draws from, and a throw, typed or rolled."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from gmtool.core.errors import GmError
from gmtool.core.text.names import same_name
from gmtool.core.text.phrases import as_number, listed, plain_minus, quoted
from gmtool.core.value_class import value_class

_FUDGE_FACES = (-1, 0, 1)
_D6 = (1, 2, 3, 4, 5, 6)
_D4 = (1, 2, 3, 4)
TABLE_3D6 = dict(enumerate((-4, -4, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 4, 4), 3))
_FORMS = "Type four faces (++0-), the net result (2 or 2/1), 3d6:14 or total:7."


class Dice:
    """A source of randomness. The same seed always gives the same rolls.

    Each named roll has a stream of its own, so adding or dropping one roll never changes
    another. That is why a round can be resolved again, or resumed, without rerolling.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._drawn = 0

    def stream(self, *name: object) -> Random:
        return Random(repr((self.seed, *name)))

    def next_stream(self) -> Random:
        self._drawn += 1
        return self.stream(self._drawn)


def draw(stream: Random, sides: int) -> int:
    """One die, from 1. Python keeps only `random()` the same across its versions."""
    return int(stream.random() * sides) + 1


@value_class
class Method:
    """A way to get a result on the ladder: some like dice, and how to read them."""

    name: str
    count: int
    faces: tuple[int, ...]
    read: Callable[[tuple[int, ...]], int]
    reach: int
    """Results run from -reach to +reach."""

    def throw(self, stream: Random) -> tuple[int, ...]:
        return tuple([self.faces[draw(stream, len(self.faces)) - 1] for _ in range(self.count)])


METHODS = {
    method.name: method
    for method in (
        Method("4dF", 4, _FUDGE_FACES, sum, 4),
        Method("3d6", 3, _D6, lambda faces: TABLE_3D6[sum(faces)], 4),
        Method("d6-d6", 2, _D6, lambda faces: faces[0] - faces[1], 5),
        Method("d4-d4", 2, _D4, lambda faces: faces[0] - faces[1], 3),
    )
}


def parse_method(text: str) -> str:
    if name := same_name(text, METHODS):
        return name
    raise GmError(
        "bad_value", f"{quoted(text)} isn't a dice method.", f"Use {listed(METHODS, 'or')}."
    )


def fudge_faces(faces: tuple[int, ...]) -> str:
    return " ".join("-0+"[face + 1] for face in faces)


@value_class
class Throw:
    """What the dice and coins of one roll showed. Whatever is None is still to be rolled."""

    method: str | None = None
    """None for notation that isn't one of the four methods."""
    net: int | None = None
    faces: tuple[int, ...] = ()
    heads: int | None = None
    coins: int | None = None
    """How many coins gave `heads`. Known only once the throw has been used."""
    flips: str = ""
    """The coins that the tool flipped, as H and T."""
    total: int | None = None
    """The player's own sum, which stands in for everything."""
    notation: str = ""
    """The other dice that `net` and `faces` belong to."""

    def over(self, earlier: "Throw | None") -> "Throw":
        """This throw, with the coins of an earlier one where it names no heads itself."""
        if earlier is None or self.heads is not None or self.total is not None:
            return self
        return replace(self, heads=earlier.heads, coins=earlier.coins, flips=earlier.flips)

    def __str__(self) -> str:
        if self.total is not None:
            return f"total:{self.total}"
        if self.net is None:
            return ""
        return f"{self.net}" if self.heads is None else f"{self.net}/{self.heads}"


def parse_throw(text: str, method: str | None, *, percentile: bool = False) -> Throw:
    """Read `DICE[/HEADS]`. `method` is the one in use, or None for other notation.

    On `percentile` dice, 00 is 100.
    """
    dice, slash, heads_text = _without_spaces(text).partition("/")
    heads = as_number(heads_text) if slash else None
    if re.fullmatch("[ht]+", heads_text):
        heads = heads_text.count("h")
    if slash and (heads is None or heads < 0):
        raise GmError(
            "bad_value",
            f"{quoted(text)} needs a count of heads after the slash.",
            "2/1 means a net +2 on the dice and one head.",
        )
    kind, colon, raw = dice.partition(":")
    if colon and kind == "total":
        total = as_number(raw)
        if total is None or slash:
            raise GmError(
                "bad_value", f"{quoted(text)} isn't a total.", "Type the sum alone, as in total:7."
            )
        return Throw(total=total)
    shown = ["100" if percentile and die == "00" else die for die in dice.split(",")]
    if colon:
        throw = _named_dice(text, kind, raw)
    elif method is None and len(shown) > 1:
        throw = _listed_dice(text, shown)
    else:
        throw = _faces_or_net(text, ",".join(shown), method)
    return replace(throw, heads=heads)


def _listed_dice(text: str, shown: list[str]) -> Throw:
    faces = tuple(face for face in map(as_number, shown) if face is not None)
    if len(faces) < len(shown):
        hint = "Type a number for each, as in 3,5,1,6."
        raise GmError("bad_value", f"{quoted(text)} isn't a list of dice.", hint)
    return Throw(faces=faces)


def _faces_or_net(text: str, dice: str, method: str | None) -> Throw:
    if re.fullmatch(r"[+0-]{4}", dice):
        faces = tuple("-0+".index(face) - 1 for face in dice)
        return Throw("4dF", sum(faces), faces)
    net = as_number(dice)
    if re.fullmatch(r"[+0-]+", dice) and (net is None or len(dice) > 2):
        raise GmError(
            "bad_value", f"{quoted(text)} has {len(dice)} faces, and 4dF has four.", _FORMS
        )
    if net is None:
        raise GmError("bad_value", f"{quoted(text)} isn't a roll of the dice.", _FORMS)
    if method is None:
        return Throw(net=net)
    if method == "3d6" and dice.isdigit() and net in TABLE_3D6:
        return Throw(method, TABLE_3D6[net], (net,))
    reach = METHODS[method].reach
    if abs(net) > reach:
        raise GmError(
            "bad_dice",
            f"{method} can't come to {net}: it runs from -{reach} to +{reach}.",
            f"Type the dice alone, or total:{net} if that is the whole sum.",
        )
    return Throw(method, net)


def _as_written(text: str) -> str:
    """Dice as they are said, such as `+0-+ HT` or `plus 2, 1 head`, as they are written."""
    text = plain_minus(text).lower().strip()
    text = re.sub(r"^minus ", "-", re.sub(r"^plus ", "+", text))
    if said := re.fullmatch(r"([^/]*[-+0-9]),? (?:and |with )?([0-9]+|no|a) heads?", text):
        heads = {"no": "0", "a": "1"}.get(said[2], said[2])
        return f"{said[1]}/{heads}"
    if said := re.fullmatch(r"([^/]*[-+0-9]),? ?([ht][ht ]*)", text):
        return f"{said[1]}/{said[2]}"
    return text


def is_said_throw(text: str) -> bool:
    """Whether it can only be real dice, and no number or notation: `2/1`, `+0-+` or `2 HT`."""
    written = _as_written(text)
    if re.fullmatch(r"([+-]?[0-9]{1,2}|[+0-]{4})/([0-9]|[ht][ht ]*)", written):
        return True
    return bool(re.fullmatch(r"[+0-]{4}", written) and not re.fullmatch(r"([+-]?0+)+", written))


def _without_spaces(text: str) -> str:
    """Drop the spaces, without ever running two numbers together. `2 1` is `2/1`."""
    parts = _as_written(text).split()
    spaced, joined = " ".join(parts), "".join(parts)
    if re.fullmatch(r"([+-]?[0-9]+|[+0-]{4}) [0-9]+", spaced):
        return "/".join(parts)
    is_four_faces = re.match(r"[+0-]{4}(/|$)", joined)
    if re.search(r"[0-9] [0-9]", spaced) and not is_four_faces:
        raise GmError("bad_value", f"{quoted(text)} has too many numbers.", _FORMS)
    return joined


def _named_dice(text: str, kind: str, raw: str) -> Throw:
    """Dice typed after the name of their method, as in `3d6:14` or `d6-d6:3-1`."""
    if kind == "4df":
        return _faces_or_net(text, raw, "4dF")
    if kind == "3d6":
        total = as_number(raw)
        if total is None or total not in TABLE_3D6:
            raise GmError("bad_dice", f"3d6 can't come to {quoted(raw)}.", "It runs from 3 to 18.")
        return Throw(kind, TABLE_3D6[total], (total,))
    if kind not in METHODS:
        raise GmError("bad_value", f"{quoted(text)} isn't a roll of the dice.", _FORMS)
    method = METHODS[kind]
    pair = re.fullmatch(r"([0-9])-([0-9])", raw)
    faces = (int(pair[1]), int(pair[2])) if pair else ()
    if not faces or any(face not in method.faces for face in faces):
        raise GmError(
            "bad_dice",
            f"{kind} can't show {quoted(raw)}.",
            f"Type both dice, each from 1 to {method.faces[-1]}, as in {kind}:3-1.",
        )
    return Throw(kind, method.read(faces), faces)
