"""The `import` command: what it saves, what it says, and what it refuses."""

import io
import json
from pathlib import Path

import pytest

from gmtool.formats.read.limits import MAX_BYTES
from tests.formats.sheets import INPUTS


def written(text, name="sheet.txt"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def names(gm):
    return [one["name"] for one in gm("list")["characters"]]


def test_several_files_are_one_undo_step(empty):
    empty(["import", INPUTS / "ll-wiki.txt", INPUTS / "roster-excel.csv"])
    assert len(names(empty)) == 5
    assert empty("show senor")["attributes"]["speed"] == 3
    empty("undo")
    assert names(empty) == []


def test_one_bad_file_stops_them_all(empty):
    error = empty.refused(["import", INPUTS / "ll-wiki.txt", INPUTS / "bad-score.txt"])
    assert error["exit"] == 1
    assert all(part in error["message"] for part in ("bad-score.txt", "line 4", "DEX", "3–18"))


def test_a_dry_run_tells_all_and_saves_nothing(empty):
    shown = empty.text(["import", "--dry-run", INPUTS / "fudge-classic.txt"])
    for part in ("Pistol Expert", "convention", "Not carried over", "Luck", "Swimming"):
        assert part in shown
    assert max(map(len, shown.splitlines())) <= 80
    assert names(empty) == []


def test_a_pasted_spreadsheet(empty, monkeypatch):
    pasted = "Name\tAim\tRole\r\nZoë\t２\t\r\nMax\t-1\tPC\r\n".encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pasted)))
    data = empty("import - --npc")
    assert data["characters"][0]["attributes"]["aim"] == 2
    assert data["files"] == [{"file": "standard input", "format": "tsv", "skipped": []}]
    assert [(one["name"], one["role"]) for one in data["characters"]] == [
        ("Zoë", "npc"),
        ("Max", "pc"),
    ]


def test_replacing_takes_a_flag_and_says_what_is_lost(gm):
    file = written("Name: BRICK\nBrawn: Poor")
    assert gm.refused(["import", file])["code"] == "duplicate_name"
    assert "--replace" in gm(["import", file, "--dry-run"])["notes"][0]
    [brick] = gm(["import", file, "--replace"])["characters"]
    assert brick["replaced"] and "GM-only" in brick["warnings"][0]["text"]
    assert gm("show brick")["attributes"]["brawn"] == -2
    gm("undo")
    assert gm("show brick")["attributes"]["brawn"] == 3


def test_replacing_reveals_no_new_secret(gm):
    gm("power brick stone --reveal")
    sheet = gm.text("export brick").replace("Softens in salt water", "HUSH")
    [brick] = gm(["import", written(sheet), "--replace"])["characters"]
    assert "HUSH" not in gm.text("export brick --players") + str(brick["public_text"])


def test_replacing_publishes_nothing_that_the_new_sheet_is_silent_about(gm):
    gm("count borin hp 5/8 --secret")
    gm("edit zip --inactive")
    sheets = "Name: Baron\nAim: Great\n\nName: Zip\nAim: Good\n\nName: Borin\nSTR 15\nHP: 3/9"
    gm(["import", written(sheets), "--replace"])
    gm(["import", written('{"name": "Kiln"}'), "--replace"])
    seen = gm.text("status --players")
    assert "Borin" in seen and not any(word in seen for word in ("Baron", "Zip", "Kiln", "hp"))
    gm(["import", written("Name: Baron\nRole: PC\nAim: Great"), "--replace"])
    assert "Baron" in gm.text("status --players")


def test_replacing_ends_what_a_lost_power_gave(gm):
    gm("power brick Wall --new --gives defense=+2")
    gm("use brick wall zip")
    gm(["import", written("Name: Brick\nBrawn: Poor"), "--replace"])
    assert "Wall" not in gm.text("show zip")


