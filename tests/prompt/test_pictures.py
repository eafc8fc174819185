import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.gm import PROJECT

pytestmark = pytest.mark.slow


def test_the_script_draws_real_output_with_nothing_to_fetch(tmp_path):
    script = PROJECT / "scripts" / "make_pictures.py"
    subprocess.run([sys.executable, script, tmp_path / "out"], check=True, capture_output=True)
    shown = {"attack": "Margin", "round": "Burning wheel goes off", "wizard": "[Great]"}
    for name, words in shown.items():
        svg = (tmp_path / "out" / f"{name}.svg").read_text(encoding="utf-8")
        assert words in "".join(ElementTree.fromstring(svg).itertext()).replace("\u00a0", " ")
        assert "href" not in svg and "url(" not in svg
