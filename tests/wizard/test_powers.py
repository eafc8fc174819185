"""The wizard's screen for powers. Each sheet is held to the one that the one-line form writes."""

import shutil

import pytest

from gmtool.app.campaign.context import Context
from gmtool.cli.wizard.screen import screen_lines
from gmtool.cli.wizard.walk import Walk
from gmtool.cli.wizard.worksheet import open_worksheet
from gmtool.core.errors import GmError
from tests.gm import Gm
from tests.wizard.keys import DOWN, PAGE_DOWN, RIGHT, TAB, USUAL, answers, save, see_row, wizard


class Owl:
    """The wizard open on Owl's powers, with no terminal."""

    def __init__(self, gm):
        self.walk = Walk(open_worksheet(Context(str(gm.root)), ["owl"], None, False))
        self.open("Powers")

    def open(self, title):
        self.walk.turn(self.walk.titles.index(title) - self.walk.at_page)

    def at(self, power, label):
        rows = [(row.group, row.label.strip()) for row in self.walk.page.rows]
        self.walk.revert()
        while step := rows.index((power, label)) - self.walk.at_row:
            self.walk.down() if step > 0 else self.walk.up()
        return self

    def answer(self, *texts):
        for text in texts:
            self.walk.buffer.text = text
            self.walk.enter()
        return self

    @property
    def text(self):
        return "\n".join("".join(s.text for s in line) for line in screen_lines(self.walk, 80, 24))

    def save(self):
        self.walk.sheet.save()


@pytest.fixture
def twin(gm, tmp_path):
    gm("create Owl --discipline Archer=pro --attack bow=aim")
    gm("power owl Glide")
    return Gm(shutil.copytree(gm.root, tmp_path / "twin"))


def both(gm, twin, *lines):
    for line in lines:
        gm(line), twin(line)


def same(gm, twin):
    return gm.sheet("owl").read_bytes() == twin.sheet("owl").read_bytes()


PARTS = [
    ("--form", ["form"], "Form"),
    ("--extra-attacks 2", ["extra", "2"], "Extra attacks"),
    ("--regen 1", ["regen"], "Regeneration"),
    ("--heals 3", ["heals", "3"], "Healing"),
    ("--against fire=+2 --against cold=-3", ["weakness", "fire +2, cold=-3"], "Against"),
    ("--gives defense=+2 --gives aim=-1", ["gift", "defense +2, aim -1"], "Gives others"),
    ("--uses 3/fight --left 1", ["uses", "3", "fight", "1"], "Uses"),
    ("--rounds 4", ["rounds", "4"], "Rounds"),
    ("--attack aim,Archer,+1", ["attack", "aim, archer, +1"], "Attack"),
]
RIDERS = [
    ("--vs spirit", ["vs", "spi"], "Defended with"),
    ("--kind fire", ["kind", "fire"], "Kind"),
    ("--nonlethal", ["non"], "Nonlethal"),
    ("--inflicts Held=out", ["inflicts", "held"], "Inflicts"),
    ("--inflicts Marked", ["inflicts", "Marked"], "Inflicts"),
    ("--also Weak=-2:brawn", ["also", "Weak", "-2", "brawn"], "Also inflicts"),
    ("--also Weak=-2:aim", ["also", "Weak=-2:aim"], "Also inflicts"),
]


@pytest.mark.parametrize(("options", "typed", "label"), PARTS + RIDERS)
def test_each_part_goes_on_and_comes_off(gm, twin, options, typed, label):
    if (options, typed, label) in RIDERS:
        both(gm, twin, "power owl glide --attack aim")
    plain = gm.sheet("owl").read_bytes()
    twin(f"power owl glide {options}")
    Owl(gm).at("Glide", "More").answer(*typed).save()
    assert same(gm, twin)
    owl = Owl(gm).at("Glide", label)
    owl.walk.act("x")
    assert f"  {label}  " not in owl.text
    owl.save()
    assert gm.sheet("owl").read_bytes() == plain


