"""`export`: sheets for printing, posting or a spreadsheet."""

from typing import Annotated

from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import Players, Words, argument, option, switch
from gmtool.cli.parse.names import split_names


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
) -> None:
    """Write sheets as text, Markdown, HTML, CSV or JSON.

    The HTML sheet prints on one page. The other formats can be imported again.

    gmtool export shade --format markdown
    gmtool export party --players --output party.html
    """
    from gmtool.app.sheets import exporting
    from gmtool.render.sheets.exports import export_document, exported_view

    with call.open() as campaign:
        names = split_names(campaign, words or ())
    chosen = exporting.choose(call.context, names, everyone, form, players, output)
    document = export_document(chosen)
    exporting.save(call.context, chosen, document)
    call.show(exported_view(chosen, document))
