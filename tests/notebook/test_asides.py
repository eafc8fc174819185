"""One rule says what players read of a public note, and of an imported sheet's notes."""

import json

import pytest

PLAYERS_VIEWS = ("status --players", "log --markdown", "log --story")
ASIDES = [
    *("(GM only: dragon)", "GM note: dragon", "**GM**: dragon", "**GM:** dragon", "_GM_: dragon"),
    *("(GM: 1) dragon 2) dragon)", "(GM: a) dragon", "(GM: sly :) dragon)", "(GM: a dragon"),
    *("[DM - dragon]", "{dragon}", "((dragon))", "[it is a dragon]", "(really a dragon)"),
    *("<!-- dragon -->", "<!-- dragon", "%% dragon %%", "||dragon||", "~~dragon~~", "// dragon"),
    *("[spoiler]dragon[/spoiler]", "(for the GM, a dragon)", "GM only a dragon", "GM> dragon"),
    *("Secret: dragon", "SECRET a dragon", "TODO: dragon", "Note to self: dragon", "<- dragon"),
    *("(don't tell them of the dragon)", "Secretly a dragon", "(a dragon; GM: red)"),
]
PLAIN = [
    "The Marigold (a brig) sails at 10:30",
    "They find a secret door in the hidden temple",
    "Wanted: the Shade. Reward: 500 gp",
    "The GM is away on Friday, see https://example.org/dates",
    "The judge really likes Zip :)",
]


def players_read(gm):
    return [entry["text"] for entry in gm("status --players")["entries"]]


def sheet_of(gm, name):
    return json.loads(gm(f"export {name} --format json")["document"])


def imported(gm, tmp_path, notes):
    path = tmp_path / "odo.txt"
    path.write_text(f"Name: Odo\nBrawn: Good\nSpeed: Fair\nNotes: {notes}\n", encoding="utf-8")
    gm(["import", str(path), "--replace"])
    return sheet_of(gm, "odo")


@pytest.mark.parametrize("aside", ASIDES)
def test_an_aside_is_the_gms_in_a_note_and_on_a_sheet(gm, tmp_path, aside):
    reply = gm(["note", "--public", f"A comet is seen. {aside}"])
    assert [reply["players_read"]] == players_read(gm) == ["A comet is seen."]
    assert "for you alone" in reply["notes"][0] and "dragon" in gm.text("note")
    if "; GM" not in aside:  # On a sheet's line, words before the label stay where they are.
        sheet = imported(gm, tmp_path, f"A comet is seen. {aside}")
        assert "dragon" not in sheet.get("notes", "") and "dragon" in sheet["gm_notes"]


@pytest.mark.parametrize("text", PLAIN)
def test_plain_prose_is_public_whole(gm, text):
    assert gm(["note", "--public", text])["notes"] == []
    assert players_read(gm) == [text]


@pytest.mark.parametrize("text", ["A dragon (GM only)", "[GM] a dragon", "(not yet) a dragon"])
def test_a_mark_with_nothing_in_it_covers_the_whole_note(gm, text):
    assert "Noted, for you alone." in gm.text(["note", "--public", text])
    assert players_read(gm) == [] and "[held back]" in gm.text("note")


def test_a_backslash_has_the_last_word(gm):
    assert "read: The door says Private: keep out" in gm.text(
        ["note", "--public", r"The door says Private\: keep out"]
    )
    gm("create Keeper --npc")
    gm("note --public keeper: bows")
    assert players_read(gm) == ["The door says Private: keep out", "bows"]


@pytest.mark.parametrize(
    "written",
    [
        "(public) A comet\na dragon",
        "(public) A comet\n  a dragon",
        "- (public) A comet\n\ta dragon",
        "- (public) A comet\n  (a dragon)",
        "- (public) A comet\n  > a dragon",
        "- (public) A comet\n  Cause: a dragon",
        "- (public) A comet\n- (public) **GM:** a dragon",
        "<!--\n- (public) a dragon\n-->\n- (public) A comet",
        "- maybe %% later\n\n- (public) a dragon\n%%\n- (public) A comet",
        "```\n- (public) a dragon\n```\n- (public) A comet",
        "### GM only\n#### Soon\n- (public) a dragon\n### News\n- (public) A comet",
    ],
)
def test_what_is_typed_around_a_public_note_stays_the_gms(gm, written):
    (gm.root / "notes.md").write_text(f"{written}\n")
    assert players_read(gm) == ["A comet"] and "dragon" in gm.text("note")
    for view in PLAYERS_VIEWS:
        assert "dragon" not in gm.text(view)


def test_a_comment_left_open_is_named(gm):
    gm(["note", "typed here, <!-- covers nothing else"])
    gm("note --public rain")
    with (gm.root / "notes.md").open("a") as file:
        file.write("### Secrets\n")
    gm("note --public fog")
    with (gm.root / "notes.md").open("a") as file:
        file.write("<!-- ideas\n")
    assert "<!-- on line 13" in gm("note --public hail")["notes"][0]
    assert "<!-- on line 13" in gm("check")["notes"][0]
    assert players_read(gm) == ["rain", "fog"]


@pytest.mark.parametrize("form", ["text", "markdown", "csv"])
def test_an_exported_sheets_public_notes_stay_public(gm, tmp_path, form):
    notes = "Tall [by her own account] {and proud}\nMotto: GM: no (really)"
    gm(["edit", "zip", "--notes", notes])
    path = str(tmp_path / "zip.out")
    gm(["export", "zip", "--format", form, "--output", path])
    gm(["import", path, "--replace"])
    assert sheet_of(gm, "zip")["notes"] == notes


def test_undo_leaves_no_indented_line_to_join_the_public_note_above(gm):
    gm("note --public A comet")
    gm("note the cause")
    with (gm.root / "notes.md").open("a") as file:
        file.write("  is a dragon\n")
    assert gm.refused("undo")["code"] == "hand_edit"
    gm("undo --force")
    assert players_read(gm) == ["A comet"]


def test_no_escape_byte_of_a_users_text_reaches_a_document(gm):
    text = "red\x1b[31m \x9b2J \x07bell"
    (gm.root / "notes.md").write_text(f"- (public) **{text}:** {text}\n", encoding="utf-8")
    path = gm.root / "characters" / "zip.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"notes": text}))
    gm(["roll", "zip", "aim", "--note", text])
    documents = [gm(line)["markdown"] for line in ("log --markdown", "log --markdown --story")]
    for form in ("text", "markdown", "csv", "json", "html"):
        documents.append(gm(f"export zip --format {form}")["document"])
    for document in documents:
        assert "bell" in document and not set(document) & set("\x1b\x9b\x07")
    assert sheet_of(gm, "zip")["notes"] == text


def test_an_aside_typed_into_a_sheets_public_words_is_pointed_out_once(gm):
    def notes(*words):
        return " ".join(gm(list(words)).get("notes", []))

    assert "Players read '(GM: a robot)'" in notes("edit", "brick", "--notes", "Big (GM: a robot)")
    assert "Players read" not in notes("edit", "brick", "aim=good")
    assert "'(really soft)'" in notes("power", "brick", "Rock", "--text", "Hard (really soft)")
    assert "Players read" not in notes("edit", "baron", "--notes", "Thin (GM: a ghost)")
    assert "'(GM: a ghost)'" in notes("edit", "baron", "--pc", "--force")
