"""What the database says of a text's graph, as further views: centralities, predicted links, and Dice."""

from collections.abc import Sequence, Sized

import numpy as np
import pandas as pd
from scipy import sparse

from ..cypher import jobs
from ..cypher.graphmodels import GraphModel
from ..cypher.links import best_pairs
from ..cypher.scores import Settings
from ..cypher.textgraph import TextGraph
from ..cypher.wordgraph import WordGraph
from ..database.connection import connect
from .arrays import Floats, Indexes
from .likeness import dice
from .measures.catalogue import chosen
from .measures.tables import word_table
from .views import Counts, digests

CENTRALITIES = ("pagerank", "betweenness", "closeness", "clustering")
LINKS = 50
COHORT = 20
SAMPLE = 200
# Signals are scaled to about the size of counts, for which the weightings are made.
TOTAL = 1000


def signal_views(texts: Sequence[TextGraph], uri: str | None, seed: int) -> dict[str, Counts]:
    """A view for each centrality of the words, and one for the likeliest links between them."""
    graphs = _derived(texts)
    with connect(uri) as connection:
        central = word_table(connection, graphs, chosen(CENTRALITIES, words=True), Settings(seed, SAMPLE))
        links = jobs.each(connection, lambda job, graph: best_pairs(job, graph, "adamic-adar", LINKS), graphs)
    words = [word for graph in graphs for word in graph.words]
    pairs = [f"{g.words[a]} {g.words[b]}" for g, own in zip(graphs, links, strict=True) for a, b, _ in own]
    views = {name: _counts(graphs, words, central[name].to_numpy()) for name in CENTRALITIES}
    return views | {"links": _counts(links, pairs, np.array([score for own in links for *_, score in own]))}


def cohort_of(known: Sequence[TextGraph]) -> list[WordGraph]:
    return _derived(known[:: -(-len(known) // COHORT)])


def dice_view(texts: Sequence[TextGraph], cohort: Sequence[WordGraph], uri: str | None) -> Counts:
    with connect(uri) as connection:
        alike = dice(connection, _derived(texts), cohort)
    # A text of the cohort is perfectly like itself, which no new text is.
    alike = np.where(alike > 0.9, np.median(alike, axis=1, keepdims=True), alike)
    return _counts(list(alike), list(map(str, range(len(cohort)))) * len(texts), alike.ravel())


def _derived(texts: Sequence[TextGraph]) -> list[WordGraph]:
    return GraphModel().derive_singly(texts)


def _counts(parts: Sequence[Sized], features: list[str], values: Floats) -> Counts:
    """Each of `parts` is a row, and has so many of the features and values."""
    rows: Indexes = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    columns, keys = pd.factorize(digests(features))
    scaled = TOTAL * values / np.maximum(np.bincount(rows, values, len(parts)), 1e-12)[rows]
    matrix = sparse.csr_array((scaled, (rows, columns)), shape=(len(parts), len(keys)), dtype=np.float32)
    matrix.eliminate_zeros()
    return Counts(matrix, keys)
