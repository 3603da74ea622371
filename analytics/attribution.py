"""Authorship attribution by the overlap of graphs: the default method."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ..cypher.batches import batches
from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from .arrays import Flags, Floats, Indexes, means, members
from .calibration import calibrate
from .evidence import strongest
from .familiarity import fit_familiarity
from .inputs import Texts, as_graphs, takes_strings, usual_language
from .panel import Panel, fit_panel, share_out
from .tokens import stream
from .views import VIEWS, Viewer

# Longer texts are cut into samples of a length between these, nearer the first if some author has only short texts.
SAMPLE_TOKENS = (1000, 3000)
TOKENS_A_BATCH = 2_000_000
# A text is unlike a candidate when it is this many deviations less familiar than the candidate's own works.
UNLIKE = 2.75
# Function words point to someone else when they put that author this many deviations ahead of the answer.
DISSENT = 0.5


class GraphAttributor(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Says which of the known authors wrote a text, from the vertices and edges that their graphs share.

    `language` is detected unless given. `seed` matters only past some thousands of known texts.
    """

    def __init__(self, language: str | None = None, seed: int = 0) -> None:
        self.language = language
        self.seed = seed

    def __sklearn_tags__(self) -> Tags:
        return takes_strings(super().__sklearn_tags__())

    def fit(self, X: Texts, y: Iterable[Any], works: Iterable[Any] | None = None) -> Self:
        """Learn the authors `y` of the texts `X`. Texts of one author with equal `works` are held out together."""
        graphs = as_graphs(X, self.language)
        labels = np.asarray(list(y))
        if labels.shape != (len(graphs),) or pd.isna(labels).any():
            raise WordweftError(f"Each of the {len(graphs)} known texts needs one author.")
        self.classes_, authors = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise WordweftError(f"Attribution needs two candidates or more, and all known texts are by {labels[0]}.")
        lengths = np.array([len(graph.walk) for graph in graphs])
        if not lengths.all():
            raise WordweftError(f"Known text number {lengths.argmin() + 1} is empty.")
        shortest = min(np.median(lengths[own]) for own in members(authors))
        self.language_ = usual_language(graphs)
        self.sample_tokens_ = int(np.clip(1.5 * shortest, *SAMPLE_TOKENS))
        samples, texts = _cut(graphs, _known_parts(lengths, authors, self.sample_tokens_))
        self.usual_tokens_ = float(np.median([len(sample.walk) for sample in samples]))
        self._fit_samples(samples, authors[texts], _numbered_works(authors, works)[texts])
        return self

    def predict(self, X: Texts) -> NDArray[Any]:
        predicted: NDArray[Any] = self.classes_[self.predict_proba(X).argmax(axis=1)]
        return predicted

    def predict_proba(self, X: Texts) -> Floats:
        """For each text, the probability of each of `classes_`, given that one of them wrote it."""
        return np.concatenate([_Case(self, batch).probabilities for batch in self._batches(X)])

    def explain(self, X: Texts) -> pd.DataFrame:
        """For each text: the author and the runner-up, their probabilities, the evidence, and any cause for doubt."""
        return pd.concat([_Case(self, batch).explained() for batch in self._batches(X)], ignore_index=True)

    def _fit_samples(self, samples: Sequence[TextGraph], authors: Indexes, works: Indexes) -> None:
        self.panels_: list[Panel] = []
        scores, tested = [], []
        for share in share_out(authors, self.seed):
            panel, trial = fit_panel([samples[index] for index in share], authors[share], works[share])
            if not self.panels_:
                counts = {view: space.known for view, space in panel.spaces.items()}
                self.familiarity_ = fit_familiarity(counts, authors[share], trial.groups)
            self.panels_.append(panel)
            scores.append(trial.scores[trial.whole].astype(np.float32))
            tested.append(share[trial.whole])
        rows = np.concatenate(tested)
        trust = self._trust(np.array([len(samples[row].walk) for row in rows]))
        self.calibration_ = calibrate(np.concatenate(scores) * _by_kind(trust), authors[rows], works[rows])

    def _batches(self, X: Texts) -> Iterable[list[TextGraph]]:
        check_is_fitted(self)
        graphs = as_graphs(X, self.language, self.language_)
        return batches(graphs, lambda graph: len(graph.walk) + 200, TOKENS_A_BATCH)

    def _trust(self, lengths: Indexes) -> Floats:
        """The signal in a score grows with the root of a text's length, while its noise stays."""
        trust: Floats = np.sqrt(np.minimum(1, lengths / self.usual_tokens_))
        return trust


