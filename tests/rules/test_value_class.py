import pickle
from dataclasses import FrozenInstanceError, field, replace

import pytest

from gmtool.core import Dice, roll
from gmtool.core.combat.powers import Power
from gmtool.core.games.superfudge.traits import Super
from gmtool.core.value_class import replace as value_class_replace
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


def test_the_quick_replace_copies_and_leaves_the_original():
    box = Box(1, "a")
    assert value_class_replace(box, size=2) == replace(box, size=2) == Box(2)
    assert value_class_replace(box, size=2).label == "a" and box.size == 1


def test_a_changed_character_forgets_what_was_worked_out_for_her():
    shield, rage = Power("Shield", on=True, unless=("hurt",)), Power("Rage", on=True)
    for power, left in ((shield, ()), (rage, (rage,))):
        hero = Super("Hero", powers=(power,))
        assert hero.working_powers == (power,)
        assert hero.with_wounds((0, 1, 0, 0, 0)).working_powers == left
        assert value_class_replace(hero, powers=()).working_powers == ()
        assert hero.working_powers == (power,) and hero == Super("Hero", powers=(power,))


def test_like_combatants_share_answers_and_unlike_ones_do_not():
    blur = Power("Blur", extra_attacks=1, unless=("hurt",))
    zip_ = Super("Zip", powers=(blur,))
    assert zip_.working_powers is Super("Zip", powers=(blur,)).working_powers
    assert zip_.attacks_a_round == 2
    assert zip_.with_wounds((0, 1, 0, 0, 0)).attacks_a_round == 1
    assert zip_.with_power(replace(blur, extra_attacks=2)).attacks_a_round == 3


def test_a_combatant_who_remembers_can_be_pickled():
    zip_ = Super("Zip", powers=(Power("Blur", extra_attacks=1),))
    assert zip_.attacks_a_round == 2
    again = pickle.loads(pickle.dumps(zip_))
    assert again == zip_ and again.attacks_a_round == 2