def test_a_powers_workings_typed_by_hand(empty):
    text = """Name: Ursa\nAim: Good\nSide: enemy\nPowers
    - Bear: big
      - Nonlethal: yes
      - Bonus: Brawn is Superb, defense +1
      - Attack: Brawn, +1
      - Uses: 2 a fight
      - Form: yes
      - Also: Held: out
      - Heals: slowly
    - Regeneration: fast"""
    [ursa] = empty(["import", written(text)])["characters"]
    bear, regeneration = json.loads(empty.sheet("ursa").read_text())["powers"]
    assert bear["bonuses"] == {"brawn": "Superb", "defense": 1} and bear["also"]["out"]
    assert [bear[key] for key in ("form", "nonlethal", "on", "left")] == [True, True, False, 2]
    assert (bear["text"], regeneration["text"]) == ("big\nHeals: slowly", "fast")
    assert ursa["side"] == "foe" and "slowly" in ursa["warnings"][0]["text"]


def test_replacing_mends_a_broken_sheet(gm):
    gm.sheet("zip").write_text("{")
    gm(["import", written("Name: Zip\nSpeed: Great"), "--replace"])
    assert gm("show zip")["attributes"]["speed"] == 2


def test_replacing_keeps_a_fight_whole(fight):
    fight("wound t1 hurt")
    file = written("Name,Role,Brawn,Track\nThug,NPC,Superb,henchman\nbaron,NPC,Poor,")
    fight(["import", file, "--replace"])
    assert fight("show t1")["attributes"]["brawn"] == 3
    assert fight.boxes("t1") == "0/1/0/0/0"
    assert fight("round baron=t1 t2=baron")["blows"] and fight.fighter("baron")
    fight("check")


@pytest.mark.parametrize(
    ("text", "code"),
    [("Name: Baron\nThief 2\nStr 9", "wrong_game"), ("Name: Thug 2\nAim: Good", "duplicate_name")],
)
def test_replacing_cant_break_a_fight(fight, text, code):
    assert fight.refused(["import", written(text), "--replace"])["code"] == code


def test_a_budget_only_warns(empty):
    empty("config budget 5")
    [one] = empty(["import", written("Name: Ox\nBrawn: Superb")])["characters"]
    assert "spends 15 of 5" in one["warnings"][0]["text"]
    assert names(empty) == ["Ox"]


def test_the_game_comes_from_the_sheet_then_the_flag_then_the_campaign(empty):
    file = written("Name: Ox")
    [one] = empty(["import", "--dry-run", file])["characters"]
    assert one["game"] == "superfudge" and "campaign's" in one["warnings"][0]["text"]
    assert empty(["import", "--dry-run", "--game", "ll", file])["characters"][0]["game"] == "ll"
    refusal = empty.refused(["import", "--game", "superfudge", INPUTS / "ll-generator.txt"])
    assert refusal["code"] == "wrong_game"


