"""How alike the neighbourhoods of words are: of one word in two graphs, or of two words in one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..database.connection import Connection
from .batches import batches
from .projections import projected
from .queries import query
from .textgraph import Integers, Whole
from .wordgraph import WordGraph, grouped

METHODS = ("dice", "jaccard", "overlap", "cosine")
MATCHES_A_QUERY = 150_000


@dataclass(frozen=True)
class Side:
    """Graphs whose vertices are numbered one after another.

    `graph`, `word` and `degree` have an entry for each vertex. `vertex` and `pair` have one for each of a
    vertex's neighbours: the vertex, and a number for the two words that is the same in every graph.
    """

    size: int
    graph: Whole
    word: Integers
    degree: Whole
    vertex: Whole
    pair: Whole

    @classmethod
    def of(cls, graphs: Sequence[WordGraph], words: Sequence[Integers], vocabulary: int) -> "Side":
        """`words` holds each graph's places in a shared vocabulary. Direction and weights are ignored."""
        sizes = list(map(len, graphs))
        arcs = [np.stack(graph.arcs(undirected=True)[:2]) for graph in graphs]
        vertex, neighbour = np.hstack([own + offset for own, offset in zip(arcs, np.cumsum([0, *sizes]), strict=False)])
        word = np.concatenate(words)
        pair = word[vertex].astype(np.int64) * vocabulary + word[neighbour]
        graph = np.repeat(np.arange(len(graphs)), sizes)
        return cls(len(graphs), graph, word, np.bincount(vertex, minlength=len(word)), vertex, pair)


class Overlaps(NamedTuple):
    """For the left `graphs`: each left and right vertex of one word that share neighbours, and their similarity."""

    graphs: range
    left: Whole
    right: Whole
    similarity: NDArray[np.float64]


class Comparison:
    """Each graph of the left side beside each of the right, in parts that each suit one query."""

    def __init__(self, left: Side, right: Side, method: str) -> None:
        self.left, self.right, self.method = left, right, method
        order = np.argsort(right.pair, kind="stable")
        self.holders, pairs = right.vertex[order], right.pair[order]
        self.first = np.searchsorted(pairs, left.pair)
        self.matches = np.searchsorted(pairs, left.pair, side="right") - self.first
        self.arc_graph = left.graph[left.vertex]

    def parts(self) -> Iterator[range]:
        # A pair of graphs costs the caller about as much as a match costs the server.
        costs = np.bincount(self.arc_graph, self.matches, self.left.size).astype(int) + self.right.size
        for part in batches(range(self.left.size), costs.tolist().__getitem__, MATCHES_A_QUERY):
            yield range(part[0], part[-1] + 1)

    def run(self, connection: Connection, graphs: range) -> Overlaps:
        arcs = np.arange(*np.searchsorted(self.arc_graph, [graphs.start, graphs.stop]))
        arcs = arcs[self.matches[arcs] > 0]
        lefts, vertex = np.unique(self.left.vertex[arcs], return_inverse=True)
        firsts, example, pair = np.unique(self.first[arcs], return_index=True, return_inverse=True)
        sizes = self.matches[arcs[example]]
        held = self.holders[np.repeat(firsts - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())]
        rights, holder = np.unique(held, return_inverse=True)
        left, right, similarity = connection.run(
            query("neighbourhood_overlap"),
            pairs=grouped(vertex, pair, len(lefts)),
            holders=grouped(np.repeat(np.arange(len(sizes)), sizes), holder, len(sizes)),
            left_degrees=self.left.degree[lefts].tolist(),
            right_degrees=self.right.degree[rights].tolist(),
            method=self.method,
        )[0]
        return Overlaps(graphs, lefts[left], rights[right], np.array(similarity, dtype=float))


def alike_words(
    connection: Connection, graph: WordGraph, method: str, top: int, least_degree: int, words: list[int] | None
) -> list[tuple[int, int, float]]:
    """The most alike pairs of a graph's words, best first. With `words`, the most alike to each of those."""
    settings = {
        "similarityMetric": "JACCARD" if method == "dice" else method.upper(),
        "degreeCutoff": least_degree,
        "topK": top,
        "logProgress": False,
    }
    with projected(connection, [graph], undirected=True) as projection:
        rows = connection.run(
            query("gds_node_similarity"), name=projection.name, settings=settings, words=words, size=len(graph), top=top
        )
    return [(word, other, 2 * score / (1 + score) if method == "dice" else score) for word, other, score in rows]
