"""JSON values to typed ones and back: forgiving about typing, and plain about what is wrong."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_PHRASE, MAX_TEXT
from gmtool.core.settings import parse_switch
from gmtool.core.text.names import check_unrepeated, clean_name, fold, suggestion
from gmtool.core.text.phrases import MAX_MODIFIER, MAX_POINTS, parse_number, quoted

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

_MOST_FAULTS = 40
_WRONG_KIND = {
    "missing": ("this is missing.", "Add it."),
    "list_type": ("this must be a list.", "Put it in [ ]."),
    "dict_type": ("this must be an object.", "Put names and values in { }."),
    "model_type": ("this must be an object.", "Put names and values in { }."),
}


class Fault(ValueError):
    """Carries our own wording through pydantic."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.hint = hint


class _UnknownKey(Fault):
    """Put in place of a misspelled key's value, for pydantic to report among the other faults."""


def as_fault(rule: Callable[..., T], *arguments: Any) -> T:
    """Call one of core's rules from inside a validator."""
    try:
        return rule(*arguments)
    except GmError as error:
        raise Fault(error.message, error.hint) from None


def read_with(parse: Callable[[str], object]) -> PlainValidator:
    """Validate a word or a number with the parser that the command line uses."""

    def validate(value: object) -> object:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, str | int):
            shown = quoted(json.dumps(value, default=str))
            raise Fault(f"this can't be {shown}.", "Use a word or a whole number.")
        return as_fault(parse, str(value))

    return PlainValidator(validate)


def number_from(low: int, high: int) -> PlainValidator:
    return read_with(lambda text: parse_number(text, "this", low, high))


def number_schema(low: int, high: int) -> WithJsonSchema:
    return WithJsonSchema({"type": "integer", "minimum": low, "maximum": high})


def _free_text(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise Fault("this must be text.", "Put it in double quotes.")
    if len(value) > MAX_TEXT:
        raise Fault(f"this is over the limit of {MAX_TEXT:,} characters.", "Shorten it.")
    # Half a surrogate pair can be spelled in JSON, but not saved as UTF-8.
    return re.sub("[\ud800-\udfff]", "\ufffd", value.replace("\r\n", "\n")).strip()


def _optional_name(value: object) -> str:
    text = _free_text(value)
    return as_fault(clean_name, text, "this", MAX_PHRASE) if text else ""


_STRING = WithJsonSchema({"type": "string"})
Name = Annotated[str, read_with(clean_name), WithJsonSchema({"type": "string", "minLength": 1})]
Phrase = Annotated[str, read_with(lambda text: clean_name(text, "this", MAX_PHRASE)), _STRING]
OptionalName = Annotated[str, PlainValidator(_optional_name), _STRING]
FreeText = Annotated[str, PlainValidator(_free_text), _STRING]
Switch = Annotated[
    bool,
    PlainValidator(lambda value: as_fault(parse_switch, str(value))),
    WithJsonSchema({"type": "boolean"}),
]
Modifier = Annotated[
    int, number_from(-MAX_MODIFIER, MAX_MODIFIER), number_schema(-MAX_MODIFIER, MAX_MODIFIER)
]
Price = Annotated[int, number_from(-MAX_POINTS, MAX_POINTS), number_schema(-MAX_POINTS, MAX_POINTS)]


def _respelled(value: Any, spellings: Mapping[str, str]) -> Any:
    if not isinstance(value, dict):
        return value
    known = {fold(spelling): key for spelling, key in spellings.items()}
    as_fault(check_unrepeated, [known.get(fold(written), written) for written in value])
    tidy, unknown = {}, 0
    for written, item in value.items():
        if fold(written) not in known:
            unknown += 1
            if unknown > _MOST_FAULTS:
                continue  # It would never be shown, and suggestions are slow.
            # It stands in for the value, so that the other keys' faults are still found.
            hint = suggestion(written, dict.fromkeys(spellings.values()))
            item = _UnknownKey(f"there is no key {quoted(written)}.", hint)
        tidy[known.get(fold(written), written)] = item
    return tidy


def keys_from(spellings: Mapping[str, str]) -> BeforeValidator:
    """Accept only these keys, in any case and spacing, and each only once."""
    return BeforeValidator(lambda value: _respelled(value, spellings))


def _with_named_keys(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    as_fault(check_unrepeated, value)
    return {as_fault(clean_name, key): item for key, item in value.items()}


NAMED_KEYS = BeforeValidator(_with_named_keys)


class Document(BaseModel):
    """A part of a stored file. A misspelled or repeated key is refused, never ignored."""

    # Deferred, so that a command builds only the models it reads.
    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, value: Any) -> Any:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        return _respelled(value, dict(zip(keys, keys, strict=True)))


def _worded(detail: Mapping[str, Any], label: str) -> tuple[str, str]:
    """The message and the hint for one of pydantic's faults."""
    place, fault = detail["loc"], detail.get("ctx", {}).get("error")
    if isinstance(detail["input"], _UnknownKey):
        place, fault = place[:-1], detail["input"]
    field = "".join(f"[{at + 1}]" if isinstance(at, int) else f".{at}" for at in place)
    if isinstance(fault, Fault):
        message, hint = str(fault), fault.hint
    elif detail["type"] == "too_long":
        most = detail["ctx"]["max_length"]
        message, hint = f"this is over the limit of {most:,} entries.", "Take some out."
    else:
        message, hint = _WRONG_KIND.get(detail["type"], (f"{detail['msg']}.", "Correct it."))
    where = f"{label}, {field.lstrip('.')}" if field else label
    return f"{where}: {message}", hint


def explained(error: ValidationError, label: str) -> GmError:
    """The first fault, named by file and field. The hint goes on to the others."""
    faults = sorted(error.errors(), key=lambda fault: not isinstance(fault["input"], _UnknownKey))
    first, *others = faults[:_MOST_FAULTS]
    message, hint = _worded(first, label)
    more = (" ".join(_worded(other, "Also")) for other in others)
    return GmError("bad_file", message, "\n".join([hint, *more]))


def validated(model: type[M], document: object, label: str) -> M:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise explained(error, label) from None


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(kind)
    }


def to_record(value: Any) -> Any:
    """A JSON value that leaves out every field still at its default.

    So a stored dataclass's field names and defaults are part of the file format.
    """
    if value is None or isinstance(value, str | int):
        return value
    if is_dataclass(value):
        kind: Any = type(value)
        pairs = ((name, getattr(value, name), usual) for name, usual in _defaults(kind).items())
        return {name: to_record(item) for name, item, usual in pairs if item != usual}
    if isinstance(value, Mapping):
        return {key: to_record(item) for key, item in value.items()}
    return [to_record(item) for item in value]


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def from_record(kind: type[T], record: object, label: str) -> T:
    try:
        value: T = _adapter(kind).validate_python(record)  # type: ignore[arg-type]
    except ValidationError as error:
        raise explained(error, label) from None
    return value
