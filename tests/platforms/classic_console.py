"""Runs gmtool on this process's Windows console, then prints its text and colors as JSON."""

import ctypes
import json
import msvcrt
import subprocess
import sys
from ctypes import wintypes
from pathlib import Path

CELLS = 80 * 24
# Line ends and wrapping are handled, and escape codes are not.
CLASSIC_MODE = 3

kernel = ctypes.WinDLL("kernel32")
with Path("CONOUT$").open("w") as console:
    handle = wintypes.HANDLE(msvcrt.get_osfhandle(console.fileno()))
    assert kernel.SetConsoleMode(handle, CLASSIC_MODE)
    subprocess.run([sys.executable, "-m", "gmtool", *sys.argv[1:]], stdout=console, stderr=console)
    text, colors = ctypes.create_unicode_buffer(CELLS + 1), (wintypes.WORD * CELLS)()
    count = wintypes.DWORD()
    assert kernel.ReadConsoleOutputCharacterW(handle, text, CELLS, 0, ctypes.byref(count))
    assert kernel.ReadConsoleOutputAttribute(handle, colors, CELLS, 0, ctypes.byref(count))
print(json.dumps([text.value, sorted(set(colors[: count.value]))]))
