"""Link prediction: the pairs of words that have no edge, but whose neighbours suggest one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..database.connection import Connection
from .queries import query
from .wordgraph import PREDICTED, Kind, WordGraph, grouped

Values = NDArray[np.float64]

# What a shared neighbour of this degree adds to a pair's score. Jaccard then divides by all their neighbours.
WORTH: dict[str, Callable[[Values], Values]] = {
    "common-neighbours": np.ones_like,
    "jaccard": np.ones_like,
    "adamic-adar": lambda degree: 1 / np.log(np.maximum(degree, 2)),
    "resource-allocation": lambda degree: 1 / np.maximum(degree, 1),
}
ATTACHMENT = "preferential-attachment"
METHODS = (*WORTH, ATTACHMENT)
FIRST_CANDIDATES = 64


@dataclass(frozen=True)
class Prediction:
    """Each of the `rounds` adds the `count` best pairs, and the next round sees them."""

    method: str = "adamic-adar"
    count: int = 10
    rounds: int = 1

    def apply(self, connection: Connection, graph: WordGraph) -> WordGraph:
        """A copy with the predicted edges. They have no direction, so a directed graph gets each both ways."""
        for number in range(1, self.rounds + 1):
            added = []
            for word, other, score in best_pairs(connection, graph, self.method, self.count):
                kind = Kind(PREDICTED, (("method", self.method), ("round", number), ("score", score)))
                added += [(word, other, kind), (other, word, kind)][: 1 + graph.directed]
            if not added:
                break
            graph = graph.with_edges(added)
        return graph


def best_pairs(connection: Connection, graph: WordGraph, method: str, count: int) -> list[tuple[int, int, float]]:
    """The unlinked pairs with the highest scores above zero, exactly, and ignoring direction and weights.

    No pair scores more than its words' bounds. So only the words with the highest bounds are searched,
    and more of them until no other word's bound could beat the last pair found.
    """
    source, target, _ = graph.arcs(undirected=True)
    if not len(source):
        return []
    degree = np.bincount(source, minlength=len(graph)).astype(float)
    worth = WORTH.get(method, np.ones_like)(degree)
    bound = np.bincount(source, worth[target], len(graph))
    if method in ("jaccard", ATTACHMENT):
        bound = degree * degree.max() if method == ATTACHMENT else np.minimum(degree, 1)
    order = np.lexsort((degree, -bound.round(9)))
    rank = np.argsort(order).astype(np.int32)
    source, target = rank[source], rank[target]
    size = FIRST_CANDIDATES
    while True:
        candidate = source < size
        rows = connection.run(
            query("links_by_degree" if method == ATTACHMENT else "links_by_neighbours"),
            neighbours=grouped(source[candidate], target[candidate], min(size, len(graph))),
            candidates=grouped(target[candidate], source[candidate], len(graph)),
            worth=worth[order].tolist(),
            jaccard=method == "jaccard",
            count=count,
        )
        if size >= len(graph) or (len(rows) == count and rows[-1]["score"] >= bound[order[size]]):
            return [(int(order[[a, b]].min()), int(order[[a, b]].max()), score) for a, b, score in rows]
        size *= 2
