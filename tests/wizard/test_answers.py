"""What the wizard makes of an answer, and where it leaves the cursor. No terminal is needed."""

from dataclasses import replace

import pytest

from gmtool.app.campaign.context import Context
from gmtool.cli.options import SheetOptions
from gmtool.cli.wizard.walk import Walk
from gmtool.cli.wizard.worksheet import new_worksheet


def blank_wizard(gm, game, title):
    context = Context(str(gm.root))
    walk = Walk(new_worksheet(context, game, SheetOptions(), None, True))
    type_in(walk, "Owl")
    walk.turn(walk.titles.index(title))
    return walk


def type_in(walk, *texts):
    for text in texts:
        walk.buffer.text = text
        walk.enter()


@pytest.mark.parametrize(
    ("game", "title", "text", "blank"),
    [
        ("fudge", "Skills", "Shield good", "add a skill"),
        ("superfudge", "Disciplines", "Boxer expert", "add a discipline"),
        ("superfudge", "Disciplines", "Juggler=student", "add a discipline"),
        ("superfudge", "Gifts", "Lucky=2", "add a gift"),
    ],
)
def test_a_whole_answer_leaves_the_cursor_ready_for_the_next(gm, game, title, text, blank):
    walk = blank_wizard(gm, game, title)
    type_in(walk, text)
    assert (walk.at_row, walk.field.blank) == (1, blank)


def test_a_name_alone_goes_on_to_its_rating(gm):
    walk = blank_wizard(gm, "superfudge", "Disciplines")
    type_in(walk, "Explosives Expert")
    assert [field.value for field in walk.row.fields] == ["Explosives Expert", "Professional"]
    assert walk.at_field == 1


def test_a_blasters_usual_attack_is_her_blast_until_the_gm_says_otherwise(gm):
    walk = blank_wizard(gm, "superfudge", "Powers")
    type_in(walk, "Blast", "", "", "", "", "", "attack", "aim")
    assert walk.sheet.character.usual == "Blast"
    walk.up()
    while walk.row.label.strip() != "Attack":
        walk.up()
    walk.act("t")
    walk.preview()
    assert walk.sheet.character.usual == ""
    assert "She attacks with plain Brawn unless you name Blast." in walk.page.warnings


def test_an_attack_with_few_uses_is_not_made_the_usual_one(gm):
    walk = blank_wizard(gm, "superfudge", "Powers")
    type_in(walk, "Blast", "", "", "", "", "", "attack", "aim")
    walk.sheet.put(walk.sheet.character.with_power(replace(walk.sheet.character.powers[0], uses=1)))
    assert walk.sheet.character.usual == ""
