"""Sheets that mark a secret, a role or a shared rating in their own way."""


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
