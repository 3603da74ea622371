"""Groups of words that have more edges among themselves than to the rest. Direction is ignored."""

from collections.abc import Iterator
from heapq import nsmallest

import numpy as np

from ..cypher.wordgraph import WordGraph
from .arrays import Indexes

# Seconds for each vertex and each edge squared, since every removal searches from every vertex again.
SPLITTING_RATE = 3e-8


def modularity_of(graph: WordGraph, communities: Indexes) -> float:
    source, target, counts = graph.arcs(undirected=True)
    if not len(source):
        return np.nan
    weights = counts / counts.sum() if graph.weighted else np.full(len(source), 1 / len(source))
    inside = weights[communities[source] == communities[target]].sum()
    return float(inside - (np.bincount(communities[source], weights) ** 2).sum())


def by_size(communities: Indexes) -> Indexes:
    """The same communities, numbered from 1 with the largest first."""
    _, first, own, sizes = np.unique(communities, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((first, -sizes)))[own] + 1


def splitting_seconds(graph: WordGraph) -> float:
    return SPLITTING_RATE * len(graph) * len(graph.links(undirected=True).source) ** 2


def split_by_betweenness(graph: WordGraph, parts: int | None, bulk: float = 0) -> Indexes:
    """Girvan and Newman's split into so many parts, or else that of their splits with the highest modularity.

    `bulk` is the share of the edges that go at once. Without it they go one by one, as the method has it.
    """
    best, highest = np.arange(len(graph)), -np.inf
    for communities in _splits(graph, bulk):
        if parts and communities.max(initial=0) + 1 >= parts:
            return communities
        if not parts and (modularity := modularity_of(graph, communities)) > highest:
            best, highest = communities, modularity
    return best


def _splits(graph: WordGraph, bulk: float) -> Iterator[Indexes]:
    """The components, at first and whenever there are more. A weight divides its edge's betweenness (Newman 2004)."""
    import rustworkx

    source, target, counts = graph.links(undirected=True)
    rest: rustworkx.PyGraph[None, None] = rustworkx.PyGraph()
    rest.add_nodes_from([None] * len(graph))
    rest.add_edges_from_no_data(list(zip(source.tolist(), target.tolist(), strict=True)))
    weights = counts.tolist() if graph.weighted else [1] * len(counts)
    found = 0
    while True:
        components = rustworkx.connected_components(rest)
        if len(components) > found:
            found, communities = len(components), np.zeros(len(graph), dtype=np.intp)
            for number, words in enumerate(components):
                communities[list(words)] = number
            yield communities
        if not rest.num_edges():
            return
        betweenness = rustworkx.edge_betweenness_centrality(rest, normalized=False).items()
        ranked = ((-round(value / weights[edge], 9), edge) for edge, value in betweenness)
        for _, edge in nsmallest(max(1, int(bulk * len(counts))), ranked):
            rest.remove_edge_from_index(edge)
