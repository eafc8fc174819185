"""What any game's sheet may hold, and what the store needs of a game.

The published JSON Schema is made from these models.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from gmtool.core.combat.effects import MAX_ROUNDS, Effect
from gmtool.core.combat.wounds import (
    MAX_BOXES,
    TRACKS,
    WOUND_LEVELS,
    Boxes,
    Level,
    parse_boxes,
    parse_level,
    parse_track,
)
from gmtool.core.counters import MAX_COUNT, Counter, Counters
from gmtool.core.dice.ladder import RUNG_WORDS
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_TRAITS, SIDES, Role, Side, parse_side
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C
from gmtool.core.text.names import check_unrepeated, pick, same_name, suggestion
from gmtool.core.text.phrases import quoted
from gmtool.store.validation import (
    Document,
    FreeText,
    Modifier,
    Name,
    OptionalName,
    Phrase,
    Switch,
    as_fault,
    number_from,
    number_schema,
    read_with,
    to_record,
)

T = TypeVar("T")


def one_of(*words: str) -> WithJsonSchema:
    return WithJsonSchema({"enum": list(words)})


def _counts(value: object) -> str:
    return "/".join(map(str, value)) if isinstance(value, list) else str(value)


def by_level(value: object) -> object:
    """Wounds written as `1/0/0/0/0` or as a list become an object with a count for each level."""
    if isinstance(value, list | str):
        return dict(zip(WOUND_LEVELS, as_fault(parse_boxes, _counts(value)), strict=True))
    return value


def spelled(words: Iterable[str], tail: str = "") -> dict[str, str]:
    """The schema of one of these words in any letter case, for which a pattern has no flag."""
    any_case = (re.sub("[a-z]", lambda m: f"[{m[0]}{m[0].upper()}]", w.lower()) for w in words)
    return {"type": "string", "pattern": f"^(({'|'.join(any_case)}){tail})$"}


def word_or_number(description: str, words: Iterable[str], tail: str = "") -> WithJsonSchema:
    either = [spelled(words, tail), {"type": "integer"}]
    return WithJsonSchema({"anyOf": either, "description": description})


def rung_schema(description: str) -> WithJsonSchema:
    return word_or_number(description, RUNG_WORDS, "([+-][0-9]+)?")


Track = Annotated[
    Boxes,
    PlainValidator(lambda value: as_fault(parse_track, _counts(value))),
    WithJsonSchema(
        {
            "anyOf": [spelled([*TRACKS, "([0-9]+/){4}[0-9]+"]), {"type": "array"}],
            "description": "pc, henchman, thug or 2/1/1/1/0",
        }
    ),
]
Marked = Annotated[int, number_from(0, MAX_BOXES), number_schema(0, MAX_BOXES)]
Rounds = Annotated[int, number_from(1, MAX_ROUNDS), number_schema(1, MAX_ROUNDS)]
SideField = Annotated[Side, read_with(parse_side), one_of(*SIDES)]
FEW = Field(max_length=MAX_TRAITS)


class EffectEntry(Document):
    name: Name
    modifier: Modifier = 0
    on: Name = "all"
    rounds: Rounds | None = None
    out: Switch = False
    giver: FreeText = ""
    inflicted: Switch = False
    waiting: Switch = False
    wound: Annotated[Level, read_with(parse_level), one_of(*WOUND_LEVELS)] | None = None
    powerless: Switch = False
    source: FreeText = ""
    stacks: Switch = False
    suspended: Switch = False


def _unrepeated(entries: list[Any]) -> list[Any]:
    as_fault(check_unrepeated, [entry.name for entry in entries])
    return entries


UNREPEATED = AfterValidator(_unrepeated)
Count = Annotated[int, number_from(-MAX_COUNT, MAX_COUNT), number_schema(-MAX_COUNT, MAX_COUNT)]


class CounterEntry(Document):
    name: Name
    value: Count = 0
    max: Count | None = None
    public: Switch = False
    secret: Switch = False


CountersField = Annotated[list[CounterEntry], FEW, UNREPEATED]


def counters_from(entries: Iterable[CounterEntry]) -> Counters:
    return tuple(Counter(**dict(entry)) for entry in entries)


def counters_document(counters: Counters) -> list[dict[str, Any]]:
    return [in_use(counter, "value") for counter in counters]


class QuirkEntry(Document):
    """A gift or a fault."""

    name: Phrase
    points: Annotated[int, number_from(1, 2), number_schema(1, 2)] = 1


QuirkField = Annotated[
    QuirkEntry,
    BeforeValidator(
        lambda value: {"name": value} if isinstance(value, str) else value,
        json_schema_input_type=QuirkEntry | str,
    ),
]


class Sheet(Document):
    name: Name
    role: Annotated[
        Role, read_with(lambda text: pick(text, ("pc", "npc"), "a role")), one_of("pc", "npc")
    ] = "pc"
    player: OptionalName = ""
    active: Switch = True
    effects: Annotated[list[EffectEntry], FEW] = []
    counters: CountersField = []
    notes: FreeText = ""
    gm_notes: FreeText = ""


class SheetFormat(ABC, Generic[C]):
    model: type[Sheet]
    fixed_keys: Mapping[str, Iterable[str]]
    """The fields that are objects with only these keys."""

    @abstractmethod
    def character(self, sheet: Any, label: str) -> C:
        """From a validated `model`. A fault between two fields is refused here."""

    @abstractmethod
    def fields(self, character: C) -> dict[str, Any]:
        """This game's own part of her sheet."""


def sheet_format(game: str) -> SheetFormat[Any]:
    stored: SheetFormat[Any] = game_part(game, "gmtool.store.games.{}", "SHEET_FORMAT")
    return stored


def in_field(label: str, field: str, rule: Callable[..., T], *arguments: Any) -> T:
    """Call a rule on a sheet's field, so that a refusal names the file and the field."""
    try:
        return rule(*arguments)
    except GmError as error:
        raise GmError("bad_file", f"{label}, {field}: {error.message}", error.hint) from None


def own_trait(name: str, traits: Iterable[str]) -> str:
    if trait := same_name(name, traits):
        return trait
    raise GmError("bad_file", f"{quoted(name)} isn't on this sheet.", suggestion(name, traits))


def shared_fields(sheet: Sheet) -> dict[str, Any]:
    fields = {name: getattr(sheet, name) for name in Sheet.model_fields}
    fields["counters"] = counters_from(sheet.counters)
    return fields | {"effects": tuple(Effect(**dict(effect)) for effect in sheet.effects)}


def filled(fields: dict[str, Any]) -> dict[str, Any]:
    """Empty fields are left out, to keep a sheet short enough to read."""
    return {key: value for key, value in fields.items() if value not in (None, "", [], {})}


def in_use(part: Any, *always: str) -> dict[str, Any]:
    """A dataclass's fields that aren't at their defaults, and those that are `always` written."""
    changed = to_record(part)
    fields = vars(part) | changed
    return filled({name: fields[name] for name in fields if name in changed or name in always})
