"""A reveal covers the secrets that a power had then, and none that come later by any route."""

import json
from dataclasses import replace

import pytest

from gmtool.app.campaign.context import Context
from gmtool.cli.wizard.worksheet import open_worksheet


def roar(gm, name="brick"):
    powers = gm(["show", name, "--players"])["powers"]
    return next(((p.get("text"), p.get("downside")) for p in powers if p["name"] == "Roar"), None)


def edit_roar_by_hand(gm, key, *dropped, **changes):
    sheet = json.loads(gm.sheet(key).read_text(encoding="utf-8"))
    sheet["powers"][-1] |= changes
    for field in dropped:
        del sheet["powers"][-1][field]
    gm.sheet(key).write_text(json.dumps(sheet), encoding="utf-8")


def test_new_gm_text_on_a_revealed_power_waits_for_its_own_reveal(gm):
    gm("power brick Roar --text Loud --gm-text Deafens --gm-downside Hoarse --reveal")
    changed = gm("power brick roar --gm-text Shatters")
    assert "--reveal it again" in changed["notes"][0] and not changed["powers"][-1]["revealed"]
    assert roar(gm) == ("Loud\nDeafens", "Hoarse")
    assert "partly revealed" in gm.text("show brick")
    assert gm("power brick roar --cost 2")["notes"] == []
    assert gm("power brick roar --reveal")["powers"][-1]["revealed"]
    assert roar(gm) == ("Loud\nDeafens\nShatters", "Hoarse")


def test_new_gm_text_can_be_revealed_as_it_is_given(gm):
    gm("power brick Roar --gm-text Deafens --reveal")
    assert gm("power brick roar --gm-text Shatters --reveal")["notes"] == []
    assert roar(gm) == ("Shatters", None)


@pytest.mark.parametrize("name", ["shade", "baron"])
@pytest.mark.parametrize("later", ["silver=-3", "fire=-3"])
def test_a_later_weakness_doesnt_ride_on_an_earlier_reveal(gm, name, later):
    gm(f"power {name} Roar --gm-text old --against fire=+2 --against cold=+1 --reveal")
    assert "--reveal it again" in gm(f"power {name} roar --against {later}")["notes"][-1]
    seen = " ".join(gm.text(f"show {name} --players").split())
    assert "weakness" not in seen and "+1 against cold" in seen and "old" in roar(gm, name)[0]
    gm(f"power {name} roar --reveal")
    assert "weakness" in gm.text(f"show {name} --players")


def test_hiding_forgets_what_was_told(gm):
    gm("power baron Roar --gm-text Deafens --reveal")
    gm("power baron roar --hide")
    assert roar(gm, "baron") is None and "told" not in gm.sheet("baron").read_text()


def test_renaming_a_revealed_power_doesnt_publish_its_new_text(gm):
    gm("power zip Hum --gm-text Deafens --reveal")
    wizard = open_worksheet(Context(str(gm.root)), ["zip"], None, force=False)
    *others, hum = wizard.character.powers
    wizard.revise(powers=(*others, replace(hum, name="Roar", gm_text="Shatters")))
    wizard.save()
    assert roar(gm, "zip") == ("Deafens", None)


@pytest.mark.parametrize("first", ["", "--gm-text Deafens"])
def test_a_secret_added_by_hand_is_not_told(gm, first):
    gm(f"power brick Roar --text Loud {first} --reveal")
    before = gm.text("show brick --players")
    edit_roar_by_hand(gm, "brick", gm_downside="HUSH", against={"HUSH": -1})
    assert gm.text("show brick --players") == before


def test_a_sheet_that_says_only_revealed_tells_what_it_has_and_no_more(gm):
    gm("power brick Roar --gm-text Deafens --reveal")
    edit_roar_by_hand(gm, "brick", "told")
    assert roar(gm) == ("Deafens", None)
    gm("power brick roar --gm-downside HUSH")
    assert roar(gm) == ("Deafens", None)


@pytest.mark.parametrize("revealed", [True, False])
def test_copies_tell_no_more_than_the_sheet_whose_texts_they_show(gm, revealed):
    gm("power thug Roar --text Loud --reveal")
    gm("fight start shade thug:2")
    edit_roar_by_hand(gm, "thug", gm_text="HUSH", revealed=revealed)
    assert "HUSH" not in json.dumps(gm("status --players"))
    assert roar(gm, "t1") == (("Loud", "") if revealed else None)


def test_one_copy_can_be_revealed_or_hidden_alone(gm):
    gm("power thug Roar --gm-text Deafens")
    gm("fight start shade thug:2")
    gm("power t1 roar --reveal")
    assert (roar(gm, "t1"), roar(gm, "t2")) == (("Deafens", ""), None)
    gm("power thug roar --reveal")
    gm("power t1 roar --hide")
    assert (roar(gm, "t1"), roar(gm, "t2")) == (None, ("Deafens", ""))


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_an_untold_secret_stays_so_through_export_and_import(gm, tmp_path, form):
    gm("power brick Roar --gm-text Deafens --reveal")
    gm("power brick roar --gm-downside HUSH")
    gm(["export", "brick", "--format", form, "--output", tmp_path / "brick.out"])
    gm("remove brick")
    gm(["import", tmp_path / "brick.out"])
    assert "HUSH" in gm.text("show brick") and "HUSH" not in gm.text("show brick --players")
