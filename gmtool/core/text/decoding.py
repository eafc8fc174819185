"""Bytes as text, however they were saved."""

from gmtool.core.errors import GmError

# Chance almost never makes valid UTF-8 or a byte-order mark, which utf_16 and utf_32 must have.
CERTAIN = ("utf_32", "utf_16", "utf_8", "ascii")
_WINDOWS_ANSI = "cp1252"
_WITHOUT_A_MARK = ("utf_16_le", "utf_16_be")


def encoding_of(data: bytes) -> str | None:
    """The likeliest encoding, or None for what isn't text. One not in CERTAIN is a guess."""
    from charset_normalizer import from_bytes  # Slow to import, and a plain roll reads no file.

    # A sheet is full of signs and numbers, which the usual threshold takes for a wrong reading.
    # This one turns down little but the zero bytes of UTF-16, and a short sample shows those.
    matches = from_bytes(
        data,
        cp_isolation=[*CERTAIN, _WINDOWS_ANSI, *_WITHOUT_A_MARK],
        threshold=3.0,
        steps=1,
        chunk_size=64,
        preemptive_behaviour=False,
    )
    # The library's own favorite won't do: it reads "Name: Иван" in UTF-8 as Windows-1252.
    for encoding in (*CERTAIN, _WINDOWS_ANSI):
        if any(encoding in match.could_be_from_charset for match in matches):
            return encoding
    # Almost any bytes pass for UTF-16, as a jumble of Chinese characters.
    return next((match.encoding for match in matches if "Basic Latin" in match.alphabets), None)


def decode(data: bytes, label: str, encoding: str | None = None) -> str:
    """The text without its byte-order mark, in `encoding` or else in the likeliest one."""
    encoding = encoding or encoding_of(data)
    if encoding is None:
        raise not_text(label)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise not_text(label) from None


def not_text(label: str) -> GmError:
    message = f"{label} isn't text: it is a binary file, or in another encoding."
    return GmError("bad_file", message, "Save it as plain text, in UTF-8.")
