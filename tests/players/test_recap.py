"""`log --markdown`: a recap that the players can be handed."""

import re

import pytest

from tests.gm import EVENING

HIT = "--dice total:9 --defense-dice total:6"


def test_an_evening_reads_as_a_story(empty):
    for line in EVENING:
        empty(line)
    recap = empty.text("log --markdown")
    assert recap.startswith("# Game session 1\n")
    assert re.findall("^#{2,} .*", recap, re.M) == [
        "## A fight",
        *(f"### Round {n}" for n in "123"),
    ]
    for line in ("saved the clerk", "Baron hits The Shade: Hurt.", "by a white karma die"):
        assert line in recap
    assert recap.count("Thug 1 misses Brick") == 1 and "Thug 1 hits Brick" not in recap
    assert not any(word in recap for word in ("Created", "budget", "Tactics", "Stone skin"))


def test_undone_and_secret_entries_are_left_out(gm):
    gm("karma white a mistake")
    gm("undo")
    gm("roll shade aim vs good --secret --note HUSH")
    gm("roll zip speed vs good --dice 0 --note 'leaps the gap'")
    gm("roll zip speed vs good --dice -4 --amend")
    events = [line for line in gm.text("log --markdown").splitlines() if line.startswith("-")]
    assert events == ["- Leaps the gap: Zip rolls Speed against Good: Mediocre (-1), and fails."]


def test_an_npcs_numbers_are_left_out(gm):
    gm("roll shade aim vs baron speed duelist --dice total:3 --vs-dice total:17")
    gm("effect baron Cursed -7")
    gm("advance baron --perk HUSH --cost 0")
    recap = gm.text("log --markdown").split("*\n")[1]
    assert "rolls Aim: Superb (+3), and doesn't win." in recap
    assert not any(part in recap for part in ("Baron", "14", "7", "Duelist", "Legendary", "HUSH"))


def test_npcs_out_of_sight_are_left_out(gm):
    for line in ("roll baron aim vs good", "attack baron lookout", "wound baron hurt"):
        gm(line)
    assert "Nothing has happened yet" in gm.text("log --markdown")


def test_an_ambush_that_is_never_sprung_is_no_fight(gm):
    for line in ("fight start thug:2 --hidden", "karma white", "fight end"):
        gm(line)
    assert "fight" not in gm.text("log --markdown")


def test_hidden_fighters_are_left_out_until_they_show(gm):
    gm("fight start lookout --hidden")
    gm("fight add shade zip")
    gm("fight add baron --hidden")
    gm("wound lookout scratch")
    gm("heal lookout all")
    gm("wound shade hurt")
    gm(f"attack zip baron {HIT}")
    gm("roll shade brains vs lookout speed")
    gm("wound baron hurt")
    for line in ("log --markdown", "log baron --markdown"):
        recap = gm.text(line)
        assert "Lookout" not in recap and "Baron" not in recap
    assert "The Shade takes Hurt." in gm.text("log --markdown")
    gm("fight reveal baron")
    gm("wound baron near-death")
    told = "- Baron comes into view.\n- Baron is now Near Death.\n"
    assert gm.text("log --markdown").endswith(told)


def test_hiding_outlasts_a_game_session(gm):
    gm("fight start shade")
    gm("fight add baron --hidden")
    gm("session end")
    gm("wound baron hurt")
    gm("wound shade hurt")
    recap = gm.text("log --markdown")
    assert "Game session 2" in recap and "Baron" not in recap


def test_choosing_the_game_session_the_character_and_the_length(gm):
    gm("wound zip hurt")
    gm("session end")
    assert gm("log --markdown")["session"] == 1
    for name in ("shade", "brick", "shade"):
        gm(["wound", name, "scratch"])
    assert "Zip" not in gm.text("log --markdown")
    assert "Zip takes Hurt" in gm.text("log --markdown --session 1")
    assert gm.text("log shade --markdown").count("\n- ") == 2
    assert gm.text("log --markdown --last 1").count("\n- ") == 1
    assert {entry["session"] for entry in gm("log --session 1")["entries"]} == {1}
    assert gm.refused("log --markdown --session 3")["exit"] == 2


