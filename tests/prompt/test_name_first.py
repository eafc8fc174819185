"""Lines in the order in which they are said, at the table prompt."""

import pytest

from gmtool.cli.table_prompt.meaning import meaning
from gmtool.core.errors import GmError


@pytest.fixture
def means(fight):
    for line in ("count borin hp 9/9", "count g1,g2 8", "count t1 hp 5", "count shade ammo 6"):
        fight(line)
    return lambda line: " ".join(meaning(line.split(), str(fight.root)))


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("borin hp +1d6", "count borin hp +1d6"),
        ("borin -3", "count borin hp -3"),
        ("g2 -4", "count g2 -4"),
        ("g1,g2 -1d6", "count g1,g2 -1d6"),
        ("t1 -4", "count t1 hp -4"),
        ("zip attacks t1", "attack zip t1"),
        ("the shade attacks t1 --dice 2/1", "attack the shade t1 --dice 2/1"),
        ("shade pistol t1", "attack shade:pistol t1"),
        ("zip heal shade good", "heal shade good"),
        ("zip heals all", "heal zip all"),
        ("t2 very hurt", "wound t2 very hurt"),
        ("brick takes 2 scratches", "wound brick 2 scratches"),
        ("brick stone --off", "use brick stone --off"),
        ("foes roll speed", "roll foes speed"),
        ("shade aim vs good 2/1", "roll shade aim vs good 2/1"),
        ("end session", "session end"),
        ("end fight", "fight end"),
        ("next round", "fight next"),
        ("succeed shade by zip", "karma succeed shade by zip"),
    ],
)
def test_a_line_stands_for_its_command(means, line, command):
    assert means(line) == command


@pytest.mark.parametrize(
    ("line", "would_do"),
    [
        ("t1 -2", ["count t1 hp -2", "tactics t1 -2"]),
        ("shade -3", ["count shade ammo -3", "wound shade 3"]),
        ("zip heal shade good", ["use zip heal shade,", "heal shade good"]),
    ],
)
def test_a_line_in_doubt_gets_the_lines_that_would_do(fight, means, line, would_do):
    fight("power zip Heal --heals 1")
    with pytest.raises(GmError) as refusal:
        means(line)
    assert all(other in refusal.value.hint for other in would_do)


def test_whatever_can_be_rolled_is_a_roll(fight, means):
    fight("create Ann --game fudge --skill Heal=good --skill Attack=fair")
    assert means("ann heal") == "roll ann heal"
    assert means("ann attack vs good") == "roll ann attack vs good"


def test_the_words_may_be_in_the_other_order_in_a_shell_too(fight):
    fight("end fight")
    fight("end session")
    assert fight("log")["entries"][-1]["kind"] == "session end"


def test_a_white_die_may_be_spent_or_dropped(gm):
    assert gm.refused("white shade")["hint"] == "Try: succeed shade, or karma white shade"
