"""Every row of the table of parts, through each layer that is built from it."""

from dataclasses import fields

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.players.sheets import public_sheet
from gmtool.cli.parse.powers import part_flag
from gmtool.core.combat.attacks import RIDERS
from gmtool.core.combat.power_parts import PARTS, PARTS_BY_KEY
from gmtool.core.combat.powers import Power
from gmtool.render.sheets.power_words import power_words

EXAMPLES = {
    "switch": "",
    "count": "2",
    "uses": "2/fight",
    "numbers_by_kind": "fire=-2",
    "numbers_by_scope": "defense=+1",
    "attack": "aim,+1",
    "attribute": "spirit",
    "attack_kind": "fire",
    "effect": "Burning=scratch",
    "immunities": "fire=immune",
    "pool": "5",
    "blockers": "very-hurt",
    "triggers": '"is hit by fire: attacker Dazed=-1:aim for 2, very hurt, mend 1"',
}
each_part = pytest.mark.parametrize("part", PARTS, ids=lambda part: part.key)


def give(gm, part, role="--pc"):
    gm(f"create Owl {role}")
    gm(f"power owl Gust {'--attack aim' if part.rides else ''}")
    plain = owl(gm).powers[0]
    flag = "--against" if part.kind == "immunities" else part_flag(part)
    gm(f"power owl Gust {flag} {EXAMPLES[part.kind]}")
    return plain


def owl(gm):
    with open_campaign(Context(str(gm.root))) as campaign:
        return campaign.get("owl")


def test_all_that_a_power_does_has_a_row():
    description = {"name", "text", "gm_text", "downside", "gm_downside", "cost"}
    state = {"on", "revealed", "told", "spent", "rounds_left", "pool"}
    others = {*description, *state, "bonuses", "ratings", "per"}
    assert {field.name for field in fields(Power)} - others | set(RIDERS) == set(PARTS_BY_KEY)


def test_the_parts_of_an_attack_are_seen_with_it():
    assert {part.seen for part in PARTS if part.rides} == {PARTS_BY_KEY["attack"].seen}


@each_part
def test_a_part_is_stored_and_worded_and_survives_export_and_import(empty, part, tmp_path):
    plain = give(empty, part)
    (power,) = owl(empty).powers
    assert part.value(power)
    assert len(power_words(power)) > len(power_words(plain))
    exported = tmp_path / "owl.txt"
    exported.write_text(empty.run("export owl").out, encoding="utf-8")
    empty("remove owl")
    empty(["import", str(exported)])
    assert owl(empty).powers == (power,)


@each_part
@pytest.mark.parametrize("role", ["--pc", "--npc"])
def test_players_see_a_part_when_its_row_says(empty, part, role):
    def seen():
        shown_as = PARTS_BY_KEY[part.key.removeprefix("gm_")]
        return any(shown_as.value(power) for power in public_sheet(owl(empty)).powers)

    give(empty, part, role)
    as_her_own = part.seen == "on_a_pc" and role == "--pc"
    assert seen() == as_her_own
    empty("power owl Gust --reveal")
    assert seen() == (as_her_own or part.seen == "once_revealed")
