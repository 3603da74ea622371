"""Stylistic counts and word classes in a decision table (Kohavi 1995), after the PAN 2014 profiling paper."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ...cypher import jobs, projections
from ...cypher.graphmodels import GraphModel
from ...cypher.scores import Settings, scores_of
from ...cypher.textgraph import TextGraph
from ...database.connection import connect
from ..arrays import Floats, Indexes, members, ratio
from .classifier import TextClassifier
from .counting import commonest, shares, words_of

TAGS = ("ADP", "PRON", "DET", "ADV", "VERB", "ADJ", "PROPN", "PUNCT")
MARKS = (".", ",", "!", "?", '"', ":")
WORDS = 200
CONTENT = GraphModel.of({"window": 5, "stop_words": False, "weighted": True})
RESOLUTION = 2.0
QUANTILES = (1 / 3, 2 / 3)


class DecisionTable(TextClassifier):
    """The commonest class among the known texts that agree with a text on a few features, each low, middle or high.

    `word_classes` names lists of words. Without it they are the communities of the 200 commonest content words.
    """

    def __init__(
        self,
        word_classes: Mapping[str, Sequence[str]] | None = None,
        language: str | None = None,
        seed: int = 0,
        uri: str | None = None,
    ) -> None:
        super().__init__(language, seed, uri)
        self.word_classes = word_classes

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        given = self.word_classes or self._communities(graphs)
        self.word_classes_ = {name: [word.lower() for word in words] for name, words in given.items()}

    def table(self, graphs: Sequence[TextGraph]) -> pd.DataFrame:
        """The features of each text, by name."""
        words = [Counter(words_of(graph)) for graph in graphs]
        classes = {f"class {name}": shares(words, own).sum(axis=1) for name, own in self.word_classes_.items()}
        return pd.DataFrame(map(_style, graphs, words)).assign(**classes)

    def learn(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        """Add the feature that most raises the leave-one-out accuracy, for as long as one does."""
        self.pick(graphs, classes)
        features, targets = self.table(graphs).to_numpy(), np.eye(classes.max() + 1)[classes]
        self.cuts_, self.prior_ = np.quantile(features, QUANTILES, axis=0), targets.mean(axis=0)
        levels = self._levels(features)

        def accuracy(chosen: list[int]) -> float:
            cells = np.unique(_cells(levels[:, chosen]), return_inverse=True)[1]
            return float(np.mean((_votes(cells, targets)[cells] - targets + self.prior_).argmax(axis=1) == classes))

        self.chosen_: list[int] = []
        while accuracy(best := max(([*self.chosen_, f] for f in range(levels.shape[1])), key=accuracy)) > accuracy(
            self.chosen_
        ):
            self.chosen_ = best
        self.cells_, cells = np.unique(_cells(levels[:, self.chosen_]), return_inverse=True)
        self.votes_ = _votes(cells, targets)

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        cells = _cells(self._levels(self.table(graphs).to_numpy())[:, self.chosen_])
        found = pd.Index(self.cells_).get_indexer(pd.Index(cells))
        votes = self.votes_[found] * (found >= 0)[:, None] + self.prior_
        return np.log(ratio(votes, votes.sum(axis=1, keepdims=True)))

    def _levels(self, features: Floats) -> Indexes:
        levels: Indexes = (features[:, None, :] > self.cuts_).sum(axis=1)
        return levels

    def _communities(self, graphs: Sequence[TextGraph]) -> dict[str, list[str]]:
        merged = CONTENT.derive(graphs)
        common = commonest([Counter(dict(zip(merged.words, merged.counts().tolist(), strict=True)))], WORDS)
        if not common:
            return {}
        index = {word: vertex for vertex, word in enumerate(merged.words)}
        vertices = [index[word] for word in common]
        among = merged.keeping(np.isin(merged.edges.source, vertices) & np.isin(merged.edges.target, vertices))
        settings = Settings(self.seed, resolution=RESOLUTION)
        with connect(self.uri) as connection:
            projections.require_gds(connection)
            ((scores,),) = jobs.each(connection, lambda job, g: scores_of(job, [g], ["community"], settings), [among])
        return {
            common[own[0]]: [common[at] for at in own] for own in members(scores["community"][vertices].astype(np.intp))
        }


def _style(graph: TextGraph, words: Counter[str]) -> dict[str, float]:
    counts, size = graph.counts(), max(len(graph.walk), 1)
    pos, names, spread = np.array(graph.pos, dtype=object), np.array(graph.names, dtype=object), Counter(words.values())
    sentences = np.diff(graph.sentence_starts, append=size) if len(graph.walk) else np.zeros(1)
    return {
        **{tag: counts[pos == tag].sum() / size for tag in TAGS},
        **{f"mark {mark}": counts[names == mark].sum() / size for mark in MARKS},
        "function words": counts[np.array(graph.stop, dtype=bool)].sum() / size,
        "capitals": counts[np.array([name[0].isupper() for name in graph.names], dtype=bool)].sum() / size,
        "words used once": spread[1] / size,
        "words used twice": spread[2] / size,
        "sentence length": float(sentences.mean()),
        "sentence length deviation": float(sentences.std()),
    }


def _cells(levels: Indexes) -> Indexes:
    return levels @ (len(QUANTILES) + 1) ** np.arange(levels.shape[1])


def _votes(cells: Indexes, targets: Floats) -> Floats:
    return np.column_stack([np.bincount(cells, own) for own in targets.T])
