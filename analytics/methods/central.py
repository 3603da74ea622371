"""Features picked by centralities in each class's graph (Castillo et al. 2017, sections 3.1.2 and 3.1.3)."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np

from ...cypher.graphmodels import GraphModel
from ...cypher.scores import Settings
from ...cypher.textgraph import TextGraph, cut_like
from ...cypher.wordgraph import WordGraph
from ...database.connection import connect
from ..arrays import Floats, Indexes
from ..measures.catalogue import chosen
from ..measures.tables import word_table
from .classifier import FeatureClassifier
from .counting import by_class, commonest, grams, shares, words_of

ENRICHED = GraphModel.of({"graph": "enriched"})
CONTENT = GraphModel.of({"window": 3, "pos": "noun,verb,adj"})
CENTRAL_WORDS, WORDS_A_CLASS = 50, 300
FEATURES_A_KIND = 100
SAMPLE = 500


def _chunks(graph: TextGraph) -> Iterable[str]:
    words = [graph.names[term].lower() for term in graph.walk.tolist()]
    return (" ".join(words[start:end]) for start, end in zip(graph.chunk_starts, graph.chunk_ends, strict=True))


# What the words with the most of each centrality pick: collocations, chunks, trigrams, and themselves.
KINDS: dict[str, Callable[[TextGraph], Iterable[str]]] = {
    "degree": lambda graph: grams(words_of(graph), 2),
    "closeness": _chunks,
    "betweenness": lambda graph: grams(words_of(graph), 3),
    "eigenvector": words_of,
}


def central_words(
    graphs: Sequence[WordGraph], measures: Collection[str], most: int, uri: str | None, seed: int
) -> list[dict[str, set[str]]]:
    """For each graph and measure, the words that have the most of it."""
    with connect(uri) as connection:
        table = word_table(connection, graphs, chosen(measures, words=True), Settings(seed, SAMPLE)).fillna(0)
    values = {measure: cut_like(table[measure].to_numpy().round(9), graphs) for measure in measures}
    return [
        {
            measure: {graph.words[v] for v in np.argsort(-own[at], kind="stable")[:most]}
            for measure, own in values.items()
        }
        for at, graph in enumerate(graphs)
    ]


def picked(groups: Sequence[Sequence[TextGraph]], uri: str | None, seed: int) -> list[dict[str, list[str]]]:
    """For each group of texts and each of KINDS, its commonest features that hold a central word of its graph."""

    def holding(words: set[str], kind: str, texts: Sequence[TextGraph]) -> list[str]:
        features = commonest((Counter(KINDS[kind](text)) for text in texts), None)
        return [feature for feature in features if not words.isdisjoint(feature.split())][:FEATURES_A_KIND]

    central = central_words(list(map(ENRICHED.derive, groups)), KINDS, CENTRAL_WORDS, uri, seed)
    return [
        {kind: holding(words, kind, texts) for kind, words in own.items()}
        for texts, own in zip(groups, central, strict=True)
    ]


class CentralFeatures(FeatureClassifier):
    """An SVM on the collocations, chunks, trigrams and words that each author's most central words pick."""

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        each = picked(by_class(graphs, classes), self.uri, self.seed)
        self.features_ = {kind: sorted({feature for own in each for feature in own[kind]}) for kind in KINDS}

    def features(self, graphs: Sequence[TextGraph]) -> Floats:
        return np.hstack(
            [shares((Counter(KINDS[kind](g)) for g in graphs), own) for kind, own in self.features_.items()]
        )


class ClassCentralities(FeatureClassifier):
    """An SVM on the words with the most degree and closeness in each class's graph of nouns, verbs and adjectives."""

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        merged = list(map(CONTENT.derive, by_class(graphs, classes)))
        found = central_words(merged, ("degree", "closeness"), WORDS_A_CLASS, self.uri, self.seed)
        self.features_ = sorted({word for own in found for words in own.values() for word in words})

    def features(self, graphs: Sequence[TextGraph]) -> Floats:
        return np.sqrt(shares((Counter(words_of(graph)) for graph in graphs), self.features_))
