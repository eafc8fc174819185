"""Bytes as text."""

import pytest

from gmtool.core.errors import GmError
from gmtool.core.text.decoding import decode

WESTERN = ["Zoë\n", " - Renée\n\n", "create +1 ±2°\n", "Name,Aim\r\nSeñor O’Hara,1\r\n"]
OTHERS = ["Name: Иван\nAim: Good\n", "# coding: cp1252 é\n", "╔" + "═" * 70, "太郎 🎲", "→", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", WESTERN + OTHERS)
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    assert decode(text.encode(encoding), "It") == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", WESTERN)
def test_what_windows_saves_without_a_mark(text, encoding):
    assert decode(text.encode(encoding), "It") == text


@pytest.mark.parametrize("data", [b"\x81\x8d\x8f", "- François!\n".encode("mac-roman")])
def test_what_fits_no_encoding_is_refused(data):
    with pytest.raises(GmError, match="isn't text"):
        decode(data, "It")
