"""`count`: the table's counters, a character's and a copy's."""

import pytest

from tests.terminal import Terminal


def readings(gm, line="count"):
    return [(c["owner"], c["name"], c["value"], c["max"]) for c in gm(line)["counters"]]


@pytest.mark.parametrize(
    ("amount", "value", "most", "said"),
    [
        ("+1", 3, 5, "2 + 1 → 3/5"),
        ("+3", 5, 5, "at its maximum"),
        ("+9", 5, 5, "stops at its maximum, with 6 left over"),
        ("-2", 0, 5, "at 0"),
        ("−7", -5, 5, "below 0"),
        ("- 1", 1, 5, "2 - 1 → 1/5"),
        ("4", 4, 5, "2 → 4/5"),
        ("=-3", -3, 5, "below 0"),
        ("-3/8", -3, 8, "-3/8"),
        ("/9", 2, 9, "2/9"),
        ("+2/7", 4, 7, "4/7"),
        ("+4/+4", 6, 9, "6/9"),
        ("-1/-2", 1, 3, "1/3"),
        ("1,200/none", 1200, None, "1200"),
        ("-2d1+1", -1, 5, "2d1 [1 1] +2 · +1 · 3 in all"),
        ("3d1", 3, 5, "Rolled 3d1 [1 1 1]"),
    ],
)
def test_an_amount_sets_or_changes_a_counter(gm, amount, value, most, said):
    gm("count chase 2/5")
    assert said in gm.text(f"count chase {amount}")
    assert readings(gm) == [(None, "chase", value, most)]
    gm("undo")
    assert readings(gm) == [(None, "chase", 2, 5)]


def test_dice_are_rolled_for_each_and_shown(gm):
    gm("count borin,mira hp 100/100")
    for one in gm("count party hp -3d6 --seed 4")["counters"]:
        faces = one["roll"]["terms"][0]["faces"].split()
        assert len(faces) == 3 and one["value"] == 100 - sum(map(int, faces))


def test_the_party_is_each_active_pc_who_has_the_counter(gm):
    for name in ("borin", "mira", "zip", "baron"):
        gm(f"count {name} torches 3")
    gm("edit zip --inactive")
    assert readings(gm, "count party torches -1") == [
        ("Borin", "torches", 2, None),
        ("Mira", "torches", 2, None),
    ]
    assert len(readings(gm, "count party torches 6")) == 2
    assert len(readings(gm, "count party rations 7")) > 2
    gm("count party torches --clear")
    assert [owner for owner, name, *_ in readings(gm) if name == "torches"] == ["Zip", "Baron"]


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ("count chse +1", "unknown_name", "Did you mean chase?"),
        ("count cha +1", "unknown_name", "Did you mean chase?"),
        ("count borin hpp -1", "unknown_name", "Did you mean hp?"),
        ("count hp -1", "unknown_name", "There is Borin's hp."),
        ("count mira gold +5", "unknown_name", "To start one"),
        ("count borni hp 5", "unknown_name", "Borin"),
        ("count chsae", "unknown_name", "Did you mean chase"),
        ("count chse --clear", "unknown_name", "chase"),
        ("count borin -3", "usage", "count borin hp -1"),
        ("count +1", "usage", "count chase +1"),
        ("count chase 1 --clear", "usage", "--clear"),
        ("count chase 1.5", "bad_value", "whole number"),
        ("count chase 3/x", "bad_value", "whole number"),
        ("count chase +1d", "bad_notation", ""),
        ("count chase -999999999999", "bad_value", "999,999,999"),
    ],
)
def test_a_slip_changes_nothing_and_names_the_fix(gm, line, code, hint):
    gm("count chase 0/5")
    gm("count borin hp 18/18")
    error = gm.refused(line)
    assert error["code"] == code and hint in error["hint"]


def test_each_copy_counts_for_itself(gm):
    gm("count thug ammo 6/6")
    gm("fight start shade thug:3")
    gm("count t2 ammo -2")
    assert "Thug 1, 3: ammo 6/6 · Thug 2: ammo 4/6" in gm.text("status")
    gm("count thug 3 ammo -3")
    gm("count thug ammo -1")
    gm("edit thug aim=good")
    assert [(owner, value) for owner, _, value, _ in readings(gm)] == [
        ("Thug", 6),
        ("Thug 1", 5),
        ("Thug 2", 3),
        ("Thug 3", 2),
    ]
    assert "Thug 2: ammo 3/6" in gm.text("status")
    gm("fight end")
    assert readings(gm) == [("Thug", "ammo", 6, 6)]


def test_counters_are_on_her_sheet_and_follow_her(gm):
    assert b"counters" not in gm.sheet("borin").read_bytes()
    gm("count borin hp 12/18")
    gm("edit borin --rename Borg")
    for line in ("count borg", "count borg hp", "show borg", "status"):
        assert readings(gm, line) == [("Borg", "hp", 12, 18)], line
        assert "hp 12/18" in gm.text(line)
    gm("count borg hp --clear")
    assert b"counters" not in gm.sheet("borg").read_bytes()


