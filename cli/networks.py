"""Commands that measure and compare word graphs."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

import wordweft

from .shared import MEASURING, Exact, GraphSource, prints_table

if TYPE_CHECKING:
    import pandas as pd

app = Typer()


@app.command()
@prints_table(*MEASURING)
def measure(
    source: GraphSource,
    measures: Annotated[
        list[str] | None, Option(metavar="NAMES", help="Such as degree,pagerank, or all. Default: a few cheap ones.")
    ] = None,
    words: Annotated[bool, Option("--words", help="A row for each word.")] = False,
    sample: Annotated[int | None, Option(metavar="N", help="Estimate slow measures from N words a graph.")] = None,
    exact: Exact = False,
    **options: Any,
) -> "pd.DataFrame":
    """Measure the word graph of each text.

    With --segment, a value is the mean over equal runs of words, so that texts of any length compare.
    """
    return wordweft.measure(source, measures, words=words, sample=sample, exact=exact, **options)


@app.command()
@prints_table(*MEASURING)
def similar(
    source: GraphSource,
    other: Annotated[str | None, Argument(help="What to compare with. Default: the rest of SOURCE.")] = None,
    method: Annotated[str, Option(metavar="NAME", help="dice, jaccard, overlap or cosine.")] = "dice",
    top: Annotated[int | None, Option(metavar="N", help="Only the N most alike. Default: all, or 10 words.")] = None,
    summed: Annotated[bool, Option("--sum", help="Add up the shared words' values, not average them.")] = False,
    words: Annotated[bool, Option("--words", help="Compare the words within each graph.")] = False,
    word: Annotated[list[str] | None, Option(metavar="TEXT", help="Find the words most like this one.")] = None,
    min_degree: Annotated[int, Option(metavar="N", help="Compare only words with N neighbours or more.")] = 3,
    **options: Any,
) -> "pd.DataFrame":
    """Say how alike texts are, by their words' neighbours.

    --by merges the texts of the last source, so `similar unknown known --by author` compares with each author.
    """
    return wordweft.similar(
        source, other, method=method, top=top, summed=summed, words=words, word=word, min_degree=min_degree, **options
    )
