"""Finding JSON in a file that has more: comments, Markdown fences, or words around them."""

import re
from collections.abc import Mapping

from gmtool.core.errors import GmError
from gmtool.formats.read.clues import Remark
from gmtool.formats.read.text.loose_text import read_lines
from gmtool.formats.read.text.markup import plain_lines

_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*"?)|//.*|/\*(?s:.*?)(?:\*/|\Z)|#.*')
_FENCE = re.compile(r"^ *(?:```|~~~)(?:json\w?)?|``` *$", re.M | re.I)
_OPENING = re.compile(r'^[ \t]*(?:\{\s*["}]|\[\s*(?:\{|\]\s*\Z))', re.M)
_FOREIGN = {
    "Foundry VTT": (
        *("_id system", "_id data", "system items", "type system", "type data items"),
        *("prototypeToken", "_stats", "type flags"),
    ),
    "Roll20": ("attribs", "schema_version character", "oldId"),
    "D&D Beyond": ("readonlyUrl", "baseHitPoints", "success data"),
}
"""The keys that give each program away."""
_NAMED = re.compile(r'[{,]\s*"name"\s*:', re.I)


def _uncommented(text: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def check_ours(sheet: Mapping[str, object], where: str) -> None:
    """Another program's JSON is refused as that, and not for its first odd key."""
    for program, shapes in _FOREIGN.items():
        if any(sheet.keys() >= set(shape.split()) for shape in shapes):
            raise GmError(
                "bad_file",
                f"{where} is a {program} export, and gmtool reads only its own JSON.",
                "Copy the sheet's text and paste it into gmtool import -, or use gmtool create.",
            )


def find_json(text: str, *, expected: bool) -> tuple[list[str], list[Remark]]:
    """Each JSON document, on the lines that it had, and the words around them."""
    text = re.sub("\r\n?", "\n", text)
    documents: list[str] = []
    around: list[str] = []
    line = 0
    for part in _FENCE.split(text):
        bare = _uncommented(part) if "{" in part or "[" in part else ""
        found = _OPENING.search(bare)
        if found and (_NAMED.search(bare) or not bare[: found.start()].strip()):
            before = bare.count("\n", 0, found.start())
            documents.append("\n" * (line + before) + bare[found.start() :])
            around.append(
                "\n".join(part.split("\n")[:before])
                + "\n" * (part.count("\n") - max(before - 1, 0))
            )
        else:
            around.append(part)
        line += part.count("\n")
    if not documents:
        return [text] if expected and text.lstrip()[0] in "{[" else [], []
    words = "".join(around)
    if read_lines(plain_lines(words)).sheets:
        return [], []  # A text sheet, with some JSON in its notes.
    lines = enumerate(words.split("\n"), 1)
    return documents, [Remark(number, one.strip()) for number, one in lines if one.strip()]
