"""The command that leads to Neo4j Browser and Bloom."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

import wordweft

from .shared import prints_table, reading, server

if TYPE_CHECKING:
    import pandas as pd

app = Typer()


@app.command()
@prints_table(reading, server)
def browse(
    source: Annotated[str | None, Argument(help="A corpus or a path. Default: the largest corpus.")] = None,
    show: Annotated[str, Option(metavar="QUERY", help="The saved query to open.")] = "text",
    document: Annotated[str | None, Option(metavar="NAME", help="The queries' $document. Default: the first.")] = None,
    word: Annotated[str | None, Option(metavar="TEXT", help="The queries' $word. Default: a common noun.")] = None,
    export: Annotated[Path | None, Option(metavar="FOLDER", help="Write the queries and the style sheet.")] = None,
    bloom: Annotated[Path | None, Option(metavar="FILE", help="Write a perspective for Bloom.")] = None,
    open: Annotated[bool, Option(help="Open a browser, or only print the address.")] = True,
    **options: Any,
) -> "pd.DataFrame":
    """Open Neo4j Browser on a corpus, and list the saved queries."""
    options.update(show=show, document=document, word=word, export=export, bloom=bloom, open=open)
    return wordweft.browse(source, **options).drop(columns="address")
