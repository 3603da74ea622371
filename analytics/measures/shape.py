"""Measures of a whole graph that follow from its edge list and the database's scores."""

import numpy as np
from scipy.sparse import csgraph

from ..arrays import Floats, pairs, ratio
from ..communities import modularity_of
from .catalogue import measure
from .centralities import CLOSENESS, reach, shortest_path
from .network import Network

LAST_BIN = 10


@measure("graph", "NumPy")
def vertices(network: Network) -> float:
    """n, the distinct words."""
    return len(network)


@measure("graph", "NumPy")
def edges(network: Network) -> float:
    """m, the pairs of words that are joined."""
    return len(network.graph.links().source)


@measure("graph", "NumPy")
def edges_per_vertex(network: Network) -> float:
    """m / n, which some call average degree. The mean of `degree` is twice this."""
    return edges(network) / len(network)


@measure("graph", "NumPy")
def density(network: Network) -> float:
    """The share of the possible edges that exist. Also called average connection density."""
    return len(network.graph.arcs().source) / _ordered_pairs(network)


@measure("graph", "SciPy")
def components(network: Network) -> float:
    """The parts that no edge joins. (u)"""
    return int(csgraph.connected_components(network.simple)[0])


@measure("graph", "GDS", "degree", columns=[*range(LAST_BIN), f"{LAST_BIN}_up"])
def degree_distribution(network: Network) -> Floats:
    """The share of the words with each degree from 0 to 9, and with more."""
    return _shares(network["degree"])


@measure("graph", "NumPy", columns=[*range(1, LAST_BIN), f"{LAST_BIN}_up"])
def weight_distribution(network: Network) -> Floats:
    """The share of the edges with each count from 1 to 9, and with more."""
    return _shares(network.graph.links().weight.astype(float))[1:]


@measure("graph", "NumPy")
def assortativity(network: Network) -> float:
    """The correlation over the edges of the source's out-degree and the target's in-degree. Also called assortative
    coefficient. Blank if either never varies."""
    source, target, _ = network.graph.arcs()
    out, into = np.bincount(source)[source], np.bincount(target)[target]
    return float(np.corrcoef(out, into)[0, 1]) if len(source) and np.ptp(out) and np.ptp(into) else np.nan


@measure("graph", "NumPy")
def reciprocity(network: Network) -> float:
    """The share of the edges whose reverse exists, which is 1 without direction. Also called fraction of reciprocal
    connections."""
    arcs = len(network.graph.arcs().source)
    return 2 * (arcs - len(network.graph.links(undirected=True).source)) / arcs if arcs else np.nan


@measure("graph", "GDS", "triangles")
def transitivity(network: Network) -> float:
    """3 × triangles / the pairs of edges that share a word. (u)"""
    return float(ratio(network["triangles"].sum(), pairs(network.neighbours).sum()))


@measure("graph", "GDS", "closeness", "nearness", **CLOSENESS)
def path_length(network: Network) -> float:
    """The mean distance over the pairs that a path joins. Also called average shortest path (length). (w)"""
    return float(ratio(shortest_path(network).sum(), reach(network).sum()))


@measure("graph", "GDS", "harmonic", **CLOSENESS)
def efficiency(network: Network) -> float:
    """The mean of 1 / distance over all pairs. (w)"""
    return float(network["harmonic"].sum() / _ordered_pairs(network))


@measure("graph", "GDS", "community")
def modularity(network: Network) -> float:
    """The share of the edges inside Leiden's communities, less the share that chance would put there. (u, w)"""
    return modularity_of(network.graph, network["community"].astype(np.intp))


def _ordered_pairs(network: Network) -> int:
    return max(1, len(network) * (len(network) - 1))


def _shares(values: Floats) -> Floats:
    return ratio(np.bincount(np.minimum(values, LAST_BIN).astype(int), minlength=LAST_BIN + 1), len(values))
