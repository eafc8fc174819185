"""`advance`: spending points in play, and going up a level."""


def test_points_go_on_a_power(gm):
    gm("edit brick --points 3")
    before = gm("show brick")
    after = gm("advance brick 'Stone skin' --cost 1")
    assert after["disciplines"] == before["disciplines"] and after["fudge_points"] == 2
    assert after["powers"][0]["cost"] == before["powers"][0]["cost"] + 1
    assert "--cost" in gm.refused("advance brick stone")["hint"]


def test_a_gifts_name_makes_no_discipline_unasked(gm):
    gm("edit brick --points 3 --gift Lucky")
    assert "--new" in gm.refused("advance brick lucky")["hint"]


def test_advance_takes_the_next_level_by_name(gm):
    gm("edit zip --points 99")
    assert gm("advance zip brawn good")["attributes"]["brawn"] == 1
    assert "Chess Master" in gm("advance zip Chess Master --new")["disciplines"]
    assert gm("advance zip chess master")["disciplines"]["Chess Master"] == "Student"


def test_going_up_a_level_gives_the_new_class_bonus(gm):
    gm("edit borin --level 5")
    assert "5 to 6. The class bonus is +3." in gm.text("advance borin level")
    assert gm("advance borin lev")["class_bonus"] == 3
    gm("undo")
    assert gm("show borin")["level"] == 6
    assert "advance NAME level" in gm.refused("advance borin str")["hint"]


def test_advance_tells_a_new_discipline_from_a_typo(gm):
    gm("edit zip --points 4")
    assert "--new" in gm.refused("advance zip Couriers")["hint"]
    assert gm("advance zip Couriers --new")["disciplines"]["Couriers"] == "Hobbyist"
    assert {"trait": "Aim", "before": "Fair", "after": "Good", "cost": 5} in gm("advance zip")[
        "raises"
    ]
