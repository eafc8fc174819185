"""PowerShell drops a bare `@good`, and its version 5.1 drops `""` too."""

import json

import pytest


@pytest.mark.parametrize("option", ["--npc", "--seed=4", "-h"])
def test_an_option_taken_as_text_draws_a_warning(gm, option):
    said = " ".join(gm.text(f"edit shade --notes {option}").split())
    assert f"'{option}' was taken as the value of --notes" in said and "--notes=" in said
    assert json.loads(gm.sheet("the-shade").read_bytes())["notes"] == option


def test_the_warnings_advice_works(gm):
    gm("edit shade --notes old")
    gm("edit shade --notes= --npc")
    assert gm("show shade")["role"] == "npc" and b"old" not in gm.sheet("the-shade").read_bytes()


@pytest.mark.parametrize(
    "line",
    ["edit shade --notes=--npc", "edit shade --notes --sigh--", "roll shade aim --dice ----"],
)
def test_text_that_is_plainly_meant_draws_none(gm, line):
    assert "taken as" not in gm.text(line)


def test_dropped_text_at_the_end_of_the_line(gm):
    assert "--notes=" in gm.refused("edit shade --notes")["hint"]
