"""Many texts as one stream of tokens over one vocabulary, so that views need no loop over texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..cypher.textgraph import TextGraph, shared_terms
from .arrays import Indexes

CLOSED_CLASSES = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ"})


@dataclass(frozen=True)
class Spans:
    """Chunks or sentences: the positions in the stream of the first and the last token."""

    first: Indexes
    last: Indexes


@dataclass(frozen=True)
class Stream:
    """`walk` indexes the vocabulary (`names`, `pos`, `tags`, `function`). `bounds` cuts it into samples."""

    names: list[str]
    pos: list[str]
    tags: list[str]
    function: list[bool]
    walk: Indexes
    bounds: Indexes
    chunks: Spans
    sentences: Spans

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def lengths(self) -> Indexes:
        return np.diff(self.bounds)

    def samples(self) -> Indexes:
        """For each token, its sample."""
        return np.repeat(np.arange(len(self)), self.lengths())


def stream(graphs: Sequence[TextGraph]) -> Stream:
    vocabulary, walks = shared_terms(graphs)
    chunks, sentences = [], []
    bounds = np.cumsum([0, *(len(graph.walk) for graph in graphs)])
    for graph, offset in zip(graphs, bounds, strict=False):
        chunks.append([graph.chunk_starts + offset, graph.chunk_ends + offset - 1])
        first, last = graph.sentence_spans()
        sentences.append([first + offset, last + offset])
    return Stream(
        [name for name, _, _, _ in vocabulary],
        [pos for _, pos, _, _ in vocabulary],
        [tag for _, _, tag, _ in vocabulary],
        [stop or pos in CLOSED_CLASSES for _, pos, _, stop in vocabulary],
        np.concatenate(walks),
        bounds,
        *(Spans(*(np.concatenate(column) for column in zip(*spans, strict=True))) for spans in (chunks, sentences)),
    )
