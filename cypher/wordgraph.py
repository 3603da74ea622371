"""A graph of words, derived from one text or merged from many."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .textgraph import Edges, Integers, Whole, cut

INIT = "(init)"
PREDICTED = "PREDICTED"
# A weighted edge is 1 / count long. In this unit, which 1 to 22 divide, equal paths have exactly equal sums.
UNIT_LENGTH = 232_792_560


class Kind(NamedTuple):
    """An edge's relationship type, and the properties that label it."""

    type: str
    labels: tuple[tuple[str, str | float], ...] = ()


class Links(NamedTuple):
    """The edges that measures see: one for each pair of words, whatever the labels."""

    source: Integers
    target: Integers
    weight: Integers

    def lengths(self) -> NDArray[np.float64]:
        """In UNIT_LENGTH."""
        return np.maximum(np.round(UNIT_LENGTH / self.weight), 1)


def ends(source: Integers, target: Integers, directed: bool) -> tuple[Integers, Integers]:
    """Without direction, an edge leads from its lower vertex."""
    return (source, target) if directed else (np.minimum(source, target), np.maximum(source, target))


@dataclass(frozen=True, eq=False)
class WordGraph:
    """`words` are the vertices, in alphabetical order; `pos` tells them apart if their spelling does not.

    `walk` lists the vertices as the texts use them, and `bounds` cuts it into those texts. An edge's label
    indexes `kinds`. No edge is a loop. Edges are always counted; `weighted` says whether measures heed that.
    """

    words: list[str]
    pos: list[str] | None
    walk: Integers
    bounds: Integers
    edges: Edges
    kinds: tuple[Kind, ...]
    directed: bool
    weighted: bool
    _links: dict[bool, Links] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.words)

    def names(self) -> list[str]:
        """A distinct name for each vertex."""
        return self.words if self.pos is None else [f"{w}/{pos}" for w, pos in zip(self.words, self.pos, strict=True)]

    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.walk, minlength=len(self))

    def links(self, *, undirected: bool = False) -> Links:
        """Without direction, each pair is listed once, with its lower vertex first."""
        directed = self.directed and not undirected
        if directed not in self._links:
            source, target, _, times = self.edges
            if self.directed or len(self.kinds) > 1:
                source, target, _, times = Edges.tally(*ends(source, target, directed), np.zeros_like(source), times)
            self._links[directed] = Links(source, target, times)
        return self._links[directed]

    def arcs(self, *, undirected: bool = False) -> Links:
        """The links, each in both directions unless it has one of its own."""
        source, target, weight = links = self.links(undirected=undirected)
        if self.directed and not undirected:
            return links
        return Links(np.append(source, target), np.append(target, source), np.append(weight, weight))

    def uses(self) -> Edges:
        """From each vertex to each text that uses it."""
        texts = np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))
        return Edges.tally(self.walk, texts, np.zeros_like(texts))

    def keeping(self, edges: NDArray[np.bool_]) -> "WordGraph":
        """The same words with only these edges."""
        return replace(self, edges=Edges(*(column[edges] for column in self.edges)))

    def with_edges(self, added: Sequence[tuple[int, int, Kind]]) -> "WordGraph":
        """A copy that also has these edges."""
        columns = [(source, target, len(self.kinds) + n, 1) for n, (source, target, _) in enumerate(added)]
        edges = Edges.joined([self.edges, Edges(*np.array(columns, dtype=np.int32).reshape(-1, 4).T)])
        return replace(self, edges=edges, kinds=(*self.kinds, *(kind for _, _, kind in added)))


def aligned(graphs: Sequence[WordGraph]) -> tuple[list[str], list[Integers]]:
    """The names of all the graphs' vertices, and for each graph the places of its own among them."""
    own = [graph.names() for graph in graphs]
    names = sorted(set().union(*own))
    index = {name: place for place, name in enumerate(names)}
    return names, [np.array(list(map(index.__getitem__, listed)), dtype=np.int32) for listed in own]


def grouped(keys: Whole, values: NDArray[Any], size: int) -> list[list[Any]]:
    """For each key below `size`, the list of its values: adjacency as a query takes it."""
    listed = values[np.argsort(keys, kind="stable")].tolist()
    return cut(listed, [0, *np.bincount(keys, minlength=size).cumsum().tolist()])