class _Case:
    """A batch of unknown texts before a fitted attributor."""

    def __init__(self, model: GraphAttributor, graphs: Sequence[TextGraph]) -> None:
        self.model = model
        lengths = np.array([len(graph.walk) for graph in graphs])
        samples, self.texts = _cut(graphs, _parts(lengths, model.sample_tokens_))
        self.viewer = Viewer(stream(samples))
        self.counts = {name: self.viewer.count(view) for name, view in VIEWS.items()}
        by_text = means(self.texts)
        by_sample = np.mean([panel.scores(self.counts) for panel in model.panels_], axis=0)
        self.scores = (by_text @ by_sample.reshape(len(samples), -1)).reshape(len(graphs), *by_sample.shape[1:])
        trust = model._trust(lengths)
        shortfall = by_text @ model.familiarity_.shortfall(self.counts)
        self.unlike: Flags = shortfall.min(axis=1) * trust > UNLIKE
        self.logits = model.calibration_.logits(self.scores * _by_kind(trust))
        self.probabilities = model.calibration_.probabilities(self.logits, self.unlike)

    def explained(self) -> pd.DataFrame:
        authors, rows = self.model.classes_, np.arange(len(self.logits))
        rivals = np.argsort(-self.logits, axis=1, kind="stable")[:, :2]
        function = self.scores[:, :, 1]
        dissents = function.max(axis=1) - function[rows, rivals[:, 0]] > DISSENT
        words, pairs = (
            strongest(self.model.panels_, self.viewer, view, self.counts[view], self.texts, rivals)
            for view in ("terms", "word-word")
        )
        return pd.DataFrame(
            {
                "author": authors[rivals[:, 0]],
                "probability": self.probabilities[rows, rivals[:, 0]],
                "runner_up": authors[rivals[:, 1]],
                "runner_up_probability": self.probabilities[rows, rivals[:, 1]],
                "words": words,
                "pairs": pairs,
                "unlike_all": self.unlike,
                "function_words_favour": np.where(dissents, authors.astype(object)[function.argmax(axis=1)], None),
                "tested": self.model.calibration_.tests[rivals[:, 0]] > 0,
            }
        )


def _by_kind(trust: Floats) -> Floats:
    """Function words need length more than the other views do."""
    return np.stack([trust, trust**3], axis=-1)[:, None, :]


def _parts(lengths: Indexes, sample_tokens: int) -> Indexes:
    parts: Indexes = np.maximum(1, np.round(lengths / sample_tokens)).astype(np.intp)
    return parts


def _known_parts(lengths: Indexes, authors: Indexes, sample_tokens: int) -> Indexes:
    """An author's only sample is halved if others have more: held out whole, it would make them all look guilty."""
    parts = _parts(lengths, sample_tokens)
    samples = np.bincount(authors, weights=parts)[authors]
    return np.where((samples == 1) & (samples.max() > 1), np.minimum(2, lengths), parts)


def _cut(graphs: Sequence[TextGraph], parts: Indexes) -> tuple[list[TextGraph], Indexes]:
    """The samples, and the text that each is from."""
    samples = [part for graph, count in zip(graphs, parts.tolist(), strict=True) for part in graph.split(count)]
    return samples, np.repeat(np.arange(len(graphs)), parts)


def _numbered_works(authors: Indexes, works: Iterable[Any] | None) -> Indexes:
    """A number for each work. A text whose work is missing is a work of its own."""
    if works is None:
        return np.arange(len(authors))
    named, _ = pd.factorize(pd.Series(list(works), dtype=object))
    own = np.where(named < 0, np.arange(len(named)) + len(named), named)
    return np.unique(own * (authors.max() + 1) + authors, return_inverse=True)[1]