def test_a_count_or_a_note_neither_blocks_a_rewrite_nor_is_lost_by_it(fight):
    fight("karma white")
    fight("attack shade t1 --dice total:0 --defense-dice total:3")
    for line in ("count shade ammo 5", "count t1 morale 2", "count chase 1", "note shade: missed"):
        fight(line)
    before = readings(fight)
    fight("attack --amend --mod 1")
    fight("count shade ammo +0")
    assert fight("karma succeed shade")["blows"][0]["outcome"] == "hit"
    assert readings(fight) == before and fight("note")["entries"]


@pytest.mark.slow
def test_they_work_at_the_dice_prompt_and_the_round_goes_on(fight):
    with Terminal(fight.root, "attack shade t1 --ask") as terminal:
        terminal.see("dice>")
        terminal.type('note t1: says "don\'t" # twice')
        terminal.see("Noted about Thug 1")
        terminal.type("count shade ammo 5")
        terminal.see("ammo: 5")
        terminal.type("total:20")
        terminal.see("Margin")
    assert fight.fighter("Thug 1")["down"] and readings(fight) == [("The Shade", "ammo", 5, None)]
    assert fight("note")["entries"][0]["text"] == 'says "don\'t" # twice'


def test_a_broken_file_of_the_tables_leaves_the_rest_working(gm):
    gm("count chase 1")
    (gm.root / "counters.json").write_text('{"counters": [{"nme": 1}]}', encoding="utf-8")
    assert gm.refused("count chase +1")["code"] == "bad_file"
    assert readings(gm, "count borin hp 3") == readings(gm, "status")
    gm("check --repair")
    assert readings(gm, "count chase") == [(None, "chase", 1, None)]


def test_a_slash_meant_as_division_destroys_nothing(gm):
    gm("count borin xp 1950")
    assert "doesn't divide" in gm.refused("count borin xp +1000/4")["hint"]
    assert "no maximum" in gm.refused("count borin xp /+4")["message"]


def test_commas_name_several_counters_in_one_step(gm):
    assert readings(gm, "count g1,g2,g3 4d1") == [(None, f"g{n}", 4, None) for n in (1, 2, 3)]
    gm("count g1,g3 --clear")
    assert readings(gm) == [(None, "g2", 4, None)]
    gm("undo 2")
    assert readings(gm) == []


def test_slips_about_hit_points_lead_to_the_right_line(gm):
    assert "count borin hp" in gm.refused("count hp borin -1")["hint"]
    assert "count keeps hit points" in gm.refused("heal borin 3")["hint"]


def test_players_see_a_pcs_counters_and_only_what_else_is_public(gm):
    for line in ("borin hp 5/9", "doom 1", "chase 2/5 --public", "baron mana 3", "baron ire 1"):
        gm(f"count {line}")
    for line in ("count baron ire --public", "note hush", "note --public baron: gloats"):
        gm(line)
    seen = gm("status --players")
    assert [(one["owner"], one["name"]) for one in seen["counters"]] == [
        (None, "chase"),
        ("Borin", "hp"),
        ("Baron", "ire"),
    ]
    assert [(one["about"], one["text"]) for one in seen["entries"]] == [("Baron", "gloats")]
    assert "Borin: hp 5/9" in gm.text("status --players")
    assert [one["name"] for one in gm("show baron --players")["counters"]] == ["ire"]
    gm("count chase --secret")
    assert "chase" not in gm.text("status --players")


def test_a_pcs_secret_counter_stays_secret(gm, tmp_path):
    assert gm("count shade curse 2 --secret")["counters"][0]["public"] is False
    gm("count shade curse +1")
    assert "curse 3 [secret]" in gm.text("count")
    for form in ("text", "markdown", "csv", "json"):
        gm(["export", "shade", "--format", form, "--output", str(tmp_path / form)])
        gm(["import", str(tmp_path / form), "--replace"])
        assert "curse 3 [secret]" in gm.text("count"), form
        assert "curse" not in gm.text(f"export shade --players --format {form}")
    for view in ("status --players", "show shade --players", "log --markdown"):
        assert "curse" not in gm.text(view), view
    gm("count shade curse --public")
    assert "curse 3" in gm.text("status --players")
    gm("count shade curse --secret")
    gm("count shade curse --clear")
    assert "Cleared" not in gm.text("log --markdown")


def test_a_penalty_never_reverses_a_change(gm):
    gm("count borin hp 5/8")
    for amount, working in (("-1d4-9", "5 - 0"), ("+1d4-9", "5 + 0")):
        reply = gm.text(f"count borin hp {amount}")
        assert working in reply and "5/8" in reply and "counts as 0" in reply
    (rat,) = gm("count rat 1d8-9")["counters"]
    assert (rat["value"], rat["reached"]) == (0, "zero")
    assert gm("count debt =-1d4")["counters"][0]["value"] < 0


def test_an_amount_is_split_among_those_who_keep_the_counter(gm):
    gm("count borin,mira,fenn xp 100")
    notes = gm("count party xp +1700 --split")["notes"]
    assert "1,700, split among 3: 566 each, and 2 left over." in notes
    assert "666" in gm.text("count borin xp")
    assert gm.refused("count party xp --split")["code"] == "usage"


def test_a_split_starts_the_counter_if_no_one_keeps_it(gm):
    gm("count borin,mira gold +50 --split")
    assert "25" in gm.text("count mira gold")
