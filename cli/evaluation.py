"""The command that scores the others."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

import wordweft

from .shared import MEASURING, Clusters, Metric, OpenSet, Period, Topics, Traits, controls, members, prints_table

if TYPE_CHECKING:
    import pandas as pd

app = Typer()


@app.command()
@prints_table(controls, members, *MEASURING)
def evaluate(
    task: Annotated[str, Argument(help="An analysis, such as attribute or keywords; or links.")],
    source: Annotated[str, Argument(help="Labelled texts.")],
    test: Annotated[str | None, Argument(help="A labelled test set. Default: cross-validation.")] = None,
    method: Annotated[list[str] | None, Option(metavar="NAMES", help="Such as graph,delta, to compare them.")] = None,
    folds: Annotated[int, Option(metavar="N", help="The folds of cross-validation.")] = 5,
    group: Annotated[str | None, Option(metavar="COLUMN", help="Keep each value's texts on one side.")] = None,
    open_set: OpenSet = False,
    traits: Traits = None,
    words: Annotated[int | None, Option(metavar="N", help="For verify: the length of the unknown texts.")] = None,
    clusters: Clusters = None,
    metric: Metric = None,
    period: Period = None,
    confusion: Annotated[Path | None, Option(metavar="FILE", help="For classify: write the confusion matrix.")] = None,
    top: Annotated[int | None, Option(metavar="N", help="For keywords: how many. Default: 10.")] = None,
    sentences: Annotated[int | None, Option(metavar="N", help="For summarize: how many. Default: 3.")] = None,
    topics: Topics = None,
    **options: Any,
) -> "pd.DataFrame":
    """Score a task's methods on your own labelled texts."""
    options.update(folds=folds, group=group, traits=traits, words=words, clusters=clusters)
    options.update(metric=metric, period=period, confusion=confusion, top=top, sentences=sentences, topics=topics)
    return wordweft.evaluate(task, source, test, method=method, open_set=open_set, **options)
