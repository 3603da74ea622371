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
from .arrays import Flags, Floats, Indexes, at_once, means, members
from .calibration import calibrate, ranking, rivals
from .evidence import strongest
from .familiarity import fit_familiarity
from .inputs import Texts, as_graphs, classes_of, numbered_works, takes_strings, usual_language
from .openset import USUAL_OWN_SCORE, among_candidates
from .panel import Panel, fit_panel, share_out
from .tokens import stream
from .views import Viewer

# Longer texts are cut into samples of a length between these, nearer the first if some author has only short texts.
SAMPLE_TOKENS = (1000, 3000)
TOKENS_A_BATCH = 2_000_000
# Two slopes learn no more from further samples.
CALIBRATING_PANELS = 2
# A text is unlike a candidate when it is this many deviations less familiar than the candidate's own works.
UNLIKE = 2.75
# Function words point to someone else when they put that author this many deviations ahead of the answer.
DISSENT = 0.5


class GraphAttributor(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Says which of the known authors wrote a text, from the vertices and edges that their graphs share.

    `language` is detected unless given. `seed` matters only past some thousands of known texts. With `open_set`
    the answer can be None, for none of them.
    """

    def __init__(self, language: str | None = None, seed: int = 0, open_set: bool = False) -> None:
        self.language = language
        self.seed = seed
        self.open_set = open_set

    def __sklearn_tags__(self) -> Tags:
        return takes_strings(super().__sklearn_tags__())

    def fit(self, X: Texts, y: Iterable[Any], works: Iterable[Any] | None = None) -> Self:
        """Learn the authors `y` of the texts `X`. Texts of one author with equal `works` are held out together."""
        graphs = as_graphs(X, self.language)
        self.classes_, authors = classes_of(graphs, y)
        lengths = np.array([len(graph.walk) for graph in graphs])
        shortest = min(np.median(lengths[own]) for own in members(authors))
        self.language_ = usual_language(graphs)
        self.sample_tokens_ = int(np.clip(1.5 * shortest, *SAMPLE_TOKENS))
        samples, texts = _cut(graphs, _known_parts(lengths, authors, self.sample_tokens_))
        self.usual_tokens_ = float(np.median([len(sample.walk) for sample in samples]))
        self._fit_samples(samples, authors[texts], numbered_works(authors, works)[texts])
        return self

    def predict(self, X: Texts) -> NDArray[Any]:
        probabilities = self.predict_proba(X)
        predicted: NDArray[Any] = self.classes_[probabilities.argmax(axis=1)]
        return np.where(_by_none(probabilities), np.array(None), predicted) if self.open_set else predicted

    def predict_proba(self, X: Texts) -> Floats:
        """For each text, the probability of each of `classes_`. In an open set the rest is that of none of them."""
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
            if len(self.panels_) <= CALIBRATING_PANELS:
                scores.append(trial.scores[trial.whole].astype(np.float32))
                tested.append(share[trial.whole])
        rows = np.concatenate(tested)
        trust = self._trust(np.array([len(samples[row].walk) for row in rows]))
        own = np.concatenate(scores)[np.arange(len(rows)), authors[rows], 0]
        self.own_score_ = float(own.mean()) if len(own) else USUAL_OWN_SCORE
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
        self.counts = self.viewer.count_all()
        by_text = means(self.texts)
        by_sample = np.mean([panel.scores(self.counts) for panel in model.panels_], axis=0)
        self.scores = (by_text @ by_sample.reshape(len(samples), -1)).reshape(-1, *by_sample.shape[1:])
        trust = model._trust(lengths)
        by_measure = model.familiarity_.shortfall(self.counts)
        self.unlike: Flags = (by_text @ by_measure.max(axis=-1)).min(axis=1) * trust > UNLIKE
        self.logits = model.calibration_.logits(self.scores * _by_kind(trust))
        self.probabilities = model.calibration_.probabilities(self.logits, self.unlike)
        if model.open_set:
            leader = np.arange(len(graphs)), self.logits.argmax(axis=1)
            score, drift = self.scores[:, :, 0][leader], (by_text @ by_measure[:, :, 1])[leader] * trust
            inside = among_candidates(score, drift, model.own_score_, len(model.classes_), trust, self.unlike)
            self.probabilities *= inside[:, None]

    def explained(self) -> pd.DataFrame:
        authors, leading = self.model.classes_, rivals(self.logits)
        function = self.scores[:, :, 1]
        dissents = function.max(axis=1) - function[np.arange(len(leading)), leading[:, 0]] > DISSENT
        words, pairs = at_once(
            lambda view: strongest(self.model.panels_, self.viewer, view, self.counts[view], self.texts, leading),
            ("terms", "word-word"),
        )
        table = ranking(authors, self.logits, self.probabilities, self.model.calibration_).assign(
            words=pd.Series(words),
            pairs=pd.Series(pairs),
            unlike_all=self.unlike,
            function_words_favour=pd.Series(authors[function.argmax(axis=1)], dtype=object).where(dissents),
        )
        if not self.model.open_set:
            return table
        nothing = pd.Series([[]] * len(table))
        nobody = table.assign(runner_up=table["author"], runner_up_probability=table["probability"]).assign(
            author=None, probability=1 - self.probabilities.sum(axis=1), words=nothing, pairs=nothing
        )
        return table.astype({"author": object}).mask(pd.Series(_by_none(self.probabilities)), nobody, axis=0)


def _by_none(probabilities: Floats) -> Flags:
    by_none: Flags = 1 - probabilities.sum(axis=1) > probabilities.max(axis=1)
    return by_none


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
