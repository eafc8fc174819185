import io
import json
from contextlib import redirect_stdout

import pytest

from gmtool.cli.invocation import Invocation
from gmtool.cli.table_prompt.runner import LineRunner


@pytest.fixture
def typed(gm):
    """Runs a line as the table prompt does, and gives its JSON answer."""

    def run(line):
        with redirect_stdout(io.StringIO()) as out:
            LineRunner(Invocation(str(gm.root), as_json=True)).run(line)
        answer = json.loads(out.getvalue())
        return answer.get("data") or answer["error"]

    return run
