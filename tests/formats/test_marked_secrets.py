"""Sheets that mark a secret, a role or a shared rating in their own way."""

import pytest

from tests.formats.sheets import characters
from tests.gm import FIXTURES


def imported(gm, tmp_path, text):
    (tmp_path / "sheet.md").write_text(text)
    return gm(["import", tmp_path / "sheet.md"])["characters"][0]


def test_what_is_marked_secret_stays_with_the_gm(empty, tmp_path):
    owl = imported(
        empty,
        tmp_path,
        "# Owl\nAim: Great\n## Powers\n- Darkness (SECRET - her father's +2)\n"
        "## Secret powers\n- Mind Control\n",
    )
    assert "father" in owl["powers"][0]["gm_text"] and "Mind Control" in owl["gm_notes"]
    seen = empty.text("export owl --players")
    assert "Darkness" in seen and "father" not in seen and "Mind" not in seen


def test_a_villain_is_an_npc(empty, tmp_path):
    assert imported(empty, tmp_path, "# Gale\n*Villain*\n\nAim: Great\n")["role"] == "npc"


def test_one_rating_can_serve_several_skills(empty, tmp_path):
    tomas = imported(
        empty, tmp_path, "Name: Tomas\nAgi: Good\nEnd: Great\n\nSKILLS\nGreat: Fencing, Riding\n"
    )
    assert tomas["disciplines"] == {"Fencing": "Expert", "Riding": "Expert"}
    assert (tomas["attributes"]["speed"], tomas["attributes"]["toughness"]) == (1, 2)


def test_a_web_page_is_refused_as_one(gm, tmp_path):
    gm(["export", "zip", "--output", tmp_path / "zip.html"])
    assert "web page" in gm.refused(["import", tmp_path / "zip.html"])["message"]


STATED = "Name: Owl\nGame: SuperFudge\nRole: PC\nAim: Great\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{STATED}Notes: quiet (really a dragon)",
        f"{STATED}Track: pc\nNotes: quiet // a dragon",
        f"{STATED}Track: pc\nNotes\n  > quiet\n  [she is a dragon]",
        f"{STATED}Notes: quiet. Unknown to her, she is a dragon.",
        f"{STATED}Notes: quiet. She doesn't know it, but she is a dragon.",
        f"{STATED}Gifts: quiet (really a dragon)",
        f"{STATED}Gifts: quiet; ~~dragon blood~~",
        f"{STATED}Powers\n- quiet (really a dragon)",
        f"{STATED}Powers\n- Hush: quiet (really a dragon) steps. GM: more",
        f"{STATED}Powers\n- Hush\n  - Downside: quiet [the dragon hears]",
        f"{STATED}Powers\n- Hush: quiet\n- Wings (not yet)\n  - Downside: a dragon's",
        "Name,Game,Role,Aim,Notes\nOwl,SuperFudge,PC,Great,quiet (really a dragon)",
    ],
)
def test_an_aside_is_the_gms_wherever_it_is_on_a_sheet_that_states_its_game(empty, tmp_path, text):
    imported(empty, tmp_path, text)
    seen = empty.text("export owl --players")
    assert "quiet" in seen and "dragon" not in seen
    assert "dragon" in empty.text("export owl")


@pytest.mark.parametrize("ending", ["txt", "md", "csv"])
def test_what_a_release_exported_comes_back_unchanged_with_a_warning_of_asides(empty, ending):
    exports = FIXTURES / "exports-09a1746"
    exported, whole = ((exports / f"all.{end}").read_bytes() for end in (ending, "json"))
    assert characters(exported) == characters(whole)
    assert "Players read '(lies a lot)'" in empty.text(["import", exports / f"all.{ending}"])


def test_a_role_with_other_words_in_it_is_still_an_npc(empty, tmp_path):
    tom = imported(empty, tmp_path, "Name: Tom\nRole: Innkeeper (NPC)\nAim: Good\n")
    assert (tom["role"], tom["gm_notes"]) == ("npc", "Role: Innkeeper (NPC)")


def test_a_pc_under_a_title_of_npcs_is_warned_of(empty, tmp_path):
    vane = imported(empty, tmp_path, "NPCs\n\nName: Vane\nAim: Good\nGifts: Vampire\n")
    assert "after 'NPCs'" in vane["warnings"][0]["text"]
