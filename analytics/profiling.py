"""What an author is like: any categorical and numeric traits, learnt from authors whose traits are known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from .arrays import Floats, Indexes, Matrix, side_by_side
from .calibration import Calibration
from .holdout import folds_within
from .inputs import Texts, as_graphs, takes_strings, usual_language
from .methods.classifier import TextClassifier
from .ridge import TunedRidge
from .signals import cohort_of, dice_view, signal_views
from .tokens import stream
from .vectors import Blend
from .views import VIEWS, Counts, Viewer

PROFILE_VIEWS = ("words", "characters", "word-word")
LEAST_AUTHORS = 6
BINS = 3
FOLDS = 5
STACK_STRENGTH = 15


@dataclass(frozen=True)
class Trait:
    """`values` is empty for a numeric trait. `score` and `baseline` are held-out accuracies, or else RMSEs."""

    values: NDArray[Any]
    weights: Floats
    offset: Floats
    calibration: Calibration | None
    score: float
    baseline: float


class GraphProfiler(BaseEstimator):  # type: ignore[misc]
    """Ridge regression on words, spellings and word edges. A text here is all that one author wrote.

    With `signals`, the database's centralities, predicted links and Dice are further views. A `classifier` takes
    the place of the ridge, and learns a numeric trait as low, middle or high.
    """

    def __init__(
        self,
        classifier: TextClassifier | None = None,
        signals: bool = False,
        language: str | None = None,
        seed: int = 0,
        uri: str | None = None,
    ) -> None:
        self.classifier = classifier
        self.signals = signals
        self.language = language
        self.seed = seed
        self.uri = uri

    def __sklearn_tags__(self) -> Tags:
        return takes_strings(super().__sklearn_tags__())

    def fit(self, X: Texts, y: pd.DataFrame) -> Self:
        """`y` has a column for each trait, with blanks where it is not known."""
        graphs, traits = as_graphs(X, self.language), pd.DataFrame(y).reset_index(drop=True)
        if len(traits) != len(graphs) or traits.empty:
            raise WordweftError(f"Each of the {len(graphs)} authors needs a row of traits.")
        self.language_ = usual_language(graphs)
        self.traits_: dict[str, Trait] = {}
        self.classifiers_: dict[str, TextClassifier] = {}
        if not self.classifier:
            self.cohort_ = cohort_of(graphs) if self.signals else []
            counts = self._counts(graphs)
            self.weightings_ = {view: Blend.of(own) for view, own in counts.items()}
            vectors = self._vectors(counts)
        for name in traits:
            known = typed(traits[name]).dropna()
            if len(known) < LEAST_AUTHORS or known.nunique() < 2:
                raise WordweftError(f"To learn {name}, it takes {LEAST_AUTHORS} authors who have it, and two values.")
            rows = known.index.to_numpy()
            if self.classifier:
                self.traits_[str(name)] = self._by_classifier(str(name), [graphs[row] for row in rows], known)
            else:
                self.traits_[str(name)] = _by_ridge(vectors[rows], known)
        return self

    def predict(self, X: Texts) -> pd.DataFrame:
        """A row for each author and a column for each trait."""
        table = self.explain(X).pivot(index="author", columns="trait", values="value")
        return table[list(self.traits_)].infer_objects().rename_axis(index=None, columns=None)

    def explain(self, X: Texts) -> pd.DataFrame:
        """A row for each author, by place, and trait: its value, and how well it was learnt."""
        check_is_fitted(self)
        graphs = as_graphs(X, self.language, self.language_)
        vectors, frames = None if self.classifier else self._vectors(self._counts(graphs)), []
        for name, trait in self.traits_.items():
            inputs: Matrix = self.classifiers_[name].predict_proba(graphs) if self.classifier else vectors
            scores = inputs @ trait.weights + trait.offset
            frame = pd.DataFrame({"author": range(len(graphs)), "trait": name, "probability": np.nan})
            if len(trait.values):
                chances = trait.calibration.of_one_score(scores) if trait.calibration else scores
                frame = frame.assign(value=trait.values[chances.argmax(axis=1)], probability=chances.max(axis=1))
            else:
                frame = frame.assign(value=scores[:, 0])
            metric = "accuracy" if len(trait.values) else "rmse"
            frames.append(
                frame.astype({"value": object}).assign(metric=metric, score=trait.score, baseline=trait.baseline)
            )
        table = pd.concat(frames).sort_values("author", kind="stable", ignore_index=True)
        return table[["author", "trait", "value", "probability", "metric", "score", "baseline"]]

    def _counts(self, graphs: Sequence[TextGraph]) -> dict[str, Counts]:
        viewer = Viewer(stream(graphs))
        counts = {view: viewer.count(VIEWS[view]) for view in PROFILE_VIEWS}
        if self.cohort_:
            counts |= signal_views(graphs, self.uri, self.seed) | {"dice": dice_view(graphs, self.cohort_, self.uri)}
        return counts

    def _vectors(self, counts: dict[str, Counts]) -> Matrix:
        return side_by_side([weighting.apply(counts[view]) for view, weighting in self.weightings_.items()])

    def _by_classifier(self, name: str, graphs: list[TextGraph], known: "pd.Series[Any]") -> Trait:
        """A numeric trait is the mean of each third, weighted by its probability."""
        numeric = pd.api.types.is_numeric_dtype(known)
        labels = pd.qcut(known.rank(method="dense"), BINS, labels=False, duplicates="drop") if numeric else known
        model = self.classifiers_[name] = clone(self.classifier).fit(graphs, labels)
        tested = ~np.isnan(model.held_out_[:, 0])
        chances, truth = model.calibration_.of_one_score(model.held_out_[tested]), known.to_numpy()[tested]
        if numeric:
            middles = known.groupby(labels).mean().to_numpy()[:, None]
            return Trait(np.array([]), middles, np.zeros(1), None, *_errors(chances @ middles[:, 0], truth))
        right = _accuracies(model.classes_[chances.argmax(axis=1)], truth)
        return Trait(model.classes_, np.eye(len(model.classes_)), np.zeros(1), None, *right)


def typed(values: "pd.Series[Any]") -> "pd.Series[Any]":
    """Numbers if all are, and more than two of them; else categories."""
    numbers = pd.to_numeric(values, errors="coerce")
    is_numeric = np.isfinite(numbers).sum() == values.count() and numbers.nunique() > 2
    return numbers.astype(float) if is_numeric else values.astype(object)


def _by_ridge(vectors: Matrix, known: "pd.Series[Any]") -> Trait:
    from sklearn.linear_model import LogisticRegression

    if pd.api.types.is_numeric_dtype(known):
        ridge = TunedRidge.of(vectors, known.to_numpy()[:, None])
        return Trait(np.array([]), ridge.weights, ridge.offset, None, *_errors(ridge.held_out[:, 0], known.to_numpy()))
    values, classes = np.unique(known.to_numpy(), return_inverse=True)
    targets = np.eye(len(values))[classes]
    ridge = TunedRidge.of(vectors, targets)
    # Holding an author out lowers that class's mean, so a score that has found nothing points the wrong way.
    telling = ((targets - targets.mean(axis=0)) * ridge.held_out).sum(axis=0) > 0
    scores = ridge.held_out * telling
    # Ridge alone seldom names a rare class. A regression on its held-out scores does, and gives probabilities.
    stack, folds = LogisticRegression(C=STACK_STRENGTH), folds_within(classes, np.arange(len(classes)), FOLDS)
    answers = np.full(len(classes), -1)
    for held in (folds == fold for fold in range(folds.max() + 1)):
        answers[held] = stack.fit(scores[~held], classes[~held]).predict(scores[held])
    stack.fit(scores, classes)
    # For two classes scikit-learn gives only the second's logit.
    slopes = np.vstack([np.zeros(2), stack.coef_]) if len(values) == 2 else stack.coef_
    offset = slopes @ ridge.offset + np.append([0] * (len(values) == 2), stack.intercept_)
    calibration = Calibration(np.ones(1), np.bincount(classes))
    return Trait(values, ridge.weights @ slopes.T, offset, calibration, *_accuracies(answers, classes))


def _errors(predicted: Floats, truth: Floats) -> tuple[float, float]:
    """The baseline always answers the mean of the other authors."""
    return float(np.sqrt(np.mean((predicted - truth) ** 2))), float(truth.std() * len(truth) / (len(truth) - 1))


def _accuracies(predicted: Iterable[Any], truth: Indexes) -> tuple[float, float]:
    return float(np.mean(predicted == truth)), float(pd.Series(truth).value_counts(normalize=True).max())
