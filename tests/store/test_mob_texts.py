"""A mob's copies show their sheet's texts without storing them."""

import pytest

NOTES, TEXT = "Owes the Baron. " * 1200 + "The end.", "Swings a length of chain."


@pytest.fixture
def mob(gm):
    gm(["edit", "thug", "--gm-notes", NOTES])
    gm(["power", "thug", "Chain", "--text", TEXT])
    gm("fight start shade thug:20")
    return gm


def texts(gm, name):
    sheet = gm(["show", name])
    return sheet.get("gm_notes", ""), sheet["powers"][0].get("text", "")


def test_neither_the_fight_nor_its_journal_has_them(mob):
    journal = mob.root / ".gmtool" / "journal"
    before = set(journal.iterdir())
    mob("tactics thug=+1")
    for path in (mob.root / "fight.json", *set(journal.iterdir()) - before):
        assert b"Owes the" not in path.read_bytes() and b"of chain" not in path.read_bytes()
    assert texts(mob, "t7") == (NOTES, TEXT)


@pytest.mark.parametrize("line", ["remove thug", "edit thug --rename Goon"])
def test_they_outlast_the_sheet_and_its_name(mob, line):
    mob(line)
    assert texts(mob, "Thug 7") == (NOTES, TEXT)
    mob("undo")
    assert texts(mob, "Thug 7") == (NOTES, TEXT)


def test_a_copy_keeps_a_text_of_her_own(mob):
    mob("edit t7 --gm-notes=")
    assert (texts(mob, "t7"), texts(mob, "t8")) == (("", TEXT), (NOTES, TEXT))


def test_they_come_back_when_a_broken_sheet_is_mended(mob):
    good = mob.sheet("thug").read_bytes()
    mob.sheet("thug").write_text("{")
    mob("wound t7 hurt")
    mob.sheet("thug").write_bytes(good)
    assert texts(mob, "t7") == (NOTES, TEXT)
