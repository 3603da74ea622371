"""SUBDUE (Cook and Holder 1994): a beam search for the pattern that best compresses some graphs.

No two vertices of a word graph have one label. So a pattern is a connected set of labelled edges, it occurs
at most once in a graph, and matching it takes no search for isomorphisms.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..cypher.textgraph import Whole
from ..cypher.wordgraph import Kind, WordGraph, aligned
from .arrays import Flags, Indexes, tally

BEAM = 4


@dataclass(frozen=True)
class Pattern:
    """`compression` is the graphs' size over their size with each occurrence as one vertex, plus the pattern's."""

    words: list[str]
    edges: list[tuple[str, str, Kind]]
    occurrences: int
    compression: float


@dataclass(frozen=True)
class _Candidate:
    edges: Flags
    vertices: Flags
    graphs: Indexes

    def saving(self) -> int:
        return int(_saving(self.edges.sum() + self.vertices.sum(), len(self.graphs)))


def patterns(graphs: Sequence[WordGraph]) -> Iterator[Pattern]:
    """The best pattern, then the best of the edges that it leaves, for as long as one compresses."""
    search = _Search(graphs)
    size = sum(len(graph) + len(graph.edges.source) for graph in graphs)
    while (best := search.best()) and best.saving() > 0:
        listed = search.edges[_commonest_first(best.edges, search.edge_counts)]
        edges = [(search.names[a], search.names[b], graphs[0].kinds[kind]) for a, b, kind in listed]
        words = [search.names[vertex] for vertex in _commonest_first(best.vertices, search.word_counts)]
        yield Pattern(words, edges, len(best.graphs), size / (size - best.saving()))
        search.remove(best)


def _commonest_first(chosen: Flags, counts: Whole) -> Indexes:
    return np.flatnonzero(chosen)[np.argsort(-counts[chosen], kind="stable")]


def _saving(size: Indexes, occurrences: Indexes | int) -> Indexes:
    return occurrences * (size - 1) - size


class _Search:
    def __init__(self, graphs: Sequence[WordGraph]) -> None:
        self.names, places = aligned(graphs)
        listed = [
            (own[g.edges.source], own[g.edges.target], g.edges.label) for g, own in zip(graphs, places, strict=True)
        ]
        shape = (len(self.names) + 1, len(self.names) + 1, len(graphs[0].kinds))
        keys = np.concatenate([np.ravel_multi_index(columns, shape) for columns in listed])
        keys, edge, spread = np.unique(keys, return_inverse=True, return_counts=True)
        holder = np.repeat(np.arange(len(graphs)), [len(graph.edges.source) for graph in graphs])
        self.edges = np.column_stack(np.unravel_index(keys[spread > 1], shape))
        self.edge_counts = np.bincount(edge, np.concatenate([graph.edges.times for graph in graphs]))[spread > 1]
        self.word_counts = np.bincount(np.concatenate(places), np.concatenate([graph.counts() for graph in graphs]))
        self.holds = tally(holder, edge, (len(graphs), len(keys)))[:, spread > 1]

    def best(self) -> _Candidate | None:
        empty = _Candidate(
            np.zeros(len(self.edges), bool), np.zeros(len(self.names), bool), np.arange(self.holds.shape[0])
        )
        beam, best = [empty], None
        while beam := self._extended(beam):
            best = max([best, *beam] if best else beam, key=_Candidate.saving)
        return best

    def remove(self, found: _Candidate) -> None:
        cells = self.holds.tocoo()
        kept = ~(np.isin(cells.row, found.graphs) & found.edges[cells.col])
        self.holds = tally(cells.row[kept], cells.col[kept], self.holds.shape)

    def _extended(self, beam: list[_Candidate]) -> list[_Candidate]:
        """The best distinct patterns that have one more edge than one in the beam."""
        children: dict[bytes, _Candidate] = {}
        for parent in beam:
            holds = self.holds[parent.graphs]
            spread, inside = holds.sum(axis=0), parent.vertices[self.edges[:, :2]].sum(axis=1)
            saving = _saving(parent.edges.sum() + parent.vertices.sum() + 3 - inside, spread)
            open_edges = (spread > 1) & ~parent.edges & ((inside > 0) | ~parent.edges.any())
            for _ in range(BEAM):
                if not open_edges.any():
                    break
                edge = int(np.where(open_edges, saving, -np.inf).argmax())
                child = self._closed(parent, edge, parent.graphs[holds[:, [edge]].nonzero()[0]])
                children[child.edges.tobytes()] = child
                open_edges &= ~(child.edges & (spread == len(child.graphs)))
        return sorted(children.values(), key=_Candidate.saving, reverse=True)[:BEAM]

    def _closed(self, parent: _Candidate, edge: int, graphs: Indexes) -> _Candidate:
        """With the edge, a pattern takes every adjoining one that all its occurrences have, which only gains."""
        common, vertices = self.holds[graphs].sum(axis=0) == len(graphs), parent.vertices.copy()
        edges, added = parent.edges.copy(), np.array([edge])
        while len(added):
            edges[added] = vertices[self.edges[added, :2]] = True
            rest = np.flatnonzero(common & ~edges)
            added = rest[vertices[self.edges[rest, :2]].any(axis=1)]
        return _Candidate(edges, vertices, graphs)
