"""Triggers, blockers, immunity, soaking and area attacks: R49 to R57, and a worked fight."""

import pytest

from gmtool.app.campaign.opened import peek
from gmtool.app.combat.declaring import turns_left
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.firing import Cause, Chain
from gmtool.core.combat.powers import Power
from gmtool.core.combat.triggers import Action, Trigger
from gmtool.core.games.characters import Combatant
from tests.gm import FIXTURES
from tests.powers.looking import HIT, MISS, blow, effects, power, terms
from tests.powers.test_random_powers import converse

SCRIPT = (FIXTURES / "consequences-fight.txt").read_text(encoding="utf-8").splitlines()
UNHURT = "0/0/0/0/0"


@pytest.fixture
def trio(empty):
    """Three with nothing but Fair traits, in a fight."""
    for line in ("create Ann", "create Bea", "create Cal --npc", "fight start ann bea cal"):
        empty(line)
    return empty


@pytest.fixture
def fudge(empty):
    for name in ("Ann", "Bea", "Cal --npc"):
        empty(f"create {name} --game fudge")
    empty("fight start ann bea cal")
    return empty


def by(margin):
    return f"--dice total:{margin} --defense-dice total:0"


def fired(result):
    return [(news["name"], news["what"]) for news in result["news"] if news["kind"] == "fired"]


def total(gm, name):
    return gm(f"roll {name} brawn --dice 0")["rolls"][0]["total"]


def test_the_worked_fight(empty):
    *_, first, second = map(empty, SCRIPT)

    def blows(result):
        return [
            (made["defender"], made["offense"]["total"], made["margin"], made["wound"])
            for made in result["blows"]
        ]

    assert blows(first) == [
        ("Rampage", 4, 3, "hurt"),
        ("Ember", 3, 4, None),
        ("Zip", 1, 1, None),
        ("Wraith", 0, None, None),
    ]
    assert blows(second) == [
        ("Ember", 5, 5, "hurt"),
        ("Goon 1", 4, 4, "hurt"),
        ("Goon 2", 4, 0, None),
        ("Rampage", 3, 2, "scratch"),
        ("Zip", 2, 1, None),
    ]
    assert fired(first) == [("Rampage", "Rage"), ("Leech", "Drain")]
    assert [what for _, what in fired(second)] == ["Nova", "Spines", "Drain", "Blur"]
    boxes = [empty.boxes(name) for name in ("ember", "zip", "rampage", "g1")]
    assert boxes == ["0/2/0/0/0", "1/0/0/0/0", "3/1/0/0/0", "0/1/0/0/0"]
    assert (total(empty, "zip"), total(empty, "leech")) == (-4, 2)
    assert "blocked while Spent" in empty.refused("attack ember:blast wraith")["message"]


def test_each_firing_has_a_line_in_its_place(empty):
    for line in SCRIPT[:-2]:
        empty(line)
    assert empty.text(SCRIPT[-2]).splitlines()[1:9] == [
        "Zip uses Blur · Psyche uses Bubble on Ember",
        "1  Ember → Rampage   4 vs  1  Hurt, and Burning",
        "   Rampage's Rage comes on.",
        "2  Rampage → Ember   3 vs -1  no harm (Bubble soaks 4, with 1 left)",
        "3  Leech → Zip       1 vs  0  Drained",
        "   Leech's Drain: Leech gets Fed +1 to brawn.",
        "4  Zip → Wraith      0        miss: Phase makes Wraith immune",
        "Burning: Rampage takes a Scratch.",
    ]
    assert "Rampage's Rage comes on" in empty.text("log")


def test_r49_the_attackers_fire_first_and_each_in_sheet_order(trio):
    trio('power cal Late --when "is wounded: Sore"')
    trio('power cal Later --when "is hit: attacker scratch"')
    trio('power ann Keen --when "hits: Glad" --when "misses: Gloomy"')
    result = trio(f"attack ann cal {by(1)}")
    assert [what for _, what in fired(result)] == ["Keen", "Late", "Later"]
    trio(f"attack ann cal {by(0)} --extra")
    assert effects(trio, "ann") == ["Glad", "Gloomy"]


