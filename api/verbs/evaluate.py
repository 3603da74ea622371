"""How far can I trust it on my data?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from typing import Unpack

import pandas as pd

from ..analytics.scoring import summary
from ..cypher.graphmodels import GraphModel
from ..database.errors import WordweftError
from ..report.pages import evaluation as pages
from . import author_trials, content_trials, label_trials, link_trials
from .findings import Finding, analysis
from .options import Evaluating, File, at_least_one, check_files, one_of
from .trials import Plan, Trial
from .workspace import Source, Workspace

MODEL_OPTIONS = (*(field.name for field in fields(GraphModel)), "segment")
# What runs each task, and which of the settings that not all take it does.
TASKS: dict[str, tuple[Callable[[Workspace, Plan], Iterator[Trial]], tuple[str, ...]]] = {
    "attribute": (author_trials.attribution, ("test", "group")),
    "verify": (author_trials.verification, ("test", "words")),
    "profile": (author_trials.profiling, ("test", "group", "traits")),
    "cluster": (author_trials.clustering, ("by", "clusters")),
    "classify": (label_trials.classification, ("test", "group", "metric", "confusion")),
    "quantify": (label_trials.quantification, ("test", "by", "period")),
    "keywords": (content_trials.keywords, ("top",)),
    "summarize": (content_trials.summaries, ("sentences",)),
    "topics": (content_trials.topics, ("topics",)),
    "links": (link_trials.linking, ("by", *MODEL_OPTIONS)),
}


@analysis(Evaluating)
def evaluate(
    space: Workspace,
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
    metric: str | None = None,
    period: str | None = None,
    confusion: File | None = None,
    top: int | None = None,
    sentences: int | None = None,
    topics: int | None = None,
    **options: Unpack[Evaluating],
) -> Finding:
    """Score one `method` or several on labelled texts: on a `test` set, or else by cross-validation.

    A row for each method and metric, with a 95% bootstrap interval and the p-value of the difference from the first
    method. Folds keep a work, an author, copies of a text, or each value of the column `group` on one side.
    """
    run, takes = TASKS[one_of(task, TASKS, "task")]
    at_least_one(words=words, clusters=clusters, top=top, sentences=sentences, topics=topics)
    check_files(confusion)
    if folds < 2:
        raise WordweftError("--folds takes a number of 2 or more.")
    settings = (group, traits, words, clusters, metric, period, confusion, top, sentences, topics)
    plan = Plan(source, test, method, folds, *settings, options)
    for name in {own for _, listed in TASKS.values() for own in listed} - set(takes):
        if getattr(plan, name, options.get(name)) is not None:
            raise WordweftError(
                f"`evaluate {task}` takes no {'test set' if name == 'test' else '--' + name.replace('_', '-')}."
            )
    found = list(run(space, plan))
    table = pd.concat([summary(*trial[:3], plan.seed) for trial in found], ignore_index=True)
    return Finding(
        table, lambda: pages.evaluation(table, found[0].outcomes, found[0].classes), space.selected[0], "metric"
    )
