"""One evening, whole, with every number that it must give."""

from tests.gm import EVENING

H, V, I, N, S = "hurt", "very_hurt", "incapacitated", "near_death", "scratch"  # noqa: E741


def table(data):
    return [
        (
            f"{blow['attacker']} > {blow['defender']}",
            blow["offense"]["total"],
            blow["defense"] and blow["defense"]["total"],
            blow["wound"] or blow["outcome"],
            blow["marked"],
        )
        for blow in data["blows"]
    ]


def carried(gm):
    return {one["name"]: one["carry"] for one in gm("status")["fighters"] if one["carry"]}


def check(gm, line):
    roll = gm(line)["rolls"][0]
    return roll["total"], roll["rung"], roll["success"], roll["margin"]


def the_fight(gm):
    results = []
    for line in EVENING:
        data = gm(line)
        if "blows" in data:
            results.append((table(data), carried(gm)))
    return results


def test_the_whole_evening(empty):
    gm = empty
    before_karma, first, second, third = the_fight(gm)
    assert [gm(f"show {name}")["cost"] for name in ("shade", "brick", "zip")] == [21, 22, 22]
    assert before_karma[0][2] == ("Thug 1 > Brick", 6, -1, I, I)
    assert before_karma[0][6] == ("Thug 5 > Brick", 3, None, "skipped", None)
    assert first[0] == [
        ("Brick > Thug 2", 9, -1, N, I),
        ("The Shade > Thug 1", 6, -2, I, I),
        ("Thug 1 > Brick", 6, -1, "miss", None),
        ("Baron > The Shade", 5, 2, H, H),
        ("Thug 2 > Brick", 5, None, "lost", None),
        ("Thug 4 > Zip", 4, 1, H, H),
        ("Thug 5 > Brick", 3, 4, "miss", None),
        ("Thug 3 > Zip", 3, 3, "miss", None),
        ("Zip > Thug 3", 2, 1, S, H),
    ]
    assert first[1] == {"Brick": -1, "Baron": 2}
    assert second[0] == [
        ("Brick > Baron", 6, 6, "miss", None),
        ("Baron > Brick", 6, 0, V, V),
        ("Thug 4 > Zip", 4, 1, H, H),
        ("Zip > Thug 4", 2, -1, H, H),
        ("Thug 3 > Zip", 2, 0, S, S),
        ("The Shade > Thug 5", 0, -1, S, H),
        ("Thug 5 > Brick", 0, 1, "miss", None),
    ]
    assert second[1] == {"The Shade": 1, "Brick": -1}
    assert third[0] == [
        ("Brick > Baron", 7, 4, H, H),
        ("The Shade > Baron", 6, 0, V, V),
        ("Baron > Brick", 4, -2, V, I),
        ("Zip > Thug 3", 3, -3, V, I),
        ("Thug 3 > Zip", 3, -1, H, H),
        ("Thug 5 > The Shade", 1, -4, V, V),
        ("Thug 4 > Zip", 0, 3, "miss", None),
    ]
    assert [gm.boxes(name) for name in ("shade", "brick", "zip", "baron", "thug")] == [
        "0/1/1/0/0",
        "0/0/1/1/0",
        "1/3/0/0/0",
        "0/1/1/0/0",
        "0/0/0/0/0",
    ]
    afterwards(gm)
    labyrinth_lord_scene(gm)


def afterwards(gm):
    assert check(gm, "roll shade aim policeman vs good --dice 2/2") == (4, "Legendary", True, 3)
    karma = gm("karma fail")
    assert (karma["rolls"][0]["success"], karma["white"], karma["black"]) == (False, 1, 0)
    assert check(gm, "roll zip craft paramedic --dice 2/2") == (3, "Superb", None, None)
    gm("heal brick --result superb")
    assert gm.boxes("brick") == "0/0/0/0/0"
    gm("karma set 6 1")
    assert "1 of 5 points unassigned" in gm.refused("session end shade=3 zip=1")["message"]
    gm("session end shade=3 zip=2")
    assert (gm("karma")["white"], gm("karma")["black"]) == (0, 0)
    shade = gm("advance shade driver")
    assert (shade["disciplines"]["Driver"], shade["fudge_points"]) == ("Student", 0)
    assert "costs 4 Fudge points, and Zip has 2" in gm.refused("advance zip toughness")["message"]
    zip_ = gm("advance zip Climber")
    assert (zip_["disciplines"]["Climber"], zip_["fudge_points"]) == ("Hobbyist", 0)


def labyrinth_lord_scene(gm):
    borin = gm.text(
        "create Borin --game ll --class fighter --level 4 --background blacksmith "
        "str=15 dex=11 con=10 int=8 wis=15 cha=10"
    )
    assert "STR  15  +1  Good" in borin
    gm(
        "create Mira --game ll --class magic-user --level 9 --background scribe "
        "str=11 dex=7 con=7 int=9 wis=11 cha=15"
    )
    assert check(gm, "roll borin int class vs good --dice 0") == (1, "Good", True, 0)
    assert check(gm, "roll borin str blacksmith --dice 0")[:2] == (2, "Great")
    assert "STR is Fair" in gm.text("bleed borin str")
    assert check(gm, "roll borin str vs fair --dice -1") == (-1, "Mediocre", False, -1)
    assert check(gm, "roll mira cha class vs superb --scale 2 --dice -1") == (2, "Great", False, -1)
    fumble = gm("roll mira cha class vs fair --dice ----")["rolls"][0]
    assert (fumble["total"], fumble["fumble"], fumble["success"]) == (1, True, False)
    gm("session end")
    assert check(gm, "roll borin str --dice 0")[:2] == (1, "Good")
