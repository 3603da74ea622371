"""Runs of texts, and the edges that each graph model draws between the words that it keeps of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .textgraph import CHUNK_TAGS, IOB_TAGS, Integers, TextGraph, Whole, end_to_end, span_ends
from .wordgraph import Kind

POS_TAGS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART",
    "PRON", "PROPN", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip
POS_INDEX = {tag: index for index, tag in enumerate(POS_TAGS)}

COOCCURRENCE_KINDS = (Kind("NEAR"),)
STAR_KINDS = (*(Kind("NEXT", (("pos", pos),)) for pos in POS_TAGS), Kind("WORD"))
NEXT_KINDS = tuple(Kind("NEXT", (("pos", pos), ("iob", iob))) for pos, iob in product(POS_TAGS, IOB_TAGS))
ENRICHED_KINDS = (*NEXT_KINDS, *(Kind("CHUNK", (("tag", tag),)) for tag in CHUNK_TAGS), Kind("SENTENCE"))

# The source, the target and the label of each occurrence of an edge.
Listed = tuple[Integers, Integers, Whole]
# A text, which of its terms are kept, and the vertices of those.
Kept = tuple[TextGraph, NDArray[np.bool_], list[int]]


@dataclass(frozen=True)
class Passage:
    """Texts one after another, which `bounds` cuts apart. Terms and tokens are numbered throughout.

    For each kept token, there is its place in `positions`, its term in `terms`, its vertex in `walk`, and its text in
    `owners`.
    """

    texts: Sequence[TextGraph]
    bounds: Whole
    positions: Whole
    terms: Whole
    walk: Integers
    owners: Whole

    @classmethod
    def of(cls, kept: Sequence[Kept]) -> "Passage":
        texts, flags, vertices = zip(*kept, strict=True)
        is_kept, lengths = np.concatenate(flags), [len(text.walk) for text in texts]
        terms = end_to_end(texts, "walk", np.cumsum([0, *map(len, flags)]))
        positions = np.flatnonzero(is_kept[terms])
        terms, of_term = terms[positions], np.zeros(len(is_kept), dtype=np.int32)
        of_term[is_kept] = np.fromiter(chain.from_iterable(vertices), np.int32)
        owners = np.repeat(np.arange(len(texts)), lengths)[positions]
        return cls(texts, np.cumsum([0, *lengths]), positions, terms, of_term[terms], owners)

    def pos(self) -> Integers:
        other = POS_INDEX["X"]
        tags = np.array([POS_INDEX.get(pos, other) for text in self.texts for pos in text.pos], dtype=np.int32)
        return tags[self.terms]

    def steps(self, step: int, labels: NDArray[Any]) -> Listed:
        """An edge from each kept word to the one so far on in its text, with the latter's label."""
        within = self.owners[:-step] == self.owners[step:]
        return self.walk[:-step][within], self.walk[step:][within], labels[step:][within]

    def spans(self, starts: Whole, stops: Whole, labels: Whole) -> Listed:
        """An edge from the first to the last kept word of each span."""
        first, last, long = span_ends(self.positions, starts, stops)
        return self.walk[first], self.walk[last], labels[long]


def _cooccurrence(passage: Passage, window: int) -> Iterator[Listed]:
    for step in range(1, window):
        yield passage.steps(step, np.zeros_like(passage.walk))


def _star(passage: Passage, window: int) -> Iterator[Listed]:
    yield passage.steps(1, passage.pos())


def _enriched(passage: Passage, window: int) -> Iterator[Listed]:
    texts, bounds = passage.texts, passage.bounds
    iob = np.concatenate([text.iob() for text in texts])[passage.positions]
    yield passage.steps(1, passage.pos() * len(IOB_TAGS) + iob)
    tags = len(NEXT_KINDS) + np.concatenate([text.chunk_tags for text in texts])
    yield passage.spans(end_to_end(texts, "chunk_starts", bounds), end_to_end(texts, "chunk_ends", bounds), tags)
    starts = end_to_end(texts, "sentence_starts", bounds)
    yield passage.spans(starts, np.append(starts, bounds[-1])[1:], np.full_like(starts, len(ENRICHED_KINDS) - 1))


MODELS: dict[str, tuple[Callable[[Passage, int], Iterator[Listed]], tuple[Kind, ...]]] = {
    "cooccurrence": (_cooccurrence, COOCCURRENCE_KINDS),
    "star": (_star, STAR_KINDS),
    "enriched": (_enriched, ENRICHED_KINDS),
}
