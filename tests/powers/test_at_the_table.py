"""The round's dialogue and the dice prompt, on a terminal."""

import pytest

from tests.powers.looking import by, effects, pairs, power, terms
from tests.terminal import Terminal

pytestmark = pytest.mark.slow


def play(gm, line, *exchanges):
    """Answer each prompt in turn. Returns the last entry of the log."""
    with Terminal(gm.root, line) as terminal:
        for prompt, reply, *shown in exchanges:
            terminal.prompt(prompt)
            terminal.type(reply)
            for text in shown:
                terminal.see(text)
        assert terminal.finish() == 0, terminal.text
    return gm("log --last 1")["entries"][0]


def test_the_dialogue_takes_tactics_powers_targets_and_cover(brawl):
    entry = play(
        brawl,
        "round --mod party,mesmer,volt=-30",
        ("Aegis attacks [Mesmer]>", "bubble", "needs a target"),
        ("Aegis attacks [Mesmer]>", "bub ursa\rcover clerk\r-1 skip"),
        ("Bolt attacks [Mesmer]>", "+2 volt"),
        ("Bolt attacks again [Mesmer]>", ""),
        ("Ironclad attacks [Mesmer]>", "missiles"),
        ("Ursa attacks [Mesmer]>", "bear\rvolt"),
        ("Mesmer attacks [Bolt]>", "trance clerk"),
        ("Volt attacks [Bolt]>", "arc ursa"),
    )
    assert pairs(entry) == [
        ("Bolt", "Mesmer"),
        ("Bolt", "Volt"),
        ("Ironclad", "Mesmer"),
        ("Mesmer", "Aegis"),
        ("Ursa", "Volt"),
        ("Volt", "Ursa"),
    ]
    assert terms(by(entry, "Bolt")["offense"])["tactics"] == 2
    assert terms(by(entry, "Mesmer")["defense"])["tactics"] == 1
    assert terms(by(entry, "Volt")["defense"])["Bubble"] == 2
    brawl("fight side ursa foe")
    play(
        brawl,
        "round",
        ("Aegis attacks [Ursa]>", "skip"),
        ("Bolt attacks [Volt]>", ""),
        ("Bolt attacks again [Mesmer]>", "skip"),
        ("Ironclad attacks [Missiles Mesmer]>", ""),
        ("Ursa attacks [Aegis]>", "skip"),
        # He aimed at the bystander, and not at her guard, so he is offered his own attacker.
        ("Mesmer attacks [Trance Ironclad]>", "rest"),
    )


def test_players_can_interrupt_at_the_dice_prompt(brawl):
    before = brawl.files()
    entry = play(
        brawl,
        "round bolt=volt volt=ursa mesmer=bolt --ask --dice volt=total:9 --dice mesmer=total:8",
        ("Bolt's offense dice>", "mod +1 high ground", "Bolt attacks Volt", "high ground +1"),
        ("Bolt's offense dice>", "-4"),
        ("Ursa's defense dice>", "use aegis bubbel", "Did you mean Bubble"),
        ("Ursa's defense dice>", "use aegis bubble ursa", "Bubble +2"),
        ("Ursa's defense dice>", "effect ursa Braced +1 --on defense", "Braced +1"),
        ("Ursa's defense dice>", "status", "Aegis: Bubble (1 round)"),
        ("Ursa's defense dice>", "rules R38", "A guard who"),
        ("Ursa's defense dice>", "4"),
        ("Bolt's defense dice>", "cover bolt", "can't cover herself"),
        ("Bolt's defense dice>", "cover ursa"),
        ("Ursa's defense dice>", "back"),
        ("Bolt's defense dice>", "cover ironclad", "defends for Bolt"),
        ("Ironclad's defense dice>", "0"),
    )
    assert terms(by(entry, "Bolt")["offense"])["high ground"] == 1
    assert by(entry, "Volt")["defense"]["total"] == 4 + 1 + 2 + 1
    assert (by(entry, "Mesmer")["defender"], by(entry, "Mesmer")["covered"]) == ("Ironclad", "Bolt")
    assert effects(brawl, "ursa") == ["Braced"] and not power(brawl, "aegis", "Bubble")["on"]
    brawl("undo")
    assert brawl.files() == before


def test_a_die_earned_at_the_prompt_can_be_spent_there(brawl):
    entry = play(
        brawl,
        "attack volt aegis --ask --dice total:9",
        ("Aegis's defense dice>", "karma white a fine line", "1 white"),
        ("Aegis's defense dice>", "0 succeed"),
    )
    assert entry["blows"][0]["karma"] == "white" and brawl("karma")["white"] == 0


def test_an_amendment_offers_to_keep_the_others(brawl):
    brawl("round bolt=volt ursa=volt aegis=mesmer")
    entry = play(brawl, "round --amend aegis=volt", ("Keep what they did [yes]>", ""))
    assert pairs(entry) == [("Aegis", "Volt"), ("Bolt", "Volt"), ("Ursa", "Volt")]


def test_the_players_view_at_the_dice_prompt_is_theirs(brawl):
    brawl("fight hide mesmer")
    with Terminal(brawl.root, "round volt=ursa --ask") as terminal:
        terminal.prompt("dice>")
        terminal.type("status --players")
        terminal.see("Ironclad")
        terminal.prompt("dice>")
        assert "Mesmer" not in terminal.text


def test_the_recap_tells_a_use_at_the_dice_prompt_and_one_between_rounds(brawl):
    asked = ("defense dice>", "use aegis bubble ursa"), ("defense dice>", "4")
    play(brawl, "round volt=ursa --ask", *asked)
    brawl("use ursa bear")
    first, second = brawl("log --markdown")["markdown"].split("Round 2")
    assert "Bubble" in first and "Bear" in second


def test_a_second_attack_is_offered_the_first_ones_power(brawl):
    brawl("power bolt Spark --attack aim")
    asked = ("Bolt attacks [Mesmer]>", "spark volt"), ("again [Spark Mesmer]>", "rest")
    entry = play(
        brawl,
        "round",
        ("Aegis attacks [Mesmer]>", "cover ursa", "Noted"),
        ("Aegis attacks [Mesmer]>", "skip"),
        *asked,
    )
    assert [one["attacker"] for one in entry["blows"]].count("Bolt") == 2


def test_off_needs_no_name_while_one_power_is_on(gm):
    gm("power brick Rage --bonus attack=+1 --uses 2/fight")
    gm("power brick Dash --bonus defense=+1 --uses 2/fight")
    gm("use rage brick")
    gm("use brick dash")
    hint = gm.refused("use brick --off")["hint"]
    assert hint == "Try: use brick rage --off, or use brick dash --off"
    gm("use brick dash off")
    assert "ends Rage" in gm.text("use brick --off")
