"""The centrality of each token's word in the graph of its text, or of its group of texts."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, tee
from typing import TypeVar

import numpy as np

from ...cypher.graphmodels import GraphModel, has_stemmer
from ...cypher.scores import Settings
from ...cypher.textgraph import TextGraph, cut
from ...cypher.wordgraph import WordGraph
from ...database.connection import Connection
from ..arrays import Floats, Indexes
from ..measures.catalogue import chosen
from ..measures.network import Network
from ..measures.tables import for_each

Result = TypeVar("Result")

# Each method's measure, and whether it heeds how often an edge occurs.
METHODS = {
    "pagerank": ("pagerank", True),
    "k-core": ("coreness", False),
    "degree": ("degree", False),
    "strength": ("strength", True),
    "selectivity": ("selectivity", True),
    "eigenvector": ("eigenvector", False),
    "closeness": ("closeness", False),
    "betweenness": ("betweenness", False),
}
WINDOW = 4
SAMPLE = 500
# Ranking phrases takes three or four digits of PageRank, and each further digit costs as much.
TOLERANCE = 1e-4
NOMINAL = ("ADJ", "NOUN", "PROPN")


@dataclass(frozen=True)
class Central:
    """`vertices` has, for each text, each token's vertex or -1. The vertices' `values` sum to 1."""

    texts: Sequence[TextGraph]
    vertices: list[Indexes]
    values: Floats


def is_tagged(text: TextGraph) -> bool:
    return "_tokens-" not in text.annotator


def content_model(texts: Sequence[TextGraph], pos: tuple[str, ...] = (), *, weighted: bool = False) -> GraphModel:
    """Stems without stop words, and only these parts of speech if the texts have any."""
    stems = all(map(has_stemmer, {text.language for text in texts}))
    tagged = 2 * sum(map(is_tagged, texts)) > len(texts)
    return GraphModel(window=WINDOW, weighted=weighted, pos=pos if tagged else (), stop_words=False, stems=stems)


def each_central(
    connection: Connection,
    groups: Iterable[Sequence[TextGraph]],
    total: int,
    finish: Callable[[Central], Result],
    method: str,
    pos: tuple[str, ...],
    seed: int,
) -> list[Result]:
    """What `finish` makes of each of so many groups, while the database works on the next ones."""
    name, weighted = METHODS[method]
    (measure,) = chosen(name, words=True)
    settings = Settings(seed, SAMPLE, tolerance=TOLERANCE)
    waiting: deque[tuple[Sequence[TextGraph], GraphModel]] = deque()

    def derived() -> Iterator[WordGraph]:
        for model, alike in groupby(groups, lambda texts: content_model(texts, pos, weighted=weighted)):
            handed, kept = tee(alike)
            for graph, texts in zip(model.derive_each(handed), kept, strict=True):
                waiting.append((texts, model))
                yield graph

    def finished(network: Network) -> Result:
        (texts, model), graph = waiting.popleft(), network.graph
        vertices = [np.full(len(text.walk), -1) for text in texts]
        for text, places, walk in zip(texts, vertices, cut(graph.walk, graph.bounds.tolist()), strict=True):
            places[model.positions(text)] = walk
        own = np.fmax(measure.formula(network), 0) if len(graph) else np.zeros(0)
        # A word that has none of the measure still counts a little, so that a short text has keywords.
        lifted = own + (own.sum() / len(own) / 100 if own.any() else 1)
        return finish(Central(texts, vertices, (lifted / lifted.sum()).round(9)))

    return for_each(connection, derived(), total, [measure], settings, finished)
