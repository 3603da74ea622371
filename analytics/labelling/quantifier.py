"""What share has each class in a group of texts?"""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.cluster import KMeans
from sklearn.utils.validation import check_is_fitted

from ...cypher.textgraph import TextGraph
from ..arrays import Floats, Indexes
from ..inputs import Texts, as_graphs
from ..tokens import stream
from ..vectors import Tfidf
from ..views import CONTENT, Viewer
from .classifier import GraphClassifier
from .posts import as_posts, masked
from .shares import LEAST_GROUPS, fit_shares, vary

ALL = "all"
TEXTS_A_SUBJECT, MOST_SUBJECTS = 60, 100


class GraphQuantifier(BaseEstimator):  # type: ignore[misc]
    """Estimates shares from the probabilities of a `classifier`. A group's name is masked in its texts."""

    def __init__(self, classifier: GraphClassifier | None = None, seed: int = 0) -> None:
        self.classifier = classifier
        self.seed = seed

    def fit(self, X: Texts, y: Iterable[Any], groups: Iterable[Any] | None = None) -> Self:
        """With `groups`, it learns how the shares of whole groups follow their scores."""
        self.classifier_ = clone(self.classifier) if self.classifier else GraphClassifier(seed=self.seed)
        names, labels = None if groups is None else list(groups), np.asarray(list(y))
        graphs = _masked(as_graphs(X, self.classifier_.language), names)
        numbers = pd.factorize(pd.Series(names))[0] if names and len(set(names)) >= LEAST_GROUPS else None
        held, probabilities = self.classifier_.fit_held_out(graphs, labels, numbers)
        self.language_, self.classes_ = self.classifier_.language_, self.classifier_.classes_
        classes = np.searchsorted(self.classes_, labels[held])
        subjects = _subjects([graphs[at] for at in held], self.seed)
        self.shares_ = fit_shares(probabilities, classes, None, self.seed).widened(probabilities, classes, subjects)
        self.group_shares_ = None
        if numbers is not None and vary(classes, numbers[held]):
            self.group_shares_ = fit_shares(probabilities, classes, numbers[held], self.seed)
        return self

    def predict(self, X: Texts, groups: Iterable[Any] | None = None) -> pd.DataFrame:
        """For each group and label: the `share`, its 90% interval from `low` to `high`, and the group's `texts`."""
        names = None if groups is None else list(groups)
        return self.summed(self.probabilities(X, names), names)

    def probabilities(self, X: Texts, groups: Sequence[Any] | None = None) -> Floats:
        check_is_fitted(self)
        return self.classifier_.predict_proba(_masked(as_graphs(X, self.classifier_.language, self.language_), groups))

    def summed(self, probabilities: Floats, groups: Sequence[Any] | None) -> pd.DataFrame:
        numbers, names = pd.factorize(pd.Series(groups or [ALL] * len(probabilities)), sort=True)
        model = (groups and self.group_shares_) or self.shares_
        found = dict(zip(("share", "low", "high"), map(np.ravel, model.apply(probabilities, numbers)), strict=True))
        rows = pd.MultiIndex.from_product([names, self.classes_], names=["group", "label"])
        return pd.DataFrame({**found, "texts": np.repeat(np.bincount(numbers), len(self.classes_))}, rows).reset_index()

    def with_counted(
        self, estimates: Sequence[pd.DataFrame], y: Sequence[Any], groups: Sequence[Any] | None
    ) -> pd.DataFrame:
        """The shares among the estimated texts and some labelled ones together."""
        counts = pd.crosstab(pd.Series(groups or [ALL] * len(y), name="group"), pd.Series(y, name="label"))
        sizes = counts.sum(axis=1).repeat(counts.shape[1]).to_numpy()
        known = pd.DataFrame(dict.fromkeys(("share", "low", "high"), counts.stack()))
        parts = [own.set_index(["group", "label"]) for own in estimates]
        parts = [own.mul(own["texts"], axis=0).assign(texts=own["texts"]) for own in parts]
        total = pd.concat([known.assign(texts=sizes), *parts]).groupby(["group", "label"]).sum()
        return total.div(total["texts"], axis=0).assign(texts=total["texts"]).reset_index()


def _subjects(graphs: Sequence[TextGraph], seed: int) -> Indexes:
    """Clusters by content words, which stand in for the groups that may be asked about."""
    counts = Viewer(as_posts(stream(graphs))).count(CONTENT)
    vectors = Tfidf.of(counts).apply(counts)
    if (size := min(MOST_SUBJECTS, len(graphs) // TEXTS_A_SUBJECT, vectors.shape[1] // 10)) < 2:
        return np.zeros(len(graphs), dtype=np.intp)
    return np.unique(KMeans(size, max_iter=20, random_state=seed).fit_predict(vectors), return_inverse=True)[1]


def _masked(graphs: list[TextGraph], groups: Sequence[Any] | None) -> list[TextGraph]:
    return graphs if groups is None else [masked(graph, str(name)) for graph, name in zip(graphs, groups, strict=True)]
