"""Features picked by four centralities in an enriched graph (Castillo et al. 2017, section 3.1.3)."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ...cypher.graphmodels import GraphModel
from ...cypher.scores import Settings
from ...cypher.textgraph import TextGraph
from ...database.connection import connect
from ..arrays import Floats, Indexes
from ..measures.catalogue import chosen
from ..measures.tables import word_table
from .classifier import FeatureClassifier
from .counting import by_class, commonest, grams, shares, words_of

ENRICHED = GraphModel.of({"graph": "enriched"})
CENTRAL_WORDS = 50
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


def picked(groups: Sequence[Sequence[TextGraph]], uri: str | None, seed: int) -> list[dict[str, list[str]]]:
    """For each group of texts and each of KINDS, its commonest features that hold a central word of its graph."""
    merged = [ENRICHED.derive(own) for own in groups]
    with connect(uri) as connection:
        table = word_table(connection, merged, chosen(KINDS, words=True), Settings(seed, SAMPLE)).fillna(0)
    found: list[dict[str, list[str]]] = []
    start = 0
    for texts, graph in zip(groups, merged, strict=True):
        own, start = table[start : start + len(graph)], start + len(graph)
        found.append({})
        for kind, of in KINDS.items():
            central = {
                graph.words[v] for v in np.argsort(-own[kind].to_numpy().round(9), kind="stable")[:CENTRAL_WORDS]
            }
            features = commonest((Counter(of(text)) for text in texts), None)
            found[-1][kind] = [feature for feature in features if not central.isdisjoint(feature.split())][
                :FEATURES_A_KIND
            ]
    return found


class CentralFeatures(FeatureClassifier):
    """An SVM on the collocations, chunks, trigrams and words that each author's most central words pick."""

    def pick(self, graphs: Sequence[TextGraph], classes: Indexes) -> None:
        each = picked(by_class(graphs, classes), self.uri, self.seed)
        self.features_ = {kind: sorted({feature for own in each for feature in own[kind]}) for kind in KINDS}

    def features(self, graphs: Sequence[TextGraph]) -> Floats:
        return np.hstack(
            [shares((Counter(KINDS[kind](g)) for g in graphs), own) for kind, own in self.features_.items()]
        )