def test_json_as_one_sheet_or_a_list(empty):
    sheets = [{"name": "Ox", "attributes": {"brawn": "Great"}}, {"name": "Wat", "class": "Elf"}]
    empty(["import", written(json.dumps(sheets).encode("utf-16"), "two.json")])
    assert [one["game"] for one in empty("list")["characters"]] == ["superfudge", "ll"]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Name: Ox\nThief 2\nStr 19", ["line 3", "STR", "3–18"]),
        ("Brawn: Good", ["line 1", "no name"]),
        ("Name,Aim,Speed\nOx,1,0\n,2,1", ["line 3", "no name"]),
        ("Name,Aim,Gifts\nOx,1,Tall,Kind", ["line 2", "4 cells"]),
        ('Name,Aim,Gifts\nOx,1,"Tall\nWat,2,Kind', ["line 2", "quote"]),
        ("Thugs;;\nRole;Aim;Speed\nNPC;1;0", ["line 2", "Name column"]),
        ("Name,Aim\nOx,1\nox,2", ["line 3", "line 2"]),
        ("Name,Aim,Speed\n", ["no character"]),
        ("Dear diary, nothing happened.", ["no character"]),
        ("", ["empty"]),
        ('{"name": "Ox",\n"attributes": {"aim": }}', ["line 2", "JSON"]),
        ('[{"name": "Ox"}, {"name": "Wat", "hat": 1}]', ["character 2", "hat"]),
        ('{"format": 99, "characters": []}', ["format 99"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", ["binary"]),
        (b"PK\x03\x04\x14", ["workbook"]),
        pytest.param(b"x" * (MAX_BYTES + 1), ["2 MB"], id="too large"),
        pytest.param("Name: Ox\nAim: Good\n" + "and so on\n" * 3000, ["notes"], id="long notes"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(empty, text, parts):
    error = empty.refused(["import", written(text)])
    assert error["exit"] == 1
    assert all(part in error["message"] for part in parts), error["message"]


@pytest.mark.parametrize(
    ("text", "line", "kept"),
    [
        ("Name: Ox\nBrawn: Goood", 2, "Goood"),
        ("Name: Ox\nBrawn: Great (+1)", 2, "Great (+1)"),
        ("Name: Ox\nAim: Good\nAim: Poor", 3, "Aim: Poor"),
        ("Name: Ox\nAim: 1.5", 2, "1.5"),
        ("Name,Aim\nOx,(1)", 2, "(1)"),
        ("Name;Aim\nOx;1,5", 2, "1,5"),
        ("Name: Ox\nThief 2\nStr: +1\nDex 12", 3, "Str: +1"),
        ("Name: Ox\nThief 2\nStr 18/76", 3, "18/76"),
        ("Name: Ox\nClass: Thief\nLevel: high\nStr 9", 3, "high"),
        ("Name: Ox\nDisciplines: Cook Expert, Cook Student", 2, "Cook Student"),
        ("Name: Ox\nPowers\n- Glide: soars\n- Glide: falls", 4, "Glide: falls"),
    ],
)
def test_one_odd_value_is_kept_with_its_line(empty, text, line, kept):
    [one] = empty(["import", written(text)])["characters"]
    [remark] = one["unplaced"]
    assert remark["line"] == line and remark["cause"] and kept in one["gm_notes"]


SHEET = '{"name": "Ox // #1",\n "attributes": {"aim": "Great"}}'


@pytest.mark.parametrize(
    "text",
    [
        "```json\nSHEET\n```",
        "# Ox\n\nHere she is:\n\n```\nSHEET\n```\nEnjoy!",
        "// made on Tuesday\nSHEET // done",
        "# a comment\r\nSHEET",
        "/* two\nlines */ SHEET",
        "Here she is:\nSHEET",
    ],
)
def test_json_among_fences_and_comments(empty, text):
    [one] = empty(["import", written(text.replace("SHEET", SHEET))])["characters"]
    assert (one["name"], one["attributes"]["aim"]) == ("Ox // #1", 2)


def test_fenced_json_keeps_its_line_numbers_and_reports_the_rest(empty):
    text = f'Two:\n```json\n{SHEET}\n```\nand\n```json\n{{"name": "Wat"}}\n```'
    assert "line 8" in empty.refused(["import", written(text.replace('"Wat"', ""))])["message"]
    [file] = empty(["import", written(text)])["files"]
    assert file["skipped"] == [{"line": 1, "text": "Two:"}, {"line": 6, "text": "and"}]
    assert len(names(empty)) == 2


def test_json_in_a_text_sheet_is_only_text(empty):
    empty(["import", written(f"Name: Wat\nAim: Good\n```\n{SHEET}\n```")])
    assert names(empty) == ["Wat"]


def test_the_players_view_of_an_npc_is_refused_as_that(gm, empty):
    gm("export zip baron --players --output seen.json")
    assert "for the players" in empty.refused("import seen.json")["message"]


@pytest.mark.parametrize(
    "words",
    [["old [1]"], ["old [1]/*.*t*", "old [1]/*.md"], ["ol*"], ["**/?.txt", "*/b.md", "old [1]"]],
)
def test_folders_and_patterns_need_no_shell(empty, words):
    Path("old [1]").mkdir()
    for name in ("a.txt", "b.md", ".c.txt", "d.png"):
        written(f"Name: Ox {name}\nAim: Good", f"old [1]/{name}")
    empty(["import", *words])
    assert names(empty) == ["Ox a.txt", "Ox b.md"]


def test_a_campaigns_folder_stands_for_its_sheets(gm, empty):
    empty(["import", gm.root])
    assert names(empty) == names(gm)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "mac-roman") for name in ("Renée", "Jörg Müller")),
        ("Łukasz", "cp1250"),
        ("Иван Петров", "cp1251"),
    ],
)
def test_another_code_page_is_read_once_it_is_named(empty, name, encoding):
    file = written(f"Name,Aim\r\n{name},1\r\n".encode(encoding))
    note = empty(["import", file, "--dry-run"])["notes"][0]
    assert all(part in note for part in ("guess: cp1252", encoding, "--encoding"))
    empty(["import", file, "--encoding", encoding])
    assert names(empty) == [name]


