"""Many texts as one stream of tokens over one vocabulary, so that views need no loop over texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..cypher.textgraph import TextGraph, are_words, end_to_end, sentence_spans, shared_terms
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
    walk, bounds = np.concatenate(walks), np.cumsum([0, *map(len, walks)])
    parts_of_speech = [pos for _, pos, _, _ in vocabulary]
    words = np.flatnonzero(are_words(parts_of_speech)[walk])
    return Stream(
        [name for name, _, _, _ in vocabulary],
        parts_of_speech,
        [tag for _, _, tag, _ in vocabulary],
        [stop or pos in CLOSED_CLASSES for _, pos, _, stop in vocabulary],
        walk,
        bounds,
        Spans(end_to_end(graphs, "chunk_starts", bounds), end_to_end(graphs, "chunk_ends", bounds) - 1),
        Spans(*sentence_spans(words, end_to_end(graphs, "sentence_starts", bounds))),
    )
