"""Sheets edited by hand, and the stored formats."""

import json
import shutil

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.core.errors import GmError
from gmtool.store.migrations import FORMAT
from gmtool.store.sheets import character_from, dump_sheet, parse_sheet, sheet_schema
from tests.gm import FIXTURES, PROJECT, Gm

SAMPLES = sorted((PROJECT / "sample_characters").glob("*.json"))
CLEAN = '{\n"name": "Señor", "attributes": {"aim": "Great"},\n"disciplines": {"Cook": "Student"}}'


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("{", '{"format": 1.0,', 1).encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace('"Great"', "2").encode(),
        CLEAN.replace('"Great"', "2.0").encode(),
        CLEAN.replace('"Great"', '" +2 "').encode(),
        b'{" NAME ": " Se\\u00f1or ", "Format": "1", "GAME": "SuperFudge ", "Role": "PC", '
        b'"Attributes": {"AIM ": " great"}, "disciplines": {" Cook": "STUDENT"}}',
    ],
)
def test_a_sheet_loads_however_it_was_saved(data):
    assert parse_sheet(data, "x") == parse_sheet(CLEAN.encode(), "x")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"name": "Al",\n\n"role" "pc"}', "line 3"),
        ('{"name": "Al", "atributes": {}}', "Did you mean attributes"),
        ('{"name": "Al", "attributes": {"brwan": 1}}', "attributes: there is no key 'brwan'"),
        ('{"name": "Al", "name": "Bo"}', "twice"),
        ('{"name": "Al", "NAME": "Bo"}', "twice"),
        ('{"name": "Al", "attributes": {"speed": 1, "Quickness": 2}}', "twice"),
        ('{"name": "Al", "disciplines": {"Cook": 1, "cook": 2}}', "twice"),
        ('{"name": "Al", "attributes": {"aim": true}}', "attributes.aim"),
        ('{"name": "Al", "attributes": {"aim": 1.5}}', "attributes.aim"),
        ('{"name": "Al", "attributes": {"aim": "Grate"}}', "Did you mean Great"),
        ('{"name": "Al", "wounds": {"hurt": 4}}', "wounds"),
        ('{"name": "Al", "attacks": [{"discipline": "Cook"}]}', "attacks"),
        ('{"name": "Al", "powers": [{"name": "X", "bonuses": {"luck": 1}}]}', "bonuses"),
        ('{"name": "Al", "gifts": "Rich"}', "gifts: this must be a list"),
        ('{"name": "Al", "game": "ll", "scores": {"dex": 81}}', "scores.dex"),
        ('{"name": "Al", "game": "chess"}', "game"),
        ('{"name": "Al", "format": 99}', "format 99"),
        ('{"name": "A\\u001b"}', "control"),
        ("{}", "name"),
        ("[]", "object"),
        ("", "line 1"),
        pytest.param("[" * 100_000, "deeply", id="deep"),
        pytest.param(" " * 1_000_001, "1 MB", id="large"),
    ],
)
def test_a_fault_is_named_by_file_and_field(gm, text, said):
    gm.sheet("al").write_text(text)
    for line in ("wound al hurt", "check"):
        error = gm.refused(line)
        assert "characters/al.json" in error["message"]
        assert said in f"{error['message']} {error['hint']}"


def test_a_broken_sheet_stops_no_one_else(fight):
    fight.sheet("zip").write_text("{")
    for line in ("list", "status", "roll party aim", "round shade=baron", "session end"):
        assert "zip.json" in " ".join(fight(line)["notes"]), line
    for line in ("attack shade baron", "create Al", "fight next", "fight remove zip", "remove zip"):
        fight(line)
    fight("undo")
    assert fight.sheet("zip").read_text() == "{"


def test_a_sheet_is_found_though_its_file_has_another_name(gm):
    gm.sheet("my hero").write_text('{"name": "Captain Kelp"}')
    gm("wound kelp hurt")
    assert json.loads(gm.sheet("my hero").read_text())["wounds"]["hurt"] == 1


def test_an_unchanged_sheet_keeps_its_layout(gm):
    gm.sheet("senor").write_bytes(CLEAN.encode("utf-16"))
    gm("attack senor zip --dice total:9")
    assert gm.sheet("senor").read_bytes() == CLEAN.encode("utf-16")


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_the_samples_fit_the_schema_and_round_trip(path):
    jsonschema.validate(json.loads(path.read_text()), sheet_schema())
    character = parse_sheet(path.read_bytes(), path.name)
    assert parse_sheet(dump_sheet(character), path.name) == character


