"""What the database computes for each word, scaled as networkx scales it and the same alone as in a batch."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from ..database.connection import Connection
from .projections import Projection, Weight, projected
from .queries import query
from .textgraph import cut_like
from .wordgraph import UNIT_LENGTH, WordGraph, grouped

Values = NDArray[np.float64]

# GDS's defaults stop so early that the top words change.
PAGERANK_STEPS = 200
EIGENVECTOR = {"steps": 5000, "tolerance": 1e-10}
# A graph with more edges than this is worth GDS's own threads.
LARGE = 20_000
# The open edition has four in all, and one is left so that other clients need not wait.
MOST_THREADS = 3


@dataclass(frozen=True)
class Settings:
    """`sample` is the number of words that paths start from, or None for all. `tolerance` is PageRank's."""

    seed: int = 0
    sample: int | None = None
    resolution: float = 1.0
    tolerance: float = 1e-8


def scores_of(
    connection: Connection, graphs: Sequence[WordGraph], names: Collection[str], settings: Settings
) -> list[dict[str, Values]]:
    """For each graph, the named SCORES of its words."""
    with ExitStack() as cleanup:
        batch = Batch(connection, graphs, settings, cleanup)
        scores = {name: batch.split(score(batch)) for name, score in SCORES.items() if name in names}
    return [{name: parts[index] for name, parts in scores.items()} for index in range(len(graphs))]


@dataclass(frozen=True)
class Batch:
    """Graphs of one model that share their projections, since each costs 50 ms however small."""

    connection: Connection
    graphs: Sequence[WordGraph]
    settings: Settings
    cleanup: ExitStack
    projections: dict[tuple[bool, Weight], Projection] = field(default_factory=dict, init=False)

    @property
    def directed(self) -> bool:
        return self.graphs[0].directed

    @property
    def weighted(self) -> bool:
        return self.graphs[0].weighted

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """For each word, the number of words in its graph."""
        sizes = np.array(list(map(len, self.graphs)))
        return np.repeat(sizes, sizes)

    def split(self, values: Values) -> list[Values]:
        return cut_like(values, self.graphs)

    def projection(self, *, undirected: bool = False, weight: Weight = None) -> Projection:
        undirected = undirected and self.directed
        for (own_direction, own_weight), projection in self.projections.items():
            if own_direction == undirected and weight in (None, own_weight):
                return projection
        made = projected(self.connection, self.graphs, undirected=undirected, weight=weight)
        return self.projections.setdefault((undirected, weight), self.cleanup.enter_context(made))

    def stream(self, algorithm: str, *, undirected: bool = False, weight: Weight = None, **settings: Any) -> Values:
        if weight:
            settings["relationshipWeightProperty"] = "weight"
        if len(self.graphs) == 1 and len(self.graphs[0].edges.source) > LARGE:
            settings.setdefault("concurrency", MOST_THREADS)
        return self.projection(undirected=undirected, weight=weight).stream(algorithm, **settings)[: len(self.sizes)]

    def singly(self) -> Iterator["Batch"]:
        """Each graph as a batch of its own, for algorithms whose result depends on the whole projection."""
        for graph in self.graphs:
            yield self if len(self.graphs) == 1 else replace(self, graphs=[graph])

    @cached_property
    def weighted_paths(self) -> Values:
        """Rows: how many words reach each word, the sum of their distances, and of the inverses of those."""
        parts = []
        for one in self.singly():
            projection = one.projection(weight="length")
            sums = np.zeros((projection.size, 3))
            for vertex, *values in self.connection.run(query("gds_distances"), name=projection.name, unit=UNIT_LENGTH):
                sums[vertex] = values
            parts.append(sums[: len(one.sizes)])
        return np.concatenate(parts).T


def _degree(batch: Batch, weight: Weight) -> Values:
    """The edges of each word, whichever way they lead."""
    return _out(batch, weight) + _in(batch, weight) if batch.directed else _out(batch, weight)


def _out(batch: Batch, weight: Weight) -> Values:
    return batch.stream("degree", weight=weight)


def _in(batch: Batch, weight: Weight) -> Values:
    return batch.stream("degree", weight=weight, orientation="REVERSE")


