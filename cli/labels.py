"""Commands about sentiment and other classes."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

import wordweft

from .shared import ANALYSIS, LexiconFile, Method, Metric, Period, members, prints_table, saving

if TYPE_CHECKING:
    import pandas as pd

app = Typer()

Train = Annotated[str, Argument(help="Labelled texts, or a saved model.")]
KeepColumns = Annotated[bool, Option("--keep-columns", help="Add each document's own columns and text.")]


@app.command()
@prints_table(saving, members, *ANALYSIS)
def classify(
    train: Train,
    test: Annotated[str | None, Argument(help="The texts to label. Default: TRAIN's rows with a blank label.")] = None,
    method: Method = None,
    metric: Metric = None,
    explain: Annotated[bool, Option("--explain", help="Show the words behind each answer.")] = False,
    keep_columns: KeepColumns = False,
    to_label: Annotated[int | None, Option(metavar="N", help="List only the N rows most worth labelling.")] = None,
    formula: Annotated[Path | None, Option(metavar="FILE", help="For evolved: write its formulas.")] = None,
    **options: Any,
) -> "pd.DataFrame":
    """Label texts with the classes that TRAIN shows."""
    options.update(explain=explain, keep_columns=keep_columns, to_label=to_label, formula=formula)
    return wordweft.classify(train, test, method=method, metric=metric, **options)


@app.command()
@prints_table(saving, members, *ANALYSIS)
def quantify(
    train: Train,
    test: Annotated[str | None, Argument(help="The texts in question. Default: all of TRAIN.")] = None,
    by: Annotated[str | None, Option(metavar="COLUMN", help="Shares for each of its values.")] = None,
    period: Period = None,
    method: Method = None,
    **options: Any,
) -> "pd.DataFrame":
    """Estimate each class's share, with a 90% interval."""
    return wordweft.quantify(train, test, by=by, period=period, method=method, **options)


@app.command()
@prints_table(*ANALYSIS)
def sentiment(
    source: Annotated[str, Argument(help="A file, a folder, a table or a corpus.")],
    lexicon: LexiconFile = None,
    model: Annotated[str | None, Option(metavar="NAME", help="A pretrained sentiment model, or its folder.")] = None,
    keep_columns: KeepColumns = False,
    **options: Any,
) -> "pd.DataFrame":
    """Call texts positive, negative or neutral, without any labels."""
    return wordweft.sentiment(source, lexicon=lexicon, model=model, keep_columns=keep_columns, **options)