def test_a_ladder_word_sets_an_attribute(gm, twin):
    twin("power owl glide --bonus brawn=legendary+1 --bonus speed=poor --bonus bow=+1")
    Owl(gm).at("Glide", "Bonuses").answer("brawn Legendary+1, bow +1, speed is poor").save()
    assert same(gm, twin)
    assert "Brawn is Legendary+1; Speed is Poor; bow +1" in Owl(gm).text


def test_the_usual_attack_moves_between_powers_and_stored_attacks(gm, twin):
    both(gm, twin, "power owl glide --attack aim")
    owl = Owl(gm).at("Glide", "Attack")
    owl.walk.act("t")
    assert "her usual attack" in owl.text
    owl.save()
    twin("edit owl --usual glide")
    assert same(gm, twin)
    owl = Owl(gm)
    owl.open("Combat")
    owl.walk.act("t")
    owl.save()
    twin("edit owl --usual bow")
    assert same(gm, twin)


def test_a_new_name_carries_the_label_its_bonuses_and_the_usual_attack(gm, twin):
    twin("edit owl --drop glide")
    for one, name in ((gm, "Glide"), (twin, "Swoop")):
        one(f"power owl {name} --attack aim --bonus {name}=+1")
        one(f"power owl Keen --bonus {name}=+2")
        one(f"edit owl --usual {name}")
    Owl(gm).answer("Swoop").save()
    assert same(gm, twin)


@pytest.mark.parametrize("label", ["Power", "Attack"])
def test_what_leans_on_an_attack_goes_with_it(gm, twin, label):
    gm("power owl glide --attack aim --kind fire")
    gm("power owl Keen --bonus glide=+2")
    gm("edit owl --usual glide")
    owl = Owl(gm).at("Glide", label)
    owl.walk.act("x")
    owl.save()
    twin("power owl Keen")
    if label == "Power":
        twin("edit owl --drop glide")
    assert same(gm, twin)


def test_starting_from_someone_elses_power(gm, twin):
    both(gm, twin, "power zip Sting --attack aim,Paramedic --also Dazed=-1 --uses 2/fight --left 0")
    twin("power owl Sting --like zip:sting")
    owl = Owl(gm).at("", "Power")
    assert "Zip: Sting" in owl.walk.suggestions
    owl.answer("zip: st").save()
    assert same(gm, twin)


def test_a_side_is_stored_only_if_her_role_doesnt_give_it(gm, twin):
    for typed, stored in (("bystander", "bystander"), ("ally", "none")):
        owl = Owl(gm)
        owl.open("Name")
        owl.at("", "Side").answer(typed).save()
        twin(f"edit owl --side {stored}")
        assert same(gm, twin)


def test_trying_parts_forgets_no_use_and_switches_nothing(gm, twin):
    both(gm, twin, "power owl glide --bonus aim=+1 --uses 3/session --left 2", "use owl glide")
    owl = Owl(gm).at("Glide", "Uses")
    for step in (-1, -1, -1, 1, 1, 1):
        owl.walk.sideways(step)
    owl.save()
    assert same(gm, twin)


@pytest.mark.parametrize("uses", ["0", "1"])
def test_fewer_uses_than_she_has_spent(gm, twin, uses):
    both(gm, twin, "power owl glide --uses 3/fight --left 1")
    twin(f"power owl glide --uses {uses}")
    Owl(gm).at("Glide", "Uses").answer(uses).save()
    assert same(gm, twin)


def test_uses_spent_and_forms_taken_meanwhile_are_kept_under_a_new_name(gm, twin):
    both(gm, twin, "power owl Mouse --form", "use owl mouse")
    gm("power owl glide --form --uses 3/session --rounds 2")
    owl = Owl(gm).answer("Swoop", "Silent").at("Swoop", "Uses").answer("4")
    gm("use owl glide")
    owl.save()
    powers = [(p["name"], p.get("text"), p["on"], p["left"]) for p in gm("show owl")["powers"]]
    assert powers == [("Swoop", "Silent", True, 3), ("Mouse", None, False, None)]


def test_a_power_made_a_form_gives_way_to_the_form_taken_meanwhile(gm, twin):
    gm("power owl Mouse --form")
    gm("power owl glide --bonus aim=+1 --uses 3/session --on")
    owl = Owl(gm).at("Glide", "More").answer("form")
    gm("use owl mouse")
    owl.save()
    assert [power["on"] for power in gm("show owl")["powers"]] == [False, True]