def _nearness(batch: Batch) -> Values:
    """One over the mean distance from the words that reach a word."""
    if batch.weighted:
        reach, farness, _ = batch.weighted_paths
        return np.asarray(reach / np.where(reach, farness, 1))
    return batch.stream("closeness")


def _closeness(batch: Batch) -> Values:
    """Nearness times the share of the other words that reach a word. GDS takes the share of the projection."""
    others = np.maximum(batch.sizes - 1, 1)
    if batch.weighted:
        return np.asarray(_nearness(batch) * batch.weighted_paths[0] / others)
    return batch.stream("closeness", useWassermanFaust=True) * (batch.projection().size - 1) / others


def _harmonic(batch: Batch) -> Values:
    if batch.weighted:
        return np.asarray(batch.weighted_paths[2])
    return batch.stream("harmonic") * (batch.projection().size - 1)


def _betweenness(batch: Batch) -> Values:
    sample, weight = batch.settings.sample, "length" if batch.weighted else None
    settings: dict[str, Any] = {"weight": weight}
    pairs = np.maximum((batch.sizes - 1) * (batch.sizes - 2), 1) / (1 if batch.directed else 2)
    if sample and batch.sizes.max() > sample:
        if len(batch.graphs) > 1:
            return np.concatenate([_betweenness(one) for one in batch.singly()])
        # With more threads, the same seed picks other words.
        settings |= {"samplingSize": sample, "samplingSeed": batch.settings.seed, "concurrency": 1}
        pairs *= sample / batch.sizes
    return np.asarray(batch.stream("betweenness", **settings) / pairs)


def _pagerank(batch: Batch) -> Values:
    """Dividing by the graph's sum also gives back what words without out-edges lose."""
    limits: dict[str, Any] = {"maxIterations": PAGERANK_STEPS, "tolerance": batch.settings.tolerance}
    ranks = batch.stream("pagerank", weight="count" if batch.weighted else None, **limits)
    return np.concatenate([own / own.sum() for own in batch.split(ranks)])


def _eigenvector(batch: Batch) -> Values:
    """In Cypher, since GDS's overflows, oscillates on a chain of words, and turns weights into shares."""
    rows = batch.connection.run(query("eigenvector"), graphs=list(map(_in_arcs, batch.graphs)), **EIGENVECTOR)
    return np.concatenate(
        [row[0] or np.full(len(graph), np.nan) for row, graph in zip(rows, batch.graphs, strict=True)]
    )


def _in_arcs(graph: WordGraph) -> dict[str, Any]:
    """A directed graph without a cycle has no dominant eigenvector, and is sent empty."""
    source, target, weight = graph.arcs()
    matrix = sparse.csr_array((weight, (source, target)), shape=(len(graph), len(graph)))
    if len(source) and csgraph.connected_components(matrix, connection="strong")[0] == len(graph):
        return {"arcs": [], "shift": 1}
    weight = weight if graph.weighted else np.ones_like(weight)
    return {"arcs": grouped(target, np.column_stack([source, weight]), len(graph)), "shift": int(weight.max(initial=1))}


def _community(batch: Batch) -> Values:
    settings = {"randomSeed": batch.settings.seed, "gamma": float(batch.settings.resolution), "concurrency": 1}
    weight: Weight = "count" if batch.weighted else None
    return np.concatenate([one.stream("leiden", undirected=True, weight=weight, **settings) for one in batch.singly()])


# Those with weights come first, so that the others can use their projection.
SCORES: dict[str, Callable[[Batch], Values]] = {
    "strength": partial(_degree, weight="count"),
    "out_strength": partial(_out, weight="count"),
    "in_strength": partial(_in, weight="count"),
    "pagerank": _pagerank,
    "betweenness": _betweenness,
    "degree": partial(_degree, weight=None),
    "out_degree": partial(_out, weight=None),
    "in_degree": partial(_in, weight=None),
    "closeness": _closeness,
    "nearness": _nearness,
    "harmonic": _harmonic,
    "eigenvector": _eigenvector,
    "coreness": lambda batch: batch.stream("coreness", undirected=True),
    "triangles": lambda batch: batch.stream("triangles", undirected=True),
    "community": _community,
}
