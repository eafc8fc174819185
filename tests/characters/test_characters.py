"""Making, naming, editing and showing characters."""

import json

import pytest

from tests.gm import Gm


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("THESHADE", "The Shade"),
        ("shade", "The Shade"),
        ("sha", "The Shade"),
        ("senor humo", "Señor Humo"),
        ("HÚMO", "Señor Humo"),
        ("мария", "Мария"),
        ("zip", "Zip"),
        ("zipp", "Zipper"),
        ("lord", "Zip Lord"),
    ],
)
def test_names_are_forgiving(gm, typed, name):
    for extra in ("Señor Humo", "Мария", "Zipper", "Zip Lord", "Lordling"):
        gm(["create", extra])
    assert gm(["show", typed])["name"] == name


def test_a_doubtful_name_is_explained(gm):
    assert gm.refused("show b")["message"] == "'b' could be Baron, Borin or Brick."
    assert gm.refused("show shaed")["hint"] == "Did you mean The Shade?"
    assert gm.refused("create Al brwan=2")["hint"].startswith("Did you mean Brawn")


@pytest.mark.parametrize(
    "name", ["[red]Baron[/]", "../x", "/etc/x", "a\\b", "CON", "=SUM(1)", "???", "🦇", ".x"]
)
def test_an_odd_name_stays_text_and_stays_inside(empty, name):
    assert name in empty.text(["create", name])
    assert empty(["show", name])["name"] == name and name in empty.text("list")
    (sheet,) = set(empty.files()) - {"gmtool.json", "session.json"}
    assert sheet.startswith("characters/") and sheet.count("/") == 1
    assert sorted(path.name for path in empty.root.parent.iterdir()) == ["empty", "here"]


def test_control_characters_never_reach_the_terminal(gm):
    evil = "a\x1b]0;x\x07\x9b2J\u202eb"
    gm.refused(["create", evil])
    gm(["edit", "zip", "--notes", evil])
    gm(["karma", "white", evil])
    gm.sheet("bad\x1b[2J").write_text("{")
    for line in (["show", "zip"], ["log"], ["list"], ["show", evil], ["roll", "--note", evil]):
        for more in ([], ["--json"]):
            ran = gm.run(line + more)
            assert not set(ran.out + ran.err) & set("\x1b\x07\x9b\u202e"), line


@pytest.mark.parametrize(
    "line",
    [
        "create 'the  shade'",
        "create aim=great",
        "create ''",
        "create " + "x" * 61,
        "create Al Capone",
        "create Al aim=grate",
        "create Al aim=1 aim=2",
        "create Al aim=999",
        "create Al --discipline Cook",
        "create Al --discipline Cook=wizard",
        "create Al --attack aim,Cook",
        "create Al --attack aim,+1,+2",
        "create Al --gift Rich=3",
        "create Al --track 1/2/3",
        "create Al --budget 1/2",
        "create Al --price aim=3",
        "create Al --game ll str=19",
        "create Al --game ll brawn=good",
        "create Al --game superfudge --class thief",
        "create Al --level 0",
        "create Al --npc --pc",
        "create Al --notes " + "x" * 20_001,
        "edit zip --rename brick",
        "edit zip --drop nothing",
        "power zip Blur --bonus luck=+1",
        "power brick granite --off",
        "wound zip --set 9/0/0/0/0",
        "wound zip dead",
        "heal zip hurt",
        "heal zip",
        "advance zip paramdic",
        "remove zip nobody",
    ],
    ids=lambda line: line[:50],
)
def test_bad_input_is_refused_with_the_fix(gm, line):
    assert gm.refused(line)["hint"]


def test_scores_left_out_are_rolled(empty):
    scores = empty("create Al --game ll str=18 --seed 1")["scores"]
    assert scores["str"] == 18 and all(3 <= score <= 18 for score in scores.values())
    assert empty("create Bo --game ll str=18 --seed 2")["scores"] != scores


def test_an_ll_campaign_makes_ll_characters(tmp_path):
    gm = Gm(tmp_path / "ll")
    gm("init --game ll")
    assert gm("create Al")["game"] == "ll"


