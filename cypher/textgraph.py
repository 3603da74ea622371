"""The graph of one text: what the annotator makes, the store keeps, and analyses read."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass, replace
from itertools import accumulate, count, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int32]
Whole = NDArray[np.integer[Any]]

CHUNK_TAGS = ("NP", "VP", "PP", "ADJP", "ADVP")
IOB_TAGS = ("O", *(f"{prefix}-{tag}" for tag in CHUNK_TAGS for prefix in "BI"))


class Edges(NamedTuple):
    """Distinct edges, each with a label's index and the number of times that it occurs."""

    source: Integers
    target: Integers
    label: Integers
    times: Integers

    @classmethod
    def tally(cls, source: Whole, target: Whole, label: Whole, times: Whole | None = None) -> "Edges":
        """Add up the listings of each edge, which count once each unless `times` says otherwise."""
        shape = [int(column.max(initial=0)) + 1 for column in (source, target, label)]
        listings = np.ravel_multi_index((source, target, label), shape)
        if times is None:
            keys, sums = np.unique(listings, return_counts=True)
        else:
            keys, listed = np.unique(listings, return_inverse=True)
            sums = np.bincount(listed, times)
        return cls(*(column.astype(np.int32) for column in (*np.unravel_index(keys, shape), sums)))

    @classmethod
    def joined(cls, parts: Iterable["Edges"]) -> "Edges":
        return cls.tally(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True, eq=False)