def test_r49_within_a_tie_switching_counts_but_wounds_and_effects_wait(trio):
    trio('power cal Shell --bonus defense=+2 --off --when "is hit: on, hurt, Slow=-1"')
    blows = trio("round ann=cal bea=cal --dice ann=total:4 --dice bea=total:4 --defense-dice cal=0")
    assert terms(blows["blows"][1]["defense"]) == {"Speed": 0, "half Toughness": 0, "Shell": 2}


def test_r49_a_triggers_wound_is_no_blow(trio):
    trio('power ann Thorns --when "is wounded: attacker hurt" --when "is hit: Seen"')
    trio('power cal Thorns --when "is wounded: attacker scratch"')
    trio(f"attack ann cal {by(1)}")
    assert (trio.boxes("ann"), trio.boxes("cal")) == ("1/0/0/0/0", "1/0/0/0/0")
    assert not effects(trio, "ann")


def test_r49_used_follows_the_last_blow_unless_the_attack_is_lost(trio):
    trio('power ann Nova --attack aim --when "used: scratch, target Lit"')
    trio("round cal=ann ann:nova=cal --dice cal=total:7 --defense-dice ann=total:0 --dice ann=0")
    assert trio.boxes("ann") == "0/0/0/1/0"
    trio("heal ann all")
    result = trio(f"attack ann:nova bea,cal --dice {MISS}")
    assert [news["after_blow"] for news in result["news"]] == [2]
    assert trio.boxes("ann") == "1/0/0/0/0"
    assert effects(trio, "bea") == effects(trio, "cal") == ["Lit"]


def test_r50_it_fires_as_she_goes_down_but_not_while_off_or_blocked(trio):
    trio('power cal Blast --when "is incapacitated: attacker hurt" --unless Wet')
    for setup, wanted in (("power cal Blast --off", []), ("effect cal Wet", []), ("status", [1])):
        changed = setup != "status"
        trio(setup)
        assert len(fired(trio(f"attack ann cal {by(7)}"))) == len(wanted)
        trio(f"undo {2 if changed else 1}")


def test_r50_on_spends_a_use_and_needs_one(trio):
    trio('power ann Rage --bonus brawn=+2 --uses 1/fight --when "is wounded: on"')
    assert fired(trio("wound ann scratch")) == [("Ann", "Rage")]
    assert not fired(trio("wound ann scratch"))
    trio("use ann rage --off")
    assert not fired(trio("wound ann scratch")) and not power(trio, "ann", "Rage")["on"]


@pytest.mark.parametrize("table", ["trio", "fudge"])
def test_r50_each_use_in_a_round_fires_its_own_triggers(request, table):
    gm = request.getfixturevalue(table)
    gm("power ann Touch --heals 1 --uses 3/session --when 'used: scratch, target Soothed'")
    gm("power ann Nerves --stacks --when 'is wounded: Shaken=-1'")
    gm("round ann:touch=bea ann:touch=cal")
    assert (gm.boxes("ann"), power(gm, "ann", "Touch")["left"]) == ("2/0/0/0/0", 1)
    assert effects(gm, "ann") == ["Shaken", "Shaken"]
    assert effects(gm, "bea") == effects(gm, "cal") == ["Soothed"]


def test_a_power_that_only_acts_on_its_targets_needs_one(trio):
    trio("power ann Hex --uses 1/session --when 'used: target hurt, scratch'")
    for line in ("use ann hex", "round ann:hex"):
        assert "needs a target" in trio.refused(line)["message"]
    trio("use ann hex --force")
    assert (trio.boxes("ann"), trio.boxes("cal")) == ("1/0/0/0/0", UNHURT)


def test_one_who_heals_herself_is_the_target_of_its_trigger(trio):
    trio("power ann Cure --heals 1 --when 'used: target clear Poisoned'")
    trio("effect ann Poisoned=-1")
    assert "no wound to mend on Ann" in trio.text("use ann cure")
    assert effects(trio, "ann") == []


def test_a_power_left_on_is_named_when_the_fight_ends(trio):
    trio("power ann Rage --bonus brawn=+2 --off --when 'is hurt: on'")
    trio("power bea Mantle --bonus defense=+2 --off --when 'ends: scratch'")
    trio("power bea Spines --when 'is hit: attacker scratch'")
    trio("wound ann hurt")
    trio("use bea mantle")
    assert "Still in force: Rage on Ann and Mantle on Bea." in trio.text("fight end")


