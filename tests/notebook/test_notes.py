"""`note`: what is jotted down comes back as it was, to the GM alone unless she says otherwise."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.store.notes import Jotting, clean_note, note_lines, parse_notes


def texts(gm, line="note"):
    return [entry["text"] for entry in gm(line)["entries"]]


def notes_file(gm):
    return gm.root / "notes.md"


def test_notes_are_listed_with_their_subject_and_game_session(gm):
    gm("note the mayor knows about the ship")
    gm("session end")
    gm("note --public shade: owes the Baron a favor")
    assert gm("note")["entries"] == [
        {"text": "the mayor knows about the ship", "about": None, "session": 1, "public": False},
        {"text": "owes the Baron a favor", "about": "The Shade", "session": 2, "public": True},
    ]
    assert (
        notes_file(gm)
        .read_text(encoding="utf-8")
        .endswith(
            "## Game session 1\n\n- the mayor knows about the ship\n\n"
            "## Game session 2\n\n- (public) **The Shade:** owes the Baron a favor\n"
        )
    )


def test_reading_gives_the_latest_hers_or_a_search(gm):
    for number in range(12):
        gm(f"note clue {number}")
    gm("note zip: saw the Shíp leave")
    assert (len(texts(gm)), gm("note")["earlier"]) == (10, 3)
    assert texts(gm, "note --last 2") == ["clue 11", "saw the Shíp leave"]
    for line in ("note zip:", "note zi:", "note --find ship", "note --find leave SHIP", "show zip"):
        assert texts(gm, line) == ["saw the Shíp leave"], line
    assert "saw the Shíp leave" in gm.text("show zip")
    assert texts(gm, "note brick:") == texts(gm, "note --find clue zip:") == []
    assert "Zip" in gm.refused("note zap:")["hint"]


@pytest.mark.parametrize(
    ("line", "about", "text"),
    [
        ("todo: buy dice", None, "todo: buy dice"),
        ("bar: has a back door", None, "bar: has a back door"),
        ("@bar: has a back door", "Baron", "has a back door"),
        ("the shade: limps", "The Shade", "limps"),
        ("party: too rich", None, "party: too rich"),
        ("at 10:30 they sail", None, "at 10:30 they sail"),
        ("shade is at: the docks", None, "shade is at: the docks"),
        ("things to buy:", None, "things to buy:"),
        ("t2: has the key", "Thug 2", "has the key"),
        ("thug: can be bribed", "Thug", "can be bribed"),
    ],
)
def test_a_word_before_a_colon_is_a_character_only_if_it_names_one(fight, line, about, text):
    fight(f"note {line}")
    (entry,) = fight("note")["entries"]
    assert (entry["about"], entry["text"]) == (about, text)


@pytest.mark.parametrize(
    "text",
    [
        """he said "don't" # twice -- or --public, \\ or --json""",
        "# 3 is   the key",
        '"all in quotes"',
        "-2 to morale",
        "- a dash",
        "(public) is only a word here",
        "**Nobody:** isn't a subject",
        "[bold red]markup[/] <b>and tags</b>",
    ],
)
def test_at_the_table_prompt_the_rest_of_the_line_is_text(gm, typed, text):
    typed(f"note {text}")
    typed(f"gmtool note --public {text}")
    assert [(e["text"], e["about"], e["public"]) for e in gm("note")["entries"]] == [
        (text, None, False),
        (text, None, True),
    ]
    assert text in gm.text("note")


def test_options_come_before_the_text(gm, typed):
    assert "options come first" in gm("note he hates --public places -x")["notes"][0]
    assert gm("note")["entries"][0] == {
        "text": "he hates --public places -x",
        "about": None,
        "session": 1,
        "public": False,
    }
    assert typed("note --pubic oops")["hint"] == "Did you mean --public?"
    assert typed("note -- --odd start")["entries"][0]["text"] == "--odd start"
    assert len(typed('note --find "odd start"')["entries"]) == 1


