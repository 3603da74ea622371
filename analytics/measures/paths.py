"""Measures of shortest paths that GDS lacks."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from ...cypher.wordgraph import UNIT_LENGTH
from ..arrays import Floats, Indexes, Matrix, ratio
from .catalogue import Cost, measure
from .centralities import betweenness
from .network import Network
from .triads import clustering_variation

SEARCH = Cost(1.5e-8)
SEARCH_FOR_EACH_WORD = Cost(1.5e-8, power=2)


@measure("word", "SciPy", cost=SEARCH)
def eccentricity(network: Network) -> Floats:
    """The distance to the furthest word that it reaches. (w, s)"""
    return network.shared(_eccentricities)


@measure("graph", "SciPy", cost=SEARCH)
def diameter(network: Network) -> float:
    """The largest eccentricity. (w, s)"""
    return float(np.nanmax(eccentricity(network)))


@measure("graph", "SciPy", cost=SEARCH)
def radius(network: Network) -> float:
    """The smallest eccentricity of a word that reaches another. (w, s)"""
    return float(min(filter(lambda value: value > 0, eccentricity(network)), default=0))


@measure("word", "SciPy", cost=Cost(5e-8))
def load(network: Network) -> Floats:
    """As betweenness, but traffic splits equally at each fork and not among whole paths. (w, s)"""
    carried = sum(_carried(network, block) for block in network.blocks())
    return ratio(carried * len(network) / len(network.starts), (len(network) - 1) * (len(network) - 2))


@measure("word", "SciPy", cost=Cost(4e-6, power=0.3))
def local_efficiency(network: Network) -> Floats:
    """The efficiency of the graph of its neighbours. (u, s)"""
    simple = network.simple

    def around(word: int) -> float:
        neighbours = simple.indices[simple.indptr[word] : simple.indptr[word + 1]]
        among = simple[neighbours][:, neighbours] if len(neighbours) > 1 else None
        if among is None or not among.nnz:
            return 0
        inverses = sum(
            ratio(1, csgraph.dijkstra(among, indices=block)).sum() for block in network.blocks(np.unique(among.indices))
        )
        return float(inverses / (len(neighbours) * (len(neighbours) - 1)))

    return network.at_starts(np.array(list(map(around, block))) for block in network.blocks())


@measure("word", "SciPy", cost=SEARCH_FOR_EACH_WORD)
def path_variation(network: Network) -> Floats:
    """How much `path_length` changes without it. Also called shortest path variation. (w, s)"""
    return network.shared(_path_variations)


@measure("word", "GDS, SciPy", "betweenness", "triangles", cost=SEARCH_FOR_EACH_WORD)
def comprehensive_eigenvalue(network: Network) -> Floats:
    """The mean of `path_variation`, `clustering_variation` and `betweenness`. (w, s)"""
    return (path_variation(network) + clustering_variation(network) + betweenness(network)) / 3


def _distances(lengths: Matrix, starts: Indexes) -> Floats:
    """Zero where there is no path."""
    found: Floats = np.nan_to_num(csgraph.dijkstra(lengths, indices=starts), posinf=0, copy=False) / UNIT_LENGTH
    return found


def _eccentricities(network: Network) -> Floats:
    return network.at_starts(_distances(network.lengths, block).max(axis=1) for block in network.blocks())


def _path_variations(network: Network) -> Floats:
    def mean_distance(lengths: Matrix) -> float:
        found = (_distances(lengths, block) for block in network.blocks())
        return float(ratio(*np.sum([(own.sum(), np.count_nonzero(own)) for own in found], axis=0)))

    def without(word: int) -> float:
        kept = sparse.diags_array((np.arange(len(network)) != word).astype(float))
        return mean_distance(kept @ network.lengths @ kept)

    whole = mean_distance(network.lengths)
    return network.at_starts(np.abs(np.array(list(map(without, block))) - whole) for block in network.blocks())


def _carried(network: Network, starts: Indexes) -> Floats:
    """What each word carries when every word sends one unit back along the shortest paths to each start."""
    arcs, distances = network.lengths.tocoo(), csgraph.dijkstra(network.lengths, indices=starts)
    before = distances[:, arcs.row]
    start, arc = np.nonzero((before + arcs.data == distances[:, arcs.col]) & np.isfinite(before))
    nearer, further = start * len(network) + arcs.row[arc], start * len(network) + arcs.col[arc]
    back = sparse.csr_array((1 / np.bincount(further)[further], (nearer, further)), shape=(distances.size,) * 2)
    moving, carried = np.ones(distances.size), np.zeros(distances.size)
    while moving.any():
        moving = back @ moving
        carried += moving
    passing: Floats = carried.reshape(distances.shape).sum(axis=0, where=distances > 0)
    return passing
