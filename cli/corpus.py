"""Commands that store, list and drop corpora."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

import wordweft

from .shared import prints_table, reading, selecting, server

if TYPE_CHECKING:
    import pandas as pd

app = Typer()
corpus_app = Typer(help="List, show and drop stored corpora.", no_args_is_help=True)
app.add_typer(corpus_app, name="corpus")


@app.command()
@prints_table(reading, server)
def ingest(
    paths: Annotated[list[Path], Argument(help="Text files, CSV or TSV tables, or folders of them.")],
    corpus: Annotated[str | None, Option(metavar="NAME", help="Store them in a corpus of this name.")] = None,
    **options: Any,
) -> "pd.DataFrame":
    """Store texts as graphs. Analyses do this by themselves for any path."""
    return wordweft.store(*paths, corpus=corpus, **options)


@corpus_app.command("list")
@prints_table(server)
def list_corpora(**options: Any) -> "pd.DataFrame":
    """List the stored corpora."""
    return wordweft.list_corpora(**options)


@corpus_app.command()
@prints_table(selecting, reading, server)
def show(source: Annotated[str, Argument(help="A corpus or a path.")], **options: Any) -> "pd.DataFrame":
    """List the documents of a corpus, with their columns."""
    return wordweft.show_corpus(source, **options)


@corpus_app.command()
@prints_table(server)
def drop(name: Annotated[str, Argument(help="A corpus, or a path that was stored.")], **options: Any) -> "pd.DataFrame":
    """Delete a corpus, and the texts that no other corpus has."""
    return wordweft.drop_corpus(name, **options)