class TextGraph:
    """A text as a walk over its terms. A term is a spelling with a part of speech, and has one index.

    `names`, `pos`, `tags` and `stop` have an entry for each term. `walk`, `starts` and `ends` have one for
    each token: its term, and the characters of `text` that it spans. Sentences and chunks count in tokens,
    and `chunk_tags` indexes CHUNK_TAGS. Every end is exclusive.
    """

    text: str
    language: str
    annotator: str
    names: list[str]
    pos: list[str]
    tags: list[str]
    stop: list[bool]
    walk: Integers
    starts: Integers
    ends: Integers
    sentence_starts: Integers
    chunk_starts: Integers
    chunk_ends: Integers
    chunk_tags: Integers

    @classmethod
    def joined(cls, graphs: Sequence["TextGraph"]) -> "TextGraph":
        """Several texts as one, each a paragraph."""
        if len(graphs) == 1:
            return graphs[0]
        terms, walks = shared_terms(graphs)
        tokens = np.cumsum([0, *map(len, walks)])
        characters = np.cumsum([0, *(len(graph.text) + 2 for graph in graphs)])

        def shifted(name: str, offsets: Whole) -> Integers:
            return end_to_end(graphs, name, offsets).astype(np.int32)

        return cls(
            "\n\n".join(graph.text for graph in graphs),
            graphs[0].language,
            graphs[0].annotator,
            [name for name, _, _, _ in terms],
            [pos for _, pos, _, _ in terms],
            [tag for _, _, tag, _ in terms],
            [stop for _, _, _, stop in terms],
            np.concatenate(walks, dtype=np.int32),
            **{name: shifted(name, characters) for name in ("starts", "ends")},
            **{name: shifted(name, tokens) for name in ("sentence_starts", "chunk_starts", "chunk_ends")},
            chunk_tags=shifted("chunk_tags", 0 * tokens),
        )

    def fingerprint(self) -> bytes:
        """Equal for texts that differ only in how they were saved."""
        return hashlib.sha256(" ".join(self.names).encode() + self.walk.tobytes()).digest()

    def word_positions(self) -> NDArray[np.intp]:
        """The tokens that are not punctuation."""
        return np.flatnonzero(self.is_word()[self.walk])

    def counts(self) -> NDArray[np.intp]:
        """How often each term occurs."""
        return np.bincount(self.walk, minlength=len(self.names))

    def is_word(self) -> NDArray[np.bool_]:
        """For each term."""
        return are_words(self.pos)

    def part(self, start: int, end: int) -> "TextGraph":
        """The graph of a run of tokens. Its offsets still point into the whole text."""
        terms, walk = np.unique(self.walk[start:end], return_inverse=True)
        kept = terms.tolist()
        sentences = self.sentence_starts[slice(*np.searchsorted(self.sentence_starts, [start + 1, end]))]
        chunks = slice(np.searchsorted(self.chunk_starts, start), np.searchsorted(self.chunk_ends, end, side="right"))
        return replace(
            self,
            names=[self.names[term] for term in kept],
            pos=[self.pos[term] for term in kept],
            tags=[self.tags[term] for term in kept],
            stop=[self.stop[term] for term in kept],
            walk=walk.astype(np.int32),
            starts=self.starts[start:end],
            ends=self.ends[start:end],
            sentence_starts=np.insert(sentences - start, 0, 0),
            chunk_starts=self.chunk_starts[chunks] - start,
            chunk_ends=self.chunk_ends[chunks] - start,
            chunk_tags=self.chunk_tags[chunks],
        )

    def split(self, parts: int) -> list["TextGraph"]:
        """The text in so many parts of equal length, or whole if that is one or less."""
        if parts <= 1:
            return [self]
        return [self.part(*span) for span in pairwise(len(self.walk) * n // parts for n in range(parts + 1))]

    def iob(self) -> Integers:
        """For each token, its index in IOB_TAGS."""
        steps = np.zeros(len(self.walk) + 1, dtype=np.int32)
        inside = 2 * self.chunk_tags + 2
        steps[self.chunk_starts] += inside
        steps[self.chunk_ends] -= inside
        tags = np.cumsum(steps[:-1], dtype=np.int32)
        tags[self.chunk_starts] -= 1
        return tags

    def next_edges(self) -> Edges:
        """From each token to the one after it, labelled with the IOB tag of the latter."""
        return Edges.tally(self.walk[:-1], self.walk[1:], self.iob()[1:])

    def chunk_edges(self) -> Edges:
        """From the first to the last word of each phrase of two words or more, labelled with its tag."""
        long = self.chunk_ends - self.chunk_starts > 1
        first, last = self.chunk_starts[long], self.chunk_ends[long] - 1
        return Edges.tally(self.walk[first], self.walk[last], self.chunk_tags[long])

    def sentence_edges(self) -> Edges:
        """From the first to the last word of each sentence of two words or more."""
        first, last = sentence_spans(self.word_positions(), self.sentence_starts)
        return Edges.tally(self.walk[first], self.walk[last], np.zeros_like(first))


def are_words(parts_of_speech: Sequence[str]) -> NDArray[np.bool_]:
    """Which are other than punctuation."""
    return np.array([pos != "PUNCT" for pos in parts_of_speech], dtype=bool)


def sentence_spans(words: NDArray[np.intp], starts: Whole) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Of the positions of words, the first and the last in each sentence that has two or more."""
    first, last, _ = span_ends(words, starts, np.append(starts, np.iinfo(np.intp).max)[1:])
    return words[first], words[last]


def span_ends(kept: Whole, starts: Whole, stops: Whole) -> tuple[Whole, Whole, NDArray[np.bool_]]:
    """The places among `kept` positions of the first and the last in each span that has two, and which spans do."""
    first, last = np.searchsorted(kept, starts), np.searchsorted(kept, stops) - 1
    long = last > first
    return first[long], last[long], long


def end_to_end(graphs: Sequence[object], name: str, offsets: Whole) -> NDArray[np.intp]:
    """The array of this name of each graph in turn, with that graph's offset added."""
    parts = [getattr(graph, name) for graph in graphs]
    joined: NDArray[np.intp] = np.repeat(offsets[: len(parts)], list(map(len, parts))) + np.concatenate(parts)
    return joined


def cut(values: Any, bounds: Iterable[int]) -> list[Any]:
    """The slices between each bound and the next. NumPy's `split` takes five times as long for each."""
    return [values[start:end] for start, end in pairwise(bounds)]


def cut_like(values: Any, parts: Iterable[Sized]) -> list[Any]:
    """Slices that are as long as these parts."""
    return cut(values, accumulate(map(len, parts), initial=0))


def shared_terms(graphs: Sequence[TextGraph]) -> tuple[list[tuple[str, str, str, bool]], list[NDArray[np.intp]]]:
    """The name, part of speech, tag and stop flag of all the texts' terms, and each text's walk over those."""
    terms: dict[tuple[str, str, str, bool], int] = defaultdict(count().__next__)
    walks = []
    for graph in graphs:
        own = zip(graph.names, graph.pos, graph.tags, graph.stop, strict=True)
        walks.append(np.fromiter(map(terms.__getitem__, own), np.intp, len(graph.names))[graph.walk])
    return list(terms), walks
