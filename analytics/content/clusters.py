"""Which texts are about the same things."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from ...cypher.textgraph import TextGraph
from ...database.connection import connect
from ..arrays import means, side_by_side
from ..clustering import StyleClusterer, Vectors
from ..inputs import Texts
from ..tokens import stream
from ..vectors import Tfidf
from ..views import CONTENT, Viewer
from .topics import find_topics

NAMING_WORDS = 5


class TopicClusterer(StyleClusterer):
    """Groups texts by their mixes of topics and their content words. `words_` names each cluster's main topic."""

    method = None

    def __init__(
        self, clusters: int | None = None, language: str | None = None, seed: int = 0, uri: str | None = None
    ) -> None:
        self.clusters = clusters
        self.language = language
        self.seed = seed
        self.uri = uri

    def fit(self, X: Texts, y: object = None) -> Self:
        super().fit(X)
        names = self.topics_.names(NAMING_WORDS)
        self.words_ = [", ".join(names[topic]) for topic in (means(self.labels_) @ self.topics_.mixes).argmax(axis=1)]
        return self

    def _vectors(self, graphs: Sequence[TextGraph]) -> Vectors:
        with connect(self.uri) as connection:
            self.topics_ = find_topics(connection, graphs, None, self.seed)
        counts = Viewer(stream(graphs)).count(CONTENT)
        vectors = side_by_side([np.sqrt(self.topics_.mixes), Tfidf.of(counts).apply(counts)])
        return vectors[self.sample_], lambda rows, centres: (vectors[rows] @ centres.T).toarray()
