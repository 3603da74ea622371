"""Measures of small groups of words, which GDS does not list."""

from functools import cache
from itertools import permutations, product

import numpy as np

from ..arrays import Floats, Indexes, Matrix, pairs, ratio
from .catalogue import Cost, measure
from .centralities import clustering
from .network import Network

# The connected triads, by Holland and Leinhardt's names.
MOTIFS = ("021D", "021U", "021C", "111D", "111U", "030T", "030C", "201", "120D", "120U", "120C", "210", "300")
# How a first word is tied to a second: not at all, by an edge to it, by one from it, or by both.
TIES = range(4)
REVERSED = np.array([0, 2, 1, 3])
EDGES_A_BLOCK = 20_000
CLIQUE_SEARCH = Cost(2e-9, power=1.1, sampled=False)


@measure("word", "SciPy")
def matching_index(network: Network) -> Floats:
    """For each of its edges, the neighbours that both ends share over their other neighbours; the mean. (u)"""
    shared, degree = network.shared(_shared_neighbours), network.neighbours
    matching = ratio(shared.data, degree[shared.row] + degree[shared.col] - 2)
    return ratio(np.bincount(shared.row, matching, len(network)), degree)


@measure("word", "GDS, SciPy", "triangles")
def locality_index(network: Network) -> Floats:
    """Of the edges that touch its neighbours, the share that stay among it and them. (u)"""
    return ratio(network.neighbours + network["triangles"], network.simple @ network.neighbours - network["triangles"])


@measure("word", "GDS, SciPy", "triangles")
def clustering_variation(network: Network) -> Floats:
    """How much the mean of `clustering` changes without it. (u)"""
    own, triangles = clustering(network), network["triangles"]
    scale = ratio(1, pairs(network.neighbours - 1))
    neighbours_gain = network.simple @ (triangles * scale - own) - network.shared(_shared_neighbours) @ scale
    change: Floats = ratio(own.sum() - own + neighbours_gain, len(network) - 1) - own.mean()
    return np.abs(change)


@measure("graph", "SciPy", columns=MOTIFS)
def motifs(network: Network) -> Floats:
    """How often each of the 13 connected triads occurs. Without direction there are only chains (201) and triangles
    (300)."""
    found: Floats = network.shared(_motif_counts).sum(axis=0) / 3
    return found


@measure("word", "SciPy", columns=MOTIFS)
def motif_share(network: Network) -> Floats:
    """The share of each triad's occurrences that it is in. Also called frequency of labelled motifs."""
    return ratio(network.shared(_motif_counts), motifs(network))


@measure("graph", "networkx", columns=("count", "largest"), cost=CLIQUE_SEARCH)
def cliques(network: Network) -> Floats:
    """The maximal complete subgraphs, and the words in the largest. (u)"""
    import networkx as nx

    sizes = np.fromiter(map(len, nx.find_cliques(nx.from_scipy_sparse_array(network.simple))), dtype=float)
    return np.array([len(sizes), sizes.max()])


def _corners(network: Network) -> Indexes:
    """The three words of each triangle. Edges lead to the better connected word, so hubs list few."""
    rank = np.argsort(np.argsort(network.neighbours, kind="stable"))
    source, target, _ = network.graph.arcs(undirected=True)
    upward = rank[source] < rank[target]
    source, target = source[upward], target[upward]
    above = network.matrix(source, target, np.ones(len(source)))
    found = [np.empty((3, 0), dtype=np.intp)]
    for first in range(0, len(source), EDGES_A_BLOCK):
        a, b = source[first : first + EDGES_A_BLOCK], target[first : first + EDGES_A_BLOCK]
        edge, c = above[a].multiply(above[b]).nonzero()
        found.append(np.stack([a[edge], b[edge], c]))
    return np.hstack(found)


def _shared_neighbours(network: Network) -> Matrix:
    """For each edge, how many triangles it is in."""
    corners = network.shared(_corners)
    rows, columns = np.hstack([corners[list(pair)] for pair in permutations(range(3), 2)])
    return network.matrix(rows, columns, np.ones(len(rows))).tocoo()


def _motif_counts(network: Network) -> Floats:
    """For each word and motif, the occurrences that it is in."""
    source, target, _ = network.graph.arcs()
    arcs = network.matrix(source, target, np.ones(len(source)))
    ties = (arcs + 2 * arcs.T).astype(np.int8)
    tied = {tie: (ties == tie).astype(float) for tie in TIES[1:]}
    counts = np.zeros((len(network), len(MOTIFS)))
    # Every two ties of a word count as an open triad at first: for the word in the middle, and for each end.
    for one, other in product(tied, repeat=2):
        others = tied[other].sum(axis=1) - (one == other)
        counts[:, _motif_table()[one, other, 0]] += tied[one].sum(axis=1) * others / 2 + tied[one].T @ others
    corners = network.shared(_corners)
    if corners.size:
        ab, ac, bc = (ties[corners[first], corners[second]] for first, second in ((0, 1), (0, 2), (1, 2)))
        wedges = [(ab, ac, 0), (REVERSED[ab], bc, 0), (REVERSED[ac], REVERSED[bc], 0)]
        for triad, change in [((ab, ac, bc), 1), *((wedge, -1) for wedge in wedges)]:
            np.add.at(counts, (corners, _motif_table()[triad]), change)
    return counts


@cache
def _motif_table() -> Indexes:
    """The place in MOTIFS of the words a, b and c, by the ties ab, ac and bc."""
    import networkx as nx

    table = np.zeros((4, 4, 4), dtype=np.intp)
    for ties in product(TIES[1:], TIES[1:], TIES):
        sides = zip(ties, ((0, 1), (0, 2), (1, 2)), strict=True)
        arcs = [arc for tie, (x, y) in sides for bit, arc in ((1, (x, y)), (2, (y, x))) if tie & bit]
        table[ties] = MOTIFS.index(nx.triad_type(nx.DiGraph(arcs)))
    return table
