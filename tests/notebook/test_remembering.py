"""Coming back to a campaign: last time, the story, copies of sheets, and Labyrinth Lord's needs."""

import pytest

from gmtool.app.campaign.opened import peek
from gmtool.app.status import glance
from gmtool.cli.completion.completer import complete
from gmtool.render.status import bar_pieces
from tests.terminal import Terminal

A_NIGHT = [
    "wound brick hurt",
    "bleed borin str --until 'the new moon'",
    "edit zip --points 2",
    "count chase 2/5",
    "count borin hp 12/18",
    "encounter docks thug:2",
    "note the mayor knows",
    "session end",
]
REMEMBERED = ["STR bled", "Zip 2 points", "chase 2/5", "hp 12/18", "docks", "the mayor knows"]


def test_status_outside_a_fight_says_where_things_stand(gm):
    for line in A_NIGHT:
        gm(line)
    text, data = gm.text("status"), gm("status")
    assert [words for words in REMEMBERED if words not in text] == []
    assert (data["encounters"], data["unspent"]) == (["docks"], {"Zip": 2})
    assert bar_pieces(glance(peek(str(gm.root))), practice=False)[-4:] == [
        "Hurt: Brick",
        "Borin: STR bled",
        "hp: Borin 12/18",
        "chase 2/5",
    ]


@pytest.mark.slow
def test_the_table_prompt_opens_with_last_time(gm):
    for line in (*A_NIGHT, "fight start docks", "fight next"):
        gm(line)
    with Terminal(gm.root, "play") as terminal:
        terminal.see("gm>")
        wanted = [*REMEMBERED, "Last time", "Brick: Hurt", "paused in round 2"]
        assert [words for words in wanted if words not in terminal.text] == []


def play_a_session(gm):
    gm("note --public a storm breaks")
    gm("roll zip brains vs good --dice total:3 --note 'reads the map'")
    gm("roll zip aim")
    gm("note the map is forged")
    gm("note --public zip: finds the <b>hatch</b>")
    gm("fight start shade zip thug:2")
    gm("attack shade t1 --dice total:9 --defense-dice total:0")
    gm("fight next")
    gm("attack shade t2 --dice total:0 --defense-dice total:4")
    gm("attack t2 zip --dice total:3 --defense-dice total:0")
    gm("fight end")
    gm("note --public the crate is empty")


def in_order(text, *pieces):
    places = [text.index(piece) for piece in pieces]
    return places == sorted(places)


def test_the_recap_weaves_in_the_public_notes_as_the_file_has_them_now(gm):
    play_a_session(gm)
    path = gm.root / "notes.md"
    edited = path.read_text(encoding="utf-8").replace("finds the", "opens the")
    path.write_text(edited.replace("(public) a storm", "a storm") + "- (public) dawn\n", "utf-8")
    recap = gm.text("log --markdown")
    assert in_order(recap, "Reads the map", "Zip: opens the", "A fight", "crate is empty", "Dawn")
    assert not any(words in recap for words in ("forged", "storm", "finds", "<b>"))


def test_the_story_sums_up_each_fight(gm):
    play_a_session(gm)
    story = gm.text("log --markdown --story")
    assert in_order(
        story,
        "\n\nA storm breaks.\n\n",
        "Reads the map: Zip rolls Brains",
        "The Shade, Thug ×2 and Zip fight for 2 rounds. The Shade lands 1 of 2 blows.",
        "Thug 1 is left Incapacitated. Zip takes 1 wound (Hurt).",
        "The crate is empty.",
    )
    assert not any(words in story for words in ("forged", "misses", "Aim", "Round"))
    assert gm.text("log --story") == story


def test_like_makes_an_unhurt_copy_with_changes(gm):
    for line in ("wound baron hurt", "effect baron Dazed -1", "count baron ammo 2/6"):
        gm(line)
    model, copy = gm("show baron"), gm("create Sniper --like baron aim=superb")
    assert copy["attributes"] == model["attributes"] | {"aim": 3} != model["attributes"]
    assert (copy["role"], copy["disciplines"]) == ("npc", model["disciplines"])
    assert not any(copy["wounds"].values()) and "effects" not in copy
    assert copy["counters"][0]["value"] == 2 and gm("show baron") == model
    for line, code in (
        ("create Sniper --like thug", "duplicate_name"),
        ("create Other --like nobody", "unknown_name"),
        ("create --like thug", "usage"),
        ("create Other --like thug --class thief", "wrong_game"),
    ):
        assert gm.refused(line)["code"] == code