def test_a_power_that_acts_each_round_is_shown_to_be_on(trio):
    trio("power ann Mantle --off --when 'each round: Heat=-1' --when 'is hit: clear Heat'")
    assert "Mantle" not in trio.text("status")
    assert "she is rid of Heat" in trio.text("use ann mantle")
    assert "Powers: Ann: Mantle" in trio.text("status")


def test_one_blows_effect_that_only_reads_like_a_penalty_is_noted(trio):
    assert "Dazed=-1?" in trio.text(f"attack ann cal --also 'Dazed -1' {by(3)}")


def test_r53_under_a_new_name_she_renews_her_own_effect(empty):
    for line in ("create Ann", "create Bea", "power ann Hex --when 'used: target Cold=-1'"):
        empty(line)
    for line in ("use ann hex bea", "edit ann --rename Zoe", "use zoe hex bea"):
        empty(line)
    assert effects(empty, "bea") == ["Cold"]


def test_r50_regain_and_clear(trio):
    trio('power ann Zap --attack aim --uses 1/fight --when "misses: regain 1, clear Calm"')
    trio("effect ann Calm +1")
    trio(f"attack ann:zap cal {by(0)}")
    assert not effects(trio, "ann")
    assert blow(trio, f"ann:zap cal {by(1)} --extra")["outcome"] == "hit"
    assert "no uses" in trio.refused("attack ann:zap cal --extra")["message"]


def test_r50_a_trigger_fires_once_for_a_command_of_several_wounds(trio):
    for name in ("ann", "bea"):
        trio(f'power {name} Sore --stacks --when "is wounded: Sore=-1"')
    assert fired(trio("wound ann,bea 2 scratches")) == [("Ann", "Sore"), ("Bea", "Sore")]
    assert trio.boxes("ann") == "2/0/0/0/0" and total(trio, "ann") == -1


def test_r50_a_chain_ends(trio):
    trio('power ann Echo --when "is wounded: scratch"')
    trio('power ann Loop --when "ends: on" --when "used: off"')
    assert len(fired(trio("wound ann scratch"))) == 1 and trio.boxes("ann") == "2/0/0/0/0"
    assert len(fired(trio("use ann loop --off"))) == 2


def test_r50_the_longest_chain_has_room():
    echo = Trigger("is wounded", (Action("mend", amount=1), Action("wound", level="scratch")))
    powers = tuple(Power(f"Echo {number}", when=(echo,) * 2) for number in range(200))
    chain = Chain({"ann": Fighter(Combatant("Ann", powers=powers))})
    chain.fire(Cause("is wounded", "ann"))
    assert len(chain.news) == 400


@pytest.mark.parametrize(
    ("line", "fires"),
    [
        ("use ann wolf --off", True),
        ("use ann hawk", True),
        ("fight next", True),
        ("round bea=cal", True),
        ("fight end", True),
        ("fight remove ann", True),
        ("power ann Wolf --off", False),
        ("session end", False),
    ],
)
def test_r50_ends_fires_whatever_ends_it_in_play(trio, line, fires):
    trio('power ann Wolf --form --rounds 1 --when "ends: Tired=-1 until cleared"')
    trio("power ann Hawk --form")
    trio("use ann wolf")
    trio(line)
    assert effects(trio, "ann") == (["Tired"] if fires else [])


def test_triggers_fire_outside_a_fight_but_not_for_a_correction(empty):
    for line in (
        "create Ann",
        "create Cal",
        'power cal Spines --when "is hurt: attacker hurt, Mad"',
    ):
        empty(line)
    empty("wound cal --set 0/1/0/0/0")
    assert not effects(empty, "cal")
    empty(f"attack ann cal {by(3)}")
    assert empty.boxes("ann") == "0/1/0/0/0" and effects(empty, "cal") == ["Mad"]


def test_a_triggers_effect_ends_with_the_fight_unless_until_cleared(trio):
    trio('power ann Surge --when "used: High=+1, Scar=-1 until cleared"')
    trio("use ann surge")
    trio("fight end")
    assert effects(trio, "ann") == ["Scar"]


