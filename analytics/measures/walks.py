"""Measures of where a random walker gets to, and of how a text returns to a word."""

from collections.abc import Iterator
from itertools import islice
from math import e, factorial

import numpy as np
from scipy import sparse, special
from scipy.sparse import csgraph

from ..arrays import Floats, Indexes, ratio
from .catalogue import Cost, measure
from .network import Network

STEPS = (2, 3)
# Longer walks add less than 1e-12 to the exponential series.
SERIES_TERMS = 16


@measure("word", "SciPy", columns=STEPS, cost=Cost(5e-9))
def accessibility(network: Network) -> Floats:
    """exp(entropy) of where a walker from it is after 2 and 3 steps. The walker stays at a dead end. (w, s)"""
    walks = (list(islice(_walk(network, block), max(STEPS) + 1)) for block in network.blocks())
    return network.at_starts(np.column_stack([_diversity(walk[steps]) for steps in STEPS]) for walk in walks)


@measure("word", "SciPy", cost=Cost(1.2e-8))
def generalized_accessibility(network: Network) -> Floats:
    """Accessibility over walks of every length h, weighted by 1 / (e h!). (w, s)"""

    def of(block: Indexes) -> Floats:
        terms = zip(range(SERIES_TERMS), _walk(network, block), strict=False)
        return _diversity(np.asarray(sum(chances / (e * factorial(steps)) for steps, chances in terms)))

    return network.at_starts(map(of, network.blocks()))


@measure("word", "SciPy", columns=STEPS, cost=Cost(1.5e-8))
def neighborhood(network: Network) -> Floats:
    """The words at a distance of exactly 2 and 3. (u, s)"""
    return network.at_starts(np.column_stack([(levels == h).sum(axis=1) for h in STEPS]) for levels in _levels(network))


@measure("word", "SciPy", columns=STEPS, cost=Cost(3e-8))
def symmetry(network: Network) -> Floats:
    """exp(entropy) of where a walker who only moves outward ends within 2 and 3 steps, over the number of such ends.
    This is the backbone form. (u, s)"""
    return network.at_starts(_symmetries(network, levels) for levels in _levels(network))


@measure("word", "NumPy")
def intermittency(network: Network) -> Floats:
    """The deviation over the mean of the gaps between its uses, with the text read as a ring. Blank for one use."""
    walk, uses = network.graph.walk, network.graph.counts()
    places = np.argsort(walk, kind="stable")
    following = np.roll(places, -1)
    ends = uses.cumsum()[uses > 0]
    following[ends - 1] = places[ends - uses[uses > 0]] + len(walk)
    squares = np.bincount(walk[places], (following - places).astype(float) ** 2, len(network))
    return np.where(uses > 1, np.sqrt(np.maximum(ratio(squares * uses, len(walk) ** 2) - 1, 0)), np.nan)


def _walk(network: Network, starts: Indexes) -> Iterator[Floats]:
    """For each start, the chance of being at each word after 0, 1, 2 and more steps."""
    leaving = network.weights.sum(axis=1)
    step = sparse.diags_array(ratio(1, leaving)) @ network.weights + sparse.diags_array((leaving == 0).astype(float))
    chances = (starts[:, None] == np.arange(len(network))).astype(float)
    while True:
        yield chances
        chances = chances @ step


def _diversity(chances: Floats) -> Floats:
    effective: Floats = np.exp(special.entr(chances).sum(axis=1))
    return effective


def _levels(network: Network) -> Iterator[Floats]:
    return (csgraph.dijkstra(network.simple, indices=block, limit=max(STEPS)) for block in network.blocks())


def _symmetries(network: Network, levels: Floats) -> Floats:
    chances, found = (levels == 0).astype(float), []
    for level in range(1, max(STEPS) + 1):
        exits = (levels == level) @ network.simple * (levels == level - 1)
        chances = np.where(exits > 0, 0, chances) + ratio(chances, exits) @ network.simple * (levels == level)
        if level in STEPS:
            found.append(_diversity(chances) / np.count_nonzero(chances, axis=1))
    return np.column_stack(found)