def test_an_attack_keeps_one_effect_when_both_gave_it_one(gm, twin):
    both(gm, twin, "power owl glide --attack aim")
    owl = Owl(gm).at("Glide", "More").answer("inflicts", "Held")
    gm("power owl glide --also Dazed=-1 --kind cold")
    owl.save()
    twin("power owl glide --inflicts Held=out --kind cold")
    assert same(gm, twin)


def test_what_a_renamed_power_gave_stays_until_it_ends(gm, twin):
    gm("power owl glide --gives defense=+1")
    gm("use owl glide zip")
    Owl(gm).answer("Lift").save()
    assert [effect["name"] for effect in gm("show zip")["effects"]] == ["Lift"]
    gm("use owl lift --off")
    assert "effects" not in gm("show zip")


def test_a_renamed_power_renews_its_own_effects(gm, twin):
    gm("power owl glide --when 'used: Tired=-1, target Cold=-1'")
    gm("use owl glide zip")
    Owl(gm).answer("Lift").save()
    gm("use owl lift zip")
    for name, effect in (("owl", "Tired"), ("zip", "Cold")):
        assert [one["name"] for one in gm(f"show {name}")["effects"]] == [effect]


@pytest.mark.parametrize(
    ("label", "typed", "said"),
    [
        ("More", ["kind"], "Glide has none"),
        ("More", ["regin"], "isn't a part of a power"),
        ("More", ["regen", "12"], "Regeneration can't be '12'"),
        ("More", ["resist", "fire"], "isn't a kind and a number"),
        ("More", ["attack", "wits, +1"], "isn't an attribute"),
        ("More", ["uses", "2", "fight", "3"], "uses left can't be '3'"),
        ("Bonuses", ["defense superb"], "only an attribute takes a word"),
    ],
)
def test_bad_answers_are_explained_with_no_flag(gm, twin, label, typed, said):
    with pytest.raises(GmError, match=said) as refusal:
        Owl(gm).at("Glide", label).answer(*typed)
    assert "--" not in refusal.value.message + refusal.value.hint


def test_a_power_and_a_stored_attack_cant_share_a_name(gm, twin):
    gm("power owl glide --attack aim")
    with pytest.raises(GmError, match="stored attack called Bow"):
        Owl(gm).answer("Bow")
    owl = Owl(gm)
    owl.open("Combat")
    with pytest.raises(GmError, match="Her power Glide"):
        owl.answer("glide")


def test_only_the_power_under_the_cursor_is_unfolded(gm, twin):
    gm("power owl Mouse --form --text Tiny")
    owl = Owl(gm)
    assert "a form" in owl.text and "Tiny" not in owl.text and "Rounds" not in owl.text
    assert "Tiny" in owl.at("Mouse", "Power").text


@pytest.mark.slow
def test_building_an_attack_from_the_suggestions(gm, twin):
    twin("power owl glide --attack brawn --vs brawn --inflicts Held=out")
    twin("edit owl --usual glide --side foe")
    with wizard(gm, "edit owl") as screen:
        screen.keys(DOWN * 3 + RIGHT + PAGE_DOWN * 5 + DOWN * 6 + TAB)
        screen.see("She can attack with it.")
        screen.keys(answers("") + TAB + USUAL)
        see_row(screen, "> ", "Attack", "Brawn")
        screen.keys(answers("", "def", TAB, "inf", TAB))
        screen.see("Held (out)")
        save(screen)
    assert same(gm, twin)


def test_copies_keep_their_uses_of_a_renamed_power(gm, twin):
    gm("power owl glide --gives defense=+1 --uses 2/fight")
    gm("fight start zip owl:2")
    gm(["use", "Owl 1", "glide", "zip"])
    Owl(gm).answer("Lift").save()
    powers = [gm(["show", name])["powers"][0] for name in ("Owl 1", "Owl 2")]
    assert [(power["name"], power["left"]) for power in powers] == [("Lift", 1), ("Lift", 2)]
