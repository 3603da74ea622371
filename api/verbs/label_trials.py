"""What the methods of `classify` and `quantify` answer on texts that they have not seen."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from ..analytics import scoring
from ..analytics.arrays import Indexes
from ..analytics.holdout import dealt_folds
from ..analytics.labelling.classifier import counted_by, order_of
from ..analytics.labelling.posts import copies
from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..database.wording import counted
from ..report.tables import as_csv, as_table
from . import methods
from .classify import quantifier
from .grouping import groups_of
from .labelled import classifier, labelled
from .options import File
from .trials import Plan, Trial, crossed
from .workspace import Workspace

log = logging.getLogger(__name__)

MOST_SHOWN = 12


@dataclass(frozen=True)
class Labelled:
    """The training texts and then any test texts. `units` numbers what stays on one side of a split."""

    graphs: list[TextGraph]
    labels: pd.Series
    groups: pd.Series
    units: Indexes
    folds: Indexes

    @classmethod
    def of(cls, space: Workspace, plan: Plan, column: str | None) -> "Labelled":
        parts = list(map(labelled, plan.select(space)))
        graphs = [graph for selection, _ in parts for graph in selection.graphs()]
        usual = {label.casefold(): label for _, own in reversed(parts) for label in own}
        labels = pd.Series([usual[label.casefold()] for _, own in parts for label in own], dtype=object)
        groups: list[str | None] = []
        for selection, own in parts:
            grouped = column and (selection is parts[-1][0] or any(selection.column(column)))
            groups += groups_of(selection, column, plan.period) if column and grouped else [None] * len(own)
        same = pd.factorize(copies(graphs))[0]
        units = pd.factorize(pd.Series(groups), use_na_sentinel=False)[0] if column else same
        if len(parts) > 1:
            folds = np.where(np.arange(len(graphs)) < len(parts[0][1]), -1, 0)
        else:
            folds = dealt_folds(pd.factorize(labels)[0], units, plan.folds, plan.seed)
        if not (folds >= 0).any():
            raise WordweftError("No text can be held out, since each label is in one group only. Give a test set.")
        if len(parts) > 1 and (seen := int(np.isin(same[folds >= 0], same[folds < 0]).sum())):
            log.warning(
                "%s of the test set also in the training set, which flatters the scores.", counted(seen, "text")
            )
        return cls(graphs, labels, pd.Series(groups, dtype=object), units, folds)

    def training(self, rows: Indexes, held: Indexes, plan: Plan) -> Indexes:
        """In cross-validation, copies of the held-out texts are left out even if they lie in other groups."""
        same = copies(self.graphs) if plan.test is None and self.groups.notna().any() else np.arange(len(self.graphs))
        return rows[~np.isin(same[rows], same[held])]

    def texts(self, rows: Indexes) -> list[TextGraph]:
        return [self.graphs[at] for at in rows]


def classification(space: Workspace, plan: Plan) -> Iterator[Trial]:
    chosen = methods.estimators(methods.CLASSIFICATION, plan.method, plan.options)
    data = Labelled.of(space, plan, plan.group)
    classes, truth = np.unique(data.labels.to_numpy(), return_inverse=True)
    truth = truth[data.folds >= 0]

    def answers(model: Any, rows: Indexes, held: Indexes) -> pd.DataFrame:
        rows = data.training(rows, held, plan)
        table: pd.DataFrame = clone(model).fit(data.texts(rows), data.labels[rows]).explain(data.texts(held))
        return table

    outcomes, confusions = {}, {}
    for name, method in chosen.items():
        found = crossed(data.folds, classifier(method, plan.metric, plan.options), answers)
        answer = np.searchsorted(classes, found["label"].to_numpy())
        outcomes[name] = {"truth": truth, "answer": answer, "probability": found["probability"].to_numpy()}
        counts = scoring.confusion(outcomes[name], len(classes))
        confusions[name] = pd.DataFrame(counts, classes, [f"as {label}" for label in classes])
    _show(pd.concat(confusions, names=["method", "truth"]).reset_index(), plan.confusion)
    metrics = dict(scoring.CLASSES)
    if plan.metric == "f1-pn":
        metrics = {"f1-pn": partial(scoring.macro_f1, counted=counted_by("f1-pn", classes)), **metrics}
    if order_of(classes).any():
        metrics["mean absolute error"] = partial(scoring.absolute_error, values=classes.astype(float))
    yield Trial(outcomes, metrics, data.units[data.folds >= 0], list(classes))


def quantification(space: Workspace, plan: Plan) -> Iterator[Trial]:
    if not (by := plan.options.get("by")):
        raise WordweftError("`evaluate quantify` compares the shares of groups. Name their column with --by.")
    chosen = methods.estimators(methods.CLASSIFICATION, plan.method, plan.options)
    data, outcomes = Labelled.of(space, plan, by), {}
    for name, method in chosen.items():
        frames = []
        for fold in np.unique(data.folds[data.folds >= 0]):
            held = np.flatnonzero(data.folds == fold)
            rows = data.training(np.flatnonzero(data.folds != fold), held, plan)
            groups = data.groups[rows] if data.groups[rows].notna().all() else None
            model = quantifier(method, plan.options).fit(data.texts(rows), data.labels[rows], groups)
            frames.append(model.predict(data.texts(held), data.groups[held]))
        found = pd.concat(frames).pivot(index="group", columns="label")
        counts = pd.crosstab(data.groups[data.folds >= 0], data.labels).reindex(columns=sorted(set(data.labels)))
        estimates = (
            pd.DataFrame(found[part]).reindex_like(counts).fillna(0).to_numpy() for part in ("share", "low", "high")
        )
        outcomes[name] = scoring.share_errors(counts.fillna(0).to_numpy(), *estimates)
    yield Trial(outcomes, scoring.SHARES, np.arange(len(counts)))


def _show(confusion: pd.DataFrame, file: File | None) -> None:
    if file:
        Path(file).write_text(as_csv(confusion), encoding="utf-8")
    elif confusion["truth"].nunique() <= MOST_SHOWN:
        log.info("%s", as_table(confusion))
