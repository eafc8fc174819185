"""`log --story` follows everything that changes a wound track, and tells only what is public."""

import pytest

from tests.gm import Gm

HIT = "--dice total:9 --defense-dice total:4"
SPINES = "--when 'is hit: attacker hurt'"


def play(gm, lines):
    for line in lines.split("; "):
        gm(line)
    return gm.text("log --story")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("wound shade near-death", "The Shade takes 1 wound (Near Death)."),
        ("wound zip,baron 2 scratches", "Zip takes 2 wounds (at worst Scratch)."),
        ("wound baron hurt", "Baron is left Hurt."),
        (f"attack zip baron {HIT}; heal baron good", "Baron recovers, and is left Hurt."),
        (
            f"attack baron zip {HIT}; heal zip all",
            "Zip takes 1 wound (Very Hurt), recovers, and is left Unhurt.",
        ),
        (
            f"power baron HUSH --regen 1; attack zip baron {HIT}; fight next; fight next",
            "Baron recovers, and is left Unhurt.",
        ),
        (
            f"power zip Knit --regen 1; attack baron zip {HIT}; fight next",
            "Zip takes 1 wound (Very Hurt), recovers, and is left Hurt.",
        ),
        (f"power baron HUSH {SPINES}; attack zip baron {HIT}", "Zip takes 1 wound (Hurt)."),
        (f"power zip Spines {SPINES}; attack baron zip {HIT}", "Baron is left Hurt."),
        (f"power t1 HUSH {SPINES}; attack baron t1 {HIT}", "Baron is left Hurt."),
        (
            "effect zip Burning=scratch; fight next; fight next",
            "Zip takes 2 wounds (at worst Scratch).",
        ),
        ("effect baron HUSH=hurt; fight next", "Baron is left Hurt."),
        (
            "power brick Mend --heals 1; wound zip very-hurt; use brick mend zip",
            "Zip takes 1 wound (Very Hurt), recovers, and is left Hurt.",
        ),
        (
            "power baron HUSH --attack aim --heals 1; wound baron very-hurt; "
            f"attack baron:hush zip {HIT}",
            "Baron recovers, and is left Hurt.",
        ),
        ("wound zip near-death; wound zip --set 0/1/0/0/0", "Zip is left Hurt."),
        ("wound baron hurt; edit baron --rename Duke", "Duke is left Hurt."),
    ],
)
def test_it_follows_a_track_whatever_changes_it(fight, lines, told):
    story = play(fight, f"{lines}; fight end")
    assert told in story and "HUSH" not in story + fight.text("log --markdown")


def test_it_follows_karma(fight):
    story = play(fight, f"karma white; attack baron zip {HIT}; karma succeed zip")
    assert "Zip takes" not in story and "Hurt" not in story
    story = play(fight, "karma black; attack t1 shade --dice total:-9; karma fail shade")
    assert "The Shade takes 1 wound" in story


@pytest.mark.parametrize("shown", ["--public", "--secret"])
def test_it_follows_a_fudge_point(tmp_path, shown):
    gm = Gm(tmp_path / "fudge")
    play(gm, f"init --game fudge --samples; count petra 'Fudge points' 2 {shown}")
    story = play(gm, "fight start party fen; wound petra very-hurt; fudge petra wound")
    assert "Petra Quill takes 1 wound (Very Hurt), recovers, and is left Hurt." in story
    assert ("Fudge point" in gm.text("log --markdown")) == (shown == "--public")


def test_mending_in_the_round_of_the_blow_is_told(fight):
    blow = "round zip=baron --dice zip=total:9 --defense-dice baron=total:6"
    assert "Baron recovers, and is left Unhurt." in play(fight, f"power baron X --regen 1; {blow}")
    assert fight.text("log --markdown").endswith("Baron: Hurt.\n- Baron is now Unhurt.\n")


def test_healing_between_fights_is_told_in_a_later_game_session(gm):
    play(gm, "power brick Mend --heals 1; wound zip very-hurt; session end")
    assert "Brick uses Mend on Zip. Zip is now Hurt." in play(gm, "use brick mend zip")


@pytest.mark.parametrize(
    ("lines", "rounds"),
    [
        ("fight next; fight next", "2 rounds"),
        ("fight next; fight next; attack zip baron", "3 rounds"),
        ("fight next; round zip=baron; fight next; fight next; undo", "3 rounds"),
        ("fight next; session end; fight next; attack zip baron", "3 rounds"),
    ],
)
def test_it_counts_rounds_as_the_fights_end_does(fight, lines, rounds):
    assert f"fight for {rounds}." in play(fight, f"attack shade t1; {lines}; fight end")
    assert f"ends after {rounds}." in fight.text("log --markdown")


def test_an_npcs_boxes_and_what_befalls_her_in_hiding_are_not_told(fight):
    hiding = "wound baron hurt; fight hide baron; wound baron near-death"
    story = play(fight, f"wound t1 scratch; wound t2 hurt; heal t2 hurt; {hiding}; fight end")
    assert "Thug 1 and Baron are left Hurt." in story
    told = story + fight.text("log --markdown")
    assert not any(word in told for word in ("Scratch", "marked", "wound", "Near Death", "one"))
