"""Powers, sides and cover, as the players see them."""

import pytest

from tests.players.test_view import names, pc, said, seen

HIT = "--dice total:9 --defense-dice total:6"


def powers(gm, name):
    return {power["name"]: power for power in pc(seen(gm), name)["powers"]}


def test_a_pc_sees_her_own_powers_whole(fight):
    fight("power zip Flurry --extra-attacks 1 --regen 1 --heals 1 --uses 2/fight --rounds 3")
    fight("power zip Bear --form --bonus brawn=superb --bonus defense=+1 --gives all=+1")
    fight("power zip Arc --attack aim,+1 --vs spirit --kind shock --nonlethal --also Dazed=-1")
    fight("edit zip --usual arc --side ally")
    fight("use zip flurry")
    own, public = fight("show zip"), fight("show zip --players")
    assert [public[key] for key in ("powers", "usual", "side")] == [own["powers"], "Arc", "ally"]
    flurry = powers(fight, "Zip")["Flurry"]
    assert (flurry["on"], flurry["left"], flurry["rounds_left"]) == (True, 1, 3)
    assert "1 extra attack a round" in flurry["does"]
    assert "Zip: Flurry (on for 3 rounds, 1 left)" in fight.text("status --players")


@pytest.mark.parametrize("name", ["zip", "baron"])
def test_a_weakness_is_seen_only_once_revealed(fight, name):
    fight(f"power {name} Suit --against silver=-3")
    lines = (f"show {name} --players", "status --players --json")
    assert not any("silver" in fight.text(line) for line in lines)
    fight(f"power {name} suit --reveal")
    assert all("weakness -3 against silver" in fight.text(line) for line in lines)


def test_allies_and_bystanders_stand_apart_from_enemies(fight):
    fight("fight add lookout --side bystander")
    fight("fight side baron ally")
    fight("fight side zip foe")
    fight("effect t2 Held --out")
    table = seen(fight)
    assert (names(table["allies"]), names(table["bystanders"])) == (["Baron"], ["Lookout"])
    assert [one["out"] for one in table["enemies"]] == [False, True, False, False, False]
    assert pc(table, "Zip")["side"] == "foe"
    text = fight.text("status --players")
    assert "Allies\n  Baron Unhurt" in text and "Bystanders\n  Lookout Unhurt" in text
    assert "Thug 2 Unhurt, out" in text and "Zip: foe" in text and "Held" not in text


def test_a_blow_tells_what_it_inflicted_if_a_pc_is_in_it(fight):
    fight(f"attack baron zip --also Dazed=-1 {HIT}")
    fight(f"attack shade baron --inflicts Held=out {HIT}")
    fight(f"attack t1 t2 --inflicts Cursed=-1 {HIT}")
    assert [result for _, result in said(fight)] == ["Hit", "Hit: Held", "Hit: Hurt, and Dazed"]
    assert "Baron hits Zip: Hurt, and Dazed.\n- The Shade hits Baron: Held." in fight.text(
        "log --markdown"
    )


def test_a_guard_is_shown_covering_a_ward_who_is_in_view(fight):
    fight("fight add lookout --hidden")
    fight("round baron=zip t1=lookout --cover brick=zip --cover shade=lookout")
    blows = {what for what, _ in said(fight)}
    assert blows == {"Baron attacks Brick (covering Zip)", "Thug 1 attacks The Shade"}


def test_the_recap_tells_only_the_pcs_uses(fight):
    fight("fight add lookout --hidden")
    for name in ("zip", "baron"):
        fight(f"power {name} Bubble --gives defense=+2")
    for line in ("use zip bubble brick", "use zip bubble lookout", "use baron bubble t1"):
        fight(line)
    fight("round zip:bubble=shade baron:bubble=t2")
    told = [line for line in fight.text("log --markdown").splitlines() if "Bubble" in line]
    assert told == ["- Zip uses Bubble on Brick.", "- Zip uses Bubble on The Shade."]
