"""Which class is a text in? Any members' scores, stacked on held-out texts."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ...cypher.batches import batches
from ...cypher.textgraph import TextGraph
from ...database.errors import WordweftError
from ...ingest.lexicons import Lexicon
from ..arrays import Floats, Indexes
from ..calibration import Calibration
from ..holdout import dealt_folds
from ..inputs import Texts, as_graphs, classes_of, takes_strings, usual_language
from ..tokens import stream
from .members import Polarity, PostViews, usual_members
from .posts import copies, leading_words
from .stack import Choice, best_members, fit_stack

METRICS = ("macro-f1", "accuracy", "f1-pn")
POLES = ({"positive", "pos", "positivo", "p", "+"}, {"negative", "neg", "negativo", "n", "-"})
FOLDS = 5
# Past this many texts, only so many are held out, in two folds.
MOST_HELD_OUT = 30_000
TOKENS_A_BATCH = 300_000


class GraphClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Stacks graph views, a lexicon and sentence vectors, or else the given `members`, and labels for the `metric`.

    `encoder` is `minilm`, `spacy`, `none` or a sentence-transformers model; by default the language chooses. `lexicon`
    adds words' polarities. With `auto`, the members join the usual ones, and only those that help are kept.
    """

    def __init__(
        self,
        members: Sequence[Any] | None = None,
        auto: bool = False,
        metric: str = "macro-f1",
        encoder: str | None = None,
        lexicon: Lexicon | None = None,
        language: str | None = None,
        seed: int = 0,
    ) -> None:
        self.members = members
        self.auto = auto
        self.metric = metric
        self.encoder = encoder
        self.lexicon = lexicon
        self.language = language
        self.seed = seed

    def __sklearn_tags__(self) -> Tags:
        return takes_strings(super().__sklearn_tags__())

    def fit(self, X: Texts, y: Iterable[Any], groups: Iterable[Any] | None = None) -> Self:
        """Texts with equal `groups`, or else copies of one text, are held out together."""
        self.fit_held_out(X, y, groups)
        return self

    def fit_held_out(self, X: Texts, y: Iterable[Any], groups: Iterable[Any] | None = None) -> tuple[Indexes, Floats]:
        """Fit, and give the texts that were held out, with their probabilities."""
        graphs = as_graphs(X, self.language)
        self.classes_, classes = classes_of(graphs, y, "label")
        self.language_, counted = usual_language(graphs), counted_by(self.metric, self.classes_)
        together = pd.factorize(copies(graphs) if groups is None else pd.Series(list(groups)))[0]
        count = FOLDS if len(graphs) <= MOST_HELD_OUT else -(-2 * len(graphs) // MOST_HELD_OUT)
        folds = dealt_folds(classes, together, count, self.seed, kept=FOLDS if len(graphs) <= MOST_HELD_OUT else 2)
        if len(np.unique(classes[held := np.flatnonzero(folds >= 0)])) < 2:
            raise WordweftError("Two labels need two different texts each, at the least. Label more texts.")
        members = copy.deepcopy(list(self.members or ()))
        if self.auto or not members:
            members += usual_members(self.language_, self.encoder, self.lexicon)
        scores = [member.crossed(graphs, classes, folds)[held] for member in members]
        by_class, order = [not isinstance(member, Polarity) for member in members], order_of(self.classes_)
        targets = np.eye(len(order))[classes[held]]
        kept = best_members(scores, by_class, targets, order) if self.auto else range(len(members))
        self.members_, scores = [members[at] for at in kept], [scores[at] for at in kept]
        self.stack_ = fit_stack(scores, [by_class[at] for at in kept], targets, order)
        self.calibration_ = Calibration(np.ones(1), np.bincount(classes[held], minlength=len(order)))
        held_out = self.calibration_.of_one_score(self.stack_.logits(scores))
        self.choice_ = Choice.likeliest(len(order)) if counted is None else Choice.for_f1(held_out, counted)
        return held, held_out

    def predict_proba(self, X: Texts) -> Floats:
        return np.concatenate([self._probabilities(self._scores(batch)) for batch in self._batches(X)])

    def predict(self, X: Texts) -> NDArray[Any]:
        """For an F1, a rare class is named at a lower probability than a common one."""
        predicted: NDArray[Any] = self.classes_[self.choice_.apply(self.predict_proba(X))]
        return predicted

    def explain(self, X: Texts, words: bool = False) -> pd.DataFrame:
        """For each text: the label, its probability, the `margin` between the two likeliest, and maybe the words."""
        frames = []
        for batch in self._batches(X):
            scores = self._scores(batch)
            chances = self._probabilities(scores)
            chosen, (second, first) = self.choice_.apply(chances), np.sort(chances)[:, -2:].T
            table = {"label": self.classes_[chosen], "probability": chances[np.arange(len(batch)), chosen]}
            more = {"words": self._words(batch, scores, chosen)} if words else {}
            frames.append(pd.DataFrame({**table, "margin": first - second, **more}))
        return pd.concat(frames, ignore_index=True)

    def _batches(self, X: Texts) -> Iterator[list[TextGraph]]:
        check_is_fitted(self)
        return batches(as_graphs(X, self.language, self.language_), lambda graph: len(graph.walk) + 20, TOKENS_A_BATCH)

    def _scores(self, graphs: Sequence[TextGraph]) -> list[Floats]:
        return [member.scores(graphs) for member in self.members_]

    def _probabilities(self, scores: Sequence[Floats]) -> Floats:
        return self.calibration_.of_one_score(self.stack_.logits(scores))

    def _words(self, graphs: Sequence[TextGraph], scores: Sequence[Floats], chosen: Indexes) -> list[str]:
        """By what each token adds to the label's logit, above the mean logit, as a term and as a polar word."""
        texts, weights = stream(graphs), self.stack_.weights - self.stack_.weights.mean(axis=1, keepdims=True)
        samples, added = texts.samples(), np.zeros((len(texts.walk), len(self.classes_)))
        starts = np.cumsum([own.shape[1] for own in scores])
        for member, rows in zip(self.members_, np.split(weights, starts), strict=False):
            if isinstance(member, PostViews | Polarity):
                added += member.token_scores(texts) @ rows
        return leading_words(texts, added[np.arange(len(samples)), chosen[samples]], self.language_)


def order_of(classes: NDArray[Any]) -> Floats:
    """Labels that are numbers, three or more, have an order: their ranks, centred and of length one."""
    numbers = pd.to_numeric(pd.Series(classes), errors="coerce")
    if len(classes) < 3 or numbers.isna().any():
        return np.zeros(len(classes))
    ranks: Floats = numbers.rank(method="first").to_numpy() - (len(classes) + 1) / 2
    return ranks / np.linalg.norm(ranks)


def counted_by(metric: str, classes: NDArray[Any]) -> Floats | None:
    """For a mean of F1s, 1 for each class in it and 0 for the others."""
    if metric not in METRICS:
        raise WordweftError(f"There is no metric {metric!r}. There are: {', '.join(METRICS)}.")
    if metric != "f1-pn":
        return np.ones(len(classes)) if metric == "macro-f1" else None
    order = order_of(classes)
    named = [[at for at, label in enumerate(classes) if str(label).lower() in names] for names in POLES]
    poles = [order.argmin(), order.argmax()] if order.any() else [own[0] for own in named if own]
    if len(poles) < 2:
        raise WordweftError("The metric f1-pn needs labels called positive and negative, or numbers.")
    return np.isin(np.arange(len(classes)), poles).astype(float)
