"""Building triggers in the wizard by choosing, and starting from a classic power."""

import pytest

from gmtool.cli.wizard.recipes import RECIPES
from gmtool.core.errors import GmError
from tests.wizard.test_powers import Owl


@pytest.fixture
def owl(empty):
    empty("create Owl")
    empty("power owl Glide")
    return Owl(empty).at("Glide", "More")


def glide(gm):
    return gm("show owl")["powers"][0]


BUILT = [
    (["ends", "effect", "", "Crashed", "", "-2", "brawn", "2"], "ends: Crashed=-2:brawn for 2"),
    (["hit by", "cold", "wound", "", "very", "attacker"], "is hit by cold: attacker very hurt"),
    (["used", "effect", "", "Spent", "", "", "until"], "used: Spent=powerless until cleared"),
    (["it is used", "effect", "", "Rot", "target", "hurt"], "used: target Rot=hurt"),
    (["each", "mend", "", "2", "", "regain"], "each round: mend 2, regain 1"),
    (["misses", "tell", "", "Oops, again", "switch off"], "misses: off, say Oops, again"),
    (["hits", "clear", "", "Wet", "target"], "hits: target clear Wet"),
]


@pytest.mark.parametrize(("answers", "typed"), BUILT, ids=[typed for _, typed in BUILT])
def test_a_trigger_is_built_by_choosing(empty, owl, answers, typed):
    owl.answer("trigger", *answers).save()
    assert glide(empty)["when"] == [typed]


def test_the_arrows_reach_every_choice_and_never_fail(empty, owl):
    owl.answer("secret", "", "wound")
    walk, seen = owl.walk, set()
    for label in ("Secretly when", "Then"):
        owl.at("Glide", label)
        for step in (1, -1):
            for _ in range(14):
                walk.sideways(step)
                seen.add(walk.field.value)
    assert {"it ends", "she is hit by", "she is Near Death", "tell me", "switch on"} <= seen
    owl.save()
    assert glide(empty)["gm_when"] == ["used: scratch"]


def test_a_power_that_switches_itself_on_starts_off(empty, owl):
    owl.answer("trigger", "is hurt", "switch on").at("Glide", "Text").answer("Wings").save()
    assert (glide(empty)["when"], glide(empty)["on"]) == (["is hurt: on"], False)


def test_a_trigger_with_no_action_is_not_saved(empty, owl):
    owl.answer("trigger").at("Glide", "Text").answer("Wings").save()
    assert "when" not in glide(empty)


def test_a_name_that_would_be_misread_is_refused(owl):
    with pytest.raises(GmError, match="something more"):
        owl.answer("trigger", "", "effect", "", "Cold, wet")


def test_resistances_and_immunities_keep_each_other(empty, owl):
    owl.answer("immunity", "fire, cold").at("Glide", "More").answer("weakness", "cold -2").save()
    assert glide(empty)["against"] == {"cold": -2, "fire": "immune"}


@pytest.mark.parametrize("game", ["superfudge", "fudge"])
def test_every_classic_power_can_be_started_from(empty, game):
    empty(f"create Owl --game {game}")
    owl = Owl(empty)
    for recipe in RECIPES:
        owl.at("", "Power").answer(f"Classic: {recipe.name}")
    owl.at("Phasing", "Text").answer("Through walls").save()
    powers = {power["name"]: power for power in empty("show owl")["powers"]}
    assert [power["downside"] for power in powers.values()] == [r.downside for r in RECIPES]
    assert not powers["Phasing"]["on"]
    assert powers["Drain"]["inflicts"]["on"] == ("strength" if game == "fudge" else "brawn")