def test_later_triggers_reach_those_it_is_used_on(trio):
    trio(
        'power ann Curse --rounds 2 --when "each round: target scratch" --when "ends: target Free"'
    )
    trio("round ann:curse=cal")
    trio("fight next")
    assert trio.boxes("cal") == "2/0/0/0/0" and effects(trio, "cal") == ["Free"]
    assert trio.boxes("bea") == UNHURT


def test_r51_the_order_of_the_close(trio):
    trio('power ann Troll --regen 1 --rounds 1 --when "each round: scratch, Stiff=-1 for 1"')
    trio("use ann troll")
    trio("effect ann Burning=hurt")
    kinds = [news["kind"] for news in trio("fight next")["news"]]
    assert kinds == ["wounded", "fired", "mended", "ended"]
    assert trio.boxes("ann") == "1/0/0/0/0" and "Stiff" in effects(trio, "ann")
    trio("fight next")
    assert "Stiff" not in effects(trio, "ann")


def test_r51_a_power_that_comes_on_in_the_close_has_all_its_rounds(trio):
    trio('power ann Rage --bonus brawn=+2 --rounds 1 --uses 1/fight --when "each round: on"')
    trio("fight next")
    assert total(trio, "ann") == 2
    trio("fight next")
    assert total(trio, "ann") == 0


@pytest.mark.parametrize("rule", ["at-once", "round-end"])
def test_r52_an_effect_wounds_once_for_each_of_its_rounds(trio, rule):
    trio(f"config wounds-apply {rule}")
    trio("power ann Torch --attack aim --inflicts Burning=scratch --rounds 2")
    trio(f"round ann:torch=cal --dice ann={HIT}")
    assert trio.boxes("cal") == "1/0/0/0/0"
    trio("fight next")
    trio("fight next")
    assert trio.boxes("cal") == "2/0/0/0/0"


def test_r52_powerless_blocks_every_power(trio):
    trio("power ann Might --bonus brawn=superb --bonus all=+1 --regen 1 --extra-attacks 1")
    trio("effect ann Spent=powerless")
    trio("wound ann scratch")
    trio("fight next")
    assert total(trio, "ann") == 0 and trio.boxes("ann") == "1/0/0/0/0"
    assert "twice" in trio.refused("round ann=cal ann=cal")["message"]


def test_r53_namesakes_keep_their_own_time_and_the_worst_counts(trio):
    trio("power ann Daze --attack aim --inflicts Dazed=-2 --rounds 1")
    trio("power bea Daze --attack aim --inflicts Dazed=-1:brawn --rounds 3")
    for name in ("ann", "ann", "bea"):
        trio(f"attack {name}:daze cal {by(1)} --extra")
    assert effects(trio, "cal") == ["Dazed", "Dazed"] and total(trio, "cal") == -2
    trio("fight next")
    assert total(trio, "cal") == -1
    trio("effect cal Dazed -3 --stacks")
    assert total(trio, "cal") == -4
    trio("effect cal Dazed +1")
    assert effects(trio, "cal") == ["Dazed"] and total(trio, "cal") == 1


@pytest.mark.parametrize(("stacks", "boxes"), [("", "0/1/0/0/0"), ("--stacks", "1/1/0/0/0")])
def test_r53_only_the_worst_wound_unless_they_stack(trio, stacks, boxes):
    for name, level in (("ann", "scratch"), ("bea", "hurt")):
        trio(f"power {name} Torch --attack aim --inflicts Burning={level} {stacks}")
        trio(f"attack {name}:torch cal {by(1)}")
    trio("fight next")
    assert trio.boxes("cal") == boxes


def test_r54_a_blocked_power_gives_nothing_until_it_is_free(trio):
    trio("power ann Cheer --gives brawn=+2 --rounds 3 --unless Gagged --unless hurt")
    trio("use ann cheer bea")
    for block, free in (
        ("effect ann Gagged", "effect ann --clear"),
        ("wound ann vh", "heal ann all"),
    ):
        trio(block)
        assert total(trio, "bea") == 0
        assert "blocked while" in trio.refused("use ann cheer bea")["message"]
        trio("fight next")
        trio(free)
        assert total(trio, "bea") == 2
    trio(f"attack cal ann {by(3)}")
    assert total(trio, "bea") == 0
    trio("fight next")
    assert not effects(trio, "bea")


