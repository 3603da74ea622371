"""What every method shares: its inputs, and probabilities that are calibrated on held-out works."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ...cypher.textgraph import TextGraph
from ..arrays import Floats, Indexes, ratio
from ..calibration import calibrate_one_score, ranking
from ..holdout import folds_within
from ..inputs import Texts, as_graphs, classes_of, numbered_works, takes_strings, usual_language

FOLDS = 3


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A method defines `learn` and `scores`. `uri` matters to those that use the database, which keeps no text."""

    def __init__(self, language: str | None = None, seed: int = 0, uri: str | None = None) -> None:
        self.language = language
        self.seed = seed
        self.uri = uri

    def __sklearn_tags__(self) -> Tags:
        return takes_strings(super().__sklearn_tags__())

    def learn(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        raise NotImplementedError

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        """A row for each text and a column for each class. The highest wins."""
        raise NotImplementedError

    def crossed(self, graphs: Sequence[TextGraph], classes: Indexes, folds: Indexes) -> Floats:
        """Learn from all texts, and score those of each fold without it. Texts of the fold -1 get no scores."""
        self.learn(graphs, classes)
        held_out = np.full((len(graphs), classes.max() + 1), np.nan)
        for fold in np.unique(folds[folds >= 0]).tolist():
            trial = clone(self)
            trial.learn([graphs[index] for index in np.flatnonzero(folds != fold).tolist()], classes[folds != fold])
            held_out[folds == fold] = trial.scores([graphs[index] for index in np.flatnonzero(folds == fold).tolist()])
        return held_out

    def fit(self, X: Texts, y: Iterable[Any], works: Iterable[Any] | None = None) -> Self:
        """Learn the classes `y` of the texts `X`. Texts of one class with equal `works` are held out together."""
        graphs = as_graphs(X, self.language)
        self.classes_, classes = classes_of(graphs, y)
        self.language_ = usual_language(graphs)
        numbers = numbered_works(classes, works)
        folds = folds_within(classes, numbers, FOLDS)
        self.held_out_ = self.crossed(graphs, classes, folds)
        tested = folds >= 0
        typical = self.held_out_[tested] if tested.any() else self.scores(graphs)
        self.calibration_ = calibrate_one_score(self.held_out_[tested], classes[tested], numbers[tested], typical)
        return self

    def predict_proba(self, X: Texts) -> Floats:
        check_is_fitted(self)
        return self.calibration_.of_one_score(self.scores(as_graphs(X, self.language, self.language_)))

    def predict(self, X: Texts) -> NDArray[Any]:
        predicted: NDArray[Any] = self.classes_[self.predict_proba(X).argmax(axis=1)]
        return predicted

    def explain(self, X: Texts) -> pd.DataFrame:
        """For each text: the author and the runner-up, and their probabilities."""
        probabilities = self.predict_proba(X)
        return ranking(self.classes_, probabilities, probabilities, self.calibration_)


class FeatureClassifier(TextClassifier):
    """A linear SVM on standardised features, which the method picks and counts."""

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        """Choose the features, unless they are fixed."""

    def features(self, graphs: Sequence[TextGraph]) -> Floats:
        raise NotImplementedError

    def learn(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        from sklearn.svm import LinearSVC

        self.pick(graphs, classes)
        features = self.features(graphs)
        self.mean_ = features.mean(axis=0)
        self.scale_ = ratio(1, features.std(axis=0) * max(features.shape[1], 1) ** 0.5)
        svm = LinearSVC(C=10, class_weight="balanced", fit_intercept=False, random_state=self.seed, max_iter=5000)
        weights = svm.fit(self._standard(features), classes).coef_
        self.weights_ = np.vstack([-weights, weights]) if len(weights) == 1 else weights

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        scores: Floats = self._standard(self.features(graphs)) @ self.weights_.T
        return scores

    def _standard(self, features: Floats) -> Floats:
        """The constant column lets a method that has found no feature still answer, at chance."""
        return np.column_stack([(features - self.mean_) * self.scale_, np.ones(len(features))])
