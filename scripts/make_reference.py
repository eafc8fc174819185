"""Write the manual's reference pages from the code, so that the two can't disagree."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from gmtool.cli import help as command_help
from gmtool.cli.registry import TASKS
from gmtool.render.rules import RULINGS, topics
from gmtool.store.sheets import sheet_schema

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by scripts/make_reference.py. Change the code, then run it. -->"
TITLES = {"ll": "Labyrinth Lord", "ladder": "The ladder"}


def table(rows: Iterable[Sequence[str]]) -> str:
    header, *body = ([cell.replace("|", "\\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body))


def commands_page() -> list[str]:
    parts = [
        "# Commands",
        NOTICE,
        "`gmtool help COMMAND` prints the same. [The command line](command-line.md) has what "
        "holds for all of them: names, real dice, `--json`, `--seed` and `--campaign`.",
    ]
    for task, names in TASKS.items():
        parts.append(f"## {task}")
        for name in names:
            parts += [f"### {name}", f"`{command_help.usage(name)}`"]
            parts.append(" ".join([command_help.summary(name), *command_help.details(name)]))
            parts.append("\n".join(["```sh", *command_help.examples(name), "```"]))
            panels = command_help.option_panels(name).values()
            if options := [(f"`{flag}`", text) for panel in panels for flag, text in panel]:
                parts.append(table([("Option", "Meaning"), *options]))
    return parts


def rules_page() -> list[str]:
    parts = [
        "# Rules and rulings",
        NOTICE,
        "`gmtool rules TOPIC` prints each section. The sections before the last are the games' "
        "rules, except for the `henchman` and `thug` tracks, which are ours. The rulings are our "
        "choices where the games are silent or unclear.",
    ]
    for topic, build in topics().items():
        parts.append(f"## {TITLES.get(topic, topic.title())}")
        if topic == "rulings":
            parts.append("\n".join(f"- **R{number}** {text}" for number, text in RULINGS.items()))
        else:
            parts += [part if isinstance(part, str) else table(part) for part in build()]
    return parts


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
