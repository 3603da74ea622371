"""The centrality of each token's word in the graph of its text, or of its group of texts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...cypher.graphmodels import GraphModel, has_stemmer
from ...cypher.scores import Settings
from ...cypher.textgraph import TextGraph
from ...database.connection import Connection
from ..arrays import Floats, Indexes
from ..measures.catalogue import chosen
from ..measures.tables import word_table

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
NOMINAL = ("ADJ", "NOUN", "PROPN")


@dataclass(frozen=True)
class Central:
    """`vertices` has, for each text, each token's vertex or -1. The vertices' `values` sum to 1."""

    texts: Sequence[TextGraph]
    vertices: list[Indexes]
    values: Floats


def is_tagged(text: TextGraph) -> bool:
    return "_tokens-" not in text.annotator


def content_model(texts: Sequence[TextGraph], pos: tuple[str, ...] = ()) -> GraphModel:
    """Stems without stop words, and only these parts of speech if the texts have any."""
    stems = all(map(has_stemmer, {text.language for text in texts}))
    tagged = 2 * sum(map(is_tagged, texts)) > len(texts)
    return GraphModel(window=WINDOW, pos=pos if tagged else (), stop_words=False, stems=stems)


def central(
    connection: Connection, groups: Sequence[Sequence[TextGraph]], method: str, pos: tuple[str, ...], seed: int
) -> list[Central]:
    measure, weighted = METHODS[method]
    models = [replace(content_model(texts, pos), weighted=weighted) for texts in groups]
    graphs = [model.derive(texts) for model, texts in zip(models, groups, strict=True)]
    table = word_table(connection, graphs, chosen(measure, words=True), Settings(seed, SAMPLE)).fillna(0)
    values, found = np.split(table[measure].to_numpy(float), np.cumsum(list(map(len, graphs)))[:-1]), []
    for texts, model, graph, own in zip(groups, models, graphs, values, strict=True):
        vertices = [np.full(len(text.walk), -1) for text in texts]
        for text, places, walk in zip(texts, vertices, np.split(graph.walk, graph.bounds[1:-1]), strict=True):
            places[model.positions(text)] = walk
        # A word that has none of the measure still counts a little, so that a short text has keywords.
        lifted = own + (own.mean() / 100 if own.any() else 1)
        found.append(Central(texts, vertices, (lifted / lifted.sum()).round(9)))
    return found
