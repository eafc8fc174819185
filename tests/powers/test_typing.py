"""Triggers, blockers and effects as they are typed, stored, imported, completed and told."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.cli.completion.completer import complete
from gmtool.core.combat.power_notation import parse_trigger, trigger_typed
from gmtool.core.errors import GmError
from gmtool.core.games.fudge.rules import with_trait_renamed


@pytest.fixture
def owl(empty):
    empty("create Owl")
    return empty


def when(gm, *triggers, flag="--when"):
    words = [word for trigger in triggers for word in (flag, trigger)]
    return gm(["power", "owl", "Gust", *words])["powers"][0].get(flag[2:].replace("-", "_"), [])


def write_power(gm, **fields):
    sheet = json.loads(gm.sheet("owl").read_text())
    gm.sheet("owl").write_text(json.dumps(sheet | {"powers": [{"name": "Gust", **fields}]}))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Used:Hurt,Spent=POWERLESS for 2 rounds", "used: hurt, Spent=powerless for 2"),
        ("is very-hurt : mend,regain 2,", "is very hurt: mend 1, regain 2"),
        ("is scratched: attacker near-death", "is wounded: attacker near death"),
        ("is hit by Holy Water: Rot=very hurt", "is hit by Holy Water: Rot=very hurt"),
        ("is hit by all: off", "is hit: off"),
        ("hits: target Slow=−1:spe until cleared", "hits: target Slow=-1:speed until cleared"),
        ("ends: clear Wet, say No: really, hurtt", "ends: clear Wet, say No: really, hurtt"),
        (
            "ends: Off Balance, Hunt=0, Marked for Death",
            "ends: Off Balance, Hunt=0, Marked for Death",
        ),
        ("ends: Badly Hurt, out of breath, X-23=0", "ends: Badly Hurt, out of breath, X-23=0"),
        ("ends: Clear Mind=+1, On Fire=scratch", "ends: Clear Mind=+1, On Fire=scratch"),
    ],
)
def test_a_trigger_is_stored_in_the_words_that_are_typed(owl, typed, stored):
    assert when(owl, typed) == [stored]


def test_a_second_for_one_event_replaces_the_first_and_none_takes_off(owl):
    assert when(owl, "ends: hurt", "is hit: off", "ends: scratch") == [
        "ends: scratch",
        "is hit: off",
    ]
    assert when(owl, "is hit by fire: on", "is hit: none") == [
        "ends: scratch",
        "is hit by fire: on",
    ]
    assert when(owl, "ends: hurt", flag="--gm-when") == ["ends: hurt"]
    assert when(owl, "none") == []
    assert owl("show owl")["powers"][0]["gm_when"] == ["ends: hurt"]


REFUSED = [
    ("explodes: hurt", "each round"),
    ("is hrut: on", "Did you mean is hurt?"),
    ("used hurt", "EVENT: ACTION"),
    ("used: hurtt", "Did you mean hurt?"),
    ("used: Hrut for 2", "Did you mean hurt?"),
    ("used: of", "Did you mean o"),
    ("used: mendd 2", "Did you mean mend?"),
    ("used: heal 2", "mend N"),
    ("used: clera Wet", "Did you mean clear?"),
    ("used: hurt Spent=powerless", "isn't an action"),
    ("used: hurt for 2", "isn't an action"),
    ("used: Marked until dawn", "isn't an action"),
    ("used: take a scratch", "Did you mean scratch?"),
    ("used: She is very hurt", "Did you mean very hurt?"),
    ("used: Debt+1", "Did you mean Debt=+1?"),
    ("used: Weak-1:brawn for 2", "Did you mean Weak=-1:brawn?"),
    ("used: powerless for 2", "Did you mean Spent=powerless?"),
    ("used: Burning scratch", "Did you mean Burning=scratch?"),
    ("used: 1in6 hurt", "isn't an action"),
    ("used: lose 2 Brawn", "isn't an action"),
    ("used: switch off", "isn't an action"),
    ("used: Marked and Wet", "For a reminder"),
    ("used: foes Dazed=-1", "opens with target"),
    ("used: She gets Dazed=-1", "opens with target"),
    ("used: Dazed=-1 and hurt", "Put a comma"),
    ("used: Wet; Dazed=-1", "Commas"),
    ("used: Spent=powerles", "Did you mean Spent=powerless?"),
    ("used: Dazed=-1 for 0", "from 1 to 999"),
    ("used: Weak=-1:brwan", "Did you mean Brawn"),
    ("is hit: attaker scratch", "Did you mean attacker?"),
    ("each round: attacker scratch", "Write target"),
    ("is hit: target scratch", "Write attacker"),
    ("hits: target off", "Leave out target"),
    ("ends: say", "can't be empty"),
]


@pytest.mark.parametrize(("typed", "words"), REFUSED)
def test_a_mistake_is_refused_alike_on_the_line_in_a_sheet_and_in_an_import(
    owl, tmp_path, typed, words
):
    error = owl.refused(["power", "owl", "Gust", "--when", typed])
    assert words in error["message"] + error["hint"]
    text = tmp_path / "bat.txt"
    text.write_text(f"Name: Bat\nBrawn: Good\nPowers\n  - Gust\n    - When: {typed}\n")
    ran = owl.run(["import", text])
    assert words in " ".join((ran.out + ran.err).split())
    (power,) = owl("show bat")["powers"]
    assert ("when" in power, power["gm_text"]) == (False, f"When: {typed}")
    write_power(owl, when=[typed])
    error = owl.refused("show owl")
    assert "Gust" in error["message"] and words in error["message"] + error["hint"]


def test_a_power_has_at_most_twenty_triggers_with_the_secret_ones(owl):
    twenty = when(owl, *(f"is hit by k{number}: off" for number in range(20)))
    assert "20" in owl.refused('power owl gust --gm-when "ends: hurt"')["message"]
    write_power(owl, when=twenty, gm_when="ends: hurt")
    assert "20" in owl.refused("show owl")["message"]


def test_a_sheet_may_not_have_two_triggers_for_one_event(owl):
    write_power(owl, when=["ends: hurt", "Ends: off"])
    assert "commas" in owl.refused("show owl")["hint"]


WORDS = "hurt very say clear on off target attacker for until cleared 2 0 -1 Wet = , : aim Say On"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*WORDS.split(), " ", " ", " ", "=0"]), max_size=7))
def test_whatever_is_read_is_written_so_as_to_read_the_same(words):
    try:
        trigger = parse_trigger("hits: " + "".join(words))
    except GmError:
        return
    assert parse_trigger(trigger_typed(trigger)) == trigger


def test_blockers_repeat_and_a_near_miss_of_a_wound_is_refused(owl):
    owl("power owl Gust --unless wet --unless very-hurt --only Angry")
    assert "does nothing while she is Wet or Very Hurt or worse" in owl.text("show owl")
    assert "Did you mean hurt?" in owl.refused("power owl gust --unless hurtt")["hint"]
    assert "unless" not in owl("power owl gust --unless none")["powers"][0]


def test_a_kind_has_one_value_and_zero_beside_all_is_an_exception(owl):
    def against(words):
        return owl(f"power owl Gust --against {words}")["powers"][0].get("against")

    assert against("fire=2 --against Fire=immune") == {"fire": "immune"}
    assert against("ALL=immune --against fire=0") == {"all": "immune"}
    assert against("magic=0") == {"magic": 0, "all": "immune"}
    assert against("none") is None


def test_an_effect_can_wound_or_take_her_powers(owl):
    owl("effect owl Burning=very hurt for 2")
    said = owl.text("effect owl Spent=powerless")
    assert "Burning (Very Hurt each round, 2 rounds) · Spent (powerless)" in said
    assert "Burning=scratch?" in owl.refused("effect owl Burning=scrach")["hint"]


@pytest.mark.parametrize("game", ["superfudge", "fudge"])
@pytest.mark.parametrize("form", ["text", "markdown", "csv", "json"])
def test_every_format_carries_every_part(empty, tmp_path, game, form):
    rolled = "aim" if game == "superfudge" else "Agility"
    empty(f"create Owl --game {game} --attack bow={rolled} --kind fire")
    empty(
        f"power owl Gust --attack {rolled} --also Burning=hurt --area --stacks --busy --soak 3 "
        "--against all=immune --against magic=0 --unless Wet --unless very-hurt --only Angry "
        f"--when 'is hit by cold: attacker Slow=-1:{rolled} for 2, say Secret: a *twist*; <b>' "
        "--when 'used: Spent=powerless until cleared' --gm-when 'ends: hurt, off' --uses 2/fight"
    )
    empty("effect owl Rot=scratch --stacks")
    before, path = empty.sheet("owl").read_text(), tmp_path / f"owl.{form[:4]}"
    assert json.loads(before)["attacks"][0]["kind"] == "fire"
    path.write_text(empty.text(f"export owl --format {form}"), encoding="utf-8", newline="")
    empty("remove owl")
    empty(["import", path])
    assert empty.sheet("owl").read_text() == before


def test_a_stored_attack_keeps_its_kind_until_it_is_taken_off(owl):
    owl("edit owl --attack bow=aim --attack claw=brawn --kind bow=fire")
    assert "--kind bow=cold" in owl.refused("edit owl --kind cold")["hint"]
    owl("edit owl --attack bow=aim,+1")
    assert "bow (fire): Aim, +1" in owl.text("show owl")
    assert "kind" not in owl("edit owl --kind bow=none")["attacks"][0]


def test_the_player_never_reads_what_a_trigger_says_nor_a_secret_one_until_the_reveal(owl):
    def seen():
        lines = ("show owl --players", "export owl --players", "export owl --players --format html")
        return [owl.text(line) for line in lines]

    when(owl, "ends: Crashed=-2, say Mole", "used: say Mole")
    when(owl, "hits: Cursed=-1, say Mole", flag="--gm-when")
    assert all("Crashed" in text and "Cursed" not in text for text in seen())
    owl("power owl gust --reveal")
    assert all("Cursed" in text and "Mole" not in text for text in seen())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ea", "each round:"),
        ("is hit by f", "is hit by fire:"),
        ("is hit: hurt, at", "is hit: hurt, attacker "),
        ("hits: target scr", "hits: target scratch"),
        ("ends: Slow=-1:br", "ends: Slow=-1:brawn"),
        ("ends: Slow=-1 u", "ends: Slow=-1 until cleared"),
        ("ends: clear Bu", "ends: clear Burning"),
    ],
)
def test_completion_works_inside_a_trigger(owl, typed, offered):
    offers = complete(["power", "owl", "gust", "--when"], typed, str(owl.root))
    assert offered in [offer.text for offer in offers]


def test_every_view_says_what_blocks_a_power_now(owl):
    owl("power owl Gust --bonus defense=+1 --unless Wet")
    owl("power owl Bubble --soak 5 --busy")
    owl("fight start owl")
    owl("use owl bubble")
    views = ("show owl", "show owl --players", "use owl", "status", "status --players")
    assert not any("blocked while Wet" in owl.text(view) for view in views)
    owl("effect owl Wet")
    assert all("blocked while Wet" in owl.text(view) for view in views)
    assert "Bubble (on, soaks 5 more)" in owl.text("status")
    assert (owl.fighter("Owl")["blocked"], owl.fighter("Owl")["busy"]) == (
        {"Gust": "while Wet"},
        True,
    )


def test_triggers_follow_a_renamed_trait_and_outlast_a_dropped_one(empty):
    empty("create Owl --game fudge --skill Flying=good")
    when(empty, "ends: Tired=-1:flying")
    with open_campaign(Context(str(empty.root))) as campaign:
        (power,) = with_trait_renamed(campaign.get("owl"), "Flying", "Soaring").powers
    assert trigger_typed(power.when[0]) == "ends: Tired=-1:soaring"
    assert empty("edit owl --drop flying")["powers"][0]["when"] == ["ends: Tired=-1:flying"]


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("--when 'is hurt: on'", "--off"),
        ("--when 'hits: regain 1'", "--uses"),
        ("--area", "--attack"),
        ("--attack aim --busy", "--no-busy"),
        ("--unless Wet --only wet", "never work"),
        ("--attack aim --also 'Dazed -1'", "Dazed=-1"),
        ("--attack aim --inflicts powerless", "Spent=powerless"),
        ("--when 'ends: hurt' --when 'Ends: Wet'", "Only the last trigger for 'ends'"),
    ],
)
def test_a_part_that_can_do_nothing_yet_is_noted_once(owl, typed, fix):
    assert fix in owl.text(f"power owl Gust {typed}")
    assert fix not in owl.text("power owl Gust --busy")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("wet", "wet blocks Gust."),
        ("Angry", "Angry is needed by Gust."),
        ("Spent powerless", "Did you mean Spent=powerless?"),
        ("Marked", "only a reminder"),
    ],
)
def test_an_effect_with_no_force_is_told_what_it_does(owl, typed, words):
    owl("power owl Gust --unless Wet --only Angry")
    assert words in " ".join(owl.text(f"effect owl {typed}").split())


def test_the_time_of_a_hits_effect_is_pointed_to_its_option(owl):
    assert (
        "--rounds 2" in owl.refused("power owl Gust --attack aim --also 'Dazed=-1 for 2'")["hint"]
    )


def test_an_imported_say_stays_the_gms_when_it_runs_on(empty, tmp_path):
    lines = [
        "Name: Bat",
        "Brawn: Good",
        "Powers",
        "  - Gust",
        "    - When: ends: say Ask.",
        "    - Mole.",
    ]
    (tmp_path / "bat.txt").write_text("\n".join(lines))
    empty(["import", tmp_path / "bat.txt"])
    assert "Mole" in empty.text("show bat") and "Mole" not in empty.text("show bat --players")
