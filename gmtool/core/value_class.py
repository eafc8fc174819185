"""`@frozen`: a dataclass that is compared by value, and is quick to define.

`@dataclass(frozen=True)` compiles six methods for each class, which came to a fifth of a
command's time. Here only `__init__` is compiled, and mypy is what forbids changing a field.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


def _shown(one: Any) -> str:
    values = (f"{each.name}={getattr(one, each.name)!r}" for each in fields(one))
    return f"{type(one).__name__}({', '.join(values)})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value_class(kind: type[T]) -> type[T]:
    kind.__doc__ = kind.__doc__ or kind.__name__  # Or `dataclass` works one out.
    made: Any = dataclass(eq=False, repr=False)(kind)
    values = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    made.__eq__ = lambda one, other: type(other) is type(one) and values(one) == values(other)
    made.__hash__ = lambda one: hash(values(one))
    made.__repr__ = _shown
    return kind
