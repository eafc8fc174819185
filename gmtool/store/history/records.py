"""Dataclasses to JSON values and back, for the files that only gmtool writes."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from gmtool.store.disk.validation import explained

T = TypeVar("T")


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
