"""Working out notation other than a dice method, from dice that are rolled or typed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from gmtool.core.dice.methods import Throw, fudge_faces
from gmtool.core.dice.notation import Node, Part, Pool, Product, pools_in
from gmtool.core.errors import GmError


class Worked(NamedTuple):
    """What some of the dice came to."""

    label: str
    value: int
    faces: str = ""
    working: str = ""


def work_out(parts: Sequence[Part], throw: Throw, stream: Random) -> tuple[list[Worked], Throw]:
    """Roll whatever `throw` leaves open. Returns what the parts came to, and the whole throw."""
    notation = "".join(f"{'-' if part.factor < 0 else '+'}{part.label}" for part in parts)
    notation = notation.lstrip("+")
    pools = list(pools_in(*parts))
    throw = _as_throw_of(throw, notation, pools)
    if throw.net is not None:
        settled = _with_sum(list(parts), throw.net, notation)
        working = _text(settled) if any(isinstance(part, Product) for part in parts) else ""
        return [Worked(notation, _value(settled), "", working)], throw
    if throw.faces:
        _check_faces(pools, throw.faces, notation)
    faces = throw.faces or tuple(face for pool in pools for face in pool.throw(stream))
    unused = iter(faces)
    return [_worked(part, unused) for part in parts], replace(throw, faces=faces)


def _as_throw_of(throw: Throw, notation: str, pools: Sequence[Pool]) -> Throw:
    """The throw as one of this notation, though it was typed for a method or for other dice."""
    if throw.notation not in ("", notation):
        throw = replace(throw, net=None, faces=())
    is_4df = len(pools) == 1 and pools[0].fudge and pools[0].count == 4
    if throw.method == "4dF" and throw.faces and is_4df:
        throw = replace(throw, method=None, net=None)
    if throw.method is not None:
        if throw.method.lower() != notation.lower().replace("1d", "d"):
            raise GmError(
                "bad_dice",
                f"Those are {throw.method} dice, and this roll is {notation}.",
                "Type what its dice add up to.",
            )
        net = sum(throw.faces) if throw.method == "3d6" else throw.net
        throw = replace(throw, method=None, net=net, faces=())
    return replace(throw, notation=notation)


def _worked(part: Part, faces: Iterator[int]) -> Worked:
    """What the part comes to. It takes as many of `faces` as it has dice."""
    values, shown = [], []
    for pool in pools_in(part):
        thrown = tuple(islice(faces, pool.count))
        values.append(pool.value(thrown))
        shown.append(fudge_faces(thrown) if pool.fudge else " ".join(map(str, thrown)))
    settled = _with_values(part, iter(values))
    working = _text(settled) if isinstance(part, Product) else ""
    return Worked(part.label, _value(settled), ", ".join(shown), working)


def _with_values(node: Node, values: Iterator[int]) -> Node:
    """The same arithmetic, with a number in the place of each pool."""
    if isinstance(node, Product):
        left = _with_values(node.left, values)
        return node._replace(left=left, right=_with_values(node.right, values))
    if isinstance(node, list):
        return _sum([_with_values(part, values) for part in node])
    return next(values) if isinstance(node, Pool) else node


def _sum(nodes: Sequence[Node]) -> Node:
    """The nodes as one flat sum."""
    return [part for node in nodes for part in (node if isinstance(node, list) else [node])]


def _with_sum(node: Node, net: int, notation: str) -> Node:
    """The arithmetic without its dice, given `net`: their sum before any multiplier."""
    if isinstance(node, Pool):
        _check_sum([replace(node, factor=1)], net, notation)
        return net * node.factor
    if isinstance(node, Product):
        if not any(pools_in(node.right)):
            return node._replace(left=_with_sum(node.left, net, notation))
        if not any(pools_in(node.left)):
            return node._replace(right=_with_sum(node.right, net, notation))
    elif isinstance(node, list):
        dice = [part for part in node if not isinstance(part, int)]
        if len(dice) == 1:
            return _sum([_with_sum(part, net, notation) if part in dice else part for part in node])
        plain = [part for part in dice if isinstance(part, Pool) and abs(part.factor) == 1]
        if plain == dice:
            _check_sum(plain, net, notation)
            return [net, *(part for part in node if isinstance(part, int))]
    raise GmError(
        "bad_dice",
        f"One number can't stand for the dice of {notation}.",
        "Type each die, as in 3,4, or the whole sum, as in total:70.",
    )


def _check_sum(pools: Sequence[Pool], net: int, notation: str) -> None:
    ends = [
        (pool.factor * pool.keep * pool.low, pool.factor * pool.keep * pool.high) for pool in pools
    ]
    low, high = sum(map(min, ends)), sum(map(max, ends))
    if not low <= net <= high:
        raise GmError(
            "bad_dice",
            f"The dice of {notation} can't come to {net}: they run from {low} to {high}.",
            f"Type the dice alone, or total:{net} if that is the whole sum.",
        )


def _check_faces(pools: Sequence[Pool], faces: Sequence[int], notation: str) -> None:
    dice = [pool for pool in pools for _ in range(pool.count)]
    if len(faces) != len(dice):
        message = f"That is {len(faces)} dice, and {notation} has {len(dice)}."
        raise GmError("bad_dice", message, "Type each die in order, or what they add up to.")
    for die, face in zip(dice, faces, strict=True):
        if not die.low <= face <= die.high:
            message = f"A die of {die.label} can't show {face}."
            raise GmError("bad_dice", message, f"It runs from {die.low} to {die.high}.")


def _value(node: Node) -> int:
    """The value of arithmetic that has no dice left in it."""
    if isinstance(node, Product):
        left, right = _value(node.left), _value(node.right)
        return node.factor * (left // right if node.operator == "/" else left * right)
    if isinstance(node, list):
        return sum(map(_value, node))
    assert isinstance(node, int)
    return node


def _text(node: Node) -> str:
    if isinstance(node, Product):
        sign = "-" if node.factor < 0 else ""
        left = _text(node.left) if isinstance(node.left, Product) else _operand(node.left)
        return f"{sign}{left}{node.operator}{_operand(node.right)}"
    if isinstance(node, list):
        return "+".join(map(_text, node)).replace("+-", "-")
    return str(node)


def _operand(node: Node) -> str:
    text = _text(node)
    return text if text.isdigit() else f"({text})"
