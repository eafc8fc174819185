"""`export`: sheets for printing, posting or a spreadsheet."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from gmtool.app.campaign.naming import find
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import Players, Words, argument, option, switch
from gmtool.cli.parse.names import split_names
from gmtool.core.errors import GmError
from gmtool.core.text.names import pick
from gmtool.core.text.phrases import listed, quoted
from gmtool.store.disk.location import user_path

FORMATS = ("text", "markdown", "html", "csv", "json")
_ENDINGS = {form: form for form in FORMATS} | {"txt": "text", "md": "markdown", "htm": "html"}


def _format(form: str | None, output: Path | None, usual: str) -> str:
    if form is not None:
        return _ENDINGS.get(form.lower()) or pick(form, FORMATS, "a format", "bad_value")
    ending = output.suffix[1:].lower() if output else ""
    if ending and ending not in _ENDINGS:
        hint = f"Add --format, with {listed(FORMATS, 'or')}."
        if ending == "pdf":
            hint = "Export HTML, and print that to PDF from a browser."
        raise GmError("usage", f"The ending {quoted('.' + ending)} names no format.", hint)
    return _ENDINGS.get(ending, usual)


def export(
    call: Invocation,
    words: Annotated[Words, argument("NAME...")] = None,
    form: Annotated[
        str | None, option("--format", "FORMAT", "text (the default), markdown, html, csv or json.")
    ] = None,
    players: Players = False,
    output: Annotated[
        str | None, option("--output", "FILE", "Write a file. Its ending can name the format.")
    ] = None,
    everyone: Annotated[bool, switch("--all", "Every character in the campaign.")] = False,
    blank: Annotated[
        bool, switch("--blank", "Print with empty boxes: no wounds, bleeds or effects.")
    ] = False,
) -> None:
    """Write sheets as text, Markdown, HTML, CSV or JSON.

    The HTML sheet prints on one page. The other formats can be imported again.

    gmtool export shade --format markdown
    gmtool export party --players --output party.html
    """
    from gmtool.app.sheets import exporting
    from gmtool.render.sheets.exports import export_document, exported_view

    if bool(words) == everyone:
        raise GmError("usage", "export needs NAME..., or else --all.", "Try: export party")
    path = None if output is None or output == "-" else user_path(output)
    form = _format(form, path, "html" if blank else "text")
    if blank and form != "html":
        raise GmError("usage", "--blank is for the printed sheet.", "Use --format html.")
    with call.open() as campaign:
        named = [find(campaign, name, mobs=False) for name in split_names(campaign, words or ())]
        keys = [key for found in named for key in (found.keys[:1] if found.is_mob else found.keys)]
        chosen = exporting.choose(campaign, keys, form, path, players=players)
    chosen = replace(chosen, blank=blank)
    document = export_document(chosen)
    exporting.save(call.context, chosen, document)
    call.show(exported_view(chosen, document))