def test_the_schema_refuses_a_misspelled_key():
    jsonschema.validate({"name": "Al"}, sheet_schema())
    for sheet in ({"name": "Al", "atributes": {}}, {"name": "Al", "attributes": {"brwan": 1}}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(sheet, sheet_schema())


KEYS = st.sampled_from(
    [
        "name",
        "game",
        "attributes",
        "disciplines",
        "gifts",
        "powers",
        "attacks",
        "defense",
        "track",
        "wounds",
        "effects",
        "scores",
        "bleeds",
        "prices",
        "bonuses",
        "aim",
        "hurt",
        "str",
        "label",
        "points",
        "on",
        "rounds",
        "ability",
        "ll",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | KEYS,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=600)
@given(st.dictionaries(KEYS, VALUES, max_size=2))
@pytest.mark.slow
def test_any_json_gives_a_character_or_our_error(fields):
    try:
        character = character_from({"name": "Al", **fields}, "x.json")
    except GmError as error:
        assert error.message.startswith("x.json")
    else:
        assert parse_sheet(dump_sheet(character), "x.json") == character


@pytest.mark.parametrize("file", ["gmtool.json", "session.json", "fight.json"])
def test_a_newer_format_is_refused_untouched(fight, file):
    (fight.root / file).write_text('{"format": 99, "novelty": true}')
    assert fight.refused("round shade=baron")["code"] == "newer_format"


def test_a_broken_fight_can_be_ended(fight):
    (fight.root / "fight.json").write_text("{")
    assert "fight end --force" in fight.refused("status")["hint"]
    fight("fight end --force")
    assert fight("status")["round"] is None


def test_every_stored_file_carries_its_format(fight):
    fight("karma white")
    for path in fight.root.rglob("*.json*"):
        documents = path.read_text().splitlines() if path.suffix == ".jsonl" else [path.read_text()]
        assert all(json.loads(text)["format"] == FORMAT for text in documents), path


def test_a_format_1_campaign_opens_whole(tmp_path):
    """The fixture is as that release wrote it, and is never regenerated."""
    gm = Gm(shutil.copytree(FIXTURES / "format-1", tmp_path / "old"))
    gm("check")
    assert gm("config")["settings"]["budget"] == "12/10/0"
    assert gm("show borin")["bleeds"] == [{"ability": "str", "until": "dawn"}]
    assert gm("show brick")["powers"][0]["gm_downside"] == "Softens in salt water"
    assert (gm.fighter("Brick")["carry"], gm.fighter("Guard")["hidden"]) == (-1, True)
    assert gm.fighter("Zip")["effects"][0]["rounds"] == 1
    assert len(gm("log --last 99")["entries"]) == 22
    assert gm("round --cancel")["dice"] == ["The Shade's attack 2/1"]
    blows = gm("karma fail zip")["blows"]
    assert [blow["karma"] for blow in blows].count("white") == 1 and blows[-1]["wound"] is None
    gm("undo 99")
    assert set(gm.files()) == {"gmtool.json"}


def test_a_misspelled_key_hides_no_other_fault(gm):
    sheet = {"name": "Al", "trak": "pc", "role": "x", "attributes": {"aym": 1, "craft": "Grate"}}
    gm.sheet("al").write_text(json.dumps(sheet))
    error = gm.refused("check")
    assert all(
        word in error["message"] + error["hint"] for word in ("trak", "role", "aym", "Grate")
    )


@pytest.mark.parametrize(
    ("fields", "sound"),
    [
        ({"attributes": {"aim": "Grate"}}, False),
        ({"disciplines": {"Law": "Expret"}}, False),
        ({"track": "thugg"}, False),
        ({"attributes": {"aim": "great", "craft": "Legendary+2", "brawn": 1}}, True),
        ({"track": "2/1/1/1/0", "disciplines": {"Law": "Super Master"}}, True),
    ],
)
def test_the_schema_knows_the_words(fields, sound):
    validator = jsonschema.Draft202012Validator(sheet_schema())
    assert validator.is_valid({"name": "Al", **fields}) is sound


def test_several_faults_in_a_sheet_are_listed_together(gm):
    gm.sheet("al").write_text(
        '{"name": "Al", "attributes": {"aim": "Suberb"}, "disciplines": {"Cook": "Expret"}}'
    )
    error = gm.refused("check")
    assert "Suberb" in error["message"] and "Did you mean Expert" in error["hint"]