@pytest.mark.parametrize("text", ["Name,Aim\nFrançois,1\n", "Name,Aim\nFrançoise,1\n"])
def test_a_file_that_no_guess_can_read_points_to_the_option(empty, text):
    assert "--encoding" in empty.refused(["import", written(text.encode("mac-roman"))])["hint"]


@pytest.mark.parametrize("name", ["Renée", "Señor O’Hara", "Åsa Müller"])
def test_an_old_encoding_is_guessed_and_called_a_guess(empty, name):
    file = written(f"Name,Aim\r\n{name},1\r\n".encode("cp1252"))
    data = empty(["import", file, "--dry-run"])
    assert data["characters"][0]["name"] == name
    assert all(part in data["notes"][0] for part in ("guess", "cp1252", "--encoding"))


def test_the_gm_can_name_the_encoding(empty):
    files = [written("Name,Aim\n太郎,1".encode("shift-jis")), written("Name,Aim\nZoë,1", "b.csv")]
    assert empty(["import", *files, "--encoding", "shift-jis"])["notes"] == []
    assert names(empty) == ["Zoë", "太郎"]
    for name in ("klingon", "base64", ""):
        assert empty.refused(["import", *files, "--encoding", name])["code"] == "bad_value"


def test_a_script_is_never_taken_for_sheets(empty, monkeypatch):
    script = b"import -\ncreate Ox aim=great brawn=good speed=poor\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(script)))
    assert "found commands" in json.loads(empty.run("play --json").out)["error"]["message"]
    assert names(empty) == []


def test_a_missing_file_or_a_folder(empty):
    assert "no file" in empty.refused("import nowhere.txt")["message"]
    assert "no file" in empty.refused("import *.txt")["message"]
    assert "folder" in empty.refused("import .")["message"]
    assert empty.refused("import")["exit"] == 2


ADVENTURER = "Name: Tam\nClass: Thief 2\nStr 9 Dex 16 Con 11 Int 12 Wis 8 Cha 13\n"


@pytest.mark.parametrize(
    ("text", "counters", "kept"),
    [
        ("HP: 9/11\nXP: 2,400\nGold: 35 gp", "hp 9/11, xp 2400, gold 35", ""),
        ("Max HP: 6\nHit points: 4\nMoney: 12 gp", "hp 4/6, gold 12", ""),
        ("AC 7; hp 11; #AT 1", "hp 11/11", "AC 7; hp 11; #AT 1"),
        ("Experience: 1200/2500", "xp 1200", "Experience: 1200/2500"),
        ("HP: 2d6\nGold: 12.5\nMoney: 30 sp", "", "HP: 2d6\nGold: 12.5\nMoney: 30 sp"),
        ("Retainers\nBob: AC 7; hp 4", "", "Retainers\nBob: AC 7; hp 4"),
        ("GM notes: hp 3", "", "hp 3"),
    ],
)
def test_import_reads_hit_points_experience_and_gold(gm, tmp_path, text, counters, kept):
    (tmp_path / "here" / "tam.txt").write_text(ADVENTURER + text, encoding="utf-8")
    assert not counters or counters.replace(", ", " · ") in gm.text("import tam.txt --dry-run")
    gm("import tam.txt")
    assert gm("show tam").get("gm_notes", "") == kept
    assert counters.replace(", ", " · ") in gm.text("count tam")
    assert bool(gm("count tam")["counters"]) == bool(counters)


def test_replacing_a_sheet_keeps_the_counters_that_it_doesnt_give(gm, tmp_path):
    gm("create Tam --game ll")
    gm("count tam hp 1/4")
    gm("count tam torches 2")
    (tmp_path / "here" / "tam.txt").write_text(f"{ADVENTURER}HP: 9", encoding="utf-8")
    gm("import tam.txt --replace")
    assert gm.text("count tam") == "Tam: hp 9/9 · torches 2\n"
