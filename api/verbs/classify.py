"""Which class is each text in, and what share has each class?"""

import logging
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from ..analytics.labelling.classifier import GraphClassifier
from ..analytics.labelling.evolution import EvolvedStack
from ..analytics.labelling.posts import copies
from ..analytics.labelling.quantifier import GraphQuantifier
from ..database.errors import WordweftError
from ..report.pages import classes as pages
from . import methods
from .findings import Finding, analysis
from .grouping import check_period, groups_of
from .labelled import check_model, classifier, in_parts, known_and_asked, labelled, with_columns
from .options import File, Learning, at_least_one, check_files
from .selection import Selection
from .workspace import Source, Workspace

log = logging.getLogger(__name__)


@analysis(Learning)
def classify(
    space: Workspace,
    train: Source,
    test: Source | None = None,
    *,
    method: str | None = None,
    metric: str | None = None,
    explain: bool = False,
    keep_columns: bool = False,
    to_label: int | None = None,
    formula: File | None = None,
    save: File | None = None,
    **options: Unpack[Learning],
) -> Finding:
    """Learn the labels of `train`, or take a saved model, and label `test`, or else the rows whose label is blank.

    A row for each document: the `label` and its `probability`. `explain` adds the `words` behind it, and
    `keep_columns` the document's own columns. `to_label` gives only so many rows, those most worth labelling next.
    """
    at_least_one(to_label=to_label)
    check_files(save, formula)
    loaded = methods.saved(train, "classify", (GraphClassifier,), method or metric, options)
    model = loaded or classifier(methods.estimator(methods.CLASSIFICATION, method, options), metric, options)
    if formula and not any(isinstance(own, EvolvedStack) for own in (model.members or ()) if not model.auto):
        raise WordweftError("--formula goes with --method evolved.")
    frames, texts, copied = [], [], []
    *known, asked = _sources(space, train, test, loaded, options)
    if not asked.documents and not save:
        raise WordweftError(f"Every text in {asked.title} has a label. Name the texts to label, or --save a model.")
    for selection, labels in map(labelled, known):
        model.fit(selection.graphs(), labels)
    methods.keep(model, save)
    if formula:
        Path(formula).write_text(model.members_[0].formulas(model.classes_) + "\n", encoding="utf-8")
    check_model(model, asked)
    if not asked.documents:
        nothing = pd.DataFrame(columns=["document", "label", "probability"])
        return Finding(nothing, lambda: pages.Page("Labels", "Every text has a label already."), asked, None)
    for part, graphs in in_parts(asked):
        frames.append(model.explain(graphs, explain).assign(document=asked.names_of(part)))
        texts += [graph.text for graph in graphs if keep_columns or to_label]
        copied += [copies(graphs)] if to_label else []
    answers = pd.concat(frames, ignore_index=True)
    table = answers.filter(["document", "label", "probability", "words"])
    table = with_columns(table, asked, texts) if keep_columns else table.assign(text=texts) if to_label else table
    if to_label:
        distinct = ~pd.Series(np.concatenate(copied)).duplicated()
        table = table.loc[answers["margin"][distinct].nsmallest(to_label).index].reset_index(drop=True)

    def page() -> pages.Page:
        rows = pages.examples(answers, "probability")
        graphs = asked.at(rows).graphs()
        return pages.labels(answers, answers.loc[rows].assign(words=model.explain(graphs, True)["words"].array), graphs)

    return Finding(table, page, asked, "label", stored=answers.drop(columns="margin"))


@analysis(Learning)
def quantify(
    space: Workspace,
    train: Source,
    test: Source | None = None,
    *,
    by: str | None = None,
    period: str | None = None,
    method: str | None = None,
    save: File | None = None,
    **options: Unpack[Learning],
) -> Finding:
    """Estimate each label's share in `test`: overall, `by` a column, or by a `period` of a column of dates.

    A row for each group and label: the `share`, its 90% interval from `low` to `high`, and the group's `texts`.
    Without `test` the shares are of all of `train`, whose labelled rows count as they are labelled.
    """
    check_files(save)
    check_period(by, period)
    loaded = methods.saved(train, "quantify", (GraphQuantifier,), method, options)
    model = loaded or quantifier(methods.estimator(methods.CLASSIFICATION, method, options), options)
    *known, asked = _sources(space, train, test, loaded, options)
    groups = groups_of(asked, by, period) if by and asked.documents else None
    for selection, labels in map(labelled, known):
        grouped = groups_of(selection, by, period) if by and any(selection.column(by)) else None
        model.fit(selection.graphs(), labels, grouped)
    methods.keep(model, save)
    check_model(model.classifier_, asked)
    found = [model.probabilities(graphs, groups and groups[part]) for part, graphs in in_parts(asked)]
    shares = [model.summed(np.concatenate(found), groups)] if found else []
    learnt = bool(by and model.group_shares_)
    if not learnt:
        log.info(pages.ASSUMED)
    table = shares[0] if test is not None else model.with_counted(shares, labels, grouped)
    return Finding(table, lambda: pages.shares(table, bool(period), learnt), asked, "label")


def quantifier(method: Any, options: Any) -> GraphQuantifier:
    return GraphQuantifier(classifier(method, None, options), options.get("seed", 0))


def _sources(space: Workspace, train: Source, test: Source | None, loaded: Any, options: Any) -> list[Selection]:
    """The texts to learn from, unless a model has, and then those in question."""
    if loaded is None:
        return known_and_asked(space.select(train, *([] if test is None else [test]), where=options.get("where")))
    if test is None:
        raise WordweftError(f"{train} is a saved model. Name the texts to use it on too.")
    return space.select(test, where=options.get("where"), language=loaded.language_)
