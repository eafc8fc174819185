"""An export as a document, and the line that says where it went."""

from rich.text import Text

from gmtool.app.sheets.exporting import Export, as_json
from gmtool.core.text.phrases import listed
from gmtool.formats.write.sheets import as_csv, as_markdown, as_text
from gmtool.render.terminal import View

_WRITERS = {"text": as_text, "markdown": as_markdown, "csv": as_csv, "json": as_json}


def export_document(export: Export) -> str:
    if export.format in _WRITERS:
        return _WRITERS[export.format](export.subjects)
    from gmtool.render.sheets.printed import as_html

    return as_html(export)


def exported_view(export: Export, document: str) -> View:
    names = [one.name for one in export.subjects]
    data = {"format": export.format, "names": names, "players": export.players}
    if export.output is None:
        return View(data | {"output": None, "document": document}, document=document)
    whose = "for the players" if export.players else "with any secrets"
    line = Text(f"Wrote {listed(names, most=6)} to {export.output}, {whose}.")
    return View(data | {"output": str(export.output)}, [line])