def test_a_rename_moves_the_file_and_keeps_the_log(gm):
    gm("wound zip hurt")
    gm("edit zip --rename Zap")
    assert gm.sheet("zap").exists() and not gm.sheet("zip").exists()
    assert [entry["kind"] for entry in gm("log zap")["entries"]] == ["wound", "edit"]


def test_dropping_a_trait_leaves_a_valid_sheet(gm):
    shade = gm("edit shade --drop policeman --drop boxer --drop haunted")
    assert shade["attacks"] == [{"label": "pistol", "attribute": "aim", "weapon": 1}]
    assert shade["faults"] == [] and "defense" not in shade
    assert "bonuses" not in gm("edit undertow --drop wave")["powers"][0]
    assert gm("check")["files"]


def test_the_first_attack_is_the_usual_one(gm):
    def offense():
        return gm("attack lookout zip --dice 0/0 --dry-run")["blows"][0]["offense"]["total"]

    assert offense() == 2
    gm("edit lookout --usual knife")
    assert offense() == 1


def test_wounds_move_to_a_new_track(gm):
    gm("wound zip --set 1/0/1/0/0")
    gm("edit zip --track thug")
    assert gm.boxes("zip") == "0/1/0/1/0"


def test_players_see_secrets_only_once_revealed(gm):
    def seen(name):
        return gm.text(f"show {name} --players") + json.dumps(gm(f"show {name} --players"))

    assert "salt water" in gm.text("show brick") and "salt water" not in seen("brick")
    assert "Stone skin" in seen("brick")
    assert not any(word in seen("undertow") for word in ("tide", "Superb", "Hypnotist", "Brick"))
    gm("power brick stone --reveal")
    gm("power undertow tide --reveal")
    assert "salt water" in seen("brick") and "Call the tide" in seen("undertow")


def test_a_sheet_outside_the_campaign_is_never_changed(gm, tmp_path):
    path = tmp_path / "visitor.json"
    path.write_text('{"name": "Visitor"}')
    before = gm.files()
    data = gm(["attack", "shade", path, "--dice", "total:9", "--defense-dice", "0"])
    assert data["blows"][0]["wound"] == "near_death" and not data["saved"]
    assert "wasn't saved" in data["notes"][0]
    assert "import" in gm.refused(["wound", path, "hurt"])["hint"]
    assert path.read_text() == '{"name": "Visitor"}' and gm.files() == before
    gm(["wound", gm.sheet("zip"), "hurt"])
    assert gm.boxes("zip") == "0/1/0/0/0"


def test_a_change_prints_what_changed(fight):
    said = fight.text("edit shade spirit=superb --discipline Cook=student")
    assert "→ Superb" in said and "Cook: Student (new)" in said and "Brawn" not in said
    for line in ("fight add lookout", "fight remove t3"):
        assert "Brick" not in fight.text(line)


def test_notes_can_be_added_to(gm):
    gm("edit zip --gm-notes One")
    assert gm("edit zip --add-gm-notes Two")["gm_notes"] == "One\nTwo"


def test_disciplines_by_the_list_and_by_prefix(empty):
    empty("create Al --discipline Lawyer=pro,Thief=student")
    levels = empty("edit al --discipline thi=expert --discipline Law=hobby")["disciplines"]
    assert levels == {"Lawyer": "Professional", "Thief": "Expert", "Law": "Hobbyist"}
    assert empty("create Bo --class thi")["class"] == "Thief"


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


def test_an_adventurers_hit_points_and_gold_are_typed_with_her_scores(gm):
    assert "hp 8/8 · gold 1200" in gm.text("create Tam --game ll str=12 hp=8 gp=1,200")
    gm("count tam hp -3")
    gm("edit tam hp=12")
    assert "9/12" in gm.text("count tam hp")


def test_an_attack_is_typed_as_it_is_said(gm):
    gm("create Owl --discipline Archer=pro --attack 'bow=aim Archer +1' --attack 'aim +3'")
    gm("create Hawk --discipline Archer=pro --attack bow=aim,Archer,+1 --attack aim,+3")
    assert gm("show owl")["attacks"] == gm("show hawk")["attacks"]


def test_an_edit_names_a_switch_that_is_on(gm):
    gm("count mira hp 5/8 --secret")
    assert "9, 12, secret" in gm.text("edit mira hp=12")
