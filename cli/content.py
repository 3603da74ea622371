"""Commands about what texts say."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

import wordweft

from .shared import ANALYSIS, Period, Topics, prints_table

if TYPE_CHECKING:
    import pandas as pd

app = Typer()

Texts = Annotated[str, Argument(help="A file, a folder, a table or a corpus.")]


def grouping(
    by: Annotated[str | None, Option(metavar="COLUMN", help="Answer for each of its values.")] = None,
    period: Period = None,
) -> None:
    """Which texts go together."""


def ranking(
    merged: Annotated[bool, Option("--merged", help="Answer for all the texts together.")] = False,
    method: Annotated[
        str,
        Option(
            metavar="NAME",
            help="pagerank, k-core, degree, strength, selectivity, eigenvector, closeness or betweenness.",
        ),
    ] = "pagerank",
) -> None:
    """Which graph, and which centrality in it."""


@app.command()
@prints_table(ranking, grouping, *ANALYSIS)
def keywords(
    source: Texts, top: Annotated[int, Option(metavar="N", help="How many for each.")] = 10, **options: Any
) -> "pd.DataFrame":
    """List each text's key phrases."""
    return wordweft.keywords(source, top=top, **options)


@app.command()
@prints_table(ranking, grouping, *ANALYSIS)
def summarize(
    source: Texts, sentences: Annotated[int, Option(metavar="N", help="How many for each.")] = 3, **options: Any
) -> "pd.DataFrame":
    """Pick the sentences that say most."""
    return wordweft.summarize(source, sentences=sentences, **options)


@app.command()
@prints_table(grouping, *ANALYSIS)
def topics(
    source: Texts,
    topics: Topics = None,
    documents: Annotated[bool, Option("--documents", help="Give each document's mix of topics.")] = False,
    **options: Any,
) -> "pd.DataFrame":
    """Find the themes that run through the texts."""
    return wordweft.topics(source, topics=topics, documents=documents, **options)