def test_words_stay_text(gm):
    gm(["karma", "white", "<script>a|b *c*\n# d"])
    assert "&lt;script&gt;a\\|b \\*c\\* \\# d" in gm.text("log --markdown")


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


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("effect shade Held --out", "The Shade gets Held."),
        ("effect shade,zip Dazed -1", "The Shade and Zip get Dazed -1."),
        ("effect zip Wet; effect zip --clear", "Zip is rid of Wet."),
        ("wound zip hurt; heal zip all", "Zip is healed of every wound.\n- Zip is now Unhurt."),
        ("wound zip very-hurt; heal zip good", "Zip gets Good medical care.\n- Zip is now Hurt."),
        ("wound zip,baron hurt", "Zip takes Hurt.\n- Baron is now Hurt."),
        ("fight add lookout undertow", "Lookout and Madame Undertow join the fight."),
        ("fight remove baron", "Baron leaves the fight."),
        ("fight side baron ally", "Baron sides with the party."),
        ("fight side zip foe", "Zip turns against the party."),
        ("fight side t1,t2 bystander", "Thug 1 and Thug 2 stand aside."),
        ("count zip ammo 3; count zip ammo --clear", "The count of Zip's ammo is over."),
        ("bleed borin str; bleed borin str --restore", "Borin recovers from bleeding STR."),
        ("effect zip Wet; edit zip --rename Dash", "Dash gets Wet."),
    ],
)
def test_the_logs_shorthand_is_told_in_sentences(fight, lines, told):
    for line in lines.split("; "):
        fight(line)
    assert fight.text("log --markdown").endswith(f"\n- {told}\n")


def test_each_thing_stands_under_its_round_and_no_round_is_empty(fight):
    for line in ("fight next", "fight next", "wound zip hurt", "round baron=shade", "fight next"):
        fight(line)
    fight("fight end")
    recap = fight.text("log --markdown")
    assert re.findall("^### .*", recap, re.M) == ["### Round 3", "### Round 4"]
    assert "Round 3\n\n- Zip takes Hurt.\n- Baron " in recap
    assert recap.endswith("Round 4\n\n- The fight ends after 4 rounds.\n")


def test_a_secret_counter_is_not_quoted_even_as_it_is_made_public(gm):
    for change in ("71 --secret", "+11", "-80 --public", "--secret", "+90", "--clear"):
        gm(f"count shade curse {change}")
    assert re.findall("^- .*", gm.text("log --markdown"), re.M) == ["- The Shade's curse is 2."]


@pytest.mark.parametrize(
    "lines",
    [
        "count shade curse +1d6; count shade curse /99; count shade curse +1; undo; redo",
        "count zip curse 1; count party curse +3; count party curse --clear",
        "count party curse +40 --split",
        "count borin hp 3/77 --secret; count borin hp -1d4; advance borin level",
        "edit shade --rename Umbra; count umbra curse -1; session end",
    ],
)
def test_nothing_done_to_a_pcs_secret_counter_is_quoted(gm, lines):
    for line in ("count shade curse 71 --secret", *lines.split("; ")):
        gm(line)
    told = gm.text("log --markdown") + gm.text("log --story")
    assert not re.search("curse|hp|77|71", told.replace("Zip's curse is 1.", ""))


@pytest.mark.parametrize("form", ["", "--markdown", "--story"])
def test_output_writes_the_players_recap(gm, tmp_path, form):
    play_a_session(gm)
    path = tmp_path / "recap.md"
    assert gm(["log", *form.split(), "--output", path])["output"] == str(path)
    assert path.read_text(encoding="utf-8") == gm.text(f"log {form or '--markdown'}")
    again = gm.run(["log", "--output", path])
    assert "for the players" in " ".join(again.out.split()) and "replaced" in again.out + again.err
    assert gm.text(f"log {form} --output -") == gm.text(f"log {form or '--markdown'}")


def test_output_spares_the_campaigns_own_files(gm, tmp_path):
    gm("note a secret")
    places = (gm.root / "notes.md", tmp_path, tmp_path / "no" / "recap.md", tmp_path / "recap.pdf")
    codes = [gm.refused(["log", "--output", place])["code"] for place in places]
    assert codes == ["against_rules", "usage", "disk", "usage"]
