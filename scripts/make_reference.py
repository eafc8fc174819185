"""Write the manual's reference pages from the code, so that the two can't disagree."""

import json
from pathlib import Path

from gmtool.cli import help as command_help
from gmtool.cli.registry import TASKS
from gmtool.render.rules import RULINGS
from gmtool.store.sheets import sheet_schema

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by scripts/make_reference.py. Change the code, then run it. -->"


def commands_page() -> list[str]:
    parts = [
        "# Commands",
        NOTICE,
        "`gmtool help COMMAND` has a command's examples, and `gmtool COMMAND --help` its options. "
        "[The command line](command-line.md) has what holds for all of them.",
    ]
    for task, names in TASKS.items():
        lines = (f"- `{name}`: {command_help.summary(name)}" for name in names)
        parts += [f"## {task}", "\n".join(lines)]
    return parts


def rules_page() -> list[str]:
    return [
        "# Rulings",
        NOTICE,
        "These are our choices where the games are silent or unclear. `gmtool rules R11` prints "
        "one. `gmtool rules` also has the games' own tables, in which only the `henchman` and "
        "`thug` tracks are ours.",
        "\n".join(f"- **R{number}** {text}" for number, text in RULINGS.items()),
    ]


def pages() -> dict[str, str]:
    return {
        "reference/commands.md": "\n\n".join(commands_page()) + "\n",
        "reference/rules.md": "\n\n".join(rules_page()) + "\n",
        # A sheet's "$schema" may point here, so it stays where it was released.
        "sheet.schema.json": json.dumps(sheet_schema(), indent=2) + "\n",
    }


if __name__ == "__main__":
    for file_name, text in pages().items():
        (DOCS / file_name).write_text(text, encoding="utf-8")
