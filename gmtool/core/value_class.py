"""`@value_class`: a dataclass that is compared by value, and is quick to define.

`@dataclass(frozen=True)` compiles six methods for each class, which came to a fifth of a
command's time. Here only `__init__` is compiled, and mypy is what forbids changing a field.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

T = TypeVar("T")


def _repr(value: Any) -> str:
    parts = (f"{part.name}={getattr(value, part.name)!r}" for part in fields(value))
    return f"{type(value).__name__}({', '.join(parts)})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value_class(kind: type[T]) -> type[T]:
    kind.__doc__ = kind.__doc__ or kind.__name__  # Or `dataclass` works one out.
    decorated: Any = dataclass(eq=False, repr=False)(kind)
    names = [part.name for part in fields(decorated) if part.compare]
    values = attrgetter("__class__", *names)
    # The first few fields tell most values apart, and the odds hash some many thousands of times.
    hashed = attrgetter("__class__", *names[:4])
    decorated.__eq__ = lambda self, other: (
        type(other) is type(self) and values(self) == values(other)
    )
    decorated.__hash__ = lambda self: hash(hashed(self))
    decorated.__repr__ = _repr
    return kind


if TYPE_CHECKING:
    # Under the standard function's name, mypy checks each change against the class's fields.
    from dataclasses import replace as replace
else:
    _blank, _set = object.__new__, object.__setattr__

    def replace(value, /, **changes):
        """`dataclasses.replace` without its checks, which took a third of a round's time.

        It doesn't call `__init__`, so it is no use to a class with `__post_init__`.
        """
        changed = _blank(type(value))
        _set(changed, "__dict__", {**value.__dict__, **changes})
        return changed
