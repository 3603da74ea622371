"""One graph as measures see it: the database's scores, and matrices that are made when first needed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from ...cypher.scores import Settings, Values
from ...cypher.wordgraph import UNIT_LENGTH, WordGraph
from ..arrays import Floats, Indexes, Matrix

Result = TypeVar("Result")

# Rows of vertices or arcs are worked on in blocks of so many cells, so that none is ever all-pairs.
CELLS_A_BLOCK = 2_000_000


@dataclass(frozen=True)
class Network:
    graph: WordGraph
    scores: Mapping[str, Values]
    settings: Settings
    _done: dict[object, Any] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.graph)

    def __getitem__(self, score: str) -> Values:
        return self.scores[score]

    def shared(self, work: Callable[["Network"], Result]) -> Result:
        """The result of work that several measures need, which is done once."""
        if work not in self._done:
            self._done[work] = work(self)
        result: Result = self._done[work]
        return result

    @cached_property
    def simple(self) -> Matrix:
        """Ones for the edges, without direction."""
        source, target, _ = self.graph.arcs(undirected=True)
        return self.matrix(source, target, np.ones(len(source)))

    @cached_property
    def neighbours(self) -> Indexes:
        """How many each word has."""
        return np.bincount(self.graph.arcs(undirected=True).source, minlength=len(self))

    @cached_property
    def weights(self) -> Matrix:
        """The edges' counts if the graph is weighted, and otherwise ones."""
        source, target, weight = self.graph.arcs()
        return self.matrix(source, target, weight if self.graph.weighted else np.ones(len(source)))

    @cached_property
    def lengths(self) -> Matrix:
        """The edges' lengths, in UNIT_LENGTH."""
        arcs = self.graph.arcs()
        return (
            self.matrix(arcs.source, arcs.target, arcs.lengths()) if self.graph.weighted else self.weights * UNIT_LENGTH
        )

    @cached_property
    def starts(self) -> Indexes:
        """The words that paths and walks start from: all, or a sample."""
        sample = self.settings.sample
        if not sample or sample >= len(self):
            return np.arange(len(self))
        return np.sort(np.random.default_rng(self.settings.seed).choice(len(self), sample, replace=False))

    def blocks(self, words: Indexes | None = None) -> Iterator[Indexes]:
        """These words or the starting words, a few at a time."""
        words = self.starts if words is None else words
        size = max(1, CELLS_A_BLOCK // (len(self) + self.weights.nnz))
        return (words[first : first + size] for first in range(0, len(words), size))

    def at_starts(self, blocks: Iterator[Floats]) -> Floats:
        """The starting words' values, with blanks for the other words."""
        known = np.concatenate(list(blocks))
        values = np.full((len(self), *known.shape[1:]), np.nan)
        values[self.starts] = known
        return values

    def matrix(self, rows: object, columns: object, values: object) -> Matrix:
        return sparse.csr_array((values, (rows, columns)), shape=(len(self), len(self)), dtype=float)
