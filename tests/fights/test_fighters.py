"""Who is in a fight, and what outlasts it."""


def names(gm):
    return [fighter["name"] for fighter in gm("status")["fighters"]]


def test_reinforcements_get_new_numbers(fight):
    fight("fight remove t5")
    fight("fight add thug:2")
    assert names(fight)[-3:] == ["Thug 4", "Thug 6", "Thug 7"]
    fight("wound thug 6 hurt")
    assert fight.boxes("th6") == "0/1/0/0/0"


def test_extras_have_no_sheet(fight):
    sheets = set(fight.files())
    fight("fight add guard:3 --new brawn=good")
    fight("fight add guard")
    guard = fight("show g4")
    assert (guard["name"], guard["attributes"]["brawn"], guard["track"]) == ("Guard 4", 1, "thug")
    assert set(fight.files()) == sheets


def test_a_hidden_fighter_shows_by_acting(fight):
    fight("fight add lookout --hidden")
    fight("attack shade lookout --dice total:-9")
    assert fight.fighter("Lookout")["hidden"]
    fight("round lookout=shade")
    assert not fight.fighter("Lookout")["hidden"]


def test_the_order_of_announcing(fight):
    order = fight("tactics thug=-1 t3=+2 zip=0+ baron=--")["order"]
    assert [(one["name"], one["tactics"]) for one in order][:2] == [("Thug 3", 2), ("Zip", 1)]
    assert order[-1] == {"name": "Baron", "tactics": -2} and fight("tactics")["order"] == order


def test_a_rename_keeps_her_place_and_state(fight):
    fight("tactics zip=+1")
    fight("fight add guard:2 --new")
    assert fight.refused("edit zip --rename Guard")["code"] == "duplicate_name"
    fight("edit zip --rename Zap")
    assert names(fight)[2] == "Zap" and fight.fighter("Zap")["tactics"] == 1
    assert fight("round zap=t1")["blows"][0]["attacker"] == "Zap"


def test_a_removed_or_deleted_sheet_leaves_the_fight(fight):
    fight("remove zip thug")
    fight.sheet("baron").unlink()
    assert names(fight) == ["The Shade", "Brick", *(f"Thug {n}" for n in range(1, 6))]
    assert fight("round thug=shade")["blows"]


def test_an_edit_to_speed_mid_round_stays_consistent(fight):
    fight("attack t1 zip --dice total:-9 --speed 2")
    fight("edit zip speed=good")
    assert fight.fighter("Zip")["fresh"] == 0


def test_copies_follow_their_sheet_and_keep_their_wounds(fight):
    fight("wound t2 hurt")
    fight("edit thug brawn=superb")
    fight("edit t3 aim=great")
    assert fight("show t2")["attributes"]["brawn"] == 3 and fight.boxes("t2") == "0/1/0/0/0"
    assert [fight(f"show t{n}")["attributes"]["aim"] for n in (2, 3)] == [0, 2]


def test_a_fight_outlasts_the_session_and_wounds_outlast_the_fight(fight):
    fight("round baron=zip,t1 --dice baron=total:3 --defense-dice zip=total:2 --defense-dice t1=0")
    fight("session end")
    assert fight("status")["round"] == 2
    assert "Scratches" in fight.text("fight end")
    assert (fight.boxes("zip"), fight.boxes("thug")) == ("1/0/0/0/0", "0/0/0/0/0")


def test_a_dozen_fighters_fit_one_screen(fight):
    fight("fight add undertow lookout:2")
    fight("effect party Blinded -2 --rounds 2")
    fight("effect thug Soaked -1 --on defense")
    fight("wound undertow very hurt")
    fight("fight next")
    rows = fight.text("status").splitlines()
    assert len(rows) <= 20 and max(map(len, rows)) <= 80
    assert sum("to act" in row for row in rows) == 12


def test_verbose_itemizes_every_blow(fight):
    assert fight.text("round shade,zip,brick=baron --verbose").count("Offense") == 3
    assert fight.text("log --last 1 --verbose").count("Offense") == 3


def test_a_name_with_an_equals_sign_can_fight(gm):
    gm("create '=1+1'")
    assert gm("fight start '=1+1' baron")["fighters"][0]["name"] == "=1+1"


def test_shorter_ways_to_name_copies(gm):
    gm("fight start party vs thugs:5")
    assert gm("tactics t1-3 +1 t4,5=-1")["order"][2] == {"name": "Thug 3", "tactics": 1}
    blows = gm("round t2-t3=zip --mod t2,3=-20 --speed zip=1,2 --defense-dice zip=0/0,0/0")["blows"]
    assert [blow["defense"]["total"] for blow in blows] == [1, 2]
