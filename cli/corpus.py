"""Commands that store, list and drop corpora."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer, echo

import wordweft

from ..database.errors import WordweftError
from .shared import prints_table, reading, selecting, server, with_options

if TYPE_CHECKING:
    import pandas as pd

app = Typer()
corpus_app = Typer(help="List, show, export and drop stored corpora.", no_args_is_help=True)
app.add_typer(corpus_app, name="corpus")


@app.command()
@prints_table(reading, server)
def ingest(
    paths: Annotated[list[Path] | None, Argument(help="Documents, tables, folders or zip archives.")] = None,
    watch: Annotated[bool, Option("--watch", help="Keep the corpus in step with the files, until Ctrl-C.")] = False,
    query: Annotated[str | None, Option(metavar="CYPHER", help="Store the rows of this read-only query.")] = None,
    corpus: Annotated[str | None, Option(metavar="NAME", help="Store them in a corpus of this name.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Tag the texts on this Dask cluster.")] = None,
    **options: Any,
) -> "pd.DataFrame":
    """Store texts as graphs. Analyses do this by themselves for any path."""
    if watch:
        if query or not paths:
            raise WordweftError("--watch takes files or folders, and no --query.")
        for stored in wordweft.watch(*paths, corpus=corpus, scheduler=scheduler, **options):
            for row in stored.to_dict("records"):
                echo(f"{row['corpus']}: {row['stored']} stored, {row['removed']} removed. Watching.")
        raise Exit
    return wordweft.store(*paths or (), corpus=corpus, query=query, scheduler=scheduler, **options)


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


def export(
    source: Annotated[str, Argument(help="A corpus or a path.")],
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write it here.")] = None,
    **options: Any,
) -> None:
    """Write a corpus as JSON Lines, which ingest reads back whole."""
    wordweft.export_corpus(source, output or sys.stdout, **options)


corpus_app.command()(with_options(export, export, selecting, reading, server))


@corpus_app.command()
@prints_table(server)
def drop(name: Annotated[str, Argument(help="A corpus, or a path that was stored.")], **options: Any) -> "pd.DataFrame":
    """Delete a corpus, and the texts that no other corpus has."""
    return wordweft.drop_corpus(name, **options)