def test_r54_only_and_force(trio):
    trio("power ann Bolt --attack aim --only Charged --also Numb=-1")
    assert "blocked until Charged" in trio.refused("attack ann:bolt cal")["message"]
    trio(f"attack ann:bolt cal {by(1)} --force")
    assert total(trio, "cal") == -1


def test_r54_a_blow_is_lost_if_its_power_is_blocked_first(trio):
    trio("power ann Blast --attack aim --unless Wet")
    line = "round cal=ann ann:blast=cal --also cal=Wet --dice cal=2 --dice ann=1"
    assert "lost: Blast is blocked while Wet" in trio.text(f"{line} --defense-dice ann=1")


def test_busy_keeps_her_from_attacking(trio):
    trio("power ann Trance --busy --rounds 2")
    trio("round ann=cal bea=cal --dice ann=-4 --dice bea=-4")
    assert "busy with Trance" in trio.refused("round ann:trance ann=cal")["message"]
    assert [made["attacker"] for made in trio("round ann:trance --again")["blows"]] == ["Bea"]
    assert blow(trio, "ann cal --force")["outcome"] != "lost"


def test_r55_kinds(trio):
    trio("power cal Hide --against all=2 --against fire=-1")
    trio("power cal Plate --against physical=1")

    def resisted(options):
        defense = terms(blow(trio, f"ann cal --dry-run {options}")["defense"])
        return sum(value for label, value in defense.items() if " vs " in label)

    assert [resisted(kind) for kind in ("", "--kind fire", "--vs spirit")] == [3, -1, 2]


def test_r55_an_immune_defender_rolls_nothing_and_karma_cannot_help(trio):
    trio("edit cal speed=2")
    trio("power cal Ghost --against all=immune --against magic=0")
    trio("karma set 1 1")
    made = blow(trio, f"ann cal --dice {HIT}")
    assert (made["outcome"], made["defense"], made["immune"]) == ("miss", None, "Ghost")
    trio.refused("karma succeed")
    assert terms(blow(trio, "bea cal --kind magic")["defense"])["Speed"] == 2


def test_r56_a_pool_takes_the_margin_and_ends_when_empty(trio):
    trio('power cal Shield --soak 4 --when "is hit: attacker Stung" --when "ends: Bare"')
    assert not power(trio, "cal", "Shield")["on"]
    trio("use cal shield")
    assert not blow(trio, f"ann cal {by(9)} --inflicts Slow=-1")["soaked"]
    made = blow(trio, f"bea cal {by(3)} --also Lit")
    assert (made["outcome"], made["wound"], made["inflicted"]) == ("hit", None, "Lit")
    assert effects(trio, "bea") == ["Stung"]
    assert blow(trio, f"bea cal {by(3)} --extra")["wound"] == "scratch"
    assert not power(trio, "cal", "Shield")["on"] and "Bare" in effects(trio, "cal")


def test_r56_a_pool_goes_when_its_rounds_run_out(trio):
    trio("power cal Shield --soak 4 --rounds 2")
    assert "soaks 4 more" in trio.text("round cal:shield")
    assert "soaks" not in trio.text("fight next")


def test_r56_it_covers_those_it_was_last_used_on_and_not_while_blocked(trio):
    trio("power ann Bubble --soak 9 --unless Dazed")

    def covered():
        tries = {name: blow(trio, f"cal {name} {by(1)} --dry-run") for name in ("ann", "bea")}
        return [name for name, made in tries.items() if made["soaked"]]

    for line, names in (
        ("use ann bubble bea", ["bea"]),
        ("use ann bubble", ["ann"]),
        ("use ann bubble ann,bea", ["ann", "bea"]),
        ("effect ann Dazed", []),
    ):
        trio(line)
        assert covered() == names


def test_r57_the_downside_is_shown_at_first_use_and_at_the_end(trio):
    trio('power ann Blur --rounds 1 --downside "She crashes" --gm-downside "It ages her"')
    first = trio.text("use ann blur")
    assert "Downside of Blur: She crashes" in first and "It ages her" in first
    assert not trio("use ann blur")["downsides"]
    assert trio("fight next")["downsides"][0]["gm_downside"] == "It ages her"
    assert not trio("use ann blur")["downsides"]
    trio("fight end")
    trio("fight start ann cal")
    assert trio("use ann blur")["downsides"]