@given(st.lists(st.text(" \n\\-*+#(<>=|_.:1ab", min_size=1) | st.text(min_size=1), max_size=4))
def test_any_text_reads_back_from_the_file(typed_texts):
    whole, notes = "", []
    for at, text in enumerate(typed_texts):
        name = "Zip" if at % 3 == 1 else ""
        notes.append(Jotting(clean_note(f"{text}x"), at // 2 + 1, at == 2, name, name))
        whole += note_lines(whole, notes[-1]) + "\n"
    assert parse_notes(whole) == notes


def test_her_edits_survive_new_notes_and_undo(gm):
    gm("note --public the ship sails")
    edited = notes_file(gm).read_text(encoding="utf-8").replace("sails", "sails\n  at dawn")
    edited += "  - but is a decoy\nand so is the cart\n\n### Rumors\n\nA wolf\nwas seen.\n"
    notes_file(gm).write_bytes(edited.replace("\n", "\r\n").encode("utf-16"))
    before = notes_file(gm).read_bytes()
    gm("note one more")
    assert [(e["text"], e["public"]) for e in gm("note")["entries"]] == [
        ("the ship sails\nat dawn", True),
        ("but is a decoy", False),
        ("and so is the cart", False),
        ("A wolf\nwas seen.", False),
        ("one more", False),
    ]
    gm("undo")
    assert notes_file(gm).read_bytes() == before
    gm("redo")
    assert texts(gm)[-1] == "one more"


def test_notes_follow_a_renaming_and_its_undo(gm):
    gm("note zip: fears dogs")
    gm("edit zip --rename Zap")
    gm("note zap: and cats")
    gm("create Zip --npc")
    assert texts(gm, "note zap:") == ["fears dogs", "and cats"]
    assert texts(gm, "note zip:") == []
    gm("undo 3")
    assert gm("note zip:")["entries"][0]["about"] == "Zip"
    gm("remove zip")
    assert texts(gm, "note zip:") == ["fears dogs"]


def test_the_journal_keeps_only_the_new_note(gm):
    lines = "".join(f"- an old clue, number {number}\n" for number in range(5000))
    notes_file(gm).write_text(f"## Game session 1\n\n{lines}", encoding="utf-8")

    def history_size():
        return sum(p.stat().st_size for p in (gm.root / ".gmtool").rglob("*") if p.is_file())

    before = history_size()
    gm("note a new clue")
    gm("undo")
    assert history_size() - before < 5000 and gm("note")["earlier"] == 4990


def test_a_file_that_isnt_text_is_left_alone_and_stops_nothing_else(gm):
    notes_file(gm).write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)))
    assert gm.refused("note hello")["code"] == "bad_file"
    assert "notes.md" in gm("status")["notes"][0] and gm("show zip")["name"] == "Zip"
    assert "notes.md" in gm.refused("check")["message"]
    kept = gm("check --repair")["repaired"][0]["kept"]
    assert (gm.root / kept).read_bytes().startswith(b"\x89PNG") and gm("note hello")
    notes_file(gm).write_text("<!-- gmtool notes, format 99 -->\n", encoding="utf-8")
    assert gm.refused("note hello")["code"] == "newer_format"
    assert gm.refused(["note", " "])["code"] == "bad_value"


def test_a_line_that_names_a_character_and_her_traits_still_rolls(gm, typed):
    gm(["create", "Count Orlok", "--npc"])
    gm("create Notebook --npc")
    for line in ("count orlok brains", "count brains +1 vs good", "note aim --secret"):
        assert typed(line)["rolls"][0]["name"] in ("Count Orlok", "Notebook"), line
    assert typed("count orlok blood 3/5")["counters"][0]["owner"] == "Count Orlok"
    assert typed("count chase 0/5")["counters"][0]["owner"] is None
    gm("fight start zip")
    gm("fight add 'Encounter Bot' --new")
    assert typed("encounter aim")["rolls"][0]["name"] == "Encounter Bot"
    assert typed("note aim for the knees")["entries"][0]["text"] == "aim for the knees"


@pytest.mark.parametrize(
    "line",
    [
        "- (public) A comet (GM: a dragon) is seen",
        "- [Public] A comet <!-- a dragon --> is seen",
        "- (public) A comet is seen\n  GM: a dragon",
        "- (public) A comet is seen (gm: a (red) dragon)",
    ],
)
def test_an_aside_in_a_public_note_stays_the_gms(gm, line):
    (gm.root / "notes.md").write_text(f"{line}\n")
    assert "dragon" in gm.text("note")
    for view in ("status --players", "log --markdown", "log --story"):
        assert "A comet is seen" in gm.text(view) and "dragon" not in gm.text(view)
