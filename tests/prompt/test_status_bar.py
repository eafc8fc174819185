from rich.cells import cell_len

from gmtool.app.campaign.opened import peek
from gmtool.app.status import status
from gmtool.render.status import bar_pieces, bar_rows
from gmtool.store import unlocked


def pieces(gm):
    return bar_pieces(status(peek(str(gm.root))), practice=False)


def test_only_a_changed_sheet_is_parsed_again(gm, monkeypatch):
    pieces(gm)
    parsed, parse = [], unlocked.parse_sheet
    monkeypatch.setattr(
        unlocked, "parse_sheet", lambda data, label: parsed.append(label) or parse(data, label)
    )
    gm("wound zip very hurt")
    assert pieces(gm) == ["No fight", "Bowl 0 white, 0 black", "Very Hurt: Zip"]
    assert parsed == ["characters/zip.json"]


def test_a_crowd_fits_two_rows_with_the_pcs_first(gm):
    gm("fight start thug:9 baron shade zip")
    for name in ("baron", "shade", *(f"t{number}" for number in range(1, 10))):
        gm(f"wound {name} hurt")
    gm("wound zip near death")
    assert pieces(gm)[2:] == ["Down: Zip", "Hurt: The Shade, Thug ×9, Baron"]
    for width in (10, 30, 80):
        rows = bar_rows(pieces(gm), width)
        assert len(rows) <= 2 and all(cell_len(row) < width for row in rows)


def test_the_bar_shows_only_what_matters_now(gm, empty):
    gm("wound baron incapacitated")
    assert "Baron" not in " ".join(bar_pieces(status(peek(str(gm.root))), practice=False))
    empty("config game ll")
    assert "Bowl" not in " ".join(bar_pieces(status(peek(str(empty.root))), practice=False))
    assert "Bowl" not in empty.text("status")
