"""What was public is settled when it happens, and the recap tells no more of NPCs than the page."""

import json

import pytest

HIT = "--dice total:9 --defense-dice total:6"


def play(gm, lines):
    for line in lines.split("; "):
        gm(line)


def recaps(gm, options=""):
    return gm.text(f"log --markdown {options}") + gm.text(f"log --story {options}")


def as_format_2(gm):
    """Rewrite the log as a release before this format would have written it."""
    log = gm.root / ".gmtool" / "log.jsonl"
    lines = []
    for line in log.read_text().splitlines():
        entry = json.loads(line) | {"format": 2}
        joining = entry["kind"] in ("fight start", "fight add") and not entry.get("secret")
        for field in ("seen", "public", *(() if joining else ("unseen",))):
            entry.pop(field, None)
        lines.append(json.dumps(entry) + "\n")
    log.write_text("".join(lines))


@pytest.fixture(params=[lambda gm: None, as_format_2], ids=["format 3", "format 2"])
def stored(request):
    return request.param


def test_becoming_a_pc_doesnt_publish_her_past(gm, stored):
    play(gm, "count baron treachery 3; effect baron possessed -1; wound zip hurt")
    play(gm, "count baron treachery --clear; effect baron --clear; session end")
    stored(gm)
    before = recaps(gm, "--session 1")
    gm("edit baron --pc --force")
    assert recaps(gm, "--session 1") == before
    assert "Zip takes Hurt" in before and "Baron" not in before


def test_becoming_an_npc_doesnt_take_back_her_past(gm, stored):
    play(gm, "roll zip speed vs good; effect zip Dazed -1; session end")
    stored(gm)
    play(gm, "edit zip --npc; edit zip --rename HUSH")
    told = recaps(gm, "--session 1")
    assert "Zip rolls Speed" in told and "Zip gets Dazed -1" in told and "HUSH" not in told


def test_an_inactive_pcs_doings_are_not_told(gm, stored):
    play(gm, "edit zip --inactive; wound zip hurt; effect zip Cursed -1; count zip bribes 2")
    play(gm, "roll zip aim vs shade aim --note HUSH; attack zip brick; karma white")
    gm("session end zip=1")
    stored(gm)
    told = recaps(gm, "--session 1")
    assert "Zip" not in told and "HUSH" not in told
    assert "The Shade rolls Aim" in told and "Game session 1 ends." in told


def test_nor_are_they_once_she_is_back(gm):
    play(gm, "edit zip --inactive; roll zip aim; wound zip hurt; edit zip --active")
    assert "Zip" not in recaps(gm) and gm("status --players")["rolls"] == []


def test_an_older_fight_is_told_but_for_those_who_hid(gm, stored):
    play(gm, "fight start shade baron; fight add lookout --hidden; wound lookout hurt")
    play(gm, f"attack shade baron {HIT}; attack shade lookout --extra; wound shade hurt; fight end")
    stored(gm)
    told = recaps(gm)
    assert "Lookout" not in told
    for line in ("The fight begins", "The Shade hits Baron: Hurt", "takes Hurt", "The fight ends"):
        assert line in told


@pytest.mark.parametrize("leaving", ["fight end", "fight remove lookout"])
def test_leaving_a_fight_doesnt_unhide(gm, leaving):
    play(gm, "fight start shade baron; fight add lookout --hidden; count lookout arrows 5 --public")
    assert any("Lookout leaves unseen" in note for note in gm(leaving)["notes"])
    assert "Lookout" not in gm.text("status --players")
    gm("count lookout arrows --public")
    assert "Lookout" in gm.text("status --players")


def test_her_recap_has_no_fight_in_which_she_was_never_seen(gm, stored):
    play(gm, "fight start shade baron; fight add lookout --hidden; fight end")
    stored(gm)
    gm("edit lookout --pc --force")
    assert gm.text("log --markdown lookout") == "# Game session 1\n\nNothing has happened yet.\n"


def test_whom_the_page_called_someone_the_recap_does_too(gm, stored):
    play(gm, "roll shade aim vs baron aim --vs-dice total:9; roll shade aim vs zip aim")
    play(gm, f"attack lookout brick {HIT}; attack zip undertow {HIT}")
    stored(gm)
    told = recaps(gm) + gm.text("export --all --players")
    assert not any(name in told.split("Note")[0] for name in ("Baron", "Lookout", "Undertow"))
    for line in ("Someone hits Brick", "Zip hits someone", "The Shade rolls Aim against Zip"):
        assert line in told


def test_an_npcs_wounds_are_told_only_as_the_page_showed_them(fight):
    play(fight, "wound baron very-hurt; wound baron scratch; heal baron great; heal baron all")
    lines = [line for line in fight.text("log --markdown").splitlines() if "Baron" in line]
    assert lines[0] == "- Baron is now Very Hurt." and lines[-1] == "- Baron is now Unhurt."
    assert all(line.startswith("- Baron is now ") for line in lines)


def test_a_hidden_fighter_who_covers_is_revealed_with_a_word_to_the_gm(fight):
    fight("fight add lookout --hidden")
    notes = fight("round shade=baron --cover lookout=baron")["notes"]
    assert any("Lookout" in note and "out of hiding" in note for note in notes)
    assert "Lookout" in fight.text("status --players")


@pytest.mark.parametrize("old", ["Zip", "Baron", "Thug 1"])
def test_one_who_is_renamed_in_a_fight_goes_by_one_name(fight, old):
    fight(["attack", old, "brick"])
    fight(["edit", old, "--rename", "Blur"])
    play(fight, "fight next; attack blur brick")
    told = recaps(fight)
    assert "With Blur and Brick." in told and old not in told


def test_a_name_taken_in_hiding_stays_out_of_the_recap(fight):
    play(fight, "attack baron brick; fight hide baron; edit baron --rename HUSH")
    told = recaps(fight) + recaps(fight, "hush")
    assert "With Baron and Brick." in told and "HUSH" not in told


SPINES = "'is hit: attacker Stung=-1, Gloating=+1, say HUSH'"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (f"--when {SPINES}", ""),
        (f"--when {SPINES} --reveal", "Baron's Spines"),
        (f"--gm-when {SPINES} --reveal", "Baron's Spines"),
        (f"--reveal --text Sharp; power baron spines --gm-when {SPINES}", ""),
    ],
)
def test_an_npcs_trigger_is_named_only_if_it_was_revealed_when_it_fired(fight, options, cause):
    play(fight, f"power baron Spines {options}; attack shade baron {HIT}")
    fight("power baron spines --reveal")
    _, firing = fight("status --players")["rolls"]
    assert (firing["what"], firing["result"]) == (
        cause or "Something happens",
        "The Shade gets Stung",
    )
    told = fight.text("log --markdown")
    assert told.endswith(f"- {cause}{': ' if cause else ''}The Shade gets Stung.\n")
    assert "Gloating" not in told and "HUSH" not in told


def test_a_pcs_own_trigger_is_told(fight):
    play(fight, "power zip Rage --bonus brawn=+2 --off --when 'is hurt: on'; wound zip hurt")
    assert "Zip's Rage · it comes on" in fight.text("status --players")
    assert "- Zip takes Hurt.\n- Zip's Rage: it comes on.\n" in fight.text("log --markdown")


def test_showing_a_group_to_the_players_leaves_out_those_who_hide(fight):
    play(fight, "edit t1 --rename HUSH; fight hide hush; fight hide zip")
    assert fight("show thug --players")["name"] == "Thug 2"
    assert "Zip" not in fight.text("show party --players")