def test_a_copy_of_an_adventurer_has_no_bleeds_and_all_her_hit_points(gm):
    gm("count borin hp 3/18")
    gm("bleed borin str")
    copy = gm("create Dwalin --like borin dex=17")
    assert copy["scores"] == gm("show borin")["scores"] | {"dex": 17}
    assert (copy["bleeds"], copy["counters"][0]["value"]) == ([], 18)


def test_going_up_a_level_gives_the_new_class_bonus(gm):
    gm("edit borin --level 5")
    assert "5 to 6. The class bonus is +3." in gm.text("advance borin level")
    assert gm("advance borin lev")["class_bonus"] == 3
    gm("undo")
    assert gm("show borin")["level"] == 6
    assert "advance NAME level" in gm.refused("advance borin str")["hint"]


ADVENTURER = "Name: Tam\nClass: Thief 2\nStr 9 Dex 16 Con 11 Int 12 Wis 8 Cha 13\n"


@pytest.mark.parametrize(
    ("text", "counters", "kept"),
    [
        ("HP: 9/11\nXP: 2,400\nGold: 35 gp", "hp 9/11, xp 2400, gold 35", ""),
        ("Max HP: 6\nHit points: 4\nMoney: 12 gp", "hp 4/6, gold 12", ""),
        ("AC 7; hp 11; #AT 1", "hp 11/11", "AC 7; hp 11; #AT 1"),
        ("Experience: 1200/2500", "xp 1200", "Experience: 1200/2500"),
        ("HP: 2d6\nGold: 12.5\nMoney: 30 sp", "", "HP: 2d6\nGold: 12.5\nMoney: 30 sp"),
        ("Retainers\nBob: AC 7; hp 4", "", "Retainers\nBob: AC 7; hp 4"),
        ("GM notes: hp 3", "", "hp 3"),
    ],
)
def test_import_reads_hit_points_experience_and_gold(gm, tmp_path, text, counters, kept):
    (tmp_path / "here" / "tam.txt").write_text(ADVENTURER + text, encoding="utf-8")
    assert not counters or counters.replace(", ", " · ") in gm.text("import tam.txt --dry-run")
    gm("import tam.txt")
    assert gm("show tam").get("gm_notes", "") == kept
    assert counters.replace(", ", " · ") in gm.text("count tam")
    assert bool(gm("count tam")["counters"]) == bool(counters)


def test_replacing_a_sheet_keeps_the_counters_that_it_doesnt_give(gm, tmp_path):
    gm("create Tam --game ll")
    gm("count tam hp 1/4")
    gm("count tam torches 2")
    (tmp_path / "here" / "tam.txt").write_text(f"{ADVENTURER}HP: 9", encoding="utf-8")
    gm("import tam.txt --replace")
    assert gm.text("count tam") == "Tam: hp 9/9 · torches 2\n"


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


@pytest.mark.parametrize(
    ("before", "typed", "offered"),
    [
        ("count", "ch", ["chase"]),
        ("count borin", "", ["hp"]),
        ("count party", "", ["hp"]),
        ("count borin hp", "", []),
        ("note", "bri", ["brick:"]),
        ("note the", "bri", []),
        ("encounter", "", ["docks"]),
        ("encounter docks", "bar", ["baron"]),
        ("encounter docks --drop", "", ["thug"]),
        ("fight start", "do", ["docks"]),
        ("fight add", "do", ["docks"]),
        ("odds fight party vs", "do", ["docks"]),
        ("create Sniper --like", "thu", ["thug"]),
        ("advance borin", "", ["level"]),
    ],
)
def test_completion_knows_the_new_names(gm, before, typed, offered):
    for line in ("count chase 1", "count borin hp 3", "encounter docks thug:2"):
        gm(line)
    assert [offer.text for offer in complete(before.split(), typed, str(gm.root))] == offered
