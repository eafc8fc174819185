from dataclasses import FrozenInstanceError, field, replace

import pytest

from gmtool.core import Dice, roll
from gmtool.core.value_class import value_class


@value_class
class Box:
    size: int
    label: str = field(default="", compare=False)


@value_class
class Crate(Box):
    pass


def test_values_are_equal_by_class_and_compared_fields():
    assert Box(1, "a") == Box(1, "b") == replace(Box(2), size=1)
    assert len({Box(1, "a"), Box(1, "b"), Box(2), Crate(1)}) == 3
    assert Box(1) != Crate(1) and Box(1) != 1
    assert repr(Crate(1)) == "Crate(size=1, label='')"


def test_the_python_apis_values_refuse_a_change():
    rolled = roll("4dF", Dice(1))
    for one, name in ((rolled, "terms"), (rolled.terms[0], "value")):
        with pytest.raises(FrozenInstanceError):
            setattr(one, name, 0)