def test_an_area_attack_strikes_every_standing_member(trio):
    trio("power ann Nova --attack aim --area")
    trio("fight add goon:3 --new")
    trio("wound g2 incapacitated")

    def struck(line):
        return [made["defender"] for made in trio(f"{line} --dry-run")["blows"]]

    assert struck("attack ann goon") == ["Goon 1"]
    assert struck("attack ann:nova goon") == struck("round ann=goon --with ann=nova")
    assert struck("round ann:nova=goon") == ["Goon 1", "Goon 3"]
    trio("fight hide g3")
    assert struck("attack ann:nova foes") == struck("round ann:nova=foes") == ["Cal", "Goon 1"]


def test_what_a_trigger_says_reaches_only_the_gm(trio):
    trio('power ann Pact --gm-when "is hit: Marked=-1, say The demon wakes"')
    shown = trio.text(f"attack cal ann {by(1)}")
    assert "(a secret trigger)" in shown and "GM only, Ann's Pact: The demon wakes" in shown
    for view in ("status --players", "show ann --players", "log --markdown"):
        assert "demon" not in trio.text(view)
    assert "Marked" in trio.text("status --players") and "Pact" not in trio.text("log --markdown")


def test_in_fudge_triggers_fire_and_a_pool_takes_damage(fudge):
    fudge('power cal Spines --when "is hit: attacker scratch, attacker Stung=-1 for 1"')
    fudge("power cal Shield --soak 3")
    line = "round cal:shield ann=cal --odf ann=2 --dice ann=total:3 --dice cal=total:0"
    made = fudge(line)["blows"][0]
    assert (made["damage"], made["soaked"][0]["amount"], made["wound"]) == (5, 3, "scratch")
    assert fudge.boxes("ann") == "1/0/0/0/0" and effects(fudge, "ann") == ["Stung"]
    fudge("fight next")
    assert not effects(fudge, "ann")


def test_in_fudge_an_area_attack_and_an_immunity(fudge):
    fudge("create Goon --npc --game fudge")
    fudge("fight add goon:2")
    fudge('power ann Storm --attack Sorcery --kind fire --area --when "used: scratch"')
    fudge("power cal Scales --against fire=immune")
    result = fudge("round ann:storm=foes")
    assert [made["immune"] for made in result["blows"]] == ["Scales", None, None]
    assert fired(result) == [("Ann", "Storm")]


def test_in_fudge_a_blow_that_does_nothing_leaves_the_wounds_of_those_before_it(fudge):
    fudge("power ann Flame --attack Sorcery --kind fire")
    fudge("power cal Scales --against fire=immune")
    line = "round ann:flame=cal bea=cal --dice ann=total:0 --dice bea=total:4 --dice cal=total:0"
    hit, immune = fudge(line)["blows"]
    assert (hit["wound"], immune["immune"]) == ("hurt", "Scales")
    last = next(iter(peek(str(fudge.root)).files.log())).entry()
    assert [made.wounds for made in last.blows] == [(0, 1, 0, 0, 0)] * 2


def test_the_dialogue_offers_foes_for_an_area_attack(trio):
    trio("power ann Storm --form --attack aim --area")
    trio("fight add goon:2 --new")
    trio("use ann storm")
    ann, bea, *_ = turns_left(peek(str(trio.root)))
    assert ann.at_foes and list(ann.targets.values()) == ["Cal", "Goon 1", "Goon 2"]
    assert not bea.at_foes and len(bea.targets) == 1


def test_a_power_used_at_the_dice_prompt_fires_in_its_place(trio):
    trio('power bea Bubble --soak 9 --when "used: scratch"')
    lines = iter(["use bea bubble ann", "total:0"])

    def reply(question, answer):
        return answer(question, next(lines))

    converse(trio, 1, ["cal=ann"], reply)
    assert trio.boxes("bea") == "1/0/0/0/0"
    amended = trio("round --amend --dice cal=total:4")
    assert fired(amended) == [("Bea", "Bubble")] and amended["blows"][0]["soaked"][0]["left"] == 5
    assert trio.boxes("bea") == "1/0/0/0/0" and trio.boxes("ann") == UNHURT
