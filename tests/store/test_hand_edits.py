"""A slip in a file that is edited by hand gets its true cause and its line."""

import pytest

SLIPS = {
    "a comma after the last item": '{\n"a": 1,\n\n}',
    "curly quotes": "{\n\u201ca\u201d: 1}",
    "single quotes": "{\n\"a\": 'b'}",
    "a comment": '{\n"a": 1 // why\n}',
    "rich text": "\n{\\rtf1\\ansi}",
    "a backslash": '{\n"a": "C:\\games"}',
    "past the end of its line": '{\n"a": "b\n}',
    "a tab in a text": '{\n"a": "b\tc"}',
    "no-break": '{\n\u00a0"a": 1}',
    "a plus sign": '{\n"a": +1}',
}


@pytest.mark.parametrize("cause", SLIPS)
@pytest.mark.parametrize(
    ("path", "line"), [("characters/zip.json", "wound zip hurt"), ("session.json", "karma white")]
)
def test_a_slip_is_named_and_nothing_changes(gm, path, line, cause):
    (gm.root / path).write_text(SLIPS[cause], encoding="utf-8")
    message = gm.refused(line)["message"]
    assert f"{path}, line 2" in message and cause in message
