"""How far can I trust it on my data?"""

from collections.abc import Sequence
from typing import Unpack

import pandas as pd

from ..analytics.scoring import summary
from ..database.errors import WordweftError
from .options import Evaluating, at_least_one, one_of
from .trials import TASKS, Plan
from .workspace import Source, workspace


def evaluate(
    task: str,
    source: Source,
    test: Source | None = None,
    *,
    method: str | Sequence[str] | None = None,
    folds: int = 5,
    group: str | None = None,
    traits: str | Sequence[str] | None = None,
    words: int | None = None,
    clusters: int | None = None,
    **options: Unpack[Evaluating],
) -> pd.DataFrame:
    """Score one `method` or several on labelled texts: on a `test` set, or else by cross-validation.

    A row for each method and metric, with a 95% bootstrap interval and the p-value of the difference from the first
    method. Folds keep a work, an author, or each value of the column `group` on one side.
    """
    run, takes = TASKS[one_of(task, TASKS, "task")]
    at_least_one(words=words, clusters=clusters)
    if folds < 2:
        raise WordweftError("--folds takes a number of 2 or more.")
    plan = Plan(source, test, method, folds, group, traits, words, clusters, options)
    for name in {own for _, listed in TASKS.values() for own in listed} - set(takes):
        if getattr(plan, name, options.get(name)) is not None:
            raise WordweftError(
                f"`evaluate {task}` takes no {'test set' if name == 'test' else '--' + name.replace('_', '-')}."
            )
    with workspace(options, Evaluating) as space:
        trials = list(run(space, plan))
    return pd.concat([summary(*trial, options.get("seed", 0)) for trial in trials], ignore_index=True)
