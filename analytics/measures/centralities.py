"""Measures of words that the database computes."""

from typing import Any

import numpy as np

from ..arrays import Floats, pairs, ratio
from .catalogue import Cost, measure
from .network import Network

SELECTIVITY_POWER = 0.5
BETWEENNESS = Cost(2e-8)
WEIGHTED_BETWEENNESS = Cost(6e-8)
CLOSENESS: dict[str, Any] = {"cost": Cost(1e-9, sampled=False), "weighted_cost": Cost(2e-7, sampled=False)}


@measure("word", "GDS", "degree")
def degree(network: Network) -> Floats:
    """Its edges; with direction, those in and those out."""
    return network["degree"]


@measure("word", "GDS", "in_degree")
def in_degree(network: Network) -> Floats:
    """The edges that lead to it."""
    return network["in_degree"]


@measure("word", "GDS", "out_degree")
def out_degree(network: Network) -> Floats:
    """The edges that lead from it."""
    return network["out_degree"]


@measure("word", "GDS", "degree")
def degree_centrality(network: Network) -> Floats:
    """Degree / (n - 1)."""
    return ratio(network["degree"], len(network) - 1, 1)


@measure("word", "GDS", "strength")
def strength(network: Network) -> Floats:
    """The sum of its edges' counts. Also called strength centrality."""
    return network["strength"]


@measure("word", "GDS", "in_strength")
def in_strength(network: Network) -> Floats:
    """Strength over the edges that lead to it."""
    return network["in_strength"]


@measure("word", "GDS", "out_strength")
def out_strength(network: Network) -> Floats:
    """Strength over the edges that lead from it."""
    return network["out_strength"]


@measure("word", "GDS", "strength", "degree")
def selectivity(network: Network) -> Floats:
    """Strength / degree."""
    return ratio(network["strength"], network["degree"])


@measure("word", "GDS", "in_strength", "in_degree")
def in_selectivity(network: Network) -> Floats:
    """In-strength / in-degree."""
    return ratio(network["in_strength"], network["in_degree"])


@measure("word", "GDS", "out_strength", "out_degree")
def out_selectivity(network: Network) -> Floats:
    """Out-strength / out-degree."""
    return ratio(network["out_strength"], network["out_degree"])


@measure("word", "GDS", "in_strength", "in_degree", "out_strength", "out_degree", columns=("in", "out"))
def generalized_selectivity(network: Network) -> Floats:
    """Degree × selectivity^0.5, for each direction."""
    return np.column_stack(
        [
            in_degree(network) * in_selectivity(network) ** SELECTIVITY_POWER,
            out_degree(network) * out_selectivity(network) ** SELECTIVITY_POWER,
        ]
    )


@measure("word", "GDS", "closeness", **CLOSENESS)
def closeness(network: Network) -> Floats:
    """1 / the mean distance from the words that reach it, times their share of the other words. (w)"""
    return network["closeness"]


@measure("word", "GDS", "harmonic", **CLOSENESS)
def harmonic(network: Network) -> Floats:
    """The sum of 1 / distance from each other word. (w)"""
    return network["harmonic"]


@measure("word", "GDS", "closeness", "nearness", **CLOSENESS)
def shortest_path(network: Network) -> Floats:
    """The sum of the distances from the words that reach it. (w)"""
    return ratio(reach(network), network["nearness"])


@measure("word", "GDS", "betweenness", cost=BETWEENNESS, weighted_cost=WEIGHTED_BETWEENNESS)
def betweenness(network: Network) -> Floats:
    """The share of the shortest paths between two other words that pass it, averaged over all pairs. (w, s)"""
    return network["betweenness"]


@measure("word", "GDS", "pagerank")
def pagerank(network: Network) -> Floats:
    """The share of time that a walker spends on it, who jumps anywhere with a chance of 0.15. (w)"""
    return network["pagerank"]


@measure("word", "Cypher", "eigenvector")
def eigenvector(network: Network) -> Floats:
    """Proportional to the sum over the words that lead to it; of length 1. Blank if that does not settle. (w)"""
    return network["eigenvector"]


@measure("word", "GDS", "coreness")
def coreness(network: Network) -> Floats:
    """The largest k for which it lies in a subgraph whose every word has k neighbours. (u)"""
    return network["coreness"]


@measure("word", "GDS", "triangles")
def triangles(network: Network) -> Floats:
    """The edges among its neighbours. (u)"""
    return network["triangles"]


@measure("word", "GDS", "triangles")
def clustering(network: Network) -> Floats:
    """The share of the pairs of its neighbours that have an edge. Also called aggregation coefficient. (u)"""
    return ratio(network["triangles"], pairs(network.neighbours))


def reach(network: Network) -> Floats:
    """How many other words reach each."""
    return ratio(network["closeness"] * (len(network) - 1), network["nearness"]).round()
