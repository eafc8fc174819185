"""Whatever goes in, characters or our own error comes out; and what we write, we read back."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.powers import Power
from gmtool.core.errors import GmError
from gmtool.core.games.characters import SIDES, Defense, Quirk
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.core.games.labyrinth.rules import ABILITIES, Adventurer, Bleed, parse_class
from gmtool.core.games.superfudge.traits import ATTRIBUTES, Super
from gmtool.core.text.names import fold, same_name
from gmtool.formats.read.values import is_blank
from gmtool.formats.writing import as_csv, as_markdown, as_text
from gmtool.store.sheets import normalized
from tests.formats import test_adventurer_layouts, test_super_layouts
from tests.formats.sheets import INPUTS, LAYOUTS, characters, read

pytestmark = pytest.mark.slow

WORDS = [
    *("Name", "Class", "Level", "Thief", "Brawn", "Str", "Good", "Expert", "Gifts", "Powers"),
    *("Notes", "GM notes", "Downside", "Cost", "Attributes", "Bonus", "none", "NPC", "but", "Ox"),
    *("<script>", "=SUM(1)", "&amp;", "[b]", "**", "\\\\", "(2)", "+1", "12", "é", "龍", "//"),
    *" \t\n:;,|-–—−=#*_>\"'()[]{}\\@^`~.•│!",
    *(" ", " ", ": ", ", ", "\n", "\n\n", "\n- "),
]
SOUP = st.lists(st.sampled_from(WORDS), max_size=40).map("".join)
SAMPLES = [path.read_bytes() for path in sorted(INPUTS.iterdir())] + [
    text.encode()
    for layouts in (test_adventurer_layouts, test_super_layouts)
    for text in (*layouts.ONE.values(), *layouts.TWO.values())
]
SAMPLES += [path.read_bytes() for path in sorted(LAYOUTS.glob("*.txt"))]
REFUSED = [path.read_bytes() for path in (INPUTS / "bad-score.txt", LAYOUTS / "blank-name.txt")]
READABLE = [sample for sample in SAMPLES if sample not in REFUSED]


def gives_a_result_or_our_error(data):
    try:
        result = read(data)
    except GmError as error:
        said = error.message + error.hint
        assert error.message.startswith("sheet.txt") and error.exit_code == 1
    else:
        assert result.readings
        said = "".join(r.text + r.cause for one in result.readings for r in one.unplaced)
    said.encode()  # No escaped character is left in its hidden form.


@given(st.binary(max_size=300) | st.text(max_size=200).map(str.encode) | SOUP.map(str.encode))
@settings(max_examples=500)
def test_any_bytes(data):
    gives_a_result_or_our_error(data)


@given(st.sampled_from(SAMPLES), st.integers(0, 400), st.integers(0, 30), SOUP)
@settings(max_examples=600)
def test_damaged_sheets(sample, at, length, patch):
    at %= len(sample)
    gives_a_result_or_our_error(sample[:at] + patch[:12].encode() + sample[at + length :])


@pytest.mark.parametrize("sample", READABLE, ids=range(len(READABLE)))
def test_no_word_is_dropped_in_silence(sample):
    # At a space or on a line of its own, but never inside a tag, whose words are markup.
    gaps = list(re.finditer(rb" (?![^\n]*wikitable)|\n|$", sample))
    results = []
    for gap in gaps:
        word = (gap[0] or b"\n") + b"Quokka"
        with suppress(GmError):
            results.append(read(sample[: gap.start()] + word + sample[gap.start() :]))
    # It may spoil a rating or push columns out of line, but not wherever it goes.
    assert len(results) * 10 >= len(gaps)
    assert all("quokka" in repr(result).lower() for result in results)


NAMES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map("".join)
NAMES = NAMES.map(lambda name: " ".join(name.split())).filter(lambda name: not is_blank(name))
PROSE = SOUP.map(lambda text: "\n".join(line.rstrip() for line in text.split("\n")).strip())


def several(items, key=fold):
    return st.lists(items, max_size=3, unique_by=key)


def shared(draw, attribute):
    switch, scope = st.booleans(), st.sampled_from(["all", attribute])
    effect = st.builds(
        Effect, NAMES, st.integers(-3, 3), scope, st.none() | st.just(2), switch,
        st.sampled_from(["", "zip", "fight/thug-2"]), switch, switch,
    )  # fmt: skip
    return {
        "name": draw(NAMES),
        "role": draw(st.sampled_from(["pc", "npc"])),
        "player": draw(st.just("") | NAMES),
        "active": draw(st.booleans()),
        "effects": tuple(draw(st.lists(effect, max_size=1))),
        "notes": draw(PROSE),
        "gm_notes": draw(PROSE),
    }


@st.composite
def powers_with(draw, attacks, bonuses):
    switch, modifier, few = st.booleans(), st.integers(-3, 3), st.integers(0, 3)
    scope = st.sampled_from(["all", "defense", "brawn"])
    power = draw(
        st.builds(Power, NAMES, PROSE, PROSE, PROSE, PROSE, bonuses, modifier, switch, switch)
    )
    if attack := draw(st.none() | attacks):
        effect = st.none() | st.builds(Effect, NAMES, modifier, scope, out=switch)
        attack = replace(
            attack,
            label=power.name,
            vs=draw(st.sampled_from(["", "spirit"])),
            kind=draw(st.just("") | NAMES),
            nonlethal=draw(switch),
            **{draw(st.sampled_from(["inflicts", "also"])): draw(effect)},
        )
    counts = ("extra_attacks", "regen", "heals", "spent", "rounds", "rounds_left")
    uses, per = draw(st.sampled_from([(0, "session"), (1, "session"), (3, "fight")]))
    return replace(
        power,
        **{name: draw(few) for name in counts},
        attack=attack,
        form=draw(switch),
        ratings=draw(st.dictionaries(st.just("brawn"), st.integers(-6, 7))),
        against=draw(st.dictionaries(NAMES, modifier, max_size=2)),
        gives=draw(st.dictionaries(scope, modifier, max_size=2)),
        uses=uses,
        per=per,
    )


@st.composite
def supers(draw):
    disciplines = {name: draw(st.integers(0, 5)) for name in draw(several(NAMES))}
    discipline, modifier = st.sampled_from([None, *disciplines]), st.integers(-3, 3)
    attack = st.builds(Attack, NAMES, st.sampled_from(ATTRIBUTES), discipline, modifier)
    attacks = draw(several(attack, lambda one: fold(one.label)))
    targets = st.sampled_from(["defense", "attack", "aim", *(one.label for one in attacks)])
    bonuses = st.dictionaries(targets, modifier, max_size=2)
    powers = draw(several(powers_with(attack, bonuses), lambda one: fold(one.name)))
    quirks = st.lists(st.builds(Quirk, NAMES, st.integers(1, 2)), max_size=2).map(tuple)
    return Super(
        **shared(draw, "aim"),
        attributes={name: draw(st.integers(-6, 7)) for name in ATTRIBUTES},
        disciplines=disciplines,
        gifts=draw(quirks),
        faults=draw(quirks),
        powers=tuple(powers),
        usual=draw(st.sampled_from(["", *(one.name for one in powers if one.attack)])),
        side=draw(st.sampled_from([None, *SIDES])),
        perks=tuple(draw(several(NAMES))),
        attacks=tuple(attacks),
        defense=Defense(draw(discipline), draw(modifier)),
        track=draw(st.sampled_from([(4, 3, 1, 1, 1), (0, 1, 0, 1, 0), (9, 2, 0, 0, 1)])),
        wounds=(0, draw(st.integers(0, 1)), 0, 0, 0),
        fudge_points=draw(st.integers(0, 3)),
        prices=dict.fromkeys(list(disciplines)[:1], 20),
    )


TRAIT_NAMES = st.builds("{}{}".format, st.sampled_from(WORDS[:20]), st.just("") | NAMES).filter(
    lambda name: not re.search(r"[=,]|[+-] ?\d+$", name)
)


@st.composite
def fudge_characters(draw):
    names, modifier = [name.capitalize() for name in draw(several(TRAIT_NAMES))], st.integers(-3, 3)
    attributes = {name: draw(st.integers(-6, 7)) for name in ("Brawn", *names[:1])}
    trait = st.sampled_from(["Brawn", *names])
    factor = st.builds(Factor, st.just("") | trait, modifier)
    attack = st.builds(Attack, NAMES, trait, odf=factor)
    bonuses = st.dictionaries(st.sampled_from(["odf", "ddf", "brawn"]), modifier, max_size=2)
    return FudgeCharacter(
        **shared(draw, "brawn"),
        attributes=attributes,
        skills={
            name: draw(st.integers(-6, 7)) for name in names if not same_name(name, attributes)
        },
        scale=draw(st.integers(-9, 9)),
        experience=draw(st.integers(0, 9)),
        ladder=draw(st.sampled_from(["standard", "very-good"])),
        gifts=tuple(draw(st.lists(st.builds(Quirk, NAMES), max_size=2))),
        powers=tuple(draw(several(powers_with(attack, bonuses), lambda one: fold(one.name)))),
        attacks=tuple(draw(several(attack, lambda one: fold(one.label)))),
        defense=Defense(draw(st.none() | trait), ddf=draw(st.none() | factor)),
        wounds=(draw(st.integers(0, 3)), 0, 0, 0, 0),
    )


@st.composite
def adventurers(draw):
    return Adventurer(
        **shared(draw, "wis"),
        character_class=draw(
            st.sampled_from(["", "Magic-User", "Agent 7"]) | NAMES.map(parse_class)
        ),
        level=draw(st.integers(1, 99)),
        background=draw(st.just("") | NAMES),
        scores={ability: draw(st.integers(3, 18)) for ability in ABILITIES},
        bleeds=tuple(draw(st.lists(st.builds(Bleed, st.just("wis"), NAMES), max_size=1))),
    )


@given(st.lists(supers() | adventurers() | fudge_characters(), min_size=1, max_size=2))
@settings(max_examples=70, phases=[Phase.generate])  # Shrinking these takes minutes.
def test_odd_characters_come_back_the_same(drawn):
    party = []
    for one in drawn:
        with suppress(GmError):  # Two bonuses may name one target, or two forms be on.
            party.append(normalized(one))
    for write in (as_text, as_markdown, as_csv) if party else ():
        assert characters(write(party).encode()) == party, write.__name__
